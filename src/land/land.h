// Which patches are wanted, which are there, and what each still lacks.
#ifndef VXSI_LAND_H
#define VXSI_LAND_H

#include "land/making.h"
#include "planet/planet.h"

enum {
    VXSI_LEASE = 32,       ///< The updates for which a patch stays wanted.
    VXSI_ASK_PERIOD = 4,   ///< Who needs one asks again after so many.
    VXSI_SKY_HEIGHT = 256, ///< Metres over the broad elevation, above which no patch is needed.
};

typedef struct vxsi_patch {
    vxs_chart chart;
    uint32_t anchor;
    uint32_t wanted, paths_wanted; ///< The update in which it last was, or 0.
    uint32_t judged;               ///< That in which `seconds` was set.
    double seconds;                ///< Until it is needed.
    vxsi_extent changed;           ///< The cells that edits have reached since its latest making began.
    bool lacks_pieces;             ///< Its instance is to be made anew.
    vxsi_edition *edition;         ///< NULL until it is there.
    vxsi_edition *next;            ///< It takes over once it has the latest pieces.
    vxsi_extent missing;           ///< The cells that `next` or the making will bring up to date.
    vxsi_making *making;
} vxsi_patch;

/// A piece that came or went.
typedef struct vxsi_piece_change {
    vxsi_land_piece piece;
    uint32_t edition; ///< Where that happened.
    bool is_added;
} vxsi_piece_change;

struct vxs_land {
    vxs_allocator allocator;
    const vxs_planet *planet;
    vxsi_lattice lattice;
    vxs_world *grid;
    vxs_query *sky; ///< It reads that empty world.
    vxsi_gait gait;
    vxsi_prop_reach reach;
    uint64_t budget_bytes, bytes, made, cancelled;
    uint32_t updates; ///< From 1.
    uint32_t editions;
    size_t revision; ///< The planet's edits that have been taken up.
    VXSI_ARRAY(vxsi_patch *) patches;
    vxsi_map by_anchor;
    vxsi_spent spent;
    // The pieces.
    const vxs_catalog *catalog;
    double piece_reach; ///< The furthest in plan that one reaches from its origin.
    vxsi_estate estate;
    uint64_t estate_revision;
    VXSI_ARRAY(vxsi_piece_change) changes; ///< Those that some edition has not seen.
    uint64_t first_change;                 ///< The number of the first.
};

VXSI_INLINE bool vxsi_is_recent(const vxs_land *land, uint32_t update, uint32_t within) {
    return update && land->updates - update < within;
}

VXSI_INLINE bool vxsi_patch_is_wanted(const vxs_land *land, const vxsi_patch *patch) {
    return vxsi_is_recent(land, patch->wanted, VXSI_LEASE + 1);
}

VXSI_INLINE uint64_t vxsi_changes_end(const vxs_land *land) {
    return land->first_change + land->changes.count;
}

// land.c

/// Once a frame. False if there is no memory, which only puts some of it off.
bool vxsi_land_update(vxs_land *land);

/// Marks the patches that the planet's new edits reach.
void vxsi_land_take_up_edits(vxs_land *land);

/// The patch, if it has an edition.
vxsi_patch *vxsi_land_ready(const vxs_land *land, uint32_t anchor);

/// Of those that are there and hold a point, the one with the nearest anchor; else NULL. `distance` may be NULL.
vxsi_patch *vxsi_land_nearest(const vxs_land *land, vxs_point at, double *distance);

/// Metres from a point of a chart to the edge of its patch. Below 0 outside, and NaN for one.
VXSI_INLINE double vxsi_patch_margin(vxs_point on_chart) {
    const double x = __builtin_fabs(on_chart.x), z = __builtin_fabs(on_chart.z);
    return VXS_PATCH_SIDE / 2.0 - (x > z ? x : z);
}

// want.c

/// Metres by which a point is over all that needs a patch.
double vxsi_land_clearance(const vxs_land *land, vxs_point at);

/// For a need that is sound, and that can wait for so many seconds. False if there is no memory.
bool vxsi_land_want(vxs_land *land, const vxs_need *need, double patience);

/// Asks for one patch, within so many seconds. False if there is no memory.
bool vxsi_land_want_anchor(vxs_land *land, uint32_t anchor, double seconds, bool paths);

// traveller.c

/// Places one on a patch that is there, at a point of its chart. False if that is out of range.
bool vxsi_traveller_put(const vxs_land *land, const vxs_profile *profile, uint32_t anchor, vxs_point at,
                        vxs_traveller *traveller);

// mirror.c

/// Takes up what has been built in the patches' instances. False if there is no memory.
bool vxsi_land_adopt(vxs_land *land);

/// Whether the edition of a patch lacks any of those changes, or of the pieces.
bool vxsi_patch_lacks_pieces(const vxs_land *land, const vxsi_patch *patch);

/// Passes those changes on to the other patches, with at most so many edits, and brings in new editions.
bool vxsi_land_mirror(vxs_land *land, uint32_t edits);

// jobs.c

typedef struct vxsi_land_task {
    vxsi_making *making; ///< NULL if it only frees.
    uint32_t step;
    vxs_status status; ///< VXS_IN_PROGRESS until it has run.
    vxsi_spent spent;
} vxsi_land_task;

typedef enum vxsi_urgency {
    VXSI_URGENCY_NONE,  ///< There is no task to take.
    VXSI_URGENCY_LATER, ///< Paths, ground for later, and freeing.
    VXSI_URGENCY_SOON,
    VXSI_URGENCY_NOW, ///< Someone waits for the ground.
} vxsi_urgency;

/// That of the task that would be taken.
vxsi_urgency vxsi_land_get_urgency(vxs_land *land);

/// There must be one. False if there is no memory.
bool vxsi_land_take(vxs_land *land, vxsi_land_task *task);

vxs_status vxsi_land_task_run(vxsi_land_task *task, vxs_generator *generator);

/// `land` is NULL if all its tasks have been cancelled, and it may be gone.
void vxsi_land_finish(vxs_land *land, vxsi_land_task *task);

/// Whether each wanted patch is as it should be, as far as the budget allows.
bool vxsi_land_is_current(const vxs_land *land);

/// Gives up its making, if it has one.
void vxsi_patch_cancel(vxs_land *land, vxsi_patch *patch);
void vxsi_land_cancel_all(vxs_land *land);

#endif
