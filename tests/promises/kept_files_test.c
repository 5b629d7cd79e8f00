// The files of every release still open, and hold what they held. Given a new folder, this writes today's into it.
#include "promises/samples.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define KEPT SOURCE_FOLDER "/tests/promises/files"

static char *new_folder;

static glob_t list_paths(const char *folder) {
    char *pattern = compose("%s/*", folder);
    glob_t found;
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    free(pattern);
    return found;
}

static void copy_files(const char *from, const char *to) {
    glob_t found = list_paths(from);
    for (size_t index = 0; index < found.gl_pathc; index++) {
        size_t size;
        char *data = load_bytes(found.gl_pathv[index], &size),
             *path = compose("%s%s", to, strrchr(found.gl_pathv[index], '/'));
        save_bytes(path, data, size);
        free(data), free(path);
    }
    globfree(&found);
}

static void assert_contents_hold(const char *release) {
    size_t size;
    char *text = samples_describe(), *kept = load_bytes("contents.txt", &size), *rest;
    int checked = 0, wrong = 0;
    for (char *line = strtok_r(kept, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest), checked++) {
        const char *place = strstr(text, line);
        if (!place || place[strlen(line)] != '\n')
            wrong++, print_error("No longer true of %s/%s\n", release, line);
    }
    assert_that(checked && !wrong, "Its files now read as:\n%s", text);
    free(text), free(kept);
}

TEST(the_files_of_each_release_hold_what_they_held) {
    glob_t releases = list_paths(KEPT);
    for (size_t index = 0; index < releases.gl_pathc; index++) {
        copy_files(releases.gl_pathv[index], ".");
        assert_contents_hold(releases.gl_pathv[index]);
        served_forget(NULL);
    }
    globfree(&releases);
}

/// Where each format says its version, and a world the layout of its images.
static const struct mark {
    const char *file;
    size_t offset, size;
} marks[] = {{"plain.vxs", 16, 4},       {"mappable.vxs", 52, 4}, {"delta-1.bin", 0, 5}, {"instance.bin", 0, 5},
             {"catalog.bin", 0, 5},      {"blueprint.bin", 0, 5}, {"volume.vxv", 0, 12}, {"volume.vox", 0, 8},
             {"planet-delta.bin", 0, 5}, {"planet.vxp", 0, 9},    {"land.bin", 0, 5},    {"site.db", 60, 4}};

static bool has_mark(const char *release, const struct mark *mark) {
    size_t size, kept_size;
    char *path = compose("%s/%s", release, mark->file);
    char *data = load_bytes(mark->file, &size), *kept = load_bytes(path, &kept_size);
    assert_true(size >= mark->offset + mark->size && kept_size >= mark->offset + mark->size);
    const bool is_same = memcmp(data + mark->offset, kept + mark->offset, mark->size) == 0;
    free(path), free(data), free(kept);
    return is_same;
}

TEST(a_file_is_kept_of_each_version_that_is_written_today) {
    samples_write();
    glob_t releases = list_paths(KEPT);
    for (const struct mark *mark = marks; mark < marks + sizeof marks / sizeof *marks; mark++) {
        bool is_kept = false;
        for (size_t index = 0; index < releases.gl_pathc; index++)
            is_kept = is_kept || has_mark(releases.gl_pathv[index], mark);
        assert_that(is_kept, "%s has a new version. tests/promises/README.md says how to keep one.\n", mark->file);
    }
    globfree(&releases);
}

TEST(write_new_folder) {
    samples_write();
    copy_files(".", new_folder);
    char *text = samples_describe(), *path = compose("%s/contents.txt", new_folder);
    save_text(path, text);
    free(text), free(path);
}

int main(int argc, char **argv) {
    // Writing comes first, while the folder is empty.
    const struct CMUnitTest tests[] = {SERVER_TEST(a_file_is_kept_of_each_version_that_is_written_today),
                                       SERVER_TEST(the_files_of_each_release_hold_what_they_held)},
                            writing[] = {SERVER_TEST(write_new_folder)};
    if (argc < 2)
        return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
    if (mkdir(argv[1], 0777) != 0 || !(new_folder = realpath(argv[1], NULL))) {
        perror(argv[1]);
        return 1;
    }
    return cmocka_run_group_tests(writing, scratch_enter, scratch_leave);
}
