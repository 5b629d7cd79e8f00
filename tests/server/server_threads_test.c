// The writer and the searcher: a disk that is slow or full, while clients edit and search.
#include "server/script.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CRATE "{`op`: `place`, `piece`: `crate`, `at`: [%d, 0, %d]"
#define PATH "{`op`: `path`, `from`: [40.5, 0, 37], `to`: [40.5, 0, 44]}"

static void await_metric(const char *name, double value) {
    for (int tries = 0; served_get_metric(name) < value; tries++) {
        assert_that(tries < 6000, "%s stays under %g", name, value);
        usleep(10000);
    }
}

static void assert_storage_error(const json_t *reply) {
    assert_string_equal(text_of(reply, "code"), "storage");
    assert_contains(text_of(reply, "error"), "nothing was changed");
}

TEST(replies_wait_for_the_disk_and_ticks_do_not) {
    served_start(SERVE);
    guest *owner = enter(served.token), *player = enter(served.token);
    ask(owner, "{`op`: `join`}");
    ask(player, "{`op`: `join`}");
    json_decref(owner->reply);
    owner->reply = NULL;
    sqlite3 *db = served_stall_writer();
    for (int index = 0; index < 30; index++)
        post(owner, CRATE "}", 2 * index + 5, 5);
    await_metric("unstored_edits", 30);
    while (owner->state.revision < 30)
        hear_states(owner, 1);
    hear_states(owner, 3);
    while (player->state.tick < owner->state.tick)
        hear_states(player, 1);
    assert_null(owner->reply);
    assert_int_equal(count_events(owner, "edit") + count_events(player, "edit"), 0);
    sqlite3_close(db);
    for (int index = 0; index < 30; index++)
        assert_int_equal(whole_of(next_reply(owner), "revision"), index + 1);
    hear_event(player, "edit", "revision", 30);
    assert_in_range(served_get_metric("commits_total"), 1, 2);
    served_stop();
}

TEST(edits_wait_while_the_writer_is_far_behind) {
    served_start(SERVE "--max-rate 100000");
    guest *senders[] = {enter(served.token), enter(served.token)}, *player = enter(served.token);
    ask(player, "{`op`: `join`}");
    sqlite3 *db = served_stall_writer();
    for (int index = 0; index < 300; index++)
        post(senders[index % 2], CRATE "}", 5 + index % 20, index / 20);
    await_metric("unstored_edits", 256);
    while (player->state.revision < 256)
        hear_states(player, 1);
    hear_states(player, 3);
    assert_int_equal(player->state.revision, 256);
    sqlite3_close(db);
    for (int index = 0; index < 300; index++)
        whole_of(next_reply(senders[index % 2]), "id");
    served_stop();
}

