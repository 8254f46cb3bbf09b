#include "io/models/parts.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/images/readers.h"
#include "io/text.h"

#include <stdlib.h>
#include <sward/plant_list.h>

bool sward_count_node(sward_part_list *list, uint32_t depth, sward_error *error)
{
    const sward_range_check checks[] = {
        {"the depth of its nodes", depth, 0, SWARD_MAX_MODEL_FILE_DEPTH},
        {"the number of its nodes", ++list->nodes, 0, SWARD_MAX_MODEL_FILE_NODES},
    };
    return sward_check_ranges(checks, SWARD_COUNT_OF(checks), error);
}

bool sward_add_part(sward_part_list *list, const sward_part *part, sward_error *error)
{
    list->copies += part->copies;
    sward_part *parts =
        sward_check_ranges(&(sward_range_check){"the number of its instances", (double)list->copies,
                                                0, SWARD_MAX_LIST_ROWS},
                           1, error)
            ? sward_grow(&(sward_allocator){0}, list->parts, sizeof *parts, &list->capacity,
                         list->count + 1, error)
            : NULL;
    if (parts) {
        parts[list->count++] = *part;
        list->parts = parts;
    }
    return parts;
}

uint32_t sward_lods_in_name(const char *name, uint32_t otherwise)
{
    for (const char *start = name; *start; ++start) {
        const char *rest = sward_text_after(start, "lod");
        const bool begins_word = start == name || strchr("_-. ", start[-1]) || *start == 'L';
        const char *number = rest && begins_word ? rest + (*rest == '_') : "";
        const size_t digits = strspn(number, "0123456789");
        if (digits > 0 && digits <= 2 && strtol(number, NULL, 10) < 32) {
            return 1u << strtol(number, NULL, 10);
        }
    }
    return otherwise;
}

sward_placing sward_combine(const sward_placing *outer, const sward_placing *inner)
{
    sward_placing both = *outer;
    glm_mat3_mul((vec3 *)outer->linear, (vec3 *)inner->linear, both.linear);
    for (size_t i = 0; i < 9; ++i) {
        both.offset[i % 3] += outer->linear[i / 3][i % 3] * inner->offset[i / 3];
    }
    return both;
}

sward_placing sward_placing_of(const double translation[3], const double rotation[4],
                               const double scale[3])
{
    sward_placing placing;
    versor turn = {(float)rotation[0], (float)rotation[1], (float)rotation[2], (float)rotation[3]};
    glm_quat_normalize(turn);
    glm_quat_mat3(turn, placing.linear);
    for (size_t axis = 0; axis < 3; ++axis) {
        glm_vec3_scale(placing.linear[axis], (float)scale[axis], placing.linear[axis]);
        placing.offset[axis] = translation[axis];
    }
    return placing;
}

void sward_read_attribute(const sward_attribute *attribute, uint32_t index, size_t count,
                          double *values)
{
    const sward_image form = {.bits = attribute->bits,
                              .numbers = attribute->bits == 32  ? SWARD_NUMBERS_FLOAT
                                         : attribute->is_signed ? SWARD_NUMBERS_SIGNED
                                                                : SWARD_NUMBERS_UNSIGNED};
    for (size_t i = 0; attribute->bytes && i < count; ++i) {
        float value;
        sward_decode_run(&form, attribute->bytes + index * attribute->stride + i * form.bits / 8, 0,
                         1, &value, 0);
        values[i] = value / sward_image_white(&form);
    }
}

sward_placing sward_placing_of_copy(const sward_part *part, uint32_t copy)
{
    double translation[] = {0.0, 0.0, 0.0};
    double rotation[] = {0.0, 0.0, 0.0, 1.0};
    double scale[] = {1.0, 1.0, 1.0};
    sward_read_attribute(&part->attributes[SWARD_TRANSLATIONS], copy, 3, translation);
    sward_read_attribute(&part->attributes[SWARD_ROTATIONS], copy, 4, rotation);
    sward_read_attribute(&part->attributes[SWARD_SCALES], copy, 3, scale);
    const sward_placing own = sward_placing_of(translation, rotation, scale);
    return sward_combine(&part->placing, &own);
}
