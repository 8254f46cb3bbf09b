// Needs sward-io, and so the libraries of its formats.
#include <sward/io.h>
#include <sward/world_file.h>

int main(void)
{
    const uint8_t green[] = {0, 255, 0};
    sward_world_desc desc = sward_default_world_desc();
    bool works = sward_write_png("green.png", (sward_pixels){green, 1, 1}, NULL) &&
                 !sward_world_file_open("green.png", &desc, NULL);
    return works ? 0 : 1;
}
