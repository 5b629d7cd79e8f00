#include "service/listener.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

struct listener {
    lws_sorted_usec_list_t alarm; ///< First, for its callback.
    struct lws_context *context;
    struct lws_vhost *vhost;
    listener_setup setup;
};

/// The library's own memory for a connection, of HTTP and then of its WebSocket.
typedef struct connection {
    response response;
    void *peer;
} connection;

static bool admit(const listener_setup *setup, struct lws *socket, const char *protocol) {
    response refusal = http_judge_upgrade(&setup->site, socket, protocol);
    if (!refusal.status)
        refusal = setup->calls.admit(setup->user, socket);
    if (!refusal.status)
        return true;
    if (setup->refusals)
        ++*setup->refusals;
    http_write_head(&setup->site, socket, &refusal, true);
    return false;
}

static bool respond(const listener_setup *setup, struct lws *socket, const char *path, response *made) {
    response_release(made);
    *made = http_route(&setup->site, socket, path);
    if (!made->status)
        *made = setup->calls.route(setup->user, socket, path);
    if (!made->status)
        *made = response_of_text(HTTP_STATUS_NOT_FOUND, "There is no such page.\n");
    const bool has_body = lws_hdr_total_length(socket, WSI_TOKEN_GET_URI);
    if (!http_write_head(&setup->site, socket, made, made->status == HTTP_STATUS_METHOD_NOT_ALLOWED) || !has_body)
        return false;
    lws_callback_on_writable(socket);
    return true;
}

/// False closes the connection.
static bool dispatch(const listener_setup *setup, struct lws *socket, enum lws_callback_reasons reason, connection *own,
                     void *in, size_t size) {
    switch (reason) {
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return admit(setup, socket, in);
    case LWS_CALLBACK_HTTP:
        return respond(setup, socket, in, &own->response);
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return own && http_write_body(socket, &own->response);
    case LWS_CALLBACK_HTTP_DROP_PROTOCOL:
    case LWS_CALLBACK_CLOSED_HTTP:
        if (own)
            response_release(&own->response);
        return true;
    case LWS_CALLBACK_ESTABLISHED:
        return (own->peer = setup->calls.greet(setup->user, socket));
    case LWS_CALLBACK_RECEIVE:
        if (own->peer)
            setup->calls.receive(setup->user, own->peer, size ? in : "", size);
        return true;
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return own->peer && setup->calls.send(setup->user, own->peer);
    case LWS_CALLBACK_CLOSED:
        if (own && own->peer) {
            setup->calls.part(setup->user, own->peer);
            own->peer = NULL;
        }
        return true;
    default:
        return true;
    }
}

static int handle(struct lws *socket, enum lws_callback_reasons reason, void *data, void *in, size_t size) {
    const listener *self = lws_context_user(lws_get_context(socket));
    return dispatch(&self->setup, socket, reason, data, in, size) ? 0 : -1;
}

/// The library's own messages would name neither the file nor the cause.
static bool check_certificate(const listener_setup *options, vxs_error *error) {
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

static bool listen_on(listener *self, vxs_error *error) {
    const listener_setup *options = &self->setup;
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

listener *listener_start(const listener_setup *setup, vxs_error *error) {
    listener *self = must(calloc(1, sizeof *self));
    self->setup = *setup;
    self->setup.site.is_secure = setup->certificate;
    signal(SIGPIPE, SIG_IGN);
    if ((!setup->certificate || check_certificate(setup, error)) && listen_on(self, error))
        return self;
    listener_destroy(self);
    return NULL;
}

void listener_destroy(listener *self) {
    if (self && self->context) {
        lws_sul_cancel(&self->alarm);
        lws_context_destroy(self->context);
    }
    free(self);
}

uint32_t listener_get_port(const listener *self) {
    return (uint32_t)lws_get_vhost_listen_port(self->vhost);
}

void listener_wake(void *self) {
    lws_cancel_service(((listener *)self)->context);
}

/// The library runs its timers before it waits, and so would sleep on.
static void ring(lws_sorted_usec_list_t *alarm) {
    listener_wake(alarm);
}

void listener_serve(listener *self, int64_t deadline) {
    const int64_t wait = deadline - clock_now();
    // It rounds its waits down to milliseconds, and would spin through the last.
    if (wait > 0)
        lws_sul_schedule(self->context, 0, &self->alarm, ring, wait < MILLISECOND ? MILLISECOND + 100 : wait);
    lws_service(self->context, wait > 0 ? 0 : -1);
}
