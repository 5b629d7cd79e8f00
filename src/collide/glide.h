// Most moves are short and end on calm ground. If the calm square there holds the start, and the reach of every cell on
// the way, no step can be refused, and that one top is all that is read. The fewer instructions that takes, the more
// calls wait for memory at the same time.
#ifndef VXSI_GLIDE_H
#define VXSI_GLIDE_H

#include "collide/walker.h"

enum { VXSI_GLIDE_CELLS = VXSI_CALM_MASK }; // The most that a glide moves along an axis.

/// What a move by so many cells along each axis asks of the top where it ends.
typedef struct vxsi_glide_shape {
    uint32_t drift;                   // The most height steps between that top and the start's.
    uint8_t calm[VXSI_CALM_MASK + 1]; // By the walker's reach.
} vxsi_glide_shape;

/// What gliding needs of a grid, worked out once. The pairs are for x and z.
typedef struct vxsi_glider {
    double cells[2], rounder[2], start_shift[2], goal_shift[2];
    int32_t lift[4];
    vxsi_glide_shape shapes[VXSI_BLOCK_CELLS]; // By the vxsi_place_index of a course's offset.
} vxsi_glider;

void vxsi_glider_make(const vxsi_grid *grid, vxsi_glider *glider);

/// A move's ends, each as a vxsi_place. A NaN, or a point out of range, is in a cell that is out of range too.
typedef struct vxsi_course {
    uint64_t goal, region; // The goal's cell and region.
    uint64_t offset;       // From the start's cell to the goal's, plus VXSI_GLIDE_CELLS along each axis.
} vxsi_course;

#ifdef VXSI_SSE2
/// A point's cell plus a lift, which makes truncation round down.
VXSI_INLINE __m128i vxsi_lifted_cell(const vxsi_glider *glider, const vxs_point *point, const double *shift) {
    const __m128d cell = (__m128d){point->x, point->z} * _mm_loadu_pd(glider->cells);
    return _mm_cvttpd_epi32(cell + _mm_loadu_pd(glider->rounder) + _mm_loadu_pd(shift));
}

VXSI_INLINE vxsi_course vxsi_course_make(const vxsi_grid *grid, const vxsi_glider *glider, const vxs_point *from,
                                         const vxs_point *to) {
    const __m128i start = vxsi_lifted_cell(glider, from, glider->start_shift);
    const __m128i lifted = vxsi_lifted_cell(glider, to, glider->goal_shift);
    const __m128i goal = _mm_sub_epi32(lifted, _mm_loadu_si128((const __m128i *)glider->lift));
    return (vxsi_course){(uint64_t)goal[0], (uint64_t)_mm_srai_epi32(goal, (int)grid->region_shift)[0],
                         (uint64_t)_mm_sub_epi32(lifted, start)[0]};
}
#else
VXSI_INLINE vxsi_course vxsi_course_make(const vxsi_grid *grid, const vxsi_glider *glider, const vxs_point *from,
                                         const vxs_point *to) {
    (void)glider;
    int64_t from_x, from_z, to_x, to_z;
    if (!vxsi_plan_from_metres(grid, from->x, &from_x) || !vxsi_plan_from_metres(grid, from->z, &from_z) ||
        !vxsi_plan_from_metres(grid, to->x, &to_x) || !vxsi_plan_from_metres(grid, to->z, &to_z))
        return (vxsi_course){.offset = UINT64_MAX};
    const int32_t x = vxsi_cell_of(to_x), z = vxsi_cell_of(to_z);
    return (vxsi_course){
        vxsi_place(x, z), vxsi_place(x >> grid->region_shift, z >> grid->region_shift),
        vxsi_place(x - vxsi_cell_of(from_x) + VXSI_GLIDE_CELLS, z - vxsi_cell_of(from_z) + VXSI_GLIDE_CELLS)};
}
#endif

typedef struct vxsi_top {
    int32_t top;
    uint32_t traits; // But for the slopes, which are not to be read.
} vxsi_top;

/// From a height down to a top. One that is above that height wraps round, and is very deep.
VXSI_INLINE uint32_t vxsi_depth(int32_t height, int32_t top) {
    return (uint32_t)height - (uint32_t)top;
}

