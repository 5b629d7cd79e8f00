// Divides a Voronoi cell by the planes of the facets in it, until no facet passes through any room.
#include "fracture/shard.h"

enum { FEW_SCRAPS = 64 };

typedef struct scrap_corner {
    uint32_t point;
    uint32_t plane; ///< Of the edge that starts at it.
} scrap_corner;

/// The convex part of a facet that lies in one room.
typedef struct scrap {
    vxsi_coat source;
    vxsi_run corners;
} scrap;

typedef VXSI_LIST_OF(scrap) scrap_list;

typedef struct chore {
    uint32_t room;
    scrap_list scraps;
} chore;

typedef struct carver {
    vxsi_cell *cell;
    vxsi_rooms *rooms;
    VXSI_LIST_OF(scrap_corner) corners;
    VXSI_LIST_OF(chore) chores;
} carver;

static vec corner_at(const carver *self, const scrap *piece, uint32_t corner) {
    return self->rooms->points.items[self->corners.items[piece->corners.first + corner].point].at;
}

static int lay_of_scrap(carver *self, const scrap *piece, uint32_t plane) {
    int lay = 0;
    for (uint32_t at = piece->corners.first; at < piece->corners.first + piece->corners.count; at++)
        lay |= vxsi_lay_of_side(vxsi_rooms_side(self->rooms, plane, self->corners.items[at].point));
    return lay;
}

/// Keeps the part on one `side` of a plane that the scrap lies across.
static bool clip_scrap(carver *self, scrap *piece, uint32_t plane, int side) {
    const vxsi_run whole = piece->corners;
    piece->corners.first = (uint32_t)self->corners.count;
    for (uint32_t at = 0; at < whole.count; at++) {
        const scrap_corner from = self->corners.items[whole.first + at];
        const uint32_t to = self->corners.items[whole.first + (at + 1) % whole.count].point;
        const int here = side * vxsi_rooms_side(self->rooms, plane, from.point);
        const int there = side * vxsi_rooms_side(self->rooms, plane, to);
        if (here >= 0 && !vxsi_push(self->corners, (scrap_corner){from.point, !here && there < 0 ? plane : from.plane}))
            return false;
        const scrap_corner crossing = {(uint32_t)self->rooms->points.count, here > 0 ? plane : from.plane};
        if (here * there < 0 && !(vxsi_rooms_add_crossing(self->rooms, piece->source.plane, from.plane, plane) &&
                                  vxsi_push(self->corners, crossing)))
            return false;
    }
    piece->corners.count = (uint32_t)self->corners.count - piece->corners.first;
    return true;
}

static double reach_from(const vxsi_rooms *rooms, vec site) {
    double reach = 0;
    for (size_t index = 0; index < rooms->corners.count; index++)
        reach = greater(reach, vec_distance(site, rooms->points.items[rooms->corners.items[index]].at));
    return reach;
}

/// Cuts the first room down to the points that are nearer to this site than to any other, and leaves it listed.
static bool bound_cell(vxsi_rooms *rooms, const vec *sites, uint32_t site_count, uint32_t site) {
    vxsi_ranked *others = calloc(site_count, sizeof *others);
    bool done = others && vxsi_rooms_list(rooms, VXSI_FIRST_ROOM);
    for (uint32_t index = 0; done && index < site_count; index++)
        others[index] = (vxsi_ranked){vec_distance(sites[index], sites[site]), index};
    if (done)
        vxsi_ranked_sort(others, site_count);
    for (uint32_t rank = 1; done && rank < site_count && others[rank].key < 2 * reach_from(rooms, sites[site]) + 1;
         rank++) {
        int lay = 0;
        done = vxsi_push(rooms->planes, vxsi_plane_between(sites[site], sites[others[rank].item])) &&
               vxsi_rooms_cut(rooms, VXSI_FIRST_ROOM, (uint32_t)rooms->planes.count - 1, &lay) &&
               (lay != VXSI_ACROSS || vxsi_rooms_list(rooms, VXSI_FIRST_ROOM));
    }
    free(others);
    return done;
}

