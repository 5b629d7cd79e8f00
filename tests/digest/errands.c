// Paths with all that they can have: costs, links, jumps, swims and ranges, between random points, and from a flow.
#include "digest/workload.h"

enum { SPOTS = 48, LINKS = 3 };

typedef struct errands {
    vxs_profile *profile;
    vxs_graph *graph;
    vxs_search *search;
    vxs_instance *instance;
    vxs_query *query;
    vxs_flow *flow;
    vxs_point spots[SPOTS];
} errands;

static vxs_status prepare(errands *self, const vxs_world *world, vxs_error *error) {
    vxs_abilities can = VXS_ABILITIES_DEFAULT;
    can.swim_depth = 0.4;
    vxs_floor centre;
    vxs_status status;
    if ((status = vxs_profile_create(world, NULL, &can, &self->profile, error)) ||
        (status = vxs_graph_build_for_profile(world, self->profile, NULL, &self->graph, error)) ||
        (status = vxs_search_create(self->graph, &self->search, error)) ||
        (status = vxs_flow_create(self->graph, &self->flow, error)) ||
        (status = vxs_query_create(world, &self->query, error)) ||
        (status = vxs_instance_create(world, &self->instance, error)) ||
        (status = vxs_instance_add_graph(self->instance, self->graph, error)) ||
        (status = vxs_floor_find_nearest(self->query, NULL, (vxs_point){0}, 20, &centre)) ||
        (status = vxs_points_draw(self->search, centre.point, 30, 5, NULL, self->spots, SPOTS, error)))
        return status;
    vxs_search_use_instance(self->search, self->instance);
    for (int link = 0; link < LINKS && status == VXS_OK; link++) {
        const vxs_object_def def = {sizeof def, VXS_ROLE_LINK,
                                    .link = {"gate", self->spots[link], self->spots[link + 9], false}};
        status = vxs_object_add(self->instance, &def, NULL, error);
    }
    return status;
}

static void record_path(work_result *result, vxs_status status, const vxs_path *path) {
    work_record(result, status == VXS_OK, status, (vxs_point){path->length, path->count, path->visited});
    for (uint32_t index = 1; index < path->count; index++)
        work_record(result, path->legs[index - 1].kind, path->legs[index - 1].kind, path->points[index]);
}

vxs_status work_run_errands(const vxs_world *world, work_result *result, vxs_error *error) {
    static const vxs_cost costs[] = {
        {"stone", 0.5, VXS_COST_MATERIAL}, {"field", 3, VXS_COST_ZONE}, {"gate", 0.1, VXS_COST_LINK}};
    errands self = {0};
    vxs_path path;
    vxs_path_options options = {sizeof options, .cost_count = 3, costs};
    vxs_status status = prepare(&self, world, error);
    if (status == VXS_OK)
        status = vxs_flow_spread(self.flow, self.search, self.spots[0], 25, &options, error);
    for (uint32_t spot = 2; spot < SPOTS && status == VXS_OK; spot++) {
        options = (vxs_path_options){sizeof options, spot % 6 ? 0 : VXS_PATH_SIGHT, 0, spot % 4,
                                     costs,          .range = spot % 3 ? 0 : 4};
        record_path(
            result,
            vxs_path_find_nearest(self.search, self.spots[spot], &self.spots[spot - 2], 1 + spot % 2, &options, &path),
            &path);
        record_path(result, vxs_flow_follow(self.flow, self.search, self.spots[spot], 10, &path), &path);
    }
    vxs_flow_destroy(self.flow);
    vxs_search_destroy(self.search);
    vxs_query_destroy(self.query);
    vxs_instance_destroy(self.instance);
    vxs_graph_destroy(self.graph);
    vxs_profile_destroy(self.profile);
    return status;
}
