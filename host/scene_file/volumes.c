// Placing volume files. Each is read once, and each of its swatches is a part to the rules.
#include "scene_file/reader.h"

enum { REGION_VOXELS = VXS_VOLUME_REGION * VXS_VOLUME_REGION * VXS_VOLUME_REGION };
enum { MOST_COLUMNS = 1 << 28, MOST_REGIONS = 1 << 22 };

typedef struct census {
    vxsi_volume_kit *kit;
    vxs_error *error;
    vxs_status status;
    uint8_t materials[REGION_VOXELS];
} census;

static bool note_swatches(void *user, const vxs_block *block) {
    census *self = user;
    if (block->is_uniform) {
        self->kit->is_used[block->voxel.material] = true;
        return true;
    }
    self->status = vxs_voxels_read(self->kit->volume, block->extent, self->materials, NULL, self->error);
    for (size_t at = 0; at < REGION_VOXELS && !self->status; at++)
        self->kit->is_used[self->materials[at]] = true;
    return !self->status;
}

static bool count_region(void *user, const vxs_block *block) {
    uint32_t *regions = user;
    *regions += !block->is_uniform;
    return *regions <= MOST_REGIONS;
}

/// A small file can hold far more than a bake takes, and that must show before every voxel is read.
static bool is_too_large(const vxs_volume *volume) {
    const vxs_volume_info info = vxs_volume_get_info(volume);
    uint32_t regions = 0;
    return info.voxels > (uint64_t)(info.bounds.max.y - info.bounds.min.y) * MOST_COLUMNS ||
           vxs_volume_visit(volume, NULL, count_region, &regions, NULL) == VXS_CANCELLED;
}

/// A desk keeps no volume, as two threads may not read one.
const vxsi_volume_kit *vxsi_scene_open_volume(vxsi_scene_reader *reader, const char *path) {
    vxsi_volume_kit *kit = vxsi_scene_checked(reader, vxsi_blocks_add(&reader->scratch, 1, sizeof *kit));
    vxs_volume **held = kit ? vxsi_scene_append(reader, &reader->file->opened_volumes, sizeof(vxs_volume *)) : NULL;
    if (!held || !vxsi_scene_note_file(reader, path))
        return NULL;
    vxs_status status = vxs_volume_open(path, NULL, held, NULL, &reader->error);
    if (!status && is_too_large(*held))
        status = vxsi_fail_file(
            &reader->error, VXS_TOO_LARGE, path,
            "it has over 268 million columns of voxels, or a surface in over 4 million regions; crop or resize it");
    if (!status) {
        census counting = {.kit = kit, .error = &reader->error};
        kit->volume = *held;
        status = vxs_volume_visit(kit->volume, NULL, note_swatches, &counting, NULL);
        status = counting.status ? counting.status : status;
    }
    if (!status && !vxs_volume_get_info(kit->volume).voxels)
        status = vxsi_fail_file(&reader->error, VXS_INVALID, path, "there are no voxels, or all are hidden");
    if (status && *reader->place)
        vxsi_scene_fail(reader, status, "%s", reader->error.message);
    return status ? NULL : kit;
}

bool vxsi_scene_place_volume(vxsi_scene_reader *reader, const vxsi_volume_kit *kit, const vxsi_affine *transform,
                             vxs_mesh_rule usual, const char *label) {
    vxs_scene_file *file = reader->file;
    if (!reader->takes_volumes)
        return vxsi_scene_fail(reader, VXS_UNSUPPORTED,
                               "a piece needs triangles; make them with 'voxspan mesh VOLUME -o PIECE.glb'");
    vxs_placed_volume *placed = vxsi_scene_append(reader, &file->volumes, sizeof *placed);
    vxs_swatch_use *uses = vxsi_scene_checked(reader, vxsi_blocks_add(&file->blocks, VXSI_KIT_SWATCHES, sizeof *uses));
    vxsi_affine *kept = vxsi_scene_checked(reader, vxsi_blocks_add(&file->blocks, 1, sizeof *kept));
    if (!placed || !uses || !kept)
        return false;
    *kept = *transform;
    *placed = (vxs_placed_volume){kit->volume, uses, &kept->rows[0][0], label};
    const vxs_extent box = vxs_volume_get_info(kit->volume).bounds;
    const double size = vxsi_affine_longest_side(
        transform, (double[]){box.max.x - box.min.x, box.max.y - box.min.y, box.max.z - box.min.z});
    for (size_t swatch = 1; swatch < VXSI_KIT_SWATCHES; swatch++) {
        char name[sizeof(vxs_swatch){0}.name];
        vxs_mesh_rule outcome = usual;
        uses[swatch].skip = true;
        if (!kit->is_used[swatch])
            continue;
        vxs_swatch_get_name(&vxs_volume_get_palette(kit->volume)->swatches[swatch], name);
        vxs_mesh_rules_apply(reader->rules.items, (uint32_t)reader->rules.count, (const char *[]){name}, 1, size,
                             &outcome);
        uses[swatch] = (vxs_swatch_use){{outcome.layer, outcome.solid_below > 0}, .skip = outcome.skip > 0};
        if (outcome.skip <= 0 &&
            !vxsi_scene_material(reader, outcome.material ? outcome.material : name, &uses[swatch].material))
            return false;
    }
    return true;
}
