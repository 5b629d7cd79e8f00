// A game server's loop, on the town that `./dev demo` bakes: many instances, each with its own doors, a player who
// wanders, and monsters that chase the player. It runs as fast as it can, and prints what a tick costs.
//
//     example-server [INSTANCES [SECONDS]]
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>
#include <voxspan/host.h>

enum { TICK_RATE = 20, CHASERS = 10, HOUSES = 9, DOORS = 2 * HOUSES, POINTS = 12 };
enum { DOOR_SECONDS = 10 }; // Between two switches in one instance.

typedef struct walker {
    vxs_character character;
    vxs_body_id body;
    uint32_t count, next;
    vxs_point points[POINTS]; // The start of its path, which is enough for a second.
} walker;

typedef struct room {
    vxs_instance *instance;
    vxs_neighbours *crowd;
    vxs_object doors[DOORS];
    uint32_t open_doors; // A bit for each.
    vxs_point goal;      // The player's.
    walker walkers[1 + CHASERS];
} room;

/// One thread's tools serve every instance.
typedef struct server {
    vxs_world *world;
    vxs_graph *graph;
    vxs_search *search;
    vxs_query *query;
    vxs_profile *player, *monster;
    uint64_t seed;
    long paths, complete_paths, steps, switches, catches;
} server;

static vxs_error error;

static void check(vxs_status status) {
    if (status == VXS_OK)
        return;
    fprintf(stderr, "example-server: %s\n", error.status == status ? error.message : vxs_status_name(status));
    exit(1);
}

static uint32_t random_below(server *game, uint32_t limit) {
    game->seed = game->seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(game->seed >> 33) % limit;
}

/// In the streets or a house.
static vxs_point random_spot(server *game) {
    for (;;) {
        const double x = random_below(game, 880) / 10.0 - 44, z = random_below(game, 440) / 10.0 - 14;
        vxs_floor floor;
        if (vxs_floor_find_nearest(game->query, NULL, (vxs_point){x, 0, z}, 0.5, &floor) == VXS_OK)
            return floor.point;
    }
}

static void open_room(server *game, room *self) {
    static const double houses[HOUSES][2] = {{-2, -11}, {-41, -2}, {-28, 12}, {-40, 12}, {-3, 13},
                                             {-22, 24}, {-6, 23},  {26, -3},  {42, -3}};
    check(vxs_instance_create(game->world, &self->instance, &error));
    self->open_doors = random_below(game, 1 << DOORS);
    for (uint32_t door = 0; door < DOORS; door++) {
        const double x = houses[door / 2][0], z = houses[door / 2][1] + (door % 2 ? 2.5 : -2.75);
        const vxs_object_def def = {.size = sizeof def,
                                    .role = VXS_ROLE_GATE,
                                    .min = {x - 0.75, 0, z},
                                    .max = {x + 0.75, 2.25, z + 0.25},
                                    .open_to = self->open_doors >> door & 1 ? VXS_GATE_OPEN : VXS_GATE_SHUT};
        check(vxs_object_add(self->instance, &def, &self->doors[door], &error));
    }
    check(vxs_instance_add_graph(self->instance, game->graph, &error));
    check(vxs_neighbours_create(game->world, &self->crowd, &error));
    vxs_query_use_instance(game->query, self->instance);
    for (walker *each = self->walkers; each <= self->walkers + CHASERS; each++) {
        const vxs_body_def def = {.size = sizeof def, .at = random_spot(game)};
        check(vxs_character_place(game->query, game->monster, def.at, &each->character));
        check(vxs_body_add(self->crowd, &def, &each->body, &error));
    }
    self->goal = random_spot(game);
}

/// A goal behind shut doors leads to the nearest spot outside.
static vxs_status plan(server *game, walker *self, vxs_point goal) {
    const vxs_path_options options = {.size = sizeof options, .flags = VXS_PATH_PARTIAL};
    vxs_path path;
    const vxs_status status =
        vxs_path_find(game->search, vxs_character_get_point(game->monster, &self->character), goal, &options, &path);
    self->next = 0;
    for (self->count = 0; self->count < path.count && self->count < POINTS; self->count++)
        self->points[self->count] = path.points[self->count];
    game->paths++;
    game->complete_paths += status == VXS_OK;
    return status;
}

