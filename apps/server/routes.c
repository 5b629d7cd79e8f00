#include "server/routes.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { ASSET_NAME_BYTES_MAX = 4096 };

struct routes {
    site *served;
    void *world; ///< Its file as it was at the start, even if a new bake has replaced it.
    size_t world_size;
    blob *world_copy; ///< What `world` points into. NULL if that is a mapping.
    blob *catalog;
};

static bool map_world(routes *self, const char *path, vxs_error *error) {
    const int file = open_regular(path, &self->world_size);
    void *bytes = file >= 0 ? mmap(NULL, self->world_size, PROT_READ, MAP_PRIVATE, file, 0) : MAP_FAILED;
    if (bytes == MAP_FAILED)
        fail_with(error, "%s cannot be mapped, to be served: %s", path, strerror(errno));
    else
        self->world = bytes;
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
    if (served->options.world_file) {
        self->world_copy = blob_hold(served->options.world_file);
        self->world = self->world_copy->bytes;
        self->world_size = self->world_copy->size;
    } else if (map_world(self, served->options.world_path, error) &&
               !vxs_world_get_info(served->options.world).shared_bytes)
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

static user *authenticate(const routes *self, struct lws *socket) {
    char token[HEADER_BYTES_MAX];
    return http_get_token(socket, token) ? users_find_by_token(&self->served->users, token) : NULL;
}

response routes_admit(const routes *self, struct lws *socket) {
    const site *served = self->served;
    user *holder = authenticate(self, socket);
    if (!holder)
        return response_without_token();
    if (served->is_stopping || served->client_count >= served->options.limits.clients)
        return response_of_text(HTTP_STATUS_SERVICE_UNAVAILABLE, "The server is full, or is stopping.\n");
    if (holder->account.role != ROLE_OWNER && holder->connections >= CONNECTIONS_A_TOKEN_MAX)
        return response_of_text(429, "This token has too many connections.\n");
    lws_set_opaque_user_data(socket, holder);
    return (response){0};
}

static response get_health(const routes *self, struct lws *socket) {
    (void)socket;
    const char *fault = self->served->is_stopping       ? "stopping\n"
                        : self->served->ledger.is_stuck ? "the database cannot be written\n"
                                                        : NULL;
    return fault ? response_of_text(HTTP_STATUS_SERVICE_UNAVAILABLE, fault) : response_of_text(HTTP_STATUS_OK, "ok\n");
}

static response get_metrics(const routes *self, struct lws *socket) {
    (void)socket;
    blob *page = metrics_format(self->served);
    return (response){HTTP_STATUS_OK, "text/plain; version=0.0.4; charset=utf-8", page->bytes, page->size,
                      .held = page};
}

static response get_world(const routes *self, struct lws *socket) {
    (void)socket;
    return (response){HTTP_STATUS_OK, "application/octet-stream", self->world, .size = self->world_size};
}

static response get_catalog(const routes *self, struct lws *socket) {
    (void)socket;
    return self->catalog ? response_of_blob(self->catalog)
                         : response_of_text(HTTP_STATUS_NOT_FOUND, "This server has no catalog.\n");
}

static bool is_asset(const vxs_catalog *catalog, const char *name) {
    const vxs_piece_def *def;
    for (uint32_t index = 0; catalog && (def = vxs_catalog_get(catalog, index).def); index++)
        if ((def->model && strcmp(def->model, name) == 0) || (def->animation && strcmp(def->animation, name) == 0))
            return true;
    return false;
}

/// A name may as well be a clip's, or an engine's own, such as /Game/Wall. So none is read from the root.
static response get_asset(const routes *self, struct lws *socket) {
    const server_options *options = &self->served->options;
    char name[sizeof "name=" + ASSET_NAME_BYTES_MAX];
    if (!http_get_argument(socket, "name", name, sizeof name) || !is_asset(options->catalog, name))
        return response_of_text(HTTP_STATUS_NOT_FOUND, "The catalog has no model or animation of that name.\n");
    for (char *mark = name; (mark = strchr(mark, '\\'));)
        *mark = '/';
    const char *slash = strrchr(options->catalog_path, '/');
    blob *path = blob_make(options->catalog_path, slash ? (size_t)(slash + 1 - options->catalog_path) : 0);
    blob_append(&path, name, strlen(name));
    const response found = *name == '/' ? (response){0} : response_of_file(path->bytes);
    blob_release(path);
    return found.status ? found
                        : response_of_text(HTTP_STATUS_NOT_FOUND, "No file beside the catalog has that name.\n");
}

typedef enum audience { FOR_ALL, FOR_THIS_MACHINE, FOR_USERS } audience;

static const struct route {
    const char *path;
    response (*get)(const routes *self, struct lws *socket);
    audience audience; ///< A user may have any of them.
} table[] = {
    {"/health", get_health, FOR_ALL}, {"/metrics", get_metrics, FOR_THIS_MACHINE},
    {"/world", get_world, FOR_USERS}, {"/catalog", get_catalog, FOR_USERS},
    {"/asset", get_asset, FOR_USERS},
};

response routes_respond(const routes *self, struct lws *socket, const char *path) {
    for (const struct route *row = table; row < table + sizeof table / sizeof *table; row++) {
        if (strcmp(path, row->path) != 0)
            continue;
        const bool is_open = row->audience == FOR_ALL || (row->audience == FOR_THIS_MACHINE && self->served->is_local);
        return is_open || authenticate(self, socket) ? row->get(self, socket) : response_without_token();
    }
    return (response){0};
}
