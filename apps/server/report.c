#include "server/report.h"

#include "requests/reply.h"

#include <inttypes.h>

enum { FAULT_RESHAPED = 1 << 16, PRINTED_MAX = 20 };
enum { INSTANCE, ID, PIECE, FAULTS }; // The items of a row, which is a JSON array.

static const struct {
    uint32_t bit;
    const char *name;
} fault_names[] = {{VXS_PIECE_FAULT_MISSING, "missing"},
                   {FAULT_RESHAPED, "reshaped"},
                   {VXS_PIECE_FAULT_BURIED, "buried"},
                   {VXS_PIECE_FAULT_FLOATS, "floats"},
                   {VXS_PIECE_FAULT_OVERLAPS, "overlaps"}};

static uint64_t number_at(const json_t *row, size_t item) {
    return (uint64_t)json_integer_value(json_array_get(row, item));
}

static json_t *describe(const json_t *row) {
    json_t *faults = json_array();
    for (size_t index = 0; index < sizeof fault_names / sizeof *fault_names; index++)
        if (number_at(row, FAULTS) & fault_names[index].bit)
            faults = reply_append(faults, json_string(fault_names[index].name));
    return must(json_pack("{sO sO sO so}", "instance", json_array_get(row, INSTANCE), "id", json_array_get(row, ID),
                          "piece", json_array_get(row, PIECE), "faults", faults));
}

json_t *report_get_page(const site *self, uint64_t after, uint64_t count) {
    const uint64_t total = json_array_size(self->report), end = after + count;
    json_t *page = json_array();
    for (uint64_t index = after; index < total && index < end; index++)
        page = reply_append(page, describe(json_array_get(self->report, index)));
    return json_pack("{sI so so*}", "total", (json_int_t)total, "pieces", page, "next",
                     end < total ? must(json_integer((json_int_t)end)) : NULL);
}

/// By the names of the types, and the world's under an empty name.
static json_t *list_hashes(const site *self) {
    json_t *hashes = must(json_pack("{sI}", "", (json_int_t)self->world.hash));
    const vxs_catalog *catalog = self->options.catalog;
    for (uint32_t index = 0; catalog && vxs_catalog_get(catalog, index).def; index++) {
        const vxs_piece_type type = vxs_catalog_get(catalog, index);
        json_object_set_new(hashes, type.def->name, json_integer((json_int_t)type.hash));
    }
    return hashes;
}

static bool take_hash(void *hashes, sqlite3_stmt *row, vxs_error *error) {
    return json_object_set_new(hashes, (const char *)sqlite3_column_text(row, 0),
                               json_integer(sqlite3_column_int64(row, 1))) == 0 ||
           fail_with(error, "the table of hashes is damaged");
}

static bool take_row(void *report, sqlite3_stmt *row, vxs_error *error) {
    return json_array_append_new(report, json_pack("[IIsI]", sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1),
                                                   sqlite3_column_text(row, 2), sqlite3_column_int64(row, 3))) == 0 ||
           fail_with(error, "the report is damaged");
}

static bool inspect(site *self, const room *place, const json_t *before, const json_t *now, vxs_error *error) {
    vxs_builder *builder = NULL;
    vxs_status status = vxs_builder_create(place->instance, NULL, &builder, error);
    for (vxs_object id = {0}; status == VXS_OK && vxs_object_next(place->instance, &id);) {
        vxs_piece piece;
        uint32_t faults = 0;
        if (!vxs_piece_get(place->instance, id, &piece))
            continue;
        status = vxs_piece_inspect(builder, id, &faults, error);
        const json_t *was = json_object_get(before, piece.type), *is = json_object_get(now, piece.type);
        faults |= was && is && !json_equal(was, is) ? FAULT_RESHAPED : 0;
        if (faults)
            must(reply_append(self->report, json_pack("[IosI]", (json_int_t)place->number, reply_id(id), piece.type,
                                                      (json_int_t)faults)));
    }
    vxs_builder_destroy(builder);
    return status == VXS_OK;
}

static bool write_report(store *into, const void *what) {
    const site *self = what;
    json_t *hashes = list_hashes(self);
    bool is_written = store_run(into, "DELETE FROM hashes", "") && store_run(into, "DELETE FROM report", "");
    for (void *at = json_object_iter(hashes); is_written && at; at = json_object_iter_next(hashes, at))
        is_written = store_run(into, "INSERT INTO hashes VALUES (?, ?)", "ti", json_object_iter_key(at),
                               (uint64_t)json_integer_value(json_object_iter_value(at)));
    for (size_t index = 0; is_written && index < json_array_size(self->report); index++) {
        const json_t *row = json_array_get(self->report, index);
        is_written =
            store_run(into, "INSERT INTO report VALUES (?, ?, ?, ?)", "iiti", number_at(row, INSTANCE),
                      number_at(row, ID), json_string_value(json_array_get(row, PIECE)), number_at(row, FAULTS));
    }
    json_decref(hashes);
    return is_written;
}

static void print(const site *self, bool is_rebaked) {
    const size_t count = json_array_size(self->report);
    say("the %s has changed since %s was last served; pieces affected: %zu", is_rebaked ? "world" : "catalog",
        self->options.database, count);
    for (size_t index = 0; index < count && index < PRINTED_MAX; index++) {
        blob *line = blob_of_json(describe(json_array_get(self->report, index)));
        say("%s", line->bytes);
        blob_release(line);
    }
    if (count > PRINTED_MAX)
        say("and %zu more, which the op 'report' lists", count - PRINTED_MAX);
}

static bool renew(site *self, const json_t *before, const json_t *now, vxs_error *error) {
    for (size_t index = 0; index < self->room_count; index++)
        if (!inspect(self, self->rooms[index], before, now, error))
            return false;
    if (json_object_size(before))
        print(self, !json_equal(json_object_get(before, ""), json_object_get(now, "")));
    // The next start would make it again.
    if (!store_transact(&self->store, write_report, self))
        say("%s: the report is not stored: %s", self->options.database, self->store.cause);
    return true;
}

bool report_load(site *self, vxs_error *error) {
    json_t *before = must(json_object()), *now = list_hashes(self);
    self->report = must(json_array());
    const bool is_loaded =
        store_read(&self->store, "SELECT name, hash FROM hashes", take_hash, before, error) &&
        (json_equal(before, now)
             ? store_read(&self->store, "SELECT instance, id, piece, faults FROM report ORDER BY rowid", take_row,
                          self->report, error)
             : renew(self, before, now, error));
    json_decref(before);
    json_decref(now);
    return is_loaded;
}
