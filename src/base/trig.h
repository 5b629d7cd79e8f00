// Trigonometry from + - * / alone, so that every platform gets the same bits. The C library's differs between them.
#ifndef VXSI_TRIG_H
#define VXSI_TRIG_H

/// For 0 to 90 degrees. Exact at both ends.
double vxsi_sine(double degrees);
double vxsi_cosine(double degrees);

#endif
