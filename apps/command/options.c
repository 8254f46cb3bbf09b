#include "command/options.h"

#include "host/daylight.h"
#include "host/fail.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum flag {
    FLAG_OUTPUT = 1,
    FLAG_SIZE,
    FLAG_CAMERA,
    FLAG_LOOK_AT,
    FLAG_TIME,
    FLAG_FRAMES,
    FLAG_FPS,
    FLAG_HEIGHT,
    FLAG_BACKEND,
    FLAG_TIER,
    FLAG_STATS,
    FLAG_FORCE,
    FLAG_PROGRESS,
    FLAG_BOX,
    FLAG_AT,
    FLAG_JSON,
    FLAG_FOV,
    FLAG_INTRINSICS,
    FLAG_SUN,
    FLAG_POSES,
    FLAG_EXACT,
    FLAG_SEED,
    FLAG_DEPTH, // These five are in the order of label_kind.
    FLAG_NORMALS,
    FLAG_SPECIES,
    FLAG_IDS,
    FLAG_ROWS,

    // These describe a source of loose files.
    FLAG_HEIGHTMAP,
    FLAG_EXTENT,
    FLAG_ORIGIN,
    FLAG_HEIGHT_RANGE,
    FLAG_ELEVATION_UNIT,
    FLAG_CRS,
    FLAG_DENSITY,
    FLAG_DENSITY_CHANNEL,
    FLAG_MODEL,
    FLAG_MODEL_HEIGHT,
    FLAG_RECENTRE,
    FLAG_PLANTS,
    FLAG_MODEL_FOR, // From here to the style, each needs a list.
    FLAG_COLUMN,
    FLAG_LIST_CRS,
    FLAG_TREE_HEIGHT_UNIT,
    FLAG_DIAMETER_UNIT,
    FLAG_STYLE,
    FLAG_BLADES,
    FLAG_RADIUS,
    FLAG_WIND,
    FLAG_BLADE_WIDTH,
    FLAG_BLADE_HEIGHT,
    FLAG_BLADE_MASK,
    FLAG_BLADE_GRADIENT,
    FLAG_RAW_SIZE,
    FLAG_RAW_BYTE_ORDER,
    FLAG_RAW_TYPE,
    FLAG_COUNT
};

#define RAW_FLAGS                                                                                  \
    VALUE("raw-size", FLAG_RAW_SIZE, "WxH", "size of a RAW file that is not square"),              \
        VALUE("raw-byte-order", FLAG_RAW_BYTE_ORDER, "little|big", "of a RAW file"),               \
        VALUE("raw-type", FLAG_RAW_TYPE, SWARD_RAW_TYPE_WORDS, "of a RAW file's samples")

#define LIST_FLAGS                                                                                 \
    VALUE("column", FLAG_COLUMN, "USE=HEADING",                                                    \
          "such as x=NAD83_X or diameter=dbh2013; may be repeated"),                               \
        VALUE("list-crs", FLAG_LIST_CRS, "EPSG:N", "of the list's x and y; default the ground's"), \
        VALUE("tree-height-unit", FLAG_TREE_HEIGHT_UNIT, SWARD_UNIT_WORDS,                         \
              "default the heading's, or m"),                                                      \
        VALUE("diameter-unit", FLAG_DIAMETER_UNIT, SWARD_UNIT_WORDS, "default the heading's")

#define TIME_FLAG                                                                                  \
    VALUE("time", FLAG_TIME, "S", "play the events up to here; default 0, or as saved")

