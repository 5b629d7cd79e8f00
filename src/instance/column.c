#include "instance/column.h"

int vxsi_figures_compare(const void *one, const void *other) {
    const vxsi_figure *a = *(const vxsi_figure *const *)one, *b = *(const vxsi_figure *const *)other;
    static const int ranks[] = {[VXS_ROLE_RAISE] = 0, [VXS_ROLE_FLATTEN] = 1, [VXS_ROLE_CARVE] = 2,
                                [VXS_ROLE_SOLID] = 3, [VXS_ROLE_GATE] = 4,    [VXS_ROLE_ZONE] = 5};
    if (a->record.role != b->record.role)
        return ranks[a->record.role] - ranks[b->record.role];
    // The lowest flattening comes last, and so wins.
    const double first = a->record.at.y + a->record.amount, second = b->record.at.y + b->record.amount;
    if (first != second)
        return first > second ? -1 : 1;
    return (a->record_hash > b->record_hash) - (a->record_hash < b->record_hash);
}

bool vxsi_column_compose(vxsi_composer *composer, int32_t x, int32_t z, const vxsi_figure *const *figures,
                         size_t count) {
    vxsi_pile *pile = &composer->pile;
    pile->allocator = &composer->world->allocator;
    pile->cell_steps = vxsi_cell_steps(&composer->world->view.grid);
    pile->first_material = vxsi_materials_first;
    pile->materials = &composer->materials;
    size_t shapers = 0;
    while (shapers < count && vxsi_role_is_terrain(figures[shapers]->record.role))
        shapers++;
    if (shapers) {
        vxsi_terrain_shape(composer->world, x, z, figures, shapers, &pile->spans);
        if (!vxsi_pile_settle(pile))
            return false;
    }
    for (size_t index = shapers; index < count; index++) {
        uint32_t span_count;
        const vxsi_span *spans = vxsi_figure_spans(figures[index], x, z, &span_count);
        if (figures[index]->record.role == VXS_ROLE_CARVE) {
            if (!vxsi_pile_carve(pile, spans, span_count))
                return false;
            continue;
        }
        for (uint32_t span = 0; span < span_count; span++)
            if (!vxsi_array_push(pile->allocator, &pile->spans, vxsi_figure_place_span(figures[index], spans[span])))
                return false;
    }
    return figures[count - 1]->record.role != VXS_ROLE_SOLID || vxsi_pile_settle(pile);
}
