// Gives each character a font, and has libraqm order, join and place each line.
#include "generate/text.h"

#include <fribidi.h>
#include <hb.h>
#include <math.h>
#include <raqm.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CHARACTERS = 4096, FREETYPE_UNIT = 64 };

typedef struct layout {
    vxsi_fonts *fonts;
    uint32_t align;
    vxsi_list *glyphs;
    vxs_error *error;
    uint32_t characters[MOST_CHARACTERS], count;
    FT_Face faces[MOST_CHARACTERS];
    int32_t baseline, widest;
    uint32_t line_count;
    struct {
        size_t end; ///< Of its glyphs.
        int32_t width;
        bool is_from_right;
    } lines[MOST_CHARACTERS + 1];
} layout;

/// Every kind of line break becomes \n, a tab a space, and a byte order mark nothing.
static vxs_status decode(layout *text, const char *bytes) {
    const size_t size = strlen(bytes);
    for (size_t at = 0; at < size;) {
        FcChar32 character = 0;
        const int length = FcUtf8ToUcs4((const FcChar8 *)bytes + at, &character, size - at < 4 ? (int)(size - at) : 4);
        if (length != 1 + (character >= 0x80) + (character >= 0x800) + (character >= 0x10000) || character > 0x10FFFF ||
            character >> 11 == 0xD800 >> 11)
            return vxsi_fail_file(text->error, VXS_INVALID, NULL, "the text is not UTF-8 at byte %zu", at);
        at += (size_t)length;
        if (character == 0xFEFF || (character == '\r' && bytes[at] == '\n'))
            continue;
        if (text->count == MOST_CHARACTERS)
            return vxsi_fail_file(text->error, VXS_TOO_LARGE, NULL, "a text has at most %d characters",
                                  MOST_CHARACTERS);
        const bool breaks =
            (character >= '\n' && character <= '\r') || character == 0x85 || character >> 1 == 0x2028 >> 1;
        text->characters[text->count++] = breaks ? '\n' : character == '\t' ? ' ' : character;
    }
    return VXS_OK;
}

static hb_unicode_general_category_t category_of(uint32_t character) {
    return hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
}

/// Shaping needs no glyph for spaces, joiners, marks of direction and selectors of variants.
static bool needs_no_glyph(uint32_t character) {
    return category_of(character) == HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR || character == 0xAD ||
           character == 0x61C || (character >= 0x200B && character <= 0x200F) ||
           (character >= 0x202A && character <= 0x202E) || (character >= 0x2060 && character <= 0x206F) ||
           character >> 4 == 0xFE0 || character >> 12 == 0xE0;
}

static bool is_mark(uint32_t character) {
    const hb_unicode_general_category_t category = category_of(character);
    return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK;
}

/// A mark or a joiner keeps to the font of what it follows, so that they are shaped together.
static vxs_status choose_font(layout *text, uint32_t index, FT_Face last) {
    const uint32_t character = text->characters[index];
    FT_Face *face = &text->faces[index];
    if (last && (needs_no_glyph(character) || (is_mark(character) && FT_Get_Char_Index(last, character)))) {
        *face = last;
        return VXS_OK;
    }
    const vxs_status status =
        vxsi_fonts_find(text->fonts, needs_no_glyph(character) ? ' ' : character, face, text->error);
    if (status || *face)
        return status;
    char shown[FC_UTF8_MAX_LEN + 1] = " ";
    if (category_of(character) != HB_UNICODE_GENERAL_CATEGORY_CONTROL)
        (void)FcUcs4ToUtf8(character, (FcChar8 *)shown);
    return vxsi_fail_file(text->error, VXS_UNSUPPORTED, NULL,
                          "no font has the character \"%s\" (U+%04X); %s one that does", shown, character,
                          text->fonts->system ? "install" : "add");
}

static int32_t in_voxels(int64_t length) {
    return (int32_t)fmin(fmax(floor((double)length / FREETYPE_UNIT + 0.5), -(1 << 24)), 1 << 24);
}

