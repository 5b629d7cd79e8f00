#include "life/sow.h"

#include "base/mix.h"
#include "terrain/wave.h"

enum { BLOCK = 4, BLOCK_U = 4, BLOCK_V = 28, FACE = 52, BLOCK_MASK = 0xFFFFFF };

static uint64_t salt_of(const vxsi_terrain *terrain) {
    return vxsi_hash_mix(terrain->def.seed, 0x5CA7);
}

static int32_t width_of(const vxsi_terrain *terrain, uint32_t growth) {
    return (int32_t)(terrain->def.growths[growth].spacing / terrain->globe.voxel * VXSI_NOTCHES);
}

bool vxsi_sower_begin(vxsi_sower *sower, const vxsi_terrain *terrain, vxs_tract_key key, uint32_t growth) {
    const vxs_growth *own = &terrain->def.growths[growth];
    const uint32_t most_rank = own->height > 2 ? VXSI_RANK_MOST : 0;
    uint32_t last_level = 0;
    while (VXSI_FIRST_RANGE << last_level < own->range)
        last_level++;
    if (key.level > last_level + most_rank || !own->grounds)
        return false;
    const int32_t side = VXSI_TRACT_SIDE * VXSI_NOTCHES << key.level;
    const uint64_t pattern = vxsi_hash_mix(terrain->def.seed, (uint64_t)(own->patch * VXSI_METRE));
    *sower = (vxsi_sower){.growth = own,
                          .seed = salt_of(terrain),
                          .name = (uint64_t)growth << VXSI_ID_GROWTH | (uint64_t)key.face << FACE,
                          .face = key.face,
                          .last_level = last_level,
                          .least_rank = key.level > last_level ? key.level - last_level : 0,
                          .most_rank = most_rank,
                          .width = width_of(terrain, growth),
                          .half_side = terrain->globe.side * (VXSI_NOTCHES / 2),
                          .low = {(int32_t)key.u * side, (int32_t)key.v * side},
                          .high = {(int32_t)(key.u + 1) * side, (int32_t)(key.v + 1) * side},
                          .woods = vxsi_octave_make(VXS_NOISE_GRADIENT, pattern, own->patch),
                          .glades = vxsi_octave_make(VXS_NOISE_GRADIENT, pattern + 1, own->patch / 4)};
    for (int axis = 0; axis < 2; axis++)
        sower->block[axis] = sower->low[axis] / (sower->width * BLOCK);
    return true;
}

/// A place keeps to the middle three quarters of its cell.
static int32_t offset_in(uint64_t cell, int32_t width, uint64_t bits) {
    return (int32_t)cell * width + (int32_t)((512 + 3 * (bits & 1023)) * (uint64_t)width >> 12);
}

/// An id's low bits are the cell in its quarter and the quarter in its block. The block's u and v follow.
VXSI_INLINE vxsi_seed seed_of(uint64_t salt, int32_t width, uint64_t id) {
    const uint64_t hash = vxsi_hash_mix(salt, id);
    const uint64_t u = (id >> BLOCK_U & BLOCK_MASK) * BLOCK + (id >> 1 & 2) + (id & 1);
    const uint64_t v = (id >> BLOCK_V & BLOCK_MASK) * BLOCK + (id >> 2 & 2) + (id >> 1 & 1);
    return (vxsi_seed){id, hash, offset_in(u, width, hash >> 10), offset_in(v, width, hash >> 20), 0};
}

bool vxsi_seed_is_in(const vxsi_terrain *terrain, uint64_t id, vxs_tract_key key) {
    const vxsi_seed seed = seed_of(salt_of(terrain), width_of(terrain, (uint32_t)(id >> VXSI_ID_GROWTH)), id);
    return (uint32_t)seed.u / (VXSI_TRACT_SIDE * VXSI_NOTCHES) >> key.level == key.u &&
           (uint32_t)seed.v / (VXSI_TRACT_SIDE * VXSI_NOTCHES) >> key.level == key.v;
}

/// Writes the seed of one of a block's cells. True if it is taken and is the tract's.
VXSI_INLINE bool offer(const vxsi_sower *sower, uint64_t block, uint32_t cell, uint32_t rank, vxsi_seed *seed) {
    *seed = seed_of(sower->seed, sower->width, block | cell);
    seed->rank = rank;
    return vxsi_hash_share(seed->hash, 0) < sower->growth->density && seed->u >= sower->low[0] &&
           seed->u < sower->high[0] && seed->v >= sower->low[1] && seed->v < sower->high[1];
}

