#ifndef SWARD_IO_LISTS_EXPORT_H
#define SWARD_IO_LISTS_EXPORT_H

#include "io/write_file.h"

#include <cglm/cglm.h>
#include <sward/plant_list.h>

// As glTF takes it.
typedef struct sward_glb_instance {
    float translation[3]; // m from its species' origin
    float rotation[4];
    float scale[3];
    float tint[3];
} sward_glb_instance;

typedef struct sward_glb_species {
    double origin[3];
    sward_glb_instance *instances;
    uint32_t count, capacity;
} sward_glb_species;

struct sward_export {
    const sward_world *world;
    const sward_scene *scene;
    sward_output output;
    bool as_glb;
    sward_glb_species species[SWARD_MAX_SPECIES];
    sward_error failure;
};

// Its name, or if it has none its number, as text in `number`.
const char *sward_exported_name(const sward_export *exporter, sward_species_id species,
                                char number[16]);

// glb.c: the least turn that takes +Y to `up`, which has length 1.
void sward_tip_toward(const float up[3], versor turn);

void sward_glb_add(sward_export *exporter, const sward_tree *tree);
void sward_glb_write(sward_export *exporter);

#endif