/// `tick` is the room's own, so that rooms take turns with their doors, and walkers with their paths.
static void run_room(server *game, room *self, uint32_t tick) {
    if (tick % (DOOR_SECONDS * TICK_RATE) == 0) {
        const uint32_t door = random_below(game, DOORS);
        self->open_doors ^= 1U << door;
        check(vxs_gate_set(self->instance, self->doors[door],
                           self->open_doors >> door & 1 ? VXS_GATE_OPEN : VXS_GATE_SHUT, &error));
        game->switches++;
    }
    vxs_query_use_instance(game->query, self->instance);
    vxs_search_use_instance(game->search, self->instance);
    walker *player = self->walkers;
    if (tick % TICK_RATE == 0 && (player->next == player->count || plan(game, player, self->goal) != VXS_OK))
        plan(game, player, self->goal = random_spot(game));
    for (uint32_t index = 0; index <= CHASERS; index++) {
        walker *each = &self->walkers[index];
        const vxs_profile *profile = index ? game->monster : game->player;
        if (index && tick % TICK_RATE == index)
            plan(game, each, vxs_character_get_point(game->player, &player->character));
        vxs_input input;
        check(vxs_character_steer(profile, &each->character, each->points, NULL, each->count, &each->next, &input));
        check(vxs_body_step(self->crowd, each->body, 0, game->query, profile, &each->character, input, NULL));
        game->steps++;
    }
    game->catches += (player->character.contacts & VXS_CONTACT_BODY) != 0;
}

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void report(const server *game, const room *rooms, long count, double *times, long seconds) {
    const long ticks = seconds * TICK_RATE;
    uint64_t bytes = 0;
    for (const room *each = rooms; each < rooms + count; each++)
        bytes += vxs_instance_get_info(each->instance).memory_bytes + vxs_neighbours_get_info(each->crowd).memory_bytes;
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    qsort(times, (size_t)ticks, sizeof *times, compare_times);
    printf("%ld instances with %ld chasers, for %ld s at %d ticks a second\n", count, count * CHASERS, seconds,
           TICK_RATE);
    printf("Each second: %ld doors switched, %ld steps, %ld paths (%ld%% complete); players were blocked %ld times\n",
           game->switches / seconds, game->steps / seconds, game->paths / seconds,
           100 * game->complete_paths / game->paths, game->catches / seconds);
    printf("A tick of %d ms takes %.1f ms (median), %.1f ms (99th percentile)\n", 1000 / TICK_RATE, times[ticks / 2],
           times[ticks * 99 / 100]);
    printf("Memory: world %.1f MB, graph %.1f MB, instances %.1f MB; the process peaked at %.0f MB\n",
           (double)vxs_world_get_info(game->world).memory_bytes / 1e6,
           (double)vxs_graph_get_info(game->graph).memory_bytes / 1e6, (double)bytes / 1e6,
           (double)usage.ru_maxrss * 1024 / 1e6);
}

static void serve(server *game, long count, long seconds) {
    room *rooms = calloc((size_t)count, sizeof *rooms);
    double *times = calloc((size_t)seconds * TICK_RATE, sizeof *times);
    check(rooms && times ? VXS_OK : VXS_NO_MEMORY);
    for (long index = 0; index < count; index++)
        open_room(game, &rooms[index]);
    for (uint32_t tick = 0; tick < seconds * TICK_RATE; tick++) {
        const double began = milliseconds();
        for (uint32_t index = 0; index < count; index++)
            run_room(game, &rooms[index], tick + index);
        times[tick] = milliseconds() - began;
    }
    report(game, rooms, count, times, seconds);
    for (long index = 0; index < count; index++) {
        vxs_neighbours_destroy(rooms[index].crowd);
        vxs_instance_destroy(rooms[index].instance);
    }
    free(times);
    free(rooms);
}

int main(int argc, char **argv) {
    const long count = argc > 1 ? strtol(argv[1], NULL, 10) : 1000, seconds = argc > 2 ? strtol(argv[2], NULL, 10) : 30;
    if (argc > 3 || count < 1 || count > 100000 || seconds < 1 || seconds > 3600) {
        fputs("Usage: example-server [INSTANCES (1 to 100000) [SECONDS (1 to 3600)]]\n", stderr);
        return 2;
    }
    server game = {0};
    vxs_abilities slower = VXS_ABILITIES_DEFAULT;
    slower.speed = 4;
    check(vxs_world_map("build/town.vxs", NULL, NULL, &game.world, &error));
    check(vxs_graph_build(game.world, NULL, NULL, &game.graph, &error));
    check(vxs_search_create(game.graph, &game.search, &error));
    check(vxs_query_create(game.world, &game.query, &error));
    check(vxs_profile_create(game.world, NULL, NULL, &game.player, &error));
    check(vxs_profile_create(game.world, NULL, &slower, &game.monster, &error));
    serve(&game, count, seconds);
    vxs_profile_destroy(game.monster);
    vxs_profile_destroy(game.player);
    vxs_query_destroy(game.query);
    vxs_search_destroy(game.search);
    vxs_graph_destroy(game.graph);
    vxs_world_destroy(game.world);
    return 0;
}