/// Returns their number, and goes on to the next block.
static uint32_t offer_block(vxsi_sower *sower, vxsi_seed *restrict seeds) {
    const uint64_t block = sower->name | (uint64_t)sower->block[1] << BLOCK_V | (uint64_t)sower->block[0] << BLOCK_U;
    const uint32_t picks = (uint32_t)vxsi_hash_mix(~sower->seed, block);
    uint32_t count = 0;
    for (uint32_t quarter = 0; quarter < 4; quarter++) {
        const uint32_t best = 4 * quarter + (picks >> 2 * quarter & 3);
        const uint32_t rank = !sower->most_rank ? 0 : quarter == (picks >> 8 & 3) ? 2 : 1;
        if (sower->least_rank && rank >= sower->least_rank)
            count += offer(sower, block, best, rank, &seeds[count]);
        for (uint32_t cell = 4 * quarter; !sower->least_rank && cell < 4 * quarter + 4; cell++)
            count += offer(sower, block, cell, cell == best ? rank : 0, &seeds[count]);
    }
    if (++sower->block[0] * BLOCK * sower->width >= sower->high[0])
        sower->block[0] = sower->low[0] / (sower->width * BLOCK), sower->block[1]++;
    return count;
}

/// From 0 to 1. It is taken on the cube, which is about as large as the sphere and spares most places their direction.
VXSI_INLINE vxsi_reals noise_at(const vxsi_sower *sower, const vxsi_seed *seeds, uint32_t count) {
    vxsi_ints u = {0}, v = {0}, strays = {0};
    for (uint32_t lane = 0; lane < count; lane++)
        u[lane] = seeds[lane].u, v[lane] = seeds[lane].v, strays[lane] = (int32_t)(seeds[lane].hash >> 30 & 1023);
    const vxsi_face_axes *axes = &vxsi_faces[sower->face];
    vxsi_words along[3];
    for (int axis = 0; axis < 3; axis++)
        along[axis] = (vxsi_words)((u - sower->half_side) * axes->u[axis] + (v - sower->half_side) * axes->v[axis] +
                                   sower->half_side * axes->up[axis]);
    const vxsi_spots at = {along[0], along[1], along[2]};
    const vxsi_reals sum = vxsi_noise_gradient(&sower->woods, at) + 0.5F * vxsi_noise_gradient(&sower->glades, at);
    // The sum is nearly normal, and the ease is nearly that distribution's integral. Strays give a wood a ragged edge.
    const vxsi_reals even = vxsi_noise_ease(vxsi_reals_clamp(0.5F + 0.6F * sum, 0, 1));
    return vxsi_reals_clamp(even + vxsi_reals_from(strays - 512) * 1e-4F, 0, 1);
}

/// Keeps the seeds that are in the growth's band of the noise.
VXSI_INLINE void sift(const vxsi_sower *sower, vxsi_seed *seeds, uint32_t *count) {
    const float least = (float)sower->growth->least, most = (float)sower->growth->most;
    uint32_t kept = 0;
    for (uint32_t first = 0; first < *count; first += VXSI_LANES) {
        const uint32_t lanes = (uint32_t)vxsi_min64(*count - first, VXSI_LANES);
        const vxsi_reals noise = noise_at(sower, seeds + first, lanes);
        for (uint32_t lane = 0; lane < lanes; lane++)
            if (noise[lane] >= least && noise[lane] <= most)
                seeds[kept++] = seeds[first + lane];
    }
    *count = kept;
}

void vxsi_seeds_sift(const vxsi_sower *sower, vxsi_seed *seeds, uint32_t *count);
VXSI_KERNEL(vxsi_seeds_sift, sift, (const vxsi_sower *sower, vxsi_seed *seeds, uint32_t *count), (sower, seeds, count))

static bool has_blocks(const vxsi_sower *sower) {
    return sower->block[1] * BLOCK * sower->width < sower->high[1];
}

uint32_t vxsi_sower_next(vxsi_sower *sower, vxsi_seed seeds[VXSI_SPOTS]) {
    uint32_t kept = 0;
    while (kept < VXSI_SPOTS * 3 / 4 && has_blocks(sower)) {
        uint32_t fresh = 0;
        while (kept + fresh + BLOCK * BLOCK <= VXSI_SPOTS && has_blocks(sower))
            fresh += offer_block(sower, seeds + kept + fresh);
        vxsi_seeds_sift(sower, seeds + kept, &fresh);
        kept += fresh;
    }
    return kept;
}
