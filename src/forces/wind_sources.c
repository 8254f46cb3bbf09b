#include "forces/wind_sources.h"

#include "base/error.h"
#include "ground/layout.h"

static const float fade_time = 1.0f; // s

sward_wind_source sward_default_wind_source(sward_wind_source_kind kind)
{
    const bool blast = kind == SWARD_WIND_BLAST;
    return (sward_wind_source){.kind = kind,
                               .radius = blast ? 20.0f : 15.0f,
                               .strength = blast ? 4.0f : 1.5f,
                               .duration = 1.2f};
}

bool sward_check_wind_source(const sward_wind_source *source, sward_error *error)
{
    const sward_range_check checks[] = {
        {"the wind source's kind", source->kind, SWARD_WIND_BLAST, SWARD_WIND_DOWNWASH},
        {"the wind source's radius", source->radius, 0.1, 1000},
        {"the wind source's strength", source->strength, 0, 100},
        {"the blast's duration", source->kind == SWARD_WIND_BLAST ? source->duration : 1, 0.1, 60},

    };
    return sward_check_ranges(checks, SWARD_COUNT_OF(checks), error) &&
           sward_check_place("the wind source's position", source->position, 3, error);
}

sward_wind_source_id sward_wind_sources_add(sward_wind_sources *sources,
                                            const sward_wind_source *source, sward_error *error)
{
    const sward_range_check room = {"the number of wind sources", sources->count + 1, 0,
                                    SWARD_MAX_WIND_SOURCES};
    if (!sward_check_given(source, "the wind source", error) ||
        !sward_check_wind_source(source, error) || !sward_check_ranges(&room, 1, error)) {
        return (sward_wind_source_id){0};
    }
    sources->blowers[sources->count++] =
        (sward_blower){.source = *source,
                       .number = ++sources->last_number,
                       .level = source->kind == SWARD_WIND_BLAST ? 1.0f : 0.0f};
    return (sward_wind_source_id){sources->last_number};
}

sward_blower *sward_wind_sources_find(sward_wind_sources *sources, sward_wind_source_id id,
                                      sward_error *error)
{
    for (uint32_t i = 0; id.number && i < sources->count; ++i) {
        if (sources->blowers[i].number == id.number) {
            return &sources->blowers[i];
        }
    }
    sward_set_error(error, SWARD_ERROR_ARGUMENT, "the world has no wind source %llu",
                    (unsigned long long)id.number);
    return NULL;
}

void sward_wind_sources_advance(sward_wind_sources *sources, double seconds)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sources->count; ++i) {
        sward_blower blower = sources->blowers[i];
        const float rise = (blower.number ? 1.0f : -1.0f) * (float)seconds / fade_time;
        blower.age += (float)seconds;
        blower.level = fminf(blower.level + rise, 1.0f);
        const bool spent =
            blower.source.kind == SWARD_WIND_BLAST && blower.age >= blower.source.duration;
        sources->blowers[kept] = blower;
        kept += blower.level >= 0.0f && !spent;
    }
    sources->count = kept;
}

static sward_wind_source_params params_of(const sward_blower *blower, const double origin[3])
{
    const sward_wind_source *source = &blower->source;
    sward_wind_source_params params = {
        .x = (float)(source->position[0] - origin[0]),
        .y = (float)(source->position[1] - origin[1]),
        .z = (float)(source->position[2] - origin[2]),
        .strength = source->strength * blower->level * blower->level,
        .ring = 0.3f * source->radius,
        .per_width = 1.0f / (0.7f * source->radius),
        .per_height = 1.0f / (2.0f * source->radius),
        .ripple = 0.35f,
    };
    if (source->kind == SWARD_WIND_BLAST) {
        const float share = blower->age / source->duration;
        params.strength *= fminf(10.0f * share, 1.0f) * (1.0f - share);
        params.ring = 0.65f * source->radius * share * (2.0f - share);
        params.per_width *= 2.0f;
        params.per_height *= 2.0f;
        params.ripple = 0.0f;
    }
    return params;
}

// m, seen from above, from the origin to anything that it can move.
static float gap_to(const sward_wind_source_params *source)
{
    return sqrtf(source->x * source->x + source->z * source->z) - source->ring -
           1.0f / source->per_width;
}

void sward_wind_sources_params(const sward_wind_sources *sources, const double origin[3],
                               double reach, sward_wind_params *params)
{
    params->source_count = 0;
    for (uint32_t i = 0; i < sources->count; ++i) {
        const sward_wind_source_params source = params_of(&sources->blowers[i], origin);
        if (gap_to(&source) > reach) {
            continue;
        }
        int32_t place = params->source_count;
        params->source_count += params->source_count < SWARD_VIEW_WIND_SOURCES;
        for (; place > 0 && gap_to(&params->sources[place - 1]) > gap_to(&source); --place) {
            if (place < SWARD_VIEW_WIND_SOURCES) {
                params->sources[place] = params->sources[place - 1];
            }
        }
        if (place < SWARD_VIEW_WIND_SOURCES) {
            params->sources[place] = source;
        }
    }
}
