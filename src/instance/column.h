// One changed column: the static spans, and what the objects over that cell make of them.
#ifndef VXSI_COLUMN_H
#define VXSI_COLUMN_H

#include "bake/pile.h"
#include "instance/figure.h"
#include "instance/palette.h"

/// Set the first two fields, and release the pile's arrays in the end.
typedef struct vxsi_composer {
    const vxs_world *world;
    vxsi_materials materials;
    vxsi_pile pile;
} vxsi_composer;

/// The order in which figures work on a column, for qsort of pointers. It does not depend on their ids.
int vxsi_figures_compare(const void *one, const void *other);

/// Changes `composer->pile.spans`, the static column at (x, z), by figures in that order. Each of them covers the cell
/// or, if it shapes terrain, lies beside it. False if there is no memory.
bool vxsi_column_compose(vxsi_composer *composer, int32_t x, int32_t z, const vxsi_figure *const *figures,
                         size_t count);

// terrain.c

/// The part of that which raises and flattens, for figures that all do. It may leave spans overlapping.
void vxsi_terrain_shape(const vxs_world *world, int32_t x, int32_t z, const vxsi_figure *const *figures, size_t count,
                        vxsi_spans *spans);

#endif
