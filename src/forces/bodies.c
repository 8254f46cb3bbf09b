#include "forces/bodies.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/processor.h"

#include <string.h>

// A way is cut into strides of at most this many metres, over which the ground is about flat,
static const float longest_stride = 2.0f;

// and in which turning moves no part of the body farther than this.
static const float longest_swing = 0.15f;

enum {
    MAX_STRIDES = 512
};

sward_body_desc sward_default_body_desc(sward_body_shape shape)
{
    return (sward_body_desc){.shape = shape,
                             .radius = 0.35f,
                             .height = 1.8f,
                             .size = {1.0f, 1.0f, 1.0f},
                             .teleport_distance = 20.0f};
}

static float dot4(const float a[4], const float b[4])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

static void normalise(float rotation[4])
{
    const float squared = dot4(rotation, rotation);
    if (squared < 1e-30f) {
        rotation[3] = 1.0f;
        return;
    }
    const float gain = 1.0f / sqrtf(squared);
    for (size_t i = 0; i < 4; ++i) {
        rotation[i] *= gain;
    }
}

static bool check_pose(const sward_body_pose *pose, sward_error *error)
{
    return sward_check_given(pose, "the pose", error) &&
           sward_check_place("the body's position", pose->position, 3, error) &&
           sward_check_ranges(&(sward_range_check){"the length of the body's rotation",
                                                   sqrtf(dot4(pose->rotation, pose->rotation)), 0,
                                                   1e15},
                              1, error);
}

bool sward_check_body(const sward_body_desc *desc, sward_error *error)
{
    const bool box = desc->shape == SWARD_BODY_BOX;
    const bool capsule = desc->shape == SWARD_BODY_CAPSULE;
    const sward_range_check checks[] = {
        {"the body's shape", desc->shape, SWARD_BODY_SPHERE, SWARD_BODY_BOX},
        {"the body's radius", box ? 0 : desc->radius, 0, SWARD_MAX_BODY_SIZE},
        {"the capsule's height", capsule ? desc->height : 0, capsule ? 2 * desc->radius : 0,
         SWARD_MAX_BODY_SIZE},
        {"the box's size along X", box ? desc->size[0] : 0, 0, SWARD_MAX_BODY_SIZE},
        {"the box's size along Y", box ? desc->size[1] : 0, 0, SWARD_MAX_BODY_SIZE},
        {"the box's size along Z", box ? desc->size[2] : 0, 0, SWARD_MAX_BODY_SIZE},
        {"the body's teleport_distance", desc->teleport_distance, 0, 1000},
    };
    return sward_check_ranges(checks, SWARD_COUNT_OF(checks), error) &&
           check_pose(&desc->pose, error);
}

sward_body_id sward_bodies_add(const sward_allocator *allocator, sward_bodies *bodies,
                               const sward_body_desc *desc, sward_error *error)
{
    const sward_range_check room = {"the number of bodies", bodies->count + !bodies->first_free, 0,
                                    SWARD_MAX_BODIES};
    if (!sward_check_given(desc, "the body description", error) || !sward_check_body(desc, error) ||
        !sward_check_ranges(&room, 1, error)) {
        return (sward_body_id){0};
    }
    if (!bodies->first_free) {
        void *slots = sward_grow(allocator, bodies->slots, sizeof *bodies->slots, &bodies->capacity,
                                 bodies->count + 1, error);
        if (!slots) {
            return (sward_body_id){0};
        }
        bodies->slots = slots;
        bodies->first_free = ++bodies->count;
    }
    const uint32_t number = bodies->first_free;
    sward_body *body = &bodies->slots[number - 1];
    bodies->first_free = body->next_free;
    body->desc = *desc;
    normalise(body->desc.pose.rotation);
    body->swept = body->desc.pose;
    body->exists = true;
    return (sward_body_id){number, body->generation};
}

static sward_body *find_body(const sward_bodies *bodies, sward_body_id id, sward_error *error)
{
    sward_body *body = id.number - 1 < bodies->count ? &bodies->slots[id.number - 1] : NULL;
    if (!body || !body->exists || body->generation != id.generation) {
        sward_set_error(error, SWARD_ERROR_ARGUMENT, "the world has no body %u", id.number);
        return NULL;
    }
    return body;
}

bool sward_bodies_move(sward_bodies *bodies, sward_body_id id, const sward_body_pose *pose,
                       bool teleports, sward_error *error)
{
    sward_body *body = find_body(bodies, id, error);
    if (!body || !check_pose(pose, error)) {
        return false;
    }
    body->desc.pose = *pose;
    normalise(body->desc.pose.rotation);
    if (teleports) {
        body->swept = body->desc.pose;
    }
    return true;
}

