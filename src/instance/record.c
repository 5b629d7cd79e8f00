#include "instance/record.h"

#include "base/hash.h"
#include "base/status.h"
#include "base/text.h"
#include "instance/prefab.h"
#include "world/world.h"

static bool is_finite(vxs_point point) {
    return __builtin_isfinite(point.x) && __builtin_isfinite(point.y) && __builtin_isfinite(point.z);
}

static void clear_unused(vxsi_record *record) {
    if (record->shape == VXS_SHAPE_PIECE && !vxsi_role_is_link(record->role)) {
        *record = (vxsi_record){.role = record->role,
                                .shape = VXS_SHAPE_PIECE,
                                .marks = record->marks & VXSI_EVERY_MARK,
                                .turn = record->turn,
                                .at = record->at,
                                .zone = {record->zone.name, record->zone.data, NULL}};
        return;
    }
    record->marks = 0;
    if (record->role == VXS_ROLE_LINK)
        *record = (vxsi_record){.role = VXS_ROLE_LINK,
                                .at = record->at,
                                .size = record->size,
                                .zone = {record->zone.name, record->zone.data != 0, NULL}};
    if (record->role == VXS_ROLE_LINK_GATE)
        *record = (vxsi_record){.role = VXS_ROLE_LINK_GATE, .zone.name = record->zone.name};
    const bool has_layer = record->role == VXS_ROLE_SOLID || record->role == VXS_ROLE_GATE;
    if (record->shape == VXS_SHAPE_PREFAB)
        record->size = (vxs_point){0};
    else
        record->prefab = NULL;
    if (!vxsi_role_is_terrain(record->role))
        record->amount = record->edge = 0;
    if (!vxsi_role_is_named(record->role))
        record->zone = (vxs_zone){0};
    if (has_layer && !record->layer)
        record->layer = VXS_LAYER_GROUND;
    if (!has_layer && record->role != VXS_ROLE_CARVE)
        record->layer = 0;
    if (has_layer && !record->prefab && !record->material.name)
        record->material.name = "default";
    if (record->role == VXS_ROLE_CARVE || record->role == VXS_ROLE_ZONE || !record->material.name)
        record->material = (vxs_material){0};
}

static const char *find_fault(const vxsi_record *record) {
    const bool is_prefab = record->shape == VXS_SHAPE_PREFAB, is_piece = record->shape == VXS_SHAPE_PIECE;
    if (record->role > VXS_ROLE_LINK_GATE)
        return "the role is none of vxs_role";
    if (record->shape > VXS_SHAPE_PIECE)
        return "the shape is none of vxs_shape";
    if (record->layer > VXS_LAYER_WATER || (record->layer & (record->layer - 1)))
        return "the layer must be one of vxs_layer";
    if (record->role == VXS_ROLE_GATE && record->layer == VXS_LAYER_WATER)
        return "a gate is of ground or an air wall, not water";
    if (is_prefab && !record->prefab)
        return "the shape is a prefab, but none is given";
    if (is_prefab && record->role != VXS_ROLE_SOLID && record->role != VXS_ROLE_CARVE)
        return "a prefab can only add or carve; use a box or a cylinder";
    if (is_piece && (record->role != VXS_ROLE_SOLID || !record->zone.name))
        return "a piece can only add, and needs the name of its type";
    if (!is_finite(record->at) || !is_finite(record->size) || !is_finite((vxs_point){record->amount, record->edge, 0}))
        return "a position, a size, the amount or the edge is NaN or infinite";
    if (!is_prefab && !is_piece && !vxsi_role_is_link(record->role) &&
        !(record->size.x > 0 && record->size.y > 0 && record->size.z > 0))
        return "max must be greater than min in x, y and z";
    if (record->edge < 0)
        return "the edge must be 0 or more";
    if (vxsi_role_is_named(record->role) && !record->zone.name)
        return record->role == VXS_ROLE_ZONE ? "a zone needs a name" : "a link needs a name";
    if (!vxsi_text_is_sound(record->material.name, VXSI_NAME_LIMIT) ||
        !vxsi_text_is_sound(record->zone.name, VXSI_NAME_LIMIT))
        return "a name may have at most 255 bytes of UTF-8";
    if (!vxsi_text_is_sound(record->zone.text, VXSI_ZONE_TEXT_LIMIT))
        return "a zone's text may have at most 65,535 bytes of UTF-8";
    return NULL;
}

vxs_status vxsi_record_settle(vxsi_record *record, vxs_error *error) {
    clear_unused(record);
    const char *fault = find_fault(record);
    return fault ? vxsi_fail(error, VXS_INVALID, "%s", fault) : VXS_OK;
}

vxs_status vxsi_turn_from_yaw(const vxsi_grid *grid, double yaw, vxsi_turn *turn, vxs_error *error) {
    if (!__builtin_isfinite(yaw))
        return vxsi_fail(error, VXS_INVALID, "the yaw is NaN or infinite");
    *turn = vxsi_turn_from_degrees(vxsi_swap_yaw(grid, yaw));
    return VXS_OK;
}

