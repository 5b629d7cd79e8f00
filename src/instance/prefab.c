#include "instance/prefab.h"

#include "bake/soup.h"
#include "base/hash.h"
#include "base/jobs.h"
#include "base/options.h"
#include "base/status.h"
#include "instance/palette.h"

enum { TRIANGLE_LIMIT = 1 << 20 };

static void transform_corner(const vxs_mesh *mesh, size_t vertex, double *corner) {
    const vxsi_reals at = vxsi_mesh_position(mesh, vertex);
    for (int axis = 0; axis < 3; axis++) {
        const double *row = mesh->transform ? mesh->transform + 4 * axis : NULL;
        corner[axis] = row ? row[0] * at[0] + row[1] * at[1] + row[2] * at[2] + row[3] : at[axis];
    }
}

static void copy_triangles(const vxsi_soup *soup, double *corners, uint16_t *materials) {
    for (const vxsi_placed_mesh *mesh = soup->meshes; mesh < soup->meshes + soup->mesh_count; mesh++) {
        for (uint32_t triangle = 0; triangle < mesh->source.triangle_count; triangle++) {
            for (uint32_t corner = 0; corner < 3; corner++, corners += 3)
                transform_corner(&mesh->source,
                                 vxsi_mesh_vertex(&mesh->source, triangle, mesh->mirrored ? (3 - corner) % 3 : corner),
                                 corners);
            *materials++ = soup->material_ranks[vxsi_mesh_material(&mesh->source, triangle)];
        }
    }
}

static uint64_t hash_prefab(const vxs_prefab *prefab) {
    const vxs_mesh *mesh = &prefab->mesh;
    uint64_t hash = XXH3_64bits_withSeed(mesh->positions64, sizeof(double[3]) * mesh->vertex_count, prefab->is_hollow);
    hash = XXH3_64bits_withSeed(mesh->materials, mesh->triangle_count * sizeof *mesh->materials, hash);
    for (uint32_t index = 0; index < prefab->material_count; index++)
        hash = vxsi_hash_mix(hash, vxsi_hash_name(prefab->materials[index].name, prefab->materials[index].flags));
    return hash;
}

static vxs_prefab *make_prefab(const vxs_allocator *allocator, const vxsi_soup *soup, bool is_hollow) {
    const uint32_t triangles = (uint32_t)soup->triangle_count;
    const size_t corner_bytes = triangles * sizeof(double[3][3]);
    const size_t material_bytes = vxsi_materials_bytes(soup->materials, soup->material_count);
    vxs_prefab *prefab =
        vxsi_allocate(allocator, sizeof *prefab + corner_bytes + triangles * sizeof(uint32_t) + material_bytes, 1);
    if (!prefab)
        return NULL;
    double *corners = (double *)(prefab + 1);
    vxs_material *materials = (vxs_material *)(corners + (size_t)triangles * 9);
    uint16_t *ranks = (uint16_t *)((char *)materials + material_bytes + material_bytes % 2);
    vxsi_materials_copy(soup->materials, soup->material_count, materials);
    copy_triangles(soup, corners, ranks);
    *prefab = (vxs_prefab){
        .count = {1},
        .allocator = *allocator,
        .mesh = {.positions64 = corners,
                 .materials = ranks,
                 .name = "prefab",
                 .vertex_count = 3 * triangles,
                 .triangle_count = triangles},
        .materials = materials,
        .material_count = soup->material_count,
        .is_hollow = is_hollow,
    };
    prefab->hash = hash_prefab(prefab);
    return prefab;
}

static vxs_status check_soup(const vxsi_soup *soup, vxs_error *error) {
    if (soup->triangle_count == 0)
        return vxsi_fail(error, VXS_INVALID, "a prefab needs a triangle");
    if (soup->triangle_count > TRIANGLE_LIMIT)
        return vxsi_fail(error, VXS_TOO_LARGE, "a prefab may have at most %d triangles", TRIANGLE_LIMIT);
    if (soup->material_count > VXSI_PALETTE_LIMIT)
        return vxsi_fail(error, VXS_TOO_LARGE, "a prefab may have at most %d materials", VXSI_PALETTE_LIMIT);
    return vxsi_soup_find_fault(soup, 0, error);
}

vxs_status vxs_prefab_create(const vxs_geometry *geometry, const vxs_prefab_options *options,
                             const vxs_runtime *runtime, vxs_prefab **prefab, vxs_error *error) {
    *prefab = NULL;
    vxs_prefab_options known = {0};
    if (!vxsi_options_read(&known, sizeof known, options))
        return vxsi_fail(error, VXS_INVALID, "options.size must be sizeof(vxs_prefab_options)");
    vxs_runtime lent;
    vxs_status status = vxsi_runtime_read(runtime, &lent, error);
    if (status != VXS_OK)
        return status;
    vxsi_soup soup;
    vxsi_grid any; // A prefab has no grid until it is placed.
    vxsi_grid_make(1, 1, VXSI_TILE_SIDE, VXS_FRAME_GLTF, &any, NULL);
    status = vxsi_soup_read(&lent.allocator, geometry, &any, 1, &soup, error);
    if (status == VXS_OK)
        status = check_soup(&soup, error);
    if (status == VXS_OK) {
        *prefab = make_prefab(&lent.allocator, &soup, known.hollow);
        status = *prefab ? VXS_OK : vxsi_fail_plainly(error, VXS_NO_MEMORY);
    }
    vxsi_soup_release(&lent.allocator, &soup);
    return status;
}

void vxs_prefab_destroy(vxs_prefab *prefab) {
    if (!prefab || !vxsi_count_drop(&prefab->count))
        return;
    const vxs_allocator allocator = prefab->allocator;
    vxsi_release(&allocator, prefab);
}

vxs_status vxsi_prefab_bake(const vxs_allocator *allocator, const vxsi_grid *grid, const vxs_prefab *prefab,
                            vxs_point at, vxsi_turn turn, vxsi_stamp *stamp, vxs_error *error) {
    const double sine = (double)vxsi_turn_sine(turn) / VXSI_TRIG_ONE;
    const double cosine = (double)vxsi_turn_cosine(turn) / VXSI_TRIG_ONE;
    const double about_y[] = {cosine, 0, sine, at.x, 0, 1, 0, at.y, -sine, 0, cosine, at.z};
    const double about_z[] = {cosine, sine, 0, at.x, -sine, cosine, 0, at.z, 0, 0, 1, at.y};
    vxs_mesh mesh = prefab->mesh;
    mesh.transform = grid->is_z_up ? about_z : about_y;
    const vxs_geometry geometry = {&mesh, prefab->materials, 1, prefab->material_count};
    const vxs_status status = vxsi_stamp_bake(allocator, grid, &geometry, VXSI_STAMP_CELLS_LIMIT, stamp, error);
    if (status == VXS_OK && !prefab->is_hollow && !vxsi_stamp_fill(allocator, stamp))
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    return status;
}
