// Triangles are set up four at a time. Small ones are then drawn together, a triangle to a lane; a larger one is drawn
// alone, a cell to a lane.
#include "bake/raster.h"

#include "bake/batch.h"

enum { SMALL_SIDE = 4, MOST_CELLS = (1 << VXSI_REGION_SHIFT_MAX) + VXSI_LANES };

/// Triangles that wait for a batch to fill.
typedef struct queue {
    vxsi_triangle triangles[VXSI_LANES];
    uint32_t materials[VXSI_LANES];
    int count;
} queue;

/// A batch's boxes and traits, as integers.
typedef struct batch_boxes {
    vxsi_ints cell, width, depth, traits;
} batch_boxes;

/// What an outline allows over each cell of a box's side.
typedef struct reach_table {
    double from[MOST_CELLS], to[MOST_CELLS];
} reach_table;

typedef int32_t halves __attribute__((vector_size(32), aligned(4)));

/// Each lane's bottom and top, side by side as in a fragment. `rounder` is VXSI_ROUNDER plus the box's first step.
VXSI_INLINE vxsi_mask round_heights(vxsi_reach steps, vxsi_reals rounder) {
    return (vxsi_mask)__builtin_shufflevector((halves)(steps.from + rounder), (halves)(steps.to + rounder), 0, 8, 2, 10,
                                              4, 12, 6, 14);
}

/// Draws the lanes whose `depths` are above 0. `width` and `depth` are the most that any of them has.
VXSI_INLINE void draw_small(vxsi_canvas *canvas, const vxsi_batch *batch, const batch_boxes *boxes, vxsi_reals depths,
                            int32_t width, int32_t depth) {
    const int32_t side = 1 << canvas->shift;
    const vxsi_reals rounder = batch->first[VXSI_Y] + VXSI_ROUNDER;
    vxsi_fragment *fragments = canvas->fragments.items;
    uint32_t *latest = canvas->latest.items, count = (uint32_t)canvas->fragments.count;
    vxsi_reach columns[SMALL_SIDE];
    vxsi_reals along = {0}, down = {0};
    for (int32_t x = 0; x < width; x++, along += 1)
        columns[x] = vxsi_outline_reach(&batch->steps_by_x, along, batch->size[VXSI_Y]);
    for (int32_t z = 0; z < depth; z++, down += 1) {
        vxsi_reals widths = vxsi_reals_pick((vxsi_mask)(down < depths), batch->size[VXSI_X], (vxsi_reals){0});
        vxsi_reach cells = vxsi_outline_reach(&batch->cells_by_z, down, widths);
        vxsi_reach row = vxsi_outline_reach(&batch->steps_by_z, down, batch->size[VXSI_Y]);
        vxsi_reach plane = vxsi_reach_moved(batch->plane, batch->plane_by_z * down);
        along = (vxsi_reals){0};
        for (int32_t x = 0; x < width; x++, along += 1) {
            vxsi_reach steps = vxsi_reach_within(vxsi_reach_moved(plane, batch->plane_by_x * along), row);
            vxsi_mask heights = round_heights(vxsi_reach_within(steps, columns[x]), rounder);
            vxsi_ints crossed =
                __builtin_convertvector((along + 0.5 > cells.from) & (along + 0.5 < cells.to), vxsi_ints);
            // A lane that misses this cell links its fragment to a spare one, and the next overwrites it.
            vxsi_ints cell = ((boxes->cell + (z * side + x)) & crossed) | (side * side & ~crossed);
            for (int lane = 0; lane < VXSI_LANES; lane++) {
                int64_t both = heights[lane];
                memcpy(&fragments[count], &both, sizeof both);
                fragments[count].traits = (uint32_t)boxes->traits[lane];
                fragments[count].next = latest[(uint32_t)cell[lane]];
                latest[(uint32_t)cell[lane]] = count;
                count -= (uint32_t)crossed[lane];
            }
        }
    }
    canvas->fragments.count = count;
}

/// One lane of an outline, in all lanes.
VXSI_INLINE vxsi_outline spread_outline(const vxsi_outline *outline, int lane) {
    vxsi_outline spread;
    for (int edge = 0; edge < 3; edge++) {
        spread.at_zero[edge] = (vxsi_reach){vxsi_reals_all(outline->at_zero[edge].from[lane]),
                                            vxsi_reals_all(outline->at_zero[edge].to[lane])};
        spread.gain[edge] = vxsi_reals_all(outline->gain[edge][lane]);
    }
    return spread;
}

