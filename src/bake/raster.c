// Triangles are set up four at a time. Small ones are then drawn together, a triangle to a lane; a larger one is drawn
// alone, a cell to a lane.
#include "bake/raster.h"

#include "bake/batch.h"

enum { SMALL_SIDE = 4, MOST_CELLS = (1 << VXSI_REGION_SHIFT_MAX) + VXSI_LANES };

// A label is the second half of a fragment: its traits, and its cell above them.
enum { LABEL_CELL_SHIFT = 32 };

/// Triangles are fetched many batches ahead of drawing, so that their cache misses overlap.
enum { QUEUE_LENGTH = 16 * VXSI_LANES };
enum { INDICES_AHEAD = 16, VERTICES_AHEAD = 8 }; // Runs.

typedef struct queue {
    vxsi_triangle triangles[QUEUE_LENGTH];
    uint32_t materials[QUEUE_LENGTH];
    int count;
} queue;

/// A batch's boxes as integers.
typedef struct batch_boxes {
    vxsi_words labels; // Of the first cell.
    vxsi_ints width, depth;
} batch_boxes;

/// What an outline allows over each cell of a box's side.
typedef struct reach_table {
    double from[MOST_CELLS], to[MOST_CELLS];
} reach_table;

/// Four fragments: those of lanes 0 and 2, and of lanes 1 and 3.
typedef struct fragment_pairs {
    vxsi_words even, odd;
} fragment_pairs;

VXSI_INLINE uint64_t label_of_cells(size_t cells) {
    return (uint64_t)cells << LABEL_CELL_SHIFT;
}

/// `rounder` is VXSI_ROUNDER plus the box's first step.
VXSI_INLINE fragment_pairs make_fragments(vxsi_reach steps, vxsi_reals rounder, vxsi_words labels) {
    vxsi_words heights = (vxsi_words)__builtin_shufflevector((vxsi_halves)(steps.from + rounder),
                                                             (vxsi_halves)((vxsi_words)(steps.to + rounder) << 32), 0,
                                                             9, 2, 11, 4, 13, 6, 15);
    return (fragment_pairs){__builtin_shufflevector(heights, labels, 0, 4, 2, 6),
                            __builtin_shufflevector(heights, labels, 1, 5, 3, 7)};
}

/// Writes a fragment at `next`, and moves past it only if `kept` is -1.
VXSI_INLINE vxsi_fragment *put_fragment(vxsi_fragment *next, vxsi_ints fragment, int64_t kept) {
    memcpy(next, &fragment, sizeof *next);
    return next - kept;
}

VXSI_INLINE vxsi_fragment *put_fragments(vxsi_fragment *next, fragment_pairs pairs, vxsi_mask kept) {
    next = put_fragment(next, (vxsi_ints)__builtin_shufflevector(pairs.even, pairs.even, 0, 1), kept[0]);
    next = put_fragment(next, (vxsi_ints)__builtin_shufflevector(pairs.odd, pairs.odd, 0, 1), kept[1]);
    next = put_fragment(next, (vxsi_ints)__builtin_shufflevector(pairs.even, pairs.even, 2, 3), kept[2]);
    return put_fragment(next, (vxsi_ints)__builtin_shufflevector(pairs.odd, pairs.odd, 2, 3), kept[3]);
}

