// Where a crowd's actors are, sorted anew each tick so that a row of cells is one run, and read in vectors.
// The neighbour grid's chains suit bodies that move one by one; here all move and all ask.
#ifndef VXSI_THRONG_H
#define VXSI_THRONG_H

#include "actor/avoid.h"

enum {
    VXSI_LANES = 8,     // The most that are read at a time.
    VXSI_ROW_SHIFT = 1, // A cell is twice as long along z, as a row costs more than a seat.
};

/// The arrays are by seat, with a vector of padding. Places keep only their low 32 bits, so one that is a multiple of
/// 2^22 cells away seems near.
typedef struct vxsi_throng {
    uint32_t *x, *z;
    int32_t *bottom, *top; // Height steps.
    float *move_x, *move_z, *radius;
    uint32_t *slots;
    uint32_t *starts;    // By bucket, and two more.
    uint32_t mask, skew; // Cell (x, z) is in bucket (x + z * skew) & mask.
    uint32_t shift, count;
} vxsi_throng;

/// The 32-bit words that a throng of so many seats takes.
size_t vxsi_throng_words(uint32_t capacity);

/// Lays the arrays out in `words`, for so many seats at most, and empties the buckets. A cell is 1 << shift units wide.
void vxsi_throng_clear(vxsi_throng *throng, uint32_t *words, uint32_t capacity, uint32_t shift);

// Each actor is counted, then the buckets are summed, and then each takes a seat.

VXSI_INLINE uint32_t vxsi_throng_count(vxsi_throng *throng, int64_t x, int64_t z) {
    const uint32_t bucket =
        ((uint32_t)(x >> throng->shift) + (uint32_t)(z >> (throng->shift + VXSI_ROW_SHIFT)) * throng->skew) &
        throng->mask;
    throng->starts[bucket + 2]++;
    return bucket;
}

void vxsi_throng_sum(vxsi_throng *throng);

VXSI_INLINE uint32_t vxsi_throng_seat(vxsi_throng *throng, uint32_t bucket) {
    return throng->starts[bucket + 1]++;
}

typedef struct vxsi_lookout {
    int64_t x, z;
    uint32_t seat;
    vxsi_vector ahead; // From there to the middle of the square that it sees.
    vxsi_vector move;  // What it would do alone.
    float close;       // It may touch a body whose edge is so near its centre,
    float reach;       // passes one at this,
    float sight;       // and that square reaches so far.
    float horizon;     // 0: it does not look ahead.
    float lead;        // How much nearer it and another can come in a tick.
} vxsi_lookout;

enum { VXSI_MOST_THREATS = 8 };

/// Seats. Each list has room for a vector too many.
typedef struct vxsi_company {
    uint32_t close_count, threat_count;
    uint32_t seen;     // About how many were read.
    uint32_t has_near; // Not 0: somebody is within the lead of being close.
    uint32_t close[VXSI_MOST_TOUCHES + VXSI_LANES];
    uint32_t threats[VXSI_MOST_THREATS + VXSI_LANES]; // Not close, but on course to be.
} vxsi_company;

void vxsi_throng_scan(const vxsi_throng *throng, const vxsi_lookout *look, vxsi_company *company);

/// Whether the bodies within `radius` of a spot, on any storey, cover much of that circle. True if it is very large.
bool vxsi_throng_is_packed(const vxsi_throng *throng, vxsi_position at, float radius);

#endif
