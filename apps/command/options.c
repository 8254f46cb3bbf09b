#include "command/options.h"

#include "host/fail.h"

#include <ctype.h>
#include <math.h>
#include <popt.h>
#include <stdlib.h>
#include <string.h>

enum flag {
    FLAG_OUTPUT = 1,
    FLAG_SIZE,
    FLAG_CAMERA,
    FLAG_LOOK_AT,
    FLAG_TIME,
    FLAG_BACKEND,
    FLAG_TIER,
    FLAG_STATS,
    FLAG_HEIGHTMAP,
    FLAG_EXTENT,
    FLAG_ORIGIN,
    FLAG_HEIGHT_RANGE,
    FLAG_DENSITY,
    FLAG_DENSITY_CHANNEL,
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
    FLAG_JSON,
    FLAG_COUNT
};

// The value's form is also what the parser holds it to: see `read_numbers` and `read_choice`.
#define VALUE(name, flag, form, help)                                                              \
    {                                                                                              \
        name, '\0', POPT_ARG_STRING, NULL, flag, help, form                                        \
    }
#define RAW_FLAGS                                                                                  \
    VALUE("raw-size", FLAG_RAW_SIZE, "WxH", "size of a RAW file that is not square"),              \
        VALUE("raw-byte-order", FLAG_RAW_BYTE_ORDER, "little|big", "of a 16-bit RAW file")

static const struct poptOption render_flags[] = {
    {"output", 'o', POPT_ARG_STRING, NULL, FLAG_OUTPUT, "the picture to write", "OUT.png"},
    VALUE("size", FLAG_SIZE, "WxH", "in pixels; default 1920x1080"),
    VALUE("camera", FLAG_CAMERA, "X,Y,Z", "default: standing where the view is good"),
    VALUE("look-at", FLAG_LOOK_AT, "X,Y,Z", "the point in the picture's middle"),
    VALUE("time", FLAG_TIME, "S", "the wind's clock; default 0"),
    VALUE("backend", FLAG_BACKEND, "vulkan", "the graphics API"),
    VALUE("tier", FLAG_TIER, "raster|compute", "default: the best on offer"),
    VALUE("stats", FLAG_STATS, "OUT.json", "also write what was drawn"),
    VALUE("heightmap", FLAG_HEIGHTMAP, "FILE", "PNG or RAW; default: built-in hills"),
    VALUE("extent", FLAG_EXTENT, "W,D", "metres; default 1 a pixel"),
    VALUE("origin", FLAG_ORIGIN, "X,Z", "of the first pixel; default 0,0"),
    VALUE("height-range", FLAG_HEIGHT_RANGE, "LO,HI", "metres at black and at white"),
    VALUE("density", FLAG_DENSITY, "FILE", "a mask: white is grass, black bare"),
    VALUE("density-channel", FLAG_DENSITY_CHANNEL, "r|g|b|a", "for a coloured mask"),
    VALUE("style", FLAG_STYLE, "natural|stylised", "default natural"),
    VALUE("blades", FLAG_BLADES, "N", "a square metre; default 256, stylised 160"),
    VALUE("radius", FLAG_RADIUS, "M", "how far blades are drawn; default 200"),
    VALUE("wind", FLAG_WIND, "STRENGTH", "0 is calm, 1 a gale; default 0.55"),
    VALUE("blade-width", FLAG_BLADE_WIDTH, "M", "default 0.016, stylised 0.035"),
    VALUE("blade-height", FLAG_BLADE_HEIGHT, "LO,HI", "metres; default 0.4,0.8"),
    VALUE("blade-mask", FLAG_BLADE_MASK, "FILE", "a stylised blade's shape"),
    VALUE("blade-gradient", FLAG_BLADE_GRADIENT, "FILE", "a blade's colour, root to tip"),
    RAW_FLAGS,
    POPT_AUTOHELP POPT_TABLEEND,
};

static const struct poptOption info_flags[] = {
    {"json", '\0', POPT_ARG_NONE, NULL, FLAG_JSON, "print JSON", NULL},
    RAW_FLAGS,
    POPT_AUTOHELP POPT_TABLEEND,
};

typedef struct command_line {
    const struct poptOption *flags;
    bool given[FLAG_COUNT];
    char *text[FLAG_COUNT];
    char *operand;
} command_line;

