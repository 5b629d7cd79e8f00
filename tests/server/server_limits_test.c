#include "server/guest.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define CRATE "{`op`: `place`, `piece`: `crate`, `at`: [%d, 0, %d]"
#define WAY "`from`: [2, 0, -9], `to`: [2, 0, 9]"

TEST(a_message_may_be_just_so_long) {
    served_start(SERVE);
    guest *whole = enter(served.token), *split = enter(served.token);
    ask(whole, "%-65536s", "{`op`: `hash`}");
    post(whole, "%-65537s", "{`op`: `hash`}");
    assert_int_equal(hear_farewell(whole), 1009);
    char part[1024];
    memset(part, ' ', sizeof part);
    for (int index = 0; index < 65; index++)
        assert_true(websocket_send(&split->link, index ? FRAME_MORE : FRAME_TEXT, part, sizeof part));
    assert_int_equal(hear_farewell(split), 1009);
    served_stop();
}

TEST(arguments_that_would_take_long_are_refused) {
    served_start(SERVE);
    guest *owner = enter(served.token);
    const struct {
        const char *start, *end;
        double most;
    } rows[] = {
        {"`move`, " WAY ", `agent`: {`radius`: ", "}", 4},
        {"`nearest`, `at`: [0, 0, 0], `within`: ", "", 64},
        {"`random`, `at`: [0, 0, 0], `within`: 1, `count`: ", "", 1000},
        {"`ray`, `from`: [0, 1, 0], `to`: [0, 1, ", "]", 1024},
        {"`place_blueprint`, `at`: [0, 0, 20], `parts`: [{`piece`: `crate`, `at`: [0, 0, 0]}, {`piece`: `crate`, `at`: "
         "[",
         ", 0, 0]}]", 32},
        {"`zone`, `name`: `strip`, `min`: [0, 0, 0], `max`: [1, 1, ", "]", 128},
    };
    for (size_t index = 0; index < sizeof rows / sizeof *rows; index++) {
        ask(owner, "{`op`: %s%g%s}", rows[index].start, rows[index].most, rows[index].end);
        assert_denied(owner, "\"limit\"", "{`op`: %s%g%s}", rows[index].start, rows[index].most + 1, rows[index].end);
    }
    char list[2 * 257] = "";
    for (int index = 0; index < 2 * 256; index++)
        list[index] = "1,"[index % 2];
    assert_denied(owner, "\"limit\"", "{`op`: `place_blueprint`, `at`: [0, 0, 0], `parts`: [%s1]}", list);
    assert_denied(owner, "\"limit\"", "{`op`: `capture`, `at`: [0, 0, 0], `ids`: [%s1]}", list);
    for (int round = 0; round < 4; round++)
        ask(owner, "{`op`: `spawn`, `count`: 1000, `within`: 64}");
    assert_denied(owner, "at most 4096 creatures", "{`op`: `spawn`, `count`: 97}");
    served_stop();
}

TEST(searches_have_limits_on_effort_and_profiles) {
    served_start(SERVE "--max-effort 20 --max-profiles 2");
    guest *owner = enter(served.token), *visitor = enter_as(owner, "visitor");
    for (int row = 0; row < 15; row++)
        ask(owner, "{`op`: `add`, `min`: [%d, 0, %d], `max`: [%d, 60, %g]}", row % 2 ? -80 : -30, row - 7,
            row % 2 ? 30 : 48, row - 6.75);
    assert_denied(visitor, "limit of 20 nodes", "{`op`: `path`, `from`: [2, 0, -9], `to`: [2, 0, 0.6]}");
    assert_denied(visitor, "limit of 20 nodes", "{`op`: `fly`, `from`: [2, 0, -9], `to`: [2, 0, 0.6], `band`: [0, 9]}");
    const char near[] = "{`op`: `path`, `from`: [0, 0, 20], `to`: [5, 0, 20], `agent`: {`height`: %g}}";
    ask(visitor, near, 1.0);
    assert_denied(visitor, "2 agent profiles", near, 2.0);
    ask(owner, near, 2.0);
    ask(visitor, near, 2.0);
    ask(visitor, near, 1.0);
    ask(visitor, near, 1.8); // The default, whose graph the owner's had replaced.
    served_stop();
}

