#include "peers/openvdb_grid.h"

#include <openvdb/tree/Tree.h>
#include <openvdb/tree/ValueAccessor.h>

#include <cmath>

// The standard shape of tree, with a byte a voxel.
using material_tree = openvdb::tree::Tree4<uint8_t, 5, 4, 3>::Type;

// An accessor that is not registered with its tree is the fastest.
template <typename tree_type> using accessor = openvdb::tree::ValueAccessor<tree_type, false>;

struct vdb_grid {
    material_tree tree{0};
};

vdb_grid *vdb_grid_make(vxs_extent extent, const uint8_t *materials) {
    auto *grid = new vdb_grid;
    accessor<material_tree> voxels(grid->tree);
    for (int z = extent.min.z; z < extent.max.z; z++)
        for (int y = extent.min.y; y < extent.max.y; y++)
            for (int x = extent.min.x; x < extent.max.x; x++, materials++)
                if (*materials)
                    voxels.setValue({x, y, z}, *materials);
    grid->tree.prune();
    return grid;
}

vdb_grid *vdb_grid_copy(const vdb_grid *grid) {
    return new vdb_grid(*grid);
}

void vdb_grid_destroy(vdb_grid *grid) {
    delete grid;
}

void vdb_grid_read(const vdb_grid *grid, const vxs_coord *spots, size_t count, uint8_t *materials) {
    const accessor<const material_tree> voxels(grid->tree);
    for (size_t i = 0; i < count; i++)
        materials[i] = voxels.getValue({spots[i].x, spots[i].y, spots[i].z});
}

static int first_within(double centre, double reach) {
    return static_cast<int>(std::ceil(centre - reach - 0.5));
}

static int last_within(double centre, double reach) {
    return static_cast<int>(std::floor(centre + reach - 0.5));
}

// Each row is solved for its ends, and runs along z, as OpenVDB's leaves do.
void vdb_grid_carve(vdb_grid *grid, const vxs_point *centres, size_t count, double radius) {
    accessor<material_tree> voxels(grid->tree);
    for (const vxs_point *centre = centres; centre < centres + count; centre++)
        for (int x = first_within(centre->x, radius); x <= last_within(centre->x, radius); x++)
            for (int y = first_within(centre->y, radius); y <= last_within(centre->y, radius); y++) {
                const double dx = x + 0.5 - centre->x, dy = y + 0.5 - centre->y;
                const double left = radius * radius - dx * dx - dy * dy;
                if (left < 0)
                    continue;
                const double reach = std::sqrt(left);
                for (int z = first_within(centre->z, reach), last = last_within(centre->z, reach); z <= last; z++)
                    voxels.setValueOff({x, y, z}, 0);
            }
}

uint64_t vdb_grid_count(const vdb_grid *grid) {
    return grid->tree.root().onVoxelCount();
}
