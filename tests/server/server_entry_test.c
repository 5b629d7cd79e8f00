// Who gets in, what each role may do, HTTP, TLS, and starting and stopping.
#include "server/guest.h"

#include <openssl/ssl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define CRATE "{`op`: `place`, `piece`: `crate`, `at`: [%d, 0, %d]}"

static int try_token(const char *token, const char *headers) {
    char target[1024];
    snprintf(target, sizeof target, "/ws?token=%s", token);
    return served_try_upgrade(target, headers);
}

TEST(only_a_whole_token_opens_the_websocket) {
    served_start(SERVE);
    assert_contains(served.address, "http://127.0.0.1:");
    char *token = strdup(served.token), *longer = compose("%s0", token), *huge = compose("%s%0600d", token, 0);
    char *elsewhere = compose("/other?token=%s", token), *second = compose("/ws?a=b&token=%s", token);
    char *bearer = compose("Authorization: Bearer %s\r\n", token);
    assert_int_equal(strlen(token), 48);
    assert_int_equal(try_token(token, ""), 101);
    assert_int_equal(served_try_upgrade(second, ""), 101);
    assert_int_equal(served_try_upgrade("/ws", bearer), 101);
    assert_int_equal(served_try_upgrade(elsewhere, ""), 404);
    assert_int_equal(served_try_upgrade("/ws", ""), 401);
    assert_int_equal(try_token("", ""), 401);
    assert_int_equal(try_token(longer, ""), 401);
    assert_int_equal(try_token(huge, ""), 401);
    token[47] = '\0';
    assert_int_equal(try_token(token, ""), 401);
    assert_int_equal(served_get_metric("refused_connections_total"), 6);
    free(token), free(longer), free(huge), free(elsewhere), free(second), free(bearer);
    served_stop();
}

TEST(a_page_must_be_the_servers_own_or_a_listed_sites) {
    served_start(SERVE "--origin https://game.example:443/ --origin http://localhost:5173");
    const char *const welcome[] = {"http://localhost", "https://game.example", "https://GAME.example",
                                   "http://localhost:5173"};
    const char *const others[] = {"null",
                                  "https://localhost",
                                  "http://localhost:1",
                                  "http://localhost.example",
                                  "http://game.example",
                                  "https://game.example.org",
                                  "https://game.exampl"};
    char header[512];
    for (size_t index = 0; index < sizeof welcome / sizeof *welcome; index++) {
        snprintf(header, sizeof header, "Origin: %s\r\n", welcome[index]);
        assert_int_equal(try_token(served.token, header), 101);
    }
    for (size_t index = 0; index < sizeof others / sizeof *others; index++) {
        snprintf(header, sizeof header, "Origin: %s\r\n", others[index]);
        assert_int_equal(try_token(served.token, header), 403);
        assert_null(strstr(served_get("/health", header).head, "Access-Control"));
    }
    snprintf(header, sizeof header, "Origin: http://localhost%0400d\r\n", 0);
    assert_int_equal(try_token(served.token, header), 403);
    assert_contains(served_get("/health", "Origin: https://game.example\r\n").head,
                    "Allow-Origin: https://game.example\r\n");
    served_stop();
}

