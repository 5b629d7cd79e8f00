// What goes on at once: long bakes, saves, the practice server and Ctrl-C.
#include "studio/tab.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

/// A billion sloping cells, which no test waits for.
#define VAST "{`meshes`: [{`file`: `slope.obj`}]}"

/// Returns once the lane is busy with it: a draft that still waited would be superseded.
static void begin_vast_bake(guest *tab) {
    save_text("slope.obj", "v 0 0 0\nv 0 300 8000\nv 8000 900 8000\nv 8000 100 0\nf 1 2 3\nf 1 3 4\n");
    const int events = inotify_init1(IN_CLOEXEC);
    struct inotify_event event;
    assert_true(inotify_add_watch(events, "slope.obj", IN_CLOSE_NOWRITE) >= 0);
    post_draft(tab, "bake", NULL, 1, VAST);
    assert_int_equal(read(events, &event, sizeof event), sizeof event);
    close(events);
}

TEST(a_long_bake_holds_up_nothing_else_and_ctrl_c_ends_it) {
    save_level();
    guest *tab = open_studio("level.json");
    char *world = strdup(text_of(bake(tab, NULL), "world"));
    begin_vast_bake(tab);
    for (int tag = 2; tag <= 100; tag++)
        post_draft(tab, "bake", NULL, tag, "{}");
    for (int tag = 2; tag < 100; tag++) {
        assert_string_equal(text_of(next_reply(tab), "code"), "superseded");
        assert_int_equal(whole_of(tab->reply, "tag"), tag);
    }
    assert_int_equal(fetch("/world", world).status, 200);
    assert_non_null(json_object_get(
        ask(tab, "{`op`: `origins`, `world`: `%s`, `at`: [1, 1, 1], `bottom`: 0, `top`: 1}", world), "origins"));
    text_of(try_save(tab, text_of(tab->hello, "stamp"), "{" FLOOR ", `cell`: 1}"), "stamp");
    assert_int_equal(kill(served.process, SIGINT), 0);
    assert_int_equal(hear_farewell(tab), 1001);
    assert_int_equal(program_wait(served.process), 0);
    served.process = 0;
    assert_string_equal(served_get_errors(), "");
    free(world);
}

TEST(the_bake_of_a_page_that_has_gone_is_cancelled) {
    save_level();
    guest *leaver = open_studio("level.json"), *stayer = enter(served.token);
    begin_vast_bake(leaver);
    post(stayer, "{`op`: `bake`}");
    websocket_close(&leaver->link);
    assert_bakes_like(next_reply(stayer), "level.json");
    served_stop();
}

TEST(pages_bake_ask_and_save_at_once) {
    enum { TABS = 4, ROUNDS = 12 };
    save_level();
    guest *tabs[TABS] = {open_studio("level.json")};
    for (int index = 1; index < TABS; index++)
        tabs[index] = enter(served.token);
    for (int round = 0; round < ROUNDS; round++) {
        for (int index = 0; index < TABS; index++) {
            char *text = compose("{`cell`: 1, `meshes`: [{`file`: `%s.obj`, `translate`: [%d, %d, 0]}]}",
                                 index % 2 ? "floor" : "crate", round, index);
            if (round)
                post(tabs[index],
                     "{`op`: `origins`, `world`: `%s`, `at`: [%d.5, 0, 0.5], `bottom`: -1, `top`: 9, `tag`: 2}",
                     text_of(tabs[index]->reply, "world"), round - 1);
            if (round)
                assert_int_equal(json_array_size(json_object_get(next_reply(tabs[index]), "origins")), 1);
            post_draft(tabs[index], "save", "stale", 1, text);
            post_draft(tabs[index], "bake", NULL, 0, text);
            free(text);
        }
        for (int index = 0; index < TABS; index++) {
            json_t *first = json_deep_copy(next_reply(tabs[index])), *second = json_deep_copy(next_reply(tabs[index]));
            const bool is_save_first = whole_of(first, "tag");
            assert_string_equal(text_of(is_save_first ? first : second, "code"), "changed");
            json_decref(tabs[index]->reply);
            tabs[index]->reply = is_save_first ? second : first;
            json_decref(is_save_first ? first : second);
        }
    }
    served_stop();
}

typedef struct practice {
    int port;
    char token[64];
} practice;

static practice play(guest *tab, const char *text) {
    const char *address =
        text_of(ask(tab, "{`op`: `play`, `world`: `%s`}", text_of(bake(tab, text), "world")), "address");
    practice found = {.port = (int)strtol(strrchr(address, ':') + 1, NULL, 10)};
    snprintf(found.token, sizeof found.token, "%s", strchr(address, '=') + 1);
    return found;
}

