// What is inside: a place is, unless the surfaces that a ray up from it leaves and enters cancel out.
#include "fracture/solid.h"

enum { MOST_LISTINGS_A_FACET = 32 };

vxsi_plane vxsi_facet_rim(const vxsi_solid *solid, const vxsi_facet *facet, int edge, int axis) {
    const vec from = vxsi_facet_corner(solid, facet, edge), to = vxsi_facet_corner(solid, facet, edge + 1);
    const vec up = vec_along(axis, facet->plane.normal.on[axis] > 0 ? 1 : -1);
    return vxsi_plane_through(from, vec_cross(vec_sub(to, from), up));
}

static uint32_t square_along(const vxsi_solid *solid, int axis, double coordinate) {
    const double low = solid->box.low.on[axis], share = (coordinate - low) / (solid->box.high.on[axis] - low + 1);
    return (uint32_t)clamped(share * solid->side, 0, solid->side - 1);
}

static int side_of_place(const vxsi_plane *plane, vxsi_place place) {
    int side = 0;
    for (size_t index = 0; !side && index < place.count; index++)
        side = vxsi_side(plane, &place.points[place.order[index]]);
    return side;
}

/// Counts only the shells before `shell_end`.
static int winding_round(const vxsi_solid *solid, vxsi_place place, uint32_t shell_end, uint64_t *effort) {
    const vec at = place.points[place.order[0]].at;
    const bounds ray = {at, vec_of(at.x, INFINITY, at.z)};
    const uint32_t square = square_along(solid, 2, at.z) * solid->side + square_along(solid, 0, at.x);
    int winding = 0;
    *effort += (solid->starts[square + 1] - solid->starts[square]) / 2;
    for (uint32_t index = solid->starts[square]; index < solid->starts[square + 1]; index++) {
        const vxsi_facet *facet = &solid->facets.items[solid->listed[index]];
        if (facet->shell >= shell_end || !bounds_meet(&facet->box, &ray, 1))
            continue;
        const int upward = facet->plane.normal.y > 0 ? 1 : -1;
        bool is_hit = side_of_place(&facet->plane, place) != upward;
        for (int edge = 0; is_hit && edge < 3; edge++) {
            const vxsi_plane rim = vxsi_facet_rim(solid, facet, edge, 1);
            is_hit = side_of_place(&rim, place) < 0;
        }
        winding += is_hit ? upward * facet->weight : 0;
    }
    return winding;
}

static int winding_round_point(const vxsi_solid *solid, vec whole, uint32_t shell_end, uint64_t *effort) {
    vxsi_exact_point points[4] = {vxsi_point_at(whole)};
    for (int axis = 0; axis < 3; axis++)
        points[axis + 1] = vxsi_point_at(vec_add(whole, vec_along(axis, 1)));
    return winding_round(solid, (vxsi_place){points, (const uint32_t[]){0, 1, 2, 3}, 4}, shell_end, effort);
}

bool vxsi_solid_holds(const vxsi_solid *solid, vxsi_place place, uint64_t *effort) {
    return winding_round(solid, place, VXSI_NONE, effort) != 0;
}

bool vxsi_solid_holds_point(const vxsi_solid *solid, vec whole, uint64_t *effort) {
    return winding_round_point(solid, whole, VXSI_NONE, effort) != 0;
}

/// Returns how many listings the grid needs. With `cursors`, it also steps each square's on, and fills `listed` if set.
static uint64_t spread_facets(const vxsi_solid *solid, uint32_t *cursors, uint32_t *listed) {
    uint64_t total = 0;
    for (uint32_t index = 0; index < solid->facets.count; index++) {
        const vxsi_facet *facet = &solid->facets.items[index];
        if (facet->plane.normal.y == 0)
            continue;
        const uint32_t west = square_along(solid, 0, facet->box.low.x - 1);
        const uint32_t east = square_along(solid, 0, facet->box.high.x + 1);
        const uint32_t north = square_along(solid, 2, facet->box.low.z - 1);
        const uint32_t south = square_along(solid, 2, facet->box.high.z + 1);
        total += (uint64_t)(east - west + 1) * (south - north + 1);
        for (uint32_t row = north; cursors && row <= south; row++) {
            for (uint32_t square = row * solid->side + west; square <= row * solid->side + east; square++) {
                if (listed)
                    listed[cursors[square]] = index;
                cursors[square]++;
            }
        }
    }
    return total;
}

