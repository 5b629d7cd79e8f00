#include "scenery/scenery.h"

#include <math.h>

/// A node merges only so much further out than it split.
static const double slack = 1.25;

/// The share of the budget that shown tracts may take. The rest is for a round, and for those that it retires.
static const double shown_share = 0.6;

enum { EDITS_SOUGHT_MOST = 256, DETAIL_LEAST = 2 };

/// The few nodes with the lowest ranks, in order.
typedef struct choice {
    vxsi_tract_node *nodes[VXSI_ROUND_CHOICES];
    double ranks[VXSI_ROUND_CHOICES];
    uint32_t count, most;
} choice;

static void offer(choice *chosen, vxsi_tract_node *node, double rank) {
    if (chosen->count == chosen->most && rank >= chosen->ranks[chosen->most - 1])
        return;
    uint32_t place = chosen->count < chosen->most ? chosen->count++ : chosen->most - 1;
    for (; place > 0 && chosen->ranks[place - 1] > rank; place--)
        chosen->nodes[place] = chosen->nodes[place - 1], chosen->ranks[place] = chosen->ranks[place - 1];
    chosen->nodes[place] = node, chosen->ranks[place] = rank;
}

static double remoteness(const vxs_scenery *scenery, const vxsi_tract_node *node) {
    return fmin(vxsi_tract_node_remoteness(node, scenery->eyes[0]), vxsi_tract_node_remoteness(node, scenery->eyes[1]));
}

/// What is large for its distance comes first, and of equals the coarser. What lies behind counts as thrice as far.
static double rank_split(const vxs_scenery *scenery, const vxsi_tract_node *node, double remote) {
    const vxs_point way = vxsi_point_unit(vxsi_point_less(node->footprint.centre, scenery->eyes[0].foot));
    return remote * (2 - vxsi_point_dot(way, scenery->viewer.facing)) - node->key.level;
}

static void choose(vxs_scenery *scenery, choice *splits, choice *merges) {
    splits->count = merges->count = 0;
    vxsi_tree_walk walk = vxsi_tract_tree_walk(&scenery->tree);
    for (vxsi_tract_node *node; (node = vxsi_tree_walk_next(&walk));) {
        if (node->key.level == 0)
            continue;
        const double remote = remoteness(scenery, node);
        if (!node->children && remote < scenery->detail)
            offer(splits, node, rank_split(scenery, node, remote));
        else if (node->children && remote > slack * scenery->detail && vxsi_tract_tree_may_merge(&scenery->tree, node))
            offer(merges, node, -remote);
    }
}

/// Over the budget nothing splits, and the detail falls until something merges. Well under it, the detail rises again.
static void choose_within_budget(vxs_scenery *scenery, choice *splits, choice *merges) {
    const double fullness = (double)scenery->shown_bytes / (shown_share * (double)scenery->options.budget_bytes);
    for (choose(scenery, splits, merges); !merges->count; choose(scenery, splits, merges)) {
        if (fullness > 1 && scenery->detail > DETAIL_LEAST)
            scenery->detail *= 0.9;
        else if (fullness < 0.6 && !splits->count && scenery->detail < scenery->options.detail)
            scenery->detail = fmin(scenery->detail * 1.05, scenery->options.detail);
        else
            break;
    }
    if (fullness > 1)
        splits->count = 0;
}