bool sward_bodies_remove(sward_bodies *bodies, sward_body_id id, sward_error *error)
{
    sward_body *body = find_body(bodies, id, error);
    if (body) {
        *body = (sward_body){.generation = body->generation + 1, .next_free = bodies->first_free};
        bodies->first_free = id.number;
    }
    return body;
}

// What is the same for every body in one map.
typedef struct sweeper {
    sward_stride stride; // With only its clock and its species' fields.
    bool has_patches;
    sward_trail_map *map;
    sward_pool *pool;
    sward_grid grid;  // Under the whole map,
    bool is_too_fine; // unless that has more samples than a grid can number.
    sward_map_cursor heights;
} sweeper;

// m from its centre to its farthest point.
static float extent_of(const sward_body_desc *desc)
{
    const float *size = desc->size;
    return desc->shape == SWARD_BODY_BOX
               ? 0.5f * sqrtf(size[0] * size[0] + size[1] * size[1] + size[2] * size[2])
           : desc->shape == SWARD_BODY_CAPSULE ? 0.5f * desc->height
                                               : desc->radius;
}

// Returns whether the body can touch any plant. With no ground, it is taken to stand on a patch.
static bool find_ground(sweeper *work, float extent, sward_stride *stride)
{
    const sward_spot spot = sward_spot_of(stride->start[0], stride->start[2]);
    if (work->is_too_fine) {
        work->grid = sward_make_grid(&work->heights.map->layout,
                                     sward_rect_at(spot.cell_x, spot.cell_z, 1, 1));
    }
    const sward_ground_point ground =
        sward_ground_at(work->grid, sward_map_samples(&work->heights), spot);
    const float y = (float)stride->start[1];
    if (!ground.inside) {
        stride->ground = y + stride->print.lowest;
        return true;
    }
    stride->ground = sward_from_height_steps(ground.height);
    stride->slope[0] = sward_from_height_steps(ground.slope_x);
    stride->slope[1] = sward_from_height_steps(ground.slope_z);
    const float rise = stride->motion[1] - stride->motion[0] * stride->slope[0] -
                       stride->motion[2] * stride->slope[1];
    const float doubt =
        (fabsf(stride->slope[0]) + fabsf(stride->slope[1]) + 0.2f) * (extent + SWARD_PRESS_MARGIN);
    const float clearance =
        y + stride->print.lowest + sward_min(rise, 0.0f) - stride->ground - doubt;
    const bool buried = y - stride->print.lowest + sward_max(rise, 0.0f) + doubt < stride->ground;

    // A round body is as near to a slope on its downhill side as on its uphill one.
    if (stride->print.half[0] < stride->print.radius) {
        stride->print.tilt[0] = stride->slope[0];
        stride->print.tilt[1] = stride->slope[1];
        stride->print.middle = stride->print.lowest;
        stride->print.lowest -= doubt;
    }
    return work->has_patches || (!buried && clearance * stride->per_tallest < 1.0f);
}

static bool is_near_map(const sward_body *body, const sward_trail_map *map, float extent)
{
    bool near = true;
    for (size_t axis = 0; axis < 2; ++axis) {
        const double from = body->swept.position[2 * axis] - map->centre[axis];
        const double to = body->desc.pose.position[2 * axis] - map->centre[axis];
        const double reach = map->radius + extent + SWARD_PRESS_MARGIN;
        near &= (from < reach || to < reach) && (from > -reach || to > -reach);
    }
    return near;
}

// The shorter way round.
static void turn_between(const float from[4], const float to[4], float share, float rotation[4])
{
    if (share >= 1.0f) {
        memcpy(rotation, to, 4 * sizeof *rotation);
        return;
    }
    const float sign = copysignf(1.0f, dot4(from, to));
    for (size_t i = 0; i < 4; ++i) {
        rotation[i] = sward_mix(from[i], sign * to[i], share);
    }
    normalise(rotation);
}

