#include "flight/divide.h"

#include <string.h>

enum { BINS = VXSI_TILE_SIDE };

// The merit of a cut, for each square that it takes off: if those are all open, and if it follows no face.
static const float PEEL = 4, EVEN = 0.05F;

/// In squares of the tile, and height steps.
typedef vxsi_lattice_box part;

void vxsi_divider_release(vxsi_divider *divider) {
    vxsi_release(divider->allocator, divider->bars.items);
    vxsi_release(divider->allocator, divider->cuts.items);
    vxsi_release(divider->allocator, divider->boxes.items);
}

VXSI_INLINE void keep_middle(vxsi_range *core, int32_t low, int32_t high) {
    const int32_t middle = (low + high - 1) >> 1;
    *core = (vxsi_range){vxsi_min(core->low, middle), vxsi_max(core->high, middle + 1)};
}

/// The heights of one of a square's gaps that boxes must cover.
static vxsi_range find_core(const vxsi_gaps *gaps, const vxsi_ranges *square, vxsi_range gap, int32_t slack) {
    static const int32_t sides[] = {-1, 1, -VXSI_GAPS_SIDE, VXSI_GAPS_SIDE};
    const int32_t rim = vxsi_min(slack, (gap.high - gap.low) / 4);
    vxsi_range core = {gap.low + rim, gap.high - rim};
    for (int side = 0; side < 4; side++) {
        const vxsi_ranges beside = square[sides[side]];
        if (beside.first == square->first)
            continue;
        const vxsi_range *other = gaps->pool.items + beside.first, *end = other + beside.count;
        for (; other < end && other->low < gap.high; other++)
            if (other->high > gap.low)
                keep_middle(&core, vxsi_max(gap.low, other->low), vxsi_min(gap.high, other->high));
    }
    return core;
}

/// Appends one bar more than the square has gaps. There must be room.
static void add_bars(vxsi_divider *self, const vxsi_gaps *gaps, int32_t x, int32_t z, vxsi_range limits,
                     int32_t slack) {
    const vxsi_ranges *square = &gaps->squares[(z + 1) * VXSI_GAPS_SIDE + x + 1];
    vxsi_bar bar = {{limits.low, 0}, {limits.low, 0}, (int16_t)x, (int16_t)(x + 1), (int16_t)z};
    for (uint32_t index = 0; index < square->count; index++) {
        const vxsi_range gap = gaps->pool.items[square->first + index], core = find_core(gaps, square, gap, slack);
        bar.shut.high = gap.low;
        bar.spare.high = gap.low == limits.low ? gap.low : core.low;
        if (bar.shut.low < bar.shut.high)
            self->bars.items[self->bars.count++] = bar;
        bar.shut.low = gap.high;
        bar.spare.low = gap.high == limits.high ? gap.high : core.high;
    }
    bar.shut.high = bar.spare.high = limits.high;
    if (bar.shut.low < bar.shut.high)
        self->bars.items[self->bars.count++] = bar;
}

/// If the bars from `latest` on are like those from `earlier` to there, it makes those longer instead.
static bool join_bars(vxsi_divider *self, size_t earlier, size_t latest) {
    vxsi_bar *bars = self->bars.items;
    const size_t count = latest - earlier;
    if (self->bars.count - latest != count)
        return false;
    for (size_t index = 0; index < count; index++)
        if (memcmp(&bars[earlier + index], &bars[latest + index], 2 * sizeof(vxsi_range)) != 0)
            return false;
    for (size_t index = earlier; index < latest; index++)
        bars[index].end++;
    self->bars.count = latest;
    return true;
}

static bool list_bars(vxsi_divider *self, const vxsi_gaps *gaps, const part *whole, int32_t slack) {
    const vxsi_range limits = {whole->low[VXSI_Y], whole->high[VXSI_Y]};
    for (int32_t z = whole->low[VXSI_Z]; z < whole->high[VXSI_Z]; z++) {
        size_t earlier = self->bars.count;
        for (int32_t x = whole->low[VXSI_X]; x < whole->high[VXSI_X]; x++) {
            const size_t latest = self->bars.count;
            if (!vxsi_array_reserve(self->allocator, &self->bars,
                                    latest + gaps->squares[(z + 1) * VXSI_GAPS_SIDE + x + 1].count + 1))
                return false;
            add_bars(self, gaps, x, z, limits, slack);
            earlier = join_bars(self, earlier, latest) ? earlier : latest;
        }
    }
    return true;
}

VXSI_INLINE int32_t size_of(const part *box, int axis) {
    return box->high[axis] - box->low[axis];
}