static bool reshape(vxs_scenery *scenery) {
    // A change makes a dozen tracts or so. Few changes are made with edits, so that those show soon.
    const uint64_t change_bytes = 16 * scenery->shown_bytes / scenery->shown_count;
    const int64_t affordable = (int64_t)(scenery->options.budget_bytes / 8 / change_bytes);
    const uint32_t most =
        (uint32_t)vxsi_clamp64(affordable, 1, scenery->revision > scenery->shown_revision ? 2 : VXSI_ROUND_CHOICES);
    choice splits = {.most = most}, merges = {.most = most};
    choose_within_budget(scenery, &splits, &merges);
    for (uint32_t index = 0; index < splits.count; index++) {
        if (!vxsi_tract_tree_split(&scenery->tree, splits.nodes[index]))
            return false;
        scenery->splits[scenery->split_count++] = splits.nodes[index];
    }
    for (uint32_t index = 0; index < merges.count; index++) {
        vxsi_tract_node *node = merges.nodes[index];
        if (vxsi_tract_tree_may_merge(&scenery->tree, node) && !vxsi_tract_tree_merge(&scenery->tree, node))
            return false;
    }
    return true;
}

/// Whether a place on a tract's own face is further than so many voxels of level 0 from all that the tract reads.
static bool is_clear_of(const vxsi_globe *globe, vxs_tract_key key, vxs_cube_place place, double voxels) {
    const double side = 1 << key.level, half = globe->side / 2.0;
    const double u = (place.u + 1) * half - (key.u + 0.5) * VXSI_TRACT_SIDE * side;
    const double v = (place.v + 1) * half - (key.v + 0.5) * VXSI_TRACT_SIDE * side;
    return place.face == key.face && fmax(fabs(u), fabs(v)) > (VXSI_TRACT_SIDE / 2.0 + 4) * side + voxels;
}

/// A tract reads the level below its own and the one above.
static void mark_edited(vxs_scenery *scenery, const vxsi_dig *dig) {
    const vxsi_globe *globe = &scenery->planet->terrain->globe;
    const vxsi_footprint near = vxsi_dig_footprint(globe, dig, 0);
    const vxs_cube_place place = vxsi_globe_locate(near.centre);
    vxsi_tree_walk walk = vxsi_tract_tree_walk(&scenery->tree);
    for (vxsi_tract_node *node; (node = vxsi_tree_walk_next(&walk));) {
        const uint32_t level = node->key.level;
        if (!vxsi_footprints_meet(node->footprint, (vxsi_footprint){near.centre, near.radius + (6 << level)})) {
            vxsi_tree_walk_skip(&walk);
        } else if (!node->children && vxsi_dig_shows(dig, level ? level - 1 : 0)) {
            // No voxel is under 0.6 of the mean across.
            const vxsi_footprint far = vxsi_dig_footprint(globe, dig, level + vxsi_dig_shows(dig, level + 1));
            node->is_edited |= !is_clear_of(globe, node->key, place, far.radius / (0.6 * globe->voxel));
        }
    }
}

static bool list_jobs(vxs_scenery *scenery) {
    vxsi_tree_walk walk = vxsi_tract_tree_walk(&scenery->tree);
    for (vxsi_tract_node *node; (node = vxsi_tree_walk_next(&walk));) {
        const vxsi_kept_tract *shown = node->shown;
        if (node->children || (shown && !node->is_touched && !node->is_edited))
            continue;
        const vxsi_tract_steps steps = vxsi_tract_tree_steps(&scenery->tree, node);
        const bool is_needed = !shown || node->is_edited || __builtin_memcmp(&steps, &shown->steps, sizeof steps) != 0;
        if (is_needed && !vxsi_array_push(&scenery->options.allocator, &scenery->jobs,
                                          (vxsi_tract_job){.leaf = node, .steps = steps}))
            return false;
        node->is_touched = node->is_edited = false;
    }
    return true;
}

bool vxsi_news_reserve(vxs_scenery *scenery, size_t count) {
    const vxs_allocator *allocator = &scenery->options.allocator;
    vxsi_tract_news *news = &scenery->fresh;
    return vxsi_array_reserve(allocator, &news->changes, news->changes.count + count) &&
           vxsi_array_reserve(allocator, &news->retired, news->retired.count + count);
}

