#include "tract/copy.h"

#include <string.h>

size_t vxsi_tract_bytes(const vxs_tract *tract) {
    return tract->prop_count * sizeof *tract->props + tract->vertex_count * sizeof *tract->vertices +
           tract->water_vertex_count * sizeof *tract->water_vertices +
           ((size_t)tract->index_count + tract->water_index_count) * sizeof *tract->indices;
}

static const void *copy_array(const void *items, size_t bytes, char **room) {
    const void *copy = bytes ? memcpy(*room, items, bytes) : NULL;
    *room += bytes;
    return copy;
}

vxs_tract vxsi_tract_copy(const vxs_tract *tract, void *room) {
    char *next = room;
    vxs_tract copy = *tract;
    copy.props = copy_array(tract->props, tract->prop_count * sizeof *tract->props, &next);
    copy.vertices = copy_array(tract->vertices, tract->vertex_count * sizeof *tract->vertices, &next);
    copy.indices = copy_array(tract->indices, tract->index_count * sizeof *tract->indices, &next);
    copy.water_vertices =
        copy_array(tract->water_vertices, tract->water_vertex_count * sizeof *tract->water_vertices, &next);
    copy.water_indices =
        copy_array(tract->water_indices, tract->water_index_count * sizeof *tract->water_indices, &next);
    return copy;
}
