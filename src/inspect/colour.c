// Colours for materials, from their names.
#include "base/mix.h"
#include "voxspan/boxes.h"

#include <stdlib.h>
#include <string.h>

// The first match wins, so what a thing is comes before what it is made of, and "wall" or "floor" last.
static const struct {
    const char *stems; // Each followed by a space.
    uint32_t colour;
} named_colours[] = {
    {"water pond lake river ocean ", 0x4F9CC4},
    {"lava magma fire ", 0xF0642A},
    {"slate ", 0x66758C},
    {"thatch straw hay wheat ", 0xD2B468},
    {"roof shingle ", 0xB9654E},
    {"trunk bark timber beam door ", 0x7A5A40},
    {"pine conifer ", 0x417456},
    {"leaf leaves foliage tree bush hedge ", 0x5C9148},
    {"grass lawn meadow moss field ", 0x8AAE63},
    {"asphalt tarmac ", 0x6B6D73},
    {"road street path pav cobble gravel ", 0xCDBD9F},
    {"snow ice ", 0xEEF3F8},
    {"sand beach desert ", 0xE2CE9C},
    {"dirt earth soil mud clay ", 0x96755A},
    {"brick ", 0xB06F58},
    {"wood plank crate fence ", 0xAE8556},
    {"rock cliff cave boulder ", 0x9A948C},
    {"stone concrete cement granite ", 0xBDB8AE},
    {"metal steel iron ", 0x8D99A6},
    {"glass window ", 0x86AFC4},
    {"gold brass ", 0xE0B448},
    {"plaster marble stucco wall ", 0xEDE3CF},
    {"terrain ground ", 0xA3AE78},
    {"default floor ", 0xC4BBAA},
};

// Unlike those of <ctype.h>, these heed no locale.

static bool is_upper(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

static bool is_lower(char letter) {
    return letter >= 'a' && letter <= 'z';
}

/// Whether a word of `name` starts with `stem`: "tree" is in "Oak_trees" and "oakTree", but not in "street".
static bool has_stem(const char *name, const char *stem, size_t length) {
    for (const char *at = name; *at; at++) {
        size_t same = 0;
        while (same < length && (is_upper(at[same]) ? at[same] - 'A' + 'a' : at[same]) == stem[same])
            same++;
        if (same == length && (at == name || (is_lower(at[-1]) ? is_upper(*at) : !is_upper(at[-1]))))
            return true;
    }
    return false;
}

/// `grey` times `percent`, give or take `swing` per cent as `hue`, of which 1,024 make a turn, goes round.
static uint32_t channel(int32_t grey, int32_t percent, int32_t swing, uint32_t hue) {
    const int32_t wave = __builtin_abs((int32_t)(hue & 1023) - 512) - 256;
    return (uint32_t)(grey * (percent * 256 + swing * wave) / (100 * 256));
}

/// Muted, so that many sit well together.
static uint32_t colour_of_its_own(const char *name) {
    uint64_t hash = 0;
    for (; *name; name++)
        hash = vxsi_hash_mix(hash, (unsigned char)*name);
    const int32_t grey = 162 + (int32_t)((hash >> 32) % 36);
    const uint32_t hue = (uint32_t)hash;
    return channel(grey, 101, 20, hue) << 16 | channel(grey, 100, 9, hue - 341) << 8 | channel(grey, 93, 22, hue + 341);
}

uint32_t vxs_material_get_colour(const char *name) {
    name = name ? name : "";
    if (*name == '#' && strlen(name) == 7 && strspn(name + 1, "0123456789abcdefABCDEF") == 6)
        return (uint32_t)strtoul(name + 1, NULL, 16);
    for (size_t index = 0; index < sizeof named_colours / sizeof *named_colours; index++)
        for (const char *stem = named_colours[index].stems; *stem; stem += strcspn(stem, " ") + 1)
            if (has_stem(name, stem, strcspn(stem, " ")))
                return named_colours[index].colour;
    return colour_of_its_own(name);
}