static bool build_grid(vxsi_fracture *task, vxsi_solid *solid) {
    solid->side = (uint32_t)sqrt((double)solid->facets.count) + 1;
    while (spread_facets(solid, NULL, NULL) > MOST_LISTINGS_A_FACET * solid->facets.count)
        solid->side = (solid->side + 1) / 2;
    const size_t squares = (size_t)solid->side * solid->side;
    solid->starts = vxsi_fracture_borrow(task, squares + 2, sizeof *solid->starts);
    if (!solid->starts)
        return false;
    solid->listed = vxsi_fracture_borrow(task, spread_facets(solid, solid->starts + 2, NULL), sizeof *solid->listed);
    if (!solid->listed)
        return false;
    for (size_t square = 2; square < squares + 2; square++)
        solid->starts[square] += solid->starts[square - 1];
    (void)spread_facets(solid, solid->starts + 1, solid->listed);
    return true;
}

typedef struct shell {
    double volume; ///< Six times it, and negative if the shell faces inward.
    uint32_t rank;
    bool is_body;
} shell;

/// Sets each facet's `shell`, and returns the shells in that order.
static shell *find_shells(vxsi_fracture *task, vxsi_solid *solid) {
    uint32_t *leaders = vxsi_fracture_borrow(task, solid->vertex_count, sizeof *leaders), count = 0;
    shell *by_leader = vxsi_fracture_borrow(task, solid->vertex_count, sizeof *by_leader);
    shell *shells = vxsi_fracture_borrow(task, solid->vertex_count, sizeof *shells);
    vxsi_ranked *order = vxsi_fracture_borrow(task, solid->vertex_count, sizeof *order);
    if (!leaders || !by_leader || !shells || !order)
        return NULL;
    for (uint32_t vertex = 0; vertex < solid->vertex_count; vertex++)
        leaders[vertex] = vertex;
    vxsi_facet *facets = solid->facets.items;
    for (size_t index = 0; index < solid->facets.count; index++)
        for (int corner = 1; corner < 3; corner++)
            vxsi_set_join(leaders, facets[index].corners[0], facets[index].corners[corner]);
    for (size_t index = 0; index < solid->facets.count; index++) {
        const uint32_t leader = facets[index].shell = vxsi_set_find(leaders, facets[index].corners[0]);
        by_leader[leader].volume +=
            vec_dot(vxsi_facet_normal(solid, &facets[index]),
                    vec_sub(vxsi_facet_corner(solid, &facets[index], 0), solid->vertices[leader]));
    }
    for (uint32_t vertex = 0; vertex < solid->vertex_count; vertex++)
        if (leaders[vertex] == vertex)
            order[count++] = (vxsi_ranked){-fabs(by_leader[vertex].volume), vertex};
    vxsi_ranked_sort(order, count);
    for (uint32_t rank = 0; rank < count; rank++) {
        by_leader[order[rank].item].rank = rank;
        shells[rank] = by_leader[order[rank].item];
    }
    for (size_t index = 0; index < solid->facets.count; index++)
        facets[index].shell = by_leader[facets[index].shell].rank;
    return shells;
}

/// A cavity lies wholly within larger shells that face the other way. Any other shell is a body, whichever way it
/// faces.
static bool weigh_shells(vxsi_fracture *task, vxsi_solid *solid, shell *shells) {
    uint64_t effort = 0;
    vxsi_facet *facets = solid->facets.items;
    for (const vxsi_facet *facet = facets; facet < facets + solid->facets.count; facet++) {
        shell *own = &shells[facet->shell];
        vec middle = vec_of(0, 0, 0);
        for (int corner = 0; corner < 4 && !own->is_body; corner++) {
            const vec at = corner < 3 ? vxsi_facet_corner(solid, facet, corner) : vec_round(middle);
            middle = vec_step(middle, at, 1.0 / 3);
            own->is_body = winding_round_point(solid, at, facet->shell, &effort) * own->volume >= 0;
        }
        if (effort > VXSI_MOST_EFFORT)
            return vxsi_fracture_fail(task, VXS_TOO_LARGE, VXSI_TOO_INTRICATE);
    }
    for (vxsi_facet *facet = facets; facet < facets + solid->facets.count; facet++)
        facet->weight = shells[facet->shell].is_body == (shells[facet->shell].volume >= 0) ? 1 : -1;
    return true;
}

bool vxsi_solid_index(vxsi_fracture *task, vxsi_solid *solid) {
    shell *shells = find_shells(task, solid);
    size_t kept = 0;
    for (size_t index = 0; index < solid->facets.count; index++) {
        vxsi_facet facet = solid->facets.items[index];
        facet.plane = vxsi_plane_through(vxsi_facet_corner(solid, &facet, 0), vxsi_facet_normal(solid, &facet));
        facet.weight = 1;
        facet.box = NO_BOUNDS;
        for (int corner = 0; corner < 3; corner++)
            bounds_add(&facet.box, vxsi_facet_corner(solid, &facet, corner));
        if (vec_length(facet.plane.normal) > 0)
            solid->facets.items[kept++] = facet;
    }
    solid->facets.count = kept;
    return shells && build_grid(task, solid) && weigh_shells(task, solid, shells);
}
