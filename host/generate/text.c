// Draws glyphs into a sheet of voxels, and gives that its depth.
#include "generate/text.h"

#include "options.h"

#include <math.h>
#include <stdlib.h>

enum { SMALLEST = 6, LARGEST = 512, MOST_VOXELS = 1 << 28 };

typedef struct sheet {
    int32_t min[2], max[2];
    uint8_t *materials; ///< NULL while it is being measured.
    uint8_t material;
} sheet;

static vxs_status refuse_size(vxs_error *error) {
    return vxsi_fail_file(error, VXS_TOO_LARGE, NULL, "the text would span over %d voxels; make it smaller",
                          MOST_VOXELS);
}

static void draw_voxel(sheet *page, int32_t x, int32_t y) {
    if (page->materials) {
        page->materials[(y - page->min[1]) * (page->max[0] - page->min[0]) + x - page->min[0]] = page->material;
        return;
    }
    for (int axis = 0; axis < 2; axis++) {
        const int32_t at = axis ? y : x;
        page->min[axis] = at < page->min[axis] ? at : page->min[axis];
        page->max[axis] = at >= page->max[axis] ? at + 1 : page->max[axis];
    }
}

static double count_voxels(const sheet *page, uint32_t depth) {
    return fmax((double)page->max[0] - page->min[0], 0) * fmax((double)page->max[1] - page->min[1], 0) * depth;
}

static vxs_status draw_glyphs(sheet *page, const vxsi_list *glyphs, uint32_t depth, vxs_error *error) {
    for (size_t index = 0; index < glyphs->count; index++) {
        const vxsi_glyph *glyph = (const vxsi_glyph *)glyphs->items + index;
        FT_GlyphSlot slot = glyph->face->glyph;
        if (FT_Load_Glyph(glyph->face, glyph->index, VXSI_GLYPH_FLAGS | FT_LOAD_RENDER) ||
            (slot->bitmap.rows && slot->bitmap.pixel_mode != FT_PIXEL_MODE_MONO))
            return vxsi_fail_file(error, VXS_CORRUPT, NULL, "glyph %u of the font %.100s is damaged", glyph->index,
                                  glyph->face->family_name ? glyph->face->family_name : "without a name");
        for (int32_t row = 0; row < (int32_t)slot->bitmap.rows; row++)
            for (int32_t column = 0; column < (int32_t)slot->bitmap.width; column++)
                if (slot->bitmap.buffer[row * slot->bitmap.pitch + column / 8] << column % 8 & 0x80)
                    draw_voxel(page, glyph->x + slot->bitmap_left + column, glyph->y + slot->bitmap_top - 1 - row);
        if (count_voxels(page, depth) > MOST_VOXELS)
            return refuse_size(error);
    }
    return VXS_OK;
}

static vxs_status extrude(vxs_volume *volume, const vxsi_list *glyphs, const vxs_text_options *options,
                          vxs_error *error) {
    sheet page = {{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}, NULL, (uint8_t)options->material};
    vxs_status status = draw_glyphs(&page, glyphs, options->depth, error);
    if (status)
        return status;
    const size_t area = (size_t)count_voxels(&page, 1);
    const int32_t layers = options->depth < VXS_VOLUME_REGION ? (int32_t)options->depth : VXS_VOLUME_REGION;
    if (!area)
        return vxsi_fail_file(error, VXS_INVALID, NULL, "the text has nothing that shows");
    if (!(page.materials = calloc(area, (size_t)layers)))
        return vxsi_fail_file(error, VXS_NO_MEMORY, NULL, "out of memory");
    status = draw_glyphs(&page, glyphs, options->depth, error);
    for (size_t layer = 1; layer < (size_t)layers; layer++)
        memcpy(page.materials + layer * area, page.materials, area);
    for (int32_t z = 0, depth = (int32_t)options->depth; !status && z < depth; z += layers) {
        const vxs_extent slab = {
            {0, 0, z}, {page.max[0] - page.min[0], page.max[1] - page.min[1], z + layers < depth ? z + layers : depth}};
        status = vxs_voxels_write(volume, slab, page.materials, NULL, error);
    }
    free(page.materials);
    return status;
}

static vxs_status read_options(vxs_text_options *known, const vxs_text_options *options, vxs_error *error) {
    if (vxsi_options_take(vxs_text_options, known, options, NULL, error))
        return VXS_INVALID;
    known->height = known->height ? known->height : 16;
    known->depth = known->depth ? known->depth : 2;
    known->material = known->material ? known->material : 1;
    if (known->height < SMALLEST || known->height > LARGEST || known->depth > LARGEST)
        return vxsi_fail_file(error, VXS_INVALID, NULL, "text is %d to %d voxels high and up to %d deep, not %u by %u",
                              SMALLEST, LARGEST, LARGEST, known->height, known->depth);
    if (known->material > UINT8_MAX || known->align > VXS_TEXT_END)
        return vxsi_fail_file(error, VXS_INVALID, NULL, "text needs a material up to 255, and a vxs_text_align");
    return VXS_OK;
}

vxs_status vxs_volume_from_text(const char *text, const vxs_text_options *options, const vxs_volume_options *storage,
                                vxs_volume **volume, vxs_error *error) {
    vxs_status status = vxs_volume_create(storage, volume, error);
    if (status)
        return status;
    vxs_text_options known = {0};
    vxsi_fonts fonts = {0};
    vxsi_list glyphs = {0};
    if (!(status = read_options(&known, options, error)) && !(status = vxsi_fonts_open(&fonts, &known, error)) &&
        !(status = vxsi_text_lay_out(text ? text : "", &fonts, known.align, &glyphs, error)))
        status = extrude(*volume, &glyphs, &known, error);
    free(glyphs.items);
    vxsi_fonts_close(&fonts);
    if (status) {
        vxs_volume_destroy(*volume);
        *volume = NULL;
    }
    return status;
}
