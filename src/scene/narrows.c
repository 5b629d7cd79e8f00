// Finds where the triangles leave an agent only just room to pass.
//
// In plan, a way between polygons is narrowest at a corner of one of them. So each upright edge that a body would meet
// is a post, and the nearest obstacle on each side of it is the other jamb. That is a narrows if a straight way leads
// through between the two. The work is done for a block of cells and one height of floor at a time.
#include "base/real.h"
#include "scene/inspector.h"

enum { SECTORS = 8, POSTS_IN_CELL = 4, FLOOR_REACH = 2, LOOK_BACK = 8 };

/// Rounding outward takes under a cell from each side, and the agent needs a whole cell to stand in. Aslant, more.
static const double MOST_LOST_CELLS = 3.5;

/// Keeps a quick test from hiding what rounding makes nearer, so that the order of strokes does not count.
static const double SLACK = 1e-6;

typedef struct storey {
    const vxsi_inspection *inspection;
    vxsi_extent block;
    int32_t floor;
    double low, high; // What lies between these heights is in the body's way.
} storey;

static double dot(vxsi_flat a, vxsi_flat b) {
    return a.x * b.x + a.z * b.z;
}

static vxsi_flat along(vxsi_flat from, vxsi_flat way, double share) {
    return (vxsi_flat){from.x + way.x * share, from.z + way.z * share};
}

/// From a point to the nearest one of a stroke.
static vxsi_flat offset_to(vxsi_stroke stroke, vxsi_flat point) {
    const vxsi_flat way = along(stroke.to, stroke.from, -1), start = along(stroke.from, point, -1);
    const double ahead = -dot(start, way), length = dot(way, way);
    return along(start, way, ahead <= 0 ? 0 : ahead >= length ? 1 : ahead / length);
}

static bool straddles(vxsi_stroke a, vxsi_stroke line) {
    const vxsi_flat across = {line.from.z - line.to.z, line.to.x - line.from.x};
    return dot(along(a.from, line.from, -1), across) * dot(along(a.to, line.from, -1), across) < 0;
}

/// Squared.
static double distance_between(vxsi_stroke a, vxsi_stroke b) {
    const vxsi_flat offsets[] = {offset_to(a, b.from), offset_to(a, b.to), offset_to(b, a.from), offset_to(b, a.to)};
    double least = straddles(a, b) && straddles(b, a) ? 0 : __builtin_inf();
    for (int index = 0; index < 4; index++)
        least = vxsi_fmin(least, dot(offsets[index], offsets[index]));
    return least;
}

/// Whether both numbers are at least `limit` from 0, on the same side.
static bool are_beyond(double a, double b, double limit) {
    return vxsi_fmin(a, b) >= limit || vxsi_fmin(-a, -b) >= limit;
}

/// Where an edge is at a height, or its end that is nearest to that.
static vxsi_flat edge_at(const double *a, const double *b, double height) {
    const double *low = a[1] < b[1] ? a : b, *high = a[1] < b[1] ? b : a;
    const double share = height <= low[1] ? 0 : height >= high[1] ? 1 : (height - low[1]) / (high[1] - low[1]);
    return (vxsi_flat){low[0] + (high[0] - low[0]) * share, low[2] + (high[2] - low[2]) * share};
}

static int compare_flats(const void *first, const void *second) {
    const vxsi_flat *a = first, *b = second;
    return a->z != b->z ? (a->z > b->z) - (a->z < b->z) : (a->x > b->x) - (a->x < b->x);
}

static bool is_vertical(const vxsi_face *face) {
    const double *a = face->corners[0], *b = face->corners[1], *c = face->corners[2];
    return (b[0] - a[0]) * (c[2] - a[2]) == (c[0] - a[0]) * (b[2] - a[2]);
}

/// From the first to the last of points that lie on a line.
static vxsi_stroke span_line(const vxsi_flat *points, int count) {
    vxsi_stroke whole = {points[0], points[0]};
    for (int index = 1; index < count; index++) {
        whole.from = compare_flats(&points[index], &whole.from) < 0 ? points[index] : whole.from;
        whole.to = compare_flats(&points[index], &whole.to) > 0 ? points[index] : whole.to;
    }
    return whole;
}

/// Adds the outline, in plan, of the part of a face that is in the body's way.
static bool outline_face(const storey *self, const vxsi_face *face) {
    vxsi_flat ends[6];
    int count = 0;
    for (int edge = 0; edge < 3; edge++) {
        const double *a = face->corners[edge], *b = face->corners[(edge + 1) % 3];
        if ((a[1] <= self->low && b[1] <= self->low) || (a[1] >= self->high && b[1] >= self->high))
            continue;
        const bool is_level = a[1] == b[1], rises = a[1] < b[1];
        ends[count++] = is_level ? (vxsi_flat){a[0], a[2]} : edge_at(a, b, rises ? self->low : self->high);
        ends[count++] = is_level ? (vxsi_flat){b[0], b[2]} : edge_at(a, b, rises ? self->high : self->low);
    }
    if (count && is_vertical(face))
        return vxsi_array_push(self->inspection->allocator, &self->inspection->scratch->strokes,
                               span_line(ends, count));
    for (int index = 0; index < count; index++) {
        const vxsi_stroke stroke = {ends[index], ends[(index + 1) % count]};
        if ((!index || stroke.from.x != stroke.to.x || stroke.from.z != stroke.to.z) &&
            !vxsi_array_push(self->inspection->allocator, &self->inspection->scratch->strokes, stroke))
            return false;
    }
    return true;
}

