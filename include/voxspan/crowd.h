/// Crowds: actors that plan their own paths, follow them by the character controller, and avoid each other. The same
/// calls give the same bits everywhere. See docs/crowds.md.
/// One thread changes a crowd, and not during an edit of its instance. Different crowds may run on different threads.
/// A call that fails changes nothing. It fails with VXS_INVALID for a bad argument or an actor that is not live.
#ifndef VOXSPAN_CROWD_H
#define VOXSPAN_CROWD_H

#include "voxspan/neighbours.h"
#include "voxspan/path.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct vxs_crowd vxs_crowd;

/// A kind of actor.
typedef struct vxs_actor_kind {
    const vxs_profile *profile; ///< It is copied. All of a crowd's have one tick rate.
    const vxs_graph *graph;     ///< Built for that profile or its agent, and held. NULL: this kind takes no targets.
} vxs_actor_kind;

/// Zero means the default.
typedef struct vxs_crowd_def {
    uint32_t size;       ///< sizeof(vxs_crowd_def)
    uint32_t kind_count; ///< 1 to 256.
    const vxs_actor_kind *kinds;
    const vxs_instance *instance; ///< It must have the kinds' graphs, and last while the crowd uses it.
    const vxs_world *world;       ///< Read if there is no instance.
    vxs_neighbours *neighbours;   ///< The set that the actors' `body` ids are of. It must last likewise.
    /// Nodes that a tick may search. After an edit it may spend as much again on checking paths. Default 4,096.
    uint32_t budget;
} vxs_crowd_def;

/// Uses the world's allocator.
VXS_API vxs_status vxs_crowd_create(const vxs_crowd_def *def, vxs_crowd **crowd, vxs_error *error);

/// Changes the def and keeps the actors, as when a stream has published a new world. The grid and the tick rate
/// must be the same, and no kind or graph may be left out. Paths are checked again.
VXS_API vxs_status vxs_crowd_set(vxs_crowd *crowd, const vxs_crowd_def *def, vxs_error *error);

/// NULL is ignored.
VXS_API void vxs_crowd_destroy(vxs_crowd *crowd);

typedef struct vxs_crowd_info {
    uint64_t memory_bytes; ///< Without its searches, of which it has one for each graph.
    uint32_t actors;
    uint32_t planning; ///< Those that wait for a path.
    uint32_t searched; ///< What the latest tick spent of its budget on searches.
} vxs_crowd_info;

VXS_API vxs_crowd_info vxs_crowd_get_info(const vxs_crowd *crowd);

/// All zero: none. An id is never given twice in one crowd.
typedef struct vxs_actor {
    uint32_t slot, generation;
} vxs_actor;

typedef enum vxs_actor_flag {
    /// The game moves it, as it does a player, with `vxs_actor_place`. The others keep out of its way and never pass
    /// through it. Give them its velocity with `vxs_actor_drive`.
    VXS_ACTOR_PUPPET = 1,
    VXS_ACTOR_GHOST = 2, ///< It avoids nobody, and nobody avoids it.
    VXS_ACTOR_BLUNT = 4, ///< It does not look ahead, but still cannot walk through the others.
} vxs_actor_flag;

/// Zero means the default.
typedef struct vxs_actor_def {
    uint32_t size;     ///< sizeof(vxs_actor_def)
    uint32_t kind;     ///< An index into the crowd's kinds.
    uint32_t flags;    ///< A sum of `vxs_actor_flag`.
    uint32_t priority; ///< 0 to 7. An actor never gives way to a lower one.
    double speed;      ///< Metres a second, cut to its profile's, which is the default. Jumps are made at that.
    double spacing;    ///< Metres that it tries to keep free round its body, up to 10.
    double link_speed; ///< Not 0: the crowd carries it straight over links, at so many metres a second, or INFINITY.
    const vxs_path_options *options; ///< For its paths. All is copied. The factions also open gates to its steps.
    vxs_body_id body;                ///< Each tick moves this body of the crowd's neighbours to the actor's feet.
    uint64_t data;                   ///< The caller's own.
} vxs_actor_def;

/// Puts an actor at rest, as `vxs_character_place` does, even where others are. `def` may be NULL.
/// Fails with VXS_NOT_LOADED, VXS_NO_MEMORY, or VXS_TOO_LARGE past 2^20 actors.
VXS_API vxs_status vxs_actor_add(vxs_crowd *crowd, const vxs_actor_def *def, vxs_point at, vxs_actor *actor,
                                 vxs_error *error);

/// It keeps its place and its orders, and plans again if its kind or options differ. May fail with VXS_NO_MEMORY.
VXS_API vxs_status vxs_actor_set(vxs_crowd *crowd, vxs_actor actor, const vxs_actor_def *def, vxs_error *error);
VXS_API vxs_status vxs_actor_remove(vxs_crowd *crowd, vxs_actor actor, vxs_error *error);

/// Steps `actor`, which starts as all zero, to the next live id. False after the last.
VXS_API bool vxs_actor_next(const vxs_crowd *crowd, vxs_actor *actor);

