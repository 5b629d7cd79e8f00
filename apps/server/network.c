#include "server/network.h"

#include "server/routes.h"
#include "server/session_ops.h"

#include <errno.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum {
    FRAGMENT_BYTES = 32 << 10,
    BURST_BYTES = 128 << 10, // What one client is sent before the others have their turn.
    KERNEL_QUEUE_BYTES = 256 << 10,
    SPARE_FILES = 256,
    FAREWELL_SECONDS = 2,
};

struct network {
    lws_sorted_usec_list_t alarm; ///< First, for its callback.
    struct lws_context *context;
    struct lws_vhost *vhost;
    site *served;
    routes *routes;
    unsigned char frame[LWS_PRE + FRAGMENT_BYTES];
};

/// The library's own memory for a connection, of HTTP and then of its WebSocket.
typedef struct connection {
    response response;
    client *client;
} connection;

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

static void receive(client *sender, const void *bytes, size_t size) {
    if (size + (sender->arriving ? sender->arriving->size : 0) > REQUEST_BYTES_MAX)
        network_dismiss(sender, FAREWELL_TOO_LONG);
    if (sender->farewell)
        return;
    blob_append(&sender->arriving, size ? bytes : "", size);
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

static int send_waiting(network *self, client *reader) {
    if (reader->farewell && (reader->farewell == FAREWELL_TOO_SLOW || !reader->outbox_count)) {
        lws_close_reason(reader->socket, (enum lws_close_status)reader->farewell, NULL, 0);
        return -1;
    }
    const bool is_bulk = reader->bulk_waiting;
    const int64_t start = is_bulk ? clock_now() : 0;
    if (!write_burst(self, reader))
        return -1;
    reader->time->spent += is_bulk ? (double)(clock_now() - start) : 0;
    if (reader->farewell && !reader->outbox_count)
        lws_callback_on_writable(reader->socket);
    network_flush(self->served, reader);
    return 0;
}

static int welcome(network *self, struct lws *socket, connection *made) {
    user *holder = lws_get_opaque_user_data(socket);
    if (!holder)
        return -1;
    const int bytes = KERNEL_QUEUE_BYTES;
    setsockopt(lws_get_socket_fd(socket), SOL_SOCKET, SO_SNDBUF, &bytes, sizeof bytes);
    made->client = clients_add(self->served, socket, holder);
    session_greet(self->served, made->client);
    network_flush(self->served, made->client);
    return 0;
}

static int handle(struct lws *socket, enum lws_callback_reasons reason, void *data, void *in, size_t size) {
    network *self = lws_context_user(lws_get_context(socket));
    connection *own = data;
    switch (reason) {
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return routes_admit(self->routes, socket, in);
    case LWS_CALLBACK_HTTP:
        return routes_respond(self->routes, socket, in, &own->response);
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return own ? routes_send_body(socket, &own->response) : -1;
    case LWS_CALLBACK_HTTP_DROP_PROTOCOL:
    case LWS_CALLBACK_CLOSED_HTTP:
        if (own)
            response_release(&own->response);
        return 0;
    case LWS_CALLBACK_ESTABLISHED:
        return welcome(self, socket, own);
    case LWS_CALLBACK_RECEIVE:
        if (own->client)
            receive(own->client, in, size);
        return 0;
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return own->client ? send_waiting(self, own->client) : -1;
    case LWS_CALLBACK_CLOSED:
        if (own && own->client) {
            clients_remove(self->served, own->client);
            own->client = NULL;
        }
        return 0;
    default:
        return 0;
    }
}

/// The library's own messages would name neither the file nor the cause.
static bool check_certificate(const server_options *options, vxs_error *error) {
    const char *paths[] = {options->certificate, options->private_key};
    for (int index = 0; index < 2; index++)
        if (access(paths[index], R_OK) != 0)
            return fail_with(error, "%s: %s", paths[index], strerror(errno));
    SSL_CTX *trial = must(SSL_CTX_new(TLS_server_method()));
    SSL_CTX_set_default_passwd_cb_userdata(trial, "");
    const bool is_sound =
        (SSL_CTX_use_certificate_chain_file(trial, paths[0]) == 1 ||
         fail_with(error, "%s: this is no PEM certificate that can be used", paths[0])) &&
        ((SSL_CTX_use_PrivateKey_file(trial, paths[1], SSL_FILETYPE_PEM) == 1 &&
          SSL_CTX_check_private_key(trial) == 1) ||
         fail_with(error, "%s: this is not the key of %s, as PEM without a password", paths[1], paths[0]));
    SSL_CTX_free(trial);
    return is_sound;
}

static void allow_files(uint32_t clients) {
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) != 0 || files.rlim_cur >= clients + SPARE_FILES)
        return;
    files.rlim_cur = files.rlim_max < clients + SPARE_FILES ? files.rlim_max : clients + SPARE_FILES;
    if (setrlimit(RLIMIT_NOFILE, &files) != 0 || files.rlim_cur < clients + SPARE_FILES)
        say("the limit on open files leaves no room for %u clients; see 'ulimit -n'", clients);
}

