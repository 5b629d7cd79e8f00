// From triangles to fragments, without clipping polygons.
//
// A triangle meets a box unless an axis separates them, and only a few axes can. So the heights that it covers in a
// cell are exactly those within all of three ranges: that of its plane over the cell, that of its outline seen along z
// over the cell's x, and that of its outline seen along x over the cell's z. Its outline seen from above picks the
// cells.
#ifndef VXSI_RASTER_H
#define VXSI_RASTER_H

#include "bake/bins.h"
#include "bake/canvas.h"
#include "bake/slope.h"

typedef enum vxsi_kernel {
    VXSI_KERNEL_FASTEST,
    VXSI_KERNEL_PORTABLE, // Without the instructions that only some processors have.
    VXSI_KERNEL_WIDE,     // vxsi_raster_wide for every triangle.
} vxsi_kernel;

/// Draws a bin's triangles. Every kernel leaves the same fragments. False if there is no memory.
bool vxsi_raster_bin(vxsi_canvas *canvas, const vxsi_soup *soup, const vxsi_bins *bins, uint32_t index,
                     vxsi_kernel kernel);

/// The same for any runs, on a canvas whose first cell is (x, z).
bool vxsi_raster_runs(vxsi_canvas *canvas, const vxsi_soup *soup, const vxsi_run *runs, size_t count, int32_t x,
                      int32_t z, vxsi_kernel kernel);

/// For a triangle of any size, in 128-bit integers. Its corners count from the region's. False if there is no memory.
bool vxsi_raster_wide(vxsi_canvas *canvas, const vxsi_slopes *slopes, const vxsi_triangle *triangle, uint32_t material);

#endif
