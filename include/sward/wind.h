// The wind over the whole world, blasts and rotors' downwash, and sampling them all.
#ifndef SWARD_WIND_H
#define SWARD_WIND_H

#include "world.h"

#define SWARD_MAX_WIND_SOURCES 256

// A wave that travels over the field, broken into patches of gusts by noise that drifts with it.
typedef struct sward_wind {
    float direction[2]; // X and Z that it blows toward; any length but zero. Default (0.8, 0.6).
    float strength;     // 0..100. 0 is calm; 1 lays gusts nearly flat. Default 0.55.
    float gustiness;    // 0..2. At 0 it blows steadily. Default 1.
    float speed;        // m/s of the wave, 0..100. Default 4.
    float wavelength;   // m between crests, 0.1..1000. Default 9.
    float transition;   // s that a change to this wind takes, 0..60. Default 2.
} sward_wind;

SWARD_API sward_wind sward_default_wind(void);

// Call as often as you like: plants never jump. Until the world's time first changes, there is no
// transition.
SWARD_API bool sward_world_set_wind(sward_world *world, const sward_wind *wind, sward_error *error);

// As it was last set.
SWARD_API sward_wind sward_world_wind(const sward_world *world);

// One byte a pixel, from a lull at 0 to a full gust. It repeats every 12 wavelengths, and is kept
// at 128 pixels a side. With no data, the built-in noise. It fades in as a new wind would.
SWARD_API bool sward_world_set_wind_noise(sward_world *world, sward_pixels noise,
                                          sward_error *error);

typedef enum sward_wind_source_kind {
    SWARD_WIND_BLAST,    // A ring that races out to the radius, and is then removed.
    SWARD_WIND_DOWNWASH, // Blows outward and ripples, to twice the radius below it.
} sward_wind_source_kind;

// Where two defaults are given, they are a blast's and a downwash's.
typedef struct sward_wind_source {
    sward_wind_source_kind kind;
    double position[3]; // m. Default 0.
    float radius;       // m, 0.1..1000. Default 20, 15.
    float strength;     // As the wind's, 0..100. Default 4, 1.5.
    float duration;     // s that a blast lasts, 0.1..60. Default 1.2.
} sward_wind_source;

// Zero is no source. The id of one that has gone is refused.
typedef struct sward_wind_source_id {
    uint64_t number;
} sward_wind_source_id;

SWARD_API sward_wind_source sward_default_wind_source(sward_wind_source_kind kind);

// Sources fade in and out. A view shows the 16 that come nearest to it.
SWARD_API sward_wind_source_id sward_world_add_wind_source(sward_world *world,
                                                           const sward_wind_source *source,
                                                           sward_error *error);
SWARD_API bool sward_world_move_wind_source(sward_world *world, sward_wind_source_id source,
                                            const double position[3], sward_error *error);
SWARD_API bool sward_world_remove_wind_source(sward_world *world, sward_wind_source_id source,
                                              sward_error *error);

// The air's velocity along X and Z, in m/s, with all that moves a plant there: for your own cloth
// and particles. At a strength of 1 it averages 9 m/s. Shaders can use sward/shader/wind.h.
SWARD_API bool sward_world_wind_at(const sward_world *world, const double position[3],
                                   float velocity[2], sward_error *error);

#endif
