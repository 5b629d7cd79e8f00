// Pulling a route taut. The corridor says where it may turn, and sweeps of the body say where it must.
#include "base/real.h"
#include "flight/flier.h"

enum { MOST_TRIES = 8, MOST_ROUNDS = 4 };

/// The share of a leg's mean length that moving a turn must be able to save.
static const double TRIFLE = 0.04;

typedef struct vector {
    double at[VXSI_AXES];
} vector;

typedef struct smoother {
    const vxsi_space *space;
    const vxsi_face *faces;
    double scale[VXSI_AXES]; // Cells in a position unit.
    double trifle;           // Cells that are not worth a sweep.
} smoother;

static smoother smoother_of(const vxsi_space *space, const vxsi_face *faces) {
    return (smoother){
        space, faces, {1.0 / VXSI_CELL_UNITS, (double)space->step / VXSI_STEP_UNITS, 1.0 / VXSI_CELL_UNITS}, 0};
}

VXSI_INLINE vector vector_of(const vxsi_feet *feet) {
    return (vector){{(double)feet->at[VXSI_X], (double)feet->at[VXSI_Y], (double)feet->at[VXSI_Z]}};
}

/// The nearest position.
VXSI_INLINE vxsi_feet feet_of(const vector *point) {
    return (vxsi_feet){{vxsi_round_down(point->at[VXSI_X] + 0.5), vxsi_round_down(point->at[VXSI_Y] + 0.5),
                        vxsi_round_down(point->at[VXSI_Z] + 0.5)}};
}

VXSI_INLINE double distance(const smoother *self, const vector *a, const vector *b) {
    double sum = 0;
    for (int axis = 0; axis < VXSI_AXES; axis++) {
        const double run = (b->at[axis] - a->at[axis]) * self->scale[axis];
        sum += run * run;
    }
    return __builtin_sqrt(sum);
}

static double length_by(const smoother *self, const vxsi_feet *a, const vxsi_feet *by, const vxsi_feet *b) {
    const vector from = vector_of(a), turn = vector_of(by), to = vector_of(b);
    return distance(self, &from, &turn) + distance(self, &turn, &to);
}

VXSI_INLINE double clamp(double value, double low, double high) {
    return vxsi_fmin(vxsi_fmax(value, low), high);
}

VXSI_INLINE double share_of(double before, double after) {
    return before > 0 ? before / (before + after) : 0;
}

/// Finds the point of a face by which the way from `a` to `b` is about shortest. True if it lies on the straight line.
VXSI_INLINE bool cross_face(const smoother *self, const vxsi_face *face, const vector *a, const vector *b, vector *by) {
    const double before = face->low[face->axis] - a->at[face->axis], after = b->at[face->axis] - face->low[face->axis];
    const double share = share_of(__builtin_fabs(before), __builtin_fabs(after));
    int free_axis = -1, free_count = 0;
    for (int axis = 0; axis < VXSI_AXES; axis++) {
        const double wanted = a->at[axis] + (b->at[axis] - a->at[axis]) * share;
        by->at[axis] = clamp(wanted, face->low[axis], face->high[axis]);
        if (axis != face->axis && by->at[axis] == wanted) {
            free_axis = axis;
            free_count++;
        }
    }
    if (free_count != 1)
        return free_count == 2 && before * after >= 0;
    // It lies on an edge. Unfolded about that, the way is straight.
    vector level_a = *a, level_b = *b;
    level_a.at[free_axis] = level_b.at[free_axis] = by->at[free_axis];
    const double along = share_of(distance(self, &level_a, by), distance(self, by, &level_b));
    by->at[free_axis] = clamp(a->at[free_axis] + (b->at[free_axis] - a->at[free_axis]) * along, face->low[free_axis],
                              face->high[free_axis]);
    return false;
}

/// Finds the face between two turns that asks for the longest detour. False if the straight line crosses them all.
static bool find_worst_face(const smoother *self, const vxsi_turn_point *from, const vxsi_turn_point *to,
                            vxsi_turn_point *worst) {
    const vector a = vector_of(&from->feet), b = vector_of(&to->feet);
    double longest = -1;
    for (uint32_t face = from->face + 1; face < to->face; face++) {
        vector by;
        if (cross_face(self, &self->faces[face], &a, &b, &by))
            continue;
        const double length = distance(self, &a, &by) + distance(self, &by, &b);
        if (length > longest) {
            longest = length;
            *worst = (vxsi_turn_point){feet_of(&by), face, true, false};
        }
    }
    return longest >= 0;
}

static vxsi_turn_point turn_at_point(const smoother *self, size_t face) {
    const double *at = self->faces[face].low;
    return (vxsi_turn_point){
        {{(int64_t)at[VXSI_X], (int64_t)at[VXSI_Y], (int64_t)at[VXSI_Z]}}, (uint32_t)face, true, true};
}

