// Each stored format is cut at every length, has bits flipped in every byte, and is read while each allocation fails.
// The tests of worlds' plain files, of volumes and of a baker's cache do the same for those.
#include "support/check.h"
#include "support/heap.h"
#include "support/lands.h"
#include "support/lump.h"
#include "support/planets.h"
#include "support/yard.h"

#include <stdlib.h>
#include <string.h>

static test_heap heap;
static vxs_runtime runtime;

/// Reads `bytes` into `target`, or into something new. `state` gets the hash of that, also after a failure.
typedef vxs_status reader(void *target, const void *bytes, size_t size, uint64_t *state, vxs_error *error);

typedef struct format {
    reader *read;
    void *target;
    uint64_t before, after; ///< The states without the file, and with it.
    tape file;
} format;

/// The copy has no room past its end, so that a sanitizer sees any read there.
static void assert_refused(const format *self, size_t size, size_t place) {
    void *copy = malloc(size ? size : 1);
    assert_that(copy, "no memory");
    uint64_t state = 0;
    vxs_error error = {0};
    const vxs_status status = self->read(self->target, memcpy(copy, self->file.bytes, size), size, &state, &error);
    free(copy);
    assert_that((status == VXS_CORRUPT || status == VXS_UNSUPPORTED) && error.status == status && *error.message,
                "damage at byte %zu of %zu gives: %s", place, self->file.size, vxs_status_name(status));
    assert_int_equal(state, self->before);
}

static void read_without_memory(const format *self) {
    for (long failing = 1;; failing++) {
        uint64_t state = 0;
        vxs_error error = {0};
        heap.failing_call = heap.calls + failing;
        const vxs_status status = self->read(self->target, self->file.bytes, self->file.size, &state, &error);
        assert_int_equal(status, heap.calls >= heap.failing_call ? VXS_NO_MEMORY : VXS_OK);
        assert_int_equal(error.status, status);
        assert_int_equal(state, status == VXS_OK ? self->after : self->before);
        heap.failing_call = 0;
        if (status == VXS_OK) {
            assert_true(failing > 1);
            return;
        }
    }
}

/// Frees the file. A long one gets one flip in each byte, and a short one all eight.
static void batter(format self) {
    assert_int_not_equal(self.before, self.after);
    const size_t size = self.file.size, flips = size > 2000 ? 1 : 8;
    for (size_t place = 0; place < size; place++) {
        assert_refused(&self, place, place);
        for (size_t flip = 0; flip < flips; flip++) {
            const uint8_t bit = (uint8_t)(1 << (place + flip) % 8);
            self.file.bytes[place] ^= bit;
            assert_refused(&self, size, place);
            self.file.bytes[place] ^= bit;
        }
    }
    assert_true(tape_append(&self.file, "", 1));
    assert_refused(&self, size + 1, size);
    self.file.size = size;
    read_without_memory(&self);
    free(self.file.bytes);
}

static vxs_world *bake_plot(void) {
    shapes ground = {0};
    shapes_wedge(&ground, 0, -1, 0, 2, 0, 0.5, 2);
    const vxs_mesh mesh = shapes_mesh(&ground);
    const vxs_zone_def zone = {{.name = "lawn"}, .patches = (double[]){0, 0, 1, 1}, .patch_count = 1};
    const vxs_scene scene = {sizeof scene,
                             .options = &(vxs_bake_options){sizeof(vxs_bake_options), .region = 32},
                             .geometry = {&mesh, yard_materials, 1, SHAPES_MATERIALS},
                             .zones = &zone,
                             .links = &(vxs_link){"rope", .to = {1, 1, 1}},
                             .landmarks = &(vxs_landmark){"well", .at = {1, 1, 1}},
                             .zone_count = 1,
                             .link_count = 1,
                             .landmark_count = 1};
    vxs_world *world;
    assert_ok(vxs_scene_bake(&scene, &runtime, &world, NULL));
    shapes_release(&ground);
    return world;
}

static vxs_status borrow_world(void *unused, const void *bytes, size_t size, uint64_t *state, vxs_error *error) {
    (void)unused;
    vxs_world *world;
    const vxs_status status = vxs_world_borrow((vxs_loan){bytes, .size = size}, NULL, &runtime, &world, error);
    *state = world ? vxs_world_get_info(world).hash : 0;
    vxs_world_destroy(world);
    return status;
}

TEST(a_mappable_world_with_zones_links_and_landmarks) {
    vxs_world *world = bake_plot();
    format saved = {borrow_world, .after = vxs_world_get_info(world).hash};
    const vxs_save_options saving = {sizeof saving, .mappable = 1};
    assert_ok(vxs_world_save(world, &saving, NULL, tape_append, &saved.file, NULL));
    batter(saved);
    vxs_world_destroy(world);
}

