// Reading and saving the planet that a page visits.
#include "studio/tab.h"
#include "support/planets.h"

#include <stdlib.h>
#include <string.h>

static const char *save_dug(const char *name, double radius) {
    vxs_planet *planet = planet_make(3, VXS_STYLE_DESERT, 0);
    planet_ball(planet, vxs_planet_locate(planet, 10, 20, 0), radius, 0);
    assert_ok(vxs_planet_write(planet, name, NULL));
    vxs_planet_destroy(planet);
    return name;
}

static const json_t *offer(guest *tab, const char *planet, const char *stamp) {
    post(tab, "{`op`: `save`, `planet`: `%s`, `stamp`: `%s`}", planet, stamp);
    return next_reply(tab);
}

static bool is_savable(const json_t *reply) {
    return json_is_true(json_object_get(reply, "savable"));
}

TEST(with_no_file_there_is_only_a_seed) {
    guest *tab = open_studio("--planet --seed 18446744073709551615");
    const json_t *reply = ask(tab, "{`op`: `read`}");
    assert_string_equal(text_of(tab->hello, "kind"), "planet");
    assert_string_equal(text_of(reply, "seed"), "18446744073709551615");
    assert_false(is_savable(reply) || json_object_get(reply, "planet"));
    assert_contains(text_of(offer(tab, base64_of_file(save_dug("mine.vxp", 2)), "missing"), "error"), ".vxp");
    assert_denied(tab, "not baked", "{`op`: `bake`}");
    served_stop();
}

TEST(a_missing_file_is_made_by_the_first_save_and_then_read_back) {
    guest *tab = open_studio("new.VXP"), *other = enter(served.token);
    assert_true(is_savable(ask(tab, "{`op`: `read`}")));
    const char *mine = base64_of_file(save_dug("mine.vxp", 2));
    const char *stamp = text_of(offer(tab, mine, "missing"), "stamp");
    assert_string_equal(stamp, text_of(next_file(other), "stamp"));
    assert_true(files_match("new.VXP", "mine.vxp"));
    assert_string_equal(text_of(ask(other, "{`op`: `read`}"), "planet"), mine);
    served_stop();
}

TEST(a_save_that_is_refused_changes_nothing) {
    guest *tab = open_studio(save_dug("home.vxp", 2));
    const char *stamp = text_of(tab->hello, "stamp"), *mine = base64_of_file(save_dug("mine.vxp", 3));
    assert_denied(tab, "'planet' is missing", "{`op`: `save`, `stamp`: `%s`}", stamp);
    text_of(offer(tab, "not base 64!", stamp), "error");
    text_of(offer(tab, mine + 8, stamp), "error");
    assert_true(files_match("home.vxp", save_dug("before.vxp", 2)));
    save_dug("home.vxp", 4);
    assert_string_equal(text_of(offer(tab, mine, stamp), "code"), "changed");
    assert_true(files_match("home.vxp", save_dug("theirs.vxp", 4)));
    served_stop();
}

TEST(json_is_read_and_never_written) {
    const char *const stages[][2] = {{"voxspan planet system -o stage.json", "system"},
                                     {"voxspan planet describe -o stage.json", "planet"}};
    for (int index = 0; index < 2; index++) {
        run(0, stages[index][0]);
        size_t size;
        char *text = load_bytes("stage.json", &size);
        save_bytes("before.json", text, size);
        free(text);
        guest *tab = open_studio("stage.json");
        const json_t *reply = ask(tab, "{`op`: `read`}");
        assert_true(strlen(text_of(reply, stages[index][1])) > 0);
        assert_false(is_savable(reply));
        text_of(offer(tab, base64_of_file(save_dug("mine.vxp", 2)), text_of(tab->hello, "stamp")), "error");
        assert_true(files_match("stage.json", "before.json"));
        served_stop();
    }
}

TEST(a_damaged_file_is_named) {
    assert_denied(open_studio(save_text("broken.vxp", "no planet")), "broken.vxp", "{`op`: `read`}");
    served_stop();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVER_TEST(with_no_file_there_is_only_a_seed),
        SERVER_TEST(a_missing_file_is_made_by_the_first_save_and_then_read_back),
        SERVER_TEST(a_save_that_is_refused_changes_nothing),
        SERVER_TEST(json_is_read_and_never_written),
        SERVER_TEST(a_damaged_file_is_named),
    };
    return cmocka_run_group_tests(tests, served_enter, served_leave);
}
