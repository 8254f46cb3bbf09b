// The heights of a survey's trees.
#include "io/lists/survey.h"

#include "base/error.h"
#include "io/places/projection.h"

static const double tallest_tree = 120.0; // m
static const double widest_trunk = 12.0;  // m

// A few sizes are always mistyped.
static const double few = 0.05;

// About that of temperate trees: 7 m at 10 cm across, 14 m at 30 cm and 31 m at a metre.
static double height_for(double diameter)
{
    return 1.3 + 1.2 * pow(100.0 * diameter, 0.7);
}

// Of the trees that have a height, or else of those that have only a diameter. NaN for none.
static double share_above(const sward_survey *survey, bool of_heights, double limit)
{
    const sward_plant_list *list = &survey->owner->list;
    double count = 0.0;
    double above = 0.0;
    for (size_t i = 0; i < list->count; ++i) {
        const double height = list->trees[i].height;
        const double size = of_heights     ? height
                            : height > 0.0 ? NAN
                                           : survey->cells[i * survey->stride];
        count += size > 0.0;
        above += size > limit;
    }
    return count > 0.0 ? above / count : NAN;
}

// Nothing in the numbers tells inches from centimetres.
static bool guess_diameter_unit(const sward_survey *survey, sward_unit *unit, sward_error *error)
{
    const double above_two = share_above(survey, false, 2.0);
    *unit = share_above(survey, false, 200.0) > few ? SWARD_UNIT_MILLIMETRES
            : above_two > few                       ? SWARD_UNIT_CENTIMETRES
                                                    : SWARD_UNIT_METRES;
    return isnan(above_two) ||
           sward_scene_warn(survey->owner->notes, error,
                            "%s: its diameters have no unit, and are taken as %s: for another, "
                            "give \"diameter_unit\"",
                            survey->owner->path,
                            *unit == SWARD_UNIT_METRES        ? "metres"
                            : *unit == SWARD_UNIT_CENTIMETRES ? "centimetres, not inches"
                                                              : "millimetres");
}

bool sward_size_survey(const sward_survey *survey, sward_error *error)
{
    const sward_plant_list *list = &survey->owner->list;
    sward_unit diameter_unit = survey->diameter_unit;
    if (!survey->height_unit && share_above(survey, true, tallest_tree) > 0.5) {
        return SWARD_FAIL(error, SWARD_ERROR_AMBIGUOUS,
                          "most of its heights are over %g, so they cannot be metres: give "
                          "\"tree_height_unit\"",
                          tallest_tree);
    }
    if (!diameter_unit && !guess_diameter_unit(survey, &diameter_unit, error)) {
        return false;
    }
    uint32_t unsized = 0;
    unsigned long long first = 0;
    for (size_t i = 0; i < list->count; ++i) {
        sward_tree *tree = (sward_tree *)&list->trees[i];
        const double height = tree->height * sward_metres_in(survey->height_unit);
        const double diameter = survey->cells[i * survey->stride] * sward_metres_in(diameter_unit);
        tree->height = (float)(height > 0.0 && height <= SWARD_MAX_TREE_SIZE ? height
                               : diameter > 0.0 && diameter <= widest_trunk  ? height_for(diameter)
                                                                             : 0.0);
        tree->vary &= tree->height > 0.0f ? ~(uint32_t)SWARD_VARY_SCALE : SWARD_VARY_ALL;
        if (tree->vary & SWARD_VARY_SCALE && !isnan(tree->position[0]) && unsized++ == 0) {
            first = tree->id.number;
        }
    }
    return !survey->has_sizes || unsized == 0 ||
           sward_scene_warn(survey->owner->notes, error,
                            "%s: %u of its trees, such as row %llu, have no size that can be used, "
                            "and take their species'",
                            survey->owner->path, unsized, first);
}
