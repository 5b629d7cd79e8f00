// The four corners of a square of the lattice are worked on at once.
#include "cli/vista/pattern.h"

typedef uint32_t words __attribute__((vector_size(16)));
typedef int32_t ints __attribute__((vector_size(16)));

/// Three numbers from -1 to 1 for each corner.
typedef struct square {
    vec x, y, z;
} square;

static const vec corner_x = {0, 1, 0, 1}, corner_y = {0, 0, 1, 1};

static inline vec ten_bits(words hash, int shift) {
    return __builtin_convertvector((ints)(hash >> shift & 1023), vec) * (2.0f / 1023) - 1;
}

static inline square square_at(int x, int y, int z) {
    const uint32_t per_x = 0x8DA6B343, per_y = 0xD8163841, per_z = 0xCB1AB31F;
    words hash =
        (uint32_t)x * per_x + (uint32_t)y * per_y + (uint32_t)z * per_z + (words){0, per_x, per_y, per_x + per_y};
    hash = (hash ^ hash >> 15) * 0x2C1B3C6D;
    hash ^= hash >> 14;
    return (square){ten_bits(hash, 2), ten_bits(hash, 12), ten_bits(hash, 22)};
}

static inline float total(vec lanes) {
    return (lanes[0] + lanes[2]) + (lanes[1] + lanes[3]);
}

vec pattern_scatter(int x, int y, int z) {
    const square numbers = square_at(x, y, z);
    return (vec){numbers.x[0], numbers.y[0], numbers.z[0]};
}

vec pattern_noise(vec at) {
    const int x = floor_int(at[0]), y = floor_int(at[1]), z = floor_int(at[2]);
    const vec within = at - (vec){(float)x, (float)y, (float)z};
    const vec eased = within * within * (3 - 2 * within), rate = 6 * within * (1 - within);
    const vec side_x = 2 * corner_x - 1, side_y = 2 * corner_y - 1;
    const vec share_x = 1 - corner_x + side_x * eased[0], share_y = 1 - corner_y + side_y * eased[1];
    const vec share = share_x * share_y, from_x = within[0] - corner_x, from_y = within[1] - corner_y;
    const square low = square_at(x, y, z), high = square_at(x, y, z + 1);
    const vec below = low.x * from_x + low.y * from_y + low.z * within[2];
    const vec above = high.x * from_x + high.y * from_y + high.z * (within[2] - 1);
    const vec values = mix(below, above, eased[2]);
    return 1.55f * (vec){total(share * mix(low.x, high.x, eased[2]) + side_x * share_y * values * rate[0]),
                         total(share * mix(low.y, high.y, eased[2]) + side_y * share_x * values * rate[1]),
                         total(share * (mix(low.z, high.z, eased[2]) + (above - below) * rate[2])),
                         total(share * values)};
}

pattern_cell pattern_find_cell(vec at) {
    const float stray = 0.33f; // So little that the nearest point is nearly always one of these eight.
    const int x = floor_int(at[0]), y = floor_int(at[1]), z = floor_int(at[2]);
    float nearest = 9, next = 9;
    vec own = {0};
    for (int layer = z; layer < z + 2; layer++) {
        const square points = square_at(x, y, layer);
        const vec to_x = corner_x + points.x * stray - (at[0] - x), to_y = corner_y + points.y * stray - (at[1] - y);
        const vec to_z = points.z * stray - (at[2] - layer), squares = to_x * to_x + to_y * to_y + to_z * to_z;
        for (int corner = 0; corner < 4; corner++) {
            if (squares[corner] < nearest)
                own = (vec){points.x[corner], points.y[corner], points.z[corner]};
            next = lesser(next, greater(nearest, squares[corner]));
            nearest = lesser(nearest, squares[corner]);
        }
    }
    return (pattern_cell){own, sqrtf(next) - sqrtf(nearest)};
}
