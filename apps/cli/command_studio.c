#include "cli/commands.h"
#include "cli/planets.h"
#include "studio/document.h"
#include "studio/studio.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
#define OPENER "open"
#else
#define OPENER "xdg-open"
#endif

extern char **environ;

static void ask_to_open(void) {
    fputs("voxspan: " OPENER " could not start a browser; open that address in one\n", stderr);
}

/// Returns the opener's process, or 0. It has a group of its own, so that Ctrl-C does not close the browser.
static pid_t open_browser(const char *address) {
    posix_spawn_file_actions_t files;
    posix_spawnattr_t traits;
    sigset_t ignored_here;
    sigemptyset(&ignored_here);
    sigaddset(&ignored_here, SIGPIPE);
    sigaddset(&ignored_here, SIGXFSZ);
    posix_spawn_file_actions_init(&files);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
    posix_spawnattr_init(&traits);
    posix_spawnattr_setflags(&traits, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
    posix_spawnattr_setsigdefault(&traits, &ignored_here);
    pid_t opener;
    if (posix_spawnp(&opener, OPENER, &files, &traits, (char *[]){OPENER, (char *)address, NULL}, environ) != 0) {
        opener = 0;
        ask_to_open();
    }
    posix_spawnattr_destroy(&traits);
    posix_spawn_file_actions_destroy(&files);
    return opener;
}

/// The opener is never waited for, as it may last as long as the browser.
static bool is_stopping(void *asker) {
    pid_t *opener = asker;
    int status;
    if (*opener && waitpid(*opener, &status, WNOHANG) == *opener) {
        *opener = 0;
        if (status != 0)
            ask_to_open();
    }
    return session_is_interrupted(NULL);
}

static bool copy_grid(session *run, const char *path, studio_options *options) {
    vxs_stream *stream;
    vxs_error error;
    if (vxs_stream_open(path, NULL, NULL, &stream, &error) != VXS_OK)
        return session_fail(run, "%s", error.message);
    const vxs_world_info info = vxs_world_get_info(vxs_stream_get_world(stream));
    options->cell = info.cell / vxs_frame_get_metre(info.frame);
    options->height_step = info.height_step / vxs_frame_get_metre(info.frame);
    vxs_stream_destroy(stream);
    return true;
}

static const char *read_host(const option_row *row, const char *text) {
    struct in_addr address;
    text = strcmp(text, "localhost") == 0 ? "127.0.0.1" : text;
    *(const char **)row->target = text;
    return inet_pton(AF_INET, text, &address) == 1 && address.s_addr != INADDR_ANY
               ? NULL
               : "the IPv4 address by which the other device knows this machine, such as 192.168.1.20";
}

bool command_studio(session *run, int argc, char **argv) {
    syntax line = {
        .command = "studio",
        .usage = "[FILE] [--catalog FILE] [--planet] [OPTION...]",
        .about = "Opens a mesh, a scene, a world or a catalog in a browser, to inspect, edit and build in it.\n"
                 "A .vox or a .vxv is sculpted, and starts empty if there is none.\n"
                 "With --planet, or on a .vxp or the JSON of a planet or a system, you fly to planets, walk and dig.\n"
                 "Its first line is the address, which without --host works on this machine alone. It writes no file\n"
                 "but FILE, and that only when you save. Ctrl-C stops it.",
        .examples = "  voxspan studio level.glb\n"
                    "  voxspan studio town.json --catalog kit.json\n"
                    "  voxspan studio castle.vox\n"
                    "  voxspan studio --planet --seed 7\n"
                    "  voxspan studio home.vxp\n",
        .operands_max = 1,
    };
    studio_options options = {.host = "127.0.0.1", .port = STUDIO_PORT_OF_FILE};
    const char *world = NULL;
    bool stays_closed = false;
    const option_row rows[] = {
        {"catalog", "FILE", "Pieces to try out in the level, on a server that stores nothing", read_text,
         .target = &options.catalog_path},
        {"world", "WORLD", "Where FILE is a catalog, show its pieces on this world's grid", read_text,
         .target = &world},
        {"planet", NULL, "Visit the planets of a seed, with no FILE", read_switch, .target = &options.is_planet},
        {"seed", "S", "Of their solar system (default 0)", read_seed, .target = &options.seed},
        {"host", "ADDRESS", "Listen there, unencrypted, for a phone on a network that you trust", read_host,
         .target = &options.host},
        {"port", "N", "By default the same for a file each time. 0: any that is free", read_count, &options.port,
         .range = {0, 65535}},
        {"no-open", NULL, "Only print the address", read_switch, .target = &stays_closed},
    };
    syntax_add(&line, rows, COUNT_OF(rows));
    session_add_options(run, &line);
    syntax_parse(&line, argc, argv);
    if (!line.operand_count && !options.is_planet)
        syntax_refuse(&line, "FILE is missing, or else --planet");
    options.path = line.operand_count ? line.operands[0] : "";
    const document_kind kind = options.is_planet ? KIND_PLANET : document_guess_kind(options.path);
    if (kind != KIND_PLANET)
        syntax_refuse_idle(&line, "seed", "planets");
    if (kind == KIND_PLANET || kind == KIND_VOLUME)
        syntax_refuse_idle(&line, "catalog", "a mesh, a scene or a world");
    if (kind != KIND_SCENE) // As a catalog is at first taken to be.
        syntax_refuse_idle(&line, "world", "a catalog");
    if (!session_start(run) || (world && !copy_grid(run, world, &options)))
        return false;
    options.jobs = run->runtime.jobs;
    vxs_error error;
    studio *started = studio_start(&options, &error);
    if (!started)
        return session_fail(run, "%s", error.message);
    session_defer_interrupts();
    printf("%s\n", studio_get_address(started));
    if (fflush(stdout) == 0) { // Else main says why.
        pid_t opener = stays_closed ? 0 : open_browser(studio_get_address(started));
        studio_run(started, is_stopping, &opener);
    }
    // Reading a vast mesh cannot be cancelled. A second Ctrl-C does not wait for it.
    session_resume_interrupts();
    studio_destroy(started);
    return true;
}
