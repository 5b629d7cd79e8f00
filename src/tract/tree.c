#include "tract/tree.h"

#include "base/status.h"

#include <math.h>

static vxsi_tract_node make_node(const vxsi_terrain *terrain, vxs_tract_key key) {
    const vxsi_footprint footprint = vxsi_tract_footprint(&terrain->globe, key);
    return (vxsi_tract_node){.key = key,
                             .footprint = footprint,
                             .elevation = vxsi_terrain_elevation(terrain, vxsi_point_unit(footprint.centre)),
                             .is_touched = true};
}

void vxsi_tract_tree_begin(vxsi_tract_tree *tree, const vxsi_terrain *terrain, const vxs_allocator *allocator) {
    const uint32_t level = terrain->globe.levels - 1, side = (uint32_t)vxsi_globe_tracts(&terrain->globe, level);
    *tree = (vxsi_tract_tree){.terrain = terrain, .allocator = allocator, .root_count = VXSI_FACES * side * side};
    for (uint32_t root = 0; root < tree->root_count; root++)
        tree->roots[root] =
            make_node(terrain, (vxs_tract_key){root / side / side, level, root % side, root / side % side});
}

vxsi_tree_walk vxsi_tract_tree_walk(vxsi_tract_tree *tree) {
    vxsi_tree_walk walk = {.count = tree->root_count};
    for (uint32_t root = 0; root < tree->root_count; root++)
        walk.waiting[tree->root_count - 1 - root] = &tree->roots[root];
    return walk;
}

vxsi_tract_node *vxsi_tree_walk_next(vxsi_tree_walk *walk) {
    for (int child = 3; walk->last && walk->last->children && child >= 0; child--)
        walk->waiting[walk->count++] = &walk->last->children[child];
    return walk->last = walk->count ? walk->waiting[--walk->count] : NULL;
}

void vxsi_tract_tree_end(vxsi_tract_tree *tree) {
    vxsi_tract_tree_keep(tree);
    vxsi_tract_node *blocks[VXSI_ROOTS_MOST + 4 * 16];
    uint32_t count = 0;
    for (uint32_t root = 0; root < tree->root_count; root++)
        blocks[count++] = tree->roots[root].children;
    while (count) {
        vxsi_tract_node *block = blocks[--count];
        for (int child = 0; block && child < 4; child++)
            blocks[count++] = block[child].children;
        vxsi_release(tree->allocator, block);
    }
    vxsi_release(tree->allocator, tree->changes.items);
    *tree = (vxsi_tract_tree){.allocator = tree->allocator};
}

vxsi_tract_node *vxsi_tract_tree_find(const vxsi_tract_tree *tree, vxs_tract_key key) {
    const uint32_t top = tree->terrain->globe.levels - 1,
                   side = (uint32_t)vxsi_globe_tracts(&tree->terrain->globe, top);
    uint32_t shift = top - key.level;
    const vxsi_tract_node *node = &tree->roots[(key.face * side + (key.v >> shift)) * side + (key.u >> shift)];
    while (shift-- > 0 && node->children)
        node = &node->children[(key.u >> shift & 1) + 2 * (key.v >> shift & 1)];
    return (vxsi_tract_node *)node;
}

/// What `vxsi_tract_tree_find` gives for a place round a key. NULL for the middle, and beyond a corner of the cube.
static vxsi_tract_node *find_beside(const vxsi_tract_tree *tree, vxs_tract_key key, int place) {
    vxsi_face_point square = {key.face, (int64_t)key.u + place % 3 - 1, (int64_t)key.v + place / 3 - 1};
    if (place == VXSI_AROUND_MIDDLE ||
        !vxsi_globe_fold_square(&square, vxsi_globe_tracts(&tree->terrain->globe, key.level)))
        return NULL;
    return vxsi_tract_tree_find(tree, (vxs_tract_key){square.face, key.level, (uint32_t)square.u, (uint32_t)square.v});
}

static void touch_round(vxsi_tract_tree *tree, vxsi_tract_node *node) {
    node->is_touched = true;
    for (int place = 0; place < VXSI_AROUND; place++) {
        vxsi_tract_node *other = find_beside(tree, node->key, place);
        if (other)
            other->is_touched = true;
        for (int child = 0; other && other->children && child < 4; child++)
            other->children[child].is_touched = true;
    }
}

