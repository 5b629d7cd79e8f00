// A volume as upright runs of solid voxels, which are drawn into cells with no triangles made.
#ifndef VXSI_PILLARS_H
#define VXSI_PILLARS_H

#include "bake/canvas.h"
#include "bake/soup.h"
#include "voxspan/volume.h"
#include "world/extent.h"

enum {
    VXSI_SWATCHES = 256,
    VXSI_CAP_UNITS = 256, // In a voxel.
    VXSI_CAP_REACH = 4,   // No cap lies so many voxels from its pillar's end.
};

/// The plane that ends a pillar. All zero is the face of a cube.
typedef struct vxsi_cap {
    int16_t lift;     // Over that face, in the middle.
    int16_t tilts[2]; // What it gains over a voxel along x and along z.
} vxsi_cap;

typedef struct vxsi_pillar {
    int32_t bottom, top;
    vxsi_cap under, over;
    uint8_t x, z;     // From its stand's corner.
    uint8_t width;    // So many along x are alike. It is 1 where a cap tilts.
    uint8_t material; // Of its highest voxel.
} vxsi_pillar;

/// The pillars of up to a region's width and depth of columns.
typedef struct vxsi_stand {
    vxs_coord corner;
    vxs_extent extent; // The box round them.
    size_t first, count;
} vxsi_stand;

/// Set `volume` and `kinds`, and leave the rest zero.
typedef struct vxsi_pillars {
    const vxs_volume *volume;
    uint8_t kinds[VXSI_SWATCHES]; // By material: voxels of one kind join into pillars, and those of 0 are left out.
    bool is_used[VXSI_SWATCHES];
    uint64_t columns; // The pillars' widths, summed.
    VXSI_ARRAY(vxsi_pillar) pillars;
    VXSI_ARRAY(vxsi_stand) stands; // None is empty.
    VXSI_ARRAY(vxs_block) blocks;
    struct vxsi_scanner *scanner;
} vxsi_pillars;

/// Appends the stand of those columns, at all heights. It reads one column more all round.
vxs_status vxsi_pillars_read(const vxs_allocator *allocator, vxsi_pillars *set, vxsi_extent columns, vxs_error *error);
void vxsi_pillars_release(const vxs_allocator *allocator, vxsi_pillars *set);

// pillars_draw.c

/// From a volume's voxels to the bake's snapped units.
typedef struct vxsi_siting {
    double rows[3][4];
    bool is_upright; // The volume's y is up,
    bool is_square;  // and its other axes lie along the grid's.
} vxsi_siting;

/// `transform` is as a mesh's, finite, and may be NULL.
vxsi_siting vxsi_siting_make(const vxsi_grid *grid, const double *transform, double scale);

/// The box in snapped units round a box of voxels, with room for caps.
void vxsi_siting_bound(const vxsi_siting *siting, vxs_extent extent, double low[3], double high[3]);

/// Whether such a box lies in the grid's range, as the next two calls need.
bool vxsi_siting_holds(const vxsi_siting *siting, vxs_extent extent);
vxsi_extent vxsi_siting_cells(const vxsi_siting *siting, vxs_extent extent);

enum { VXSI_UNDRAWN = UINT16_MAX };

/// What pillars are drawn with.
typedef struct vxsi_easel {
    const vxsi_siting *siting;
    const vxsi_slopes *slopes;
    const uint16_t *materials; // By the volume's material: the spans', or VXSI_UNDRAWN.
    vxsi_canvas *canvas;
    int32_t x, z; // The canvas's first cell.
} vxsi_easel;

/// Leaves a fragment in each cell that a pillar reaches into. False if there is no memory.
bool vxsi_stand_draw(const vxsi_pillars *set, const vxsi_stand *stand, const vxsi_easel *easel);

#endif
