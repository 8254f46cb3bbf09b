// Plays a scene's events.
#include "io/scene/events.h"

#include "base/error.h"
#include "base/memory.h"
#include "world/world.h"

#include <stdlib.h>

static const sward_allocator heap = {0};
static const double steps_per_second = 60.0;

// A downwash or a body that is under way.
typedef struct mover {
    const sward_event *event;
    sward_body_id body;
    sward_wind_source_id source;
    sward_lease ground;
    uint32_t leg;     // The last point that it has passed,
    double leg_start; // and the metres to there.
    bool arrived;
    sward_body_pose pose;
} mover;

struct sward_playback {
    sward_world *world;
    const sward_event **events; // In order of time.
    uint32_t count, played;
    mover *movers;
    uint32_t mover_count;
    double fire_ends;
};

static int compare_events(const void *first, const void *second)
{
    const sward_event *a = *(const sward_event *const *)first;
    const sward_event *b = *(const sward_event *const *)second;
    return a->time != b->time ? (a->time > b->time) - (a->time < b->time) : (a > b) - (a < b);
}

static bool is_mover(const sward_event *event)
{
    return event->kind == SWARD_EVENT_BODY || event->kind == SWARD_EVENT_DOWNWASH;
}

sward_playback *sward_playback_create(const sward_event *events, uint32_t count, sward_world *world,
                                      sward_error *error)
{
    sward_playback *playback =
        sward_check_given(world, "the world", error) && sward_check_events(events, count, error)
            ? sward_allocate(&heap, sizeof *playback + count * (sizeof(mover) + sizeof(void *)),
                             error)
            : NULL;
    if (!playback) {
        return NULL;
    }
    playback->world = world;
    playback->movers = (mover *)(playback + 1);
    playback->events = (const sward_event **)(playback->movers + count);
    playback->fire_ends = world->time + SWARD_PLAYBACK_FIRE_TIME;
    for (const sward_event *event = events; count > 0 && event < events + count; ++event) {
        if (event->time + (is_mover(event) ? event->duration : 0.0) >= world->time) {
            playback->events[playback->count++] = event;
        }
    }
    qsort((void *)playback->events, playback->count, sizeof(void *), compare_events);
    return playback;
}

static void dismiss(sward_playback *playback, mover *gone)
{
    sward_world_remove_body(playback->world, gone->body, NULL);
    sward_world_remove_wind_source(playback->world, gone->source, NULL);
    sward_lease_release(&gone->ground, playback->world->maps);
    *gone = playback->movers[--playback->mover_count];
}

void sward_playback_destroy(sward_playback *playback)
{
    while (playback && playback->mover_count > 0) {
        dismiss(playback, playback->movers);
    }
    free(playback);
}

static void walk(mover *walker, double time)
{
    const sward_event *event = walker->event;
    const double travelled = (time - event->time) * event->speed;
    const double *from = event->path + 2 * (size_t)walker->leg;
    double share = 0.0;
    for (; walker->leg + 1 < event->point_count; ++walker->leg, from += 2) {
        const double length = hypot(from[2] - from[0], from[3] - from[1]);
        if (length > 0.0) {
            const double yaw = atan2(from[2] - from[0], from[3] - from[1]);
            walker->pose.rotation[1] = (float)sin(0.5 * yaw);
            walker->pose.rotation[3] = (float)cos(0.5 * yaw);
        }
        if (travelled < walker->leg_start + length) {
            share = (travelled - walker->leg_start) / length;
            break;
        }
        walker->leg_start += length;
    }
    walker->arrived = walker->leg + 1 == event->point_count;
    for (size_t axis = 0; axis < 2; ++axis) {
        walker->pose.position[2 * axis] =
            from[axis] + (walker->arrived ? 0.0 : share * (from[2 + axis] - from[axis]));
    }
}

// m from the ground up to its centre.
static double centre_height(const sward_event *event)
{
    const sward_body_desc *body = &event->body;
    const float halves[] = {body->radius, 0.5f * body->height, 0.5f * body->size[1]};
    return event->lift + (event->kind == SWARD_EVENT_BODY ? halves[body->shape] : 0.0f);
}

// Where there is no ground, it keeps its height.
static bool place(sward_world *world, mover *walker, sward_error *error)
{
    walk(walker, world->time);
    double *position = walker->pose.position;
    const sward_rect cell =
        sward_rect_at(sward_cell_of(position[0]), sward_cell_of(position[2]), 1, 1);
    if (!sward_rect_covers(walker->ground.cells, cell)) {
        sward_lease_release(&walker->ground, world->maps);
        walker->ground.cells = cell;
    }
    const sward_land land = sward_world_land(world);
    if (!sward_lease_load(&walker->ground, &land, cell, error)) {
        return false;
    }
    float height;
    if (sward_world_ground_height(world, position[0], position[2], &height, NULL)) {
        position[1] = height + centre_height(walker->event);
    }
    return true;
}

