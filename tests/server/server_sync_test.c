// Edits, their events, and keeping replicas in step.
#include "load/replica.h"
#include "server/script.h"

#include <stdlib.h>
#include <string.h>

#define CRATE "{`op`: `place`, `piece`: `crate`, `at`: [%d, 0, %d]"

static void play(script *plan, guest *sender, int count) {
    for (; count > 0; count--) {
        json_t *step = script_edit(plan);
        script_post(sender, step, NULL);
        assert_same_reply(next_reply(sender), json_object_get(step, "reply"));
        json_decref(step);
    }
}

TEST(it_answers_as_query_does) {
    static const char *const ops[] = {"`path`",
                                      "`path`, `partial`: true, `agent`: {`radius`: 0.5}",
                                      "`reach`",
                                      "`move`, `agent`: {`radius`: 1.5}",
                                      "`move`",
                                      "`ray`",
                                      "`fly`",
                                      "`pick`",
                                      "`aim`, `piece`: `wall`"};
    served_start(SERVE);
    guest *owner = enter(served.token);
    script plan = script_begin(1);
    for (int round = 0; round < 64; round++) {
        play(&plan, owner, 3);
        rng *random = &plan.random;
        char *text = compose("{`op`: %s, `from`: [%d, 0.5, -33], `to`: [%d, 0.5, 33], `tag`: [%d]}", ops[round % 9],
                             random_int(random, -30, 30), random_int(random, -30, 30), round);
        post(owner, "%s", text);
        json_t *want = script_ask(&plan, text);
        assert_null(json_object_get(want, "error"));
        assert_same_reply(next_reply(owner), want);
        json_decref(want);
    }
    script_end(&plan);
    served_stop();
}

TEST(early_late_and_returning_clients_end_on_one_hash) {
    served_start(SERVE "--max-rate 100000");
    guest *owner = enter(served.token), *early = enter_as(owner, "visitor"), *away = enter(served.token);
    script plan = script_begin(2);
    sync_replica(early);
    sync_replica(away);
    play(&plan, owner, 20);
    assert_in_step(away);

    // It is away once for a few edits, once over a checkpoint, and once for none.
    for (int round = 0; round < 3; round++) {
        websocket_close(&away->link);
        play(&plan, owner, round == 0 ? 10 : round == 1 ? 300 : 0);
        guest *back = enter(served.token);
        back->replica = away->replica;
        away->replica = NULL;
        sync_replica(away = back);
        assert_int_equal(back->saves, round == 1);
        assert_in_step(back);
    }

    // These sync while edits are on their way to the disk.
    guest *late[4];
    for (int round = 0; round < 4; round++) {
        late[round] = enter(served.token);
        for (int count = 0; count < 20; count++) {
            json_t *step = script_edit(&plan);
            script_post(owner, step, NULL);
            json_decref(step);
        }
        sync_replica(late[round]);
    }
    for (int count = 0; count < 80; count++)
        assert_int_equal(whole_of(next_reply(owner), "revision"), 331 + count);
    for (int round = 0; round < 4; round++)
        assert_in_step(late[round]);
    assert_in_step(early);
    assert_in_step(away);
    assert_int_equal(count_events(early, "edit"), 410);
    assert_true(json_is_true(json_object_get(ask(owner, "{`op`: `sync`, `revision`: 9999}"), "saved")));
    script_end(&plan);
    served_stop();
}

TEST(a_hash_shows_drift_and_a_save_mends_it) {
    served_start(SERVE);
    guest *owner = enter(served.token), *drifter = enter(served.token);
    sync_replica(drifter);
    const vxs_object_def stray = {sizeof stray, .min = {5, 0, 5}, .max = {6, 1, 6}};
    assert_ok(vxs_object_add(drifter->replica, &stray, NULL, NULL));
    drifter->is_synced = false;
    ask(owner, CRATE "}", 0, 0);
    char own[17];
    replica_format_hash(served.world, drifter->replica, own);
    assert_string_not_equal(text_of(hear_event(drifter, "edit", "revision", 1), "hash"), own);
    assert_string_not_equal(text_of(sync_replica(drifter), "hash"), own);
    ask(drifter, "{`op`: `sync`}");
    assert_in_step(drifter);
    served_stop();
}

