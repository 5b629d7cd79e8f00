// The file: whose it is, how it grows, and what a new world or catalog does to it.
#include "server/guest.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define PLACE "{`op`: `place`, `piece`: `%s`, `at`: [%d, 0, %d]}"

/// Returns the first number of the last statement's first row, if it has one.
static int64_t run_sql(const char *file, const char *sql) {
    sqlite3 *db;
    int64_t value = 0;
    assert_int_equal(sqlite3_open(file, &db), SQLITE_OK);
    for (sqlite3_stmt *statement; *sql; sqlite3_finalize(statement)) {
        assert_that(sqlite3_prepare_v2(db, sql, -1, &statement, &sql) == SQLITE_OK, "%s", sqlite3_errmsg(db));
        const int result = sqlite3_step(statement);
        assert_that(result == SQLITE_ROW || result == SQLITE_DONE, "%s", sqlite3_errmsg(db));
        value = result == SQLITE_ROW ? sqlite3_column_int64(statement, 0) : 0;
    }
    sqlite3_close(db);
    return value;
}

static void assert_left_alone(const char *file, const char *words) {
    size_t size;
    char *before = load_bytes(file, &size), *command = compose(SERVE "--db %s", file);
    const char *said = run(1, command).err;
    assert_contains(said, file);
    assert_contains(said, words);
    assert_true(files_match(file, save_bytes("before", before, size)));
    free(before);
    free(command);
}

TEST(a_file_that_is_not_ours_or_is_newer_is_left_alone) {
    run_sql("notes.db", "CREATE TABLE notes (text)");
    assert_left_alone("notes.db", "another program's");
    assert_left_alone("field.vxs", "not a database");
    assert_left_alone(save_text("short.txt", "x"), "not a database");
    assert_false(file_exists("notes.db-lock") || file_exists("notes.db-token") || file_exists("field.vxs-wal"));
    save_text("site.db", "");
    served_start(SERVE);
    served_stop();
    assert_int_equal(run_sql("site.db", "PRAGMA user_version"), 1);
    run_sql("site.db", "PRAGMA user_version = 2");
    assert_left_alone("site.db", "version 2");
    served_start(SERVE "--db :memory:");
    served_stop();
    assert_int_equal(run_sql("./:memory:", "PRAGMA user_version"), 1);
}

TEST(a_second_server_is_refused_and_a_backup_is_not) {
    served_start(SERVE);
    guest *owner = enter(served.token);
    ask(owner, PLACE, "crate", 0, 0);
    assert_contains(run(1, SERVE).err, "another server is using");
    assert_int_equal(symlink("site.db", "alias.db"), 0);
    assert_contains(run(1, SERVE "--db alias.db").err, "another server is using");
    char *hash = strdup(hash_of(owner));
    run_sql("site.db", "VACUUM INTO 'backup.db'");
    ask(owner, PLACE, "crate", 2, 0);
    served_stop();
    served_start(SERVE "--db backup.db");
    assert_string_equal(hash_of(enter(served.token)), hash);
    served_stop();
    free(hash);
}

TEST(damage_is_named_and_nothing_is_served) {
    const char *const damages[][2] = {
        {"DELETE FROM deltas WHERE revision = 3", "revision 4"},
        {"UPDATE deltas SET delta = substr(delta, 2) WHERE revision = 4", "revision 4"},
        {"UPDATE deltas SET revision = 9 WHERE revision = 4", "revision 9"},
        {"UPDATE checkpoints SET save = zeroblob(40)", "revision 1"},
        {"DELETE FROM checkpoints", "revision 2"},
        {"UPDATE users SET role = 7", "users"},
        {"UPDATE receipts SET reply = '{'", "receipts"},
        {"DROP TABLE hashes", "hashes"},
    };
    served_start(SERVE);
    ask(enter_as(enter(served.token), "builder"), "{`op`: `place`, `piece`: `crate`, `at`: [0, 0, 0], `key`: `k`}");
    served_stop();
    served_start(SERVE);
    guest *owner = enter(served.token);
    for (int x = 1; x <= 3; x++)
        ask(owner, PLACE, "crate", x, 0);
    served_kill();
    for (size_t index = 0; index < sizeof damages / sizeof *damages; index++) {
        unlink("damaged.db");
        run_sql("site.db", "VACUUM INTO 'damaged.db'");
        run_sql("damaged.db", damages[index][0]);
        const char *said = run(1, SERVE "--db damaged.db").err;
        assert_contains(said, "damaged.db: ");
        assert_contains(said, damages[index][1]);
    }
}

