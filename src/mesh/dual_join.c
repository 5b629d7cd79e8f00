// The triangles of dual contouring's faces.
#include "mesh/seam.h"

/// The vertices round a face, counter-clockwise from outside. A side has one more where a finer level touches it.
typedef struct polygon {
    uint32_t corners[8], count;
} polygon;

/// All faces as plain quads.
VXSI_INLINE uint32_t *join_quads(const vxsi_smoother *job, int axis, uint32_t *restrict indices) {
    const uint16_t *faces = job->scratch->edge_lists[axis], *end = faces + job->scratch->face_counts[axis];
    const uint16_t *numbers = job->scratch->point_numbers;
    const int8_t *densities = job->densities;
    const size_t u = (size_t)vxsi_stride_u(axis), v = (size_t)vxsi_stride_v(axis);
    for (; faces < end; faces++, indices += 6) {
        const size_t place = *faces;
        const uint32_t first = numbers[place] - 1U, far = numbers[place + u + v] - 1U;
        const uint32_t by_u = numbers[place + u] - 1U, by_v = numbers[place + v] - 1U;
        const uint32_t swap = (by_u ^ by_v) & -(uint32_t)(densities[place] > 0);
        const uint64_t pairs[3] = {first | (uint64_t)(by_u ^ swap) << 32, far | (uint64_t)first << 32,
                                   far | (uint64_t)(by_v ^ swap) << 32};
        for (int pair = 0; pair < 3; pair++)
            memcpy(indices + 2 * pair, &pairs[pair], sizeof *pairs);
    }
    return indices;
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
    return vxsi_places_have(seam, place) | vxsi_places_have(seam, place + u) | vxsi_places_have(seam, place + v) |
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
    if (!vxsi_array_reserve(&mesher->allocator, &mesher->indices, total))
        return false;
    join_quads(job, 2, join_quads(job, 1, join_quads(job, 0, mesher->indices.items + mesher->indices.count)));
    mesher->indices.count = total;
    return true;
}
