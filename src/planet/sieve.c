// Finding which of an area's edits reach a point, without trying them all. Space is cut into slabs across each axis,
// and a slab has a bit for each edit that touches it. Only an edit with a bit in all three of a point's is tried.
#include "planet/capsule.h"
#include "planet/generator.h"

#include <string.h>

/// Slabs are two voxels thick. Those that lie SLABS apart share their bits.
enum { SLABS = 32, FILLS = 3 * SLABS, ROWS = FILLS + 1, WORD = 64 };

static uint32_t slab_at(int32_t whole, uint32_t level) {
    return ((uint32_t)whole + (1U << 31)) / (2 * VXSI_METRE) >> level;
}

static size_t row_words(const vxs_generator *generator) {
    return (generator->digs.count + WORD - 1) / WORD;
}

bool vxsi_planet_sieve(const vxs_planet *planet, vxs_generator *generator, uint32_t level) {
    const size_t words = row_words(generator);
    if (!vxsi_array_reserve(&generator->allocator, &generator->sieve, ROWS * words))
        return false;
    uint64_t *rows = memset(generator->sieve.items, 0, ROWS * words * sizeof *rows);
    generator->sieve_level = level;
    for (size_t index = 0; index < generator->digs.count; index++) {
        const vxsi_dig *dig = &planet->digs.items[generator->digs.items[index]];
        const int32_t reach = dig->radius + (2 * VXSI_METRE << level);
        const uint64_t bit = 1ULL << index % WORD;
        for (size_t axis = 0; axis < 3; axis++) {
            const uint32_t first = slab_at(vxsi_min(dig->from[axis], dig->to[axis]) - reach, level);
            const uint32_t last = slab_at(vxsi_max(dig->from[axis], dig->to[axis]) + reach, level);
            for (uint32_t slab = first; slab <= last && slab < first + SLABS; slab++)
                rows[(axis * SLABS + slab % SLABS) * words + index / WORD] |= bit;
        }
        if (dig->material)
            rows[FILLS * words + index / WORD] |= bit;
    }
    return true;
}

static bool is_wanted(const vxsi_dig *dig, const vxsi_dig_query *query) {
    if (!vxsi_dig_shows(dig, query->level))
        return false;
    const vxsi_capsule shape = vxsi_capsule_of(dig);
    const double reach = shape.radius + query->margin;
    return vxsi_capsule_square_to(&shape, query->point) < reach * reach;
}

const vxsi_dig *vxsi_planet_find_last_dig(const vxs_planet *planet, const vxs_generator *generator,
                                          const vxsi_dig_query *query) {
    const size_t words = row_words(generator);
    if (!words)
        return NULL;
    const double metres[3] = {query->point.x, query->point.y, query->point.z};
    const uint64_t *rows[3], *fills = generator->sieve.items + FILLS * words;
    for (size_t axis = 0; axis < 3; axis++) {
        const uint32_t slab = slab_at((int32_t)(metres[axis] * VXSI_METRE), generator->sieve_level);
        rows[axis] = generator->sieve.items + (axis * SLABS + slab % SLABS) * words;
    }
    for (size_t word = words; word-- > 0;) {
        uint64_t bits = rows[0][word] & rows[1][word] & rows[2][word] & (query->only_fills ? fills[word] : UINT64_MAX);
        while (bits) {
            const size_t last = (size_t)(WORD - 1 - __builtin_clzll(bits));
            const vxsi_dig *dig = &planet->digs.items[generator->digs.items[word * WORD + last]];
            if (is_wanted(dig, query))
                return dig;
            bits ^= 1ULL << last;
        }
    }
    return NULL;
}
