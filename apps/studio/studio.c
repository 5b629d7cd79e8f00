// The studio's life, its loop and its routes.
#include "studio/state.h"
#include "studio/triangles.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { POLL_TIME = 100 * MILLISECOND, GOODBYE_TIME = SECOND };
/// Under those that systems hand out themselves.
enum { OWN_PORT_FIRST = 20000, OWN_PORTS = 10000 };

static bool has_token(const studio *self, struct lws *socket) {
    char token[HEADER_BYTES_MAX];
    uint8_t digest[DIGEST_BYTES];
    if (!http_get_token(socket, token))
        return false;
    token_digest(token, digest);
    return digests_match(digest, self->token_digest);
}

static response admit(void *user, struct lws *socket) {
    const studio *self = user;
    if (!has_token(self, socket))
        return response_without_token();
    return self->is_stopping || self->page_count == STUDIO_PAGES_MAX
               ? response_of_text(HTTP_STATUS_SERVICE_UNAVAILABLE, "The studio has too many pages, or is stopping.\n")
               : (response){0};
}

static response get_mesh(result *baked) {
    const vxs_geometry none = {0};
    if (!baked->triangles)
        baked->triangles = triangles_pack(baked->scene ? &vxs_scene_file_get_scene(baked->scene)->geometry : &none);
    return baked->triangles
               ? response_of_blob(baked->triangles)
               : response_of_text(HTTP_STATUS_REQ_ENTITY_TOO_LARGE, "The scene has too many triangles to show.\n");
}

static response route(void *user, struct lws *socket, const char *path) {
    const studio *self = user;
    const bool is_world = strcmp(path, "/world") == 0, is_catalog = strcmp(path, "/catalog") == 0;
    if (!is_world && !is_catalog && strcmp(path, "/mesh") != 0)
        return (response){0};
    if (!has_token(self, socket))
        return response_without_token();
    char hash[HEADER_BYTES_MAX];
    result *baked = http_get_argument(socket, "hash", hash, sizeof hash) ? results_find(self, hash) : NULL;
    if (!baked || (is_catalog && !baked->catalog))
        return response_of_text(HTTP_STATUS_NOT_FOUND, "No recent bake has that hash.\n");
    return is_world ? response_of_blob(baked->world) : is_catalog ? response_of_blob(baked->catalog) : get_mesh(baked);
}

static bool check_readable(const char *path, vxs_error *error) {
    size_t size;
    const int file = open_regular(path, &size);
    if (file < 0)
        return fail_with(error, "%s: cannot read: %s", path,
                         errno == ESPIPE ? "it is a pipe or a device" : strerror(errno));
    close(file);
    return true;
}

/// The real path of the folder that a file is in, or would be. The caller frees it. NULL if there is none.
static char *find_folder(const char *path) {
    char *copy = must(strdup(path)), *folder = realpath(dirname(copy), NULL);
    free(copy);
    return folder;
}

static bool check_folder(const char *path, vxs_error *error) {
    char *folder = find_folder(path);
    const bool is_there = folder;
    free(folder);
    return is_there || fail_with(error, "%s: there is no such folder to make it in", path);
}

/// Only the importers know which files are meshes. The desk keeps what they read.
static bool check_mesh(studio *self, vxs_error *error) {
    vxs_scene_file *opened;
    const vxs_status status = vxs_desk_open_scene(self->desk, (vxs_draft){.path = self->options.path}, &opened, error);
    vxs_scene_file_destroy(opened);
    return status != VXS_UNSUPPORTED;
}

static bool open_document(studio *self, vxs_error *error) {
    const char *path = self->options.path, *name = document_get_name(path);
    if (self->options.is_planet && !*path) {
        self->document = document_read(path, KIND_PLANET);
        return true;
    }
    const bool can_be_made = vxs_file_is_volume(path) || vxs_planet_file_get_kind(path) == VXS_PLANET_FILE_SAVED;
    const bool is_new = can_be_made && access(path, F_OK) != 0 && errno == ENOENT;
    if (!(is_new ? check_folder(path, error) : check_readable(path, error)) ||
        (self->options.catalog_path && !check_readable(self->options.catalog_path, error)))
        return false;
    if (!is_utf8(name))
        return fail_with(error, "%s: the name is not UTF-8; rename the file", path);
    const document_kind kind = self->options.is_planet ? KIND_PLANET : document_guess_kind(path);
    if (kind == KIND_MESH && strpbrk(name, "\\\b\f\n\r\t"))
        return fail_with(error, "%s: no scene can name a file with a backslash, a tab or a line break; rename it",
                         path);
    self->document = document_read(path, kind);
    return kind != KIND_MESH || check_mesh(self, error);
}

