// The vertices of dual contouring, a batch of cells at a time.
#include "mesh/dual_fit.h"
#include "mesh/sample.h"

typedef vxsi_fit_reals reals;
typedef vxsi_fit_ints ints;
typedef uint32_t words __attribute__((vector_size(4 * VXSI_BATCH)));
typedef uint8_t bytes __attribute__((vector_size(4 * VXSI_BATCH)));

// Slopes from samples are rough, so their vertex is held firmly and stays in its cell. A field's planes are exact, and
// a corner that only one cell sees whole may lie outside that cell.
#define SAMPLED_STIFFNESS 0.1F
#define EXACT_STIFFNESS 0.01F
#define EXACT_REACH 2.0F
enum { EXACT_ROUNDS = 3 };

/// What a batch reads of the arrays.
typedef struct batch {
    ints rows[4][4];    ///< By z and y, the four densities along x round each point. The outer corners are not read.
    words materials[2]; ///< By z, the four round each point.
    ints places;
} batch;

VXSI_INLINE void gather_materials(const uint8_t *materials, const uint16_t *places, batch *cells) {
    VXSI_UNROLLED
    for (size_t lane = 0; lane < VXSI_BATCH; lane++) {
        const uint8_t *least = materials + vxsi_corner_place(places[lane], 0);
        VXSI_UNROLLED
        for (size_t row = 0; row < 4; row++)
            memcpy((uint8_t *)&cells->materials[row / 2] + 4 * lane + row % 2 * 2,
                   least + row / 2 * VXSI_SLAB + row % 2 * VXSI_ROW, 2);
    }
    typedef uint16_t shorts __attribute__((vector_size(2 * VXSI_BATCH), aligned(2), may_alias));
    cells->places = __builtin_convertvector(*(const shorts *)places, ints);
}

VXSI_INLINE void gather_densities(const int8_t *densities, const uint16_t *places, batch *cells) {
    VXSI_UNROLLED
    for (size_t lane = 0; lane < VXSI_BATCH; lane++) {
        const int8_t *least = densities + (places[lane] - 2 * (1 + VXSI_ROW + VXSI_SLAB));
        VXSI_UNROLLED
        for (int z = 0; z < 4; z++) {
            VXSI_UNROLLED
            for (int y = 0; y < 4; y++)
                if (y % 3 || z % 3)
                    memcpy((uint8_t *)&cells->rows[z][y] + 4 * lane, least + z * VXSI_SLAB + y * VXSI_ROW, 4);
        }
    }
}

/// At a corner of the cells, or `step` voxels from it along `axis`.
VXSI_INLINE ints density_at(const batch *cells, int corner, int axis, int step) {
    int at[3] = {1 + (corner & 1), 1 + (corner >> 1 & 1), 1 + (corner >> 2)};
    at[axis] += step;
    return (ints)((words)cells->rows[at[2]][at[1]] << (24 - 8 * at[0])) >> 24;
}

/// Crossings and normals both lie between those of the corners.
VXSI_INLINE void fit_samples(const batch *cells, vxsi_fit *fit) {
    reals densities[8], falls[8][3];
    ints solids[8];
    VXSI_UNROLLED
    for (int corner = 0; corner < 8; corner++) {
        densities[corner] = vxsi_fit_from_ints(density_at(cells, corner, 0, 0));
        solids[corner] = -density_at(cells, corner, 0, 0) >> 31;
        VXSI_UNROLLED
        for (int axis = 0; axis < 3; axis++)
            falls[corner][axis] =
                vxsi_fit_from_ints(density_at(cells, corner, axis, -1) - density_at(cells, corner, axis, 1));
    }
    reals drops[3] = {{0}};
    VXSI_UNROLLED
    for (int edge = 0; edge < 12; edge++) {
        const int low = vxsi_edge_corner(edge), high = low | 1 << edge / 4;
        const ints is_crossed = solids[low] ^ solids[high];
        const reals drop = densities[low] - densities[high], share = vxsi_fit_keep(densities[low] / drop, is_crossed);
        reals normal[3];
        VXSI_UNROLLED
        for (int axis = 0; axis < 3; axis++)
            normal[axis] = vxsi_fit_keep(falls[low][axis], is_crossed) + share * (falls[high][axis] - falls[low][axis]);
        vxsi_fit_add(fit, edge, is_crossed, share, normal);
        drops[edge / 4] += drop;
    }
    // Wide differences miss what is one voxel thin, and the cell's own do not.
    VXSI_UNROLLED
    for (int axis = 0; axis < 3; axis++)
        fit->normal[axis] += drops[axis] * 0.125F;
}