TEST(instances_and_pieces_have_limits) {
    served_start(SERVE "--max-instances 2 --max-pieces 3");
    guest *owner = enter(served.token);
    ask(owner, CRATE ", `instance`: 5, `dry_run`: true}", 0, 0);
    assert_denied(owner, "error", "{`op`: `remove`, `id`: 1, `instance`: 6}");
    ask(owner, CRATE ", `instance`: 7}", 0, 0);
    assert_denied(owner, "limit of 2 instances", CRATE ", `instance`: 8}", 0, 0);

    const char pair[] = "{`op`: `place_blueprint`, `at`: [%d, 0, 9], `parts`: [{`piece`: `crate`, `at`: [0, 0, 0]},"
                        "{`piece`: `crate`, `at`: [1, 0, 0]}]}";
    ask(owner, pair, 0);
    assert_denied(owner, "limit of 3 pieces", pair, 5);
    const long long wall = whole_of(ask(owner, "{`op`: `place`, `piece`: `wall`, `at`: [0, 0, 0]}"), "id");
    assert_denied(owner, "limit of 3 pieces", CRATE "}", 20, 20);
    assert_denied(owner, "limit of 3 pieces", "{`op`: `add`, `min`: [9, 0, 9], `max`: [10, 1, 10]}");
    ask(owner, "{`op`: `move_piece`, `id`: %lld, `at`: [0, 0, 2]}", wall);
    ask(owner, "{`op`: `remove`, `id`: %lld}",
        (long long)whole_of(ask(owner, "{`op`: `break`, `id`: %lld}", wall), "id"));
    ask(enter(served.token), CRATE "}", 20, 20);
    assert_denied(owner, "limit of 3 pieces", "{`op`: `undo`}");
    served_stop();
}

TEST(connections_have_limits) {
    served_start(SERVE "--max-clients 19");
    guest *owner = enter(served.token), *visitor = enter_as(owner, "visitor");
    char *owners = compose("/ws?token=%s", served.token), *visitors = compose("/ws?token=%s", visitor->token);
    for (int count = 1; count < 16; count++)
        enter(visitor->token);
    assert_int_equal(served_try_upgrade(visitors, ""), 429);
    enter(served.token);
    enter(served.token);
    assert_int_equal(served_try_upgrade(owners, ""), 503);
    websocket_close(&visitor->link);
    while (served_get_metric("clients") > 18)
        usleep(1000);
    assert_int_equal(served_try_upgrade(visitors, ""), 101);
    free(owners);
    free(visitors);
    served_stop();
}

TEST(users_have_a_limit) {
    served_start(SERVE "--max-rate 100000");
    guest *owner = enter(served.token);
    for (int batch = 0; batch < 129; batch++) {
        for (int count = 0; count < 127; count++)
            post(owner, "{`op`: `grant`, `role`: `visitor`}");
        for (int count = 0; count < 127; count++)
            assert_int_equal(whole_of(next_reply(owner), "user"), 2 + 127 * batch + count);
    }
    assert_denied(owner, "limit of 16384 users", "{`op`: `grant`, `role`: `visitor`}");
    assert_int_equal(json_array_size(json_object_get(ask(owner, "{`op`: `users`, `after`: 16000}"), "users")), 384);
    enter(text_of(ask(owner, "{`op`: `grant`, `role`: `visitor`, `user`: 16384}"), "token"));
    served_stop();
}

