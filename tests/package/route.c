// A user's program: it prints the length of the way round the wall of level.obj. With WITH_HOST it bakes that file, and
// without, it reads the baked world from standard input.
#include <stdio.h>

#ifdef WITH_HOST
#include <voxspan/host.h>

static vxs_status get_world(vxs_world **world, vxs_error *error) {
    vxs_mesh_file *file = NULL;
    vxs_status status = vxs_mesh_file_open("level.obj", &file, error);
    if (status == VXS_OK)
        status = vxs_world_bake(vxs_mesh_file_get_geometry(file), NULL, NULL, world, error);
    vxs_mesh_file_destroy(file);
    return status;
}
#else
#include <voxspan/voxspan.h>

static vxs_status get_world(vxs_world **world, vxs_error *error) {
    static char bytes[1 << 16];
    return vxs_world_load(bytes, fread(bytes, 1, sizeof bytes, stdin), NULL, world, error);
}
#endif

int main(void) {
    vxs_world *world = NULL;
    vxs_graph *graph = NULL;
    vxs_search *search = NULL;
    vxs_path path = {0};
    vxs_error error;
    if (get_world(&world, &error) || vxs_graph_build(world, NULL, NULL, &graph, &error) ||
        vxs_search_create(graph, &search, &error))
        fprintf(stderr, "%s\n", error.message);
    else if (vxs_path_find(search, (vxs_point){1, 0, 2}, (vxs_point){9, 0, 2}, NULL, &path))
        fprintf(stderr, "%s\n", path.reason);
    else
        printf("%.3f\n", path.length);
    vxs_search_destroy(search);
    vxs_graph_destroy(graph);
    vxs_world_destroy(world);
    return path.count == 0;
}