VXSI_INLINE void fit_field(const vxsi_smoother *job, const batch *cells, vxsi_fit *fit) {
    for (int edge = 0; edge < 12; edge++) {
        ints is_crossed = {0};
        reals share = {0}, normal[3] = {{0}};
        for (int lane = 0; lane < VXSI_BATCH; lane++) {
            const int32_t place = vxsi_edge_place(cells->places[lane], edge);
            if (!vxsi_places_have(&job->scratch->edges[edge / 4], place))
                continue;
            const vxs_crossing_edge *crossing =
                &job->mesher->crossings.items[job->scratch->edge_numbers[edge / 4][place]];
            is_crossed[lane] = -1;
            share[lane] = crossing->share;
            for (int axis = 0; axis < 3; axis++)
                normal[axis][lane] = crossing->normal[axis];
        }
        vxsi_fit_add(fit, edge, is_crossed, share, normal);
    }
}

/// The bytes of a vertex's normal and light. Zero becomes up.
VXSI_INLINE words pack_normal(const reals sum[3]) {
    const reals normal[3] = {sum[0], sum[1] + 0x1p-12F, sum[2]};
    const reals scale =
        127 / vxsi_fit_root(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2] + 0x1p-60F);
    words packed = (words){0} + 0xFF808080;
    VXSI_UNROLLED
    for (int axis = 0; axis < 3; axis++)
        packed ^= (words)vxsi_fit_truncate(normal[axis] * scale + 128.5F) << 8 * axis;
    return packed;
}

VXSI_INLINE words greater_bytes(words first, words second) {
    const bytes a = (bytes)first, b = (bytes)second;
    bytes most;
    VXSI_EACH_LANE(lane, 4 * VXSI_BATCH)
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
    const ints blend = vxsi_fit_truncate(vxsi_fit_from_ints(lesser * UINT8_MAX) / vxsi_fit_from_ints(total) + 0.5F);
    return ((low ^ swap) & 0xFF) | ((high ^ swap) & 0xFF00) | (words)blend << 16;
}

static VXSI_NOINLINE void blend_many(const batch *cells, const ints *has_more, vxs_vertex *vertices) {
    for (int lane = 0; lane < VXSI_BATCH; lane++)
        if ((*has_more)[lane]) {
            const uint32_t materials[2] = {cells->materials[0][lane], cells->materials[1][lane]};
            vxsi_vertex_blend(&vertices[lane], (const uint8_t *)materials);
        }
}

/// Turns the lanes into vertices: position, normal and light, and then the materials.
VXSI_INLINE void store_vertices(const words head[4], words tail, vxs_vertex *vertices) {
    _Static_assert(sizeof(vxs_vertex) == 20 && VXSI_BATCH == 8, "the shuffles and copies assume these");
    const words xy[2] = {__builtin_shufflevector(head[0], head[1], 0, 8, 1, 9, 4, 12, 5, 13),
                         __builtin_shufflevector(head[0], head[1], 2, 10, 3, 11, 6, 14, 7, 15)};
    const words zn[2] = {__builtin_shufflevector(head[2], head[3], 0, 8, 1, 9, 4, 12, 5, 13),
                         __builtin_shufflevector(head[2], head[3], 2, 10, 3, 11, 6, 14, 7, 15)};
    VXSI_UNROLLED
    for (int lane = 0; lane < 4; lane++) {
        typedef uint32_t four __attribute__((vector_size(16), aligned(4), may_alias));
        const words both = lane % 2 ? __builtin_shufflevector(xy[lane / 2], zn[lane / 2], 2, 3, 10, 11, 6, 7, 14, 15)
                                    : __builtin_shufflevector(xy[lane / 2], zn[lane / 2], 0, 1, 8, 9, 4, 5, 12, 13);
        *(four *)&vertices[lane] = __builtin_shufflevector(both, both, 0, 1, 2, 3);
        *(four *)&vertices[lane + 4] = __builtin_shufflevector(both, both, 4, 5, 6, 7);
    }
    VXSI_UNROLLED
    for (int lane = 0; lane < VXSI_BATCH; lane++)
        memcpy((uint8_t *)&vertices[lane] + 16, &(uint32_t){tail[lane]}, 4);
}

