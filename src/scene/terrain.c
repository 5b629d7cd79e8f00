#include "scene/terrain.h"

#include "base/hash.h"
#include "base/label.h"
#include "base/status.h"

enum { CELL = VXSI_SNAP_CELL, STEP = VXSI_SNAP_STEP, MOST_SAMPLES = 1 << 16, FINEST = CELL / 8 };

static int64_t snapped(double units) {
    return (int64_t)__builtin_rint(units);
}

/// Where a column or row of samples lies.
static int64_t line_at(const vxsi_terrain *terrain, int axis, int32_t line) {
    return snapped(terrain->origin[axis] + terrain->spacing[axis] * line);
}

static int32_t cell_at(int64_t units) {
    return (int32_t)((units & -CELL) / CELL);
}

static const char *find_fault(const vxsi_soup *soup, const vxs_heightmap *map, const vxsi_terrain *terrain) {
    if (!map->samples || map->columns < 2 || map->rows < 2 || map->columns > MOST_SAMPLES || map->rows > MOST_SAMPLES)
        return "needs 2 to 65,536 samples along each side";
    if (map->material >= soup->rank_count)
        return "names a material that the geometry lacks";
    for (int axis = 0; axis < 2; axis++) {
        const double first = terrain->origin[axis], last = first + terrain->spacing[axis] * (terrain->counts[axis] - 1);
        if (!(terrain->spacing[axis] >= FINEST))
            return "needs a spacing of at least an eighth of a cell; scale the image down, or use a smaller cell";
        if (!(first > (1.0 - VXSI_CELL_LIMIT) * CELL && last < (VXSI_CELL_LIMIT - 1.0) * CELL))
            return "lies outside the grid's range; check its origin and spacing";
        if (!(__builtin_fabs(map->heights[axis] * soup->grid.steps) < VXSI_HEIGHT_LIMIT - 2))
            return "has heights outside the grid's range; check them, or use a larger height step";
    }
    return NULL;
}

vxs_status vxsi_terrain_make(const vxsi_soup *soup, const vxs_heightmap *map, uint32_t index, vxsi_terrain *terrain,
                             vxs_error *error) {
    const double plan = CELL / soup->grid.cell, rise = STEP / soup->grid.height_step;
    *terrain = (vxsi_terrain){
        .samples = map->samples,
        .counts = {(int32_t)map->columns, (int32_t)map->rows},
        .origin = {map->origin[0] * plan, map->origin[1] * plan},
        .spacing = {map->spacing[0] * plan, map->spacing[1] * plan},
        .low = map->heights[0] * rise,
        .rise = (map->heights[1] - map->heights[0]) * rise / UINT16_MAX,
        .hole = map->has_holes ? map->hole : -1,
    };
    const char *fault = find_fault(soup, map, terrain);
    if (fault)
        return vxsi_fail(error, VXS_INVALID, "%s %s", vxsi_label_of("heightmap", map->name, index).text, fault);
    terrain->material = soup->material_ranks[map->material];
    terrain->cells = (vxsi_extent){cell_at(line_at(terrain, 0, 0)), cell_at(line_at(terrain, 1, 0)),
                                   cell_at(line_at(terrain, 0, terrain->counts[0] - 1) - 1),
                                   cell_at(line_at(terrain, 1, terrain->counts[1] - 1) - 1)};
    return VXS_OK;
}

static double height_of(const vxsi_terrain *terrain, int32_t sample) {
    return __builtin_rint(terrain->low + terrain->rise * sample);
}

double vxsi_terrain_lowest(const vxsi_terrain *terrain) {
    int32_t least = UINT16_MAX + 1, most = -1;
    for (size_t index = 0; index < (size_t)terrain->counts[0] * (size_t)terrain->counts[1]; index++) {
        const int32_t sample = terrain->samples[index];
        least = vxsi_min(least, sample == terrain->hole ? least : sample);
        most = vxsi_max(most, sample == terrain->hole ? most : sample);
    }
    return most < 0 ? __builtin_inf() : __builtin_fmin(height_of(terrain, least), height_of(terrain, most));
}