/// Splits the line at its worst face, and each part likewise, until all are clear. The whole line is known not to be.
static bool pin_route(vxs_flier *flier, const smoother *self) {
    vxsi_turns *turns = &flier->turns, *pending = &flier->pending;
    if (!vxsi_array_reserve(&flier->allocator, turns, flier->faces.count) ||
        !vxsi_array_reserve(&flier->allocator, pending, flier->faces.count))
        return false;
    turns->items[0] = turn_at_point(self, 0);
    pending->items[0] = turn_at_point(self, flier->faces.count - 1);
    for (turns->count = pending->count = 1; pending->count;) {
        vxsi_turn_point *from = &turns->items[turns->count - 1], *to = &pending->items[pending->count - 1];
        const bool is_whole = turns->count + pending->count == 2;
        vxsi_turn_point worst;
        if (find_worst_face(self, from, to, &worst) &&
            (is_whole || !vxsi_way_is_clear(self->space, &from->feet, &to->feet))) {
            from->is_needed = to->is_needed = false;
            pending->items[pending->count++] = worst;
        } else {
            turns->items[turns->count++] = pending->items[--pending->count];
        }
    }
    return true;
}

/// Moves a turn to `by`, if that saves enough and is clear.
static bool try_move(const smoother *self, const vxsi_feet *a, vxsi_feet *turn, const vxsi_feet *b, vxsi_feet by) {
    if (length_by(self, a, &by, b) > length_by(self, a, turn, b) - self->trifle / 2 ||
        !vxsi_way_is_clear(self->space, a, &by) || !vxsi_way_is_clear(self->space, &by, b))
        return false;
    *turn = by;
    return true;
}

static bool slide_on_face(const smoother *self, const vxsi_feet *a, vxsi_turn_point *turn, const vxsi_feet *b) {
    const vector from = vector_of(a), to = vector_of(b);
    vector by;
    cross_face(self, &self->faces[turn->face], &from, &to, &by);
    return try_move(self, a, &turn->feet, b, feet_of(&by));
}

/// Moves a turn along its leg toward `b`, for as far as it stays in sight of `a`. Most are tight already, so the first
/// try is the least move that would be worth while.
static bool slide_on_leg(const smoother *self, const vxsi_feet *a, vxsi_feet *turn, const vxsi_feet *b) {
    const vector origin = vector_of(a), from = vector_of(turn), to = vector_of(b);
    const double first_leg = distance(self, &origin, &from), leg = distance(self, &from, &to);
    const double chord = distance(self, &origin, &to), excess = first_leg + leg - chord;
    // A move saves less with each cell, from so much at first.
    const double rate = 1 - (chord * chord - first_leg * first_leg - leg * leg) / (2 * first_leg * leg + 0x1p-20);
    double low = 0, high = 1, saved = 0, most_saved = excess;
    double share = clamp(self->trifle / (rate * leg + 0x1p-20), 0x1p-8, 0.5);
    vxsi_feet seen = *turn;
    for (int tries = 0; tries < MOST_TRIES && most_saved - saved > self->trifle; tries++) {
        vector point;
        for (int axis = 0; axis < VXSI_AXES; axis++)
            point.at[axis] = from.at[axis] + (to.at[axis] - from.at[axis]) * share;
        const double saving = first_leg + share * leg - distance(self, &origin, &point);
        const vxsi_feet by = feet_of(&point);
        if (vxsi_way_is_clear(self->space, a, &by)) {
            seen = by;
            low = share;
            saved = saving;
        } else {
            high = share;
            most_saved = saving;
        }
        share = (low + high) / 2;
    }
    if (low == 0 || !vxsi_way_is_clear(self->space, &seen, b)) // Rounding has moved it off the leg.
        return false;
    *turn = seen;
    return true;
}

/// Drops or moves each turn that is not settled. False if all have stayed.
static bool tighten(const smoother *self, vxsi_turns *turns) {
    vxsi_turn_point *kept = turns->items, *last = turns->items + turns->count - 1;
    bool has_changed = false;
    for (vxsi_turn_point *turn = kept + 1; turn < last; turn++) {
        const vxsi_feet *a = &kept->feet, *b = &turn[1].feet;
        bool is_dropped = false, is_moved = false;
        if (!turn->is_settled) {
            is_dropped = !turn->is_needed && vxsi_way_is_clear(self->space, a, b);
            if (!is_dropped && length_by(self, a, &turn->feet, b) - length_by(self, a, a, b) > self->trifle) {
                is_moved = slide_on_face(self, a, turn, b);
                is_moved |= slide_on_leg(self, a, &turn->feet, b);
                is_moved |= slide_on_leg(self, b, &turn->feet, a);
            }
        }
        turn->is_needed = turn->is_settled = true;
        if (is_dropped || is_moved)
            kept->is_needed = kept->is_settled = turn[1].is_needed = turn[1].is_settled = false;
        has_changed |= is_dropped || is_moved;
        if (!is_dropped)
            *++kept = *turn;
    }
    *++kept = *last;
    turns->count = (size_t)(kept + 1 - turns->items);
    return has_changed;
}

double vxsi_turns_length(const vxsi_space *space, const vxsi_turns *turns) {
    const smoother self = smoother_of(space, NULL);
    double length = 0;
    for (size_t index = 1; index < turns->count; index++) {
        const vector a = vector_of(&turns->items[index - 1].feet), b = vector_of(&turns->items[index].feet);
        length += distance(&self, &a, &b);
    }
    return length;
}

bool vxsi_route_smooth(vxs_flier *flier) {
    smoother self = smoother_of(&flier->space, flier->faces.items);
    if (!pin_route(flier, &self))
        return false;
    self.trifle = TRIFLE * vxsi_turns_length(self.space, &flier->turns) / (double)flier->turns.count;
    for (int round = 0; round < MOST_ROUNDS && tighten(&self, &flier->turns);)
        round++;
    return true;
}
