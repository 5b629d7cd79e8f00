// A surface is closed when each edge is run along as often one way as the other.
#include "fracture/solid.h"

/// Beyond so many pairs of an open edge and a vertex near it, the rest count as holes.
enum { MOST_CRACK_TESTS = 100000000 };

typedef struct edge {
    uint32_t from, to;
    uint32_t facet;
} edge;

typedef VXSI_LIST_OF(edge) edge_list;

static uint64_t key_of(const edge *run) {
    return run->from < run->to ? (uint64_t)run->from << 32 | run->to : (uint64_t)run->to << 32 | run->from;
}

static int compare_edges(const void *first, const void *second) {
    const edge *a = first, *b = second;
    return key_of(a) != key_of(b) ? (key_of(a) < key_of(b) ? -1 : 1) : (a->facet > b->facet) - (a->facet < b->facet);
}

/// Those between the same two vertices come together.
static bool list_edges(const vxsi_solid *solid, edge_list *edges) {
    edges->count = 0;
    for (uint32_t facet = 0; facet < solid->facets.count; facet++) {
        const uint32_t *corners = solid->facets.items[facet].corners;
        for (int at = 0; at < 3; at++)
            if (!vxsi_push(*edges, (edge){corners[at], corners[(at + 1) % 3], facet}))
                return false;
    }
    if (edges->count)
        qsort(edges->items, edges->count, sizeof *edges->items, compare_edges);
    return true;
}

static size_t end_of_group(const edge_list *edges, size_t first) {
    size_t end = first + 1;
    while (end < edges->count && key_of(&edges->items[end]) == key_of(&edges->items[first]))
        end++;
    return end;
}

/// Leaves only the edges that nothing runs back along.
static bool list_open_edges(const vxsi_solid *solid, edge_list *edges) {
    if (!list_edges(solid, edges))
        return false;
    size_t kept = 0;
    for (size_t first = 0, end; first < edges->count; first = end) {
        end = end_of_group(edges, first);
        int excess = 0;
        for (size_t index = first; index < end; index++)
            excess += edges->items[index].from < edges->items[index].to ? 1 : -1;
        for (size_t index = first; excess; index++) {
            const edge run = edges->items[index];
            if ((run.from < run.to) == (excess > 0)) {
                edges->items[kept++] = run;
                excess += excess > 0 ? -1 : 1;
            }
        }
    }
    edges->count = kept;
    return true;
}

/// Each facet has two sides, 2n and 2n + 1. Sides are joined across edges, and the one with more fronts is the front.
static bool wind_alike(vxsi_fracture *task, vxsi_solid *solid, edge_list *edges) {
    const uint32_t count = (uint32_t)solid->facets.count;
    uint32_t *sides = vxsi_fracture_borrow(task, 2 * (size_t)count, sizeof *sides);
    double *front_areas = vxsi_fracture_borrow(task, 2 * (size_t)count, sizeof *front_areas);
    if (!sides || !front_areas || !list_edges(solid, edges))
        return false;
    for (uint32_t side = 0; side < 2 * count; side++)
        sides[side] = side;
    for (size_t first = 0, end; first < edges->count; first = end) {
        end = end_of_group(edges, first);
        const edge *pair = &edges->items[first];
        for (uint32_t back = 0; end == first + 2 && back < 2; back++)
            vxsi_set_join(sides, 2 * pair[0].facet + back, 2 * pair[1].facet + (back ^ (pair[0].from == pair[1].from)));
    }
    for (uint32_t index = 0; index < count; index++)
        front_areas[vxsi_set_find(sides, 2 * index)] +=
            vec_length(vxsi_facet_normal(solid, &solid->facets.items[index]));
    for (uint32_t index = 0; index < count; index++) {
        const uint32_t front = vxsi_set_find(sides, 2 * index), back = vxsi_set_find(sides, 2 * index + 1);
        uint32_t *corners = solid->facets.items[index].corners, first = corners[0];
        if (front_areas[front] < front_areas[back] || (front_areas[front] == front_areas[back] && back < front)) {
            corners[0] = corners[1];
            corners[1] = first;
        }
    }
    return true;
}

/// Adds a facet that runs back along `open`.
static bool patch(vxsi_solid *solid, edge open, uint32_t apex) {
    const vxsi_facet beside = solid->facets.items[open.facet];
    return apex == open.from || apex == open.to ||
           vxsi_push(solid->facets,
                     (vxsi_facet){{open.to, open.from, apex}, .material = beside.material, .mesh = beside.mesh});
}

