// STL, binary or text. assimp takes a text file that is cut short for a whole one.
#include "import/readers.h"
#include "import/words.h"

#include <stdlib.h>
#include <string.h>

enum { HEADER_BYTES = 80, FACETS_START = 84, FACET_BYTES = 50, NORMAL_BYTES = 12 };

/// Makes a mesh of `corners`, of three doubles each, and empties them.
static bool place_solid(vxsi_import *import, vxsi_list *corners, uint32_t node) {
    uint32_t count = (uint32_t)corners->count, *indices = vxsi_import_borrow(import, count, sizeof *indices);
    if (!indices)
        return false;
    for (uint32_t corner = 0; corner < count; corner++)
        indices[corner] = corner;
    corners->count = 0;
    vxs_mesh shape = {
        .positions64 = corners->items, .indices = indices, .vertex_count = count, .triangle_count = count / 3};
    return vxsi_import_material(import, "", 0, &shape.material) && vxsi_import_keep(import, &shape) &&
           vxsi_import_place(import, &shape, NULL, node);
}

static bool read_binary(vxsi_import *import, const char *facets, size_t count, vxsi_list *corners) {
    double *out = vxsi_import_extend(import, corners, 3 * count, 3 * sizeof *out);
    if (!out)
        return false;
    for (size_t facet = 0; facet < count; facet++) {
        float numbers[9];
        memcpy(numbers, facets + facet * FACET_BYTES + NORMAL_BYTES, sizeof numbers);
        for (int number = 0; number < 9; number++)
            *out++ = numbers[number];
    }
    return place_solid(import, corners, VXSI_NO_NODE);
}

static bool expect(vxsi_words *words, const char *keyword) {
    return (vxsi_words_next(words) && vxsi_words_is(words, keyword)) || vxsi_words_fail(words, keyword);
}

static bool read_facet(vxsi_words *words, vxsi_list *corners) {
    // The normal is skipped: it is often zero or NaN, and the order of the corners says the same.
    while (!vxsi_words_is(words, "outer"))
        if (!vxsi_words_next(words) || vxsi_words_is(words, "vertex"))
            return vxsi_words_fail(words, "outer loop");
    double *out = vxsi_import_extend(words->import, corners, 3, 3 * sizeof *out);
    if (!out || !expect(words, "loop"))
        return false;
    for (int number = 0; number < 9; number++)
        if ((number % 3 == 0 && !expect(words, "vertex")) || !vxsi_words_number(words, &out[number]))
            return false;
    return expect(words, "endloop") && expect(words, "endfacet");
}

static bool read_text(vxsi_import *import, const char *text, vxsi_list *corners) {
    vxsi_words words = vxsi_words_start(import, text);
    while (vxsi_words_next(&words)) {
        if (!vxsi_words_is(&words, "solid"))
            return vxsi_words_fail(&words, "solid");
        uint32_t node;
        vxsi_words_take_line(&words);
        if (!vxsi_import_node(import, words.word, words.length, VXSI_NO_NODE, &node))
            return false;
        while (vxsi_words_next(&words) && vxsi_words_is(&words, "facet"))
            if (!read_facet(&words, corners))
                return false;
        if (!vxsi_words_is(&words, "endsolid"))
            return vxsi_words_fail(&words, "facet or endsolid");
        vxsi_words_take_line(&words);
        if (!place_solid(import, corners, node))
            return false;
    }
    return true;
}

// A binary file may start with "solid" too, but its count of facets holds a zero byte, or else fits its size.
bool vxsi_read_stl(vxsi_import *import, char *bytes, size_t size) {
    uint32_t count = 0;
    if (size >= FACETS_START)
        memcpy(&count, bytes + HEADER_BYTES, sizeof count);
    unsigned long long binary_size = FACETS_START + (unsigned long long)count * FACET_BYTES;
    if (size != binary_size && memchr(bytes, 0, size))
        return vxsi_import_fail(
            import, VXS_CORRUPT,
            "a binary STL of %u triangles has %llu bytes, but this has %zu; copy or export it again", count,
            binary_size, size);
    vxsi_list corners = {0};
    bool done = size == binary_size ? read_binary(import, bytes + FACETS_START, count, &corners)
                                    : read_text(import, bytes, &corners);
    free(corners.items);
    return done;
}
