// From a seed to a path: flies down from orbit, lands, digs a pit and walks round it. It needs only the core.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <voxspan/voxspan.h>

static vxs_error error;
static vxs_planet *planet;
static vxs_generator *generator; // One for each thread.
static vxs_land *land;
static vxs_scenery *scenery;
static vxs_profile *profile;
static vxs_traveller player;

// Ground that is not there yet is no failure: the player keeps still until it is.
static vxs_status check(vxs_status status) {
    if (status == VXS_OK || status == VXS_IN_PROGRESS || status == VXS_NOT_LOADED)
        return status;
    fprintf(stderr, "%s %s\n", vxs_status_name(status), error.message);
    exit(1);
}

static double length(vxs_point point) {
    return sqrt(point.x * point.x + point.y * point.y + point.z * point.z);
}

static void create(uint64_t seed) {
    vxs_system system = {.size = sizeof system};
    vxs_planet_def def = {.size = sizeof def};
    check(vxs_system_generate(seed, (vxs_coord){0}, &system, &error));
    check(vxs_planet_describe(&system, 0, &def, &error));
    check(vxs_planet_create(&def, NULL, &planet, &error));
    check(vxs_generator_create(NULL, &generator, &error));
    check(vxs_land_create(planet, NULL, &land, &error));
    // Without `unseen`, it would also make the meshes to draw.
    check(vxs_scenery_create(&(vxs_scenery_options){sizeof(vxs_scenery_options), .unseen = 1}, &scenery, &error));
    check(vxs_scenery_set_planet(scenery, planet, land, &error));
    vxs_abilities abilities = VXS_ABILITIES_DEFAULT;
    abilities.fly_speed = 1000;
    check(vxs_profile_create(vxs_land_get_grid(land), NULL, &abilities, &profile, &error));
}

// A game would run the tasks on its own workers.
static void end_frame(void) {
    check(vxs_scenery_update(scenery, NULL, &error));
    check(vxs_scenery_work(scenery, generator, NULL, NULL, &error));
}

// A building on land has level ground round it, and is known with no voxels.
static vxs_point choose_spot(void) {
    vxs_prop building = {0};
    for (int longitude = 0; longitude < 360; longitude += 5)
        if (vxs_planet_find_building(planet, vxs_planet_locate(planet, 20, longitude, 0), &building) &&
            building.model < VXS_MODEL_BUILDINGS + VXS_MODEL_VARIANTS)
            break;
    const vxs_point foot = {building.position[0] / 1024.0, building.position[1] / 1024.0,
                            building.position[2] / 1024.0};
    const vxs_chart chart = vxs_planet_get_chart(planet, foot);
    return vxs_chart_to_planet(&chart, (vxs_point){-8, length(foot) - chart.radius, 23});
}

static void fly_down(vxs_point spot) {
    const vxs_point up = vxs_planet_find_tangents(spot, NULL).up;
    check(vxs_traveller_place(land, profile, (vxs_point){2 * spot.x, 2 * spot.y, 2 * spot.z}, &player, &error));
    int ticks = 0;
    do {
        const double speed = length(player.at) - length(spot); // It slows as it nears, and drops the last metre.
        const vxs_point wish = {-up.x * speed, -up.y * speed, -up.z * speed};
        check(vxs_traveller_step(land, profile, &player, wish, speed > 1 ? VXS_BUTTON_FLY : 0, NULL, &error));
        end_frame();
    } while (++ticks < 10000 && player.character.mode != VXS_MODE_WALKING);
    printf("Landed from %.0f m up after %.1f s.\n", length(spot), ticks / 20.0);
}

// A patch is a world like any other, and its chart leads there and back. Ask for it again after each frame.
static vxs_patch get_patch(void) {
    check(vxs_land_want(land, &(vxs_need){.at = player.at, .radius = 8, .paths = 1}, &error));
    end_frame();
    vxs_patch patch;
    check(vxs_land_get(land, player.anchor, &patch));
    return patch;
}

static vxs_path find_path(const vxs_patch *patch, vxs_point to) {
    vxs_floor goal;
    vxs_path path;
    check(vxs_floor_find_nearest(patch->query, NULL, to, 8, &goal));
    check(vxs_path_find(patch->search, vxs_chart_from_planet(&patch->chart, player.at), goal.point, NULL, &path));
    return path;
}

static void dig_and_walk(void) {
    vxs_patch patch = get_patch();
    const vxs_point start = vxs_chart_from_planet(&patch.chart, player.at), goal = {start.x + 16, start.y, start.z};
    printf("The way east is %.1f m long.\n", find_path(&patch, goal).length);

    const vxs_point pit = vxs_chart_to_planet(&patch.chart, (vxs_point){start.x + 8, start.y - 2, start.z});
    check(
        vxs_planet_edit_ground(planet, &(vxs_planet_edit){sizeof(vxs_planet_edit), 0, pit, pit, .radius = 6}, &error));
    patch = get_patch();
    const vxs_path path = find_path(&patch, goal);
    printf("The way round the pit is %.1f m long.\n", path.length);

    // The path lasts as long as its patch's edition, so a game that digs meanwhile copies it.
    uint32_t next = 0, ticks = 1;
    for (; check(vxs_traveller_follow(land, profile, &player, &path, &next, &error)) != VXS_OK; ticks++)
        end_frame();
    printf("Walked it in %.1f s.\n", ticks / 20.0);
}

int main(int count, char **words) {
    create(count > 1 ? strtoull(words[1], NULL, 10) : 7);
    fly_down(choose_spot());
    dig_and_walk();
    vxs_profile_destroy(profile);
    vxs_scenery_destroy(scenery);
    vxs_land_destroy(land);
    vxs_generator_destroy(generator);
    vxs_planet_destroy(planet);
    return 0;
}
