// A volume's tree: an octree whose leaves are regions. Nodes never change and are interned, so that within a family
// equal blocks are one node, and a snapshot is a root.
#ifndef VXSI_TREE_H
#define VXSI_TREE_H

#include "base/status.h"
#include "voxspan/volume.h"
#include "world/file_zstd.h"

enum {
    VXSI_MATERIALS = 256,
    VXSI_REGION_BITS = 5,
    VXSI_TREE_HEIGHT = 19, // Of an octant that is as wide as the reach.
    VXSI_PAGE_GRADES = 48,
};

/// A material, which stands for a block of its plain cubes, or the address of a node.
typedef uintptr_t vxsi_child;

/// A vxs_extent, by axis.
typedef struct vxsi_range {
    int32_t min[3], max[3];
} vxsi_range;

/// Where a block is. Its side is a region's times 2^height.
typedef struct vxsi_berth {
    int32_t at[3];
    uint32_t height;
} vxsi_berth;

/// What is known of a block without looking into it.
typedef struct vxsi_tally {
    uint64_t hash, voxels;
    vxsi_range bounds; // Of the solid voxels, from the block's corner. All zero if there are none.
} vxsi_tally;

typedef struct vxsi_tree_node {
    struct vxsi_tree_node *next; // In its bucket.
    vxsi_tally tally;
    uint32_t holders;
    uint8_t height; // 0: it is a leaf.
    bool has_density;
    uint16_t soft_clumps; // A leaf's.
} vxsi_tree_node;

typedef struct vxsi_branch {
    vxsi_tree_node node;
    vxsi_child children[8]; // By x + 2y + 4z.
    vxsi_child summary;     // The block at the level where it is one region wide, or VXSI_NO_SUMMARY.
} vxsi_branch;

#define VXSI_NO_SUMMARY UINTPTR_MAX

/// A region. leaf.h tells what is in its bytes.
typedef struct vxsi_leaf {
    vxsi_tree_node node;
    uint8_t *bytes;    // NULL while only the pager has them.
    uint64_t occupied; // The bricks that have a solid voxel.
    uint32_t size;
    uint32_t waste; // At most so many of its bytes were left behind by edits.
} vxsi_leaf;

/// It follows a leaf in a family with a budget. In any other, the leaf's bytes do.
typedef struct vxsi_residence {
    struct vxsi_page *page;
    vxsi_leaf *newer, *older; // In order of use.
} vxsi_residence;

typedef struct vxsi_paging {
    vxs_pager pager;
    uint64_t budget, paged_bytes, end;
    vxsi_leaf *newest, *oldest;
    struct vxsi_page **vacant; // By grade. They follow the family, if it has a budget.
    vxsi_zstd zstd;
} vxsi_paging;

/// What a volume and its copies share.
typedef struct vxsi_family {
    vxs_allocator allocator;
    size_t volumes, nodes, bucket_count;
    size_t longest_search; // The most nodes that one look-up has passed.
    vxsi_tree_node **buckets;
    uint64_t memory_bytes;
    vxsi_paging paging;
} vxsi_family;

/// Eight blocks that meet at the origin. A volume's are no higher than they must be.
typedef struct vxsi_root {
    uint32_t height;
    vxsi_child octants[8];
} vxsi_root;

struct vxs_volume {
    vxsi_family *family;
    vxsi_root root;
    struct vxsi_shared_palette *palette;
};

VXSI_INLINE bool vxsi_child_is_uniform(vxsi_child child) {
    return child < VXSI_MATERIALS;
}

VXSI_INLINE vxsi_tree_node *vxsi_child_node(vxsi_child child) {
    return (vxsi_tree_node *)child; // NOLINT(performance-no-int-to-ptr): it was made from an address.
}

VXSI_INLINE vxsi_branch *vxsi_child_branch(vxsi_child child) {
    return (vxsi_branch *)vxsi_child_node(child);
}

VXSI_INLINE vxsi_leaf *vxsi_child_leaf(vxsi_child child) {
    return (vxsi_leaf *)vxsi_child_node(child);
}

/// An eighth of a block that is wider than a region.
VXSI_INLINE vxsi_child vxsi_child_part(vxsi_child child, uint32_t octant) {
    return vxsi_child_is_uniform(child) ? child : vxsi_child_branch(child)->children[octant];
}

VXSI_INLINE vxsi_child vxsi_child_hold(vxsi_child child) {
    if (!vxsi_child_is_uniform(child))
        vxsi_child_node(child)->holders++;
    return child;
}

void vxsi_tree_node_free(vxsi_family *family, vxsi_tree_node *node);

VXSI_INLINE void vxsi_child_drop(vxsi_family *family, vxsi_child child) {
    if (!vxsi_child_is_uniform(child) && --vxsi_child_node(child)->holders == 0)
        vxsi_tree_node_free(family, vxsi_child_node(child));
}

VXSI_INLINE int32_t vxsi_block_side(uint32_t height) {
    return VXS_VOLUME_REGION << height;
}

VXSI_INLINE vxsi_berth vxsi_berth_part(vxsi_berth whole, uint32_t octant) {
    const int32_t half = vxsi_block_side(whole.height - 1), o = (int32_t)octant;
    return (vxsi_berth){
        {whole.at[0] + (o & 1) * half, whole.at[1] + (o >> 1 & 1) * half, whole.at[2] + (o >> 2) * half},
        whole.height - 1};
}

