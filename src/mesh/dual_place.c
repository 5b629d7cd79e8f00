// The vertices of dual contouring, a batch of cells at a time: each is the point nearest to its crossings' planes.
#include "mesh/dual_lanes.h"
#include "mesh/sample.h"

#include <stddef.h>

typedef vxsi_dual_reals reals;
typedef vxsi_dual_ints ints;
typedef vxsi_dual_words words;
typedef uint8_t bytes __attribute__((vector_size(4 * VXSI_BATCH)));

/// A spring holds the point toward the mean crossing. Each further round moves its anchor to the last answer, which
/// frees what the planes agree on.
typedef struct fitting {
    float stiffness; ///< For each crossing, whose plane has 1.
    int rounds;
    int32_t reach; ///< How many voxels the point may lie outside its cell.
} fitting;

// Slopes from samples are rough. A field's planes are exact, and a corner that one cell sees may lie outside it.
static const fitting SAMPLED = {0.1F, 1, 0}, EXACT = {0.02F, 4, 2};

/// Positions then count from each cell's least corner. `at` is its greatest.
VXSI_INLINE void read_tallies(const words *tallies, const words at[3], reals sums[VXSI_TALLY_SUMS]) {
    words pairs[VXSI_BATCH], wholes[VXSI_TALLY_SUMS];
    VXSI_UNROLLED
    for (int lane = 0; lane < VXSI_BATCH; lane++)
        pairs[lane] = tallies[lane];
    vxsi_dual_transpose(pairs);
    VXSI_UNROLLED
    for (int sum = 0; sum < VXSI_TALLY_SUMS; sum++)
        wholes[sum] = sum % 2 ? (words)((ints)pairs[sum / 2] >> 16) : pairs[sum / 2];
    vxsi_tallies_move(wholes, (words[3]){1 - at[0], 1 - at[1], 1 - at[2]});
    VXSI_UNROLLED
    for (int sum = 0; sum < VXSI_TALLY_SUMS; sum++)
        sums[sum] = vxsi_dual_from_ints((ints)(wholes[sum] << 16) >> 16);
}

VXSI_INLINE void solve(const reals sums[VXSI_TALLY_SUMS], fitting way, reals point[3]) {
    const reals *squares = sums + VXSI_TALLY_SQUARES, *off = sums + VXSI_TALLY_PRODUCTS;
    const reals spring = sums[VXSI_TALLY_WEIGHT] * way.stiffness, each = 1 / sums[VXSI_TALLY_WEIGHT];
    const reals on[3] = {squares[0] + spring, squares[1] + spring, squares[2] + spring};
    reals minors_on[3], minors_off[3];
    VXSI_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        const int u = (axis + 1) % 3, v = (axis + 2) % 3;
        point[axis] = sums[VXSI_TALLY_POSITIONS + axis] * each;
        minors_on[axis] = on[u] * on[v] - off[axis] * off[axis];
        minors_off[axis] = off[u] * off[v] - on[axis] * off[axis];
    }
    const reals scale = 1 / (on[0] * minors_on[0] + off[2] * minors_off[2] + off[1] * minors_off[1]);
    for (int round = 0; round < way.rounds; round++) {
        reals misses[3];
        VXSI_UNROLLED
        for (int axis = 0; axis < 3; axis++) {
            const int u = (axis + 1) % 3, v = (axis + 2) % 3;
            misses[axis] =
                sums[VXSI_TALLY_PULLS + axis] - squares[axis] * point[axis] - (off[v] * point[u] + off[u] * point[v]);
        }
        VXSI_UNROLLED
        for (int axis = 0; axis < 3; axis++) {
            const int u = (axis + 1) % 3, v = (axis + 2) % 3;
            point[axis] +=
                (minors_on[axis] * misses[axis] + minors_off[v] * misses[u] + minors_off[u] * misses[v]) * scale;
        }
    }
}

/// The bits of a coordinate in the region, on a notch.
VXSI_INLINE words pack_position(reals point, words at, int32_t reach) {
    const ints zero = (ints)vxsi_dual_round((reals){0}), rounded = (ints)vxsi_dual_round(point * (float)VXSI_NOTCHES);
    const ints least = zero + (1 - reach * VXSI_NOTCHES), most = zero + ((1 + reach) * VXSI_NOTCHES - 1);
    const ints notches = vxsi_dual_min(vxsi_dual_max(rounded, least), most) - zero + (ints)at * VXSI_NOTCHES;
    return (words)(vxsi_dual_from_ints(notches) * (1.0F / VXSI_NOTCHES) - (VXSI_PAD + 0.5F));
}

/// The bytes of a vertex's normal and light. Zero becomes up.
VXSI_INLINE words pack_normal(const reals sum[3]) {
    const reals normal[3] = {sum[0], sum[1] + 0x1p-4F, sum[2]}, scale = 127 / vxsi_dual_length(normal);
    words packed = (words){0} + 0xFF000000;
    VXSI_UNROLLED
    for (int axis = 0; axis < 3; axis++)
        packed |= (vxsi_dual_round(normal[axis] * scale) & 0xFF) << 8 * axis;
    return packed;
}

VXSI_INLINE words greater_bytes(words first, words second) {
    const bytes a = (bytes)first, b = (bytes)second;
    bytes most;
    VXSI_ROLLED
    for (int lane = 0; lane < 4 * VXSI_BATCH; lane++)
        most[lane] = a[lane] > b[lane] ? a[lane] : b[lane];
    return (words)most;
}

