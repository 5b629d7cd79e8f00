// Laying a tract's triangles on a chart.
#include "base/trig.h"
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

/// The solid form of one model.
typedef struct solid {
    vxs_model_vertex *vertices;
    uint32_t count;
    uint16_t material;
} solid;

static solid solid_of(const vxs_planet *planet, uint32_t model, vxs_model_vertex *room) {
    const vxs_planet_def *def = &planet->terrain->def;
    const uint32_t growth = model < VXS_MODEL_BUILDINGS ? model / VXS_MODEL_VARIANTS : def->growth_count;
    return (solid){room, vxs_planet_make_model(planet, model, VXS_MODEL_SOLID, room).vertex_count,
                   (uint16_t)(1 + def->ground_count + growth)};
}

static bool add_prop(const vxsi_baking *baking, vxsi_swath *swath, const vxs_prop *prop, const solid *form) {
    if (!reserve(&baking->allocator, swath, form->count, form->count / 3))
        return false;
    const vxs_point foot = vxsi_point_from_whole(prop->position);
    const vxs_tangents own = vxs_planet_find_tangents(foot, NULL);
    const vxsi_turn turn = vxsi_turn_from_degrees(prop->yaw);
    const double cosine = (double)prop->scale * vxsi_turn_cosine(turn) / VXSI_TRIG_ONE;
    const double sine = (double)prop->scale * vxsi_turn_sine(turn) / VXSI_TRIG_ONE;
    for (uint32_t vertex = 0; vertex < form->count; vertex++) {
        const float *at = form->vertices[vertex].position;
        const vxs_point level = vxsi_point_add(vxsi_point_times(own.right, cosine * at[0] + sine * at[2]),
                                               vxsi_point_times(own.back, cosine * at[2] - sine * at[0]));
        swath->indices.items[swath->indices.count++] = (uint32_t)(swath->positions.count / 3);
        add_vertex(&baking->chart, swath,
                   vxsi_point_add(vxsi_point_add(foot, level), vxsi_point_times(own.up, (double)prop->scale * at[1])));
        if (vertex % 3 == 0)
            swath->materials.items[swath->materials.count++] = form->material;
    }
    return true;
}

/// Adds those with a model below `end`. Each model is made once.
static bool add_props(const vxsi_baking *baking, vxsi_swath *swath, const vxs_prop *props, uint32_t count,
                      uint32_t end) {
    uint64_t models = 0;
    for (uint32_t index = 0; index < count; index++)
        models |= (uint64_t)(props[index].model < end) << props[index].model;
    if (!models)
        return true;
    vxs_model_vertex *room = vxsi_allocate(&baking->allocator, VXS_MODEL_VERTICES_MAX, sizeof *room);
    bool has_memory = room != NULL;
    for (; models && has_memory; models &= models - 1) {
        const uint32_t model = (uint32_t)__builtin_ctzll(models);
        const solid form = solid_of(baking->planet, model, room);
        for (uint32_t index = 0; form.count && index < count && has_memory; index++)
            has_memory = props[index].model != model || add_prop(baking, swath, &props[index], &form);
    }
    vxsi_release(&baking->allocator, room);
    return has_memory;
}

static bool add_tract(const vxsi_baking *baking, vxsi_swath *swath, vxs_generator *generator) {
    vxs_tract tract;
    const uint32_t parts = baking->reach.growth > 0 ? VXS_TRACT_PROPS : 0;
    return vxsi_tract_make(baking->planet, generator, swath->key, &(vxsi_tract_steps){{0}}, parts, &tract) &&
           add_ground(baking, swath, &tract) &&
           add_props(baking, swath, tract.props, tract.prop_count, VXS_MODEL_BUILDINGS);
}

bool vxsi_baking_lay_swath(vxsi_baking *baking, uint32_t index, vxs_generator *generator) {
    vxsi_swath *swath = &baking->swaths.items[index];
    swath->positions.count = swath->indices.count = swath->materials.count = 0;
    if (!(swath->building.id ? add_props(baking, swath, &swath->building, 1, VXS_MODELS)
                             : add_tract(baking, swath, generator)))
        return false;
    swath->cells = measure(swath, &baking->grid);
    return true;
}
