// Saving the file, and hearing of changes on disk.
#include "studio/tab.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MARK "\xEF\xBB\xBF"
#define PAINTED "{\r\n" FLOOR ", `zones`: [{`name`: `\xE5\xB9\xBF\xE5\x9C\xBA`, `cells`: [[1, 1]]}]}\r\n"

TEST(a_save_keeps_the_mark_the_permissions_and_the_link) {
    save_level();
    chmod(save_text("real.json", MARK "{}"), 0640);
    assert_int_equal(symlink("real.json", "link.json"), 0);
    guest *saver = open_studio("link.json"), *other = enter(served.token);
    assert_string_equal(text_of(saver->hello, "text"), "{}");
    assert_true(json_is_true(json_object_get(saver->hello, "writable")));
    char *stamp = strdup(text_of(try_save(saver, text_of(saver->hello, "stamp"), PAINTED), "stamp"));
    assert_file_is("real.json", MARK PAINTED);
    struct stat facts;
    assert_true(lstat("link.json", &facts) == 0 && S_ISLNK(facts.st_mode));
    assert_true(stat("real.json", &facts) == 0 && (facts.st_mode & 0777) == 0640);

    assert_string_equal(text_of(next_file(other), "stamp"), stamp);
    assert_contains(text_of(other->hello, "text"), "\xE5\xB9\xBF\xE5\x9C\xBA");
    text_of(try_save(saver, stamp, MARK "{}"), "stamp");
    assert_file_is("real.json", MARK "{}");
    next_file(other);
    bake(saver, NULL);
    assert_int_equal(count_events(saver, "file"), 0);
    free(stamp);
    served_stop();
}

TEST(a_save_that_is_refused_changes_nothing) {
    save_level();
    guest *tab = open_studio("level.json");
    const char *stamp = text_of(tab->hello, "stamp");
    assert_contains(text_of(try_save(tab, stamp, "{" FLOOR), "error"), "line 1");
    assert_contains(text_of(try_save(tab, stamp, "{`meshes`: [{`file`: `gone.obj`}]}"), "error"), "gone.obj");
    assert_contains(text_of(try_save(tab, NULL, "{}"), "error"), "'stamp' is missing");
    served_limit_files(10);
    assert_contains(text_of(try_save(tab, stamp, PAINTED), "error"), "cannot write");
    served_limit_files(UINT64_MAX);
    assert_file_is("level.json", "{" FLOOR "}");

    save_json("level.json", "{'cell': 1}");
    assert_string_equal(text_of(try_save(tab, stamp, PAINTED), "code"), "changed");
    assert_file_is("level.json", "{`cell`: 1}");
    text_of(try_save(tab, text_of(next_file(tab), "stamp"), PAINTED), "stamp");
    assert_file_is("level.json", PAINTED);
    served_stop();
}

TEST(of_two_pages_that_save_at_once_one_wins) {
    save_level();
    guest *tabs[] = {open_studio("level.json"), enter(served.token)};
    const char *const texts[] = {"{`cell`: 1}", "{`cell`: 2}"};
    for (int index = 0; index < 2; index++)
        post_draft(tabs[index], "save", text_of(tabs[index]->hello, "stamp"), 0, texts[index]);
    const int winner = !json_object_get(next_reply(tabs[0]), "stamp");
    next_reply(tabs[1]);
    assert_string_equal(text_of(tabs[!winner]->reply, "code"), "changed");
    assert_file_is("level.json", texts[winner]);
    assert_string_equal(text_of(next_file(tabs[!winner]), "stamp"), text_of(tabs[winner]->reply, "stamp"));
    served_stop();
}

/// A slow machine may let the studio tell of a state on the way.
static void await_text(guest *tab, const char *text) {
    const char *told;
    do
        told = json_string_value(json_object_get(next_file(tab), "text"));
    while (!told || strcmp(told, text) != 0);
}

TEST(watching_outlasts_each_way_in_which_editors_save) {
    save_level();
    guest *tab = open_studio("level.json");
    assert_int_equal(rename(save_text("level.json.new", "{ }"), "level.json"), 0);
    assert_string_equal(text_of(next_file(tab), "text"), "{ }");
    assert_int_equal(rename("level.json", "level.json~"), 0);
    save_text("level.json", "{  }");
    await_text(tab, "{  }");
    FILE *slow = fopen("level.json", "w");
    fputs("{\"cell\"", slow);
    fflush(slow);
    assert_denied(tab, "line 1", "{`op`: `bake`}");
    fputs(": 1}", slow);
    fclose(slow);
    await_text(tab, "{\"cell\": 1}");

    unlink("level.json");
    assert_contains(text_of(next_file(tab), "error"), "No such file");
    text_of(try_save(tab, text_of(tab->hello, "stamp"), PAINTED), "stamp");
    assert_file_is("level.json", PAINTED);
    served_stop();
}

TEST(the_files_that_a_scene_names_are_watched_even_while_missing) {
    save_level();
    save_json("level.json", "{'meshes': [{'file': 'new/floor.obj'}], 'edits': ['fixes.jsonl']}");
    guest *tab = open_studio("level.json");
    char *stamp = strdup(text_of(tab->hello, "stamp"));
    assert_denied(tab, "fixes.jsonl", "{`op`: `bake`}");
    save_text("fixes.jsonl", "");
    assert_string_equal(text_of(next_file(tab), "stamp"), stamp);
    assert_denied(tab, "new/floor.obj", "{`op`: `bake`}");
    mkdir("new", 0700);
    for (int height = 1; height <= 2; height++) {
        save_box("next.obj", 5, height, 5);
        assert_int_equal(rename("next.obj", "new/floor.obj"), 0);
        assert_string_equal(text_of(next_file(tab), "stamp"), stamp);
        assert_bakes_like(bake(tab, NULL), "level.json");
    }
    free(stamp);
    served_stop();
}

TEST(a_broken_file_opens_and_recovers) {
    guest *tab = open_studio(save_bytes("broken.json", "\xFF\xFE{\0}\0", 6));
    assert_contains(text_of(tab->hello, "error"), "UTF-8");
    assert_denied(tab, "UTF-8", "{`op`: `bake`}");
    save_json("broken.json", "{'pieces': [");
    await_text(tab, "{\"pieces\": [");
    assert_string_equal(text_of(tab->hello, "kind"), "catalog");
    assert_denied(tab, "broken.json: line 1", "{`op`: `bake`}");
    static const char mended[] = "{\"pieces\": [{\"name\": \"a\", \"mesh\": \"crate.obj\"}]}";
    save_text("broken.json", mended);
    await_text(tab, mended);
    text_of(bake(tab, NULL), "catalog");
    served_stop();

    tab = open_studio(save_text("broken.obj", "v 0 0"));
    assert_denied(tab, "broken.obj", "{`op`: `bake`}");
    assert_int_equal(rename("rubble.obj", "broken.obj"), 0);
    next_file(tab);
    assert_bakes_like(bake(tab, NULL), "broken.obj");
    served_stop();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVER_TEST(a_save_keeps_the_mark_the_permissions_and_the_link),
        SERVER_TEST(a_save_that_is_refused_changes_nothing),
        SERVER_TEST(of_two_pages_that_save_at_once_one_wins),
        SERVER_TEST(watching_outlasts_each_way_in_which_editors_save),
        SERVER_TEST(the_files_that_a_scene_names_are_watched_even_while_missing),
        SERVER_TEST(a_broken_file_opens_and_recovers),
    };
    return cmocka_run_group_tests(tests, served_enter, served_leave);
}
