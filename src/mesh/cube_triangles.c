// Turns quads into triangles that share their vertices.
#include "base/status.h"
#include "mesh/mesher.h"

enum { CORNERS = VXS_VOLUME_REGION + 1, QUADS_MAX = 1 << 24, LIGHT_STEP = 50 };

/// For each corner of the region's voxels, 1 more than its newest vertex. All zero between calls.
struct vxsi_corner_scratch {
    uint32_t newest[CORNERS * CORNERS * CORNERS];
};

/// By the axis that a quad faces: those of its width and its height.
static const uint8_t width_axes[3] = {1, 0, 0}, height_axes[3] = {2, 2, 1};

static bool is_sound(const vxs_quad *quad) {
    const int at[3] = {quad->x, quad->y, quad->z}, axis = quad->face / 2;
    return axis < 3 && quad->width > 0 && quad->height > 0 && at[axis] < VXS_VOLUME_REGION &&
           at[width_axes[axis]] + quad->width <= VXS_VOLUME_REGION &&
           at[height_axes[axis]] + quad->height <= VXS_VOLUME_REGION;
}

/// Finds or adds the vertex at `place`, which holds x, y and z in a byte each. `face` is 6 for no normal.
VXSI_INLINE uint32_t share_vertex(vxs_mesher *mesher, uint32_t place, uint32_t face, uint8_t material, uint32_t shade) {
    static const int8_t normals[7][3] = {{-127, 0, 0}, {127, 0, 0},  {0, -127, 0},
                                         {0, 127, 0},  {0, 0, -127}, {0, 0, 127}};
    const uint32_t x = place & 0xff, y = place >> 8 & 0xff, z = place >> 16, corner = x + CORNERS * (y + CORNERS * z);
    const uint16_t look = (uint16_t)(material | face << 8 | shade << 11);
    uint32_t *newest = &mesher->corners->newest[corner];
    for (uint32_t at = *newest; at; at = mesher->twins.items[at - 1].older)
        if (mesher->twins.items[at - 1].look == look)
            return at - 1;
    const uint32_t index = (uint32_t)mesher->vertices.count++;
    mesher->twins.items[index] = (vxsi_twin){*newest, (uint16_t)corner, look};
    *newest = index + 1;
    mesher->vertices.items[index] = (vxs_vertex){
        .position = {(float)(int32_t)x, (float)(int32_t)y, (float)(int32_t)z},
        .normal = {normals[face][0], normals[face][1], normals[face][2]},
        .light = (uint8_t)(255 - LIGHT_STEP * shade),
        .materials = {material, material},
    };
    return index;
}

VXSI_INLINE void add_quad(vxs_mesher *mesher, vxs_quad quad, bool with_normals, uint32_t *indices) {
    // By whether the corners' order is turned over, and by the diagonal. Corner 1 is along the width, 2 the height.
    static const uint8_t orders[2][2][6] = {{{0, 1, 3, 0, 3, 2}, {1, 3, 2, 1, 2, 0}},
                                            {{0, 3, 1, 0, 2, 3}, {1, 2, 3, 1, 0, 2}}};
    const uint32_t axis = quad.face / 2, side = quad.face % 2;
    const uint32_t least = (quad.x | quad.y << 8 | quad.z << 16) + (side << 8 * axis);
    const uint32_t along = (uint32_t)quad.width << 8 * width_axes[axis];
    const uint32_t across = (uint32_t)quad.height << 8 * height_axes[axis];
    uint32_t vertices[4], shades[4];
    for (uint32_t corner = 0; corner < 4; corner++) {
        shades[corner] = quad.shade >> 2 * corner & 3;
        vertices[corner] = share_vertex(mesher, least + (corner & 1) * along + (corner >> 1) * across,
                                        with_normals ? quad.face : 6, quad.material, shades[corner]);
    }
    // The diagonal joins the lighter pair, so that a dark corner does not streak across the face.
    const uint8_t *order = orders[side == (axis == 1)][shades[0] + shades[3] > shades[1] + shades[2]];
    for (int at = 0; at < 6; at++)
        indices[at] = vertices[order[at]];
}

vxs_status vxs_quads_triangulate(vxs_mesher *mesher, const vxs_quads *quads, bool with_normals, vxs_surface *surface,
                                 vxs_error *error) {
    const vxs_allocator *allocator = &mesher->allocator;
    const size_t count = quads->count;
    *surface = (vxs_surface){0};
    if (count > QUADS_MAX)
        return vxsi_fail(error, VXS_TOO_LARGE, "%zu quads are more than the limit of %d", count, QUADS_MAX);
    if (quads->opaque_count > count)
        return vxsi_fail(error, VXS_INVALID, "%u of %zu quads cannot be opaque", quads->opaque_count, count);
    for (size_t at = 0; at < count; at++)
        if (!is_sound(&quads->quads[at]))
            return vxsi_fail(error, VXS_INVALID, "quad %zu is empty, faces no axis, or leaves its region", at);
    if (!mesher->corners)
        mesher->corners = vxsi_allocate_zeroed(allocator, 1, sizeof *mesher->corners);
    mesher->vertices.count = mesher->indices.count = 0;
    if (!mesher->corners || !vxsi_array_reserve(allocator, &mesher->vertices, 4 * count) ||
        !vxsi_array_reserve(allocator, &mesher->twins, 4 * count) ||
        !vxsi_array_reserve(allocator, &mesher->indices, 6 * count))
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    for (size_t at = 0; at < count; at++)
        add_quad(mesher, quads->quads[at], with_normals, mesher->indices.items + 6 * at);
    for (size_t at = 0; at < mesher->vertices.count; at++)
        mesher->corners->newest[mesher->twins.items[at].corner] = 0;
    *surface = (vxs_surface){mesher->vertices.items, mesher->indices.items, (uint32_t)mesher->vertices.count,
                             6 * quads->count, 6 * quads->opaque_count};
    return VXS_OK;
}
