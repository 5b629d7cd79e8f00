// Lets the bodies fall until all are at rest, and fits that into the film's length.
#include "fracture/body.h"

enum { FRAMES_A_SECOND = 30, STEPS_A_RECORD = 2, CALM_RECORDS = 8, MOST_RECORDS = 1200, BODIES_A_JOB = 16 };

#define GRAVITY 9.81
#define MOVING_SHARE 0.9 // Of the film. For the remainder, all is still.
#define STEP 0.06
#define CALM_DISTANCE 0.015 // What a point may move in CALM_RECORDS, at rest. In a free fall it would be 30 times that.

typedef struct heap {
    vxsi_body *bodies; ///< And the ground.
    bounds *reaches;   ///< What each may come to in this step.
    uint32_t count;
    double unit, ground; ///< Metres.
    double fall;         ///< How long the top takes to come down.
    VXSI_LIST_OF(vxsi_pose) records;
    atomic_bool lacks_memory;
} heap;

/// Each contact takes over the impulses of the nearest one of the last step.
static void remember(vxsi_touch *touch, const vxsi_touch *before, vec moved) {
    bool is_taken[VXSI_TOUCH_POINTS] = {false};
    for (vxsi_contact *contact = touch->contacts; contact < touch->contacts + touch->count; contact++) {
        uint32_t best = VXSI_NONE;
        double nearest = 0.15;
        for (uint32_t index = 0; before && index < before->count; index++) {
            const double distance = vec_distance(contact->at, vec_add(before->contacts[index].at, moved));
            if (!is_taken[index] && distance < nearest) {
                nearest = distance;
                best = index;
            }
        }
        vec impulse = vec_of(0, 0, 0);
        for (int axis = 0; best != VXSI_NONE && axis < 3; axis++) {
            is_taken[best] = true;
            impulse = vec_step(impulse, before->axes[axis], before->contacts[best].lines[axis].impulse);
        }
        for (int axis = 0; axis < 3; axis++)
            contact->lines[axis].impulse = vec_dot(impulse, touch->axes[axis]);
        contact->lines[0].impulse = greater(contact->lines[0].impulse, 0);
    }
}

static bool find_touches(heap *self, uint32_t index) {
    vxsi_body *body = &self->bodies[index];
    const vxsi_touches last = body->touches[0];
    body->touches[0] = body->touches[1];
    body->touches[0].count = 0;
    body->touches[1] = last;
    size_t passed = 0, entangled = 0;
    for (uint32_t other = index + 1; other <= self->count; other++) {
        if (entangled < body->entangled.count && body->entangled.items[entangled] == other) {
            entangled++;
            continue;
        }
        if (other < self->count ? !bounds_meet(&self->reaches[index], &self->reaches[other], 0)
                                : body->pose.position.y > body->radius + body->lookout)
            continue;
        while (passed < last.count && last.items[passed].other < other)
            passed++;
        const vxsi_touch *before =
            passed < last.count && last.items[passed].other == other ? &last.items[passed] : NULL;
        vxsi_touch *touch = vxsi_list_extend(&body->touches[0].list, 1, sizeof *touch);
        if (!touch)
            return false;
        touch->other = other;
        if (other == self->count) {
            vxsi_touch_ground(body, self->unit, touch);
        } else {
            const vec between = vec_sub(self->bodies[other].pose.position, body->pose.position);
            touch->axes[0] = before ? before->axes[0] : vec_length(between) > 0 ? vec_unit(between) : vec_of(0, 1, 0);
            vxsi_touch_bodies(body, &self->bodies[other], touch);
        }
        remember(touch, before, body->moved);
        body->touches[0].count -= !touch->count;
    }
    return true;
}

static void find_some_touches(void *data, uint32_t job, uint32_t worker) {
    (void)worker;
    heap *self = data;
    for (uint32_t index = job * BODIES_A_JOB; index < self->count && index < (job + 1) * BODIES_A_JOB; index++)
        if (!find_touches(self, index))
            self->lacks_memory = true;
}

/// Fresh shards are slippery, so that the piece comes down. Later they grip, and whatever is pressed loses its speed.
static bool step(const vxsi_fracture *task, heap *self, double time) {
    const double falls = time / self->fall, drag = clamped(0.6 * (falls - 1.4), 0, 1.5);
    const double friction[2] = {clamped(0.6 * (falls - 1.3), 0.03, 0.7), clamped(falls - 0.5, 0.15, 0.8)};
    for (uint32_t index = 0; index < self->count; index++) {
        vxsi_body *body = &self->bodies[index];
        if (body->is_pressed) {
            body->velocity = vec_scale(body->velocity, 1 / (1 + STEP * drag));
            body->spin = vec_scale(body->spin, 1 / (1 + STEP * (0.2 + 2 * drag)));
        }
        body->spin = vec_scale(body->spin, 1 / greater(1, vec_length(body->spin) * STEP / 0.25));
        vxsi_body_place(body);
        body->lookout = 0.03 + STEP * (vec_length(body->velocity) + vec_length(body->spin) * body->radius);
        const vec margin = vec_of(body->lookout, body->lookout, body->lookout);
        self->reaches[index] = (bounds){vec_sub(body->box.low, margin), vec_add(body->box.high, margin)};
    }
    vxsi_fracture_run(task, find_some_touches, self, (self->count + BODIES_A_JOB - 1) / BODIES_A_JOB);
    if (!self->lacks_memory)
        vxsi_bodies_advance(self->bodies, self->count, STEP, friction);
    return !self->lacks_memory;
}

