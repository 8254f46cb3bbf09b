#include <sward/poses.h>

#include "base/error.h"
#include "base/memory.h"
#include "io/lists/sheet.h"
#include "io/places/projection.h"

#include <cglm/cglm.h>
#include <stdlib.h>
#include <sward/world.h>

enum column {
    TIME,
    X,
    Y,
    Z,
    LOOK_X,
    LOOK_Y,
    LOOK_Z,
    YAW,
    PITCH,
    ROLL,
    QX,
    QY,
    QZ,
    QW,
    COLUMNS
};

static const sward_column columns[COLUMNS] = {
    {"time", SWARD_TIMES, NULL},     {"x", SWARD_LENGTHS, NULL},
    {"y", SWARD_LENGTHS, NULL},      {"z", SWARD_LENGTHS, NULL},
    {"look_x", SWARD_LENGTHS, NULL}, {"look_y", SWARD_LENGTHS, NULL},
    {"look_z", SWARD_LENGTHS, NULL}, {"yaw", SWARD_ANGLES, NULL},
    {"pitch", SWARD_ANGLES, NULL},   {"roll", SWARD_ANGLES, NULL},
    {"qx", SWARD_FACTORS, NULL},     {"qy", SWARD_FACTORS, NULL},
    {"qz", SWARD_FACTORS, NULL},     {"qw", SWARD_FACTORS, NULL}};

enum {
    PLACE = 15 << TIME,
    LOOK = 7 << LOOK_X,
    ANGLES = 3 << YAW,
    QUATERNION = 15 << QX,
};

typedef struct owned_list {
    sward_pose_list list;
    uint32_t capacity;
    bool is_aimed; // Its targets are places, and not only directions.
} owned_list;

static bool is_header(uint32_t found)
{
    return (found & PLACE) == PLACE;
}

static bool check_row(const sward_row *row, sward_error *failure)
{
    const uint32_t way = row->columns & (LOOK | ANGLES | QUATERNION);
    const bool has_roll = row->columns >> ROLL & 1;
    if (way != LOOK && way != ANGLES && way != 1 << YAW && (way != QUATERNION || has_roll)) {
        return SWARD_FAIL(failure, SWARD_ERROR_FILE,
                          "the columns must give the camera's way once: as look_x, look_y and "
                          "look_z; as yaw and pitch; or as qx, qy, qz and qw with no roll");
    }
    for (size_t i = 0; i < COLUMNS; ++i) {
        const double limit = i == TIME ? SWARD_MAX_TIME : SWARD_MAX_COORDINATE;
        if (row->columns >> i & 1 && isnan(row->values[i])) {
            return SWARD_FAIL(failure, SWARD_ERROR_FILE, "%s is missing", columns[i].name);
        }
        if (row->columns >> i & 1 &&
            !sward_check_ranges(
                &(sward_range_check){columns[i].name, row->values[i], -limit, limit}, 1, failure)) {
            return false;
        }
    }
    return true;
}

static float radians_in(const sward_row *row, size_t column)
{
    return isnan(row->values[column]) ? 0.0f : glm_rad((float)fmod(row->values[column], 360.0));
}

