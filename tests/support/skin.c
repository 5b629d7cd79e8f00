#include "support/skin.h"

#include "support/check.h"
#include "support/facet.h"

#include <stdlib.h>
#include <string.h>

static void fill(skin_source source, int32_t level, vxs_extent extent, uint8_t *materials, int8_t *densities) {
    for (int32_t z = extent.min.z; z < extent.max.z; z++)
        for (int32_t y = extent.min.y; y < extent.max.y; y++)
            for (int32_t x = extent.min.x; x < extent.max.x; x++) {
                const vxs_voxel voxel = source.voxel(source.user, level, (vxs_coord){x, y, z});
                *materials++ = voxel.material;
                *densities++ = voxel.density;
            }
}

skin_input *skin_input_read(skin_source source, int32_t level, vxs_coord region, const int32_t steps[VXS_BORDERS]) {
    skin_input *input = calloc(1, sizeof *input);
    assert_non_null(input);
    const vxs_coord min = {region.x * 32 - 2, region.y * 32 - 2, region.z * 32 - 2};
    fill(source, level, (vxs_extent){min, {min.x + 36, min.y + 36, min.z + 36}}, input->materials, input->densities);
    for (uint32_t side = 0; steps && side < VXS_BORDERS; side++) {
        if (steps[side] == 0)
            continue;
        const vxs_extent box = vxs_border_get_extent(region, side, steps[side]);
        const size_t count = (size_t)(box.max.x - box.min.x) * (box.max.y - box.min.y) * (box.max.z - box.min.z);
        assert_in_range(count, 1, SKIN_BORDER_VOXELS);
        uint8_t *materials = malloc(count);
        int8_t *densities = malloc(count);
        fill(source, level + steps[side], box, materials, densities);
        input->borders[side] = (vxs_border){steps[side], materials, densities};
    }
    return input;
}

void skin_input_free(skin_input *input) {
    for (int side = 0; side < VXS_BORDERS; side++) {
        free((void *)input->borders[side].materials);
        free((void *)input->borders[side].densities);
    }
    free(input);
}

vxs_voxel skin_voxel_at_depth(double depth) {
    const double scaled = depth * VXS_DENSITY_VOXEL;
    if (fabs(scaled) >= VXS_DENSITY_MAX)
        return depth > 0 ? (vxs_voxel){1, VXS_DENSITY_MAX} : (vxs_voxel){0, -VXS_DENSITY_MAX};
    const int8_t density = (int8_t)lround(scaled);
    return (vxs_voxel){density > 0, density};
}

typedef struct placed {
    double at[3];
    uint64_t place_hash, vertex_hash;
    bool is_used;
} placed;

static placed place_vertex(const vxs_vertex *vertex, int32_t level, vxs_coord region) {
    const int32_t origin[3] = {region.x * 32, region.y * 32, region.z * 32};
    placed made = {.is_used = false};
    int32_t square = 0;
    for (int axis = 0; axis < 3; axis++) {
        made.at[axis] = (origin[axis] + (double)vertex->position[axis]) * (1 << level);
        const int64_t whole = (int64_t)(made.at[axis] * 1024);
        assert_that((double)whole == made.at[axis] * 1024, "%f is no multiple of 1/1024", made.at[axis]);
        made.place_hash = facet_mix(made.place_hash, (uint64_t)whole);
        square += vertex->normal[axis] * vertex->normal[axis];
    }
    assert_that(square >= 126 * 126 && square <= 128 * 128, "a normal's square is %d", square);
    uint64_t rest;
    memcpy(&rest, (const char *)vertex + sizeof vertex->position, sizeof rest);
    made.vertex_hash = facet_mix(made.place_hash, rest);
    return made;
}

static void add_triangle(skin *whole, placed *const corners[3]) {
    const double *a = corners[0]->at, *b = corners[1]->at, *c = corners[2]->at;
    double square = 0;
    for (int index = 0; index < 3; index++) {
        const placed *from = corners[index], *to = corners[(index + 1) % 3];
        whole->open_edges += facet_edge(from->place_hash, to->place_hash);
        whole->vertex_sum += facet_edge(from->vertex_hash, to->vertex_hash);
        const double normal = facet_normal(a, b, c, index);
        square += normal * normal;
        corners[index]->is_used = true;
    }
    whole->volume += facet_volume(a, b, c);
    whole->area += sqrt(square) / 2;
    whole->triangle_count++;
}

void skin_add(skin *whole, const vxs_surface *surface, int32_t level, vxs_coord region) {
    placed *vertices = calloc(surface->vertex_count + 1, sizeof *vertices);
    assert_non_null(vertices);
    assert_int_equal(surface->index_count % 3, 0);
    assert_int_equal(surface->opaque_index_count, surface->index_count);
    for (uint32_t vertex = 0; vertex < surface->vertex_count; vertex++)
        vertices[vertex] = place_vertex(&surface->vertices[vertex], level, region);
    for (uint32_t first = 0; first < surface->index_count; first += 3) {
        placed *corners[3];
        for (int corner = 0; corner < 3; corner++) {
            assert_that(surface->indices[first + corner] < surface->vertex_count, "index %u is out of range", first);
            corners[corner] = &vertices[surface->indices[first + corner]];
        }
        add_triangle(whole, corners);
    }
    for (uint32_t vertex = 0; vertex < surface->vertex_count; vertex++)
        assert_that(vertices[vertex].is_used, "vertex %u is not used", vertex);
    free(vertices);
}
