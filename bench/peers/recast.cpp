#include "peers/recast.h"

#include <DetourCommon.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

#include "harness/support.h"

namespace {

constexpr float cell = CELL, height_step = RECAST_HEIGHT_STEP;
const int walkable_height = static_cast<int>(std::lround(AGENT_HEIGHT / RECAST_HEIGHT_STEP));
const int walkable_climb = static_cast<int>(std::lround(AGENT_CLIMB / RECAST_HEIGHT_STEP));
const int walkable_radius = static_cast<int>(std::lround(AGENT_RADIUS / CELL));

// The defaults of Recast's own sample.
constexpr int least_region = 8 * 8, merged_region = 20 * 20;
constexpr float contour_error = 1.3F, detail_error = height_step;
const int tile_border = walkable_radius + 3;

void require(bool done, const char *step) {
    if (!done)
        die("Recast failed to %s", step);
}

struct grid {
    float min[3], max[3];
    int width, height;
};

/// Anchored at the origin, so that its cells are ours.
grid grid_round(const triangles &mesh) {
    grid box{};
    rcCalcBounds(mesh.positions, static_cast<int>(mesh.vertex_count), box.min, box.max);
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] = std::floor(box.min[axis] / cell) * cell;
        box.max[axis] = std::ceil(box.max[axis] / cell) * cell;
    }
    rcCalcGridSize(box.min, box.max, cell, &box.width, &box.height);
    return box;
}

const int *corners_of(const triangles &mesh) {
    return reinterpret_cast<const int *>(mesh.indices);
}

std::vector<unsigned char> mark_walkable(const triangles &mesh, const int *corners, size_t count) {
    rcContext context(false);
    std::vector<unsigned char> areas(count);
    rcMarkWalkableTriangles(&context, AGENT_SLOPE, mesh.positions, static_cast<int>(mesh.vertex_count), corners,
                            static_cast<int>(count), areas.data());
    return areas;
}

void rasterize(const triangles &mesh, const int *corners, const std::vector<unsigned char> &areas, const grid &box,
               rcHeightfield &spans) {
    rcContext context(false);
    require(rcCreateHeightfield(&context, spans, box.width, box.height, box.min, box.max, cell, height_step) &&
                rcRasterizeTriangles(&context, mesh.positions, static_cast<int>(mesh.vertex_count), corners,
                                     areas.data(), static_cast<int>(areas.size()), spans, walkable_climb),
            "rasterize");
}

void compact(rcHeightfield &spans, rcCompactHeightfield &floors) {
    rcContext context(false);
    rcFilterLowHangingWalkableObstacles(&context, walkable_climb, spans);
    rcFilterLedgeSpans(&context, walkable_height, walkable_climb, spans);
    rcFilterWalkableLowHeightSpans(&context, walkable_height, spans);
    require(rcBuildCompactHeightfield(&context, walkable_height, walkable_climb, spans, floors), "compact");
}

bool partition(rcContext &context, rcCompactHeightfield &floors, recast_partition method) {
    if (method == MONOTONE)
        return rcBuildRegionsMonotone(&context, floors, tile_border, least_region, merged_region);
    if (method == LAYERS)
        return rcBuildLayerRegions(&context, floors, tile_border, least_region);
    return rcBuildDistanceField(&context, floors) &&
           rcBuildRegions(&context, floors, tile_border, least_region, merged_region);
}

struct tile {
    int x = 0, z = 0;
    std::vector<int> corners;
    unsigned char *data = nullptr;
    int size = 0, polygons = 0;
};

/// Gives each tile the triangles that reach it or its border.
std::vector<tile> bin(const triangles &mesh, const grid &box, int side) {
    const int across = (box.width + side - 1) / side, down = (box.height + side - 1) / side;
    std::vector<tile> tiles(static_cast<size_t>(across) * down);
    const float per_metre = 1 / (static_cast<float>(side) * cell), border = static_cast<float>(tile_border) * cell;
    for (size_t triangle = 0; triangle < mesh.count; triangle++) {
        const int *corners = corners_of(mesh) + 3 * triangle;
        auto reach = [&](int axis, int count) {
            auto at = [&](int corner) { return mesh.positions[3 * corners[corner] + axis] - box.min[axis]; };
            auto [low, high] = std::minmax({at(0), at(1), at(2)});
            return std::pair(std::max(0, static_cast<int>((low - border) * per_metre)),
                             std::min(count - 1, static_cast<int>((high + border) * per_metre)));
        };
        auto [first_x, last_x] = reach(0, across);
        auto [first_z, last_z] = reach(2, down);
        for (int z = first_z; z <= last_z; z++)
            for (int x = first_x; x <= last_x; x++) {
                tile &into = tiles[z * across + x];
                into.x = x;
                into.z = z;
                into.corners.insert(into.corners.end(), corners, corners + 3);
            }
    }
    return tiles;
}

