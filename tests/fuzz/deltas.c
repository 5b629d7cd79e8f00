// Messages without their checksums: a row of deltas, saves and blueprints for one instance, or else a planet's.
#include "fuzz/fuzz.h"
#include "instance/batch.h"

enum { REVISION_AT = 5, CHECKSUM_BYTES = 8, MOST_MESSAGES = 8 };

// A delta ends with the hash of the objects that it leads to. The linker shows us that, as the delta is taken back.
vxs_status end_batch(vxsi_batch *batch, vxs_status status, vxs_error *error) __asm__("__real_vxsi_batch_end");
vxs_status watch_batch(vxsi_batch *batch, vxs_status status, vxs_error *error) __asm__("__wrap_vxsi_batch_end");

static uint64_t reached_hash;

vxs_status watch_batch(vxsi_batch *batch, vxs_status status, vxs_error *error) {
    reached_hash = batch->instance->totals.objects_hash;
    return end_batch(batch, status, error);
}

static const vxs_prefab_list *get_known(void) {
    static vxs_prefab *prefab;
    static const vxs_prefab_list known = {(const vxs_prefab *const *)&prefab, 1};
    static const float corners[] = {0, 0, 0, 0, 1, 2, 2, 0.5F, 0};
    const vxs_mesh mesh = {corners, .vertex_count = 3, .triangle_count = 1};
    if (!prefab)
        REQUIRE(vxs_prefab_create(&(vxs_geometry){&mesh, .mesh_count = 1}, NULL, NULL, &prefab, &failure));
    return &known;
}

static vxs_instance *make_instance(void) {
    vxs_instance *instance;
    REQUIRE(vxs_instance_create(stage_world, &instance, &failure));
    REQUIRE(vxs_instance_set_catalog(instance, stage_catalog, &failure));
    return instance;
}

static vxs_status apply(vxs_instance *instance, vxsi_source message) {
    vxsi_sink delta = seal(message);
    const vxs_status status = vxs_instance_apply(instance, delta.bytes.items, delta.bytes.count, get_known(), &failure);
    drop(&delta);
    return status;
}

static vxs_status apply_in_step(vxs_instance *instance, vxsi_source message) {
    vxs_status status = apply(instance, message);
    if (status != VXS_OUT_OF_STEP || message.left < REVISION_AT + 16)
        return status;
    vxsi_sink mended = new_sink();
    vxsi_put_bytes(&mended, message.next, message.left);
    memcpy(mended.bytes.items + REVISION_AT, &(uint64_t){vxs_instance_get_info(instance).revision + 1}, 8);
    for (int round = 0; round < 2 && status == VXS_OUT_OF_STEP; round++) {
        memcpy(mended.bytes.items + message.left - 8, &reached_hash, 8);
        status = apply(instance, source_of(&mended));
    }
    drop(&mended);
    return status;
}

static vxs_status place_blueprint(vxs_instance *instance, const vxsi_sink *file) {
    vxs_blueprint *blueprint;
    vxs_builder *builder;
    vxs_status status = vxs_blueprint_load(file->bytes.items, file->bytes.count, NULL, &blueprint, &failure);
    if (status != VXS_OK)
        return status;
    status = vxs_builder_create(instance, NULL, &builder, &failure);
    if (status == VXS_OK) {
        const vxs_placing placing = {sizeof placing, VXS_BUILD_FORCE, {-3, 0, 3}, .yaw = 90};
        status = vxs_blueprint_place(builder, blueprint, &placing, NULL, &failure);
        vxs_builder_destroy(builder);
    }
    vxs_blueprint_destroy(blueprint);
    return status;
}

static bool take_message(vxs_instance *instance, vxsi_source message) {
    const vxs_instance_info before = vxs_instance_get_info(instance);
    vxsi_sink file = seal(message);
    const vxs_status status = starts_with(message, "VXSI")
                                  ? vxs_instance_load(instance, file.bytes.items, file.bytes.count, NULL, &failure)
                              : starts_with(message, "VXSB") ? place_blueprint(instance, &file)
                                                             : apply_in_step(instance, message);
    drop(&file);
    if (succeeds(status) || status == VXS_PARTIAL)
        return true;
    const vxs_instance_info after = vxs_instance_get_info(instance);
    CHECK(after.hash == before.hash && after.objects_hash == before.objects_hash && after.revision == before.revision);
    return false;
}

