// Blasts and downwash.
#ifndef SWARD_FORCES_WIND_SOURCES_H
#define SWARD_FORCES_WIND_SOURCES_H

#include <sward/shader/params.h>
#include <sward/wind.h>

typedef struct sward_blower {
    sward_wind_source source;
    uint64_t number; // 0 once it is fading out.
    float age;       // s
    float level;     // 0..1, of its fade
} sward_blower;

typedef struct sward_wind_sources {
    sward_blower blowers[SWARD_MAX_WIND_SOURCES];
    uint32_t count;
    uint64_t last_number;
} sward_wind_sources;

bool sward_check_wind_source(const sward_wind_source *source, sward_error *error);

sward_wind_source_id sward_wind_sources_add(sward_wind_sources *sources,
                                            const sward_wind_source *source, sward_error *error);

// NULL, with the error set, if it has gone.
sward_blower *sward_wind_sources_find(sward_wind_sources *sources, sward_wind_source_id id,
                                      sward_error *error);
void sward_wind_sources_advance(sward_wind_sources *sources, double seconds);

// Fills in those that come nearest to the origin, and within `reach` metres of it.
void sward_wind_sources_params(const sward_wind_sources *sources, const double origin[3],
                               double reach, sward_wind_params *params);

#endif