VXSI_INLINE vxsi_range clip(vxsi_range range, const part *box) {
    return (vxsi_range){vxsi_max(range.low, box->low[VXSI_Y]), vxsi_min(range.high, box->high[VXSI_Y])};
}

/// What the bars in a part come to.
typedef struct survey {
    part solid;                         // The box round what is shut.
    int64_t spare;                      // The volume that needs no box.
    int64_t faces[VXSI_AXES][BINS + 1]; // By plane: the area that turns shut there, less that which turns open.
    int32_t heights[BINS + 1];          // The plane that stands for each bin of heights, if a face lies in it.
    uint64_t has_height;
} survey;

VXSI_INLINE void note_height(survey *sums, const part *box, uint32_t shift, int32_t height, int32_t area) {
    if (height == box->low[VXSI_Y] || height == box->high[VXSI_Y])
        return;
    const int32_t bin = (height - box->low[VXSI_Y]) >> shift;
    sums->faces[VXSI_Y][bin] += area;
    sums->heights[bin] = height;
    sums->has_height |= (uint64_t)1 << bin;
}

static void survey_part(const vxsi_bar *bar, const vxsi_bar *end, const part *box, survey *sums) {
    const uint32_t shift = vxsi_bit_width((uint32_t)size_of(box, VXSI_Y) / BINS);
    part solid = {{INT32_MAX, INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN, INT32_MIN}};
    int64_t spare = 0;
    memset(sums->faces, 0, sizeof sums->faces);
    sums->has_height = 0;
    for (; bar < end; bar++) {
        const vxsi_range shut = clip(bar->shut, box);
        const int32_t length = bar->end - bar->first, height = shut.high - shut.low;
        spare += (int64_t)length * (bar->spare.high - bar->spare.low);
        if (height <= 0)
            continue;
        solid = (part){{vxsi_min(solid.low[VXSI_X], bar->first), vxsi_min(solid.low[VXSI_Y], shut.low),
                        vxsi_min(solid.low[VXSI_Z], bar->z)},
                       {vxsi_max(solid.high[VXSI_X], bar->end), vxsi_max(solid.high[VXSI_Y], shut.high), bar->z + 1}};
        sums->faces[VXSI_X][bar->first] += height;
        sums->faces[VXSI_X][bar->end] -= height;
        sums->faces[VXSI_Z][bar->z] += (int64_t)length * height;
        sums->faces[VXSI_Z][bar->z + 1] -= (int64_t)length * height;
        note_height(sums, box, shift, shut.low, length);
        note_height(sums, box, shift, shut.high, -length);
    }
    sums->solid = solid;
    sums->spare = spare;
}

typedef struct choice {
    float merit;
    int axis;
    int32_t plane;
} choice;

VXSI_INLINE void consider(choice *best, float merit, int axis, int32_t plane) {
    if (merit > best->merit)
        *best = (choice){merit, axis, plane};
}

/// A good cut takes off a thick slice that is all open, or follows a large face, and leaves no thin part.
static choice choose_cut(const vxsi_divider *self, const part *box, const survey *sums, int64_t volume) {
    choice best = {-1, VXSI_X, 0};
    for (int axis = 0; axis < VXSI_AXES; axis++) {
        const int32_t low = box->low[axis], high = box->high[axis];
        const float unit = axis == VXSI_Y ? self->step : 1, per_area = (float)(high - low) / (float)volume;
        if (sums->solid.low[axis] > low)
            consider(&best, PEEL * unit * (float)(sums->solid.low[axis] - low), axis, sums->solid.low[axis]);
        if (sums->solid.high[axis] < high)
            consider(&best, PEEL * unit * (float)(high - sums->solid.high[axis]), axis, sums->solid.high[axis]);
        uint64_t bins = axis == VXSI_Y ? sums->has_height : ((uint64_t)1 << high) - ((uint64_t)2 << low);
        for (; bins; bins &= bins - 1) {
            const int bin = __builtin_ctzll(bins);
            const int32_t plane = axis == VXSI_Y ? sums->heights[bin] : bin;
            const float share = (float)vxsi_abs64(sums->faces[axis][bin]) * per_area;
            consider(&best, (share + EVEN) * unit * (float)vxsi_min(plane - low, high - plane), axis, plane);
        }
    }
    return best;
}