static uint64_t probe_instance(const vxs_instance *instance) {
    const vxs_world_info world = vxs_world_get_info(stage_world);
    const vxs_instance_info info = vxs_instance_get_info(instance);
    vxs_query *query;
    REQUIRE(vxs_query_create(stage_world, &query, &failure));
    vxs_query_use_instance(query, instance);
    const uint64_t hash = probe(query, world.min, world.max) ^ info.hash ^ info.objects_hash;
    vxs_query_destroy(query);
    return hash;
}

static bool run(vxsi_source input) {
    if (starts_with(input, "VXP") || starts_with(input, "VXL"))
        return run_planet(input);
    vxs_instance *instance = make_instance(), *again = make_instance();
    bool takes_all = true;
    for (int count = 0; input.left && count < MOST_MESSAGES; count++)
        takes_all &= take_message(instance, next_part(&input));
    lift_ration();
    vxsi_sink first = new_sink(), second = new_sink();
    REQUIRE(vxs_instance_save(instance, NULL, append, &first, &failure));
    REQUIRE(vxs_instance_load(again, first.bytes.items, first.bytes.count, NULL, &failure));
    REQUIRE(vxs_instance_save(again, NULL, append, &second, &failure));
    check_same(&first, &second);
    CHECK(probe_instance(instance) == probe_instance(again));
    vxs_instance_destroy(instance), vxs_instance_destroy(again);
    return takes_all;
}

static void end_message(vxsi_sink *seed) {
    seed->bytes.count -= CHECKSUM_BYTES;
    put_text(seed, BREAK);
}

static void hear(void *seed, const void *delta, size_t size) {
    vxsi_put_bytes(seed, delta, size);
    end_message(seed);
}

/// The deltas of its life, and a save from the middle of that.
static void sow_object(vxs_object_def def) {
    vxs_instance *instance = make_instance();
    vxsi_sink deltas = new_sink(), save = new_sink();
    vxs_object first, second;
    def.size = sizeof def, def.min = def.at = (vxs_point){1, -0.25, 2}, def.max = (vxs_point){3, 2, 5};
    vxs_instance_listen(instance, hear, &deltas);
    REQUIRE(vxs_object_add(instance, &def, &first, &failure));
    REQUIRE(vxs_object_add(instance, &def, &second, &failure));
    vxs_edit edits[] = {{VXS_EDIT_MOVE, .object = second, .at = {5, 0.5, 4}, .yaw = 30},
                        {VXS_EDIT_SWITCH, .object = first},
                        {VXS_EDIT_REMOVE, .object = first},
                        {VXS_EDIT_GATE, 2, .object = second}};
    REQUIRE(vxs_instance_edit(instance, edits, def.role == VXS_ROLE_GATE ? 4 : 3, &failure));
    REQUIRE(vxs_instance_save(instance, NULL, append, &save, &failure));
    end_message(&save);
    vxs_instance_destroy(instance);
    sow(&deltas), sow(&save);
}

static void sow_all(void) {
    const vxs_object_def defs[] = {{.layer = VXS_LAYER_WATER, .material = {"oil", 2}, .yaw = 10},
                                   {.role = VXS_ROLE_CARVE, .shape = VXS_SHAPE_CYLINDER},
                                   {.role = VXS_ROLE_RAISE, .amount = 1, .edge = 0.5},
                                   {.role = VXS_ROLE_FLATTEN, .shape = VXS_SHAPE_CYLINDER, .amount = 0.5, .edge = 1},
                                   {.role = VXS_ROLE_GATE, .open_to = 4},
                                   {.role = VXS_ROLE_ZONE, .zone = {"camp", 3, "text"}},
                                   {.role = VXS_ROLE_LINK, .link = {"rope", {1, 0, 2}, {3, 0, 5}, true}},
                                   {.shape = VXS_SHAPE_PREFAB, .prefab = get_known()->prefabs[0]},
                                   {.shape = VXS_SHAPE_PIECE, .piece = "wall", .owner = 7}};
    for (size_t index = 0; index < COUNT(defs); index++)
        sow_object(defs[index]);
    const vxs_part parts[] = {{"wall", {1, 0.5, 1}, 90}, {"heap", {2, 1, 3}, 15}};
    vxs_blueprint *blueprint;
    vxsi_sink seed = new_sink();
    REQUIRE(vxs_blueprint_create(parts, COUNT(parts), NULL, &blueprint, &failure));
    REQUIRE(vxs_blueprint_save(blueprint, append, &seed, &failure));
    vxs_blueprint_destroy(blueprint);
    end_message(&seed);
    sow(&seed);
    sow_planets();
}

const target deltas_target = {"deltas", sow_all, run};
