// One step of motion, in substeps. Contacts push one after another, starting from what they gave last time.
#include "fracture/body.h"

enum { SUBSTEPS = 4 };

#define FASTEST_RETREAT 0.5 // The speed at which an overlap is undone.

static vec spin_from(const vxsi_body *body, vec torque) {
    const vec own = quat_undo(body->pose.rotation, torque), *rows = body->inverse_inertia;
    return quat_apply(body->pose.rotation, vec_of(vec_dot(rows[0], own), vec_dot(rows[1], own), vec_dot(rows[2], own)));
}

static void prepare(const vxsi_body *a, const vxsi_body *b, vxsi_touch *touch) {
    for (vxsi_contact *contact = touch->contacts; contact < touch->contacts + touch->count; contact++) {
        const vec to_a = vec_sub(contact->at, a->pose.position);
        const vec to_b = vec_sub(vec_step(contact->at, touch->axes[0], contact->gap), b->pose.position);
        for (int axis = 0; axis < 3; axis++) {
            vxsi_push_line *line = &contact->lines[axis];
            line->arms[0] = vec_cross(to_a, touch->axes[axis]);
            line->arms[1] = vec_cross(to_b, touch->axes[axis]);
            line->spins[0] = spin_from(a, line->arms[0]);
            line->spins[1] = spin_from(b, line->arms[1]);
            line->mass = 1 / (a->inverse_mass + b->inverse_mass + vec_dot(line->arms[0], line->spins[0]) +
                              vec_dot(line->arms[1], line->spins[1]));
        }
    }
}

static inline void apply(vxsi_body *a, vxsi_body *b, vec axis, const vxsi_push_line *line, double impulse) {
    if (impulse == 0)
        return;
    a->velocity = vec_step(a->velocity, axis, -impulse * a->inverse_mass);
    a->spin = vec_step(a->spin, line->spins[0], -impulse);
    b->velocity = vec_step(b->velocity, axis, impulse * b->inverse_mass);
    b->spin = vec_step(b->spin, line->spins[1], impulse);
}

/// Makes the bodies part at `speed`, as far as an impulse within the limits can.
static inline void drive(vxsi_body *a, vxsi_body *b, vec axis, vxsi_push_line *line, double speed, double least,
                         double most) {
    const double now = vec_dot(axis, vec_sub(b->velocity, a->velocity)) + vec_dot(line->arms[1], b->spin) -
                       vec_dot(line->arms[0], a->spin);
    const double impulse = clamped(line->impulse + (speed - now) * line->mass, least, most);
    apply(a, b, axis, line, impulse - line->impulse);
    line->impulse = impulse;
}

static void solve(vxsi_body *a, vxsi_body *b, vxsi_touch *touch, double time, const double friction[2],
                  double retreat) {
    const double parted = vec_dot(touch->axes[0], vec_sub(b->moved, a->moved));
    for (vxsi_contact *contact = touch->contacts; contact < touch->contacts + touch->count; contact++) {
        vxsi_push_line *lines = contact->lines;
        const double gap =
            contact->gap + parted + vec_dot(lines[0].arms[1], b->turned) - vec_dot(lines[0].arms[0], a->turned);
        const double speed = gap > 0 ? -gap / time : clamped((-gap - VXSI_SLOP) * 0.1 / time, 0, retreat);
        drive(a, b, touch->axes[0], &lines[0], speed, 0, INFINITY);
        const double grip = lines[0].impulse * (b->inverse_mass > 0 ? friction[0] : friction[1]);
        for (int axis = 1; axis < 3; axis++)
            if (grip > 0 || lines[axis].impulse != 0)
                drive(a, b, touch->axes[axis], &lines[axis], 0, -grip, grip);
    }
}

static void solve_all(vxsi_body *bodies, uint32_t count, double time, const double friction[2], double retreat) {
    for (vxsi_body *body = bodies; body < bodies + count; body++)
        for (size_t index = 0; index < body->touches->count; index++)
            solve(body, &bodies[body->touches->items[index].other], &body->touches->items[index], time, friction,
                  retreat);
}

static void repeat_impulses(vxsi_body *bodies, vxsi_body *body) {
    for (size_t index = 0; index < body->touches->count; index++) {
        const vxsi_touch *touch = &body->touches->items[index];
        for (const vxsi_contact *contact = touch->contacts; contact < touch->contacts + touch->count; contact++) {
            if (contact->lines[0].impulse > 0)
                body->is_pressed = bodies[touch->other].is_pressed = true;
            for (int axis = 0; axis < 3; axis++)
                apply(body, &bodies[touch->other], touch->axes[axis], &contact->lines[axis],
                      contact->lines[axis].impulse);
        }
    }
}

void vxsi_bodies_advance(vxsi_body *bodies, uint32_t count, double time, const double friction[2]) {
    const double substep = time / SUBSTEPS;
    for (vxsi_body *body = bodies; body < bodies + count; body++) {
        body->moved = body->turned = vec_of(0, 0, 0);
        body->is_pressed = false;
        for (size_t index = 0; index < body->touches->count; index++)
            prepare(body, &bodies[body->touches->items[index].other], &body->touches->items[index]);
    }
    for (int round = 0; round < SUBSTEPS; round++) {
        for (vxsi_body *body = bodies; body < bodies + count; body++) {
            body->velocity.y -= substep;
            repeat_impulses(bodies, body);
        }
        solve_all(bodies, count, substep, friction, FASTEST_RETREAT);
        for (vxsi_body *body = bodies; body < bodies + count; body++) {
            body->moved = vec_step(body->moved, body->velocity, substep);
            body->turned = vec_step(body->turned, body->spin, substep);
        }
        solve_all(bodies, count, substep, friction, 0); // The retreat must not stay in the speeds.
    }
    for (vxsi_body *body = bodies; body < bodies + count; body++)
        body->pose =
            (vxsi_pose){vec_add(body->pose.position, body->moved), quat_further(body->pose.rotation, body->turned)};
}
