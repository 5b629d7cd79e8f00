// Runs the built programs in a scratch folder, as a user would.
#ifndef TEST_PROGRAM_H
#define TEST_PROGRAM_H

#include "host/scratch.h"

#include <jansson.h>
#include <sys/types.h>

bool file_exists(const char *path);
bool files_match(const char *a, const char *b);

/// A group setup that also writes "yard.obj" and bakes it to "yard.vxs", where lava has the flags 4.
/// Grass reaches from -10 to 10 in x and z at y = 0, but for a strip of lava from x = -6 to -5. A stone
/// wall 3 m tall stands from x = 2 to 3 and z = -10 to 5, and a wooden deck 4 m up from -4, -4 to -2, -2.
int scratch_enter_with_yard(void **state);

/// The same, with the example kit in the folder "kit".
int scratch_enter_with_kit(void **state);

/// Starts `command`, a program of the build folder and its arguments parted by spaces, on these three descriptors.
pid_t program_start(const char *command, int in, int out, int err);

/// The exit status, or 128 and the signal's number.
int program_wait(pid_t child);

/// Good until the next run.
typedef struct outcome {
    const char *out, *err;
} outcome;

/// Runs `command` with `input`, and fails the test unless it exits with `status`.
outcome run_with_input(int status, const char *command, const char *input);
outcome run(int status, const char *command);

/// All its numbers are reals. The caller releases it.
json_t *json_of(const char *text);

#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
void check_contains(const char *text, const char *part, const char *file, int line);

#endif
