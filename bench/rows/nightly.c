// `voxspan bake` of a large scene, as a build server runs it: the whole process, from files to files.
#include <limits.h>
#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "rows/groups.h"
#include "scenes/alps.h"

enum { TIME, MEMORY, AGAIN, ROWS };
static const bench_row rows[ROWS] = {
    {"scene.bake", "s", 1, 4}, {"scene.memory", "MB", 1, 4}, {"scene.rebake", "s", 10, 20}};
static const double budget_seconds = 60, budget_megabytes = 2000;

typedef struct file_path {
    char text[PATH_MAX];
} file_path;

static file_path path_in(const char *folder, const char *name) {
    file_path path;
    if (snprintf(path.text, sizeof path.text, "%s/%s", folder, name) >= PATH_MAX)
        die("the path of %s is too long", name);
    return path;
}

/// Returns its wall time.
static double bake(const char *folder, const char *world) {
    file_path scene = path_in(folder, "alps.json"), output = path_in(folder, world);
    char *const words[] = {(char[]){"voxspan"}, (char[]){"bake"},      scene.text,    (char[]){"-o"},
                           output.text,         (char[]){"--threads"}, (char[]){"2"}, NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    const double began = seconds_on(CLOCK_MONOTONIC);
    pid_t child;
    int status;
    if (posix_spawn(&child, VOXSPAN_PROGRAM, &actions, NULL, words, (char *[]){NULL}) != 0 ||
        waitpid(child, &status, 0) < 0 || status != 0)
        die("%s failed to bake %s", VOXSPAN_PROGRAM, scene.text);
    posix_spawn_file_actions_destroy(&actions);
    return seconds_on(CLOCK_MONOTONIC) - began;
}

static bool files_match(file_path a, file_path b) {
    FILE *files[] = {fopen(a.text, "rb"), fopen(b.text, "rb")};
    if (!files[0] || !files[1])
        die("cannot read %s and %s", a.text, b.text);
    char blocks[2][1 << 16];
    size_t count;
    bool match;
    do {
        count = fread(blocks[0], 1, sizeof blocks[0], files[0]);
        match = fread(blocks[1], 1, sizeof blocks[1], files[1]) == count && memcmp(blocks[0], blocks[1], count) == 0;
    } while (match && count == sizeof blocks[0]);
    fclose(files[0]);
    fclose(files[1]);
    return match;
}

static void remove_folder(const char *folder) {
    static const char *const names[] = {"alps.json",   "alps.png",          "house.obj", "boulder.obj",
                                        "nightly.vxs", "nightly.vxs.cache", "fresh.vxs", "fresh.vxs.cache"};
    for (size_t index = 0; index < COUNT_OF(names); index++)
        remove(path_in(folder, names[index]).text);
    remove(folder);
}

static void measure(bench_scene *scene) {
    char folder[] = "/tmp/voxspan-bench-XXXXXX", heightmap[PATH_MAX];
    if (!realpath(path_in(getenv("VOXSPAN_DATA"), scene->source->file).text, heightmap) || !mkdtemp(folder) ||
        symlink(heightmap, path_in(folder, "alps.png").text) != 0)
        die("cannot link %s into a temporary folder", scene->source->file);
    write_alps(folder, heightmap, 0);
    double whole = bake(folder, "nightly.vxs"), again = INFINITY;
    for (int pass = 1; pass <= 3; pass++) {
        write_alps(folder, heightmap, 7 * pass);
        again = fmin(again, bake(folder, "nightly.vxs"));
    }
    whole = fmin(whole, bake(folder, "fresh.vxs"));
    if (!files_match(path_in(folder, "nightly.vxs"), path_in(folder, "fresh.vxs")))
        die("WRONG: the world that was baked again differs from a fresh one; see %s", folder);
    remove_folder(folder);
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    row_record(&rows[TIME], scene->name, (figures){whole, budget_seconds});
    row_record(&rows[MEMORY], scene->name, (figures){(double)usage.ru_maxrss * 1024e-6, budget_megabytes});
    row_record(&rows[AGAIN], scene->name, (figures){again, whole});
}

const bench_group nightly_group = {rows, ROWS, SCENE_HEIGHTMAP, measure};
