#include "actor/throng.h"

#include <string.h>

#ifdef VXSI_SSE2
#include <immintrin.h>
#endif

enum {
    FIELDS = 8,
    FEW_SEATS = 16,       // So few are all read, from one bucket.
    FEWEST_BUCKETS = 256, // Keeps the rows of one scan apart.
    MOST_CELLS_ASIDE = 5,
};

static uint32_t buckets_for(uint32_t capacity) {
    return capacity <= FEW_SEATS ? 1 : (uint32_t)vxsi_max(FEWEST_BUCKETS, 2 << vxsi_bit_width(capacity - 1));
}

size_t vxsi_throng_words(uint32_t capacity) {
    return FIELDS * ((size_t)capacity + VXSI_LANES) + buckets_for(capacity) + 2;
}

void vxsi_throng_clear(vxsi_throng *throng, uint32_t *words, uint32_t capacity, uint32_t shift) {
    const size_t seats = (size_t)capacity + VXSI_LANES;
    const uint32_t buckets = buckets_for(capacity);
    *throng = (vxsi_throng){
        .x = words,
        .z = words + seats,
        .bottom = (int32_t *)words + 2 * seats,
        .top = (int32_t *)words + 3 * seats,
        .move_x = (float *)words + 4 * seats,
        .move_z = (float *)words + 5 * seats,
        .radius = (float *)words + 6 * seats,
        .slots = words + 7 * seats,
        .starts = words + FIELDS * seats,
        .mask = buckets - 1,
        .skew = (uint32_t)(buckets * 0.381966) | 1, // By the golden ratio, which spreads the rows most evenly.
        .shift = shift,
    };
    memset(throng->starts, 0, (buckets + 2) * sizeof *throng->starts);
}

void vxsi_throng_sum(vxsi_throng *throng) {
    uint32_t sum = 0;
    for (uint32_t *start = throng->starts + 2, *end = start + throng->mask; start <= end; start++)
        *start = sum += *start;
    throng->count = sum;
    const size_t seats = (size_t)(throng->z - throng->x);
    for (size_t field = 0; field < FIELDS; field++)
        memset(throng->x + field * seats + sum, 0, VXSI_LANES * sizeof *throng->x);
}

/// Hears of a run of seats. Returns false to hear of no more.
typedef bool run_visitor(const vxsi_throng *throng, const void *question, uint32_t first, uint32_t end, void *answer);

VXSI_INLINE void visit_runs(const vxsi_throng *throng, int64_t x, int64_t z, float reach, run_visitor *visit,
                            const void *question, void *answer) {
    const uint32_t shift = throng->shift, buckets = throng->mask + 1;
    const int64_t sight = vxsi_min64((int64_t)reach, (int64_t)MOST_CELLS_ASIDE << shift);
    const int64_t west = (x - sight) >> shift, north = (z - sight) >> (shift + VXSI_ROW_SHIFT);
    const uint32_t width = buckets > 1 ? (uint32_t)(((x + sight) >> shift) - west) + 1 : 1;
    const int64_t south = buckets > 1 ? (z + sight) >> (shift + VXSI_ROW_SHIFT) : north;
    for (int64_t row = north; row <= south; row++) {
        uint32_t first = ((uint32_t)west + (uint32_t)row * throng->skew) & throng->mask, end = first + width;
        if (VXSI_UNLIKELY(end > buckets)) {
            if (!visit(throng, question, throng->starts[first], throng->count, answer))
                return;
            first = 0;
            end -= buckets;
        }
        if (!visit(throng, question, throng->starts[first], throng->starts[end], answer))
            return;
    }
}

/// Appends the seats of the lanes that are set, with no branch.
VXSI_INLINE uint32_t append(uint32_t *list, uint32_t count, uint32_t first, uint32_t bits, uint32_t lanes) {
    typedef uint32_t four __attribute__((vector_size(16), aligned(4), may_alias));
    static const four set[16] = {{0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
                                 {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    for (uint32_t lane = 0; lane < lanes; lane += 4) {
        const uint32_t part = bits >> lane & 15;
        *(four *)(list + count) = set[part] + (first + lane);
        count += (uint32_t)(0x4332322132212110 >> 4 * part & 7);
    }
    return count;
}

#define LANES 4
#define LANED(name) name##_narrow
#define LANED_TARGET
#include "actor/throng_lanes.h"

#ifdef VXSI_SSE2
#define LANES 8
#define LANED(name) name##_wide
#define LANED_TARGET VXSI_AVX2
#include "actor/throng_lanes.h"
#endif

void vxsi_throng_scan(const vxsi_throng *throng, const vxsi_lookout *look, vxsi_company *company) {
#ifdef VXSI_SSE2
    if (vxsi_has_avx2()) {
        scan_wide(throng, look, company);
        return;
    }
#endif
    scan_narrow(throng, look, company);
}

VXSI_INLINE bool take_cover(const vxsi_throng *throng, const void *question, uint32_t first, uint32_t end,
                            void *answer) {
    const vxsi_lookout *circle = question;
    float *bare = answer;
    for (uint32_t seat = first; seat<end && * bare> 0; seat++) {
        const vxsi_vector at = {(float)(int32_t)(throng->x[seat] - (uint32_t)circle->x),
                                (float)(int32_t)(throng->z[seat] - (uint32_t)circle->z)};
        *bare -= vxsi_dot(at, at) < circle->reach * circle->reach ? throng->radius[seat] * throng->radius[seat] : 0;
    }
    return *bare > 0;
}

bool vxsi_throng_is_packed(const vxsi_throng *throng, vxsi_position at, float radius) {
    const vxsi_lookout circle = {at.x, at.z, .reach = radius};
    float bare = radius > (float)((int64_t)MOST_CELLS_ASIDE << throng->shift) ? 0 : 0.35F * radius * radius;
    visit_runs(throng, at.x, at.z, radius, take_cover, &circle, &bare);
    return bare <= 0;
}
