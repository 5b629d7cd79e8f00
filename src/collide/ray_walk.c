// Walking a ray from tile to tile, and in each through the blocks and cells that its bounds cannot rule out.
//
// A place on the ray is a share of its length. Shares are doubles with an error below 2^-51, since they come from exact
// differences. Whatever lies further apart than DOUBT is settled by them, and the rest in integers.
#include "collide/ray.h"
#include "collide/ray_lanes.h"

static const double DOUBT = 0x1p-48;
static const double LAST_SHARE = 1 - 0x1p-42; // Past every grid plane that the ray crosses before its end.

enum {
    BLOCK_UNITS = VXSI_CELL_UNITS * VXSI_BLOCK_SIDE,
    TILE_BITS = VXSI_CELL_BITS + VXSI_TILE_SHIFT,
    TILE_UNITS = 1 << TILE_BITS,
    HEIGHT_LIFT = 4 * VXSI_HEIGHT_LIMIT, // Makes every height positive, so that truncation rounds it down.
    SHORT_RUN = 2 * TILE_UNITS,          // Up to here, clipping to the world costs more than it saves.
    TILES_BEFORE_LEAP = 24,
};

typedef struct walk {
    vxsi_line line;
    const vxs_query *query;
    const vxsi_ray *ray;
    vxsi_contact *contact;
    double start[VXSI_AXES];           // Half a unit further along an axis in which the ray does not move,
    double inverse[VXSI_AXES];         // of the move; and there, huge.
    double lifted_height, rise;        // In height steps.
    double offset_per_x, offset_per_z; // For a square's side; see ray_lanes.h.
    vxsi_extent cells;                 // The box round the ray.
    bool backward_x, backward_z;
} walk;

typedef struct stretch {
    double enter, leave;
} stretch;

typedef struct step_range {
    int32_t low, high;
} step_range;

VXSI_INLINE double least(double a, double b) {
    return a < b ? a : b;
}

VXSI_INLINE double most(double a, double b) {
    return a > b ? a : b;
}

VXSI_INLINE int64_t move_along(const vxsi_ray *ray, int axis) {
    return ray->to[axis] - ray->from[axis];
}

VXSI_INLINE void begin_walk(walk *w, const vxs_query *query, const vxsi_ray *ray, vxsi_contact *contact) {
    w->query = query;
    w->ray = ray;
    w->contact = contact;
    double move[VXSI_AXES];
    for (int axis = 0; axis < VXSI_AXES; axis++) {
        int64_t units = move_along(ray, axis);
        move[axis] = (double)units;
        w->start[axis] = (double)(2 * ray->from[axis] + (units == 0)) * 0.5;
        w->inverse[axis] = 1 / (move[axis] + 0x1p-60);
    }
    w->lifted_height = w->start[VXSI_Y] / VXSI_STEP_UNITS + HEIGHT_LIFT;
    w->rise = move[VXSI_Y] / VXSI_STEP_UNITS;
    double scale = 2 * VXSI_OFFSET_TOUCH / (__builtin_fabs(move[VXSI_X]) + __builtin_fabs(move[VXSI_Z]) + 0x1p-60);
    w->offset_per_x = move[VXSI_Z] * scale;
    w->offset_per_z = -move[VXSI_X] * scale;
    w->line = vxsi_line_make((int32_t)w->offset_per_x, (int32_t)w->offset_per_z);
    w->backward_x = ray->to[VXSI_X] < ray->from[VXSI_X];
    w->backward_z = ray->to[VXSI_Z] < ray->from[VXSI_Z];
    w->cells = (vxsi_extent){vxsi_cell_of(vxsi_min64(ray->from[VXSI_X], ray->to[VXSI_X])),
                             vxsi_cell_of(vxsi_min64(ray->from[VXSI_Z], ray->to[VXSI_Z])),
                             vxsi_cell_of(vxsi_max64(ray->from[VXSI_X], ray->to[VXSI_X])),
                             vxsi_cell_of(vxsi_max64(ray->from[VXSI_Z], ray->to[VXSI_Z]))};
}

/// Where the endless line lies between two planes across `axis`.
VXSI_INLINE stretch between(const walk *w, int axis, double low, double high) {
    double a = (low - w->start[axis]) * w->inverse[axis], b = (high - w->start[axis]) * w->inverse[axis];
    return (stretch){least(a, b), most(a, b)};
}

