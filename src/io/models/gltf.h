// The nodes of a glTF file. Assimp reads its meshes, but would drop its instances and LODs.
#ifndef SWARD_IO_MODELS_GLTF_H
#define SWARD_IO_MODELS_GLTF_H

#include "io/models/file_set.h"
#include "io/models/parts.h"

#include <jansson.h>

#define SWARD_MESHES_ONLY_NAME "<meshes>.gltf"

// An export's sward_georeference, in its extras, for Jansson to pack and unpack.
#define SWARD_GLTF_MAP_KEY "sward_georeference"
#define SWARD_GLTF_MAP_FORM "{s{ss s[ff] s[ff]}}"

typedef struct sward_gltf {
    json_t *root;
    const sward_held_file **buffers;
} sward_gltf;

// Lists the parts, with no `node` yet. Then adds a file of that name to the set, whose root has a
// child for each mesh.
bool sward_read_gltf(sward_file_set *set, const sward_held_file *file, sward_part_list *parts,
                     sward_error *error);

// gltf_buffers.c: the JSON, whose buffers are now files of the set. Release it even after a
// failure.
bool sward_open_gltf(sward_file_set *set, const sward_held_file *file, sward_gltf *gltf,
                     sward_error *error);

// NULL unless `index` is a whole number within the root's list.
json_t *sward_gltf_item(const sward_gltf *gltf, const char *list, const json_t *index);

bool sward_gltf_attribute(const sward_gltf *gltf, const json_t *index, size_t components,
                          sward_attribute *attribute, uint32_t *count, sward_error *error);

#endif
