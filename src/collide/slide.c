// A wall along the grid takes away one component of a move. A slanting wall is a flight of short faces, in whose
// notches that would leave a body stuck. So a short face is measured, with the run of open cells past its end, for the
// wall's true direction; the body then goes round it as fast as it would slide along that.
#include "collide/slide.h"

enum { LONGEST_FACE = 3, LONGEST_RUN = 4, MOST_LEGS = 256 };

VXSI_INLINE int32_t cell_along(const vxsi_pose *pose, uint32_t axis) {
    return axis ? pose->place.z : pose->place.x;
}

void vxsi_slider_log(const vxsi_slider *self) {
    vxsi_trail_extend(self->trail, vxsi_pose_stance(self->view, self->walker, &self->pose));
}

void vxsi_slider_stop(vxsi_slider *self, const int64_t to[2], uint32_t axis, bool is_entering) {
    const int64_t from = self->at[axis], run = to[axis] - from;
    const int64_t inset = is_entering ? 0 : VXSI_INSET, start = vxsi_cell_start(cell_along(&self->pose, axis));
    const int64_t edge = (run > 0) == is_entering ? start + inset : start + VXSI_CELL_UNITS - vxsi_max64(inset, 1);
    const int64_t stop = vxsi_clamp64(edge, vxsi_min64(from, to[axis]), vxsi_max64(from, to[axis]));
    VXSI_KNOWN(run != 0); // It crosses a grid line along that axis.
    const int64_t aside = self->at[!axis] + (to[!axis] - self->at[!axis]) * (stop - from) / run;
    const int64_t other_start = vxsi_cell_start(cell_along(&self->pose, !axis));
    self->at[axis] = stop;
    self->at[!axis] = vxsi_clamp64(aside, other_start, other_start + VXSI_CELL_UNITS - 1);
}

/// A step that keeps a standing body on its feet.
static bool look(const vxsi_slider *self, vxsi_pose *pose, uint32_t way) {
    vxsi_pose next;
    if (!vxsi_pose_step(self->view, self->walker, pose, way, true, &next) || next.stands != pose->stands)
        return false;
    *pose = next;
    return true;
}

/// One side of the face that a body has met.
typedef struct flank {
    int32_t cells; // Along it, besides the body's own.
    int32_t run;   // Open cells ahead, just past its end. 0 if it ends in a notch, or not within sight.
} flank;

static flank measure_flank(const vxsi_slider *self, uint32_t way, uint32_t side) {
    flank found = {0, 0};
    for (vxsi_pose along = self->pose; found.cells < LONGEST_FACE && look(self, &along, side); found.cells++) {
        for (vxsi_pose ahead = along; found.run < LONGEST_RUN && look(self, &ahead, way);)
            found.run++;
        if (found.run)
            break;
    }
    return found;
}

typedef struct detour {
    uint32_t side;
    int32_t cells; // To that side, until the way ahead is open.
    int64_t reach; // How far the move takes the body along the grid's lines. 0: there is no detour.
} detour;

static detour find_detour(const vxsi_slider *self, uint32_t way, const int64_t left[2]) {
    const uint32_t axis = way & 1, sides[] = {!axis, 2 + !axis};
    flank flanks[2];
    detour best = {0};
    for (int index = 0, face = 1; index < 2; index++) {
        flanks[index] = measure_flank(self, way, sides[index]);
        if ((face += flanks[index].cells) > LONGEST_FACE)
            return best;
    }
    const int64_t face = flanks[0].cells + 1 + flanks[1].cells;
    for (int index = 0; index < 2; index++) {
        const int64_t run = flanks[index].run, aside = index ? -left[!axis] : left[!axis];
        const int64_t reach = (vxsi_abs64(left[axis]) * run + aside * face) * (run + face) / (run * run + face * face);
        if (run && reach > best.reach)
            best = (detour){sides[index], flanks[index].cells + 1, reach};
    }
    best.reach = vxsi_min64(best.reach, vxsi_whole_length(left[0], left[1]));
    return best;
}

/// Goes along one way to just inside the cell that is so many on, or as far as `*reach` allows, and takes from that.
static void advance(vxsi_slider *self, uint32_t way, int32_t cells, int64_t *reach) {
    const uint32_t axis = way & 1;
    const int32_t sign = way < VXSI_WEST ? 1 : -1;
    const int64_t goal = vxsi_keep_inside(self->at[axis], cell_along(&self->pose, axis) + sign * cells, 1, VXSI_INSET);
    const int64_t length = vxsi_min64(vxsi_abs64(goal - self->at[axis]), *reach);
    int64_t move[2] = {0, 0};
    move[axis] = sign * length;
    vxsi_slider_follow(self, move);
    *reach -= length;
}

void vxsi_slider_slide(vxsi_slider *self, uint32_t way, int64_t left[2]) {
    self->met_wall = true;
    for (int leg = 0; way != VXSI_ARRIVED && leg < MOST_LEGS; leg++) {
        const detour round = find_detour(self, way, left);
        if (round.reach) {
            int64_t reach = round.reach;
            advance(self, round.side, round.cells, &reach);
            advance(self, way, 1, &reach);
            left[0] = left[0] * reach / round.reach;
            left[1] = left[1] * reach / round.reach;
        } else {
            left[way & 1] = 0;
        }
        self->is_stopped[way & 1] = !round.reach;
        const int64_t to[] = {self->at[0] + left[0], self->at[1] + left[1]};
        way = vxsi_slider_follow(self, left);
        left[0] = to[0] - self->at[0];
        left[1] = to[1] - self->at[1];
    }
}
