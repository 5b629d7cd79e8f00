// The limits of planets, their land and their creatures.
#include "support/planets.h"
#include "limits/limit.h"
#include "support/lands.h"

static vxs_planet_def small_def(void) {
    return plain_def(1, 2000);
}

static vxs_status create(trial *test, const vxs_planet_def *def) {
    vxs_planet *planet;
    const vxs_status status = vxs_planet_create(def, &test->runtime->allocator, &planet, test->error);
    vxs_planet_destroy(planet);
    return status;
}

static vxs_status shape(trial *test, double radius_metres, double relief_metres) {
    vxs_planet_def def = small_def();
    def.radius = radius_metres, def.relief = relief_metres;
    return create(test, &def);
}

static vxs_status radius(trial *test, double metres) {
    return shape(test, metres, 0);
}

static vxs_status relief(trial *test, double metres) {
    return shape(test, 50000, metres);
}

static vxs_status share_of_relief(trial *test, double share) {
    return shape(test, 2000, share * 2000);
}

static vxs_status grounds(trial *test, double count) {
    vxs_planet_def def = small_def();
    for (uint32_t index = def.ground_count; index < VXS_GROUNDS_MAX; index++)
        def.grounds[index] = (vxs_ground){.name = {(char)('a' + index)}};
    def.ground_count = (uint32_t)count;
    return create(test, &def);
}

static vxs_status growths(trial *test, double count) {
    vxs_planet_def def = small_def();
    for (int index = 1; index < VXS_GROWTHS_MAX; index++)
        def.growths[index] = def.growths[0];
    def.growth_count = (uint32_t)count;
    return create(test, &def);
}

static vxs_status populate(trial *test, double species_count, double herd_size) {
    vxs_planet_def def = small_def();
    for (int index = 0; index < VXS_SPECIES_MAX; index++)
        def.species[index] = (vxs_species){.herd = (uint32_t)herd_size, .density = 1, .height = 1, .speed = 2};
    def.species_count = (uint32_t)species_count;
    return create(test, &def);
}

static vxs_status species(trial *test, double count) {
    return populate(test, count, 1);
}

static vxs_status herd(trial *test, double count) {
    return populate(test, 1, count);
}

static vxs_status building_spacing(trial *test, double metres) {
    vxs_planet_def def = small_def();
    def.sites.spacing = metres;
    return create(test, &def);
}

static vxs_status orbits(trial *test, double count) {
    vxs_system system = {.size = sizeof system};
    assert_ok(vxs_system_generate(1, (vxs_coord){0}, &system, NULL));
    for (int index = 1; index < VXS_ORBITS_MAX; index++)
        system.orbits[index] = system.orbits[0];
    system.orbit_count = (uint32_t)count;
    vxs_planet_def def = {.size = sizeof def};
    return vxs_planet_describe(&system, 0, &def, test->error);
}

/// A planet without relief, and its land.
typedef struct globe {
    vxs_planet *planet;
    vxs_land *land;
    vxs_point pole;
} globe;

static globe open_globe(const trial *test) {
    vxs_planet_def def = small_def();
    def.relief = 0;
    const vxs_land_options options = {.size = sizeof options, .allocator = test->runtime->allocator};
    globe made = {.pole.y = def.radius};
    assert_ok(vxs_planet_create(&def, &options.allocator, &made.planet, NULL));
    assert_ok(vxs_land_create(made.planet, &options, &made.land, NULL));
    return made;
}

static vxs_status close_globe(globe *made, vxs_status status) {
    vxs_land_destroy(made->land);
    vxs_planet_destroy(made->planet);
    return status;
}

/// Of an edit near the pole. Zero is a value here.
typedef struct digging {
    double count, radius, length, height;
} digging;

static vxs_status dig(trial *test, digging given) {
    globe made = open_globe(test);
    const vxs_point from = {0, made.pole.y + given.height, 0}, to = {given.length, from.y, 0};
    const vxs_planet_edit edit = {sizeof edit, 0, from, to, .radius = given.radius};
    for (int added = 1; added < given.count; added++)
        assert_ok(vxs_planet_edit_ground(made.planet, &edit, NULL));
    return close_globe(&made, vxs_planet_edit_ground(made.planet, &edit, test->error));
}

static vxs_status edits(trial *test, double count) {
    return dig(test, (digging){count, .radius = 1});
}

static vxs_status edit_radius(trial *test, double metres) {
    return dig(test, (digging){1, .radius = metres});
}

static vxs_status edit_length(trial *test, double metres) {
    return dig(test, (digging){1, .radius = 1, .length = metres});
}

static vxs_status edit_height(trial *test, double metres) {
    return dig(test, (digging){1, .radius = 0.5, .height = metres});
}

static vxs_status make_scenery(trial *test, vxs_scenery_options options) {
    vxs_scenery *scenery;
    options.size = sizeof options, options.allocator = test->runtime->allocator;
    const vxs_status status = vxs_scenery_create(&options, &scenery, test->error);
    vxs_scenery_destroy(scenery);
    return status;
}

static vxs_status detail(trial *test, double metres) {
    return make_scenery(test, (vxs_scenery_options){.detail = metres});
}