static uint64_t state_of(const vxs_instance *instance) {
    const vxs_instance_info info = vxs_instance_get_info(instance);
    return info.hash + 3 * info.objects_hash + info.revision;
}

static vxs_status apply_delta(void *instance, const void *bytes, size_t size, uint64_t *state, vxs_error *error) {
    const vxs_status status = vxs_instance_apply(instance, bytes, size, NULL, error);
    *state = state_of(instance);
    return status;
}

static vxs_status load_instance(void *instance, const void *bytes, size_t size, uint64_t *state, vxs_error *error) {
    const vxs_status status = vxs_instance_load(instance, bytes, size, NULL, error);
    *state = state_of(instance);
    return status;
}

static void keep_delta(void *user, const void *delta, size_t size) {
    assert_true(tape_append(user, delta, size));
}

TEST(a_delta_and_a_saved_instance) {
    yard site = yard_open(NULL, 0, &runtime);
    const vxs_object crate = yard_put(&site, "crate", (vxs_placing){.at.x = 9});
    vxs_instance *follower, *latecomer;
    assert_ok(vxs_instance_copy(site.instance, NULL, &follower, NULL));
    assert_ok(vxs_instance_copy(site.instance, NULL, &latecomer, NULL));
    format delta = {apply_delta, follower, .before = state_of(follower)}, saved = delta;
    const uint32_t size = sizeof(vxs_object_def);
    vxs_edit edits[] = {
        {.def = &(vxs_object_def){size, .max = {1, 1, 1}, .material = {"brick", 2}}},
        {.def = &(vxs_object_def){size, VXS_ROLE_ZONE, .max = {2, 1, 1}, .zone = {"shop", 7, "open"}}},
        {.def = &(vxs_object_def){size, VXS_ROLE_LINK, .link = {"rope", .to = {3, 0, 3}}}},
        {VXS_EDIT_MOVE, .object = crate, .at.z = 5, .yaw = 30},
    };
    vxs_instance_listen(site.instance, keep_delta, &delta.file);
    assert_ok(vxs_instance_edit(site.instance, edits, sizeof edits / sizeof *edits, NULL));
    assert_ok(vxs_instance_save(site.instance, NULL, tape_append, &saved.file, NULL));
    saved.read = load_instance, saved.target = latecomer;
    delta.after = saved.after = state_of(site.instance);
    batter(delta);
    batter(saved);
    vxs_instance_destroy(follower);
    vxs_instance_destroy(latecomer);
    yard_close(&site);
}

static vxs_status load_catalog(void *world, const void *bytes, size_t size, uint64_t *state, vxs_error *error) {
    vxs_catalog *catalog;
    const vxs_status status = vxs_catalog_load(world, bytes, size, &runtime, &catalog, error);
    *state = catalog ? vxs_catalog_get_info(catalog).hash : 0;
    vxs_catalog_destroy(catalog);
    return status;
}

TEST(a_catalog) {
    const double corners[] = {0, 0, 0, 0, 1, 1, 1, 0, 0};
    const vxs_mesh mesh = {.positions64 = corners, .vertex_count = 3, .triangle_count = 1};
    const vxs_piece_def def = {sizeof def,
                               .name = "ramp",
                               .geometry = {&mesh, .mesh_count = 1},
                               .edits = &(vxs_hand_edit){.max = {1, 1, 1}},
                               .sockets = &(vxs_socket){.type = "edge"},
                               .edit_count = 1,
                               .socket_count = 1};
    vxs_world *world = bake_plot();
    vxs_catalog *catalog;
    assert_ok(vxs_catalog_create(world, &def, 1, NULL, &catalog, NULL));
    format saved = {load_catalog, world, .after = vxs_catalog_get_info(catalog).hash};
    assert_ok(vxs_catalog_save(catalog, tape_append, &saved.file, NULL));
    batter(saved);
    vxs_catalog_destroy(catalog);
    vxs_world_destroy(world);
}

/// Its state is the yaw of its last part.
static vxs_status load_blueprint(void *unused, const void *bytes, size_t size, uint64_t *state, vxs_error *error) {
    (void)unused;
    vxs_blueprint *blueprint;
    const vxs_status status = vxs_blueprint_load(bytes, size, &runtime.allocator, &blueprint, error);
    uint32_t count = 0;
    const vxs_part *parts = blueprint ? vxs_blueprint_get_parts(blueprint, &count) : NULL;
    *state = parts ? (uint64_t)parts[count - 1].yaw : 0;
    vxs_blueprint_destroy(blueprint);
    return status;
}

