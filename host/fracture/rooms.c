#include "fracture/rooms.h"

bool vxsi_rooms_add_point(vxsi_rooms *self, vxsi_exact_point point) {
    return vxsi_push(self->points, point) && vxsi_push(self->notes, (vxsi_point_note){.plane = VXSI_NONE});
}

bool vxsi_rooms_add_crossing(vxsi_rooms *self, uint32_t a, uint32_t b, uint32_t c) {
    enum { TESTS_A_POINT_COSTS = 50 };
    const vxsi_plane *planes = self->planes.items;
    self->effort += TESTS_A_POINT_COSTS;
    return vxsi_rooms_add_point(self, vxsi_point_where(&planes[a], &planes[b], &planes[c]));
}

int vxsi_rooms_side(vxsi_rooms *self, uint32_t plane, uint32_t point) {
    vxsi_point_note *note = &self->notes.items[point];
    self->effort++;
    if (note->plane != plane) {
        note->plane = plane;
        note->side = vxsi_side(&self->planes.items[plane], &self->points.items[point]);
    }
    return note->side;
}

/// A corner's bits say on which axes it is high. Wall 2a + s is the low or high one on axis a, and edge 4a + s + 2t
/// runs along a, low or high on the next two axes.
static bool add_box_axis(vxsi_rooms *self, bounds box, uint32_t axis) {
    const uint32_t next = (axis + 1) % 3, last = (axis + 2) % 3;
    bool done = true;
    for (uint32_t bits = 0; done && bits < 4; bits++) {
        const uint32_t start = (bits & 1) << next | (bits >> 1) << last;
        done = vxsi_push(self->edges, (vxsi_edge){{start, start | 1U << axis},
                                                  .planes = {2 * next + (bits & 1), 2 * last + (bits >> 1)}});
    }
    for (uint32_t high = 0; done && high < 2; high++) {
        const uint32_t wall = 2 * axis + high, first = (uint32_t)self->uses.count;
        const uint32_t round[4] = {2 * (4 * next + 2 * high), 2 * (4 * last + high + 2),
                                   2 * (4 * next + 1 + 2 * high) + 1, 2 * (4 * last + high) + 1};
        for (int at = 0; done && at < 4; at++)
            done = vxsi_push(self->uses, round[at] ^ !high);
        done = done &&
               vxsi_push(self->planes,
                         vxsi_plane_through(high ? box.high : box.low, vec_along((int)axis, high ? 1 : -1))) &&
               vxsi_push(self->walls, (vxsi_wall){wall, {first, 4}, .rooms = {VXSI_FIRST_ROOM, VXSI_OUTSIDE_ROOM}}) &&
               vxsi_push(self->members, wall);
    }
    return done;
}

bool vxsi_rooms_begin(vxsi_rooms *self, bounds box) {
    bool done = vxsi_push(self->rooms, (vxsi_room){0}) && vxsi_push(self->rooms, (vxsi_room){.walls = {0, 6}});
    for (int bits = 0; done && bits < 8; bits++)
        done = vxsi_rooms_add_point(
            self, vxsi_point_at(vec_of((bits & 1 ? box.high : box.low).x, (bits & 2 ? box.high : box.low).y,
                                       (bits & 4 ? box.high : box.low).z)));
    for (uint32_t axis = 0; done && axis < 3; axis++)
        done = add_box_axis(self, box, axis);
    return done;
}

void vxsi_rooms_free(vxsi_rooms *self) {
    void *lists[] = {self->planes.items, self->points.items, self->notes.items,   self->edges.items,  self->walls.items,
                     self->rooms.items,  self->uses.items,   self->members.items, self->corners.items};
    for (size_t index = 0; index < sizeof lists / sizeof *lists; index++)
        free(lists[index]);
}

/// Moves a run to the end of its list, where it can grow.
static bool move_to_end(vxsi_numbers *list, vxsi_run *run) {
    if (run->first + run->count == list->count)
        return true;
    const uint32_t first = run->first;
    run->first = (uint32_t)list->count;
    for (uint32_t index = 0; index < run->count; index++)
        if (!vxsi_push(*list, list->items[first + index]))
            return false;
    return true;
}