#define SOURCE_FLAGS                                                                               \
    VALUE("seed", FLAG_SEED, "N", "another gives other plants; default the scene's"),              \
        VALUE("heightmap", FLAG_HEIGHTMAP, "FILE",                                                 \
              "PNG, RAW, EXR, GeoTIFF or .hgt; default: the valley"),                              \
        VALUE("extent", FLAG_EXTENT, "W,D", "metres; default the file's, or 1 a pixel"),           \
        VALUE("origin", FLAG_ORIGIN, "X,Z", "of the first pixel; default the file's, or 0,0"),     \
        VALUE("height-range", FLAG_HEIGHT_RANGE, "LO,HI", "metres at black and at white"),         \
        VALUE("elevation-unit", FLAG_ELEVATION_UNIT, SWARD_UNIT_WORDS,                             \
              "the heightmap's values are elevations in this"),                                    \
        VALUE("crs", FLAG_CRS, "EPSG:N", "the ground's coordinate system; default the file's"),    \
        VALUE("density", FLAG_DENSITY, "FILE", "a mask: white is grass, black bare"),              \
        VALUE("density-channel", FLAG_DENSITY_CHANNEL, "r|g|b|a", "for a coloured mask"),          \
        VALUE("model", FLAG_MODEL, "FILE",                                                         \
              "a tree or rock: scattered, or put where the list says"),                            \
        VALUE("model-height", FLAG_MODEL_HEIGHT, "M", "to scale it to; default its own"),          \
        SWITCH("recentre", FLAG_RECENTRE, "move the foot of each model to its origin"),            \
        VALUE("plants", FLAG_PLANTS, "FILE", "a list of trees: CSV, or a model's instances"),      \
        VALUE("model-for", FLAG_MODEL_FOR, "SPECIES=FILE",                                         \
              "or a genus, or a built-in shape; may be repeated"),                                 \
        LIST_FLAGS,                                                                                \
        VALUE("style", FLAG_STYLE, "natural|stylised|modelled",                                    \
              "modelled is tufts; default natural"),                                               \
        VALUE("blades", FLAG_BLADES, "N",                                                          \
              "a square metre; default 256, stylised 160, modelled 25"),                           \
        VALUE("radius", FLAG_RADIUS, "M", "how far blades are drawn; default 200, modelled 100"),  \
        VALUE("wind", FLAG_WIND, "STRENGTH", "0 is calm, 1 a gale; default 0.55"),                 \
        VALUE("blade-width", FLAG_BLADE_WIDTH, "M", "default 0.016, stylised 0.035"),              \
        VALUE("blade-height", FLAG_BLADE_HEIGHT, "LO,HI", "metres; default 0.4,0.8"),              \
        VALUE("blade-mask", FLAG_BLADE_MASK, "FILE", "a stylised blade's shape"),                  \
        VALUE("blade-gradient", FLAG_BLADE_GRADIENT, "FILE", "a blade's colour, root to tip"),     \
        RAW_FLAGS

#define PICTURE_FLAGS                                                                              \
    VALUE("size", FLAG_SIZE, "WxH", "in pixels; default 1920x1080, or a window of 1280x720"),      \
        VALUE("camera", FLAG_CAMERA, "X,Y,Z", "default: standing where the view is good"),         \
        VALUE("look-at", FLAG_LOOK_AT, "X,Y,Z", "the point in the picture's middle"),              \
        VALUE("fov", FLAG_FOV, "DEGREES", "from the picture's top to its bottom; default 60"),     \
        VALUE("sun", FLAG_SUN, "AZIMUTH,ELEVATION",                                                \
              "degrees from -Z toward +X, and above the horizon"),                                 \
        VALUE("backend", FLAG_BACKEND, "vulkan|opengl", "default vulkan"),                         \
        VALUE("tier", FLAG_TIER, "raster|compute|portable", "default: the best on offer"),         \
        TIME_FLAG

static const struct poptOption view_flags[] = {
    {"output", 'o', POPT_ARG_STRING, NULL, FLAG_OUTPUT,
     "where to save a source that is no world file", "WORLD.sward"},
    PICTURE_FLAGS,
    SOURCE_FLAGS,
    POPT_AUTOHELP POPT_TABLEEND,
};

static const struct poptOption render_flags[] = {
    {"output", 'o', POPT_ARG_STRING, NULL, FLAG_OUTPUT, "the picture to write", "OUT.png"},
    PICTURE_FLAGS,
    VALUE("frames", FLAG_FRAMES, "A:B", "from frame A to frame B, as OUT0000.png or at a run of #"),
    VALUE("fps", FLAG_FPS, "N", "frames a second; default 30"),
    VALUE("stats", FLAG_STATS, "OUT.json", "also write what was drawn"),
    VALUE("intrinsics", FLAG_INTRINSICS, "FX,FY,CX,CY", "of a pinhole camera, in pixels"),
    VALUE("poses", FLAG_POSES, "FILE.csv",
          "a frame for each row: time, x, y, z and the way to look"),
    SWITCH("exact", FLAG_EXACT, "no thinning, widening, LODs, impostors or dither"),
    VALUE("depth", FLAG_DEPTH, "OUT.npy", "also write metres along the line of sight"),
    VALUE("normals", FLAG_NORMALS, "OUT.npy", "also write normals, in the world's axes"),
    VALUE("species", FLAG_SPECIES, "OUT.npy", "also write each pixel's species"),
    VALUE("ids", FLAG_IDS, "OUT.npy", "also write each pixel's plant, as export numbers trees"),
    VALUE("rows", FLAG_ROWS, "OUT.npy", "also write each pixel's row in the plant list"),
    SOURCE_FLAGS,
    POPT_AUTOHELP POPT_TABLEEND,
};

