// Deltas and saves.
#include "base/hash.h"
#include "support/check.h"
#include "support/edits.h"
#include "support/heap.h"
#include "support/partial.h"

#include <stdlib.h>

enum { ROUNDS = 40 };

static const vxs_allocator allocator;

/// A server that has made some edits, with their deltas and a save from half way.
typedef struct fixture {
    model ground;
    vxs_world *world;
    vxs_prefab *prefab;
    vxs_prefab_list known;
    vxs_instance *server;
    vxsi_sink deltas[ROUNDS], save;
    int count;
} fixture;

static void keep_delta(void *user, const void *delta, size_t size) {
    fixture *made = user;
    made->deltas[made->count] = (vxsi_sink){.allocator = &allocator};
    vxsi_put_bytes(&made->deltas[made->count++], delta, size);
}

static void open_fixture(fixture *made, uint64_t seed, const vxs_runtime *runtime) {
    *made = (fixture){model_random(&(rng){seed}, 40), .prefab = edits_make_prefab(seed % 2, NULL),
                      .save.allocator = &allocator};
    made->known = (vxs_prefab_list){(const vxs_prefab *const *)&made->prefab, 1};
    made->world = model_world(&made->ground, 32, runtime);
    assert_ok(vxs_instance_create(made->world, &made->server, NULL));
    vxs_instance_listen(made->server, keep_delta, made);
    editor edits = {&made->ground, made->prefab, {seed}, true};
    for (int round = 0; round < ROUNDS; round++) {
        assert_ok(edits_make(&edits, made->server));
        assert_ok(round == ROUNDS / 2 ? vxs_instance_save(made->server, NULL, file_append, &made->save, NULL) : VXS_OK);
    }
}

static void close_fixture(fixture *made) {
    for (int round = 0; round < ROUNDS; round++)
        free(made->deltas[round].bytes.items);
    free(made->save.bytes.items);
    vxs_instance_destroy(made->server);
    vxs_prefab_destroy(made->prefab);
    vxs_world_destroy(made->world);
    model_destroy(&made->ground);
}

static vxs_instance *new_client(const fixture *made) {
    vxs_instance *client;
    assert_ok(vxs_instance_create(made->world, &client, NULL));
    return client;
}

static vxs_status apply(const fixture *made, vxs_instance *client, int round) {
    const vxsi_bytes *delta = &made->deltas[round].bytes;
    return vxs_instance_apply(client, delta->items, delta->count, &made->known, NULL);
}

static bool are_in_step(const vxs_instance *a, const vxs_instance *b) {
    const vxs_instance_info first = vxs_instance_get_info(a), second = vxs_instance_get_info(b);
    return first.hash == second.hash && first.objects_hash == second.objects_hash && first.revision == second.revision;
}

TEST(a_client_and_a_late_joiner_end_as_the_server_and_would_give_the_same_ids) {
    for (uint64_t seed = 0; seed < 10; seed++) {
        fixture made;
        open_fixture(&made, seed, NULL);
        vxs_instance *early = new_client(&made), *late = new_client(&made);
        for (int round = 0; round < 25 * (int)(seed % 2); round++) // What it had before does not matter.
            assert_ok(edits_make(&(editor){&made.ground, made.prefab, {(uint64_t)round}, true}, late));
        assert_ok(vxs_instance_load(late, made.save.bytes.items, made.save.bytes.count, NULL, NULL));
        for (int round = 0; round < ROUNDS; round++) {
            assert_int_equal(round + 1 < ROUNDS ? apply(&made, early, round + 1) : VXS_OUT_OF_STEP, VXS_OUT_OF_STEP);
            assert_ok(apply(&made, early, round) || apply(&made, early, round) || apply(&made, late, round));
        }
        vxs_instance_listen(made.server, NULL, NULL);
        vxs_instance *all[] = {made.server, early, late};
        for (int index = 0; index < 3; index++) {
            editor edits = {&made.ground, made.prefab, {seed}, true};
            for (int round = 0; round < 8; round++)
                assert_ok(edits_make(&edits, all[index]));
            assert_true(are_in_step(made.server, all[index]));
        }
        vxs_instance_destroy(early);
        vxs_instance_destroy(late);
        close_fixture(&made);
    }
}

