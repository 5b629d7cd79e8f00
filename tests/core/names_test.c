// A name that is not UTF-8 could go into no JSON reply and no binding's string, so no call and no file brings one in.
#include "base/hash.h"
#include "support/check.h"
#include "support/partial.h"
#include "world/bytes.h"

#include <stdlib.h>

enum { MATERIAL, ZONE, TEXT, LINK, LANDMARK, SCENE_NAMES };

static const char *const good[] = {"grün", "石\t\xC2\x85", "\xF4\x8F\xBF\xBF"};
static const char *const bad[] = {"gr\xFCn",      "\xE7\x9F",         "\xC2", "\xC0\xAF",
                                  "\xED\xA0\x80", "\xF4\x90\x80\x80", "\x80"};
static const char marked[] = "marked";
static const float corners[] = {0, 0, 0, 0, 0, 2, 2, 0, 0};
static const vxs_mesh triangle = {corners, .vertex_count = 3, .triangle_count = 1};
static const vxs_allocator heap;
static vxs_error error;

typedef vxs_status attempt(const char *name, int place, vxsi_sink *file);

static const char *pick(const char *name, int place, int here) {
    return place == here ? name : "plain";
}

static vxs_world *bake_plain(void) {
    vxs_world *world;
    assert_ok(vxs_world_bake(&(vxs_geometry){&triangle, .mesh_count = 1}, NULL, NULL, &world, NULL));
    return world;
}

static vxs_status try_scene(const char *name, int place, vxsi_sink *file) {
    const vxs_scene scene = {sizeof scene,
                             .geometry = {&triangle, &(vxs_material){pick(name, place, MATERIAL), 0}, 1, 1},
                             .zones = &(vxs_zone_def){{pick(name, place, ZONE), 0, pick(name, place, TEXT)},
                                                      .patches = (double[]){0, 0, 1, 1},
                                                      .patch_count = 1},
                             .links = &(vxs_link){pick(name, place, LINK), .to = {1, 0, 0}},
                             .landmarks = &(vxs_landmark){.name = pick(name, place, LANDMARK)},
                             .zone_count = 1,
                             .link_count = 1,
                             .landmark_count = 1};
    vxs_world *world = NULL;
    const vxs_status status = vxs_scene_bake(&scene, NULL, &world, &error);
    if (status == VXS_OK && file)
        assert_ok(vxs_world_save(world, NULL, NULL, file_append, file, NULL));
    vxs_world_destroy(world);
    return status;
}

static vxs_status try_object(const char *name, int place, vxsi_sink *file) {
    const vxs_object_def defs[] = {{sizeof *defs, .max = {1, 1, 1}, .material.name = name},
                                   {sizeof *defs, VXS_ROLE_ZONE, .max = {1, 1, 1}, .zone.name = name},
                                   {sizeof *defs, VXS_ROLE_ZONE, .max = {1, 1, 1}, .zone = {"plain", 0, name}},
                                   {sizeof *defs, VXS_ROLE_LINK, .link = {name, .to = {1, 0, 0}}}};
    vxs_world *world = bake_plain();
    vxs_instance *instance;
    assert_ok(vxs_instance_create(world, &instance, NULL));
    const vxs_status status = vxs_object_add(instance, &defs[place], NULL, &error);
    if (file)
        assert_ok(vxs_instance_save(instance, NULL, file_append, file, NULL));
    vxs_instance_destroy(instance);
    vxs_world_destroy(world);
    return status;
}

static vxs_status try_piece(const char *name, int place, vxsi_sink *file) {
    const vxs_piece_def def = {sizeof def,
                               .name = pick(name, place, 0),
                               .geometry = {&triangle, &(vxs_material){pick(name, place, 1), 0}, 1, 1},
                               .sockets = &(vxs_socket){.type = pick(name, place, 2)},
                               .socket_count = 1,
                               .animation = pick(name, place, 3),
                               .model = pick(name, place, 4)};
    vxs_world *world = bake_plain();
    vxs_catalog *catalog = NULL;
    const vxs_status status = vxs_catalog_create(world, &def, 1, NULL, &catalog, &error);
    if (file)
        assert_ok(vxs_catalog_save(catalog, file_append, file, NULL));
    vxs_catalog_destroy(catalog);
    vxs_world_destroy(world);
    return status;
}

