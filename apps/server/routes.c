#include "server/routes.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/mman.h>
#include <sys/stat.h>

enum { HEADER_BYTES_MAX = 320, CHUNK_BYTES = 32 << 10, STALL_SECONDS = 30 };

struct routes {
    site *served;
    void *world; ///< Its file as it was at the start, even if a new bake has replaced it.
    size_t world_size;
    blob *world_copy; ///< What `world` points into. NULL if that is a mapping.
    blob *catalog;
};

static bool map_world(routes *self, const char *path, vxs_error *error) {
    struct stat found;
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    void *bytes = file >= 0 && fstat(file, &found) == 0
                      ? mmap(NULL, (size_t)found.st_size, PROT_READ, MAP_PRIVATE, file, 0)
                      : MAP_FAILED;
    if (bytes == MAP_FAILED) {
        fail_with(error, "%s cannot be mapped, to be served: %s", path, strerror(errno));
    } else {
        self->world = bytes;
        self->world_size = (size_t)found.st_size;
    }
    if (file >= 0)
        close(file);
    return self->world;
}

/// A mapping shows what is later written over the file, and faults if that is shorter. A mappable world runs that risk
/// anyway, and is too large to hold twice.
static void copy_world(routes *self) {
    self->world_copy = blob_make(self->world, self->world_size);
    munmap(self->world, self->world_size);
    self->world = self->world_copy->bytes;
}

routes *routes_create(site *served, vxs_error *error) {
    routes *self = must(calloc(1, sizeof *self));
    const vxs_catalog *catalog = served->options.catalog;
    self->served = served;
    if (map_world(self, served->options.world_path, error) && !vxs_world_get_info(served->options.world).shared_bytes)
        copy_world(self);
    if (self->world && (!catalog || vxs_catalog_save(catalog, blob_append, &self->catalog, error) == VXS_OK))
        return self;
    routes_destroy(self);
    return NULL;
}

void routes_destroy(routes *self) {
    if (!self)
        return;
    if (self->world && !self->world_copy)
        munmap(self->world, self->world_size);
    blob_release(self->world_copy);
    blob_release(self->catalog);
    free(self);
}

/// False if it is missing or too long.
static bool get_header(struct lws *socket, enum lws_token_indexes name, char text[HEADER_BYTES_MAX]) {
    return lws_hdr_copy(socket, text, HEADER_BYTES_MAX, name) > 0;
}

static user *authenticate(const routes *self, struct lws *socket) {
    char text[HEADER_BYTES_MAX];
    if (get_header(socket, WSI_TOKEN_HTTP_AUTHORIZATION, text) && strncasecmp(text, "Bearer ", 7) == 0)
        return users_find_by_token(&self->served->users, text + 7);
    for (int index = 0; lws_hdr_fragment_length(socket, WSI_TOKEN_HTTP_URI_ARGS, index) > 0; index++)
        if (lws_hdr_copy_fragment(socket, text, sizeof text, WSI_TOKEN_HTTP_URI_ARGS, index) > 0 &&
            strncmp(text, "token=", 6) == 0)
            return users_find_by_token(&self->served->users, text + 6);
    return NULL;
}

/// How much of a listed origin a browser sends: no slash, and no port if it is the scheme's own.
static size_t measure_origin(const char *listed) {
    const char *usual = strncmp(listed, "https", 5) == 0 ? ":443" : ":80";
    const size_t length = strlen(listed) - (listed[strlen(listed) - 1] == '/'), port = strlen(usual);
    return strncmp(listed + length - port, usual, port) == 0 ? length - port : length;
}

/// False unless the request comes from a page of one of the other sites that are let in.
static bool get_listed_origin(const routes *self, struct lws *socket, char origin[HEADER_BYTES_MAX]) {
    const server_options *options = &self->served->options;
    if (!get_header(socket, WSI_TOKEN_ORIGIN, origin))
        return false;
    for (const char *const *listed = options->origins; listed < options->origins + options->origin_count; listed++) {
        const size_t length = measure_origin(*listed);
        if (strlen(origin) == length && strncasecmp(origin, *listed, length) == 0)
            return true;
    }
    return false;
}

