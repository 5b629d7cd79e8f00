#include "instance/wire.h"

#include "base/hash.h"
#include "base/status.h"
#include "instance/palette.h"
#include "instance/prefab.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MAGIC_BYTES = 4, CHECKSUM_BYTES = 8 };
enum { TRIANGLE_BYTES = sizeof(double[3][3]) + sizeof(uint16_t) };

void vxsi_wire_begin(vxsi_sink *sink, const vxsi_envelope *envelope) {
    vxsi_put_bytes(sink, envelope->magic, MAGIC_BYTES);
    vxsi_put_count(sink, envelope->version);
}

void vxsi_wire_end(vxsi_sink *sink) {
    if (!sink->failed)
        vxsi_put_field(sink, XXH3_64bits(sink->bytes.items, sink->bytes.count), CHECKSUM_BYTES);
}

vxs_status vxsi_wire_send(vxsi_sink *sink, const vxsi_envelope *envelope, vxs_writer *write, void *user,
                          vxs_error *error) {
    vxsi_wire_end(sink);
    vxs_status status = sink->failed ? vxsi_fail_plainly(error, VXS_NO_MEMORY) : VXS_OK;
    if (status == VXS_OK && !write(user, sink->bytes.items, sink->bytes.count))
        status = vxsi_fail(error, VXS_IO, "the %s could not be written", envelope->name);
    vxsi_release(sink->allocator, sink->bytes.items);
    return status;
}

vxs_status vxsi_wire_fail(const vxsi_envelope *envelope, vxs_error *error) {
    return vxsi_fail(error, VXS_CORRUPT, "the %s is damaged or cut short; get it again", envelope->name);
}

vxs_status vxsi_wire_open(const vxsi_envelope *envelope, const void *bytes, size_t size, vxsi_source *body,
                          vxs_error *error) {
    if (!bytes || size < MAGIC_BYTES || memcmp(bytes, envelope->magic, MAGIC_BYTES) != 0)
        return vxsi_fail(error, VXS_CORRUPT, "this is no voxspan %s", envelope->name);
    vxsi_source whole = {bytes, size, false};
    *body = vxsi_take_part(&whole, (uint64_t)size - CHECKSUM_BYTES);
    if (body->failed || XXH3_64bits(body->next, body->left) != vxsi_take_field(&whole, CHECKSUM_BYTES))
        return vxsi_wire_fail(envelope, error);
    vxsi_take_part(body, MAGIC_BYTES);
    const uint32_t version = vxsi_take_count(body);
    if (version != envelope->version)
        return vxsi_fail(error, VXS_UNSUPPORTED, "the %s is of version %u, and this voxspan reads %u; update it",
                         envelope->name, version, envelope->version);
    return VXS_OK;
}

void vxsi_put_digs(vxsi_sink *sink, uint64_t digs_hash) {
    if (digs_hash)
        vxsi_put_field(sink, digs_hash, 8);
}

uint64_t vxsi_take_digs(vxsi_source *body) {
    return body->left ? vxsi_take_field(body, 8) : 0;
}

static int compare_prefabs(const void *first, const void *second) {
    const vxs_prefab *a = *(const vxs_prefab *const *)first, *b = *(const vxs_prefab *const *)second;
    return (a->hash > b->hash) - (a->hash < b->hash);
}

bool vxsi_prefabs_gather(const vxs_allocator *allocator, vxsi_prefabs *prefabs, const vxs_prefab_list *list) {
    for (uint32_t index = 0; list && index < list->count; index++)
        if (list->prefabs[index] && !vxsi_array_push(allocator, prefabs, list->prefabs[index]))
            return false;
    if (prefabs->count)
        qsort(prefabs->items, prefabs->count, sizeof(vxs_prefab *), compare_prefabs);
    return true;
}

const vxs_prefab *vxsi_prefabs_find(const vxsi_prefabs *prefabs, uint64_t hash) {
    const vxs_prefab *wanted = &(vxs_prefab){.hash = hash};
    const vxs_prefab *const *found =
        prefabs->count ? bsearch(&wanted, prefabs->items, prefabs->count, sizeof(vxs_prefab *), compare_prefabs) : NULL;
    return found ? *found : NULL;
}

void vxsi_put_prefab(vxsi_sink *sink, const vxs_prefab *prefab) {
    const uint32_t triangles = prefab->mesh.triangle_count;
    vxsi_put_field(sink, prefab->is_hollow, 1);
    vxsi_put_count(sink, prefab->material_count);
    vxsi_put_count(sink, triangles);
    for (uint32_t index = 0; index < prefab->material_count; index++) {
        vxsi_put_name(sink, prefab->materials[index].name);
        vxsi_put_field(sink, prefab->materials[index].flags, 2);
    }
    vxsi_put_bytes(sink, prefab->mesh.positions64, triangles * sizeof(double[3][3]));
    vxsi_put_bytes(sink, prefab->mesh.materials, triangles * sizeof(uint16_t));
}

