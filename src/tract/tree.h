// Which tracts show a planet: a tree on each face, in which leaves that touch are at most one level apart.
// The regions of a stack split together. The shell is so thin that little is lost, and they share their 2D pass.
#ifndef VXSI_TRACT_TREE_H
#define VXSI_TRACT_TREE_H

#include "tract/tract.h"

typedef struct vxsi_tract_node {
    vxs_tract_key key;
    struct vxsi_tract_node *children; ///< Four in one block, along u first. NULL for a leaf.
    vxsi_footprint footprint;
    float elevation; ///< At its middle.
    bool is_touched; ///< It is new, or a tract beside it has split or merged. Its user clears it.
    bool is_edited;  ///< Its user's,
    void *shown;     ///< and so is this.
} vxsi_tract_node;

enum { VXSI_ROOTS_MOST = VXSI_FACES * 3 * 3 };

/// A split or a merge, which can be undone.
typedef struct vxsi_tree_change {
    vxsi_tract_node *node;
    vxsi_tract_node *merged; ///< The children that it had. NULL for a split.
} vxsi_tree_change;

typedef struct vxsi_tract_tree {
    const vxsi_terrain *terrain;
    const vxs_allocator *allocator;
    VXSI_ARRAY(vxsi_tree_change) changes;
    uint32_t root_count;
    vxsi_tract_node roots[VXSI_ROOTS_MOST];
} vxsi_tract_tree;

/// Only the roots. It allocates nothing.
void vxsi_tract_tree_begin(vxsi_tract_tree *tree, const vxsi_terrain *terrain, const vxs_allocator *allocator);

/// Frees it, and leaves it with no roots.
void vxsi_tract_tree_end(vxsi_tract_tree *tree);

/// First splits the coarser neighbours that need it. False if there is no memory; the tree is then still balanced.
bool vxsi_tract_tree_split(vxsi_tract_tree *tree, vxsi_tract_node *leaf);

/// Whether its children are leaves, and no leaf beside them is finer.
bool vxsi_tract_tree_may_merge(const vxsi_tract_tree *tree, const vxsi_tract_node *node);

/// False if there is no memory.
bool vxsi_tract_tree_merge(vxsi_tract_tree *tree, vxsi_tract_node *node);

/// Forgets the changes, and frees the nodes that were merged.
void vxsi_tract_tree_keep(vxsi_tract_tree *tree);

void vxsi_tract_tree_undo(vxsi_tract_tree *tree);

/// The node with that key, or else the leaf that covers it.
vxsi_tract_node *vxsi_tract_tree_find(const vxsi_tract_tree *tree, vxs_tract_key key);

vxsi_tract_steps vxsi_tract_tree_steps(const vxsi_tract_tree *tree, const vxsi_tract_node *leaf);

/// Gives a tree's nodes, each before its children. The last one that was given may be split or merged.
typedef struct vxsi_tree_walk {
    vxsi_tract_node *waiting[VXSI_ROOTS_MOST + 4 * 16], *last;
    uint32_t count;
} vxsi_tree_walk;

vxsi_tree_walk vxsi_tract_tree_walk(vxsi_tract_tree *tree);

/// NULL at the end.
vxsi_tract_node *vxsi_tree_walk_next(vxsi_tree_walk *walk);

/// Leaves out the children of the last.
VXSI_INLINE void vxsi_tree_walk_skip(vxsi_tree_walk *walk) {
    walk->last = NULL;
}

/// Where a viewer is, as levels are chosen by.
typedef struct vxsi_eye {
    vxs_point foot; ///< On the planet's radius.
    double height;  ///< Over that.
} vxsi_eye;

vxsi_eye vxsi_eye_at(const vxsi_globe *globe, vxs_point point);

/// The distance from which a node would be of level 0 if it were as near for its size. It splits below the detail.
double vxsi_tract_node_remoteness(const vxsi_tract_node *node, vxsi_eye eye);

/// Checks the caller's `detail`, and fills in the default.
vxs_status vxsi_detail_read(double *detail, vxs_error *error);

#endif
