// Takes a model's triangles onto the lattice, and welds their corners.
#include "fracture/solid.h"
#include "system/glob.h"

#define SMALLEST_METRES 1e-3
#define LARGEST_METRES 1e3
#define FARTHEST_METRES 1e4

typedef struct corner {
    vec at;
    uint32_t number; ///< Three to a facet.
} corner;

typedef VXSI_LIST_OF(corner) corner_list;

/// For each node and then each material, whether it is left out.
static bool *find_skipped(vxsi_fracture *task) {
    const vxs_mesh_file *model = task->model;
    const vxsi_model_node *nodes = model->nodes.items;
    const size_t node_count = model->nodes.count, count = node_count + model->geometry.material_count;
    bool *skipped = vxsi_fracture_borrow(task, count, sizeof *skipped);
    for (uint32_t glob = 0; skipped && glob < task->options.skip_count; glob++) {
        bool fits_any = false;
        for (size_t index = 0; index < count; index++) {
            const char *name =
                index < node_count ? nodes[index].name : model->geometry.materials[index - node_count].name;
            if (name && vxsi_glob_fits(task->options.skip[glob], name))
                fits_any = skipped[index] = true;
        }
        if (!fits_any) {
            (void)vxsi_fracture_fail(task, VXS_INVALID,
                                     "no node or material is named like '%s', which is to be skipped",
                                     task->options.skip[glob]);
            return NULL;
        }
    }
    for (size_t node = 0; skipped && node < node_count; node++)
        skipped[node] |= nodes[node].parent != VXSI_NO_NODE && skipped[nodes[node].parent];
    return skipped;
}

static vec row_of(const double *transform, int row) {
    return transform ? vec_of(transform[4 * row], transform[4 * row + 1], transform[4 * row + 2]) : vec_along(row, 1);
}

static vec place_vertex(const vxs_mesh *mesh, size_t vertex, double scale) {
    const double *own = mesh->positions64 + 3 * vertex;
    vec placed;
    for (int row = 0; row < 3; row++)
        placed.on[row] = vec_dot(row_of(mesh->transform, row), vec_of(own[0], own[1], own[2])) +
                         (mesh->transform ? mesh->transform[4 * row + 3] : 0);
    return vec_scale(placed, scale);
}

static bool take_mesh(vxsi_fracture *task, uint32_t index, const bool *skipped_materials, vxsi_solid *solid,
                      corner_list *corners) {
    const vxs_mesh *mesh = &task->model->geometry.meshes[index];
    const bool mirrors =
        vec_dot(row_of(mesh->transform, 0), vec_cross(row_of(mesh->transform, 1), row_of(mesh->transform, 2))) < 0;
    for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        const uint32_t material = mesh->materials ? mesh->materials[triangle] : mesh->material;
        if (skipped_materials[material])
            continue;
        if (solid->facets.count == VXS_FRACTURE_TRIANGLES_MAX)
            return vxsi_fracture_fail(task, VXS_TOO_LARGE, "there are more than %d triangles; use a simpler mesh",
                                      VXS_FRACTURE_TRIANGLES_MAX);
        if (!vxsi_push(solid->facets, (vxsi_facet){.material = material, .mesh = index}))
            return false;
        for (size_t at = 0; at < 3; at++) {
            const vec placed =
                place_vertex(mesh, mesh->indices[3 * triangle + (mirrors ? 2 - at : at)], task->options.scale);
            if (!(vec_length(placed) <= FARTHEST_METRES))
                return vxsi_fracture_fail(task, VXS_TOO_LARGE,
                                          "it reaches more than %g m from its origin; move it there, or scale it",
                                          FARTHEST_METRES);
            if (!vxsi_push(*corners, (corner){placed, (uint32_t)corners->count - 1}))
                return false;
        }
    }
    return true;
}

