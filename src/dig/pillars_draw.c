// A pillar that stands square on the grid covers a box of cells. Any other has its faces clipped to each cell.
#include "base/real.h"
#include "dig/pillars.h"

enum { FACES = 6, MOST_CORNERS = 12 };

static int64_t snap(double units) {
    return vxsi_round_down(units + 0.5);
}

static int32_t cell_at(double units) {
    return (int32_t)(snap(units) >> __builtin_ctz(VXSI_SNAP_CELL));
}

/// The cells between two ends, which is one at least.
static void cover(double low, double high, int32_t *first, int32_t *last) {
    *first = cell_at(low);
    *last = vxsi_max(*first, cell_at(high - 1));
}

static double place(const double row[4], double x, double y, double z) {
    return row[0] * x + row[1] * y + row[2] * z + row[3];
}

vxsi_siting vxsi_siting_make(const vxsi_grid *grid, const double *transform, double scale) {
    static const double identity[12] = {[0] = 1, [5] = 1, [10] = 1};
    vxsi_siting siting;
    double(*rows)[4] = siting.rows;
    for (size_t axis = 0; axis < 3; axis++) {
        const double *row = (transform ? transform : identity) + 4 * (axis && grid->is_z_up ? 3 - axis : axis);
        const double unit = scale * (axis == 1 ? VXSI_SNAP_STEP / grid->height_step : VXSI_SNAP_CELL / grid->cell);
        // A quarter turn that was worked out from an angle leaves such crumbs.
        const double crumb = 1e-14 * (__builtin_fabs(row[0]) + __builtin_fabs(row[1]) + __builtin_fabs(row[2]));
        for (size_t entry = 0; entry < 4; entry++)
            rows[axis][entry] = entry < 3 && __builtin_fabs(row[entry]) < crumb ? 0 : row[entry] * unit;
    }
    siting.is_upright = rows[1][1] > 0 && rows[1][0] == 0 && rows[1][2] == 0 && rows[0][1] == 0 && rows[2][1] == 0;
    siting.is_square = siting.is_upright && (rows[0][0] == 0) == (rows[2][2] == 0) &&
                       (rows[0][0] == 0) != (rows[0][2] == 0) && (rows[0][2] == 0) == (rows[2][0] == 0);
    return siting;
}

void vxsi_siting_bound(const vxsi_siting *siting, vxs_extent extent, double low[3], double high[3]) {
    const double least[] = {extent.min.x, extent.min.y - VXSI_CAP_REACH, extent.min.z};
    const double most[] = {extent.max.x, extent.max.y + VXSI_CAP_REACH, extent.max.z};
    for (int axis = 0; axis < 3; axis++) {
        const double *row = siting->rows[axis];
        const double *ends[] = {row[0] < 0 ? most : least, row[1] < 0 ? most : least, row[2] < 0 ? most : least};
        const double *others[] = {row[0] < 0 ? least : most, row[1] < 0 ? least : most, row[2] < 0 ? least : most};
        low[axis] = place(row, ends[0][0], ends[1][1], ends[2][2]);
        high[axis] = place(row, others[0][0], others[1][1], others[2][2]);
    }
}

bool vxsi_siting_holds(const vxsi_siting *siting, vxs_extent extent) {
    const double plan = (VXSI_CELL_LIMIT - 2.0) * VXSI_SNAP_CELL, rise = (VXSI_HEIGHT_LIMIT - 2.0) * VXSI_SNAP_STEP;
    double low[3], high[3];
    vxsi_siting_bound(siting, extent, low, high);
    return low[0] > -plan && high[0] < plan && low[1] > -rise && high[1] < rise && low[2] > -plan && high[2] < plan;
}

vxsi_extent vxsi_siting_cells(const vxsi_siting *siting, vxs_extent extent) {
    double low[3], high[3];
    vxsi_siting_bound(siting, extent, low, high);
    // A voxel that is thinner than a snapped unit may lie in the cell after its end.
    return (vxsi_extent){cell_at(low[0]), cell_at(low[2]), cell_at(high[0]), cell_at(high[2])};
}

/// One pillar on its way to the canvas.
typedef struct stroke {
    const vxsi_easel *easel;
    const vxsi_pillar *pillar;
    double x, z;       // Its least corner, in voxels.
    vxsi_extent cells; // The canvas's.
    uint32_t material;
} stroke;

/// The canvas has room.
static void put(const stroke *self, int32_t x, int32_t z, double low, double high, uint32_t degrees) {
    vxsi_canvas *canvas = self->easel->canvas;
    const int32_t bottom = (int32_t)(snap(low) >> __builtin_ctz(VXSI_SNAP_STEP));
    const int32_t top = (int32_t)((snap(high) + VXSI_SNAP_STEP - 1) >> __builtin_ctz(VXSI_SNAP_STEP));
    canvas->fragments.items[canvas->fragments.count++] =
        (vxsi_fragment){{bottom, vxsi_max(top, bottom + 1), vxsi_traits_make(self->material, degrees, degrees)},
                        {(uint32_t)(z - self->cells.min_z) << canvas->shift | (uint32_t)(x - self->cells.min_x)}};
}

