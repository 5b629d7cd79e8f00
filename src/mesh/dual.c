// Dual contouring: a polygon for each face between a solid voxel and air, and a vertex for each of its corners.
#include "base/status.h"
#include "mesh/seam.h"

/// A region owns the faces on its low sides. At a seam, the finer region owns them.
static void own_seam_faces(const vxsi_smoother *job, int axis) {
    vxsi_places *faces = &job->scratch->faces[axis];
    const vxs_border *middle = &job->options.borders[VXS_BORDERS / 2];
    int32_t first[3] = {0}, last[3] = {VXS_VOLUME_REGION - 1, VXS_VOLUME_REGION - 1, VXS_VOLUME_REGION - 1};
    first[axis] = middle[-vxsi_side_stride(axis)].step < 0;
    last[axis] += middle[vxsi_side_stride(axis)].step > 0;
    memset(faces, 0, sizeof *faces);
    vxsi_places_put_box(faces, first, last, true);
}

/// Sorts the crossed edges of the region's cells into those whose faces it owns, and the rim.
VXSI_INLINE void mark_faces(vxsi_smooth_scratch *scratch, bool has_seams) {
    const vxsi_places *owned = has_seams ? scratch->faces : &scratch->region;
    for (int32_t word = 0; word < VXSI_PLACE_WORDS; word += 4) {
        vxsi_place_words crossed[3], all = {0};
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++)
            crossed[axis] = vxsi_places_crossed(&scratch->solid, word, axis);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            const vxsi_place_words ours = vxsi_places_read(has_seams ? owned + axis : owned, word, 0);
            const vxsi_place_words rim = crossed[axis] & ~ours & vxsi_places_read(&scratch->reach[axis], word, 0);
            vxsi_places_write(&scratch->faces[axis], word, crossed[axis] & ours);
            vxsi_places_write(&scratch->rim[axis], word, rim);
            all |= rim;
        }
        vxsi_places_write(&scratch->rim[3], word, all);
    }
}

/// Lists the words in which a set has places, without a branch to guess.
VXSI_INLINE size_t list_words(const vxsi_places *set, uint16_t words[VXSI_PLACE_WORDS]) {
    size_t count = 0;
#pragma GCC unroll 9
    for (int32_t word = 0; word < VXSI_PLACE_WORDS; word++) {
        words[count] = (uint16_t)word;
        count += vxsi_places_word(set, word) != 0;
    }
    return count;
}

/// Adds the edges of `sets` to the lists. Each place of `all` is written to the three, and kept in some.
/// With `materials`, they are also the points, and what their vertices will read of those is fetched meanwhile.
VXSI_INLINE void list_edges(vxsi_smooth_scratch *scratch, const vxsi_places *all, const vxsi_places sets[3],
                            const uint8_t *materials) {
    const bool are_points = materials;
    uint16_t words[VXSI_PLACE_WORDS];
    const size_t word_count = list_words(all, words);
    uint32_t *counts = scratch->edge_counts;
    size_t count = 0, x_count = counts[0], y_count = counts[1], z_count = counts[2];
    for (size_t index = 0; index < word_count; index++) {
        const int32_t word = words[index];
        const uint64_t x = vxsi_places_word(&sets[0], word), y = vxsi_places_word(&sets[1], word);
        const uint64_t z = vxsi_places_word(&sets[2], word);
        if (are_points) {
            __builtin_prefetch(materials + word * 64);
            __builtin_prefetch(materials + word * 64 - 64);
            __builtin_prefetch(materials + word * 64 - VXSI_SLAB);
        }
        for (uint64_t bits = vxsi_places_word(all, word); bits; bits &= bits - 1) {
            const size_t bit = (size_t)__builtin_ctzll(bits), place = (size_t)word * 64 + bit;
            if (are_points) {
                scratch->point_list[count++] = (uint16_t)place;
                scratch->point_numbers[place] = (uint16_t)count;
            }
            scratch->edge_lists[0][x_count] = scratch->edge_lists[1][y_count] = scratch->edge_lists[2][z_count] =
                (uint16_t)place;
            x_count += x >> bit & 1, y_count += y >> bit & 1, z_count += z >> bit & 1;
        }
    }
    counts[0] = (uint32_t)x_count, counts[1] = (uint32_t)y_count, counts[2] = (uint32_t)z_count;
    if (are_points)
        scratch->point_count = (uint32_t)count;
}