static const struct poptOption bake_flags[] = {
    {"output", 'o', POPT_ARG_STRING, NULL, FLAG_OUTPUT, "the world to write", "WORLD.sward"},
    SWITCH("force", FLAG_FORCE, "replace an edited world, or a file of another kind"),
    SWITCH("progress", FLAG_PROGRESS, "show the bar even without a terminal"),
    SOURCE_FLAGS,
    POPT_AUTOHELP POPT_TABLEEND,
};

static const struct poptOption query_flags[] = {
    VALUE("box", FLAG_BOX, "X0,Z0,X1,Z1", "two opposite corners"),
    TIME_FLAG,
    SOURCE_FLAGS,
    POPT_AUTOHELP POPT_TABLEEND,
};

static const struct poptOption export_flags[] = {
    {"output", 'o', POPT_ARG_STRING, NULL, FLAG_OUTPUT, "the list to write", "PLANTS.csv|.glb"},
    VALUE("box", FLAG_BOX, "X0,Z0,X1,Z1", "two opposite corners; default all the ground"),
    SOURCE_FLAGS,
    POPT_AUTOHELP POPT_TABLEEND,
};

static const struct poptOption edit_flags[] = {
    VALUE("at", FLAG_AT, "X,Z", "the middle of the circle"),
    VALUE("radius", FLAG_RADIUS, "R", "in metres"),
    VALUE("height", FLAG_HEIGHT, "M", "of the stubble that a cut leaves; default 0.05"),
    POPT_AUTOHELP POPT_TABLEEND,
};

static const struct poptOption info_flags[] = {
    SWITCH("json", FLAG_JSON, "print JSON"),
    LIST_FLAGS,
    RAW_FLAGS,
    POPT_AUTOHELP POPT_TABLEEND,
};

static sward_raw_layout read_raw_layout(const command_line *line)
{
    sward_raw_layout raw = {.byte_order = (sward_byte_order)read_choice(line, FLAG_RAW_BYTE_ORDER),
                            .type = (sward_raw_type)read_choice(line, FLAG_RAW_TYPE)};
    read_size(line, FLAG_RAW_SIZE, SWARD_MAX_MAP_IMAGE_SIDE, &raw.width, &raw.height);
    return raw;
}

static sward_list_options read_list_options(command_line *line)
{
    const name_pairs columns = take_pairs(line, FLAG_COLUMN);
    return (sward_list_options){columns.items, columns.count, copy_text(line->text[FLAG_LIST_CRS]),
                                (sward_unit)read_choice(line, FLAG_TREE_HEIGHT_UNIT),
                                (sward_unit)read_choice(line, FLAG_DIAMETER_UNIT)};
}

static void require_with(const command_line *line, int flag, int needed)
{
    if (line->given[flag] && !line->given[needed]) {
        host_fail_usage("--%s needs --%s", flag_of(line, flag)->longName,
                        flag_of(line, needed)->longName);
    }
}

static void refuse_with(const command_line *line, int first, int end, const char *what)
{
    for (int flag = first; flag < end; ++flag) {
        if (line->given[flag]) {
            host_fail_usage("--%s does not go with %s", flag_of(line, flag)->longName, what);
        }
    }
}

static sward_look read_look(const command_line *line)
{
    int choice = read_choice(line, FLAG_STYLE);
    sward_look implied = line->given[FLAG_BLADE_MASK] ? SWARD_LOOK_STYLISED : SWARD_LOOK_NATURAL;
    sward_look look = choice ? (sward_look)(choice - 1) : implied;
    if (line->given[FLAG_BLADE_MASK] && look != SWARD_LOOK_STYLISED) {
        host_fail_usage("--blade-mask needs the stylised style");
    }
    if (look == SWARD_LOOK_MODELLED) {
        refuse_with(line, FLAG_BLADE_WIDTH, FLAG_RAW_SIZE, "the modelled style");
    }
    return look;
}

