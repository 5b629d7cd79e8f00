#include "import/decimal.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/// Where both the digits and the power of ten are exact doubles, one operation rounds correctly.
static double scale(uint64_t digits, int64_t exponent) {
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    if (digits <= (uint64_t)1 << 53 && exponent >= -22 && exponent <= 22)
        return exponent < 0 ? (double)digits / powers[-exponent] : (double)digits * powers[exponent];
    char text[48]; // Without a point, every locale reads it alike.
    (void)snprintf(text, sizeof text, "%llue%lld", (unsigned long long)digits, (long long)exponent);
    return strtod(text, NULL);
}

static const char *read_exponent(const char *text, int64_t *exponent) {
    bool negative = *text == '-';
    text += negative || *text == '+';
    if (!vxsi_is_digit(*text))
        return NULL;
    int64_t power = 0;
    for (; vxsi_is_digit(*text); text++)
        if (power < UINT32_MAX)
            power = 10 * power + (*text - '0');
    *exponent += negative ? -power : power;
    return text;
}

const char *vxsi_decimal_read(const char *text, double *value) {
    const uint64_t full = 1000000000000000000; // Digits after the nineteenth are dropped.
    bool negative = *text == '-';
    text += negative || *text == '+';
    if (!vxsi_is_digit(text[*text == '.']))
        return NULL;
    uint64_t digits = 0;
    int64_t exponent = 0;
    for (; vxsi_is_digit(*text); text++) {
        if (digits < full)
            digits = 10 * digits + (uint64_t)(*text - '0');
        else
            exponent++;
    }
    for (text += *text == '.'; vxsi_is_digit(*text); text++) {
        if (digits < full) {
            digits = 10 * digits + (uint64_t)(*text - '0');
            exponent--;
        }
    }
    if (*text == 'e' || *text == 'E')
        text = read_exponent(text + 1, &exponent);
    double size = scale(digits, exponent);
    *value = negative ? -size : size;
    return isfinite(size) ? text : NULL;
}
