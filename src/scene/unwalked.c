#include "scene/unwalked.h"

#include "collide/rule.h"

typedef struct job {
    vxsi_keeper *keeper;
    vxsi_extent cells;
    uint32_t side;
} job;

void vxsi_keeper_release(const vxs_allocator *allocator, vxsi_keeper *keeper) {
    vxsi_columns_release(allocator, &keeper->columns);
    vxsi_release(allocator, keeper->is_near.items);
    vxsi_release(allocator, keeper->kept.items);
    vxsi_release(allocator, keeper->queue.items);
}

/// The queue has room for every span.
static void keep(vxsi_keeper *keeper, vxsi_opening gap) {
    if (!keeper->is_near.items[gap.span])
        keeper->queue.items[keeper->queue.count++] = gap;
    keeper->is_near.items[gap.span] = true;
}

static void keep_reached(const job *self, const vxsi_marks *reached) {
    const vxsi_columns *columns = &self->keeper->columns;
    for (uint32_t cell = 0; cell < self->side * self->side; cell++) {
        const int32_t x = self->cells.min_x + (int32_t)(cell % self->side),
                      z = self->cells.min_z + (int32_t)(cell / self->side);
        uint32_t rank = 0, ground = UINT32_MAX;
        for (uint32_t span = columns->starts.items[cell]; span < columns->starts.items[cell + 1]; span++) {
            const uint32_t layer = vxsi_traits_layer(columns->spans.items[span].traits);
            ground = layer == VXS_LAYER_GROUND ? span : ground;
            if (layer != VXS_LAYER_WATER && vxsi_marks_have(reached, x, z, rank++) && ground != UINT32_MAX)
                keep(self->keeper, (vxsi_opening){cell, ground});
        }
    }
}

static int32_t ceiling_of(const vxsi_columns *columns, vxsi_opening gap) {
    for (uint32_t span = gap.span + 1; span < columns->starts.items[gap.cell + 1]; span++)
        if (vxsi_traits_is_ground(columns->spans.items[span].traits))
            return columns->spans.items[span].bottom;
    return VXSI_SKY;
}

static void keep_neighbours(const job *self, vxsi_opening gap) {
    const vxsi_columns *columns = &self->keeper->columns;
    const int32_t top = columns->spans.items[gap.span].top, ceiling = ceiling_of(columns, gap);
    for (uint32_t way = 0; way < VXSI_WAYS; way++) {
        const uint32_t x = gap.cell % self->side + (uint32_t)vxsi_way_x(way),
                       z = gap.cell / self->side + (uint32_t)vxsi_way_z(way);
        if (x >= self->side || z >= self->side)
            continue;
        vxsi_opening next = {z * self->side + x, columns->starts.items[z * self->side + x]};
        for (; next.span < columns->starts.items[next.cell + 1] && columns->spans.items[next.span].top < ceiling;
             next.span++)
            if (vxsi_traits_is_ground(columns->spans.items[next.span].traits) && ceiling_of(columns, next) > top)
                keep(self->keeper, next);
    }
}

bool vxsi_keeper_find(const vxs_allocator *allocator, const vxs_world *world, const vxsi_marks *reached,
                      vxsi_extent cells, vxsi_keeper *keeper) {
    const uint32_t reach = (uint32_t)__builtin_ceil(world->view.grid.metre / world->view.grid.cell - 1e-6);
    const job self = {keeper, vxsi_extent_grow(cells, (int32_t)reach),
                      (uint32_t)(cells.max_x - cells.min_x) + 1 + 2 * reach};
    const vxsi_columns *columns = &keeper->columns;
    keeper->queue.count = keeper->kept.count = 0;
    if (vxsi_tile_decode(allocator, &world->view, self.cells, &keeper->columns) != VXS_OK ||
        !vxsi_array_reserve(allocator, &keeper->is_near, columns->spans.count + 1) ||
        !vxsi_array_reserve(allocator, &keeper->kept, columns->spans.count + 1) ||
        !vxsi_array_reserve(allocator, &keeper->queue, columns->spans.count + 1))
        return false;
    memset(keeper->is_near.items, 0, columns->spans.count);
    keep_reached(&self, reached);
    size_t done = 0;
    for (uint32_t round = 0; round < reach; round++)
        for (const size_t end = keeper->queue.count; done < end; done++)
            keep_neighbours(&self, keeper->queue.items[done]);
    for (uint32_t z = reach; z < self.side - reach; z++) {
        const uint32_t *row = &columns->starts.items[z * self.side];
        for (uint32_t span = row[reach]; span < row[self.side - reach]; span++)
            if (vxsi_traits_is_ground(columns->spans.items[span].traits))
                keeper->kept.items[keeper->kept.count++] = keeper->is_near.items[span];
    }
    return true;
}
