// A volume's life, its snapshots and its palette.
#include "base/allocator.h"
#include "base/options.h"
#include "base/text.h"
#include "volume/leaf.h"
#include "volume/swatch.h"

typedef struct vxsi_shared_palette {
    size_t holders;
    vxs_palette palette;
} vxsi_shared_palette;

static vxsi_shared_palette *make_palette(vxsi_family *family) {
    vxsi_shared_palette *shared = vxsi_allocate_zeroed(&family->allocator, 1, sizeof *shared);
    if (shared) {
        shared->holders = 1;
        family->memory_bytes += sizeof *shared;
    }
    return shared;
}

static void drop_palette(vxsi_family *family, vxsi_shared_palette *shared) {
    if (--shared->holders == 0) {
        family->memory_bytes -= sizeof *shared;
        vxsi_release(&family->allocator, shared);
    }
}

static vxs_status found_family(const vxs_volume_options *options, vxs_volume **made, vxs_error *error) {
    const vxs_allocator *allocator = &options->allocator;
    if (options->budget_bytes && !(options->pager.write && options->pager.read))
        return vxsi_fail(error, VXS_INVALID, "a volume with a budget needs a pager that can write and read");
    if (vxsi_allocator_check(allocator, error))
        return VXS_INVALID;
    const size_t size = sizeof(vxsi_family) + (options->budget_bytes ? VXSI_PAGE_GRADES * sizeof(void *) : 0);
    vxsi_family *family = vxsi_allocate_zeroed(allocator, 1, size);
    vxs_volume *volume = family ? vxsi_allocate(allocator, 1, sizeof *volume) : NULL;
    if (volume) {
        *family = (vxsi_family){.allocator = *allocator,
                                .volumes = 1,
                                .memory_bytes = size + sizeof *volume,
                                .paging = {.pager = options->pager,
                                           .budget = options->budget_bytes,
                                           .vacant = (struct vxsi_page **)(family + 1)}};
        *volume = (vxs_volume){.family = family, .palette = make_palette(family)};
    }
    if (!volume || !volume->palette) {
        vxsi_release(allocator, volume);
        vxsi_release(allocator, family);
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    }
    for (uint32_t material = 1; material < VXSI_MATERIALS; material++)
        volume->palette->palette.swatches[material] = vxsi_swatch_default(material);
    *made = volume;
    return VXS_OK;
}

vxs_status vxs_volume_create(const vxs_volume_options *options, vxs_volume **volume, vxs_error *error) {
    *volume = NULL;
    vxs_volume_options known = {0};
    const vxs_status status = vxsi_options_read(&known, sizeof known, options)
                                  ? found_family(&known, volume, error)
                                  : vxsi_fail(error, VXS_INVALID, "the volume's options have the wrong size");
    if (status != VXS_OK && known.pager.close)
        known.pager.close(known.pager.user);
    return status;
}

void vxs_volume_destroy(vxs_volume *volume) {
    if (!volume)
        return;
    vxsi_family *family = volume->family;
    const vxs_allocator allocator = family->allocator;
    vxsi_root_drop(family, &volume->root);
    drop_palette(family, volume->palette);
    family->memory_bytes -= sizeof *volume;
    vxsi_release(&allocator, volume);
    if (--family->volumes == 0) {
        vxsi_paging_close(family);
        vxsi_release(&allocator, family->buckets);
        vxsi_release(&allocator, family);
    }
}

vxs_status vxs_volume_copy(const vxs_volume *volume, vxs_volume **copy, vxs_error *error) {
    vxsi_family *family = volume->family;
    vxs_volume *made = *copy = vxsi_allocate(&family->allocator, 1, sizeof *made);
    if (!made)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    *made = *volume;
    vxsi_root_copy(&made->root, &volume->root);
    made->palette->holders++;
    family->volumes++;
    family->memory_bytes += sizeof *made;
    return VXS_OK;
}

vxs_status vxs_volume_restore(vxs_volume *volume, const vxs_volume *snapshot, vxs_error *error) {
    if (volume->family != snapshot->family)
        return vxsi_fail(error, VXS_INVALID, "a volume can be restored only from one of its own copies");
    vxsi_root root;
    vxsi_root_copy(&root, &snapshot->root);
    vxsi_root_install(volume, root);
    vxsi_shared_palette *old = volume->palette;
    volume->palette = snapshot->palette;
    volume->palette->holders++;
    drop_palette(volume->family, old);
    return VXS_OK;
}

void vxs_volume_clear(vxs_volume *volume) {
    vxsi_root_install(volume, (vxsi_root){0});
}

