// A crowd's parts.
#ifndef VXSI_CROWD_H
#define VXSI_CROWD_H

#include "actor/throng.h"
#include "voxspan/crowd.h"

enum {
    VXSI_ACTOR_LIMIT = 1 << 20,
    VXSI_NO_ACTOR = VXSI_ACTOR_LIMIT,
    VXSI_NO_SEAT = INT32_MAX,
    VXSI_PUPPET_PRIORITY = 8,
    VXSI_FULL_STRAIN = 16,
    VXSI_FULL_FORBEARANCE = 24
};

typedef struct vxsi_kind {
    vxs_profile profile;
    vxs_profile wary; // The same, but it takes no drop that it could not climb back.
    vxsi_gait gait;
    const vxs_graph *graph; // Held by the search.
    vxs_search *search;     // Kinds of one graph share it.
    bool owns_search;
    bool floats; // Else it walks on the bottom of deep water, as its paths do.
} vxsi_kind;

typedef enum vxsi_order { VXSI_STAND, VXSI_DRIVE, VXSI_SEEK } vxsi_order;

/// What an actor does about its target. From VXSI_LEAPING on, it finishes that before it obeys another order.
typedef enum vxsi_phase {
    VXSI_UNPLANNED,
    VXSI_ARRIVED_NOW,
    VXSI_GIVEN_UP,
    VXSI_WALKING,
    VXSI_LEAPING, // The controller's own steering takes it through a jump.
    VXSI_WAITING, // At a link.
    VXSI_CARRIED,
} vxsi_phase;

/// What a tick reads of every actor. Times are the crowd's ticks, which may wrap.
typedef struct vxsi_actor {
    vxs_character body;
    vxsi_vector move;   // What it did in the latest tick,
    vxsi_vector wish;   // what it wanted,
    vxsi_vector swerve; // how far it turned from that for those ahead,
    vxsi_vector press;  // and where it wants those close by to make room.
    uint64_t lent_rank; // Not 0: it gives way, and presses with the rank of the one that began it.
    uint32_t held;      // Ticks since it was held up or, after that, last made headway. 0 once it goes freely.
    uint32_t since;     // If that is not 0: the tick from which it, or its queue, has been held up,
    uint8_t head;       // and a byte of the slot of the one that then was.
    uint32_t strain;    // Grows while it presses others in vain, by VXSI_FULL_STRAIN a tick unless it waits its turn.
    float girth;        // The share of its radius that counts, as it squeezes past them.
    float swell;        // What one that stands adds to it while others are in it, so that a whole pile spreads.
    float pace, spacing;
    float sight;          // Ticks of its own way ahead in which it looks for others.
    uint8_t order, phase; // A vxsi_order and a vxsi_phase.
    uint8_t kind, flags, priority, news;
    // Not 0: its press of bodies is moving, or is held up by one that will not give way, so straining is no use. It
    // counts down from body to body and from tick to tick.
    uint8_t forbearance;
    int8_t side; // By which it goes round such a one.
    bool is_live, has_body, has_exclusions, wants_plan;
    bool is_penned;    // It has met a wall since it was held up, or queues with one that has.
    bool is_home;      // It has arrived, and has not walked on since.
    bool is_settled;   // Its latest step left it on dry ground, with no impulse.
    bool is_exact;     // It keeps to its path's own line, and cuts no corner.
    bool coasts;       // Nobody can come close by the next tick, which spares it a look round,
    bool keeps_swerve; // and somebody is on course to.
    bool is_last_leg;
    uint8_t leg;   // A vxs_leg_kind: that of the one that it is on.
    uint16_t calm; // Ticks since it was last hindered.
    uint16_t rubs; // Ticks in which a wall has hindered it on this leg.
    uint32_t seat; // In the throng, or VXSI_NO_SEAT.
    uint32_t factions;
    vxsi_position aim;  // The point that it heads for, or comes back to.
    vxsi_vector onward; // The direction of the leg after that; zero if the point itself must be reached.
    float beyond;       // The length of its path after `aim`.
    float best;         // What was left of its path when it last made headway.
} vxsi_actor;

/// The rest of an actor.
typedef struct vxsi_errand {
    vxs_path path; // Its points, legs and names are one block,
    size_t path_bytes;
    vxs_path_options options; // and its costs and their names another.
    size_t cost_bytes;
    vxs_point target;
    vxsi_vector drive;
    vxs_status status;
    uint32_t next; // The point that it heads for.
    uint32_t generation;
    uint32_t next_free, next_queued;
    uint32_t planned; // The tick of its latest search.
    uint32_t checked; // The crowd's `edits` by then, or by the latest check.
    bool is_queued;
    double speed, spacing, link_speed;
    vxs_body_id body;
    uint64_t data;
} vxsi_errand;

struct vxs_crowd {
    vxsi_actor *actors; // One block holds these, the errands, and the throng's words.
    vxsi_errand *errands;
    uint32_t *words;
    uint32_t capacity, used, live, first_free;
    vxsi_throng throng;
    vxsi_touch touches[VXSI_MOST_TOUCHES]; // Of the actor whose turn it is.
    vxsi_kind *kinds;
    uint32_t kind_count, tick_rate;
    vxs_query *query;
    const vxs_instance *instance;
    vxs_neighbours *neighbours;
    uint64_t revision; // The instance's, at the latest tick.
    uint32_t now;
    uint32_t edits;  // Counts the ticks that have found the instance changed.
    bool was_edited; // Since the latest tick that moved the actors.
    float top_pace;
    float least_sight; // Shows every actor all that could touch it.
    uint32_t budget, searched;
    uint32_t first_queued, last_queued;
    uint32_t visited;            // By the search that is under way.
    uint32_t searcher;           // The slot whose search is under way, or VXSI_NO_ACTOR.
    uint32_t next_check, checks; // So many slots, on from that one, are yet to be checked.
    VXSI_ARRAY(vxs_crowd_event) events;
    vxs_allocator allocator;
};

