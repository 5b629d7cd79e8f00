#include "dig/quarry.h"

#include "bake/survey.h"
#include "bake/touchup.h"
#include "base/hash.h"
#include "base/label.h"
#include "base/mix.h"
#include "base/status.h"
#include "world/places.h"

enum { STAND_SHIFT = 5, MOST_STANDS = 1 << 18, MOST_PILLARS = 1 << 27, MOST_PARCELS = 1 << 26 };
_Static_assert(1 << STAND_SHIFT == VXS_VOLUME_REGION, "a stand has the columns of a region");

static const char TOO_MANY_CELLS[] = "the scene's voxels cover more than 4.29 billion cells";

/// One placed volume on its way into the quarry.
typedef struct opening {
    const vxs_runtime *runtime;
    vxsi_quarry *quarry;
    vxsi_sited *sited;
    const vxs_volume *volume;
    vxs_volume_info info;
    vxsi_label label;
    double *work; // About how many fragments all volumes so far leave.
    vxsi_places stands;
    vxs_status listing;
    vxs_error *error;
} opening;

vxs_status vxsi_siting_refuse(const vxsi_siting *siting, const vxsi_grid *grid, vxs_extent extent, const char *label,
                              const char *excess, vxs_error *error) {
    double low[3], high[3];
    vxsi_siting_bound(siting, extent, low, high);
    const double cell = grid->cell / grid->metre;
    return vxsi_fail(error, VXS_TOO_LARGE,
                     "%s measures %.0f by %.0f m, and at a cell size of %g m %s; "
                     "use a smaller scale, or else a larger cell",
                     label, (high[0] - low[0]) / VXSI_SNAP_CELL * cell, (high[2] - low[2]) / VXSI_SNAP_CELL * cell,
                     cell, excess);
}

static vxs_status refuse(const opening *self, const char *excess) {
    return vxsi_siting_refuse(&self->sited->siting, &self->quarry->grid, self->info.bounds, self->label.text, excess,
                              self->error);
}

static vxsi_extent columns_of(vxs_extent extent) {
    return (vxsi_extent){extent.min.x, extent.min.z, extent.max.x - 1, extent.max.z - 1};
}

/// The cells that the shadow of a voxel's face covers, where that has these two axes.
static double shadow_of(const vxsi_siting *siting, int one, int other) {
    const double *x = siting->rows[0], *z = siting->rows[2];
    return __builtin_fabs(x[one] * z[other] - x[other] * z[one]) / (VXSI_SNAP_CELL * VXSI_SNAP_CELL);
}

static bool list_stands(void *user, const vxs_block *block) {
    opening *self = user;
    const vxsi_extent columns = vxsi_extent_common(columns_of(block->extent), columns_of(self->info.bounds));
    self->listing = vxsi_places_add(&self->runtime->allocator, &self->stands, vxsi_extent_squares(columns, STAND_SHIFT),
                                    MOST_STANDS);
    return self->listing == VXS_OK;
}

static vxsi_extent stand_columns(const opening *self, size_t index) {
    const vxs_region place = self->stands.items[index];
    return vxsi_extent_common(vxsi_square_cells(place.x, place.z, STAND_SHIFT), columns_of(self->info.bounds));
}

/// Lists the stands from the volume's blocks alone, so that one too large is refused before a voxel is read.
static vxs_status survey(opening *self) {
    const vxs_status status = vxs_volume_visit(self->volume, &self->info.bounds, list_stands, self, self->error);
    if (self->listing == VXS_NO_MEMORY)
        return vxsi_fail_plainly(self->error, VXS_NO_MEMORY);
    if (status != VXS_OK && self->listing == VXS_OK)
        return status;
    vxsi_places_settle(&self->stands);
    if (self->listing != VXS_OK || self->stands.count > MOST_STANDS)
        return vxsi_fail(self->error, VXS_TOO_LARGE,
                         "%s has more than 268 million columns of voxels, whatever its scale; crop or resize it",
                         self->label.text);
    uint64_t columns = 0;
    for (size_t index = 0; index < self->stands.count; index++)
        columns += vxsi_extent_area(stand_columns(self, index));
    const double cells = (double)columns * shadow_of(&self->sited->siting, 0, 2);
    return cells > VXSI_BAKE_CELL_LIMIT ? refuse(self, TOO_MANY_CELLS) : VXS_OK;
}