VXSI_INLINE stretch overlap(stretch a, stretch b) {
    return (stretch){most(a.enter, b.enter), least(a.leave, b.leave)};
}

/// The height steps that a part of the ray lies in or touches.
VXSI_INLINE step_range heights_of(const walk *w, stretch part) {
    const double margin = 0.125 / VXSI_STEP_UNITS;
    double a = part.enter * w->rise, b = part.leave * w->rise;
    return (step_range){(int32_t)(w->lifted_height - margin + least(a, b)) - HEIGHT_LIFT,
                        (int32_t)(w->lifted_height + margin + most(a, b)) - HEIGHT_LIFT};
}

/// The offset from the ray of the square with that corner and side, in units.
VXSI_INLINE int32_t offset_of(const walk *w, double x, double z, double side) {
    return (int32_t)(((x + (side / 2 - w->start[VXSI_X])) * w->offset_per_x +
                      (z + (side / 2 - w->start[VXSI_Z])) * w->offset_per_z) *
                     (1 / side));
}

/// The squares from (x0, z0) to (x1, z1) of a grid that is `side` (4 or 8) wide, which the box overlaps.
VXSI_INLINE uint64_t squares_within(int32_t x0, int32_t z0, int32_t x1, int32_t z1, int32_t side) {
    const uint64_t all = UINT64_MAX >> (64 - side * side), first_column = all / ((1U << side) - 1);
    uint64_t columns = (2U << vxsi_min(x1, side - 1)) - (1U << vxsi_max(x0, 0));
    return columns * first_column & all << side * vxsi_max(z0, 0) & all >> side * vxsi_max(side - 1 - z1, 0);
}

/// Removes the square that the ray comes to first from a mask of a grid that is `side` wide.
VXSI_INLINE uint32_t take_first(const walk *w, uint64_t *squares, uint32_t side) {
    uint32_t lowest = (uint32_t)__builtin_ctzll(*squares), highest = 63 ^ (uint32_t)__builtin_clzll(*squares);
    uint32_t row_start = (w->backward_z ? highest : lowest) & -side;
    uint32_t row = (uint32_t)(*squares >> row_start) & ((1U << side) - 1);
    lowest = (uint32_t)__builtin_ctz(row);
    highest = 31 ^ (uint32_t)__builtin_clz(row);
    uint32_t square = row_start + (w->backward_x ? highest : lowest);
    *squares ^= (uint64_t)1 << square;
    return square;
}

VXSI_INLINE bool visit_cell(const walk *w, const uint8_t *image, const vxsi_block *block, int32_t x, int32_t z) {
    double corner_x = (double)vxsi_cell_start(x), corner_z = (double)vxsi_cell_start(z);
    stretch in_x = between(w, VXSI_X, corner_x, corner_x + VXSI_CELL_UNITS);
    stretch in_z = between(w, VXSI_Z, corner_z, corner_z + VXSI_CELL_UNITS);
    stretch in_cell = overlap(overlap(in_x, in_z), (stretch){0, 1});
    if (VXSI_UNLIKELY(in_cell.enter > in_cell.leave + DOUBT))
        return false;
    step_range heights = heights_of(w, in_cell);
    bool found = false;
    for (vxsi_column column = vxsi_block_column(image, block, x, z); vxsi_column_bottom(&column) <= heights.high;) {
        vxsi_span span = vxsi_column_take(&column);
        if (span.top <= heights.low || !(vxsi_traits_layer(span.traits) & w->ray->layers))
            continue;
        stretch in_y = between(w, VXSI_Y, (double)span.bottom * VXSI_STEP_UNITS, (double)span.top * VXSI_STEP_UNITS);
        stretch in_span = overlap(in_cell, in_y);
        if (VXSI_UNLIKELY(in_span.leave - in_span.enter < DOUBT) && !vxsi_ray_touches(w->ray, x, z, span))
            continue;
        // On an edge, a top or bottom is the face that is surely open to the air.
        int axis = in_x.enter >= in_z.enter ? VXSI_X : VXSI_Z;
        axis = in_y.enter + DOUBT >= in_cell.enter ? VXSI_Y : axis;
        *w->contact = (vxsi_contact){x, z, span, axis, in_span.enter};
        found = true;
        if (w->rise >= 0)
            break;
    }
    return found;
}