TEST(each_role_does_only_what_it_may) {
    served_start(SERVE);
    guest *owner = enter(served.token), *builder = enter_as(owner, "builder"), *other = enter_as(owner, "builder");
    guest *visitor = enter_as(owner, "visitor");
    assert_string_equal(text_of(visitor->hello, "role"), "visitor");
    const long long crate = whole_of(ask(builder, CRATE, 0, 0), "id");
    assert_int_equal(whole_of(builder->reply, "owner"), whole_of(builder->hello, "user"));
    const long long box = whole_of(ask(owner, "{`op`: `add`, `min`: [9, 0, 9], `max`: [10, 1, 10]}"), "id");
    char *before = strdup(hash_of(visitor));
    const char *const owners_ops[] = {"add",   "carve",     "raise",  "flatten", "gate",  "zone",
                                      "link",  "link_gate", "change", "reset",   "plot",  "teleport",
                                      "spawn", "despawn",   "grant",  "revoke",  "users", "report"};
    for (size_t index = 0; index < sizeof owners_ops / sizeof *owners_ops; index++) {
        assert_denied(builder, "forbidden", "{`op`: `%s`}", owners_ops[index]);
        assert_denied(visitor, "forbidden", "{`op`: `%s`}", owners_ops[index]);
    }
    const char *const builders_ops[] = {"place", "place_blueprint", "move_piece", "break", "remove", "undo", "redo",
                                        "ghost"};
    for (size_t index = 0; index < sizeof builders_ops / sizeof *builders_ops; index++)
        assert_denied(visitor, "forbidden", "{`op`: `%s`}", builders_ops[index]);
    assert_denied(builder, "forbidden", "{`op`: `remove`, `id`: %lld}", box);
    assert_denied(builder, "does not take", "{`op`: `reset`, `dry_run`: true}");
    assert_denied(other, "\"owner\"", "{`op`: `remove`, `id`: %lld}", crate);
    assert_denied(owner, "chooses", "{`op`: `builder`, `owner`: 7}");
    ask(visitor, "{`op`: `place`, `piece`: `crate`, `at`: [5, 0, 5], `dry_run`: true}");
    ask(visitor, "{`op`: `remove`, `id`: %lld, `dry_run`: true}", box);
    assert_int_equal(whole_of(ask(visitor, "{`op`: `pick`, `from`: [0.5, 5, 0.5], `to`: [0.5, 0, 0.5]}"), "id"), crate);
    assert_string_equal(hash_of(visitor), before);
    free(before);

    ask(owner, "{`op`: `plot`, `min`: [20, -1, 20], `max`: [30, 9, 30], `owner`: %d}",
        (int)whole_of(builder->hello, "user"));
    assert_denied(other, "\"plot\"", CRATE, 22, 22);
    ask(builder, CRATE, 22, 22);
    ask(owner, CRATE, 25, 25);
    ask(owner, "{`op`: `remove`, `id`: %lld}", crate);
    served_stop();
}

TEST(the_rules_are_the_operators) {
    served_start(SERVE "--rules support,own_plot --keep-open -2,0,0,40,0,0");
    guest *owner = enter(served.token), *builder = enter_as(owner, "builder");
    assert_int_equal(json_array_size(json_object_get(builder->hello, "rules")), 2);
    assert_int_equal(json_array_size(json_object_get(builder->hello, "keep_open")), 1);
    assert_denied(builder, "\"plot\"", CRATE, 9, 9);
    assert_denied(owner, "unsupported", "{`op`: `place`, `piece`: `crate`, `at`: [9, 5, 9]}");
    const char *const sides[] = {"[-4, 0, -2]", "[-4, 0, 1.75]", "[-4, 0, 2], `yaw`: 90"};
    for (int side = 0; side < 3; side++)
        ask(owner, "{`op`: `place`, `piece`: `wall`, `force`: true, `at`: %s}", sides[side]);
    assert_denied(owner, "seals", "{`op`: `place`, `piece`: `wall`, `at`: [0, 0, 2], `yaw`: 90}");
    served_stop();
}

static bool file_holds(const char *name, const char *text) {
    size_t size;
    char *content = load_bytes(name, &size);
    const bool holds = memmem(content, size, text, strlen(text));
    free(content);
    return holds;
}

