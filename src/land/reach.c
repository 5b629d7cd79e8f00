#include "land/reach.h"

#include "life/life.h"

#include <math.h>

bool vxsi_prop_reach_measure(const vxs_allocator *allocator, const vxs_planet *planet, vxsi_prop_reach *reach) {
    vxs_model_vertex *room = vxsi_allocate(allocator, VXS_MODEL_VERTICES_MAX, sizeof *room);
    if (!room)
        return false;
    double squared = 0;
    for (uint32_t model = 0; model < planet->terrain->def.growth_count * VXS_MODEL_VARIANTS; model++)
        for (uint32_t vertex = vxs_planet_make_model(planet, model, VXS_MODEL_SOLID, room).vertex_count;
             vertex-- > 0;) {
            const double x = room[vertex].position[0], z = room[vertex].position[2];
            squared = fmax(squared, x * x + z * z);
        }
    *reach = (vxsi_prop_reach){sqrt(squared) * VXSI_SCALE_MOST, VXSI_PAD_RADIUS};
    vxsi_release(allocator, room);
    return true;
}
