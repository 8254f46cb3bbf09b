#include "plants/kit_source.h"

#include "base/error.h"

bool sward_plant_request_give(sward_plant_request *request, const sward_plant_set *set,
                              sward_error *error)
{
    sward_kit_destroy(request->store, request->given);
    request->given = sward_check_given(set, "the plant set", error)
                         ? sward_kit_create(request->store, request->species, set, error)
                         : NULL;
    return request->given;
}

static sward_answer ask(sward_task *task)
{
    sward_plant_request *request = (sward_plant_request *)task;
    sward_answer answer = request->provider.load(request, request->provider.user, &task->error);
    if (answer == SWARD_ANSWER_READY && !request->given) {
        sward_set_error(&task->error, SWARD_ERROR_PROVIDER, "its provider gave no plants");
        return SWARD_ANSWER_FAILED;
    }
    return answer;
}

// Returns the kit, if the answer was one.
static sward_kit *take_answer(sward_plant_request *request, const sward_task_hook *hook)
{
    sward_task_join(hook, &request->task);
    sward_kit *given = request->given;
    request->given = NULL;
    request->promised = request->task.answer == SWARD_ANSWER_NOT_YET;
    if (request->task.answer != SWARD_ANSWER_READY) {
        sward_kit_destroy(request->store, given);
        return NULL;
    }
    return given;
}

bool sward_plant_request_update(sward_plant_request *request, const sward_task_hook *hook,
                                uint64_t update, bool blocking, sward_kit **kit,
                                sward_error *failure)
{
    if (request->provider.load && !request->task.busy && request->retry_at <= update) {
        sward_task_start(hook, &request->task, ask);
    }
    if (sward_task_is_done(&request->task) || (blocking && request->task.busy)) {
        sward_kit *given = take_answer(request, hook);
        if (given) {
            sward_kit_destroy(request->store, *kit);
            *kit = given;
            request->provider.load = NULL;
        } else if (!request->promised) {
            request->retry_at = update + SWARD_RETRY_UPDATES;
            sward_prefix_error(&request->task.error, "a modelled species");
            sward_keep_failure(failure, &request->task.error);
        }
    }
    return request->provider.load;
}

void sward_plant_request_cancel(sward_plant_request *request, const sward_task_hook *hook)
{
    if (request->task.busy) {
        sward_kit_destroy(request->store, take_answer(request, hook));
    }
    if (request->promised && request->provider.cancel) {
        request->provider.cancel(request->provider.user);
    }
    request->provider.load = NULL;
    request->promised = false;
    request->retry_at = 0;
}
