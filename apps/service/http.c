#include "service/http.h"

#include "service/page.h"

#include <arpa/inet.h>
#include <string.h>
#include <strings.h>

enum { CHUNK_BYTES = 32 << 10, STALL_SECONDS = 30 };

static const char binary_type[] = "application/octet-stream";

response response_of_text(unsigned status, const char *text) {
    return (response){status, "text/plain; charset=utf-8", text, .size = strlen(text)};
}

response response_of_blob(blob *body) {
    return (response){HTTP_STATUS_OK, binary_type, body->bytes, body->size, .held = blob_hold(body)};
}

response response_of_file(const char *path) {
    response made = {HTTP_STATUS_OK, .type = binary_type};
    made.file = open_regular(path, &made.size);
    return made.file >= 0 ? made : (response){0};
}

response response_without_token(void) {
    return response_of_text(HTTP_STATUS_UNAUTHORIZED, "This needs a valid token: add ?token=TOKEN.\n");
}

void response_release(response *sent) {
    if (sent->status && !sent->bytes)
        close(sent->file);
    blob_release(sent->held);
    *sent = (response){0};
}

/// False if it is missing or too long.
static bool get_header(struct lws *socket, enum lws_token_indexes name, char text[HEADER_BYTES_MAX]) {
    return lws_hdr_copy(socket, text, HEADER_BYTES_MAX, name) > 0;
}

bool http_get_argument(struct lws *socket, const char *name, char *text, size_t capacity) {
    const size_t length = strlen(name);
    for (int index = 0; lws_hdr_fragment_length(socket, WSI_TOKEN_HTTP_URI_ARGS, index) > 0; index++) {
        if (lws_hdr_copy_fragment(socket, text, (int)capacity, WSI_TOKEN_HTTP_URI_ARGS, index) > 0 &&
            strncmp(text, name, length) == 0 && text[length] == '=') {
            memmove(text, text + length + 1, strlen(text + length));
            return true;
        }
    }
    return false;
}

bool http_get_token(struct lws *socket, char token[HEADER_BYTES_MAX]) {
    if (!get_header(socket, WSI_TOKEN_HTTP_AUTHORIZATION, token) || strncasecmp(token, "Bearer ", 7) != 0)
        return http_get_argument(socket, "token", token, HEADER_BYTES_MAX);
    memmove(token, token + 7, strlen(token + 6));
    return true;
}

/// How much of a listed origin a browser sends: no slash, and no port if it is the scheme's own.
static size_t measure_origin(const char *listed) {
    const char *usual = strncmp(listed, "https", 5) == 0 ? ":443" : ":80";
    const size_t length = strlen(listed) - (listed[strlen(listed) - 1] == '/'), port = strlen(usual);
    return strncmp(listed + length - port, usual, port) == 0 ? length - port : length;
}

/// False unless the request comes from a page of one of the other sites that are let in.
static bool get_listed_origin(const http_site *self, struct lws *socket, char origin[HEADER_BYTES_MAX]) {
    if (!get_header(socket, WSI_TOKEN_ORIGIN, origin))
        return false;
    for (uint32_t index = 0; index < self->origin_count; index++) {
        const size_t length = measure_origin(self->origins[index]);
        if (strlen(origin) == length && strncasecmp(origin, self->origins[index], length) == 0)
            return true;
    }
    return false;
}

/// Only browsers send an Origin, and for a WebSocket they always do.
static bool is_origin_welcome(const http_site *self, struct lws *socket) {
    const char *scheme = self->is_secure ? "https://" : "http://";
    char origin[HEADER_BYTES_MAX] = "", host[HEADER_BYTES_MAX];
    return !lws_hdr_total_length(socket, WSI_TOKEN_ORIGIN) || get_listed_origin(self, socket, origin) ||
           (get_header(socket, WSI_TOKEN_HOST, host) && strncasecmp(origin, scheme, strlen(scheme)) == 0 &&
            strcasecmp(origin + strlen(scheme), host) == 0);
}

/// With any port, as one may be forwarded.
static bool is_host_welcome(const http_site *self, struct lws *socket) {
    char host[HEADER_BYTES_MAX];
    if (!self->checks_host)
        return true;
    if (!get_header(socket, WSI_TOKEN_HOST, host))
        return false;
    char *colon = strrchr(host, ':');
    if (colon && !colon[1 + strspn(colon + 1, "0123456789")])
        *colon = '\0';
    struct in_addr address;
    return inet_pton(AF_INET, host, &address) == 1 || strcasecmp(host, "localhost") == 0 || strcmp(host, "[::1]") == 0;
}

static response refuse_host(void) {
    return response_of_text(HTTP_STATUS_FORBIDDEN, "This Host is not served. Use the address that voxspan printed.\n");
}

static const char *guess_type(const char *name) {
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".txt", "text/plain; charset=utf-8"},
        {".wasm", "application/wasm"},
        {".json", "application/json"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
    };
    const char *dot = strrchr(name, '.');
    for (size_t index = 0; dot && index < sizeof types / sizeof *types; index++)
        if (strcmp(dot, types[index][0]) == 0)
            return types[index][1];
    return binary_type;
}

