// Handing out work, doing it and taking it back.
#include "base/status.h"
#include "scenery/scenery.h"

/// The tracts that now show a leaf's ground: its own, those of the children that it had, or an ancestor's.
static void hold_before(const vxs_scenery *scenery, const vxsi_tract_node *leaf, vxsi_kept_tract *before[4]) {
    for (size_t index = 0; index < scenery->tree.changes.count; index++) {
        const vxsi_tree_change *change = &scenery->tree.changes.items[index];
        for (int child = 0; change->node == leaf && change->merged && child < 4; child++)
            before[child] = change->merged[child].shown;
    }
    for (vxs_tract_key key = leaf->key; !before[0] && key.level < scenery->planet->terrain->globe.levels;
         key = (vxs_tract_key){key.face, key.level + 1, key.u / 2, key.v / 2})
        before[0] = vxsi_tract_tree_find(&scenery->tree, key)->shown;
    for (int index = 0; index < 4 && before[index]; index++)
        before[index]->holders++;
}

static vxs_status take_tract(vxs_scenery *scenery, vxs_scenery_task **task, vxs_error *error) {
    const vxsi_tract_job *jobs = scenery->jobs.items;
    while (scenery->next_job < scenery->jobs.count && (jobs[scenery->next_job].task || jobs[scenery->next_job].made))
        scenery->next_job++;
    if (scenery->next_job >= scenery->jobs.count)
        return VXS_OK;
    vxsi_tract_job *job = &scenery->jobs.items[scenery->next_job];
    const vxs_tract_key key = job->leaf->key;
    vxs_planet *excerpt =
        vxsi_planet_excerpt(scenery->planet, job->leaf->footprint, key.level ? key.level - 1 : 0, scenery->revision);
    vxs_scenery_task *made = excerpt ? vxsi_allocate(&scenery->options.allocator, 1, sizeof *made) : NULL;
    if (!made) {
        vxs_planet_destroy(excerpt);
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    }
    *made = (vxs_scenery_task){.job = scenery->next_job,
                               .pool = &scenery->pool,
                               .excerpt = excerpt,
                               .key = key,
                               .steps = job->steps,
                               .parts = scenery->options.parts,
                               .viewer = scenery->viewer};
    hold_before(scenery, job->leaf, made->before);
    *task = job->task = made;
    return VXS_OK;
}

static vxs_status take_land(vxs_scenery *scenery, vxs_scenery_task **task, vxs_error *error) {
    vxs_scenery_task *made = vxsi_allocate_zeroed(&scenery->options.allocator, 1, sizeof *made);
    if (!made || !vxsi_land_take(scenery->land, &made->land)) {
        vxsi_release(&scenery->options.allocator, made);
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    }
    made->visit = scenery->visit;
    scenery->tract_tasks = 0;
    *task = made;
    return VXS_OK;
}

// Tracts and patches take turns, so that neither starves. Only the first sight of the planet comes before all ground.
vxs_status vxs_scenery_take(vxs_scenery *scenery, vxs_scenery_task **task, vxs_error *error) {
    static const uint32_t tracts_first[] = {[VXSI_URGENCY_LATER] = 8, [VXSI_URGENCY_SOON] = 1, [VXSI_URGENCY_NOW] = 0};
    *task = NULL;
    const vxsi_urgency urgency = scenery->land ? vxsi_land_get_urgency(scenery->land) : VXSI_URGENCY_NONE;
    if (urgency == VXSI_URGENCY_NONE || !scenery->shown_count || scenery->tract_tasks < tracts_first[urgency]) {
        const vxs_status status = take_tract(scenery, task, error);
        scenery->tract_tasks += *task != NULL;
        if (status != VXS_OK || *task || urgency == VXSI_URGENCY_NONE)
            return status;
    }
    return take_land(scenery, task, error);
}

/// NULL if there is no memory.
static vxsi_kept_tract *make_tract(const vxs_scenery_task *task, vxs_generator *generator) {
    vxsi_forebears before = {.viewer = task->viewer.at, .seconds = task->viewer.seconds};
    for (int index = 0; index < VXSI_FOREBEARS && task->before[index]; index++)
        before.tracts[index] = &task->before[index]->tract;
    vxs_tract tract;
    vxsi_heritage heritage;
    if (!vxsi_tract_make(task->excerpt, generator, task->key, &task->steps, task->parts, &tract) ||
        !vxsi_props_inherit(task->excerpt->terrain, generator, &before, &tract, &heritage))
        return NULL;
    vxsi_kept_tract *made = vxsi_pool_keep(task->pool, &tract, &task->steps);
    if (made)
        made->heritage = heritage;
    return made;
}

vxs_status vxs_scenery_task_run(vxs_scenery_task *task, vxs_generator *generator, vxs_error *error) {
    if (task->visit) {
        const vxs_status status = vxsi_land_task_run(&task->land, generator);
        return status == VXS_OK ? VXS_OK : vxsi_fail_plainly(error, status);
    }
    if (atomic_load(&task->is_cancelled))
        return vxsi_fail_plainly(error, VXS_CANCELLED);
    if (!task->made)
        task->made = make_tract(task, generator);
    return task->made ? VXS_OK : vxsi_fail_plainly(error, VXS_NO_MEMORY);
}

static void finish_tract(vxs_scenery *scenery, const vxs_scenery_task *task) {
    for (int index = 0; index < 4; index++)
        vxsi_pool_drop(&scenery->pool, task->before[index]);
    vxs_planet_destroy(task->excerpt);
    if (atomic_load(&task->is_cancelled)) {
        vxsi_pool_drop(&scenery->pool, task->made);
        return;
    }
    vxsi_tract_job *job = &scenery->jobs.items[task->job];
    job->task = NULL, job->made = task->made;
    if (!task->made) {
        scenery->next_job = task->job < scenery->next_job ? task->job : scenery->next_job;
        return;
    }
    scenery->made++;
    if (--scenery->jobs_left == 0)
        vxsi_round_end(scenery);
}

void vxs_scenery_finish(vxs_scenery *scenery, vxs_scenery_task *task) {
    if (task->visit)
        vxsi_land_finish(task->visit == scenery->visit ? scenery->land : NULL, &task->land);
    else
        finish_tract(scenery, task);
    vxsi_release(&scenery->options.allocator, task);
}

vxs_status vxs_scenery_work(vxs_scenery *scenery, vxs_generator *generator, vxs_time_left *has_time, void *user,
                            vxs_error *error) {
    do {
        vxs_scenery_task *task;
        vxs_status status = vxs_scenery_take(scenery, &task, error);
        if (status != VXS_OK || !task)
            return status;
        status = vxs_scenery_task_run(task, generator, error);
        vxs_scenery_finish(scenery, task);
        if (status != VXS_OK)
            return status;
    } while (!has_time || has_time(user));
    return VXS_IN_PROGRESS;
}