// A blast is a mover only until it has been placed.
static bool launch(sward_playback *playback, const sward_event *event, sward_error *error)
{
    mover *walker = &playback->movers[playback->mover_count++];
    *walker = (mover){event, .pose.position[1] = centre_height(event)};
    bool launched = place(playback->world, walker, error);
    sward_body_desc body = event->body;
    sward_wind_source source = event->source;
    body.pose = walker->pose;
    for (size_t axis = 0; axis < 3; ++axis) {
        source.position[axis] = walker->pose.position[axis];
    }
    if (launched && event->kind == SWARD_EVENT_BODY) {
        launched = (walker->body = sward_world_add_body(playback->world, &body, error)).number;
    } else if (launched) {
        const sward_wind_source_id id =
            sward_world_add_wind_source(playback->world, &source, error);
        walker->source = is_mover(event) ? id : walker->source;
        launched = id.number;
    }
    if (!launched || !is_mover(event)) {
        dismiss(playback, walker);
    }
    return launched;
}

static bool play(sward_playback *playback, const sward_event *event, sward_error *error)
{
    sward_world *world = playback->world;
    switch (event->kind) {
    case SWARD_EVENT_WIND:
        return sward_world_set_wind(
                   world, (sward_wind[]){sward_changed_wind(sward_world_wind(world), event)},
                   error) &&
               (!event->image.data || sward_world_set_wind_noise(world, event->image, error));
    case SWARD_EVENT_TRAILS:
        return sward_world_set_trail_image(world, event->image, event->area, error);
    case SWARD_EVENT_CUT:
        return sward_world_cut(world, &event->swath, event->height, NULL, error);
    case SWARD_EVENT_IGNITE:
        playback->fire_ends = world->time + SWARD_PLAYBACK_FIRE_TIME;
        return sward_world_ignite(world, &event->swath, NULL, error);
    case SWARD_EVENT_EXTINGUISH:
        return sward_world_extinguish(world, event->everywhere ? NULL : &event->swath, error);
    case SWARD_EVENT_BURN:
        return sward_world_burn(world, &event->swath, error);
    case SWARD_EVENT_REGROW:
        return sward_world_set_regrowth(world, event->speed, error);
    default:
        return launch(playback, event, error);
    }
}

// Bodies move in small steps, but only while their trails could still show at the end.
static double next_stop(const sward_playback *playback, double until)
{
    const double now = playback->world->time;
    double stop = playback->played < playback->count
                      ? fmin(until, playback->events[playback->played]->time)
                      : until;
    if (sward_world_is_burning(playback->world)) {
        stop = fmin(stop, fmin(now + SWARD_MAX_TIME_STEP, playback->fire_ends));
    }
    const double step = (floor(now * steps_per_second + 0.01) + 1.0) / steps_per_second;
    for (const mover *walker = playback->movers; walker < playback->movers + playback->mover_count;
         ++walker) {
        stop = fmin(stop, walker->event->time + walker->event->duration);
        if (walker->body.number && !walker->arrived) {
            stop = fmin(stop, fmax(step, until - SWARD_MAX_RECOVERY));
        }
    }
    return fmax(stop, now);
}

static bool move_all(sward_playback *playback, sward_error *error)
{
    sward_world *world = playback->world;
    bool moved = true;
    for (mover *walker = playback->movers;
         moved && walker < playback->movers + playback->mover_count; ++walker) {
        moved =
            walker->arrived ||
            (place(world, walker, error) &&
             (walker->body.number ? sward_world_move_body(world, walker->body, &walker->pose, error)
                                  : sward_world_move_wind_source(world, walker->source,
                                                                 walker->pose.position, error)));
    }
    return moved;
}

static bool run_to(sward_playback *playback, double stop, sward_error *error)
{
    sward_world *world = playback->world;
    bool running = sward_world_set_time(world, stop, error) && move_all(playback, error) &&
                   (stop < playback->fire_ends || sward_world_extinguish(world, NULL, error));
    while (running && playback->played < playback->count &&
           playback->events[playback->played]->time <= stop) {
        running = play(playback, playback->events[playback->played++], error);
    }
    running = running && sward_world_update(world, error);
    for (uint32_t i = playback->mover_count; i-- > 0;) {
        if (playback->movers[i].event->time + playback->movers[i].event->duration <= stop) {
            dismiss(playback, &playback->movers[i]);
        }
    }
    return running;
}

bool sward_playback_run(sward_playback *playback, double time, sward_error *error)
{
    sward_world *world = playback->world;
    if (!sward_check_ranges(&(sward_range_check){"the time", time, -SWARD_MAX_TIME, SWARD_MAX_TIME},
                            1, error)) {
        return false;
    }
    if (time < world->time) {
        return sward_world_set_time(world, time, error) && sward_world_update(world, error);
    }
    bool running = true;
    do {
        running = run_to(playback, next_stop(playback, time), error);
    } while (running && world->time < time);
    return running;
}
