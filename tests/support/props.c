#include "support/props.h"

#include "support/check.h"

vxs_planet_def overgrown_def(uint64_t seed, double radius) {
    vxs_planet_def def = planet_def(seed, VXS_STYLE_TEMPERATE, radius);
    static const struct {
        vxs_growth_form form;
        double height, spacing, range;
    } layers[] = {{VXS_GROWTH_GRASS, 1, 3, 64},
                  {VXS_GROWTH_BUSH, 1, 7, 100},
                  {VXS_GROWTH_BOULDER, 3, 9, 64},
                  {VXS_GROWTH_CONIFER, 9, 12, 256}};
    def.has_sea = false, def.growth_count = 4;
    for (uint32_t index = 0; index < def.growth_count; index++)
        def.growths[index] = (vxs_growth){.form = layers[index].form,
                                          .grounds = (1U << def.ground_count) - 1,
                                          .height = layers[index].height,
                                          .spacing = layers[index].spacing,
                                          .range = layers[index].range,
                                          .patch = 50,
                                          .most = 1,
                                          .density = 1,
                                          .slope = 90};
    return def;
}

vxs_planet *planet_of(const vxs_planet_def *def) {
    vxs_planet *planet;
    vxs_error error;
    assert_that(vxs_planet_create(def, NULL, &planet, &error) == VXS_OK, "%s\n", error.message);
    return planet;
}

vxs_tract_key key_at(const vxs_planet *planet, vxs_point point, uint32_t level) {
    const vxs_cube_place place = vxs_planet_to_cube(planet, point);
    const double last = vxs_planet_get_info(planet).side - 1;
    return (vxs_tract_key){place.face, level, (uint32_t)fmin(place.u, last) / VXS_VOLUME_REGION >> level,
                           (uint32_t)fmin(place.v, last) / VXS_VOLUME_REGION >> level};
}

vxs_tract tract_of(const vxs_planet *planet, vxs_generator *generator, vxs_tract_key key) {
    vxs_tract tract;
    assert_ok(vxs_tract_make(planet, generator, key, VXS_TRACT_PROPS, &tract, NULL));
    return tract;
}

const vxs_prop *prop_find(const vxs_tract *tract, uint64_t id) {
    uint32_t low = 0, high = tract->prop_count;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (tract->props[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low < tract->prop_count && tract->props[low].id == id ? &tract->props[low] : NULL;
}

double way_between(const vxs_planet *planet, vxs_point a, vxs_point b) {
    return vxsi_point_distance(vxsi_point_unit(a), vxsi_point_unit(b)) * vxs_planet_get_def(planet)->radius;
}

vxs_point awkward_direction(rng *random, int turn, double stray) {
    const int free_axis = random_int(random, 0, 2);
    double parts[3];
    for (int axis = 0; axis < 3; axis++) {
        const bool is_free = turn % 3 == 0 || (turn % 3 == 1 && axis == free_axis);
        parts[axis] = is_free ? random_real(random, -1, 1) : 2 * random_int(random, 0, 1) - 1;
        parts[axis] += random_real(random, -stray, stray);
    }
    return vxsi_point_unit((vxs_point){parts[0], parts[1], parts[2]});
}