TEST(a_greedy_client_is_slowed_and_loses_nothing) {
    served_start(SERVE "--max-rate 100");
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    guest *greedy = enter(served.token);
    for (int tag = 0; tag < 300; tag++)
        post(greedy, "{`op`: `hash`, `tag`: %d}", tag);
    for (int tag = 0; tag < 300; tag++)
        assert_int_equal(whole_of(next_reply(greedy), "tag"), tag);
    clock_gettime(CLOCK_MONOTONIC, &end);
    // It had a second's worth in hand. A slow machine only adds to the two for the rest.
    assert_true((double)(end.tv_sec - start.tv_sec) + 1e-9 * (double)(end.tv_nsec - start.tv_nsec) > 1.99);
    served_stop();
}

TEST(nobody_waits_behind_a_greedy_client) {
    served_start(SERVE "--max-rate 1");
    guest *greedy = enter(served.token), *modest = enter(served.token);
    for (int count = 0; count < 500; count++)
        post(greedy, "{`op`: `hash`}");
    next_reply(greedy);
    ask(modest, CRATE "}", 5, 5);
    assert_true(served_get_metric("requests_total") < 100);
    served_stop();
}

TEST(a_client_that_never_reads_is_dropped_and_the_others_go_on) {
    served_start(SERVE "--max-queue 256 --max-rate 100000");
    guest *owner = enter(served.token), *deaf = enter(served.token), *watcher = enter(served.token);
    ask(deaf, "{`op`: `join`}");
    sync_replica(watcher);
    bytes parts = {0};
    for (int index = 0; index < 256; index++) {
        char *part = compose("%s{`piece`: `crate`, `at`: [%d, 0, %d]}", index ? "," : "", index % 16, index / 16);
        bytes_append(&parts, part, strlen(part));
        free(part);
    }
    for (int round = 0; !served_get_metric("slow_clients_total"); round++) {
        assert_true(round < 300);
        ask(owner, "{`op`: `place_blueprint`, `at`: [9, 0, 9], `parts`: [%s]}", parts.items);
        ask(owner, "{`op`: `undo`}");
        assert_in_step(watcher);
        assert_true(served_get_metric("queued_bytes") < 400 << 10);
    }
    free(parts.items);
    for (int tries = 0; served_get_metric("clients") > 2; tries++) {
        assert_true(tries < 6000);
        usleep(10000);
    }
    assert_int_equal(served_get_metric("players"), 0);
    assert_int_equal(served_get_metric("slow_clients_total"), 1);
    assert_in_step(watcher);
    served_stop();
}

TEST(a_client_that_only_writes_is_no_longer_read) {
    served_start(SERVE "--max-queue 256 --max-rate 100000");
    guest *owner = enter(served.token), *flooder = enter(served.token);
    websocket silent;
    assert_true(websocket_dial(&silent, served.port));
    int sent = 0;
    for (struct pollfd room = {flooder->link.socket, POLLOUT, 0}; poll(&room, 1, 500) == 1; sent++) {
        assert_that(sent < 20000, "the server takes requests without end");
        post(flooder, "{`op`: `hash`, `tag`: [%d, `%04000d`]}", sent, 0);
    }
    ask(owner, "{`op`: `floor`, `at`: [0, 1, 0]}");
    assert_true(served_get_metric("queued_bytes") < 64 << 10);
    for (int index = 0; index < sent; index++)
        assert_int_equal(json_integer_value(json_array_get(json_object_get(next_reply(flooder), "tag"), 0)), index);
    websocket_close(&silent);
    served_stop();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVER_TEST(a_message_may_be_just_so_long),
        SERVER_TEST(arguments_that_would_take_long_are_refused),
        SERVER_TEST(searches_have_limits_on_effort_and_profiles),
        SERVER_TEST(instances_and_pieces_have_limits),
        SERVER_TEST(connections_have_limits),
        SERVER_TEST(users_have_a_limit),
        SERVER_TEST(a_greedy_client_is_slowed_and_loses_nothing),
        SERVER_TEST(nobody_waits_behind_a_greedy_client),
        SERVER_TEST(a_client_that_never_reads_is_dropped_and_the_others_go_on),
        SERVER_TEST(a_client_that_only_writes_is_no_longer_read),
    };
    return cmocka_run_group_tests(tests, served_enter, served_leave);
}
