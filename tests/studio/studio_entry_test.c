// Starting the studio, who is let in, and the page and assets that it and the server give out.
#include "studio/tab.h"

#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

TEST(what_cannot_be_opened_is_named) {
    save_level();
    save_text("notes.txt", "words");
    assert_contains(run(1, "voxspan studio gone.json --no-open").err, "gone.json: cannot read: No such file");
    assert_contains(run(1, "voxspan studio notes.txt --no-open").err, "notes.txt: the name does not end as");
    assert_contains(run(1, "voxspan studio . --no-open").err, "Is a directory");
    assert_contains(run(1, "voxspan studio level.json --catalog gone.json --no-open").err, "gone.json");
    assert_contains(run(1, "voxspan studio kit.json --world gone.vxs --no-open").err, "gone.vxs");
    run(2, "voxspan studio");
    open_studio("level.json");
    char *command = compose("voxspan studio level.json --no-open --port %d", served.port);
    assert_contains(run(1, command).err, "cannot listen");
    free(command);
    served_stop();
}

TEST(the_browser_is_given_the_address_as_one_word) {
    save_level();
    mkdir("bin", 0700);
    assert_int_equal(mkfifo("opened", 0600), 0);
    chmod(save_text("bin/xdg-open", "#!/bin/sh\necho \"$# $1\" >opened\n"), 0700);
    char *path = compose("%s", getenv("PATH")), line[300];
    setenv("PATH", "bin", 1);
    served_start("voxspan studio level.json");
    FILE *opened = fopen("opened", "r");
    assert_non_null(fgets(line, sizeof line, opened));
    fclose(opened);
    char *wanted = compose("1 %s\n", served.address);
    assert_string_equal(line, wanted);
    served_stop();

    setenv("PATH", "nowhere", 1);
    served_start("voxspan studio level.json");
    setenv("PATH", path, 1);
    assert_string_equal(served_get("/mode", "").body, "studio");
    assert_contains(served_get_errors(), "open that address");
    served_stop();
    free(wanted);
    free(path);
}

TEST(both_programs_serve_the_page_that_was_built_in) {
    save_level();
    const char *const commands[] = {"voxspan-paged studio level.json --no-open",
                                    "voxspan-paged serve field.vxs --db site.db --port 0"};
    for (int index = 0; index < 2; index++) {
        served_start(commands[index]);
        assert_string_equal(served_get("/mode", "").body, index ? "serve" : "studio");
        page got = served_get("/?token=any", "");
        assert_string_equal(got.body, "<p>front</p>");
        assert_contains(got.head, "Content-Type: text/html");
        assert_contains(got.head, "default-src 'none'; script-src 'self' 'wasm-unsafe-eval';");
        assert_int_equal(strstr(got.head, "ws://127.0.0.1:*") == NULL, index);
        got = served_get("/core.wasm", "");
        assert_string_equal(got.body, "module");
        assert_contains(got.head, "Content-Type: application/wasm\r\n");
        assert_int_equal(served_get("/level.json", "").status, 404);
        assert_int_equal(served_get("/../level.json", "").status / 100, 4);
        served_stop();
    }
    served_start("voxspan-bare studio level.json --no-open");
    assert_contains(served_get("/", "").body, "./dev build");
    served_stop();
}

/// The client of the other tests always says localhost.
static int get_as(const char *host, const char *target, const char *headers) {
    websocket link;
    assert_true(websocket_dial(&link, served.port));
    char *request = compose("GET %s HTTP/1.1\r\nHost: %s\r\n%s\r\n", target, host, headers);
    assert_int_equal(send(link.socket, request, strlen(request), 0), strlen(request));
    assert_true(websocket_read(&link));
    const int status = (int)strtol(link.received.items + strlen("HTTP/1.1"), NULL, 10);
    free(request);
    websocket_close(&link);
    return status;
}

TEST(only_its_own_page_with_the_token_is_let_in) {
    static const char upgrade[] = "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                                  "Sec-WebSocket-Key: dm94c3BhbiBsb29wYmFjaw==\r\nOrigin: http://other.example\r\n";
    save_level();
    guest *tab = open_studio("level.json");
    const char *hash = text_of(bake(tab, NULL), "world");
    char *socket = compose("/ws?token=%s", served.token),
         *world = compose("/world?hash=%s&token=%s", hash, served.token);
    assert_int_equal(served_try_upgrade(socket, "Origin: http://localhost\r\n"), 101);
    assert_int_equal(served_try_upgrade(socket, "Origin: http://localhost:1\r\n"), 403);
    assert_int_equal(served_try_upgrade(socket, "Origin: null\r\n"), 403);
    assert_int_equal(served_try_upgrade("/ws", ""), 401);
    assert_int_equal(served_try_upgrade("/ws?token=0", ""), 401);
    assert_int_equal(get_as("other.example", socket, upgrade), 403);
    const char *const hosts[] = {"127.0.0.1:9",          "LOCALHOST",        "[::1]:80", "other.example",
                                 "localhost.example:80", "127.0.0.1.example"};
    for (int index = 0; index < 6; index++) {
        assert_int_equal(get_as(hosts[index], world, ""), index < 3 ? 200 : 403);
        assert_int_equal(get_as(hosts[index], "/", ""), index < 3 ? 200 : 403);
    }
    assert_null(strstr(served_get(world, "Origin: http://other.example\r\n").head, "Access-Control"));
    const char *const routes[] = {"/world", "/catalog", "/mesh"};
    for (int index = 0; index < 3; index++) {
        char *target = compose("%s?hash=%s&token=0", routes[index], hash);
        assert_int_equal(served_get(target, "").status, 401);
        assert_int_equal(fetch(routes[index], "").status, 404);
        free(target);
    }
    free(socket);
    free(world);
    served_stop();
}

