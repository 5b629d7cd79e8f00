// A blueprint is a list of parts in the caller's frame. docs/format.md specifies its bytes.
#include "base/allocator.h"
#include "base/status.h"
#include "base/text.h"
#include "building/snap.h"
#include "instance/wire.h"

static const vxsi_envelope envelope = {"VXSB", 1, "blueprint"};

struct vxs_blueprint {
    vxs_allocator allocator;
    uint32_t count;
    vxs_part parts[]; // Their names follow them.
};

static vxs_status check_count(uint32_t count, const void *items, vxs_error *error) {
    if (items && count && count <= VXSI_PART_LIMIT)
        return VXS_OK;
    return vxsi_fail(error, count > VXSI_PART_LIMIT ? VXS_TOO_LARGE : VXS_INVALID, "a blueprint has 1 to %d parts",
                     VXSI_PART_LIMIT);
}

static bool is_sound(const vxs_part *part) {
    const double furthest = 0x1p60; // Past every grid, and far from overflowing.
    return part->type && *part->type && vxsi_text_is_sound(part->type, VXSI_NAME_LIMIT) &&
           __builtin_isfinite(part->yaw) &&
           __builtin_fabs(part->at.x) + __builtin_fabs(part->at.y) + __builtin_fabs(part->at.z) < furthest;
}

vxs_status vxs_blueprint_create(const vxs_part *parts, uint32_t count, const vxs_allocator *allocator,
                                vxs_blueprint **blueprint, vxs_error *error) {
    *blueprint = NULL;
    vxs_allocator used;
    if (vxsi_allocator_read(allocator, &used, error) != VXS_OK)
        return VXS_INVALID;
    const vxs_status status = check_count(count, parts, error);
    if (status != VXS_OK)
        return status;
    size_t bytes = sizeof(vxs_blueprint) + count * sizeof *parts;
    for (uint32_t index = 0; index < count; index++) {
        if (!is_sound(&parts[index]))
            return vxsi_fail(error, VXS_INVALID,
                             "part %u needs a type of 1 to 255 bytes of UTF-8, and numbers for its place and yaw",
                             index);
        bytes += vxsi_text_bytes(parts[index].type);
    }
    vxs_blueprint *made = *blueprint = vxsi_allocate(&used, bytes, 1);
    if (!made)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    *made = (vxs_blueprint){used, count};
    char *names = (char *)(made->parts + count);
    for (uint32_t index = 0; index < count; index++)
        made->parts[index] = (vxs_part){vxsi_text_copy(parts[index].type, &names), parts[index].at, parts[index].yaw};
    return VXS_OK;
}

vxs_status vxs_blueprint_capture(const vxs_instance *instance, const vxs_object *ids, uint32_t count, vxs_point origin,
                                 vxs_blueprint **blueprint, vxs_error *error) {
    *blueprint = NULL;
    const vxs_allocator *allocator = vxsi_instance_allocator(instance);
    const vxsi_grid *grid = &instance->state.world->view.grid;
    vxs_status status = check_count(count, ids, error);
    if (status != VXS_OK)
        return status;
    vxs_part *parts = vxsi_allocate(allocator, count, sizeof *parts);
    if (!parts)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    origin = vxsi_swap_axes(grid, vxsi_point_round(grid, vxsi_swap_axes(grid, origin)));
    for (uint32_t index = 0; status == VXS_OK && index < count; index++) {
        vxs_piece piece = {0};
        if (!vxs_piece_get(instance, ids[index], &piece))
            status = vxsi_fail(error, VXS_INVALID, "id %u of the list is not that of a live piece", index);
        for (uint32_t other = 0; status == VXS_OK && other < index; other++)
            if (ids[other].slot == ids[index].slot)
                status = vxsi_fail(error, VXS_INVALID, "ids %u and %u of the list are the same", other, index);
        const vxs_point at = piece.smooth;
        parts[index] = (vxs_part){piece.type, {at.x - origin.x, at.y - origin.y, at.z - origin.z}, piece.yaw};
    }
    if (status == VXS_OK)
        status = vxs_blueprint_create(parts, count, allocator, blueprint, error);
    vxsi_release(allocator, parts);
    return status;
}

void vxs_blueprint_destroy(vxs_blueprint *blueprint) {
    if (!blueprint)
        return;
    const vxs_allocator allocator = blueprint->allocator;
    vxsi_release(&allocator, blueprint);
}

const vxs_part *vxs_blueprint_get_parts(const vxs_blueprint *blueprint, uint32_t *count) {
    *count = blueprint->count;
    return blueprint->parts;
}

vxs_status vxs_blueprint_save(const vxs_blueprint *blueprint, vxs_writer *write, void *user, vxs_error *error) {
    vxsi_sink sink = {.allocator = &blueprint->allocator};
    vxsi_wire_begin(&sink, &envelope);
    vxsi_put_count(&sink, blueprint->count);
    for (const vxs_part *part = blueprint->parts; part < blueprint->parts + blueprint->count; part++) {
        vxsi_put_name(&sink, part->type);
        vxsi_put_point(&sink, part->at);
        vxsi_put_real(&sink, part->yaw);
    }
    return vxsi_wire_send(&sink, &envelope, write, user, error);
}

vxs_status vxs_blueprint_load(const void *bytes, size_t size, const vxs_allocator *allocator, vxs_blueprint **blueprint,
                              vxs_error *error) {
    *blueprint = NULL;
    vxs_allocator used;
    if (vxsi_allocator_read(allocator, &used, error) != VXS_OK)
        return VXS_INVALID;
    vxsi_source body;
    vxs_status status = vxsi_wire_open(&envelope, bytes, size, &body, error);
    if (status != VXS_OK)
        return status;
    const uint32_t count = vxsi_take_count(&body);
    if (count > VXSI_PART_LIMIT)
        return vxsi_wire_fail(&envelope, error);
    vxs_part *parts = vxsi_allocate(&used, count, sizeof *parts);
    if (!parts)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    for (vxs_part *part = parts; part < parts + count; part++) {
        part->type = vxsi_take_name(&body);
        part->at = vxsi_take_point(&body);
        part->yaw = vxsi_take_real(&body);
    }
    status = vxsi_source_is_spent(&body) ? vxs_blueprint_create(parts, count, &used, blueprint, error)
                                         : vxsi_wire_fail(&envelope, error);
    vxsi_release(&used, parts);
    return status;
}