/// Draws the lanes whose `depths` are above 0. `width` and `depth` are the most that any of them has.
VXSI_INLINE void draw_small(vxsi_canvas *canvas, const vxsi_batch *batch, const batch_boxes *boxes, vxsi_reals depths,
                            int32_t width, int32_t depth) {
    const vxsi_reals rounder = batch->first[VXSI_Y] + VXSI_ROUNDER;
    const uint64_t next_row = label_of_cells((size_t)1 << canvas->shift);
    vxsi_fragment *next = canvas->fragments.items + canvas->fragments.count;
    vxsi_words row_labels = boxes->labels;
    vxsi_reach columns[SMALL_SIDE];
    vxsi_reals along = {0}, down = {0};
    for (int32_t x = 0; x < width; x++, along += 1)
        columns[x] = vxsi_outline_reach(&batch->steps_by_x, along, batch->size[VXSI_Y]);
    for (int32_t z = 0; z < depth; z++, down += 1, row_labels += next_row) {
        vxsi_reals widths = vxsi_reals_pick((vxsi_mask)(down < depths), batch->size[VXSI_X], (vxsi_reals){0});
        vxsi_reach cells = vxsi_outline_reach(&batch->cells_by_z, down, widths);
        vxsi_reach row = vxsi_outline_reach(&batch->steps_by_z, down, batch->size[VXSI_Y]);
        vxsi_reach plane = vxsi_reach_moved(batch->plane, batch->plane_by_z * down);
        vxsi_reals middle = vxsi_reals_all(0.5);
        vxsi_words labels = row_labels;
        for (int32_t x = 0; x < width; x++, middle += 1, labels += label_of_cells(1)) {
            vxsi_reach steps = vxsi_reach_within(vxsi_reach_within(plane, row), columns[x]);
            next = put_fragments(next, make_fragments(steps, rounder, labels),
                                 (middle > cells.from) & (middle < cells.to));
            plane = vxsi_reach_moved(plane, batch->plane_by_x);
        }
    }
    canvas->fragments.count = (size_t)(next - canvas->fragments.items);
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

VXSI_INLINE int32_t round_cell(double cell) {
    return (int32_t)(int64_t)(cell + 0.5);
}

VXSI_INLINE bool draw_large(vxsi_canvas *canvas, const vxsi_batch *batch, const batch_boxes *boxes, int lane) {
    const int32_t width = boxes->width[lane], depth = boxes->depth[lane];
    if (!vxsi_canvas_reserve(canvas, (size_t)(width * depth) + VXSI_LANES))
        return false;
    reach_table columns, rows, cells;
    tabulate(&batch->steps_by_x, lane, batch->size[VXSI_Y][lane], width + VXSI_LANES - 1, &columns);
    tabulate(&batch->steps_by_z, lane, batch->size[VXSI_Y][lane], depth, &rows);
    tabulate(&batch->cells_by_z, lane, width, depth, &cells);
    const vxsi_reals rounder = vxsi_reals_all(batch->first[VXSI_Y][lane] + VXSI_ROUNDER);
    const vxsi_reach corner = {vxsi_reals_all(batch->plane.from[lane]), vxsi_reals_all(batch->plane.to[lane])};
    const double by_x = batch->plane_by_x[lane], by_z = batch->plane_by_z[lane];
    const uint64_t next_row = label_of_cells((size_t)1 << canvas->shift);
    vxsi_words labels = ((vxsi_words){0, 1, 2, 3} << LABEL_CELL_SHIFT) + boxes->labels[lane];
    vxsi_fragment *next = canvas->fragments.items + canvas->fragments.count;
    for (int32_t z = 0; z < depth; z++, labels += next_row) {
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
            put_fragments(next, make_fragments(steps, rounder, labels + label_of_cells((size_t)x)), (vxsi_mask){0} - 1);
            next += vxsi_min(end - x, VXSI_LANES);
        }
    }
    canvas->fragments.count = (size_t)(next - canvas->fragments.items);
    return true;
}

VXSI_INLINE int32_t greatest_lane(vxsi_ints values) {
    return vxsi_max(vxsi_max(values[0], values[1]), vxsi_max(values[2], values[3]));
}

VXSI_INLINE uint64_t label_face(const vxsi_slopes *slopes, const vxsi_batch *batch, const uint32_t *materials,
                                int lane) {
    uint32_t slope = vxsi_slope_degrees(slopes, batch->steepness[lane]);
    return vxsi_traits_make(materials[lane], slope, slope);
}

VXSI_INLINE bool draw_batch(vxsi_canvas *canvas, const vxsi_slopes *slopes, const vxsi_triangle *triangles,
                            const uint32_t *materials) {
    const double side = 1 << canvas->shift;
    vxsi_batch batch;
    vxsi_batch_make(triangles, slopes, side, &batch);
    const vxsi_reals *size = batch.size;
    const vxsi_words cells = (vxsi_words)(batch.first[VXSI_Z] * side + batch.first[VXSI_X] + VXSI_ROUNDER);
    const vxsi_words faces = {label_face(slopes, &batch, materials, 0), label_face(slopes, &batch, materials, 1),
                              label_face(slopes, &batch, materials, 2), label_face(slopes, &batch, materials, 3)};
    const batch_boxes boxes = {cells << LABEL_CELL_SHIFT | faces, vxsi_reals_to_ints(size[VXSI_X]),
                               vxsi_reals_to_ints(size[VXSI_Z])};
    vxsi_mask present = (vxsi_mask)(vxsi_reals_min(vxsi_reals_min(size[VXSI_X], size[VXSI_Y]), size[VXSI_Z]) > 0);
    vxsi_mask narrow = (vxsi_mask)(batch.volume <= VXSI_BATCH_VOLUME_LIMIT);
    vxsi_mask small = present & narrow & (vxsi_mask)(vxsi_reals_max(size[VXSI_X], size[VXSI_Z]) <= SMALL_SIDE);
    vxsi_ints small_ints = vxsi_mask_narrow(small);
    if (!vxsi_canvas_reserve(canvas, SMALL_SIDE * SMALL_SIDE * VXSI_LANES + 1))
        return false;
    draw_small(canvas, &batch, &boxes, vxsi_reals_pick(small, size[VXSI_Z], (vxsi_reals){0}),
               greatest_lane(boxes.width & small_ints), greatest_lane(boxes.depth & small_ints));
    vxsi_mask bits = present & ~small & (vxsi_mask){1, 2, 4, 8};
    for (uint32_t left = (uint32_t)(bits[0] | bits[1] | bits[2] | bits[3]); left; left &= left - 1) {
        int lane = __builtin_ctz(left);
        if (narrow[lane] ? !draw_large(canvas, &batch, &boxes, lane)
                         : !vxsi_raster_wide(canvas, slopes, &triangles[lane], materials[lane]))
            return false;
    }
    return true;
}

