// Interning nodes, and freeing them.
#include "base/mix.h"
#include "volume/leaf.h"

enum { FIRST_BUCKETS = 16 };

static vxsi_tree_node **bucket_of(const vxsi_family *family, uint64_t hash) {
    return &family->buckets[hash >> 24 & (family->bucket_count - 1)];
}

static void link_node(vxsi_family *family, vxsi_tree_node *node) {
    vxsi_tree_node **bucket = bucket_of(family, node->tally.hash);
    node->next = *bucket;
    *bucket = node;
}

/// Makes room in the table for one more node.
static bool reserve_bucket(vxsi_family *family) {
    if (family->nodes < family->bucket_count)
        return true;
    const size_t old_count = family->bucket_count, count = old_count ? 2 * old_count : FIRST_BUCKETS;
    vxsi_tree_node **old = family->buckets, **buckets = vxsi_allocate_zeroed(&family->allocator, count, sizeof *old);
    if (!buckets)
        return false;
    family->buckets = buckets;
    family->bucket_count = count;
    family->memory_bytes += (count - old_count) * sizeof *old;
    for (size_t i = 0; i < old_count; i++)
        for (vxsi_tree_node *node = old[i], *next; node; node = next) {
            next = node->next;
            link_node(family, node);
        }
    vxsi_release(&family->allocator, old);
    return true;
}

static vxsi_child adopt(vxsi_family *family, vxsi_tree_node *node, size_t bytes, size_t passed) {
    node->holders = 1;
    link_node(family, node);
    family->nodes++;
    family->memory_bytes += bytes;
    if (passed > family->longest_search)
        family->longest_search = passed;
    return (vxsi_child)node;
}

void vxsi_tree_node_free(vxsi_family *family, vxsi_tree_node *node) {
    vxsi_tree_node **link = bucket_of(family, node->tally.hash);
    while (*link != node)
        link = &(*link)->next;
    *link = node->next;
    family->nodes--;
    if (node->height) {
        const vxsi_branch *branch = (vxsi_branch *)node;
        for (uint32_t octant = 0; octant < 8; octant++)
            vxsi_child_drop(family, branch->children[octant]);
        if (branch->summary != VXSI_NO_SUMMARY)
            vxsi_child_drop(family, branch->summary);
        family->memory_bytes -= sizeof *branch;
    } else if (family->paging.budget) {
        vxsi_paging_forget(family, (vxsi_leaf *)node);
        family->memory_bytes -= sizeof(vxsi_leaf) + sizeof(vxsi_residence);
    } else {
        family->memory_bytes -= sizeof(vxsi_leaf) + ((vxsi_leaf *)node)->size + VXSI_LEAF_SLACK;
    }
    vxsi_release(&family->allocator, node);
}

static vxsi_tally uniform_tally(vxsi_child material, uint32_t height) {
    const int32_t side = material ? vxsi_block_side(height) : 0;
    const uint32_t bits = 3 * (VXSI_REGION_BITS + height);
    return (vxsi_tally){material, !material ? 0 : bits < 64 ? 1ull << bits : UINT64_MAX, {{0}, {side, side, side}}};
}

vxsi_tally vxsi_tally_parts(const vxsi_child *parts, uint32_t height, bool *has_density) {
    vxsi_tally whole = {vxsi_hash_mix(0, height), 0, {{INT32_MAX, INT32_MAX, INT32_MAX}, {0}}};
    *has_density = false;
    for (uint32_t octant = 0; octant < 8; octant++) {
        const vxsi_child child = parts[octant];
        if (!child)
            continue;
        const bool is_uniform = vxsi_child_is_uniform(child);
        const vxsi_tally part = is_uniform ? uniform_tally(child, height) : vxsi_child_node(child)->tally;
        *has_density |= !is_uniform && vxsi_child_node(child)->has_density;
        whole.hash += vxsi_hash_mix(part.hash, (octant + 1) * 0xD6E8FEB86659FD93);
        if (__builtin_add_overflow(whole.voxels, part.voxels, &whole.voxels))
            whole.voxels = UINT64_MAX;
        for (uint32_t axis = 0; axis < 3 && part.voxels; axis++) {
            const int32_t shift = (int32_t)(octant >> axis & 1) * vxsi_block_side(height);
            whole.bounds.min[axis] = vxsi_min(whole.bounds.min[axis], part.bounds.min[axis] + shift);
            whole.bounds.max[axis] = vxsi_max(whole.bounds.max[axis], part.bounds.max[axis] + shift);
        }
    }
    if (!whole.voxels)
        whole.bounds = (vxsi_range){{0}, {0}};
    return whole;
}

