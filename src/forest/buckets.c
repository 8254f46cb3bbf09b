#include "forest/buckets.h"

#include "base/processor.h"
#include "base/task.h"
#include "forest/contents.h"
#include "forest/keys.h"

#include <math.h>
#include <string.h>
#include <sward/shader/hash.h>

enum {
    CACHED_CARDS = 8192, // As many as a bucket should have, to be sorted within the cache.
    TRAY_CARDS = 16,
    MAX_PAGE_CARDS = 2048,
    PILE_PAGES = 4, // At least, on average, unless a page is only a tray.
    SYSTEM_PAGE_CARDS = 4096 / sizeof(sward_card),
    BOXES_AHEAD = 128,
    SAMPLES = 4096, // Boxes that are looked at to find the axes and their span.
};

// Instances wait here until there are enough to write whole cache lines of their pile.
typedef struct tray {
    sward_keyed items[TRAY_CARDS];
} tray;

// Long pages are read fastest, but every pile ends in one that is not full.
static sward_buckets plan_buckets(const sward_cluster_tree *tree)
{
    uint32_t bits = 0;
    while (bits < SWARD_MAX_BUCKET_BITS && tree->count >> (2 * bits) > CACHED_CARDS) {
        ++bits;
    }
    sward_buckets plan = {sward_grid_of(bits, SWARD_KEY_BITS), sward_build_shares(tree),
                          .page_cards = TRAY_CARDS};
    const uint32_t share = tree->count / plan.shares + 1;
    while (plan.page_cards < MAX_PAGE_CARDS &&
           2 * plan.page_cards * PILE_PAGES <= share / plan.grid.cell_count) {
        plan.page_cards *= 2;
    }
    plan.share_pages = share / plan.page_cards + plan.grid.cell_count;
    return plan;
}

uint64_t sward_buckets_size(const sward_cluster_tree *tree)
{
    const sward_buckets plan = plan_buckets(tree);
    const uint64_t page_size = plan.page_cards * sizeof(sward_card) + sizeof(uint32_t);
    const uint64_t pile_size = sizeof(tray) + sizeof(sward_pile);
    return SWARD_CACHE_LINE +
           plan.shares * (plan.share_pages * page_size + plan.grid.cell_count * pile_size);
}

// A box outside the sample's span takes a key on its edge, which only loosens a few leaves.
static sward_key_frame frame_from_sample(const sward_bounds *boxes, uint32_t count)
{
    sward_corners centres = sward_no_contents().bounds;
    const uint32_t samples = count < SAMPLES ? count : SAMPLES;
    for (uint64_t i = 0; i < samples; ++i) {
        // An even stride would see only one column of an orchard.
        const sward_corners box = sward_load_corners(
            &boxes[count == samples ? i : (i * count + sward_hash((uint32_t)i) % count) / SAMPLES]);
        const simde__m128 twice_centre = simde_mm_add_ps(box.min, box.max);
        sward_widen_corners(&centres, (sward_corners){twice_centre, twice_centre});
    }
    float low[4];
    float spans[4];
    simde_mm_storeu_ps(low, centres.min);
    simde_mm_storeu_ps(spans, simde_mm_sub_ps(centres.max, centres.min));
    size_t shortest = 1;
    for (size_t axis = 0; axis < 3; ++axis) {
        shortest = spans[axis] < spans[shortest] ? axis : shortest;
    }
    const size_t u = (shortest + 1) % 3;
    const size_t v = (shortest + 2) % 3;
    return (sward_key_frame){
        {u, v}, {low[u], low[v]}, (float)UINT16_MAX / fmaxf(fmaxf(spans[u], spans[v]), 1e-6f)};
}

typedef struct deal {
    const sward_buckets *buckets;
    const sward_bounds *boxes;
    uint32_t count;
    sward_key_frame frame;
    tray *trays; // As the piles.
    bool is_sound[SWARD_MAX_SHARES];
} deal;

// One share's part in it.
typedef struct dealer {
    const sward_buckets *buckets;
    const sward_bounds *boxes;
    sward_pile *piles;
    tray *trays;
    uint32_t free_page;
} dealer;

// Its boxes were read lately, so they are still in the cache. The cards are written past the cache,
// which saves reading what they replace.
static inline void empty_tray(dealer *hand, uint32_t bucket, uint32_t count)
{
    const sward_buckets *buckets = hand->buckets;
    const sward_bounds *boxes = hand->boxes;
    const sward_keyed *items = hand->trays[bucket].items;
    sward_pile *pile = &hand->piles[bucket];
    const uint32_t in_page = (pile->count - count) & (buckets->page_cards - 1);
    simde__m128i *halves =
        (simde__m128i *)&buckets->cards[pile->last_page * buckets->page_cards + in_page];
    for (const sward_keyed *item = items; item < items + count; ++item) {
        const sward_bounds *box = &boxes[(uint32_t)*item];
        simde_mm_stream_si128(halves++, simde_mm_loadu_si128(box));
        simde_mm_stream_si128(
            halves++, simde_mm_unpacklo_epi64(simde_mm_loadl_epi64((const void *)&box->max[1]),
                                              simde_mm_loadl_epi64((const void *)item)));
    }
    if (in_page + count == buckets->page_cards) {
        buckets->next_pages[pile->last_page] = hand->free_page;
        pile->last_page = hand->free_page++;
    }
}

