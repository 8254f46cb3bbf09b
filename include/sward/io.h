// Image and model files, and the maps and blade textures made from them.
#ifndef SWARD_IO_H
#define SWARD_IO_H

#include "models.h"
#include "places.h"

typedef enum sward_file_kind {
    SWARD_IMAGE_FILE, // Or anything else.
    SWARD_SCENE_FILE,
    SWARD_WORLD_FILE,
    SWARD_MODEL_FILE,
    SWARD_LIST_FILE,
} sward_file_kind;

// By its first bytes and its name, so a file that is broken or missing still goes to its own
// reader.
SWARD_API sward_file_kind sward_kind_of_file(const char *path);

// Most pixels along a side of an image that is baked as a map.
#define SWARD_MAX_MAP_IMAGE_SIDE 65536

typedef enum sward_number_kind {
    SWARD_NUMBERS_UNSIGNED,
    SWARD_NUMBERS_SIGNED,
    SWARD_NUMBERS_FLOAT, // White is 1.
} sward_number_kind;

// What an elevation file says of itself. All zero for any other image.
typedef struct sward_image_site {
    char crs[SWARD_MAX_CRS_BYTES]; // Empty if unknown.
    double corner[2];              // East and north of its north-west corner, in that system.
    double cell[2];                // From one sample to the next, east and south; 0 if unknown.
    bool on_corners;               // The first sample lies on that corner, not half a cell in.

    // A height is a value times the scale, plus the offset, in the unit.
    double height_scale, height_offset;
    sward_unit height_unit;
} sward_image_site;

// A file's own values, never gamma-converted. Palettes are looked up.
typedef struct sward_image {
    float *values; // width * height * channels, the top row first. NaN where there is no data.
    uint32_t width, height;
    uint32_t channels; // Grey, grey and alpha, RGB or RGBA: 1..4.
    uint32_t bits;     // A channel's, in the file: 1..64.
    float min, max;    // Over all channels but alpha. NaN if there is no data at all.
    uint64_t missing;  // Pixels with no data.
    sward_number_kind numbers;
    sward_image_site site;
} sward_image;

static inline size_t sward_image_pixels(const sward_image *image)
{
    return (size_t)image->width * image->height;
}

typedef enum sward_byte_order {
    SWARD_BYTE_ORDER_UNSTATED, // Little-endian, unless the file then reads as noise.
    SWARD_BYTE_ORDER_LITTLE,
    SWARD_BYTE_ORDER_BIG,
} sward_byte_order;

typedef enum sward_raw_type {
    SWARD_RAW_UNSTATED, // Unsigned or float, by the file's name, length and values.
    SWARD_RAW_UINT8,
    SWARD_RAW_UINT16,
    SWARD_RAW_INT16,
    SWARD_RAW_FLOAT32,
} sward_raw_type;

#define SWARD_RAW_TYPE_WORDS "uint8|uint16|int16|float32"

// What a headerless file cannot say for itself.
typedef struct sward_raw_layout {
    uint32_t width, height; // Both 0 for a square.
    sward_byte_order byte_order;
    sward_raw_type type;
} sward_raw_layout;

// Reads PNG, TIFF, EXR, JPEG, TGA, SRTM .hgt or a headerless file. `raw` may be NULL.
SWARD_API bool sward_image_read(const char *path, const sward_raw_layout *raw, sward_image *image,
                                sward_error *error);
SWARD_API void sward_image_free(sward_image *image);

// The same but for the values, in little memory, and up to SWARD_MAX_MAP_IMAGE_SIDE.
SWARD_API bool sward_image_describe(const char *path, const sward_raw_layout *raw,
                                    sward_image *image, sward_error *error);

typedef enum sward_channel {
    SWARD_CHANNEL_GREY, // Refuses a coloured image as ambiguous.
    SWARD_CHANNEL_RED,
    SWARD_CHANNEL_GREEN,
    SWARD_CHANNEL_BLUE,
    SWARD_CHANNEL_ALPHA,
} sward_channel;

// Each of these fills an array of width * height pixels.

// Black becomes `low` metres and white `high`. The image must be grey. No data stays NaN.
SWARD_API bool sward_image_to_heights(const sward_image *image, double low, double high,
                                      float *heights, sward_error *error);

// Values up to 2 of 255 are bare, as brushes seldom reach zero. Grey is multiplied by any alpha.
SWARD_API bool sward_image_to_density(const sward_image *image, sward_channel channel,
                                      uint16_t *density, sward_error *error);

// A blade's mask: alpha if any pixel is transparent, otherwise brightness.
SWARD_API void sward_image_to_coverage(const sward_image *image, uint8_t *coverage);

// Three bytes a pixel, for a gradient.
SWARD_API void sward_image_to_rgb(const sward_image *image, uint8_t *rgb);

// Four bytes a pixel, for scatter noise.
SWARD_API void sward_image_to_rgba(const sward_image *image, uint8_t *rgba);

#define SWARD_MAX_GLTF_BYTES 2000000000        // With its buffers.
#define SWARD_MAX_MODEL_FILE_BYTES (256 << 20) // Of any other model, or of a glTF's JSON.
#define SWARD_MAX_MODEL_FILE_TRIANGLES 5000000
#define SWARD_MAX_MODEL_FILE_NODES 1000000
#define SWARD_MAX_MODEL_FILE_DEPTH 256 // Of nodes in nodes.

typedef struct sward_model_info {
    uint64_t triangles[SWARD_MODEL_LODS]; // In each LOD. A mesh that has instances counts once.
    uint32_t lod_count;
    uint64_t instances; // Those of EXT_mesh_gpu_instancing, or else 1.
    bool is_list;       // It has nothing but those, so it is a list of plants.
    float min[3];       // m round the finest LOD, unless it is a list.
    float max[3];
} sward_model_info;

// Of a glTF, GLB, OBJ or FBX file. sward/scene.h reads their meshes.
SWARD_API bool sward_model_describe(const char *path, sward_model_info *info, sward_error *error);

// Whether the paths are spelt alike, or lead to one plain file. Either may be NULL.
SWARD_API bool sward_is_same_file(const char *a, const char *b);

// These replace the file whole or leave it as it was.
SWARD_API bool sward_write_file(const char *path, const void *bytes, size_t size,
                                sward_error *error);
SWARD_API bool sward_write_png(const char *path, sward_pixels rgb, sward_error *error);

#endif