/// The square that holds a place along one axis, or the nearest.
static int32_t square_at(const vxsi_terrain *terrain, int axis, int64_t units) {
    const int32_t last = terrain->counts[axis] - 2;
    int32_t square =
        (int32_t)vxsi_clamp64((int64_t)(((double)units - terrain->origin[axis]) / terrain->spacing[axis]), 0, last);
    while (square > 0 && line_at(terrain, axis, square) > units)
        square--;
    while (square < last && line_at(terrain, axis, square + 1) <= units)
        square++;
    return square;
}

static vxsi_extent squares_of(const vxsi_terrain *terrain, vxsi_extent cells) {
    return (vxsi_extent){square_at(terrain, 0, (int64_t)cells.min_x * CELL),
                         square_at(terrain, 1, (int64_t)cells.min_z * CELL),
                         square_at(terrain, 0, ((int64_t)cells.max_x + 1) * CELL - 1),
                         square_at(terrain, 1, ((int64_t)cells.max_z + 1) * CELL - 1)};
}

static const uint16_t *sample_at(const vxsi_terrain *terrain, int32_t column, int32_t row) {
    return terrain->samples + (size_t)row * (size_t)terrain->counts[0] + column;
}

uint64_t vxsi_terrain_hash(const vxsi_terrain *terrain, vxsi_extent cells, uint64_t seed) {
    const vxsi_extent squares = squares_of(terrain, cells);
    const double fields[] = {terrain->origin[0], terrain->origin[1], terrain->spacing[0], terrain->spacing[1],
                             terrain->low,       terrain->rise,      terrain->hole};
    uint64_t hash = XXH3_64bits_withSeed(&squares, sizeof squares, XXH3_64bits_withSeed(fields, sizeof fields, seed));
    for (int32_t row = squares.min_z; row <= squares.max_z + 1; row++)
        hash = XXH3_64bits_withSeed(sample_at(terrain, squares.min_x, row),
                                    (size_t)(squares.max_x - squares.min_x + 2) * sizeof(uint16_t), hash);
    return hash;
}

/// One triangle of a square. With s and t from 0 to 1 across the square, it lies s * along + t * across over the first
/// corner.
typedef struct half {
    double along, across;
    uint32_t traits;
} half;

typedef struct square {
    int64_t x, z, width, depth; // From the canvas's corner.
    double diagonal;            // The last corner over the first.
    double first;               // The first corner over `lifted`, which is at least a step above all.
    int32_t lifted, bottom;
    half halves[2]; // Where s >= t, and where s <= t.
} square;

typedef struct interval {
    double low, high;
} interval;

/// The part of a square's side that lies in one cell, from 0 to 1.
VXSI_INLINE interval part_in(int32_t cell, int64_t start, int64_t length) {
    const int64_t from = (int64_t)cell * CELL - start;
    return (interval){(double)vxsi_max64(from, 0) / (double)length,
                      (double)vxsi_min64(from + CELL, length) / (double)length};
}

/// A plane is highest at a corner of the cell. If that lies in the other half, it is highest on the diagonal.
VXSI_INLINE int32_t top_of(const square *self, int which, interval s, interval t) {
    const half *face = &self->halves[which];
    const double at_s = face->along > 0 ? s.high : s.low, at_t = face->across > 0 ? t.high : t.low;
    double height = at_s * face->along + at_t * face->across;
    if (VXSI_UNLIKELY(which ? at_s > at_t : at_s < at_t))
        height = self->diagonal * (self->diagonal > 0 ? __builtin_fmin(s.high, t.high) : __builtin_fmax(s.low, t.low));
    // Truncating what is negative rounds up. The last term forgives the divisions' rounding.
    return self->lifted + (int32_t)((self->first + height) * (1.0 / STEP) - 1e-7);
}