static bool shape(layout *text, raqm_t *shaper, uint32_t first, uint32_t count) {
    bool done = raqm_set_text(shaper, text->characters + first, count) &&
                raqm_set_freetype_load_flags(shaper, VXSI_GLYPH_FLAGS);
    for (uint32_t index = 0; done && index < count; index++)
        done = raqm_set_freetype_face_range(shaper, text->faces[first + index], index, 1);
    size_t shaped = 0;
    const raqm_glyph_t *glyphs = done && raqm_layout(shaper) ? raqm_get_glyphs(shaper, &shaped) : NULL;
    vxsi_glyph *placed = glyphs ? vxsi_list_extend(text->glyphs, shaped, sizeof *placed) : NULL;
    int64_t pen = 0;
    for (size_t index = 0; placed && index < shaped; pen += glyphs[index++].x_advance)
        placed[index] = (vxsi_glyph){glyphs[index].ftface, glyphs[index].index, in_voxels(pen + glyphs[index].x_offset),
                                     text->baseline + in_voxels(glyphs[index].y_offset)};
    text->lines[text->line_count].width = in_voxels(pen);
    return placed != NULL;
}

/// By its first letter that has a direction.
static bool is_from_right(const uint32_t *characters, uint32_t count) {
    for (uint32_t index = 0; index < count; index++) {
        const FriBidiCharType type = fribidi_get_bidi_type(characters[index]);
        if (FRIBIDI_IS_LETTER(type))
            return FRIBIDI_IS_RTL(type);
    }
    return false;
}

static vxs_status lay_line(layout *text, uint32_t first, uint32_t end) {
    int32_t pitch = (int32_t)(6 * text->fonts->height + 4) / 5;
    for (uint32_t index = first; index < end; index++) {
        const vxs_status status = choose_font(text, index, index > first ? text->faces[index - 1] : NULL);
        if (status)
            return status;
        pitch =
            (int32_t)fmin(fmax(pitch, in_voxels(text->faces[index]->size->metrics.height)), 4.0 * text->fonts->height);
    }
    text->baseline -= pitch;
    if (end > first) {
        raqm_t *shaper = raqm_create();
        const bool done = shaper && shape(text, shaper, first, end - first);
        raqm_destroy(shaper);
        if (!done)
            return vxsi_fail_file(text->error, VXS_NO_MEMORY, NULL, "out of memory");
    }
    if (text->lines[text->line_count].width > text->widest)
        text->widest = text->lines[text->line_count].width;
    text->lines[text->line_count].is_from_right = is_from_right(text->characters + first, end - first);
    text->lines[text->line_count++].end = text->glyphs->count;
    return VXS_OK;
}

static void align_lines(const layout *text) {
    vxsi_glyph *glyphs = text->glyphs->items;
    for (size_t line = 0, index = 0; line < text->line_count; line++) {
        const int32_t halves = (int32_t)(text->lines[line].is_from_right ? VXS_TEXT_END - text->align : text->align);
        for (; index < text->lines[line].end; index++)
            glyphs[index].x += (text->widest - text->lines[line].width) * halves / 2;
    }
}

vxs_status vxsi_text_lay_out(const char *text, vxsi_fonts *fonts, uint32_t align, vxsi_list *glyphs, vxs_error *error) {
    layout *own = calloc(1, sizeof *own);
    if (!own)
        return vxsi_fail_file(error, VXS_NO_MEMORY, NULL, "out of memory");
    own->fonts = fonts;
    own->align = align;
    own->glyphs = glyphs;
    own->error = error;
    vxs_status status = decode(own, text);
    for (uint32_t first = 0, end = 0; !status && end <= own->count; end++) {
        if (end == own->count || own->characters[end] == '\n') {
            status = lay_line(own, first, end);
            first = end + 1;
        }
    }
    if (!status)
        align_lines(own);
    free(own);
    return status;
}
