// It tries the straight line first, and then the cells nearest the claim that a way within the budget could pass. An
// honest claim mostly takes one step a cell.
#include "base/heap.h"
#include "collide/claim.h"

enum { MOST_NODES = 512, TABLE_SLOTS = 1024 };

typedef struct node {
    vxsi_pose pose;
    int64_t base;
} node;

typedef struct search {
    const vxsi_claim *claim;
    vxsi_finding best;
    bool is_done;
    uint32_t count;
    vxsi_heap steps; // Yet to be tried: each a node's number and a way.
    node nodes[MOST_NODES];
    uint16_t table[TABLE_SLOTS]; // One more than a node's number.
    uint64_t keys[MOST_NODES * VXSI_WAYS];
} search;

static int64_t nearest_in_cell(int64_t units, int32_t cell) {
    return vxsi_cell_of(units) == cell ? units : vxsi_keep_inside(units, cell, 1, VXSI_INSET);
}

static int64_t distance_to_cell(vxsi_position from, int32_t x, int32_t z) {
    return vxsi_whole_length(vxsi_keep_inside(from.x, x, 1, 0) - from.x, vxsi_keep_inside(from.z, z, 1, 0) - from.z);
}

static bool is_on_line(const vxsi_claim *claim, int32_t x, int32_t z) {
    const int64_t run_x = claim->to.x - claim->from.x, run_z = claim->to.z - claim->from.z, half = VXSI_CELL_UNITS / 2;
    return vxsi_abs64(run_x * (vxsi_cell_start(z) + half - claim->from.z) -
                      run_z * (vxsi_cell_start(x) + half - claim->from.x)) <=
           (vxsi_abs64(run_x) + vxsi_abs64(run_z)) * half;
}

/// The height from which a body at a pose could jump; VXSI_NO_BASE if none.
static int64_t find_base(const vxsi_claim *claim, const vxsi_pose *pose, vxsi_gap gap) {
    const vxs_profile *profile = claim->profile;
    if (profile->fly_speed || (profile->swim_speed && vxsi_pose_find_depth(claim->view, pose) + claim->slack >=
                                                          vxsi_max64(profile->swim_depth, claim->slack + 1)))
        return pose->y + claim->stroke;
    if (pose->y - vxsi_units_of_steps(gap.top) > (claim->is_one_tick ? claim->slack : claim->fall))
        return VXSI_NO_BASE;
    const vxsi_spot downhill = vxsi_pose_find_downhill(claim->view, &profile->walker, pose);
    return downhill.x || downhill.z ? VXSI_NO_BASE : vxsi_units_of_steps(gap.top);
}

static void judge(search *self, const node *reached, vxsi_gap gap) {
    const vxsi_claim *claim = self->claim;
    const vxsi_pose *pose = &reached->pose;
    const int64_t floor = vxsi_min64(vxsi_lowest_feet(gap), pose->y);
    const int64_t roof = vxsi_max64(vxsi_highest_feet(&claim->profile->walker, gap), pose->y);
    const int64_t in_gap = vxsi_clamp64(claim->to.y, floor, roof), lowest = vxsi_max64(pose->y - claim->fall, floor);
    const int64_t highest = vxsi_max64(vxsi_max64(claim->highest, reached->base + claim->lift), lowest);
    const vxsi_position at = {nearest_in_cell(claim->to.x, pose->place.x), vxsi_clamp64(in_gap, lowest, highest),
                              nearest_in_cell(claim->to.z, pose->place.z)};
    const vxsi_grid *grid = &claim->view->grid;
    const double x = (double)(at.x - claim->to.x) * grid->plan_unit, z = (double)(at.z - claim->to.z) * grid->plan_unit;
    const double y = (double)(at.y - claim->to.y) * grid->rise_unit, error = x * x + y * y + z * z;
    const double by_solids = (double)(in_gap - claim->to.y) * grid->rise_unit;
    const double most = claim->tolerance * claim->tolerance;
    if (error >= self->best.error)
        return;
    const vxs_verdict verdict = x * x + by_solids * by_solids + z * z > most ? VXS_VERDICT_BLOCKED
                                : at.y < claim->to.y                         ? VXS_VERDICT_TOO_HIGH
                                                                             : VXS_VERDICT_TOO_FAST;
    self->best = (vxsi_finding){at, reached->base, error, verdict, at.y == vxsi_lowest_feet(gap)};
    self->is_done = error <= most && x == 0 && z == 0;
}