/// Only browsers send an Origin, and they always do.
static bool is_origin_welcome(const routes *self, struct lws *socket) {
    const char *scheme = self->served->options.certificate ? "https://" : "http://";
    char origin[HEADER_BYTES_MAX] = "", host[HEADER_BYTES_MAX];
    return !lws_hdr_total_length(socket, WSI_TOKEN_ORIGIN) || get_listed_origin(self, socket, origin) ||
           (get_header(socket, WSI_TOKEN_HOST, host) && strncasecmp(origin, scheme, strlen(scheme)) == 0 &&
            strcasecmp(origin + strlen(scheme), host) == 0);
}

static response plain(unsigned status, const char *text) {
    return (response){status, "text/plain; charset=utf-8", text, strlen(text), NULL};
}

static response refuse_token(void) {
    return plain(HTTP_STATUS_UNAUTHORIZED, "This needs a valid token: add ?token=TOKEN.\n");
}

/// `whole` puts the body, which must be short, in the same write.
static bool write_head(const routes *self, struct lws *socket, const response *made, bool whole) {
    char origin[HEADER_BYTES_MAX], buffer[LWS_PRE + 1024], *head = buffer + LWS_PRE;
    const bool is_shared = get_listed_origin(self, socket, origin);
    const int size = snprintf(head, sizeof buffer - LWS_PRE,
                              "HTTP/1.1 %u %s\r\nContent-Type: %s\r\nContent-Length: %zu\r\nConnection: close\r\n"
                              "Cache-Control: no-store\r\nReferrer-Policy: no-referrer\r\n"
                              "X-Content-Type-Options: nosniff\r\n%s%s%s%s\r\n%s",
                              made->status, made->status == HTTP_STATUS_OK ? "OK" : "Refused", made->type, made->size,
                              made->status == HTTP_STATUS_UNAUTHORIZED ? "WWW-Authenticate: Bearer\r\n" : "",
                              is_shared ? "Access-Control-Allow-Origin: " : "", is_shared ? origin : "",
                              is_shared ? "\r\n" : "", whole ? made->bytes : "");
    return lws_write(socket, (unsigned char *)head, (size_t)size, LWS_WRITE_HTTP_HEADERS) == size;
}

static response judge_upgrade(const routes *self, struct lws *socket, const char *protocol, const user *holder) {
    const site *served = self->served;
    char path[HEADER_BYTES_MAX];
    if (strcasecmp(protocol, "websocket") != 0)
        return plain(HTTP_STATUS_BAD_REQUEST, "This server speaks HTTP/1.1 and WebSockets.\n");
    if (!get_header(socket, WSI_TOKEN_GET_URI, path) || strcmp(path, "/ws") != 0)
        return plain(HTTP_STATUS_NOT_FOUND, "The WebSocket is at /ws.\n");
    if (!is_origin_welcome(self, socket))
        return plain(HTTP_STATUS_FORBIDDEN, "Pages of this Origin may not connect; see --origin.\n");
    if (!holder)
        return refuse_token();
    if (served->is_stopping || served->client_count >= served->options.limits.clients)
        return plain(HTTP_STATUS_SERVICE_UNAVAILABLE, "The server is full, or is stopping.\n");
    if (holder->account.role != ROLE_OWNER && holder->connections >= CONNECTIONS_A_TOKEN_MAX)
        return plain(429, "This token has too many connections.\n");
    return plain(HTTP_STATUS_OK, "");
}

int routes_admit(routes *self, struct lws *socket, const char *protocol) {
    user *holder = authenticate(self, socket);
    const response verdict = judge_upgrade(self, socket, protocol, holder);
    lws_set_opaque_user_data(socket, verdict.status == HTTP_STATUS_OK ? holder : NULL);
    if (verdict.status == HTTP_STATUS_OK)
        return 0;
    self->served->metrics.refused_connections++;
    write_head(self, socket, &verdict, true);
    return -1;
}

