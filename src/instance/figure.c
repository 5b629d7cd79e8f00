#include "instance/figure.h"

#include "bake/stamp.h"
#include "base/status.h"
#include "base/text.h"
#include "instance/instance.h"
#include "instance/prefab.h"
#include "instance/prism.h"

static size_t count_rows(vxsi_extent cells) {
    return cells.min_z <= cells.max_z ? (size_t)(cells.max_z - cells.min_z + 1) : 0;
}

/// One block, with room for the rows and for a copy of `columns`, which may be NULL.
static vxsi_figure *allocate_figure(const vxs_allocator *allocator, const vxsi_record *record, vxsi_extent cells,
                                    const vxsi_columns *columns) {
    const size_t rows = count_rows(cells), starts = columns ? columns->starts.count : 0;
    const size_t spans = columns ? columns->spans.count : 0;
    const bool has_own_materials = record->prefab && record->role == VXS_ROLE_SOLID;
    const uint32_t materials = record->material.name ? 1 : has_own_materials ? record->prefab->material_count : 0;
    const size_t bytes = sizeof(vxsi_figure) + rows * sizeof(vxsi_row) + starts * sizeof(uint32_t) +
                         spans * sizeof(vxsi_span) + materials * sizeof(uint16_t) +
                         vxsi_text_bytes(record->material.name) + vxsi_text_bytes(record->zone.name) +
                         vxsi_text_bytes(record->zone.text);
    vxsi_figure *figure = vxsi_allocate(allocator, bytes, 1);
    if (!figure)
        return NULL;
    *figure = (vxsi_figure){.count = {1},
                            .record = *record,
                            .record_hash = vxsi_record_hash(record),
                            .bytes = bytes,
                            .cells = cells,
                            .rows = (vxsi_row *)(figure + 1),
                            .sine = vxsi_turn_sine(record->turn),
                            .cosine = vxsi_turn_cosine(record->turn),
                            .material_count = materials};
    figure->starts = columns ? (uint32_t *)(figure->rows + rows) : NULL;
    figure->spans = (vxsi_span *)((uint32_t *)(figure->rows + rows) + starts);
    figure->materials = (uint16_t *)(figure->spans + spans);
    char *names = (char *)(figure->materials + materials);
    figure->record.material.name = vxsi_text_copy(record->material.name, &names);
    figure->record.zone.name = vxsi_text_copy(record->zone.name, &names);
    figure->record.zone.text = vxsi_text_copy(record->zone.text, &names);
    if (record->prefab)
        vxsi_count_hold(&record->prefab->count);
    return figure;
}

void vxsi_figure_release(const vxs_allocator *allocator, const vxsi_figure *figure) {
    if (!figure || !vxsi_count_drop(&figure->count))
        return;
    vxs_prefab_destroy((vxs_prefab *)figure->record.prefab);
    vxsi_release(allocator, (void *)figure);
}

/// The traits of a figure's span whose face, as baked, has `face`. A carve's say which layer it cuts.
static uint32_t make_traits(const vxsi_figure *figure, uint32_t face) {
    const uint32_t layer = figure->record.layer, own = figure->material_count > 1 ? vxsi_traits_material(face) : 0;
    const uint32_t material = figure->material_count ? figure->materials[own] : 0;
    if (layer == VXS_LAYER_GROUND)
        return vxsi_traits_with_material(face, material);
    return vxsi_traits_of_layer(material, layer ? layer : VXSI_EVERY_LAYER);
}

static vxs_status number_materials(vxs_instance *instance, vxsi_figure *figure, vxs_error *error) {
    if (!figure)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    const vxsi_record *record = &figure->record;
    const vxs_material *materials =
        record->material.name || !record->prefab ? &record->material : record->prefab->materials;
    return vxsi_palette_number(instance, materials, figure->material_count, figure->materials, error);
}

static uint64_t hash_volume(const vxs_instance *instance, const vxsi_figure *figure) {
    const vxsi_materials materials = vxsi_instance_materials(instance);
    const vxsi_record *record = &figure->record;
    const uint64_t kind = record->role == VXS_ROLE_ZONE ? vxsi_hash_zone(&record->zone)
                                                        : vxsi_materials_hash_traits(&materials, figure->span.traits);
    const uint64_t seed = vxsi_hash_mix(kind, vxsi_place(figure->span.bottom, figure->span.top));
    uint64_t hash = 0;
    for (int32_t z = figure->cells.min_z; z <= figure->cells.max_z; z++) {
        const vxsi_row row = vxsi_figure_row(figure, z);
        if (row.first <= row.last)
            hash += vxsi_hash_mix(seed + (uint32_t)z, vxsi_place(row.first, row.last));
    }
    return hash;
}

static vxs_status make_from_prism(vxs_instance *instance, const vxsi_record *record, vxsi_figure **made,
                                  vxs_error *error) {
    vxsi_prism prism;
    vxs_status status = vxsi_prism_make(&instance->state.world->view.grid, record, &prism, error);
    if (status != VXS_OK)
        return status;
    vxsi_figure *figure = *made = allocate_figure(vxsi_instance_allocator(instance), record, prism.cells, NULL);
    status = number_materials(instance, figure, error);
    if (status != VXS_OK)
        return status;
    const bool is_zone = record->role == VXS_ROLE_ZONE;
    vxsi_prism_rows(&prism, is_zone, figure->rows);
    // A floor at the very top of a zone is in it.
    figure->span = (vxsi_span){prism.bottom, prism.top + is_zone, make_traits(figure, 0)};
    figure->volume_hash = vxsi_role_is_volume(record->role) ? hash_volume(instance, figure) : 0;
    return VXS_OK;
}

