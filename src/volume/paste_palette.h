// Finds each pasted material a place in the target's palette.
#ifndef VXSI_PASTE_PALETTE_H
#define VXSI_PASTE_PALETTE_H

#include "volume/reshape.h"

/// Sets the number in `target` of each material that `source` has within `from`. With `may_add`, it gives swatches
/// that the target lacks to materials that none of its voxels has.
vxs_status vxsi_palette_match(vxs_volume *target, const vxs_volume *source, vxsi_range from, bool may_add,
                              uint8_t numbers[256], vxs_error *error);

#endif