TEST(a_full_disk_undoes_what_nobody_has_heard_of) {
    served_start(SERVE);
    guest *owner = enter(served.token), *watcher = enter(served.token), *late = enter(served.token);
    const long long first = whole_of(ask(owner, CRATE ", `key`: `first`}", 0, 0), "id");
    sync_replica(watcher);
    assert_int_equal(json_array_size(json_object_get(ask(watcher, PATH), "points")), 2);
    char *before = strdup(hash_of(owner));
    const double requests = served_get_metric("requests_total");

    sqlite3 *db = served_stall_writer();
    post(owner, CRATE ", `key`: `lost`, `tag`: 1}", 40, 40);
    post(owner, "{`op`: `remove`, `id`: %lld, `tag`: 2}", first);
    post(owner, CRATE ", `instance`: 3, `tag`: 3}", 0, 0);
    post(owner, "{`op`: `grant`, `role`: `owner`, `tag`: 4}");
    post(owner, CRATE ", `key`: `lost`, `tag`: 5}", 40, 40);
    await_metric("requests_total", requests + 5);
    post(watcher, "{`op`: `hash`}");
    post(watcher, PATH);
    post(late, "{`op`: `sync`}");
    await_metric("requests_total", requests + 8);
    served_limit_files(1000);
    sqlite3_close(db);

    for (int tag = 1; tag <= 5; tag++) {
        assert_storage_error(next_reply(owner));
        assert_int_equal(whole_of(owner->reply, "tag"), tag);
    }
    assert_storage_error(next_reply(watcher));
    assert_storage_error(next_reply(watcher));
    assert_storage_error(next_reply(late));
    assert_int_equal(late->saves, 0);
    assert_string_equal(hash_of(watcher), before);
    assert_int_equal(json_array_size(json_object_get(ask(watcher, PATH), "points")), 2);
    assert_int_equal(count_events(watcher, "edit") + count_events(late, "edit"), 2); // Both of the first crate.
    assert_int_equal(served_get("/health", "").status, 503);
    assert_denied(owner, "storage", CRATE ", `key`: `lost`}", 40, 40);
    assert_denied(owner, "storage", "{`op`: `grant`, `role`: `owner`}");
    assert_int_equal(whole_of(ask(owner, CRATE ", `key`: `first`}", 0, 0), "id"), first);
    assert_contains(served_get_errors(), "edits are refused");

    served_limit_files(UINT64_MAX);
    await_metric("storage_ok", 1);
    assert_int_equal(served_get("/health", "").status, 200);
    assert_denied(owner, "no_history", "{`op`: `undo`}");
    assert_null(json_object_get(ask(owner, CRATE ", `key`: `lost`}", 40, 40), "repeated"));
    assert_int_equal(whole_of(owner->reply, "revision"), 2);
    assert_int_equal(json_array_size(json_object_get(ask(owner, "{`op`: `users`}"), "users")), 1);
    assert_true(json_array_size(json_object_get(ask(watcher, PATH), "points")) > 2);
    assert_in_step(watcher);
    free(before);
    served_stop();
}

TEST(an_instance_whose_first_edit_is_lost_is_closed_again) {
    served_start(SERVE "--max-instances 2 --max-rate 100000");
    guest *owner = enter(served.token), *other = enter(served.token);
    const double requests = served_get_metric("requests_total");
    sqlite3 *db = served_stall_writer();
    post(owner, CRATE ", `instance`: 3}", 0, 0);
    post(owner, "{`op`: `join`, `instance`: 3}");
    await_metric("requests_total", requests + 1);
    post(other, "{`op`: `sync`, `instance`: 3}");
    served_limit_files(1000);
    sqlite3_close(db);
    assert_storage_error(next_reply(owner));
    assert_contains(text_of(next_reply(owner), "error"), "is not open");
    assert_contains(text_of(next_reply(other), "error"), "is not open");

    served_limit_files(UINT64_MAX);
    await_metric("storage_ok", 1);
    post(owner, CRATE ", `instance`: 4}", 0, 0);
    post(owner, "{`op`: `join`, `instance`: 4}");
    assert_int_equal(whole_of(next_reply(owner), "revision"), 1);
    assert_non_null(json_object_get(next_reply(owner), "at"));
    served_stop();
}

TEST(changes_to_a_user_that_are_sent_together_build_on_each_other) {
    served_start(SERVE);
    guest *owner = enter(served.token);
    ask(owner, "{`op`: `grant`, `role`: `visitor`, `name`: `old`}");
    sqlite3 *db = served_stall_writer();
    post(owner, "{`op`: `grant`, `user`: 2, `role`: `builder`, `name`: `new`}");
    post(owner, "{`op`: `revoke`, `user`: 2}");
    post(owner, "{`op`: `users`}");
    hash_of(enter(served.token)); // By now the server has read all three.
    sqlite3_close(db);
    text_of(next_reply(owner), "token");
    assert_non_null(json_object_get(next_reply(owner), "revoked"));
    for (int round = 0; round < 2; round++) {
        const json_t *users = round ? ask(enter(served.token), "{`op`: `users`}") : next_reply(owner);
        const json_t *changed = json_array_get(json_object_get(users, "users"), 1);
        assert_string_equal(text_of(changed, "name"), "new");
        assert_string_equal(text_of(changed, "role"), "builder");
        assert_true(json_is_true(json_object_get(changed, "revoked")));
        served_stop();
        if (!round)
            served_start(SERVE);
    }
}

