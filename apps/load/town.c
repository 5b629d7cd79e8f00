#include "load/load.h"

#include "voxspan/host.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define CATALOG PROGRAM_FOLDER "/kit/catalog.json"

static const char *const file_names[] = {"town.vxs",    "town.db",      "town.db-wal",
                                         "town.db-shm", "town.db-lock", "town.db-token"};

void post(websocket *link, json_t *request) {
    char *text = json_dumps(request, JSON_COMPACT | JSON_REAL_PRECISION(9));
    if (!text || !websocket_send(link, FRAME_TEXT | FRAME_LAST, text, strlen(text)))
        give_up("a request could not be sent");
    free(text);
    json_decref(request);
}

static json_t *await_reply(websocket *link) {
    while (websocket_receive(link)) {
        if (link->opcode != FRAME_TEXT || strncmp(link->message.items, "{\"event\"", 8) == 0)
            continue;
        json_t *reply = json_loads(link->message.items, 0, NULL);
        if (!reply || json_object_get(reply, "error") || json_object_get(reply, "refused"))
            give_up("the server replied %s", link->message.items);
        return reply;
    }
    give_up("the server hung up");
}

json_t *ask(load *self, json_t *request) {
    post(&self->owner, request);
    return await_reply(&self->owner);
}

void connect_with(const load *self, websocket *link, const char *token) {
    char target[TOKEN_BYTES + 16];
    snprintf(target, sizeof target, "/ws?token=%s", token);
    if (!websocket_dial(link, self->port) || websocket_upgrade(link, target, "") != 101)
        give_up("a client is not let in; is 'ulimit -n' too low?");
}

static void bake_ground(load *self, double half) {
    const double corners[] = {-half, 0, -half, -half, 0, half, half, 0, half, half, 0, -half};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    const vxs_mesh mesh = {.positions64 = corners, .indices = indices, .vertex_count = 4, .triangle_count = 2};
    vxs_error error;
    if (vxs_world_bake(&(vxs_geometry){&mesh, .mesh_count = 1}, NULL, NULL, &self->world, &error) != VXS_OK ||
        vxs_world_write(self->world, "town.vxs", NULL, NULL, &error) != VXS_OK ||
        vxs_catalog_open(CATALOG, self->world, NULL, &self->catalog, &error) != VXS_OK)
        give_up("%s", error.message);
}

static void start_server(load *self) {
    int ends[2];
    if (pipe(ends) != 0 || (self->server = fork()) < 0)
        give_up("the server cannot be started: %s", strerror(errno));
    if (self->server == 0) {
        if (dup2(ends[1], STDOUT_FILENO) >= 0)
            execl(PROGRAM_FOLDER "/voxspan", "voxspan", "serve", "town.vxs", "--catalog", CATALOG, "--db", "town.db",
                  "--port", "0", NULL);
        _exit(127);
    }
    close(ends[1]);
    FILE *out = fdopen(ends[0], "r");
    char line[256] = "";
    if (!out || !fgets(line, sizeof line, out) || !strchr(line, '='))
        give_up("the server did not start");
    fclose(out);
    line[strcspn(line, "\n")] = '\0';
    self->port = (int)strtol(strrchr(line, ':') + 1, NULL, 10);
    connect_with(self, &self->owner, strchr(line, '=') + 1);
}

/// The example's requests that place pieces.
static json_t *read_house(void) {
    FILE *file = fopen(SOURCE_FOLDER "/examples/kit/house.jsonl", "r");
    json_t *steps = json_array();
    for (json_t *step; file && (step = json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL)); json_decref(step))
        if (json_object_get(step, "piece"))
            json_array_append(steps, step);
    if (!file || fclose(file) != 0 || !json_array_size(steps))
        give_up("examples/kit/house.jsonl cannot be read");
    return steps;
}

/// Builds it once, for a blueprint round the middle of its foundations.
static json_t *capture_house(load *self, const json_t *steps) {
    json_t *ids = json_array();
    for (size_t index = 0; index < json_array_size(steps); index++) {
        json_t *reply = ask(self, json_incref(json_array_get(steps, index)));
        json_array_append(ids, json_object_get(reply, "id"));
        json_decref(reply);
    }
    json_t *reply = ask(self, json_pack("{ss so s[iii]}", "op", "capture", "ids", ids, "at", 41, 0, 12));
    json_t *parts = json_incref(json_object_get(reply, "parts"));
    json_decref(reply);
    json_decref(ask(self, json_pack("{ss}", "op", "reset")));
    return parts;
}

void town_open(load *self) {
    snprintf(self->folder, sizeof self->folder, "%s/load-XXXXXX", PROGRAM_FOLDER);
    if (!mkdtemp(self->folder) || chdir(self->folder) != 0) {
        *self->folder = '\0';
        give_up("%s: %s", PROGRAM_FOLDER, strerror(errno));
    }
    json_t *steps = read_house();
    const int houses = (int)ceil((double)self->pieces / (double)json_array_size(steps)), side = (int)ceil(sqrt(houses));
    const int first = -side / 2 * LOT_METRES - LOT_METRES / 2; // Streets cross at the origin.
    self->busy_side = fmin(BUSY_METRES, side * LOT_METRES);
    bake_ground(self, side * LOT_METRES / 2.0 + 64);
    start_server(self);
    json_t *parts = capture_house(self, steps);
    for (int house = 0; house < houses; house++)
        json_decref(ask(self, json_pack("{ss sO s[iii] si}", "op", "place_blueprint", "parts", parts, "at",
                                        first + house % side * LOT_METRES, 0, first + house / side * LOT_METRES, "yaw",
                                        house % 4 * 90)));
    json_decref(parts);
    json_decref(steps);
}

bool town_close(load *self) {
    int status = 0;
    if (self->server > 0 && (kill(self->server, SIGTERM) != 0 || waitpid(self->server, &status, 0) < 0))
        status = -1;
    self->server = 0;
    if (*self->folder) {
        for (size_t index = 0; index < sizeof file_names / sizeof *file_names; index++)
            unlink(file_names[index]);
        rmdir(self->folder);
    }
    return status == 0;
}
