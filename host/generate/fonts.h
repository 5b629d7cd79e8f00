// The fonts of one text, and which of them draws a character.
#ifndef VXSI_GENERATE_FONTS_H
#define VXSI_GENERATE_FONTS_H

#include "message.h"
#include "system/file.h"
#include "voxspan/host.h"

#include <fontconfig/fontconfig.h>
#include <ft2build.h>
#include FT_FREETYPE_H

enum { VXSI_MOST_FONTS = 32 };

/// All zero is closed.
typedef struct vxsi_fonts {
    FT_Library library;
    FT_Face faces[VXSI_MOST_FONTS];
    vxsi_contents files[VXSI_MOST_FONTS];
    uint32_t count, height;
    FcConfig *config;
    FcFontSet *system; ///< Those to fall back on, best first. NULL if the caller named the fonts.
} vxsi_fonts;

/// Close them even after a failure.
vxs_status vxsi_fonts_open(vxsi_fonts *fonts, const vxs_text_options *options, vxs_error *error);
void vxsi_fonts_close(vxsi_fonts *fonts);

/// Gives the first font that has a character, or NULL.
vxs_status vxsi_fonts_find(vxsi_fonts *fonts, uint32_t character, FT_Face *face, vxs_error *error);

#endif
