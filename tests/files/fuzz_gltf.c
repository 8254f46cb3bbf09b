// What Sward reads of a glTF or a GLB itself: its buffers, nodes and instances.
#include "fuzz.h"

#include "io/models/gltf.h"

void fuzz_prepare(void)
{
    size_t size;
    uint8_t *text = read_fixture("files/samples/reeds.gltf", &size);
    add_seed(text, size);

    const uint32_t header[] = {0x46546c67, 2, 0, size, 0x4e4f534a};
    const uint32_t binary[] = {8, 0x004e4942, 0, 0};
    uint8_t *glb = malloc(sizeof header + size + sizeof binary);
    memcpy(glb, header, sizeof header);
    memcpy(glb + sizeof header, text, size);
    memcpy(glb + sizeof header + size, binary, sizeof binary);
    add_seed(glb, sizeof header + size + sizeof binary);
    free(glb);
    free(text);
}

// Any URI but one of data, or an escape that could spell the key.
static bool might_name_a_file(const uint8_t *bytes, size_t size)
{
    static const char inline_data[] = "\"uri\": \"data:";
    for (size_t i = 0; i + sizeof inline_data / 2 < size; ++i) {
        if (memcmp(bytes + i, "\\u", 2) == 0 ||
            (memcmp(bytes + i, inline_data, 5) == 0 &&
             (size - i < sizeof inline_data ||
              memcmp(bytes + i, inline_data, sizeof inline_data - 1) != 0))) {
            return true;
        }
    }
    return false;
}

void fuzz_one(const uint8_t *bytes, size_t size)
{
    if (might_name_a_file(bytes, size)) {
        return;
    }
    sward_error error = {0};
    sward_file_set set = {"model.gltf", .scratch = sward_owned_scene_create(NULL)};
    sward_part_list list = {0};
    const sward_held_file file = {set.path, bytes, size, NULL};
    if (expect_answer(sward_read_gltf(&set, &file, &list, &error), &error)) {
        for (uint32_t i = 0; i < list.count; ++i) {
            double tint[3];
            assert_true(list.parts[i].copies > 0 && list.parts[i].lods != 0);
            sward_placing_of_copy(&list.parts[i], list.parts[i].copies - 1);
            sward_read_attribute(&list.parts[i].attributes[SWARD_TINTS], list.parts[i].copies - 1,
                                 3, tint);
        }
    }
    free(list.parts);
    sward_scene_destroy(&set.scratch->scene);
}
