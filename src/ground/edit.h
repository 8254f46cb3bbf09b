// Range search and range insert.
#ifndef SWARD_GROUND_EDIT_H
#define SWARD_GROUND_EDIT_H

#include "ground/loader.h"

// The samples lie on the map. Fills packed values of `type`.
bool sward_map_search(const sward_map *map, sward_rect samples, sward_value_type type, void *data,
                      sward_error *error);

bool sward_map_insert(sward_loader *loader, sward_map *map, const sward_block *block,
                      sward_error *error);

bool sward_check_span(sward_rect samples, const char *name, sward_error *error);

#endif
