// Keeping a route taut while a search carries it from portal to portal.
#ifndef VXSI_BEAM_H
#define VXSI_BEAM_H

#include "nav/graph.h"

/// A place in plan, in cells from some origin close by.
typedef struct vxsi_flat {
    float at[2];
} vxsi_flat;

/// A route as far as a portal: to its last corner, and from there anywhere between two spots.
typedef struct vxsi_beam {
    vxsi_flat corner, left, right;
    float cost; // To the corner.
} vxsi_beam;

VXSI_INLINE float vxsi_flat_distance(vxsi_flat a, vxsi_flat b) {
    return vxsi_length_of(a.at[0] - b.at[0], a.at[1] - b.at[1]);
}

VXSI_INLINE float vxsi_flat_turn(vxsi_flat apex, vxsi_flat a, vxsi_flat b) {
    return (a.at[0] - apex.at[0]) * (b.at[1] - apex.at[1]) - (a.at[1] - apex.at[1]) * (b.at[0] - apex.at[0]);
}

VXSI_INLINE vxsi_flat vxsi_flat_from(vxsi_spot origin, vxsi_spot spot) {
    return (vxsi_flat){{(float)(spot.x - origin.x) / VXSI_CELL_UNITS, (float)(spot.z - origin.z) / VXSI_CELL_UNITS}};
}

VXSI_INLINE vxsi_spot vxsi_flat_spot(vxsi_spot origin, vxsi_flat flat) {
    return (vxsi_spot){origin.x + (int64_t)(flat.at[0] * VXSI_CELL_UNITS),
                       origin.z + (int64_t)(flat.at[1] * VXSI_CELL_UNITS)};
}

VXSI_INLINE vxsi_spot vxsi_rect_origin(const vxsi_rect *rect) {
    return (vxsi_spot){vxsi_cell_start(rect->corner[0]), vxsi_cell_start(rect->corner[1])};
}

/// Lowest first.
VXSI_INLINE void vxsi_portal_ends(const vxsi_rect *rect, const vxsi_portal *portal, vxsi_spot origin,
                                  vxsi_flat ends[2]) {
    ends[0] = vxsi_flat_from(origin, vxsi_spot_on_side(rect, portal->way, portal->offset, 0, 0));
    ends[1] = vxsi_flat_from(origin, vxsi_spot_on_side(rect, portal->way, portal->offset + portal->length, 0, 0));
}

/// One that may go any way from a spot.
VXSI_INLINE vxsi_beam vxsi_beam_at(vxsi_flat spot, float cost) {
    return (vxsi_beam){spot, spot, spot, cost};
}

VXSI_INLINE vxsi_flat vxsi_flat_move(vxsi_flat spot, const vxsi_rect *from, const vxsi_rect *to) {
    return (vxsi_flat){
        {spot.at[0] + (float)(from->corner[0] - to->corner[0]), spot.at[1] + (float)(from->corner[1] - to->corner[1])}};
}

/// From the origin of one rectangle to that of another.
VXSI_INLINE vxsi_beam vxsi_beam_move(vxsi_beam beam, const vxsi_rect *from, const vxsi_rect *to) {
    return (vxsi_beam){vxsi_flat_move(beam.corner, from, to), vxsi_flat_move(beam.left, from, to),
                       vxsi_flat_move(beam.right, from, to), beam.cost};
}

/// The beam itself if it lights a spot; else one from the edge that the route must go round. A cell costs `factor`.
VXSI_INLINE vxsi_beam vxsi_beam_bend(vxsi_beam beam, vxsi_flat spot, float factor) {
    const bool misses_left = vxsi_flat_turn(beam.corner, beam.left, spot) < 0;
    if (!misses_left && !(vxsi_flat_turn(beam.corner, beam.right, spot) > 0))
        return beam;
    const vxsi_flat corner = misses_left ? beam.left : beam.right;
    return vxsi_beam_at(corner, beam.cost + factor * vxsi_flat_distance(beam.corner, corner));
}