static bool list_posts(const storey *self, const vxsi_face *face) {
    const double height = (self->low + self->high) / 2;
    for (int edge = 0; edge < 3; edge++) {
        const double *a = face->corners[edge], *b = face->corners[(edge + 1) % 3];
        const vxsi_flat post = edge_at(a, b, height);
        if ((a[1] < height) != (b[1] < height) && post.x >= self->block.min_x && post.x < self->block.max_x + 1 &&
            post.z >= self->block.min_z && post.z < self->block.max_z + 1 &&
            !vxsi_array_push(self->inspection->allocator, &self->inspection->scratch->posts, post))
            return false;
    }
    return true;
}

/// `jamb` is the stroke that `offset` leads to. It and those next to it are the likeliest to be in the way.
static bool try_between(const storey *self, vxsi_flat post, vxsi_flat offset, size_t jamb) {
    const vxsi_inspection *inspection = self->inspection;
    const double width = __builtin_sqrt(dot(offset, offset)), reach = vxsi_narrows_reach(inspection);
    const vxsi_flat middle = along(post, offset, 0.5), way = {-offset.z / width, offset.x / width};
    const vxsi_stroke lane = {along(middle, way, -reach), along(middle, way, reach)};
    const vxsi_flat across = {way.z, -way.x};
    const double least = inspection->radius * (1 - 5e-4), at = dot(middle, across), ahead = dot(middle, way);
    double room = width / 2;
    const size_t count = inspection->scratch->strokes.count;
    for (size_t tried = 0, index = jamb - (jamb < LOOK_BACK ? jamb : LOOK_BACK); tried < count && room >= least;
         tried++, index = index + 1 < count ? index + 1 : 0) {
        const vxsi_stroke stroke = inspection->scratch->strokes.items[index];
        if (!are_beyond(dot(stroke.from, across) - at, dot(stroke.to, across) - at, room + SLACK) &&
            !are_beyond(dot(stroke.from, way) - ahead, dot(stroke.to, way) - ahead, reach + room + SLACK))
            room = vxsi_fmin(room, __builtin_sqrt(distance_between(lane, stroke)));
    }
    return room < least || vxsi_array_push(inspection->allocator, &inspection->scratch->narrows,
                                           (vxsi_narrows){middle, way, 2 * room, self->floor});
}

static bool try_post(const storey *self, vxsi_flat post) {
    const vxsi_inspector *scratch = self->inspection->scratch;
    const double least = 2 * self->inspection->radius * (1 - 1e-4), most = least + MOST_LOST_CELLS;
    vxsi_flat nearest[SECTORS] = {0};
    size_t jambs[SECTORS] = {0};
    for (size_t index = 0; index < scratch->strokes.count; index++) {
        const vxsi_stroke stroke = scratch->strokes.items[index];
        if (are_beyond(stroke.from.x - post.x, stroke.to.x - post.x, most) ||
            are_beyond(stroke.from.z - post.z, stroke.to.z - post.z, most))
            continue;
        const vxsi_flat offset = offset_to(stroke, post);
        const double distance = dot(offset, offset);
        if (distance < least * least || distance >= most * most)
            continue;
        vxsi_flat *best =
            &nearest[(offset.x < 0) * 4 + (offset.z < 0) * 2 + (__builtin_fabs(offset.x) < __builtin_fabs(offset.z))];
        const double known = dot(*best, *best);
        if (known == 0 || distance < known || (distance == known && compare_flats(&offset, best) < 0)) {
            *best = offset;
            jambs[best - nearest] = index;
        }
    }
    for (int sector = 0; sector < SECTORS; sector++)
        if (dot(nearest[sector], nearest[sector]) > 0 && !try_between(self, post, nearest[sector], jambs[sector]))
            return false;
    return true;
}

