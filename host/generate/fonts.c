#include "generate/fonts.h"

#include <stdlib.h>

enum { MOST_FONT_BYTES = 1 << 29 };

static vxs_status add_font(vxsi_fonts *fonts, const char *path, int index, vxs_error *error) {
    if (fonts->count == VXSI_MOST_FONTS)
        return vxsi_fail_file(error, VXS_TOO_LARGE, NULL, "a text can use at most %d fonts", VXSI_MOST_FONTS);
    if (!path)
        return vxsi_fail_file(error, VXS_INVALID, NULL, "font %u has no path", fonts->count);
    vxsi_contents *file = &fonts->files[fonts->count];
    FT_Face *face = &fonts->faces[fonts->count];
    const vxs_status status = vxsi_contents_read(path, MOST_FONT_BYTES, file, error);
    if (status)
        return status;
    fonts->count++;
    if (FT_New_Memory_Face(fonts->library, (const FT_Byte *)file->bytes, (FT_Long)file->size, index, face))
        return vxsi_fail_file(error, VXS_CORRUPT, path, "this is no TrueType or OpenType font, or it is damaged");
    if (!FT_IS_SCALABLE(*face) || FT_Set_Pixel_Sizes(*face, 0, fonts->height))
        return vxsi_fail_file(error, VXS_UNSUPPORTED, path, "this font has only pictures; use one with outlines");
    return VXS_OK;
}

static FcFontSet *list_system_fonts(FcConfig *config) {
    FcPattern *wanted = FcNameParse((const FcChar8 *)"sans-serif");
    FcFontSet *found = NULL;
    FcResult result;
    if (config && wanted && FcConfigSubstitute(config, wanted, FcMatchPattern)) {
        FcDefaultSubstitute(wanted);
        found = FcFontSort(config, wanted, FcFalse, NULL, &result);
    }
    if (wanted)
        FcPatternDestroy(wanted);
    return found;
}

vxs_status vxsi_fonts_open(vxsi_fonts *fonts, const vxs_text_options *options, vxs_error *error) {
    fonts->height = options->height;
    if (FT_Init_FreeType(&fonts->library))
        return vxsi_fail_file(error, VXS_NO_MEMORY, NULL, "out of memory");
    vxs_status status = VXS_OK;
    for (uint32_t index = 0; !status && index < options->font_count; index++)
        status = add_font(fonts, options->fonts ? options->fonts[index] : NULL, 0, error);
    if (!options->font_count &&
        (!(fonts->system = list_system_fonts(fonts->config = FcInitLoadConfigAndFonts())) || !fonts->system->nfont))
        return vxsi_fail_file(error, VXS_UNSUPPORTED, NULL,
                              "the system has no fonts; install one, or name a font file");
    return status;
}

void vxsi_fonts_close(vxsi_fonts *fonts) {
    if (fonts->library)
        (void)FT_Done_FreeType(fonts->library);
    for (uint32_t index = 0; index < fonts->count; index++)
        free(fonts->files[index].bytes);
    if (fonts->system)
        FcFontSetDestroy(fonts->system);
    if (fonts->config)
        FcConfigDestroy(fonts->config);
}

static bool draws(FcPattern *font, uint32_t character) {
    FcCharSet *characters = NULL;
    FcBool has_outlines = FcFalse, has_colour = FcFalse;
    (void)FcPatternGetBool(font, FC_OUTLINE, 0, &has_outlines);
    (void)FcPatternGetBool(font, FC_COLOR, 0, &has_colour);
    return has_outlines && !has_colour && FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) == FcResultMatch &&
           FcCharSetHasChar(characters, character);
}

vxs_status vxsi_fonts_find(vxsi_fonts *fonts, uint32_t character, FT_Face *face, vxs_error *error) {
    for (uint32_t index = 0; index < fonts->count; index++)
        if (FT_Get_Char_Index(*face = fonts->faces[index], character))
            return VXS_OK;
    *face = NULL;
    for (int rank = 0; fonts->system && rank < fonts->system->nfont; rank++) {
        FcPattern *font = fonts->system->fonts[rank];
        FcChar8 *path = NULL;
        int index = 0;
        if (!draws(font, character) || FcPatternGetString(font, FC_FILE, 0, &path) != FcResultMatch)
            continue;
        (void)FcPatternGetInteger(font, FC_INDEX, 0, &index);
        const vxs_status status = add_font(fonts, (const char *)path, index, error);
        if (!status && FT_Get_Char_Index(fonts->faces[fonts->count - 1], character))
            *face = fonts->faces[fonts->count - 1];
        return status;
    }
    return VXS_OK;
}