vxs_volume_info vxs_volume_get_info(const vxs_volume *volume) {
    vxs_volume_info info = {.memory_bytes = volume->family->memory_bytes,
                            .paged_bytes = volume->family->paging.paged_bytes};
    vxsi_tally tally = vxsi_tally_parts(volume->root.octants, volume->root.height, &info.has_density);
    for (uint32_t axis = 0; axis < 3 && tally.voxels; axis++) {
        tally.bounds.min[axis] -= vxsi_block_side(volume->root.height);
        tally.bounds.max[axis] -= vxsi_block_side(volume->root.height);
    }
    info.bounds = vxsi_range_extent(tally.bounds);
    info.voxels = tally.voxels;
    info.hash = tally.hash;
    return info;
}

const vxs_palette *vxs_volume_get_palette(const vxs_volume *volume) {
    return &volume->palette->palette;
}

static bool is_share(float value) {
    return value >= 0 && value <= 1;
}

static bool is_printable(const char *text) {
    for (size_t length; (length = vxsi_text_character(text));)
        text += length;
    return !*text;
}

vxs_status vxs_volume_set_palette(vxs_volume *volume, const vxs_palette *palette, vxs_error *error) {
    for (uint32_t material = 1; material < VXSI_MATERIALS; material++) {
        const vxs_swatch *swatch = &palette->swatches[material];
        if (!memchr(swatch->name, 0, sizeof swatch->name))
            return vxsi_fail(error, VXS_INVALID, "the name of material %u is longer than %zu bytes", material,
                             sizeof swatch->name - 1);
        if (!is_printable(swatch->name))
            return vxsi_fail(error, VXS_INVALID, "the name of material %u is not UTF-8, or has a control character",
                             material);
        if (!is_share(swatch->roughness) || !is_share(swatch->metalness) || !is_share(swatch->emission))
            return vxsi_fail(error, VXS_INVALID,
                             "the roughness, metalness and emission of material %u must be from 0 to 1", material);
    }
    vxsi_shared_palette *shared = make_palette(volume->family);
    if (!shared)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    for (uint32_t material = 1; material < VXSI_MATERIALS; material++) {
        vxs_swatch *swatch = &shared->palette.swatches[material];
        *swatch = palette->swatches[material];
        const size_t length = strlen(swatch->name);
        memset(swatch->name + length, 0, sizeof swatch->name - length);
    }
    drop_palette(volume->family, volume->palette);
    volume->palette = shared;
    return VXS_OK;
}

VXSI_INLINE vxs_voxel leaf_voxel(const uint8_t *bytes, uint32_t x, uint32_t y, uint32_t z) {
    const uint32_t brick_slot = vxsi_slot_at(bytes, vxsi_brick_index(x, y, z));
    if (vxsi_slot_is_folded(bytes, brick_slot)) {
        const vxsi_fold fold = vxsi_fold_open(vxsi_slot_record(bytes, brick_slot));
        const uint8_t material = vxsi_fold_material(&fold, x, y, z);
        return (vxs_voxel){material, vxsi_plain_density(material)};
    }
    const uint32_t slot = vxsi_slot_part(bytes, brick_slot, vxsi_clump_index(x, y, z));
    if (vxsi_slot_is_uniform(slot))
        return (vxs_voxel){(uint8_t)slot, vxsi_plain_density(slot)};
    return vxsi_record_voxel(vxsi_slot_record(bytes, slot), vxsi_voxel_bit(x, y, z));
}

static VXSI_NOINLINE vxs_status get_paged(vxsi_family *family, vxsi_leaf *leaf, vxs_coord at, vxs_voxel *voxel) {
    const vxs_status status = vxsi_paging_fetch(family, leaf);
    if (status == VXS_OK)
        *voxel = leaf_voxel(leaf->bytes, (uint32_t)at.x, (uint32_t)at.y, (uint32_t)at.z);
    return status;
}

vxs_status vxs_voxel_get(const vxs_volume *volume, vxs_coord at, vxs_voxel *voxel) {
    uint32_t bit = VXSI_REGION_BITS + volume->root.height;
    const uint32_t side = 1u << bit, x = (uint32_t)at.x + side, y = (uint32_t)at.y + side, z = (uint32_t)at.z + side;
    vxsi_child child = (x | y | z) >> bit > 1 ? 0 : volume->root.octants[x >> bit | y >> bit << 1 | z >> bit << 2];
    while (!vxsi_child_is_uniform(child)) {
        if (bit-- == VXSI_REGION_BITS) {
            if (VXSI_UNLIKELY(volume->family->paging.budget))
                return get_paged(volume->family, vxsi_child_leaf(child), at, voxel);
            *voxel = leaf_voxel(vxsi_child_leaf(child)->bytes, x, y, z);
            return VXS_OK;
        }
        child = vxsi_child_branch(child)->children[(x >> bit & 1) | (y >> bit & 1) << 1 | (z >> bit & 1) << 2];
    }
    *voxel = (vxs_voxel){(uint8_t)child, vxsi_plain_density((uint32_t)child)};
    return VXS_OK;
}