typedef struct reading {
    const opening *opening;
    vxsi_pillars *set;
} reading;

static vxs_status read_stand(void *data, uint32_t index, uint32_t worker) {
    const reading *work = data;
    const opening *self = work->opening;
    (void)worker;
    if (work->set->pillars.count > MOST_PILLARS)
        return vxsi_fail(self->error, VXS_TOO_LARGE, "%s has more than %d runs of voxels; crop or resize it",
                         self->label.text, MOST_PILLARS);
    return vxsi_pillars_read(&self->runtime->allocator, work->set, stand_columns(self, index), self->error);
}

/// On the calling thread, which may cancel.
static vxs_status read_set(opening *self, vxsi_pillars *set) {
    vxs_runtime alone = *self->runtime;
    alone.jobs = (vxs_jobs){.workers = 1};
    vxs_status status = survey(self);
    if (status == VXS_OK)
        status =
            vxsi_run_tasks(&alone, read_stand, &(reading){self, set}, (uint32_t)self->stands.count, (vxsi_stage){0, 0});
    return status == VXS_CANCELLED ? vxsi_fail_plainly(self->error, status) : status;
}

/// Any voxel of a volume that leans may come out on top, so there each material is a kind of its own.
static vxs_status find_set(opening *self) {
    vxsi_quarry *quarry = self->quarry;
    vxsi_sited *sited = self->sited;
    vxsi_pillars wanted = {.volume = self->volume};
    for (uint32_t material = 1; material < VXSI_SWATCHES; material++) {
        const vxs_usage usage = vxsi_usage_settle(sited->uses[material].usage);
        if (!sited->uses[material].skip)
            wanted.kinds[material] =
                (uint8_t)(sited->siting.is_upright ? 2 * usage.layer + usage.solid_below : material);
    }
    for (sited->set = quarry->sets.count; sited->set-- > 0;) {
        const vxsi_pillars *known = &quarry->sets.items[sited->set];
        if (known->volume == wanted.volume && memcmp(known->kinds, wanted.kinds, sizeof wanted.kinds) == 0)
            return VXS_OK;
    }
    sited->set = quarry->sets.count;
    if (!vxsi_array_push(&self->runtime->allocator, &quarry->sets, wanted))
        return vxsi_fail_plainly(self->error, VXS_NO_MEMORY);
    return self->info.voxels ? read_set(self, &quarry->sets.items[sited->set]) : VXS_OK;
}

static vxs_status hand_out(const opening *self, uint32_t volume) {
    vxsi_quarry *quarry = self->quarry;
    const vxsi_siting *siting = &self->sited->siting;
    const vxsi_pillars *set = &quarry->sets.items[self->sited->set];
    *self->work += (double)set->columns * shadow_of(siting, 0, 2) + (double)set->pillars.count +
                   (double)self->info.voxels * (shadow_of(siting, 0, 1) + shadow_of(siting, 1, 2));
    if (*self->work > VXSI_BAKE_CELL_LIMIT)
        return refuse(self, TOO_MANY_CELLS);
    for (uint32_t stand = 0; stand < set->stands.count; stand++) {
        const vxsi_extent regions =
            vxsi_extent_squares(vxsi_siting_cells(siting, set->stands.items[stand].extent), quarry->grid.region_shift);
        if (quarry->parcels.count + vxsi_extent_area(regions) > MOST_PARCELS)
            return refuse(self, TOO_MANY_CELLS);
        for (int32_t z = regions.min_z; z <= regions.max_z; z++)
            for (int32_t x = regions.min_x; x <= regions.max_x; x++)
                if (!vxsi_array_push(&self->runtime->allocator, &quarry->parcels, (vxsi_parcel){{x, z}, volume, stand}))
                    return vxsi_fail_plainly(self->error, VXS_NO_MEMORY);
    }
    return VXS_OK;
}

