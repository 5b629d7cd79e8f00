#include "peers/embree.h"

#include <embree3/rtcore.h>
#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "harness/support.h"

struct bvh {
    RTCDevice device;
    RTCScene scene;
    const triangles *mesh;
    atomic_long bytes;
};

static bool count_bytes(void *user, ssize_t bytes, bool after) {
    (void)after;
    ((bvh *)user)->bytes += bytes;
    return true;
}

static void fill_buffer(RTCGeometry geometry, enum RTCBufferType type, enum RTCFormat format, const void *items,
                        size_t count) {
    const size_t stride = 3 * sizeof(float);
    void *buffer = rtcSetNewGeometryBuffer(geometry, type, 0, format, stride, count);
    if (!buffer)
        die("Embree failed to allocate a mesh");
    memcpy(buffer, items, count * stride);
}

bvh *bvh_build(const triangles *mesh, bvh_settings settings) {
    bvh *tree = allocate(1, sizeof *tree);
    tree->mesh = mesh;
    tree->device = rtcNewDevice("threads=1");
    if (!tree->device)
        die("Embree failed to start");
    rtcSetDeviceMemoryMonitorFunction(tree->device, count_bytes, tree);
    RTCGeometry geometry = rtcNewGeometry(tree->device, RTC_GEOMETRY_TYPE_TRIANGLE);
    fill_buffer(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, mesh->positions, mesh->vertex_count);
    fill_buffer(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, mesh->indices, mesh->count);
    if (!settings.compact)
        tree->bytes = 0;
    rtcCommitGeometry(geometry);

    tree->scene = rtcNewScene(tree->device);
    rtcSetSceneBuildQuality(tree->scene, (enum RTCBuildQuality)settings.quality);
    rtcSetSceneFlags(tree->scene, settings.compact ? RTC_SCENE_FLAG_COMPACT : RTC_SCENE_FLAG_NONE);
    rtcAttachGeometry(tree->scene, geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(tree->scene);
    if (rtcGetDeviceError(tree->device) != RTC_ERROR_NONE)
        die("Embree failed to build its tree");
    return tree;
}

void bvh_destroy(bvh *tree) {
    if (!tree)
        return;
    rtcReleaseScene(tree->scene);
    rtcReleaseDevice(tree->device);
    free(tree);
}

size_t bvh_bytes(const bvh *tree) {
    return (size_t)tree->bytes;
}

float bvh_cast(const bvh *tree, const float_segment *ray) {
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    struct RTCRayHit cast;
    cast.ray = (struct RTCRay){
        .org_x = ray->from[0],
        .org_y = ray->from[1],
        .org_z = ray->from[2],
        .dir_x = ray->to[0] - ray->from[0],
        .dir_y = ray->to[1] - ray->from[1],
        .dir_z = ray->to[2] - ray->from[2],
        .tfar = 1,
        .mask = UINT32_MAX,
    };
    cast.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    rtcIntersect1(tree->scene, &context, &cast);
    return cast.hit.geomID == RTC_INVALID_GEOMETRY_ID ? INFINITY : cast.ray.tfar;
}

typedef struct nearness {
    const triangles *mesh;
    bool found;
} nearness;

static bool visit_triangle(struct RTCPointQueryFunctionArguments *arguments) {
    nearness *search = arguments->userPtr;
    const struct RTCPointQuery *query = arguments->query;
    const double at[3] = {query->x, query->y, query->z};
    const uint32_t *corners = search->mesh->indices + 3 * (size_t)arguments->primID;
    double a[3], u[3], v[3];
    for (size_t axis = 0; axis < 3; axis++) {
        double offsets[3];
        for (size_t i = 0; i < 3; i++)
            offsets[i] = search->mesh->positions[3 * (size_t)corners[i] + axis] - at[axis];
        if (fmin(offsets[0], fmin(offsets[1], offsets[2])) > query->radius ||
            fmax(offsets[0], fmax(offsets[1], offsets[2])) < -query->radius)
            return false;
        a[axis] = offsets[0];
        u[axis] = offsets[1] - offsets[0];
        v[axis] = offsets[2] - offsets[0];
    }
    double x = u[1] * v[2] - u[2] * v[1], y = u[2] * v[0] - u[0] * v[2], z = u[0] * v[1] - u[1] * v[0];
    search->found |= fabs(a[0] * x + a[1] * y + a[2] * z) <= query->radius * sqrt(x * x + y * y + z * z);
    return false;
}

bool bvh_is_near(const bvh *tree, vxs_point at, float distance) {
    struct RTCPointQuery query = {.x = (float)at.x, .y = (float)at.y, .z = (float)at.z, .radius = distance};
    struct RTCPointQueryContext context;
    rtcInitPointQueryContext(&context);
    nearness search = {tree->mesh, false};
    rtcPointQuery(tree->scene, &query, &context, visit_triangle, &search);
    return search.found;
}