/// The triangles of one bin that are still to be drawn.
typedef struct feed {
    const vxsi_soup *soup;
    const vxsi_run *run, *end;
    uint32_t taken; // From `run`.
    vxsi_reals origin;
} feed;

VXSI_INLINE void queue_run(const feed *from, vxsi_run run, queue *waiting) {
    const vxsi_placed_mesh *mesh = &from->soup->meshes[run.mesh];
    const uint16_t *ranks = from->soup->material_ranks;
    vxsi_triangle *restrict triangles = waiting->triangles + waiting->count;
    uint32_t *restrict materials = waiting->materials + waiting->count;
    for (uint32_t index = 0; index < run.count; index++) {
        const vxsi_triangle triangle = vxsi_mesh_triangle(mesh, run.first + index);
        for (int corner = 0; corner < 3; corner++)
            triangles[index].corners[corner] = triangle.corners[corner] - from->origin;
        materials[index] = ranks[vxsi_mesh_material(&mesh->source, run.first + index)];
    }
    waiting->count += (int)run.count;
}

/// A mesh whose triangles are in no order of place makes short runs, far apart in memory. Their indices are asked for
/// well ahead, and some of their vertices once those have come.
VXSI_INLINE void fetch_ahead(const feed *from) {
    if (from->end - from->run <= INDICES_AHEAD)
        return;
    const vxsi_run later = from->run[INDICES_AHEAD], soon = from->run[VERTICES_AHEAD];
    const vxs_mesh *mesh = &from->soup->meshes[later.mesh].source;
    if (mesh->indices)
        __builtin_prefetch(mesh->indices + (size_t)later.first * 3);
    mesh = &from->soup->meshes[soon.mesh].source;
    for (uint32_t corner = 0; corner < 3; corner++) {
        const size_t at = 3 * vxsi_mesh_vertex(mesh, soon.first + (soon.count - 1) * corner / 2, corner);
        __builtin_prefetch(mesh->positions ? (const void *)(mesh->positions + at) : mesh->positions64 + at);
    }
}

/// The lanes left over in the last batch get a point on the grid, which leaves nothing.
VXSI_INLINE void fill_queue(feed *from, queue *waiting) {
    for (waiting->count = 0; waiting->count < QUEUE_LENGTH && from->run < from->end;) {
        const uint32_t left = from->run->count - from->taken, room = (uint32_t)(QUEUE_LENGTH - waiting->count);
        fetch_ahead(from);
        queue_run(from, (vxsi_run){from->run->mesh, from->run->first + from->taken, left < room ? left : room},
                  waiting);
        from->taken = left > room ? from->taken + room : 0;
        from->run += left <= room;
    }
    for (int lane = waiting->count; lane % VXSI_LANES != 0; lane++) {
        waiting->triangles[lane] = (vxsi_triangle){0};
        waiting->materials[lane] = 0;
    }
}

VXSI_INLINE bool draw_batches(vxsi_canvas *canvas, feed from) {
    queue waiting;
    while (from.run < from.end) {
        fill_queue(&from, &waiting);
        for (int first = 0; first < waiting.count; first += VXSI_LANES)
            if (!draw_batch(canvas, &from.soup->slopes, waiting.triangles + first, waiting.materials + first))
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
            if (!vxsi_raster_wide(canvas, &from->soup->slopes, &waiting.triangles[lane], waiting.materials[lane]))
                return false;
    }
    return true;
}

bool vxsi_raster_runs(vxsi_canvas *canvas, const vxsi_soup *soup, const vxsi_run *runs, size_t count, int32_t x,
                      int32_t z, vxsi_kernel kernel) {
    feed from = {soup, runs, runs + count, 0, {(double)x * VXSI_SNAP_CELL, 0, (double)z * VXSI_SNAP_CELL, 0}};
    if (kernel == VXSI_KERNEL_WIDE)
        return draw_all_wide(canvas, &from);
    return kernel == VXSI_KERNEL_FASTEST && vxsi_has_avx2() ? draw_batches_avx2(canvas, &from)
                                                            : draw_batches(canvas, from);
}

bool vxsi_raster_bin(vxsi_canvas *canvas, const vxsi_soup *soup, const vxsi_bins *bins, uint32_t index,
                     vxsi_kernel kernel) {
    const vxsi_bin *bin = &bins->bins.items[index];
    const vxsi_extent cells = vxsi_square_cells(bin->x, bin->z, soup->grid.region_shift);
    return vxsi_raster_runs(canvas, soup, bins->runs + bin->first, bin->count, cells.min_x, cells.min_z, kernel);
}
