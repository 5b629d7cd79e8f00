#include "export/skin.h"

#include "message.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { MOST_TRIANGLES = 1 << 25 };

static uint32_t *find_slot(const vxsi_skin_pool *pool, const vxsi_skin_vertex *vertex) {
    const vxsi_skin_vertex *known = pool->vertices.items;
    for (size_t at = (size_t)XXH3_64bits(vertex, sizeof *vertex);; at++) {
        uint32_t *slot = &pool->slots[at & (pool->slot_count - 1)];
        if (!*slot || !memcmp((const void *)&known[*slot - 1], (const void *)vertex, sizeof *vertex))
            return slot;
    }
}

static bool grow(vxsi_skin_pool *pool) {
    const size_t count = pool->slot_count ? 2 * pool->slot_count : 1024;
    uint32_t *slots = calloc(count, sizeof *slots);
    if (!slots)
        return false;
    free(pool->slots);
    pool->slots = slots;
    pool->slot_count = count;
    for (uint32_t index = 0; index < pool->vertices.count; index++)
        *find_slot(pool, (const vxsi_skin_vertex *)pool->vertices.items + index) = index + 1;
    return true;
}

static bool weld(vxsi_skin_pool *pool, const vxsi_skin_vertex *vertex, uint32_t *index) {
    if (2 * pool->vertices.count >= pool->slot_count && !grow(pool))
        return false;
    uint32_t *slot = find_slot(pool, vertex);
    if (!*slot) {
        vxsi_skin_vertex *room = vxsi_list_extend(&pool->vertices, 1, sizeof *room);
        if (!room)
            return false;
        *room = *vertex;
        *slot = (uint32_t)pool->vertices.count;
    }
    *index = *slot - 1;
    return true;
}

static bool add_corner(vxsi_skin *skin, const vxsi_skin_vertex *from, vxsi_skin_triangle *triangle, int corner) {
    vxsi_skin_vertex normal = {0}, vertex = skin->has_colours ? *from : normal;
    memcpy(vertex.position, from->position, sizeof from->position);
    memset(vertex.normal, 0, sizeof vertex.normal);
    memcpy((skin->has_normals_apart ? &normal : &vertex)->normal, from->normal, sizeof from->normal);
    return weld(&skin->vertices, &vertex, &triangle->vertices[corner]) &&
           (!skin->has_normals_apart || weld(&skin->normals, &normal, &triangle->normals[corner]));
}

static bool add_triangle(vxsi_skin *skin, const vxsi_skin_vertex corners[3]) {
    vxsi_skin_triangle own = {0};
    uint8_t materials[3];
    for (int corner = 0; corner < 3; corner++) {
        materials[corner] = corners[corner].materials[0];
        if (!add_corner(skin, &corners[corner], &own, corner))
            return false;
    }
    if (own.vertices[0] == own.vertices[1] || own.vertices[1] == own.vertices[2] || own.vertices[2] == own.vertices[0])
        return true;
    vxsi_list *list = &skin->triangles[materials[materials[1] == materials[2]]];
    vxsi_skin_triangle *room = vxsi_list_extend(list, 1, sizeof *room);
    if (room)
        *room = own;
    skin->triangle_count++;
    return room;
}

void vxsi_skin_add(vxsi_skin *skin, const vxsi_skin_vertex corners[3]) {
    if (skin->triangle_count == MOST_TRIANGLES)
        skin->status = VXS_TOO_LARGE;
    else if (!add_triangle(skin, corners))
        skin->status = VXS_NO_MEMORY;
}

static vxsi_skin_vertex corner_of(const vxs_chunk *chunk, uint32_t index) {
    const vxs_vertex *from = &chunk->surface.vertices[chunk->surface.indices[index]];
    const vxs_coord origin = chunk->origin;
    return (vxsi_skin_vertex){{origin.x + (double)from->position[0], origin.y + (double)from->position[1],
                               origin.z + (double)from->position[2]},
                              {from->normal[0], from->normal[1], from->normal[2]},
                              from->light,
                              {from->materials[0], from->materials[1]},
                              from->blend,
                              0};
}

static double shared_voxels(vxs_extent box, vxs_coord min, double side) {
    return fmax(0, fmin(box.max.x, min.x + side) - fmax(box.min.x, min.x)) *
           fmax(0, fmin(box.max.y, min.y + side) - fmax(box.min.y, min.y)) *
           fmax(0, fmin(box.max.z, min.z + side) - fmax(box.min.z, min.z));
}