TEST(drift_and_a_missing_prefab_are_named) {
    fixture made;
    open_fixture(&made, 1, NULL);
    vxs_instance *client = new_client(&made);
    vxs_error error;
    assert_ok(vxs_object_add(client, &(vxs_object_def){sizeof(vxs_object_def), .max = {1, 1, 1}}, NULL, NULL));
    assert_int_equal(apply(&made, client, 1), VXS_OUT_OF_STEP);
    const vxs_object_def hut = {sizeof hut, .shape = VXS_SHAPE_PREFAB, .prefab = made.prefab};
    assert_ok(vxs_object_add(client, &hut, NULL, NULL));
    vxsi_sink lean = {.allocator = &allocator};
    assert_ok(vxs_instance_save(client, &made.known, file_append, &lean, NULL));
    assert_in_range(lean.bytes.count, 1, 200);
    assert_int_equal(vxs_instance_load(made.server, lean.bytes.items, lean.bytes.count, NULL, &error), VXS_INVALID);
    assert_non_null(strstr(error.message, "prefab"));
    assert_ok(vxs_instance_load(made.server, lean.bytes.items, lean.bytes.count, &made.known, NULL));
    assert_true(are_in_step(made.server, client));
    free(lean.bytes.items);
    vxs_instance_destroy(client);
    close_fixture(&made);
}

/// Gives an instance a copy of just that size, and checks that a refusal leaves it as it was.
static vxs_status offer(const fixture *made, const vxs_instance *instance, const uint8_t *bytes, size_t size,
                        bool is_save) {
    vxs_instance *copy;
    uint8_t *exact = vxsi_allocate(&allocator, size, 1);
    assert_that(exact, "no memory");
    memcpy(exact, bytes, size);
    assert_ok(vxs_instance_copy(instance, NULL, &copy, NULL));
    vxs_instance_set_budget(copy, 1 << 18);
    const vxs_status status = (is_save ? vxs_instance_load : vxs_instance_apply)(copy, exact, size, &made->known, NULL);
    assert_true(status == VXS_OK || (is_save && status == VXS_PARTIAL) || are_in_step(copy, instance));
    vxs_object_add(copy, &(vxs_object_def){sizeof(vxs_object_def), .max = {1, 1, 1}, .off = 1}, NULL, NULL);
    vxs_instance_destroy(copy);
    free(exact);
    return status;
}

TEST(damage_is_refused_and_forgery_is_survived) {
    fixture made;
    open_fixture(&made, 2, NULL);
    vxs_instance *client = new_client(&made);
    vxsi_sink lean = {.allocator = &allocator};
    assert_ok(vxs_instance_save(made.server, &made.known, file_append, &lean, NULL));
    rng random = {2};
    int accepted = 0, refused = 0;
    for (int round = 0; round < 30 * ROUNDS; round++) {
        const bool is_save = round % 3 == 0;
        const vxsi_bytes sound = !is_save ? made.deltas[round / 30].bytes : round % 2 ? lean.bytes : made.save.bytes;
        uint8_t *bytes = memcpy(test_malloc(sound.count), sound.items, sound.count);
        assert_int_equal(offer(&made, client, bytes, (size_t)random_int(&random, 0, (int32_t)sound.count - 1), is_save),
                         VXS_CORRUPT);
        bytes[random_int(&random, 0, (int32_t)sound.count - 9)] ^= (uint8_t)random_int(&random, 1, 255);
        assert_int_equal(offer(&made, client, bytes, sound.count, is_save), VXS_CORRUPT);
        const uint64_t checksum = XXH3_64bits(bytes, sound.count - 8);
        memcpy(bytes + sound.count - 8, &checksum, 8);
        ++*(offer(&made, client, bytes, sound.count, is_save) == VXS_OK ? &accepted : &refused);
        test_free(bytes);
        assert_ok(round % 30 == 29 ? apply(&made, client, round / 30) : VXS_OK);
    }
    assert_true(accepted > 100 && refused > 500);
    free(lean.bytes.items);
    vxs_instance_destroy(client);
    close_fixture(&made);
}

