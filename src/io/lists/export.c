#include "io/lists/export.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/file_names.h"
#include "io/lists/cells.h"
#include "io/places/projection.h"

#include <stdlib.h>
#include <sward/shader/dialect.h>

sward_export *sward_export_begin(const char *path, const sward_world *world,
                                 const sward_scene *scene, sward_error *error)
{
    sward_export *exporter = sward_check_given(path, "the path", error)
                                 ? sward_allocate(&(sward_allocator){0}, sizeof *exporter, error)
                                 : NULL;
    if (!exporter) {
        return NULL;
    }
    exporter->world = world;
    exporter->scene = scene;
    exporter->as_glb = sward_has_extension(path, ".glb");

    if (!sward_open_output(path, &exporter->output)) {
        sward_refuse_to_write(exporter->output.path, error);
        free(exporter);
        return NULL;
    }
    if (!exporter->as_glb) {
        fputs("id,species,x,y,z,height,yaw,scale,scale_x,scale_z,up_x,up_y,up_z,red,green,blue\n",
              exporter->output.file);
    }
    return exporter;
}

const char *sward_exported_name(const sward_export *exporter, sward_species_id species,
                                char number[16])
{
    const sward_scene *scene = exporter->scene;
    const char *name = scene && species.number <= scene->species_count
                           ? scene->species[species.number - 1].name
                           : NULL;
    snprintf(number, 16, "%u", species.number);
    return name ? name : number;
}

// To a tenth of a millimetre, or better.
static void put_coordinate(const sward_export *exporter, size_t axis, double value)
{
    const sward_georeference *map =
        exporter->scene ? &exporter->scene->ground.georeference : &(sward_georeference){0};
    const double steps = sward_is_in_degrees(map) ? 1e10 : 1e4;
    sward_put_number(exporter->output.file,
                     round(sward_world_to_map(map, axis, value) * steps) / steps, 14);
}

static void put_row(const sward_export *exporter, const sward_tree *tree)
{
    FILE *file = exporter->output.file;
    fprintf(file, "%llu", (unsigned long long)tree->id.number);
    sward_put_name(file, sward_exported_name(exporter, tree->species, (char[16]){0}));
    put_coordinate(exporter, 0, tree->position[0]);
    sward_put_number(file, tree->position[1], 9);
    put_coordinate(exporter, 1, tree->position[2]);
    const float rest[] = {tree->height,   tree->yaw * (360.0f / SWARD_TAU),
                          tree->scale[1], tree->scale[0],
                          tree->scale[2], tree->up[0],
                          tree->up[1],    tree->up[2],
                          tree->tint[0],  tree->tint[1],
                          tree->tint[2]};
    for (size_t i = 0; i < SWARD_COUNT_OF(rest); ++i) {
        sward_put_number(file, rest[i], 6);
    }
    fputc('\n', file);
}

bool sward_export_add(const sward_tree *tree, void *exporter)
{
    sward_export *self = exporter;
    if (self->as_glb) {
        sward_glb_add(self, tree);
    } else {
        put_row(self, tree);
    }
    return self->failure.status == SWARD_OK &&
           (!ferror(self->output.file) || sward_refuse_to_write(self->output.path, &self->failure));
}

static void destroy(sward_export *exporter)
{
    for (size_t i = 0; i < SWARD_MAX_SPECIES; ++i) {
        free(exporter->species[i].instances);
    }
    free(exporter);
}

bool sward_export_finish(sward_export *exporter, sward_error *error)
{
    if (exporter->as_glb && exporter->failure.status == SWARD_OK) {
        sward_glb_write(exporter);
    }
    bool written = sward_close_output(&exporter->output, exporter->failure.status == SWARD_OK);
    bool finished = sward_report_failure(&exporter->failure, error) &&
                    (written || sward_refuse_to_write(exporter->output.path, error));
    destroy(exporter);
    return finished;
}

void sward_export_abandon(sward_export *exporter)
{
    sward_close_output(&exporter->output, false);
    destroy(exporter);
}
