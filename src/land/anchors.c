#include "land/anchors.h"

#include <math.h>

/// The mean distance between anchors along a face's middle line is at most this, and no row of them is narrower than
/// that.
static const double pitch = 64, narrowest = 40;

vxsi_lattice vxsi_lattice_make(const vxs_planet_def *def) {
    const double radius = def->radius + def->relief;
    return (vxsi_lattice){radius, (int32_t)ceil(radius * 1.5707963267948966 / pitch)};
}

static vxs_point middle_of(const vxsi_lattice *lattice, vxsi_face_point square) {
    return vxsi_face_point_direction((vxsi_face_point){square.face, 2 * square.u + 1, 2 * square.v + 1},
                                     2 * lattice->side);
}

static vxsi_face_point square_of(const vxsi_lattice *lattice, uint32_t anchor) {
    const uint32_t side = (uint32_t)lattice->side, row = (anchor - 1) / side;
    return (vxsi_face_point){row / side, (anchor - 1) % side, row % side};
}

vxs_point vxsi_anchor_direction(const vxsi_lattice *lattice, uint32_t anchor) {
    return middle_of(lattice, square_of(lattice, anchor));
}

vxs_point vxsi_anchor_square_point(const vxsi_lattice *lattice, uint32_t anchor, double u, double v) {
    const vxsi_face_point square = square_of(lattice, anchor);
    return vxsi_globe_direction(square.face, 2 * ((double)square.u + u) / lattice->side - 1,
                                2 * ((double)square.v + v) / lattice->side - 1);
}

vxsi_anchor_walk vxsi_anchors_round(const vxsi_lattice *lattice, vxs_point point, double within) {
    const vxs_cube_place place = vxsi_globe_locate(point);
    const int32_t side = lattice->side;
    const vxsi_face_point middle = {place.face, vxsi_min((int32_t)((place.u + 1) / 2 * side), side - 1),
                                    vxsi_min((int32_t)((place.v + 1) / 2 * side), side - 1)};
    return (vxsi_anchor_walk){lattice, vxsi_point_unit(point), middle, within,
                              .rings = vxsi_min((int32_t)(within / narrowest + 0.5), side - 1)};
}

bool vxsi_anchor_walk_next(vxsi_anchor_walk *walk) {
    const int32_t across = 2 * walk->rings + 1, side = walk->lattice->side;
    while (walk->next < across * across) {
        vxsi_face_point square = {walk->middle.face, walk->middle.u + walk->next % across - walk->rings,
                                  walk->middle.v + walk->next / across - walk->rings};
        walk->next++;
        if (!vxsi_globe_fold_square(&square, side))
            continue;
        walk->distance = walk->lattice->radius * vxsi_point_distance(middle_of(walk->lattice, square), walk->up);
        walk->anchor = (uint32_t)(1 + ((int64_t)square.face * side + square.v) * side + square.u);
        if (walk->distance <= walk->within)
            return true;
    }
    return false;
}

uint32_t vxsi_anchor_nearest(const vxsi_lattice *lattice, vxs_point point, double *distance) {
    uint32_t nearest = 0;
    double least = INFINITY;
    for (vxsi_anchor_walk walk = vxsi_anchors_round(lattice, point, VXSI_ANCHOR_REACH); vxsi_anchor_walk_next(&walk);)
        if (walk.distance < least)
            least = walk.distance, nearest = walk.anchor;
    if (distance)
        *distance = least;
    return nearest;
}
