// Columns are scanned from the bottom up, at the levels where one can change: all those of a mixed region, and the
// two ends of a uniform block.
#include "dig/pillars.h"

#include "base/status.h"

enum {
    SIDE = VXS_VOLUME_REGION,
    STEEPEST = VXSI_CAP_REACH - 1, // Voxels up or down within which a surface is followed into the next column.
    SLAB_VOXELS = (SIDE + 2) * (SIDE + 2) * (SIDE + 2 * VXSI_CAP_REACH),
};

typedef struct vxsi_scanner {
    vxsi_pillar open[SIDE][SIDE]; // The lower end of each column's latest pillar.
    uint8_t materials[SLAB_VOXELS];
    int8_t densities[SLAB_VOXELS];
} vxsi_scanner;

typedef struct scan {
    const vxs_allocator *allocator;
    vxsi_pillars *set;
    vxsi_extent columns;
    int32_t width, depth;
    bool is_smooth;
    ptrdiff_t up, south; // In the slab, from a voxel to the next along y and along z.
    size_t first;        // The stand's first pillar.
    int32_t scanned;     // The highest level so far.
} scan;

/// How far over the face between a voxel and the one under it the surface lies. One of the two is solid.
static int32_t find_lift(const scan *self, const int8_t *over) {
    const int32_t under = +over[-self->up];
    return VXSI_CAP_UNITS * under / (under - *over) - VXSI_CAP_UNITS / 2;
}

/// Follows a surface whose air lies `outward` (1 is up) to its height in the column of `over`. False if it is too far.
static bool follow_surface(const scan *self, const int8_t *over, int32_t outward, int32_t *height) {
    const ptrdiff_t inner = outward > 0 ? -self->up : 0, outer = -self->up - inner;
    const int32_t way = over[inner] > 0 ? outward : -outward;
    for (int32_t level = 0; abs(level) <= STEEPEST; level += way, over += way * self->up) {
        if (over[inner] > 0 && over[outer] <= 0) {
            *height = level * VXSI_CAP_UNITS + find_lift(self, over);
            return true;
        }
    }
    return false;
}

/// The mean of the rises to either side, but never so much that the cap passes a neighbour: a floor stays level up to
/// a wall.
static int16_t find_tilt(const scan *self, const int8_t *over, ptrdiff_t next, int32_t outward, int32_t lift) {
    int32_t before = 0, after = 0, tilt;
    const bool has_before = follow_surface(self, over - next, outward, &before);
    const bool has_after = follow_surface(self, over + next, outward, &after);
    const int32_t a = lift - before, b = after - lift, most = 2 * vxsi_min(abs(a), abs(b));
    if (has_before && has_after)
        tilt = (a > 0) == (b > 0) ? vxsi_max(-most, vxsi_min(most, (a + b) / 2)) : 0;
    else if (has_before || has_after)
        tilt = has_before ? a : b;
    else
        tilt = ((over[next] > 0) - (over[-next] > 0)) * outward * STEEPEST * VXSI_CAP_UNITS;
    return (int16_t)vxsi_max(-STEEPEST * VXSI_CAP_UNITS, vxsi_min(STEEPEST * VXSI_CAP_UNITS, tilt));
}

/// Of the face under voxel `at` of the slab.
static vxsi_cap find_cap(const scan *self, ptrdiff_t at) {
    const int8_t *over = self->set->scanner->densities + at;
    if (!self->is_smooth || (*over > 0) == (over[-self->up] > 0) || abs(*over - over[-self->up]) >= 2 * VXS_DENSITY_MAX)
        return (vxsi_cap){0};
    const int32_t outward = *over > 0 ? -1 : 1, lift = find_lift(self, over);
    return (vxsi_cap){(int16_t)lift,
                      {find_tilt(self, over, 1, outward, lift), find_tilt(self, over, self->south, outward, lift)}};
}

static bool widens(const vxsi_pillar *last, const vxsi_pillar *next) {
    return last->x + last->width == next->x && last->z == next->z && last->material == next->material &&
           memcmp(last, next, offsetof(vxsi_pillar, x)) == 0 &&
           !(next->under.tilts[0] | next->under.tilts[1] | next->over.tilts[0] | next->over.tilts[1]);
}

static bool add_pillar(const scan *self, const vxsi_pillar *pillar) {
    vxsi_pillars *set = self->set;
    set->columns++;
    if (set->pillars.count == self->first || !widens(&set->pillars.items[set->pillars.count - 1], pillar))
        return vxsi_array_push(self->allocator, &set->pillars, *pillar);
    set->pillars.items[set->pillars.count - 1].width++;
    return true;
}

/// Ends and begins the pillars of one row at level `y`, over which lie the slab's voxels from `at` on.
static bool scan_row(const scan *self, ptrdiff_t at, int32_t y, int32_t z) {
    vxsi_pillars *set = self->set;
    const uint8_t *over = set->scanner->materials + at, *under = over - self->up;
    if (memcmp(over, under, (size_t)self->width) == 0)
        return true;
    for (int32_t x = 0; x < self->width; x++) {
        set->is_used[over[x]] = true;
        if (set->kinds[over[x]] == set->kinds[under[x]])
            continue;
        vxsi_pillar *open = &set->scanner->open[z][x];
        const vxsi_cap cap = find_cap(self, at + x);
        if (set->kinds[under[x]] &&
            !add_pillar(self, &(vxsi_pillar){open->bottom, y, open->under, cap, (uint8_t)x, (uint8_t)z, 1, under[x]}))
            return false;
        open->bottom = y;
        open->under = cap;
    }
    return true;
}

