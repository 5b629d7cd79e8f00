// The triangles of dual contouring's faces.
#include "mesh/dual_lanes.h"
#include "mesh/seam.h"

/// The vertices round a face, counter-clockwise from outside. A side has one more where a finer level touches it.
typedef struct polygon {
    uint32_t corners[8], count;
} polygon;

/// The vertices at a corner of each face. The next corner along x comes in the same load.
VXSI_INLINE vxsi_dual_words vertices_at(const uint16_t *numbers, const uint16_t *places, int32_t offset) {
    const vxsi_dual_words both = vxsi_dual_gather(numbers, sizeof *numbers, places, offset & ~1);
    return (offset % 2 ? both >> 16 : both & UINT16_MAX) - 1;
}

/// The faces across one axis as plain quads. It writes a whole last batch.
VXSI_INLINE uint32_t *join_axis(const vxsi_smoother *job, int axis, uint32_t *restrict indices) {
    typedef uint32_t four __attribute__((vector_size(16), aligned(4), may_alias));
    const uint16_t *numbers = job->scratch->point_numbers;
    const int8_t *densities = job->densities;
    const size_t count = job->scratch->face_counts[axis];
    const int32_t u = vxsi_stride_u(axis), v = vxsi_stride_v(axis);
    for (size_t first = 0; first < count; first += VXSI_BATCH) {
        const uint16_t *places = job->scratch->edge_lists[axis] + first;
        const vxsi_dual_words by_u = vertices_at(numbers, places, u), by_v = vertices_at(numbers, places, v);
        const vxsi_dual_ints depths = (vxsi_dual_ints)(vxsi_dual_gather(densities, 1, places, 0) << 24) >> 24;
        const vxsi_dual_words swap = (by_u ^ by_v) & (vxsi_dual_words)(-depths >> 31);
        vxsi_dual_words quads[4] = {vertices_at(numbers, places, 0), by_u ^ swap, vertices_at(numbers, places, u + v),
                                    by_v ^ swap};
        vxsi_dual_transpose_halves(quads);
        // Two stores that overlap make the triangles 0, 1, 2 and 0, 2, 3.
        VXSI_UNROLLED
        for (size_t lane = 0; lane < 4; lane++) {
            uint32_t *low = indices + 6 * (first + lane), *high = low + 6 * 4;
            const vxsi_dual_words tails = __builtin_shufflevector(quads[lane], quads[lane], 2, 0, 2, 3, 6, 4, 6, 7);
            *(four *)low = __builtin_shufflevector(quads[lane], quads[lane], 0, 1, 2, 3);
            *(four *)high = __builtin_shufflevector(quads[lane], quads[lane], 4, 5, 6, 7);
            *(four *)(low + 2) = __builtin_shufflevector(tails, tails, 0, 1, 2, 3);
            *(four *)(high + 2) = __builtin_shufflevector(tails, tails, 4, 5, 6, 7);
        }
    }
    return indices + 6 * count;
}

VXSI_INLINE void join_quads(const vxsi_smoother *job, uint32_t *indices) {
    join_axis(job, 2, join_axis(job, 1, join_axis(job, 0, indices)));
}

VXSI_AVX2 static void join_quads_avx2(const vxsi_smoother *job, uint32_t *indices) {
    join_quads(job, indices);
}

/// Adds the middle of a side, if a finer level has a point there. False if there is no memory.
static bool split_side(const vxsi_smoother *job, int32_t from, int32_t to, polygon *outline) {
    if (!vxsi_places_have(&job->scratch->seam, from) || !vxsi_places_have(&job->scratch->seam, to))
        return true;
    int32_t halves[3], other[3];
    vxsi_place_split(from, halves);
    vxsi_place_split(to, other);
    int axis = 0;
    for (int along = 0; along < 3; along++) {
        axis = halves[along] != other[along] ? along : axis;
        halves[along] += other[along];
    }
    if (vxsi_seam_least_step(job, halves) == 0)
        return true;
    vxs_mesher *mesher = job->mesher;
    const int32_t side = vxsi_min(from, to);
    uint32_t *number = &job->scratch->edge_numbers[axis][side];
    if (!vxsi_places_have(&job->scratch->edges[axis], side)) {
        *number = (uint32_t)mesher->vertices.count;
        if (!vxsi_array_push(&mesher->allocator, &mesher->vertices, vxsi_seam_vertex(job, halves)))
            return false;
        vxsi_places_put(&job->scratch->edges[axis], side, true);
    }
    outline->corners[outline->count++] = *number;
    return true;
}

