// The oracle for flights: a body among the columns of a model, by brute force.
#ifndef TEST_ALOFT_H
#define TEST_ALOFT_H

#include "support/model.h"
#include "voxspan/flight.h"

/// Whether the whole body keeps to its medium and band, and over `bounds`, from `from` to `to`.
bool aloft_is_clear(const model *world, vxsi_extent bounds, const vxs_flight_options *options, vxs_point from,
                    vxs_point to);

/// The middles of cells, at heights a quarter of a metre apart, with the 26 moves between them that cut no corner.
typedef struct aloft_grid {
    vxsi_extent bounds;
    int32_t width, depth, layers; // With a shell in which the body does not fit.
    double cell, bottom;
    bool *fits;
    float *lengths;
} aloft_grid;

/// For feet from `bottom` to `top`, which are multiples of a quarter.
aloft_grid aloft_grid_create(const model *world, vxsi_extent bounds, const vxs_flight_options *options, double bottom,
                             double top);
void aloft_grid_destroy(aloft_grid *grid);

vxs_point aloft_grid_point(const aloft_grid *grid, int32_t node);

/// A node at which the body fits, or -1 if it finds none.
int32_t aloft_grid_draw(const aloft_grid *grid, rng *random);

/// Dijkstra's algorithm. Sets the `lengths` from one node; they are infinite where it has no route.
void aloft_grid_search(aloft_grid *grid, int32_t start);

/// Fails the test unless the flight joins those ends, is clear, and has the length that it says.
void aloft_check(const model *world, vxsi_extent bounds, const vxs_flight_options *options, vxs_point from,
                 vxs_point to, const vxs_flight *flight);

#endif
