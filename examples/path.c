// Finds the way up the tower of the town that `./dev demo` bakes.
#include <stdio.h>
#include <voxspan/host.h>

int main(void) {
    vxs_world *world = NULL;
    vxs_graph *graph = NULL; // Where one kind of agent can walk. Threads share it.
    vxs_search *search = NULL;
    vxs_path path = {0};
    vxs_error error;
    if (vxs_world_open("build/town.vxs", NULL, &world, &error) || vxs_graph_build(world, NULL, NULL, &graph, &error) ||
        vxs_search_create(graph, &search, &error))
        fprintf(stderr, "%s\n", error.message);
    else if (vxs_path_find(search, (vxs_point){-14, 0, 30}, (vxs_point){-26, 19, -22}, NULL, &path))
        fprintf(stderr, "%s\n", path.reason); // Else path.points holds the route.
    for (uint32_t i = 0; i < path.count; i++)
        printf("%.2f %.2f %.2f\n", path.points[i].x, path.points[i].y, path.points[i].z);
    vxs_search_destroy(search);
    vxs_graph_destroy(graph);
    vxs_world_destroy(world);
    return path.count == 0;
}
