// Bytes in memory and on disk.
#include <math.h>

#include "peers/embree.h"
#include "rows/groups.h"

enum { SPANS, TOTAL, SAVED, ROWS };
static const bench_row rows[ROWS] = {
    {"world.spans", "MB", 3, 8}, {"world.total", "MB", 4, 12}, {"world.file", "MB", 1.5, 5}};

static size_t our_spans(bench_scene *scene) {
    return vxs_world_get_info(scene_world(scene)).memory_bytes;
}

static size_t our_total(bench_scene *scene) {
    return our_spans(scene) + vxs_graph_get_info(scene_graph(scene)).memory_bytes;
}

static bool count_bytes(void *user, const void *bytes, size_t size) {
    (void)bytes;
    *(size_t *)user += size;
    return true;
}

static size_t our_file(bench_scene *scene) {
    size_t bytes = 0;
    vxs_error error;
    require_ok(vxs_world_save(scene_world(scene), NULL, NULL, count_bytes, &bytes, &error), &error);
    return bytes;
}

static size_t peer_spans(bench_scene *scene) {
    heightfield *field = heightfield_prepare(&scene->mesh);
    heightfield_rasterize(field);
    size_t bytes = heightfield_compact_bytes(field);
    heightfield_destroy(field);
    return bytes;
}

static size_t peer_file(bench_scene *scene) {
    return navmesh_bytes(scene_navmesh(scene, FOR_SIZE));
}

static size_t peer_total(bench_scene *scene) {
    bvh *tree =
        bvh_build(&scene->mesh, (bvh_settings){(int)peer_setting("quality", 1), peer_setting("compact", 0) != 0});
    size_t bytes = bvh_bytes(tree);
    bvh_destroy(tree);
    return bytes + peer_file(scene);
}

static void measure(bench_scene *scene) {
    static size_t (*const ours[ROWS])(bench_scene *) = {our_spans, our_total, our_file};
    static size_t (*const peer[ROWS])(bench_scene *) = {peer_spans, peer_total, peer_file};
    for (size_t i = 0; i < ROWS; i++)
        if (row_wanted(&rows[i])) {
            figures bytes = {(double)ours[i](scene), options.with_peer ? (double)peer[i](scene) : NAN};
            row_record(&rows[i], scene->name, scaled(bytes, 1e-6));
        }
}

const bench_group size_group = {rows, ROWS, SCENE_VALLEY, measure};
