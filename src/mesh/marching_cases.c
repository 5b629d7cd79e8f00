// The 256 cases of marching cubes, from one rule. On each side of a cell, the surface cuts off each run of air corners,
// so solid corners that lie across a side are joined. Both cells at a side draw the same cuts, which closes the mesh.
#include "mesh/smooth.h"

enum { EDGES = 12, NONE = EDGES };

static int edge_between(int from, int to) {
    const int axis = (from ^ to) >> 1;
    return 4 * axis + (from >> (axis + 1) % 3 & 1) + 2 * (from >> (axis + 2) % 3 & 1);
}

/// A bit for each of the cell's two sides that an edge lies on.
static int sides_of(int edge) {
    const int axis = edge / 4;
    return 1 << (2 * ((axis + 1) % 3) + (edge & 1)) | 1 << (2 * ((axis + 2) % 3) + (edge >> 1 & 1));
}

/// Notes which edge follows which along the cuts of one side, with the solid on the right as seen from outside.
static void cut_side(int solids, int axis, int is_high, int following[EDGES]) {
    const int u = 1 << (axis + 1) % 3, v = 1 << (axis + 2) % 3, base = is_high << axis;
    const int ring[4] = {base, base | (is_high ? u : v), base | u | v, base | (is_high ? v : u)};
    for (int first = 0; first < 4; first++) {
        const int before = ring[(first + 3) % 4];
        if (solids >> ring[first] & 1 || !(solids >> before & 1))
            continue;
        int last = first;
        while (!(solids >> ring[(last + 1) % 4] & 1))
            last = (last + 1) % 4;
        following[edge_between(ring[last], ring[(last + 1) % 4])] = edge_between(before, ring[first]);
    }
}

/// Whether a fan's inner lines all keep off the cell's sides, where the next cell might draw them too.
static bool stays_inside(const int *loop, int count, int apex) {
    for (int next = 2; next + 1 < count; next++)
        if (sides_of(loop[apex]) & sides_of(loop[(apex + next) % count]))
            return false;
    return true;
}

static void add_fan(vxsi_marching_case *made, const int *loop, int count) {
    int apex = 0;
    while (apex + 1 < count && !stays_inside(loop, count, apex))
        apex++;
    for (int next = 1; next + 1 < count; next++) {
        made->edges[made->edge_count++] = (uint8_t)loop[apex];
        made->edges[made->edge_count++] = (uint8_t)loop[(apex + next) % count];
        made->edges[made->edge_count++] = (uint8_t)loop[(apex + next + 1) % count];
    }
}

static vxsi_marching_case derive(int solids) {
    int following[EDGES];
    for (int edge = 0; edge < EDGES; edge++)
        following[edge] = NONE;
    for (int side = 0; side < 6; side++)
        cut_side(solids, side / 2, side % 2, following);
    vxsi_marching_case made = {0};
    for (int first = 0; first < EDGES; first++) {
        int loop[EDGES], count = 0;
        for (int edge = first; following[edge] != NONE; count++) {
            loop[count] = edge;
            edge = following[edge];
            following[loop[count]] = NONE;
        }
        add_fan(&made, loop, count);
    }
    return made;
}

void vxsi_marching_cases_derive(vxsi_marching_case cases[256]) {
    for (int solids = 0; solids < 256; solids++)
        cases[solids] = derive(solids);
}