/// A browser keeps unsaved work by port, so a file that is opened again must get the same one.
static listener *listen_for_file(const char *path, listener_setup setup, vxs_error *error) {
    char *whole = realpath(path, NULL), *folder = *path ? find_folder(whole ? whole : path) : NULL;
    const char *name = document_get_name(whole ? whole : path);
    const uint64_t seed = folder ? XXH3_64bits(folder, strlen(folder)) : 0;
    setup.port = OWN_PORT_FIRST + (uint32_t)(XXH3_64bits_withSeed(name, strlen(name), seed) % OWN_PORTS);
    free(folder);
    free(whole);
    vxs_error taken;
    listener *own = listener_start(&setup, &taken);
    setup.port = 0;
    return own ? own : listener_start(&setup, error);
}

static bool start_listening(studio *self, vxs_error *error) {
    const char *host = self->options.host;
    // The practice server takes any free port, long after the page has loaded.
    snprintf(self->practice_sources, sizeof self->practice_sources, "http://%s:* ws://%s:*", host, host);
    const listener_setup setup = {
        .host = host,
        .port = self->options.port,
        .site = {.mode = "studio", .other_sources = self->practice_sources, .checks_host = true},
        .calls = {route, admit, page_greet, page_receive, page_send, page_part},
        .user = self,
    };
    char token[TOKEN_LENGTH + 1];
    if (!token_draw(token))
        return fail_with(error, "the system has no random numbers");
    token_digest(token, self->token_digest);
    self->listener = setup.port == STUDIO_PORT_OF_FILE ? listen_for_file(self->options.path, setup, error)
                                                       : listener_start(&setup, error);
    if (!self->listener)
        return false;
    const uint32_t port = listener_get_port(self->listener);
    snprintf(self->origins[0], sizeof self->origins[0], "http://%s:%u", host, port);
    snprintf(self->origins[1], sizeof self->origins[1], "http://localhost:%u", port);
    snprintf(self->address, sizeof self->address, "%s/?token=%s", self->origins[0], token);
    return true;
}

studio *studio_start(const studio_options *options, vxs_error *error) {
    studio *self = must(calloc(1, sizeof *self));
    self->options = *options;
    self->desk_lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    if (vxs_desk_create(&self->desk, error) != VXS_OK || vxs_baker_create(NULL, NULL, &self->baker, error) != VXS_OK ||
        !open_document(self, error) || !start_listening(self, error)) {
        studio_destroy(self);
        return NULL;
    }
    for (lane each = 0; each < LANES; each++)
        self->lanes[each] = worker_start(&(worker_setup){tasks_work, self, false, listener_wake, self->listener});
    return self;
}

const char *studio_get_address(const studio *self) {
    return self->address;
}

void studio_run(studio *self, bool (*is_stopping)(void *asker), void *asker) {
    for (int64_t due = clock_now(); !is_stopping(asker);) {
        listener_serve(self->listener, due);
        for (lane each = 0; each < LANES; each++)
            tasks_end(self, worker_collect(self->lanes[each]));
        if (clock_now() >= due) {
            watch_poll(self, clock_now());
            due = clock_now() + POLL_TIME;
        }
    }
}

static void say_goodbye(studio *self) {
    self->is_stopping = true;
    for (size_t index = 0; index < self->page_count; index++)
        page_cancel_tasks(self->pages[index]);
    for (lane each = 0; each < LANES; each++)
        tasks_end(self, worker_stop(self->lanes[each]));
    for (size_t index = 0; index < self->page_count; index++)
        page_dismiss(self->pages[index], LWS_CLOSE_STATUS_GOINGAWAY);
    for (const int64_t end = clock_now() + GOODBYE_TIME; self->page_count && clock_now() < end;)
        listener_serve(self->listener, end);
}

void studio_destroy(studio *self) {
    say_goodbye(self);
    practice_destroy(self->practice);
    listener_destroy(self->listener);
    for (size_t index = 0; index < STUDIO_RESULTS_KEPT; index++)
        result_release(self->recent[index]);
    blob_release(self->document.text);
    vxs_baker_destroy(self->baker);
    vxs_desk_destroy(self->desk);
    pthread_mutex_destroy(&self->desk_lock);
    free(self);
}