static response find_page_file(const char *path) {
    const bool is_front = strcmp(path, "/") == 0;
    const char *name = is_front ? "index.html" : path + (*path == '/');
    for (const page_file *file = page_files; file->name; file++)
        if (strcmp(name, file->name) == 0)
            return (response){HTTP_STATUS_OK, guess_type(name), file->start,
                              .size = (uintptr_t)file->end - (uintptr_t)file->start};
    return is_front ? response_of_text(HTTP_STATUS_OK,
                                       "This voxspan was built without the studio's page. Run ./dev build in its "
                                       "source folder,\nor give CMake -DVOXSPAN_PAGE=FOLDER, with the folder that "
                                       "'node studio/build.js' writes.\n")
                    : (response){0};
}

response http_route(const http_site *self, struct lws *socket, const char *path) {
    if (!is_host_welcome(self, socket))
        return refuse_host();
    if (!lws_hdr_total_length(socket, WSI_TOKEN_GET_URI) && !lws_hdr_total_length(socket, WSI_TOKEN_HEAD_URI))
        return response_of_text(HTTP_STATUS_METHOD_NOT_ALLOWED, "Only GET and HEAD are served.\n");
    if (strcmp(path, "/ws") == 0)
        return response_of_text(426, "This is a WebSocket.\n");
    return strcmp(path, "/mode") == 0 ? response_of_text(HTTP_STATUS_OK, self->mode) : find_page_file(path);
}

response http_judge_upgrade(const http_site *self, struct lws *socket, const char *protocol) {
    char path[HEADER_BYTES_MAX];
    if (!is_host_welcome(self, socket))
        return refuse_host();
    if (strcasecmp(protocol, "websocket") != 0)
        return response_of_text(HTTP_STATUS_BAD_REQUEST, "This server speaks HTTP/1.1 and WebSockets.\n");
    if (!get_header(socket, WSI_TOKEN_GET_URI, path) || strcmp(path, "/ws") != 0)
        return response_of_text(HTTP_STATUS_NOT_FOUND, "The WebSocket is at /ws.\n");
    if (!is_origin_welcome(self, socket))
        return response_of_text(HTTP_STATUS_FORBIDDEN, self->checks_host
                                                           ? "Pages of this Origin may not connect.\n"
                                                           : "Pages of this Origin may not connect; see --origin.\n");
    return (response){0};
}

bool http_write_head(const http_site *self, struct lws *socket, const response *made, bool whole) {
    char origin[HEADER_BYTES_MAX], buffer[LWS_PRE + 2048], *head = buffer + LWS_PRE;
    const bool is_shared = get_listed_origin(self, socket, origin);
    // Loaders of glTF fetch a file's own textures from blob: and data: addresses.
    const int size =
        snprintf(head, sizeof buffer - LWS_PRE,
                 "HTTP/1.1 %u %s\r\nContent-Type: %s\r\nContent-Length: %zu\r\nConnection: close\r\n"
                 "Cache-Control: no-store\r\nReferrer-Policy: no-referrer\r\n"
                 "Content-Security-Policy: default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; "
                 "style-src 'self'; img-src 'self' blob: data:; connect-src 'self' blob: data:%s%s; "
                 "worker-src 'self'; font-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'\r\n"
                 "X-Content-Type-Options: nosniff\r\n%s%s%s%s\r\n%s",
                 made->status, made->status == HTTP_STATUS_OK ? "OK" : "Refused", made->type, made->size,
                 self->other_sources ? " " : "", self->other_sources ? self->other_sources : "",
                 made->status == HTTP_STATUS_UNAUTHORIZED ? "WWW-Authenticate: Bearer\r\n" : "",
                 is_shared ? "Access-Control-Allow-Origin: " : "", is_shared ? origin : "", is_shared ? "\r\n" : "",
                 whole ? made->bytes : "");
    return lws_write(socket, (unsigned char *)head, (size_t)size, LWS_WRITE_HTTP_HEADERS) == size;
}

bool http_write_body(struct lws *socket, response *sent) {
    unsigned char buffer[LWS_PRE + CHUNK_BYTES];
    const size_t size = sent->size < CHUNK_BYTES ? sent->size : CHUNK_BYTES;
    if (!size) // The library calls only once it has sent all that it kept.
        return false;
    if (sent->bytes) {
        memcpy(buffer + LWS_PRE, sent->bytes, size);
        sent->bytes += size;
    } else if (read(sent->file, buffer + LWS_PRE, size) != (ssize_t)size) {
        return false;
    }
    sent->size -= size;
    lws_set_timeout(socket, PENDING_TIMEOUT_HTTP_CONTENT, STALL_SECONDS);
    lws_callback_on_writable(socket);
    return lws_write(socket, buffer + LWS_PRE, size, LWS_WRITE_HTTP) >= 0;
}