/// The step is a power of two, so that round coordinates stay as they are.
static bool choose_lattice(vxsi_fracture *task, const corner_list *corners, vxsi_solid *solid) {
    bounds box = NO_BOUNDS;
    for (size_t index = 0; index < corners->count; index++)
        bounds_add(&box, corners->items[index].at);
    const vec sides = vec_sub(box.high, box.low);
    const double longest = sides.on[vec_longest_axis(sides)];
    if (longest < SMALLEST_METRES || longest > LARGEST_METRES)
        return vxsi_fracture_fail(task, longest < SMALLEST_METRES ? VXS_INVALID : VXS_TOO_LARGE,
                                  "it is %g m long, not %g to %g m; give it another scale", longest, SMALLEST_METRES,
                                  LARGEST_METRES);
    solid->step = 1;
    while (longest < solid->step * (VXSI_LATTICE_REACH - 2))
        solid->step /= 2;
    solid->origin = vec_scale(vec_round(vec_scale(vec_add(box.low, box.high), 0.5 / solid->step)), solid->step);
    return true;
}

/// Coordinates that differ only by rounding become one. That welds split vertices, and makes boxes that abut touch.
static void snap_axis(const vxsi_solid *solid, corner_list *corners, int axis, vxsi_ranked *order) {
    for (uint32_t index = 0; index < corners->count; index++)
        order[index] = (vxsi_ranked){(corners->items[index].at.on[axis] - solid->origin.on[axis]) / solid->step, index};
    vxsi_ranked_sort(order, corners->count);
    for (size_t first = 0, end; first < corners->count; first = end) {
        for (end = first + 1; end < corners->count && order[end].key - order[end - 1].key <= VXSI_WELD_STEPS;)
            end++;
        for (size_t index = first; index < end; index++)
            corners->items[order[index].item].at.on[axis] = round(order[(first + end) / 2].key) + 0.0; // Never -0.
    }
}

static int compare_corners(const void *first, const void *second) {
    const corner *a = first, *b = second;
    for (int axis = 0; axis < 3; axis++)
        if (a->at.on[axis] != b->at.on[axis])
            return a->at.on[axis] < b->at.on[axis] ? -1 : 1;
    return 0;
}

static bool weld(vxsi_fracture *task, corner_list *corners, vxsi_solid *solid) {
    vxsi_ranked *order = vxsi_fracture_borrow(task, corners->count, sizeof *order);
    solid->vertices = vxsi_fracture_borrow(task, corners->count, sizeof *solid->vertices);
    if (!order || !solid->vertices)
        return false;
    for (int axis = 0; axis < 3; axis++)
        snap_axis(solid, corners, axis, order);
    qsort(corners->items, corners->count, sizeof *corners->items, compare_corners);
    solid->box = NO_BOUNDS;
    for (size_t index = 0; index < corners->count; index++) {
        const corner *next = &corners->items[index];
        if (!index || compare_corners(next - 1, next))
            solid->vertices[solid->vertex_count++] = next->at;
        solid->facets.items[next->number / 3].corners[next->number % 3] = solid->vertex_count - 1;
        bounds_add(&solid->box, next->at);
    }
    size_t kept = 0;
    for (size_t index = 0; index < solid->facets.count; index++) {
        const uint32_t *ends = solid->facets.items[index].corners;
        if (ends[0] != ends[1] && ends[1] != ends[2] && ends[2] != ends[0])
            solid->facets.items[kept++] = solid->facets.items[index];
    }
    solid->facets.count = kept;
    return true;
}

bool vxsi_solid_gather(vxsi_fracture *task, vxsi_solid *solid) {
    const vxs_mesh_file *model = task->model;
    const bool *skipped = find_skipped(task);
    corner_list corners = {0};
    bool done = skipped;
    for (uint32_t index = 0; done && index < model->geometry.mesh_count; index++) {
        const uint32_t node = ((const uint32_t *)model->mesh_nodes.items)[index];
        if (node == VXSI_NO_NODE || !skipped[node])
            done = take_mesh(task, index, skipped + model->nodes.count, solid, &corners);
    }
    if (done && !corners.count)
        done = vxsi_fracture_fail(task, VXS_INVALID, "every part is skipped");
    done = done && choose_lattice(task, &corners, solid) && weld(task, &corners, solid);
    free(corners.items);
    return done;
}