/// It asks less as time goes on, so that one shard that trembles does not keep all waiting.
static bool is_calm(const heap *self, double time) {
    if (self->records.count <= (size_t)CALM_RECORDS * self->count)
        return false;
    const double patience = clamped(time / self->fall - 3, 1, 10);
    const vxsi_pose *before = self->records.items + self->records.count - (CALM_RECORDS + 1) * self->count;
    for (uint32_t index = 0; index < self->count; index++) {
        const vxsi_body *body = &self->bodies[index];
        const double cosine = quat_dot(before[index].rotation, body->pose.rotation);
        const double swing = 2 * sqrt(greater(0, 1 - cosine * cosine)) * body->radius;
        if (vec_distance(before[index].position, body->pose.position) + swing > CALM_DISTANCE * patience)
            return false;
    }
    return true;
}

static bool simulate(vxsi_fracture *task, heap *self) {
    for (int record = 0;; record++) {
        for (uint32_t index = 0; index < self->count; index++)
            if (!vxsi_push(self->records, self->bodies[index].pose))
                return false;
        const double time = record * STEPS_A_RECORD * STEP;
        if (record == MOST_RECORDS || is_calm(self, time))
            return true;
        if (!vxsi_fracture_proceed(task, time / (time + 2 * self->fall)))
            return false;
        for (int taken = 0; taken < STEPS_A_RECORD; taken++)
            if (!step(task, self, time + taken * STEP))
                return false;
    }
}

/// In metres, and lifted out of the ground.
static vxsi_pose pose_at(const heap *self, uint32_t body, double record) {
    const size_t last = self->records.count / self->count - 1, first = (size_t)lesser(record, (double)last - 1);
    const vxsi_pose *from = &self->records.items[first * self->count + body], *to = from + self->count;
    const double share = lesser(record - (double)first, 1);
    vxsi_pose pose = {vec_scale(vec_mix(from->position, to->position, share), self->unit),
                      quat_mix(from->rotation, to->rotation, share)};
    const vxsi_shard *shard = self->bodies[body].shard;
    const vec down = quat_undo(pose.rotation, vec_of(0, -1, 0));
    for (size_t index = 0; index < shard->vertices.count; index++)
        pose.position.y = greater(pose.position.y, vec_dot(down, shard->vertices.items[index]));
    pose.position.y += self->ground;
    return pose;
}

/// It starts in real time. If the heap takes longer to rest than the film lasts, it runs ever faster.
static bool shoot(const heap *self, double seconds, vxsi_film *film) {
    const double record_seconds = STEPS_A_RECORD * STEP * sqrt(self->unit / GRAVITY), length = seconds / record_seconds;
    const size_t last = self->records.count / self->count - 1;
    const double overrun = greater(0, (double)last - MOVING_SHARE * length);
    film->frames = (uint32_t)ceil(seconds * FRAMES_A_SECOND) + 1;
    for (uint32_t frame = 0; frame < film->frames; frame++) {
        const double share = (double)frame / (film->frames - 1), square = share * share / (MOVING_SHARE * MOVING_SHARE);
        for (uint32_t body = 0; body < self->count; body++)
            if (!vxsi_push(film->poses, pose_at(self, body, share * length + overrun * square * square * square)))
                return false;
    }
    return true;
}

/// Sets the unit to the median of the shards' radii, and returns the box round them.
static bounds measure(const vxsi_shards *shards, vxsi_ranked *radii, heap *self) {
    bounds box = NO_BOUNDS;
    for (uint32_t index = 0; index < shards->count; index++) {
        const vxsi_shard *shard = &shards->items[index];
        for (size_t vertex = 0; vertex < shard->vertices.count; vertex++) {
            radii[index].key = greater(radii[index].key, vec_length(shard->vertices.items[vertex]));
            bounds_add(&box, vec_add(shard->centre, shard->vertices.items[vertex]));
        }
    }
    vxsi_ranked_sort(radii, shards->count);
    // The bound keeps the fall within MOST_RECORDS.
    self->unit = greater(radii[shards->count / 2].key, vec_distance(box.low, box.high) / 200);
    self->ground = box.low.y;
    self->fall = sqrt(2 * greater((box.high.y - box.low.y) / self->unit, 4));
    return box;
}

bool vxsi_settle(vxsi_fracture *task, const vxsi_shards *shards, vxsi_film *film) {
    heap self = {.count = (uint32_t)shards->count};
    self.bodies = vxsi_fracture_borrow(task, shards->count + 1, sizeof *self.bodies);
    self.reaches = vxsi_fracture_borrow(task, shards->count, sizeof *self.reaches);
    vxsi_ranked *radii = vxsi_fracture_borrow(task, shards->count, sizeof *radii);
    if (!self.bodies || !self.reaches || !radii)
        return false;
    const bounds box = measure(shards, radii, &self);
    const bool done = vxsi_bodies_launch(task, shards, box, self.unit, self.bodies) && simulate(task, &self) &&
                      shoot(&self, task->options.seconds, film);
    for (vxsi_body *body = self.bodies; body < self.bodies + self.count; body++) {
        task->info.height = greater(task->info.height, body->box.high.y * self.unit);
        free(body->touches[0].items);
        free(body->touches[1].items);
        free(body->entangled.items);
    }
    free(self.records.items);
    return done;
}