static numbers read_place(const command_line *line, int flag)
{
    return read_numbers(line, flag, -SWARD_MAX_COORDINATE, SWARD_MAX_COORDINATE);
}

static numbers read_time(const command_line *line)
{
    return read_numbers(line, FLAG_TIME, -SWARD_MAX_TIME, SWARD_MAX_TIME);
}

static numbers read_frames(const command_line *line)
{
    const numbers frames = read_numbers(line, FLAG_FRAMES, 0, 999999);
    const double *ends = frames.value;
    if (ends[0] > ends[1] || ends[0] != floor(ends[0]) || ends[1] != floor(ends[1])) {
        host_fail_usage("--frames takes two whole numbers, the lesser first");
    }
    return frames;
}

static source_options read_source_flags(command_line *line)
{
    if (line->operand) {
        refuse_with(line, FLAG_HEIGHTMAP, FLAG_COUNT,
                    "a scene or world file, which says that itself");
    }
    const numbers seed = read_numbers(line, FLAG_SEED, 0, UINT32_MAX);
    if (seed.value[0] != floor(seed.value[0])) {
        host_fail_usage("--seed takes a whole number");
    }
    require_with(line, FLAG_HEIGHT_RANGE, FLAG_HEIGHTMAP);
    require_with(line, FLAG_DENSITY_CHANNEL, FLAG_DENSITY);
    require_with(line, FLAG_MODEL_HEIGHT, FLAG_MODEL);
    require_with(line, FLAG_ELEVATION_UNIT, FLAG_HEIGHTMAP);
    require_with(line, FLAG_RECENTRE, line->given[FLAG_MODEL_FOR] ? FLAG_MODEL_FOR : FLAG_MODEL);
    for (int flag = FLAG_MODEL_FOR; flag < FLAG_STYLE; ++flag) {
        require_with(line, flag, FLAG_PLANTS);
    }
    if (line->given[FLAG_HEIGHT_RANGE]) {
        refuse_with(line, FLAG_ELEVATION_UNIT, FLAG_CRS, "--height-range");
    }
    return (source_options){
        .file = copy_text(line->operand),
        .heightmap = copy_text(line->text[FLAG_HEIGHTMAP]),
        .density = copy_text(line->text[FLAG_DENSITY]),
        .model = copy_text(line->text[FLAG_MODEL]),
        .plants = copy_text(line->text[FLAG_PLANTS]),
        .blade_mask = copy_text(line->text[FLAG_BLADE_MASK]),
        .blade_gradient = copy_text(line->text[FLAG_BLADE_GRADIENT]),
        .crs = copy_text(line->text[FLAG_CRS]),
        .models = take_pairs(line, FLAG_MODEL_FOR),
        .list = read_list_options(line),
        .raw = read_raw_layout(line),
        .elevation_unit = (sward_unit)read_choice(line, FLAG_ELEVATION_UNIT),
        .recentre = line->given[FLAG_RECENTRE],
        .density_channel = (sward_channel)read_choice(line, FLAG_DENSITY_CHANNEL),
        .look = read_look(line),
        .extent = read_numbers(line, FLAG_EXTENT, 1, SWARD_MAX_MAP_SPACING),
        .origin = read_place(line, FLAG_ORIGIN),
        .height_range = read_numbers(line, FLAG_HEIGHT_RANGE, -SWARD_MAX_HEIGHT, SWARD_MAX_HEIGHT),
        .model_height = read_numbers(line, FLAG_MODEL_HEIGHT, 0.01, SWARD_MAX_TREE_SIZE),
        .blades = read_numbers(line, FLAG_BLADES, 0, SWARD_MAX_DENSITY),
        .blade_width = read_numbers(line, FLAG_BLADE_WIDTH, 0.0005, 0.5),
        .blade_height = read_numbers(line, FLAG_BLADE_HEIGHT, 0.005, 5),
        .radius = read_numbers(line, FLAG_RADIUS, 1, SWARD_MAX_RADIUS),
        .wind = read_numbers(line, FLAG_WIND, 0, 100),
        .seed = seed,
    };
}

