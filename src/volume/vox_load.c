// Placing a .vox's models in a volume. Each is sorted by region, so a sparse one costs no more than its voxels.
#include "base/options.h"
#include "base/status.h"
#include "volume/tree.h"
#include "volume/vox_file.h"

enum { SIDE = VXS_VOLUME_REGION, BINS_ALONG = VXSI_VOX_SIDE / SIDE + 1, BINS = BINS_ALONG * BINS_ALONG * BINS_ALONG };

typedef struct speck {
    uint8_t at[3]; ///< In its region.
    uint8_t material;
} speck;

typedef struct loader {
    vxsi_vox_file file;
    vxs_volume *volume;
    VXSI_ARRAY(speck) specks;
    uint32_t ends[BINS];
    bool is_used[256];
    uint8_t dense[SIDE * SIDE * SIDE];
} loader;

/// Where a model's voxels go, counted from the least region that it reaches.
typedef struct landing {
    const vxsi_vox_pose *pose;
    int32_t origin[3], start[3], bins[3];
} landing;

static bool find_landing(const vxsi_vox_model *model, const vxsi_vox_pose *pose, landing *place) {
    place->pose = pose;
    for (int row = 0; row < 3; row++) {
        const int32_t size = vxsi_min(model->size[pose->axis[row]], VXSI_VOX_SIDE);
        const bool is_mirrored = pose->sign[row] < 0;
        const int64_t least = pose->shift[row] - (is_mirrored ? size : 0);
        if (least < -VXS_VOLUME_REACH || least + size > VXS_VOLUME_REACH)
            return false;
        const int32_t rest = (int32_t)(least & (SIDE - 1));
        place->origin[row] = (int32_t)least - rest;
        place->start[row] = is_mirrored ? rest + size - 1 : rest;
        place->bins[row] = (rest + size + SIDE - 1) / SIDE;
    }
    return true;
}

/// Returns its bin.
VXSI_INLINE uint32_t land(const landing *place, const uint8_t *voxel, speck *out) {
    uint32_t bin = 0;
    for (int row = 2; row >= 0; row--) {
        const uint32_t at = (uint32_t)(place->start[row] + place->pose->sign[row] * voxel[place->pose->axis[row]]);
        out->at[row] = (uint8_t)(at % SIDE);
        bin = bin * (uint32_t)place->bins[row] + at / SIDE;
    }
    return bin;
}

static vxs_status paint_region(loader *self, vxs_coord corner, const speck *first, const speck *end) {
    int32_t low[3] = {SIDE, SIDE, SIDE}, high[3] = {0};
    for (const speck *own = first; own < end; own++) {
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = vxsi_min(low[axis], own->at[axis]);
            high[axis] = vxsi_max(high[axis], own->at[axis] + 1);
        }
    }
    const vxs_extent box = {{corner.x + low[0], corner.y + low[1], corner.z + low[2]},
                            {corner.x + high[0], corner.y + high[1], corner.z + high[2]}};
    const vxs_status status = vxs_voxels_read(self->volume, box, self->dense, NULL, self->file.error);
    if (status)
        return status;
    const int32_t width = high[0] - low[0], height = high[1] - low[1];
    for (const speck *own = first; own < end; own++) {
        self->is_used[own->material] = true;
        if (own->material)
            self->dense[own->at[0] - low[0] + width * (own->at[1] - low[1] + height * (own->at[2] - low[2]))] =
                own->material;
    }
    return vxs_voxels_write(self->volume, box, self->dense, NULL, self->file.error);
}

static vxs_status place_model(void *user, const vxsi_vox_model *model, const vxsi_vox_pose *pose) {
    loader *self = user;
    landing place;
    if (!find_landing(model, pose, &place))
        return vxsi_fail(self->file.error, VXS_TOO_LARGE, "a model lies over %d voxels from the origin",
                         VXS_VOLUME_REACH);
    if (!vxsi_array_reserve(self->file.allocator, &self->specks, model->count))
        return vxsi_fail_plainly(self->file.error, VXS_NO_MEMORY);
    const int32_t bins = place.bins[0] * place.bins[1] * place.bins[2];
    memset(self->ends, 0, (size_t)bins * sizeof *self->ends);
    speck own;
    for (size_t index = 0; index < model->count; index++)
        self->ends[land(&place, model->voxels + 4 * index, &own)]++;
    for (uint32_t bin = 0, sum = 0; bin < (uint32_t)bins; bin++) {
        sum += self->ends[bin];
        self->ends[bin] = sum - self->ends[bin];
    }
    for (size_t index = 0; index < model->count; index++) {
        const uint32_t bin = land(&place, model->voxels + 4 * index, &own);
        own.material = self->file.numbers[model->voxels[4 * index + 3]];
        self->specks.items[self->ends[bin]++] = own;
    }
    vxs_status status = VXS_OK;
    for (int32_t bin = 0; !status && bin < bins; bin++) {
        const uint32_t first = bin ? self->ends[bin - 1] : 0;
        const vxs_coord corner = {place.origin[0] + SIDE * (bin % place.bins[0]),
                                  place.origin[1] + SIDE * (bin / place.bins[0] % place.bins[1]),
                                  place.origin[2] + SIDE * (bin / place.bins[0] / place.bins[1])};
        if (first < self->ends[bin])
            status = paint_region(self, corner, self->specks.items + first, self->specks.items + self->ends[bin]);
    }
    return status;
}

