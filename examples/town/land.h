// The ground: two hills, a cave, streets, and a stream that widens into a pond.
#ifndef TOWN_LAND_H
#define TOWN_LAND_H

#include "obj.h"

/// The middle of the flat top of the tower's hill.
#define HILLTOP ((point){-26, 6, -22})

double land_height(double x, double z);
void land_print(void);

#endif
