// Decimal numbers in text.
#ifndef VXSI_IMPORT_DECIMAL_H
#define VXSI_IMPORT_DECIMAL_H

#include <stdbool.h>

static inline bool vxsi_is_digit(char character) {
    return character >= '0' && character <= '9';
}

/// Reads a finite number such as -1.5e3, and returns the place after it, or NULL if there is none.
/// Unlike strtod, it takes a point whatever locale the game has set.
const char *vxsi_decimal_read(const char *text, double *value);

#endif
