// The practice server: that of `voxspan serve`, on a thread, with its database in memory.
#include "server/server.h"
#include "studio/state.h"

#include <stdlib.h>

enum { CREATURES = 4 };

typedef struct practice {
    vxs_world *world;
    vxs_catalog *catalog;
    server *server;
    pthread_t thread;
    atomic_bool is_stopping;
} practice;

static bool is_stopping(void *self) {
    return atomic_load(&((practice *)self)->is_stopping);
}

static void *run(void *self) {
    server_run(((practice *)self)->server, is_stopping, self);
    return NULL;
}

void practice_destroy(practice *self) {
    if (!self)
        return;
    if (self->server) {
        atomic_store(&self->is_stopping, true);
        pthread_join(self->thread, NULL);
        server_destroy(self->server);
    }
    vxs_catalog_destroy(self->catalog);
    vxs_world_destroy(self->world);
    free(self);
}

static bool start(const studio *owner, practice *self, blob *world_file, const vxs_runtime *runtime, vxs_error *error) {
    const server_options options = {
        .world = self->world,
        .world_file = world_file,
        .catalog = self->catalog,
        .catalog_path = owner->options.catalog_path,
        .runtime = runtime,
        .host = owner->options.host,
        .origins = {owner->origins[0], owner->origins[1]},
        .origin_count = 2,
        .checks_host = true,
        .rules = VXS_RULE_OWNERS,
        .creatures = CREATURES,
        .needs_no_creatures = true,
        .limits = SERVER_LIMITS_DEFAULT,
    };
    self->server = server_start(&options, error);
    if (!self->server)
        return false;
    // It fails only for lack of the system's resources.
    must(pthread_create(&self->thread, NULL, run, self) == 0 ? self : NULL);
    return true;
}

static bool is_like(const practice *a, const practice *b) {
    return a && vxs_world_get_info(a->world).hash == vxs_world_get_info(b->world).hash &&
           vxs_catalog_get_info(a->catalog).hash == vxs_catalog_get_info(b->catalog).hash;
}

json_t *op_play(studio *self, task *doing) {
    if (!self->options.catalog_path || doing->result->catalog)
        return task_fail_with_code(doing, NULL, "to build, start the studio on a level, with --catalog FILE");
    const vxs_runtime runtime = task_get_runtime(self, doing);
    blob *file = doing->result->world;
    practice *next = must(calloc(1, sizeof *next));
    vxs_error error;
    const bool is_ready =
        vxs_world_load(file->bytes, file->size, &runtime, &next->world, &error) == VXS_OK &&
        vxs_catalog_open(self->options.catalog_path, next->world, &runtime, &next->catalog, &error) == VXS_OK &&
        (is_like(self->practice, next) || start(self, next, file, &runtime, &error));
    practice *spare = next->server ? self->practice : next;
    self->practice = next->server ? next : self->practice;
    practice_destroy(spare);
    return is_ready ? json_pack("{ss}", "address", server_get_address(self->practice->server))
                    : task_fail(doing, &error);
}
