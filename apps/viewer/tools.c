#include "viewer/tools.h"

#include "host/fail.h"
#include "viewer/density.h"
#include "viewer/segment.h"

#include <math.h>
#include <stdlib.h>

static const float stubble = 0.05f;       // m
static const double least_radius = 0.25;  // m
static const double greatest_radius = 64; // m

// One frame's part of a stroke.
typedef struct dab {
    const host_backdrop *backdrop;
    viewer_level *level;
    sward_world *world;
    sward_species_id species;
    sward_swath segment;
} dab;

// Keeps the scars as they were before the stroke.
static viewer_change *keep_scars(const dab *work, change_kind kind, sward_error *error)
{
    viewer_history *history = &work->level->history;
    if (!history_current(history)) {
        sward_scar_snapshot *scars = sward_world_snapshot_scars(work->world, error);
        if (!scars) {
            return NULL;
        }
        history_add(history, (viewer_change){kind, .scars = scars, .low = {INFINITY, INFINITY},
                                             .high = {-INFINITY, -INFINITY}});
    }
    return history_current(history);
}

static bool cut(const dab *work, sward_error *error)
{
    viewer_change *change = keep_scars(work, CHANGE_CUTS, error);
    const sward_swath *segment = &work->segment;
    for (size_t axis = 0; change && axis < 2; ++axis) {
        change->low[axis] = fmin(change->low[axis], segment->end[axis] - 0.5 * segment->width);
        change->high[axis] = fmax(change->high[axis], segment->end[axis] + 0.5 * segment->width);
    }
    return change && sward_world_cut(work->world, segment, stubble, NULL, error);
}

static bool ignite(const dab *work, sward_error *error)
{
    if (!history_current(&work->level->history)) {
        level_allow_fire(work->level);
    }
    return keep_scars(work, CHANGE_FIRE, error) &&
           sward_world_ignite(work->world, &work->segment, NULL, error);
}

static bool paint(const dab *work, sward_error *error)
{
    double min[2];
    double max[2];
    segment_box(&work->segment, min, max);
    host_backdrop_note_growth(work->backdrop, work->species, min, max);
    return sweep_density(work->world, work->species, &work->segment, false, &work->level->history,
                         error);
}

static bool is_tree(const sward_scene *scene, uint32_t number)
{
    return scene->species[number - 1].desc.look == SWARD_LOOK_TREE;
}

// With no species it takes all but trees, which have a tool of their own.
static bool erases(const sward_scene *scene, sward_species_id chosen, uint32_t number)
{
    return chosen.number ? number == chosen.number
                         : scene->species[number - 1].desc.on_ground && !is_tree(scene, number);
}

static bool erase(const dab *work, sward_error *error)
{
    const sward_scene *scene = work->level->stage.scene;
    bool done = true;
    for (uint32_t number = 1; done && number <= scene->species_count; ++number) {
        done = !erases(scene, work->species, number) ||
               sweep_density(work->world, (sward_species_id){number}, &work->segment, true,
                             &work->level->history, error);
    }
    return done;
}

// A drag leaves a row of them, as far apart as the brush is wide.
static bool plant(const dab *work, sward_error *error)
{
    const double *place = work->segment.end;
    const viewer_change *last = history_current(&work->level->history);
    if (last && hypot(last->tree.position[0] - place[0], last->tree.position[2] - place[1]) <
                    work->segment.width) {
        return true;
    }
    sward_tree tree = sward_default_tree();
    tree.position[0] = place[0];
    tree.position[2] = place[1];
    tree.vary = SWARD_VARY_ALL;
    sward_tree_group group;
    if (!sward_world_plant(work->world, work->species, &tree, 1, &group, error)) {
        return false;
    }
    tree.id = group.first;
    history_add(&work->level->history, (viewer_change){CHANGE_PLANTED, .tree = tree});
    work->level->trees_changed = true;
    return true;
}

typedef struct marking {
    const sward_swath *segment;
    sward_tree *trees;
    size_t count, capacity;
} marking;

static bool mark_if_inside(const sward_tree *tree, void *user)
{
    marking *marked = user;
    if (segment_distance(marked->segment, tree->position[0], tree->position[2]) <=
        0.5 * marked->segment->width) {
        marked->trees =
            host_grow(marked->trees, &marked->capacity, marked->count + 1, sizeof *tree);
        marked->trees[marked->count++] = *tree;
    }
    return true;
}

static bool fell(const dab *work, sward_error *error)
{
    double min[2];
    double max[2];
    segment_box(&work->segment, min, max);
    marking marked = {.segment = &work->segment};
    bool done = sward_world_visit_trees(work->world, work->species, min, max, mark_if_inside,
                                        &marked, error);
    for (size_t i = 0; done && i < marked.count; ++i) {
        done = sward_world_fell(work->world, marked.trees[i].id, error);
        if (done) {
            history_add(&work->level->history,
                        (viewer_change){CHANGE_FELLED, .tree = marked.trees[i]});
            work->level->trees_changed = true;
        }
    }
    free(marked.trees);
    return done;
}