/// (x, z) is the block's first cell.
VXSI_INLINE bool visit_block(const walk *w, const uint8_t *image, const vxsi_tile_bounds *tile, uint32_t index,
                             int32_t x, int32_t z) {
    double corner_x = (double)vxsi_cell_start(x), corner_z = (double)vxsi_cell_start(z);
    stretch in_block = overlap(overlap(between(w, VXSI_X, corner_x, corner_x + BLOCK_UNITS),
                                       between(w, VXSI_Z, corner_z, corner_z + BLOCK_UNITS)),
                               (stretch){0, 1});
    if (VXSI_UNLIKELY(in_block.enter > in_block.leave + DOUBT))
        return false;
    step_range heights = heights_of(w, in_block);
    uint32_t slabs = vxsi_bounds_slabs(tile, heights.low, heights.high) & tile->solid[index];
    if (!slabs)
        return false;
    uint64_t cells =
        vxsi_bounds_cells(tile, index, slabs) &
        vxsi_line_cells(&w->line, offset_of(w, corner_x, corner_z, VXSI_CELL_UNITS)) &
        squares_within(w->cells.min_x - x, w->cells.min_z - z, w->cells.max_x - x, w->cells.max_z - z, VXSI_BLOCK_SIDE);
    const vxsi_block *block = vxsi_image_block(image, w->query->view.grid.region_shift, x, z);
    while (cells) {
        int32_t cell = (int32_t)take_first(w, &cells, VXSI_BLOCK_SIDE);
        if (visit_cell(w, image, block, x + cell % VXSI_BLOCK_SIDE, z + cell / VXSI_BLOCK_SIDE))
            return true;
    }
    return false;
}

VXSI_INLINE const uint8_t *image_of_tile(const walk *w, int32_t tile_x, int32_t tile_z) {
    return vxsi_view_image(&w->query->view, tile_x * VXSI_TILE_SIDE, tile_z * VXSI_TILE_SIDE);
}

VXSI_INLINE bool visit_tile(const walk *w, const uint8_t *image, int32_t tile_x, int32_t tile_z, stretch in_tile) {
    const vxsi_tile_bounds *tile = vxsi_image_bounds(image, w->query->view.grid.region_shift, tile_x, tile_z);
    step_range heights = heights_of(w, in_tile);
    int32_t offset = offset_of(w, (double)tile_x * TILE_UNITS, (double)tile_z * TILE_UNITS, BLOCK_UNITS);
    uint64_t blocks = vxsi_line_blocks(&w->line, offset, tile, vxsi_bounds_slabs(tile, heights.low, heights.high));
    if (!blocks)
        return false;
    int32_t x = tile_x * VXSI_TILE_SIDE, z = tile_z * VXSI_TILE_SIDE;
    blocks &= squares_within((w->cells.min_x - x) >> VXSI_BLOCK_SHIFT, (w->cells.min_z - z) >> VXSI_BLOCK_SHIFT,
                             (w->cells.max_x - x) >> VXSI_BLOCK_SHIFT, (w->cells.max_z - z) >> VXSI_BLOCK_SHIFT,
                             VXSI_TILE_BLOCK_SIDE);
    while (blocks) {
        uint32_t index = take_first(w, &blocks, VXSI_TILE_BLOCK_SIDE);
        if (visit_block(w, image, tile, index, x + (int32_t)(index % VXSI_TILE_BLOCK_SIDE * VXSI_BLOCK_SIDE),
                        z + (int32_t)(index / VXSI_TILE_BLOCK_SIDE * VXSI_BLOCK_SIDE)))
            return true;
    }
    return false;
}

/// For the tile beside the walk, where the ray passes through its corner.
VXSI_NOINLINE static bool visit_corner(const walk *w, int32_t tile_x, int32_t tile_z, double share) {
    const uint8_t *image = image_of_tile(w, tile_x, tile_z);
    return image && visit_tile(w, image, tile_x, tile_z, (stretch){share, share});
}

