// The colours of materials and heights.
#include "cli/render_scene.h"

#include <ctype.h>
#include <string.h>

typedef struct named_paint {
    const char *words; // Each followed by a space.
    uint32_t hex;
    float mottle;
} named_paint;

// The first match wins, so what a thing is comes before what it is made of, and "wall" or "floor" last.
static const named_paint named_paints[] = {
    {"water pond lake river ocean ", 0x4F9CC4, 0.08F},
    {"lava magma fire ", 0xF0642A, 0.25F},
    {"slate ", 0x66758C, 0.06F},
    {"thatch straw hay wheat ", 0xD2B468, 0.1F},
    {"roof shingle ", 0xB9654E, 0.06F},
    {"trunk bark timber beam door ", 0x7A5A40, 0.05F},
    {"pine conifer ", 0x417456, 0.2F},
    {"leaf leaves foliage tree bush hedge ", 0x5C9148, 0.25F},
    {"grass lawn meadow moss field ", 0x8AAE63, 0.2F},
    {"asphalt tarmac ", 0x6B6D73, 0.05F},
    {"road street path pav cobble gravel ", 0xCDBD9F, 0.07F},
    {"snow ice ", 0xEEF3F8, 0.03F},
    {"sand beach desert ", 0xE2CE9C, 0.07F},
    {"dirt earth soil mud clay ", 0x96755A, 0.12F},
    {"brick ", 0xB06F58, 0.08F},
    {"wood plank crate fence ", 0xAE8556, 0.07F},
    {"rock cliff cave boulder ", 0x9A948C, 0.16F},
    {"stone concrete cement granite ", 0xBDB8AE, 0.07F},
    {"metal steel iron ", 0x8D99A6, 0.03F},
    {"glass window ", 0x86AFC4, 0},
    {"gold brass ", 0xE0B448, 0},
    {"plaster marble stucco wall ", 0xEDE3CF, 0.03F},
    {"terrain ground ", 0xA3AE78, 0.15F},
    {"default floor ", 0xC4BBAA, 0},
};

static float light_from_byte(uint32_t byte) {
    float level = (float)(byte & 255) / 255;
    return level <= 0.04045F ? level / 12.92F : powf((level + 0.055F) / 1.055F, 2.4F);
}

static uint8_t byte_from_light(float light) {
    float level = light <= 0.0031308F ? light * 12.92F : 1.055F * powf(light, 1 / 2.4F) - 0.055F;
    return (uint8_t)lrint(255 * clamp_real(level, 0, 1));
}

colour colour_from_hex(uint32_t hex) {
    return (colour){light_from_byte(hex >> 16), light_from_byte(hex >> 8), light_from_byte(hex)};
}

void colour_to_bytes(colour shade, uint8_t bytes[3]) {
    bytes[0] = byte_from_light(shade.red);
    bytes[1] = byte_from_light(shade.green);
    bytes[2] = byte_from_light(shade.blue);
}

/// Whether a word of `name` starts with `stem`: "tree" is in "Oak_trees" and "oakTree", but not in "street".
static bool has_stem(const unsigned char *name, const char *stem, size_t length) {
    for (const unsigned char *at = name; *at; at++) {
        size_t same = 0;
        while (same < length && tolower(at[same]) == stem[same])
            same++;
        if (same == length && (at == name || !isalpha(at[-1]) || (isupper(*at) && islower(at[-1]))))
            return true;
    }
    return false;
}

static uint32_t scramble(uint32_t bits) {
    for (int round = 0; round < 2; round++)
        bits = (bits ^ bits >> 15) * 0x9E3779B1;
    return bits ^ bits >> 16;
}

/// Muted, so that many sit well together.
static colour colour_for_name(const char *name) {
    uint32_t hash = 0;
    for (; *name; name++)
        hash = scramble(hash + (unsigned char)*name);
    double hue = (hash & 0xFFFF) * RENDER_TURN / 0x10000, grey = 0.36 + 0.2 * (hash >> 16) / 0x10000;
    const colour tint = {(float)(1.05 + 0.36 * cos(hue)), (float)(1 + 0.16 * cos(hue - RENDER_TURN / 3)),
                         (float)(0.88 + 0.36 * cos(hue + RENDER_TURN / 3))};
    return colour_scale(tint, grey);
}

paint paint_for_material(const char *name) {
    for (size_t index = 0; index < sizeof named_paints / sizeof *named_paints; index++) {
        const named_paint *known = &named_paints[index];
        for (const char *word = known->words; *word; word += strcspn(word, " ") + 1)
            if (has_stem((const unsigned char *)name, word, strcspn(word, " ")))
                return (paint){colour_from_hex(known->hex), known->mottle};
    }
    return (paint){colour_for_name(name), 0};
}

/// Smooth noise from -1 to 1, with a bump at every whole x and z.
static double noise(double x, double z) {
    const double lift = 0x1p40; // Makes truncation round down.
    int64_t column = (int64_t)(x + lift), row = (int64_t)(z + lift);
    double u = x + lift - (double)column, v = z + lift - (double)row, sum = 0;
    u *= u * (3 - 2 * u);
    v *= v * (3 - 2 * v);
    for (uint32_t corner = 0; corner < 4; corner++) {
        uint32_t bits = scramble((uint32_t)column + (corner & 1) + ((uint32_t)row + corner / 2) * 0x10DCD);
        sum += (corner & 1 ? u : 1 - u) * (corner & 2 ? v : 1 - v) * bits;
    }
    return sum * 0x1p-31 - 1;
}

colour paint_at(paint coat, vxs_point at) {
    if (coat.mottle == 0)
        return coat.base;
    // The layers are turned against each other to hide their grids.
    double broad = noise((0.8 * at.x + 0.6 * at.z) / 11, (0.8 * at.z - 0.6 * at.x) / 11);
    double fine = noise((at.x + 0.7 * at.y) / 2.3, (at.z - 0.6 * at.y) / 2.3);
    float change = coat.mottle * (float)(broad + 0.45 * fine);
    return (colour){coat.base.red * (1 + 1.3F * change), coat.base.green * (1 + 0.8F * change),
                    coat.base.blue * (1 + 0.5F * change)};
}

colour colour_for_height(double share) {
    static const colour stops[] = {{0.04F, 0.13F, 0.30F}, {0.06F, 0.33F, 0.38F}, {0.25F, 0.50F, 0.22F},
                                   {0.75F, 0.62F, 0.20F}, {0.78F, 0.33F, 0.14F}, {0.90F, 0.80F, 0.74F}};
    enum { LAST = sizeof stops / sizeof *stops - 1 };
    double place = clamp_real(share, 0, 1) * LAST;
    int below = place < LAST ? (int)place : LAST - 1;
    return colour_mix(stops[below], stops[below + 1], place - below);
}
