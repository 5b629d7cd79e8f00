// Fuzzed text can name any file. The linker sends the host library's `open` and `stat` through here, which keeps them
// in a temporary folder. The library only reads what is named, and each name that is written is fixed.
#include "fuzz/fuzz.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <sys/stat.h>
#include <unistd.h>

int confined_open(const char *path, int flags, ...) __asm__("__wrap_open64");
int confined_stat(const char *path, struct stat64 *facts) __asm__("__wrap_stat64");
const void *no_assimp(void) __asm__("__wrap_aiImportFileFromMemoryWithProperties");

static char folder_path[PATH_MAX / 2];
static int folder;
static bool is_confined;

/// The folder has no links and no folders in it.
static bool is_allowed(const char *path) {
    const size_t length = strlen(folder_path);
    const bool is_in_folder = strncmp(path, folder_path, length) == 0 && path[length] == '/';
    if (!is_confined || ((path[0] != '/' || is_in_folder) && !strstr(path, "..")))
        return true;
    errno = EACCES;
    return false;
}

int confined_open(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    const int mode = flags & O_CREAT ? va_arg(rest, int) : 0;
    va_end(rest);
    return is_allowed(path) ? openat(is_confined ? folder : AT_FDCWD, path, flags, mode) : -1;
}

int confined_stat(const char *path, struct stat64 *facts) {
    return is_allowed(path) ? fstatat64(is_confined ? folder : AT_FDCWD, path, facts, 0) : -1;
}

/// assimp is not ours to fuzz, and opens files by itself.
const void *no_assimp(void) {
    return NULL;
}

void confine(bool is_on) {
    is_confined = is_on;
}

const char *path_of(const char *name) {
    static char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder_path, name);
    return path;
}

void write_file(const char *name, vxsi_source bytes) {
    // Some file systems flush a file that was truncated when it is closed.
    unlinkat(folder, name, 0);
    const int file = openat(folder, name, O_WRONLY | O_CREAT | O_EXCL, 0600);
    CHECK(file >= 0 && write(file, bytes.next, bytes.left) == (ssize_t)bytes.left);
    close(file);
}

void write_text(const char *name, const char *text) {
    vxsi_sink bytes = new_sink();
    put_text(&bytes, text);
    write_file(name, source_of(&bytes));
    drop(&bytes);
}

void put_file(vxsi_sink *sink, const char *name) {
    const int file = openat(folder, name, O_RDONLY);
    CHECK(file >= 0);
    uint8_t block[4096];
    for (ssize_t size; (size = read(file, block, sizeof block)) > 0;)
        vxsi_put_bytes(sink, block, (size_t)size);
    close(file);
}

static void remove_folder(void) {
    DIR *list = fdopendir(folder);
    CHECK(list);
    for (const struct dirent *entry; (entry = readdir(list));)
        unlinkat(folder, entry->d_name, 0);
    closedir(list);
    rmdir(folder_path);
}

static vxs_status try_reading(const char *path) {
    vxs_heightmap map = {0};
    const vxs_status status = vxs_heightmap_read(path, NULL, &map, &failure);
    vxs_heightmap_release(&map);
    return status;
}

/// A C library that has other names for those calls would let them pass. Every path here leads to a file of our own.
static void check_confinement(void) {
    char roundabout[PATH_MAX];
    write_text("own.raw", "1234");
    snprintf(roundabout, sizeof roundabout, "%s/..%s/own.raw", folder_path, strrchr(folder_path, '/'));
    REQUIRE(try_reading(roundabout));
    confine(true);
    CHECK(try_reading(roundabout) == VXS_IO && !vxs_file_get_stamp(roundabout));
    CHECK(try_reading("own.raw") == VXS_OK && vxs_file_get_stamp("own.raw"));
    confine(false);
}

void make_folder(void) {
    const char *parent = getenv("TMPDIR");
    char made[sizeof folder_path], whole[PATH_MAX];
    snprintf(made, sizeof made, "%s/voxspan-fuzz-XXXXXX", parent ? parent : "/tmp");
    CHECK(mkdtemp(made) && realpath(made, whole) && strlen(whole) < sizeof folder_path);
    memcpy(folder_path, whole, strlen(whole) + 1);
    folder = openat(AT_FDCWD, folder_path, O_RDONLY | O_DIRECTORY);
    CHECK(folder >= 0 && atexit(remove_folder) == 0);
    check_confinement();
}