// Before it is turned, the camera looks along -Z with +Y up.
static bool turn(const sward_row *row, sward_pose *pose, sward_error *failure)
{
    const double *values = row->values;
    versor rotation = {(float)values[QX], (float)values[QY], (float)values[QZ], (float)values[QW]};
    if (!(row->columns & QUATERNION)) {
        versor yaw;
        versor pitch;
        glm_quat(yaw, radians_in(row, YAW), 0.0f, 1.0f, 0.0f);
        glm_quat(pitch, radians_in(row, PITCH), 1.0f, 0.0f, 0.0f);
        glm_quat_mul(yaw, pitch, rotation);
    }
    vec3 sight;
    vec3 up;
    vec3 right;
    vec3 level_up;
    glm_quat_rotatev(rotation, (vec3){0.0f, 0.0f, -1.0f}, sight);
    glm_quat_rotatev(rotation, GLM_YUP, up);

    // Straight up or down, a camera with no roll has -Z at its top.
    const bool vertical = hypotf(sight[0], sight[2]) < 1e-5f;
    sight[0] = vertical ? 0.0f : sight[0];
    sight[2] = vertical ? 0.0f : sight[2];
    glm_vec3_crossn(sight, vertical ? (vec3){0.0f, 0.0f, -1.0f} : GLM_YUP, right);
    glm_vec3_cross(right, sight, level_up);
    pose->roll += atan2f(glm_vec3_dot(up, right), glm_vec3_dot(up, level_up));
    for (size_t axis = 0; axis < 3; ++axis) {
        pose->target[axis] = pose->position[axis] + 10.0 * sight[axis];
    }
    return sward_check_ranges(
        &(sward_range_check){"the quaternion's length", glm_quat_norm(rotation), 0.9, 1.1}, 1,
        failure);
}

static void add_pose(const sward_row *row, void *user, sward_error *failure)
{
    owned_list *owner = user;
    sward_pose_list *list = &owner->list;
    double values[COLUMNS];
    for (size_t i = 0; i < COLUMNS; ++i) {
        values[i] = row->values[i] * sward_metres_in(row->units[i]);
    }
    owner->is_aimed = row->columns & LOOK;
    sward_pose pose = {values[TIME],
                       {values[X], values[Y], values[Z]},
                       {values[LOOK_X], values[LOOK_Y], values[LOOK_Z]},
                       radians_in(row, ROLL)};
    if (!check_row(row, failure) || (!(row->columns & LOOK) && !turn(row, &pose, failure)) ||
        !sward_check_ranges(
            &(sward_range_check){"the number of poses", list->count + 1, 0, SWARD_MAX_POSES}, 1,
            failure)) {
        return;
    }
    if (list->count > 0 && pose.time < list->poses[list->count - 1].time) {
        sward_set_error(failure, SWARD_ERROR_FILE,
                        "its time is earlier than that of the row before");
        return;
    }
    sward_pose *poses = sward_grow(&(sward_allocator){0}, (void *)list->poses, sizeof pose,
                                   &owner->capacity, list->count + 1, failure);
    if (poses) {
        poses[list->count++] = pose;
        list->poses = poses;
    }
}

sward_pose_list *sward_pose_list_read(const char *path, sward_error *error)
{
    owned_list *owner = sward_allocate(&(sward_allocator){0}, sizeof *owner, error);
    const sward_sheet sheet = {.columns = columns,
                               .column_count = COLUMNS,
                               .is_header = is_header,
                               .header = "time, x, y and z",
                               .max_rows = SWARD_MAX_POSES,
                               .take = add_pose,
                               .user = owner};
    if (owner && !(sward_read_sheet(path, &sheet, error) &&
                   (owner->list.count > 0 ||
                    SWARD_FAIL(error, SWARD_ERROR_FILE, "%s: it has no poses", path)))) {
        sward_pose_list_destroy(&owner->list);
        return NULL;
    }
    return (sward_pose_list *)owner;
}

bool sward_pose_list_place(sward_pose_list *list, const sward_georeference *map, sward_error *error)
{
    for (uint32_t i = 0; i < list->count; ++i) {
        sward_pose *pose = (sward_pose *)&list->poses[i];
        const sward_pose read = *pose;
        if (!sward_place_in_world(map, &pose->position[0], &pose->position[2], error)) {
            return false;
        }
        for (size_t axis = 0; axis < 3; axis += 2) {
            pose->target[axis] =
                ((owned_list *)list)->is_aimed
                    ? sward_map_to_world(map, axis / 2, read.target[axis])
                    : read.target[axis] + (pose->position[axis] - read.position[axis]);
        }
    }
    return true;
}

void sward_pose_list_destroy(sward_pose_list *list)
{
    if (list) {
        free((void *)list->poses);
        free(list);
    }
}
