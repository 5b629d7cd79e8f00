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

VXSI_INLINE void mark_faces(vxsi_smooth_scratch *scratch, int axis, bool has_seams) {
    const vxsi_places *owned = has_seams ? &scratch->faces[axis] : &scratch->region;
    for (int32_t word = 0; word < VXSI_PLACE_WORDS; word += 4)
        vxsi_places_write(&scratch->faces[axis], word,
                          vxsi_places_crossed(&scratch->solid, word, axis) & vxsi_places_read(owned, word, 0));
}

/// Lists the points and the faces. Each place is written to all three lists of faces, and kept in some.
VXSI_INLINE void list_places(vxsi_smooth_scratch *scratch) {
    uint16_t words[VXSI_PLACE_WORDS];
    size_t word_count = 0, count = 0, x_count = 0, y_count = 0, z_count = 0;
    for (int32_t word = 0; word < VXSI_PLACE_WORDS; word++) {
        words[word_count] = (uint16_t)word;
        word_count += vxsi_places_word(&scratch->points, word) != 0;
    }
    for (size_t index = 0; index < word_count; index++) {
        const int32_t word = words[index];
        const uint64_t x = vxsi_places_word(&scratch->faces[0], word), y = vxsi_places_word(&scratch->faces[1], word);
        const uint64_t z = vxsi_places_word(&scratch->faces[2], word);
        for (uint64_t points = vxsi_places_word(&scratch->points, word); points; points &= points - 1) {
            const size_t bit = (size_t)__builtin_ctzll(points), place = (size_t)word * 64 + bit;
            scratch->point_numbers[place] = (uint16_t)count;
            scratch->point_list[count++] = (uint16_t)place;
            scratch->face_lists[0][x_count] = scratch->face_lists[1][y_count] = scratch->face_lists[2][z_count] =
                (uint16_t)place;
            x_count += x >> bit & 1, y_count += y >> bit & 1, z_count += z >> bit & 1;
        }
    }
    for (size_t spare = 0; count && spare < 2 * VXSI_BATCH; spare++)
        scratch->point_list[count + spare] = scratch->point_list[0];
    scratch->point_count = (uint32_t)count;
    scratch->face_counts[0] = (uint32_t)x_count;
    scratch->face_counts[1] = (uint32_t)y_count;
    scratch->face_counts[2] = (uint32_t)z_count;
}

VXSI_INLINE void survey(vxsi_smooth_scratch *scratch, bool has_seams) {
    mark_faces(scratch, 0, has_seams);
    mark_faces(scratch, 1, has_seams);
    mark_faces(scratch, 2, has_seams);
    const vxsi_places *faces = scratch->faces;
    for (int32_t word = 0; word < VXSI_PLACE_WORDS; word += 4)
        vxsi_places_write(&scratch->points, word,
                          vxsi_places_round(&faces[0], word, 0, -1) | vxsi_places_round(&faces[1], word, 1, -1) |
                              vxsi_places_round(&faces[2], word, 2, -1));
    list_places(scratch);
}

VXSI_AVX2 static void survey_avx2(vxsi_smooth_scratch *scratch, bool has_seams) {
    survey(scratch, has_seams);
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
    vxs_mesher *mesher = job->mesher;
    const bool has_seams = job->options.borders;
    for (int axis = 0; has_seams && axis < 3; axis++)
        own_seam_faces(job, axis);
    if (job->may_use_avx2)
        survey_avx2(job->scratch, has_seams);
    else
        survey(job->scratch, has_seams);
    if (job->scratch->point_count == 0)
        return VXS_OK;
    const vxs_status status = job->options.field ? find_crossings(job) : VXS_OK;
    if (status != VXS_OK)
        return status;
    if (!vxsi_array_reserve(&mesher->allocator, &mesher->vertices, job->scratch->point_count + VXSI_BATCH))
        return vxsi_fail_plainly(job->error, VXS_NO_MEMORY);
    mesher->vertices.count = job->scratch->point_count;
    vxsi_dual_place(job);
    if (has_seams)
        replace_seam_vertices(job);
    return vxsi_dual_join(job) ? VXS_OK : vxsi_fail_plainly(job->error, VXS_NO_MEMORY);
}
