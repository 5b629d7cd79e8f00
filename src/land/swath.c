// Laying a tract's triangles on a chart.
#include "land/baking.h"
#include "tract/tract.h"

#include <math.h>

static bool reserve(const vxs_allocator *allocator, vxsi_swath *swath, size_t vertices, size_t triangles) {
    return vxsi_array_reserve(allocator, &swath->positions, swath->positions.count + 3 * vertices) &&
           vxsi_array_reserve(allocator, &swath->indices, swath->indices.count + 3 * triangles) &&
           vxsi_array_reserve(allocator, &swath->materials, swath->materials.count + triangles);
}

static void add_vertex(const vxs_chart *chart, vxsi_swath *swath, vxs_point on_planet) {
    const vxs_point point = vxs_chart_from_planet(chart, on_planet);
    float *position = swath->positions.items + swath->positions.count;
    position[0] = (float)point.x, position[1] = (float)point.y, position[2] = (float)point.z;
    swath->positions.count += 3;
}

static uint8_t main_material(const vxs_ground_vertex *vertex) {
    return vertex->materials[vertex->blend > UINT8_MAX / 2];
}

static bool add_ground(const vxsi_baking *baking, vxsi_swath *swath, const vxs_tract *tract) {
    if (!reserve(&baking->allocator, swath, tract->vertex_count, tract->index_count / 3))
        return false;
    for (uint32_t vertex = 0; vertex < tract->vertex_count; vertex++)
        add_vertex(&baking->chart, swath, vxsi_point_from_whole(tract->vertices[vertex].position));
    for (const uint32_t *corners = tract->indices; corners < tract->indices + tract->index_count; corners += 3) {
        uint8_t votes[3];
        for (int corner = 0; corner < 3; corner++) {
            swath->indices.items[swath->indices.count++] = corners[corner];
            votes[corner] = main_material(&tract->vertices[corners[corner]]);
        }
        swath->materials.items[swath->materials.count++] = votes[votes[1] == votes[2]];
    }
    return true;
}

static vxsi_extent measure(const vxsi_swath *swath, const vxsi_grid *grid) {
    vxsi_extent cells = VXSI_NO_EXTENT;
    for (size_t first = 0; first < swath->positions.count; first += 3)
        vxsi_extent_include(&cells, (int32_t)floor(swath->positions.items[first] / grid->cell),
                            (int32_t)floor(swath->positions.items[first + 2] / grid->cell));
    return vxsi_extent_grow(cells, 1);
}

bool vxsi_baking_lay_swath(vxsi_baking *baking, uint32_t index, vxs_generator *generator) {
    vxsi_swath *swath = &baking->swaths.items[index];
    vxs_tract tract;
    if (!vxsi_tract_make(baking->planet, generator, swath->key, &(vxsi_tract_steps){{0}}, 0, &tract) ||
        !add_ground(baking, swath, &tract))
        return false;
    swath->cells = measure(swath, &baking->grid);
    return true;
}