TEST(the_log_and_the_receipts_stay_small) {
    served_start(SERVE "--max-rate 100000");
    guest *owner = enter(served.token), *builder = enter_as(owner, "builder");
    ask(builder, "{`op`: `place`, `piece`: `crate`, `at`: [9, 0, 9], `key`: `quiet`}");
    const long long gate = whole_of(ask(owner, "{`op`: `gate`, `min`: [0, 0, 0], `max`: [1, 2, 1]}"), "id");
    const char change[] = "{`op`: `change`, `id`: %lld, `open_to`: %d, `key`: `%d`}";
    for (int index = 0; index < 4400; index += 50) {
        for (int count = index; count < index + 50; count++)
            post(owner, change, gate, count + 1, count);
        for (int count = 0; count < 50; count++)
            whole_of(next_reply(owner), "revision");
    }
    served_kill();
    assert_in_range(run_sql("site.db", "SELECT count(*) FROM deltas"), 1, 400);
    assert_in_range(run_sql("site.db", "SELECT count(*) FROM receipts"), 4097, 4200);
    served_start(SERVE);
    owner = enter(served.token);
    assert_true(json_object_get(ask(owner, change, gate, 305, 304), "repeated"));
    assert_int_equal(whole_of(ask(owner, change, gate, 1, 0), "revision"), 4403);
    ask(enter(builder->token), "{`op`: `place`, `piece`: `crate`, `at`: [9, 0, 9], `key`: `quiet`}");
    served_stop();
    assert_int_equal(run_sql("site.db", "SELECT count(*) FROM deltas"), 0);
}

/// `faults` has those of each piece in turn, as JSON, or NULL for one that is not listed.
static void assert_report(const int64_t *ids, const char *const *faults, size_t count) {
    guest *owner = enter(served.token);
    const json_t *pieces = json_object_get(ask(owner, "{`op`: `report`}"), "pieces");
    size_t listed = 0;
    for (size_t index = 0; index < count; index++) {
        if (!faults[index])
            continue;
        const json_t *row = json_array_get(pieces, listed++);
        assert_int_equal(whole_of(row, "id"), ids[index]);
        char *got = json_dumps(json_object_get(row, "faults"), JSON_COMPACT), *want = compose("%s", faults[index]);
        assert_string_equal(got, want);
        free(got);
        free(want);
    }
    assert_int_equal(whole_of(owner->reply, "total"), listed);
    int64_t after = 0;
    for (size_t index = 0; index < count; index++) {
        if (!faults[index])
            continue;
        const json_t *part = ask(owner, "{`op`: `report`, `after`: %lld, `count`: 1}", (long long)after);
        assert_int_equal(json_array_size(json_object_get(part, "pieces")), 1);
        assert_int_equal(whole_of(json_array_get(json_object_get(part, "pieces"), 0), "id"), ids[index]);
        assert_int_equal(json_object_get(part, "next") != NULL, --listed > 0);
        after = json_integer_value(json_object_get(part, "next"));
    }
    for (size_t index = 0; index < count; index++)
        ask(owner, "{`op`: `piece`, `id`: %lld}", (long long)ids[index]);
}

TEST(buildings_survive_a_rebake_and_a_new_catalog_with_a_report) {
    served_start(SERVE);
    guest *owner = enter(served.token);
    const int64_t ids[] = {
        whole_of(ask(owner, PLACE, "crate", 0, 0), "id"), whole_of(ask(owner, PLACE, "crate", 1, 0), "id"),
        whole_of(ask(owner, PLACE, "wall", 10, 10), "id"), whole_of(ask(owner, PLACE, "rubble", 20, 20), "id")};
    char *hash = strdup(hash_of(owner));
    assert_report(ids, (const char *[4]){0}, 4);
    served_kill();
    assert_string_equal(served_get_errors(), "");

    save_text("hills.json", "{\"cell\": 0.125, \"meshes\": [{\"file\": \"field.obj\"}], \"edits\": ["
                            "{\"op\": \"add\", \"min\": [9, 0, 9], \"max\": [12, 1, 12]},"
                            "{\"op\": \"carve\", \"min\": [18, -1, 18], \"max\": [26, 1, 22]}]}");
    run(0, "voxspan bake hills.json -o hills.vxs");
    for (int start = 0; start < 2; start++) {
        served_start("voxspan serve hills.vxs --catalog kit.json --db site.db --port 0");
        assert_report(ids, (const char *[]){NULL, NULL, "[`buried`]", "[`floats`]"}, 4);
        served_stop();
        assert_int_equal(
            !strstr(served_get_errors(), "the world has changed since site.db was last served; pieces affected: 2"),
            start);
    }

    save_box("wide.obj", 1.5, 1, 1);
    save_text("new.json", "{\"pieces\": [{\"name\": \"crate\", \"mesh\": \"wide.obj\"}, {\"name\": \"rubble\", "
                          "\"mesh\": \"rubble.obj\"}]}");
    served_start(SERVE "--catalog new.json");
    assert_report(ids, (const char *[]){"[`reshaped`,`overlaps`]", "[`reshaped`,`overlaps`]", "[`missing`]", NULL}, 4);
    assert_contains(served_get_errors(), "\"piece\":\"wall\",\"faults\":[\"missing\"]");
    served_stop();

    served_start(SERVE);
    assert_string_equal(hash_of(enter(served.token)), hash);
    served_stop();
    free(hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVER_TEST(a_file_that_is_not_ours_or_is_newer_is_left_alone),
        SERVER_TEST(a_second_server_is_refused_and_a_backup_is_not),
        SERVER_TEST(damage_is_named_and_nothing_is_served),
        SERVER_TEST(the_log_and_the_receipts_stay_small),
        SERVER_TEST(buildings_survive_a_rebake_and_a_new_catalog_with_a_report),
    };
    return cmocka_run_group_tests(tests, served_enter, served_leave);
}