static bool append(vxsi_numbers *list, vxsi_run *run, uint32_t number) {
    if (!move_to_end(list, run) || !vxsi_push(*list, number))
        return false;
    run->count++;
    return true;
}

bool vxsi_rooms_refresh_wall(vxsi_rooms *self, uint32_t wall) {
    vxsi_run *run = &self->walls.items[wall].edges;
    for (uint32_t index = 0; index < run->count;) {
        const uint32_t use = self->uses.items[run->first + index], halves = self->edges.items[use / 2].halves;
        if (!halves) {
            index++;
            continue;
        }
        self->uses.items[run->first + index] = 2 * halves + use % 2;
        if (!append(&self->uses, run, 2 * (halves + 1) + use % 2))
            return false;
    }
    return true;
}

static bool refresh_members(vxsi_rooms *self, vxsi_run *run) {
    for (uint32_t index = 0; index < run->count;) {
        const uint32_t halves = self->walls.items[self->members.items[run->first + index]].halves;
        if (!halves) {
            index++;
            continue;
        }
        self->members.items[run->first + index] = halves;
        if (!append(&self->members, run, halves + 1))
            return false;
    }
    return true;
}

bool vxsi_rooms_list(vxsi_rooms *self, uint32_t room) {
    vxsi_run *walls = &self->rooms.items[room].walls;
    self->corners.count = 0;
    self->listings++;
    if (!refresh_members(self, walls))
        return false;
    for (uint32_t member = walls->first; member < walls->first + walls->count; member++) {
        if (!vxsi_rooms_refresh_wall(self, self->members.items[member]))
            return false;
        const vxsi_run edges = self->walls.items[self->members.items[member]].edges;
        for (uint32_t at = edges.first; at < edges.first + edges.count; at++) {
            const uint32_t point = vxsi_rooms_start(self, self->uses.items[at]);
            if (self->notes.items[point].listing != self->listings && !vxsi_push(self->corners, point))
                return false;
            self->notes.items[point].listing = self->listings;
        }
    }
    return true;
}

static int lay_of_use(vxsi_rooms *self, uint32_t use, uint32_t plane) {
    return vxsi_lay_of_side(vxsi_rooms_side(self, plane, vxsi_rooms_start(self, use))) |
           vxsi_lay_of_side(vxsi_rooms_side(self, plane, vxsi_rooms_start(self, use ^ 1)));
}

static int lay_of_wall(vxsi_rooms *self, uint32_t wall, uint32_t plane) {
    const vxsi_run edges = self->walls.items[wall].edges;
    int lay = 0;
    for (uint32_t at = edges.first; at < edges.first + edges.count; at++)
        lay |= vxsi_lay_of_side(vxsi_rooms_side(self, plane, vxsi_rooms_start(self, self->uses.items[at])));
    return lay;
}

static bool halve_edge(vxsi_rooms *self, uint32_t edge, uint32_t plane) {
    vxsi_edge first = self->edges.items[edge], second = first;
    const uint32_t middle = first.ends[1] = second.ends[0] = (uint32_t)self->points.count;
    self->edges.items[edge].halves = (uint32_t)self->edges.count;
    if (!vxsi_rooms_add_crossing(self, first.planes[0], first.planes[1], plane))
        return false;
    self->notes.items[middle].plane = plane;
    return vxsi_push(self->edges, first) && vxsi_push(self->edges, second);
}

/// Adds the half of a wall on one side. Its last edge is the last of `edges`, whose ends the half behind sets.
static bool add_half(vxsi_rooms *self, vxsi_wall half, uint32_t plane, int lay) {
    const vxsi_run whole = half.edges;
    const uint32_t seam = (uint32_t)self->edges.count - 1;
    half.edges = (vxsi_run){(uint32_t)self->uses.count, 0};
    for (uint32_t at = whole.first; at < whole.first + whole.count; at++) {
        const uint32_t use = self->uses.items[at];
        if (lay_of_use(self, use, plane) != lay)
            continue;
        for (uint32_t end = 0; lay == VXSI_BEHIND && end < 2; end++)
            if (!vxsi_rooms_side(self, plane, vxsi_rooms_start(self, use ^ end)))
                self->edges.items[seam].ends[!end] = vxsi_rooms_start(self, use ^ end);
        if (!append(&self->uses, &half.edges, use))
            return false;
    }
    return append(&self->uses, &half.edges, 2 * seam + (lay == VXSI_IN_FRONT)) && vxsi_push(self->walls, half);
}

