// A scene's meshes as one list of triangles, for the page to lay over the spans.
#ifndef STUDIO_TRIANGLES_H
#define STUDIO_TRIANGLES_H

#include "service/basics.h"
#include "voxspan/bake.h"

enum { TRIANGLES_MAX = 1 << 22 };

/// Little-endian: u32 version 1, u32 0, u32 vertex count, u32 index count, an origin of three f64, three f32 from the
/// origin for each vertex, and u32 indices. They are placed, in the world's frame, and wound back where a placing
/// mirrors. NULL if there are more than TRIANGLES_MAX. The meshes have `positions64`, `indices` and `transform`.
blob *triangles_pack(const vxs_geometry *geometry);

#endif
