#include "io/models/materials.h"

#include "base/error.h"
#include "io/file_names.h"
#include "io/system.h"

#include <assimp/GltfMaterial.h>
#include <errno.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

static bool recall(const sward_model_reader *reader, const char *name, sward_pixels *pixels)
{
    for (const sward_known_picture *known = reader->pictures; known; known = known->next) {
        if (strcmp(known->name, name) == 0) {
            *pixels = known->pixels;
            return true;
        }
    }
    return false;
}

static bool remember(sward_model_reader *reader, const char *name, sward_pixels pixels,
                     sward_error *error)
{
    sward_known_picture *known = sward_scene_allocate(reader->owner, 1, sizeof *known, error);
    if (known) {
        *known = (sward_known_picture){name, pixels, reader->pictures};
        reader->pictures = known;
    }
    return known;
}

// From the file, or with none from a compressed picture inside a model.
static bool decode(sward_model_reader *reader, const char *name, FILE *file,
                   const struct aiTexture *embedded, sward_pixels *pixels, sward_error *error)
{
    const uint8_t *bytes = file ? NULL : (const uint8_t *)embedded->pcData;
    const int size = file ? 0 : (int)embedded->mWidth;
    int width = 0;
    int height = 0;
    int channels;
    const bool is_known = file ? stbi_info_from_file(file, &width, &height, &channels)
                               : stbi_info_from_memory(bytes, size, &width, &height, &channels);
    if (is_known &&
        (!sward_check_ranges(
             &(sward_range_check){"its longer side", fmax(width, height), 1, SWARD_MAX_IMAGE_SIDE},
             1, error) ||
         !sward_spend_bytes(reader, 4.0 * width * height, error))) {
        sward_prefix_error(error, "%s", name);
        return false;
    }
    uint8_t *data = !is_known ? NULL
                    : file    ? stbi_load_from_file(file, &width, &height, &channels, 4)
                              : stbi_load_from_memory(bytes, size, &width, &height, &channels, 4);
    if (!data) {
        return SWARD_FAIL(error, SWARD_ERROR_FILE, "%s: cannot read the picture: %s", name,
                          stbi_failure_reason());
    }
    const sward_pixels read = {data, (uint32_t)width, (uint32_t)height};
    return sward_scene_adopt(reader->owner, data, error) && remember(reader, name, read, error) &&
           recall(reader, name, pixels);
}

bool sward_read_picture(sward_model_reader *reader, const char *path, sward_pixels *pixels,
                        sward_error *error)
{
    if (recall(reader, path, pixels)) {
        return true;
    }
    FILE *file = sward_open_file(path, SWARD_READ);
    if (!file) {
        return SWARD_FAIL(error, SWARD_ERROR_FILE, "%s: %s", path, strerror(errno));
    }
    const bool read = sward_scene_note_file(reader->owner, path, error) &&
                      decode(reader, path, file, NULL, pixels, error);
    fclose(file);
    return read;
}

static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *name)
{
    for (unsigned i = 0; i < scene->mNumTextures; ++i) {
        const struct aiTexture *texture = scene->mTextures[i];
        bool named = name[0] == '*' ? strtoul(name + 1, NULL, 10) == i
                                    : strcmp(sward_base_name(texture->mFilename.data),
                                             sward_base_name(name)) == 0;
        if (named && texture->mHeight == 0) {
            return texture;
        }
    }
    return NULL;
}

typedef struct texture {
    const char *name; // Its path, or words for one that is embedded. NULL for none.
    const struct aiTexture *embedded;
    unsigned uv_set;
    sward_pixels pixels;
} texture;

static bool find_texture(sward_owned_scene *owner, const sward_import *import,
                         const struct aiMaterial *material, enum aiTextureType type, texture *found,
                         sward_error *error)
{
    struct aiString name;
    *found = (texture){0};
    if (aiGetMaterialTexture(material, type, 0, &name, NULL, &found->uv_set, NULL, NULL, NULL,
                             NULL) != aiReturn_SUCCESS ||
        name.length == 0) {
        return true;
    }
    const char *model = import->files.path;
    found->embedded = find_embedded(import->scene, name.data);
    return (found->name = found->embedded
                              ? sward_scene_print(owner, error, "%s, texture %s", model, name.data)
                              : sward_find_companion(owner, model, name.data, error));
}

static bool read_texture(sward_model_reader *reader, texture *wanted, sward_error *error)
{
    sward_error cause;
    const bool read =
        !wanted->name || recall(reader, wanted->name, &wanted->pixels) ||
        (wanted->embedded
             ? decode(reader, wanted->name, NULL, wanted->embedded, &wanted->pixels, &cause)
             : sward_read_picture(reader, wanted->name, &wanted->pixels, &cause));
    return read ||
           (cause.status == SWARD_ERROR_FILE
                ? sward_scene_warn(reader->owner, error, "a texture is left out: %s", cause.message)
                : sward_report_failure(&cause, error));
}

