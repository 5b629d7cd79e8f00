// The file of a land's pieces. docs/format.md specifies it.
#include "base/status.h"
#include "base/text.h"
#include "instance/wire.h"
#include "land/estate.h"

#include <math.h>

enum { NAME_BYTES_MOST = 255, PIECE_BYTES_LEAST = 41 };

static const vxsi_envelope envelope = {"VXLA", 1, "land"};

static bool list_all(const vxsi_estate *estate, vxsi_land_pieces *all) {
    for (uint32_t slot = 0; slot <= estate->lots.table.mask; slot++) {
        const vxsi_land_pieces *lot = estate->lots.table.slots[slot].value;
        if (lot && !vxsi_array_append(estate->allocator, all, lot->items, lot->count))
            return false;
    }
    vxsi_pieces_sort(all);
    return true;
}

vxs_status vxsi_estate_save(const vxsi_estate *estate, uint64_t planet_hash, vxs_writer *write, void *user,
                            vxs_error *error) {
    vxsi_land_pieces all = {0};
    vxsi_sink sink = {.allocator = estate->allocator};
    vxsi_wire_begin(&sink, &envelope);
    sink.failed |= !list_all(estate, &all);
    vxsi_put_field(&sink, planet_hash, sizeof planet_hash);
    vxsi_put_count(&sink, (uint32_t)estate->names.count);
    vxsi_put_bytes(&sink, estate->names.items, estate->names.count);
    vxsi_put_count(&sink, (uint32_t)all.count);
    for (size_t index = 0; index < all.count; index++) {
        const vxsi_land_piece *piece = &all.items[index];
        vxsi_put_count(&sink, piece->name);
        vxsi_put_point(&sink, piece->at);
        vxsi_put_real(&sink, piece->yaw);
        vxsi_put_field(&sink, piece->owner, sizeof piece->owner);
    }
    vxsi_release(estate->allocator, all.items);
    return vxsi_wire_send(&sink, &envelope, write, user, error);
}

static bool names_are_sound(vxsi_source names) {
    while (names.left) {
        const uint8_t *end = memchr(names.next, 0, names.left);
        if (!end || !vxsi_text_is_sound((const char *)names.next, NAME_BYTES_MOST))
            return false;
        vxsi_take_part(&names, (size_t)(end - names.next) + 1);
    }
    return true;
}

static bool take_piece(const vxsi_estate *estate, vxsi_source *body, vxsi_land_piece *piece) {
    piece->name = vxsi_take_count(body);
    piece->at = vxsi_take_point(body);
    piece->yaw = vxsi_take_real(body);
    piece->owner = vxsi_take_field(body, sizeof piece->owner);
    const bool starts_name =
        piece->name < estate->names.count && (!piece->name || !estate->names.items[piece->name - 1]);
    return !body->failed && starts_name && isfinite(vxsi_point_length(piece->at)) && piece->yaw >= 0 &&
           piece->yaw <= 360;
}

vxs_status vxsi_estate_load(vxsi_estate *estate, uint64_t planet_hash, const void *bytes, size_t size,
                            vxs_error *error) {
    vxsi_source body;
    const vxs_status status = vxsi_wire_open(&envelope, bytes, size, &body, error);
    if (status != VXS_OK)
        return status;
    const uint64_t hash = vxsi_take_field(&body, sizeof hash);
    const vxsi_source names = vxsi_take_part(&body, vxsi_take_count(&body));
    const uint32_t count = vxsi_take_count(&body);
    if (body.failed || count > body.left / PIECE_BYTES_LEAST || !names_are_sound(names))
        return vxsi_wire_fail(&envelope, error);
    if (hash != planet_hash)
        return vxsi_fail(error, VXS_OUT_OF_STEP, "the pieces were built on another planet");
    if (!vxsi_array_append(estate->allocator, &estate->names, names.next, names.left))
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    for (uint32_t index = 0; index < count; index++) {
        vxsi_land_piece piece;
        if (!take_piece(estate, &body, &piece))
            return vxsi_wire_fail(&envelope, error);
        if (!vxsi_estate_add(estate, &piece))
            return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    }
    return body.left ? vxsi_wire_fail(&envelope, error) : VXS_OK;
}