static bool listen_on(network *self, const server_options *options, vxs_error *error) {
    static const struct lws_protocols protocols[] = {
        {"voxspan", handle, sizeof(connection), .rx_buffer_size = 4096, .tx_packet_size = 2 * FRAGMENT_BYTES}, {0}};
    static const lws_retry_bo_t pings = {.secs_since_valid_ping = 60, .secs_since_valid_hangup = 120};
    const struct lws_context_creation_info setup = {
        .iface = options->host,
        .port = (int)options->port,
        .protocols = protocols,
        .ssl_cert_filepath = options->certificate,
        .ssl_private_key_filepath = options->private_key,
        .alpn = "http/1.1",
        .retry_and_idle_policy = &pings,
        .timeout_secs = 10,
        .gid = -1,
        .uid = -1,
        .user = self,
        .options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS | LWS_SERVER_OPTION_FAIL_UPON_UNABLE_TO_BIND |
                   (options->certificate ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0) |
                   (strchr(options->host, ':') ? 0 : LWS_SERVER_OPTION_DISABLE_IPV6),
    };
    lws_set_log_level(0, NULL);
    self->context = lws_create_context(&setup);
    errno = 0;
    self->vhost = self->context ? lws_create_vhost(self->context, &setup) : NULL;
    return (self->vhost && lws_get_vhost_listen_port(self->vhost) > 0) ||
           fail_with(error, "cannot listen on %s, port %u: %s", options->host, options->port,
                     errno == EADDRINUSE || errno == EACCES ? strerror(errno) : "this machine has no such address");
}

network *network_start(site *served, vxs_error *error) {
    const server_options *options = &served->options;
    network *self = must(calloc(1, sizeof *self));
    self->served = served;
    allow_files(options->limits.clients);
    if ((self->routes = routes_create(served, error)) && (!options->certificate || check_certificate(options, error)) &&
        listen_on(self, options, error))
        return self;
    network_destroy(self);
    return NULL;
}

void network_destroy(network *self) {
    if (!self)
        return;
    if (self->context) {
        lws_sul_cancel(&self->alarm);
        lws_context_destroy(self->context);
    }
    routes_destroy(self->routes);
    free(self);
}

uint32_t network_get_port(const network *self) {
    return (uint32_t)lws_get_vhost_listen_port(self->vhost);
}

void network_wake(void *self) {
    lws_cancel_service(((network *)self)->context);
}

/// The library runs its timers before it waits, and so would sleep on.
static void ring(lws_sorted_usec_list_t *alarm) {
    network_wake(alarm);
}

void network_serve(network *self, int64_t deadline) {
    for (size_t index = 0; index < self->served->client_count; index++)
        pace(self->served->clients[index]);
    const int64_t wait = deadline - clock_now();
    // It rounds its waits down to milliseconds, and would spin through the last.
    if (wait > 0)
        lws_sul_schedule(self->context, 0, &self->alarm, ring, wait < MILLISECOND ? MILLISECOND + 100 : wait);
    lws_service(self->context, wait > 0 ? 0 : -1);
}
