// sward view
#include "command/commands.h"
#include "command/viewpoint.h"
#include "host/daylight.h"
#include "host/fail.h"
#include "viewer/output.h"
#include "viewer/viewer.h"

#include <math.h>
#include <stdlib.h>

// A longer frame is a stall, and the player should not be carried through it.
static const double longest_frame = 0.25; // s

static const double wind_a_second = 0.4;
static const double hours_a_second = 1.5;

static void open_first_level(viewer *app)
{
    const render_options *options = &app->options;
    viewer_level *level = app->level = host_allocate(1, sizeof *level);
    app->reload.options = options;
    level_read(level, options, &app->reload.watch);
    refuse_to_overwrite(&level->source, options->output);
    stage_set_for_edits(&level->stage, &level->source);
    const sward_camera camera =
        choose_camera(&level->source, level->stage.overviews, options, level->stage.observer);
    level_start(level, options, camera.position);
    app->player = player_at(&camera, level->stage.world);
    app->brush = brush_create(&app->display.scenery.backdrop);
    brush_suit(&app->brush, level->stage.scene);
    app->day = day_with_sun(options->sun.value[0], options->sun.value[1]);
}

static void play(viewer *app, double seconds)
{
    const viewer_controls *controls = &app->controls;
    viewer_level *level = app->level;
    player_move(&app->player, level->stage.world, controls, seconds);
    aim_brush(app);
    brush_resize(&app->brush, controls->wheel);
    app->brush.is_down &= controls->held[CONTROL_USE];
    brush_drag(&app->brush, level, &app->notice);

    const double windier = controls_axis(controls, CONTROL_CALMER);
    if (windier != 0.0) {
        change_wind_strength(level, windier * wind_a_second * seconds);
    }
    day_pass(&app->day, controls_axis(controls, CONTROL_EARLIER) * hours_a_second * seconds);
    const sward_body_pose pose = player_pose(&app->player);
    level_run(level, seconds, &pose, &app->notice);
}

// Presses act on what the user last saw, so they come before the player moves.
static void update(viewer *app, double now, double seconds, bool shows)
{
    for (size_t i = 0; i < app->controls.press_count && !app->quits; ++i) {
        act(app, app->controls.presses[i]);
    }
    const bool is_free = !app->question && !app->quits;
    viewer_level *level = is_free ? reload_poll(&app->reload, now, app->player.eye) : NULL;
    if (level) {
        offer_level(app, level);
    }
    if (shows && !app->question) {
        player_look(&app->player, &app->controls, seconds);
        play(app, seconds);
    }
    app->notice.seconds_left -= seconds;
    app->display.shadows_serve &= !app->level->trees_changed;
    app->level->trees_changed = false;
    window_set_title(&app->window, name_of_source(&app->options.source),
                     level_is_unsaved(app->level));
}

static sward_view draw_world(viewer *app, VkExtent2D size, bool in_full)
{
    sward_camera camera = player_camera(&app->player);
    camera.width = size.width;
    camera.height = size.height;
    camera.vertical_fov = app->options.vertical_fov;
    double azimuth;
    double elevation;
    day_sun(&app->day, &azimuth, &elevation);
    const sward_light light = host_daylight(azimuth, elevation);
    const sward_view view = display_draw(&app->display, camera, &light, in_full);
    draw_debug_views(app, &view);
    return view;
}

static void take_screenshot(viewer *app, VkExtent2D size)
{
    draw_world(app, size, true);
    display_compose(&app->display);
    uint8_t *picture = host_target_read(&app->window.host, &app->display.frame);
    save_screenshot((sward_pixels){picture, size.width, size.height}, &app->options.source,
                    &app->notice);
    free(picture);
    app->wants_screenshot = false;
}

static void average(double *milliseconds, double seconds, double weight)
{
    *milliseconds += weight * (1e3 * seconds - *milliseconds);
}

// The frame began at `start`.
static void draw(viewer *app, VkExtent2D size, double start)
{
    const viewer_display *display = &app->display;
    const double updated = glfwGetTime();
    const sward_view view = draw_world(app, size, false);
    const double drawn = glfwGetTime();
    draw_hud(app, &view);
    display_compose(&app->display);
    window_show(&app->window, &display->frame);
    const double end = glfwGetTime();

    viewer_timings *timings = &app->timings;
    const double weight = fmin(2.0 * (end - start), 1.0);
    for (size_t step = 0; step < HOST_STEPS; ++step) {
        average(&timings->steps[step], 1e-3 * display->scenery.milliseconds[step], weight);
    }
    average(&timings->world, updated - start, weight);
    average(&timings->submitting, 1e-3 * (display->scenery.in_sward + display->scenery.in_host),
            weight);
    average(&timings->showing, end - drawn, weight);
    average(&timings->frame, end - start, weight);
}

static void run(void *user)
{
    viewer *app = user;
    double last = glfwGetTime();
    for (bool shows = true; !app->quits;) {
        controls_poll(&app->controls, shows ? 0.0 : longest_frame);
        const double now = glfwGetTime();
        const VkExtent2D size = window_size(&app->window);
        shows = size.width > 0;
        update(app, now, fmin(now - last, longest_frame), shows);
        last = now;
        if (shows && app->wants_screenshot) {
            take_screenshot(app, size);
        } else if (shows && !app->quits) {
            draw(app, size, now);
        }
    }
}

// The device may be lost, but the world is sound.
static _Noreturn void rescue_and_fail(viewer *app, const sward_error *failure)
{
    sward_error error;
    if (level_is_unsaved(app->level) && save_level_aside(app->level, &app->options, &error)) {
        host_fail("%s; your changes are saved in %s", failure->message, app->level->saved.path);
    }
    host_fail("%s", failure->message);
}

void run_view(int count, const char **arguments)
{
    viewer app = {.options = parse_view_options(count, arguments), .shows_help = true};
    window_connect();
    open_first_level(&app);
    window_open(&app.window, &app.options);
    controls_attach(&app.controls, app.window.handle);
    app.display = display_create(&app.window.host, &app.level->stage, &app.options);

    sward_error failure;
    if (!host_try(run, &app, &failure)) {
        rescue_and_fail(&app, &failure);
    }
    display_destroy(&app.display);
    window_close(&app.window);
    reload_destroy(&app.reload);
    level_close(app.level);
    free_render_options(&app.options);
}