static bool draw_square(const square *self, vxsi_canvas *canvas) {
    const int32_t last = (1 << canvas->shift) - 1;
    const vxsi_extent cells =
        vxsi_extent_common((vxsi_extent){0, 0, last, last},
                           (vxsi_extent){cell_at(self->x), cell_at(self->z), cell_at(self->x + self->width - 1),
                                         cell_at(self->z + self->depth - 1)});
    if (!vxsi_canvas_reserve(canvas, 2 * (size_t)vxsi_extent_area(cells)))
        return false;
    interval parts[1 << VXSI_REGION_SHIFT_MAX];
    for (int32_t x = cells.min_x; x <= cells.max_x; x++)
        parts[x] = part_in(x, self->x, self->width);
    vxsi_fragment *next = canvas->fragments.items + canvas->fragments.count;
    for (int32_t z = cells.min_z; z <= cells.max_z; z++) {
        const interval t = part_in(z, self->z, self->depth);
        for (int32_t x = cells.min_x; x <= cells.max_x; x++) {
            const uint32_t cell = (uint32_t)(z << canvas->shift | x);
            if (parts[x].high > t.low)
                *next++ = (vxsi_fragment){{self->bottom, top_of(self, 0, parts[x], t), self->halves[0].traits}, {cell}};
            if (t.high > parts[x].low)
                *next++ = (vxsi_fragment){{self->bottom, top_of(self, 1, parts[x], t), self->halves[1].traits}, {cell}};
        }
    }
    canvas->fragments.count = (size_t)(next - canvas->fragments.items);
    return true;
}

static half make_half(const vxsi_terrain *terrain, const vxsi_slopes *slopes, const square *whole, double along,
                      double across) {
    const double width = (double)whole->width, depth = (double)whole->depth;
    const uint32_t slope =
        vxsi_slope_degrees(slopes, VXSI_STEEPNESS(slopes, along * depth, width * depth, across * width));
    return (half){along, across, vxsi_traits_make(terrain->material, slope, slope)};
}

/// Sets all but its place. False if it is a hole.
static bool shape_square(const vxsi_terrain *terrain, const vxsi_slopes *slopes, const uint16_t *near, int32_t base,
                         square *self) {
    const uint16_t *far = near + terrain->counts[0];
    if (near[0] == terrain->hole || near[1] == terrain->hole || far[0] == terrain->hole || far[1] == terrain->hole)
        return false;
    const double a = height_of(terrain, near[0]), b = height_of(terrain, near[1]), c = height_of(terrain, far[0]),
                 d = height_of(terrain, far[1]);
    const int32_t low = vxsi_min(vxsi_min((int32_t)a, (int32_t)b), vxsi_min((int32_t)c, (int32_t)d));
    const int32_t high = vxsi_max(vxsi_max((int32_t)a, (int32_t)b), vxsi_max((int32_t)c, (int32_t)d));
    self->lifted = high / STEP + 2;
    self->first = a - (double)self->lifted * STEP;
    self->bottom = vxsi_min(base, ((low - 1) & -STEP) / STEP);
    self->diagonal = d - a;
    self->halves[0] = make_half(terrain, slopes, self, b - a, d - b);
    self->halves[1] = make_half(terrain, slopes, self, d - c, c - a);
    return true;
}

bool vxsi_terrain_draw(const vxsi_terrain *terrain, const vxsi_slopes *slopes, int32_t base, int32_t x, int32_t z,
                       vxsi_canvas *canvas) {
    const int32_t last = (1 << canvas->shift) - 1;
    const vxsi_extent cells = {x, z, x + last, z + last};
    if (!vxsi_extents_overlap(cells, terrain->cells))
        return true;
    const vxsi_extent squares = squares_of(terrain, cells);
    for (int32_t row = squares.min_z; row <= squares.max_z; row++) {
        const int64_t near = line_at(terrain, 1, row);
        square self = {.z = near - (int64_t)z * CELL, .depth = line_at(terrain, 1, row + 1) - near};
        for (int32_t column = squares.min_x; column <= squares.max_x; column++) {
            const int64_t left = line_at(terrain, 0, column);
            self.x = left - (int64_t)x * CELL;
            self.width = line_at(terrain, 0, column + 1) - left;
            if (shape_square(terrain, slopes, sample_at(terrain, column, row), base, &self) &&
                !draw_square(&self, canvas))
                return false;
        }
    }
    return true;
}