/// `point` counts from each cell's least corner, and may lie `reach` beyond the cell.
VXSI_INLINE void finish(const batch *cells, const reals point[3], const reals normal[3], float reach,
                        vxs_vertex *vertices) {
    const ints rows = (ints)((words)cells->places * 58255 >> 21), slabs = rows * 58255 >> 21; // Divided by 36.
    _Static_assert(VXSI_ROW == 36, "the product above divides by this");
    const ints at[3] = {cells->places - rows * VXSI_ROW, rows - slabs * VXSI_ROW, slabs};
    words head[4];
    VXSI_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        const float notch = 1.0F / VXSI_NOTCHES, rounder = 0x1.8p23F * notch;
        const reals within = vxsi_fit_clamp(point[axis], notch - reach, 1 - notch + reach) + rounder - rounder;
        head[axis] = (words)(vxsi_fit_from_ints(at[axis]) - (VXSI_PAD + 0.5F) + within);
    }
    head[3] = pack_normal(normal);
    ints has_more;
    store_vertices(head, pack_materials(cells->materials, &has_more), vertices);
    uint64_t pairs[VXSI_BATCH / 2];
    memcpy(pairs, &has_more, sizeof pairs);
    if (pairs[0] | pairs[1] | pairs[2] | pairs[3])
        blend_many(cells, &has_more, vertices);
}

VXSI_INLINE void place_by_samples(const vxsi_smoother *job) {
    const uint16_t *places = job->scratch->point_list;
    // A batch is read while the one before is solved, as a vector cannot be loaded at once from small fresh stores.
    batch batches[2];
    for (uint32_t next = 0; next < job->scratch->point_count + VXSI_BATCH; next += VXSI_BATCH) {
        const uint32_t turn = next / VXSI_BATCH % 2;
        gather_densities(job->densities, places + next, &batches[turn]);
        gather_materials(job->materials, places + next, &batches[turn]);
        if (next == 0)
            continue;
        vxsi_fit fit = {0};
        reals point[3];
        fit_samples(&batches[!turn], &fit);
        vxsi_fit_solve(&fit, SAMPLED_STIFFNESS, 1, point);
        finish(&batches[!turn], point, fit.normal, 0, job->mesher->vertices.items + next - VXSI_BATCH);
    }
}

VXSI_INLINE void place_by_field(const vxsi_smoother *job) {
    for (uint32_t first = 0; first < job->scratch->point_count; first += VXSI_BATCH) {
        batch cells;
        vxsi_fit fit = {0};
        reals point[3];
        gather_materials(job->materials, job->scratch->point_list + first, &cells);
        fit_field(job, &cells, &fit);
        vxsi_fit_solve(&fit, EXACT_STIFFNESS, EXACT_ROUNDS, point);
        finish(&cells, point, fit.normal, EXACT_REACH, job->mesher->vertices.items + first);
    }
}

VXSI_INLINE void place(const vxsi_smoother *job) {
    if (job->options.field)
        place_by_field(job);
    else
        place_by_samples(job);
}

VXSI_AVX2 static void place_avx2(const vxsi_smoother *job) {
    place(job);
}

void vxsi_dual_place(const vxsi_smoother *job) {
    if (job->may_use_avx2)
        place_avx2(job);
    else
        place(job);
}
