#include "server/script.h"

#include <stdlib.h>
#include <unistd.h>

enum { KILLS = 100, BURST = 40 };

static void post_steps(guest *owner, const json_t *steps, size_t first, size_t end) {
    for (size_t index = first; index < end; index++) {
        char key[32];
        snprintf(key, sizeof key, "edit %zu", index);
        script_post(owner, json_array_get(steps, index), key);
    }
}

static void check_reply(const json_t *reply, const json_t *steps, size_t index, size_t stored) {
    assert_int_equal(whole_of(reply, "revision"), index + 1);
    assert_int_equal(json_is_true(json_object_get(reply, "repeated")), index < stored);
    assert_same_reply(reply, json_object_get(json_array_get(steps, index), "reply"));
}

/// Asserts that the server has the first so many steps, with at least those that somebody has heard of.
static size_t check_survivors(guest *owner, const json_t *steps, size_t heard_of) {
    const size_t stored = (size_t)whole_of(ask(owner, "{`op`: `sync`}"), "revision");
    assert_that(stored >= heard_of, "%zu edits were confirmed, and %zu are left", heard_of, stored);
    if (stored)
        assert_string_equal(hash_of(owner), text_of(json_array_get(steps, stored - 1), "hash"));
    return stored;
}

/// As it makes or recovers the database.
static void kill_as_it_starts(rng *random) {
    const int out = served_launch(SERVE);
    usleep((useconds_t)random_int(random, 0, 150000));
    served_kill();
    close(out);
}

// The client keeps a burst of edits in flight. After each kill it sends all that it has no reply to again.
TEST(a_hundred_kills_lose_no_confirmed_edit_and_repeat_none) {
    script plan = script_begin(3);
    rng random = {4};
    json_t *steps = json_array();
    size_t confirmed = 0, heard_of = 0, cut_short = 0;
    for (int life = 0; life < KILLS; life++) {
        if (life % 10 == 0)
            kill_as_it_starts(&random);
        while (json_array_size(steps) < confirmed + BURST)
            json_array_append_new(steps, script_edit(&plan));
        served_start(SERVE);
        guest *owner = enter(served.token), *watcher = enter(served.token);
        const size_t stored = check_survivors(owner, steps, heard_of);
        const size_t middle = confirmed + BURST / 2;
        post_steps(owner, steps, confirmed, middle);
        for (int count = random_int(&random, 0, BURST / 2); count > 0; count--)
            check_reply(next_reply(owner), steps, confirmed++, stored);
        // A quick disk leaves hardly a moment in which a reply could overtake its edit.
        sqlite3 *stall = life % 3 == 0 ? served_stall_writer() : NULL;
        post_steps(owner, steps, middle, json_array_size(steps));
        usleep((useconds_t)random_int(&random, 0, stall ? 60000 : 15000));
        served_kill();
        sqlite3_close(stall);
        while (try_reply(owner))
            check_reply(owner->reply, steps, confirmed++, stored);
        hear_farewell(watcher);
        heard_of = stored + count_events(watcher, "edit");
        heard_of = heard_of > confirmed ? heard_of : confirmed;
        cut_short += confirmed < json_array_size(steps);
        guests_leave();
    }
    served_start(SERVE);
    guest *owner = enter(served.token);
    const size_t stored = check_survivors(owner, steps, heard_of);
    post_steps(owner, steps, confirmed, json_array_size(steps));
    while (confirmed < json_array_size(steps))
        check_reply(next_reply(owner), steps, confirmed++, stored);
    assert_int_equal(check_survivors(owner, steps, confirmed), confirmed);
    print_message("%zu edits; %zu of %d kills left some unanswered\n", confirmed, cut_short, KILLS);
    served_stop();
    json_decref(steps);
    script_end(&plan);
}

int main(void) {
    const struct CMUnitTest tests[] = {SERVER_TEST(a_hundred_kills_lose_no_confirmed_edit_and_repeat_none)};
    return cmocka_run_group_tests(tests, served_enter, served_leave);
}
