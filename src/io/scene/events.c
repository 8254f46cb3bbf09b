#include "io/scene/events.h"

#include "base/error.h"
#include "forces/bodies.h"
#include "forces/wind.h"
#include "forces/wind_sources.h"
#include "scars/swath.h"

sward_event sward_default_event(sward_event_kind kind)
{
    const bool downwash = kind == SWARD_EVENT_DOWNWASH;
    return (sward_event){
        .kind = kind,
        .wind = {{NAN, NAN}, NAN, NAN, NAN, NAN, NAN},
        .source = sward_default_wind_source(downwash ? SWARD_WIND_DOWNWASH : SWARD_WIND_BLAST),
        .body = sward_default_body_desc(SWARD_BODY_CAPSULE),
        .speed = kind == SWARD_EVENT_REGROW ? 0.0f : 1.5f,
        .lift = downwash ? 10.0f : 0.0f,
        .duration = INFINITY,
        .height = 0.1f,
    };
}

static float given_or(float given, float otherwise)
{
    return isnan(given) ? otherwise : given;
}

sward_wind sward_changed_wind(sward_wind wind, const sward_event *event)
{
    const sward_wind *given = &event->wind;
    return (sward_wind){
        {given_or(given->direction[0], wind.direction[0]),
         given_or(given->direction[1], wind.direction[1])},
        given_or(given->strength, wind.strength),
        given_or(given->gustiness, wind.gustiness),
        given_or(given->speed, wind.speed),
        given_or(given->wavelength, wind.wavelength),
        given_or(given->transition, wind.transition),
    };
}

static bool check_mover(const sward_event *event, sward_error *error)
{
    const sward_range_check checks[] = {
        {"the number of points in the path", event->point_count, 1, SWARD_MAX_SHAPE_POINTS},
        {"the speed", event->speed, 0.001, 1000},
        {"the lift", event->lift, -SWARD_MAX_HEIGHT, SWARD_MAX_HEIGHT},
        {"the duration", event->duration, 0, INFINITY},
    };
    return sward_check_ranges(checks, SWARD_COUNT_OF(checks), error) &&
           sward_check_place("the path", event->path, 2 * (size_t)event->point_count, error) &&
           (event->kind == SWARD_EVENT_BODY ? sward_check_body(&event->body, error)
                                            : sward_check_wind_source(&event->source, error));
}

static bool check_event(const sward_event *event, sward_error *error)
{
    const sward_range_check checks[] = {
        {"the event's kind", event->kind, SWARD_EVENT_WIND, SWARD_EVENT_REGROW},
        {"the time", event->time, 0, SWARD_MAX_TIME},
        {"the height of the cut", event->kind == SWARD_EVENT_CUT ? event->height : 0, 0,
         SWARD_MAX_CUT_HEIGHT},
        {"the speed of regrowth", event->kind == SWARD_EVENT_REGROW ? event->speed : 0, 0,
         SWARD_MAX_REGROWTH},
    };
    if (!sward_check_ranges(checks, SWARD_COUNT_OF(checks), error) ||
        !sward_check_pixels(event->image, "the image", error)) {
        return false;
    }
    switch (event->kind) {
    case SWARD_EVENT_WIND:
        return sward_check_wind((sward_wind[]){sward_changed_wind(sward_default_wind(), event)},
                                error);
    case SWARD_EVENT_BLAST:
    case SWARD_EVENT_DOWNWASH:
    case SWARD_EVENT_BODY:
        return check_mover(event, error);
    case SWARD_EVENT_TRAILS:
        return !event->image.data || sward_check_area(event->area, "the trail image", error);
    case SWARD_EVENT_REGROW:
        return true;
    default:
        return (event->kind == SWARD_EVENT_EXTINGUISH && event->everywhere) ||
               sward_make_stencil(&event->swath, &(sward_stencil){0}, error);
    }
}

bool sward_check_events(const sward_event *events, uint32_t count, sward_error *error)
{
    if (!sward_check_ranges(
            &(sward_range_check){"the number of events", count, 0, SWARD_MAX_EVENTS}, 1, error) ||
        (count > 0 && !sward_check_given(events, "the list of events", error))) {
        return false;
    }
    for (uint32_t i = 0; i < count; ++i) {
        if (!check_event(&events[i], error)) {
            sward_prefix_error(error, "events[%u]", i);
            return false;
        }
    }
    return true;
}