double vxsi_yaw_from_turn(const vxsi_grid *grid, vxsi_turn turn) {
    const double exact = vxsi_turn_degrees(grid->is_z_up ? 0 - turn : turn);
    const double plain = __builtin_floor(exact * 1e6 + 0.5) / 1e6;
    return vxsi_turn_from_degrees(vxsi_swap_yaw(grid, plain)) == turn ? plain : exact;
}

/// A value that does not fit stays a wrong one.
static uint8_t narrow(uint32_t value) {
    return value < UINT8_MAX ? (uint8_t)value : UINT8_MAX;
}

vxs_status vxsi_record_from_def(const vxsi_grid *grid, const vxs_object_def *def, vxsi_record *record,
                                vxs_error *error) {
    const vxs_point min = vxsi_swap_axes(grid, def->min), max = vxsi_swap_axes(grid, def->max);
    const vxs_point middle = {(min.x + max.x) / 2, min.y, (min.z + max.z) / 2};
    *record = (vxsi_record){
        .role = narrow(def->role),
        .shape = narrow(def->shape),
        .layer = narrow(def->layer),
        .at = def->shape >= VXS_SHAPE_PREFAB ? vxsi_swap_axes(grid, def->at) : middle,
        .size = {max.x - min.x, max.y - min.y, max.z - min.z},
        .amount = def->role == VXS_ROLE_FLATTEN ? def->amount - min.y : def->amount,
        .edge = def->edge,
        .material = def->material,
        .zone = def->shape == VXS_SHAPE_PIECE ? (vxs_zone){def->piece, def->owner, NULL} : def->zone,
        .prefab = def->prefab,
    };
    if (vxsi_role_is_link(def->role)) {
        const vxs_point from = vxsi_swap_axes(grid, def->link.from), to = vxsi_swap_axes(grid, def->link.to);
        record->at = from;
        record->size = (vxs_point){to.x - from.x, to.y - from.y, to.z - from.z};
        record->zone = (vxs_zone){.name = def->link.name, .data = def->link.both_ways};
    }
    const vxs_status status = vxsi_turn_from_yaw(grid, def->yaw, &record->turn, error);
    return status == VXS_OK ? vxsi_record_settle(record, error) : status;
}

vxs_link vxsi_record_link(const vxsi_grid *grid, const vxsi_record *record) {
    const vxs_point at = record->at, way = record->size;
    return (vxs_link){record->zone.name, vxsi_swap_axes(grid, at),
                      vxsi_swap_axes(grid, (vxs_point){at.x + way.x, at.y + way.y, at.z + way.z}), record->zone.data};
}

vxs_object_def vxsi_record_to_def(const vxsi_grid *grid, const vxsi_record *record) {
    const vxs_point at = record->at, size = record->size;
    if (vxsi_role_is_link(record->role))
        return (vxs_object_def){sizeof(vxs_object_def), record->role, .at = vxsi_swap_axes(grid, at),
                                .link = vxsi_record_link(grid, record)};
    const bool is_piece = record->shape == VXS_SHAPE_PIECE;
    return (vxs_object_def){
        .size = sizeof(vxs_object_def),
        .role = record->role,
        .shape = record->shape,
        .layer = record->layer,
        .min = vxsi_swap_axes(grid, (vxs_point){at.x - size.x / 2, at.y, at.z - size.z / 2}),
        .max = vxsi_swap_axes(grid, (vxs_point){at.x + size.x / 2, at.y + size.y, at.z + size.z / 2}),
        .yaw = vxsi_yaw_from_turn(grid, record->turn),
        .amount = record->role == VXS_ROLE_FLATTEN ? at.y + record->amount : record->amount,
        .material = record->material,
        .zone = is_piece ? (vxs_zone){0} : record->zone,
        .prefab = record->prefab,
        .at = vxsi_swap_axes(grid, at),
        .edge = record->edge,
        .piece = is_piece ? record->zone.name : NULL,
        .owner = is_piece ? record->zone.data : 0,
    };
}

uint64_t vxsi_hash_name(const char *name, uint64_t extra) {
    return name ? XXH3_64bits_withSeed(name, strlen(name), extra) : 0;
}

uint64_t vxsi_hash_zone(const vxs_zone *zone) {
    return vxsi_hash_name(zone->name, zone->data) + vxsi_hash_name(zone->text, 0);
}

uint64_t vxsi_record_hash(const vxsi_record *record) {
    const double reals[] = {record->at.x,   record->at.y,   record->at.z,   record->size.x,
                            record->size.y, record->size.z, record->amount, record->edge};
    const uint64_t words[] = {
        (uint64_t)record->turn << 32 |
            (uint32_t)(record->marks << 24 | record->role << 16 | record->shape << 8 | record->layer),
        vxsi_hash_name(record->material.name, record->material.flags),
        vxsi_hash_zone(&record->zone),
        record->prefab ? record->prefab->hash : 0,
    };
    return vxsi_hash_mix(XXH3_64bits(reals, sizeof reals), XXH3_64bits(words, sizeof words));
}
