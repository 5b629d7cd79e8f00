// A request's way: it is checked on the main thread, done in its lane, and answered on the main thread.
#include "studio/state.h"

#include <stdlib.h>
#include <string.h>

json_t *task_fail(task *doing, const vxs_error *error) {
    request_refuse(&doing->asked, "%s", error->message);
    return NULL;
}

json_t *task_fail_with_code(task *doing, const char *code, const char *message) {
    doing->code = code;
    request_refuse(&doing->asked, "%s", message);
    return NULL;
}

static bool goes_on(void *doing, double fraction) {
    (void)fraction;
    return !atomic_load(&((task *)doing)->is_cancelled);
}

vxs_runtime task_get_runtime(const studio *self, task *doing) {
    return (vxs_runtime){sizeof(vxs_runtime), .jobs = self->options.jobs, .progress = {goes_on, doing}};
}

/// Takes `reply`, which is NULL for a failure.
static void conclude(task *done, json_t *reply) {
    if (!reply && done->code)
        reply = json_pack("{sO ss}", "error", done->asked.fault, "code", done->code);
    char *line = must(request_conclude(&done->asked, reply));
    done->reply = blob_make(line, strlen(line));
    free(line);
}

static bool take_text(task *next) {
    const char *text = NULL;
    if (!request_require(&next->asked, "text") || !request_get_text(&next->asked, "text", &text))
        return false;
    const size_t size = json_string_length(json_object_get(next->asked.json, "text")), mark = measure_mark(text);
    if (next->kind == KIND_WORLD)
        return request_refuse(&next->asked, "a world cannot be edited; open the scene that it was baked from");
    if (size > STUDIO_TEXT_BYTES_MAX - sizeof BYTE_ORDER_MARK)
        return request_refuse(&next->asked, "the studio takes text of up to %d MiB; move long lists into .jsonl files",
                              STUDIO_TEXT_BYTES_MAX >> 20);
    next->text = blob_make(text + mark, size - mark);
    json_object_del(next->asked.json, "text");
    return true;
}

static bool prepare_bake(studio *self, task *next) {
    if (next->kind == KIND_VOLUME)
        return request_refuse(&next->asked, "a volume is read, not baked");
    if (next->kind == KIND_PLANET)
        return request_refuse(&next->asked, "a planet is read, not baked");
    if (request_has(&next->asked, "text"))
        return take_text(next);
    watch_refresh(self);
    const document *file = &self->document;
    next->kind = file->kind;
    next->text = file->text ? blob_hold(file->text) : NULL;
    return !file->error.status || task_fail(next, &file->error);
}

static bool prepare_save(studio *self, task *next) {
    (void)self;
    if (next->kind == KIND_MESH)
        return request_refuse(&next->asked, "a mesh is never written; download the scene, and open that");
    return request_require(&next->asked, "stamp") &&
           (next->kind == KIND_VOLUME || next->kind == KIND_PLANET || take_text(next));
}

static bool expect_volume(studio *self, task *next) {
    (void)self;
    return next->kind == KIND_VOLUME || request_refuse(&next->asked, "the file is not a volume");
}

static bool prepare_read(studio *self, task *next) {
    return next->kind == KIND_PLANET || expect_volume(self, next);
}

static bool take_result(studio *self, task *next) {
    const char *hash = NULL;
    if (!request_require(&next->asked, "world") || !request_get_text(&next->asked, "world", &hash))
        return false;
    result *found = results_find(self, hash);
    next->result = found ? result_hold(found) : NULL;
    return found || task_fail_with_code(next, "gone", "that world is no longer kept; bake it again");
}

