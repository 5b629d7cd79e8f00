// Drawing one region. The triangles leave thin shells, and each gap between two is wholly rock or wholly air.
// The surfaces are closed, so a gap is rock if more faces over it look up than down. The line through the middle of the
// cell counts them, exactly: where it meets an edge, it counts as lying a little toward +x, and far less toward +z.
#include "land/easel.h"

#include <math.h>

enum { CELL = VXSI_SNAP_CELL, STEP = VXSI_SNAP_STEP };

/// In snapped units, from the middle of the region's first cell.
typedef struct corner {
    int64_t x, y, z;
} corner;

/// Twice the area, seen from above, of an edge and a point.
static int64_t area(corner from, corner to, int64_t x, int64_t z) {
    return (to.z - from.z) * (x - from.x) - (to.x - from.x) * (z - from.z);
}

/// The side of an edge that a point with that area is on: 1 or -1.
static int side_of(int64_t twice_area, corner from, corner to) {
    return (twice_area ? twice_area : to.z != from.z ? to.z - from.z : from.x - to.x) > 0 ? 1 : -1;
}

/// Counts a face toward the shell that it is a part of.
static void cross(vxsi_easel *easel, size_t cell, double height, int facing) {
    const vxsi_columns *shells = &easel->shells;
    uint32_t shell = shells->starts.items[cell];
    const uint32_t end = shells->starts.items[cell + 1];
    while (shell + 1 < end && (double)shells->spans.items[shell].top * STEP < height - 0.5 * STEP)
        shell++;
    if (shell < end)
        easel->windings.items[shell] += facing;
}

static int64_t least(int64_t a, int64_t b, int64_t c) {
    return vxsi_min64(vxsi_min64(a, b), c);
}

static int64_t most(int64_t a, int64_t b, int64_t c) {
    return vxsi_max64(vxsi_max64(a, b), c);
}

static void wind_triangle(vxsi_easel *easel, corner a, corner b, corner c) {
    const int64_t whole = area(a, b, c.x, c.z), last = ((int64_t)CELL << easel->shells.shift) - CELL;
    const int facing = whole > 0 ? 1 : -1;
    const int64_t first_x = (vxsi_max64(least(a.x, b.x, c.x), 0) + CELL - 1) / CELL * CELL;
    const int64_t first_z = (vxsi_max64(least(a.z, b.z, c.z), 0) + CELL - 1) / CELL * CELL;
    const int64_t last_x = vxsi_min64(most(a.x, b.x, c.x), last), last_z = vxsi_min64(most(a.z, b.z, c.z), last);
    for (int64_t z = first_z; whole && z <= last_z; z += CELL)
        for (int64_t x = first_x; x <= last_x; x += CELL) {
            const int64_t by_a = area(b, c, x, z), by_b = area(c, a, x, z), by_c = whole - by_a - by_b;
            if (side_of(by_a, b, c) + side_of(by_b, c, a) + side_of(by_c, a, b) != 3 * facing)
                continue;
            const double rise =
                ((double)by_b * (double)(b.y - a.y) + (double)by_c * (double)(c.y - a.y)) / (double)whole;
            cross(easel, (size_t)((z / CELL << easel->shells.shift) + x / CELL), (double)a.y + rise, facing);
        }
}

static void wind(vxsi_easel *easel, const vxsi_soup *soup, vxsi_extent cells) {
    const int64_t x = (int64_t)cells.min_x * CELL + CELL / 2, z = (int64_t)cells.min_z * CELL + CELL / 2;
    for (const vxsi_placed_mesh *mesh = soup->meshes; mesh < soup->meshes + soup->mesh_count; mesh++)
        for (uint32_t index = 0; index < mesh->source.triangle_count; index++) {
            const vxsi_triangle triangle = vxsi_mesh_triangle(mesh, index);
            corner corners[3];
            for (int which = 0; which < 3; which++)
                corners[which] = (corner){(int64_t)triangle.corners[which][0] - x, (int64_t)triangle.corners[which][1],
                                          (int64_t)triangle.corners[which][2] - z};
            wind_triangle(easel, corners[0], corners[1], corners[2]);
        }
}

typedef struct filling {
    int32_t bedrock, sea;
    uint32_t water; ///< Its traits.
} filling;

/// Appends a column. There is room for twice its shells.
static void fill_column(vxsi_easel *easel, size_t cell, const filling *with) {
    const uint32_t first = easel->shells.starts.items[cell], end = easel->shells.starts.items[cell + 1];
    const vxsi_span *shells = easel->shells.spans.items;
    vxsi_span *out = easel->columns.spans.items + easel->columns.spans.count;
    int32_t over = 0, bottom = first < end ? vxsi_min(with->bedrock, shells[first].bottom) : 0;
    for (uint32_t shell = first; shell < end; shell++)
        over += easel->windings.items[shell];
    for (uint32_t shell = first; shell < end; shell++) {
        over -= easel->windings.items[shell];
        if (over > 0)
            continue;
        *out++ = (vxsi_span){bottom, shells[shell].top, shells[shell].traits};
        bottom = shell + 1 < end ? shells[shell + 1].bottom : VXSI_SKY;
        if (shells[shell].top < with->sea)
            *out++ = (vxsi_span){shells[shell].top, vxsi_min(with->sea, bottom), with->water};
    }
    easel->columns.spans.count = (size_t)(out - easel->columns.spans.items);
}

