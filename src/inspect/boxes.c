// Greedy merging, a row at a time. A box takes the next row if that has its look all along it, and is passed on if not.
// What is left of the row starts new boxes, as wide as they can be. So only two rows are ever held.
#include "base/options.h"
#include "base/status.h"
#include "collide/query.h"
#include "inspect/areas.h"
#include "inspect/strip.h"

enum { SIDE_LIMIT = 1024, STRIDE_LIMIT = 32, BATCH = 256 };
enum { LESSER_X, GREATER_X, LESSER_Z, GREATER_Z, SIDES };
enum {
    ALL_KEYS = VXS_BOX_MATERIAL | VXS_BOX_SLOPE | VXS_BOX_ZONES | VXS_BOX_CAUSE | VXS_BOX_AREA,
    ALL_LAYERS = VXS_LAYER_GROUND | VXS_LAYER_WATER | VXS_LAYER_AIR_WALL,
};

/// None is VXSI_SKY to VXSI_ABYSS.
typedef struct heights {
    int32_t low, high;
} heights;

/// A box that reaches the latest row.
typedef struct open_box {
    vxsi_look look;
    uint32_t first, last; // Among a strip's columns.
    int32_t first_row;
    heights bare[SIDES];
} open_box;

typedef struct merger {
    vxsi_drawing drawing;
    vxsi_strip strips[2]; // By the row's lowest bit.
    VXSI_ARRAY(open_box) open;
    vxs_box *batch;
    uint32_t batched;
    vxs_box_receiver *receive;
    void *user;
    bool is_cancelled;
} merger;

static vxsi_strip *strip_of(merger *self, int32_t row) {
    return &self->strips[row & 1];
}

