#include "cli/program.h"

#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static char scratch[] = "scratch-XXXXXX";
static char *last_out, *last_err;

int scratch_enter(void **state) {
    (void)state;
    // A sanitizer's report must not pass for the program's own exit status 1.
    setenv("ASAN_OPTIONS", "exitcode=99", 1);
    setenv("UBSAN_OPTIONS", "exitcode=99", 1);
    return mkdtemp(scratch) && chdir(scratch) == 0 ? 0 : -1;
}

static int remove_entry(const char *path, const struct stat *entry, int kind, struct FTW *place) {
    (void)entry, (void)kind, (void)place;
    return remove(path);
}

int scratch_leave(void **state) {
    (void)state;
    free(last_out);
    free(last_err);
    return chdir("..") == 0 ? nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS) : -1;
}

void file_write(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    assert_that(file && fputs(text, file) >= 0 && fclose(file) == 0, "cannot write %s", path);
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

char *file_read(const char *path, size_t *size) {
    struct stat entry;
    FILE *file = fopen(path, "rb");
    assert_that(file && stat(path, &entry) == 0, "cannot open %s", path);
    size_t length = (size_t)entry.st_size;
    char *bytes = calloc(length + 1, 1);
    assert_that(bytes && fread(bytes, 1, length, file) == length, "cannot read %s", path);
    fclose(file);
    if (size)
        *size = length;
    return bytes;
}

bool files_match(const char *a, const char *b) {
    size_t a_size, b_size;
    char *a_bytes = file_read(a, &a_size), *b_bytes = file_read(b, &b_size);
    bool match = a_size == b_size && memcmp(a_bytes, b_bytes, a_size) == 0;
    free(a_bytes);
    free(b_bytes);
    return match;
}

int scratch_enter_with_yard(void **state) {
    if (scratch_enter(state) != 0)
        return -1;
    file_write("yard.obj", "usemtl grass\n"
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

pid_t program_start(const char *command, int in, int out, int err) {
    enum { WORDS_MAX = 32 };
    char line[1024] = {0}, path[4096], *words[WORDS_MAX + 1] = {strtok(strncpy(line, command, sizeof line - 1), " ")};
    for (int count = 1; count < WORDS_MAX && words[count - 1]; count++)
        words[count] = strtok(NULL, " ");
    snprintf(path, sizeof path, "%s/%s", PROGRAM_FOLDER, words[0]);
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
    file_write("stdin", input);
    int in = open("stdin", O_RDONLY), out = creat("stdout", 0600), err = creat("stderr", 0600);
    int got = program_wait(program_start(command, in, out, err));
    close(in);
    close(out);
    close(err);
    free(last_out);
    free(last_err);
    last_out = file_read("stdout", NULL);
    last_err = file_read("stderr", NULL);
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