/// Pushes what lies in `box` of the bars from `first` to `end`.
static bool push_bars(vxsi_divider *self, size_t first, size_t end, const part *box) {
    self->bars.count = end;
    if (!vxsi_array_reserve(self->allocator, &self->bars, 2 * end - first))
        return false;
    vxsi_bar *kept = self->bars.items + end;
    for (const vxsi_bar *bar = self->bars.items + first; bar < self->bars.items + end; bar++) {
        const vxsi_range spare = clip(bar->spare, box);
        const int32_t left = vxsi_max(bar->first, box->low[VXSI_X]), right = vxsi_min(bar->end, box->high[VXSI_X]);
        const int16_t z = bar->z;
        *kept = (vxsi_bar){bar->shut, spare, (int16_t)left, (int16_t)right, z};
        kept += (spare.low < spare.high) & (left < right) & (z >= box->low[VXSI_Z]) & (z < box->high[VXSI_Z]);
    }
    self->bars.count = (size_t)(kept - self->bars.items);
    return true;
}

static int32_t to_lattice(const vxsi_divider *self, int axis, int32_t plane) {
    const int32_t tile = axis == VXSI_X ? self->place.x : self->place.z;
    return axis == VXSI_Y ? plane : (tile * VXSI_TILE_SIDE + plane) * (1 << self->place.grain);
}

static bool add_box(vxsi_divider *self, const part *box) {
    vxsi_lattice_box placed;
    for (int axis = 0; axis < VXSI_AXES; axis++) {
        placed.low[axis] = to_lattice(self, axis, box->low[axis]);
        placed.high[axis] = to_lattice(self, axis, box->high[axis]);
    }
    return vxsi_array_push(self->allocator, &self->cuts, (vxsi_cut){VXSI_CUT_BOX, 0, (int32_t)self->boxes.count}) &&
           vxsi_array_push(self->allocator, &self->boxes, placed);
}

/// The part's cut, or what kind of leaf it is. Apart from the recursion, as a survey is large.
VXSI_NOINLINE static choice judge_part(const vxsi_divider *self, size_t first, const part *box) {
    if (first == self->bars.count)
        return (choice){.axis = VXSI_CUT_BOX};
    survey sums;
    survey_part(self->bars.items + first, self->bars.items + self->bars.count, box, &sums);
    const int64_t volume = (int64_t)size_of(box, VXSI_X) * size_of(box, VXSI_Z) * size_of(box, VXSI_Y);
    if (sums.spare == volume)
        return (choice){.axis = VXSI_CUT_SOLID};
    if (sums.solid.low[VXSI_X] == INT32_MAX)
        return (choice){.axis = VXSI_CUT_BOX};
    return choose_cut(self, box, &sums, volume);
}

/// Its bars are those from `first` on. A cut takes a share of a side, so the depth is logarithmic.
static bool divide_part(vxsi_divider *self, size_t first, const part *box) {
    const choice cut = judge_part(self, first, box);
    if (cut.axis == VXSI_CUT_BOX)
        return add_box(self, box);
    if (cut.axis == VXSI_CUT_SOLID)
        return vxsi_array_push(self->allocator, &self->cuts, (vxsi_cut){.kind = VXSI_CUT_SOLID});
    const size_t index = self->cuts.count, end = self->bars.count;
    part below = *box, above = *box;
    below.high[cut.axis] = above.low[cut.axis] = cut.plane;
    if (!vxsi_array_push(self->allocator, &self->cuts,
                         (vxsi_cut){(uint32_t)cut.axis, 0, to_lattice(self, cut.axis, cut.plane)}) ||
        !push_bars(self, first, end, &below) || !divide_part(self, end, &below))
        return false;
    self->cuts.items[index].above = (uint32_t)self->cuts.count;
    return push_bars(self, first, end, &above) && divide_part(self, end, &above);
}

bool vxsi_divide(vxsi_divider *divider, const vxsi_space *space, vxsi_tile_place place, const vxsi_gaps *gaps) {
    divider->bars.count = divider->cuts.count = divider->boxes.count = 0;
    divider->place = place;
    divider->step = space->step / (float)(1 << place.grain);
    part whole = space->lattice;
    for (int axis = VXSI_X; axis <= VXSI_Z; axis += 2) {
        const int32_t corner = to_lattice(divider, axis, 0);
        whole.low[axis] = vxsi_max((whole.low[axis] - corner) >> place.grain, 0);
        whole.high[axis] = vxsi_min(((whole.high[axis] - 1 - corner) >> place.grain) + 1, VXSI_TILE_SIDE);
    }
    if (!list_bars(divider, gaps, &whole, place.slack) || !divide_part(divider, 0, &whole))
        return false;
    for (vxsi_lattice_box *box = divider->boxes.items; box < vxsi_array_end(&divider->boxes); box++) {
        for (int axis = 0; axis < VXSI_AXES; axis++) {
            box->low[axis] = vxsi_max(box->low[axis], space->lattice.low[axis]);
            box->high[axis] = vxsi_min(box->high[axis], space->lattice.high[axis]);
        }
    }
    return true;
}
