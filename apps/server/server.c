// The server's life, and its loop.
#include "server/call.h"
#include "server/ledger.h"
#include "server/network.h"
#include "server/report.h"
#include "server/searcher.h"

#include <stdlib.h>
#include <string.h>

enum {
    SERVING_TIME = 5 * MILLISECOND, // Then the sockets have their turn.
    TICKS_OWED_MAX = 5,             // After a longer stall, the game's time is let slip.
    GOODBYE_TIME = 3 * SECOND,
};

struct server {
    site site;
    network *network;
    char address[TOKEN_LENGTH_MAX + 96];
};

static bool prepare_world(site *self, vxs_error *error) {
    const vxs_world *world = self->options.world;
    self->world = vxs_world_get_info(world);
    self->metre = vxs_frame_get_metre(self->world.frame);
    if (vxs_profile_create(world, NULL, NULL, &self->profile, error) != VXS_OK ||
        vxs_graph_build(world, NULL, self->options.runtime, &self->graph, error) != VXS_OK ||
        vxs_search_create(self->graph, &self->search, error) != VXS_OK ||
        vxs_query_create(world, &self->query, error) != VXS_OK ||
        responder_create(world, NULL, &self->answers, error) != VXS_OK)
        return false;
    responder_set_catalog(self->answers, self->options.catalog);
    self->spawn = play_find_spawn(self);
    return true;
}

static bool load_site(site *self, vxs_error *error) {
    const server_options *options = &self->options;
    if (!store_open(&self->store, options->database, error) || !users_load(&self->users, &self->store, error) ||
        !prepare_world(self, error) || !rooms_load(self, error) || !report_load(self, error))
        return false;
    self->ledger.posted = self->ledger.settled = self->users.last_serial;
    return !options->creatures ||
           creatures_spawn(self, rooms_find(self, 0), self->spawn, 128 * self->world.cell, options->creatures, error) ||
           options->needs_no_creatures || fail_with(error, "--creatures: %s", error->message);
}

static void name_address(server *self) {
    const server_options *options = &self->site.options;
    const char *host = strcmp(options->host, "0.0.0.0") == 0 ? "127.0.0.1"
                       : strcmp(options->host, "::") == 0    ? "::1"
                                                             : options->host;
    const bool is_bracketed = strchr(host, ':');
    snprintf(self->address, sizeof self->address, "%s://%s%s%s:%u/?token=%s", options->certificate ? "https" : "http",
             is_bracketed ? "[" : "", host, is_bracketed ? "]" : "", network_get_port(self->network),
             self->site.users.owner_token);
}

server *server_start(const server_options *options, vxs_error *error) {
    server *self = must(calloc(1, sizeof *self));
    site *served = &self->site;
    served->options = *options;
    served->is_local = strncmp(options->host, "127.", 4) == 0 || strcmp(options->host, "::1") == 0;
    // The port comes before the database, so that a start that fails for it has changed nothing.
    if (!(self->network = network_start(served, error)) || !load_site(served, error) ||
        !searcher_start(served, network_wake, self->network, error)) {
        server_destroy(self);
        return NULL;
    }
    served->ledger.writer =
        worker_start(&(worker_setup){store_write, &served->store, true, network_wake, self->network});
    name_address(self);
    if (!served->is_local && !options->certificate)
        say("without --cert and --key, tokens cross the network as plain text");
    return self;
}

const char *server_get_address(const server *self) {
    return self->address;
}

/// Returns when the next is due.
static int64_t tick(site *self, int64_t due) {
    play_tick(self);
    for (size_t index = 0; index < self->client_count; index++) {
        client *each = self->clients[index];
        each->inputs_this_tick = 0;
        network_flush(self, each);
    }
    const int64_t now = clock_now();
    do {
        metrics_count_tick(&self->metrics, now - due);
        due += TICK;
    } while (now - due > TICKS_OWED_MAX * TICK);
    return due;
}

static void say_goodbye(server *self) {
    site *served = &self->site;
    served->is_stopping = true;
    searcher_stop(served);
    // The next start then has no log to replay.
    for (size_t index = 0; index < served->room_count; index++)
        ledger_post_checkpoint(served, served->rooms[index]);
    ledger_stop(served);
    for (size_t index = 0; index < served->client_count; index++)
        network_dismiss(served->clients[index], FAREWELL_STOPPING);
    for (const int64_t end = clock_now() + GOODBYE_TIME; served->client_count && clock_now() < end;)
        network_serve(self->network, clock_now() + TICK);
}

void server_run(server *self, bool (*is_stopping)(void *asker), void *asker) {
    site *served = &self->site;
    bool is_busy = false;
    for (int64_t due = clock_now(); !is_stopping(asker);) {
        network_serve(self->network, is_busy ? 0 : due);
        ledger_collect(served, clock_now());
        searcher_collect(served);
        if (clock_now() >= due)
            due = tick(served, due);
        // Ticks that are behind already do not shut the requests out.
        const int64_t now = clock_now(), end = now + SERVING_TIME;
        is_busy = calls_serve(served, due > now && due < end ? due : end);
    }
    say_goodbye(self);
}

void server_destroy(server *self) {
    site *served = &self->site;
    searcher_stop(served);
    ledger_stop(served);
    network_destroy(self->network);
    while (served->room_count)
        rooms_close(served, served->rooms[0]);
    users_clear(&served->users);
    store_close(&served->store);
    responder_destroy(served->answers);
    vxs_query_destroy(served->query);
    vxs_search_destroy(served->search);
    vxs_graph_destroy(served->graph);
    vxs_profile_destroy(served->profile);
    json_decref(served->report);
    free(served->rooms);
    free(served->clients);
    free(self);
}
