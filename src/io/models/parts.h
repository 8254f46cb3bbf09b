// A model's tree of nodes, flattened: which meshes stand where, and in which LODs.
#ifndef SWARD_IO_MODELS_PARTS_H
#define SWARD_IO_MODELS_PARTS_H

#include <cglm/cglm.h>
#include <sward/places.h>

#define SWARD_EVERY_LOD UINT32_MAX

typedef struct sward_placing {
    mat3 linear;
    double offset[3];
} sward_placing;

// An accessor of glTF's that has been checked.
typedef struct sward_attribute {
    const uint8_t *bytes; // NULL for none.
    size_t stride;
    uint32_t bits;
    bool is_signed; // Of the 8- and 16-bit kinds, which are fractions.
} sward_attribute;

enum {
    SWARD_TRANSLATIONS,
    SWARD_ROTATIONS,
    SWARD_SCALES,
    SWARD_TINTS,
    SWARD_ATTRIBUTES
};

typedef struct sward_part {
    const struct aiNode *node; // That lists its meshes.
    size_t mesh;               // Parts with the same meshes have the same number.
    const char *name;          // Of its kind of plant; may be empty.
    sward_placing placing;
    uint32_t lods; // A bit for each level that it is in.
    bool is_instanced;
    uint32_t copies; // 1, or its instances.
    sward_attribute attributes[SWARD_ATTRIBUTES];
} sward_part;

typedef struct sward_part_list {
    sward_part *parts; // From malloc.
    uint32_t count, capacity;
    uint32_t nodes;
    uint64_t copies;
    sward_georeference georeference; // Of a file that Sward exported from a map.
} sward_part_list;

// Each node is counted before it is walked, and one that is nested too deeply refused.
bool sward_count_node(sward_part_list *list, uint32_t depth, sward_error *error);
bool sward_add_part(sward_part_list *list, const sward_part *part, sward_error *error);

// The level in a name such as oak_LOD1, as a bit, or else `otherwise`.
uint32_t sward_lods_in_name(const char *name, uint32_t otherwise);

// `inner` applies first.
sward_placing sward_combine(const sward_placing *outer, const sward_placing *inner);
sward_placing sward_placing_of(const double translation[3], const double rotation[4],
                               const double scale[3]);

sward_placing sward_placing_of_copy(const sward_part *part, uint32_t copy);

// Leaves the values as they are if there is no attribute.
void sward_read_attribute(const sward_attribute *attribute, uint32_t index, size_t count,
                          double *values);

#endif
