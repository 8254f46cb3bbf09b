// What each press of a key or a button does.
#include "viewer/output.h"
#include "viewer/viewer.h"

#include <assert.h>
#include <math.h>

static_assert(CONTROL_NEXT_SPECIES - CONTROL_FIRST_TOOL == TOOL_COUNT, "each tool has a key");

static bool save(viewer *app)
{
    app->brush.is_down = false;
    const bool saved = save_level(app->level, &app->options, &app->notice);
    if (saved) {
        watch_excuse(&app->reload.watch, app->level->saved.path);
    }
    return saved;
}

static void undo(viewer *app)
{
    viewer_level *level = app->level;
    sward_error error;
    app->brush.is_down = false;
    if (level->history.count == 0) {
        notify(&app->notice, "Nothing to undo");
    } else if (check(&app->notice, history_undo(&level->history, level->stage.world, &error),
                     &error)) {
        notify(&app->notice, "Undone");
    }
    level->trees_changed = true;
}

static void print_place(viewer *app)
{
    const sward_camera camera = player_camera(&app->player);
    const double *eye = camera.position;
    const double *target = camera.target;
    double azimuth;
    double elevation;
    day_sun(&app->day, &azimuth, &elevation);
    notify(&app->notice, "--camera %.2f,%.2f,%.2f --look-at %.2f,%.2f,%.2f --sun %.1f,%.1f", eye[0],
           eye[1], eye[2], target[0], target[1], target[2], azimuth, fmax(elevation, 0.0));
}

static void drop_next_level(viewer *app)
{
    level_close(app->next_level);
    app->next_level = NULL;
}

static void take_next_level(viewer *app)
{
    viewer_level *old = app->level;
    app->level = app->next_level;
    app->next_level = NULL;
    display_change_stage(&app->display, &app->level->stage, &app->options);
    level_close(old);
    brush_suit(&app->brush, app->level->stage.scene);
    notify(&app->notice, "Reloaded %s", name_of_source(&app->options.source));
}

static void go_ahead(viewer *app, viewer_question question)
{
    app->question = ASKS_NOTHING;
    if (question == ASKS_TO_QUIT) {
        app->quits = true;
    } else {
        take_next_level(app);
    }
}

static void ask_if_unsaved(viewer *app, viewer_question question)
{
    if (!level_is_unsaved(app->level)) {
        go_ahead(app, question);
        return;
    }
    app->question = question;
    app->brush.is_down = false;
    controls_capture(&app->controls, false);
    glfwRequestWindowAttention(app->window.handle);
    notify(&app->notice, "There is unsaved work");
}

static void quit(viewer *app)
{
    drop_next_level(app);
    ask_if_unsaved(app, ASKS_TO_QUIT);
    if (!app->quits && window_size(&app->window).width == 0) {
        glfwRestoreWindow(app->window.handle);
    }
}

void offer_level(viewer *app, viewer_level *level)
{
    app->next_level = level;
    ask_if_unsaved(app, ASKS_TO_RELOAD);
}

static void answer(viewer *app, viewer_control control)
{
    const bool saved = (control == CONTROL_YES || control == CONTROL_SAVE) && save(app);

    // A world file that has just been saved is no longer as the next level found it.
    const bool is_stale = saved && app->next_level &&
                          sward_is_same_file(app->level->saved.path, app->options.source.file);
    if (control == CONTROL_ESCAPE || is_stale) {
        drop_next_level(app);
        app->question = ASKS_NOTHING;
        app->reload.wanted |= is_stale;
    } else if (control == CONTROL_NO || saved) {
        go_ahead(app, app->question);
    } else if (control == CONTROL_QUIT) {
        quit(app);
    }
}

// NULL if the control is no switch.
static bool *switch_of(viewer *app, viewer_control control)
{
    bool *const switches[CONTROL_COUNT] = {
        [CONTROL_HELP] = &app->shows_help,
        [CONTROL_TIMINGS] = &app->shows_timings,
        [CONTROL_LODS] = &app->display.debug.lod_colors,
        [CONTROL_CLUSTERS] = &app->shows_clusters,
        [CONTROL_CHUNKS] = &app->shows_chunks,
        [CONTROL_FREEZE] = &app->display.debug.is_frozen,
    };
    return switches[control];
}

static void perform(viewer *app, viewer_control control)
{
    switch (control) {
    case CONTROL_USE:
        app->brush.is_down = false;
        aim_brush(app);
        brush_press(&app->brush, app->level, &app->notice);
        break;
    case CONTROL_NEXT_SPECIES:
        brush_next_species(&app->brush, app->level->stage.scene);
        break;
    case CONTROL_SMALLER:
    case CONTROL_LARGER:
        brush_resize(&app->brush, control == CONTROL_LARGER ? 1.0 : -1.0);
        break;
    case CONTROL_FLY:
        if (!player_toggle_flight(&app->player, app->level->stage.world)) {
            notify(&app->notice, "No ground here to walk on");
        }
        break;
    case CONTROL_TURN_WIND:
        turn_wind(app->level, app->player.yaw);
        notify(&app->notice, "The wind turns the way you face");
        break;
    case CONTROL_UNDO:
        undo(app);
        break;
    case CONTROL_SAVE:
        save(app);
        break;
    case CONTROL_RELOAD:
        app->reload.wanted = true;
        break;
    case CONTROL_FOCUS: // The cause may have been a file that is not watched.
        app->reload.wanted |= app->reload.failure.status != SWARD_OK;
        break;
    case CONTROL_QUIT:
        quit(app);
        break;
    case CONTROL_SCREENSHOT:
        app->wants_screenshot = true;
        break;
    case CONTROL_PLACE:
        print_place(app);
        break;
    case CONTROL_CAPTURE:
    case CONTROL_ESCAPE:
        controls_capture(&app->controls, control == CONTROL_CAPTURE);
        app->shows_help &= control == CONTROL_ESCAPE;
        break;
    default:
        break;
    }
}

void aim_brush(viewer *app)
{
    double sight[3];
    player_sight(&app->player, sight);
    viewer_brush *brush = &app->brush;
    brush->aim = aim_along(app->level->stage.world, app->player.eye, sight,
                           brush->tool == TOOL_FELL && !brush->is_down);
}

void act(viewer *app, viewer_control control)
{
    bool *toggled = switch_of(app, control);
    if (app->question) {
        answer(app, control);
    } else if (toggled) {
        *toggled = !*toggled;
    } else if (control >= CONTROL_FIRST_TOOL && control < CONTROL_FIRST_TOOL + TOOL_COUNT) {
        app->brush.tool = (viewer_tool)(control - CONTROL_FIRST_TOOL);
        app->brush.is_down = false;
    } else {
        perform(app, control);
    }
}
