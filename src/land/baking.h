// A square of a planet on its way to a world. First each tract that reaches it is made and laid on the chart, and then
// each region is drawn from those. The steps of one stage may run on any threads at once.
#ifndef VXSI_BAKING_H
#define VXSI_BAKING_H

#include "land/reach.h"
#include "voxspan/land.h"
#include "voxspan/tract.h"
#include "world/world.h"

/// The triangles of one tract on the chart: its part of the closed ground, and the closed solids that stand on it.
/// A building reaches far beyond its tract, and has a swath of its own.
typedef struct vxsi_swath {
    vxs_tract_key key;
    vxs_prop building; ///< Its id is 0 for a tract.
    vxsi_extent cells; ///< A box round them: a generous one until they are made.
    VXSI_ARRAY(float) positions;
    VXSI_ARRAY(uint32_t) indices;
    VXSI_ARRAY(uint16_t) materials; ///< For each triangle.
} vxsi_swath;

enum { VXSI_LAND_MATERIALS_MOST = 1 + VXS_GROUNDS_MAX + VXS_GROWTHS_MAX + 1 };

/// What the spans of a planet are made of: water, its grounds by their numbers, its growths, and buildings.
/// Returns how many.
uint32_t vxsi_land_list_materials(const vxs_planet_def *def, vxs_material materials[VXSI_LAND_MATERIALS_MOST]);

typedef struct vxsi_baking {
    vxs_allocator allocator;
    const vxs_planet *planet;
    vxs_chart chart;
    vxsi_grid grid;
    vxsi_extent cells;
    vxsi_prop_reach reach;
    int32_t bedrock; ///< In height steps.
    VXSI_ARRAY(vxsi_swath) swaths;
    VXSI_ARRAY(uint32_t) regions; ///< Those of `world` that are to be drawn.
    const vxs_world *before;      ///< The others are as in this one, which it holds.
    vxs_world *world;
} vxsi_baking;

/// A world with the planet's materials, and room for so many regions. NULL if there is no memory.
vxs_world *vxsi_land_world_create(const vxs_allocator *allocator, const vxs_planet *planet, const vxsi_grid *grid,
                                  uint32_t regions);

/// The cells of the square of that side.
vxsi_extent vxsi_square_extent(const vxsi_grid *grid, double size);

/// The cells round a point of the planet's radius, which is near the chart's middle.
vxsi_extent vxsi_chart_cells_round(const vxs_chart *chart, const vxsi_grid *grid, vxs_point centre, double radius);

/// Lists the steps. Set the fields up to `reach` first, and leave the rest zero. If there is a world `before`, only the
/// regions that reach `changed` are drawn. False if there is no memory. Release the baking even then.
bool vxsi_baking_plan(vxsi_baking *baking, const vxs_world *before, vxsi_extent changed);

// A step of these two that fails may be tried again.

/// False if there is no memory.
bool vxsi_baking_lay_swath(vxsi_baking *baking, uint32_t index, vxs_generator *generator);

/// Fails with VXS_NO_MEMORY or VXS_TOO_LARGE.
vxs_status vxsi_baking_draw_region(vxsi_baking *baking, uint32_t index);

/// Frees the swaths, and gives the world away. NULL if there is no memory; the baking may then only be released.
vxs_world *vxsi_baking_finish(vxsi_baking *baking);

void vxsi_baking_release(vxsi_baking *baking);

#endif