/// Fills `count` entries, and up to a vector more.
VXSI_INLINE void tabulate(const vxsi_outline *outline, int lane, double size, int32_t count, reach_table *table) {
    const vxsi_outline spread = spread_outline(outline, lane);
    vxsi_reals cells = {0, 1, 2, 3};
    for (int32_t at = 0; at < count; at += VXSI_LANES, cells += VXSI_LANES) {
        vxsi_reach reach = vxsi_outline_reach(&spread, cells, vxsi_reals_all(size));
        memcpy(&table->from[at], &reach.from, sizeof reach.from);
        memcpy(&table->to[at], &reach.to, sizeof reach.to);
    }
}

/// Writes four fragments, and links the first `wanted` of them to the cells from `latest` on.
VXSI_INLINE void add_row(vxsi_fragment *fragments, uint32_t count, uint32_t *latest, vxsi_mask heights, int32_t traits,
                         int32_t wanted) {
    const vxsi_ints lanes = {0, 1, 2, 3}, kept = lanes < wanted;
    vxsi_ints before;
    memcpy(&before, latest, sizeof before);
    vxsi_ints after = ((lanes + (int32_t)count) & kept) | (before & ~kept);
    memcpy(latest, &after, sizeof after);
    vxsi_mask rest = (vxsi_mask)(halves){traits, before[0], traits, before[1], traits, before[2], traits, before[3]};
    vxsi_mask first = __builtin_shufflevector(heights, rest, 0, 4, 1, 5);
    vxsi_mask second = __builtin_shufflevector(heights, rest, 2, 6, 3, 7);
    memcpy(&fragments[count], &first, sizeof first);
    memcpy(&fragments[count + 2], &second, sizeof second);
}

VXSI_INLINE int32_t round_cell(double cell) {
    return (int32_t)(int64_t)(cell + 0.5);
}

VXSI_INLINE bool draw_large(vxsi_canvas *canvas, const vxsi_batch *batch, const batch_boxes *boxes, int lane) {
    const int32_t width = boxes->width[lane], depth = boxes->depth[lane], traits = boxes->traits[lane];
    if (!vxsi_canvas_reserve(canvas, (size_t)(width * depth) + VXSI_LANES))
        return false;
    reach_table columns, rows, cells;
    tabulate(&batch->steps_by_x, lane, batch->size[VXSI_Y][lane], width + VXSI_LANES - 1, &columns);
    tabulate(&batch->steps_by_z, lane, batch->size[VXSI_Y][lane], depth, &rows);
    tabulate(&batch->cells_by_z, lane, width, depth, &cells);
    const vxsi_reals rounder = vxsi_reals_all(batch->first[VXSI_Y][lane] + VXSI_ROUNDER);
    const vxsi_reach corner = {vxsi_reals_all(batch->plane.from[lane]), vxsi_reals_all(batch->plane.to[lane])};
    const double by_x = batch->plane_by_x[lane], by_z = batch->plane_by_z[lane];
    const size_t side = (size_t)1 << canvas->shift;
    vxsi_fragment *fragments = canvas->fragments.items;
    uint32_t *latest = canvas->latest.items + boxes->cell[lane], count = (uint32_t)canvas->fragments.count;
    for (int32_t z = 0; z < depth; z++, latest += side) {
        if (cells.from[z] >= cells.to[z])
            continue;
        const vxsi_reach row = {vxsi_reals_all(rows.from[z]), vxsi_reals_all(rows.to[z])};
        const vxsi_reach plane = vxsi_reach_moved(corner, vxsi_reals_all(by_z * z));
        int32_t x = round_cell(cells.from[z]), end = round_cell(cells.to[z]);
        for (vxsi_reals along = (vxsi_reals){0, 1, 2, 3} + (double)x; x < end; x += VXSI_LANES, along += VXSI_LANES) {
            vxsi_reach column;
            memcpy(&column.from, &columns.from[x], sizeof column.from);
            memcpy(&column.to, &columns.to[x], sizeof column.to);
            vxsi_reach steps = vxsi_reach_within(vxsi_reach_within(vxsi_reach_moved(plane, along * by_x), row), column);
            add_row(fragments, count, latest + x, round_heights(steps, rounder), traits, end - x);
            count += (uint32_t)vxsi_min(end - x, VXSI_LANES);
        }
    }
    canvas->fragments.count = count;
    return true;
}

VXSI_INLINE int32_t greatest_lane(vxsi_ints values) {
    return vxsi_max(vxsi_max(values[0], values[1]), vxsi_max(values[2], values[3]));
}

