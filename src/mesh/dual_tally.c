// Works out each crossing once, a batch at a time, and adds it to the tallies of the four cells round its edge.
#include "mesh/dual_lanes.h"

typedef vxsi_dual_reals reals;
typedef vxsi_dual_ints ints;
typedef vxsi_dual_words words;

typedef struct crossings {
    reals share, normal[3];
} crossings;

/// At the edges' high ends, moved `along` their own axis and then `aside` along another. Compilers share the gathers.
VXSI_INLINE ints density_at(const int8_t *densities, const uint16_t *places, int axis, int along, int other,
                            int aside) {
    int at[3] = {0};
    at[axis] += along;
    at[other] += aside;
    const words row = vxsi_dual_gather(densities, 1, places, at[1] * VXSI_ROW + at[2] * VXSI_SLAB - 2);
    return (ints)(row << (8 - 8 * at[0])) >> 24;
}

/// As `vxsi_samples_cross`, but for the normals' length.
VXSI_INLINE crossings read_samples(const int8_t *densities, const uint16_t *places, int axis) {
    const ints low = density_at(densities, places, axis, -1, 0, 0);
    const reals drop = vxsi_dual_from_ints(low - density_at(densities, places, axis, 0, 0, 0));
    crossings found = {.share = vxsi_dual_from_ints(low) / drop};
    VXSI_UNROLLED
    for (int other = 0; other < 3; other++) {
        ints falls[2];
        VXSI_UNROLLED
        for (int end = 0; end < 2; end++)
            falls[end] = density_at(densities, places, axis, end - 1, other, -1) -
                         density_at(densities, places, axis, end - 1, other, 1);
        found.normal[other] = vxsi_dual_from_ints(falls[0]) + found.share * vxsi_dual_from_ints(falls[1] - falls[0]);
    }
    // Floats compare with a positive one as their bits do.
    const ints sign = (ints)drop & INT32_MIN;
    found.normal[axis] = (reals)(vxsi_dual_max((ints)found.normal[axis] ^ sign, (ints)(drop * 0.5F) ^ sign) ^ sign);
    return found;
}

VXSI_INLINE void scale_normals(crossings *found) {
    const reals scale = 1 / vxsi_dual_length(found->normal);
    VXSI_UNROLLED
    for (int part = 0; part < 3; part++)
        found->normal[part] *= scale;
}

VXSI_INLINE crossings read_field(const vxsi_smoother *job, const uint16_t *places, int axis) {
    crossings found = {.share = {0}};
    for (int lane = 0; lane < VXSI_BATCH; lane++) {
        if (!vxsi_places_have(&job->scratch->edges[axis], places[lane]))
            continue;
        const vxs_surface_edge *edge = &job->mesher->crossings.items[job->scratch->edge_numbers[axis][places[lane]]];
        found.share[lane] = edge->share;
        for (int part = 0; part < 3; part++)
            found.normal[part][lane] = edge->normal[part];
    }
    return found;
}

/// Gives a tally for each lane.
VXSI_INLINE void make_tallies(const crossings *found, const uint16_t *places, int axis, words tallies[VXSI_BATCH]) {
    words sums[VXSI_TALLY_SUMS], at[3];
    const reals before = found->share - 1; // An edge's place is its high end.
    VXSI_UNROLLED
    for (int row = 0; row < 3; row++) {
        const reals scaled = found->normal[row] * (float)VXSI_TALLY_UNIT;
        sums[VXSI_TALLY_SQUARES + row] = vxsi_dual_round(scaled * found->normal[row]);
        sums[vxsi_tally_entry(row, (row + 1) % 3)] = vxsi_dual_round(scaled * found->normal[(row + 1) % 3]);
        sums[VXSI_TALLY_PULLS + row] = vxsi_dual_round(scaled * (found->normal[axis] * before));
        sums[VXSI_TALLY_NORMALS + row] = vxsi_dual_round(scaled);
        sums[VXSI_TALLY_POSITIONS + row] = row == axis ? vxsi_dual_round(before * (float)VXSI_TALLY_UNIT) : (words){0};
    }
    sums[VXSI_TALLY_WEIGHT] = (words){0} + VXSI_TALLY_UNIT;
    vxsi_dual_split(places, at);
    vxsi_tallies_move(sums, at);
    VXSI_UNROLLED
    for (int pair = 0; pair < VXSI_BATCH; pair++)
        tallies[pair] = vxsi_dual_pair(sums[2 * pair], sums[2 * pair + 1]);
    vxsi_dual_transpose(tallies);
}

VXSI_INLINE void enter(const crossings *found, const uint16_t *places, int axis, const uint16_t *numbers,
                       vxsi_dual_halves *restrict cells) {
    const size_t u = (size_t)vxsi_stride_u(axis), v = (size_t)vxsi_stride_v(axis);
    words tallies[VXSI_BATCH];
    make_tallies(found, places, axis, tallies);
    VXSI_UNROLLED
    for (int lane = 0; lane < VXSI_BATCH; lane++) {
        const uint16_t *least = numbers + places[lane];
        const size_t round[4] = {least[0], least[u], least[v], least[u + v]};
        VXSI_UNROLLED
        for (size_t corner = 0; corner < 4; corner++)
            cells[round[corner]] += (vxsi_dual_halves)tallies[lane];
    }
}

/// Short loops over a run of batches let the processor overlap their divisions and roots.
VXSI_INLINE void tally_axis(const vxsi_smoother *job, int axis, bool has_field, vxsi_dual_halves *restrict cells) {
    enum { RUN = 16 };
    const size_t batch_count = (job->scratch->edge_counts[axis] + VXSI_BATCH - 1) / VXSI_BATCH;
    const int8_t *densities = job->densities;
    for (size_t first = 0; first < batch_count; first += RUN) {
        const uint16_t *places = job->scratch->edge_lists[axis] + first * VXSI_BATCH;
        const size_t count = batch_count - first < RUN ? batch_count - first : RUN;
        crossings found[RUN];
        for (size_t batch = 0; batch < count; batch++) {
            const uint16_t *own = places + batch * VXSI_BATCH;
            found[batch] = has_field ? read_field(job, own, axis) : read_samples(densities, own, axis);
        }
        for (size_t batch = 0; !has_field && batch < count; batch++)
            scale_normals(&found[batch]);
        for (size_t batch = 0; batch < count; batch++)
            enter(&found[batch], places + batch * VXSI_BATCH, axis, job->scratch->point_numbers, cells);
    }
}

VXSI_INLINE void tally(const vxsi_smoother *job, void *cells) {
    if (job->options.field) {
        for (int axis = 0; axis < 3; axis++)
            tally_axis(job, axis, true, cells);
        return;
    }
    tally_axis(job, 0, false, cells);
    tally_axis(job, 1, false, cells);
    tally_axis(job, 2, false, cells);
}

VXSI_AVX2 static void tally_avx2(const vxsi_smoother *job, void *cells) {
    tally(job, cells);
}

void vxsi_dual_tally(const vxsi_smoother *job, void *tallies) {
    if (job->may_use_avx2)
        tally_avx2(job, tallies);
    else
        tally(job, tallies);
}