vxs_status vxsi_take_prefab(const vxs_allocator *allocator, const vxsi_envelope *envelope, vxsi_source *body,
                            vxs_prefab **prefab, vxs_error *error) {
    const vxs_prefab_options options = {sizeof options, (uint32_t)vxsi_take_field(body, 1)};
    const uint32_t material_count = vxsi_take_count(body), triangles = vxsi_take_count(body);
    if (material_count > VXSI_PALETTE_LIMIT || triangles > body->left / TRIANGLE_BYTES)
        return vxsi_wire_fail(envelope, error);
    // The triangles are copied, as they may lie at any address.
    const size_t triangle_bytes = (size_t)triangles * TRIANGLE_BYTES;
    vxs_material *materials = vxsi_allocate(allocator, material_count * sizeof *materials + triangle_bytes, 1);
    if (!materials)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    for (uint32_t index = 0; index < material_count; index++) {
        materials[index].name = vxsi_take_name(body);
        materials[index].flags = (uint16_t)vxsi_take_field(body, 2);
        body->failed |= !materials[index].name;
    }
    const vxsi_source stored = vxsi_take_part(body, triangle_bytes);
    const double *corners = memcpy(materials + material_count, stored.next, stored.left);
    const vxs_mesh mesh = {.positions64 = corners,
                           .materials = (const uint16_t *)(corners + (size_t)triangles * 9),
                           .vertex_count = 3 * triangles,
                           .triangle_count = triangles};
    const vxs_runtime runtime = {.size = sizeof runtime, .allocator = *allocator};
    const vxs_status status = body->failed ? vxsi_wire_fail(envelope, error)
                                           : vxs_prefab_create(&(vxs_geometry){&mesh, materials, 1, material_count},
                                                               &options, &runtime, prefab, error);
    vxsi_release(allocator, materials);
    return status;
}

void vxsi_put_record(vxsi_sink *sink, const vxsi_record *record) {
    vxsi_put_field(sink, record->role, 1);
    vxsi_put_field(sink, record->shape, 1);
    vxsi_put_field(sink, record->shape == VXS_SHAPE_PIECE ? record->marks : record->layer, 1);
    vxsi_put_count(sink, record->turn);
    vxsi_put_point(sink, record->at);
    if (record->shape == VXS_SHAPE_PIECE) {
        vxsi_put_name(sink, record->zone.name);
        vxsi_put_field(sink, record->zone.data, 8);
        return;
    }
    if (record->shape == VXS_SHAPE_PREFAB)
        vxsi_put_field(sink, record->prefab->hash, 8);
    else
        vxsi_put_point(sink, record->size);
    if (vxsi_role_is_terrain(record->role)) {
        vxsi_put_real(sink, record->amount);
        vxsi_put_real(sink, record->edge);
    }
    const bool is_zone = vxsi_role_is_named(record->role);
    vxsi_put_name(sink, is_zone ? record->zone.name : record->material.name);
    vxsi_put_field(sink, is_zone ? record->zone.data : record->material.flags, is_zone ? 8 : 2);
    if (is_zone)
        vxsi_put_name(sink, record->zone.text);
}

vxs_status vxsi_take_record(vxsi_source *source, const vxsi_prefabs *prefabs, vxsi_record *record, vxs_error *error) {
    *record = (vxsi_record){0};
    record->role = (uint8_t)vxsi_take_field(source, 1);
    record->shape = (uint8_t)vxsi_take_field(source, 1);
    record->layer = record->marks = (uint8_t)vxsi_take_field(source, 1);
    record->turn = vxsi_take_count(source);
    record->at = vxsi_take_point(source);
    if (record->shape == VXS_SHAPE_PIECE) {
        record->zone.name = vxsi_take_name(source);
        record->zone.data = vxsi_take_field(source, 8);
        return vxsi_record_settle(record, error);
    }
    if (record->shape == VXS_SHAPE_PREFAB) {
        const uint64_t hash = vxsi_take_field(source, 8);
        record->prefab = vxsi_prefabs_find(prefabs, hash);
        if (!record->prefab)
            return vxsi_fail(error, VXS_INVALID,
                             "the prefab with the hash %016" PRIx64 " is needed; pass it among the known ones", hash);
    } else {
        record->size = vxsi_take_point(source);
    }
    if (vxsi_role_is_terrain(record->role)) {
        record->amount = vxsi_take_real(source);
        record->edge = vxsi_take_real(source);
    }
    const char *name = vxsi_take_name(source);
    if (vxsi_role_is_named(record->role)) {
        record->zone = (vxs_zone){.name = name, .data = vxsi_take_field(source, 8)};
        record->zone.text = vxsi_take_name(source);
    } else {
        record->material = (vxs_material){name, (uint16_t)vxsi_take_field(source, 2)};
    }
    return vxsi_record_settle(record, error);
}
