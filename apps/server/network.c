#include "server/network.h"

#include "server/routes.h"
#include "server/session_ops.h"
#include "service/listener.h"

#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum {
    BURST_BYTES = 128 << 10, // What one client is sent before the others have their turn.
    KERNEL_QUEUE_BYTES = 256 << 10,
    SPARE_FILES = 256,
    FAREWELL_SECONDS = 2,
};

struct network {
    listener *listener;
    site *served;
    routes *routes;
    unsigned char frame[LWS_PRE + FRAGMENT_BYTES];
};

void network_flush(const site *served, client *reader) {
    if (reader->has_state || client_peek_letter(served, reader))
        lws_callback_on_writable(reader->socket);
}

/// Never from a callback: libwebsockets 4.1 loops for ever if it is paused in the middle of a TLS record.
static void pace(client *asker) {
    const bool is_flooding = client_is_flooding(asker) && !asker->farewell;
    if (is_flooding != asker->is_paused)
        lws_rx_flow_control(asker->socket, !is_flooding);
    asker->is_paused = is_flooding;
}

void network_dismiss(client *gone, farewell why) {
    if (gone->farewell)
        return;
    gone->farewell = why;
    lws_set_timeout(gone->socket, PENDING_TIMEOUT_CLOSE_SEND, FAREWELL_SECONDS);
    lws_callback_on_writable(gone->socket);
}

static void take_message(client *sender, bool is_binary) {
    blob *whole = sender->arriving;
    sender->arriving = NULL;
    if (!is_binary) {
        lws_validity_confirmed(sender->socket); // Its pong may be far behind its requests.
        client_push_request(sender, whole);
        return;
    }
    wire_input input;
    if (whole->size == sizeof input && whole->bytes[0] == WIRE_INPUT) {
        memcpy(&input, whole->bytes, sizeof input);
        player_take_input(&sender->player, &input);
        sender->inputs_this_tick++;
    } else {
        network_dismiss(sender, FAREWELL_BAD_DATA);
    }
    blob_release(whole);
}

static void receive(void *self, void *peer, const void *bytes, size_t size) {
    (void)self;
    client *sender = peer;
    if (size + (sender->arriving ? sender->arriving->size : 0) > REQUEST_BYTES_MAX)
        network_dismiss(sender, FAREWELL_TOO_LONG);
    if (sender->farewell)
        return;
    blob_append(&sender->arriving, bytes, size);
    if (lws_is_final_fragment(sender->socket))
        take_message(sender, lws_frame_is_binary(sender->socket));
}

/// Sends what `frame` holds.
static bool write_frame(network *self, client *reader, size_t size, int flags) {
    self->served->metrics.sent_bytes += size;
    return lws_write(reader->socket, self->frame + LWS_PRE, size, (enum lws_write_protocol)flags) >= 0;
}

static bool write_fragment(network *self, client *reader, const letter *next) {
    const bool is_first = !reader->sent_bytes, is_binary = next->kind >= LETTER_SAVE;
    const size_t head = is_first && is_binary, left = next->body->size - reader->sent_bytes;
    const size_t size = left < FRAGMENT_BYTES - head ? left : FRAGMENT_BYTES - head;
    self->frame[LWS_PRE] = next->kind == LETTER_SAVE ? WIRE_SAVE : WIRE_DELTAS;
    memcpy(self->frame + LWS_PRE + head, next->body->bytes + reader->sent_bytes, size);
    reader->sent_bytes += size;
    if (size == left)
        client_pop_letter(reader);
    return write_frame(self, reader, head + size,
                       lws_write_ws_flags(is_binary ? LWS_WRITE_BINARY : LWS_WRITE_TEXT, is_first, size == left));
}

static bool write_state(network *self, client *reader) {
    const size_t size = offsetof(wire_state, bodies) + reader->state.count * sizeof(wire_body);
    memcpy(self->frame + LWS_PRE, &reader->state, size);
    reader->has_state = false;
    return write_frame(self, reader, size, LWS_WRITE_BINARY);
}

/// A tick's messages to one client then share a packet.
static void hold_packets(const client *reader, int holds) {
#ifdef TCP_CORK
    setsockopt(lws_get_socket_fd(reader->socket), IPPROTO_TCP, TCP_CORK, &holds, sizeof holds);
#else
    (void)reader, (void)holds;
#endif
}

