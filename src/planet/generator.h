// One thread's working memory, and the voxels of a planet with its edits.
#ifndef VXSI_GENERATOR_H
#define VXSI_GENERATOR_H

#include "planet/planet.h"
#include "voxspan/mesh.h"
#include "voxspan/tract.h"

enum { VXSI_BORDER_COLUMNS = 3 * VXSI_AREA_SIDE_MOST };

/// The line on which a column's voxels lie.
typedef struct vxsi_plumb {
    vxs_point up;
    double foot; ///< Metres from the planet's centre to layer 0.
} vxsi_plumb;

/// The layers above keep their arrays here too.
struct vxs_generator {
    vxs_allocator allocator;
    vxs_mesher *mesher;
    vxsi_dig_numbers digs;      ///< Those of the area that was read last,
    VXSI_ARRAY(uint64_t) sieve; ///< and where they lie,
    uint32_t sieve_level;       ///< in voxels of its level.
    VXSI_ARRAY(vxs_ground_vertex) vertices;
    VXSI_ARRAY(uint8_t) block_materials; ///< For each vertex: that of a cube whose corner it is, or 0.
    VXSI_ARRAY(uint32_t) indices;
    VXSI_ARRAY(vxs_water_vertex) water_vertices;
    VXSI_ARRAY(uint32_t) water_indices;
    VXSI_ARRAY(vxs_prop) props;
    VXSI_ARRAY(struct vxsi_seat) seats;
    VXSI_ARRAY(struct vxsi_shadow) shadows;
    vxsi_terrain_scratch terrain;
    vxsi_paint_batch paint;
    vxsi_plumb plumbs[VXSI_AREA_COLUMNS_MOST];
    uint8_t no_blocks[VXS_SMOOTH_SIDE * VXSI_AREA_COLUMNS_MOST]; ///< All zero.
    // Room for stacks, which is never cleared.
    uint8_t room[VXSI_STACK_BYTES(VXSI_AREA_COLUMNS_MOST)], part_room[VXSI_STACK_BYTES(VXSI_AREA_COLUMNS_MOST)];
    uint8_t border_rooms[8][VXSI_STACK_BYTES(VXSI_BORDER_COLUMNS)];
};

/// Makes the voxels of an area, with the edits, in `room`. The area has columns on its face, and may reach a few
/// beyond. Those beyond a corner of the cube repeat their neighbours. It uses `part_room`, and leaves the generator's
/// `terrain` and `digs` as those of the part on the face. False if there is no memory.
bool vxsi_planet_read(const vxs_planet *planet, vxs_generator *generator, const vxsi_area *area, uint8_t *room,
                      vxsi_stack *stack);

/// Applies the planet's edits to the fresh stack of an area that lies on its face. False if there is no memory.
bool vxsi_planet_carve(const vxs_planet *planet, vxs_generator *generator, const vxsi_area *area, vxsi_stack *stack);

/// Notes where the generator's `digs`, which are not none, lie. False if there is no memory.
bool vxsi_planet_sieve(const vxs_planet *planet, vxs_generator *generator, uint32_t level);

typedef struct vxsi_dig_query {
    vxs_point point; ///< In the shell.
    double margin;   ///< Metres by which an edit may miss it: under two voxels of the area that was read last.
    uint32_t level;  ///< One that the edit must show at.
    bool only_fills;
} vxsi_dig_query;

/// The last such among the generator's `digs`, or NULL.
const vxsi_dig *vxsi_planet_find_last_dig(const vxs_planet *planet, const vxs_generator *generator,
                                          const vxsi_dig_query *query);

/// The material of the last of them that filled to within `margin` of a point, or 0.
VXSI_INLINE uint8_t vxsi_planet_find_filling(const vxs_planet *planet, const vxs_generator *generator, vxs_point point,
                                             double margin) {
    const vxsi_dig *dig = vxsi_planet_find_last_dig(planet, generator, &(vxsi_dig_query){point, margin, 0, true});
    return dig ? dig->material : 0;
}

#endif
