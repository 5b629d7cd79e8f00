/// A generated planet, and what players have dug and filled on it. See docs/planets.md.
/// A `vxs_point` here counts metres from its centre, with the north pole on +y, and latitude and longitude 0 on +z.
/// One thread edits a planet. Between edits any number may read it.
#ifndef VOXSPAN_PLANET_H
#define VOXSPAN_PLANET_H

#include "voxspan/solar.h"
#include "voxspan/sync.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct vxs_planet vxs_planet;

/// Generates nothing yet. Fails with VXS_INVALID, naming the field, or VXS_UNSUPPORTED for a newer generator.
/// `allocator` may be NULL.
VXS_API vxs_status vxs_planet_create(const vxs_planet_def *def, const vxs_allocator *allocator, vxs_planet **planet,
                                     vxs_error *error);

/// NULL is ignored.
VXS_API void vxs_planet_destroy(vxs_planet *planet);

/// It lives as long as the planet.
VXS_API const vxs_planet_def *vxs_planet_get_def(const vxs_planet *planet);

typedef struct vxs_planet_info {
    uint64_t hash;         ///< Of its description and its edits, in order.
    uint64_t revision;     ///< The number of edits.
    uint64_t memory_bytes; ///< Nearly all of it is theirs.
    double voxel;          ///< The mean width of a voxel: close to its height, which is 1 m.
    uint32_t side;         ///< Voxels along an edge of the cube.
    uint32_t levels;       ///< Of detail: at least seven. The last shows the whole planet.
} vxs_planet_info;

VXS_API vxs_planet_info vxs_planet_get_info(const vxs_planet *planet);

/// The point at a height over the planet's radius. Degrees; longitude 90 is on +x.
VXS_API vxs_point vxs_planet_locate(const vxs_planet *planet, double latitude, double longitude, double height);

/// Where a point is stored. The voxel that holds it is at these numbers, rounded down.
typedef struct vxs_cube_place {
    double u, v;   ///< Voxels across the face, from 0 to `vxs_planet_info.side`.
    double layer;  ///< Metres up. The generated ground keeps from 64 to 192, and edits from 4 to 248.
    uint32_t face; ///< 0 to 5.
} vxs_cube_place;

/// The centre itself, and a point that is not finite, count as under the north pole.
VXS_API vxs_cube_place vxs_planet_to_cube(const vxs_planet *planet, vxs_point point);

/// A place that is off its face is taken at the nearest edge.
VXS_API vxs_point vxs_planet_from_cube(const vxs_planet *planet, vxs_cube_place place);

/// Three directions of length 1, right-handed as x, y and z are.
typedef struct vxs_tangents {
    vxs_point right, up, back;
} vxs_tangents;

/// The frame at a point. With no `before`, `right` is east and `back` is south. No such rule is continuous at the poles
/// too, so pass a moving body's last frame as `before`: the result is that frame, tilted to here without any twist.
VXS_API vxs_tangents vxs_planet_find_tangents(vxs_point point, const vxs_tangents *before);

/// In metres a second squared. It fades with the square of the distance above the radius.
VXS_API vxs_point vxs_planet_get_gravity(const vxs_planet *planet, vxs_point point);

/// One thread's working memory for generating, a few megabytes. It serves any planet.
typedef struct vxs_generator vxs_generator;

/// `allocator` may be NULL.
VXS_API vxs_status vxs_generator_create(const vxs_allocator *allocator, vxs_generator **generator, vxs_error *error);
VXS_API void vxs_generator_destroy(vxs_generator *generator);

typedef struct vxs_planet_voxel {
    int8_t density;       ///< As a `vxs_voxel`'s.
    uint8_t materials[2]; ///< Both 0 in air.
    uint8_t blend;        ///< The share of the second, of 255.
    bool is_block;        ///< Near by it is drawn as a cube.
} vxs_planet_voxel;

/// Generates the voxel that holds a point, in some microseconds.
VXS_API vxs_status vxs_planet_get_voxel(const vxs_planet *planet, vxs_generator *generator, vxs_point point,
                                        vxs_planet_voxel *voxel, vxs_error *error);

/// Likewise finds the highest ground over or under a point, to a fraction of a voxel. It may be under the sea.
VXS_API vxs_status vxs_planet_find_ground(const vxs_planet *planet, vxs_generator *generator, vxs_point point,
                                          vxs_point *ground, vxs_error *error);

enum { VXS_PLANET_EDITS_MAX = 1 << 20 };

/// All that is within `radius` of the line from `from` to `to`. It is kept to 1/1,024 m.
typedef struct vxs_planet_edit {
    uint32_t size;      ///< sizeof(vxs_planet_edit)
    uint32_t material;  ///< To fill with. 0 digs.
    vxs_point from, to; ///< At most 64 m apart. For a ball they are the same.
    double radius;      ///< 0.5 to 64.
    uint32_t blocky;    ///< Not 0: it fills with cubes.
} vxs_planet_edit;

/// Digs or fills anywhere, and generates nothing. Fails with VXS_TOO_LARGE past VXS_PLANET_EDITS_MAX.
VXS_API vxs_status vxs_planet_edit_ground(vxs_planet *planet, const vxs_planet_edit *edit, vxs_error *error);

/// Passes the edits after revision `since` to `write`: a delta, which is also what a saved planet holds beside its
/// description.
VXS_API vxs_status vxs_planet_save_edits(const vxs_planet *planet, uint64_t since, vxs_writer *write, void *user,
                                         vxs_error *error);

/// Makes those edits of a delta that the planet lacks, or none. The bytes may come from anyone. Fails with VXS_CORRUPT,
/// VXS_UNSUPPORTED, and VXS_OUT_OF_STEP if it is another planet's, an earlier one is missing, or the two have drifted.
VXS_API vxs_status vxs_planet_apply(vxs_planet *planet, const void *delta, size_t size, vxs_error *error);

/// Passes the planet's file to `write`: its description and its edits.
VXS_API vxs_status vxs_planet_save(const vxs_planet *planet, vxs_writer *write, void *user, vxs_error *error);

/// The bytes may come from anyone. Also fails with VXS_CORRUPT or VXS_UNSUPPORTED. `allocator` may be NULL.
VXS_API vxs_status vxs_planet_load(const void *bytes, size_t size, const vxs_allocator *allocator, vxs_planet **planet,
                                   vxs_error *error);

#ifdef __cplusplus
}
#endif
#endif