// `ahead` is boxes to bring into the cache meanwhile.
static void deal_batch(dealer *hand, const sward_key_batch *batch, uint32_t count,
                       const sward_bounds *ahead)
{
    sward_pile *piles = hand->piles;
    tray *trays = hand->trays;
    for (uint32_t i = 0; i < count; ++i) {
        sward_prefetch(&ahead[i]);
        const uint32_t bucket = batch->cells[i];
        const uint32_t place = piles[bucket].count++ % TRAY_CARDS;
        trays[bucket].items[place] = batch->items[i];
        if (place == TRAY_CARDS - 1) {
            empty_tray(hand, bucket, TRAY_CARDS);
        }
    }
}

static void deal_share(void *work, uint32_t share)
{
    deal *all = work;
    const sward_buckets *buckets = all->buckets;
    const size_t first_pile = (size_t)share * buckets->grid.cell_count;
    dealer hand = {buckets, all->boxes, buckets->piles + first_pile, all->trays + first_pile,
                   share * buckets->share_pages};
    for (uint32_t bucket = 0; bucket < buckets->grid.cell_count; ++bucket) {
        hand.piles[bucket] = (sward_pile){0, hand.free_page++};
    }
    sward_key_maker *const make_keys = SWARD_FASTEST(sward_make_keys);
    bool is_sound = true;
    const uint32_t end = sward_share_start(all->count, share + 1, buckets->shares);
    for (uint32_t first = sward_share_start(all->count, share, buckets->shares); first < end;
         first += SWARD_KEY_BATCH) {
        const uint32_t left = end - first;
        const sward_bounds *boxes = all->boxes + first;
        sward_bounds padded[SWARD_KEY_BATCH + 1];
        if (left <= SWARD_KEY_BATCH) {
            boxes = memcpy(memset(padded, 0, sizeof padded), boxes, left * sizeof *boxes);
        }
        sward_key_batch batch;
        is_sound &= make_keys(&all->frame, &buckets->grid, boxes, first, &batch);
        deal_batch(&hand, &batch, left < SWARD_KEY_BATCH ? left : SWARD_KEY_BATCH,
                   left < BOXES_AHEAD + SWARD_KEY_BATCH ? boxes : boxes + BOXES_AHEAD);
    }
    for (uint32_t bucket = 0; bucket < buckets->grid.cell_count; ++bucket) {
        empty_tray(&hand, bucket, hand.piles[bucket].count % TRAY_CARDS);
    }
    simde_mm_sfence();
    all->is_sound[share] = is_sound;
}

bool sward_deal_boxes(const sward_cluster_tree *tree, const sward_bounds *boxes, void *memory,
                      sward_buckets *buckets, sward_error *error)
{
    *buckets = plan_buckets(tree);
    const size_t piles = (size_t)buckets->shares * buckets->grid.cell_count;
    const size_t pages = (size_t)buckets->shares * buckets->share_pages;
    deal work = {buckets, boxes, tree->count, frame_from_sample(boxes, tree->count),
                 .trays = sward_next_cache_line(memory)};
    buckets->cards = (sward_card *)(work.trays + piles);
    buckets->piles = (sward_pile *)(buckets->cards + pages * buckets->page_cards);
    buckets->next_pages = (uint32_t *)(buckets->piles + piles);
    sward_run_shares(&tree->desc.tasks, buckets->shares, deal_share, &work);
    return !memchr(work.is_sound, false, buckets->shares) ||
           sward_check_boxes(boxes, tree->count, error);
}

uint32_t sward_bucket_count(const sward_buckets *buckets, uint32_t bucket)
{
    uint32_t count = 0;
    for (uint32_t share = 0; share < buckets->shares; ++share) {
        count += buckets->piles[share * buckets->grid.cell_count + bucket].count;
    }
    return count;
}

void sward_list_bucket(const sward_buckets *buckets, uint32_t bucket, uint32_t *slots)
{
    const uint32_t page_cards = buckets->page_cards;
    for (uint32_t share = 0; share < buckets->shares; ++share) {
        uint32_t page = share * buckets->share_pages + bucket;
        uint32_t left = buckets->piles[share * buckets->grid.cell_count + bucket].count;
        while (left > 0) {
            const uint32_t count = left < page_cards ? left : page_cards;
            for (uint32_t i = 0; i < count; ++i) {
                *slots++ = page * page_cards + i;
            }

            // The processor then looks up all their addresses at once, and not each in its turn.
            for (uint32_t i = 0; i < count; i += SYSTEM_PAGE_CARDS) {
                sward_prefetch(&buckets->cards[page * page_cards + i]);
            }
            left -= count;
            page = left > 0 ? buckets->next_pages[page] : page;
        }
    }
}