/// As a page of that port would. NULL if it is refused.
static guest *visit(practice game, int own_port) {
    websocket link;
    char *target = compose("/ws?token=%s", game.token), *origin = compose("Origin: http://127.0.0.1:%d\r\n", own_port);
    assert_true(websocket_dial(&link, game.port));
    const bool is_in = websocket_upgrade(&link, target, origin) == 101;
    free(target);
    free(origin);
    if (!is_in)
        websocket_close(&link);
    return is_in ? enter_by(link) : NULL;
}

TEST(the_practice_server_lasts_while_the_world_is_the_same) {
    save_level();
    guest *tab = open_studio("level.json --catalog kit.json");
    assert_true(json_is_true(json_object_get(tab->hello, "playable")));
    const practice first = play(tab, NULL);
    assert_null(visit(first, served.port + 1));
    guest *player = visit(first, served.port);
    assert_string_equal(text_of(player->hello, "world"), text_of(bake(tab, NULL), "world"));
    ask(player, "{`op`: `join`}");
    ask(player, "{`op`: `place`, `piece`: `wall`, `at`: [2, 1, 2], `force`: true}");
    hear_states(player, 2);
    assert_true(player->state.count > 0 && player->state.bodies[0].is_creature);
    assert_string_equal(play(tab, "{" FLOOR ", `note`: `no change`}").token, first.token);
    assert_int_equal(json_array_size(json_object_get(ask(player, "{`op`: `pieces`}"), "pieces")), 1);

    post(tab, "{`op`: `play`, `world`: `%s`}", text_of(bake(tab, "{" FLOOR ", `cell`: 0.5}"), "world"));
    assert_int_equal(hear_farewell(player), 1001);
    next_reply(tab);
    player = visit(play(tab, "{" FLOOR ", `cell`: 0.5}"), served.port);
    assert_int_equal(json_array_size(json_object_get(ask(player, "{`op`: `pieces`}"), "pieces")), 0);
    websocket_close(&player->link);
    assert_non_null(visit(play(tab, "{}"), served.port));
    served_stop();

    tab = open_studio("level.json");
    assert_denied(tab, "--catalog", "{`op`: `play`, `world`: `%s`}", text_of(bake(tab, NULL), "world"));
    served_stop();
    save_text("bad.json", "{");
    tab = open_studio("level.json --catalog bad.json");
    assert_denied(tab, "bad.json: line 1", "{`op`: `play`, `world`: `%s`}", text_of(bake(tab, NULL), "world"));
    served_stop();
}

TEST(nothing_but_the_file_is_ever_written) {
    save_level();
    save_json("fixes.jsonl", "{'op': 'add', 'min': [1, 1, 1], 'max': [2, 2, 2]}");
    const char *const folders[] = {"HOME", "TMPDIR", "SQLITE_TMPDIR"};
    for (int index = 0; index < 3; index++)
        setenv(folders[index], ".", 1);
    const int events = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    assert_true(inotify_add_watch(events, ".", IN_CREATE | IN_MODIFY | IN_ATTRIB | IN_DELETE | IN_MOVED_TO) >= 0);
    guest *tab = open_studio("level.json --catalog kit.json");
    static const char draft[] = "{" FLOOR ", `edits`: [`fixes.jsonl`]}";
    guest *player = visit(play(tab, draft), served.port);
    ask(player, "{`op`: `place`, `piece`: `wall`, `at`: [4, 1, 4], `force`: true}");
    ask(player, "{`op`: `grant`, `role`: `builder`}");
    assert_int_equal(fetch("/mesh", text_of(bake(tab, draft), "world")).status, 200);
    text_of(try_save(tab, text_of(tab->hello, "stamp"), draft), "stamp");
    served_stop();

    _Alignas(struct inotify_event) char heard[1 << 14];
    const ssize_t size = read(events, heard, sizeof heard);
    int drafts = 0, saves = 0;
    for (const char *at = heard; at < heard + size;
         at += sizeof(struct inotify_event) + ((const struct inotify_event *)at)->len) {
        const struct inotify_event *event = (const struct inotify_event *)at;
        if (strncmp(event->name, ".voxspan-", 9) == 0)
            drafts += event->mask == IN_CREATE;
        else if (event->mask == IN_MOVED_TO && strcmp(event->name, "level.json") == 0)
            saves++;
        else if (strncmp(event->name, "tsan.", 5) != 0) // The sanitizer's own.
            assert_string_equal(event->name, "server.err");
    }
    assert_int_equal(drafts, 1);
    assert_int_equal(saves, 1);
    close(events);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVER_TEST(a_long_bake_holds_up_nothing_else_and_ctrl_c_ends_it),
        SERVER_TEST(the_bake_of_a_page_that_has_gone_is_cancelled),
        SERVER_TEST(pages_bake_ask_and_save_at_once),
        SERVER_TEST(the_practice_server_lasts_while_the_world_is_the_same),
        SERVER_TEST(nothing_but_the_file_is_ever_written),
    };
    return cmocka_run_group_tests(tests, served_enter, served_leave);
}