// These take constant time, and never allocate. An order that is given during a jump or at a link waits for its end.

/// Sends it to a target. It keeps to its old path until the new one is found, so a chaser may be sent on every tick.
VXS_API vxs_status vxs_actor_send(vxs_crowd *crowd, vxs_actor actor, vxs_point target, vxs_error *error);

/// It walks at that velocity in plan, as far as walls, edges and the others let it, until its next order.
VXS_API vxs_status vxs_actor_drive(vxs_crowd *crowd, vxs_actor actor, vxs_point velocity, vxs_error *error);

/// It stands still, but makes way for others. One that waits at a link gives that up.
VXS_API vxs_status vxs_actor_stop(vxs_crowd *crowd, vxs_actor actor, vxs_error *error);

/// Teleports it. If it has a target, it plans again. May fail with VXS_NOT_LOADED.
VXS_API vxs_status vxs_actor_place(vxs_crowd *crowd, vxs_actor actor, vxs_point at, vxs_error *error);

/// As `vxs_character_push`.
VXS_API vxs_status vxs_actor_push(vxs_crowd *crowd, vxs_actor actor, vxs_impulse impulse, vxs_error *error);

/// Puts an actor that is VXS_ACTOR_AT_LINK at the link's far end, from where it goes on. May fail with VXS_NOT_LOADED.
VXS_API vxs_status vxs_actor_cross(vxs_crowd *crowd, vxs_actor actor, vxs_error *error);

typedef enum vxs_actor_state {
    VXS_ACTOR_IDLE = 0,
    VXS_ACTOR_DRIVEN = 1,
    VXS_ACTOR_PLANNING = 2, ///< It has a target, and no path yet.
    VXS_ACTOR_FOLLOWING = 3,
    VXS_ACTOR_AT_LINK = 4, ///< It waits for `vxs_actor_cross`.
    /// It is at its target, or against a puppet or a huddle of actors that is. It makes way for others, and
    /// comes back; if that takes a new path, it arrives again.
    VXS_ACTOR_ARRIVED = 5,
    /// It has no path, or is at the end of a partial one. It tries again after edits, at most once a second.
    VXS_ACTOR_NO_ROUTE = 6,
} vxs_actor_state;

typedef struct vxs_actor_info {
    uint32_t size;  ///< sizeof(vxs_actor_info)
    uint32_t state; ///< A `vxs_actor_state`.
    vxs_point at;
    vxs_point velocity; ///< Metres a second in plan, over the latest tick.
    vxs_point target;
    vxs_character character;
    uint64_t data;
    /// What is left of its path, until the crowd next changes. It is on the first leg. `length` is in plan, from its
    /// feet. `reason` and `missing` are those of its latest search.
    vxs_path path;
    vxs_status status; ///< What that search returned.
} vxs_actor_info;

/// Set `info->size` first.
VXS_API vxs_status vxs_actor_get(const vxs_crowd *crowd, vxs_actor actor, vxs_actor_info *info, vxs_error *error);

typedef enum vxs_news {
    VXS_NEWS_ARRIVED = 1,
    VXS_NEWS_NO_ROUTE = 2,
    VXS_NEWS_AT_LINK = 4, ///< It waits at a link, or the crowd has begun to carry it over.
    VXS_NEWS_PLANNED = 8, ///< It has a new path.
    VXS_NEWS_STUCK = 16,  ///< It has come no nearer its target for another five seconds. It keeps trying.
} vxs_news;

typedef struct vxs_crowd_event {
    vxs_actor actor;
    uint64_t data;
    uint32_t news;   ///< A sum of `vxs_news`.
    uint32_t events; ///< A sum of the `vxs_event` of its step.
} vxs_crowd_event;

/// Plans within the budget, in the order of asking, and moves every actor by one tick of the profiles. One that is by a
/// region that is not loaded stays put. Events are sorted by slot, and last until the next tick; both of those
/// arguments may be NULL. After VXS_NO_MEMORY nobody has moved, and the next tick gives all the news.
VXS_API vxs_status vxs_crowd_tick(vxs_crowd *crowd, const vxs_crowd_event **events, uint32_t *count, vxs_error *error);

/// A body that moves, for avoidance without a crowd.
typedef struct vxs_mover {
    vxs_body body;
    vxs_point velocity; ///< Metres a second, over its latest tick.
    uint32_t avoids;    ///< Not 0: it follows suggestions too, and so does half the work.
} vxs_mover;

/// Suggests a velocity in plan for the next tick, for a body of that profile which is `at` and had `velocity`. It is
/// near `wish`, within the profile's speed and acceleration, and keeps clear of `others`; leave out its own. It keeps
/// to the movement rule in `query`. It never allocates, and fails as `vxs_character_step` does.
VXS_API vxs_status vxs_velocity_suggest(vxs_query *query, const vxs_profile *profile, vxs_point at, vxs_point velocity,
                                        vxs_point wish, const vxs_mover *others, uint32_t count, vxs_point *suggested);

#ifdef __cplusplus
}
#endif
#endif
