#include "bake/soup.h"

#include "base/label.h"
#include "base/options.h"
#include "base/status.h"
#include "base/text.h"
#include "world/world.h"

#include <stdlib.h>

static vxsi_label label_mesh(const vxs_mesh *mesh, uint32_t index) {
    return vxsi_label_of("mesh", mesh->name, index);
}

/// Sorts the materials and joins those of one name. Returns how many are left.
static uint32_t join_materials(vxs_material *materials, uint32_t count) {
    qsort(materials, count, sizeof *materials, vxsi_materials_compare);
    uint32_t last = 0;
    for (uint32_t index = 1; index < count; index++) {
        if (vxsi_materials_compare(&materials[last], &materials[index]) == 0)
            materials[last].flags |= materials[index].flags;
        else
            materials[++last] = materials[index];
    }
    return last + 1;
}

static vxs_status read_materials(const vxs_allocator *allocator, const vxs_geometry *geometry, vxsi_soup *soup,
                                 vxs_error *error) {
    static const vxs_material fallback = {"default", 0};
    const vxs_material *given = geometry->material_count ? geometry->materials : &fallback;
    uint32_t count = soup->rank_count = geometry->material_count ? geometry->material_count : 1;
    for (uint32_t index = 0; index < count; index++)
        if (!given[index].name || !vxsi_text_is_sound(given[index].name, VXSI_NAME_LIMIT))
            return vxsi_fail(error, VXS_INVALID, "material %u needs a name of at most %d bytes of UTF-8", index,
                             VXSI_NAME_LIMIT);
    soup->materials = vxsi_allocate(allocator, count, sizeof *soup->materials);
    soup->material_ranks = vxsi_allocate(allocator, count, sizeof *soup->material_ranks);
    if (!soup->materials || !soup->material_ranks)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    memcpy(soup->materials, given, count * sizeof *given);
    soup->material_count = join_materials(soup->materials, count);
    if (soup->material_count > VXSI_MATERIAL_LIMIT)
        return vxsi_fail(error, VXS_INVALID, "the scene has %u materials, and a world holds at most %d",
                         soup->material_count, VXSI_MATERIAL_LIMIT);
    for (uint32_t index = 0; index < count; index++) {
        const vxs_material *found =
            bsearch(&given[index], soup->materials, soup->material_count, sizeof *given, vxsi_materials_compare);
        soup->material_ranks[index] = (uint16_t)(found - soup->materials);
    }
    return VXS_OK;
}

static const char *find_mesh_fault(const vxs_mesh *mesh) {
    if (mesh->triangle_count && !mesh->positions == !mesh->positions64)
        return "needs either positions or positions64";
    if (!mesh->indices && mesh->triangle_count > mesh->vertex_count / 3)
        return "has no indices, so it needs three vertices for each triangle";
    for (int entry = 0; mesh->transform && entry < 12; entry++)
        if (!__builtin_isfinite(mesh->transform[entry]))
            return "has a transform that is NaN or infinite";
    return NULL;
}

static void place_mesh(const vxsi_grid *grid, const vxs_mesh *mesh, const vxsi_reals *scale, vxsi_placed_mesh *placed) {
    static const double identity[12] = {[0] = 1, [5] = 1, [10] = 1};
    *placed = (vxsi_placed_mesh){.source = *mesh, .scale = *scale};
    if (!mesh->transform && !mesh->reversed && !grid->is_z_up)
        return;
    const double *x = placed->source.transform = mesh->transform ? mesh->transform : identity;
    const double *y = x + (grid->is_z_up ? 8 : 4), *z = x + (grid->is_z_up ? 4 : 8);
    for (int axis = 0; axis < 3; axis++)
        placed->axes[axis] = (vxsi_reals){x[axis], y[axis], z[axis], 0} * *scale;
    placed->origin = (vxsi_reals){x[3], y[3], z[3], 0} * *scale;
    double determinant =
        x[0] * (y[1] * z[2] - y[2] * z[1]) - x[1] * (y[0] * z[2] - y[2] * z[0]) + x[2] * (y[0] * z[1] - y[1] * z[0]);
    placed->mirrored = (determinant < 0) != (mesh->reversed != 0);
}

static vxs_status read_meshes(const vxs_allocator *allocator, const vxs_geometry *geometry, double scale,
                              vxsi_soup *soup, vxs_error *error) {
    double plan = scale * VXSI_SNAP_CELL / soup->grid.cell, rise = scale * VXSI_SNAP_STEP / soup->grid.height_step;
    const vxsi_reals units = {plan, rise, plan, 0};
    soup->meshes = vxsi_allocate(allocator, geometry->mesh_count, sizeof *soup->meshes);
    if (!soup->meshes)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    soup->mesh_count = geometry->mesh_count;
    for (uint32_t index = 0; index < geometry->mesh_count; index++) {
        const vxs_mesh *mesh = &geometry->meshes[index];
        const char *fault = find_mesh_fault(mesh);
        if (fault)
            return vxsi_fail(error, VXS_INVALID, "%s %s", label_mesh(mesh, index).text, fault);
        place_mesh(&soup->grid, mesh, &units, &soup->meshes[index]);
        soup->meshes[index].first = soup->triangle_count;
        soup->triangle_count += mesh->triangle_count;
    }
    return VXS_OK;
}

