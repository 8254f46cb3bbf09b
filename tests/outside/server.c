// Needs the core alone.
#include <sward/sward.h>

int main(void)
{
    sward_world_desc desc = sward_default_world_desc();
    sward_world *world = sward_world_create(&desc, NULL);
    sward_species_desc look = sward_default_species_desc(SWARD_LOOK_NATURAL);
    sward_species_id grass = sward_world_add_species(world, &look, NULL);
    uint64_t count = 0;
    sward_world_count_plants(world, grass, (double[]){0, 0}, (double[]){4, 4}, &count, NULL);
    sward_world_destroy(world);
    return count > 100 ? 0 : 1;
}