TEST(loading_copying_and_snapshots_survive_the_failure_of_each_allocation) {
    test_heap heap = {0};
    const vxs_runtime runtime = heap_runtime(&heap);
    fixture made;
    open_fixture(&made, 3, &runtime);
    vxs_world *other = model_world(&made.ground, 64, &runtime);
    vxs_instance *client = new_client(&made), *empty = new_client(&made);
    for (int call = 0; call < 5; call++) {
        vxs_status status = VXS_NO_MEMORY;
        for (long failing = 1; status == VXS_NO_MEMORY; failing++) {
            vxs_instance *copy = NULL;
            const vxs_snapshot *snapshot = NULL;
            vxsi_sink save = {.allocator = &allocator};
            heap.failing_call = heap.calls + failing;
            status = call == 0   ? vxs_instance_load(client, made.save.bytes.items, made.save.bytes.count, NULL, NULL)
                     : call == 1 ? vxs_instance_save(client, NULL, file_append, &save, NULL)
                     : call == 2 ? vxs_instance_snapshot(client, &snapshot, NULL)
                                 : vxs_instance_copy(client, call == 3 ? NULL : other, &copy, NULL);
            assert_int_equal(status, heap.calls >= heap.failing_call ? VXS_NO_MEMORY : VXS_OK);
            heap.failing_call = 0;
            assert_true(call || status == VXS_OK || are_in_step(client, empty));
            free(save.bytes.items);
            vxs_snapshot_release(snapshot);
            vxs_instance_destroy(copy);
        }
    }
    vxs_instance_destroy(client);
    vxs_instance_destroy(empty);
    vxs_world_destroy(other);
    close_fixture(&made);
    assert_int_equal(heap.live_blocks, 0);
}