static vxs_status scenery_budget(trial *test, double bytes) {
    return make_scenery(test, (vxs_scenery_options){.budget_bytes = (uint64_t)bytes});
}

static vxs_status bake(trial *test, double side, double cell) {
    globe made = open_globe(test);
    const vxs_bake_options options = {.size = sizeof options, .cell = cell};
    vxs_world *world;
    const vxs_status status =
        vxs_planet_bake(made.planet, made.pole, side, &options, test->runtime, &world, test->error);
    vxs_world_destroy(world);
    return close_globe(&made, status);
}

static vxs_status baked_metres(trial *test, double side) {
    return bake(test, side, 1);
}

static vxs_status baked_cells(trial *test, double side) {
    return bake(test, side / 10, 0.1);
}

static vxs_status patch_cell(trial *test, double metres) {
    globe made = open_globe(test);
    const vxs_land_options options = {sizeof options, metres, .allocator = test->runtime->allocator};
    vxs_land_destroy(made.land);
    return close_globe(&made, vxs_land_create(made.planet, &options, &made.land, test->error));
}

static vxs_status wanted(trial *test, double metres) {
    globe made = open_globe(test);
    return close_globe(&made, vxs_land_want(made.land, &(vxs_need){made.pole, .radius = metres}, test->error));
}

static vxs_status listed(trial *test, double metres) {
    globe made = open_globe(test);
    return close_globe(&made, vxs_land_find_pieces(made.land, made.pole, metres, NULL, 0, &(uint32_t){0}, test->error));
}

/// Through the sky, where no patch is needed.
static vxs_status ray(trial *test, double metres) {
    globe made = open_globe(test);
    const vxs_point from = {0, 3000, 0}, to = {metres, 3000, 0};
    vxs_hit hit;
    return close_globe(&made, vxs_land_cast_ray(made.land, from, to, 0, &hit, test->error));
}

static vxs_status make_fauna(trial *test, double appear, double leave) {
    globe made = open_globe(test);
    const vxs_fauna_options options = {.size = sizeof options, .appear = appear, .leave = leave};
    vxs_fauna *fauna;
    const vxs_status status = vxs_fauna_create(made.land, &options, &fauna, test->error);
    vxs_fauna_destroy(fauna);
    return close_globe(&made, status);
}

static vxs_status appearing(trial *test, double metres) {
    return make_fauna(test, metres, 0);
}

static vxs_status leaving(trial *test, double metres) {
    return make_fauna(test, 0, metres);
}

const limit planet_limits[] = {
    {"the least planet", radius, 1e3, 999, .words = "radius must be from 1000 to 1000000"},
    {"the greatest planet", radius, 1e6, 1e6 + 1, .words = "radius must be from 1000 to 1000000"},
    {"broad elevation", relief, 1000, 1000.1, .words = "relief"},
    {"its share of the radius", share_of_relief, 0.1, 0.1001, .words = "relief"},
    {"grounds", grounds, 16, 17, .words = "1 to 16"},
    {"growths", growths, 12, 13, .words = "at most 12"},
    {"species", species, 4, 5, .words = "at most 4"},
    {"a herd", herd, 16, 17, .words = "1 to 16"},
    {"the spacing of buildings", building_spacing, 600, 599, .words = "from 600"},
    {"a system's planets", orbits, 8, 9, .words = "at most 8"},
    {"a planet's edits", edits, UNTRIED, 0x1p20 + 1, "1048576 edits", 128},
    {"an edit's least radius", edit_radius, 0.5, 0.49, .words = "0.5 to 64 m"},
    {"its greatest radius", edit_radius, 64, 64.01, .words = "0.5 to 64 m"},
    {"its length", edit_length, 64, 64.02, .words = "64 m apart"},
    {"the deepest edit", edit_height, -124, -125, .words = "can change"},
    {"the highest edit", edit_height, 120, 121, .words = "can change"},
    {"the least detail", detail, 16, 15.9, .words = "16 to 1,024 m"},
    {"the greatest detail", detail, 1024, 1024.1, .words = "16 to 1,024 m"},
    {"a scenery's budget", scenery_budget, 32 << 20, (32 << 20) - 1, .words = "32 MiB"},
    {"a bake's side in metres", baked_metres, UNTRIED, 1024.1, .words = "at most 1024 m"},
    {"a bake's side in cells", baked_cells, UNTRIED, 8193, .words = "8192 cells"},
    {"a patch's least cell", patch_cell, 0.1, 0.099, .words = "0.1 to 1 m"},
    {"a patch's greatest cell", patch_cell, 1, 1.01, .words = "0.1 to 1 m"},
    {"the circle of wanted patches", wanted, 256, 256.1, .words = "0 to 256 m"},
    {"the circle of listed pieces", listed, 512, 512.1, .words = "0 to 512 m"},
    {"a ray over the land", ray, 1024, 1024.1, .words = "1024 m apart"},
    {"where herds appear", appearing, 256, 256.1, .words = "at most 256 m"},
    {"where they leave", leaving, 512, 512.1, .words = "at most 512 m"},
    {0},
};