VXSI_INLINE vxsi_errand *vxsi_errand_of(const vxs_crowd *crowd, const vxsi_actor *actor) {
    return &crowd->errands[actor - crowd->actors];
}

VXSI_INLINE vxsi_position vxsi_actor_feet(const vxsi_actor *actor) {
    return (vxsi_position){actor->body.x, actor->body.y, actor->body.z};
}

VXSI_INLINE vxsi_vector vxsi_vector_between(vxsi_position from, vxsi_position to) {
    return (vxsi_vector){(float)(to.x - from.x), (float)(to.z - from.z)};
}

/// At least 1.
VXSI_INLINE uint32_t vxsi_ticks_in(const vxs_crowd *crowd, uint32_t tenths_of_a_second) {
    return (crowd->tick_rate * tenths_of_a_second + 9) / 10;
}

VXSI_INLINE float vxsi_actor_pace(const vxsi_actor *actor, const vxsi_gait *gait) {
    if (VXSI_LIKELY(!(actor->body.contacts & VXS_CONTACT_WATER)))
        return actor->pace;
    return vxsi_fminf(actor->pace, actor->body.mode == VXS_MODE_SWIMMING ? gait->swim_pace : gait->wade_pace);
}

/// Whether it has asked for a path, and not yet got it.
VXSI_INLINE bool vxsi_actor_awaits_path(const vxs_crowd *crowd, const vxsi_actor *actor) {
    return actor->wants_plan || crowd->searcher == (uint32_t)(actor - crowd->actors);
}

// actors.c

/// Works out what depends on both the actor and its kind.
void vxsi_actor_fit(const vxs_crowd *crowd, vxsi_actor *actor);

// orders.c

/// NULL, with `error` filled, unless the actor is live.
vxsi_actor *vxsi_actor_find(const vxs_crowd *crowd, vxs_actor id, vxs_error *error);

/// As vxs_character_place.
vxs_status vxsi_crowd_place(const vxs_crowd *crowd, uint32_t kind, uint32_t factions, vxs_point at, vxs_character *body,
                            vxs_error *error);

// plan.c

/// Puts the actor in the queue for a new path. A search for it that is under way goes on.
void vxsi_plan_ask(vxs_crowd *crowd, vxsi_actor *actor);

/// It no longer wants a path, nor that of a search that is under way.
void vxsi_plan_drop(vxs_crowd *crowd, vxsi_actor *actor);

/// Checks paths after edits, and searches, within the budget. False if there is no memory.
bool vxsi_crowd_plan(vxs_crowd *crowd);

// follow.c

/// Sets out on a new path.
void vxsi_follow_begin(vxs_crowd *crowd, vxsi_actor *actor);

/// Heads for point `next` of the path, which follows the one that it headed for.
void vxsi_follow_from(vxs_crowd *crowd, vxsi_actor *actor, uint32_t next);

/// Moves on to the next point if this one has been passed, and gives the move that the actor wants. `*left` gets the
/// distance to its aim. It may leave VXSI_WALKING.
vxsi_vector vxsi_follow_wish(vxs_crowd *crowd, vxsi_actor *actor, float *left);

/// Asks for a new path, to which it will keep exactly.
void vxsi_follow_anew(vxs_crowd *crowd, vxsi_actor *actor);

/// Ends the path where the actor stands.
void vxsi_follow_end(vxs_crowd *crowd, vxsi_actor *actor);

bool vxsi_follow_is_on_line(const vxs_crowd *crowd, const vxsi_actor *actor);

/// For an actor that a wall hinders: finds out whether its way is still open, and else goes back or plans again.
void vxsi_follow_mend(vxs_crowd *crowd, vxsi_actor *actor);

/// A tick of a leap or of a link. Returns the step's events.
uint32_t vxsi_follow_leg(vxs_crowd *crowd, vxsi_actor *actor);

// jostle.c

/// What the others make of an actor's wish.
typedef struct vxsi_outcome {
    vxsi_vector move;
    uint8_t touch_count; // Of the crowd's `touches`.
    bool is_alone;       // Nobody is close or on course to be.
    bool is_pressing;    // Somebody is in its way.
    bool is_crowded_out; // That one stands.
    bool is_waiting;     // It gives way.
    bool is_barred;      // One that will not give way is in its way.
    bool is_huddled;     // It touches one that is on its target, or has come as near as it could.
} vxsi_outcome;

/// `left` is the distance to its aim.
vxsi_outcome vxsi_jostle(vxs_crowd *crowd, vxsi_actor *actor, float left);

// headway.c

/// For an actor that is hindered, or has been and is not yet free. `rubs` says that a wall did it.
void vxsi_headway_hold(vxs_crowd *crowd, vxsi_actor *actor, vxsi_outcome outcome, float left, bool rubs);

/// For an actor that has gone freely for one second, and then every two: it may have got no further all the same.
void vxsi_headway_check(vxs_crowd *crowd, vxsi_actor *actor, float rest);

/// For an actor that cannot walk straight back to where it had arrived. From afar, or out of range, it plans again.
void vxsi_headway_give_up(vxs_crowd *crowd, vxsi_actor *actor, float left);

// stride.c

/// Returns the step's events.
uint32_t vxsi_actor_step(vxs_crowd *crowd, vxsi_actor *actor, vxsi_outcome outcome);

#endif