TEST(a_stored_save_and_delta_of_version_1_still_load) {
    // A turned box of oak, a gate open to 2, a raise, a zone and a triangle as a prefab; and a move of the box.
    static const uint8_t save[] = {
        0x56, 0x58, 0x53, 0x49, 0x01, 0x01, 0x00, 0x01, 0x01, 0x08, 0x64, 0x65, 0x66, 0x61, 0x75, 0x6C, 0x74, 0x00,
        0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00,
        0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00,
        0x00, 0x00, 0x00, 0x00, 0xF0, 0x3F, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x40, 0x00, 0x00, 0x00, 0x00,
        0x00, 0x00, 0x00, 0x40, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0xF0, 0x3F, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00,
        0x00, 0x00, 0x00, 0x00, 0x05, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x80, 0x80, 0x40, 0x05, 0x01, 0x01,
        0x00, 0x00, 0x00, 0x01, 0xD5, 0xAA, 0xD5, 0xAA, 0x01, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0xF8, 0x3F, 0x00,
        0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0xE0, 0x3F, 0x00, 0x00, 0x00,
        0x00, 0x00, 0x00, 0x08, 0x40, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x40, 0x00, 0x00, 0x00, 0x00, 0x00,
        0x00, 0xF0, 0x3F, 0x04, 0x6F, 0x61, 0x6B, 0x00, 0x10, 0x00, 0x01, 0x01, 0x02, 0x04, 0x00, 0x01, 0x00, 0x00,
        0x00, 0x00, 0x00, 0x00, 0x00, 0x0C, 0xC0, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00,
        0x00, 0x00, 0x00, 0xF8, 0x3F, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0xF0, 0x3F, 0x00, 0x00, 0x00, 0x00, 0x00,
        0x00, 0x00, 0x40, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x08, 0x40, 0x08, 0x64, 0x65, 0x66, 0x61, 0x75, 0x6C,
        0x74, 0x00, 0x00, 0x00, 0x01, 0x01, 0x00, 0x02, 0x01, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x10,
        0xC0, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0xF0, 0xBF, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x10, 0xC0, 0x00,
        0x00, 0x00, 0x00, 0x00, 0x00, 0x20, 0x40, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x40, 0x00, 0x00, 0x00,
        0x00, 0x00, 0x00, 0x20, 0x40, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0xF0, 0x3F, 0x00, 0x00, 0x00, 0x00, 0x00,
        0x00, 0x00, 0x40, 0x00, 0x00, 0x00, 0x01, 0x01, 0x00, 0x05, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00,
        0x00, 0x04, 0x40, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x04,
        0x40, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x14, 0x40, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x14, 0x40, 0x00,
        0x00, 0x00, 0x00, 0x00, 0x00, 0x14, 0x40, 0x05, 0x79, 0x61, 0x72, 0x64, 0x00, 0x09, 0x00, 0x00, 0x00, 0x00,
        0x00, 0x00, 0x00, 0x03, 0x7B, 0x7D, 0x00, 0x01, 0x01, 0x00, 0x00, 0x02, 0x01, 0x00, 0x00, 0x00, 0x00, 0x00,
        0x00, 0x00, 0x14, 0x40, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00,
        0x14, 0x40, 0x9B, 0xE7, 0x55, 0x5A, 0x84, 0x46, 0xDF, 0x8F, 0x00, 0x00, 0x00, 0x26, 0xD9, 0xE4, 0xF9, 0xEE,
        0x82, 0xD2, 0x63,
    };
    static const uint8_t delta[] = {
        0x56, 0x58, 0x53, 0x44, 0x01, 0x06, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x01, 0x00, 0x01,
        0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x40, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00,
        0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x08, 0xC0, 0x80, 0x80, 0x80, 0x80, 0x02, 0xFF, 0x17, 0x25,
        0x53, 0x0F, 0xAC, 0x20, 0x51, 0x3C, 0x83, 0xCA, 0x43, 0x48, 0xF6, 0xA9, 0xE9, 0xC8,
    };
    model ground = model_create(-20, -20, 40, 40);
    model_add_box(&ground, -20, -100, -20, 20, 0, 20);
    vxs_world *world = model_world(&ground, 32, NULL);
    vxs_instance *got, *want;
    vxs_prefab *prefab;
    const vxs_mesh mesh = {(const float[]){0, 0, 0, 0, 1, 2, 2, 1, 0}, .vertex_count = 3, .triangle_count = 1};
    assert_ok(vxs_prefab_create(&(vxs_geometry){.meshes = &mesh, .mesh_count = 1}, NULL, NULL, &prefab, NULL));
    assert_ok(vxs_instance_create(world, &got, NULL));
    assert_ok(vxs_instance_create(world, &want, NULL));
    const vxs_object_def defs[] = {
        {sizeof *defs, .max = {3, 2, 1}, .yaw = 30, .material = {"oak", 16}},
        {sizeof *defs, VXS_ROLE_GATE, .min = {-4, 0, 0}, .max = {-3, 2, 3}, .open_to = 2},
        {sizeof *defs, VXS_ROLE_RAISE, VXS_SHAPE_CYLINDER, .min = {-8, -1, -8}, .max = {0, 1, 0}, .amount = 1,
         .edge = 2},
        {sizeof *defs, VXS_ROLE_ZONE, .max = {5, 5, 5}, .zone = {"yard", 9, "{}"}},
        {sizeof *defs, .shape = VXS_SHAPE_PREFAB, .prefab = prefab, .at = {5, 0, 5}},
    };
    for (size_t index = 0; index < sizeof defs / sizeof *defs; index++)
        assert_ok(vxs_object_add(want, &defs[index], NULL, NULL));
    assert_ok(vxs_object_move(want, (vxs_object){0, 1}, (vxs_point){2, 0, -3}, 45, NULL));
    assert_ok(vxs_instance_load(got, save, sizeof save, NULL, NULL) ||
              vxs_instance_apply(got, delta, sizeof delta, NULL, NULL));
    assert_true(are_in_step(got, want));
    vxs_instance_destroy(got);
    vxs_instance_destroy(want);
    vxs_prefab_destroy(prefab);
    vxs_world_destroy(world);
    model_destroy(&ground);
}

static void pass_on(void *user, const void *delta, size_t size) {
    const fixture *behind = user;
    assert_ok(vxs_instance_apply(behind->server, delta, size, &behind->known, NULL));
}

TEST(a_relay_passes_on_each_delta_that_it_applies) {
    fixture made;
    open_fixture(&made, 4, NULL);
    vxs_instance *relay = new_client(&made);
    fixture behind = {.known = made.known, .server = new_client(&made)};
    vxs_instance_listen(relay, pass_on, &behind);
    for (int round = 0; round < ROUNDS; round++)
        assert_ok(apply(&made, relay, round));
    assert_true(are_in_step(behind.server, made.server));
    vxs_instance_destroy(behind.server);
    vxs_instance_destroy(relay);
    close_fixture(&made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_and_a_late_joiner_end_as_the_server_and_would_give_the_same_ids),
        cmocka_unit_test(drift_and_a_missing_prefab_are_named),
        cmocka_unit_test(damage_is_refused_and_forgery_is_survived),
        cmocka_unit_test(loading_copying_and_snapshots_survive_the_failure_of_each_allocation),
        cmocka_unit_test(a_stored_save_and_delta_of_version_1_still_load),
        cmocka_unit_test(a_relay_passes_on_each_delta_that_it_applies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
