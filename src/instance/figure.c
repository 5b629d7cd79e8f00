#include "instance/figure.h"

#include "bake/stamp.h"
#include "base/status.h"
#include "base/text.h"
#include "instance/catalog.h"
#include "instance/instance.h"
#include "instance/prefab.h"
#include "instance/prism.h"

vxsi_figure *vxsi_figure_allocate(const vxs_allocator *allocator, const vxsi_record *record, vxsi_extent cells,
                                  uint32_t materials, const vxsi_columns *columns) {
    const size_t rows = vxsi_count_rows(cells), starts = columns ? columns->starts.count : 0;
    const size_t spans = columns ? columns->spans.count : 0;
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
    vxsi_mould_release(figure->mould);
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

static uint32_t count_materials(const vxsi_record *record) {
    const bool has_own = record->prefab && record->role == VXS_ROLE_SOLID;
    return record->material.name ? 1 : has_own ? record->prefab->material_count : 0;
}

static vxs_status number_materials(vxs_instance *instance, vxsi_figure *figure, vxs_error *error) {
    if (!figure)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    const vxsi_record *record = &figure->record;
    const vxs_prefab *prefab = figure->type ? figure->type->prefab : record->prefab;
    const vxs_material *materials = record->material.name || !prefab ? &record->material : prefab->materials;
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
    vxsi_figure *figure = *made =
        vxsi_figure_allocate(vxsi_instance_allocator(instance), record, prism.cells, count_materials(record), NULL);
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
    vxsi_rows_trace(figure->cells, figure->starts, figure->rows);
}

static vxs_status make_from_prefab(vxs_instance *instance, const vxsi_record *record, vxsi_figure **made,
                                   vxs_error *error) {
    const vxs_allocator *allocator = vxsi_instance_allocator(instance);
    vxsi_stamp stamp;
    vxs_status status = vxsi_prefab_bake(allocator, &instance->state.world->view.grid, record->prefab, record->at,
                                         record->turn, &stamp, error);
    if (status == VXS_OK) {
        *made = vxsi_figure_allocate(allocator, record, stamp.cells, count_materials(record), &stamp.columns);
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
    *made = vxsi_figure_allocate(vxsi_instance_allocator(instance), record, VXSI_NO_EXTENT, 0, NULL);
    if (!*made)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    (*made)->volume_hash = (*made)->record_hash;
    return VXS_OK;
}

static vxs_status make_piece(vxs_instance *instance, const vxsi_record *record, vxsi_figure **made, vxs_error *error) {
    const vxs_status status = vxsi_piece_sketch(instance, record, made, error);
    return status == VXS_OK ? number_materials(instance, *made, error) : status;
}

vxs_status vxsi_figure_make(vxs_instance *instance, const vxsi_record *record, const vxsi_figure **figure,
                            vxs_error *error) {
    vxsi_figure *made = NULL;
    const vxs_status status = vxsi_role_is_link(record->role)    ? make_link(instance, record, &made, error)
                              : record->shape == VXS_SHAPE_PIECE ? make_piece(instance, record, &made, error)
                              : record->prefab                   ? make_from_prefab(instance, record, &made, error)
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
