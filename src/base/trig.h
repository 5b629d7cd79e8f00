// Trigonometry from + - * / alone, so that every platform gets the same bits. The C library's differs between them.
#ifndef VXSI_TRIG_H
#define VXSI_TRIG_H

#include <stdint.h>

/// For 0 to 90 degrees. Exact at both ends.
double vxsi_sine(double degrees);
double vxsi_cosine(double degrees);

/// An angle, of which 2^32 make a whole turn.
typedef uint32_t vxsi_turn;

enum { VXSI_QUARTER_TURN = 1 << 30 };

/// `degrees` is finite.
vxsi_turn vxsi_turn_from_degrees(double degrees);

/// From 0 up to 360. It converts back to the same turn.
double vxsi_turn_degrees(vxsi_turn turn);

enum { VXSI_TRIG_ONE = 1 << 30 };

/// In units of 1 / VXSI_TRIG_ONE, to within one of them. Exact at quarter turns.
int32_t vxsi_turn_sine(vxsi_turn turn);
int32_t vxsi_turn_cosine(vxsi_turn turn);

#endif
