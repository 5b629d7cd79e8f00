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
