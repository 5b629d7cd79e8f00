// Cuts a solid by Voronoi cells. A cell may hold several parts, so the number of sites is found by trial.
#include "fracture/shard.h"

enum { MOST_TRIALS = 12, CELLS_A_BATCH = 256, MOST_PARTS = VXS_FRACTURE_SHARDS_MAX * 11 / 10 };

typedef struct cutting {
    const vxsi_solid *solid;
    const vec *sites;
    uint32_t site_count, first_site;
    vxsi_shards found[CELLS_A_BATCH];
    atomic_uint_fast64_t effort;
    atomic_bool has_failed;
} cutting;

void vxsi_shard_free(vxsi_shard *shard) {
    free(shard->vertices.items);
    free(shard->triangles.items);
}

void vxsi_shards_free(vxsi_shards *shards) {
    for (size_t index = 0; index < shards->count; index++)
        vxsi_shard_free(&shards->items[index]);
    free(shards->items);
    *shards = (vxsi_shards){0};
}

static void cut_cell(void *data, uint32_t index, uint32_t worker) {
    (void)worker;
    cutting *self = data;
    if (self->has_failed)
        return;
    vxsi_cell cell = {.solid = self->solid, .total_effort = &self->effort};
    bool done = vxsi_cell_carve(&cell, self->sites, self->site_count, self->first_site + index) &&
                vxsi_cell_skin(&cell, &self->found[index]) && vxsi_cell_can_go_on(&cell);
    vxsi_rooms_free(&cell.rooms);
    free(cell.coats.items);
    for (size_t part = 0; done && part < self->found[index].count; part++) {
        self->found[index].items[part].cell = self->first_site + index;
        done = vxsi_shard_simplify(&self->found[index].items[part]);
    }
    if (!done)
        self->has_failed = true;
}

static bool cut(vxsi_fracture *task, cutting *self, vxsi_shards *shards) {
    for (; self->first_site < self->site_count; self->first_site += CELLS_A_BATCH) {
        const uint32_t left = self->site_count - self->first_site, count = left < CELLS_A_BATCH ? left : CELLS_A_BATCH;
        if (!vxsi_fracture_proceed(task, 0))
            return false;
        vxsi_fracture_run(task, cut_cell, self, count);
        for (vxsi_shards *found = self->found; found < self->found + count; found++) {
            while (found->count && vxsi_push(*shards, found->items[found->count - 1]))
                found->count--;
            self->has_failed = self->has_failed || found->count;
            vxsi_shards_free(found);
        }
        if (self->effort > VXSI_MOST_EFFORT)
            return vxsi_fracture_fail(task, VXS_TOO_LARGE, VXSI_TOO_INTRICATE);
    }
    return !self->has_failed;
}

static uint32_t miss_of(const vxsi_shards *shards, uint32_t wanted) {
    const uint32_t count = (uint32_t)shards->count;
    return !count || count > MOST_PARTS ? VXSI_NONE : count > wanted ? count - wanted : wanted - count;
}

/// Fewer sites are the first of the same ones, so the count of shards follows theirs closely. A number of sites that
/// has been tried is tried with new ones.
static bool find_best_cut(vxsi_fracture *task, const vxsi_solid *solid, vxsi_shards *best) {
    const uint32_t wanted = task->options.shards, most = 2 * wanted; // A site on a sheet may get no part.
    vec *sites = vxsi_fracture_borrow(task, most, sizeof *sites);
    int *drawn_for = vxsi_fracture_borrow(task, most + 1, sizeof *drawn_for), draws = 0;
    uint64_t random = task->options.seed, effort = 0;
    uint32_t count = wanted;
    if (!sites || !drawn_for)
        return false;
    for (int trial = 0; trial < MOST_TRIALS && (trial < 3 || effort < VXSI_MOST_EFFORT); trial++) {
        if (drawn_for[count] == draws) {
            draws++;
            if (!vxsi_sites_draw(task, solid, &random, sites, most))
                return false;
        }
        drawn_for[count] = draws;
        cutting attempt = {.solid = solid, .sites = sites, .site_count = count};
        vxsi_shards shards = {0};
        const bool done = cut(task, &attempt, &shards);
        const double made = (double)shards.count;
        if (!trial || miss_of(&shards, wanted) <= miss_of(best, wanted)) {
            const vxsi_shards worse = *best;
            *best = shards;
            shards = worse;
        }
        vxsi_shards_free(&shards);
        if (!done || !made || made == wanted || (count == 1 && made > wanted))
            return done;
        effort += attempt.effort;
        const double guess = round(count * (wanted / made));
        // Parts that were apart to begin with make the count follow more slowly.
        const double bolder = trial > 1 && made > 1.1 * wanted ? floor(guess * wanted / made / 1.5) : guess;
        count = (uint32_t)clamped(bolder == count ? bolder + (made < wanted ? 1 : -1) : bolder, 1, most);
    }
    return true;
}

bool vxsi_shatter(vxsi_fracture *task, const vxsi_solid *solid, vxsi_shards *shards) {
    if (solid->facets.count && !find_best_cut(task, solid, shards))
        return false;
    if (!shards->count)
        return vxsi_fracture_fail(task, VXS_INVALID, "it encloses no volume; give its sheets a thickness");
    if (miss_of(shards, 0) == VXSI_NONE)
        return vxsi_fracture_fail(task, VXS_TOO_LARGE, "it falls into more than %d separate parts; join or skip some",
                                  MOST_PARTS);
    for (vxsi_shard *shard = shards->items; shard < shards->items + shards->count; shard++) {
        for (size_t index = 0; index < shard->vertices.count; index++)
            shard->vertices.items[index] = vec_scale(vec_sub(shard->vertices.items[index], shard->centre), solid->step);
        shard->centre = vxsi_solid_metres(solid, shard->centre);
        shard->volume *= solid->step * solid->step * solid->step;
    }
    return true;
}
