// Text as glyphs in their places.
#ifndef VXSI_GENERATE_TEXT_H
#define VXSI_GENERATE_TEXT_H

#include "generate/fonts.h"
#include "list.h"

/// Hinting puts stems on whole voxels.
#define VXSI_GLYPH_FLAGS (FT_LOAD_TARGET_MONO | FT_LOAD_NO_BITMAP)

typedef struct vxsi_glyph {
    FT_Face face;
    uint32_t index;
    int32_t x, y; ///< In voxels, with y up.
} vxsi_glyph;

/// Adds to a list of `vxsi_glyph`.
vxs_status vxsi_text_lay_out(const char *text, vxsi_fonts *fonts, uint32_t align, vxsi_list *glyphs, vxs_error *error);

#endif