static vxs_status settle_palette(loader *self, bool keeps_glass) {
    vxs_palette *palette = vxsi_allocate_zeroed(self->file.allocator, 1, sizeof *palette);
    if (!palette)
        return vxsi_fail_plainly(self->file.error, VXS_NO_MEMORY);
    for (uint32_t stored = 1; stored < 256; stored++) {
        const uint8_t number = self->file.numbers[stored];
        vxs_swatch *swatch = &palette->swatches[number];
        *swatch = self->file.palette.swatches[stored];
        // The editor ignores the palette's alpha, so some writers leave it 0. Others mean it.
        const int32_t alpha = vxsi_min(swatch->rgba[3] ? swatch->rgba[3] : 255, 255 - self->file.clearness[stored]);
        swatch->rgba[3] = keeps_glass ? (uint8_t)alpha : 255;
        if (swatch->rgba[3] != alpha && self->is_used[number])
            self->file.info.losses |= VXS_LOSS_GLASS;
    }
    const vxs_status status = vxs_volume_set_palette(self->volume, palette, self->file.error);
    vxsi_release(self->file.allocator, palette);
    return status;
}

static vxs_status fill(vxs_volume *volume, vxsi_source bytes, const vxs_vox_options *options, vxs_vox_info *info,
                       vxs_error *error) {
    const vxs_allocator *allocator = &volume->family->allocator;
    loader *self = vxsi_allocate_zeroed(allocator, 1, sizeof *self);
    if (!self)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    self->volume = volume;
    self->file.allocator = allocator;
    self->file.error = error;
    self->file.frame = options->frame;
    self->file.palette = *vxs_volume_get_palette(volume);
    vxs_status status = vxsi_vox_parse(&self->file, bytes);
    status = status ? status : vxsi_vox_walk(&self->file, place_model, self);
    status = status ? status : settle_palette(self, options->transparent);
    if (!status && info)
        *info = self->file.info;
    vxsi_release(allocator, self->file.models.items);
    vxsi_release(allocator, self->file.nodes.items);
    vxsi_release(allocator, self->file.hidden_layers.items);
    vxsi_release(allocator, self->specks.items);
    vxsi_release(allocator, self);
    return status;
}

vxs_status vxs_vox_load(const void *bytes, size_t size, const vxs_vox_options *options, vxs_volume **volume,
                        vxs_vox_info *info, vxs_error *error) {
    *volume = NULL;
    vxs_vox_options known = {0};
    if (!vxsi_options_read(&known, sizeof known, options))
        return vxsi_fail(error, VXS_INVALID, "set options.size to sizeof(vxs_vox_options)");
    vxs_status status = vxs_volume_create(known.storage, volume, error);
    status = status ? status : fill(*volume, (vxsi_source){bytes, size, false}, &known, info, error);
    if (status) {
        vxs_volume_destroy(*volume);
        *volume = NULL;
    }
    return status;
}

const char *vxs_loss_describe(uint32_t loss) {
    switch (loss) {
    case VXS_LOSS_GRAPH:
        return "the separate models, with their groups and layers";
    case VXS_LOSS_HIDDEN:
        return "the hidden models";
    case VXS_LOSS_FRAMES:
        return "the other frames";
    case VXS_LOSS_SETTINGS:
        return "the editor's cameras, lights and other settings";
    case VXS_LOSS_GLASS:
        return "the transparency of glass";
    case VXS_LOSS_DENSITY:
        return "the densities of smooth surfaces";
    case VXS_LOSS_NAMES:
        return "the names of materials";
    default:
        return "something unknown";
    }
}
