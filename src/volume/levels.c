// Reading a volume at any level. A branch keeps its summary: itself, at the level where it is one region wide.
#include "volume/dense.h"
#include "volume/slice.h"

enum { SIDE = VXS_VOLUME_REGION, HALF = SIDE / 2, RUN = 4, REGION_VOXELS = SIDE * SIDE * SIDE, COARSEST = 20 };

/// Room to work out one summary.
typedef struct workshop {
    uint8_t fine_materials[REGION_VOXELS], coarse_materials[REGION_VOXELS];
    int8_t fine_densities[REGION_VOXELS], coarse_densities[REGION_VOXELS];
    vxsi_leaf_draft draft;
} workshop;

typedef struct reading {
    vxsi_family *family;
    uint32_t level;
    vxsi_dense dense;
    vxsi_range range; // The arrays', in the finest voxels.
    workshop *shop;   // Made on first use.
} reading;

/// Among equals, the lowest. One of them is solid.
static uint8_t commonest_solid(const uint8_t *materials) {
    uint32_t best = 0;
    for (uint32_t i = 0; i < 8; i++) {
        uint32_t count = 0;
        for (uint32_t k = i; k < 8; k++)
            count += materials[k] == materials[i];
        const uint32_t rank = materials[i] ? count << 8 | (255u - materials[i]) : 0;
        best = rank > best ? rank : best;
        if (best >> 8 > 4)
            break;
    }
    return (uint8_t)(255 - (best & 255));
}

/// The voxel that stands for the eight from `first` on. Half solid is solid, so that a thin floor stays.
VXSI_INLINE vxs_voxel merge_eight(const workshop *shop, size_t first) {
    uint8_t materials[8];
    int8_t densities[8];
    for (size_t pair = 0; pair < 4; pair++) {
        const size_t at = first + (pair & 1) * SIDE + (pair >> 1) * SIDE * SIDE;
        memcpy(materials + 2 * pair, shop->fine_materials + at, 2);
        memcpy(densities + 2 * pair, shop->fine_densities + at, 2);
    }
    const uint64_t all = vxsi_word_at(materials);
    const bool is_one = all == materials[0] * VXSI_EACH_BYTE;
    if (is_one && vxsi_word_at((uint8_t *)densities) == (uint8_t)vxsi_plain_density(materials[0]) * VXSI_EACH_BYTE)
        return (vxs_voxel){materials[0], densities[0]};
    int32_t sum = 0;
    for (uint32_t i = 0; i < 8; i++)
        sum += densities[i];
    // A depth is halved with the voxel, unless all eight are too deep to tell.
    const bool is_deep = vxsi_abs64(sum) == 8 * VXS_DENSITY_MAX;
    const int32_t density = is_deep ? sum / 8 : (sum + (sum < 0 ? -8 : 8)) / 16;
    if (sum < 0 || !all)
        return (vxs_voxel){0, (int8_t)density};
    return (vxs_voxel){is_one ? materials[0] : commonest_solid(materials), (int8_t)vxsi_max(density, 1)};
}

/// Whether 8 by 2 by 2 voxels are plain cubes of one material, as most are.
VXSI_INLINE bool run_is_plain(const workshop *shop, size_t first) {
    const uint8_t material = shop->fine_materials[first], density = (uint8_t)vxsi_plain_density(material);
    uint64_t differences = 0;
    for (size_t row = 0; row < 4; row++) {
        const size_t at = first + (row & 1) * SIDE + (row >> 1) * SIDE * SIDE;
        differences |= vxsi_word_at(shop->fine_materials + at) ^ material * VXSI_EACH_BYTE;
        differences |= vxsi_word_at((const uint8_t *)shop->fine_densities + at) ^ density * VXSI_EACH_BYTE;
    }
    return !differences;
}

VXSI_INLINE void halve_run(workshop *shop, size_t fine, size_t coarse) {
    if (run_is_plain(shop, fine)) {
        memset(shop->coarse_materials + coarse, shop->fine_materials[fine], RUN);
        memset(shop->coarse_densities + coarse, shop->fine_densities[fine], RUN);
        return;
    }
    for (size_t x = 0; x < RUN; x++) {
        const vxs_voxel voxel = merge_eight(shop, fine + 2 * x);
        shop->coarse_materials[coarse + x] = voxel.material;
        shop->coarse_densities[coarse + x] = voxel.density;
    }
}

static void halve(workshop *shop, const int32_t *corner) {
    const size_t start = (size_t)corner[0] + SIDE * ((size_t)corner[1] + SIDE * (size_t)corner[2]);
    for (size_t z = 0; z < HALF; z++)
        for (size_t y = 0; y < HALF; y++)
            for (size_t x = 0; x < HALF; x += RUN) {
                const size_t step = x + SIDE * (y + SIDE * z);
                halve_run(shop, 2 * step, start + step);
            }
}