static const char *find_fault(const vxs_placed_volume *placed) {
    if (!placed->volume || !placed->uses)
        return "needs a volume and its uses";
    for (int entry = 0; placed->transform && entry < 12; entry++)
        if (!__builtin_isfinite(placed->transform[entry]))
            return "has a transform that is NaN or infinite";
    for (uint32_t material = 1; material < VXSI_SWATCHES; material++)
        if (!vxsi_is_layer_or_none(placed->uses[material].usage.layer))
            return "has a layer that is not one vxs_layer";
    return NULL;
}

static vxs_status open_volume(opening *self, const vxs_placed_volume *placed, uint32_t index, double scale) {
    const char *fault = find_fault(placed);
    if (fault)
        return vxsi_fail(self->error, VXS_INVALID, "%s %s", self->label.text, fault);
    *self->sited = (vxsi_sited){vxsi_siting_make(&self->quarry->grid, placed->transform, scale), placed->uses, 0};
    self->volume = placed->volume;
    self->info = vxs_volume_get_info(placed->volume);
    if (!vxsi_siting_holds(&self->sited->siting, self->info.bounds))
        return refuse(self, "it reaches outside the grid's range");
    const vxs_status status = find_set(self);
    return status == VXS_OK ? hand_out(self, index) : status;
}

vxs_status vxsi_quarry_make(const vxs_runtime *runtime, const vxsi_grid *grid, double scale,
                            const vxs_placed_volume *volumes, uint32_t count, vxsi_quarry *quarry, vxs_error *error) {
    *quarry = (vxsi_quarry){*grid, .count = count};
    if (!count)
        return VXS_OK;
    quarry->volumes = vxsi_allocate(&runtime->allocator, count, sizeof *quarry->volumes);
    vxs_status status = quarry->volumes ? VXS_OK : vxsi_fail_plainly(error, VXS_NO_MEMORY);
    double work = 0;
    for (uint32_t index = 0; quarry->volumes && index < count && status == VXS_OK; index++) {
        opening self = {runtime, quarry, &quarry->volumes[index], .work = &work, .error = error};
        self.label = count == 1 && !volumes->name ? (vxsi_label){"the volume"}
                                                  : vxsi_label_of("volume", volumes[index].name, index);
        status = open_volume(&self, &volumes[index], index, scale);
        vxsi_release(&runtime->allocator, self.stands.items);
    }
    vxsi_array_sort(&quarry->parcels, vxsi_places_compare);
    return status;
}

void vxsi_quarry_release(const vxs_allocator *allocator, vxsi_quarry *quarry) {
    for (size_t index = 0; index < quarry->sets.count; index++)
        vxsi_pillars_release(allocator, &quarry->sets.items[index]);
    vxsi_release(allocator, quarry->sets.items);
    vxsi_release(allocator, quarry->volumes);
    vxsi_release(allocator, quarry->parcels.items);
}

size_t vxsi_quarry_find(const vxsi_quarry *quarry, vxs_region place, size_t *end) {
    const vxsi_parcel *parcels = quarry->parcels.items;
    *end = vxsi_places_seek(parcels, quarry->parcels.count, sizeof *parcels, (vxs_region){place.x + 1, place.z});
    return vxsi_places_seek(parcels, quarry->parcels.count, sizeof *parcels, place);
}

