// The keys of a scene's events. docs/files.md describes them.
#include "io/scene/json.h"

#include "base/error.h"

#include <string.h>

// An event's form is its kind together with its shape, and decides its keys.
enum {
    WIND,
    BLAST,
    DOWNWASH,
    TRAILS,
    REGROW,
    EVERYWHERE,
    FIRST_BODY,
    FIRST_CUT = FIRST_BODY + SWARD_BODY_BOX + 1,
    FIRST_FIRE = FIRST_CUT + SWARD_SWATH_SEGMENT + 1,
};

#define SWATH(kind)                                                                                \
    (1u << (FIRST_CUT + SWARD_SWATH_##kind) | 1u << (FIRST_FIRE + SWARD_SWATH_##kind))
#define BODY(shape) (1u << (FIRST_BODY + SWARD_BODY_##shape))
#define SWATHS (SWATH(CIRCLE) | SWATH(ARC) | SWATH(BOX) | SWATH(SEGMENT))
#define BODIES (BODY(SPHERE) | BODY(CAPSULE) | BODY(BOX))
#define MOVERS (BODIES | 1u << DOWNWASH)
#define SOURCES (1u << BLAST | 1u << DOWNWASH)
#define EVENT(name, kind, member, ...) SWARD_FIELD(name, kind, sward_event, member, __VA_ARGS__)

// A blast has one point in place of a path.
static bool read_point(sward_json *json, json_t *source, const sward_field *field, void *value)
{
    (void)field;
    double *point = sward_scene_allocate(json->files.owner, 2, sizeof *point, json->error);
    memcpy(value, &(sward_json_span){point, 1}, SWARD_JSON_SPAN_BYTES);
    return point && sward_json_place.read(json, source, &sward_json_points.item, point);
}

static json_t *write_point(sward_json *json, const sward_field *field, const void *value)
{
    (void)field;
    return sward_json_place.write(json, &sward_json_points.item, *(const double *const *)value);
}

static const sward_field_type sward_json_point = {read_point, write_point};
static const double full_turn = 360.0;

static const sward_field event_fields[] = {
    EVENT("do", choice, kind,
          .detail = "wind|blast|downwash|body|trails|cut|ignite|extinguish|burn|regrow"),
    EVENT("shape", choice, body.shape, .detail = "sphere|capsule|box", .kinds = BODIES),
    EVENT("shape", choice, swath.kind, .detail = "circle|arc|box|segment", .kinds = SWATHS),
    EVENT("time", doubles, time, .count = 0),

    EVENT("direction", floats, wind.direction, .count = 2, .kinds = 1u << WIND),
    EVENT("strength", floats, wind.strength, .kinds = 1u << WIND),
    EVENT("gustiness", floats, wind.gustiness, .kinds = 1u << WIND),
    EVENT("speed", floats, wind.speed, .kinds = 1u << WIND),
    EVENT("wavelength", floats, wind.wavelength, .kinds = 1u << WIND),
    EVENT("transition", floats, wind.transition, .kinds = 1u << WIND),
    EVENT("noise", pixels, image, .count = 1, .kinds = 1u << WIND),

    EVENT("position", point, path, .kinds = 1u << BLAST),
    EVENT("path", list, path, .detail = &sward_json_points, .kinds = MOVERS),
    EVENT("speed", floats, speed, .kinds = MOVERS | 1u << REGROW),
    EVENT("lift", floats, lift, .kinds = MOVERS | SOURCES),
    EVENT("duration", doubles, duration, .kinds = MOVERS),
    EVENT("duration", floats, source.duration, .kinds = 1u << BLAST),
    EVENT("radius", floats, source.radius, .kinds = SOURCES),
    EVENT("strength", floats, source.strength, .kinds = SOURCES),
    EVENT("radius", floats, body.radius, .kinds = BODY(SPHERE) | BODY(CAPSULE)),
    EVENT("height", floats, body.height, .kinds = BODY(CAPSULE)),
    EVENT("size", floats, body.size, .count = 3, .kinds = BODY(BOX)),

    EVENT("file", pixels, image, .count = 4, .kinds = 1u << TRAILS),
    EVENT("origin", place, area.origin, .count = 2, .kinds = 1u << TRAILS),
    EVENT("extent", doubles, area.extent, .count = 2, .kinds = 1u << TRAILS),

    EVENT("position", place, swath.position, .count = 2, .kinds = SWATHS),
    EVENT("end", place, swath.end, .count = 2, .kinds = SWATH(SEGMENT)),
    EVENT("width", floats, swath.width, .kinds = SWATH(SEGMENT)),
    EVENT("radius", floats, swath.radius, .kinds = SWATH(CIRCLE) | SWATH(ARC)),
    EVENT("inner_radius", floats, swath.inner_radius, .kinds = SWATH(ARC)),
    EVENT("angle", degrees, swath.angle, .detail = &full_turn, .kinds = SWATH(ARC)),
    EVENT("size", floats, swath.size, .count = 2, .kinds = SWATH(BOX)),
    EVENT("yaw", degrees, swath.yaw, .kinds = SWATH(ARC) | SWATH(BOX)),
    EVENT("height", floats, height, .kinds = SWATHS & ((1u << FIRST_FIRE) - 1)),
    {0},
};

static const struct {
    const char *key;
    uint32_t forms;
} required_keys[] = {
    {"position", SWATHS | 1u << BLAST},
    {"path", MOVERS},
    {"radius", SWATH(CIRCLE) | SWATH(ARC)},
    {"angle", SWATH(ARC)},
    {"size", SWATH(BOX)},
    {"end", SWATH(SEGMENT)},
    {"width", SWATH(SEGMENT)},
    {"speed", 1u << REGROW},
};

static uint32_t form_of(const sward_event *event)
{
    switch (event->kind) {
    case SWARD_EVENT_WIND:
        return WIND;
    case SWARD_EVENT_BLAST:
        return BLAST;
    case SWARD_EVENT_DOWNWASH:
        return DOWNWASH;
    case SWARD_EVENT_TRAILS:
        return TRAILS;
    case SWARD_EVENT_REGROW:
        return REGROW;
    case SWARD_EVENT_BODY:
        return FIRST_BODY + event->body.shape;
    case SWARD_EVENT_CUT:
        return FIRST_CUT + event->swath.kind;
    default:
        return event->kind == SWARD_EVENT_EXTINGUISH && event->everywhere
                   ? EVERYWHERE
                   : FIRST_FIRE + event->swath.kind;
    }
}

static bool read_event(sward_json *json, json_t *source, const sward_field *field, void *value)
{
    (void)field;
    sward_event *event = value;
    if (!(json_is_object(source) || sward_json_refuse(json, "must be an object, in braces")) ||
        !sward_json_require(json, source, "do") ||
        !sward_json_read_field(json, source, event_fields, event)) {
        return false;
    }
    *event = sward_default_event(event->kind);
    event->everywhere = json_object_size(source) == 1u + (json_object_get(source, "time") != NULL);
    const uint32_t general = form_of(event);
    bool read =
        general < FIRST_BODY ||
        sward_json_read_field(json, source, &event_fields[general < FIRST_CUT ? 1 : 2], event);
    read = read && sward_json_read_fields(json, source, event_fields, form_of(event), event);
    for (size_t i = 0; read && i < SWARD_COUNT_OF(required_keys); ++i) {
        read = !(required_keys[i].forms >> form_of(event) & 1) ||
               sward_json_require(json, source, required_keys[i].key);
    }
    return read && (event->kind != SWARD_EVENT_TRAILS || !event->image.data ||
                    sward_json_require(json, source, "extent"));
}

static json_t *write_event(sward_json *json, const sward_field *field, const void *value)
{
    (void)field;
    return sward_json_write_fields(json, event_fields, form_of(value), value);
}

const sward_field_type sward_json_event = {read_event, write_event};
