// The work toward one edition of a patch, in small steps that may run on any threads. It owns all that they read, so it
// may outlive its land. Only the land's thread counts the steps.
#ifndef VXSI_MAKING_H
#define VXSI_MAKING_H

#include "collide/profile.h"
#include "land/baking.h"
#include "land/edition.h"

#include <stdatomic.h>

/// Each begins once all steps of the one before are back. A making that keeps its world begins at the last.
typedef enum vxsi_making_stage {
    VXSI_MAKING_PLAN,
    VXSI_MAKING_SWATHS,
    VXSI_MAKING_REGIONS,
    VXSI_MAKING_EDITION, ///< The world is joined up, and gets its graph and its pieces.
} vxsi_making_stage;

/// Who is to walk the graphs.
typedef struct vxsi_gait {
    vxs_agent agent;
    vxs_profile profile;
    bool has_profile;
} vxsi_gait;

typedef struct vxsi_making {
    vxs_allocator allocator;
    atomic_bool is_cancelled;
    struct vxsi_patch *patch; ///< NULL once it is cancelled.
    uint32_t stage, steps_left, tasks_out;
    uint32_t waiting_count;
    uint32_t *waiting; ///< The steps of the stage that are still to be handed out. It lies in one of the next two.
    uint32_t only_step, *steps;
    // For the bake.
    vxs_planet *excerpt; ///< NULL if it keeps its world.
    vxsi_extent changed;
    vxsi_baking baking;
    // For the last stage.
    bool has_paths, brings_pieces;
    uint64_t seen; ///< Its pieces are as they were before this change of the land's. UINT64_MAX until they are copied.
    vxsi_gait gait;
    const vxs_catalog *catalog;
    vxsi_land_pieces pieces;
    vxsi_names names;
    vxsi_edition *edition; ///< Until then its world is the one before, or NULL.
    struct vxsi_making *next_spent;
} vxsi_making;

/// How many steps a stage has, once those before it are done.
uint32_t vxsi_making_count_steps(const vxsi_making *making);

/// On any thread. Fails with VXS_NO_MEMORY or VXS_CANCELLED.
vxs_status vxsi_making_run(vxsi_making *making, uint32_t step, vxs_generator *generator);

/// Whether a step that has failed may be run again. Else the making may only be destroyed.
bool vxsi_making_may_retry(const vxsi_making *making);

/// What is no longer used, on its way to a worker that frees it. All zero is none.
typedef struct vxsi_spent {
    vxsi_edition *editions;
    vxsi_making *makings;
} vxsi_spent;

/// NULL is ignored.
void vxsi_spent_add_edition(vxsi_spent *spent, vxsi_edition *edition);
void vxsi_spent_add_making(vxsi_spent *spent, vxsi_making *making);

/// Frees it all, and leaves none.
void vxsi_spent_free(vxsi_spent *spent);

#endif
