// Tracts change in rounds. A round splits and merges a few nodes, takes up new edits, and lists each tract that must
// then be made. They are shown together once all are there, so what is shown is always closed.
#ifndef VXSI_SCENERY_H
#define VXSI_SCENERY_H

#include "land/land.h"
#include "scenery/pool.h"
#include "tract/tree.h"
#include "voxspan/scenery.h"

/// One tract of the round. It waits while it has neither a task nor a result.
typedef struct vxsi_tract_job {
    vxsi_tract_node *leaf;
    vxsi_tract_steps steps;
    vxs_scenery_task *task;
    vxsi_kept_tract *made;
} vxsi_tract_job;

struct vxs_scenery_task {
    atomic_bool is_cancelled; ///< It then has no job.
    uint32_t job;
    vxsi_tract_pool *pool;
    vxs_planet *excerpt;
    vxs_tract_key key;
    vxsi_tract_steps steps;
    uint32_t parts;
    vxs_viewer viewer;
    vxsi_kept_tract *before[4]; ///< Those that it will replace, which it holds. The rest are NULL.
    vxsi_kept_tract *made;
    // A task of the land has only these.
    uint64_t visit; ///< That of the scenery when it was taken. 0 for a tract's.
    vxsi_land_task land;
};

/// Changes, and the tracts that they retire.
typedef struct vxsi_tract_news {
    VXSI_ARRAY(vxs_tract_change) changes;
    VXSI_ARRAY(vxsi_kept_tract *) retired;
} vxsi_tract_news;

enum { VXSI_ROUND_CHOICES = 10 };

struct vxs_scenery {
    vxs_scenery_options options;
    const vxs_planet *planet;
    vxs_land *land;
    uint64_t visit;       ///< It counts the planets that were set.
    uint32_t tract_tasks; ///< Those that were taken since one of the land's.
    vxs_viewer viewer;
    vxsi_eye eyes[2]; ///< Where the viewer is, and soon will be.
    bool has_viewer, is_current;
    double detail; ///< As the budget allows it.
    uint64_t shown_bytes, made, cancelled;
    uint32_t shown_count;
    size_t shown_revision;
    // The round.
    size_t revision;
    VXSI_ARRAY(vxsi_tract_job) jobs; ///< None between rounds.
    uint32_t next_job, jobs_left;    ///< None waits before `next_job`.
    const vxsi_tract_node *splits[VXSI_ROUND_CHOICES];
    uint32_t split_count; ///< Those that it was begun for, without those that they forced.
    vxsi_tract_news fresh, collected;
    vxsi_tract_tree tree;
    vxsi_tract_pool pool;
};

/// Begins a round, if one is needed and none is under way or uncollected. False if there is no memory.
bool vxsi_round_begin(vxs_scenery *scenery);

/// Whether the viewer has left all that the round was begun for.
bool vxsi_round_is_stale(const vxs_scenery *scenery);

/// Cancels its tasks, and puts the tree back as it is shown.
void vxsi_round_abandon(vxs_scenery *scenery);

/// Shows it, once it has no jobs left.
void vxsi_round_end(vxs_scenery *scenery);

/// Makes room for so many more in the fresh news. False if there is no memory.
bool vxsi_news_reserve(vxs_scenery *scenery, size_t count);

/// Drops a node's tract, if it shows one. There is room in the news.
void vxsi_node_hide(vxs_scenery *scenery, vxsi_tract_node *node);

#endif
