// What is drawn over the picture.
#include "viewer/guides.h"
#include "viewer/output.h"
#include "viewer/viewer.h"

#include <math.h>

#define HEIGHT_CHUNKS 0xffd75affu
#define DENSITY_CHUNKS 0x5af0ffffu

static viewer_guides guides_of(viewer *app, const sward_view *view)
{
    return (viewer_guides){&app->display.overlay, view, app->level->stage.world};
}

void draw_debug_views(viewer *app, const sward_view *view)
{
    const viewer_guides guides = guides_of(app, view);
    const sward_species_id painted = app->brush.species[TOOL_PAINT];
    if (app->shows_chunks) {
        guide_chunks(&guides, sward_map_of_heights(), 2.0f, HEIGHT_CHUNKS);
    }
    if (app->shows_chunks && painted.number) {
        guide_chunks(&guides, sward_map_of_density(painted), 0.8f, DENSITY_CHUNKS);
    }
    if (app->shows_clusters) {
        guide_clusters(&guides);
    }
    if (app->display.debug.is_frozen) {
        guide_frustum(&guides, &app->display.debug.frozen);
    }
}

static void draw_crosshair(viewer_overlay *overlay)
{
    const float scale = text_scale(overlay);
    const float x = floorf(0.5f * (float)overlay->size.width);
    const float y = floorf(0.5f * (float)overlay->size.height);
    overlay_box(overlay, x - 2 * scale, y - 2 * scale, 4 * scale, 4 * scale, 0x000000a0);
    overlay_box(overlay, x - scale, y - scale, 2 * scale, 2 * scale, TEXT_PLAIN);
}

static void add_species(text_panel *panel, const viewer *app, viewer_tool tool, uint32_t color,
                        const char *label)
{
    static const char *const without[TOOL_COUNT] = {[TOOL_PAINT] = "none",
                                                    [TOOL_ERASE] = "all but trees",
                                                    [TOOL_PLANT] = "none",
                                                    [TOOL_FELL] = "any tree"};
    const uint32_t number = app->brush.species[tool].number;
    const char *name = number ? app->level->stage.scene->species[number - 1].name : without[tool];
    if (name && *name) {
        panel_add(panel, color, "%s\t%s", label, name);
    } else {
        panel_add(panel, color, "%s\tspecies %u", label, number);
    }
}

static void list_tools(text_panel *panel, const viewer *app)
{
    const viewer_tool held = app->brush.tool;
    for (viewer_tool tool = 0; tool < TOOL_COUNT; ++tool) {
        if (tool == held) {
            panel_add(panel, tool_color(tool), "%d\t> %s, %.3g m wide", tool + 1, tool_name(tool),
                      round(20.0 * brush_radius(&app->brush, app->level)) / 10.0);
        } else {
            panel_add(panel, TEXT_DIM, "%d\t%s", tool + 1, tool_name(tool));
        }
    }
    if (tool_takes_species(held)) {
        add_species(panel, app, held, tool_color(held), "Tab");
    }
}

static void list_state(text_panel *panel, const viewer *app)
{
    const sward_debug *debug = &app->display.debug;
    const int minutes = (int)(60.0 * app->day.hour);
    if (debug->lod_colors) {
        panel_add(panel, TEXT_PLAIN, "F6\tLODs: red, yellow, green, blue, violet");
    }
    if (app->shows_clusters) {
        panel_add(panel, TEXT_PLAIN, "F7\tClusters of trees");
    }
    if (app->shows_chunks) {
        panel_add(panel, HEIGHT_CHUNKS, "F8\tChunks of heights, and of");
        add_species(panel, app, TOOL_PAINT, DENSITY_CHUNKS, "");
    }
    if (debug->is_frozen) {
        panel_add(panel, TEXT_PLAIN, "F9\tCulling is frozen");
    }
    panel_add(panel, TEXT_PLAIN, "%s, %02d:%02d, wind %.2f",
              app->player.flies ? "Flying" : "Walking", minutes / 60, minutes % 60,
              sward_world_wind(app->level->stage.world).strength);
    panel_add(panel, TEXT_DIM, "%s%sF1 for help", app->reload.job ? "Reloading. " : "",
              level_is_unsaved(app->level) ? "Unsaved. " : "");
}