vxs_status vxsi_bake_options_read(const vxs_bake_options *options, vxsi_grid *grid, double *scale, vxs_error *error) {
    vxs_bake_options known = {0};
    if (!vxsi_options_read(&known, sizeof known, options))
        return vxsi_fail(error, VXS_INVALID, "options.size must be sizeof(vxs_bake_options)");
    if (!(known.scale >= 0 && __builtin_isfinite(known.scale)))
        return vxsi_fail(error, VXS_INVALID, "the scale must be a number above 0, not %g", known.scale);
    *scale = known.scale != 0 ? known.scale : 1;
    const double metre = vxs_frame_get_metre(known.frame);
    return vxsi_grid_make(known.cell != 0 ? known.cell : 0.25 * metre,
                          known.height_step != 0 ? known.height_step : 0.01 * metre, known.region ? known.region : 128,
                          known.frame, grid, error);
}

vxs_status vxsi_soup_read(const vxs_allocator *allocator, const vxs_geometry *geometry, const vxsi_grid *grid,
                          double scale, vxsi_soup *soup, vxs_error *error) {
    *soup = (vxsi_soup){.grid = *grid};
    if (!geometry || (geometry->mesh_count && !geometry->meshes) || (geometry->material_count && !geometry->materials))
        return vxsi_fail(error, VXS_INVALID, "the geometry, or an array that it counts, is NULL");
    vxsi_slopes_make(vxsi_snap_ratio(grid), &soup->slopes);
    const vxs_status status = read_materials(allocator, geometry, soup, error);
    return status == VXS_OK ? read_meshes(allocator, geometry, scale, soup, error) : status;
}

void vxsi_soup_release(const vxs_allocator *allocator, vxsi_soup *soup) {
    vxsi_release(allocator, soup->meshes);
    vxsi_release(allocator, soup->materials);
    vxsi_release(allocator, soup->material_ranks);
}

uint32_t vxsi_soup_find_mesh(const vxsi_soup *soup, uint64_t triangle) {
    uint32_t low = 0, high = soup->mesh_count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (soup->meshes[middle].first <= triangle)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static vxs_status check_corner(const vxsi_soup *soup, uint32_t mesh_index, uint32_t triangle, uint32_t corner,
                               vxs_error *error) {
    const vxs_mesh *mesh = &soup->meshes[mesh_index].source;
    size_t vertex = vxsi_mesh_vertex(mesh, triangle, corner);
    if (vertex >= mesh->vertex_count)
        return vxsi_fail(error, VXS_INVALID, "%s, triangle %u: it names vertex %zu, but there are only %u",
                         label_mesh(mesh, mesh_index).text, triangle, vertex, mesh->vertex_count);
    vxsi_reals given = vxsi_mesh_position(mesh, vertex), snapped = vxsi_mesh_snap(&soup->meshes[mesh_index], given);
    const double cell = soup->grid.cell / soup->grid.metre, step = soup->grid.height_step / soup->grid.metre;
    vxsi_mask in_reach = vxsi_corner_in_reach(snapped);
    if (!__builtin_isfinite(given[0]) || !__builtin_isfinite(given[1]) || !__builtin_isfinite(given[2]))
        return vxsi_fail(error, VXS_INVALID, "%s, triangle %u: vertex %zu is NaN or infinite; repair or delete it",
                         label_mesh(mesh, mesh_index).text, triangle, vertex);
    if (!in_reach[0] || !in_reach[2])
        return vxsi_fail(error, VXS_TOO_LARGE,
                         "%s, triangle %u: a vertex lies %g m from the origin, and cells of %g m reach %.0f m; "
                         "use a smaller scale or a larger cell",
                         label_mesh(mesh, mesh_index).text, triangle,
                         __builtin_fabs(snapped[in_reach[0] ? 2 : 0]) / VXSI_SNAP_CELL * cell, cell,
                         (VXSI_CELL_LIMIT - 1) * cell);
    if (!in_reach[1])
        return vxsi_fail(error, VXS_TOO_LARGE,
                         "%s, triangle %u: a vertex lies at a height of %g m, and steps of %g m reach %.0f m; "
                         "use a smaller scale or a larger height step",
                         label_mesh(mesh, mesh_index).text, triangle, snapped[1] / VXSI_SNAP_STEP * step, step,
                         (VXSI_HEIGHT_LIMIT - 1) * step);
    return VXS_OK;
}

vxs_status vxsi_soup_find_fault(const vxsi_soup *soup, uint64_t from, vxs_error *error) {
    for (uint64_t number = from; number < soup->triangle_count; number++) {
        uint32_t index = vxsi_soup_find_mesh(soup, number);
        const vxs_mesh *mesh = &soup->meshes[index].source;
        uint32_t triangle = (uint32_t)(number - soup->meshes[index].first);
        if (vxsi_mesh_material(mesh, triangle) >= soup->rank_count)
            return vxsi_fail(error, VXS_INVALID, "%s, triangle %u: it names material %u, but there are only %u",
                             label_mesh(mesh, index).text, triangle, vxsi_mesh_material(mesh, triangle),
                             soup->rank_count);
        for (uint32_t corner = 0; corner < 3; corner++) {
            vxs_status status = check_corner(soup, index, triangle, corner, error);
            if (status != VXS_OK)
                return status;
        }
    }
    return VXS_OK;
}
