#include "host/scratch.h"
#include "support/model.h"
#include "support/partial.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static vxs_world *write_world(const char *name, uint64_t seed) {
    model plain = model_random(&(rng){seed}, 400);
    vxs_world *world = model_world(&plain, 64, NULL);
    model_destroy(&plain);
    assert_ok(vxs_world_write(world, name, &(vxs_save_options){sizeof(vxs_save_options), .mappable = 1}, NULL, NULL));
    return world;
}

/// A field of this process's mapping of a file, in bytes, as Linux reports it.
static long mapping_bytes(const char *name, const char *field) {
    FILE *maps = fopen("/proc/self/smaps", "r");
    if (!maps)
        skip();
    long kilobytes = -1;
    bool is_found = false;
    for (char line[1024]; kilobytes < 0 && fgets(line, sizeof line, maps);) {
        is_found |= strstr(line, name) != NULL;
        if (is_found && !strncmp(line, field, strlen(field)))
            kilobytes = strtol(line + strlen(field), NULL, 10);
    }
    fclose(maps);
    return kilobytes * 1024;
}

/// The child maps the file, says so, and keeps it until the pipe closes.
static pid_t map_in_child(const char *name, int *release) {
    int ready[2], done[2];
    assert_int_equal(pipe(ready), 0);
    assert_int_equal(pipe(done), 0);
    const pid_t child = fork();
    char byte = 0;
    if (child == 0) {
        vxs_world *world;
        close(done[1]);
        _exit(vxs_world_map(name, NULL, NULL, &world, NULL) || write(ready[1], &byte, 1) != 1 ||
              read(done[0], &byte, 1));
    }
    close(ready[1]);
    close(done[0]);
    assert_int_equal(read(ready[0], &byte, 1), 1);
    close(ready[0]);
    *release = done[1];
    return child;
}

TEST(two_processes_share_the_pages_of_a_mapped_world) {
    vxs_world_destroy(write_world("shared.vxs", 1));
    int release, status;
    const pid_t child = map_in_child("shared.vxs", &release);
    vxs_world *world;
    assert_ok(vxs_world_map("shared.vxs", NULL, NULL, &world, NULL));
    const vxs_world_info info = vxs_world_get_info(world);
    assert_true(info.shared_bytes > info.memory_bytes * 0.95);
    // Each process is charged half of each page that both have.
    const long resident = mapping_bytes("shared.vxs", "Rss:");
    assert_true(resident >= (long)info.shared_bytes);
    assert_near((double)mapping_bytes("shared.vxs", "Pss:"), (double)resident / 2, 8192);
    close(release);
    assert_true(waitpid(child, &status, 0) == child && status == 0);
    assert_near((double)mapping_bytes("shared.vxs", "Pss:"), (double)resident, 8192);
    vxs_world_destroy(world);
    assert_true(mapping_bytes("shared.vxs", "Rss:") < 0);
}

TEST(a_mapped_world_stays_whole_while_its_file_is_replaced) {
    vxs_world *first = write_world("level.vxs", 2), *old, *fresh;
    assert_ok(vxs_world_map("level.vxs", NULL, NULL, &old, NULL));
    vxs_world *second = write_world("level.vxs", 3);
    assert_ok(vxs_world_map("level.vxs", NULL, NULL, &fresh, NULL));
    assert_int_equal(vxs_world_get_info(fresh).hash, vxs_world_get_info(second).hash);
    vxsi_bytes got = file_of(old, NULL, NULL), want = file_of(first, NULL, NULL);
    assert_int_equal(got.count, want.count);
    assert_memory_equal(got.items, want.items, want.count);
    free(got.items);
    free(want.items);
    vxs_world_destroy(first);
    vxs_world_destroy(second);
    vxs_world_destroy(old);
    vxs_world_destroy(fresh);
}

TEST(a_file_streams_and_a_bad_one_is_refused_by_name) {
    vxs_world *whole = write_world("far.vxs", 4), *world;
    vxs_stream *stream;
    assert_ok(vxs_stream_open("far.vxs", NULL, NULL, &stream, NULL));
    assert_ok(stream_settle(stream, &(vxs_focus){.radius = 30}, 1, NULL));
    const vxs_world_info info = vxs_world_get_info(vxs_stream_get_world(stream));
    assert_in_range(info.loaded_regions, 1, info.regions - 1);
    assert_int_equal(info.hash, vxs_world_get_info(whole).hash);
    vxs_stream_destroy(stream);
    vxs_world_destroy(whole);
    assert_int_equal(truncate("far.vxs", 20000), 0);
    const char *names[] = {"far.vxs", "absent.vxs", save_text("text.vxs", "no world")};
    for (size_t index = 0; index < 3; index++) {
        vxs_error streaming, mapping;
        assert_int_equal(vxs_stream_open(names[index], NULL, NULL, &stream, &streaming),
                         index == 1 ? VXS_IO : VXS_CORRUPT);
        assert_int_equal(vxs_world_map(names[index], NULL, NULL, &world, &mapping), streaming.status);
        assert_true(strstr(streaming.message, names[index]) && strstr(mapping.message, names[index]));
    }
}

TEST(an_instance_comes_back_from_its_file_and_a_bad_one_is_refused_by_name) {
    vxs_world *world = write_world("ground.vxs", 4);
    vxs_instance *saved, *loaded;
    vxs_error error;
    assert_ok(vxs_instance_create(world, &saved, NULL));
    assert_ok(vxs_instance_create(world, &loaded, NULL));
    assert_ok(vxs_object_add(saved, &(vxs_object_def){sizeof(vxs_object_def), .max = {2, 90, 2}}, NULL, NULL));
    assert_ok(vxs_instance_write(saved, "match.save", NULL, NULL));
    assert_ok(vxs_instance_read(loaded, "match.save", NULL, NULL));
    assert_int_equal(vxs_instance_read(loaded, "ground.vxs", NULL, &error), VXS_CORRUPT);
    assert_non_null(strstr(error.message, "ground.vxs"));
    assert_int_equal(vxs_instance_write(saved, "nowhere/match.save", NULL, &error), VXS_IO);
    assert_int_equal(vxs_instance_get_info(loaded).objects, 1);
    assert_int_equal(vxs_instance_get_info(loaded).hash, vxs_instance_get_info(saved).hash);
    vxs_instance_destroy(saved);
    vxs_instance_destroy(loaded);
    vxs_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_processes_share_the_pages_of_a_mapped_world),
        cmocka_unit_test(a_mapped_world_stays_whole_while_its_file_is_replaced),
        cmocka_unit_test(a_file_streams_and_a_bad_one_is_refused_by_name),
        cmocka_unit_test(an_instance_comes_back_from_its_file_and_a_bad_one_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
