#include "scenes/scene.h"

#include <limits.h>
#include <stdio.h>

#include "harness/options.h"
#include "harness/support.h"

const vxs_agent bench_agent = {
    .size = sizeof(vxs_agent),
    .radius = AGENT_RADIUS,
    .height = AGENT_HEIGHT,
    .climb = AGENT_CLIMB,
    .slope = AGENT_SLOPE,
    .drop = VXS_DROP_AS_CLIMB,
};

vxs_world *bake_triangles_at(const triangles *mesh, double cell, const vxs_runtime *runtime) {
    vxs_mesh whole = {.positions = mesh->positions,
                      .indices = mesh->indices,
                      .vertex_count = (uint32_t)mesh->vertex_count,
                      .triangle_count = (uint32_t)mesh->count};
    vxs_geometry geometry = {.meshes = &whole, .mesh_count = 1};
    vxs_bake_options settings = {.size = sizeof settings, .cell = cell, .height_step = 0.01};
    vxs_world *world;
    vxs_error error;
    require_ok(vxs_world_bake(&geometry, &settings, runtime, &world, &error), &error);
    return world;
}

vxs_world *bake_triangles(const triangles *mesh, const vxs_runtime *runtime) {
    return bake_triangles_at(mesh, CELL, runtime);
}

vxs_graph *build_graph(const vxs_world *world, const vxs_runtime *runtime) {
    vxs_graph *graph;
    vxs_error error;
    require_ok(vxs_graph_build(world, &bench_agent, runtime, &graph, &error), &error);
    return graph;
}

bench_scene scene_open(const scene_source *source, const char *data) {
    bench_scene opened = {.source = source, .name = source->name};
    if (source->kind == SCENE_VALLEY) {
        opened.mesh = make_valley(1);
        return opened;
    }
    if (source->kind >= SCENE_HEIGHTMAP)
        return opened;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", data, source->file);
    opened.mesh = source->kind == SCENE_LEVEL ? read_level(path, source->scale) : read_grid_map(path);
    return opened;
}

void scene_close(bench_scene *scene) {
    navmesh_destroy(scene->navmesh);
    vxs_search_destroy(scene->search);
    vxs_graph_destroy(scene->graph);
    vxs_query_destroy(scene->query);
    vxs_world_destroy(scene->world);
    triangles_free(&scene->mesh);
}

const vxs_world *scene_world(bench_scene *scene) {
    if (!scene->world)
        scene->world = bake_triangles(&scene->mesh, NULL);
    return scene->world;
}

vxs_query *scene_query(bench_scene *scene) {
    vxs_error error;
    if (!scene->query)
        require_ok(vxs_query_create(scene_world(scene), &scene->query, &error), &error);
    return scene->query;
}

const vxs_graph *scene_graph(bench_scene *scene) {
    if (!scene->graph)
        scene->graph = build_graph(scene_world(scene), NULL);
    return scene->graph;
}

vxs_search *scene_search(bench_scene *scene) {
    vxs_error error;
    if (!scene->search)
        require_ok(vxs_search_create(scene_graph(scene), &scene->search, &error), &error);
    return scene->search;
}

recast_settings scene_recast_settings(const bench_scene *scene, navmesh_use use) {
    tiling best = scene->source->best[use];
    return (recast_settings){
        .tile = (int)peer_setting("tile", best.tile),
        .partition = (recast_partition)peer_setting("partition", best.partition),
        .edge = (int)peer_setting("edge", 0),
        .detail = (int)peer_setting("detail", scene->source->detail),
        .tree = peer_setting("tree", 1) != 0,
    };
}

detour_settings default_detour_settings(void) {
    return (detour_settings){.nodes = DETOUR_MOST_NODES, .extent = (float)peer_setting("extent", 0.01), .area_cost = 1};
}

static bool same_settings(recast_settings a, recast_settings b) {
    return a.tile == b.tile && a.partition == b.partition && a.edge == b.edge && a.detail == b.detail &&
           a.tree == b.tree;
}

const navmesh *scene_navmesh(bench_scene *scene, navmesh_use use) {
    recast_settings settings = scene_recast_settings(scene, use);
    if (!scene->navmesh || !same_settings(settings, scene->navmesh_settings)) {
        navmesh_destroy(scene->navmesh);
        scene->navmesh = navmesh_build(&scene->mesh, settings);
        scene->navmesh_settings = settings;
    }
    return scene->navmesh;
}
