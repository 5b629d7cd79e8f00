#include "cli/program.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

TEST(a_small_load_run_ends_on_one_hash) {
    const int out = creat("stdout", 0600);
    const int status = program_wait(program_start(
        "voxspan-load --clients 12 --edits 30 --creatures 10 --pieces 300 --seconds 3", STDIN_FILENO, out, out));
    close(out);
    size_t size;
    char *said = load_bytes("stdout", &size);
    // Status 3 is for its speed alone.
    assert_that(status == 0 || status == 3, "it exited with %d: %s", status, said);
    assert_contains(said, "12 of 12 clients: 8 by their own replicas, and 4 ");
    free(said);
    assert_contains(run(2, "voxspan-load --clients 0").err, "--clients wants");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_small_load_run_ends_on_one_hash)};
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