/// A cap in snapped units: its height in the middle, and its gradient along the grid's x and z.
typedef struct plane {
    double height, x, z;
} plane;

static plane place_cap(const vxsi_siting *siting, int32_t level, vxsi_cap cap) {
    const double(*rows)[4] = siting->rows, unit = rows[1][1] / VXSI_CAP_UNITS;
    plane placed = {place(rows[1], 0, level + (double)cap.lift / VXSI_CAP_UNITS, 0), 0, 0};
    if (cap.tilts[0] | cap.tilts[1]) {
        const size_t along = rows[0][0] == 0;
        placed.x = cap.tilts[along] * unit / rows[0][2 * along];
        placed.z = cap.tilts[1 - along] * unit / rows[2][2 - 2 * along];
    }
    return placed;
}

/// The ends of what a cell has of `low` to `high`, from the middle of those.
static void share(int32_t cell, double low, double high, double ends[2]) {
    ends[0] = vxsi_fmax(low, (double)cell * VXSI_SNAP_CELL) - (low + high) / 2;
    ends[1] = vxsi_fmin(high, (cell + 1.0) * VXSI_SNAP_CELL) - (low + high) / 2;
}

static bool draw_square(const stroke *self) {
    const vxsi_siting *siting = self->easel->siting;
    const vxsi_pillar *pillar = self->pillar;
    double low[2], high[2];
    for (size_t axis = 0; axis < 2; axis++) {
        const double from = place(siting->rows[2 * axis], self->x, 0, self->z);
        const double to = place(siting->rows[2 * axis], self->x + pillar->width, 0, self->z + 1);
        low[axis] = vxsi_fmin(from, to);
        high[axis] = vxsi_fmax(from, to);
    }
    vxsi_extent cells;
    cover(low[0], high[0], &cells.min_x, &cells.max_x);
    cover(low[1], high[1], &cells.min_z, &cells.max_z);
    cells = vxsi_extent_common(cells, self->cells);
    if (vxsi_extent_is_empty(cells))
        return true;
    if (!vxsi_canvas_reserve(self->easel->canvas, (size_t)vxsi_extent_area(cells)))
        return false;
    const plane under = place_cap(siting, pillar->bottom, pillar->under);
    const plane over = place_cap(siting, pillar->top, pillar->over);
    const vxsi_slopes *slopes = self->easel->slopes;
    const uint32_t degrees = vxsi_slope_degrees(slopes, VXSI_STEEPNESS(slopes, over.x, 1.0, over.z));
    for (int32_t z = cells.min_z; z <= cells.max_z; z++) {
        double along_x[2], along_z[2];
        share(z, low[1], high[1], along_z);
        for (int32_t x = cells.min_x; x <= cells.max_x; x++) {
            share(x, low[0], high[0], along_x);
            const double bottom = under.height + under.x * along_x[under.x < 0] + under.z * along_z[under.z < 0];
            const double top = over.height + over.x * along_x[over.x > 0] + over.z * along_z[over.z > 0];
            if (bottom <= top)
                put(self, x, z, bottom, top, degrees);
        }
    }
    return true;
}

typedef struct face {
    double corners[MOST_CORNERS][3];
    uint32_t count, degrees;
} face;

/// Keeps what lies past `bound` along an axis, in the direction of `sign`.
static void clip(const face *whole, int axis, double bound, double sign, face *kept) {
    kept->count = 0;
    kept->degrees = whole->degrees;
    for (uint32_t index = 0; index < whole->count && kept->count + 2 <= MOST_CORNERS; index++) {
        const double *a = whole->corners[index], *b = whole->corners[(index + 1) % whole->count];
        const double from = sign * (a[axis] - bound), to = sign * (b[axis] - bound);
        if (from >= 0)
            memcpy(kept->corners[kept->count++], a, sizeof *kept->corners);
        if ((from >= 0) == (to >= 0))
            continue;
        for (int each = 0; each < 3; each++)
            kept->corners[kept->count][each] = a[each] + (b[each] - a[each]) * (from / (from - to));
        kept->count++;
    }
}

/// What only touches a cell's side, to within the snapping, is not in it.
static void clip_to_cell(const face *whole, int axis, int32_t cell, face *kept) {
    face half;
    clip(whole, axis, (double)cell * VXSI_SNAP_CELL + 0.5, 1, &half);
    clip(&half, axis, (cell + 1.0) * VXSI_SNAP_CELL - 0.5, -1, kept);
}

static uint32_t find_degrees(const vxsi_slopes *slopes, const face *quad) {
    double u[3], v[3];
    for (int axis = 0; axis < 3; axis++) {
        u[axis] = quad->corners[2][axis] - quad->corners[0][axis];
        v[axis] = quad->corners[3][axis] - quad->corners[1][axis];
    }
    const double x = u[1] * v[2] - u[2] * v[1], y = u[2] * v[0] - u[0] * v[2], z = u[0] * v[1] - u[1] * v[0];
    return y == 0 ? VXSI_SLOPE_MAX : vxsi_slope_degrees(slopes, VXSI_STEEPNESS(slopes, x, y, z));
}