/// With its border, and cut short where the scene ends.
grid grid_of_tile(const grid &scene, const tile &part, int side) {
    grid box = scene;
    box.width = std::min(side, scene.width - part.x * side) + 2 * tile_border;
    box.height = std::min(side, scene.height - part.z * side) + 2 * tile_border;
    box.min[0] += static_cast<float>(part.x * side - tile_border) * cell;
    box.min[2] += static_cast<float>(part.z * side - tile_border) * cell;
    box.max[0] = box.min[0] + static_cast<float>(box.width) * cell;
    box.max[2] = box.min[2] + static_cast<float>(box.height) * cell;
    return box;
}

void pack(rcPolyMesh &polygons, const rcPolyMeshDetail &detail, bool tree, tile &part) {
    std::fill_n(polygons.flags, polygons.npolys, 1);
    dtNavMeshCreateParams params{};
    params.verts = polygons.verts;
    params.vertCount = polygons.nverts;
    params.polys = polygons.polys;
    params.polyAreas = polygons.areas;
    params.polyFlags = polygons.flags;
    params.polyCount = polygons.npolys;
    params.nvp = polygons.nvp;
    params.detailMeshes = detail.meshes;
    params.detailVerts = detail.verts;
    params.detailVertsCount = detail.nverts;
    params.detailTris = detail.tris;
    params.detailTriCount = detail.ntris;
    params.walkableHeight = AGENT_HEIGHT;
    params.walkableRadius = AGENT_RADIUS;
    params.walkableClimb = AGENT_CLIMB;
    params.tileX = part.x;
    params.tileY = part.z;
    rcVcopy(params.bmin, polygons.bmin);
    rcVcopy(params.bmax, polygons.bmax);
    params.cs = cell;
    params.ch = height_step;
    params.buildBvTree = tree;
    require(dtCreateNavMeshData(&params, &part.data, &part.size), "pack a tile");
    part.polygons = polygons.npolys;
}

void build_tile(const triangles &mesh, const grid &box, const recast_settings &settings, tile &part) {
    rcContext context(false);
    rcCompactHeightfield floors;
    {
        rcHeightfield spans;
        rasterize(mesh, part.corners.data(), mark_walkable(mesh, part.corners.data(), part.corners.size() / 3), box,
                  spans);
        compact(spans, floors);
    }
    rcContourSet contours;
    require(rcErodeWalkableArea(&context, walkable_radius, floors) && partition(context, floors, settings.partition) &&
                rcBuildContours(&context, floors, contour_error, settings.edge, contours),
            "trace a tile's regions");
    if (contours.nconts == 0)
        return;
    rcPolyMesh polygons;
    const std::unique_ptr<rcPolyMeshDetail, decltype(&rcFreePolyMeshDetail)> detail(rcAllocPolyMeshDetail(),
                                                                                    rcFreePolyMeshDetail);
    require(rcBuildPolyMesh(&context, contours, DT_VERTS_PER_POLYGON, polygons), "make a tile's polygons");
    if (settings.detail)
        require(rcBuildPolyMeshDetail(&context, polygons, floors, static_cast<float>(settings.detail) * cell,
                                      detail_error, *detail),
                "sample a tile's heights");
    if (polygons.npolys)
        pack(polygons, *detail, settings.tree, part);
}

navmesh *join(const std::vector<tile> &tiles, const grid &box, int side) {
    unsigned filled = 1, most_polygons = 1;
    for (const tile &part : tiles) {
        filled += part.data != nullptr;
        most_polygons = std::max<unsigned>(most_polygons, part.polygons);
    }
    // A reference has 22 bits for its tile and polygon. Spare tile slots shorten the chains of the tile lookup.
    const unsigned most_tiles = (1U << 22) / dtNextPow2(most_polygons);
    require(filled - 1 <= most_tiles, "number so many tiles and polygons in 22 bits");
    dtNavMeshParams params{};
    rcVcopy(params.orig, box.min);
    params.tileWidth = params.tileHeight = static_cast<float>(side) * cell;
    params.maxTiles = static_cast<int>(std::min(most_tiles, 4 * filled));
    params.maxPolys = static_cast<int>(most_polygons);
    navmesh *mesh = dtAllocNavMesh();
    require(mesh && dtStatusSucceed(mesh->init(&params)), "make a navmesh");
    for (const tile &part : tiles)
        if (part.data)
            require(dtStatusSucceed(mesh->addTile(part.data, part.size, DT_TILE_FREE_DATA, 0, nullptr)), "add a tile");
    return mesh;
}

} // namespace

