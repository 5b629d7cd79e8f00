// Which tracts and regions a square needs, and putting its world together.
#include "land/baking.h"

#include "tract/tract.h"

#include <math.h>

uint32_t vxsi_land_list_materials(const vxs_planet_def *def, vxs_material materials[VXSI_LAND_MATERIALS_MOST]) {
    materials[0] = (vxs_material){"water", 0};
    for (uint32_t ground = 0; ground < def->ground_count; ground++)
        materials[ground + 1] = (vxs_material){def->grounds[ground].name, 0};
    uint32_t count = def->ground_count + 1;
    for (uint32_t growth = 0; growth < def->growth_count; growth++)
        materials[count++] = (vxs_material){vxs_growth_form_name(def->growths[growth].form), 0};
    materials[count++] = (vxs_material){"building", 0};
    return count;
}

vxs_world *vxsi_land_world_create(const vxs_allocator *allocator, const vxs_planet *planet, const vxsi_grid *grid,
                                  uint32_t regions) {
    vxs_material materials[VXSI_LAND_MATERIALS_MOST];
    const uint32_t count = vxsi_land_list_materials(&planet->terrain->def, materials);
    qsort(materials, count, sizeof *materials, vxsi_materials_compare);
    uint32_t kept = 1;
    for (uint32_t index = 1; index < count; index++)
        if (vxsi_materials_compare(&materials[kept - 1], &materials[index]) != 0)
            materials[kept++] = materials[index];
    return vxsi_world_create(allocator, grid, materials, kept, regions);
}

vxsi_extent vxsi_square_extent(const vxsi_grid *grid, double size) {
    const int32_t half = vxsi_max((int32_t)ceil(size / 2 / grid->cell - 1e-9), 1);
    return (vxsi_extent){-half, -half, half - 1, half - 1};
}

static void include(vxsi_extent *cells, const vxsi_grid *grid, vxs_point point) {
    vxsi_extent_include(cells, (int32_t)floor(point.x / grid->cell), (int32_t)floor(point.z / grid->cell));
}

static vxsi_extent grow(vxsi_extent cells, const vxsi_grid *grid, double metres) {
    return vxsi_extent_grow(cells, (int32_t)(metres / grid->cell) + 1);
}

vxsi_extent vxsi_chart_cells_round(const vxs_chart *chart, const vxsi_grid *grid, vxs_point centre, double radius) {
    vxsi_extent cells = VXSI_NO_EXTENT;
    include(&cells, grid, vxs_chart_from_planet(chart, centre));
    return grow(cells, grid, 1.1 * radius * chart->plane / chart->radius);
}

/// The most that a metre on the ground takes up on the chart: in a corner of the square, and in the lowest land.
static double stretch_of(const vxsi_baking *baking) {
    const double slant = baking->cells.max_x * baking->grid.cell / baking->chart.plane;
    const double lowest = baking->chart.radius - baking->planet->terrain->def.relief - VXSI_SHELL_MIDDLE;
    return (1 + 2 * slant * slant) * baking->chart.plane / lowest;
}

/// Lines of the cube are straight on a chart, so a tract's corners bound it.
static vxsi_extent tract_cells(const vxsi_baking *baking, vxs_tract_key key) {
    const vxsi_globe *globe = &baking->planet->terrain->globe;
    vxsi_extent cells = VXSI_NO_EXTENT;
    for (uint32_t corner = 0; corner < 4; corner++) {
        const vxsi_face_point point = {key.face, key.u + corner % 2, key.v + corner / 2};
        const vxs_point direction = vxsi_face_point_direction(point, vxsi_globe_tracts(globe, 0));
        include(&cells, &baking->grid, vxs_chart_from_planet(&baking->chart, direction));
    }
    return grow(cells, &baking->grid, 1.5 * VXSI_TRACT_PAD * globe->voxel + stretch_of(baking) * baking->reach.growth);
}

static bool consider(vxsi_baking *baking, vxsi_face_point square) {
    if (!vxsi_globe_fold_square(&square, vxsi_globe_tracts(&baking->planet->terrain->globe, 0)))
        return true;
    const vxs_tract_key key = {square.face, 0, (uint32_t)square.u, (uint32_t)square.v};
    for (size_t index = baking->swaths.count; index-- > 0;)
        if (memcmp(&baking->swaths.items[index].key, &key, sizeof key) == 0)
            return true;
    const vxsi_extent cells = tract_cells(baking, key);
    return !vxsi_extents_overlap(cells, baking->cells) ||
           vxsi_array_push(&baking->allocator, &baking->swaths, (vxsi_swath){.key = key, .cells = cells});
}

/// Floods outward from the tract in the middle.
static bool list_swaths(vxsi_baking *baking) {
    const int32_t side = vxsi_globe_tracts(&baking->planet->terrain->globe, 0);
    const vxs_cube_place middle = vxsi_globe_locate(baking->chart.tangents.up);
    if (!consider(baking, (vxsi_face_point){middle.face, vxsi_min((int32_t)((middle.u + 1) / 2 * side), side - 1),
                                            vxsi_min((int32_t)((middle.v + 1) / 2 * side), side - 1)}))
        return false;
    for (size_t index = 0; index < baking->swaths.count; index++) {
        const vxs_tract_key key = baking->swaths.items[index].key;
        for (int64_t way = -1; way <= 1; way += 2)
            if (!consider(baking, (vxsi_face_point){key.face, key.u + way, key.v}) ||
                !consider(baking, (vxsi_face_point){key.face, key.u, key.v + way}))
                return false;
    }
    return true;
}

