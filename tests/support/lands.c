#include "support/lands.h"

#include "base/point.h"
#include "support/check.h"

vxs_planet_def plain_def(uint64_t seed, double radius) {
    vxs_planet_def def = planet_def(seed, VXS_STYLE_TEMPERATE, radius);
    def.has_sea = false;
    def.growth_count = 0, def.sites.spacing = 0;
    def.landforms = (vxs_landforms){.plain = 1};
    return def;
}

country country_make(const vxs_planet_def *def, const vxs_land_options *options) {
    vxs_planet *planet;
    assert_ok(vxs_planet_create(def, NULL, &planet, NULL));
    return country_of(planet, options);
}

country country_of(vxs_planet *planet, const vxs_land_options *options) {
    country here = {planet, .generator = generator_make()};
    const vxs_scenery_options unseen = {.size = sizeof unseen, .unseen = true};
    assert_ok(vxs_land_create(here.planet, options, &here.land, NULL));
    assert_ok(vxs_scenery_create(&unseen, &here.scenery, NULL));
    assert_ok(vxs_scenery_set_planet(here.scenery, here.planet, here.land, NULL));
    assert_ok(vxs_profile_create(vxs_land_get_grid(here.land), NULL, NULL, &here.profile, NULL));
    return here;
}

void country_release(country *here) {
    vxs_profile_destroy(here->profile);
    vxs_scenery_destroy(here->scenery);
    vxs_land_destroy(here->land);
    vxs_planet_destroy(here->planet);
    vxs_generator_destroy(here->generator);
}

bool country_frame(country *here) {
    assert_ok(vxs_scenery_update(here->scenery, NULL, NULL));
    assert_ok(vxs_scenery_work(here->scenery, here->generator, NULL, NULL, NULL));
    return vxs_scenery_collect(here->scenery).is_current;
}

void country_settle(country *here) {
    for (int frame = 0; !country_frame(here); frame++)
        assert_true(frame < 100);
}

vxs_patch country_visit(country *here, vxs_point at, bool paths) {
    assert_ok(vxs_land_want(here->land, &(vxs_need){.at = at, .paths = paths}, NULL));
    country_settle(here);
    vxs_patch patch;
    assert_ok(vxs_land_find(here->land, at, &patch));
    return patch;
}

vxs_point patch_top(const vxs_patch *patch, vxs_point at) {
    vxs_point sky = vxs_chart_from_planet(&patch->chart, at);
    sky.y = 5000;
    vxs_floor floor;
    assert_ok(vxs_floor_find_below(patch->query, sky, &floor));
    return vxs_chart_to_planet(&patch->chart, floor.point);
}

vxs_point point_beside(vxs_point from, double east, double up, double south) {
    const vxs_tangents axes = vxs_planet_find_tangents(from, NULL);
    const vxs_point level = vxsi_point_add(vxsi_point_times(axes.right, east), vxsi_point_times(axes.back, south));
    return vxsi_point_times(vxsi_point_unit(vxsi_point_add(from, level)), vxsi_point_length(from) + up);
}

void country_pave(country *here, vxs_point from, vxs_point to) {
    for (int part = 0; part < 4; part++)
        for (uint32_t material = 0; material < 2; material++) {
            vxs_planet_edit edit = {sizeof edit, material, .radius = material ? 12 : 24};
            vxs_point *ends[] = {&edit.from, &edit.to};
            for (int end = 0; end < 2; end++) {
                const vxs_point on =
                    vxsi_point_add(from, vxsi_point_times(vxsi_point_less(to, from), (part + end) / 4.0));
                *ends[end] = point_beside(on, 0, material ? -12 : 24, 0);
            }
            assert_ok(vxs_planet_edit_ground(here->planet, &edit, NULL));
        }
}