static bool split_alone(vxsi_tract_tree *tree, vxsi_tract_node *leaf) {
    if (!vxsi_array_reserve(tree->allocator, &tree->changes, tree->changes.count + 1))
        return false;
    leaf->children = vxsi_allocate(tree->allocator, 4, sizeof *leaf->children);
    if (!leaf->children)
        return false;
    const vxs_tract_key key = leaf->key;
    for (uint32_t child = 0; child < 4; child++)
        leaf->children[child] = make_node(
            tree->terrain, (vxs_tract_key){key.face, key.level - 1, 2 * key.u + child % 2, 2 * key.v + child / 2});
    tree->changes.items[tree->changes.count++] = (vxsi_tree_change){leaf, NULL};
    touch_round(tree, leaf);
    return true;
}

static vxsi_tract_node *find_coarser(const vxsi_tract_tree *tree, const vxsi_tract_node *leaf) {
    for (int place = 0; place < VXSI_AROUND; place++) {
        vxsi_tract_node *other = find_beside(tree, leaf->key, place);
        if (other && other->key.level > leaf->key.level)
            return other;
    }
    return NULL;
}

bool vxsi_tract_tree_split(vxsi_tract_tree *tree, vxsi_tract_node *leaf) {
    while (!leaf->children) {
        vxsi_tract_node *next = leaf;
        for (vxsi_tract_node *coarser; (coarser = find_coarser(tree, next));)
            next = coarser;
        if (!split_alone(tree, next))
            return false;
    }
    return true;
}

bool vxsi_tract_tree_may_merge(const vxsi_tract_tree *tree, const vxsi_tract_node *node) {
    for (int child = 0; child < 4; child++)
        if (node->children[child].children)
            return false;
    for (int child = 0; child < 4; child++)
        for (int place = 0; place < VXSI_AROUND; place++) {
            const vxsi_tract_node *other = find_beside(tree, node->children[child].key, place);
            if (other && other->children)
                return false;
        }
    return true;
}

bool vxsi_tract_tree_merge(vxsi_tract_tree *tree, vxsi_tract_node *node) {
    if (!vxsi_array_push(tree->allocator, &tree->changes, (vxsi_tree_change){node, node->children}))
        return false;
    node->children = NULL;
    touch_round(tree, node);
    return true;
}

void vxsi_tract_tree_keep(vxsi_tract_tree *tree) {
    for (size_t change = 0; change < tree->changes.count; change++)
        vxsi_release(tree->allocator, tree->changes.items[change].merged);
    tree->changes.count = 0;
}

void vxsi_tract_tree_undo(vxsi_tract_tree *tree) {
    while (tree->changes.count) {
        const vxsi_tree_change change = tree->changes.items[--tree->changes.count];
        vxsi_release(tree->allocator, change.node->children);
        change.node->children = change.merged;
    }
}

vxsi_tract_steps vxsi_tract_tree_steps(const vxsi_tract_tree *tree, const vxsi_tract_node *leaf) {
    vxsi_tract_steps steps = {{0}};
    for (int place = 0; place < VXSI_AROUND; place++) {
        const vxsi_tract_node *other = find_beside(tree, leaf->key, place);
        if (other)
            steps.toward[place] = (int8_t)(other->children ? -1 : other->key.level > leaf->key.level);
    }
    return steps;
}

vxsi_eye vxsi_eye_at(const vxsi_globe *globe, vxs_point point) {
    return (vxsi_eye){vxsi_point_times(vxsi_point_unit(point), globe->radius),
                      vxsi_point_length(point) - globe->radius};
}

double vxsi_tract_node_remoteness(const vxsi_tract_node *node, vxsi_eye eye) {
    // Of its footprint, a tract itself takes about 0.6. Its ground lies in the shell, on a slope that is not known.
    const double reach = 0.6 * node->footprint.radius,
                 depth = VXSI_SHELL_TOP - VXSI_SHELL_MIDDLE + fmin(reach, 1000) / 2;
    const double across = fmax(vxsi_point_distance(eye.foot, node->footprint.centre) - reach, 0);
    const double over = fmax(fabs(eye.height - node->elevation) - depth, 0);
    return 2 * sqrt(across * across + over * over) / (1 << node->key.level);
}

vxs_status vxsi_detail_read(double *detail, vxs_error *error) {
    *detail = *detail == 0 ? 64 : *detail;
    if (!(*detail >= 16 && *detail <= 1024))
        return vxsi_fail(error, VXS_INVALID, "the detail must be from 16 to 1,024 m");
    return VXS_OK;
}