static vxs_point middle_of(const vxsi_globe *globe, vxs_tract_key key) {
    const vxsi_face_point middle = {key.face, 2 * key.u + 1, 2 * key.v + 1};
    return vxsi_face_point_direction(middle, 2 * vxsi_globe_tracts(globe, 0));
}

/// Buildings are far apart, so each that reaches the square is the nearest to one of its tracts.
static bool list_buildings(vxsi_baking *baking) {
    const size_t tracts = baking->swaths.count;
    for (size_t index = 0; index < tracts; index++) {
        vxsi_swath swath = {.cells = VXSI_NO_EXTENT};
        const vxs_point middle = middle_of(&baking->planet->terrain->globe, baking->swaths.items[index].key);
        bool is_new = vxs_planet_find_building(baking->planet, middle, &swath.building);
        const vxs_point foot = vxsi_point_from_whole(swath.building.position);
        is_new &= vxsi_point_distance(vxsi_point_times(middle, vxsi_point_length(foot)), foot) <
                  baking->reach.building + 1.5 * VXSI_TRACT_SIDE;
        for (size_t other = tracts; other < baking->swaths.count; other++)
            is_new &= baking->swaths.items[other].building.id != swath.building.id;
        if (!is_new)
            continue;
        include(&swath.cells, &baking->grid, vxs_chart_from_planet(&baking->chart, foot));
        swath.cells = grow(swath.cells, &baking->grid, stretch_of(baking) * baking->reach.building);
        if (!vxsi_array_push(&baking->allocator, &baking->swaths, swath))
            return false;
    }
    return true;
}

/// It is level, and under all that can be dug.
static int32_t find_bedrock(const vxsi_baking *baking) {
    const vxsi_terrain *terrain = baking->planet->terrain;
    double lowest = baking->chart.plane - baking->chart.radius;
    for (size_t index = 0; index < baking->swaths.count; index++)
        lowest =
            fmin(lowest, vxsi_terrain_elevation(terrain, middle_of(&terrain->globe, baking->swaths.items[index].key)));
    return (int32_t)floor(floor(lowest - VXSI_SHELL_MIDDLE - VXSI_TRACT_SIDE) * baking->grid.steps);
}

/// Places all regions, and lists those that reach `changed`.
static bool list_regions(vxsi_baking *baking, vxsi_extent changed) {
    const vxsi_extent all = vxsi_extent_squares(baking->cells, baking->grid.region_shift);
    baking->world =
        vxsi_land_world_create(&baking->allocator, baking->planet, &baking->grid, (uint32_t)vxsi_extent_area(all));
    if (!baking->world)
        return false;
    uint32_t index = 0;
    for (int32_t z = all.min_z; z <= all.max_z; z++)
        for (int32_t x = all.min_x; x <= all.max_x; x++, index++) {
            baking->world->regions[index] = (vxsi_region){.x = x, .z = z};
            if (vxsi_extent_holds(changed, x, z) && !vxsi_array_push(&baking->allocator, &baking->regions, index))
                return false;
        }
    return true;
}

bool vxsi_baking_plan(vxsi_baking *baking, const vxs_world *before, vxsi_extent changed) {
    const uint32_t shift = baking->grid.region_shift;
    const vxsi_extent drawn =
        vxsi_extent_squares(before ? vxsi_extent_common(changed, baking->cells) : baking->cells, shift);
    baking->before = before ? vxsi_world_hold(before) : NULL;
    if (!list_swaths(baking) || !list_regions(baking, drawn))
        return false;
    baking->bedrock = find_bedrock(baking);
    if (!list_buildings(baking))
        return false;
    size_t kept = 0;
    for (size_t index = 0; index < baking->swaths.count; index++)
        if (vxsi_extents_overlap(vxsi_extent_squares(baking->swaths.items[index].cells, shift), drawn))
            baking->swaths.items[kept++] = baking->swaths.items[index];
    baking->swaths.count = kept;
    return true;
}

static void release_swaths(vxsi_baking *baking) {
    for (; baking->swaths.count > 0; baking->swaths.count--) {
        const vxsi_swath *swath = &baking->swaths.items[baking->swaths.count - 1];
        vxsi_release(&baking->allocator, swath->positions.items);
        vxsi_release(&baking->allocator, swath->indices.items);
        vxsi_release(&baking->allocator, swath->materials.items);
    }
}

/// Every column has ground, so both worlds have every region.
static bool copy_unchanged(vxsi_baking *baking) {
    for (uint32_t index = 0; baking->before && index < baking->world->region_count; index++) {
        vxsi_region *region = &baking->world->regions[index];
        if (region->image)
            continue;
        const vxsi_region *old = &baking->before->regions[index];
        *region = *old;
        region->image = vxsi_allocate(&baking->allocator, old->image_bytes, 1);
        if (!region->image)
            return false;
        memcpy(region->image, old->image, old->image_bytes);
    }
    return true;
}

vxs_world *vxsi_baking_finish(vxsi_baking *baking) {
    release_swaths(baking);
    if (!copy_unchanged(baking) || vxsi_world_finish(baking->world) != VXS_OK)
        return NULL;
    vxs_world *world = baking->world;
    baking->world = NULL;
    return world;
}

void vxsi_baking_release(vxsi_baking *baking) {
    release_swaths(baking);
    vxsi_release(&baking->allocator, baking->swaths.items);
    vxsi_release(&baking->allocator, baking->regions.items);
    vxsi_world_release(baking->before);
    vxs_world_destroy(baking->world);
    *baking = (vxsi_baking){.allocator = baking->allocator};
}