static vxs_status intern_branch(vxsi_family *family, const vxsi_child *children, uint32_t height, vxsi_child *made) {
    vxsi_branch model = {.node.height = (uint8_t)height, .summary = VXSI_NO_SUMMARY};
    model.node.tally = vxsi_tally_parts(children, height - 1, &model.node.has_density);
    if (!reserve_bucket(family))
        return VXS_NO_MEMORY;
    size_t passed = 0;
    for (vxsi_tree_node *node = *bucket_of(family, model.node.tally.hash); node; node = node->next, passed++)
        if (node->tally.hash == model.node.tally.hash && node->height == height &&
            memcmp(((vxsi_branch *)node)->children, children, sizeof model.children) == 0) {
            *made = vxsi_child_hold((vxsi_child)node);
            return VXS_OK;
        }
    const vxs_status status = vxsi_paging_make_room(family, sizeof model);
    if (status != VXS_OK)
        return status;
    vxsi_branch *branch = vxsi_allocate(&family->allocator, 1, sizeof model);
    if (!branch)
        return VXS_NO_MEMORY;
    *branch = model;
    for (uint32_t octant = 0; octant < 8; octant++)
        branch->children[octant] = vxsi_child_hold(children[octant]);
    *made = adopt(family, &branch->node, sizeof model, passed);
    return VXS_OK;
}

vxs_status vxsi_branch_make(vxsi_family *family, const vxsi_child *children, uint32_t height, vxsi_child *made) {
    if (vxsi_child_is_uniform(children[0]) && memcmp(children, children + 1, 7 * sizeof *children) == 0) {
        *made = children[0];
        return VXS_OK;
    }
    const vxs_status status = intern_branch(family, children, height, made);
    for (uint32_t octant = 0; octant < 8; octant++)
        vxsi_child_drop(family, children[octant]);
    return status;
}

static vxs_status add_leaf(vxsi_family *family, const vxsi_leaf *model, size_t passed, vxsi_child *made) {
    const size_t size = model->size + VXSI_LEAF_SLACK;
    const bool is_paged = family->paging.budget != 0;
    const size_t head = sizeof *model + (is_paged ? sizeof(vxsi_residence) : 0);
    const vxs_status status = vxsi_paging_make_room(family, head + size);
    if (status != VXS_OK)
        return status;
    vxsi_leaf *leaf = vxsi_allocate(&family->allocator, 1, is_paged ? head : head + size);
    if (!leaf)
        return VXS_NO_MEMORY;
    *leaf = *model;
    leaf->bytes = is_paged ? vxsi_allocate(&family->allocator, size, 1) : (uint8_t *)(leaf + 1);
    if (!leaf->bytes) {
        vxsi_release(&family->allocator, leaf);
        return VXS_NO_MEMORY;
    }
    memcpy(leaf->bytes, model->bytes, model->size);
    memset(leaf->bytes + model->size, 0, VXSI_LEAF_SLACK);
    if (is_paged)
        vxsi_paging_admit(family, leaf);
    *made = adopt(family, &leaf->node, head + size, passed);
    return VXS_OK;
}

vxs_status vxsi_leaf_make(vxsi_family *family, const vxsi_leaf *model, vxsi_child *made) {
    if (!reserve_bucket(family))
        return VXS_NO_MEMORY;
    size_t passed = 0;
    for (vxsi_tree_node *node = *bucket_of(family, model->node.tally.hash); node; node = node->next, passed++) {
        if (node->tally.hash != model->node.tally.hash || node->height)
            continue;
        vxsi_leaf *leaf = (vxsi_leaf *)node;
        const vxs_status status = vxsi_leaf_fetch(family, leaf);
        if (status != VXS_OK)
            return status;
        if ((leaf->size == model->size && memcmp(leaf->bytes, model->bytes, leaf->size) == 0) ||
            vxsi_leaf_bytes_agree(leaf->bytes, model->bytes)) {
            *made = vxsi_child_hold((vxsi_child)node);
            return VXS_OK;
        }
    }
    return add_leaf(family, model, passed, made);
}