static bool plan(vxs_scenery *scenery) {
    const size_t revision = scenery->planet->digs.count, sought = scenery->shown_revision + EDITS_SOUGHT_MOST;
    scenery->revision = scenery->shown_count && revision > sought ? sought : revision;
    if (scenery->shown_count) {
        if (!reshape(scenery))
            return false;
        for (size_t number = scenery->shown_revision; number < scenery->revision; number++)
            mark_edited(scenery, &scenery->planet->digs.items[number]);
    }
    return list_jobs(scenery) && vxsi_news_reserve(scenery, scenery->jobs.count + 4 * scenery->tree.changes.count);
}

bool vxsi_round_begin(vxs_scenery *scenery) {
    if (!scenery->tree.root_count || !scenery->has_viewer || scenery->jobs.count || scenery->fresh.changes.count)
        return true;
    scenery->split_count = 0;
    if (!plan(scenery)) {
        vxsi_round_abandon(scenery);
        return false;
    }
    scenery->next_job = 0, scenery->jobs_left = (uint32_t)scenery->jobs.count;
    if (!scenery->jobs.count) {
        scenery->shown_revision = scenery->revision;
        scenery->is_current = scenery->revision == scenery->planet->digs.count;
    }
    return true;
}

bool vxsi_round_is_stale(const vxs_scenery *scenery) {
    if (!scenery->jobs.count || !scenery->split_count || scenery->revision > scenery->shown_revision)
        return false;
    for (uint32_t index = 0; index < scenery->split_count; index++)
        if (remoteness(scenery, scenery->splits[index]) <= slack * scenery->detail)
            return false;
    return true;
}

void vxsi_round_abandon(vxs_scenery *scenery) {
    for (size_t index = 0; index < scenery->jobs.count; index++) {
        const vxsi_tract_job *job = &scenery->jobs.items[index];
        if (job->task)
            atomic_store(&job->task->is_cancelled, true);
        scenery->cancelled += !job->made;
        vxsi_pool_drop(&scenery->pool, job->made);
    }
    scenery->jobs.count = 0;
    vxsi_tract_tree_undo(&scenery->tree);
}

static void retire(vxs_scenery *scenery, vxsi_tract_node *node) {
    scenery->fresh.retired.items[scenery->fresh.retired.count++] = node->shown;
    scenery->shown_bytes -= vxsi_kept_tract_bytes(node->shown);
    scenery->shown_count--;
    node->shown = NULL;
}

static void announce(vxs_scenery *scenery, vxs_tract tract, vxs_chunk_action action) {
    scenery->fresh.changes.items[scenery->fresh.changes.count++] = (vxs_tract_change){tract, action};
}

void vxsi_node_hide(vxs_scenery *scenery, vxsi_tract_node *node) {
    if (!node->shown)
        return;
    retire(scenery, node);
    announce(scenery, (vxs_tract){.key = node->key}, VXS_CHUNK_DROP);
}

void vxsi_round_end(vxs_scenery *scenery) {
    for (size_t index = 0; index < scenery->tree.changes.count; index++) {
        const vxsi_tree_change *change = &scenery->tree.changes.items[index];
        for (int child = 0; change->merged && child < 4; child++)
            vxsi_node_hide(scenery, &change->merged[child]);
        if (!change->merged)
            vxsi_node_hide(scenery, change->node);
    }
    for (size_t index = 0; index < scenery->jobs.count; index++) {
        const vxsi_tract_job *job = &scenery->jobs.items[index];
        vxsi_props_show(&job->made->tract, &job->made->heritage, scenery->viewer.seconds);
        announce(scenery, job->made->tract, job->leaf->shown ? VXS_CHUNK_REPLACE : VXS_CHUNK_ADD);
        if (job->leaf->shown)
            retire(scenery, job->leaf);
        job->leaf->shown = job->made;
        scenery->shown_bytes += vxsi_kept_tract_bytes(job->made);
        scenery->shown_count++;
    }
    scenery->jobs.count = 0;
    scenery->shown_revision = scenery->revision;
    vxsi_tract_tree_keep(&scenery->tree);
}