static void require_output(const char *output, const char *complaint)
{
    if (!output || !*output) {
        host_fail_usage("%s", complaint);
    }
}

// `allowed` has extensions of three letters, one after another. A name with none will also do.
static void require_extension(const char *output, const char *allowed, const char *reason)
{
    const char *extension = strrchr(output, '.');
    if (extension && !strpbrk(extension, "/\\") &&
        (strlen(extension) != 4 || !strstr(allowed, extension))) {
        host_fail_usage("%s, so -o cannot end in %s", reason, extension);
    }
}

static bool is_named(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcmp(dot, extension) == 0;
}

static numbers read_sun(const command_line *line)
{
    const numbers sun = read_numbers(line, FLAG_SUN, -360, 360);
    if (sun.value[1] < 0.0 || sun.value[1] > 90.0) {
        host_fail_usage("the elevation of --sun is from 0 to 90 degrees");
    }
    return sun.given ? sun : (numbers){.value = {HOST_SUN_AZIMUTH, HOST_SUN_ELEVATION}};
}

static render_options read_picture_flags(command_line *line, uint32_t width, uint32_t height)
{
    const numbers fov = read_numbers(line, FLAG_FOV, 0.1, 170);
    render_options options = {
        .source = read_source_flags(line),
        .output = copy_text(line->text[FLAG_OUTPUT]),
        .width = width,
        .height = height,
        .camera = read_place(line, FLAG_CAMERA),
        .look_at = read_place(line, FLAG_LOOK_AT),
        .vertical_fov = fov.given ? (float)(fov.value[0] * acos(-1.0) / 180.0)
                                  : sward_default_camera().vertical_fov,
        .sun = read_sun(line),
        .time = read_time(line),
        .opengl = read_choice(line, FLAG_BACKEND) == 2,
        .tier = (sward_tier)read_choice(line, FLAG_TIER),
    };
    read_size(line, FLAG_SIZE, SWARD_MAX_IMAGE_SIDE, &options.width, &options.height);
    return options;
}

static void read_simulator_flags(const command_line *line, render_options *options)
{
    options->intrinsics = read_numbers(line, FLAG_INTRINSICS, -1e6, 1e6);
    if (options->intrinsics.given) {
        refuse_with(line, FLAG_FOV, FLAG_FOV + 1, "--intrinsics");
        if (fmin(options->intrinsics.value[0], options->intrinsics.value[1]) < 1.0) {
            host_fail_usage("FX and FY of --intrinsics are in pixels, and at least 1");
        }
    }
    if (line->given[FLAG_POSES]) {
        refuse_with(line, FLAG_CAMERA, FLAG_FRAMES, "--poses");
        refuse_with(line, FLAG_FPS, FLAG_FPS + 1, "--poses");
    }
    options->poses = copy_text(line->text[FLAG_POSES]);
    options->exact = line->given[FLAG_EXACT];
    for (int kind = 0; kind < LABEL_KINDS; ++kind) {
        options->labels[kind] = copy_text(line->text[FLAG_DEPTH + kind]);
        if (options->labels[kind] && !is_named(options->labels[kind], ".npy")) {
            host_fail_usage("--%s writes a NumPy array, so its name ends in .npy",
                            flag_of(line, FLAG_DEPTH + kind)->longName);
        }
    }
}

render_options parse_render_options(int count, const char **arguments)
{
    command_line line =
        scan_line(count, arguments, render_flags, "[SOURCE] -o OUT.png [OPTION...]", false);

    const sward_camera camera = sward_default_camera();
    render_options options = read_picture_flags(&line, camera.width, camera.height);
    options.stats = copy_text(line.text[FLAG_STATS]);
    options.frames = read_frames(&line);
    options.frame_rate =
        line.given[FLAG_FPS] ? read_numbers(&line, FLAG_FPS, 0.001, 10000).value[0] : 30.0;
    read_simulator_flags(&line, &options);
    require_with(&line, FLAG_FPS, FLAG_FRAMES);
    require_output(options.output, "render needs -o OUT.png");
    require_extension(options.output, ".png.PNG", "render writes a PNG");
    free_line(&line);
    return options;
}

