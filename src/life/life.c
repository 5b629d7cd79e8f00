#include "life/life.h"

bool vxsi_life_make(const vxs_planet *planet, vxs_generator *generator, vxs_tract_key key) {
    generator->props.count = 0;
    for (uint32_t growth = 0; growth < planet->terrain->def.growth_count; growth++)
        if (!vxsi_life_scatter(planet, generator, key, growth))
            return false;
    return vxsi_life_build(planet, generator, key) && vxsi_life_seat(&planet->terrain->globe, generator, key);
}