/// Leads an open edge through the loose vertices that lie on it, by facets without width. `loose` is sorted by x.
static bool seal_crack(vxsi_solid *solid, edge open, const vxsi_numbers *loose, vxsi_ranked *found, uint64_t *tests) {
    const vec from = solid->vertices[open.from], to = solid->vertices[open.to], way = vec_unit(vec_sub(to, from));
    const double length = vec_distance(from, to);
    size_t first = 0, count = 0;
    for (size_t end = loose->count; first < end;) {
        const size_t middle = (first + end) / 2;
        if (solid->vertices[loose->items[middle]].x < lesser(from.x, to.x))
            first = middle + 1;
        else
            end = middle;
    }
    for (; first < loose->count && solid->vertices[loose->items[first]].x <= greater(from.x, to.x); first++, ++*tests) {
        const vec offset = vec_sub(solid->vertices[loose->items[first]], from);
        const double along = vec_dot(offset, way);
        if (along > 1 && along < length - 1 && vec_length(vec_step(offset, way, -along)) <= 2 * VXSI_WELD_STEPS)
            found[count++] = (vxsi_ranked){along, loose->items[first]};
    }
    vxsi_ranked_sort(found, count);
    for (size_t index = 0; index < count; open.from = found[index++].item)
        if (!patch(solid, open, found[index].item))
            return false;
    return true;
}

/// Where one long edge faces several short ones, the surface is closed to the eye.
static bool seal_cracks(vxsi_fracture *task, vxsi_solid *solid, const edge_list *open) {
    bool *is_loose = vxsi_fracture_borrow(task, solid->vertex_count, sizeof *is_loose);
    vxsi_ranked *found = vxsi_fracture_borrow(task, open->count, sizeof *found);
    vxsi_numbers loose = {0};
    bool done = is_loose && found;
    for (size_t index = 0; done && index < open->count; index++)
        is_loose[open->items[index].from] = true;
    for (uint32_t vertex = 0; done && vertex < solid->vertex_count; vertex++)
        done = !is_loose[vertex] || vxsi_push(loose, vertex);
    uint64_t tests = 0;
    const size_t most_facets = 2 * solid->facets.count;
    for (size_t index = 0; done && index < open->count; index++)
        if (tests < MOST_CRACK_TESTS && solid->facets.count < most_facets)
            done = seal_crack(solid, open->items[index], &loose, found, &tests);
    free(loose.items);
    return done;
}

static bool refuse(vxsi_fracture *task, const vxsi_solid *solid, const edge_list *open) {
    const edge *longest = open->items;
    for (const edge *run = open->items; run < open->items + open->count; run++)
        if (vec_distance(solid->vertices[run->from], solid->vertices[run->to]) >
            vec_distance(solid->vertices[longest->from], solid->vertices[longest->to]))
            longest = run;
    const vec from = vxsi_solid_metres(solid, solid->vertices[longest->from]);
    const vec to = vxsi_solid_metres(solid, solid->vertices[longest->to]);
    const char *node = task->model->geometry.meshes[solid->facets.items[longest->facet].mesh].name;
    return vxsi_fracture_fail(task, VXS_INVALID,
                              "the mesh is not closed: %zu edges lack a face on one side, the longest from "
                              "(%.5g, %.5g, %.5g) to (%.5g, %.5g, %.5g)%s%s; close it, skip that part, or have its "
                              "holes patched (--close-holes)",
                              open->count, from.x, from.y, from.z, to.x, to.y, to.z, node ? " in node " : "",
                              node ? node : "");
}

/// A fan from one vertex of each hole. Where a flat hole is concave, the fan's facets cancel outside it.
static bool patch_holes(vxsi_fracture *task, vxsi_solid *solid, const edge_list *open) {
    uint32_t *holes = vxsi_fracture_borrow(task, solid->vertex_count, sizeof *holes);
    bool *is_counted = vxsi_fracture_borrow(task, solid->vertex_count, sizeof *is_counted);
    if (!holes || !is_counted)
        return false;
    for (uint32_t vertex = 0; vertex < solid->vertex_count; vertex++)
        holes[vertex] = vertex;
    for (size_t index = 0; index < open->count; index++)
        vxsi_set_join(holes, open->items[index].from, open->items[index].to);
    for (size_t index = 0; index < open->count; index++) {
        const uint32_t apex = vxsi_set_find(holes, open->items[index].from);
        task->info.holes += !is_counted[apex];
        is_counted[apex] = true;
        if (!patch(solid, open->items[index], apex))
            return false;
    }
    return true;
}

bool vxsi_solid_close(vxsi_fracture *task, vxsi_solid *solid) {
    edge_list open = {0};
    bool done = list_open_edges(solid, &open);
    if (done && open.count)
        done = wind_alike(task, solid, &open) && list_open_edges(solid, &open) && seal_cracks(task, solid, &open) &&
               list_open_edges(solid, &open);
    if (done && open.count)
        done = task->options.close_holes ? patch_holes(task, solid, &open) : refuse(task, solid, &open);
    free(open.items);
    return done;
}