/// Adds what lies in the first room of one facet.
static bool take_facet(carver *self, uint32_t index, scrap_list *scraps) {
    vxsi_rooms *rooms = self->rooms;
    const vxsi_solid *solid = self->cell->solid;
    const vxsi_facet *facet = &solid->facets.items[index];
    const size_t point_count = rooms->points.count;
    const scrap whole = {{index, (uint32_t)rooms->planes.count}, {(uint32_t)self->corners.count, 3}};
    if (!vxsi_push(rooms->planes, facet->plane))
        return false;
    for (int edge = 0; edge < 3; edge++) {
        const scrap_corner corner = {(uint32_t)rooms->points.count, (uint32_t)rooms->planes.count};
        if (!vxsi_push(rooms->planes, vxsi_facet_rim(solid, facet, edge, vec_longest_axis(facet->plane.normal))) ||
            !vxsi_rooms_add_point(rooms, vxsi_point_at(vxsi_facet_corner(solid, facet, edge))) ||
            !vxsi_push(self->corners, corner))
            return false;
    }
    scrap piece = whole;
    const vxsi_run walls = rooms->rooms.items[VXSI_FIRST_ROOM].walls;
    for (uint32_t member = walls.first; member < walls.first + walls.count; member++) {
        const uint32_t plane = rooms->walls.items[rooms->members.items[member]].plane;
        const int lay = lay_of_scrap(self, &piece, plane);
        if (!(lay & VXSI_BEHIND)) {
            rooms->points.count = rooms->notes.count = point_count;
            rooms->planes.count = whole.source.plane;
            self->corners.count = whole.corners.first;
            return true;
        }
        if (lay == VXSI_ACROSS && !clip_scrap(self, &piece, plane, -1))
            return false;
    }
    return vxsi_push(*scraps, piece);
}

static bool take_facets(carver *self, scrap_list *scraps) {
    const vxsi_solid *solid = self->cell->solid;
    bounds box = NO_BOUNDS;
    for (size_t index = 0; index < self->rooms->corners.count; index++)
        bounds_add(&box, self->rooms->points.items[self->rooms->corners.items[index]].at);
    for (uint32_t index = 0; index < solid->facets.count; index++)
        if (bounds_meet(&solid->facets.items[index].box, &box, 1) && !take_facet(self, index, scraps))
            return false;
    return true;
}

