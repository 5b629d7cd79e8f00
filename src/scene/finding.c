#include "scene/finding.h"

enum { ABSORBED = VXS_NOTE_FILLED + 1 };

void vxsi_finding_absorb(vxsi_finding *finding, const vxsi_finding *other) {
    const vxsi_finding before = *finding;
    if (finding->kind == VXS_NOTE_FILLED)
        finding->amount += other->amount;
    else if (finding->kind == VXS_NOTE_STEEP_STAIRS ? other->amount > finding->amount : other->amount < finding->amount)
        *finding = *other;
    finding->cells = vxsi_extent_join(before.cells, other->cells);
    finding->bottom = vxsi_min(before.bottom, other->bottom);
    finding->top = vxsi_max(before.top, other->top);
}

static int compare_findings(const void *first, const void *second) {
    const vxsi_finding *a = first, *b = second;
    const int32_t changes[] = {a->cells.min_z - b->cells.min_z,
                               a->cells.min_x - b->cells.min_x,
                               a->bottom - b->bottom,
                               a->cells.max_z - b->cells.max_z,
                               a->cells.max_x - b->cells.max_x,
                               a->top - b->top,
                               a->z - b->z,
                               a->x - b->x,
                               a->y - b->y,
                               (int32_t)a->kind - (int32_t)b->kind};
    for (size_t index = 0; index < sizeof changes / sizeof *changes; index++)
        if (changes[index])
            return changes[index];
    return (a->amount > b->amount) - (a->amount < b->amount);
}

/// Takes in the later ones that touch it. Returns whether there were any.
static bool gather(vxsi_finding *finding, const vxsi_finding *end) {
    bool has_grown = false;
    for (vxsi_finding *other = finding + 1; other < end && other->cells.min_z <= finding->cells.max_z + 1; other++) {
        if (other->kind != finding->kind || other->bottom > finding->top || other->top < finding->bottom ||
            !vxsi_extents_overlap(vxsi_extent_grow(finding->cells, 1), other->cells))
            continue;
        vxsi_finding_absorb(finding, other);
        other->kind = ABSORBED;
        has_grown = true;
    }
    return has_grown;
}

void vxsi_findings_merge(vxsi_findings *findings) {
    vxsi_array_sort(findings, compare_findings);
    size_t kept = 0;
    for (size_t index = 0; index < findings->count; index++) {
        if (findings->items[index].kind == ABSORBED)
            continue;
        while (gather(&findings->items[index], findings->items + findings->count)) {
        }
        findings->items[kept++] = findings->items[index];
    }
    findings->count = kept;
}

bool vxsi_finding_is_sound(const vxsi_finding *finding) {
    const vxsi_extent cells = finding->cells;
    const int32_t numbers[] = {cells.min_x,  cells.min_z, cells.max_x, cells.max_z, finding->bottom,
                               finding->top, finding->x,  finding->y,  finding->z};
    for (size_t index = 0; index < sizeof numbers / sizeof *numbers; index++)
        if (vxsi_abs64(numbers[index]) > 2 * VXSI_CELL_LIMIT)
            return false;
    return finding->kind <= VXS_NOTE_FILLED && __builtin_isfinite(finding->amount);
}

vxs_note vxsi_finding_note(const vxsi_grid *grid, const vxsi_finding *finding) {
    const vxsi_extent cells = finding->cells;
    const double unit = finding->kind == VXS_NOTE_CLOSED_OPENING ? grid->cell
                        : finding->kind == VXS_NOTE_FILLED       ? grid->cell * grid->cell * grid->height_step
                                                                 : grid->height_step;
    return (vxs_note){
        .kind = finding->kind,
        .at = vxsi_point_in_cell(grid, finding->x, finding->y, finding->z),
        .min = vxsi_point_on_floor(grid, vxsi_cell_start(cells.min_x), finding->bottom, vxsi_cell_start(cells.min_z)),
        .max =
            vxsi_point_on_floor(grid, vxsi_cell_start(cells.max_x + 1), finding->top, vxsi_cell_start(cells.max_z + 1)),
        .amount = finding->amount * unit,
    };
}
