// Visiting a volume is comparing it with air.
#include "volume/clump.h"
#include "volume/tree.h"

typedef struct tour {
    vxsi_range within;
    bool is_one_family;
    vxs_block_visitor *visit;
    void *user;
} tour;

/// A block of a tree that may be lower than the one that it is compared with. It is then `child` at the corner nearest
/// the origin, inside `wraps` heights of air.
typedef struct view {
    vxsi_child child;
    uint32_t wraps;
} view;

static view view_part(view whole, uint32_t octant, uint32_t inner) {
    if (whole.wraps == 0)
        return (view){vxsi_child_part(whole.child, octant), 0};
    return octant == inner ? (view){whole.child, whole.wraps - 1} : (view){0, 0};
}

static view view_octant(const vxsi_root *root, uint32_t octant, uint32_t height) {
    return (view){root->octants[octant], root->octants[octant] ? height - root->height : 0};
}

static bool views_agree(const tour *walk, view a, view b) {
    if (a.wraps != b.wraps)
        return false;
    if (walk->is_one_family || vxsi_child_is_uniform(a.child) || vxsi_child_is_uniform(b.child))
        return a.child == b.child;
    return vxsi_child_node(a.child)->tally.hash == vxsi_child_node(b.child)->tally.hash;
}

/// False if it is cancelled.
static bool visit_changes(const tour *walk, vxsi_berth berth, view now, view before, uint32_t inner) {
    const vxsi_range range = vxsi_berth_range(berth);
    if (views_agree(walk, now, before) || vxsi_range_is_empty(vxsi_range_overlap(range, walk->within)))
        return true;
    const bool is_uniform = !now.wraps && vxsi_child_is_uniform(now.child);
    if (berth.height == 0 || (is_uniform && !before.wraps && vxsi_child_is_uniform(before.child))) {
        vxs_block block = {.extent = vxsi_range_extent(range), .is_uniform = is_uniform};
        if (is_uniform)
            block.voxel = (vxs_voxel){(uint8_t)now.child, vxsi_plain_density((uint32_t)now.child)};
        return walk->visit(walk->user, &block);
    }
    for (uint32_t octant = 0; octant < 8; octant++)
        if (!visit_changes(walk, vxsi_berth_part(berth, octant), view_part(now, octant, inner),
                           view_part(before, octant, inner), inner))
            return false;
    return true;
}

static vxs_status compare_roots(const tour *walk, const vxsi_root *now, const vxsi_root *before, vxs_error *error) {
    const vxsi_root *higher = now->height > before->height ? now : before;
    for (uint32_t octant = 0; octant < 8; octant++)
        if (!visit_changes(walk, vxsi_berth_part(vxsi_root_berth(higher), octant),
                           view_octant(now, octant, higher->height), view_octant(before, octant, higher->height),
                           7 - octant))
            return vxsi_fail_plainly(error, VXS_CANCELLED);
    return VXS_OK;
}

static const vxsi_range EVERYWHERE = {{INT32_MIN, INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX, INT32_MAX}};

vxs_status vxs_volume_visit(const vxs_volume *volume, const vxs_extent *within, vxs_block_visitor *visit, void *user,
                            vxs_error *error) {
    const tour walk = {within ? vxsi_range_of(*within) : EVERYWHERE, true, visit, user};
    return compare_roots(&walk, &volume->root, &(vxsi_root){0}, error);
}

vxs_status vxs_volume_compare(const vxs_volume *volume, const vxs_volume *before, vxs_block_visitor *visit, void *user,
                              vxs_error *error) {
    const tour walk = {EVERYWHERE, volume->family == before->family, visit, user};
    return compare_roots(&walk, &volume->root, &before->root, error);
}
