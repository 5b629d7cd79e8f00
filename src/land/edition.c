#include "land/edition.h"

#include "instance/instance.h"

bool vxsi_edition_reach(vxsi_edition *edition, uint32_t slot) {
    if (!vxsi_array_reserve(&edition->allocator, &edition->placed, (size_t)slot + 1))
        return false;
    while (edition->placed.count <= slot)
        edition->placed.items[edition->placed.count++] = (vxsi_placed_piece){0};
    return true;
}

void vxsi_edition_note(vxsi_edition *edition, vxs_object object, const vxsi_land_piece *piece) {
    vxs_piece own;
    vxs_piece_get(edition->instance, object, &own);
    edition->placed.items[object.slot] = (vxsi_placed_piece){*piece, object.generation, own.smooth, own.yaw};
}

static vxs_object_def def_of(const vxsi_edition *edition, const vxsi_land_piece *piece, const char *names) {
    return (vxs_object_def){.size = sizeof(vxs_object_def),
                            .shape = VXS_SHAPE_PIECE,
                            .yaw = piece->yaw + vxs_chart_get_twist(&edition->chart, piece->at),
                            .at = vxs_chart_from_planet(&edition->chart, piece->at),
                            .piece = names + piece->name,
                            .owner = piece->owner};
}

bool vxsi_edition_add(vxsi_edition *edition, const vxsi_land_piece *piece, const char *names) {
    const vxs_object_def def = def_of(edition, piece, names);
    // A new object takes a slot that has been used, or the one after all those.
    if (!vxsi_edition_reach(edition, (uint32_t)edition->instance->objects.count))
        return false;
    vxs_object object;
    const vxs_status status = vxs_object_add(edition->instance, &def, &object, NULL);
    if (status == VXS_OK)
        vxsi_edition_note(edition, object, piece);
    edition->revision = vxs_instance_get_info(edition->instance).revision;
    return status != VXS_NO_MEMORY;
}

bool vxsi_edition_remove(vxsi_edition *edition, uint64_t id) {
    for (uint32_t slot = 0; slot < edition->placed.count; slot++) {
        vxsi_placed_piece *placed = &edition->placed.items[slot];
        if (placed->piece.id != id)
            continue;
        if (vxs_object_remove(edition->instance, (vxs_object){slot, placed->generation}, NULL) == VXS_NO_MEMORY)
            return false;
        placed->piece.id = 0;
        edition->revision = vxs_instance_get_info(edition->instance).revision;
    }
    return true;
}

/// As one edit of an empty instance, so that each tile is built once.
static vxs_status add_together(vxsi_edition *edition, const vxsi_land_pieces *pieces, const char *names) {
    vxs_object_def *defs = vxsi_allocate(&edition->allocator, pieces->count, sizeof *defs);
    vxs_edit *edits = vxsi_allocate(&edition->allocator, pieces->count, sizeof *edits);
    vxs_status status = VXS_NO_MEMORY;
    if (defs && edits && vxsi_edition_reach(edition, (uint32_t)pieces->count)) {
        for (size_t index = 0; index < pieces->count; index++) {
            defs[index] = def_of(edition, &pieces->items[index], names);
            edits[index] = (vxs_edit){VXS_EDIT_ADD, .def = &defs[index]};
        }
        status = vxs_instance_edit(edition->instance, edits, pieces->count, NULL);
    }
    for (size_t index = 0; status == VXS_OK && index < pieces->count; index++)
        vxsi_edition_note(edition, edits[index].object, &pieces->items[index]);
    edition->revision = vxs_instance_get_info(edition->instance).revision;
    vxsi_release(&edition->allocator, defs);
    vxsi_release(&edition->allocator, edits);
    return status;
}

static bool add_all(vxsi_edition *edition, const vxsi_land_pieces *pieces, const char *names) {
    const vxs_status status = pieces->count ? add_together(edition, pieces, names) : VXS_OK;
    for (size_t index = 0; status != VXS_OK && index < pieces->count; index++)
        if (status == VXS_NO_MEMORY || !vxsi_edition_add(edition, &pieces->items[index], names))
            return false;
    return true;
}

bool vxsi_edition_furnish(vxsi_edition *edition, const vxs_catalog *catalog, const vxsi_land_pieces *pieces,
                          const char *names) {
    if (vxs_instance_create(edition->world, &edition->instance, NULL) != VXS_OK ||
        vxs_instance_set_catalog(edition->instance, catalog, NULL) != VXS_OK ||
        vxs_query_create(edition->world, &edition->query, NULL) != VXS_OK)
        return false;
    vxs_query_use_instance(edition->query, edition->instance);
    if (!add_all(edition, pieces, names))
        return false;
    if (!edition->graph)
        return true;
    if (vxs_instance_add_graph(edition->instance, edition->graph, NULL) != VXS_OK ||
        vxs_search_create(edition->graph, &edition->search, NULL) != VXS_OK)
        return false;
    vxs_search_use_instance(edition->search, edition->instance);
    return true;
}

uint64_t vxsi_edition_measure(const vxsi_edition *edition) {
    return sizeof *edition + edition->placed.capacity * sizeof *edition->placed.items +
           vxs_world_get_info(edition->world).memory_bytes + vxs_instance_get_info(edition->instance).memory_bytes +
           (edition->graph ? vxs_graph_get_info(edition->graph).memory_bytes : 0);
}

void vxsi_edition_strip(vxsi_edition *edition) {
    vxs_search_destroy(edition->search);
    vxs_query_destroy(edition->query);
    vxs_instance_destroy(edition->instance);
    vxsi_release(&edition->allocator, edition->placed.items);
    *edition = (vxsi_edition){edition->allocator, edition->chart, edition->world, .graph = edition->graph};
}

void vxsi_edition_destroy(vxsi_edition *edition) {
    if (!edition)
        return;
    const vxs_allocator allocator = edition->allocator;
    vxsi_edition_strip(edition);
    vxs_graph_destroy((vxs_graph *)edition->graph);
    vxs_world_release(edition->world);
    vxsi_release(&allocator, edition);
}
