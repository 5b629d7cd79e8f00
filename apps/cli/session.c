#include "cli/session.h"

#include "cli/text.h"

#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static atomic_int pending_signal;

static void note_signal(int number) {
    atomic_store(&pending_signal, number);
}

static void handle_interrupts(void (*handler)(int)) {
    const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t index = 0; index < COUNT_OF(numbers); index++) {
        struct sigaction before, note = {.sa_handler = handler, .sa_flags = SA_RESTART};
        // What the parent ignores, as nohup does, stays ignored.
        if (sigaction(numbers[index], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(numbers[index], &note, NULL);
    }
}

void session_defer_interrupts(void) {
    handle_interrupts(note_signal);
}

bool session_is_interrupted(void *unused) {
    (void)unused;
    return atomic_load(&pending_signal);
}

bool session_resume_interrupts(void) {
    handle_interrupts(SIG_DFL);
    return atomic_load(&pending_signal);
}

static bool report_progress(void *user, double fraction) {
    session *self = user;
    int percent = (int)(100 * fraction);
    if (self->stage && percent != self->percent)
        fprintf(stderr, "\r%s %d%%", self->stage, percent);
    self->percent = percent;
    return !atomic_load(&pending_signal);
}

void session_show_stage(session *self, const char *stage) {
    if (self->stage)
        fputs("\r\033[K", stderr);
    self->stage = isatty(STDERR_FILENO) ? stage : NULL;
    self->percent = -1;
    if (self->stage)
        fputs(self->stage, stderr);
}

bool session_fail(session *self, const char *format, ...) {
    session_show_stage(self, NULL);
    if (atomic_load(&pending_signal)) {
        fputs("voxspan: cancelled; nothing was written\n", stderr);
        return false;
    }
    va_list arguments;
    va_start(arguments, format);
    fputs("voxspan: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return false;
}

void session_add_options(session *self, syntax *options) {
    const option_row row = {
        "threads",        "N", "Threads to use (default: one for each processor)", read_count, &self->threads,
        .range = {1, 256}};
    syntax_add(options, &row, 1);
}

bool session_start(session *self) {
    vxs_error error;
    if (vxs_pool_create(self->threads, &self->pool, &error) != VXS_OK)
        return session_fail(self, "%s", error.message);
    self->runtime = (vxs_runtime){
        .size = sizeof self->runtime,
        .jobs = vxs_pool_get_jobs(self->pool),
        .progress = {report_progress, self},
    };
    return true;
}

bool session_fail_to_open(session *self, const char *path, const vxs_error *error) {
    // A missing .vxp has its kind by its name alone.
    const bool is_planet = error->status != VXS_IO && vxs_planet_file_get_kind(path) != VXS_PLANET_FILE_NONE;
    return is_planet
               ? session_fail(self, "%s: this is a planet or a system; 'voxspan planet' draws, meshes and bakes those",
                              path)
               : session_fail(self, "%s", error->message);
}

/// Whether `bake` would take it, by its name.
static bool is_source(const char *path) {
    return vxs_file_is_mesh(path) || vxs_file_is_volume(path) || has_extension(path, ".json");
}

bool session_open_world(session *self, const char *path) {
    vxs_error error;
    if (vxs_world_map(path, NULL, &self->runtime, &self->world, &error) == VXS_OK)
        return true;
    return error.status == VXS_CORRUPT && is_source(path) && vxs_planet_file_get_kind(path) == VXS_PLANET_FILE_NONE
               ? session_fail(self, "%s; 'voxspan bake' makes one from a mesh, a volume or a scene", error.message)
               : session_fail_to_open(self, path, &error);
}

bool session_open_volume(session *self, const char *path, const vxs_vox_options *options) {
    vxs_error error;
    return vxs_volume_open(path, options, &self->volume, &self->volume_file, &error) == VXS_OK ||
           session_fail_to_open(self, path, &error);
}

bool session_open_catalog(session *self, const char *path) {
    vxs_error error;
    return vxs_catalog_open(path, self->world, &self->runtime, &self->catalog, &error) == VXS_OK ||
           session_fail(self, "%s", error.message);
}

void session_end(session *self, bool succeeded) {
    vxs_planet_destroy(self->planet);
    vxs_volume_destroy(self->volume);
    session_show_stage(self, NULL);
    vxs_catalog_destroy(self->catalog);
    vxs_world_destroy(self->world);
    vxs_pool_destroy(self->pool);
    int number = atomic_load(&pending_signal);
    // A shell stops a script only if the program died of the signal.
    if (number && !succeeded) {
        signal(number, SIG_DFL);
        raise(number);
    }
}

void refuse_overwriting(const syntax *options, const char *input, const char *output) {
    struct stat in, out;
    if (stat(input, &in) == 0 && stat(output, &out) == 0 && in.st_dev == out.st_dev && in.st_ino == out.st_ino)
        syntax_refuse(options, "%s is the input, and would be overwritten: choose another name", output);
}

void check_world_name(const syntax *options, const char *output) {
    struct stat file, shown;
    // A device, such as /dev/null, may take both the world and the summary.
    const bool is_shown = stat(output, &file) == 0 && fstat(STDOUT_FILENO, &shown) == 0 && !S_ISCHR(file.st_mode) &&
                          file.st_dev == shown.st_dev && file.st_ino == shown.st_ino;
    if (is_shown || strcmp(output, "-") == 0)
        syntax_refuse(options, "a world cannot go to standard output: name a file");
    if (is_source(output) || has_extension(output, ".mtl .blend .jsonl .png .raw .r16 .r8 .vxp .db"))
        syntax_refuse(options, "this writes a world, and '%s' names another kind of file: end it in .vxs", output);
}