TEST(tokens_outlive_a_restart_until_they_are_revoked) {
    served_start(SERVE);
    guest *owner = enter(served.token), *kept = enter_as(owner, "builder"), *revoked = enter_as(owner, "visitor");
    const guest first = *owner, second = *kept, third = *revoked;
    ask(owner, "{`op`: `revoke`, `user`: %d}", (int)whole_of(revoked->hello, "user"));
    assert_int_equal(hear_farewell(revoked), 1008);
    assert_denied(owner, "beside the database", "{`op`: `revoke`, `user`: 1}");
    assert_denied(owner, "no such user", "{`op`: `revoke`, `user`: 0}");
    assert_denied(owner, "'role'", "{`op`: `grant`, `role`: `king`}");
    assert_denied(owner, "64 bytes", "{`op`: `grant`, `role`: `owner`, `name`: `%065d`}", 0);
    const char *name = "'); DROP TABLE users; -- <b>é";
    ask(owner, "{`op`: `grant`, `role`: `visitor`, `name`: `%s`}", name);
    served_kill();

    served_start(SERVE);
    assert_string_equal(served.token, first.token);
    assert_int_equal(try_token(third.token, ""), 401);
    kept = enter(second.token);
    assert_string_equal(text_of(kept->hello, "role"), "builder");
    owner = enter(served.token);
    assert_string_equal(text_of(json_array_get(json_object_get(ask(owner, "{`op`: `users`}"), "users"), 3), "name"),
                        name);
    const int64_t next = whole_of(ask(owner, "{`op`: `users`, `count`: 3}"), "next");
    assert_int_equal(json_array_size(json_object_get(owner->reply, "users")), 3);
    const json_t *rest = ask(owner, "{`op`: `users`, `after`: %lld, `count`: 1}", (long long)next);
    assert_string_equal(text_of(json_array_get(json_object_get(rest, "users"), 0), "name"), name);
    assert_null(json_object_get(rest, "next"));
    const guest *again = enter(text_of(ask(owner, "{`op`: `grant`, `user`: 2, `role`: `visitor`}"), "token"));
    assert_string_equal(text_of(again->hello, "name"), "a builder");
    assert_int_equal(hear_farewell(kept), 1008);
    const guest fourth = *again;
    served_stop();
    assert_true(file_holds("site.db", "a builder"));
    assert_false(file_holds("site.db", first.token) || file_holds("site.db", fourth.token));
    struct stat secret;
    assert_int_equal(stat("site.db-token", &secret), 0);
    assert_int_equal(secret.st_mode & 077, 0);

    unlink("site.db-token");
    served_start(SERVE);
    assert_int_equal(try_token(first.token, ""), 401);
    served_stop();
    save_text("site.db-token", "\xEF\xBB\xBFmy-own_token-0123456789-0123456789 \r\n");
    served_start(SERVE);
    assert_int_equal(try_token("my-own_token-0123456789-0123456789", ""), 101);
    served_stop();
    save_text("site.db-token", "secret\n");
    assert_contains(run(1, SERVE).err, "site.db-token: a token is 32 to 128");
}

TEST(users_may_fetch_the_world_and_the_catalog) {
    run(0, "voxspan bake field.obj -o large.vxs --mappable --cell 0.05");
    size_t size;
    char *file = load_bytes("large.vxs", &size), target[128];
    served_start("voxspan serve large.vxs --catalog kit.json --db site.db --port 0");
    run(0, "voxspan bake wall.obj -o large.vxs");
    assert_int_equal(served_get("/world", "").status, 401);
    assert_int_equal(served_get("/catalog?token=1", "").status, 401);
    snprintf(target, sizeof target, "/world?token=%s", served.token);
    page got = served_get(target, "");
    assert_true(size > 100000);
    assert_int_equal(got.size, size);
    assert_memory_equal(got.body, file, size);
    free(file);
    snprintf(target, sizeof target, "/catalog?token=%s", served.token);
    got = served_get(target, "");
    vxs_catalog *catalog;
    assert_ok(vxs_catalog_load(served.world, got.body, got.size, NULL, &catalog, NULL));
    assert_int_equal(strtoull(text_of(enter(served.token)->hello, "catalog"), NULL, 16),
                     vxs_catalog_get_info(catalog).hash);
    vxs_catalog_destroy(catalog);
    assert_string_equal(served_get("/health", "").body, "ok\n");
    assert_int_equal(served_get("/", "").status, 200);
    assert_int_equal(served_get("/site.db", "").status, 404);
    assert_int_equal(served_get("/ws", "").status, 426);
    assert_contains(served_get("/metrics", "").body, "# TYPE voxspan_tick_seconds histogram\n");
    assert_int_equal(served_get_metric("clients"), 1);
    served_stop();
}

