#include "base/trig.h"

/// 1 - x²/(n(n+1)) (1 - x²/((n+2)(n+3)) (...)): the cosine's series for n = 1, and that of sin(x)/x for n = 2.
static double series(double x, int first) {
    enum { TERMS = 10 };
    double sum = 1;
    for (int n = first + 2 * (TERMS - 1); n >= first; n -= 2)
        sum = 1 - sum * x * x / (n * (n + 1));
    return sum;
}

double vxsi_sine(double degrees) {
    const double radians_per_degree = 0.017453292519943295;
    if (degrees > 45)
        return series((90 - degrees) * radians_per_degree, 1);
    double x = degrees * radians_per_degree;
    return x * series(x, 2);
}

double vxsi_cosine(double degrees) {
    return vxsi_sine(90 - degrees);
}

enum { QUARTER_TURN = VXSI_QUARTER_TURN };

vxsi_turn vxsi_turn_from_degrees(double degrees) {
    // A remainder is exact, so it is the same everywhere.
    const double within_a_turn = __builtin_fabs(degrees) < 360 ? degrees : __builtin_fmod(degrees, 360);
    return (vxsi_turn)(int64_t)__builtin_floor(within_a_turn / 90 * QUARTER_TURN + 0.5);
}

double vxsi_turn_degrees(vxsi_turn turn) {
    return turn * 90.0 / QUARTER_TURN;
}

/// The sine of up to a quarter turn, by the same two series, with 32 bits after the point.
static int32_t first_quarter_sine(uint32_t turn) {
    enum { TERMS = 6 };
    const uint64_t one = (uint64_t)1 << 32, half_pi = 6746518852;
    const int is_cosine = turn > QUARTER_TURN / 2;
    const uint64_t x = ((is_cosine ? QUARTER_TURN - turn : turn) * half_pi + QUARTER_TURN / 2) / QUARTER_TURN;
    const uint64_t square = (x * x + one / 2) >> 32;
    uint64_t sum = one;
    for (int n = 2 * TERMS - is_cosine; n > 0 && square; n -= 2)
        sum = one - (uint32_t)(sum * square >> 32) / (uint32_t)(n * (n + 1));
    return (int32_t)(((is_cosine ? sum : x * sum >> 32) + 2) >> 2);
}

int32_t vxsi_turn_sine(vxsi_turn turn) {
    const uint32_t quarter = turn / QUARTER_TURN, rest = turn % QUARTER_TURN;
    const int32_t size = first_quarter_sine(quarter % 2 ? QUARTER_TURN - rest : rest);
    return quarter < 2 ? size : -size;
}

int32_t vxsi_turn_cosine(vxsi_turn turn) {
    return vxsi_turn_sine(turn + QUARTER_TURN);
}