static bool try_storey(const storey *self) {
    vxsi_inspector *scratch = self->inspection->scratch;
    scratch->posts.count = scratch->strokes.count = 0;
    for (size_t index = 0; index < scratch->block_faces.count; index++) {
        const vxsi_face *face = &scratch->faces.items[scratch->block_faces.items[index]];
        if (face->is_upright && vxsi_extents_overlap(face->cells, self->block) && !list_posts(self, face))
            return false;
    }
    for (size_t index = 0; scratch->posts.count && index < scratch->block_faces.count; index++)
        if (!outline_face(self, &scratch->faces.items[scratch->block_faces.items[index]]))
            return false;
    vxsi_array_sort(&scratch->posts, compare_flats);
    uint32_t tried[VXSI_BLOCK_SIDE * POSTS_IN_CELL] = {0};
    for (size_t index = 0; index < scratch->posts.count; index++) {
        const vxsi_flat post = scratch->posts.items[index];
        // A difference may round up to the block's whole side.
        uint32_t *row = &tried[vxsi_min((int32_t)((post.z - self->block.min_z) * POSTS_IN_CELL), 31)];
        const uint32_t bit = 1U << vxsi_min((int32_t)((post.x - self->block.min_x) * POSTS_IN_CELL), 31);
        if (!(*row & bit) && !try_post(self, post))
            return false;
        *row |= bit;
    }
    return true;
}

/// Floors that differ by much less than a step share a level, which is the highest of them.
static bool add_level(const vxsi_inspection *self, int32_t top) {
    const uint32_t shift = vxsi_bit_width((uint32_t)self->walker->climb / 2);
    for (size_t index = 0; index < self->scratch->levels.count; index++) {
        int32_t *level = &self->scratch->levels.items[index];
        if (*level >> shift == top >> shift) {
            *level = vxsi_max(*level, top);
            return true;
        }
    }
    return vxsi_array_push(self->allocator, &self->scratch->levels, top);
}

static bool list_levels(const vxsi_inspection *self, vxsi_extent block) {
    const uint32_t shift = self->columns->shift;
    const vxsi_extent cells = vxsi_extent_common(vxsi_extent_grow(block, FLOOR_REACH), vxsi_square_cells(0, 0, shift));
    self->scratch->levels.count = 0;
    for (int32_t z = cells.min_z; z <= cells.max_z; z++) {
        for (int32_t x = cells.min_x; x <= cells.max_x; x++) {
            const size_t cell = (size_t)(z << shift | x);
            const vxsi_span *end = vxsi_columns_at(self->columns, cell + 1);
            for (const vxsi_span *span = vxsi_columns_at(self->columns, cell); span < end; span++)
                if (vxsi_is_floor(self->view, self->walker, vxsi_gap_over(span, end)) && !add_level(self, span->top))
                    return false;
        }
    }
    return true;
}

static bool try_block(const vxsi_inspection *self, vxsi_extent block, int32_t reach) {
    vxsi_inspector *scratch = self->scratch;
    bool has_posts = false;
    scratch->block_faces.count = 0;
    for (size_t index = 0; index < scratch->row_faces.count; index++) {
        const vxsi_face *face = &scratch->faces.items[scratch->row_faces.items[index]];
        has_posts |= face->is_upright && vxsi_extents_overlap(face->cells, block);
        if (vxsi_extents_overlap(face->cells, vxsi_extent_grow(block, reach)) &&
            !vxsi_array_push(self->allocator, &scratch->block_faces, scratch->row_faces.items[index]))
            return false;
    }
    if (has_posts && !list_levels(self, block))
        return false;
    for (size_t index = 0; has_posts && index < scratch->levels.count; index++) {
        const int32_t floor = scratch->levels.items[index], height = self->walker->height;
        if (!try_storey(
                &(storey){self, block, floor, floor + vxsi_min(self->walker->climb, height - 1), floor + height}))
            return false;
    }
    return true;
}

bool vxsi_narrows_find(vxsi_inspection *self) {
    vxsi_inspector *scratch = self->scratch;
    const double half = self->radius + MOST_LOST_CELLS / 2, length = vxsi_narrows_reach(self);
    const int32_t reach = (int32_t)(__builtin_sqrt(half * half + length * length) + half) + 1;
    const int32_t blocks = 1 << (self->columns->shift - VXSI_BLOCK_SHIFT);
    scratch->narrows.count = 0;
    if (!vxsi_inspection_gather(self))
        return false;
    for (int32_t z = 0; z < blocks; z++) {
        const vxsi_extent row = vxsi_extent_grow(vxsi_square_cells(0, z, VXSI_BLOCK_SHIFT), reach);
        scratch->row_faces.count = 0;
        for (uint32_t index = 0; index < scratch->faces.count; index++) {
            const vxsi_face *face = &scratch->faces.items[index];
            if (face->cells.min_z <= row.max_z && face->cells.max_z >= row.min_z &&
                vxsi_plan_usage(self->plan, face->run.mesh).layer != VXS_LAYER_WATER &&
                !vxsi_array_push(self->allocator, &scratch->row_faces, index))
                return false;
        }
        for (int32_t x = 0; x < blocks; x++)
            if (!try_block(self, vxsi_square_cells(x, z, VXSI_BLOCK_SHIFT), reach))
                return false;
    }
    return true;
}