static void copy_stamp(const vxsi_stamp *stamp, vxsi_figure *figure) {
    for (size_t start = 0; start < stamp->columns.starts.count; start++)
        figure->starts[start] = stamp->columns.starts.items[start];
    for (size_t index = 0; index < stamp->columns.spans.count; index++) {
        const vxsi_span span = stamp->columns.spans.items[index];
        figure->spans[index] = (vxsi_span){span.bottom, span.top, make_traits(figure, span.traits)};
    }
    const uint32_t *start = figure->starts;
    for (size_t index = 0; index < count_rows(figure->cells); index++) {
        vxsi_row row = VXSI_NO_ROW;
        for (int32_t x = figure->cells.min_x; x <= figure->cells.max_x; x++, start++)
            if (start[0] != start[1])
                row = (vxsi_row){vxsi_min(row.first, x), x};
        figure->rows[index] = row;
    }
}

static vxs_status bake_prefab(const vxs_instance *instance, const vxsi_record *record, vxsi_stamp *stamp,
                              vxs_error *error) {
    const vxs_allocator *allocator = vxsi_instance_allocator(instance);
    const vxs_prefab *prefab = record->prefab;
    const double sine = (double)vxsi_turn_sine(record->turn) / VXSI_TRIG_ONE;
    const double cosine = (double)vxsi_turn_cosine(record->turn) / VXSI_TRIG_ONE;
    const vxsi_grid *grid = &instance->state.world->view.grid;
    const vxs_point at = vxsi_swap_axes(grid, record->at);
    const double about_y[] = {cosine, 0, sine, at.x, 0, 1, 0, at.y, -sine, 0, cosine, at.z};
    const double about_z[] = {cosine, sine, 0, at.x, -sine, cosine, 0, at.y, 0, 0, 1, at.z};
    vxs_mesh mesh = prefab->mesh;
    mesh.transform = grid->is_z_up ? about_z : about_y;
    const vxs_geometry geometry = {&mesh, prefab->materials, 1, prefab->material_count};
    const vxs_status status = vxsi_stamp_bake(allocator, grid, &geometry, VXSI_STAMP_CELLS_LIMIT, stamp, error);
    if (status == VXS_OK && !prefab->is_hollow && !vxsi_stamp_fill(allocator, stamp))
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    return status;
}

static vxs_status make_from_prefab(vxs_instance *instance, const vxsi_record *record, vxsi_figure **made,
                                   vxs_error *error) {
    const vxs_allocator *allocator = vxsi_instance_allocator(instance);
    vxsi_stamp stamp;
    vxs_status status = bake_prefab(instance, record, &stamp, error);
    if (status == VXS_OK) {
        *made = allocate_figure(allocator, record, stamp.cells, &stamp.columns);
        status = number_materials(instance, *made, error);
    }
    if (status == VXS_OK)
        copy_stamp(&stamp, *made);
    vxsi_columns_release(allocator, &stamp.columns);
    return status;
}

static vxs_status make_link(const vxs_instance *instance, const vxsi_record *record, vxsi_figure **made,
                            vxs_error *error) {
    const vxsi_grid *grid = &instance->state.world->view.grid;
    const vxs_link link = vxsi_record_link(grid, record);
    vxsi_position end;
    if (!vxsi_position_from_point(grid, link.from, &end) || !vxsi_position_from_point(grid, link.to, &end))
        return vxsi_fail(error, VXS_TOO_LARGE, "an end of the link lies outside the grid's range");
    *made = allocate_figure(vxsi_instance_allocator(instance), record, VXSI_NO_EXTENT, NULL);
    if (!*made)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    (*made)->volume_hash = (*made)->record_hash;
    return VXS_OK;
}

vxs_status vxsi_figure_make(vxs_instance *instance, const vxsi_record *record, const vxsi_figure **figure,
                            vxs_error *error) {
    vxsi_figure *made = NULL;
    const vxs_status status = vxsi_role_is_link(record->role) ? make_link(instance, record, &made, error)
                              : record->prefab                ? make_from_prefab(instance, record, &made, error)
                                                              : make_from_prism(instance, record, &made, error);
    if (status != VXS_OK)
        vxsi_figure_release(vxsi_instance_allocator(instance), made);
    *figure = status == VXS_OK ? made : NULL;
    return status;
}

vxsi_row vxsi_figure_reach(const vxsi_figure *figure, int32_t min_z, int32_t max_z, int32_t margin) {
    vxsi_row reach = VXSI_NO_ROW;
    const int32_t last = vxsi_min(max_z + margin, figure->cells.max_z);
    for (int32_t z = vxsi_max(min_z - margin, figure->cells.min_z); z <= last; z++) {
        const vxsi_row row = figure->rows[z - figure->cells.min_z];
        reach = (vxsi_row){vxsi_min(reach.first, row.first - margin), vxsi_max(reach.last, row.last + margin)};
    }
    return reach;
}
