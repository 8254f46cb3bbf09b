#include "command/labels.h"

#include "host/fail.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sward/shader/tree.h>

enum {
    HEADER_BYTES = 128,
    TEXT_START = 10
};

static const struct array_form {
    const char *type, *last_axis;
    size_t size;
} forms[LABEL_KINDS] = {
    [LABEL_DEPTH] = {"<f4", "", sizeof(float)},
    [LABEL_NORMALS] = {"<f4", ", 3", sizeof(float[3])},
    [LABEL_SPECIES] = {"|u1", "", sizeof(uint8_t)},
    [LABEL_IDS] = {"<u8", "", sizeof(uint64_t)},
    [LABEL_ROWS] = {"<u4", "", sizeof(uint32_t)},
};

typedef union label {
    float numbers[3];
    uint8_t species;
    uint64_t id;
    uint32_t row;
} label;

// A species' listed trees are the first that it plants, and each has its row as its id.
static uint32_t row_of(const sward_scene *scene, uint64_t id)
{
    const uint64_t number = id >> SWARD_ID_NUMBER_SHIFT;
    const sward_scene_species *species =
        id & SWARD_PLANTED_ID ? &scene->species[(uint8_t)id - 1] : NULL;
    return species && number < species->tree_count ? (uint32_t)species->trees[number].id.number : 0;
}

static label label_at(label_kind kind, const label_images *images, size_t pixel,
                      const sward_view *view, const sward_scene *scene)
{
    const float *position = images->positions[pixel];
    const float *normal = images->normals[pixel];
    const float *pose = view->view_from_world;
    const uint64_t id = images->ids[pixel][0] | (uint64_t)images->ids[pixel][1] << 32;
    switch (kind) {
    case LABEL_DEPTH:
        return (label){{position[3] == 0.0f ? INFINITY
                                            : -(pose[2] * position[0] + pose[6] * position[1] +
                                                pose[10] * position[2])}};
    case LABEL_NORMALS:
        return (label){{normal[0], normal[1], normal[2]}};
    case LABEL_SPECIES:
        return (label){.species = (uint8_t)id};
    case LABEL_IDS:
        return (label){.id = id};
    default:
        return (label){.row = row_of(scene, id)};
    }
}

void write_label(const char *path, label_kind kind, const label_images *images,
                 const sward_view *view, const sward_scene *scene)
{
    const struct array_form *form = &forms[kind];
    const size_t pixels = (size_t)view->width * view->height;
    char *bytes = host_allocate(HEADER_BYTES + pixels * form->size, 1);
    char description[HEADER_BYTES - TEXT_START - 1];
    snprintf(description, sizeof description,
             "{'descr': '%s', 'fortran_order': False, 'shape': (%u, %u%s)}", form->type,
             view->height, view->width, form->last_axis);
    snprintf(bytes, HEADER_BYTES, "\x93NUMPY\1%c%c%c%-*s", 0, HEADER_BYTES - TEXT_START, 0,
             (int)sizeof description, description);
    bytes[HEADER_BYTES - 1] = '\n';
    for (size_t pixel = 0; pixel < pixels; ++pixel) {
        const label value = label_at(kind, images, pixel, view, scene);
        memcpy(bytes + HEADER_BYTES + pixel * form->size, &value, form->size);
    }
    sward_error error;
    host_require(sward_write_file(path, bytes, HEADER_BYTES + pixels * form->size, &error), &error);
    free(bytes);
}

void free_labels(const label_images *images)
{
    free(images->positions);
    free(images->normals);
    free(images->ids);
}
