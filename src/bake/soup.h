// The caller's geometry, checked, and its triangles snapped to the bake's fine grid.
#ifndef VXSI_SOUP_H
#define VXSI_SOUP_H

#include "bake/lanes.h"
#include "bake/slope.h"
#include "voxspan/bake.h"
#include "world/grid.h"

#include <string.h>

enum {
    VXSI_SNAP_CELL = 256, // Snapped units in a cell,
    VXSI_SNAP_STEP = 16,  // and in a height step.
};

/// A mesh with its transform, the scale and the grid folded into one map to snapped units.
typedef struct vxsi_placed_mesh {
    vxs_mesh source;
    vxsi_reals axes[3], origin;
    vxsi_reals scale; // All that a mesh without a transform needs.
    uint64_t first;   // Its first triangle's number among all of the soup's.
    bool mirrored;
} vxsi_placed_mesh;

typedef struct vxsi_soup {
    vxsi_grid grid;
    vxsi_slopes slopes;
    vxsi_placed_mesh *meshes;
    vxs_material *materials;  // In the order of their names, each name once.
    uint16_t *material_ranks; // From the caller's index to one into `materials`.
    uint64_t triangle_count;
    uint32_t mesh_count, material_count, rank_count;
} vxsi_soup;

/// Each corner is x, y and z in whole snapped units, and a lane that means nothing.
typedef struct vxsi_triangle {
    vxsi_reals corners[3];
} vxsi_triangle;

/// For vxsi_slopes_make.
VXSI_INLINE double vxsi_snap_ratio(const vxsi_grid *grid) {
    return grid->height_step / VXSI_SNAP_STEP / (grid->cell / VXSI_SNAP_CELL);
}

/// Checks `options`, which may be NULL, and fills in the defaults.
vxs_status vxsi_bake_options_read(const vxs_bake_options *options, vxsi_grid *grid, double *scale, vxs_error *error);

/// Checks all but the triangles themselves. Release the soup even if this fails.
vxs_status vxsi_soup_read(const vxs_allocator *allocator, const vxs_geometry *geometry, const vxsi_grid *grid,
                          double scale, vxsi_soup *soup, vxs_error *error);
void vxsi_soup_release(const vxs_allocator *allocator, vxsi_soup *soup);

/// The mesh that holds a triangle, by its number in the scene.
uint32_t vxsi_soup_find_mesh(const vxsi_soup *soup, uint64_t triangle);

/// Says what is wrong with the first faulty triangle from that number on. VXS_OK if there is none.
vxs_status vxsi_soup_find_fault(const vxsi_soup *soup, uint64_t from, vxs_error *error);

VXSI_INLINE size_t vxsi_mesh_vertex(const vxs_mesh *mesh, uint32_t triangle, uint32_t corner) {
    size_t at = (size_t)triangle * 3 + corner;
    return mesh->indices ? mesh->indices[at] : at;
}

VXSI_INLINE uint32_t vxsi_mesh_material(const vxs_mesh *mesh, uint32_t triangle) {
    return mesh->materials ? mesh->materials[triangle] : mesh->material;
}

VXSI_INLINE vxsi_reals vxsi_mesh_position(const vxs_mesh *mesh, size_t vertex) {
    if (mesh->positions)
        return (vxsi_reals){mesh->positions[3 * vertex], mesh->positions[3 * vertex + 1],
                            mesh->positions[3 * vertex + 2]};
    return (vxsi_reals){mesh->positions64[3 * vertex], mesh->positions64[3 * vertex + 1],
                        mesh->positions64[3 * vertex + 2]};
}

/// As vxsi_mesh_position in one load, but with the next vertex's x last. There must be a next vertex.
VXSI_INLINE vxsi_reals vxsi_mesh_load(const vxs_mesh *mesh, size_t vertex) {
    vxsi_reals wide;
    if (mesh->positions) {
        vxsi_floats narrow;
        memcpy(&narrow, mesh->positions + 3 * vertex, sizeof narrow);
        return (vxsi_reals){narrow[0], narrow[1], narrow[2], narrow[3]};
    }
    memcpy(&wide, mesh->positions64 + 3 * vertex, sizeof wide);
    return wide;
}

VXSI_INLINE vxsi_reals vxsi_mesh_snap(const vxsi_placed_mesh *mesh, vxsi_reals at) {
    if (!mesh->source.transform)
        return vxsi_reals_round(at * mesh->scale);
    return vxsi_reals_round(mesh->axes[0] * at[0] + mesh->axes[1] * at[1] + mesh->axes[2] * at[2] + mesh->origin);
}

/// A triangle whose indices are in range, counter-clockwise from its front even if the mesh is mirrored.
VXSI_INLINE vxsi_triangle vxsi_mesh_triangle(const vxsi_placed_mesh *mesh, uint32_t triangle) {
    const vxs_mesh *source = &mesh->source;
    const size_t a = vxsi_mesh_vertex(source, triangle, 0), b = vxsi_mesh_vertex(source, triangle, 1),
                 c = vxsi_mesh_vertex(source, triangle, 2), last = source->vertex_count - 1;
    vxsi_triangle given;
    if (VXSI_UNLIKELY(a == last || b == last || c == last))
        given = (vxsi_triangle){
            {vxsi_mesh_position(source, a), vxsi_mesh_position(source, b), vxsi_mesh_position(source, c)}};
    else
        given = (vxsi_triangle){{vxsi_mesh_load(source, a), vxsi_mesh_load(source, b), vxsi_mesh_load(source, c)}};
    const vxsi_reals first = vxsi_mesh_snap(mesh, given.corners[0]), second = vxsi_mesh_snap(mesh, given.corners[1]),
                     third = vxsi_mesh_snap(mesh, given.corners[2]);
    if (mesh->source.transform && mesh->mirrored)
        return (vxsi_triangle){{first, third, second}};
    return (vxsi_triangle){{first, second, third}};
}

/// Set where a coordinate is a number, and leaves room for the cell or step behind a face.
VXSI_INLINE vxsi_mask vxsi_corner_in_reach(vxsi_reals corner) {
    const double plan = (VXSI_CELL_LIMIT - 1.0) * VXSI_SNAP_CELL, rise = (VXSI_HEIGHT_LIMIT - 1.0) * VXSI_SNAP_STEP;
    return (vxsi_mask)(vxsi_reals_abs(corner) <= (vxsi_reals){plan, rise, plan, 0});
}

#endif