// OBJ and FBX may keep a leaf's outline in a picture of its own: in its alpha, or else its red.
static bool cut_out(sward_model_reader *reader, texture *color, const texture *opacity,
                    sward_error *error)
{
    const char *name = sward_scene_print(reader->owner, error, "%s in %s",
                                         color->pixels.data ? color->name : "white", opacity->name);
    if (!name || recall(reader, name, &color->pixels)) {
        return name;
    }
    const sward_pixels mask = opacity->pixels;
    const sward_pixels size = color->pixels.data ? color->pixels : mask;
    const size_t count = (size_t)size.width * size.height;
    size_t channel = 0;
    for (size_t i = 0; i < (size_t)mask.width * mask.height; ++i) {
        channel = mask.data[4 * i + 3] < UINT8_MAX ? 3 : channel;
    }
    uint8_t *data = sward_spend_bytes(reader, 4.0 * (double)count, error)
                        ? sward_scene_allocate(reader->owner, count, 4, error)
                        : NULL;
    for (size_t i = 0; data && i < count; ++i) {
        const size_t row = i / size.width * mask.height / size.height;
        const size_t column = i % size.width * mask.width / size.width;
        memcpy(data + 4 * i, color->pixels.data ? size.data + 4 * i : (uint8_t[]){255, 255, 255},
               3);
        data[4 * i + 3] = mask.data[4 * (row * mask.width + column) + channel];
    }
    color->pixels = (sward_pixels){data, size.width, size.height};
    return data && remember(reader, name, color->pixels, error);
}

// The others are not drawn, but they belong to the model, and whoever lost one will want to know.
static bool note_other_textures(sward_owned_scene *owner, const sward_import *import,
                                const struct aiMaterial *material, sward_error *error)
{
    bool noted = true;
    for (int type = aiTextureType_DIFFUSE; noted && type <= AI_TEXTURE_TYPE_MAX; ++type) {
        texture other;
        noted = find_texture(owner, import, material, (enum aiTextureType)type, &other, error);
        if (noted && other.name && !other.embedded) {
            noted = sward_look_at(other.name) != SWARD_ENTRY_NONE
                        ? sward_scene_note_file(owner, other.name, error)
                        : sward_scene_warn(owner, error, "a texture is left out: %s: %s",
                                           other.name, strerror(ENOENT));
        }
    }
    return noted;
}

// Only glTF says whether alpha counts. Blended leaves are cut out too.
static float cutoff_of(const struct aiMaterial *material)
{
    struct aiString mode = {0};
    float cutoff = SWARD_USUAL_CUTOFF;
    aiGetMaterialString(material, AI_MATKEY_GLTF_ALPHAMODE, &mode);
    if (strcmp(mode.data, "MASK") == 0) {
        aiGetMaterialFloatArray(material, AI_MATKEY_GLTF_ALPHACUTOFF, &cutoff, NULL);
    }
    return strcmp(mode.data, "OPAQUE") == 0 ? 0.0f : cutoff;
}

// Assimp has turned KHR_texture_transform into its own, about the middle and with V flipped.
static void find_uv_transform(const struct aiMaterial *source, float rows[2][3])
{
    float numbers[] = {0.0f, 0.0f, 1.0f, 1.0f, 0.0f};
    aiGetMaterialFloatArray(source, AI_MATKEY_UVTRANSFORM_DIFFUSE(0), numbers,
                            &(unsigned){SWARD_COUNT_OF(numbers)});
    const float *scale = numbers + 2;
    const float cosine = cosf(numbers[4]);
    const float sine = sinf(numbers[4]);
    const float found[2][3] = {
        {cosine * scale[0], sine * scale[1], numbers[0] - 0.5f * scale[0] * (sine - cosine + 1.0f)},
        {-sine * scale[0], cosine * scale[1],
         numbers[1] + 1.0f + 0.5f * scale[1] * (sine + cosine - 3.0f)}};
    memcpy(rows, found, sizeof found);
}

bool sward_read_material(sward_model_reader *reader, const sward_import *import, unsigned index,
                         bool with_textures, sward_material *material, sward_error *error)
{
    sward_owned_scene *owner = reader->owner;
    const struct aiMaterial *source = import->scene->mMaterials[index];
    texture color = {0};
    texture opacity = {0};
    if (with_textures &&
        !(find_texture(owner, import, source, aiTextureType_DIFFUSE, &color, error) &&
          find_texture(owner, import, source, aiTextureType_OPACITY, &opacity, error) &&
          read_texture(reader, &color, error) && read_texture(reader, &opacity, error) &&
          note_other_textures(owner, import, source, error))) {
        return false;
    }

    // Exporters of the older formats leave a grey beside a texture, which is not meant to darken
    // it.
    struct aiColor4D tint = {1, 1, 1, 1};
    if (aiGetMaterialColor(source, AI_MATKEY_BASE_COLOR, &tint) != aiReturn_SUCCESS &&
        !color.pixels.data) {
        aiGetMaterialColor(source, AI_MATKEY_COLOR_DIFFUSE, &tint);
    }
    if (opacity.pixels.data && opacity.pixels.data != color.pixels.data &&
        !cut_out(reader, &color, &opacity, error)) {
        return false;
    }
    *material = (sward_material){
        color.pixels,
        cutoff_of(source),
        {tint.r, tint.g, tint.b},
        .uv_set = color.uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? color.uv_set : 0};
    find_uv_transform(source, material->uv_transform);
    return true;
}
