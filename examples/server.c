// The core alone, with no GPU and no files. A server mows and burns the grass that hides a player,
// and a client learns of it from a few bytes.
#include <sward/sward.h>

#include <stdio.h>
#include <stdlib.h>

static sward_error error;

static void require(bool done)
{
    if (!done) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

// Both ends make the same base world, so only what changes has to be sent.
static sward_world *create_world(void)
{
    sward_world_desc desc = sward_default_world_desc();
    desc.seed = 7;
    sward_world *world = sward_world_create(&desc, &error);
    require(world);
    sward_species_desc grass = sward_default_species_desc(SWARD_LOOK_NATURAL);
    require(sward_world_add_species(world, &grass, &error).number);
    sward_observer_desc player = sward_default_observer_desc();
    player.draws = false;
    player.radius = 64;
    require(sward_world_add_observer(world, &player, &error).number);
    require(sward_world_load(world, 10, &error));
    return world;
}

// Returns the number of plants that still stand.
static uint64_t report(const char *name, const sward_world *world)
{
    const double guard[] = {0, 1.7, 0};
    const double crawling_player[] = {12, 0.3, 0};
    sward_sight sight;
    require(sward_world_line_of_sight(world, guard, crawling_player, &sight, &error));
    uint64_t standing;
    require(sward_world_count_plants(world, (sward_species_id){1}, (double[]){-32, -32},
                                     (double[]){32, 32}, &standing, &error));
    printf("%s: %llu blades stand, and the player is %.0f%% hidden\n", name,
           (unsigned long long)standing, 100 * sight.hidden);
    return standing;
}

int main(void)
{
    sward_world *server = create_world();
    sward_world *client = create_world();
    report("At first", server);

    sward_swath lane = {.kind = SWARD_SWATH_SEGMENT, .end = {12, 0}, .width = 2};
    sward_harvest harvest = {0};
    require(sward_world_cut(server, &lane, 0.1f, &harvest, &error));
    printf("The mower takes %.0f blades\n", harvest.totals[0].whole);

    sward_swath torch = {.kind = SWARD_SWATH_CIRCLE, .position = {0, -15}, .radius = 1};
    require(sward_world_ignite(server, &torch, NULL, &error));

    sward_mark sent = {0}; // Keep one for each client.
    for (int second = 1; second <= 5; ++second) {
        require(sward_world_set_time(server, second, &error) && sward_world_update(server, &error));
        sward_changes changes;
        require(sward_world_take_changes(server, sent, &changes, &error));
        sent = changes.mark;
        printf("Second %d: %zu bytes go to the client\n", second, changes.size);

        require(sward_world_set_time(client, second, &error) &&
                sward_world_apply_changes(client, changes.bytes, changes.size, NULL, &error) &&
                sward_world_update(client, &error));
    }

    uint64_t on_server = report("On the server", server);
    uint64_t on_client = report("On the client", client);
    sward_world_destroy(client);
    sward_world_destroy(server);
    return on_server == on_client ? 0 : 1;
}