TEST(a_world_that_is_written_over_is_still_served_as_it_was) {
    run(0, "voxspan bake field.obj -o passing.vxs");
    size_t size;
    char *file = load_bytes("passing.vxs", &size);
    served_start("voxspan serve passing.vxs --db site.db --port 0");
    assert_int_equal(truncate("passing.vxs", 0), 0);
    char *target = compose("/world?token=%s", served.token);
    const page got = served_get(target, "");
    assert_int_equal(got.size, size);
    assert_memory_equal(got.body, file, size);
    free(target);
    free(file);
    served_stop();
}

TEST(an_error_that_cuts_a_name_short_still_names_its_cause) {
    served_start(SERVE);
    guest *owner = enter(served.token);
    for (int digits = 252; digits <= 255; digits++)
        assert_denied(owner, "has no piece", "{`op`: `place`, `piece`: `%0*d\xF0\x9F\x8F\xA0`, `at`: [0, 0, 0]}",
                      digits, 0);
    served_stop();
}

TEST(a_server_needs_no_catalog) {
    served_start("voxspan serve field.vxs --db site.db --port 0 --host localhost");
    guest *owner = enter(served.token);
    assert_true(json_is_null(json_object_get(owner->hello, "catalog")));
    assert_denied(owner, "catalog", CRATE, 0, 0);
    ask(owner, "{`op`: `remove`, `id`: %d}",
        (int)whole_of(ask(owner, "{`op`: `add`, `min`: [0, 0, 0], `max`: [1, 1, 1]}"), "id"));
    served_stop();
}

static void save_certificate(const char *certificate_name, const char *key_name) {
    EVP_PKEY *key = EVP_EC_gen("P-256");
    X509 *certificate = X509_new();
    X509_NAME *name = X509_get_subject_name(certificate);
    X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, (const unsigned char *)"localhost", -1, -1, 0);
    X509_set_issuer_name(certificate, name);
    X509_gmtime_adj(X509_getm_notBefore(certificate), -3600);
    X509_gmtime_adj(X509_getm_notAfter(certificate), 3600);
    X509_set_pubkey(certificate, key);
    assert_true(X509_sign(certificate, key, EVP_sha256()));
    BIO *files[] = {BIO_new_file(certificate_name, "w"), BIO_new_file(key_name, "w")};
    assert_true(PEM_write_bio_X509(files[0], certificate) &&
                PEM_write_bio_PrivateKey(files[1], key, NULL, NULL, 0, NULL, NULL));
    BIO_free(files[0]);
    BIO_free(files[1]);
    X509_free(certificate);
    EVP_PKEY_free(key);
}

static ssize_t transfer_securely(void *tls, void *items, size_t size, bool is_writing) {
    return is_writing ? SSL_write(tls, items, (int)size) : SSL_read(tls, items, (int)size);
}

TEST(with_a_certificate_it_speaks_only_tls) {
    save_certificate("chain.pem", "key.pem");
    save_certificate("other.pem", "other-key.pem");
    assert_contains(run(1, SERVE "--cert chain.pem --key other-key.pem").err,
                    "other-key.pem: this is not the key of chain.pem");
    assert_contains(run(1, SERVE "--cert kit.json --key key.pem").err, "kit.json: this is no PEM certificate");
    assert_contains(run(1, SERVE "--cert absent.pem --key key.pem").err, "absent.pem: No such file");
    assert_contains(run(2, SERVE "--cert chain.pem").err, "both");
    served_start(SERVE "--cert chain.pem --key key.pem");
    assert_contains(served.address, "https://127.0.0.1:");
    assert_int_not_equal(try_token(served.token, ""), 101);
    SSL_CTX *trust = SSL_CTX_new(TLS_client_method());
    assert_true(SSL_CTX_load_verify_locations(trust, "chain.pem", NULL));
    SSL_CTX_set_verify(trust, SSL_VERIFY_PEER, NULL);
    SSL *tls = SSL_new(trust);
    websocket link;
    assert_true(websocket_dial(&link, served.port) && SSL_set_fd(tls, link.socket) && SSL_connect(tls) == 1);
    link.transfer = transfer_securely;
    link.user = tls;
    char *target = compose("/ws?token=%s", served.token);
    assert_int_equal(websocket_upgrade(&link, target, "Origin: https://localhost\r\n"), 101);
    guest *owner = enter_by(link);
    sync_replica(owner);
    for (int index = 0; index < 150; index++)
        post(owner, CRATE, index % 20, index / 20);
    for (int index = 0; index < 150; index++)
        assert_int_equal(whole_of(next_reply(owner), "revision"), index + 1);
    // Far more requests than the server takes in at once, in a few long records.
    static const char frame[] = "\x81\x8D\0\0\0\0{\"op\":\"hash\"}";
    bytes burst = {0};
    for (int index = 0; index < 1000; index++)
        bytes_append(&burst, frame, sizeof frame - 1);
    assert_int_equal(SSL_write(tls, burst.items, (int)burst.size), burst.size);
    free(burst.items);
    for (int index = 0; index < 1000; index++)
        text_of(next_reply(owner), "hash");
    assert_int_equal(strlen(text_of(ask(owner, "{`op`: `hash`, `tag`: `%060000d`}", 0), "tag")), 60000);
    assert_in_step(owner);
    served_stop();
    SSL_free(tls);
    SSL_CTX_free(trust);
    free(target);
}

