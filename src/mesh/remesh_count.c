// Counts chunks without planning them. Each block of the volume's tree is handed its six neighbours, so that nothing is
// looked up from the root, and what is buried or empty is passed over whole.
#include "mesh/remesher.h"
#include "volume/tree.h"

/// A block, and those across its faces.
typedef struct setting {
    vxsi_child own;
    vxsi_child next[3][2]; ///< By axis: the lower, and the upper.
} setting;

static bool shows_face(const vxsi_glass *glass, vxsi_child a, vxsi_child b) {
    return a != b && (!a || !b || glass->is_transparent[a] || glass->is_transparent[b]);
}

/// Whether a uniform block has a face toward a uniform neighbour. A mixed neighbour counts as `is_mixed_open` says.
static bool is_exposed(const vxsi_recipe *recipe, const setting *block, bool is_mixed_open) {
    for (int face = 0; face < 6; face++) {
        const vxsi_child next = block->next[face / 2][face % 2];
        if (vxsi_child_is_uniform(next) ? shows_face(&recipe->glass, block->own, next) : is_mixed_open)
            return true;
    }
    return false;
}

/// It errs only toward false: `vxsi_cube_is_blank` is false wherever this is true.
static bool is_chunk(const vxsi_recipe *recipe, const setting *block, vxsi_cube cube) {
    if (vxsi_child_is_uniform(block->own))
        return is_exposed(recipe, block, cube.level == 0);
    const double side = vxsi_cube_side(cube);
    return cube.level == 0 || (double)vxsi_child_node(block->own)->tally.voxels < side * side * side;
}

static size_t count_block(const vxs_remesher *remesher, const setting *block, vxsi_cube cube);

static size_t count_parts(const vxs_remesher *remesher, const vxsi_child parts[8], const setting *whole,
                          vxsi_cube cube) {
    size_t count = 0;
    for (uint32_t octant = 0; octant < 8 && count <= VXS_CHUNKS_MAX; octant++) {
        if (!parts[octant] && !vxsi_recipe_is_smooth(&remesher->recipe))
            continue; // Cubes' faces belong to the solid side.
        setting part = {.own = parts[octant]};
        for (uint32_t axis = 0; axis < 3; axis++) {
            const uint32_t outer = octant >> axis & 1, across = octant ^ 1U << axis;
            part.next[axis][outer] = vxsi_child_part(whole->next[axis][outer], across);
            part.next[axis][!outer] = parts[across];
        }
        count += count_block(remesher, &part, vxsi_cube_part(cube, octant));
    }
    return count;
}

static size_t count_block(const vxs_remesher *remesher, const setting *block, vxsi_cube cube) {
    if (!vxsi_remesher_splits(remesher, cube))
        return is_chunk(&remesher->recipe, block, cube);
    if (vxsi_child_is_uniform(block->own) && !is_exposed(&remesher->recipe, block, true))
        return 0;
    vxsi_child parts[8];
    for (uint32_t octant = 0; octant < 8; octant++)
        parts[octant] = vxsi_child_part(block->own, octant);
    return count_parts(remesher, parts, block, cube);
}

size_t vxsi_remesher_count(const vxs_remesher *remesher) {
    const vxsi_root *root = &remesher->planned->root;
    const vxsi_berth berth = vxsi_root_berth(root);
    const vxsi_cube cube = {{berth.at[0], berth.at[1], berth.at[2]}, berth.height};
    return count_parts(remesher, root->octants, &(setting){0}, cube);
}
