// One page's WebSocket.
#include "studio/state.h"

#include <stdlib.h>
#include <string.h>

enum { BURST_FRAGMENTS = 16, FAREWELL_SECONDS = 2, TRY_AGAIN_LATER = 1013 };

void *page_greet(void *self, struct lws *socket) {
    studio *owner = self;
    if (owner->is_stopping || owner->page_count == STUDIO_PAGES_MAX)
        return NULL;
    page *made = owner->pages[owner->page_count++] = must(calloc(1, sizeof *made));
    made->socket = socket;
    watch_refresh(owner);
    watch_tell(owner, made);
    return made;
}

void page_dismiss(page *gone, enum lws_close_status why) {
    if (gone->farewell)
        return;
    gone->farewell = why;
    lws_set_timeout(gone->socket, PENDING_TIMEOUT_CLOSE_SEND, FAREWELL_SECONDS);
    lws_callback_on_writable(gone->socket);
}

void page_post(page *reader, blob *message) {
    if (reader->outbox_count == OUTBOX_MAX)
        page_dismiss(reader, (enum lws_close_status)TRY_AGAIN_LATER);
    if (reader->farewell) {
        blob_release(message);
        return;
    }
    reader->outbox[reader->outbox_count++] = message;
    lws_callback_on_writable(reader->socket);
}

void page_receive(void *self, void *peer, const void *bytes, size_t size) {
    page *sender = peer;
    if (lws_frame_is_binary(sender->socket))
        page_dismiss(sender, LWS_CLOSE_STATUS_UNACCEPTABLE_OPCODE);
    if (size + (sender->arriving ? sender->arriving->size : 0) > STUDIO_MESSAGE_BYTES_MAX)
        page_dismiss(sender, LWS_CLOSE_STATUS_MESSAGE_TOO_LARGE);
    if (sender->farewell)
        return;
    blob_append(&sender->arriving, bytes, size);
    if (!lws_is_final_fragment(sender->socket))
        return;
    lws_validity_confirmed(sender->socket);
    tasks_begin(self, sender, sender->arriving);
    blob_release(sender->arriving);
    sender->arriving = NULL;
}

static bool write_fragment(page *reader) {
    unsigned char frame[LWS_PRE + FRAGMENT_BYTES];
    blob *message = reader->outbox[0];
    const size_t left = message->size - reader->sent_bytes, size = left < FRAGMENT_BYTES ? left : FRAGMENT_BYTES;
    const int flags = lws_write_ws_flags(LWS_WRITE_TEXT, !reader->sent_bytes, size == left);
    memcpy(frame + LWS_PRE, message->bytes + reader->sent_bytes, size);
    reader->sent_bytes += size;
    if (size == left) {
        blob_release(message);
        memmove(reader->outbox, reader->outbox + 1, --reader->outbox_count * sizeof(blob *));
        reader->sent_bytes = 0;
    }
    return lws_write(reader->socket, frame + LWS_PRE, size, (enum lws_write_protocol)flags) >= 0;
}

bool page_send(void *self, void *peer) {
    (void)self;
    page *reader = peer;
    if (reader->farewell && !reader->outbox_count) {
        lws_close_reason(reader->socket, reader->farewell, NULL, 0);
        return false;
    }
    for (int sent = 0; sent < BURST_FRAGMENTS && reader->outbox_count && !lws_partial_buffered(reader->socket); sent++)
        if (!write_fragment(reader))
            return false;
    if (reader->outbox_count || reader->farewell)
        lws_callback_on_writable(reader->socket);
    return true;
}

void page_cancel_tasks(const page *asker) {
    for (size_t index = 0; index < asker->task_count; index++)
        atomic_store(&asker->tasks[index]->is_cancelled, asker->tasks[index]->lane != LANE_SAVE);
}

void page_part(void *self, void *peer) {
    studio *owner = self;
    page *gone = peer;
    for (size_t index = 0; index < owner->page_count; index++)
        if (owner->pages[index] == gone)
            owner->pages[index] = owner->pages[--owner->page_count];
    page_cancel_tasks(gone);
    for (size_t index = 0; index < gone->task_count; index++)
        gone->tasks[index]->asker = NULL;
    for (size_t index = 0; index < gone->outbox_count; index++)
        blob_release(gone->outbox[index]);
    blob_release(gone->arriving);
    watch_list_clear(&gone->named);
    result_release(gone->latest);
    free(gone);
}
