// Each lane is a list of plans, of which its search works on the first.
#include "voxspan/planner.h"

#include "base/options.h"
#include "base/status.h"
#include "base/text.h"
#include "nav/search.h"

enum {
    LANE_LIMIT = 256,
    PLAN_LIMIT = 1 << 20,
    SETTING_OUT = 4, // Nodes that a plan is charged besides its own, as even a straight line takes time.
};

/// A request, with its goals, its costs and their names in the same block.
typedef struct order {
    vxs_plan_def def;
    vxs_path_options options;
} order;

typedef struct plan_slot {
    order *request; // NULL once it is answered.
    void *answer;   // The path's points, legs and names.
    vxs_path path;
    vxs_status status;
    uint32_t generation; // Odd while it is live.
    uint32_t lane;
    uint32_t previous, next; // In its lane; or the next free slot.
} plan_slot;

typedef struct lane {
    vxs_search *search;
    uint32_t first, last, count;
    bool is_begun;
} lane;

struct vxs_planner {
    vxs_allocator allocator;
    VXSI_ARRAY(plan_slot) slots;
    uint32_t first_free, budget, lane_count;
    lane lanes[];
};

vxs_status vxs_planner_create(const vxs_graph *graph, uint32_t lanes, vxs_planner **planner, vxs_error *error) {
    *planner = NULL;
    if (lanes - 1 >= LANE_LIMIT)
        return vxsi_fail(error, VXS_INVALID, "a planner needs 1 to 256 lanes");
    vxs_planner *made = vxsi_allocate(&graph->allocator, sizeof *made + lanes * sizeof(lane), 1);
    if (!made)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    *made = (vxs_planner){graph->allocator, .first_free = VXSI_NONE};
    for (; made->lane_count < lanes; made->lane_count++) {
        lane *own = &made->lanes[made->lane_count];
        *own = (lane){.first = VXSI_NONE, .last = VXSI_NONE};
        if (vxs_search_create(graph, &own->search, error) != VXS_OK) {
            vxs_planner_destroy(made);
            return VXS_NO_MEMORY;
        }
    }
    *planner = made;
    return VXS_OK;
}

/// Takes a plan out of its lane, and frees its request.
static void leave_lane(vxs_planner *planner, plan_slot *slot) {
    if (!slot->request)
        return;
    lane *own = &planner->lanes[slot->lane];
    own->is_begun &= slot->previous != VXSI_NONE;
    *(slot->previous == VXSI_NONE ? &own->first : &planner->slots.items[slot->previous].next) = slot->next;
    *(slot->next == VXSI_NONE ? &own->last : &planner->slots.items[slot->next].previous) = slot->previous;
    own->count--;
    vxs_snapshot_release(slot->request->def.snapshot);
    vxsi_release(&planner->allocator, slot->request);
    slot->request = NULL;
}

void vxs_planner_destroy(vxs_planner *planner) {
    if (!planner)
        return;
    const vxs_allocator allocator = planner->allocator;
    for (uint32_t slot = 0; slot < planner->slots.count; slot++)
        vxs_plan_remove(planner, (vxs_plan){slot, planner->slots.items[slot].generation});
    for (uint32_t index = 0; index < planner->lane_count; index++)
        vxs_search_destroy(planner->lanes[index].search);
    vxsi_release(&allocator, planner->slots.items);
    vxsi_release(&allocator, planner);
}

/// NULL if there is no memory.
static order *copy_request(const vxs_allocator *allocator, const order *given) {
    const vxs_path_options *options = &given->options;
    const size_t goal_bytes = given->def.goal_count * sizeof(vxs_point);
    order *copy =
        vxsi_allocate(allocator, sizeof *copy + goal_bytes + vxsi_costs_bytes(options->costs, options->cost_count), 1);
    if (!copy)
        return NULL;
    *copy = *given;
    copy->def.goals = memcpy(copy + 1, given->def.goals, goal_bytes);
    copy->options.costs = vxsi_costs_copy(options->costs, options->cost_count, (char *)(copy + 1) + goal_bytes);
    return copy;
}

static const char *read_request(const vxs_plan_def *def, order *given) {
    *given = (order){0};
    if (!def || !vxsi_options_read(&given->def, sizeof given->def, def) ||
        !vxsi_options_read(&given->options, sizeof given->options, given->def.options))
        return "a plan needs a def, whose size and that of its options must be those of their types";
    if (given->def.instance && given->def.snapshot)
        return "a plan is in an instance or in a snapshot, not both";
    const char *fault = vxsi_goals_find_fault(given->def.goals, given->def.goal_count);
    return fault ? fault : vxsi_costs_find_fault(given->options.costs, given->options.cost_count);
}

