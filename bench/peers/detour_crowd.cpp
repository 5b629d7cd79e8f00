#include "peers/detour_crowd.h"

#include <DetourCrowd.h>

#include "harness/support.h"
#include "peers/floats.h"

struct herd {
    static constexpr int most_polygons = 256; // As many as a corridor holds.

    dtCrowd crowd;
    dtNavMeshQuery query;
    dtCrowdAgentParams params;
};

herd *herd_create(const navmesh *mesh, int count, herd_settings settings) {
    static const unsigned char presets[][3] = {{5, 2, 1}, {5, 2, 2}, {7, 2, 3}, {7, 3, 3}};
    auto *made = new herd();
    if (settings.samples >= static_cast<int>(COUNT_OF(presets)) ||
        !made->crowd.init(count, AGENT_RADIUS, const_cast<navmesh *>(mesh)) ||
        dtStatusFailed(made->query.init(mesh, UINT16_MAX)))
        die("Detour failed to make a crowd");
    dtObstacleAvoidanceParams avoidance = *made->crowd.getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5F;
    avoidance.adaptiveDivs = presets[settings.samples][0];
    avoidance.adaptiveRings = presets[settings.samples][1];
    avoidance.adaptiveDepth = presets[settings.samples][2];
    made->crowd.setObstacleAvoidanceParams(0, &avoidance);
    made->params.radius = AGENT_RADIUS;
    made->params.height = AGENT_HEIGHT;
    made->params.maxAcceleration = settings.acceleration;
    made->params.maxSpeed = settings.speed;
    made->params.collisionQueryRange = settings.range;
    made->params.pathOptimizationRange = 30 * AGENT_RADIUS;
    made->params.separationWeight = 2;
    made->params.updateFlags = static_cast<unsigned char>(settings.flags);
    return made;
}

void herd_destroy(herd *agents) {
    delete agents;
}

// Its own queue searches 100 nodes a tick, and would keep 2,000 agents waiting for minutes. So each is given its path.
void herd_add(herd *agents, vxs_point at, uint32_t polygon, vxs_point target, uint32_t target_polygon) {
    const float_segment ends = to_floats({at, target});
    const int index = agents->crowd.addAgent(ends.from, &agents->params);
    if (index < 0 || !agents->crowd.requestMoveTarget(index, target_polygon, ends.to))
        die("Detour failed to add an agent");
    dtCrowdAgent *agent = agents->crowd.getEditableAgent(index);
    dtPolyRef corridor[herd::most_polygons - 1];
    int count = 0;
    if (agent->corridor.getFirstPoly() == polygon &&
        agents->query.findPath(polygon, target_polygon, ends.from, ends.to, agents->crowd.getFilter(0), corridor,
                               &count, COUNT_OF(corridor)) == DT_SUCCESS) {
        agent->corridor.setCorridor(ends.to, corridor, count);
        agent->targetState = DT_CROWDAGENT_TARGET_VALID;
    }
}

void herd_tick(herd *agents, double seconds) {
    agents->crowd.update(static_cast<float>(seconds), nullptr);
}

vxs_point herd_position(herd *agents, int index) {
    const float *at = agents->crowd.getAgent(index)->npos;
    return {at[0], at[1], at[2]};
}
