// Moving a body in plan, cell by cell, and along the walls that it meets.
#ifndef VXSI_SLIDE_H
#define VXSI_SLIDE_H

#include "collide/pose.h"
#include "collide/zone.h"

/// The most cells off its line that a slide looks at, besides the walker's reach.
enum { VXSI_SLIDE_SIGHT = 6 };

typedef struct vxsi_slider {
    const vxsi_view *view;
    const vxsi_walker *walker;
    vxsi_pose pose;
    int64_t at[2]; // x and z.
    bool is_careful;
    bool met_wall;
    bool is_stopped[2]; // Along that axis, by a wall that did not lead it round.
    vxsi_trail *trail;  // NULL unless crossings are logged.
} vxsi_slider;

enum { VXSI_ARRIVED = VXSI_WAYS };

/// Extends the trail to the pose.
void vxsi_slider_log(const vxsi_slider *self);

/// Puts the slider where its line to `to` enters the pose's cell along `axis`, or just short of where it leaves it.
void vxsi_slider_stop(vxsi_slider *self, const int64_t to[2], uint32_t axis, bool is_entering);

/// Goes straight by `move`. Returns the way of a step that is refused, and stops just short of it; or VXSI_ARRIVED.
/// A careful body that drops off a ledge ends there, to fall straight down.
VXSI_INLINE uint32_t vxsi_slider_follow(vxsi_slider *self, const int64_t move[2]) {
    const int64_t to[] = {self->at[0] + move[0], self->at[1] + move[1]};
    vxsi_line_axis x = vxsi_line_axis_make(self->at[0], to[0], VXSI_EAST);
    vxsi_line_axis z = vxsi_line_axis_make(self->at[1], to[1], VXSI_SOUTH);
    for (int64_t order = x.first * z.length - z.first * x.length; x.crossings | z.crossings;) {
        const bool along_x = (x.crossings > 0) & ((order <= 0) | (z.crossings == 0));
        const uint32_t way = along_x ? x.way : z.way;
        vxsi_pose next;
        if (VXSI_UNLIKELY(!vxsi_pose_step(self->view, self->walker, &self->pose, way, self->is_careful, &next))) {
            vxsi_slider_stop(self, to, way & 1, false);
            return way;
        }
        const bool drops = self->pose.stands & !next.stands & self->is_careful;
        self->pose = next;
        if (VXSI_UNLIKELY(self->trail))
            vxsi_slider_log(self);
        if (VXSI_UNLIKELY(drops)) {
            vxsi_slider_stop(self, to, way & 1, true);
            return VXSI_ARRIVED;
        }
        x.crossings -= along_x;
        z.crossings -= !along_x;
        order += (along_x ? z.length : -x.length) * VXSI_CELL_UNITS;
    }
    self->at[0] = to[0];
    self->at[1] = to[1];
    return VXSI_ARRIVED;
}

/// Goes on from a step that was refused along `way`, with what is left of a move. The whole is never longer than that.
void vxsi_slider_slide(vxsi_slider *self, uint32_t way, int64_t left[2]);

// slide_bodies.c

/// Turns a move so that it enters none of `others`, or goes no deeper into one. False if it had to.
bool vxsi_bodies_deflect(const vxs_profile *profile, vxsi_position at, const vxs_body *others, uint32_t count,
                         int64_t move[2]);

/// Whether a move that ends so does either.
bool vxsi_bodies_are_entered(const vxs_profile *profile, vxsi_position at, const vxs_body *others, uint32_t count,
                             const int64_t move[2]);

#endif