vxs_status vxs_plan_add(vxs_planner *planner, const vxs_plan_def *def, vxs_plan *plan, vxs_error *error) {
    order given;
    const char *fault = read_request(def, &given);
    *plan = (vxs_plan){0};
    if (fault)
        return vxsi_fail(error, VXS_INVALID, "%s", fault);
    if (planner->first_free == VXSI_NONE) {
        if (planner->slots.count == PLAN_LIMIT)
            return vxsi_fail(error, VXS_TOO_LARGE, "a planner holds at most %d plans; remove those that are answered",
                             PLAN_LIMIT);
        if (!vxsi_array_push(&planner->allocator, &planner->slots, (plan_slot){.next = VXSI_NONE}))
            return vxsi_fail_plainly(error, VXS_NO_MEMORY);
        planner->first_free = (uint32_t)planner->slots.count - 1;
    }
    order *request = copy_request(&planner->allocator, &given);
    if (!request)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    if (request->def.snapshot)
        vxs_snapshot_hold(request->def.snapshot);
    lane *shortest = planner->lanes;
    for (lane *each = shortest; each < planner->lanes + planner->lane_count; each++)
        shortest = each->count < shortest->count ? each : shortest;
    plan_slot *slot = &planner->slots.items[planner->first_free];
    *plan = (vxs_plan){planner->first_free, slot->generation + 1};
    planner->first_free = slot->next;
    *slot = (plan_slot){request,          .status = VXS_IN_PROGRESS,
                        plan->generation, (uint32_t)(shortest - planner->lanes),
                        shortest->last,   VXSI_NONE};
    *(shortest->count++ ? &planner->slots.items[shortest->last].next : &shortest->first) = plan->slot;
    shortest->last = plan->slot;
    return VXS_OK;
}

/// Gives a plan its own copy of the path. False if there is no memory.
static bool keep_answer(const vxs_allocator *allocator, plan_slot *slot) {
    vxs_path *path = &slot->path;
    size_t bytes = path->count * (sizeof(vxs_point) + sizeof(vxs_leg));
    for (uint32_t index = 1; index < path->count; index++)
        bytes += vxsi_text_bytes(path->legs[index - 1].link);
    vxs_point *points = slot->answer = vxsi_allocate(allocator, bytes, 1);
    if (!points)
        return false;
    vxs_leg *legs = (vxs_leg *)(points + path->count);
    char *names = (char *)(legs + path->count);
    for (uint32_t index = 1; index < path->count; index++)
        legs[index - 1] = (vxs_leg){vxsi_text_copy(path->legs[index - 1].link, &names), path->legs[index - 1].kind};
    path->points = memcpy(points, path->points, path->count * sizeof *points);
    path->legs = legs;
    return true;
}

static vxs_status begin(vxs_search *search, const order *request, vxs_path *path) {
    const vxs_plan_def *def = &request->def;
    search->state = def->snapshot ? vxsi_snapshot_state(def->snapshot) : vxsi_instance_state(def->instance);
    const vxs_status status = vxs_path_begin(search, def->from, def->goals, def->goal_count, &request->options, NULL);
    *path = (vxs_path){.reason = status == VXS_INVALID ? search->errand.reason : vxs_status_name(status)};
    return status;
}

static void run_lane(void *data, uint32_t index, uint32_t worker) {
    vxs_planner *planner = data;
    lane *own = &planner->lanes[index];
    (void)worker;
    for (int64_t left = planner->budget; own->count && left > 0;) {
        plan_slot *slot = &planner->slots.items[own->first];
        const uint32_t visited = own->is_begun ? slot->path.visited : 0;
        slot->status = own->is_begun ? VXS_OK : begin(own->search, slot->request, &slot->path);
        own->is_begun = true;
        if (slot->status == VXS_OK)
            slot->status = vxs_path_resume(own->search, (uint32_t)left, &slot->path);
        if (slot->status == VXS_IN_PROGRESS)
            return;
        left -= slot->path.visited - visited + SETTING_OUT;
        if (slot->path.count && !keep_answer(&planner->allocator, slot)) {
            slot->status = VXS_NO_MEMORY;
            slot->path = (vxs_path){.reason = vxs_status_name(VXS_NO_MEMORY)};
        }
        leave_lane(planner, slot);
    }
}

uint32_t vxs_planner_update(vxs_planner *planner, uint32_t budget, const vxs_jobs *jobs) {
    planner->budget = budget / planner->lane_count + (budget % planner->lane_count != 0);
    if (jobs && jobs->run)
        jobs->run(jobs->user, run_lane, planner, planner->lane_count);
    uint32_t left = 0;
    for (uint32_t index = 0; index < planner->lane_count; index++) {
        if (!jobs || !jobs->run)
            run_lane(planner, index, 0);
        left += planner->lanes[index].count;
    }
    return left;
}

static plan_slot *find_slot(const vxs_planner *planner, vxs_plan plan) {
    plan_slot *slot = plan.slot < planner->slots.count ? &planner->slots.items[plan.slot] : NULL;
    return slot && slot->generation == plan.generation && plan.generation % 2 ? slot : NULL;
}

vxs_status vxs_plan_get(const vxs_planner *planner, vxs_plan plan, vxs_path *path) {
    const plan_slot *slot = find_slot(planner, plan);
    *path = slot ? slot->path : (vxs_path){.reason = "the plan is not live"};
    path->reason = slot && slot->request ? "the plan is not answered yet" : path->reason;
    return slot ? slot->status : VXS_CANCELLED;
}

// A slot whose generations have run out is never used again.
void vxs_plan_remove(vxs_planner *planner, vxs_plan plan) {
    plan_slot *slot = find_slot(planner, plan);
    if (!slot)
        return;
    leave_lane(planner, slot);
    vxsi_release(&planner->allocator, slot->answer);
    *slot = (plan_slot){.generation = plan.generation + 1, .next = planner->first_free};
    planner->first_free = slot->generation ? plan.slot : planner->first_free;
}
