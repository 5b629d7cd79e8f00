#include "life/life.h"

bool vxsi_life_make(const vxs_planet *planet, vxs_generator *generator, vxs_tract_key key) {
    generator->props.count = 0;
    return vxsi_life_scatter(planet, generator, key) && vxsi_life_build(planet, generator, key) &&
           vxsi_life_seat(&planet->terrain->globe, generator, key);
}