struct heightfield {
    const triangles &mesh;
    grid box;
    std::vector<unsigned char> areas;
    std::unique_ptr<rcHeightfield> spans;
};

heightfield *heightfield_prepare(const triangles *mesh) {
    return new heightfield{*mesh, grid_round(*mesh), mark_walkable(*mesh, corners_of(*mesh), mesh->count), nullptr};
}

void heightfield_rasterize(heightfield *field) {
    field->spans = std::make_unique<rcHeightfield>();
    rasterize(field->mesh, corners_of(field->mesh), field->areas, field->box, *field->spans);
}

void heightfield_clear(heightfield *field) {
    field->spans.reset();
}

void heightfield_destroy(heightfield *field) {
    delete field;
}

double heightfield_top(const heightfield *field, vxs_point at) {
    const grid &box = field->box;
    const int x = static_cast<int>(std::floor((at.x - box.min[0]) / cell));
    const int z = static_cast<int>(std::floor((at.z - box.min[2]) / cell));
    double top = NAN;
    if (x >= 0 && x < box.width && z >= 0 && z < box.height)
        for (const rcSpan *span = field->spans->spans[z * box.width + x]; span; span = span->next)
            top = box.min[1] + span->smax * RECAST_HEIGHT_STEP;
    return top;
}

size_t heightfield_compact_bytes(heightfield *field) {
    rcCompactHeightfield floors;
    compact(*field->spans, floors);
    return sizeof *floors.cells * floors.width * floors.height +
           (sizeof *floors.spans + sizeof *floors.areas) * floors.spanCount;
}

navmesh *navmesh_build(const triangles *mesh, recast_settings settings) {
    const grid box = grid_round(*mesh);
    const int side = settings.tile ? settings.tile : std::max(box.width, box.height);
    std::vector<tile> tiles = bin(*mesh, box, side);
    for (tile &part : tiles)
        if (!part.corners.empty())
            build_tile(*mesh, grid_of_tile(box, part, side), settings, part);
    return join(tiles, box, side);
}

struct tile_source {
    triangles mesh{};
    recast_settings settings{};
    grid box{};
    tile part;
};

tile_source *tile_source_make(const triangles *mesh, recast_settings settings, vxs_point spot, const triangles *added) {
    auto *source = new tile_source;
    const grid scene = grid_round(*mesh);
    const double side = settings.tile * CELL;
    source->settings = settings;
    source->part.x = static_cast<int>((spot.x - scene.min[0]) / side);
    source->part.z = static_cast<int>((spot.z - scene.min[2]) / side);
    const grid box = source->box = grid_of_tile(scene, source->part, settings.tile);
    for (size_t index = 0; index < mesh->count + added->count; index++) {
        const triangles *from = index < mesh->count ? mesh : added;
        const size_t triangle = index < mesh->count ? index : index - mesh->count;
        auto at = [&](int corner, int axis) {
            return from->positions[3 * from->indices[3 * triangle + corner] + axis];
        };
        auto reaches = [&](int axis) {
            auto [low, high] = std::minmax({at(0, axis), at(1, axis), at(2, axis)});
            return low <= box.max[axis] && high >= box.min[axis];
        };
        if (!reaches(0) || !reaches(2))
            continue;
        uint32_t corners[3];
        for (int corner = 0; corner < 3; corner++)
            corners[corner] = triangles_add_vertex(&source->mesh, {at(corner, 0), at(corner, 1), at(corner, 2)});
        triangles_add(&source->mesh, corners[0], corners[1], corners[2]);
    }
    source->part.corners.assign(corners_of(source->mesh), corners_of(source->mesh) + 3 * source->mesh.count);
    return source;
}

void tile_source_destroy(tile_source *source) {
    triangles_free(&source->mesh);
    delete source;
}

bool tile_source_build(tile_source *source) {
    source->part.data = nullptr;
    build_tile(source->mesh, source->box, source->settings, source->part);
    const bool has_data = source->part.data != nullptr;
    dtFree(source->part.data);
    return has_data;
}

void navmesh_destroy(navmesh *mesh) {
    dtFreeNavMesh(mesh);
}

size_t navmesh_bytes(const navmesh *mesh) {
    size_t bytes = 0;
    for (int i = 0; i < mesh->getMaxTiles(); i++)
        bytes += mesh->getTile(i)->dataSize;
    return bytes;
}