static void list_timings(text_panel *panel, const viewer *app)
{
    const viewer_timings *timings = &app->timings;
    const host_device *host = &app->window.host;
    const VkExtent2D size = host_scenery_picture(&app->display.scenery)->size;
    const sward_stats stats = host_grass_stats(&app->display.scenery.grass);
    panel_add(panel, TEXT_DIM, "%.40s", host->properties.deviceName);
    panel_add(panel, TEXT_DIM, "%s, %s tier, %ux%u", host->api->name, sward_tier_name(stats.tier),
              size.width, size.height);
    panel_add(panel, TEXT_PLAIN, "CPU world\t%.2f ms", timings->world);
    panel_add(panel, TEXT_PLAIN, "CPU submit\t%.2f ms", timings->submitting);
    for (size_t step = 0; step < HOST_STEPS; ++step) {
        panel_add(panel, TEXT_PLAIN, "GPU %s\t%.2f ms", host_step_names[step],
                  timings->steps[step]);
    }
    panel_add(panel, TEXT_PLAIN, "Showing\t%.2f ms", timings->showing);
    panel_add(panel, TEXT_PLAIN, "Frame\t%.1f ms, %.0f fps", timings->frame,
              1e3 / fmax(timings->frame, 0.1));
    panel_add(panel, TEXT_DIM, "Grass\t%llu", (unsigned long long)stats.grass_drawn);
    panel_add(panel, TEXT_DIM, "Trees\t%llu", (unsigned long long)stats.trees_drawn);
}

static void list_news(text_panel *panel, const viewer *app)
{
    const viewer_notice *notice = &app->notice;
    if (app->reload.failure.status != SWARD_OK) {
        panel_add(panel, TEXT_ALARM, "%s", app->reload.failure.message);
        panel_add(panel, TEXT_DIM, "This is the last scene that loaded.");
    }
    if (notice->seconds_left > 0.0 && (notice->is_complaint || !app->question)) {
        panel_add(panel, notice->is_complaint ? TEXT_ALARM : TEXT_PLAIN, "%s", notice->text);
    }
}

static void list_question(text_panel *panel, const viewer *app)
{
    const char *verb = app->question == ASKS_TO_QUIT ? "quit" : "reload";
    panel_add(panel, TEXT_PLAIN, "Save your changes to %s before you %s?",
              name_of_source(&app->options.source), verb);
    panel_add(panel, TEXT_PLAIN, "Y\tSave, and %s", verb);
    panel_add(panel, TEXT_PLAIN, "N\tLose them, and %s", verb);
    panel_add(panel, TEXT_PLAIN, "Esc\tDo not %s", verb);
}

void draw_hud(viewer *app, const sward_view *view)
{
    viewer_overlay *overlay = &app->display.overlay;
    const viewer_brush *brush = &app->brush;
    const viewer_guides guides = guides_of(app, view);
    text_panel panel = {0};
    if (brush->aim.hits) {
        guide_ring(&guides, brush->aim.place, brush_radius(brush, app->level),
                   tool_color(brush->tool));
    }
    draw_crosshair(overlay);
    list_tools(&panel, app);
    panel_draw(overlay, &panel, 0.0f, 1.0f);
    list_state(&panel, app);
    panel_draw(overlay, &panel, 1.0f, 1.0f);
    if (app->shows_timings) {
        list_timings(&panel, app);
        panel_draw(overlay, &panel, 1.0f, 0.0f);
    }
    if (app->shows_help) {
        controls_describe(&panel);
        panel_draw(overlay, &panel, 0.0f, 0.0f);
    }
    if (app->question) {
        list_question(&panel, app);
        panel_draw(overlay, &panel, 0.5f, 0.45f);
    } else if (!app->controls.captured) {
        panel_add(&panel, TEXT_PLAIN, "Click to play");
        panel_draw(overlay, &panel, 0.5f, 1.0f);
    }
    list_news(&panel, app);
    panel_draw(overlay, &panel, 0.5f, 0.8f);
}