static bool sweep_body(sweeper *work, const sward_body *body, sward_error *error)
{
    const sward_body_pose *from = &body->swept;
    const sward_body_pose *to = &body->desc.pose;
    const float extent = extent_of(&body->desc);
    if (!is_near_map(body, work->map, extent)) {
        return true;
    }
    float way[3];
    for (size_t axis = 0; axis < 3; ++axis) {
        way[axis] = (float)(to->position[axis] - from->position[axis]);
    }
    const float likeness =
        body->desc.shape == SWARD_BODY_SPHERE ? 1.0f : dot4(from->rotation, to->rotation);
    const float swing = 3.2f * extent * sqrtf(sward_max(1.0f - fabsf(likeness), 0.0f));
    const float strides =
        sward_max(sqrtf(way[0] * way[0] + way[2] * way[2]) / longest_stride, swing / longest_swing);
    const int32_t count = (int32_t)sward_min(strides + 1.0f, MAX_STRIDES);
    const float part = 1.0f / (float)count;

    for (int32_t i = 0; i < count; ++i) {
        sward_stride stride = work->stride;
        const float share = (float)i * part;
        float rotation[4];
        turn_between(from->rotation, to->rotation, share + part, rotation);
        stride.print = sward_footprint_of(&body->desc, rotation);
        for (size_t axis = 0; axis < 3; ++axis) {
            stride.start[axis] = from->position[axis] + way[axis] * share;
            stride.motion[axis] = way[axis] * part;
        }
        stride.start_age -= share * stride.duration;
        stride.duration *= part;
        if (find_ground(work, extent, &stride)) {
            if (!sward_trail_map_open(work->map, work->pool, error)) {
                return false;
            }
            SWARD_FASTEST(sward_press)(&stride, work->map);
        }
    }
    return true;
}

static sweeper plan(const sward_flora *flora, float duration, int64_t now)
{
    sweeper work = {.stride = {.start_age = duration - sward_trail_lead(now),
                               .duration = duration,
                               .tick = sward_trail_tick(now),
                               .recovery_rate = INFINITY},
                    .heights.map = flora->maps};
    float tallest = 0.01f;
    for (const sward_layer *layer = flora->layers; layer < flora->layers + flora->layer_count;
         ++layer) {
        const sward_species_params species = sward_layer_params(layer);
        if (species.look != SWARD_LOOK_TREE && layer->species.desc.recovery_time > 0.0f) {
            tallest = fmaxf(tallest, species.max_height);
            work.stride.recovery_rate = fminf(work.stride.recovery_rate, species.recovery_rate);
            work.has_patches |= layer->patches != NULL;
        }
    }
    work.stride.per_tallest = 1.0f / tallest;
    return work;
}

static bool has_leapt(const sward_body *body)
{
    double squared = 0.0;
    for (size_t axis = 0; axis < 3; ++axis) {
        const double way = body->desc.pose.position[axis] - body->swept.position[axis];
        squared += way * way;
    }
    return squared > body->desc.teleport_distance * body->desc.teleport_distance;
}

void sward_bodies_sweep(sward_bodies *bodies, const sward_flora *flora, sward_pool *pool,
                        sward_trail_map *const *maps, size_t map_count, int64_t now,
                        sward_error *failure)
{
    const float passed = (float)(now - bodies->swept_at) * 1e-6f;
    const bool long_ago = passed > SWARD_MAX_TIME_STEP;
    bodies->swept_at = now;
    if (bodies->count == 0) {
        return;
    }
    sward_body *const end = bodies->slots + bodies->count;
    for (sward_body *body = bodies->slots; body < end; ++body) {
        if (long_ago || has_leapt(body)) {
            body->swept = body->desc.pose;
        }
    }
    sweeper work = plan(flora, long_ago ? 0.0f : passed, now);
    work.pool = pool;
    for (size_t i = 0; i < map_count && isfinite(work.stride.recovery_rate); ++i) {
        const int32_t margin = 2;
        const sward_rect cells = maps[i]->cells;
        const int32_t side = cells.high[0] - cells.low[0] + 2 * margin;
        const double *spacing = flora->maps->layout.desc.spacing;
        work.map = maps[i];
        work.is_too_fine =
            (double)side * SWARD_CELL_SIZE > 0.5 * INT16_MAX * fmin(spacing[0], spacing[1]);
        work.grid =
            sward_make_grid(&flora->maps->layout, sward_rect_at(cells.low[0] - margin,
                                                                cells.low[1] - margin, side, side));
        sward_error cause;
        for (const sward_body *body = bodies->slots; body < end; ++body) {
            if (body->exists && !sweep_body(&work, body, &cause)) {
                sward_keep_failure(failure, &cause);
                break;
            }
        }
    }
    for (sward_body *body = bodies->slots; body < end; ++body) {
        body->swept = body->desc.pose;
    }
}
