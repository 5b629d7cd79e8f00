// Other bodies, in plan. A move that would enter one is cut to the tangent where they would touch.
#include "collide/slide.h"

/// Another body as the moving one meets it: a circle that its feet must stay out of.
typedef struct circle {
    int64_t x, z, radius; // From the mover.
} circle;

/// False if it is on another storey, out of the move's reach, or no body at all.
VXSI_INLINE bool find_circle(const vxs_profile *profile, vxsi_position at, const vxs_body *other, const int64_t move[2],
                             circle *found) {
    const vxsi_grid *grid = &profile->grid;
    vxsi_position feet;
    const double most = 1000 * grid->metre;
    if (!(other->radius >= 0 && other->radius <= most && other->height >= 0 && other->height <= most) ||
        !vxsi_position_from_point(grid, other->at, &feet))
        return false;
    *found =
        (circle){feet.x - at.x, feet.z - at.z, profile->radius + (int64_t)(other->radius * grid->plan_units + 0.5)};
    return feet.y < at.y + vxsi_units_of_steps(profile->walker.height) &&
           at.y < feet.y + (int64_t)(other->height * grid->rise_units + 0.5) &&
           vxsi_abs64(found->x) < found->radius + vxsi_abs64(move[0]) &&
           vxsi_abs64(found->z) < found->radius + vxsi_abs64(move[1]);
}

VXSI_INLINE int64_t square(int64_t x, int64_t z) {
    return x * x + z * z;
}

/// Whether a move comes nearer than both the radius and where it starts. A unit is forgiven, for rounding.
static bool enters(circle other, const int64_t move[2]) {
    const int64_t toward = other.x * move[0] + other.z * move[1];
    if (toward <= 0)
        return false;
    const int64_t least = other.radius - 1;
    if (square(other.x, other.z) < least * least)
        return least > 0;
    if (toward >= square(move[0], move[1]))
        return square(other.x - move[0], other.z - move[1]) < least * least;
    return vxsi_abs64(other.x * move[1] - other.z * move[0]) < least * vxsi_whole_length(move[0], move[1]);
}

bool vxsi_bodies_are_entered(const vxs_profile *profile, vxsi_position at, const vxs_body *others, uint32_t count,
                             const int64_t move[2]) {
    circle other;
    for (uint32_t index = 0; index < count; index++)
        if (find_circle(profile, at, &others[index], move, &other) && enters(other, move))
            return true;
    return false;
}

bool vxsi_bodies_deflect(const vxs_profile *profile, vxsi_position at, const vxs_body *others, uint32_t count,
                         int64_t move[2]) {
    bool is_free = true;
    circle other;
    for (uint32_t index = 0; index < count; index++) {
        if (!find_circle(profile, at, &others[index], move, &other) || !enters(other, move))
            continue;
        const int64_t distance = vxsi_whole_length(other.x, other.z), room = vxsi_max64(distance - other.radius, 0);
        const int64_t excess = (other.x * move[0] + other.z * move[1]) / distance - room + 3;
        move[0] -= other.x * excess / distance;
        move[1] -= other.z * excess / distance;
        is_free = false;
    }
    return is_free;
}
