// What a canvas keeps of one prepare for the next, to tell how far each plant has moved.
#include "render/canvas.h"

#include <string.h>

const sward_gpu_object *sward_recall(sward_canvas *canvas, const sward_view *view,
                                     sward_frame_params *frame)
{
    sward_history *history = &canvas->history;
    if (!history->is_kept) {
        return NULL;
    }
    double origin[3];
    sward_shader_origin(view, origin);
    frame->previous = history->prepares ? history->scene : frame->scene;
    if (history->prepares) {
        frame->from_previous_origin = sward_way_between(history->origin, origin);
        frame->jitter_change = (sward_vec4){.x = view->jitter[0] - history->jitter[0],
                                            .y = view->jitter[1] - history->jitter[1]};
    }

    // A new footprint overwrites a square's time, so the old trails need a texture of their own.
    const sward_world *world = canvas->renderer->world;
    sward_texture_copy *current = &history->trails[history->prepares % 2];
    const sward_texture_copy *last = &history->trails[++history->prepares % 2];
    sward_refresh_copy(canvas->renderer->gpu,
                       sward_world_texture(world, sward_world_observer_for(world, view, NULL),
                                           (sward_species_id){0}, SWARD_TEXTURE_TRAILS),
                       current);
    history->scene = frame->scene;
    history->scene.scar = (sward_scar_params){0};
    frame->previous.scar = history->scene.scar;
    memcpy(history->origin, origin, sizeof origin);
    memcpy(history->jitter, view->jitter, sizeof history->jitter);
    return last->image ? last->image : current->image;
}
