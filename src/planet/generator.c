#include "planet/generator.h"

#include "base/status.h"

#include <string.h>

vxs_status vxs_generator_create(const vxs_allocator *allocator, vxs_generator **generator, vxs_error *error) {
    *generator = NULL;
    vxs_mesher *mesher;
    const vxs_status status = vxs_mesher_create(allocator, &mesher, error);
    if (status != VXS_OK)
        return status;
    const vxs_allocator lent = allocator ? *allocator : (vxs_allocator){0};
    vxs_generator *made = vxsi_allocate(&lent, 1, sizeof *made);
    if (!made) {
        vxs_mesher_destroy(mesher);
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    }
    memset(made, 0, offsetof(vxs_generator, room));
    made->allocator = lent, made->mesher = mesher;
    *generator = made;
    return VXS_OK;
}

void vxs_generator_destroy(vxs_generator *generator) {
    if (!generator)
        return;
    const vxs_allocator allocator = generator->allocator;
    vxs_mesher_destroy(generator->mesher);
    vxsi_release(&allocator, generator->digs.items);
    vxsi_release(&allocator, generator->sieve.items);
    vxsi_release(&allocator, generator->vertices.items);
    vxsi_release(&allocator, generator->block_materials.items);
    vxsi_release(&allocator, generator->indices.items);
    vxsi_release(&allocator, generator->water_vertices.items);
    vxsi_release(&allocator, generator->water_indices.items);
    vxsi_release(&allocator, generator->props.items);
    vxsi_release(&allocator, generator->seats.items);
    vxsi_release(&allocator, generator->shadows.items);
    vxsi_release(&allocator, generator);
}

static bool read_on_face(const vxs_planet *planet, vxs_generator *generator, const vxsi_area *area, uint8_t *room,
                         vxsi_stack *stack) {
    *stack = vxsi_stack_make(room, area->width * area->depth);
    vxsi_terrain_fill(planet->terrain, &generator->terrain, area, stack);
    return vxsi_planet_carve(planet, generator, area, stack);
}

/// `to` has all the layers of `from`, and blocks if that has.
static void copy_column(vxsi_stack *to, int32_t to_column, const vxsi_stack *from, int32_t from_column) {
    for (int32_t layer = to->low; layer < to->high; layer++) {
        const ptrdiff_t index = vxsi_stack_index(to, layer, to_column);
        to->densities[index] = vxsi_stack_density(from, layer, from_column);
        if (to->has_blocks)
            to->blocks[index] = from->has_blocks && layer >= from->low && layer < from->high
                                    ? from->blocks[vxsi_stack_index(from, layer, from_column)]
                                    : 0;
    }
}

static vxsi_face_point folded(uint32_t face, int32_t u, int32_t v, int32_t side) {
    vxsi_face_point column = {face, u, v};
    vxsi_globe_fold_square(&column, side);
    return column;
}

/// Reads a part of an area that lies on its face, or beyond one side of that.
static bool read_part(const vxs_planet *planet, vxs_generator *generator, const vxsi_area *area, const vxsi_area *part,
                      vxsi_stack *stack) {
    if (part->width <= 0 || part->depth <= 0)
        return true;
    const int32_t side = planet->terrain->globe.side >> area->level;
    const vxsi_face_point first = folded(area->face, part->u, part->v, side);
    const vxsi_face_point last = folded(area->face, part->u + part->width - 1, part->v + part->depth - 1, side);
    const vxsi_area there = {first.face,
                             area->level,
                             (int32_t)vxsi_min64(first.u, last.u),
                             (int32_t)vxsi_min64(first.v, last.v),
                             (int32_t)vxsi_abs64(last.u - first.u) + 1,
                             (int32_t)vxsi_abs64(last.v - first.v) + 1};
    vxsi_stack voxels;
    if (!read_on_face(planet, generator, &there, generator->part_room, &voxels))
        return false;
    if (stack->low == stack->high)
        stack->low = stack->high = voxels.low;
    vxsi_stack_extend(stack, voxels.low, voxels.high + 1);
    if (voxels.has_blocks)
        vxsi_stack_allow_blocks(stack);
    for (int32_t v = part->v; v < part->v + part->depth; v++)
        for (int32_t u = part->u; u < part->u + part->width; u++) {
            const vxsi_face_point column = folded(area->face, u, v, side);
            copy_column(stack, u - area->u + (v - area->v) * area->width, &voxels,
                        (int32_t)(column.u - there.u + (column.v - there.v) * there.width));
        }
    return true;
}

bool vxsi_planet_read(const vxs_planet *planet, vxs_generator *generator, const vxsi_area *area, uint8_t *room,
                      vxsi_stack *stack) {
    const int32_t side = planet->terrain->globe.side >> area->level;
    const int32_t u = vxsi_max(area->u, 0), u_end = vxsi_min(area->u + area->width, side), width = u_end - u;
    const int32_t v = vxsi_max(area->v, 0), v_end = vxsi_min(area->v + area->depth, side), depth = v_end - v;
    if (width == area->width && depth == area->depth)
        return read_on_face(planet, generator, area, room, stack);
    const vxsi_area parts[5] = {
        {.u = area->u, .v = v, .width = u - area->u, .depth = depth},
        {.u = u_end, .v = v, .width = area->u + area->width - u_end, .depth = depth},
        {.u = u, .v = area->v, .width = width, .depth = v - area->v},
        {.u = u, .v = v_end, .width = width, .depth = area->v + area->depth - v_end},
        {.u = u, .v = v, .width = width, .depth = depth},
    };
    *stack = vxsi_stack_make(room, area->width * area->depth);
    for (int part = 0; part < 5; part++)
        if (!read_part(planet, generator, area, &parts[part], stack))
            return false;
    for (int32_t row = 0; row < area->depth; row++) {
        const int32_t nearest = (int32_t)vxsi_clamp64(area->v + row, v, v_end - 1) - area->v;
        for (int32_t column = 0; row != nearest && column < area->width; column++)
            if (area->u + column < u || area->u + column >= u_end)
                copy_column(stack, column + row * area->width, stack, column + nearest * area->width);
    }
    return true;
}
