// What the call borrows from its caller, and what it refuses.
#include "host/rubble.h"

#include <stdlib.h>
#include <string.h>

/// From malloc.
static char *bytes_for(uint32_t threads, uint32_t seed, size_t *size) {
    vxs_mesh_file *model = open_model("piece.obj");
    vxs_pool *pool;
    assert_ok(vxs_pool_create(threads, &pool, NULL));
    const vxs_runtime runtime = {sizeof runtime, .jobs = vxs_pool_get_jobs(pool)};
    const vxs_fracture_options options = {sizeof options, .shards = 20, .seed = seed};
    assert_ok(vxs_mesh_file_fracture(model, "broken.glb", &options, threads > 1 ? &runtime : NULL, NULL, NULL));
    vxs_pool_destroy(pool);
    vxs_mesh_file_destroy(model);
    return load_bytes("broken.glb", size);
}

TEST(the_bytes_depend_on_the_seed_and_not_on_the_threads) {
    save_box(vec_of(0, 0, 0), vec_of(2, 3, 0.5));
    size_t sizes[3];
    char *files[3] = {bytes_for(1, 7, &sizes[0]), bytes_for(4, 7, &sizes[1]), bytes_for(4, 8, &sizes[2])};
    assert_true(sizes[0] == sizes[1] && !memcmp(files[0], files[1], sizes[0]));
    assert_true(sizes[0] != sizes[2] || memcmp(files[0], files[2], sizes[0]) != 0);
    for (int index = 0; index < 3; index++)
        free(files[index]);
}

static void assert_fails(vxs_fracture_options options, const vxs_runtime *runtime, vxs_status status,
                         const char *words) {
    vxs_mesh_file *model = open_model("piece.obj");
    vxs_error error = {0};
    options.size = options.size ? options.size : sizeof options;
    const vxs_status got = vxs_mesh_file_fracture(model, save_text("old.glb", "old"), &options, runtime, NULL, &error);
    assert_that(got == status && strstr(error.message, words), "wanted '%s', got '%s'\n", words, error.message);
    char *kept = load_bytes("old.glb", &(size_t){0});
    assert_string_equal(kept, "old");
    free(kept);
    vxs_mesh_file_destroy(model);
}

static bool is_early(void *limit, double fraction) {
    return fraction < *(double *)limit;
}

TEST(cancelling_leaves_the_old_file) {
    save_box(vec_of(0, 0, 0), vec_of(2, 3, 0.5));
    for (int quarters = 0; quarters <= 4; quarters++) {
        const vxs_runtime runtime = {sizeof runtime, .progress = {is_early, &(double){quarters / 4.0}}};
        assert_fails((vxs_fracture_options){.shards = 4}, &runtime, VXS_CANCELLED, "cancelled");
    }
}

TEST(bad_options_are_refused_by_name) {
    save_box(vec_of(0, 0, 0), vec_of(2, 3, 0.5));
    const struct {
        vxs_fracture_options options;
        vxs_status status;
        const char *words;
    } cases[] = {
        {{.size = 4}, VXS_INVALID, "options.size"},
        {{.shards = VXS_FRACTURE_SHARDS_MAX + 1}, VXS_TOO_LARGE, "2000 shards"},
        {{.seconds = NAN}, VXS_INVALID, "seconds"},
        {{.seconds = 0.09}, VXS_INVALID, "seconds"},
        {{.seconds = 31}, VXS_INVALID, "seconds"},
        {{.scale = -1}, VXS_INVALID, "scale"},
        {{.scale = 1e-5}, VXS_INVALID, "another scale"},
        {{.scale = 1000}, VXS_TOO_LARGE, "another scale"},
        {{.scale = 1e308}, VXS_TOO_LARGE, "from its origin"},
        {{.strength = 11}, VXS_INVALID, "strength"},
        {{.impact = &(vxs_point){0, NAN, 0}}, VXS_INVALID, "impact"},
        {{.direction = {INFINITY, 0, 0}}, VXS_INVALID, "direction"},
        {{.inner_material = "caf\xE9"}, VXS_INVALID, "UTF-8"},
        {{.skip_count = 1}, VXS_INVALID, "skip[0]"},
        {{.skip = (const char *[]){"door"}, .skip_count = 1}, VXS_INVALID, "named like 'door'"},
        {{.skip = (const char *[]){"*"}, .skip_count = 1}, VXS_INVALID, "every part"},
    };
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++)
        assert_fails(cases[index].options, NULL, cases[index].status, cases[index].words);
}

TEST(meshes_without_volume_or_past_the_limits_are_refused) {
    save_text("piece.obj", "v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\nf 3 2 1\n");
    assert_fails((vxs_fracture_options){0}, NULL, VXS_INVALID, "no volume");
    save_text("piece.obj", "v 0 0 0\nv 1 0 0\nf 1 2 2\n");
    assert_fails((vxs_fracture_options){0}, NULL, VXS_INVALID, "no volume");
    FILE *file = fopen("piece.obj", "w");
    fputs("v 0 0 0\nv 1 0 0\nv 0 1 1\n", file);
    for (int index = 0; index <= VXS_FRACTURE_TRIANGLES_MAX; index++)
        fputs("f 1 2 3\n", file);
    fclose(file);
    assert_fails((vxs_fracture_options){0}, NULL, VXS_TOO_LARGE, "100000 triangles");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bytes_depend_on_the_seed_and_not_on_the_threads),
        cmocka_unit_test(cancelling_leaves_the_old_file),
        cmocka_unit_test(bad_options_are_refused_by_name),
        cmocka_unit_test(meshes_without_volume_or_past_the_limits_are_refused),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
