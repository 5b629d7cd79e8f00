// What the parts of the studio share. It is the main thread's, except where it says otherwise.
#ifndef STUDIO_STATE_H
#define STUDIO_STATE_H

#include "requests/request.h"
#include "service/listener.h"
#include "service/token.h"
#include "service/worker.h"
#include "studio/document.h"
#include "studio/studio.h"
#include "voxspan/host.h"

#include <pthread.h>

/// What one bake made. Tasks that hold it may read it on any thread.
typedef struct result {
    uint32_t holds;
    stamp world_hash, catalog_hash;
    blob *world;
    blob *catalog;         ///< NULL unless it is a catalog's.
    vxs_scene_file *scene; ///< NULL unless it is a scene's or a mesh's.
    blob *triangles;       ///< Made when they are first asked for.
} result;

typedef struct named_file {
    char *path;
    uint64_t stamp;
} named_file;

/// All zero is empty.
typedef struct watch_list {
    named_file *files;
    size_t count, capacity;
    uint64_t last_seen; ///< The sum of their stamps at the latest look.
} watch_list;

/// Each is a thread, so that a long bake holds up nothing else.
typedef enum lane { LANE_BAKE, LANE_SAVE, LANE_ORIGINS, LANE_PLAY, LANE_READ, LANE_TEXT, LANES } lane;

/// A request on its way.
typedef struct task {
    job job;
    lane lane;
    struct page *asker; ///< NULL once that has gone.
    atomic_bool is_cancelled;
    request asked;
    document_kind kind;
    blob *text; ///< A draft.
    result *result;
    watch_list named;
    stamp saved;
    const char *code; ///< Of its failure. May be NULL.
    blob *reply;
} task;

enum { OUTBOX_MAX = 4 * STUDIO_REQUESTS_MAX };

typedef struct page {
    struct lws *socket;
    enum lws_close_status farewell; ///< Once it is set, nothing more is taken from the page.
    blob *arriving;
    task *tasks[STUDIO_REQUESTS_MAX];
    size_t task_count;
    blob *outbox[OUTBOX_MAX];
    size_t outbox_count, sent_bytes;
    stamp known; ///< What it knows of the file.
    bool knows_writable;
    watch_list named;
    result *latest;
} page;

struct studio {
    studio_options options; ///< Any thread may read these four.
    char origins[2][32];
    char practice_sources[64];
    uint8_t token_digest[DIGEST_BYTES];
    char address[TOKEN_LENGTH + 48];
    listener *listener;
    bool is_stopping;
    document document;
    uint64_t polled_stamp;
    int64_t changed_at;
    uint32_t saves; ///< Those on their way.
    page *pages[STUDIO_PAGES_MAX];
    size_t page_count;
    result *recent[STUDIO_RESULTS_KEPT]; ///< The newest first.
    worker *lanes[LANES];
    pthread_mutex_t desk_lock;
    vxs_desk *desk;            ///< Under that lock.
    vxs_baker *baker;          ///< LANE_BAKE's.
    struct practice *practice; ///< LANE_PLAY's.
};

// pages.c

/// A listener's calls, whose `user` is the studio.
void *page_greet(void *self, struct lws *socket);
void page_receive(void *self, void *peer, const void *bytes, size_t size);
bool page_send(void *self, void *peer);
void page_part(void *self, void *peer);

/// Takes `message`.
void page_post(page *reader, blob *message);
void page_dismiss(page *gone, enum lws_close_status why);

/// But for its saves.
void page_cancel_tasks(const page *asker);

// tasks.c

void tasks_begin(studio *self, page *asker, const blob *message);

/// A worker's `work`.
void tasks_work(void *self, job *taken);

/// Replies to a list of tasks that are done, and frees them.
void tasks_end(studio *self, job *first);

/// For the library's long calls. They stop once the task is cancelled.
vxs_runtime task_get_runtime(const studio *self, task *doing);

/// These refuse the request, and return NULL.
json_t *task_fail(task *doing, const vxs_error *error);
json_t *task_fail_with_code(task *doing, const char *code, const char *message);

// The work of each lane. It returns the reply, or NULL once it has refused the request.

json_t *op_bake(studio *self, task *doing);
json_t *op_save(studio *self, task *doing);
json_t *op_origins(studio *self, task *doing);
json_t *op_play(studio *self, task *doing);
json_t *op_read(studio *self, task *doing);
json_t *op_text(studio *self, task *doing);

/// The parts of `op_save` for those kinds.
json_t *save_volume(studio *self, task *doing);
json_t *save_planet(studio *self, task *doing);

/// The parts of `op_read`: its reply without the stamp, or NULL.
json_t *read_volume(const studio *self, const document *file, vxs_error *error);
json_t *read_planet(const studio *self, const document *file, vxs_error *error);

json_t *base64_of(const void *bytes, size_t size);

/// The bytes at a key of the request. NULL once it has refused that.
blob *base64_take(task *doing, const char *key);

/// Whether the file is still `old`, and that is what the request's stamp stands for. Else it refuses the request.
bool save_may_replace(const studio *self, task *doing, const document *old);

/// Stops its server. NULL is ignored.
void practice_destroy(struct practice *self);

// drafts.c

/// Opens a task's text at the desk, and lists the files that it names. False or NULL once it has refused the request.
/// The caller destroys `grid`, an empty world, even then.
vxs_scene_file *draft_open_scene(studio *self, task *doing);
bool draft_open_catalog(studio *self, task *doing, vxs_world **grid, vxs_catalog **catalog);

// results.c

result *result_hold(result *shared);

/// NULL is ignored.
void result_release(result *shared);
void results_keep(studio *self, result *made);

/// By the hash of its world or of its catalog. NULL if there is none.
result *results_find(const studio *self, const char *hash);

// watch.c

/// Reads the file again, if it has changed.
void watch_refresh(studio *self);

/// Sends the file event.
void watch_tell(const studio *self, page *reader);

/// Looks at the files, and tells the pages of changes that have come to rest.
void watch_poll(studio *self, int64_t now);
void watch_list_clear(watch_list *list);

#endif
