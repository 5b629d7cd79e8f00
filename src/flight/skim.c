// Floats, with a margin, say when the body may be over a block or a cell. Bounds and one gap rule out nearly all of
// those, and the exact test decides the rest.
#include "flight/skim.h"

#include "base/real.h"
#include "collide/gate.h"
#include "world/water.h"

enum { LONGEST = 1024 * VXSI_CELL_UNITS };

/// Cells. It is many times the rounding of a float within the longest trip.
static const float MARGIN = 1.0F / 64;

typedef float quad __attribute__((vector_size(16)));
typedef int32_t quad_mask __attribute__((vector_size(16)));

/// The trip along x or z, in cells from the corner of the block that it starts in.
typedef struct track {
    int32_t origin;
    float start, run, reach;
    float pace; // 1 / run; huge where it does not move.
} track;

typedef struct skimmer {
    const vxsi_trip *trip;
    track x, z;
    bool stays_dry;
} skimmer;

typedef struct period {
    float since, until;
} period;

/// Height steps, both included.
typedef struct band {
    int32_t low, high;
} band;

VXSI_INLINE track track_of(const vxsi_trip *trip, int axis) {
    const int32_t origin = vxsi_cell_of(trip->from[axis]) & -VXSI_BLOCK_SIDE;
    return (track){origin, (float)(trip->from[axis] - vxsi_cell_start(origin)) / VXSI_CELL_UNITS,
                   (float)trip->run[axis] / VXSI_CELL_UNITS, (float)trip->radius / VXSI_CELL_UNITS + MARGIN,
                   trip->run[axis] == 0 ? 0x1p60F : (float)trip->pace[axis] * VXSI_CELL_UNITS};
}

/// What is left of `whole` over `count` cells from `first`.
VXSI_INLINE period period_over(const track *along, period whole, int32_t first, int32_t count) {
    const float near = (float)(first - along->origin) - along->start;
    const float a = (near - along->reach) * along->pace, b = (near + (float)count + along->reach) * along->pace;
    return (period){vxsi_fmaxf(whole.since, vxsi_fminf(a, b)), vxsi_fminf(whole.until, vxsi_fmaxf(a, b))};
}

/// The first and last block that the body covers along a track during a period.
VXSI_INLINE void blocks_during(const track *along, period during, int32_t *first, int32_t *last) {
    const float a = along->run * during.since, b = along->run * during.until;
    const int32_t lift = 4096; // So that truncation rounds down.
    const float start = along->start + (float)lift;
    *first = ((int32_t)(start + vxsi_fminf(a, b) - along->reach) - lift + along->origin) >> VXSI_BLOCK_SHIFT;
    *last = ((int32_t)(start + vxsi_fmaxf(a, b) + along->reach) - lift + along->origin) >> VXSI_BLOCK_SHIFT;
}

VXSI_INLINE band band_during(const vxsi_trip *trip, period during) {
    const double a = trip->run[VXSI_Y] * during.since, b = trip->run[VXSI_Y] * during.until;
    const int64_t lowest = vxsi_round_down(a < b ? a : b), highest = -vxsi_round_down(a < b ? -b : -a);
    return (band){(int32_t)((trip->from[VXSI_Y] + lowest) >> VXSI_STEP_BITS),
                  (int32_t)((trip->from[VXSI_Y] + highest + (int64_t)trip->high[VXSI_Y] - 1) >> VXSI_STEP_BITS)};
}

/// The periods over the eight rows or columns of a block.
typedef struct strips {
    quad since[2], until[2];
} strips;

VXSI_INLINE strips strips_of(const track *along, int32_t first) {
    const float near = (float)(first - along->origin) - along->start;
    const float enters = along->pace > 0 ? -along->reach : 1 + along->reach;
    const quad low = near + (quad){0, 1, 2, 3}, high = near + (quad){4, 5, 6, 7};
    return (strips){{(low + enters) * along->pace, (high + enters) * along->pace},
                    {(low + (1 - enters)) * along->pace, (high + (1 - enters)) * along->pace}};
}