static char *copy_text(const char *text)
{
    return text ? memcpy(host_allocate(strlen(text) + 1, 1), text, strlen(text) + 1) : NULL;
}

static command_line scan(int count, const char **arguments, const struct poptOption *flags,
                         const char *usage)
{
    command_line line = {.flags = flags};
    poptContext context = poptGetContext(NULL, count, arguments, flags, POPT_CONTEXT_NO_EXEC);
    poptSetOtherOptionHelp(context, usage);
    int flag;
    while ((flag = poptGetNextOpt(context)) > 0) {
        free(line.text[flag]);
        line.text[flag] = poptGetOptArg(context);
        line.given[flag] = true;
    }
    if (flag != -1) {
        host_fail_usage("%s: %s", poptBadOption(context, 0), poptStrerror(flag));
    }
    line.operand = copy_text(poptGetArg(context));
    if (poptPeekArg(context)) {
        host_fail_usage("unexpected argument '%s'", poptPeekArg(context));
    }
    poptFreeContext(context);
    return line;
}

static void free_line(const command_line *line)
{
    for (int flag = 0; flag < FLAG_COUNT; ++flag) {
        free(line->text[flag]);
    }
    free(line->operand);
}

static const struct poptOption *flag_of(const command_line *line, int flag)
{
    const struct poptOption *option = line->flags;
    while (option->val != flag) {
        ++option;
    }
    return option;
}

static _Noreturn void fail_form(const command_line *line, int flag)
{
    const struct poptOption *option = flag_of(line, flag);
    host_fail_usage("--%s takes %s, not '%s'", option->longName, option->argDescrip,
                    line->text[flag]);
}

// As many numbers as the flag's form has parts, such as three for "X,Y,Z".
static numbers read_numbers(const command_line *line, int flag, double low, double high)
{
    numbers result = {.given = line->given[flag]};
    const char *text = line->text[flag];
    const char *form = flag_of(line, flag)->argDescrip;
    for (double *value = result.value; result.given; ++value) {
        form += strcspn(form, ",x");
        char *end;
        *value = strtod(text, &end);
        if (end == text || tolower((unsigned char)end[strspn(end, " ")]) != *form) {
            fail_form(line, flag);
        }
        if (!(*value >= low && *value <= high)) {
            host_fail_usage("--%s takes numbers from %g to %g, not '%s'",
                            flag_of(line, flag)->longName, low, high, line->text[flag]);
        }
        if (!*form++) {
            break;
        }
        text = end + strspn(end, " ") + 1;
    }
    return result;
}

static void read_size(const command_line *line, int flag, uint32_t *width, uint32_t *height)
{
    numbers size = read_numbers(line, flag, 1, SWARD_MAX_IMAGE_SIDE);
    if (size.value[0] != floor(size.value[0]) || size.value[1] != floor(size.value[1])) {
        fail_form(line, flag);
    }
    if (size.given) {
        *width = (uint32_t)size.value[0];
        *height = (uint32_t)size.value[1];
    }
}

// Which of the words in the flag's form was given, counted from 1, or 0 for none.
static int read_choice(const command_line *line, int flag)
{
    if (!line->given[flag]) {
        return 0;
    }
    const char *word = flag_of(line, flag)->argDescrip;
    for (int number = 1; *word; ++number) {
        size_t length = strcspn(word, "|");
        if (strlen(line->text[flag]) == length && strncmp(word, line->text[flag], length) == 0) {
            return number;
        }
        word += length + (word[length] == '|');
    }
    fail_form(line, flag);
}

static sward_raw_layout read_raw_layout(const command_line *line)
{
    sward_raw_layout raw = {.byte_order = (sward_byte_order)read_choice(line, FLAG_RAW_BYTE_ORDER)};
    read_size(line, FLAG_RAW_SIZE, &raw.width, &raw.height);
    return raw;
}

static void require_with(const command_line *line, int flag, int needed)
{
    if (line->given[flag] && !line->given[needed]) {
        host_fail_usage("--%s needs --%s", flag_of(line, flag)->longName,
                        flag_of(line, needed)->longName);
    }
}

