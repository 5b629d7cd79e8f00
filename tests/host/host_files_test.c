#include "scratch.h"

#include "support/random.h"
#include "support/shapes.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#ifdef __clang_analyzer__
#undef STB_IMAGE_IMPLEMENTATION
#endif
#include <stb_image.h>

static const uint8_t red_dot[3] = {255, 0, 0};

static vxs_world *bake_ramp(void) {
    shapes scene = {0};
    shapes_wedge(&scene, 0, 0, 0, 40, 1, 9, 40);
    return shapes_bake(&scene);
}

static int count_entries(const char *path) {
    DIR *directory = opendir(path);
    assert_that(directory, "cannot list %s", path);
    int count = 0;
    while (readdir(directory))
        count++;
    closedir(directory);
    return count - 2;
}

static bool starts_with(const char *name, const char *start) {
    size_t size;
    char *bytes = load_bytes(name, &size);
    bool same = !strncmp(bytes, start, strlen(start));
    free(bytes);
    return same;
}

static mode_t mode_of(const char *name) {
    struct stat facts;
    assert_int_equal(lstat(name, &facts), 0);
    return facts.st_mode;
}

TEST(a_world_comes_back_from_its_file) {
    vxs_world *world = bake_ramp(), *back;
    assert_ok(vxs_world_write(world, "主城 1.vxs", NULL, NULL, NULL));
    assert_ok(vxs_world_open("主城 1.vxs", NULL, &back, NULL));
    assert_int_equal(vxs_world_get_info(back).hash, vxs_world_get_info(world).hash);
    vxs_world_destroy(back);
    vxs_world_destroy(world);
}

TEST(what_is_no_world_is_named) {
    assert_int_equal(mkdir("folder.vxs", 0777), 0);
    assert_int_equal(mkfifo("pipe.vxs", 0666), 0);
    const struct {
        const char *name;
        vxs_status status;
    } cases[] = {{"absent.vxs", VXS_IO},
                 {"folder.vxs", VXS_IO},
                 {"pipe.vxs", VXS_IO},
                 {save_text("empty.vxs", ""), VXS_CORRUPT},
                 {save_text("mesh.vxs", "v 0 0 0\n"), VXS_CORRUPT}};
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        vxs_world *world;
        vxs_error error;
        assert_int_equal(vxs_world_open(cases[index].name, NULL, &world, &error), cases[index].status);
        assert_ptr_equal(strstr(error.message, cases[index].name), error.message);
        assert_null(world);
    }
}

TEST(a_long_path_leaves_room_for_the_cause) {
    char path[2000] = {0};
    for (size_t at = 0; at < 1500; at++)
        path[at] = "界/"[at % 4];
    memcpy(path + 1500, "end.vxs", sizeof "end.vxs");
    vxs_world *world;
    vxs_error error;
    assert_int_equal(vxs_world_open(path, NULL, &world, &error), VXS_IO);
    assert_non_null(strstr(error.message, "界/end.vxs: cannot read"));
    assert_null(strchr(error.message, '%'));
}

static bool cancel(void *user, double fraction) {
    (void)user, (void)fraction;
    return false;
}

TEST(a_failed_write_leaves_the_old_file_and_nothing_else) {
    vxs_world *world = bake_ramp();
    assert_int_equal(mkdir("full", 0777), 0);
    save_text("full/old.vxs", "old");
    vxs_runtime runtime = {.size = sizeof runtime, .progress = {cancel, NULL}};
    assert_int_equal(vxs_world_write(world, "full/old.vxs", NULL, &runtime, NULL), VXS_CANCELLED);

    // A limit on the size of files stands in for a full disk.
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_true(signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){20, usual.rlim_max}), 0);
    vxs_error error;
    vxs_save_options large = {.size = sizeof large, .uncompressed = 1};
    vxs_status replaced = vxs_world_write(world, "full/old.vxs", &large, NULL, &error);
    vxs_status created = vxs_picture_write(red_dot, 1, 1, "full/new.png", NULL);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);

    assert_int_equal(replaced, VXS_IO);
    assert_int_equal(created, VXS_IO);
    assert_string_equal(error.message, "full/old.vxs: cannot write: File too large");
    assert_true(starts_with("full/old.vxs", "old"));
    assert_int_equal(count_entries("full"), 1);
    vxs_world_destroy(world);
}

TEST(a_place_that_cannot_be_written_is_named) {
    assert_int_equal(mkdir("taken", 0777), 0);
    assert_int_equal(symlink("loop.png", "loop.png"), 0);
    int entries = count_entries(".");
    const char *const names[] = {"missing/a.png", "taken", "loop.png", ""};
    for (size_t index = 0; index < sizeof names / sizeof *names; index++) {
        vxs_error error;
        assert_int_equal(vxs_picture_write(red_dot, 1, 1, names[index], &error), VXS_IO);
        assert_non_null(strstr(error.message, names[index]));
    }
    assert_int_equal(count_entries("."), entries);
}