static vxs_status merge_parts(vxsi_family *family, workshop *shop, const vxsi_child *parts, vxsi_child *made) {
    const int32_t origin[3] = {0};
    const vxsi_range region = vxsi_range_cube(origin, SIDE);
    const vxsi_dense fine = {region, SIDE, SIDE * SIDE, REGION_VOXELS, shop->fine_materials, shop->fine_densities},
                     coarse = {
                         region, SIDE, SIDE * SIDE, REGION_VOXELS, shop->coarse_materials, shop->coarse_densities};
    vxsi_dense_clear(&coarse);
    for (int32_t octant = 0; octant < 8; octant++) {
        const int32_t corner[3] = {HALF * (octant & 1), HALF * (octant >> 1 & 1), HALF * (octant >> 2)};
        if (vxsi_child_is_uniform(parts[octant])) {
            vxsi_dense_read_block(&coarse, family, parts[octant], corner, HALF);
            continue;
        }
        vxsi_dense_clear(&fine);
        const vxs_status status = vxsi_dense_read_block(&fine, family, parts[octant], origin, SIDE);
        if (status != VXS_OK)
            return status;
        halve(shop, corner);
    }
    return vxsi_dense_write_region(&coarse, &shop->draft, origin, 0, made);
}

/// The summary is not held: it lasts as long as the block.
static vxs_status summarise(reading *work, vxsi_child child, vxsi_child *summary) {
    *summary = child;
    if (vxsi_child_is_uniform(child) || vxsi_child_node(child)->height == 0)
        return VXS_OK;
    vxsi_branch *branch = vxsi_child_branch(child);
    vxs_status status = VXS_OK;
    if (branch->summary == VXSI_NO_SUMMARY) {
        if (!work->shop) {
            work->shop = vxsi_allocate(&work->family->allocator, 1, sizeof *work->shop);
            if (!work->shop)
                return VXS_NO_MEMORY;
            work->shop->draft = (vxsi_leaf_draft){.family = work->family};
        }
        vxsi_child parts[8];
        for (uint32_t octant = 0; octant < 8 && status == VXS_OK; octant++)
            status = summarise(work, branch->children[octant], &parts[octant]);
        if (status == VXS_OK)
            status = merge_parts(work->family, work->shop, parts, &branch->summary);
    }
    *summary = branch->summary;
    return status;
}

static vxs_status read_parts(reading *work, vxsi_berth whole, const vxsi_child *parts) {
    vxs_status status = VXS_OK;
    for (uint32_t left = vxsi_berth_parts_in(whole, &work->range); left && status == VXS_OK; left &= left - 1) {
        const uint32_t octant = (uint32_t)__builtin_ctz(left), level = work->level;
        const vxsi_berth berth = vxsi_berth_part(whole, octant);
        if (!vxsi_child_is_uniform(parts[octant]) && berth.height > level) {
            status = read_parts(work, berth, vxsi_child_branch(parts[octant])->children);
            continue;
        }
        const int32_t corner[3] = {berth.at[0] >> level, berth.at[1] >> level, berth.at[2] >> level};
        vxsi_child summary;
        status = summarise(work, parts[octant], &summary);
        if (status == VXS_OK)
            status = vxsi_dense_read_block(&work->dense, work->family, summary, corner,
                                           vxsi_block_side(berth.height - level));
    }
    return status;
}

static vxs_status read_root(reading *work, const vxsi_root *root) {
    const vxsi_berth whole = vxsi_root_berth(root);
    const int64_t scale = 1 << work->level, edge = vxsi_block_side(root->height);
    for (uint32_t axis = 0; axis < 3; axis++) {
        work->range.min[axis] = (int32_t)vxsi_clamp64(work->dense.range.min[axis] * scale, -edge, edge);
        work->range.max[axis] = (int32_t)vxsi_clamp64(work->dense.range.max[axis] * scale, -edge, edge);
    }
    return vxsi_range_is_empty(work->range) ? VXS_OK : read_parts(work, whole, root->octants);
}

vxs_status vxs_voxels_read_level(const vxs_volume *volume, uint32_t level, vxs_extent extent, uint8_t *materials,
                                 int8_t *densities, vxs_error *error) {
    if (level > COARSEST)
        return vxsi_fail(error, VXS_INVALID, "a volume has levels 0 to %d, and no level %u", COARSEST, level);
    reading work = {.family = volume->family, .level = level};
    vxs_status status = vxsi_dense_describe(extent, &work.dense, error);
    if (status != VXS_OK || work.dense.count == 0)
        return status;
    work.dense.materials = materials;
    work.dense.densities = densities;
    vxsi_dense_clear(&work.dense);
    vxsi_root root;
    status = vxsi_root_raise(work.family, &volume->root, level, &root);
    if (status == VXS_OK) {
        status = read_root(&work, &root);
        vxsi_root_drop(work.family, &root);
    }
    if (work.shop) {
        vxsi_leaf_draft_release(&work.shop->draft);
        vxsi_release(&work.family->allocator, work.shop);
    }
    return vxsi_tree_report(error, status);
}

vxs_status vxs_voxels_read(const vxs_volume *volume, vxs_extent extent, uint8_t *materials, int8_t *densities,
                           vxs_error *error) {
    return vxs_voxels_read_level(volume, 0, extent, materials, densities, error);
}