static float dot(const float a[3], const float b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/// How well the triangles of a fan agree, at the worst. It is below 0 if one folds over another, and 0 if one is flat.
static float judge_fan(const vxs_vertex *vertices, const polygon *outline, uint32_t apex) {
    float worst = __builtin_inff(), before[3] = {0};
    for (uint32_t next = 1; next + 1 < outline->count; next++) {
        float normal[3];
        vxsi_triangle_normal(&vertices[outline->corners[apex]],
                             &vertices[outline->corners[(apex + next) % outline->count]],
                             &vertices[outline->corners[(apex + next + 1) % outline->count]], normal);
        if (next > 1 && dot(before, normal) < worst)
            worst = dot(before, normal);
        memcpy(before, normal, sizeof before);
    }
    return worst;
}

static uint32_t choose_apex(const vxs_vertex *vertices, const polygon *outline) {
    uint32_t chosen = 0;
    float best = judge_fan(vertices, outline, 0);
    for (uint32_t apex = 1; apex < (outline->count == 4 ? 2 : outline->count); apex++) {
        const float verdict = judge_fan(vertices, outline, apex);
        if (verdict > best)
            best = verdict, chosen = apex;
    }
    return chosen;
}

static bool join_face(const vxsi_smoother *job, int axis, int32_t place) {
    vxs_mesher *mesher = job->mesher;
    const bool faces_low = vxsi_places_have(&job->scratch->solid, place);
    const int32_t u = vxsi_stride_u(axis), v = vxsi_stride_v(axis);
    const int32_t points[5] = {place, place + (faces_low ? v : u), place + u + v, place + (faces_low ? u : v), place};
    polygon outline = {.count = 0};
    for (int corner = 0; corner < 4; corner++) {
        outline.corners[outline.count++] = job->scratch->point_numbers[points[corner]] - 1U;
        if (!split_side(job, points[corner], points[corner + 1], &outline))
            return false;
    }
    if (!vxsi_array_reserve(&mesher->allocator, &mesher->indices, mesher->indices.count + 3 * (outline.count - 2)))
        return false;
    const uint32_t apex = choose_apex(mesher->vertices.items, &outline);
    for (uint32_t next = 1; next + 1 < outline.count; next++) {
        mesher->indices.items[mesher->indices.count++] = outline.corners[apex];
        mesher->indices.items[mesher->indices.count++] = outline.corners[(apex + next) % outline.count];
        mesher->indices.items[mesher->indices.count++] = outline.corners[(apex + next + 1) % outline.count];
    }
    return true;
}

static bool touches_seam(const vxsi_places *seam, int axis, int32_t place) {
    const int32_t u = vxsi_stride_u(axis), v = vxsi_stride_v(axis);
    return vxsi_places_have(seam, place) || vxsi_places_have(seam, place + u) || vxsi_places_have(seam, place + v) ||
           vxsi_places_have(seam, place + u + v);
}

/// Joins the faces that may be no plain quads, at seams and at a field's sharp corners, and takes them off the lists.
static bool join_odd_faces(const vxsi_smoother *job) {
    vxsi_smooth_scratch *scratch = job->scratch;
    // The crossings are done with, so their tables now hold the vertices in the middles of sides.
    memset(scratch->edges, 0, sizeof scratch->edges);
    for (int axis = 0; axis < 3; axis++) {
        uint16_t *faces = scratch->edge_lists[axis];
        uint32_t kept = 0;
        for (uint32_t face = 0; face < scratch->face_counts[axis]; face++)
            if (!job->options.field && !touches_seam(&scratch->seam, axis, faces[face]))
                faces[kept++] = faces[face];
            else if (!join_face(job, axis, faces[face]))
                return false;
        scratch->face_counts[axis] = kept;
    }
    return true;
}

bool vxsi_dual_join(const vxsi_smoother *job) {
    vxs_mesher *mesher = job->mesher;
    if ((job->options.field || job->options.borders) && !join_odd_faces(job))
        return false;
    const uint32_t *counts = job->scratch->face_counts;
    const size_t total = mesher->indices.count + 6 * (size_t)(counts[0] + counts[1] + counts[2]);
    if (!vxsi_array_reserve(&mesher->allocator, &mesher->indices, total + 6 * VXSI_BATCH))
        return false;
    if (job->may_use_avx2)
        join_quads_avx2(job, mesher->indices.items + mesher->indices.count);
    else
        join_quads(job, mesher->indices.items + mesher->indices.count);
    mesher->indices.count = total;
    return true;
}
