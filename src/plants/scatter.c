// LODs made by scattering single plants.
#include "plants/draft.h"

#include "base/error.h"
#include "base/sort.h"

// Fewer plants than this in a square metre would each have to grow too wide.
static const double fewest_kept = 3.0;

// A widened plant spills over the edges of paths, so none grows past this.
static const float widest_plant = 2.0f; // m

static bool add_prototype(sward_draft *draft, const sward_prototype *prototype, uint32_t number,
                          sward_error *error)
{
    const sward_range_check checks[] = {
        {"its count", prototype->count, 0.001, SWARD_MAX_CELL_PLANTS},
        {"the number of plants in a square metre, each prototype's rounded up,",
         draft->plant_count + ceil((double)prototype->count), 0, SWARD_MAX_CELL_PLANTS},
    };
    if (!sward_check_ranges(checks, SWARD_COUNT_OF(checks), error)) {
        return false;
    }
    sward_draft_plant plant = {.prototype = number};
    for (size_t lod = 0; lod < SWARD_MODEL_LODS; ++lod) {
        if (lod > 0 && prototype->lods[lod].mesh_count == 0) {
            plant.shapes[lod] = plant.shapes[lod - 1];
        } else if (!sward_draft_add_model(draft, &prototype->lods[lod], &plant.shapes[lod],
                                          error)) {
            return false;
        }
    }

    // Roberts's R2 sequence, as for blades, so that any first few are evenly spread.
    uint32_t start = sward_hash(number + 1);
    for (uint32_t i = 0; (float)i < prototype->count; ++i) {
        uint32_t x = (start + i * 0xc13fa9a9u) >> 16;
        uint32_t z = ((start << 16) + i * 0x91e10da5u) >> 16;
        plant.slot = sward_make_slot(number, i, prototype->count, x | z << 16);
        draft->plants[draft->plant_count++] = plant;
    }
    return true;
}

// Gives each of a prototype's plants its last LOD, in an order that has nothing to do with their
// ranks: thin grass then loses the same share as thick. Adds up the plants that each LOD keeps.
static void rank_for_lods(sward_draft_plant *plants, uint32_t count,
                          const double shares[SWARD_MODEL_LODS], double kept[SWARD_MODEL_LODS])
{
    sward_keyed keys[2][SWARD_MAX_CELL_PLANTS];
    for (uint32_t i = 0; i < count; ++i) {
        keys[0][i] = sward_with_key(i * 0x9e3779b9u + (i ? 0 : 0x60000000u), i);
    }
    const sward_keyed *order = sward_sort(keys[0], keys[1], count);
    for (uint32_t i = 0; i < count; ++i) {
        sward_slot *slot = &plants[(uint32_t)order[i]].slot;
        for (uint32_t lod = 0; lod < SWARD_MODEL_LODS && (i == 0 || i + 0.5 <= count * shares[lod]);
             ++lod) {
            slot->lod_rank = (slot->lod_rank & ~0xffu) | lod;
            kept[lod] += sward_slot_chance(*slot);
        }
    }
}

static float widest_vertex(const sward_draft *draft)
{
    float widest = 0.0f;
    for (uint32_t i = 0; i < draft->vertex_count; ++i) {
        const float *position = draft->vertices[i].vertex.position;
        widest = fmaxf(widest, 2.0f * hypotf(position[0], position[2]));
    }
    return widest;
}

bool sward_draft_scatter(sward_draft *draft, const sward_prototype *prototypes, uint32_t count,
                         sward_error *error)
{
    double total = 0.0;
    for (uint32_t i = 0; i < count; ++i) {
        if (!add_prototype(draft, &prototypes[i], i, error)) {
            sward_prefix_error(error, "prototype %u", i);
            return false;
        }
        total += prototypes[i].count;
    }

    double shares[SWARD_MODEL_LODS];
    double kept[SWARD_MODEL_LODS] = {0};
    for (int lod = 0; lod < SWARD_MODEL_LODS; ++lod) {
        shares[lod] = fmin(fmax(ldexp(1.0, -lod), fewest_kept / total), 1.0);
    }
    sward_draft_plant *plants = draft->plants;
    for (uint32_t i = 0; i < count; ++i) {
        uint32_t slots = (uint32_t)ceilf(prototypes[i].count);
        rank_for_lods(plants, slots, shares, kept);
        plants += slots;
    }
    float most_widening = fmaxf(widest_plant / widest_vertex(draft), 1.0f);
    for (int lod = 0; lod < SWARD_MODEL_LODS; ++lod) {
        draft->widening[lod] = fminf((float)(kept[0] / kept[lod]), most_widening);
    }
    return true;
}