/// The part of the ray within a unit of the box round the world's spans.
VXSI_INLINE stretch clip_to_world(const walk *w) {
    const vxs_world *world = w->query->world;
    const int64_t low[] = {vxsi_cell_start(world->cells.min_x), (int64_t)world->bottom * VXSI_STEP_UNITS,
                           vxsi_cell_start(world->cells.min_z)};
    const int64_t high[] = {vxsi_cell_start(world->cells.max_x + 1), (int64_t)world->top * VXSI_STEP_UNITS,
                            vxsi_cell_start(world->cells.max_z + 1)};
    stretch part = {0, LAST_SHARE};
    for (int axis = 0; axis < VXSI_AXES; axis++)
        part = overlap(part, between(w, axis, (double)(low[axis] - 1), (double)(high[axis] + 1)));
    return part;
}

/// The walk's place along x or z.
typedef struct tile_cursor {
    int32_t tile, step;
} tile_cursor;

VXSI_INLINE tile_cursor place_cursor(const walk *w, int axis, double share) {
    int64_t move = move_along(w->ray, axis), place = w->ray->from[axis] + (int64_t)(share * (double)move);
    return (tile_cursor){(int32_t)((place - (move < 0)) >> TILE_BITS), move < 0 ? -1 : 1};
}

VXSI_INLINE double share_at_border(const walk *w, int axis, tile_cursor cursor) {
    return ((double)(cursor.tile + (cursor.step > 0)) * TILE_UNITS - w->start[axis]) * w->inverse[axis];
}

typedef enum outcome { MISSED, HIT, IN_EMPTY_SPACE } outcome;

/// Moves the start of `rest` along.
VXSI_INLINE outcome walk_tiles(const walk *w, stretch *rest) {
    tile_cursor x = place_cursor(w, VXSI_X, rest->enter), z = place_cursor(w, VXSI_Z, rest->enter);
    for (int empty_tiles = 0; empty_tiles < TILES_BEFORE_LEAP;) {
        double border_x = share_at_border(w, VXSI_X, x), border_z = share_at_border(w, VXSI_Z, z);
        stretch in_tile = {rest->enter, least(least(border_x, border_z), rest->leave)};
        const uint8_t *image = image_of_tile(w, x.tile, z.tile);
        if (!image)
            empty_tiles++;
        else if (visit_tile(w, image, x.tile, z.tile, in_tile))
            return HIT;
        if (in_tile.leave >= rest->leave)
            return MISSED;
        int32_t along_x = -(border_x < border_z);
        if (VXSI_UNLIKELY(__builtin_fabs(border_x - border_z) < DOUBT) &&
            visit_corner(w, x.tile + (x.step & ~along_x), z.tile + (z.step & along_x), in_tile.leave))
            return HIT;
        x.tile += x.step & along_x;
        z.tile += z.step & ~along_x;
        rest->enter = in_tile.leave;
    }
    return IN_EMPTY_SPACE;
}

VXSI_INLINE bool walk_ray(const vxs_query *query, const vxsi_ray *ray, vxsi_contact *contact) {
    walk w;
    begin_walk(&w, query, ray, contact);
    stretch rest = {0, LAST_SHARE};
    if (vxsi_abs64(move_along(ray, VXSI_X)) + vxsi_abs64(move_along(ray, VXSI_Z)) > SHORT_RUN)
        rest = clip_to_world(&w);
    while (rest.enter <= rest.leave) {
        outcome result = walk_tiles(&w, &rest);
        if (VXSI_LIKELY(result != IN_EMPTY_SPACE))
            return result == HIT;
        // A little way back, so as not to start on the very border of a tile that is still to be visited.
        rest.enter = vxsi_ray_leap(query->world, ray, most(rest.enter - 0x1p-40, 0));
    }
    return false;
}

VXSI_AVX2 static bool walk_ray_avx2(const vxs_query *query, const vxsi_ray *ray, vxsi_contact *contact) {
    return walk_ray(query, ray, contact);
}

VXSI_NOINLINE bool vxsi_ray_walk_plainly(const vxs_query *query, const vxsi_ray *ray, vxsi_contact *contact) {
    return walk_ray(query, ray, contact);
}

bool vxsi_ray_walk(const vxs_query *query, const vxsi_ray *ray, vxsi_contact *contact) {
    return vxsi_has_avx2() ? walk_ray_avx2(query, ray, contact) : vxsi_ray_walk_plainly(query, ray, contact);
}
