// A model's file as a plant list: each instance, or each node with a mesh, is a plant.
#include "io/lists/owned_list.h"

#include "base/error.h"
#include "groves/record.h"
#include "io/lists/export.h"
#include "io/models/import.h"
#include "io/places/ground.h"

#include <stdio.h>

static sward_tree tree_of(sward_placing placing)
{
    sward_tree tree = sward_default_tree();
    tree.on_ground = false;
    for (size_t axis = 0; axis < 3; ++axis) {
        tree.position[axis] = placing.offset[axis];
        tree.scale[axis] = glm_vec3_norm(placing.linear[axis]);
    }
    tree.scale[0] *= glm_mat3_det(placing.linear) < 0.0f ? -1.0f : 1.0f;
    glm_vec3_normalize_to(placing.linear[1], tree.up);

    versor upright;
    vec3 front;
    sward_tip_toward(tree.up, upright);
    glm_quat_conjugate(upright, upright);
    glm_quat_rotatev(upright, placing.linear[2], front);
    tree.yaw = atan2f(front[0], front[2]);
    return tree;
}

// Two meshes of one name are still two species.
static uint32_t species_of(sward_owned_list *owner, const sward_import *import, uint32_t index,
                           sward_error *error)
{
    const sward_part *parts = import->list.parts;
    const uint32_t known = owner->list.name_count;
    uint32_t number =
        *parts[index].name ? sward_number_of_name(owner, parts[index].name, error) : 0;
    if (!*parts[index].name ||
        (number && number <= known && parts[owner->parts[number - 1]].mesh != parts[index].mesh)) {
        char name[1100];
        snprintf(name, sizeof name, "%s %zu", *parts[index].name ? parts[index].name : "mesh",
                 parts[index].mesh + 1);
        number = sward_number_of_name(owner, name, error);
    }
    if (number > known) {
        owner->parts[known] = index;
    }
    return number;
}

static bool add_copies(sward_owned_list *owner, const sward_part *part, uint32_t species,
                       sward_error *error)
{
    for (uint32_t copy = 0; copy < part->copies; ++copy) {
        sward_tree tree = tree_of(sward_placing_of_copy(part, copy));
        double tint[] = {1.0, 1.0, 1.0};
        sward_read_attribute(&part->attributes[SWARD_TINTS], copy, 3, tint);
        glm_vec3_copy((vec3){(float)tint[0], (float)tint[1], (float)tint[2]}, tree.tint);
        tree.species.number = species;
        tree.id.number = (uint64_t)owner->list.count + owner->list.skipped + 1;
        sward_error cause;
        if (!sward_check_tree(&tree, &cause)) {
            sward_skip_row(owner, tree.id.number, cause.message);
        } else if (!sward_add_to_list(owner, &tree, error)) {
            return false;
        }
    }
    return true;
}

bool sward_read_instances(sward_owned_list *owner, const sward_scene_ground *ground,
                          sward_error *error)
{
    sward_import import;
    bool read = sward_import_open(owner->path, &import, error) &&
                sward_scene_take_notes(owner->notes, &import.files.scratch->scene, error) &&
                (owner->parts = sward_scene_allocate(owner->notes, import.list.count,
                                                     sizeof *owner->parts, error));
    for (uint32_t i = 0; read && i < import.list.count; ++i) {
        const sward_part *part = &import.list.parts[i];
        if (part->lods & *import.levels) {
            const uint32_t species = species_of(owner, &import, i, error);
            read = species && add_copies(owner, part, species, error);
        }
    }
    if (!sward_has_extent(ground->source.area)) {
        owner->list.georeference = import.list.georeference;
    }
    sward_import_close(&import);
    return read;
}
