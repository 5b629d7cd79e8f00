// Roots, and the walk that every edit takes.
#include "volume/tree.h"

void vxsi_root_copy(vxsi_root *copy, const vxsi_root *root) {
    copy->height = root->height;
    for (uint32_t octant = 0; octant < 8; octant++)
        copy->octants[octant] = vxsi_child_hold(root->octants[octant]);
}

static void drop_parts(vxsi_family *family, const vxsi_child *parts) {
    for (uint32_t octant = 0; octant < 8; octant++)
        vxsi_child_drop(family, parts[octant]);
}

void vxsi_root_drop(vxsi_family *family, const vxsi_root *root) {
    drop_parts(family, root->octants);
}

vxs_status vxsi_root_raise(vxsi_family *family, const vxsi_root *root, uint32_t height, vxsi_root *raised) {
    vxsi_root_copy(raised, root);
    for (; raised->height < height; raised->height++)
        for (uint32_t octant = 0; octant < 8; octant++) {
            vxsi_child children[8] = {0};
            children[7 - octant] = raised->octants[octant]; // The corner at the origin.
            raised->octants[octant] = 0;
            const vxs_status status = vxsi_branch_make(family, children, raised->height + 1, &raised->octants[octant]);
            if (status != VXS_OK) {
                vxsi_root_drop(family, raised);
                return status;
            }
        }
    return VXS_OK;
}

static bool can_lower(const vxsi_root *root) {
    for (uint32_t octant = 0; octant < 8 && root->height; octant++)
        for (uint32_t part = 0; part < 8 && root->octants[octant]; part++)
            if (part != 7 - octant && vxsi_child_part(root->octants[octant], part))
                return false;
    return root->height > 0;
}

void vxsi_root_install(vxs_volume *volume, vxsi_root root) {
    for (; can_lower(&root); root.height--)
        for (uint32_t octant = 0; octant < 8; octant++) {
            const vxsi_child outer = root.octants[octant];
            root.octants[octant] = vxsi_child_hold(vxsi_child_part(outer, 7 - octant));
            vxsi_child_drop(volume->family, outer);
        }
    vxsi_root_drop(volume->family, &volume->root);
    volume->root = root;
}

/// Replaces held parts by what they become. If it fails, it has dropped them all.
static vxs_status remake_parts(vxsi_tree_edit *edit, vxsi_berth whole, vxsi_child *parts) {
    for (uint32_t left = vxsi_berth_parts_in(whole, &edit->range); left; left &= left - 1) {
        const uint32_t octant = (uint32_t)__builtin_ctz(left);
        vxsi_child made;
        const vxs_status status = edit->remake(edit, vxsi_berth_part(whole, octant), parts[octant], &made);
        if (status != VXS_OK) {
            drop_parts(edit->family, parts);
            return status;
        }
        vxsi_child_drop(edit->family, parts[octant]);
        parts[octant] = made;
    }
    return VXS_OK;
}

vxs_status vxsi_tree_edit_parts(vxsi_tree_edit *edit, vxsi_berth berth, vxsi_child old, vxsi_child *made) {
    vxsi_child parts[8];
    for (uint32_t octant = 0; octant < 8; octant++)
        parts[octant] = vxsi_child_hold(vxsi_child_part(old, octant));
    const vxs_status status = remake_parts(edit, berth, parts);
    return status == VXS_OK ? vxsi_branch_make(edit->family, parts, berth.height, made) : status;
}

vxs_status vxsi_tree_edit_run(vxsi_tree_edit *edit, vxs_volume *volume) {
    int32_t farthest = 0;
    for (uint32_t axis = 0; axis < 3; axis++)
        farthest = vxsi_max(farthest, vxsi_max(-edit->range.min[axis], edit->range.max[axis]));
    vxsi_root root;
    const uint32_t height = vxsi_bit_width((uint32_t)(farthest - 1) >> VXSI_REGION_BITS);
    vxs_status status = vxsi_root_raise(edit->family, &volume->root, height, &root);
    if (status == VXS_OK)
        status = remake_parts(edit, vxsi_root_berth(&root), root.octants);
    if (status == VXS_OK)
        vxsi_root_install(volume, root);
    return status;
}

vxs_status vxsi_tree_report(vxs_error *error, vxs_status status) {
    if (status == VXS_IO)
        return vxsi_fail(error, status, "the volume's pager could not write or read a region");
    if (status == VXS_CORRUPT)
        return vxsi_fail(error, status, "the volume's pager gave back other bytes than it was given");
    return status == VXS_OK ? VXS_OK : vxsi_fail_plainly(error, status);
}