TEST(pages_and_messages_have_limits) {
    save_level();
    guest *tab = open_studio("level.json"), *other = NULL;
    for (int count = 1; count < STUDIO_PAGES_MAX; count++)
        other = enter(served.token);
    char *socket = compose("/ws?token=%s", served.token), *vast = calloc(STUDIO_MESSAGE_BYTES_MAX + 1, 1);
    assert_int_equal(served_try_upgrade(socket, ""), 503);
    websocket_send(&other->link, FRAME_TEXT | FRAME_LAST, vast, STUDIO_MESSAGE_BYTES_MAX + 1);
    assert_int_equal(hear_farewell(other), 1009);

    memset(vast, ' ', STUDIO_TEXT_BYTES_MAX);
    vast[0] = '{';
    vast[3 << 20] = '}';
    assert_contains(text_of(try_bake(tab, vast), "error"), "24 MiB");
    vast[4 << 20] = '\0';
    bake(tab, vast);
    assert_denied(tab, "not JSON", "{");
    assert_denied(tab, "'op' must be", "[]");
    assert_denied(tab, "does not take 'path'", "{`op`: `save`, `path`: `other.json`}");
    assert_denied(tab, "must be a string", "{`op`: `bake`, `text`: 1}");
    assert_denied(tab, "line 1", "{`op`: `bake`, `text`: `{}\\u0000`, `tag`: 7}");
    assert_int_equal(whole_of(tab->reply, "tag"), 7);
    assert_true(websocket_send(&tab->link, FRAME_BINARY | FRAME_LAST, "{}", 2));
    assert_int_equal(hear_farewell(tab), 1003);
    free(socket);
    free(vast);
    served_stop();
}

static page get_asset(const char *name) {
    char *target = compose("/asset?name=%s&token=%s", name, served.token);
    const page got = served_get(target, "");
    free(target);
    return got;
}

TEST(the_server_gives_out_just_the_files_that_its_catalog_names) {
    mkdir("kit", 0700);
    mkdir("kit/art", 0700);
    save_printed("kit/art/a & b+\xC3\xA9=%.glb", "%0100000d", 1);
    save_text("kit/fall.glb", "fall");
    save_text("kit/private.glb", "private");
    char *here = getcwd(NULL, 0), *absolute = compose("%s/kit/private.glb", here);
    char *catalog = compose(
        "{`pieces`: ["
        "{`name`: `a`, `mesh`: `../crate.obj`, `model`: `art\\\\a & b+\xC3\xA9=%%.glb`, `animation`: `fall.glb`},"
        "{`name`: `b`, `mesh`: `../crate.obj`, `model`: `private.glb#b`, `animation`: `art`},"
        "{`name`: `c`, `mesh`: `../crate.obj`, `model`: `%s`}]}",
        absolute);
    save_text("kit/catalog.json", catalog);
    served_start("voxspan serve field.vxs --catalog kit/catalog.json --db site.db --port 0");
    const page got = get_asset("art%5Ca%20%26%20b%2B%C3%A9%3D%25.glb");
    assert_int_equal(got.size, 100000);
    assert_int_equal(got.body[99999], '1');
    assert_string_equal(get_asset("fall.glb").body, "fall");
    assert_int_equal(served_get("/asset?name=fall.glb", "").status, 401);
    const char *const others[] = {"private.glb",  "private.glb%23b", "art", absolute,
                                  "../crate.obj", "catalog.json",    ""};
    for (size_t index = 0; index < sizeof others / sizeof *others; index++)
        assert_int_equal(get_asset(others[index]).status, 404);
    served_stop();
    served_start("voxspan serve field.vxs --db site.db --port 0");
    assert_int_equal(get_asset("fall.glb").status, 404);
    served_stop();
    free(catalog);
    free(absolute);
    free(here);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVER_TEST(what_cannot_be_opened_is_named),
        SERVER_TEST(the_browser_is_given_the_address_as_one_word),
        SERVER_TEST(both_programs_serve_the_page_that_was_built_in),
        SERVER_TEST(only_its_own_page_with_the_token_is_let_in),
        SERVER_TEST(pages_and_messages_have_limits),
        SERVER_TEST(the_server_gives_out_just_the_files_that_its_catalog_names),
    };
    return cmocka_run_group_tests(tests, served_enter, served_leave);
}