/// Returns how many count: the sides of an upright pillar add nothing to its caps.
static uint32_t make_faces(const stroke *self, face faces[FACES]) {
    static const uint8_t quads[FACES][4] = {{0, 1, 3, 2}, {4, 5, 7, 6}, {0, 1, 5, 4},
                                            {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}};
    const vxsi_pillar *pillar = self->pillar;
    double corners[8][3];
    for (int corner = 0; corner < 8; corner++) {
        const int east = corner & 1, south = corner >> 1 & 1;
        const vxsi_cap cap = corner < 4 ? pillar->under : pillar->over;
        const double lift = cap.lift + cap.tilts[0] * (east - 0.5) + cap.tilts[1] * (south - 0.5);
        const double y = (corner < 4 ? pillar->bottom : pillar->top) + lift / VXSI_CAP_UNITS;
        for (int axis = 0; axis < 3; axis++)
            corners[corner][axis] =
                place(self->easel->siting->rows[axis], self->x + east * pillar->width, y, self->z + south);
    }
    const uint32_t count = self->easel->siting->is_upright ? 2 : FACES;
    for (uint32_t index = 0; index < count; index++) {
        for (faces[index].count = 0; faces[index].count < 4; faces[index].count++)
            memcpy(faces[index].corners[faces[index].count], corners[quads[index][faces[index].count]],
                   sizeof *corners);
        faces[index].degrees = find_degrees(self->easel->slopes, &faces[index]);
    }
    return count;
}

/// Widens `ends` to hold a face along an axis.
static void measure(const face *piece, int axis, double ends[2]) {
    for (uint32_t index = 0; index < piece->count; index++) {
        ends[0] = vxsi_fmin(ends[0], piece->corners[index][axis]);
        ends[1] = vxsi_fmax(ends[1], piece->corners[index][axis]);
    }
}

/// The cells, from `*first` to `*last` at most, that the faces reach along an axis.
static void narrow(const face *faces, uint32_t count, int axis, int32_t *first, int32_t *last) {
    double ends[] = {__builtin_inf(), -__builtin_inf()};
    for (uint32_t index = 0; index < count; index++)
        measure(&faces[index], axis, ends);
    *last = ends[0] > ends[1] ? *first - 1 : vxsi_min(*last, cell_at(ends[1]));
    *first = ends[0] > ends[1] ? *first : vxsi_max(*first, cell_at(ends[0]));
}

/// Of faces that reach the top, the flattest counts, as in a bake of triangles.
static void draw_cell(const stroke *self, const face *strips, uint32_t count, int32_t x, int32_t z) {
    double low = __builtin_inf(), high = -__builtin_inf();
    uint32_t degrees = VXSI_SLOPE_MAX;
    for (uint32_t index = 0; index < count; index++) {
        face piece;
        double ends[] = {low, -__builtin_inf()};
        clip_to_cell(&strips[index], 0, x, &piece);
        measure(&piece, 1, ends);
        if (piece.count && (ends[1] > high + 0.5 || (ends[1] > high - 0.5 && piece.degrees < degrees)))
            degrees = piece.degrees;
        low = ends[0];
        high = vxsi_fmax(high, ends[1]);
    }
    if (low <= high)
        put(self, x, z, low, high, degrees);
}

static bool draw_turned(const stroke *self) {
    face faces[FACES], strips[FACES];
    const uint32_t count = make_faces(self, faces);
    vxsi_extent cells = self->cells;
    narrow(faces, count, 0, &cells.min_x, &cells.max_x);
    narrow(faces, count, 2, &cells.min_z, &cells.max_z);
    for (int32_t z = cells.min_z; z <= cells.max_z && cells.min_x <= cells.max_x; z++) {
        for (uint32_t index = 0; index < count; index++)
            clip_to_cell(&faces[index], 2, z, &strips[index]);
        int32_t first = cells.min_x, last = cells.max_x;
        narrow(strips, count, 0, &first, &last);
        if (!vxsi_canvas_reserve(self->easel->canvas, (size_t)vxsi_max(last - first + 1, 0)))
            return false;
        for (int32_t x = first; x <= last; x++)
            draw_cell(self, strips, count, x, z);
    }
    return true;
}

bool vxsi_stand_draw(const vxsi_pillars *set, const vxsi_stand *stand, const vxsi_easel *easel) {
    const int32_t last = (1 << easel->canvas->shift) - 1;
    stroke self = {easel, .cells = {easel->x, easel->z, easel->x + last, easel->z + last}};
    if (!vxsi_extents_overlap(vxsi_siting_cells(easel->siting, stand->extent), self.cells))
        return true;
    for (size_t index = stand->first; index < stand->first + stand->count; index++) {
        self.pillar = &set->pillars.items[index];
        self.material = easel->materials[self.pillar->material];
        self.x = stand->corner.x + self.pillar->x;
        self.z = stand->corner.z + self.pillar->z;
        if (self.material != VXSI_UNDRAWN && !(easel->siting->is_square ? draw_square(&self) : draw_turned(&self)))
            return false;
    }
    return true;
}