static vxs_status try_blueprint(const char *name, int place, vxsi_sink *file) {
    (void)place, (void)file;
    vxs_blueprint *blueprint;
    const vxs_status status = vxs_blueprint_create(&(vxs_part){.type = name}, 1, NULL, &blueprint, &error);
    vxs_blueprint_destroy(blueprint);
    return status;
}

static void check_calls(attempt *make, int places) {
    for (int place = 0; place < places; place++) {
        for (size_t index = 0; index < sizeof good / sizeof *good; index++)
            assert_ok(make(good[index], place, NULL));
        for (size_t index = 0; index < sizeof bad / sizeof *bad; index++)
            assert_that(make(bad[index], place, NULL) == VXS_INVALID && strstr(error.message, "UTF-8"),
                        "name %zu in place %d: %s\n", index, place, error.message);
    }
}

TEST(calls_take_utf8_and_nothing_else) {
    check_calls(try_scene, SCENE_NAMES);
    check_calls(try_object, 4);
    check_calls(try_piece, 5);
    check_calls(try_blueprint, 1);
}

/// Changes the last letter of the marked name, and mends the checksum with which the first `size` bytes end.
static void forge(const vxsi_sink *file, size_t size, uint8_t letter) {
    uint8_t *bytes = file->bytes.items;
    size_t at = 0;
    assert_that(bytes, "nothing was saved\n");
    while (at + sizeof marked < size && memcmp(bytes + at, marked, sizeof marked) != 0)
        at++;
    assert_true(at + sizeof marked < size);
    bytes[at + sizeof marked - 2] = letter;
    memcpy(bytes + size - 8, &(uint64_t){XXH3_64bits(bytes, size - 8)}, 8);
}

static bool forgery_loads(attempt *make, int place, uint8_t letter) {
    vxsi_sink file = {.allocator = &heap};
    assert_ok(make(marked, place, &file));
    const uint8_t *bytes = file.bytes.items;
    uint64_t sealed = file.bytes.count;
    if (make == try_scene)
        assert_ok(vxs_file_get_head_size(bytes, file.bytes.count, &sealed, NULL));
    forge(&file, (size_t)sealed, letter);
    vxs_world *plain = bake_plain(), *world = NULL;
    vxs_catalog *catalog = NULL;
    vxs_instance *instance;
    assert_ok(vxs_instance_create(plain, &instance, NULL));
    const vxs_status status = make == try_scene ? vxs_world_load(bytes, file.bytes.count, NULL, &world, NULL)
                              : make == try_piece
                                  ? vxs_catalog_load(plain, bytes, file.bytes.count, NULL, &catalog, NULL)
                                  : vxs_instance_load(instance, bytes, file.bytes.count, NULL, NULL);
    vxs_instance_destroy(instance);
    vxs_catalog_destroy(catalog);
    vxs_world_destroy(world), vxs_world_destroy(plain);
    free(file.bytes.items);
    return status == VXS_OK;
}

static void check_files(attempt *make, int places) {
    for (int place = 0; place < places; place++)
        assert_that(forgery_loads(make, place, 'r') && !forgery_loads(make, place, 0xFC), "place %d\n", place);
}

TEST(files_with_other_bytes_in_a_name_are_refused) {
    check_files(try_scene, SCENE_NAMES);
    check_files(try_object, 4);
    check_files(try_piece, 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(calls_take_utf8_and_nothing_else),
        cmocka_unit_test(files_with_other_bytes_in_a_name_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
