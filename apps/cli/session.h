// What every command shares: threads, the world, progress on a terminal, Ctrl-C and failure.
#ifndef CLI_SESSION_H
#define CLI_SESSION_H

#include "cli/arguments.h"
#include "voxspan/host.h"
#include "voxspan/planet.h"

typedef struct session {
    uint32_t threads; ///< 0: one for each processor.
    vxs_pool *pool;
    vxs_runtime runtime;
    vxs_world *world;
    vxs_catalog *catalog;
    vxs_volume *volume;
    vxs_vox_info volume_file;
    vxs_planet *planet;
    const char *stage; ///< What is being done, if it is shown.
    int percent;       ///< As last shown.
} session;

/// Adds --threads.
void session_add_options(session *self, syntax *options);

/// Starts the threads. It and the next two calls report their own failures.
bool session_start(session *self);
bool session_open_world(session *self, const char *path);

/// `options` may be NULL.
bool session_open_volume(session *self, const char *path, const vxs_vox_options *options);

/// For the session's world.
bool session_open_catalog(session *self, const char *path);

/// Frees all. If Ctrl-C cancelled the work, the program ends here, by that signal.
void session_end(session *self, bool succeeded);

/// Names the work that follows, on a terminal. NULL wipes the line.
void session_show_stage(session *self, const char *stage);

/// From now on Ctrl-C cancels the library's calls instead of ending the program, so that they leave no half file.
void session_defer_interrupts(void);

/// Whether Ctrl-C, or a signal to end, has come since. It has the form of a server's `is_stopping`.
bool session_is_interrupted(void *unused);

/// Ends that, and returns whether Ctrl-C has come meanwhile.
bool session_resume_interrupts(void);

/// Writes "voxspan: " and a line to standard error. Returns false.
__attribute__((format(printf, 2, 3))) bool session_fail(session *self, const char *format, ...);

/// Likewise, for an input that could not be read. If that is a planet, it names the command for those.
bool session_fail_to_open(session *self, const char *path, const vxs_error *error);

/// Wrong usage if `output` is the very file that `input` is, under any name.
void refuse_overwriting(const syntax *options, const char *input, const char *output);

/// Wrong usage if `output` is standard output, or is named as a file of another kind, such as a mesh that a scene
/// needs.
void check_world_name(const syntax *options, const char *output);

#endif