render_options parse_view_options(int count, const char **arguments)
{
    command_line line = scan_line(count, arguments, view_flags, "[SOURCE] [OPTION...]", false);
    const render_options options = read_picture_flags(&line, 1280, 720);
    free_line(&line);
    return options;
}

bake_options parse_bake_options(int count, const char **arguments)
{
    command_line line =
        scan_line(count, arguments, bake_flags, "[SOURCE] -o WORLD.sward [OPTION...]", false);
    bake_options options = {read_source_flags(&line), copy_text(line.text[FLAG_OUTPUT]),
                            line.given[FLAG_FORCE], line.given[FLAG_PROGRESS]};
    require_output(options.output, "bake needs -o WORLD.sward");
    free_line(&line);
    return options;
}

query_options parse_query_options(int count, const char **arguments)
{
    command_line line =
        scan_line(count, arguments, query_flags, "[SOURCE] --box X0,Z0,X1,Z1 [OPTION...]", false);
    query_options options = {read_source_flags(&line), read_place(&line, FLAG_BOX),
                             read_time(&line)};
    if (!options.box.given) {
        host_fail_usage("query needs --box X0,Z0,X1,Z1");
    }
    free_line(&line);
    return options;
}

export_options parse_export_options(int count, const char **arguments)
{
    command_line line =
        scan_line(count, arguments, export_flags, "[SOURCE] -o PLANTS.csv|.glb [OPTION...]", false);
    export_options options = {read_source_flags(&line), copy_text(line.text[FLAG_OUTPUT]),
                              read_place(&line, FLAG_BOX)};
    require_output(options.output, "export needs -o PLANTS.csv or -o PLANTS.glb");
    require_extension(options.output, ".csv.CSV.glb.GLB", "export writes CSV or GLB");
    free_line(&line);
    return options;
}

static edit_action read_action(const char *word)
{
    static const char *const words[] = {"cut", "burn", "fell"};
    for (edit_action action = EDIT_CUT; word && action <= EDIT_FELL; ++action) {
        if (strcmp(word, words[action]) == 0) {
            return action;
        }
    }
    host_fail_usage("edit needs a world file, and then the word cut, burn or fell");
}

edit_options parse_edit_options(int count, const char **arguments)
{
    command_line line = scan_line(count, arguments, edit_flags,
                                  "WORLD.sward cut|burn|fell --at X,Z --radius R", true);
    const edit_action action = read_action(line.action);
    if (!line.given[FLAG_AT] || !line.given[FLAG_RADIUS]) {
        host_fail_usage("edit needs --at X,Z and --radius R");
    }
    if (action != EDIT_CUT) {
        refuse_with(&line, FLAG_HEIGHT, FLAG_HEIGHT + 1, line.action);
    }
    const numbers height = read_numbers(&line, FLAG_HEIGHT, 0, SWARD_MAX_CUT_HEIGHT);
    edit_options options = {{.file = copy_text(line.operand)},
                            action,
                            read_place(&line, FLAG_AT),
                            read_numbers(&line, FLAG_RADIUS, 0, SWARD_MAX_COORDINATE).value[0],
                            height.given ? (float)height.value[0] : 0.05f};
    free_line(&line);
    return options;
}

info_options parse_info_options(int count, const char **arguments)
{
    command_line line = scan_line(count, arguments, info_flags, "FILE [OPTION...]", false);
    if (!line.operand) {
        host_fail_usage("info needs a file");
    }
    info_options options = {{.file = copy_text(line.operand),
                             .list = read_list_options(&line),
                             .raw = read_raw_layout(&line)},
                            line.given[FLAG_JSON]};
    free_line(&line);
    return options;
}

void free_render_options(const render_options *options)
{
    free_source_options(&options->source);
    free(options->output);
    free(options->stats);
    free(options->poses);
    for (size_t kind = 0; kind < LABEL_KINDS; ++kind) {
        free(options->labels[kind]);
    }
}

void free_source_options(const source_options *options)
{
    free(options->file);
    free(options->heightmap);
    free(options->density);
    free(options->model);
    free(options->plants);
    free(options->blade_mask);
    free(options->blade_gradient);
    free(options->crs);
    free_pairs(options->models);
    free_pairs((name_pairs){(sward_name_pair *)options->list.columns, options->list.column_count});
    free((void *)options->list.crs);
}
