// Simple shapes, printed as Wavefront OBJ.
#ifndef TOWN_OBJ_H
#define TOWN_OBJ_H

#define TURN 6.283185307179586

/// Solids that touch bake into one span, with the material of the upper. A gap this thin keeps both materials.
#define SEAM 0.03

typedef struct point {
    double x, y, z;
} point;

/// The point at `radius` from `centre`, `turns` of a circle counter-clockwise from +x as seen from above.
point around(point centre, double radius, double turns);

/// Names what is printed next.
void object(const char *name);

/// The corners run counter-clockwise, seen from the front.
void face(const char *material, const point *corners, int count);

/// A closed shape between two rings, each counter-clockwise from above.
void solid(const char *material, const point *low, const point *high, int count);

void box(const char *material, point min, point max);

/// A cone or cylinder that stands on `foot`.
void cone(const char *material, point foot, double low_radius, double high_radius, double height);

#endif