static bool fill(const vxsi_baking *baking, vxsi_easel *easel, const vxsi_soup *soup, vxsi_extent cells) {
    const vxs_planet_def *def = vxs_planet_get_def(baking->planet);
    const size_t shells = easel->shells.spans.count;
    if (!vxsi_array_reserve(&baking->allocator, &easel->windings, shells + 1) ||
        !vxsi_columns_reset(&baking->allocator, &easel->columns, easel->shells.shift) ||
        !vxsi_array_reserve(&baking->allocator, &easel->columns.spans, 2 * shells + 1))
        return false;
    memset(easel->windings.items, 0, shells * sizeof *easel->windings.items);
    wind(easel, soup, cells);
    const filling with = {baking->bedrock,
                          def->has_sea ? (int32_t)floor(def->sea_level * baking->grid.steps + 0.5) : VXSI_ABYSS,
                          vxsi_traits_of_layer(soup->material_ranks[0], VXS_LAYER_WATER)};
    size_t cell = 0;
    for (int32_t z = cells.min_z; z <= cells.max_z; z++)
        for (int32_t x = cells.min_x; x <= cells.max_x; x++, cell++) {
            easel->columns.starts.items[cell] = (uint32_t)easel->columns.spans.count;
            if (vxsi_extent_holds(baking->cells, x, z))
                fill_column(easel, cell, &with);
        }
    easel->columns.starts.items[cell] = (uint32_t)easel->columns.spans.count;
    return true;
}

/// Makes a soup of the swaths that reach the cells. Release it even if this fails.
static bool gather(const vxsi_baking *baking, vxsi_easel *easel, vxsi_extent cells, vxsi_soup *soup) {
    easel->meshes.count = easel->runs.count = 0;
    for (const vxsi_swath *swath = baking->swaths.items; swath < vxsi_array_end(&baking->swaths); swath++) {
        if (!vxsi_extents_overlap(swath->cells, cells))
            continue;
        const vxs_mesh mesh = {.positions = swath->positions.items,
                               .indices = swath->indices.items,
                               .materials = swath->materials.items,
                               .vertex_count = (uint32_t)(swath->positions.count / 3),
                               .triangle_count = (uint32_t)swath->materials.count};
        const vxsi_run run = {(uint32_t)easel->meshes.count, 0, mesh.triangle_count};
        if (!vxsi_array_push(&baking->allocator, &easel->runs, run) ||
            !vxsi_array_push(&baking->allocator, &easel->meshes, mesh))
            return false;
    }
    vxs_material materials[VXSI_LAND_MATERIALS_MOST];
    const vxs_geometry geometry = {easel->meshes.items, materials, (uint32_t)easel->meshes.count,
                                   vxsi_land_list_materials(vxs_planet_get_def(baking->planet), materials)};
    return vxsi_soup_read(&baking->allocator, &geometry, &baking->grid, 1, soup, NULL) == VXS_OK;
}

vxs_status vxsi_easel_draw(vxsi_easel *easel, vxsi_baking *baking, uint32_t index) {
    const vxs_allocator *allocator = &baking->allocator;
    vxsi_region *region = &baking->world->regions[baking->regions.items[index]];
    const vxsi_extent cells = vxsi_square_cells(region->x, region->z, baking->grid.region_shift);
    vxsi_soup soup = {0};
    vxs_status status = VXS_NO_MEMORY;
    if (gather(baking, easel, cells, &soup) &&
        vxsi_canvas_reset(allocator, &easel->canvas, baking->grid.region_shift) &&
        vxsi_raster_runs(&easel->canvas, &soup, easel->runs.items, easel->runs.count, cells.min_x, cells.min_z,
                         VXSI_KERNEL_FASTEST))
        status = vxsi_canvas_merge(&easel->canvas, &baking->grid, &easel->shells);
    if (status == VXS_OK && !fill(baking, easel, &soup, cells))
        status = VXS_NO_MEMORY;
    vxsi_soup_release(allocator, &soup);
    return status == VXS_OK ? vxsi_region_encode(allocator, &baking->grid, &easel->encoder, &easel->columns, region)
                            : status;
}

void vxsi_easel_release(const vxs_allocator *allocator, vxsi_easel *easel) {
    vxsi_canvas_release(allocator, &easel->canvas);
    vxsi_columns_release(allocator, &easel->shells);
    vxsi_columns_release(allocator, &easel->columns);
    vxsi_encoder_release(allocator, &easel->encoder);
    vxsi_release(allocator, easel->meshes.items);
    vxsi_release(allocator, easel->runs.items);
    vxsi_release(allocator, easel->windings.items);
}

vxs_status vxsi_baking_draw_region(vxsi_baking *baking, uint32_t index) {
    vxsi_easel easel = {0};
    const vxs_status status = vxsi_easel_draw(&easel, baking, index);
    vxsi_easel_release(&baking->allocator, &easel);
    return status;
}