/// The block, centred on the origin, whose parts are a root's octants.
VXSI_INLINE vxsi_berth vxsi_root_berth(const vxsi_root *root) {
    const int32_t low = -vxsi_block_side(root->height);
    return (vxsi_berth){{low, low, low}, root->height + 1};
}

VXSI_INLINE vxsi_range vxsi_range_of(vxs_extent extent) {
    return (vxsi_range){{extent.min.x, extent.min.y, extent.min.z}, {extent.max.x, extent.max.y, extent.max.z}};
}

VXSI_INLINE vxs_extent vxsi_range_extent(vxsi_range range) {
    return (vxs_extent){{range.min[0], range.min[1], range.min[2]}, {range.max[0], range.max[1], range.max[2]}};
}

VXSI_INLINE vxsi_range vxsi_range_cube(const int32_t *at, int32_t side) {
    return (vxsi_range){{at[0], at[1], at[2]}, {at[0] + side, at[1] + side, at[2] + side}};
}

VXSI_INLINE vxsi_range vxsi_berth_range(vxsi_berth berth) {
    return vxsi_range_cube(berth.at, vxsi_block_side(berth.height));
}

VXSI_INLINE vxsi_range vxsi_range_overlap(vxsi_range a, vxsi_range b) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        a.min[axis] = vxsi_max(a.min[axis], b.min[axis]);
        a.max[axis] = vxsi_min(a.max[axis], b.max[axis]);
    }
    return a;
}

VXSI_INLINE bool vxsi_range_is_empty(vxsi_range range) {
    return range.min[0] >= range.max[0] || range.min[1] >= range.max[1] || range.min[2] >= range.max[2];
}

/// A bit for each part of a block that reaches into a range, given that the block does.
VXSI_INLINE uint32_t vxsi_berth_parts_in(vxsi_berth berth, const vxsi_range *range) {
    static const uint32_t lower[3] = {0x55, 0x33, 0x0F};
    uint32_t parts = 255;
    for (uint32_t axis = 0; axis < 3; axis++) {
        const int32_t middle = berth.at[axis] + vxsi_block_side(berth.height - 1);
        parts &= (range->min[axis] < middle ? lower[axis] : 0) | (range->max[axis] > middle ? ~lower[axis] : 0);
    }
    return parts;
}

// Nodes. Each that is returned is held for the caller.

/// Of eight blocks of one height, as one block.
vxsi_tally vxsi_tally_parts(const vxsi_child *parts, uint32_t height, bool *has_density);

/// Takes over the holds on the children, even if it fails.
vxs_status vxsi_branch_make(vxsi_family *family, const vxsi_child *children, uint32_t height, vxsi_child *made);

/// Copies the bytes, unless the family has such a leaf already.
vxs_status vxsi_leaf_make(vxsi_family *family, const vxsi_leaf *model, vxsi_child *made);

// Roots.

void vxsi_root_copy(vxsi_root *copy, const vxsi_root *root);
void vxsi_root_drop(vxsi_family *family, const vxsi_root *root);

/// A copy of at least that height, with air round it.
vxs_status vxsi_root_raise(vxsi_family *family, const vxsi_root *root, uint32_t height, vxsi_root *raised);

/// Gives the volume a root, and takes over its holds.
void vxsi_root_install(vxs_volume *volume, vxsi_root root);

/// An edit makes new nodes beside the old ones, so that a failure has nothing to undo.
typedef struct vxsi_tree_edit {
    vxsi_family *family;
    vxsi_range range; // All that may change. It is within reach, and not empty.
    /// Makes what a block that reaches into the range becomes, often by vxsi_tree_edit_parts.
    vxs_status (*remake)(struct vxsi_tree_edit *edit, vxsi_berth berth, vxsi_child old, vxsi_child *made);
} vxsi_tree_edit;

vxs_status vxsi_tree_edit_parts(vxsi_tree_edit *edit, vxsi_berth berth, vxsi_child old, vxsi_child *made);
vxs_status vxsi_tree_edit_run(vxsi_tree_edit *edit, vxs_volume *volume);

/// Puts a status from the tree into words. VXS_OK passes through.
vxs_status vxsi_tree_report(vxs_error *error, vxs_status status);

// Paging.

/// Pages leaves out until `bytes` more fit the budget, or none is left in memory.
vxs_status vxsi_paging_make_room(vxsi_family *family, size_t bytes);

vxs_status vxsi_paging_fetch(vxsi_family *family, vxsi_leaf *leaf);
void vxsi_paging_admit(vxsi_family *family, vxsi_leaf *leaf);

/// Frees the bytes of a leaf in a family with a budget, and its page.
void vxsi_paging_forget(vxsi_family *family, vxsi_leaf *leaf);

void vxsi_paging_close(vxsi_family *family);

/// Brings a leaf's bytes into memory, where they stay until the family next fetches or makes a node.
VXSI_INLINE vxs_status vxsi_leaf_fetch(vxsi_family *family, vxsi_leaf *leaf) {
    return family->paging.budget ? vxsi_paging_fetch(family, leaf) : VXS_OK;
}

#endif
