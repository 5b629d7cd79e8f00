// Whether a world's landmarks reach each other, by its graph's components and its links; and where it leaks.
#include "base/jobs.h"
#include "base/options.h"
#include "base/status.h"
#include "nav/graph.h"
#include "scene/roam.h"
#include "voxspan/inspect.h"
#include "world/places.h"

enum { LEAK_SQUARE_METRES = 16, FROM_HUB = 1, TO_HUB = 2 };

/// From one component, in `z`, to another, in `x`: so they sort and are sought as places are.
typedef vxs_region edge;

typedef struct checker {
    const vxs_allocator *allocator;
    const vxs_world *world;
    const vxs_agent *agent;
    vxs_graph *graph;
    vxs_query *query;
    vxsi_places edges;
    uint8_t *sides; // By component: FROM_HUB and TO_HUB.
    uint32_t *queue;
    vxsi_marks squares; // Those with a leak.
    vxs_fault *faults;
    uint32_t capacity, count;
} checker;

static void add_fault(checker *self, vxs_fault fault) {
    if (self->count < self->capacity)
        self->faults[self->count] = fault;
    self->count++;
}

/// A point that is too near a wall to be stood on counts as the spot beside it. VXSI_NONE if it has no floor.
static uint32_t component_at(const checker *self, vxs_point point) {
    const vxs_graph *graph = self->graph;
    const vxsi_grid *grid = &graph->view.grid;
    for (int attempt = 0; attempt < 2; attempt++) {
        vxsi_position at;
        vxsi_floor floor;
        vxs_floor beside;
        if (!vxsi_position_from_point(grid, point, &at) || !vxsi_floor_near(&graph->view, &graph->walker, at, &floor))
            break;
        const uint32_t rect = vxsi_rect_find(graph, &floor);
        if (rect != VXSI_NONE)
            return graph->components[graph->rects[rect].sheet];
        if (vxs_floor_find_nearest(self->query, self->agent, vxsi_point_at_top(grid, point, floor.gap.top),
                                   (graph->walker.reach + 1) * 1.5 * grid->cell, &beside) != VXS_OK)
            break;
        point = beside.point;
    }
    return VXSI_NONE;
}

static bool add_edge(checker *self, uint32_t from, uint32_t to) {
    return from == VXSI_NONE || to == VXSI_NONE ||
           vxsi_array_push(self->allocator, &self->edges, (edge){(int32_t)to, (int32_t)from});
}

static bool list_edges(checker *self) {
    const vxs_graph *graph = self->graph;
    for (uint32_t from = 0; from < graph->component_count; from++)
        for (uint32_t way_out = graph->first_exit[from]; way_out < graph->first_exit[from + 1]; way_out++)
            if (!add_edge(self, from, graph->exits[way_out]))
                return false;
    for (uint32_t index = 0; index < self->world->info.links; index++) {
        const vxs_link link = vxs_world_get_link(self->world, index);
        const uint32_t start = component_at(self, link.from), end = component_at(self, link.to);
        if (!add_edge(self, start, end) || (link.both_ways && !add_edge(self, end, start)))
            return false;
    }
    return true;
}

/// Marks all that the edges lead to from the hub, and then reverses them.
static void flood(checker *self, uint32_t hub, uint8_t side) {
    vxsi_places_settle(&self->edges);
    edge *edges = self->edges.items;
    self->sides[self->queue[0] = hub] |= side;
    for (size_t done = 0, count = 1; done < count; done++) {
        const int32_t from = (int32_t)self->queue[done];
        for (size_t index = vxsi_places_seek(edges, self->edges.count, sizeof *edges, (edge){0, from});
             index < self->edges.count && edges[index].z == from; index++)
            if (!(self->sides[edges[index].x] & side))
                self->sides[self->queue[count++] = (uint32_t)edges[index].x] |= side;
    }
    for (size_t index = 0; index < self->edges.count; index++)
        edges[index] = (edge){edges[index].z, edges[index].x};
}