/// The first of a column's spans whose top is over `height`; or its first gate.
VXSI_INLINE uint32_t first_over(const vxsi_strip *strip, uint32_t column, int32_t height) {
    uint32_t low = strip->columns.items[column].spans, high = strip->columns.items[column].gates;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (strip->slabs.items[middle].look.top > height)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

/// NULL if the column has none left with that look.
VXSI_INLINE vxsi_slab *find_slab(const vxsi_strip *strip, uint32_t column, const vxsi_look *look) {
    const vxsi_strip_column *own = &strip->columns.items[column];
    const bool is_gate = look->flags & VXS_BOX_GATE;
    const uint32_t first = is_gate ? own->gates : first_over(strip, column, look->bottom);
    const uint32_t end = is_gate ? own[1].spans : first + (first < own->gates);
    for (vxsi_slab *slab = strip->slabs.items + first; slab < strip->slabs.items + end; slab++)
        if (slab->is_left && memcmp(&slab->look, look, sizeof *look) == 0)
            return slab;
    return NULL;
}

VXSI_INLINE void widen(heights *bare, int32_t low, int32_t high) {
    if (low < high)
        *bare = (heights){vxsi_min(bare->low, low), vxsi_max(bare->high, high)};
}

/// Adds what the columns from `first` to `last` leave bare of a side of a box.
VXSI_INLINE void expose(open_box *box, uint32_t side, const vxsi_strip *strip, uint32_t first, uint32_t last) {
    const vxsi_look *look = &box->look;
    const uint32_t covers = look->flags & VXS_BOX_GATE ? 0 : VXS_LAYER_GROUND | look->layer;
    for (uint32_t column = first; column <= last; column++) {
        const vxsi_slab *end = strip->slabs.items + strip->columns.items[column].gates;
        int32_t height = look->bottom;
        for (const vxsi_slab *next = strip->slabs.items + first_over(strip, column, height);
             next < end && next->look.bottom < look->top; next++) {
            if (next->look.layer & covers) {
                widen(&box->bare[side], height, next->look.bottom);
                height = next->look.top;
            }
        }
        widen(&box->bare[side], height, look->top);
    }
}

VXSI_INLINE void expose_ends(open_box *box, const vxsi_strip *strip) {
    expose(box, LESSER_X, strip, box->first - 1, box->first - 1);
    expose(box, GREATER_X, strip, box->last + 1, box->last + 1);
}

static void flush(merger *self) {
    self->is_cancelled =
        self->is_cancelled || (self->batched && !self->receive(self->user, self->batch, self->batched));
    self->batched = 0;
}

/// `row` is the first that the box does not have.
static void close_box(merger *self, open_box *box, int32_t row) {
    const vxsi_drawing *drawing = &self->drawing;
    const vxsi_grid *grid = &drawing->view->grid;
    const vxsi_look *look = &box->look;
    const int32_t start = drawing->columns.min_x - 1;
    const double width = drawing->stride * grid->cell, bottom = vxsi_metres_from_steps(grid, look->bottom);
    expose(box, GREATER_Z, strip_of(self, row), box->first, box->last);
    vxs_box *out = &self->batch[self->batched++];
    *out = (vxs_box){
        .min = vxsi_swap_axes(grid, (vxs_point){(start + (int32_t)box->first) * width, bottom, box->first_row * width}),
        .max = vxsi_swap_axes(grid, (vxs_point){(start + (int32_t)box->last + 1) * width,
                                                vxsi_metres_from_steps(grid, look->top), row * width}),
        .material = look->material,
        .zones = look->zones,
        .area = look->area,
        .layer = look->layer,
        .slope = look->slope,
        .cause = look->cause,
        .flags = look->flags,
    };
    for (size_t side = 0; side < SIDES; side++) {
        const heights bare = box->bare[side];
        out->bare[2 * side] = bare.low < bare.high ? vxsi_metres_from_steps(grid, bare.low) : bottom;
        out->bare[2 * side + 1] = bare.low < bare.high ? vxsi_metres_from_steps(grid, bare.high) : bottom;
    }
    if (self->batched == BATCH)
        flush(self);
}

/// Whether the box took its part of the strip.
static bool lengthen(open_box *box, const vxsi_strip *strip) {
    for (uint32_t column = box->first; column <= box->last; column++)
        if (!find_slab(strip, column, &box->look))
            return false;
    for (uint32_t column = box->first; column <= box->last; column++)
        find_slab(strip, column, &box->look)->is_left = false;
    expose_ends(box, strip);
    return true;
}

static void lengthen_or_close(merger *self, int32_t row) {
    size_t kept = 0;
    for (size_t index = 0; index < self->open.count; index++) {
        open_box *box = &self->open.items[index];
        if (lengthen(box, strip_of(self, row)))
            self->open.items[kept++] = *box;
        else
            close_box(self, box, row);
    }
    self->open.count = kept;
}

/// False if there is no memory.
static bool open_boxes(merger *self, int32_t row) {
    const vxsi_strip *strip = strip_of(self, row);
    if (!vxsi_array_reserve(self->drawing.allocator, &self->open, self->open.count + strip->slabs.count))
        return false;
    for (uint32_t index = 0, column = 0; index < strip->slabs.count; index++) {
        if (!strip->slabs.items[index].is_left)
            continue;
        while (strip->columns.items[column + 1].spans <= index)
            column++;
        open_box *box = &self->open.items[self->open.count++];
        *box = (open_box){strip->slabs.items[index].look, column, column, .first_row = row};
        for (size_t side = 0; side < SIDES; side++)
            box->bare[side] = (heights){VXSI_SKY, VXSI_ABYSS};
        for (vxsi_slab *next; (next = find_slab(strip, box->last + 1, &box->look)); box->last++)
            next->is_left = false;
        expose_ends(box, strip);
        expose(box, LESSER_Z, strip_of(self, row - 1), box->first, box->last);
    }
    return true;
}

static vxs_status merge(merger *self) {
    const vxsi_extent columns = self->drawing.columns;
    for (int32_t row = columns.min_z - 1; row <= columns.max_z + 1 && !self->is_cancelled; row++) {
        if (!vxsi_strip_read(&self->drawing, row, strip_of(self, row)))
            return VXS_NO_MEMORY;
        lengthen_or_close(self, row);
        if (!open_boxes(self, row))
            return VXS_NO_MEMORY;
    }
    flush(self);
    return self->is_cancelled ? VXS_CANCELLED : VXS_OK;
}

static int32_t round_within(double value, int32_t limit) {
    return value <= -limit ? -limit : value >= limit ? limit : (int32_t)vxsi_round_down(value + 0.5);
}

/// The first column whose middle is at or past a place.
static int32_t column_from(const vxsi_drawing *drawing, double metres) {
    return -round_within(-metres / (drawing->stride * drawing->view->grid.cell), VXSI_CELL_LIMIT / drawing->stride);
}

static vxs_status read_part(vxsi_drawing *drawing, const vxs_box_options *options, vxs_error *error) {
    const vxsi_grid *grid = &drawing->view->grid;
    const vxs_point min = vxsi_swap_axes(grid, options->min), max = vxsi_swap_axes(grid, options->max);
    if (!(min.x <= max.x && min.y <= max.y && min.z <= max.z))
        return vxsi_fail(error, VXS_INVALID, "options.min and max must be numbers, with no part of min over max");
    const vxsi_extent columns = {column_from(drawing, min.x), column_from(drawing, min.z),
                                 column_from(drawing, max.x) - 1, column_from(drawing, max.z) - 1};
    if (columns.max_x - columns.min_x >= SIDE_LIMIT || columns.max_z - columns.min_z >= SIDE_LIMIT)
        return vxsi_fail(
            error, VXS_TOO_LARGE,
            "the part is %d by %d columns, and the most is 1,024 by 1,024; ask for less, or raise the stride",
            columns.max_x - columns.min_x + 1, columns.max_z - columns.min_z + 1);
    drawing->columns = columns;
    drawing->bottom = round_within(min.y * grid->steps, VXSI_SKY);
    drawing->top = round_within(max.y * grid->steps, VXSI_SKY);
    return VXS_OK;
}

static uint64_t changes_of(const vxsi_view *view) {
    return view->overlay ? view->overlay->hash : 0;
}

static vxs_status prepare_areas(const vxs_query *query, vxs_search *search, vxs_error *error) {
    if (!search)
        return vxsi_fail(error, VXS_INVALID, "VXS_BOX_AREA needs options.search");
    const vxs_path_options options = {.size = sizeof options, .factions = query->view.factions};
    const vxs_status status = vxsi_errand_read(search, &options);
    if (status != VXS_OK)
        return vxsi_fail(error, status, "%s", search->errand.reason);
    if (search->graph->world->info.hash != query->world->info.hash ||
        changes_of(&search->real.view) != changes_of(&query->view))
        return vxsi_fail(error, VXS_INVALID, "options.search must read the same world or instance as the query");
    return vxsi_areas_refresh(search) ? VXS_OK : vxsi_fail_plainly(error, VXS_NO_MEMORY);
}

static vxs_status read_options(vxs_query *query, const vxs_box_options *given, vxsi_drawing *drawing,
                               vxsi_walker *walker, vxs_error *error) {
    vxs_box_options options = {0};
    if (!given || !vxsi_options_read(&options, sizeof options, given))
        return vxsi_fail(error, VXS_INVALID, "options.size must be sizeof(vxs_box_options)");
    if (options.keys & ~(uint32_t)ALL_KEYS)
        return vxsi_fail(error, VXS_INVALID, "options.keys has a bit that is no vxs_box_key");
    if (options.layers & ~(uint32_t)ALL_LAYERS)
        return vxsi_fail(error, VXS_INVALID, "options.layers has a bit that is no vxs_layer");
    if (options.stride > STRIDE_LIMIT || options.stride & (options.stride - 1))
        return vxsi_fail(error, VXS_INVALID, "options.stride must be 1, 2, 4, 8, 16 or 32, not %u", options.stride);
    const char *fault = options.keys & VXS_BOX_CAUSE ? vxsi_walker_make(&query->view, options.agent, walker) : NULL;
    if (fault)
        return vxsi_fail(error, VXS_INVALID, "%s", fault);
    *drawing = (vxsi_drawing){
        .view = &query->view,
        .walker = walker,
        .search = options.search,
        .allocator = &query->allocator,
        .stride = options.stride ? (int32_t)options.stride : 1,
        .keys = options.keys,
        .layers = options.layers ? options.layers : ALL_LAYERS,
    };
    const vxs_status status = read_part(drawing, &options, error);
    return status == VXS_OK && options.keys & VXS_BOX_AREA ? prepare_areas(query, options.search, error) : status;
}

vxs_status vxs_boxes_find(vxs_query *query, const vxs_box_options *options, vxs_box_receiver *receive, void *user,
                          vxs_error *error) {
    merger self = {.receive = receive, .user = user};
    vxsi_walker walker;
    if (!receive)
        return vxsi_fail(error, VXS_INVALID, "boxes need a receiver");
    vxs_status status = read_options(query, options, &self.drawing, &walker, error);
    if (status != VXS_OK || vxsi_extent_is_empty(self.drawing.columns))
        return status;
    self.batch = vxsi_allocate(&query->allocator, BATCH, sizeof *self.batch);
    status = self.batch ? merge(&self) : VXS_NO_MEMORY;
    void *parts[] = {self.batch,
                     self.open.items,
                     self.strips[0].columns.items,
                     self.strips[0].slabs.items,
                     self.strips[1].columns.items,
                     self.strips[1].slabs.items};
    for (size_t part = 0; part < sizeof parts / sizeof *parts; part++)
        vxsi_release(&query->allocator, parts[part]);
    vxsi_window_release(&query->allocator, &self.drawing.band);
    return status == VXS_OK ? VXS_OK : vxsi_fail_plainly(error, status);
}
