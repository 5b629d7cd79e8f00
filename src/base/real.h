// The lesser and greater of two reals, as one instruction: fmin and fmax are calls. With a NaN, each gives `b`.
#ifndef VXSI_REAL_H
#define VXSI_REAL_H

#include "base/compiler.h"

VXSI_INLINE double vxsi_fmin(double a, double b) {
    return a < b ? a : b;
}

VXSI_INLINE double vxsi_fmax(double a, double b) {
    return a > b ? a : b;
}

VXSI_INLINE float vxsi_fminf(float a, float b) {
    return a < b ? a : b;
}

VXSI_INLINE float vxsi_fmaxf(float a, float b) {
    return a > b ? a : b;
}

#endif
