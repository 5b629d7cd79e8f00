#include "land/making.h"

uint32_t vxsi_making_count_steps(const vxsi_making *making) {
    if (making->stage == VXSI_MAKING_SWATHS)
        return (uint32_t)making->baking.swaths.count;
    return making->stage == VXSI_MAKING_REGIONS ? (uint32_t)making->baking.regions.count : 1;
}

static bool plan(vxsi_making *making) {
    if (!vxsi_baking_plan(&making->baking, making->edition->world, making->changed))
        return false;
    making->steps = vxsi_allocate(&making->allocator, making->baking.swaths.count + making->baking.regions.count,
                                  sizeof *making->steps);
    return making->steps != NULL;
}

static bool goes_on(void *user, double fraction) {
    (void)fraction;
    return !atomic_load(&((vxsi_making *)user)->is_cancelled);
}

static vxs_status build_graph(vxsi_making *making) {
    const vxs_runtime runtime = {sizeof runtime, making->allocator, .progress = {goes_on, making}};
    const vxs_world *world = making->edition->world;
    vxs_graph *graph = NULL;
    const vxs_status status = making->gait.has_profile
                                  ? vxs_graph_build_for_profile(world, &making->gait.profile, &runtime, &graph, NULL)
                                  : vxs_graph_build(world, &making->gait.agent, &runtime, &graph, NULL);
    making->edition->graph = graph;
    return status;
}

static vxs_status make_edition(vxsi_making *making) {
    vxsi_edition *edition = making->edition;
    vxsi_edition_strip(edition);
    if (making->baking.world) {
        vxs_world_release(edition->world);
        edition->world = vxsi_baking_finish(&making->baking);
        if (!edition->world)
            return VXS_NO_MEMORY;
    }
    const vxs_status status = making->has_paths && !edition->graph ? build_graph(making) : VXS_OK;
    if (status != VXS_OK)
        return status;
    vxsi_pieces_sort(&making->pieces);
    return vxsi_edition_furnish(edition, making->catalog, &making->pieces, making->names.items) ? VXS_OK
                                                                                                : VXS_NO_MEMORY;
}

vxs_status vxsi_making_run(vxsi_making *making, uint32_t step, vxs_generator *generator) {
    if (atomic_load(&making->is_cancelled))
        return VXS_CANCELLED;
    switch (making->stage) {
    case VXSI_MAKING_PLAN:
        return plan(making) ? VXS_OK : VXS_NO_MEMORY;
    case VXSI_MAKING_SWATHS:
        return vxsi_baking_lay_swath(&making->baking, step, generator) ? VXS_OK : VXS_NO_MEMORY;
    case VXSI_MAKING_REGIONS:
        return vxsi_baking_draw_region(&making->baking, step);
    default:
        return make_edition(making);
    }
}

bool vxsi_making_may_retry(const vxsi_making *making) {
    return making->stage != VXSI_MAKING_PLAN && (making->stage != VXSI_MAKING_EDITION || making->edition->world);
}

void vxsi_spent_add_edition(vxsi_spent *spent, vxsi_edition *edition) {
    if (edition)
        edition->next_spent = spent->editions, spent->editions = edition;
}

void vxsi_spent_add_making(vxsi_spent *spent, vxsi_making *making) {
    making->next_spent = spent->makings, spent->makings = making;
}

static void destroy_making(vxsi_making *making) {
    const vxs_allocator allocator = making->allocator;
    vxsi_baking_release(&making->baking);
    vxs_planet_destroy(making->excerpt);
    vxs_catalog_destroy((vxs_catalog *)making->catalog);
    vxsi_release(&allocator, making->steps);
    vxsi_release(&allocator, making->pieces.items);
    vxsi_release(&allocator, making->names.items);
    vxsi_edition_destroy(making->edition);
    vxsi_release(&allocator, making);
}

void vxsi_spent_free(vxsi_spent *spent) {
    for (vxsi_edition *edition; (edition = spent->editions);) {
        spent->editions = edition->next_spent;
        vxsi_edition_destroy(edition);
    }
    for (vxsi_making *making; (making = spent->makings);) {
        spent->makings = making->next_spent;
        destroy_making(making);
    }
}
