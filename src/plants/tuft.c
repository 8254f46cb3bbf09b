// The built-in modelled plant: a few arching blades that fan out from one root.
#include "plants/draft.h"

enum {
    BLADES = 7,
    MAX_SEGMENTS = 4,
    BLADE_VERTICES = 2 * MAX_SEGMENTS + 1,
};

typedef struct tuft_mesh {
    sward_mesh mesh;
    sward_vertex vertices[BLADES * BLADE_VERTICES];
    uint32_t indices[BLADES * BLADE_VERTICES * 3];
} tuft_mesh;

static sward_vertex blade_vertex(uint32_t blade, float along, float across)
{
    static const float root_color[] = {0.045f, 0.1f, 0.012f};
    static const float tip_color[] = {0.22f, 0.33f, 0.05f};
    uint32_t luck = sward_hash(blade + 11);
    float bearing = 2.4f * (float)blade;
    float height = sward_mix(0.32f, 0.55f, sward_hash_byte(luck, 0));
    float arch = sward_mix(0.08f, 0.22f, sward_hash_byte(luck, 1));
    float twist = bearing + 1.2f * (sward_hash_byte(luck, 2) - 0.5f);

    float out = 0.025f + arch * along * (0.35f + 0.65f * along);
    float side = 0.009f * across;
    sward_vertex vertex = {
        .position = {out * cosf(bearing) - side * sinf(twist),
                     height * along * (1.15f - 0.15f * along),
                     out * sinf(bearing) + side * cosf(twist)},
        .normal = {-cosf(twist), 2.0f * arch * along / height, -sinf(twist)},
    };
    for (size_t i = 0; i < 3; ++i) {
        vertex.color[i] = sward_mix(root_color[i], tip_color[i], along * height / 0.55f);
    }
    return vertex;
}

static void build_tuft(uint32_t segments, tuft_mesh *tuft)
{
    // Fewer segments cut area off the taper; a wider root puts it back.
    float regained = 1.0f / (1.0f - 0.25f / (float)(segments * segments));
    sward_mesh *mesh = &tuft->mesh;
    *mesh = (sward_mesh){.vertices = tuft->vertices, .indices = tuft->indices};
    for (uint32_t blade = 0; blade < BLADES; ++blade) {
        for (uint32_t corner = 0; corner <= 2 * segments; ++corner) {
            uint32_t knot = corner / 2;
            float along = (float)knot / (float)segments;
            float across = (corner % 2 ? regained : -regained) * (1.0f - along * along);
            tuft->vertices[mesh->vertex_count++] = blade_vertex(blade, along, across);
            for (uint32_t back = 3; corner >= 2 && back > 0; --back) {
                tuft->indices[mesh->index_count++] = mesh->vertex_count - back;
            }
        }
    }
}

bool sward_draft_tufts(sward_draft *draft, float density, sward_error *error)
{
    static const uint32_t segments[] = {MAX_SEGMENTS, 2, 1};
    tuft_mesh tufts[3];
    sward_prototype prototype = {.count = density};
    for (size_t lod = 0; lod < 3; ++lod) {
        build_tuft(segments[lod], &tufts[lod]);
        prototype.lods[lod] = (sward_model){&tufts[lod].mesh, 1};
    }
    return sward_draft_scatter(draft, &prototype, density >= 0.001f, error);
}
