// The geometry of a brush.
#ifndef VXSI_BRUSH_FORM_H
#define VXSI_BRUSH_FORM_H

#include "volume/clump.h"
#include "volume/tree.h"

/// A cube's place against a brush. Inside and outside, the depths of a smooth one are too great to tell.
typedef enum vxsi_form_side { VXSI_FORM_OUTSIDE, VXSI_FORM_INSIDE, VXSI_FORM_ACROSS } vxsi_form_side;

typedef struct vxsi_form {
    vxs_brush_shape shape;
    bool is_square; // A box along the axes, whose corners are then `from` and `to`.
    bool is_thin;   // A line that could pass through a voxel and miss its middle.
    double from[3], to[3], radius;
    double middle[3], half[3], sine, cosine; // A box's.
    double axis[3], length;                  // A cylinder's or a line's.
    double band;                             // How far from the surface it leaves densities.
    double surface;                          // Square voxels, roughly.
    vxsi_range range;                        // What it may change, within reach.
} vxsi_form;

vxs_status vxsi_form_make(const vxs_brush *brush, vxsi_form *form, vxs_error *error);

/// It may say VXSI_FORM_ACROSS of a cube that is only near the surface.
vxsi_form_side vxsi_form_judge(const vxsi_form *form, const int32_t *corner, int32_t side);

/// The voxels of a clump that the brush takes.
uint64_t vxsi_form_mask(const vxsi_form *form, const int32_t *corner);

/// Likewise, and a density for each voxel, which is never 0.
uint64_t vxsi_form_densities(const vxsi_form *form, const int32_t *corner, int8_t *densities);

#endif
