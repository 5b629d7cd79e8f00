// Volumes on disk: opening, atomic saves and pages.
#include "scratch.h"
#include "support/random.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *const names[] = {"noise.vxv", "NOISE.VOX"};

static vxs_volume *make_noise(uint64_t seed, const vxs_volume_options *options) {
    enum { SIDE = 32, REGIONS = 24 };
    static uint8_t materials[SIDE * SIDE * SIDE];
    rng random = {seed};
    vxs_volume *volume;
    assert_ok(vxs_volume_create(options, &volume, NULL));
    for (int32_t region = 0; region < REGIONS; region++) {
        for (size_t index = 0; index < sizeof materials; index++)
            materials[index] = index % 8 ? 0 : (uint8_t)random_bits(&random);
        const vxs_extent box = {{SIDE * region, 0, 0}, {SIDE * (region + 1), SIDE, SIDE}};
        assert_ok(vxs_voxels_write(volume, box, materials, NULL, NULL));
    }
    return volume;
}

static uint64_t hash_of_file(const char *name) {
    vxs_volume *volume;
    vxs_error error;
    assert_that(!vxs_volume_open(name, NULL, &volume, NULL, &error), "%s\n", error.message);
    const uint64_t hash = vxs_volume_get_info(volume).hash;
    vxs_volume_destroy(volume);
    return hash;
}

static void die(int signal_number) {
    (void)signal_number;
    (void)raise(SIGKILL);
}

/// Saves in another process, which is killed once it has written `bytes`.
static void save_until_killed(const vxs_volume *volume, const char *name, off_t bytes) {
    const pid_t child = fork();
    assert_true(child >= 0);
    if (!child) {
        (void)signal(SIGXFSZ, die);
        (void)setrlimit(RLIMIT_FSIZE, &(struct rlimit){(rlim_t)bytes, (rlim_t)bytes});
        _exit((int)vxs_volume_write(volume, name, NULL));
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
}

TEST(a_kill_at_any_point_of_a_save_leaves_the_old_file) {
    vxs_volume *old = make_noise(1, NULL), *new = make_noise(2, NULL);
    for (int kind = 0; kind < 2; kind++) {
        struct stat facts;
        assert_ok(vxs_volume_write(new, names[kind], NULL));
        assert_int_equal(hash_of_file(names[kind]), vxs_volume_get_info(new).hash);
        assert_int_equal(stat(names[kind], &facts), 0);
        assert_ok(vxs_volume_write(old, names[kind], NULL));
        for (int part = 0; part <= 4; part++) {
            save_until_killed(new, names[kind], (facts.st_size - 1) * part / 4);
            assert_int_equal(hash_of_file(names[kind]), vxs_volume_get_info(old).hash);
        }
    }
    vxs_volume_destroy(old);
    vxs_volume_destroy(new);
}

TEST(refusals_name_the_file) {
    const char *const files[] = {save_text("words.vox", "words"), save_text("words.vxv", "words"), "absent.vox"};
    for (size_t index = 0; index < 3; index++) {
        vxs_volume_options storage = {.size = sizeof storage};
        const vxs_vox_options options = {.size = sizeof options, .storage = &storage};
        assert_ok(vxs_pager_open(".", &storage.pager, NULL)); // It must not leak.
        vxs_volume *volume;
        vxs_error error;
        assert_true(vxs_volume_open(files[index], &options, &volume, NULL, &error) && !volume);
        assert_non_null(strstr(error.message, files[index]));
        assert_true(vxs_file_is_volume(files[index]));
    }
    assert_false(vxs_file_is_volume("a.vox/level.vxs"));
}

TEST(pages_go_to_a_file_without_a_name) {
    vxs_volume_options options = {.size = sizeof options, .budget_bytes = 1 << 17};
    assert_int_equal(vxs_pager_open("pages", &options.pager, NULL), VXS_IO);
    assert_int_equal(mkdir("pages", 0700), 0);
    assert_ok(vxs_pager_open("pages", &options.pager, NULL));
    assert_int_equal(rmdir("pages"), 0);
    vxs_volume *paged = make_noise(3, &options), *plain = make_noise(3, NULL);
    assert_true(vxs_volume_get_info(paged).paged_bytes > 0);
    for (int kind = 0; kind < 2; kind++) {
        assert_ok(vxs_volume_write(paged, names[kind], NULL));
        assert_int_equal(hash_of_file(names[kind]), vxs_volume_get_info(plain).hash);
    }
    vxs_volume_destroy(paged);
    vxs_volume_destroy(plain);
}

static void assert_box_is_too_large_to_bake(vxs_point corner) {
    vxs_volume *volume;
    assert_ok(vxs_volume_create(NULL, &volume, NULL));
    assert_ok(vxs_volume_brush(volume, &(vxs_brush){.size = sizeof(vxs_brush), .material = 1, .to = corner}, NULL));
    assert_ok(vxs_volume_write(volume, "vast.vxv", NULL));
    vxs_volume_destroy(volume);
    vxs_scene_file *file;
    vxs_error error;
    assert_int_equal(vxs_scene_file_open("vast.vxv", NULL, &file, &error), VXS_TOO_LARGE);
    assert_non_null(strstr(error.message, "crop or resize it"));
}

TEST(a_file_with_too_many_columns_or_surface_regions_is_no_scene) {
    assert_box_is_too_large_to_bake((vxs_point){1 << 14, 1, (1 << 14) + 1});
    assert_box_is_too_large_to_bake((vxs_point){1 << 16, (1 << 16) + 32, 1});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_kill_at_any_point_of_a_save_leaves_the_old_file),
        cmocka_unit_test(refusals_name_the_file),
        cmocka_unit_test(pages_go_to_a_file_without_a_name),
        cmocka_unit_test(a_file_with_too_many_columns_or_surface_regions_is_no_scene),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