/// Fills the last batches with places that can be read. This edge has no listed cell.
static void pad_lists(vxsi_smooth_scratch *scratch) {
    for (size_t spare = 0; spare < VXSI_BATCH; spare++) {
        scratch->point_list[scratch->point_count + spare] = scratch->point_list[0];
        for (int axis = 0; axis < 3; axis++)
            scratch->edge_lists[axis][scratch->edge_counts[axis] + spare] = (uint16_t)vxsi_place_of(-2, 8, 8);
    }
}

VXSI_INLINE void survey(vxsi_smooth_scratch *scratch, const uint8_t *materials, bool has_seams) {
    for (size_t point = 0; point < scratch->point_count; point++)
        scratch->point_numbers[scratch->point_list[point]] = 0;
    mark_faces(scratch, has_seams);
    const vxsi_places *faces = scratch->faces;
    for (int32_t word = 0; word < VXSI_PLACE_WORDS; word += 4)
        vxsi_places_write(&scratch->points, word,
                          vxsi_places_round(&faces[0], word, 0, -1) | vxsi_places_round(&faces[1], word, 1, -1) |
                              vxsi_places_round(&faces[2], word, 2, -1));
    memset(scratch->edge_counts, 0, sizeof scratch->edge_counts);
    list_edges(scratch, &scratch->points, faces, materials);
    memcpy(scratch->face_counts, scratch->edge_counts, sizeof scratch->face_counts);
    if (scratch->point_count == 0)
        return;
    list_edges(scratch, &scratch->rim[3], scratch->rim, NULL);
    pad_lists(scratch);
}

VXSI_AVX2 __attribute__((nonnull)) static void survey_avx2(vxsi_smooth_scratch *scratch, const uint8_t *materials,
                                                           bool has_seams) {
    survey(scratch, materials, has_seams);
}

/// The field is asked for the edges of the cells that are off the seams.
static vxs_status find_crossings(const vxsi_smoother *job) {
    vxsi_smooth_scratch *scratch = job->scratch;
    vxsi_places *points = &scratch->points;
    for (int32_t word = 0; word < VXSI_PLACE_WORDS; word += 4)
        vxsi_places_write(points, word, vxsi_places_read(points, word, 0) & ~vxsi_places_read(&scratch->seam, word, 0));
    for (int axis = 0; axis < 3; axis++)
        for (int32_t word = 0; word < VXSI_PLACE_WORDS; word += 4)
            vxsi_places_write(&scratch->edges[axis], word,
                              vxsi_places_crossed(&scratch->solid, word, axis) &
                                  vxsi_places_round(points, word, axis, 1));
    return vxsi_crossings_find(job);
}

/// False if there is no memory.
static bool make_vertices(const vxsi_smoother *job) {
    vxs_mesher *mesher = job->mesher;
    const size_t count = job->scratch->point_count, bytes = (1 + count + VXSI_BATCH) * VXSI_TALLY_BYTES;
    if (!vxsi_array_reserve(&mesher->allocator, &mesher->vertices, count + VXSI_BATCH) ||
        !vxsi_array_reserve(&mesher->allocator, &mesher->tallies, bytes + VXSI_TALLY_BYTES))
        return false;
    uint8_t *tallies = mesher->tallies.items + -(uintptr_t)mesher->tallies.items % VXSI_TALLY_BYTES;
    memset(tallies, 0, bytes);
    vxsi_dual_tally(job, tallies);
    vxsi_dual_place(job, tallies);
    mesher->vertices.count = count;
    return true;
}

static void replace_seam_vertices(const vxsi_smoother *job) {
    const vxsi_smooth_scratch *scratch = job->scratch;
    for (uint32_t point = 0; point < scratch->point_count; point++)
        if (vxsi_places_have(&scratch->seam, scratch->point_list[point])) {
            int32_t halves[3];
            vxsi_place_halves(scratch->point_list[point], halves);
            job->mesher->vertices.items[point] = vxsi_seam_vertex(job, halves);
        }
}

vxs_status vxsi_dual_contour(const vxsi_smoother *job) {
    const bool has_seams = job->options.borders;
    for (int axis = 0; has_seams && axis < 3; axis++)
        own_seam_faces(job, axis);
    if (job->may_use_avx2)
        survey_avx2(job->scratch, job->materials, has_seams);
    else
        survey(job->scratch, job->materials, has_seams);
    if (job->scratch->point_count == 0)
        return VXS_OK;
    const vxs_status status = job->options.field ? find_crossings(job) : VXS_OK;
    if (status != VXS_OK)
        return status;
    if (!make_vertices(job))
        return vxsi_fail_plainly(job->error, VXS_NO_MEMORY);
    if (has_seams)
        replace_seam_vertices(job);
    return vxsi_dual_join(job) ? VXS_OK : vxsi_fail_plainly(job->error, VXS_NO_MEMORY);
}
