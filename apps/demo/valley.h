// The demo's land: its shape, and where things grow on it.
#ifndef DEMO_VALLEY_H
#define DEMO_VALLEY_H

#define VALLEY_SIDE 5120.0f // m

typedef enum valley_plant {
    VALLEY_MEADOW,
    VALLEY_TALL_GRASS,
    VALLEY_FLOWERS,
    VALLEY_WHEAT,
    VALLEY_REEDS,
    VALLEY_OAKS, // The trees start here.
    VALLEY_BROADLEAVES,
    VALLEY_BIRCHES,
    VALLEY_CONIFERS,
    VALLEY_BUSHES,
    VALLEY_PLANTS
} valley_plant;

typedef struct valley_spot {
    float height;                 // m
    float density[VALLEY_PLANTS]; // 0..1
    float dryness;                // 0..1
} valley_spot;

enum {
    VALLEY_OCTAVES = 6
};

// The smooth functions that it is made from. All but the upland are noise, of about -0.7..0.7.
typedef enum valley_field {
    VALLEY_BROAD,
    VALLEY_MIDDLING,
    VALLEY_SMALL,
    VALLEY_STAND,
    VALLEY_RANK,
    VALLEY_UPLAND,
    VALLEY_RIDGES, // The first of their octaves.
    VALLEY_FIELDS = VALLEY_RIDGES + VALLEY_OCTAVES
} valley_field;

// m across its lumps.
float valley_field_size(valley_field field);

// Places are metres from the valley's corner.
float valley_field_at(valley_field field, float x, float z);
valley_spot valley_at(float x, float z, const float fields[VALLEY_FIELDS]);

#define VALLEY_PATHS 2

// X and Z at a share, 0..1, of a path's length.
void valley_path(int path, float share, float place[2]);

// X and Z of where the first picture is taken from, and of what it looks at.
extern const float valley_viewpoint[2], valley_view[2];

#endif