TEST(sigterm_answers_every_edit_that_it_has_made) {
    served_start(SERVE);
    guest *owner = enter(served.token), *player = enter(served.token);
    ask(player, "{`op`: `join`}");
    for (int index = 0; index < 60; index++)
        post(owner, CRATE, 10 + index % 20, index / 20);
    int64_t confirmed = whole_of(next_reply(owner), "revision");
    assert_int_equal(kill(served.process, SIGTERM), 0);
    while (try_reply(owner))
        assert_int_equal(whole_of(owner->reply, "revision"), ++confirmed);
    assert_int_equal(owner->farewell, 1001);
    assert_int_equal(hear_farewell(player), 1001);
    assert_int_equal(count_events(player, "edit"), confirmed);
    served_stop();
    assert_false(file_exists("site.db-wal"));
    served_start(SERVE);
    assert_int_equal(whole_of(sync_replica(enter(served.token)), "revision"), confirmed);
    served_stop();
}

TEST(a_start_that_cannot_work_says_why) {
    assert_contains(run(2, "voxspan serve field.vxs").err, "--db");
    assert_contains(run(2, SERVE "--host game.example").err, "an address of this machine");
    assert_contains(run(2, SERVE "--rules owners,gravity").err, "own_plot");
    assert_contains(run(2, SERVE "--origin https://game.example/play").err, "a scheme and a host");
    assert_contains(run(2, SERVE "--keep-open 1,2,3").err, "two points");
    assert_contains(run(1, SERVE "--catalog absent.json").err, "absent.json");
    assert_contains(run(1, SERVE "--db absent/site.db").err, "absent/site.db: No such file");
    assert_contains(run(1, SERVE "--db .").err, "plain file");
    served_start(SERVE);
    char *command = compose(SERVE "--db second.db --port %d", served.port);
    assert_contains(run(1, command).err, "Address already in use");
    assert_false(file_exists("second.db"));
    free(command);
    served_stop();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVER_TEST(only_a_whole_token_opens_the_websocket),
        SERVER_TEST(a_page_must_be_the_servers_own_or_a_listed_sites),
        SERVER_TEST(each_role_does_only_what_it_may),
        SERVER_TEST(the_rules_are_the_operators),
        SERVER_TEST(tokens_outlive_a_restart_until_they_are_revoked),
        SERVER_TEST(users_may_fetch_the_world_and_the_catalog),
        SERVER_TEST(a_world_that_is_written_over_is_still_served_as_it_was),
        SERVER_TEST(an_error_that_cuts_a_name_short_still_names_its_cause),
        SERVER_TEST(a_server_needs_no_catalog),
        SERVER_TEST(with_a_certificate_it_speaks_only_tls),
        SERVER_TEST(sigterm_answers_every_edit_that_it_has_made),
        SERVER_TEST(a_start_that_cannot_work_says_why),
    };
    return cmocka_run_group_tests(tests, served_enter, served_leave);
}