bool vxsi_rooms_cut_wall(vxsi_rooms *self, uint32_t wall, uint32_t plane, int *lay) {
    if (!vxsi_rooms_refresh_wall(self, wall))
        return false;
    *lay = lay_of_wall(self, wall, plane);
    if (*lay != VXSI_ACROSS)
        return true;
    const vxsi_run edges = self->walls.items[wall].edges;
    for (uint32_t at = edges.first; at < edges.first + edges.count; at++)
        if (lay_of_use(self, self->uses.items[at], plane) == VXSI_ACROSS &&
            !halve_edge(self, self->uses.items[at] / 2, plane))
            return false;
    if (!vxsi_rooms_refresh_wall(self, wall))
        return false;
    const vxsi_wall whole = self->walls.items[wall];
    self->walls.items[wall].halves = (uint32_t)self->walls.count;
    return vxsi_push(self->edges, (vxsi_edge){.planes = {whole.plane, plane}}) &&
           add_half(self, whole, plane, VXSI_BEHIND) && add_half(self, whole, plane, VXSI_IN_FRONT);
}

/// Adds to `lid` the edges of a wall that lie in its plane, running back along them as seen from outside `room`.
static bool trace_lid(vxsi_rooms *self, uint32_t wall, uint32_t room, vxsi_wall *lid) {
    const vxsi_wall *beside = &self->walls.items[wall];
    for (uint32_t at = beside->edges.first; at < beside->edges.first + beside->edges.count; at++) {
        const uint32_t use = self->uses.items[at];
        if (!lay_of_use(self, use, lid->plane) && !append(&self->uses, &lid->edges, use ^ (beside->rooms[0] == room)))
            return false;
    }
    return true;
}

/// No wall of the room lies across the plane any more.
static bool part_room(vxsi_rooms *self, uint32_t room, uint32_t plane) {
    const uint32_t ahead = (uint32_t)self->rooms.count, lid_number = (uint32_t)self->walls.count;
    const vxsi_run whole = self->rooms.items[room].walls;
    vxsi_run kept = {whole.first, 0}, moved = {(uint32_t)self->members.count, 0};
    vxsi_wall lid = {plane, {(uint32_t)self->uses.count, 0}, .rooms = {room, ahead}};
    for (uint32_t member = whole.first; member < whole.first + whole.count; member++) {
        const uint32_t wall = self->members.items[member];
        if (lay_of_wall(self, wall, plane) == VXSI_BEHIND) {
            self->members.items[kept.first + kept.count++] = wall;
            if (!trace_lid(self, wall, room, &lid))
                return false;
            continue;
        }
        uint32_t *rooms = self->walls.items[wall].rooms;
        rooms[rooms[1] == room] = ahead;
        if (!append(&self->members, &moved, wall))
            return false;
    }
    self->members.items[kept.first + kept.count++] = lid_number; // Some wall has moved out, and left its place.
    self->rooms.items[room].walls = kept;
    return append(&self->members, &moved, lid_number) && vxsi_push(self->walls, lid) &&
           vxsi_push(self->rooms, (vxsi_room){.walls = moved});
}

bool vxsi_rooms_cut(vxsi_rooms *self, uint32_t room, uint32_t plane, int *lay) {
    *lay = 0;
    for (size_t index = 0; index < self->corners.count; index++)
        *lay |= vxsi_lay_of_side(vxsi_rooms_side(self, plane, self->corners.items[index]));
    if (*lay != VXSI_ACROSS)
        return true;
    vxsi_run *walls = &self->rooms.items[room].walls;
    for (uint32_t member = walls->first; member < walls->first + walls->count; member++)
        if (!vxsi_rooms_cut_wall(self, self->members.items[member], plane, &(int){0}))
            return false;
    return refresh_members(self, walls) && part_room(self, room, plane);
}