/// All reach each other if each reaches one of them, the hub, and is reached from it.
static void check_landmarks(checker *self, bool has_points) {
    const vxs_world *world = self->world;
    uint32_t hub = 0;
    while (hub < world->info.landmarks && (vxs_world_get_landmark(world, hub).is_spawn == has_points ||
                                           component_at(self, vxs_world_get_landmark(world, hub).at) == VXSI_NONE))
        hub++;
    for (uint8_t side = FROM_HUB; hub < world->info.landmarks && side <= TO_HUB; side++)
        flood(self, component_at(self, vxs_world_get_landmark(world, hub).at), side);
    for (uint32_t index = 0; index < world->info.landmarks; index++) {
        const vxs_landmark mark = vxs_world_get_landmark(world, index);
        const uint32_t component = component_at(self, mark.at);
        if (component == VXSI_NONE)
            add_fault(self, (vxs_fault){VXS_FAULT_NO_FLOOR, index, index, mark.at});
        if (component == VXSI_NONE || hub == world->info.landmarks)
            continue;
        if (!(self->sides[component] & FROM_HUB) && mark.is_spawn != has_points)
            add_fault(self, (vxs_fault){VXS_FAULT_UNREACHABLE, hub, index, mark.at});
        if (!(self->sides[component] & TO_HUB))
            add_fault(self, (vxs_fault){VXS_FAULT_UNREACHABLE, index, hub, mark.at});
    }
}

static vxs_status check_ways(checker *self, const vxs_runtime *runtime, bool has_points, vxs_error *error) {
    vxs_status status = vxs_graph_build(self->world, self->agent, runtime, &self->graph, error);
    if (status == VXS_OK)
        status = vxs_query_create(self->world, &self->query, error);
    if (status == VXS_OK) {
        self->sides = vxsi_allocate_zeroed(self->allocator, self->graph->component_count, sizeof *self->sides);
        self->queue = vxsi_allocate(self->allocator, self->graph->component_count, sizeof *self->queue);
        if (self->sides && self->queue && list_edges(self))
            check_landmarks(self, has_points);
        else
            status = vxsi_fail_plainly(error, VXS_NO_MEMORY);
    }
    vxsi_release(self->allocator, self->sides);
    vxsi_release(self->allocator, self->queue);
    vxsi_release(self->allocator, self->edges.items);
    vxs_query_destroy(self->query);
    vxs_graph_destroy(self->graph);
    return status;
}

static bool note_leak(void *user, const vxsi_floor *floor) {
    checker *self = user;
    const vxsi_grid *grid = &self->world->view.grid;
    const double share = __builtin_fmin(grid->cell / grid->metre / LEAK_SQUARE_METRES, 1);
    bool is_new;
    if (!vxsi_marks_add(self->allocator, &self->squares, (int32_t)__builtin_floor(floor->x * share),
                        (int32_t)__builtin_floor(floor->z * share), 0, &is_new))
        return false;
    if (is_new)
        add_fault(self,
                  (vxs_fault){VXS_FAULT_LEAK, .at = vxsi_point_in_cell(grid, floor->x, floor->gap.top, floor->z)});
    return true;
}

vxs_status vxs_world_check(const vxs_world *world, const vxs_check_options *options, const vxs_runtime *runtime,
                           vxs_fault *faults, uint32_t capacity, uint32_t *count, vxs_error *error) {
    vxs_check_options known = {0};
    vxs_runtime lent;
    *count = 0;
    if (!vxsi_options_read(&known, sizeof known, options))
        return vxsi_fail(error, VXS_INVALID, "options.size must be sizeof(vxs_check_options)");
    if (!world->info.landmarks)
        return vxsi_fail(error, VXS_INVALID,
                         "the world has no spawns or named points to check; give its scene some, and bake it again");
    if (world->region_count < world->place_count)
        return vxsi_fail(error, VXS_NOT_LOADED, "only a world that is loaded whole can be checked");
    checker self = {&lent.allocator, world, known.agent, .faults = faults, .capacity = capacity};
    vxsi_outing outing = {world, .listen = note_leak, .user = &self, .progress = 1};
    bool has_points = false;
    for (uint32_t index = 0; index < world->info.landmarks; index++)
        *(vxs_world_get_landmark(world, index).is_spawn ? &outing.from_spawns : &has_points) = true;
    vxs_status status = vxsi_runtime_read(runtime, &lent, error);
    if (status == VXS_OK)
        status = vxsi_rover_make(world, known.agent, known.abilities, &outing.rover, error);
    if (status == VXS_OK)
        status = check_ways(&self, &lent, has_points, error);
    if (status != VXS_OK)
        return status;
    vxsi_marks reached = {0};
    status = known.open_edges ? VXS_OK : vxsi_roam(&lent, &outing, &reached);
    vxsi_marks_release(self.allocator, &reached);
    vxsi_marks_release(self.allocator, &self.squares);
    *count = status == VXS_OK ? self.count : 0;
    return status == VXS_OK ? VXS_OK : vxsi_fail_plainly(error, status);
}
