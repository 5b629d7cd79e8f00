// From a seed to a path: makes a planet, finds dry land, digs a pit there and walks round it. It needs only the core.
#include <stdio.h>
#include <stdlib.h>
#include <voxspan/voxspan.h>

static vxs_error error;

static void check(vxs_status status) {
    if (status == VXS_OK)
        return;
    fprintf(stderr, "%s %s\n", vxs_status_name(status), error.message);
    exit(1);
}

int main(int count, char **words) {
    vxs_system system = {.size = sizeof system};
    vxs_planet_def def = {.size = sizeof def};
    vxs_planet *planet;
    vxs_generator *generator; // One for each thread.
    check(vxs_system_generate(count > 1 ? strtoull(words[1], NULL, 10) : 7, (vxs_coord){0}, &system, &error));
    check(vxs_planet_describe(&system, 0, &def, &error));
    check(vxs_planet_create(&def, NULL, &planet, &error));
    check(vxs_generator_create(NULL, &generator, &error));

    vxs_point spot;
    int longitude = 0;
    do
        check(vxs_planet_find_ground(planet, generator, vxs_planet_point(planet, 20, ++longitude, 0), &spot, &error));
    while (longitude < 360 && spot.x * spot.x + spot.y * spot.y + spot.z * spot.z <
                                  (def.radius + def.sea_level + 10) * (def.radius + def.sea_level + 10));
    check(vxs_planet_edit_ground(planet, &(vxs_planet_edit){sizeof(vxs_planet_edit), 0, spot, spot, .radius = 5},
                                 &error));

    // A game updates the scenery each frame, and runs its tasks on its own workers.
    vxs_land *land;
    vxs_scenery *scenery;
    check(vxs_land_create(planet, NULL, &land, &error));
    check(vxs_scenery_create(&(vxs_scenery_options){sizeof(vxs_scenery_options), .unseen = 1}, &scenery, &error));
    check(vxs_scenery_set_planet(scenery, planet, land, &error));
    check(vxs_land_want(land, &(vxs_need){.at = spot, .paths = 1}, &error));
    check(vxs_scenery_work(scenery, generator, NULL, NULL, &error));

    // A patch is a world like any other, and its chart leads there and back.
    vxs_patch patch;
    check(vxs_land_find(land, spot, &patch));
    const vxs_point pit = vxs_chart_from_planet(&patch.chart, spot);
    vxs_floor west, east;
    check(vxs_floor_find_nearest(patch.query, NULL, (vxs_point){pit.x - 10, pit.y, pit.z}, 30, &west));
    check(vxs_floor_find_nearest(patch.query, NULL, (vxs_point){pit.x + 10, pit.y, pit.z}, 30, &east));
    vxs_path path;
    const vxs_status status =
        vxs_path_find(patch.search, west.point, east.point,
                      &(vxs_path_options){sizeof(vxs_path_options), .flags = VXS_PATH_PARTIAL}, &path);
    check(status == VXS_PARTIAL ? VXS_OK : status);
    for (uint32_t index = 0; index < path.count; index++) {
        const vxs_point point = vxs_chart_to_planet(&patch.chart, path.points[index]);
        printf("%.2f %.2f %.2f\n", point.x, point.y, point.z);
    }
    printf("The way %s the pit at 20, %d is %.1f m long.\n", status == VXS_OK ? "round" : "toward", longitude,
           path.length);

    vxs_scenery_destroy(scenery);
    vxs_land_destroy(land);
    vxs_generator_destroy(generator);
    vxs_planet_destroy(planet);
    return 0;
}