TEST(a_blueprint) {
    const vxs_part parts[] = {{"floor", {0, 0, 0}, 0}, {"wall", {2, 0, 1}, 90}};
    vxs_blueprint *blueprint;
    assert_ok(vxs_blueprint_create(parts, 2, NULL, &blueprint, NULL));
    format saved = {load_blueprint, .after = 90};
    assert_ok(vxs_blueprint_save(blueprint, tape_append, &saved.file, NULL));
    batter(saved);
    vxs_blueprint_destroy(blueprint);
}

static vxs_status load_planet(void *unused, const void *bytes, size_t size, uint64_t *state, vxs_error *error) {
    (void)unused;
    vxs_planet *planet;
    const vxs_status status = vxs_planet_load(bytes, size, &runtime.allocator, &planet, error);
    *state = planet ? vxs_planet_get_info(planet).hash : 0;
    vxs_planet_destroy(planet);
    return status;
}

static vxs_status apply_digs(void *planet, const void *bytes, size_t size, uint64_t *state, vxs_error *error) {
    const vxs_status status = vxs_planet_apply(planet, bytes, size, error);
    *state = vxs_planet_get_info(planet).hash;
    return status;
}

TEST(a_planet_and_its_delta) {
    const vxs_planet_def def = plain_def(1, 0);
    vxs_planet *planet, *follower;
    assert_ok(vxs_planet_create(&def, NULL, &planet, NULL));
    assert_ok(vxs_planet_create(&def, &runtime.allocator, &follower, NULL));
    for (uint32_t material = 0; material < 2; material++)
        planet_ball(planet, vxs_planet_from_cube(planet, (vxs_cube_place){300, 300, 128, material}), 3, material);
    const uint64_t hash = vxs_planet_get_info(planet).hash;
    format saved = {load_planet, .after = hash};
    format delta = {apply_digs, follower, vxs_planet_get_info(follower).hash, .after = hash};
    assert_ok(vxs_planet_save(planet, tape_append, &saved.file, NULL));
    assert_ok(vxs_planet_save_edits(planet, 0, tape_append, &delta.file, NULL));
    batter(saved);
    batter(delta);
    vxs_planet_destroy(planet);
    vxs_planet_destroy(follower);
}

static vxs_status load_land(void *land, const void *bytes, size_t size, uint64_t *state, vxs_error *error) {
    const vxs_status status = vxs_land_load(land, bytes, size, error);
    *state = vxs_land_get_info(land).pieces;
    return status;
}

TEST(the_pieces_of_a_land) {
    const vxs_planet_def def = plain_def(3, 0);
    const vxs_land_options options = {sizeof options, .cell = 1, .allocator = runtime.allocator};
    country here = country_make(&def, &options);
    vxs_catalog *catalog;
    assert_ok(yard_catalog(vxs_land_get_grid(here.land), NULL, NULL, &catalog));
    assert_ok(vxs_land_set_catalog(here.land, catalog, NULL));
    const vxs_point spot = planet_over(here.planet, here.generator, (vxs_point){0, 1, 0}, 1);
    const vxs_patch patch = country_visit(&here, spot, false);
    const vxs_object_def wall = {sizeof wall, .shape = VXS_SHAPE_PIECE, .piece = "wall",
                                 .at = vxs_chart_from_planet(&patch.chart, spot)};
    assert_ok(vxs_object_add(patch.instance, &wall, NULL, NULL));
    vxs_land *other;
    assert_ok(vxs_land_create(here.planet, &options, &other, NULL));
    format saved = {load_land, other, .after = 1};
    assert_ok(vxs_land_save(here.land, tape_append, &saved.file, NULL));
    batter(saved);
    vxs_land_destroy(other);
    vxs_catalog_destroy(catalog);
    country_release(&here);
}

static int count_leaks(void **state) {
    (void)state;
    return heap.live_blocks ? -1 : 0;
}

int main(void) {
    runtime = heap_runtime(&heap);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_mappable_world_with_zones_links_and_landmarks, count_leaks),
        cmocka_unit_test_teardown(a_delta_and_a_saved_instance, count_leaks),
        cmocka_unit_test_teardown(a_catalog, count_leaks),
        cmocka_unit_test_teardown(a_blueprint, count_leaks),
        cmocka_unit_test_teardown(a_planet_and_its_delta, count_leaks),
        cmocka_unit_test_teardown(the_pieces_of_a_land, count_leaks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
