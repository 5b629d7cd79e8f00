#include "server/site.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void note_delta(void *data, const void *delta, size_t size) {
    room *place = data;
    place->deltas = grow(place->deltas, &place->delta_capacity, place->delta_count + 1, sizeof *place->deltas);
    place->deltas[place->delta_count++] = blob_make(delta, size);
    place->delta_bytes += size;
}

/// Keeps those from `first` up to `end`.
static void keep_deltas(room *place, size_t first, size_t end) {
    for (size_t index = 0; index < place->delta_count; index++) {
        if (index >= first && index < end) {
            place->deltas[index - first] = place->deltas[index];
        } else {
            place->delta_bytes -= place->deltas[index]->size;
            blob_release(place->deltas[index]);
        }
    }
    place->delta_count = end - first;
}

uint64_t room_get_revision(const room *place) {
    return place->save_revision + place->delta_count;
}

bool room_is_tentative(const room *place) {
    return place->number && !place->stored_revision;
}

json_t *room_describe_hash(const site *self, const room *place) {
    return json_sprintf("%016" PRIx64, self->world.hash + vxs_instance_get_info(place->instance).hash);
}

blob *room_save(const room *place) {
    blob *save = NULL;
    if (vxs_instance_save(place->instance, NULL, blob_append, &save, NULL) == VXS_OK)
        return save;
    blob_release(save);
    return NULL;
}

void room_rebase(room *place, blob *save, uint64_t revision) {
    keep_deltas(place, revision - place->save_revision, place->delta_count);
    blob_release(place->save);
    place->save = blob_hold(save);
    place->save_revision = revision;
}

bool room_rewind(room *place, vxs_error *error) {
    keep_deltas(place, 0, place->stored_revision - place->save_revision);
    vxs_instance_listen(place->instance, NULL, NULL);
    vxs_status status = vxs_instance_load(place->instance, place->save->bytes, place->save->size, NULL, error);
    for (size_t index = 0; status == VXS_OK && index < place->delta_count; index++)
        status =
            vxs_instance_apply(place->instance, place->deltas[index]->bytes, place->deltas[index]->size, NULL, error);
    vxs_instance_listen(place->instance, note_delta, place);
    return status == VXS_OK;
}

blob *room_pack_deltas(const room *place, uint64_t revision) {
    const size_t first = revision - place->save_revision;
    size_t total = 0;
    for (size_t index = first; index < place->delta_count; index++)
        total += sizeof(uint32_t) + place->deltas[index]->size;
    blob *packed = blob_make(NULL, total);
    char *next = packed->bytes;
    for (size_t index = first; index < place->delta_count; index++) {
        const uint32_t size = (uint32_t)place->deltas[index]->size;
        memcpy(next, &size, sizeof size);
        memcpy(next + sizeof size, place->deltas[index]->bytes, size);
        next += sizeof size + size;
    }
    return packed;
}

room *rooms_find(const site *self, uint64_t number) {
    for (size_t index = 0; index < self->room_count; index++)
        if (self->rooms[index]->number == number)
            return self->rooms[index];
    return NULL;
}

static room *add_room(site *self, uint64_t number, vxs_error *error) {
    room *made = must(calloc(1, sizeof *made));
    made->number = number;
    self->rooms = grow(self->rooms, &self->room_capacity, self->room_count + 1, sizeof *self->rooms);
    self->rooms[self->room_count++] = made;
    if (vxs_instance_create(self->options.world, &made->instance, error) != VXS_OK ||
        vxs_instance_set_catalog(made->instance, self->options.catalog, error) != VXS_OK) {
        rooms_close(self, made);
        return NULL;
    }
    vxs_instance_set_budget(made->instance, ROOM_BUDGET);
    vxs_instance_listen(made->instance, note_delta, made);
    made->save = must(room_save(made));
    return made;
}

static bool furnish(const site *self, room *place, vxs_error *error) {
    if (vxs_instance_add_graph(place->instance, self->graph, error) != VXS_OK ||
        vxs_neighbours_create(self->options.world, &place->bodies, error) != VXS_OK)
        return false;
    const vxs_actor_kind kind = {self->profile, self->graph};
    const vxs_crowd_def setup = {sizeof setup, .kind_count = 1, .kinds = &kind, .instance = place->instance,
                                 .neighbours = place->bodies};
    return vxs_crowd_create(&setup, &place->crowd, error) == VXS_OK;
}

room *rooms_open(site *self, uint64_t number, vxs_error *error) {
    room *made = add_room(self, number, error);
    if (!made || furnish(self, made, error))
        return made;
    rooms_close(self, made);
    return NULL;
}

void rooms_close(site *self, room *closed) {
    for (size_t index = 0; index < self->room_count; index++)
        if (self->rooms[index] == closed)
            self->rooms[index] = self->rooms[--self->room_count];
    keep_deltas(closed, 0, 0);
    blob_release(closed->save);
    vxs_crowd_destroy(closed->crowd);
    vxs_neighbours_destroy(closed->bodies);
    vxs_instance_destroy(closed->instance);
    free(closed->deltas);
    free(closed->figures);
    free(closed);
}

/// A row is an instance's number, a revision, its bytes, and whether they are a save.
static bool take_row(void *data, sqlite3_stmt *row, vxs_error *error) {
    site *self = data;
    const uint64_t number = (uint64_t)sqlite3_column_int64(row, 0), revision = (uint64_t)sqlite3_column_int64(row, 1);
    const void *bytes = sqlite3_column_blob(row, 2);
    const size_t size = (size_t)sqlite3_column_bytes(row, 2);
    const bool is_save = sqlite3_column_int(row, 3);
    room *place = rooms_find(self, number);
    if (!place && !(place = add_room(self, number, error)))
        return false;
    if ((is_save ? vxs_instance_load : vxs_instance_apply)(place->instance, bytes, size, NULL, error) != VXS_OK)
        return fail_with(error, "instance %" PRIu64 ", revision %" PRIu64 ": %s", number, revision, error->message);
    if (is_save) {
        blob_release(place->save);
        place->save = blob_make(bytes, size);
        place->save_revision = revision;
    }
    place->stored_revision = revision;
    return (vxs_instance_get_info(place->instance).revision == revision && room_get_revision(place) == revision) ||
           fail_with(error, "instance %" PRIu64 ": the row of revision %" PRIu64 " is damaged", number, revision);
}

bool rooms_load(site *self, vxs_error *error) {
    if (!add_room(self, 0, error) ||
        !store_read(&self->store, "SELECT instance, revision, save, 1 FROM checkpoints", take_row, self, error) ||
        !store_read(&self->store, "SELECT instance, revision, delta, 0 FROM deltas ORDER BY instance, revision",
                    take_row, self, error))
        return false;
    // The graph comes last, and so is mended once.
    for (size_t index = 0; index < self->room_count; index++)
        if (!furnish(self, self->rooms[index], error))
            return false;
    return true;
}
