// What each pixel shows, as NumPy arrays.
#ifndef APP_LABELS_H
#define APP_LABELS_H

#include "command/options.h"

#include <sward/scene.h>

// The attachments of host/shaders/labels.glsl.
typedef struct label_images {
    float (*positions)[4];
    float (*normals)[4];
    uint32_t (*ids)[4];
} label_images;

void write_label(const char *path, label_kind kind, const label_images *images,
                 const sward_view *view, const sward_scene *scene);
void free_labels(const label_images *images);

#endif