static const struct op {
    const char *name, *keys;
    bool (*prepare)(studio *self, task *next);
    json_t *(*work)(studio *self, task *doing);
} ops[LANES] = {
    [LANE_BAKE] = {"bake", "op, tag, text", prepare_bake, op_bake},
    [LANE_SAVE] = {"save", "op, tag, text, volume, planet, stamp, accepted", prepare_save, op_save},
    [LANE_ORIGINS] = {"origins", "op, tag, world, at, bottom, top, layer", take_result, op_origins},
    [LANE_PLAY] = {"play", "op, tag, world", take_result, op_play},
    [LANE_READ] = {"read", "op, tag", prepare_read, op_read},
    [LANE_TEXT] = {"text", "op, tag, text, height, depth, material", expect_volume, op_text},
};

static bool parse(task *next, const blob *message) {
    json_error_t fault;
    // A draft with a zero in it is refused by its reader, in a reply that has the request's tag.
    next->asked.json = json_loadb(message->bytes, message->size, JSON_ALLOW_NUL, &fault);
    if (!next->asked.json)
        return request_refuse(&next->asked, "not JSON: %s", fault.text);
    const char *name = json_string_value(json_object_get(next->asked.json, "op"));
    for (next->lane = 0; name && next->lane < LANES; next->lane++)
        if (strcmp(name, ops[next->lane].name) == 0)
            return request_check_keys(&next->asked, name, ops[next->lane].keys);
    return request_refuse(&next->asked, "'op' must be bake, save, origins, play, read or text");
}

/// Sends its reply.
static void dispose(task *done) {
    page *asker = done->asker;
    for (size_t index = 0; asker && index < asker->task_count; index++)
        if (asker->tasks[index] == done)
            asker->tasks[index] = asker->tasks[--asker->task_count];
    if (asker)
        page_post(asker, blob_hold(done->reply));
    blob_release(done->reply);
    blob_release(done->text);
    request_release(&done->asked);
    result_release(done->result);
    watch_list_clear(&done->named);
    free(done);
}

static void supersede(studio *self, const page *asker) {
    for (size_t index = 0; index < asker->task_count; index++) {
        task *older = asker->tasks[index];
        if (older->lane == LANE_BAKE && worker_withdraw(self->lanes[LANE_BAKE], &older->job)) {
            conclude(older, task_fail_with_code(older, "superseded", "a newer draft took its place"));
            dispose(older);
            return;
        }
    }
}

void tasks_begin(studio *self, page *asker, const blob *message) {
    task *next = must(calloc(1, sizeof *next));
    next->asker = asker;
    next->kind = self->document.kind;
    const bool is_sound = parse(next, message) && ops[next->lane].prepare(self, next);
    if (is_sound && next->lane == LANE_BAKE)
        supersede(self, asker);
    if (is_sound && asker->task_count == STUDIO_REQUESTS_MAX)
        task_fail_with_code(next, "busy", "too many requests are waiting");
    if (!is_sound || next->code) {
        conclude(next, NULL);
        dispose(next);
        return;
    }
    asker->tasks[asker->task_count++] = next;
    self->saves += next->lane == LANE_SAVE;
    worker_post(self->lanes[next->lane], &next->job);
}

void tasks_work(void *self, job *taken) {
    task *doing = (task *)taken;
    conclude(doing, atomic_load(&doing->is_cancelled) ? task_fail_with_code(doing, NULL, "cancelled")
                                                      : ops[doing->lane].work(self, doing));
}

static void adopt_bake(studio *self, task *done) {
    page *asker = done->asker;
    watch_list_clear(&asker->named);
    asker->named = done->named;
    done->named = (watch_list){0};
    if (!done->result)
        return;
    results_keep(self, done->result);
    result_release(asker->latest);
    asker->latest = result_hold(done->result);
}

void tasks_end(studio *self, job *first) {
    while (first) {
        task *done = (task *)first;
        first = first->next;
        self->saves -= done->lane == LANE_SAVE;
        if (done->asker && done->lane == LANE_BAKE)
            adopt_bake(self, done);
        if (done->asker && *done->saved.text)
            done->asker->known = done->saved;
        dispose(done);
    }
}
