// The sites of the Voronoi cells.
#include "fracture/shard.h"

enum { TRIES_INSIDE = 48, RIVALS = 3, RIVALS_AT_IMPACT = 10 };

typedef struct lottery {
    const vxsi_solid *solid;
    uint64_t *random;
    double *areas; ///< Summed up to each facet.
    uint64_t effort;
} lottery;

static vec draw_on_surface(const lottery *self) {
    const vxsi_solid *solid = self->solid;
    const double ticket = vxsi_random_share(self->random) * self->areas[solid->facets.count - 1];
    size_t first = 0;
    for (size_t last = solid->facets.count - 1; first < last;) {
        const size_t middle = (first + last) / 2;
        if (self->areas[middle] < ticket)
            first = middle + 1;
        else
            last = middle;
    }
    const vxsi_facet *facet = &solid->facets.items[first];
    const vec on_edge = vec_mix(vxsi_facet_corner(solid, facet, 1), vxsi_facet_corner(solid, facet, 2),
                                vxsi_random_share(self->random));
    return vec_round(vec_mix(vxsi_facet_corner(solid, facet, 0), on_edge, sqrt(vxsi_random_share(self->random))));
}

static vec draw(lottery *self) {
    const bounds box = self->solid->box;
    for (int tried = 0; tried < TRIES_INSIDE && self->effort < VXSI_MOST_EFFORT / 4; tried++) {
        vec point;
        for (int axis = 0; axis < 3; axis++)
            point.on[axis] =
                round(box.low.on[axis] + (box.high.on[axis] - box.low.on[axis]) * vxsi_random_share(self->random));
        if (vxsi_solid_holds_point(self->solid, point, &self->effort))
            return point;
    }
    return draw_on_surface(self);
}

static double distance_to_nearest(const vec *sites, uint32_t count, vec point) {
    double nearest = INFINITY;
    for (uint32_t index = 0; index < count; index++)
        nearest = lesser(nearest, vec_distance(sites[index], point));
    return nearest;
}

// Each site is the best of a few draws: the farthest from the others, or for every second one the nearest to the
// impact.
bool vxsi_sites_draw(vxsi_fracture *task, const vxsi_solid *solid, uint64_t *random, vec *sites, uint32_t count) {
    lottery self = {solid, random, vxsi_fracture_borrow(task, solid->facets.count, sizeof(double)), 0};
    if (!self.areas)
        return false;
    for (size_t index = 0; index < solid->facets.count; index++)
        self.areas[index] = (index ? self.areas[index - 1] : 0) + vec_length(solid->facets.items[index].plane.normal);
    const vxs_point *impact = task->options.impact;
    for (uint32_t index = 0; index < count; index++) {
        const bool crowds = impact && index % 2;
        double best = -INFINITY;
        for (int rival = 0; rival < (crowds ? RIVALS_AT_IMPACT : RIVALS); rival++) {
            const vec point = draw(&self);
            double score = distance_to_nearest(sites, index, point);
            if (score == 0)
                continue;
            if (crowds)
                score = -vec_distance(vxsi_solid_metres(solid, point), vec_of(impact->x, impact->y, impact->z));
            if (score > best) {
                best = score;
                sites[index] = point;
            }
        }
        if (best == -INFINITY)
            return vxsi_fracture_fail(task, VXS_INVALID, "its parts are too small for %u shards", count);
    }
    return true;
}
