#include "support/yard.h"

#include <string.h>

const vxs_material yard_materials[SHAPES_MATERIALS] = {{"earth", 1}, {"lava", 2}, {"stone", 4}};

const yard_type yard_types[YARD_TYPES] = {
    {"floor", {-2, 0, -2}, {2, 0.2, 2}, 0, NULL, 0},
    {"wall", {-2, 0, -0.25}, {2, 3, 0.25}, 0, "rubble", 0},
    {"crate", {0, 0, 0}, {1.25, 1, 0.75}, 0, "litter", 0},
    {"beam", {0, 0, 0}, {5, 0.5, 0.25}, 0, NULL, 0},
    {"rubble", {-2, 0, -0.5}, {2, 0.2, 0.5}, 0, NULL, 0},
    {"litter", {0, 0, 0}, {1.5, 0.3, 1}, VXS_PIECE_PASSABLE, NULL, 0},
    {"footing", {-2, -1, -2}, {2, 0.2, 2}, 0, NULL, 1},
};

static const vxs_socket floor_sockets[] = {
    {"edge", {2, 0, 0}, 0, 360, 0, VXS_SOCKET_EITHER},    {"edge", {0, 0, -2}, 90, 360, 0, VXS_SOCKET_EITHER},
    {"edge", {-2, 0, 0}, 180, 360, 0, VXS_SOCKET_EITHER}, {"edge", {0, 0, 2}, 270, 360, 0, VXS_SOCKET_EITHER},
    {"seat", {2, 0.2, 0}, 0, 180, 0, VXS_SOCKET_SEAT},    {"seat", {0, 0.2, -2}, 90, 180, 0, VXS_SOCKET_SEAT},
    {"seat", {-2, 0.2, 0}, 180, 180, 0, VXS_SOCKET_SEAT}, {"seat", {0, 0.2, 2}, 270, 180, 0, VXS_SOCKET_SEAT},
};

static const vxs_socket wall_sockets[] = {
    {"seat", {0, 0, 0}, 90, 180, 0, VXS_SOCKET_PLUG},
    {"end", {2, 0, 0}, 0, 15, 0.4, VXS_SOCKET_EITHER},
    {"end", {-2, 0, 0}, 180, 15, 0.4, VXS_SOCKET_EITHER},
};

shapes yard_ground(double height) {
    shapes ground = {0};
    shapes_box(&ground, -40, height - 4, -40, 40, height, 40);
    return ground;
}

vxs_world *yard_bake(shapes *ground, double cell, const vxs_runtime *runtime) {
    const vxs_bake_options options = {.size = sizeof options, .region = 32, .cell = cell};
    vxs_world *world;
    assert_ok(shapes_bake_with(ground, &options, runtime, &world, NULL));
    shapes_release(ground);
    return world;
}

vxs_status yard_catalog(const vxs_world *world, const char *left_out, const vxs_runtime *runtime,
                        vxs_catalog **catalog) {
    shapes boxes[YARD_TYPES] = {0};
    vxs_mesh meshes[YARD_TYPES];
    vxs_piece_def defs[YARD_TYPES];
    uint32_t count = 0;
    for (const yard_type *type = yard_types; type < yard_types + YARD_TYPES; type++) {
        if (left_out && !strcmp(type->name, left_out))
            continue;
        const bool is_wall = !strcmp(type->name, "wall"), is_floor = !strcmp(type->name, "floor") || type->sink > 0;
        boxes[count].material = 2;
        shapes_box(&boxes[count], type->min.x, type->min.y, type->min.z, type->max.x, type->max.y, type->max.z);
        meshes[count] = shapes_mesh(&boxes[count]);
        defs[count] = (vxs_piece_def){sizeof *defs,
                                      type->flags,
                                      type->name,
                                      {&meshes[count], yard_materials, 1, SHAPES_MATERIALS},
                                      .sockets = is_wall ? wall_sockets : floor_sockets,
                                      .socket_count = is_wall ? 3 : 8 * is_floor,
                                      .broken = type->broken,
                                      .animation = is_wall ? "crumble" : NULL,
                                      .sink = type->sink};
        count++;
    }
    const vxs_status status = vxs_catalog_create(world, defs, count, runtime, catalog, NULL);
    while (count)
        shapes_release(&boxes[--count]);
    return status;
}

yard yard_open(shapes *ground, uint32_t rules, const vxs_runtime *runtime) {
    shapes level = ground ? (shapes){0} : yard_ground(0);
    yard site = {.world = yard_bake(ground ? ground : &level, 0.25, runtime)};
    const vxs_builder_options options = {sizeof options, rules, .history = 1000};
    assert_ok(yard_catalog(site.world, NULL, runtime, &site.catalog));
    assert_ok(vxs_instance_create(site.world, &site.instance, NULL));
    assert_ok(vxs_instance_set_catalog(site.instance, site.catalog, NULL));
    assert_ok(vxs_builder_create(site.instance, &options, &site.builder, NULL));
    return site;
}

void yard_close(yard *site) {
    vxs_catalog_destroy(site->catalog);
    vxs_instance_destroy(site->instance);
    vxs_world_destroy(site->world);
    vxs_builder_destroy(site->builder);
}

uint32_t yard_verdict(const yard *site, vxs_status status) {
    assert_int_equal(status, site->outcome.refusal ? VXS_REFUSED : VXS_OK);
    return site->outcome.refusal;
}

uint32_t yard_try(yard *site, const char *type, vxs_placing placing) {
    placing.size = sizeof placing;
    return yard_verdict(site, vxs_piece_place(site->builder, type, &placing, &site->outcome, NULL));
}

vxs_object yard_put(yard *site, const char *type, vxs_placing placing) {
    const uint32_t refusal = yard_try(site, type, placing);
    assert_that(!refusal, "%s at (%g, %g, %g), yaw %g: %s\n", type, placing.at.x, placing.at.y, placing.at.z,
                placing.yaw, vxs_refusal_name(refusal));
    return site->outcome.piece.id;
}

uint64_t yard_hash(const yard *site) {
    return vxs_instance_get_info(site->instance).hash;
}

vxs_point turned_by(vxs_point point, double yaw) {
    const double sine = sin(yaw * acos(-1) / 180), cosine = cos(yaw * acos(-1) / 180);
    return (vxs_point){point.x * cosine + point.z * sine, point.y, point.z * cosine - point.x * sine};
}