/// Adds a node, unless there is one at that pose whose base is as high, or high enough.
static void reach(search *self, vxsi_pose pose, int64_t base) {
    const vxsi_claim *claim = self->claim;
    const vxsi_gap gap = vxsi_pose_gap(claim->view, &claim->profile->walker, &pose);
    base = vxsi_max64(base, find_base(claim, &pose, gap));
    uint64_t hash = (vxsi_place(pose.place.x, pose.place.z) + (uint64_t)pose.y * 0x10001) * 0x9E3779B97F4A7C15 >> 40;
    for (; self->table[hash % TABLE_SLOTS]; hash++) {
        const node *known = &self->nodes[self->table[hash % TABLE_SLOTS] - 1];
        if (known->pose.place.x == pose.place.x && known->pose.place.z == pose.place.z && known->pose.y == pose.y &&
            (known->base >= base || (claim->is_one_tick && known->base + claim->lift >= claim->to.y)))
            return;
    }
    if (self->count == MOST_NODES)
        return;
    const uint32_t number = self->count++;
    self->nodes[number] = (node){pose, base};
    self->table[hash % TABLE_SLOTS] = (uint16_t)(number + 1);
    judge(self, &self->nodes[number], gap);
    const vxsi_grid *grid = &claim->view->grid;
    const double off_height = (double)vxsi_abs64(pose.y - claim->to.y) * grid->rise_unit * grid->plan_units;
    for (uint32_t way = 0; way < VXSI_WAYS && !self->is_done; way++) {
        const int32_t x = pose.place.x + vxsi_way_x(way), z = pose.place.z + vxsi_way_z(way);
        const int64_t ahead = distance_to_cell(claim->to, x, z);
        const int64_t whole = distance_to_cell(claim->from, x, z) + ahead;
        const double detour = is_on_line(claim, x, z) ? 0 : off_height + (double)(claim->budget + 4 * whole);
        if (whole <= claim->budget)
            vxsi_heap_push(&self->steps, vxsi_heap_key((float)((double)ahead + detour), number * VXSI_WAYS + way));
    }
}

/// Over several ticks it may have landed or jumped in between. The heights tried are the likeliest to pass.
static void try_step(search *self, const node *from, uint32_t way) {
    const vxsi_claim *claim = self->claim;
    const vxsi_walker *walker = &claim->profile->walker;
    const vxsi_gap gap = vxsi_pose_gap(claim->view, walker, &from->pose);
    const int64_t lowest = vxsi_min64(vxsi_max64(vxsi_lowest_feet(gap), claim->from.y - claim->fall), from->pose.y);
    const int64_t highest = vxsi_max64(
        vxsi_min64(vxsi_highest_feet(walker, gap), vxsi_max64(claim->peak, from->base + claim->lift)), from->pose.y);
    const int64_t heights[] = {from->pose.y, lowest, vxsi_clamp64(claim->to.y, lowest, highest), highest};
    for (size_t index = 0; index < (claim->is_one_tick ? 1 : sizeof heights / sizeof *heights); index++) {
        vxsi_pose pose = {from->pose.place, heights[index], true}, next;
        if (pose.y - vxsi_units_of_steps(pose.place.gap.top) <= claim->slack &&
            vxsi_is_footing(claim->view, walker, pose.place.gap.traits)) {
            const vxsi_pose standing = {pose.place, vxsi_units_of_steps(pose.place.gap.top), true};
            if (vxsi_pose_step(claim->view, walker, &standing, way, false, &next))
                reach(self, next, from->base);
        }
        if (!self->is_done && vxsi_pose_hover(claim->view, walker, &pose, way, &next))
            reach(self, next, from->base);
    }
}

vxsi_finding vxsi_claim_search(const vxsi_claim *claim, const vxsi_pose *start) {
    search self;
    self.claim = claim;
    self.best = (vxsi_finding){.error = __builtin_inf()};
    self.is_done = false;
    self.count = 0;
    self.steps = (vxsi_heap){self.keys, 0, sizeof self.keys / sizeof *self.keys};
    memset(self.table, 0, sizeof self.table);
    reach(&self, *start, VXSI_NO_BASE);
    while (self.steps.count && !self.is_done && self.count < MOST_NODES) {
        const uint32_t step = (uint32_t)vxsi_heap_pop(&self.steps);
        try_step(&self, &self.nodes[step / VXSI_WAYS], step % VXSI_WAYS);
    }
    return self.best;
}
