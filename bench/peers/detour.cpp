#include "peers/detour.h"

#include <DetourCommon.h>
#include <DetourNavMeshQuery.h>
#include <DetourNode.h>

#include <cmath>
#include <unordered_map>
#include <vector>

#include "harness/support.h"

struct detour {
    static constexpr int most_polygons = 4096;

    dtNavMeshQuery query;
    dtQueryFilter filter;
    float extents[3];
    dtPolyRef corridor[most_polygons];
    float corners[most_polygons][3];
    int corner_count;
    std::unordered_map<dtPolyRef, dtPolyRef> island_of;
};

detour *detour_create(const navmesh *mesh, detour_settings settings) {
    auto *made = new detour();
    if (dtStatusFailed(made->query.init(mesh, settings.nodes)))
        die("Detour failed to make a query");
    for (int area = 0; area < DT_MAX_AREAS; area++)
        made->filter.setAreaCost(area, settings.area_cost);
    dtVset(made->extents, settings.extent, AGENT_CLIMB, settings.extent);
    return made;
}

void detour_destroy(detour *query) {
    delete query;
}

uint32_t detour_locate(const detour *query, vxs_point at) {
    const float_segment point = to_floats({at, at});
    dtPolyRef polygon = 0;
    float nearest[3];
    bool over = false;
    query->query.findNearestPoly(point.from, query->extents, &query->filter, &polygon, nearest, &over);
    return polygon && over && std::fabs(nearest[1] - at.y) <= AGENT_CLIMB ? polygon : 0;
}

static dtPolyRef island(detour &query, dtPolyRef seed) {
    auto [known, is_new] = query.island_of.emplace(seed, seed);
    if (!is_new)
        return known->second;
    for (std::vector<dtPolyRef> open{seed}; !open.empty();) {
        const dtMeshTile *tile = nullptr;
        const dtPoly *polygon = nullptr;
        query.query.getAttachedNavMesh()->getTileAndPolyByRefUnsafe(open.back(), &tile, &polygon);
        open.pop_back();
        for (unsigned link = polygon->firstLink; link != DT_NULL_LINK; link = tile->links[link].next)
            if (query.island_of.emplace(tile->links[link].ref, seed).second)
                open.push_back(tile->links[link].ref);
    }
    return seed;
}

bool detour_joined(detour *query, uint32_t a, uint32_t b) {
    const dtPolyRef first = island(*query, a);
    return first == island(*query, b);
}

bool detour_near_edge(const detour *query, uint32_t polygon, const float at[3], float distance) {
    float found = distance, where[3] = {}, normal[3];
    query->query.findDistanceToWall(polygon, at, distance, &query->filter, &found, where, normal);
    return found < 0.999F * distance;
}

bool detour_step(const detour *query, uint32_t polygon, const float_segment *step, float end[3]) {
    dtPolyRef visited[16];
    int count = 0;
    query->query.moveAlongSurface(polygon, step->from, step->to, &query->filter, end, visited, &count,
                                  COUNT_OF(visited));
    return count && dtStatusSucceed(query->query.getPolyHeight(visited[count - 1], end, &end[1]));
}

bool detour_find_path(detour *query, const float_segment *ends) {
    const dtNavMeshQuery &search = query->query;
    dtPolyRef first = 0, last = 0;
    float from[3], to[3];
    int count = 0;
    search.findNearestPoly(ends->from, query->extents, &query->filter, &first, from);
    search.findNearestPoly(ends->to, query->extents, &query->filter, &last, to);
    // Any detail in a status means that the path is partial, or that a buffer or the node pool ran out.
    return search.findPath(first, last, from, to, &query->filter, query->corridor, &count, detour::most_polygons) ==
               DT_SUCCESS &&
           search.findStraightPath(from, to, query->corridor, count, query->corners[0], nullptr, nullptr,
                                   &query->corner_count, detour::most_polygons) == DT_SUCCESS;
}

double detour_plan_length(const detour *query) {
    double length = 0;
    for (int i = 1; i < query->corner_count; i++)
        length += dtVdist2D(query->corners[i - 1], query->corners[i]);
    return length;
}

int detour_nodes_used(const detour *query) {
    return query->query.getNodePool()->getNodeCount();
}
