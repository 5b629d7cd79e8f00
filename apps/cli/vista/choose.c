#include "cli/vista/scene.h"

static void settle(double *value, double choice) {
    if (isnan(*value))
        *value = choice;
}

bool vista_choose(const vxs_planet *planet, vista_view *view) {
    const vxs_planet_def *def = vxs_planet_get_def(planet);
    vxs_generator *generator;
    if (vxs_generator_create(NULL, &generator, NULL) != VXS_OK)
        return false;
    for (uint32_t index = 0, found = 0; isnan(view->latitude); index++) {
        const double latitude = round(fmod(index * 23.7 + 60, 100) - 50), longitude = index * 137 % 360;
        vxs_point ground = vxs_planet_point(planet, latitude, longitude, 0);
        vxs_planet_find_ground(planet, generator, ground, &ground, NULL);
        if (index > 999 ||
            ((!def->has_sea || point_length(ground) > def->radius + def->sea_level + 5) && found++ == view->choice))
            view->latitude = latitude, view->longitude = longitude;
    }
    vxs_generator_destroy(generator);
    settle(&view->height, view->from_orbit ? 2.6 * def->radius : 25);
    settle(&view->heading, 0);
    settle(&view->pitch, view->from_orbit ? 90 : 10);
    settle(&view->field, view->from_orbit ? 40 : 50);
    settle(&view->sun_bearing, view->heading - 70);
    settle(&view->sun_elevation, view->from_orbit ? 40 : 28);
    return true;
}
