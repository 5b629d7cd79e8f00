// The scan, for throng.c to include once for each width of vector: LANES, with LANED to name its parts and LANED_TARGET
// for their processor. Both lists are in the order of the seats, so the width changes no answer.

typedef float LANED(reals) __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef int32_t LANED(wholes) __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef uint32_t LANED(places) __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
#define REALS LANED(reals)
#define WHOLES LANED(wholes)
#define PLACES LANED(places)

LANED_TARGET VXSI_INLINE uint32_t LANED(bits_of)(WHOLES mask) {
#if LANES == 8
    return (uint32_t)_mm256_movemask_ps((__m256)mask);
#elif defined(VXSI_SSE2)
    return (uint32_t)_mm_movemask_ps((__m128)mask);
#else
    return (uint32_t)((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
#endif
}

LANED_TARGET VXSI_INLINE REALS LANED(offsets)(const uint32_t *places, int64_t from) {
    return __builtin_convertvector((WHOLES)(*(const PLACES *)places - (uint32_t)from), REALS);
}

/// False once the list of close ones is full. Most runs fill less than a vector, so the first is read without asking.
LANED_TARGET VXSI_INLINE bool LANED(scan_run)(const vxsi_throng *throng, const void *question, uint32_t first,
                                              uint32_t end, void *answer) {
    static const int32_t lanes[VXSI_LANES] = {0, 1, 2, 3, 4, 5, 6, 7};
    const vxsi_lookout *look = question;
    vxsi_company *company = answer;
    const int32_t bottom = throng->bottom[look->seat], top = throng->top[look->seat];
    uint32_t close_count = company->close_count, threat_count = company->threat_count;
    company->seen += end - first;
    do {
        const WHOLES seats = *(const WHOLES *)lanes + (int32_t)first;
        const WHOLES counts = (seats < (int32_t)end) & (seats != (int32_t)look->seat) &
                              (*(const WHOLES *)(throng->bottom + first) < top) &
                              (*(const WHOLES *)(throng->top + first) > bottom);
        const REALS x = LANED(offsets)(throng->x + first, look->x), z = LANED(offsets)(throng->z + first, look->z);
        const REALS radius = *(const REALS *)(throng->radius + first), close = radius + look->close;
        const REALS closing_x = look->move.x - *(const REALS *)(throng->move_x + first);
        const REALS closing_z = look->move.z - *(const REALS *)(throng->move_z + first);
        const REALS toward = x * closing_x + z * closing_z, aside = x * closing_z - z * closing_x;
        const REALS rate = closing_x * closing_x + closing_z * closing_z, reach = radius + look->reach;
        // It would pass within reach, and enter that before the horizon.
        const REALS depth = reach * reach * rate - aside * aside, beyond = toward - rate * look->horizon;
        const REALS square = x * x + z * z, near = close + look->lead;
        const WHOLES is_close = square < close * close;
        company->has_near |= LANED(bits_of)(counts & (square < near * near));
        const WHOLES threatens = (toward > 0) & (depth > 0) & ((beyond < 0) | (beyond * beyond < depth));
        close_count = append(company->close, close_count, first, LANED(bits_of)(counts & is_close), LANES);
        threat_count =
            append(company->threats, threat_count, first, LANED(bits_of)(counts & threatens & ~is_close), LANES);
        threat_count = threat_count < VXSI_MOST_THREATS ? threat_count : VXSI_MOST_THREATS;
        first += LANES;
    } while (first < end && close_count < VXSI_MOST_TOUCHES);
    const bool is_full = close_count >= VXSI_MOST_TOUCHES;
    company->close_count = is_full ? VXSI_MOST_TOUCHES : close_count;
    company->threat_count = is_full ? 0 : threat_count;
    return !is_full;
}

LANED_TARGET static void LANED(scan)(const vxsi_throng *restrict throng, const vxsi_lookout *restrict look,
                                     vxsi_company *restrict company) {
    company->close_count = company->threat_count = company->seen = company->has_near = 0;
    visit_runs(throng, look->x + (int64_t)look->ahead.x, look->z + (int64_t)look->ahead.z, look->sight, LANED(scan_run),
               look, company);
}

#undef REALS
#undef WHOLES
#undef PLACES
#undef LANES
#undef LANED
#undef LANED_TARGET
