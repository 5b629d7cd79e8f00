// Noticing changes on disk. It looks at paths, not at open files, so it follows renames, links and folders that come
// and go, on any file system.
#include "studio/state.h"

#include <stdlib.h>
#include <string.h>

/// How long a file that is missing or broken is given to become whole, before the pages hear of it.
enum { SAVING_TIME = SECOND };

void watch_list_clear(watch_list *list) {
    for (size_t index = 0; index < list->count; index++)
        free(list->files[index].path);
    free(list->files);
    *list = (watch_list){0};
}

void watch_refresh(studio *self) {
    if (vxs_file_get_stamp(self->options.path) == self->document.file_stamp)
        return;
    blob_release(self->document.text);
    self->document = document_read(self->options.path, self->document.kind);
}

void watch_tell(const studio *self, page *reader) {
    static const char *const kinds[] = {"scene", "mesh", "world", "catalog", "volume", "planet"};
    const document *file = &self->document;
    request failure = {0};
    if (file->error.status)
        request_refuse(&failure, "%s", file->error.message);
    page_post(reader, blob_of_json(must(json_pack(
                          "{ss ss ss ss? ss sb sb sO*}", "event", "file", "kind", kinds[file->kind], "name",
                          document_get_name(self->options.path), "text", file->text ? file->text->bytes : NULL, "stamp",
                          file->stamp.text, "writable", file->is_writable, "playable",
                          self->options.catalog_path && file->kind != KIND_CATALOG, "error", failure.fault))));
    request_release(&failure);
    reader->known = file->stamp;
    reader->knows_writable = file->is_writable;
    for (size_t index = 0; index < reader->named.count; index++)
        reader->named.files[index].stamp = vxs_file_get_stamp(reader->named.files[index].path);
}

/// Whether some have changed, and none since the last look.
static bool has_settled_change(watch_list *named) {
    uint64_t seen = 0;
    bool has_changed = false;
    for (size_t index = 0; index < named->count; index++) {
        const uint64_t now = vxs_file_get_stamp(named->files[index].path);
        has_changed |= now != named->files[index].stamp;
        seen += now;
    }
    const bool is_at_rest = seen == named->last_seen;
    named->last_seen = seen;
    return has_changed && is_at_rest;
}

void watch_poll(studio *self, int64_t now) {
    // A page must learn the stamp of its own save before the file is looked at.
    if (self->saves || !self->page_count)
        return;
    const uint64_t file_stamp = vxs_file_get_stamp(self->options.path);
    if (file_stamp != self->polled_stamp) {
        self->polled_stamp = file_stamp;
        self->changed_at = now;
        return;
    }
    watch_refresh(self);
    const document *file = &self->document;
    if (file->file_stamp != file_stamp || (!file->seems_whole && now - self->changed_at < SAVING_TIME))
        return;
    for (size_t index = 0; index < self->page_count; index++) {
        page *reader = self->pages[index];
        if (strcmp(reader->known.text, file->stamp.text) != 0 || reader->knows_writable != file->is_writable ||
            has_settled_change(&reader->named))
            watch_tell(self, reader);
    }
}