static bool write_burst(network *self, client *reader) {
    const uint64_t end = self->served->metrics.sent_bytes + BURST_BYTES;
    const bool is_several = reader->outbox_count + reader->has_state > 1;
    bool is_open = true;
    if (is_several)
        hold_packets(reader, 1);
    // What the socket does not take, the library keeps. Stopping there leaves it one fragment at most.
    while (is_open && self->served->metrics.sent_bytes < end && !lws_partial_buffered(reader->socket)) {
        const letter *next = client_peek_letter(self->served, reader);
        if (reader->has_state && !reader->sent_bytes)
            is_open = write_state(self, reader);
        else if (next)
            is_open = write_fragment(self, reader, next);
        else
            break;
    }
    if (is_several)
        hold_packets(reader, 0);
    return is_open;
}

static bool send_waiting(void *self, void *peer) {
    client *reader = peer;
    if (reader->farewell && (reader->farewell == FAREWELL_TOO_SLOW || !reader->outbox_count)) {
        lws_close_reason(reader->socket, (enum lws_close_status)reader->farewell, NULL, 0);
        return false;
    }
    const bool is_bulk = reader->bulk_waiting;
    const int64_t start = is_bulk ? clock_now() : 0;
    if (!write_burst(self, reader))
        return false;
    reader->time->spent += is_bulk ? (double)(clock_now() - start) : 0;
    if (reader->farewell && !reader->outbox_count)
        lws_callback_on_writable(reader->socket);
    network_flush(((network *)self)->served, reader);
    return true;
}

static void *greet(void *self, struct lws *socket) {
    site *served = ((network *)self)->served;
    user *holder = lws_get_opaque_user_data(socket);
    if (!holder)
        return NULL;
    const int bytes = KERNEL_QUEUE_BYTES;
    setsockopt(lws_get_socket_fd(socket), SOL_SOCKET, SO_SNDBUF, &bytes, sizeof bytes);
    client *made = clients_add(served, socket, holder);
    session_greet(served, made);
    network_flush(served, made);
    return made;
}

static void part(void *self, void *peer) {
    clients_remove(((network *)self)->served, peer);
}

static response route(void *self, struct lws *socket, const char *path) {
    return routes_respond(((network *)self)->routes, socket, path);
}

static response admit(void *self, struct lws *socket) {
    return routes_admit(((network *)self)->routes, socket);
}

static void allow_files(uint32_t clients) {
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) != 0 || files.rlim_cur >= clients + SPARE_FILES)
        return;
    files.rlim_cur = files.rlim_max < clients + SPARE_FILES ? files.rlim_max : clients + SPARE_FILES;
    if (setrlimit(RLIMIT_NOFILE, &files) != 0 || files.rlim_cur < clients + SPARE_FILES)
        say("the limit on open files leaves no room for %u clients; see 'ulimit -n'", clients);
}

network *network_start(site *served, vxs_error *error) {
    const server_options *options = &served->options;
    network *self = must(calloc(1, sizeof *self));
    self->served = served;
    allow_files(options->limits.clients);
    const listener_setup setup = {
        .host = options->host,
        .port = options->port,
        .certificate = options->certificate,
        .private_key = options->private_key,
        .site = {.mode = "serve",
                 .origins = options->origins,
                 .origin_count = options->origin_count,
                 .checks_host = options->checks_host},
        .calls = {route, admit, greet, receive, send_waiting, part},
        .user = self,
        .refusals = &served->metrics.refused_connections,
    };
    if ((self->routes = routes_create(served, error)) && (self->listener = listener_start(&setup, error)))
        return self;
    network_destroy(self);
    return NULL;
}

void network_destroy(network *self) {
    if (!self)
        return;
    listener_destroy(self->listener);
    routes_destroy(self->routes);
    free(self);
}

uint32_t network_get_port(const network *self) {
    return listener_get_port(self->listener);
}

void network_wake(void *self) {
    listener_wake(((network *)self)->listener);
}

void network_serve(network *self, int64_t deadline) {
    for (size_t index = 0; index < self->served->client_count; index++)
        pace(self->served->clients[index]);
    listener_serve(self->listener, deadline);
}