VXSI_INLINE uint32_t bits_of(quad_mask mask) {
#ifdef VXSI_SSE2
    return (uint32_t)_mm_movemask_ps((__m128)mask);
#else
    return (uint32_t)((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
#endif
}

VXSI_INLINE period period_of(const strips *all, int index, period whole) {
    return (period){vxsi_fmaxf(whole.since, all->since[index / 4][index % 4]),
                    vxsi_fminf(whole.until, all->until[index / 4][index % 4])};
}

/// The cells of a block that the box round the body passes over.
VXSI_INLINE uint64_t footprint(const strips *columns, const strips *rows, period whole) {
    uint64_t cells = 0;
#pragma GCC unroll 8
    for (int row = 0; row < VXSI_BLOCK_SIDE; row++) {
        const period over = period_of(rows, row, whole);
        const uint32_t low = bits_of((columns->since[0] <= over.until) & (columns->until[0] >= over.since));
        const uint32_t high = bits_of((columns->since[1] <= over.until) & (columns->until[1] >= over.since));
        cells |= (uint64_t)((low | high << 4) & -(uint32_t)(over.since <= over.until)) << row * VXSI_BLOCK_SIDE;
    }
    return cells;
}

static bool hits_column(const skimmer *self, vxsi_site site, int32_t x, int32_t z, band heights) {
    vxsi_layers column = {vxsi_site_column(site, x, z),
                          self->stays_dry ? vxsi_site_water(site, x, z) : vxsi_column_empty().list, VXSI_ABYSS};
    for (vxsi_span span; vxsi_layers_take(&column, &span) && span.bottom <= heights.high;)
        if (span.top > heights.low && vxsi_trip_enters(self->trip, x, z, span.bottom, span.top))
            return true;
    return false;
}

/// (x, z) is the block's corner.
VXSI_INLINE bool hits_block(const skimmer *self, vxsi_site site, int32_t x, int32_t z, period whole) {
    const uint32_t water = self->stays_dry ? vxsi_image_bounds(site.image, site.shift)->water : 0;
    const vxsi_bounds *bounds = vxsi_image_bounds(site.image + water, site.shift);
    const vxsi_block_bounds *rough = &bounds->blocks[site.block - (const vxsi_block *)site.image];
    const band heights = band_during(self->trip, whole);
    const int64_t low = (int64_t)heights.low - bounds->bottom, high = (int64_t)heights.high - bounds->bottom;
    if (!vxsi_bounds_reach(rough, low >> bounds->rough_shift, high >> bounds->rough_shift))
        return false;
    uint64_t cells = vxsi_slabs_cells(vxsi_bounds_slabs(bounds, rough->slabs), low, high);
    if (!cells)
        return false;
    const strips columns = strips_of(&self->x, x), rows = strips_of(&self->z, z);
    for (cells &= footprint(&columns, &rows, whole); cells; cells &= cells - 1) {
        const int cell = __builtin_ctzll(cells), column = cell % VXSI_BLOCK_SIDE, row = cell / VXSI_BLOCK_SIDE;
        const band own = band_during(self->trip, period_of(&columns, column, period_of(&rows, row, whole)));
        if ((water || vxsi_block_gap(site.image, site.block, (uint32_t)cell, own.high + 1).top > own.low) &&
            hits_column(self, site, x + column, z + row, own))
            return true;
    }
    return false;
}

VXSI_INLINE vxsi_skim_verdict skim(const vxsi_view *view, const vxsi_trip *trip, bool stays_dry) {
    const skimmer self = {trip, track_of(trip, VXSI_X), track_of(trip, VXSI_Z), stays_dry};
    const bool is_along_x = __builtin_fabsf(self.x.run) > __builtin_fabsf(self.z.run);
    const track along = is_along_x ? self.x : self.z, across = is_along_x ? self.z : self.x;
    const bool has_gates = vxsi_view_has_gates(view);
    bool is_unsure = false;
    int32_t first, last, left, right;
    blocks_during(&along, (period){0, 1}, &first, &last);
    for (int32_t rank = first * VXSI_BLOCK_SIDE; rank <= last * VXSI_BLOCK_SIDE; rank += VXSI_BLOCK_SIDE) {
        const period over_rank = period_over(&along, (period){0, 1}, rank, VXSI_BLOCK_SIDE);
        if (over_rank.since > over_rank.until)
            continue;
        blocks_during(&across, over_rank, &left, &right);
        for (int32_t file = left * VXSI_BLOCK_SIDE; file <= right * VXSI_BLOCK_SIDE; file += VXSI_BLOCK_SIDE) {
            const int32_t x = is_along_x ? rank : file, z = is_along_x ? file : rank;
            const vxsi_site site = vxsi_view_site(view, x, z);
            is_unsure |=
                has_gates && vxsi_gates_may_bar(view, vxsi_square_cells(x >> VXSI_BLOCK_SHIFT, z >> VXSI_BLOCK_SHIFT,
                                                                        VXSI_BLOCK_SHIFT));
            is_unsure |= site.image && site.image == view->unloaded;
            if (!site.image || site.image == view->unloaded)
                continue;
            const period over = period_over(&across, over_rank, file, VXSI_BLOCK_SIDE);
            if (over.since <= over.until && hits_block(&self, site, x, z, over))
                return VXSI_SKIM_HIT;
        }
    }
    return is_unsure ? VXSI_SKIM_UNSURE : VXSI_SKIM_CLEAR;
}

VXSI_AVX2 static vxsi_skim_verdict skim_avx2(const vxsi_view *view, const vxsi_trip *trip, bool stays_dry) {
    return skim(view, trip, stays_dry);
}

vxsi_skim_verdict vxsi_skim(const vxsi_view *view, const vxsi_trip *trip, bool stays_dry) {
    if (__builtin_fabs(trip->run[VXSI_X]) > LONGEST || __builtin_fabs(trip->run[VXSI_Z]) > LONGEST)
        return VXSI_SKIM_UNSURE;
    return vxsi_has_avx2() ? skim_avx2(view, trip, stays_dry) : skim(view, trip, stays_dry);
}
