#include "obj.h"

#include <math.h>
#include <stdio.h>

point around(point centre, double radius, double turns) {
    return (point){centre.x + radius * cos(TURN * turns), centre.y, centre.z - radius * sin(TURN * turns)};
}

void object(const char *name) {
    printf("o %s\n", name);
}

void face(const char *material, const point *corners, int count) {
    static const char *current;
    if (material != current)
        printf("usemtl %s\n", material);
    current = material;
    for (int index = 0; index < count; index++)
        printf("v %.3f %.3f %.3f\n", corners[index].x, corners[index].y, corners[index].z);
    for (int index = 1; index < count - 1; index++)
        printf("f %d %d %d\n", -count, index - count, index + 1 - count);
}

void solid(const char *material, const point *low, const point *high, int count) {
    face(material, high, count);
    for (int index = 0; index < count; index++) {
        int next = (index + 1) % count;
        face(material, (point[]){low[index], low[next], high[next], high[index]}, 4);
        if (index > 0 && next > 0)
            face(material, (point[]){low[0], low[next], low[index]}, 3);
    }
}

void box(const char *material, point min, point max) {
    point low[] = {min, {min.x, min.y, max.z}, {max.x, min.y, max.z}, {max.x, min.y, min.z}};
    point high[] = {{min.x, max.y, min.z}, {min.x, max.y, max.z}, max, {max.x, max.y, min.z}};
    solid(material, low, high, 4);
}

void cone(const char *material, point foot, double low_radius, double high_radius, double height) {
    enum { SIDES = 16 };
    point low[SIDES], high[SIDES], head = {foot.x, foot.y + height, foot.z};
    for (int index = 0; index < SIDES; index++) {
        low[index] = around(foot, low_radius, (double)index / SIDES);
        high[index] = around(head, high_radius, (double)index / SIDES);
    }
    solid(material, low, high, SIDES);
}
