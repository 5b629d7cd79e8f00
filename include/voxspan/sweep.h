/// Swept bodies and overlap tests against the spans, for skills and cameras. No call here allocates or locks.
/// Each reads what its query does: an instance's objects, and the gates that are shut to the query's factions.
#ifndef VOXSPAN_SWEEP_H
#define VOXSPAN_SWEEP_H

#include "voxspan/query.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum vxs_probe_kind {
    VXS_PROBE_SPHERE = 0,   ///< Of `radius`. Its position is its centre.
    VXS_PROBE_CYLINDER = 1, ///< Upright, of `radius` and `height`. Its position is the middle of its bottom.
    VXS_PROBE_BOX = 2,      ///< Of `width`, `height`, `depth` and `yaw`. Its position is the middle of its bottom.
} vxs_probe_kind;

/// A shape to test with. The sizes that its kind uses are metres, above 0; the others are ignored.
/// A radius is at most 1,024 cells, a width or depth 2,048 cells, and a height 2^22 steps.
typedef struct vxs_probe {
    uint32_t size; ///< sizeof(vxs_probe)
    uint32_t kind; ///< A `vxs_probe_kind`.
    double radius;
    double height;
    double width, depth; ///< Along x and z, before it is turned.
    double yaw;          ///< Degrees about its upright axis: 90 takes +x to -z.
} vxs_probe;

typedef struct vxs_sweep {
    vxs_point point;   ///< How far the probe got. It overlaps nothing there, unless `inside`.
    vxs_point normal;  ///< Of length 1, from the solid toward the probe. Zero unless `hit`, and if `inside`.
    double distance;   ///< Metres from the start to `point`.
    uint32_t material; ///< Of the span or gate that was hit.
    uint8_t layer;     ///< Its `vxs_layer`; 0 unless `hit`.
    bool hit;          ///< If false, `point` is the end.
    bool inside;       ///< It overlaps a solid at the start, and `point` is the start.
} vxs_sweep;

/// Moves `probe` straight from `from` toward `to`, until it would enter a span or shut gate of one of the layers in
/// `blocked_by` (0: ground and air walls). Touching is not entering, so it slides along a floor or a wall.
/// Returns VXS_OK for hit and miss alike. Returns VXS_NOT_LOADED if it first meets a region that is not loaded, which
/// `vxs_query_get_missing_region` names, and VXS_INVALID with a `vxs_query_get_cause`; `sweep` is then all zero.
VXS_API vxs_status vxs_sweep_cast(vxs_query *query, const vxs_probe *probe, vxs_point from, vxs_point to,
                                  uint32_t blocked_by, vxs_sweep *sweep);

/// Says whether a sweep from `at` would start `inside`, without describing the solid. It fails as that sweep would.
VXS_API vxs_status vxs_overlap_check(vxs_query *query, const vxs_probe *probe, vxs_point at, uint32_t blocked_by,
                                     bool *overlaps);

#ifdef __cplusplus
}
#endif
#endif
