// Between a frame's velocities and the controller's, which are whole numbers of true metres with y up.
#include "binding.h"

#include <math.h>

enum { MOST_METRES = 1000, MOST_SPEED = MOST_METRES * VXS_SPEED_ONE };

static vxs_point swap_axes(uint32_t frame, vxs_point point) {
    return frame == VXS_FRAME_UNREAL ? (vxs_point){point.x, point.z, point.y} : point;
}

static int32_t make_whole(double metres) {
    return isnan(metres) ? 0 : (int32_t)floor(fmin(fmax(metres, -MOST_METRES), MOST_METRES) * VXS_SPEED_ONE + 0.5);
}

vxs_impulse vxl_make_impulse(uint32_t frame, vxs_point velocity, uint32_t ticks) {
    const vxs_point own = swap_axes(frame, velocity);
    const double metre = vxs_frame_get_metre(frame);
    return (vxs_impulse){{make_whole(own.x / metre), make_whole(own.y / metre), make_whole(own.z / metre)}, ticks};
}

vxs_point vxl_get_wish(uint32_t frame, vxs_input input) {
    const double unit = vxs_frame_get_metre(frame) / VXS_SPEED_ONE;
    return swap_axes(frame, (vxs_point){input.wish[0] * unit, input.wish[1] * unit, input.wish[2] * unit});
}

static bool is_sound(int32_t speed) {
    return speed >= -MOST_SPEED && speed <= MOST_SPEED;
}

bool vxl_has_sound_speeds(const vxs_character *character) {
    return is_sound(character->velocity[0]) && is_sound(character->velocity[1]) && is_sound(character->velocity[2]) &&
           is_sound(character->push[0]) && is_sound(character->push[1]);
}
