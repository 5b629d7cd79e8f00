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

typedef struct weld {
    uint32_t *newest;
    vxsi_twin *twins;
    vxs_vertex *vertices;
    uint32_t count;
    uint32_t first; ///< The vertices before it face other ways, and need no search.
} weld;

/// Finds or adds the vertex at `place`, which holds x, y and z in a byte each. It is otherwise like `model`.
VXSI_INLINE uint32_t share_vertex(weld *mesh, uint32_t place, const vxs_vertex *model, uint32_t shade) {
    const int32_t x = place & 0xff, y = place >> 8 & 0xff, z = (int32_t)(place >> 16);
    const uint16_t corner = (uint16_t)(x + CORNERS * (y + CORNERS * z));
    const uint16_t look = (uint16_t)(model->materials[0] | shade << 8);
    const uint32_t newest = mesh->newest[corner];
    for (uint32_t at = newest; at > mesh->first; at = mesh->twins[at - 1].older)
        if (mesh->twins[at - 1].look == look)
            return at - 1;
    vxs_vertex *vertex = &mesh->vertices[mesh->count];
    *vertex = *model;
    vertex->position[0] = (float)x;
    vertex->position[1] = (float)y;
    vertex->position[2] = (float)z;
    vertex->light = (uint8_t)(255 - LIGHT_STEP * shade);
    mesh->twins[mesh->count] = (vxsi_twin){newest, corner, look};
    mesh->newest[corner] = ++mesh->count;
    return mesh->count - 1;
}

VXSI_INLINE void add_quad(weld *mesh, vxs_quad quad, bool with_normals, uint32_t *indices) {
    // By whether the corners' order is turned over, and by the diagonal. Corner 1 is along the width, 2 the height.
    static const uint8_t orders[2][2][6] = {{{0, 1, 3, 0, 3, 2}, {1, 3, 2, 1, 2, 0}},
                                            {{0, 3, 1, 0, 2, 3}, {1, 2, 3, 1, 0, 2}}};
    const uint32_t axis = quad.face / 2, side = quad.face % 2;
    const uint32_t least = (quad.x | quad.y << 8 | quad.z << 16) + (side << 8 * axis);
    const uint32_t along = (uint32_t)quad.width << 8 * width_axes[axis];
    const uint32_t across = (uint32_t)quad.height << 8 * height_axes[axis];
    static const vxs_vertex models[7] = {{.normal = {-127, 0, 0}}, {.normal = {127, 0, 0}},  {.normal = {0, -127, 0}},
                                         {.normal = {0, 127, 0}},  {.normal = {0, 0, -127}}, {.normal = {0, 0, 127}}};
    vxs_vertex model = models[with_normals ? quad.face : 6];
    model.materials[0] = model.materials[1] = quad.material;
    uint32_t vertices[4], shades[4];
#pragma GCC unroll 4
    for (uint32_t corner = 0; corner < 4; corner++) {
        const uint32_t place = least + (corner & 1) * along + (corner >> 1) * across;
        shades[corner] = quad.shade >> 2 * corner & 3;
        vertices[corner] = share_vertex(mesh, place, &model, shades[corner]);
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
    weld mesh = {mesher->corners->newest, mesher->twins.items, mesher->vertices.items, 0, 0};
    for (size_t at = 0; at < count; at++) {
        if (with_normals && at > 0 && quads->quads[at].face != quads->quads[at - 1].face)
            mesh.first = mesh.count;
        add_quad(&mesh, quads->quads[at], with_normals, mesher->indices.items + 6 * at);
    }
    for (uint32_t at = 0; at < mesh.count; at++)
        mesh.newest[mesh.twins[at].corner] = 0;
    *surface =
        (vxs_surface){mesh.vertices, mesher->indices.items, mesh.count, 6 * quads->count, 6 * quads->opaque_count};
    return VXS_OK;
}
