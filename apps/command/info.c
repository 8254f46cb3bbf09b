// sward info
#include "command/commands.h"
#include "command/scene.h"

#include <jansson.h>
#include <stdlib.h>

void run_info(int count, const char **arguments)
{
    info_options options = parse_info_options(count, arguments);
    sward_image image = read_image(options.path, &options.raw);
    if (options.json) {
        json_t *facts = json_pack("{ss si si si si si si}", "kind", "image", "width", image.width,
                                  "height", image.height, "channels", image.channels, "bits",
                                  image.bits, "min", image.min, "max", image.max);
        json_dumpf(facts, stdout, 0);
        putchar('\n');
        json_decref(facts);
    } else {
        static const char *const layouts[] = {"grey", "grey and alpha", "RGB", "RGBA"};
        printf("%s: %u x %u, %u-bit %s, values %u to %u\n", options.path, image.width, image.height,
               image.bits, layouts[image.channels - 1], image.min, image.max);
    }
    sward_image_free(&image);
    free(options.path);
}