/// Looks for an upright or level plane that parts many scraps evenly, so that no facet's plane reaches far. It lies
/// between lattice points, and so holds no facet.
static bool find_even_cut(const carver *self, const scrap_list *scraps, vxsi_plane *plane) {
    vec middle = vec_of(0, 0, 0);
    for (const scrap *piece = scraps->items; piece < scraps->items + scraps->count; piece++)
        for (uint32_t corner = 0; corner < piece->corners.count; corner++)
            middle =
                vec_step(middle, corner_at(self, piece, corner), 1.0 / piece->corners.count / (double)scraps->count);
    middle = vec_round(middle);
    size_t behind[3] = {0}, ahead[3] = {0}, least = SIZE_MAX;
    for (const scrap *piece = scraps->items; piece < scraps->items + scraps->count; piece++) {
        bounds box = NO_BOUNDS;
        for (uint32_t corner = 0; corner < piece->corners.count; corner++)
            bounds_add(&box, corner_at(self, piece, corner));
        for (int axis = 0; axis < 3; axis++) {
            behind[axis] += box.low.on[axis] < middle.on[axis] + 0.75;
            ahead[axis] += box.high.on[axis] > middle.on[axis] + 0.25;
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        const size_t most = behind[axis] > ahead[axis] ? behind[axis] : ahead[axis];
        const size_t cost = most + behind[axis] + ahead[axis];
        if (8 * most <= 7 * scraps->count && cost < least) {
            least = cost;
            *plane = vxsi_plane_between(middle, vec_add(middle, vec_along(axis, 1)));
        }
    }
    return least != SIZE_MAX;
}

static uint32_t plane_of_largest(const carver *self, const scrap_list *scraps) {
    double largest = -1;
    uint32_t plane = 0;
    for (const scrap *piece = scraps->items; piece < scraps->items + scraps->count; piece++) {
        vec area = vec_of(0, 0, 0);
        for (uint32_t corner = 2; corner < piece->corners.count; corner++)
            area = vec_add(area, vec_normal(corner_at(self, piece, 0), corner_at(self, piece, corner - 1),
                                            corner_at(self, piece, corner)));
        if (vec_dot(area, area) > largest) {
            largest = vec_dot(area, area);
            plane = piece->source.plane;
        }
    }
    return plane;
}

/// Shares the scraps between the two sides of the last wall, and coats it with those that lie in it.
static bool share_scraps(carver *self, const scrap_list *scraps, chore sides[2]) {
    vxsi_wall *wall = &self->rooms->walls.items[self->rooms->walls.count - 1];
    wall->coat.first = (uint32_t)self->cell->coats.count;
    for (const scrap *piece = scraps->items; piece < scraps->items + scraps->count; piece++) {
        const int lay = piece->source.plane == wall->plane ? 0 : lay_of_scrap(self, piece, wall->plane);
        if (!lay && !vxsi_push(self->cell->coats, piece->source))
            return false;
        wall->coat.count += !lay;
        for (int ahead = 0; ahead < 2; ahead++) {
            scrap part = *piece;
            if ((lay == VXSI_ACROSS && !clip_scrap(self, &part, wall->plane, ahead ? 1 : -1)) ||
                (lay & (ahead ? VXSI_IN_FRONT : VXSI_BEHIND) && !vxsi_push(sides[ahead].scraps, part)))
                return false;
        }
    }
    return true;
}

static bool do_chore(carver *self, const chore *next) {
    vxsi_rooms *rooms = self->rooms;
    if (!vxsi_rooms_list(rooms, next->room))
        return false;
    if (!next->scraps.count) {
        const vxsi_place inside = {rooms->points.items, rooms->corners.items, rooms->corners.count};
        rooms->rooms.items[next->room].is_solid = vxsi_solid_holds(self->cell->solid, inside, &rooms->effort);
        return true;
    }
    vxsi_plane even;
    const bool is_even = next->scraps.count > FEW_SCRAPS && find_even_cut(self, &next->scraps, &even);
    const uint32_t plane = is_even ? (uint32_t)rooms->planes.count : plane_of_largest(self, &next->scraps);
    const uint32_t ahead = (uint32_t)rooms->rooms.count;
    // There are scraps on both sides of the plane, or one in it that is not on a wall. So it does cut the room.
    return (!is_even || vxsi_push(rooms->planes, even)) && vxsi_rooms_cut(rooms, next->room, plane, &(int){0}) &&
           vxsi_push(self->chores, (chore){.room = next->room}) && vxsi_push(self->chores, (chore){.room = ahead}) &&
           share_scraps(self, &next->scraps, self->chores.items + self->chores.count - 2);
}

bool vxsi_cell_carve(vxsi_cell *cell, const vec *sites, uint32_t site_count, uint32_t site) {
    carver self = {.cell = cell, .rooms = &cell->rooms};
    const vec margin = vec_of(2, 2, 2);
    const bounds box = {vec_sub(cell->solid->box.low, margin), vec_add(cell->solid->box.high, margin)};
    bool done = vxsi_rooms_begin(self.rooms, box) && bound_cell(self.rooms, sites, site_count, site) &&
                vxsi_push(self.chores, (chore){.room = VXSI_FIRST_ROOM}) &&
                take_facets(&self, &self.chores.items[0].scraps);
    while (self.chores.count) {
        const chore next = self.chores.items[--self.chores.count];
        done = done && vxsi_cell_can_go_on(cell) && do_chore(&self, &next);
        free(next.scraps.items);
    }
    free(self.chores.items);
    free(self.corners.items);
    return done;
}