bool vxsi_parcel_draw(const vxsi_quarry *quarry, vxsi_parcel parcel, vxsi_pick pick, int32_t x, int32_t z,
                      vxsi_canvas *canvas) {
    const vxsi_sited *sited = &quarry->volumes[parcel.volume];
    const vxsi_pillars *set = &quarry->sets.items[sited->set];
    uint16_t materials[VXSI_SWATCHES];
    bool has_any = false;
    for (uint32_t material = 1; material < VXSI_SWATCHES; material++) {
        const vxs_swatch_use *use = &sited->uses[material];
        const vxs_usage usage = vxsi_usage_settle(use->usage);
        const bool is_drawn = set->is_used[material] && !use->skip && usage.layer == pick.usage.layer &&
                              usage.solid_below == pick.usage.solid_below;
        materials[material] = is_drawn ? pick.ranks[use->material] : VXSI_UNDRAWN;
        has_any |= is_drawn;
    }
    return !has_any || vxsi_stand_draw(set, &set->stands.items[parcel.stand],
                                       &(vxsi_easel){&sited->siting, pick.slopes, materials, canvas, x, z});
}

bool vxsi_quarry_draw(const vxsi_quarry *quarry, vxsi_pick pick, int32_t x, int32_t z, vxsi_canvas *canvas) {
    const int32_t last = (1 << canvas->shift) - 1;
    const vxsi_extent regions = vxsi_extent_squares((vxsi_extent){x, z, x + last, z + last}, quarry->grid.region_shift);
    for (vxs_region place = {0, regions.min_z}; quarry->parcels.count && place.z <= regions.max_z; place.z++)
        for (place.x = regions.min_x; place.x <= regions.max_x; place.x++)
            for (size_t end, index = vxsi_quarry_find(quarry, place, &end); index < end; index++)
                if (!vxsi_parcel_draw(quarry, quarry->parcels.items[index], pick, x, z, canvas))
                    return false;
    return true;
}

uint64_t vxsi_quarry_hash(const vxsi_quarry *quarry, vxs_region place, const uint16_t *ranks, const uint64_t *names,
                          int32_t base) {
    uint64_t sum = 0;
    for (size_t end, index = vxsi_quarry_find(quarry, place, &end); index < end; index++) {
        const vxsi_sited *sited = &quarry->volumes[quarry->parcels.items[index].volume];
        const vxsi_pillars *set = &quarry->sets.items[sited->set];
        const vxsi_stand *stand = &set->stands.items[quarry->parcels.items[index].stand];
        const vxsi_pillar *first = set->pillars.items + stand->first;
        uint64_t hash = XXH3_64bits_withSeed(sited->siting.rows, sizeof sited->siting.rows,
                                             vxsi_place(stand->corner.x, stand->corner.z));
        hash = XXH3_64bits_withSeed(first, stand->count * sizeof *first, hash);
        for (const vxsi_pillar *pillar = first; pillar < first + stand->count; pillar++) {
            const vxs_swatch_use *use = &sited->uses[pillar->material];
            hash =
                vxsi_hash_mix(hash, names[ranks[use->material]] + vxsi_place((int32_t)use->usage.layer,
                                                                             use->usage.solid_below ? base : VXSI_SKY));
        }
        sum += hash;
    }
    return sum;
}

double vxsi_quarry_lowest(const vxsi_quarry *quarry) {
    double lowest = __builtin_inf(), low[3], high[3];
    for (uint32_t index = 0; index < quarry->count; index++) {
        const vxsi_sited *sited = &quarry->volumes[index];
        const vxsi_pillars *set = &quarry->sets.items[sited->set];
        bool reaches_down = false;
        for (uint32_t material = 1; material < VXSI_SWATCHES; material++)
            reaches_down |= set->is_used[material] && !sited->uses[material].skip &&
                            vxsi_usage_settle(sited->uses[material].usage).solid_below;
        vxs_extent bounds = vxs_volume_get_info(set->volume).bounds;
        bounds.min.y += VXSI_CAP_REACH; // The room for caps does not count.
        bounds.max.y -= VXSI_CAP_REACH;
        vxsi_siting_bound(&sited->siting, bounds, low, high);
        lowest = reaches_down ? __builtin_fmin(lowest, (double)vxsi_round_down(low[1] + 0.5)) : lowest;
    }
    return lowest;
}
