#include "server/searcher.h"

#include "server/ledger.h"
#include "voxspan/sync.h"

#include <stdlib.h>
#include <string.h>

/// A copy that falls so many deltas behind is given up, and is loaded afresh for the next search.
enum { ERRANDS_MAX = 16384 };

typedef enum errand_kind { ERRAND_LOAD, ERRAND_APPLY, ERRAND_ASK } errand_kind;

typedef struct errand {
    job job;
    errand_kind kind;
    uint64_t instance;
    blob *bytes; ///< A save, a delta, or the reply.
    request asked;
    uint32_t client;
    user *payer; ///< Its time counts even if the client has gone.
    bool is_owners;
    uint64_t serial, epoch;
    int64_t time_taken;
    bool has_failed; ///< The copy is no longer sound.
} errand;

typedef struct searcher {
    worker *thread;
    size_t errands;
    uint64_t epoch; ///< The failures of the disk so far.
    atomic_bool is_stopping;
    // The rest is the thread's own.
    vxs_runtime runtime;
    responder *answers;
    search_limits limits;
    json_t *unsound; ///< Why an instance's copy is, by its number.
} searcher;

static bool goes_on(void *data, double fraction) {
    (void)fraction;
    return !atomic_load(&((searcher *)data)->is_stopping);
}

static void mirror(searcher *self, errand *task, const char *name) {
    vxs_instance *copy;
    vxs_error error;
    if (task->kind == ERRAND_LOAD)
        json_object_del(self->unsound, name);
    vxs_status status = responder_get_instance(self->answers, task->instance, &copy, &error);
    if (status == VXS_OK) {
        vxs_instance_set_budget(copy, ROOM_BUDGET);
        status = (task->kind == ERRAND_LOAD ? vxs_instance_load : vxs_instance_apply)(copy, task->bytes->bytes,
                                                                                      task->bytes->size, NULL, &error);
    }
    task->has_failed = status != VXS_OK;
    if (task->has_failed && !json_object_get(self->unsound, name))
        must(json_object_set_new(self->unsound, name, json_string(vxs_status_name(status))) == 0 ? self : NULL);
}

static void answer(searcher *self, errand *task, const char *name) {
    const int64_t start = clock_now();
    const char *unsound = json_string_value(json_object_get(self->unsound, name));
    self->limits.may_replace_profiles = task->is_owners;
    responder_limit_searches(self->answers, &self->limits);
    if (unsound)
        request_refuse(&task->asked, "the instance could not be copied for the search: %s", unsound);
    char *line =
        must(request_conclude(&task->asked, unsound ? NULL : responder_run(self->answers, &task->asked, NULL)));
    task->bytes = blob_make(line, strlen(line));
    task->time_taken = clock_now() - start;
    free(line);
}

static void work(void *data, job *first) {
    searcher *self = data;
    errand *task = (errand *)first;
    char name[24];
    snprintf(name, sizeof name, "%llu", (unsigned long long)task->instance);
    if (goes_on(self, 0))
        (task->kind == ERRAND_ASK ? answer : mirror)(self, task, name);
}

bool searcher_start(site *self, void (*wake)(void *wake_user), void *wake_user, vxs_error *error) {
    searcher *made = self->searcher = must(calloc(1, sizeof *made));
    made->runtime = (vxs_runtime){sizeof made->runtime, .progress = {goes_on, made}};
    made->limits = (search_limits){.effort = self->options.limits.effort, .profiles = self->options.limits.profiles};
    made->unsound = must(json_object());
    if (responder_create(self->options.world, &made->runtime, &made->answers, error) != VXS_OK)
        return false;
    responder_set_catalog(made->answers, self->options.catalog);
    made->thread = worker_start(&(worker_setup){work, made, false, wake, wake_user});
    return true;
}

static void destroy_errand(errand *task) {
    blob_release(task->bytes);
    request_release(&task->asked);
    free(task);
}

void searcher_stop(site *self) {
    searcher *stopped = self->searcher;
    if (!stopped)
        return;
    atomic_store(&stopped->is_stopping, true);
    for (job *left = worker_stop(stopped->thread), *next; left; left = next) {
        next = left->next;
        destroy_errand((errand *)left);
    }
    responder_destroy(stopped->answers);
    json_decref(stopped->unsound);
    free(stopped);
    self->searcher = NULL;
}

static errand *post(searcher *self, const errand *draft) {
    errand *posted = must(malloc(sizeof *posted));
    *posted = *draft;
    self->errands++;
    worker_post(self->thread, &posted->job);
    return posted;
}

static void post_bytes(searcher *self, errand_kind kind, const room *place, blob *bytes) {
    post(self, &(errand){.kind = kind, .instance = place->number, .bytes = blob_hold(bytes)});
}

void searcher_ask(site *self, client *asker, room *place, request *asked) {
    if (place && !place->is_mirrored) {
        blob *save = must(room_save(place));
        post_bytes(self->searcher, ERRAND_LOAD, place, save);
        blob_release(save);
        place->is_mirrored = true;
    }
    asker->search =
        post(self->searcher, &(errand){.kind = ERRAND_ASK,
                                       .instance = place ? place->number : UINT64_MAX,
                                       .asked = *asked,
                                       .client = asker->id,
                                       .payer = asker->user,
                                       .is_owners = asker->user->account.role == ROLE_OWNER,
                                       .serial = place && place->serial > self->ledger.settled ? place->serial : 0,
                                       .epoch = self->searcher->epoch});
    *asked = (request){0};
}

void searcher_forget(site *self, const client *gone) {
    if (!self->searcher || !gone->search || !worker_withdraw(self->searcher->thread, &gone->search->job))
        return;
    self->searcher->errands--;
    destroy_errand(gone->search);
}

size_t searcher_count_errands(const site *self) {
    return self->searcher ? self->searcher->errands : 0;
}

void searcher_forward(site *self, room *place, blob *delta) {
    place->is_mirrored = place->is_mirrored && self->searcher->errands < ERRANDS_MAX;
    if (place->is_mirrored)
        post_bytes(self->searcher, ERRAND_APPLY, place, delta);
}

void searcher_retract(site *self) {
    if (self->searcher)
        self->searcher->epoch++;
}

static void deliver(site *self, errand *task) {
    client *asker = clients_find(self, task->client);
    if (!asker) {
        task->payer->time.spent += task->is_owners ? 0 : (double)task->time_taken;
        return;
    }
    json_t *tag = json_object_get(task->asked.json, "tag");
    if (task->serial && task->epoch != self->searcher->epoch) {
        char *line = must(request_conclude(&task->asked, ledger_describe_failure(self)));
        blob_release(task->bytes);
        task->bytes = blob_make(line, strlen(line));
        free(line);
    }
    asker->search = NULL;
    asker->time->spent += (double)task->time_taken;
    client_post(self, asker, (letter){LETTER_REPLY, task->bytes, task->serial, tag});
}

void searcher_collect(site *self) {
    for (job *done = worker_collect(self->searcher->thread), *next; done; done = next) {
        errand *task = (errand *)done;
        next = done->next;
        self->searcher->errands--;
        if (task->kind == ERRAND_ASK)
            deliver(self, task);
        room *place = task->has_failed ? rooms_find(self, task->instance) : NULL;
        if (place)
            place->is_mirrored = false;
        destroy_errand(task);
    }
}