TEST(an_event_says_who_did_what) {
    served_start(SERVE);
    guest *owner = enter(served.token), *builder = enter_as(owner, "builder"), *watcher = enter_as(owner, "visitor");
    const long long wall = whole_of(ask(builder, "{`op`: `place`, `piece`: `wall`, `at`: [0, 0, 0]}"), "id");
    const json_t *event = hear_event(watcher, "edit", "id", wall);
    assert_string_equal(text_of(event, "op"), "place");
    assert_int_equal(whole_of(event, "user"), whole_of(builder->hello, "user"));
    assert_int_equal(whole_of(event, "player"), whole_of(builder->hello, "player"));
    const long long rubble = whole_of(ask(builder, "{`op`: `break`, `id`: %lld}", wall), "id");
    const json_t *broke = json_array_get(json_object_get(hear_event(watcher, "edit", "id", rubble), "changes"), 0);
    assert_int_equal(whole_of(broke, "id"), wall);
    assert_string_equal(text_of(broke, "animation"), "crash");
    assert_denied(owner, "no_history", "{`op`: `undo`}");
    ask(builder, "{`op`: `undo`}");
    assert_true(whole_of(hear_event(watcher, "edit", "revision", 3), "id") > 0);
    const long long box = whole_of(ask(owner, "{`op`: `add`, `min`: [9, 0, 9], `max`: [10, 1, 10]}"), "id");
    ask(owner, "{`op`: `remove`, `id`: %lld}", box);
    assert_int_equal(whole_of(hear_event(watcher, "edit", "revision", 5), "id"), box);
    assert_denied(builder, "overlap", CRATE "}", 0, 0);
    ask(builder, CRATE ", `dry_run`: true}", 5, 5);
    hash_of(watcher);
    assert_int_equal(count_events(watcher, "edit"), 5);
    served_stop();
}

TEST(a_request_with_a_key_is_applied_once) {
    served_start(SERVE);
    guest *owner = enter(served.token), *twin = enter(served.token), *builder = enter_as(owner, "builder");
    post(owner, CRATE ", `force`: true, `key`: `k'1`, `tag`: 1}", 0, 0);
    post(twin, "{`key`: `k'1`, `tag`: 2, `force`: true, `at`: [0, 0, 0], `piece`: `crate`, `op`: `place`}");
    const long long id = whole_of(next_reply(owner), "id");
    assert_int_equal(whole_of(next_reply(twin), "id"), id);
    assert_int_equal(whole_of(twin->reply, "tag"), 2);
    assert_true(!json_object_get(owner->reply, "repeated") != !json_object_get(twin->reply, "repeated"));
    assert_denied(owner, "another request", CRATE ", `key`: `k'1`}", 5, 5);
    assert_denied(owner, "1 to 64", CRATE ", `key`: `%065d`}", 5, 5, 0);
    assert_int_equal(whole_of(ask(builder, CRATE ", `key`: `k'1`}", 5, 5), "revision"), 2);
    assert_denied(owner, "overlap", CRATE ", `key`: `k2`}", 0, 0);
    ask(owner, "{`op`: `remove`, `id`: %lld, `key`: `k3`}", id);
    served_kill();
    served_start(SERVE);
    owner = enter(served.token);
    assert_true(json_object_get(ask(owner, "{`op`: `remove`, `id`: %lld, `key`: `k3`}", id), "repeated"));
    assert_int_equal(whole_of(ask(owner, CRATE ", `key`: `k2`}", 0, 0), "revision"), 4);
    served_stop();
}