/// Scans what is new of the levels `first` to `last`, which are at most a region apart.
static vxs_status scan_levels(scan *self, int32_t first, int32_t last, vxs_error *error) {
    first = vxsi_max(first, self->scanned + 1);
    if (first > last)
        return VXS_OK;
    self->scanned = last;
    const int32_t around = self->is_smooth, beyond = self->is_smooth ? VXSI_CAP_REACH : 1;
    const vxs_extent slab = {{self->columns.min_x - around, first - beyond, self->columns.min_z - around},
                             {self->columns.max_x + 1 + around, last + beyond, self->columns.max_z + 1 + around}};
    vxsi_scanner *scanner = self->set->scanner;
    const vxs_status status = vxs_voxels_read(self->set->volume, slab, scanner->materials,
                                              self->is_smooth ? scanner->densities : NULL, error);
    if (status != VXS_OK)
        return status;
    self->up = slab.max.x - slab.min.x;
    self->south = self->up * (slab.max.y - slab.min.y);
    for (int32_t y = first; y <= last; y++)
        for (int32_t z = 0; z < self->depth; z++)
            if (!scan_row(self, around + (y - slab.min.y) * self->up + (z + around) * self->south, y, z))
                return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    return VXS_OK;
}

static bool note_block(void *user, const vxs_block *block) {
    const scan *self = user;
    return vxsi_array_push(self->allocator, &self->set->blocks, *block);
}

static int compare_blocks(const void *one, const void *other) {
    const vxs_block *a = one, *b = other;
    return (a->extent.min.y > b->extent.min.y) - (a->extent.min.y < b->extent.min.y);
}

/// Lists the mixed regions, and the ends of the uniform blocks as blocks of no height, lowest first.
static vxs_status list_levels(scan *self, vxs_error *error) {
    vxsi_pillars *set = self->set;
    const vxs_extent shaft = {{self->columns.min_x, -VXS_VOLUME_REACH, self->columns.min_z},
                              {self->columns.max_x + 1, VXS_VOLUME_REACH, self->columns.max_z + 1}};
    set->blocks.count = 0;
    const vxs_status status = vxs_volume_visit(set->volume, &shaft, note_block, self, error);
    if (status != VXS_OK)
        return status == VXS_CANCELLED ? vxsi_fail_plainly(error, VXS_NO_MEMORY) : status;
    for (size_t index = 0, count = set->blocks.count; index < count; index++) {
        vxs_block upper = set->blocks.items[index];
        if (!upper.is_uniform)
            continue;
        set->blocks.items[index].extent.max.y = upper.extent.min.y;
        upper.extent.min.y = upper.extent.max.y;
        if (!note_block(self, &upper))
            return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    }
    vxsi_array_sort(&set->blocks, compare_blocks);
    return VXS_OK;
}

static vxsi_stand describe_stand(const scan *self) {
    const vxsi_pillars *set = self->set;
    const vxs_coord corner = {self->columns.min_x, 0, self->columns.min_z};
    vxs_extent box = {{INT32_MAX, INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN, INT32_MIN}};
    for (size_t index = self->first; index < set->pillars.count; index++) {
        const vxsi_pillar *pillar = &set->pillars.items[index];
        const int32_t x = corner.x + pillar->x, z = corner.z + pillar->z;
        box.min = (vxs_coord){vxsi_min(box.min.x, x), vxsi_min(box.min.y, pillar->bottom), vxsi_min(box.min.z, z)};
        box.max = (vxs_coord){vxsi_max(box.max.x, x + pillar->width), pillar->top, vxsi_max(box.max.z, z + 1)};
    }
    return (vxsi_stand){corner, box, self->first, set->pillars.count - self->first};
}

vxs_status vxsi_pillars_read(const vxs_allocator *allocator, vxsi_pillars *set, vxsi_extent columns, vxs_error *error) {
    if (!set->scanner)
        set->scanner = vxsi_allocate(allocator, 1, sizeof *set->scanner);
    if (!set->scanner)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    scan self = {allocator,
                 set,
                 columns,
                 columns.max_x - columns.min_x + 1,
                 columns.max_z - columns.min_z + 1,
                 vxs_volume_get_info(set->volume).has_density,
                 .first = set->pillars.count,
                 .scanned = VXSI_ABYSS};
    vxs_status status = list_levels(&self, error);
    for (size_t index = 0; index < set->blocks.count && status == VXS_OK; index++)
        status =
            scan_levels(&self, set->blocks.items[index].extent.min.y, set->blocks.items[index].extent.max.y, error);
    if (status != VXS_OK || set->pillars.count == self.first)
        return status;
    return vxsi_array_push(allocator, &set->stands, describe_stand(&self)) ? VXS_OK
                                                                           : vxsi_fail_plainly(error, VXS_NO_MEMORY);
}

void vxsi_pillars_release(const vxs_allocator *allocator, vxsi_pillars *set) {
    vxsi_release(allocator, set->pillars.items);
    vxsi_release(allocator, set->stands.items);
    vxsi_release(allocator, set->blocks.items);
    vxsi_release(allocator, set->scanner);
}