TEST(permissions_follow_the_umask_or_the_old_file) {
    mode_t usual = umask(027);
    assert_ok(vxs_picture_write(red_dot, 1, 1, "mode.png", NULL));
    assert_int_equal(mode_of("mode.png") & 0777, 0640);
    assert_int_equal(chmod("mode.png", 0604), 0);
    assert_ok(vxs_picture_write(red_dot, 1, 1, "mode.png", NULL));
    assert_int_equal(mode_of("mode.png") & 0777, 0604);
    assert_int_equal(chmod("mode.png", 0444), 0);
    assert_int_equal(vxs_picture_write(red_dot, 1, 1, "mode.png", NULL), access("mode.png", W_OK) ? VXS_IO : VXS_OK);
    umask(usual);
}

TEST(links_are_followed_and_kept) {
    assert_int_equal(mkdir("links", 0777), 0);
    assert_int_equal(symlink("links/second.png", "first.png"), 0);
    assert_int_equal(symlink("real.png", "links/second.png"), 0);
    for (int round = 0; round < 2; round++) { // The file is absent at first.
        assert_ok(vxs_picture_write(red_dot, 1, 1, "first.png", NULL));
        assert_true(S_ISLNK(mode_of("first.png")) && S_ISLNK(mode_of("links/second.png")));
        assert_true(starts_with("links/real.png", "\x89PNG"));
        save_text("links/real.png", "old");
    }
}

TEST(a_pipe_is_written_and_not_replaced) {
    assert_int_equal(mkfifo("pipe.png", 0666), 0);
    int reader = open("pipe.png", O_RDONLY | O_NONBLOCK);
    assert_ok(vxs_picture_write(red_dot, 1, 1, "pipe.png", NULL));
    char start[4];
    assert_int_equal(read(reader, start, sizeof start), sizeof start);
    assert_memory_equal(start, "\x89PNG", sizeof start);
    assert_true(S_ISFIFO(mode_of("pipe.png")));
    close(reader);
}

TEST(a_picture_keeps_its_pixels) {
    uint8_t pixels[5][7][3];
    rng random = {1};
    for (size_t at = 0; at < sizeof pixels; at++)
        ((uint8_t *)pixels)[at] = (uint8_t)random_bits(&random);
    assert_ok(vxs_picture_write((uint8_t *)pixels, 7, 5, "noise.png", NULL));
    int width, height, channels;
    uint8_t *back = stbi_load("noise.png", &width, &height, &channels, 0);
    assert_true(back && width == 7 && height == 5 && channels == 3);
    assert_memory_equal(back, pixels, sizeof pixels);
    stbi_image_free(back);
    assert_int_equal(vxs_picture_write(red_dot, 0, 1, "none.png", NULL), VXS_INVALID);
    assert_int_equal(vxs_picture_write(red_dot, 1, 16385, "none.png", NULL), VXS_TOO_LARGE);
    assert_int_equal(access("none.png", F_OK), -1);
}

TEST(what_is_no_mesh_is_told_its_cure) {
    assert_int_equal(mkdir("levels", 0777), 0);
    assert_refused("levels", VXS_IO, "directory");
    assert_refused("absent.obj", VXS_IO, "No such file");
    assert_refused(save_text("empty.fbx", ""), VXS_CORRUPT, "empty");
    assert_refused(save_text("big.glb", "version https://git-lfs.github.com/spec/v1\nsize 9\n"), VXS_CORRUPT,
                   "git lfs pull");
    assert_refused(save_text("scene.json", "{}"), VXS_UNSUPPORTED, "not a mesh file");
    assert_refused(save_text("house.vox", "VOX "), VXS_UNSUPPORTED, "as OBJ");
    assert_refused(save_text("town.VXS", "x"), VXS_UNSUPPORTED, "baked world");
    assert_refused(save_text("town.max", "x"), VXS_UNSUPPORTED, "glTF");
    assert_refused(save_text("town", "x"), VXS_UNSUPPORTED, "glTF");
    assert_int_equal(truncate(save_text("huge.obj", ""), (1LL << 31) + 1), 0);
    assert_refused("huge.obj", VXS_TOO_LARGE, "2048 MiB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_comes_back_from_its_file),
        cmocka_unit_test(what_is_no_world_is_named),
        cmocka_unit_test(a_long_path_leaves_room_for_the_cause),
        cmocka_unit_test(a_failed_write_leaves_the_old_file_and_nothing_else),
        cmocka_unit_test(a_place_that_cannot_be_written_is_named),
        cmocka_unit_test(permissions_follow_the_umask_or_the_old_file),
        cmocka_unit_test(links_are_followed_and_kept),
        cmocka_unit_test(a_pipe_is_written_and_not_replaced),
        cmocka_unit_test(a_picture_keeps_its_pixels),
        cmocka_unit_test(what_is_no_mesh_is_told_its_cure),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
