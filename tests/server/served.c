#include "server/served.h"

#include "server/guest.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

struct served served;

static char *errors;
static websocket fetched = {.socket = -1};

void save_box(const char *name, double x, double y, double z) {
    save_printed(
        name,
        "v 0 0 0\nv 0 0 %3$g\nv %1$g 0 %3$g\nv %1$g 0 0\nv 0 %2$g 0\nv 0 %2$g %3$g\nv %1$g %2$g %3$g\nv %1$g %2$g 0\n"
        "f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n",
        x, y, z);
}

int served_enter(void **state) {
    if (scratch_enter(state) != 0)
        return -1;
    save_text("field.obj", "v -80 0 -80\nv -80 0 80\nv 80 0 80\nv 80 0 -80\nf 1 2 3 4\n");
    run(0, "voxspan bake field.obj -o field.vxs");
    save_box("wall.obj", 4, 3, 0.25);
    save_box("rubble.obj", 4, 0.2, 0.25);
    save_box("crate.obj", 1, 1, 1);
    save_text(
        "kit.json",
        "{\"pieces\": [{\"name\": \"wall\", \"mesh\": \"wall.obj\", \"broken\": \"rubble\", \"animation\": \"crash\"},"
        "{\"name\": \"rubble\", \"mesh\": \"rubble.obj\"}, {\"name\": \"crate\", \"mesh\": \"crate.obj\"}]}");
    assert_ok(vxs_world_open("field.vxs", NULL, &served.world, NULL));
    assert_ok(vxs_catalog_open("kit.json", served.world, NULL, &served.catalog, NULL));
    signal(SIGPIPE, SIG_IGN);
    return 0;
}

int served_leave(void **state) {
    vxs_catalog_destroy(served.catalog);
    vxs_world_destroy(served.world);
    websocket_close(&fetched);
    free(errors);
    return scratch_leave(state);
}

int served_forget(void **state) {
    (void)state;
    if (served.process) {
        print_error("%s", served_get_errors());
        kill(served.process, SIGKILL);
        program_wait(served.process);
    }
    served.process = 0;
    guests_leave();
    const char *const names[] = {"site.db", "site.db-wal", "site.db-shm", "site.db-token", "site.db-lock"};
    for (size_t index = 0; index < sizeof names / sizeof *names; index++)
        unlink(names[index]);
    return 0;
}

int served_launch(const char *command) {
    int ends[2];
    assert_int_equal(pipe2(ends, O_CLOEXEC), 0);
    const int err = creat("server.err", 0600);
    served.process = program_start(command, STDIN_FILENO, ends[1], err);
    close(ends[1]);
    close(err);
    return ends[0];
}

void served_start(const char *command) {
    FILE *out = fdopen(served_launch(command), "r");
    const bool has_line = fgets(served.address, sizeof served.address, out);
    fclose(out);
    assert_that(has_line && strstr(served.address, "/?token="), "'%s' printed no address: %s", command,
                served_get_errors());
    served.address[strcspn(served.address, "\n")] = '\0';
    served.port = (int)strtol(strrchr(served.address, ':') + 1, NULL, 10);
    served.token = strchr(served.address, '=') + 1;
}

static void end_by(int signal_number, int expected) {
    assert_int_equal(kill(served.process, signal_number), 0);
    const int status = program_wait(served.process);
    served.process = 0;
    assert_that(status == expected, "the server ended with %d: %s", status, served_get_errors());
}

void served_stop(void) {
    guests_leave();
    end_by(SIGTERM, 0);
}

void served_kill(void) {
    end_by(SIGKILL, 128 + SIGKILL);
}

sqlite3 *served_stall_writer(void) {
    sqlite3 *db;
    assert_int_equal(sqlite3_open("site.db", &db), SQLITE_OK);
    sqlite3_busy_timeout(db, 60000);
    sqlite3_db_config(db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL); // What a kill leaves is the server's to recover.
    assert_int_equal(sqlite3_exec(db, "BEGIN IMMEDIATE", NULL, NULL, NULL), SQLITE_OK);
    return db;
}

void served_limit_files(uint64_t size) {
    struct rlimit limit;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &limit), 0);
    limit.rlim_cur = size < limit.rlim_max ? size : limit.rlim_max;
    assert_int_equal(prlimit(served.process, RLIMIT_FSIZE, &limit, NULL), 0);
}

const char *served_get_errors(void) {
    size_t size;
    free(errors);
    return errors = load_bytes("server.err", &size);
}

page served_get(const char *target, const char *headers) {
    websocket_close(&fetched);
    assert_true(websocket_dial(&fetched, served.port));
    const int status = websocket_get(&fetched, target, headers);
    while (websocket_read(&fetched)) {
    }
    return (page){status, fetched.message.items, fetched.received.items + fetched.parsed,
                  fetched.received.size - fetched.parsed};
}

double served_get_metric(const char *name) {
    char start[96];
    snprintf(start, sizeof start, "\nvoxspan_%s ", name);
    const char *line = strstr(served_get("/metrics", "").body, start);
    assert_that(line, "there is no metric %s", name);
    return strtod(line + strlen(start), NULL);
}

int served_try_upgrade(const char *target, const char *headers) {
    websocket link;
    assert_true(websocket_dial(&link, served.port));
    const int status = websocket_upgrade(&link, target, headers);
    websocket_close(&link);
    return status;
}
