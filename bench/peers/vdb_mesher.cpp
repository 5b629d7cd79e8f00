#include "peers/vdb_mesher.h"

#include <openvdb/tools/VolumeToMesh.h>
#include <tbb/task_arena.h>

#include "voxspan/volume.h"

struct vdb_mesher {
    openvdb::FloatGrid::Ptr grid;
    tbb::task_arena one_thread{1};
    std::vector<openvdb::Vec3s> points;
    std::vector<openvdb::Vec4I> quads;
};

// Its inside is below 0, so a density of 0 is air there too.
static float distance_of(int density) {
    return static_cast<float>(-density) / VXS_DENSITY_VOXEL;
}

vdb_mesher *vdb_mesher_create(const int8_t *densities, const size_t side[3]) {
    openvdb::initialize();
    auto *mesher = new vdb_mesher;
    mesher->grid = openvdb::FloatGrid::create(distance_of(-VXS_DENSITY_MAX));
    mesher->grid->setGridClass(openvdb::GRID_LEVEL_SET);
    auto accessor = mesher->grid->getAccessor();
    for (size_t z = 0; z < side[2]; z++)
        for (size_t y = 0; y < side[1]; y++)
            for (size_t x = 0; x < side[0]; x++, densities++) {
                const openvdb::Coord at(static_cast<int>(x), static_cast<int>(y), static_cast<int>(z));
                if (*densities == VXS_DENSITY_MAX)
                    accessor.setValueOff(at, distance_of(*densities));
                else if (*densities > -VXS_DENSITY_MAX)
                    accessor.setValue(at, distance_of(*densities));
            }
    mesher->grid->tree().prune();
    return mesher;
}

void vdb_mesher_destroy(vdb_mesher *mesher) {
    delete mesher;
}

size_t vdb_mesher_run(vdb_mesher *mesher) {
    mesher->one_thread.execute([&] { openvdb::tools::volumeToMesh(*mesher->grid, mesher->points, mesher->quads); });
    return mesher->quads.size();
}

size_t vdb_mesher_point_count(const vdb_mesher *mesher) {
    return mesher->points.size();
}

const float *vdb_mesher_points(const vdb_mesher *mesher) {
    return mesher->points.data()->asPointer();
}