static const struct {
    const char *name;
    uint32_t color;
    double radius; // m, at first
    bool (*apply)(const dab *work, sward_error *error);
} tools[TOOL_COUNT] = {
    {"Cut", 0xffffffff, 1.5, cut},      {"Ignite", 0xff7a1effu, 0.5, ignite},
    {"Paint", 0x5af0ffff, 2.0, paint},  {"Erase", 0xff6ad5ffu, 2.0, erase},
    {"Plant", 0xfff04affu, 2.0, plant}, {"Fell", 0xff4040ffu, 1.5, fell},
};

viewer_brush brush_create(const host_backdrop *backdrop)
{
    viewer_brush brush = {.backdrop = backdrop};
    for (size_t tool = 0; tool < TOOL_COUNT; ++tool) {
        brush.radii[tool] = tools[tool].radius;
    }
    return brush;
}

const char *tool_name(viewer_tool tool)
{
    return tools[tool].name;
}

uint32_t tool_color(viewer_tool tool)
{
    return tools[tool].color;
}

bool tool_takes_species(viewer_tool tool)
{
    return tool >= TOOL_PAINT;
}

static bool suits(viewer_tool tool, const sward_scene *scene, uint32_t number)
{
    if (number == 0 || number > scene->species_count) {
        return number == 0 && tool != TOOL_PAINT && tool != TOOL_PLANT;
    }
    const sward_species_desc *desc = &scene->species[number - 1].desc;
    return tool >= TOOL_PLANT ? is_tree(scene, number)
                              : tool_takes_species(tool) && desc->on_ground && desc->density > 0.0f;
}

// The first that suits from that number on, going round.
static sward_species_id find_species(viewer_tool tool, const sward_scene *scene, uint32_t first)
{
    for (uint32_t i = 0; i <= scene->species_count; ++i) {
        const uint32_t number = (first + i) % (scene->species_count + 1);
        if (suits(tool, scene, number)) {
            return (sward_species_id){number};
        }
    }
    return (sward_species_id){0};
}

void brush_suit(viewer_brush *brush, const sward_scene *scene)
{
    for (viewer_tool tool = 0; tool < TOOL_COUNT; ++tool) {
        brush->species[tool] = find_species(tool, scene, brush->species[tool].number);
    }
    brush->is_down = false;
}

void brush_next_species(viewer_brush *brush, const sward_scene *scene)
{
    sward_species_id *species = &brush->species[brush->tool];
    *species = find_species(brush->tool, scene, species->number + 1);
}

void brush_resize(viewer_brush *brush, double notches)
{
    double *radius = &brush->radii[brush->tool];
    *radius = fmin(fmax(*radius * exp2(0.25 * notches), least_radius), greatest_radius);
}

double brush_radius(const viewer_brush *brush, const viewer_level *level)
{
    const sward_scene *scene = level->stage.scene;
    const bool edits_maps = brush->tool == TOOL_PAINT || brush->tool == TOOL_ERASE;
    double radius = brush->radii[brush->tool];
    for (uint32_t number = 1; edits_maps && number <= scene->species_count; ++number) {
        if (erases(scene, brush->species[brush->tool], number)) {
            radius =
                fmax(radius, least_density_radius(level->stage.world, (sward_species_id){number}));
        }
    }
    return radius;
}

void brush_press(viewer_brush *brush, viewer_level *level, viewer_notice *notice)
{
    if (!suits(brush->tool, level->stage.scene, brush->species[brush->tool].number)) {
        complain(notice, "the scene has no species to %s",
                 brush->tool == TOOL_PLANT ? "plant: add one of trees" : "paint");
        return;
    }
    history_begin_stroke(&level->history);
    brush->is_down = true;
    brush->last_aim.hits = false;
    brush_drag(brush, level, notice);
}

void brush_drag(viewer_brush *brush, viewer_level *level, viewer_notice *notice)
{
    const viewer_aim from = brush->last_aim;
    const viewer_aim to = brush->last_aim = brush->aim;
    if (!brush->is_down || !to.hits) {
        return;
    }

    // The aim passes on to whatever stood behind, which a click must not take too.
    brush->is_down = !to.is_tree;

    // An aim that has slipped over a crest did not cross the ground behind it.
    const double width = 2.0 * brush_radius(brush, level);
    const double travel = hypot(to.place[0] - from.place[0], to.place[1] - from.place[1]);
    const double *start = from.hits && travel < 20.0 + 2.0 * width ? from.place : to.place;
    const dab work = {
        .backdrop = brush->backdrop,
        .level = level,
        .world = level->stage.world,
        .species = brush->species[brush->tool],
        .segment = {SWARD_SWATH_SEGMENT,
                    {start[0], start[1]},
                    {to.place[0], to.place[1]},
                    .width = (float)width},
    };
    sward_error error;
    check(notice, tools[brush->tool].apply(&work, &error), &error);
}
