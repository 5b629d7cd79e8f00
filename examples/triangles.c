// Bakes a floor and a wall from arrays, shoots at the wall and walks into it. It needs only the core library.
#include <stdio.h>
#include <voxspan/voxspan.h>

static const float positions[] = {
    0, 0, 0, 0, 0, 10, 10, 0, 10, 10, 0, 0, // A floor, 10 m square.
    6, 0, 0, 6, 0, 10, 6,  3, 10, 6,  3, 0, // A wall across it at x = 6, 3 m tall.
};
static const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7};
static const uint16_t triangle_materials[] = {0, 0, 1, 1};
static const vxs_material materials[] = {{.name = "grass"}, {.name = "brick"}};

static vxs_status shoot_and_walk(const vxs_world *world, vxs_query *query) {
    vxs_hit hit;
    vxs_status status = vxs_ray_cast(query, (vxs_point){1, 1.5, 5}, (vxs_point){9, 1.5, 5}, VXS_LAYER_GROUND, &hit);
    if (status != VXS_OK)
        return status;
    if (hit.hit)
        printf("The shot hits %s after %.1f m.\n", vxs_world_get_material(world, hit.material).name, hit.distance);

    vxs_agent ogre = VXS_AGENT_DEFAULT;
    ogre.radius = 1;
    vxs_move move;
    status = vxs_move_check(query, &ogre, (vxs_point){1, 0, 5}, (vxs_point){9, 0, 5}, &move);
    if (status == VXS_OK)
        printf("The ogre %s at x = %.1f.\n", move.arrived ? "arrives" : "is stopped", move.point.x);
    return status;
}

int main(void) {
    vxs_mesh mesh = {.positions = positions,
                     .indices = indices,
                     .materials = triangle_materials,
                     .vertex_count = 8,
                     .triangle_count = 4};
    vxs_geometry geometry = {.meshes = &mesh, .mesh_count = 1, .materials = materials, .material_count = 2};
    vxs_world *world = NULL;
    vxs_query *query = NULL; // One for each thread.
    vxs_error error;
    vxs_status status = vxs_world_bake(&geometry, NULL, NULL, &world, &error);
    if (status == VXS_OK)
        status = vxs_query_create(world, &query, &error);
    if (status != VXS_OK) {
        fprintf(stderr, "%s\n", error.message);
    } else {
        status = shoot_and_walk(world, query);
        if (status != VXS_OK)
            fprintf(stderr, "%s\n", vxs_status_name(status));
    }
    vxs_query_destroy(query);
    vxs_world_destroy(world);
    return status != VXS_OK;
}