/// To a spot that it lights.
VXSI_INLINE float vxsi_beam_cost(const vxsi_beam *beam, vxsi_flat spot, float factor) {
    return beam->cost + factor * vxsi_flat_distance(beam->corner, spot);
}

/// To any spot.
VXSI_INLINE float vxsi_beam_cost_round(vxsi_beam beam, vxsi_flat spot, float factor) {
    const vxsi_beam bent = vxsi_beam_bend(beam, spot, factor);
    return vxsi_beam_cost(&bent, spot, factor);
}

/// Narrows a beam to a portal that it lights some of.
VXSI_INLINE vxsi_beam vxsi_beam_narrow(vxsi_beam beam, const vxsi_flat ends[2], uint32_t way) {
    const vxsi_flat left = ends[vxsi_left_end(way)], right = ends[!vxsi_left_end(way)];
    beam.left = vxsi_flat_turn(beam.corner, beam.left, left) >= 0 ? left : beam.left;
    beam.right = vxsi_flat_turn(beam.corner, beam.right, right) <= 0 ? right : beam.right;
    return beam;
}

/// Where the shortest way from (across, along) to a goal at the origin meets a portal on `line`, between `low` and
/// `high`. A goal on this side of the line is mirrored in it.
VXSI_INLINE float vxsi_entry_find(float across, float along, float line, float low, float high) {
    const float before = __builtin_fabsf(line - across), after = __builtin_fabsf(line);
    float entry = along * after / (before + after + 1e-6F);
    entry = entry > low ? entry : low;
    return entry < high ? entry : high;
}

/// The best spot of a portal between `corner` and `goal`, where a cell beyond it costs `ratio` times one before it.
/// Like light, a route then bends there.
VXSI_INLINE vxsi_flat vxsi_entry_aim(vxsi_flat corner, const vxsi_flat ends[2], uint32_t way, vxsi_flat goal,
                                     float ratio) {
    enum { HALVINGS = 7 };
    const uint32_t across = way & 1, along = !across;
    vxsi_flat entry = ends[0];
    float low = ends[0].at[along], high = ends[1].at[along];
    if (ratio == 1) {
        const float x = goal.at[across], z = goal.at[along];
        entry.at[along] =
            z + vxsi_entry_find(corner.at[across] - x, corner.at[along] - z, entry.at[across] - x, low - z, high - z);
        return entry;
    }
    for (int halving = 0; halving < HALVINGS; halving++) {
        entry.at[along] = (low + high) / 2;
        const float slope = (entry.at[along] - corner.at[along]) * vxsi_flat_distance(entry, goal) +
                            (entry.at[along] - goal.at[along]) * vxsi_flat_distance(entry, corner) * ratio;
        *(slope > 0 ? &high : &low) = entry.at[along];
    }
    return entry;
}

/// Carries a beam through a portal, from where a cell costs `factor` to where it costs `beyond`. Gives where its best
/// route to `goal` crosses.
VXSI_INLINE vxsi_beam vxsi_beam_shine(vxsi_beam from, const vxsi_flat ends[2], const vxsi_portal *portal,
                                      vxsi_flat goal, float factor, float beyond, vxsi_flat *entry) {
    *entry = vxsi_entry_aim(from.corner, ends, portal->way, goal, beyond / factor);
    const vxsi_beam bent = vxsi_beam_bend(from, *entry, factor);
    if (bent.cost != from.cost)
        *entry = vxsi_entry_aim(bent.corner, ends, portal->way, goal, beyond / factor);
    // After a drop, or a change of cost, the route may go any way.
    return portal->two_way && beyond == factor ? vxsi_beam_narrow(bent, ends, portal->way)
                                               : vxsi_beam_at(*entry, vxsi_beam_cost(&bent, *entry, factor));
}

#endif