/// The highest top of a cell below `height`, if that is calm and at most `window` deep. Any other answer has a calm of
/// 0 or is deeper. In a large world, a guess at whether the list can be left unread is worth its risk.
VXSI_INLINE vxsi_top vxsi_top_below(const uint8_t *image, const vxsi_block *block, uint32_t cell, int32_t height,
                                    uint32_t window, bool is_large) {
    uint64_t word = vxsi_block_word(image, block, cell);
    const vxsi_span *list = vxsi_take_list(image, block, &word);
    const uint32_t lift = vxsi_take_bits(&word, block->top_bits);
    word >>= (uint8_t)(vxsi_block_thickness_bits(block) + 2 * block->slope_bits);
    const uint32_t own_traits = block->traits + ((uint32_t)word << VXSI_CALM_SHIFT);
    const uint32_t own_depth = (vxsi_depth(height, block->top) - lift) | -(uint32_t)(lift == 0);
    if (is_large && VXSI_LIKELY(own_depth <= window && vxsi_traits_calm(own_traits)))
        return (vxsi_top){(int32_t)((uint32_t)height - own_depth), own_traits};
    // Before each list is the end of another, which reads as traits with a calm of 0.
    const vxsi_span *listed = vxsi_list_skip_below(list, height) - 1;
    const uint32_t listed_depth = vxsi_depth(height, listed->top);
    const bool is_own = own_depth < listed_depth;
    return (vxsi_top){(int32_t)((uint32_t)height - (is_own ? own_depth : listed_depth)),
                      (uint32_t)vxsi_select(is_own, (int32_t)own_traits, (int32_t)listed->traits)};
}

/// A body's height in steps, less than one off. False if no top is so high or low.
VXSI_INLINE bool vxsi_rough_height(const vxsi_grid *grid, double metres, int32_t *height) {
    const double steps = metres * grid->steps;
    if (VXSI_UNLIKELY(!(__builtin_fabs(steps) < VXSI_HEIGHT_LIMIT)))
        return false;
    *height = (int32_t)steps;
    return true;
}

/// Where a glide looks for its top.
typedef enum vxsi_ground { VXSI_SMALL_WORLD, VXSI_LARGE_WORLD, VXSI_INSTANCE } vxsi_ground;

/// Whether a move glides; if not, nothing is decided. Where only its calm falls short, `last` is still the goal's top
/// on the surface under the body; else it is left alone. A large world has a guide. Gates are the caller's to mind.
VXSI_INLINE bool vxsi_glide(const vxsi_view *view, const vxsi_walker *walker, const vxsi_glider *glider,
                            const vxs_point *from, const vxs_point *to, vxsi_ground ground, vxsi_top *last) {
    const vxsi_course course = vxsi_course_make(&view->grid, glider, from, to);
    const vxsi_slot *slot = vxsi_table_slot(&view->regions, course.region);
    const uint8_t *image = slot->value;
    size_t block = vxsi_place_block(&view->grid, course.goal);
    bool is_large = ground == VXSI_LARGE_WORLD;
    if (ground == VXSI_INSTANCE) {
        const int32_t x = (int32_t)course.goal, z = (int32_t)(course.goal >> 32);
        const vxsi_change *change = vxsi_overlay_change(view->overlay, x, z);
        is_large = view->guide.marks;
        if (change && change->image) {
            image = change->image;
            block = vxsi_block_index(VXSI_TILE_SHIFT, x, z);
            is_large = false;
        }
    }
    int32_t height;
    if (VXSI_UNLIKELY(!image) || VXSI_UNLIKELY(course.offset & ~VXSI_WITHIN_BLOCK) ||
        !vxsi_rough_height(&view->grid, from->y, &height))
        return false;
    const uint32_t cell = vxsi_place_index(course.goal & VXSI_WITHIN_BLOCK), window = 2 * (uint32_t)walker->glide;
    if (is_large)
        vxsi_guide_fetch(&view->guide, (size_t)(slot - view->regions.slots), image, block, cell);
    const int32_t head = height + walker->glide;
    const vxsi_top top = vxsi_top_below(image, (const vxsi_block *)image + block, cell, head, window, is_large);
    // The start's top must be nearer the body than the walker's glide.
    const vxsi_glide_shape *shape = &glider->shapes[vxsi_place_index(course.offset)];
    const uint64_t depth = vxsi_depth(head, top.top);
    if (VXSI_UNLIKELY(depth <= shape->drift) || VXSI_UNLIKELY(depth + shape->drift >= window))
        return false;
    *last = top;
    return vxsi_traits_calm(top.traits) >= shape->calm[walker->reach];
}

#endif