TEST(instances_are_apart_and_reset_keeps_their_ids) {
    served_start(SERVE);
    guest *owner = enter(served.token), *builder = enter_as(owner, "builder"), *follower = enter(served.token);
    char *empty = strdup(hash_of(owner));
    sync_replica(follower);
    assert_denied(builder, "not open", CRATE ", `instance`: 7}", 0, 0);
    assert_denied(builder, "not open", "{`op`: `sync`, `instance`: 7}");
    assert_string_equal(text_of(ask(builder, "{`op`: `hash`, `instance`: 7}"), "hash"), empty);
    ask(owner, CRATE ", `instance`: 7}", 0, 0);
    ask(builder, CRATE ", `instance`: 7}", 2, 0);
    assert_int_equal(whole_of(hear_event(owner, "edit", "revision", 2), "instance"), 7);
    assert_string_equal(hash_of(follower), empty);
    assert_int_equal(count_events(follower, "edit"), 0);
    const char *path = "{`op`: `path`, `from`: [0.5, 0, -3], `to`: [0.5, 0, 3], `instance`: ";
    assert_true(json_array_size(json_object_get(ask(builder, "%s 7}", path), "points")) > 2);
    assert_int_equal(json_array_size(json_object_get(ask(builder, "%s 8}", path), "points")), 2);
    const long long id = whole_of(ask(owner, CRATE "}", 0, 0), "id");
    ask(owner, "{`op`: `reset`}");
    assert_in_step(follower);
    assert_string_equal(hash_of(owner), empty);
    served_kill();
    served_start(SERVE);
    owner = enter(served.token);
    assert_int_not_equal(whole_of(ask(owner, CRATE "}", 0, 0), "id"), id);
    assert_denied(owner, "overlap", CRATE ", `instance`: 7}", 2, 0);
    free(empty);
    served_stop();
}

TEST(a_message_may_come_in_pieces_and_a_bad_one_gets_an_error) {
    served_start(SERVE);
    guest *owner = enter(served.token);
    char *text = compose("{`op`: `hash`, `tag`: `é%020000d`}", 0);
    const size_t cuts[] = {0, 0, 1, 24, 24, 9000, strlen(text), strlen(text)}, count = sizeof cuts / sizeof *cuts - 1;
    for (size_t index = 0; index < count; index++) {
        assert_true(websocket_send(&owner->link,
                                   (index ? FRAME_MORE : FRAME_TEXT) | (index + 1 == count ? FRAME_LAST : 0),
                                   text + cuts[index], cuts[index + 1] - cuts[index]));
        assert_true(websocket_send(&owner->link, FRAME_PING | FRAME_LAST, "x", 1));
    }
    assert_int_equal(strlen(text_of(next_reply(owner), "tag")), 20002);
    free(text);
    const char *const bad[] = {"",
                               "{not json",
                               "[1]",
                               "{`op`: 4}",
                               "{`op`: `dance`}",
                               "{`op`: `floor`}",
                               "\xFF",
                               "{`op`: `sync`, `revision`: -1}",
                               "{`op`: `join`, `at`: [0, 9, 0]}",
                               "{`op`: `hash`, `instance`: `a`}",
                               "{`op`: `path`, `from`: [0, 0, 1e300], `to`: [0, 0, 0]}",
                               "{`op`: `hash`, `key`: 4}"};
    for (size_t index = 0; index < sizeof bad / sizeof *bad; index++)
        assert_denied(owner, "error", "%s", bad[index]);
    assert_denied(owner, "\"tag\": 5", "{`op`: `grant`, `tag`: 5}");
    assert_true(websocket_send(&owner->link, FRAME_BINARY | FRAME_LAST, "\1short", 6));
    assert_int_equal(hear_farewell(owner), 1003);
    served_stop();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVER_TEST(it_answers_as_query_does),
        SERVER_TEST(early_late_and_returning_clients_end_on_one_hash),
        SERVER_TEST(a_hash_shows_drift_and_a_save_mends_it),
        SERVER_TEST(an_event_says_who_did_what),
        SERVER_TEST(a_request_with_a_key_is_applied_once),
        SERVER_TEST(instances_are_apart_and_reset_keeps_their_ids),
        SERVER_TEST(a_message_may_come_in_pieces_and_a_bad_one_gets_an_error),
    };
    return cmocka_run_group_tests(tests, served_enter, served_leave);
}