static response get_front(const routes *self) {
    (void)self;
    return plain(HTTP_STATUS_OK, "This is a voxspan server. Clients connect to the WebSocket at /ws?token=TOKEN.\n");
}

static response get_health(const routes *self) {
    return self->served->is_stopping       ? plain(HTTP_STATUS_SERVICE_UNAVAILABLE, "stopping\n")
           : self->served->ledger.is_stuck ? plain(HTTP_STATUS_SERVICE_UNAVAILABLE, "the database cannot be written\n")
                                           : plain(HTTP_STATUS_OK, "ok\n");
}

static response get_metrics(const routes *self) {
    blob *page = metrics_format(self->served);
    return (response){HTTP_STATUS_OK, "text/plain; version=0.0.4; charset=utf-8", page->bytes, page->size, page};
}

static response get_world(const routes *self) {
    return (response){HTTP_STATUS_OK, "application/octet-stream", self->world, self->world_size, NULL};
}

static response get_catalog(const routes *self) {
    return self->catalog
               ? (response){HTTP_STATUS_OK, "application/octet-stream", self->catalog->bytes, self->catalog->size, NULL}
               : plain(HTTP_STATUS_NOT_FOUND, "This server has no catalog.\n");
}

typedef enum audience { FOR_ALL, FOR_THIS_MACHINE, FOR_USERS } audience;

static const struct route {
    const char *path;
    response (*get)(const routes *self);
    audience audience; ///< A user may have any of them.
} table[] = {
    {"/", get_front, FOR_ALL},        {"/health", get_health, FOR_ALL},     {"/metrics", get_metrics, FOR_THIS_MACHINE},
    {"/world", get_world, FOR_USERS}, {"/catalog", get_catalog, FOR_USERS},
};

static response route(const routes *self, struct lws *socket, const char *path) {
    if (!lws_hdr_total_length(socket, WSI_TOKEN_GET_URI) && !lws_hdr_total_length(socket, WSI_TOKEN_HEAD_URI))
        return plain(HTTP_STATUS_METHOD_NOT_ALLOWED, "Only GET and HEAD are served.\n");
    for (const struct route *row = table; row < table + sizeof table / sizeof *table; row++) {
        if (strcmp(path, row->path) != 0)
            continue;
        const bool is_open = row->audience == FOR_ALL || (row->audience == FOR_THIS_MACHINE && self->served->is_local);
        return is_open || authenticate(self, socket) ? row->get(self) : refuse_token();
    }
    return strcmp(path, "/ws") == 0 ? plain(426, "This is a WebSocket.\n")
                                    : plain(HTTP_STATUS_NOT_FOUND, "There is no such page.\n");
}

int routes_respond(routes *self, struct lws *socket, const char *path, response *made) {
    response_release(made);
    *made = route(self, socket, path);
    const bool has_body = lws_hdr_total_length(socket, WSI_TOKEN_GET_URI);
    if (!write_head(self, socket, made, made->status == HTTP_STATUS_METHOD_NOT_ALLOWED) || !has_body)
        return -1;
    lws_callback_on_writable(socket);
    return 0;
}

int routes_send_body(struct lws *socket, response *sent) {
    unsigned char buffer[LWS_PRE + CHUNK_BYTES];
    const size_t size = sent->size < CHUNK_BYTES ? sent->size : CHUNK_BYTES;
    if (!size) // The library calls only once it has sent all that it kept.
        return -1;
    memcpy(buffer + LWS_PRE, sent->bytes, size);
    sent->bytes += size;
    sent->size -= size;
    lws_set_timeout(socket, PENDING_TIMEOUT_HTTP_CONTENT, STALL_SECONDS);
    lws_callback_on_writable(socket);
    return lws_write(socket, buffer + LWS_PRE, size, LWS_WRITE_HTTP) < 0 ? -1 : 0;
}

void response_release(response *sent) {
    blob_release(sent->held);
    *sent = (response){0};
}