/// Chunks come in the order of an octree: at each of its levels, the earlier octants are done.
static double share_before(vxs_extent bounds, vxs_coord chunk) {
    const int32_t top = 2 * VXS_VOLUME_REACH;
    const vxs_coord least = {-top, -top, -top}, at = {chunk.x + top, chunk.y + top, chunk.z + top};
    double done = 0;
    for (int32_t side = VXS_VOLUME_REGION; side <= top; side *= 2) {
        const vxs_coord min = {(at.x & -2 * side) - top, (at.y & -2 * side) - top, (at.z & -2 * side) - top};
        const int32_t own = !!(at.x & side) + 2 * !!(at.y & side) + 4 * !!(at.z & side);
        for (int32_t octant = 0; octant < own; octant++)
            done += shared_voxels(bounds,
                                  (vxs_coord){min.x + (octant & 1) * side, min.y + (octant >> 1 & 1) * side,
                                              min.z + (octant >> 2) * side},
                                  side);
    }
    return done / fmax(1, shared_voxels(bounds, least, 2.0 * top));
}

static void report_share(vxsi_skin *skin, double share) {
    const double meshing = 0.7; // The rest is for writing.
    skin->share = fmin(fmax(skin->share, share), 1);
    if (!skin->progress.report(skin->progress.user, meshing * skin->share))
        skin->status = VXS_CANCELLED;
}

static bool add_chunk(void *user, const vxs_chunk *chunk) {
    vxsi_skin *skin = user;
    if (skin->progress.report)
        report_share(skin, share_before(skin->bounds, chunk->origin));
    for (uint32_t first = 0; !skin->status && first < chunk->surface.index_count; first += 3)
        vxsi_skin_add(skin, (vxsi_skin_vertex[]){corner_of(chunk, first), corner_of(chunk, first + 1),
                                                 corner_of(chunk, first + 2)});
    return !skin->status;
}

static vxs_status fail_for_size(vxs_error *error) {
    return vxsi_fail_file(error, VXS_TOO_LARGE, NULL, "the mesh has over %d triangles; choose a coarser level",
                          MOST_TRIANGLES);
}

vxs_status vxsi_skin_expect(double voxels, uint32_t style, vxs_error *error) {
    // No shape shows fewer faces than a cube. A quad merges a region's side at most, and a smooth surface nothing.
    const double side = cbrt(voxels), faces = 6 * side * side;
    const double least = style == VXS_MESH_CUBES ? 2 * faces / (VXS_VOLUME_REGION * VXS_VOLUME_REGION) : faces;
    return least > MOST_TRIANGLES ? fail_for_size(error) : VXS_OK;
}

vxs_status vxsi_skin_gather(vxsi_skin *skin, const vxs_volume *volume, const vxs_remesh_options *options,
                            vxs_error *error) {
    const vxs_volume_info info = vxs_volume_get_info(volume);
    skin->bounds = info.bounds;
    vxs_status status = vxsi_skin_expect((double)info.voxels, options->style, error);
    status = status ? status : vxs_volume_mesh(volume, options, add_chunk, skin, error);
    if (!status && skin->progress.report)
        report_share(skin, 1);
    if (skin->status == VXS_TOO_LARGE)
        return fail_for_size(error);
    if (skin->status)
        return vxsi_fail_file(error, skin->status, NULL, "%s", vxs_status_name(skin->status));
    if (!status && !skin->triangle_count)
        return vxsi_fail_file(error, VXS_INVALID, NULL, "there is nothing to mesh: no voxel is solid at this level");
    return status;
}

void vxsi_skin_free(vxsi_skin *skin) {
    free(skin->vertices.vertices.items);
    free(skin->vertices.slots);
    free(skin->normals.vertices.items);
    free(skin->normals.slots);
    for (int material = 0; material < 256; material++)
        free(skin->triangles[material].items);
}

void vxsi_skin_get_normal(const vxsi_skin_vertex *vertex, double normal[3]) {
    const int8_t *own = vertex->normal;
    const double length = sqrt(own[0] * own[0] + own[1] * own[1] + own[2] * own[2]);
    for (int axis = 0; axis < 3; axis++)
        normal[axis] = length > 0 ? own[axis] / length : axis == 1;
}

static double blend_part(const vxs_palette *palette, const vxsi_skin_vertex *vertex, int part) {
    return palette->swatches[vertex->materials[0]].rgba[part] * (255 - vertex->blend) +
           palette->swatches[vertex->materials[1]].rgba[part] * vertex->blend;
}

void vxsi_skin_get_colour(const vxsi_skin *skin, const vxsi_skin_vertex *vertex, double colour[3]) {
    const double shade = sqrt(vertex->light / 255.0); // Light is linear, and sRGB is close to its root.
    for (int part = 0; part < 3; part++) {
        const double plain = blend_part(skin->palette, vertex, part);
        const double accent = skin->accents ? blend_part(skin->accents, vertex, part) : plain;
        colour[part] = shade * (plain + (accent - plain) * vertex->tint / 255) / (255 * 255);
    }
}
