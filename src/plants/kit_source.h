// Getting a modelled species' kit from its provider.
#ifndef SWARD_PLANTS_KIT_SOURCE_H
#define SWARD_PLANTS_KIT_SOURCE_H

#include "base/task.h"
#include "plants/kit.h"

struct sward_plant_request {
    sward_task task;
    sward_texture_store *store;
    sward_plant_provider provider; // With no `load`, nothing is wanted.
    const sward_species_desc *species;
    sward_kit *given;
    bool promised; // The provider said "not yet".
    uint64_t retry_at;
};

// Asks, or takes in an answer, which then replaces `*kit`. Returns whether one is still to come.
bool sward_plant_request_update(sward_plant_request *request, const sward_task_hook *hook,
                                uint64_t update, bool blocking, sward_kit **kit,
                                sward_error *failure);

// Waits for its task, and wants nothing more.
void sward_plant_request_cancel(sward_plant_request *request, const sward_task_hook *hook);

#endif
