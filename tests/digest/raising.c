// Pieces that are aimed, snapped, moved, broken and undone in an instance of the digest's world.
#include "digest/workload.h"

enum { ROUNDS = 600 };

static vxs_status make_catalog(const vxs_world *world, vxs_catalog **catalog, vxs_error *error) {
    static const float cube[] = {-1, 0, -1, 1, 0, -1, -1, 1, -1, 1, 1, -1, -1, 0, 1, 1, 0, 1, -1, 1, 1, 1, 1, 1};
    static const uint32_t faces[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                     2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    static const double transforms[][12] = {{1.5, 0, 0, 0, 0, 2.2, 0, 0, 0, 0, 0.13, 0},
                                            {1.5, 0, 0, 0, 0, 0.2, 0, 0, 0, 0, 1.5, 0},
                                            {1.4, 0, 0, 0, 0.1, 0.3, 0, 0.1, 0, 0, 0.6, 0}};
    static const vxs_socket sockets[] = {{"side", {1.5, 0, 0}, 0, 22.5, 0.3, 0},
                                         {"side", {-1.5, 0, 0}, 180, 22.5, 0.3, 0}};
    static const vxs_hand_edit door = {VXS_HAND_CARVE, .min = {-0.4, 0, -1}, .max = {0.4, 1.9, 1}};
    static const char *const names[] = {"doorway", "deck", "heap"};
    vxs_mesh meshes[3];
    vxs_piece_def defs[3];
    for (int index = 0; index < 3; index++) {
        meshes[index] =
            (vxs_mesh){cube, .indices = faces, .transform = transforms[index], .vertex_count = 8, .triangle_count = 12};
        defs[index] = (vxs_piece_def){sizeof *defs, index == 2 ? VXS_PIECE_PASSABLE : 0,
                                      names[index], {&meshes[index], NULL, 1, 0},
                                      &door,        sockets,
                                      index == 0,   2,
                                      "heap",       .sink = 0.1};
    }
    return vxs_catalog_create(world, defs, 3, NULL, catalog, error);
}

static vxs_status play_round(vxs_builder *builder, rng *random, int round, vxs_outcome *outcome, vxs_error *error) {
    vxs_aim aim = {sizeof aim, round % 7 ? 0 : VXS_BUILD_FORCE, round % 3 ? "doorway" : "deck", .snap = round % 4};
    aim.from = work_random_point(random, (vxs_point){0, 7, 0}, 14, 2);
    aim.to = work_random_point(random, (vxs_point){aim.from.x, -3, aim.from.z}, 8, 1);
    aim.yaw = random_real(random, 0, 360);
    vxs_pick pick;
    vxs_placing placing = {.size = sizeof placing};
    if (vxs_piece_pick(builder, aim.from, aim.to, &pick, error))
        return error->status;
    if (round % 11 >= 8)
        return (round % 11 == 10 ? vxs_builder_redo : vxs_builder_undo)(builder, 0, outcome, error);
    if (pick.piece.id.generation && round % 5 == 0)
        return vxs_piece_break(builder, pick.piece.id, 0, outcome, error);
    aim.moving = round % 5 == 1 ? pick.piece.id : (vxs_object){0};
    const vxs_status status = vxs_piece_aim(builder, &aim, &placing, outcome, error);
    const vxs_point ghost = outcome->piece.smooth;
    if (status != VXS_OK)
        return status;
    if (aim.moving.generation ? vxs_piece_move(builder, aim.moving, &placing, outcome, error)
                              : vxs_piece_place(builder, aim.type, &placing, outcome, error))
        return error->status;
    outcome->piece.smooth = ghost;
    return VXS_OK;
}

vxs_status work_raise(const vxs_world *world, work_result *result, vxs_error *error) {
    vxs_catalog *catalog = NULL;
    vxs_instance *instance = NULL;
    vxs_builder *builder = NULL;
    const vxs_builder_options options = {.size = sizeof options, .rules = VXS_RULE_SUPPORT};
    const bool is_ready = !make_catalog(world, &catalog, error) && !vxs_instance_create(world, &instance, error) &&
                          !vxs_instance_set_catalog(instance, catalog, error) &&
                          !vxs_builder_create(instance, &options, &builder, error);
    vxs_status status = is_ready ? VXS_OK : error->status;
    rng random = {6};
    for (int round = 0; status == VXS_OK && round < ROUNDS; round++) {
        vxs_outcome outcome = {0};
        status = play_round(builder, &random, round, &outcome, error);
        const vxs_instance_info info = vxs_instance_get_info(instance);
        work_record(result, status == VXS_OK, work_mix(work_mix(info.hash, info.objects_hash), outcome.refusal),
                    outcome.piece.smooth);
        status = status == VXS_REFUSED ? VXS_OK : status;
    }
    vxs_builder_destroy(builder);
    vxs_instance_destroy(instance);
    vxs_catalog_destroy(catalog);
    return status;
}
