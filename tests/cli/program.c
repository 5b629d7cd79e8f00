#include "cli/program.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static char *last_out, *last_err;

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool files_match(const char *a, const char *b) {
    size_t a_size, b_size;
    char *a_bytes = load_bytes(a, &a_size), *b_bytes = load_bytes(b, &b_size);
    bool match = a_size == b_size && memcmp(a_bytes, b_bytes, a_size) == 0;
    free(a_bytes);
    free(b_bytes);
    return match;
}

int scratch_enter_with_yard(void **state) {
    if (scratch_enter(state) != 0)
        return -1;
    save_text("yard.obj", "usemtl grass\n"
                          "v -10 0 -10\nv -10 0 10\nv -6 0 10\nv -6 0 -10\nf 1 2 3 4\n"
                          "v -5 0 -10\nv -5 0 10\nv 10 0 10\nv 10 0 -10\nf 5 6 7 8\n"
                          "usemtl lava\n"
                          "f 4 3 6 5\n"
                          "usemtl stone\n"
                          "v 2 0 -10\nv 2 0 5\nv 3 0 5\nv 3 0 -10\nv 2 3 -10\nv 2 3 5\nv 3 3 5\nv 3 3 -10\n"
                          "f 13 14 15 16\nf 9 10 14 13\nf 10 11 15 14\nf 11 12 16 15\nf 12 9 13 16\n"
                          "usemtl wood\n"
                          "v -4 4 -4\nv -4 4 -2\nv -2 4 -2\nv -2 4 -4\nf 17 18 19 20\n");
    run(0, "voxspan bake yard.obj -o yard.vxs --flags lava=4");
    return 0;
}

int scratch_enter_with_kit(void **state) {
    return scratch_enter_with_yard(state) || symlink(PROGRAM_FOLDER "/kit", "kit");
}

pid_t program_start(const char *command, int in, int out, int err) {
    enum { WORDS_MAX = 32 };
    char line[1024] = {0}, path[4096], *words[WORDS_MAX + 1] = {strtok(strncpy(line, command, sizeof line - 1), " ")};
    for (int count = 1; count < WORDS_MAX && words[count - 1]; count++)
        words[count] = strtok(NULL, " ");
    snprintf(path, sizeof path, "%s/%s", PROGRAM_FOLDER, words[0]);
    // A sanitizer's report must not pass for the program's own exit status 1.
    setenv("ASAN_OPTIONS", "exitcode=99", 1);
    setenv("UBSAN_OPTIONS", "exitcode=99", 1);
    pid_t child = fork();
    assert_that(child >= 0, "cannot start %s", command);
    if (child == 0) {
        signal(SIGINT, SIG_DFL); // A shell ignores it for what runs in the background.
        if (dup2(in, STDIN_FILENO) >= 0 && dup2(out, STDOUT_FILENO) >= 0 && dup2(err, STDERR_FILENO) >= 0)
            execv(path, words);
        _exit(127);
    }
    return child;
}

int program_wait(pid_t child) {
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

outcome run_with_input(int status, const char *command, const char *input) {
    save_text("stdin", input);
    int in = open("stdin", O_RDONLY), out = creat("stdout", 0600), err = creat("stderr", 0600);
    int got = program_wait(program_start(command, in, out, err));
    close(in);
    close(out);
    close(err);
    free(last_out);
    free(last_err);
    size_t size;
    last_out = load_bytes("stdout", &size);
    last_err = load_bytes("stderr", &size);
    assert_that(got == status, "'%s' exited with %d, not %d: %s", command, got, status, last_err);
    return (outcome){last_out, last_err};
}

outcome run(int status, const char *command) {
    return run_with_input(status, command, "");
}

json_t *json_of(const char *text) {
    json_t *value = json_loads(text, JSON_DECODE_INT_AS_REAL, NULL);
    assert_that(value, "not JSON: %s", text);
    return value;
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (strstr(text, part))
        return;
    print_error("'%s' is not in: %s", part, text);
    fail_here(file, line);
}