VXSI_INLINE bool draw_batch(vxsi_canvas *canvas, const vxsi_slopes *slopes, const queue *waiting) {
    const double side = 1 << canvas->shift;
    vxsi_batch batch;
    vxsi_batch_make(waiting->triangles, slopes, side, &batch);
    const vxsi_reals *size = batch.size;
    batch_boxes boxes = {vxsi_reals_to_ints(batch.first[VXSI_Z] * side + batch.first[VXSI_X]),
                         vxsi_reals_to_ints(size[VXSI_X]),
                         vxsi_reals_to_ints(size[VXSI_Z]),
                         {0}};
    for (int lane = 0; lane < VXSI_LANES; lane++) {
        uint32_t slope = vxsi_slope_degrees(slopes, batch.steepness[lane]);
        boxes.traits[lane] = (int32_t)vxsi_traits_make(waiting->materials[lane], slope, slope);
    }
    vxsi_mask present = (vxsi_mask)(vxsi_reals_min(vxsi_reals_min(size[VXSI_X], size[VXSI_Y]), size[VXSI_Z]) > 0);
    vxsi_mask narrow = (vxsi_mask)(batch.volume <= VXSI_BATCH_VOLUME_LIMIT);
    vxsi_mask small = present & narrow & (vxsi_mask)(vxsi_reals_max(size[VXSI_X], size[VXSI_Z]) <= SMALL_SIDE);
    vxsi_ints small_ints = __builtin_convertvector(small, vxsi_ints);
    if (!vxsi_canvas_reserve(canvas, SMALL_SIDE * SMALL_SIDE * VXSI_LANES + 1))
        return false;
    boxes.cell &= __builtin_convertvector(present, vxsi_ints);
    draw_small(canvas, &batch, &boxes, vxsi_reals_pick(small, size[VXSI_Z], (vxsi_reals){0}),
               greatest_lane(boxes.width & small_ints), greatest_lane(boxes.depth & small_ints));
    vxsi_mask bits = present & ~small & (vxsi_mask){1, 2, 4, 8};
    for (uint32_t left = (uint32_t)(bits[0] | bits[1] | bits[2] | bits[3]); left; left &= left - 1) {
        int lane = __builtin_ctz(left);
        if (narrow[lane] ? !draw_large(canvas, &batch, &boxes, lane)
                         : !vxsi_raster_wide(canvas, slopes, &waiting->triangles[lane], waiting->materials[lane]))
            return false;
    }
    return true;
}

/// The triangles of one bin that are still to be drawn.
typedef struct feed {
    const vxsi_scene *scene;
    const vxsi_run *run, *end;
    uint32_t taken; // From `run`.
    vxsi_reals origin;
} feed;

/// Takes up to a batch of triangles. The lanes left over get a point on the grid, which leaves nothing.
VXSI_INLINE void fill_queue(feed *from, queue *waiting) {
    waiting->count = 0;
    for (int lane = 0; lane < VXSI_LANES; lane++) {
        if (VXSI_UNLIKELY(from->run == from->end)) {
            waiting->triangles[lane] = (vxsi_triangle){0};
            waiting->materials[lane] = 0;
            continue;
        }
        const vxsi_placed_mesh *mesh = &from->scene->meshes[from->run->mesh];
        const uint32_t index = from->run->first + from->taken;
        const vxsi_triangle triangle = vxsi_mesh_triangle(mesh, index);
        for (int corner = 0; corner < 3; corner++)
            waiting->triangles[lane].corners[corner] = triangle.corners[corner] - from->origin;
        waiting->materials[lane] = from->scene->material_ranks[vxsi_mesh_material(&mesh->source, index)];
        waiting->count++;
        if (++from->taken == from->run->count) {
            from->run++;
            from->taken = 0;
        }
    }
}

VXSI_INLINE bool draw_batches(vxsi_canvas *canvas, feed from) {
    queue waiting;
    while (from.run < from.end) {
        fill_queue(&from, &waiting);
        if (!draw_batch(canvas, &from.scene->slopes, &waiting))
            return false;
    }
    return true;
}

VXSI_AVX2 static bool draw_batches_avx2(vxsi_canvas *canvas, const feed *from) {
    return draw_batches(canvas, *from);
}

static bool draw_all_wide(vxsi_canvas *canvas, feed *from) {
    queue waiting;
    while (from->run < from->end) {
        fill_queue(from, &waiting);
        for (int lane = 0; lane < waiting.count; lane++)
            if (!vxsi_raster_wide(canvas, &from->scene->slopes, &waiting.triangles[lane], waiting.materials[lane]))
                return false;
    }
    return true;
}

bool vxsi_raster_bin(vxsi_canvas *canvas, const vxsi_scene *scene, const vxsi_bins *bins, uint32_t index,
                     vxsi_kernel kernel) {
    const vxsi_bin *bin = &bins->bins.items[index];
    const double side = VXSI_SNAP_CELL << scene->grid.region_shift;
    feed from = {
        scene, bins->runs + bin->first, bins->runs + bin->first + bin->count, 0, {bin->x * side, 0, bin->z * side, 0}};
    if (kernel == VXSI_KERNEL_WIDE)
        return draw_all_wide(canvas, &from);
    return kernel == VXSI_KERNEL_FASTEST && vxsi_has_avx2() ? draw_batches_avx2(canvas, &from)
                                                            : draw_batches(canvas, from);
}