static source_options read_source(const command_line *line)
{
    require_with(line, FLAG_HEIGHT_RANGE, FLAG_HEIGHTMAP);
    require_with(line, FLAG_DENSITY_CHANNEL, FLAG_DENSITY);
    bool stylised = read_choice(line, FLAG_STYLE) == 2;
    if (line->given[FLAG_BLADE_MASK] && line->given[FLAG_STYLE] && !stylised) {
        host_fail_usage("--blade-mask needs the stylised style");
    }
    return (source_options){
        .heightmap = copy_text(line->text[FLAG_HEIGHTMAP]),
        .density = copy_text(line->text[FLAG_DENSITY]),
        .blade_mask = copy_text(line->text[FLAG_BLADE_MASK]),
        .blade_gradient = copy_text(line->text[FLAG_BLADE_GRADIENT]),
        .raw = read_raw_layout(line),
        .density_channel = (sward_channel)read_choice(line, FLAG_DENSITY_CHANNEL),
        .look = stylised || line->given[FLAG_BLADE_MASK] ? SWARD_LOOK_STYLISED : SWARD_LOOK_NATURAL,
        .extent = read_numbers(line, FLAG_EXTENT, 1, SWARD_MAX_MAP_EXTENT),
        .origin = read_numbers(line, FLAG_ORIGIN, -SWARD_MAX_COORDINATE, SWARD_MAX_COORDINATE),
        .height_range = read_numbers(line, FLAG_HEIGHT_RANGE, -SWARD_MAX_HEIGHT, SWARD_MAX_HEIGHT),
        .blades = read_numbers(line, FLAG_BLADES, 0, SWARD_MAX_DENSITY),
        .blade_width = read_numbers(line, FLAG_BLADE_WIDTH, 0.0005, 0.5),
        .blade_height = read_numbers(line, FLAG_BLADE_HEIGHT, 0.005, 5),
        .radius = read_numbers(line, FLAG_RADIUS, 1, SWARD_MAX_RADIUS),
        .wind = read_numbers(line, FLAG_WIND, 0, 100),
    };
}

render_options parse_render_options(int count, const char **arguments)
{
    command_line line = scan(count, arguments, render_flags, "-o OUT.png [OPTION...]");
    if (line.operand) {
        host_fail_usage("unexpected argument '%s'; name maps with --heightmap and --density",
                        line.operand);
    }
    read_choice(&line, FLAG_BACKEND);
    sward_camera camera = sward_default_camera();
    render_options options = {
        .source = read_source(&line),
        .output = copy_text(line.text[FLAG_OUTPUT]),
        .stats = copy_text(line.text[FLAG_STATS]),
        .width = camera.width,
        .height = camera.height,
        .camera = read_numbers(&line, FLAG_CAMERA, -SWARD_MAX_COORDINATE, SWARD_MAX_COORDINATE),
        .look_at = read_numbers(&line, FLAG_LOOK_AT, -SWARD_MAX_COORDINATE, SWARD_MAX_COORDINATE),
        .time = read_numbers(&line, FLAG_TIME, -1e10, 1e10).value[0],
        .tier = (sward_tier)read_choice(&line, FLAG_TIER),
    };
    read_size(&line, FLAG_SIZE, &options.width, &options.height);
    if (!options.output || !*options.output) {
        host_fail_usage("render needs -o OUT.png");
    }
    const char *extension = strrchr(options.output, '.');
    if (extension && !strpbrk(extension, "/\\") && strcmp(extension, ".png") != 0 &&
        strcmp(extension, ".PNG") != 0) {
        host_fail_usage("render writes a PNG, so -o cannot end in %s", extension);
    }
    free_line(&line);
    return options;
}

info_options parse_info_options(int count, const char **arguments)
{
    command_line line = scan(count, arguments, info_flags, "FILE [OPTION...]");
    if (!line.operand) {
        host_fail_usage("info needs a file");
    }
    info_options options = {copy_text(line.operand), read_raw_layout(&line), line.given[FLAG_JSON]};
    free_line(&line);
    return options;
}

void free_render_options(const render_options *options)
{
    free(options->source.heightmap);
    free(options->source.density);
    free(options->source.blade_mask);
    free(options->source.blade_gradient);
    free(options->output);
    free(options->stats);
}