TEST(a_disk_that_fills_up_keeps_just_what_was_confirmed) {
    served_start(SERVE "--max-rate 100000");
    guest *owner = enter(served.token), *watcher = enter(served.token);
    sync_replica(watcher);
    served_limit_files(192 << 10);
    script plan = script_begin(5);
    json_t *steps = json_array();
    size_t confirmed = 0;
    while (confirmed == json_array_size(steps)) {
        assert_true(confirmed < 4000);
        for (int count = 0; count < 16; count++) {
            char key[24];
            snprintf(key, sizeof key, "%zu", json_array_size(steps));
            json_array_append_new(steps, script_edit(&plan));
            script_post(owner, json_array_get(steps, json_array_size(steps) - 1), key);
        }
        post(watcher, PATH);
        for (size_t index = confirmed; index < json_array_size(steps); index++)
            if (json_object_get(next_reply(owner), "error"))
                assert_storage_error(owner->reply);
            else
                assert_int_equal(index, confirmed++);
        next_reply(watcher);
    }
    assert_true(confirmed > 256); // The write-ahead log alone is full long before.
    const char *hash = text_of(json_array_get(steps, confirmed - 1), "hash");
    assert_string_equal(hash_of(owner), hash);
    assert_in_step(watcher);
    assert_int_equal(count_events(watcher, "edit"), confirmed);
    served_stop();
    served_start(SERVE);
    assert_string_equal(hash_of(enter(served.token)), hash);
    served_stop();
    json_decref(steps);
    script_end(&plan);
}

TEST(clients_may_leave_and_the_server_stop_in_the_middle_of_searches) {
    served_start(SERVE "--max-profiles 2");
    guest *owner = enter(served.token);
    for (int round = 0; round < 12; round++) {
        guest *asker = enter(served.token);
        for (int count = 0; count < 3; count++)
            post(asker, "{`op`: `path`, `from`: [-9, 0, -9], `to`: [9, 0, 9], `agent`: {`height`: %d}}",
                 1 + (round + count) % 5);
        ask(owner, CRATE "}", round - 6, round - 6);
        if (round % 2)
            websocket_close(&asker->link);
        else
            assert_string_equal(text_of(next_reply(asker), "status"), "complete");
    }
    served_stop();
}

TEST(clients_that_hang_up_leave_no_searches_waiting) {
    enum { ASKERS = 24 };
    served_start(SERVE "--max-profiles 1");
    guest *owner = enter(served.token), *askers[ASKERS];
    for (int index = 0; index < ASKERS; index++)
        askers[index] = enter(served.token);
    // Each needs a graph of its own, and no copy of an instance.
    for (int index = 0; index < ASKERS; index++)
        post(askers[index],
             "{`op`: `path`, `from`: [-9, 0, -9], `to`: [9, 0, 9], `instance`: 9, `agent`: {`height`: %d}}", 1 + index);
    await_metric("requests_total", ASKERS);
    for (int index = 0; index < ASKERS; index++)
        websocket_close(&askers[index * 7 % ASKERS]->link);
    for (int tries = 0; served_get_metric("clients") > 1; tries++) {
        assert_true(tries < 60000);
        usleep(1000);
    }
    assert_in_range(served_get_metric("search_queue"), 0, 1);
    assert_string_equal(text_of(ask(owner, PATH), "status"), "complete");
    assert_int_equal(served_get_metric("search_queue"), 0);
    served_stop();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVER_TEST(replies_wait_for_the_disk_and_ticks_do_not),
        SERVER_TEST(edits_wait_while_the_writer_is_far_behind),
        SERVER_TEST(a_full_disk_undoes_what_nobody_has_heard_of),
        SERVER_TEST(an_instance_whose_first_edit_is_lost_is_closed_again),
        SERVER_TEST(changes_to_a_user_that_are_sent_together_build_on_each_other),
        SERVER_TEST(a_disk_that_fills_up_keeps_just_what_was_confirmed),
        SERVER_TEST(clients_may_leave_and_the_server_stop_in_the_middle_of_searches),
        SERVER_TEST(clients_that_hang_up_leave_no_searches_waiting),
    };
    return cmocka_run_group_tests(tests, served_enter, served_leave);
}