/// The greatest of each lane's eight bytes, in all four.
VXSI_INLINE words greatest_byte(words first, words second) {
    words most = greater_bytes(first, second);
    most = greater_bytes(most, most >> 16 | most << 16);
    return greater_bytes(most, most >> 8 | most << 24);
}

/// How many of each lane's eight materials are `wanted`, which is in all four bytes.
VXSI_INLINE ints count_material(const words materials[2], words wanted) {
    const bytes counts = -(bytes)((bytes)materials[0] == (bytes)wanted) - (bytes)((bytes)materials[1] == (bytes)wanted);
    return (ints)((words)counts * 0x01010101 >> 24);
}

/// The last four bytes of a vertex, as `vxsi_vertex_blend` sets them, for cells of one or two materials. The others
/// are marked in `has_more`.
VXSI_INLINE words pack_materials(const words materials[2], ints *has_more) {
    // Negated, air is still the least, and the lowest material becomes the greatest.
    const words high = greatest_byte(materials[0], materials[1]);
    const words low = (words) - (bytes)greatest_byte((words) - (bytes)materials[0], (words) - (bytes)materials[1]);
    const ints differ = -(ints)((high ^ low) & 0xFF) >> 31;
    const ints low_count = count_material(materials, low), high_count = count_material(materials, high) & differ;
    const ints total = low_count + high_count, is_high_first = (low_count - high_count) >> 31;
    *has_more = differ & (total + count_material(materials, (words){0}) - 8);
    const words swap = (high ^ low) & (words)is_high_first;
    const ints lesser = high_count ^ ((high_count ^ low_count) & is_high_first);
    const words blend = vxsi_dual_round(vxsi_dual_from_ints(lesser * UINT8_MAX) / vxsi_dual_from_ints(total) + 0x1p-8F);
    return ((low ^ swap) & 0xFF) | ((high ^ swap) & 0xFF00) | blend << 16;
}

static VXSI_NOINLINE void blend_many(const uint8_t *materials, int32_t point, vxs_vertex *vertex) {
    uint8_t round[8];
    for (int corner = 0; corner < 8; corner++)
        round[corner] = materials[vxsi_corner_place(point, corner)];
    vxsi_vertex_blend(vertex, round);
}

VXSI_INLINE void blend_batch(const uint8_t *materials, const uint16_t *places, vxs_vertex *vertices) {
    words slabs[2];
    VXSI_UNROLLED
    for (int z = 0; z < 2; z++)
        slabs[z] = vxsi_dual_pair(vxsi_dual_gather(materials, 1, places, vxsi_corner_place(0, 4 * z)),
                                  vxsi_dual_gather(materials, 1, places, vxsi_corner_place(0, 4 * z + 2)));
    ints has_more;
    const words tails = pack_materials(slabs, &has_more);
    VXSI_UNROLLED
    for (int lane = 0; lane < VXSI_BATCH; lane++)
        memcpy((uint8_t *)&vertices[lane] + offsetof(vxs_vertex, materials), &(uint32_t){tails[lane]}, 4);
    uint64_t pairs[VXSI_BATCH / 2];
    memcpy(pairs, &has_more, sizeof pairs);
    if (VXSI_UNLIKELY(pairs[0] | pairs[1] | pairs[2] | pairs[3]))
        for (int lane = 0; lane < VXSI_BATCH; lane++)
            if (has_more[lane])
                blend_many(materials, places[lane], &vertices[lane]);
}

VXSI_INLINE void place_batch(const words *tallies, const uint16_t *places, fitting way, vxs_vertex *vertices) {
    _Static_assert(offsetof(vxs_vertex, materials) == 16, "a position, normal and light are stored as four words");
    typedef uint32_t head __attribute__((vector_size(16), aligned(4), may_alias));
    words at[3], heads[4];
    reals sums[VXSI_TALLY_SUMS], point[3];
    vxsi_dual_split(places, at);
    read_tallies(tallies, at, sums);
    solve(sums, way, point);
    VXSI_UNROLLED
    for (int axis = 0; axis < 3; axis++)
        heads[axis] = pack_position(point[axis], at[axis], way.reach);
    heads[3] = pack_normal(sums + VXSI_TALLY_NORMALS);
    vxsi_dual_transpose_halves(heads);
    VXSI_UNROLLED
    for (int lane = 0; lane < 4; lane++) {
        *(head *)&vertices[lane] = __builtin_shufflevector(heads[lane], heads[lane], 0, 1, 2, 3);
        *(head *)&vertices[lane + 4] = __builtin_shufflevector(heads[lane], heads[lane], 4, 5, 6, 7);
    }
}

VXSI_INLINE void place(const vxsi_smoother *job, const words *tallies) {
    const uint16_t *places = job->scratch->point_list;
    const uint8_t *materials = job->materials;
    const size_t count = job->scratch->point_count;
    const bool has_field = job->options.field;
    vxs_vertex *vertices = job->mesher->vertices.items;
    for (size_t first = 0; has_field && first < count; first += VXSI_BATCH)
        place_batch(tallies + 1 + first, places + first, EXACT, vertices + first);
    for (size_t first = 0; !has_field && first < count; first += VXSI_BATCH)
        place_batch(tallies + 1 + first, places + first, SAMPLED, vertices + first);
    for (size_t first = 0; first < count; first += VXSI_BATCH)
        blend_batch(materials, places + first, vertices + first);
}

VXSI_AVX2 static void place_avx2(const vxsi_smoother *job, const words *tallies) {
    place(job, tallies);
}

void vxsi_dual_place(const vxsi_smoother *job, const void *tallies) {
    if (job->may_use_avx2)
        place_avx2(job, tallies);
    else
        place(job, tallies);
}
