// All of a volume's or a planet's meshes as one, with equal vertices welded, ready to be written.
#ifndef VXSI_EXPORT_SKIN_H
#define VXSI_EXPORT_SKIN_H

#include "list.h"
#include "voxspan/host.h"

/// What a file does not tell apart is zero. It has no padding, so that it is compared as bytes.
typedef struct vxsi_skin_vertex {
    double position[3]; ///< In voxels.
    int8_t normal[3];
    uint8_t light, materials[2], blend, tint;
} vxsi_skin_vertex;

typedef struct vxsi_skin_pool {
    vxsi_list vertices;
    uint32_t *slots; ///< 1 more than an index, or 0.
    size_t slot_count;
} vxsi_skin_pool;

typedef struct vxsi_skin_triangle {
    uint32_t vertices[3], normals[3];
} vxsi_skin_triangle;

typedef struct vxsi_skin {
    const vxs_palette *palette;
    vxs_point origin;
    double scale;
    bool has_colours;       ///< On its vertices.
    bool has_normals_apart; ///< They are in `normals`, and not on the vertices.
    vxs_progress progress;
    const char *name;
    const vxs_palette *accents; ///< What a vertex's tint leads to. May be NULL.
    const double *focus;        ///< The position near which floats are to be finest. NULL: the first vertex's.
    vxs_extent bounds;          ///< Of the volume, and
    double share;               ///< how much of them is meshed.
    vxsi_skin_pool vertices, normals;
    vxsi_list triangles[256]; ///< By material.
    uint64_t triangle_count;
    vxs_status status; ///< Why gathering stopped.
} vxsi_skin;

/// Fails at once if so many solid voxels, whatever their shape, have too many triangles in that `vxs_mesh_style`.
vxs_status vxsi_skin_expect(double voxels, uint32_t style, vxs_error *error);

/// For a skin that is zero but for the fields before `bounds`. Free it, also after a failure. Names no file.
vxs_status vxsi_skin_gather(vxsi_skin *skin, const vxs_volume *volume, const vxs_remesh_options *options,
                            vxs_error *error);

/// Welds one triangle in, or sets the skin's status.
void vxsi_skin_add(vxsi_skin *skin, const vxsi_skin_vertex corners[3]);

void vxsi_skin_free(vxsi_skin *skin);

/// Of length 1.
void vxsi_skin_get_normal(const vxsi_skin_vertex *vertex, double normal[3]);

/// Blended and shaded, in sRGB, from 0 to 1.
void vxsi_skin_get_colour(const vxsi_skin *skin, const vxsi_skin_vertex *vertex, double colour[3]);

/// Fails if writing it to `path` would replace an MTL file of the user's. That is best known before it is gathered.
vxs_status vxsi_skin_check_library(const vxsi_skin *skin, const char *path, vxs_error *error);

vxs_status vxsi_skin_write_obj(const vxsi_skin *skin, const char *path, vxs_error *error);
vxs_status vxsi_skin_write_glb(const vxsi_skin *skin, const char *path, vxs_error *error);

#endif
