// Reading an HTTP request, and answering it.
#ifndef SERVICE_HTTP_H
#define SERVICE_HTTP_H

#include "service/basics.h"

#include <libwebsockets.h>

enum { HEADER_BYTES_MAX = 320 };

/// What a server says of itself, and whom it lets in.
typedef struct http_site {
    const char *mode;          ///< What /mode answers.
    const char *other_sources; ///< What its page may connect to, besides the site: a part of a content security policy.
    const char *const *origins; ///< Of the other sites whose pages may connect.
    uint32_t origin_count;
    bool is_secure;
    bool checks_host; ///< It answers only to addresses and localhost, so no other site can point its name at it.
} http_site;

typedef struct response {
    unsigned status; ///< 0: there is none.
    const char *type;
    const char *bytes; ///< Those that are left. NULL: they come from `file`.
    size_t size;
    blob *held; ///< If they were made for it.
    int file;
} response;

response response_of_text(unsigned status, const char *text);

/// It holds `body`.
response response_of_blob(blob *body);

/// Its status is 0 unless that is a regular file.
response response_of_file(const char *path);
response response_without_token(void);
void response_release(response *sent);

/// The value of `name` in the address's query. False if it is missing, or does not fit.
bool http_get_argument(struct lws *socket, const char *name, char *text, size_t capacity);

/// From the Authorization header, or else from the query.
bool http_get_token(struct lws *socket, char token[HEADER_BYTES_MAX]);

/// What does not depend on the server: refusals, the page's files and /mode.
response http_route(const http_site *self, struct lws *socket, const char *path);

/// A refusal, or no response.
response http_judge_upgrade(const http_site *self, struct lws *socket, const char *protocol);

/// `whole` puts the body, which must be short text, in the same write.
bool http_write_head(const http_site *self, struct lws *socket, const response *made, bool whole);

/// The next part. False at the end, or if it fails.
bool http_write_body(struct lws *socket, response *sent);

#endif
