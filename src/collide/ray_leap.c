// Crossing empty space in time that depends on the regions there are, not on the distance.
#include "collide/ray.h"

/// The ray in plan, with x and z mirrored where it runs backward, and in regions. Regions are taken to be MARGIN wider
/// all round, which outweighs every rounding error here.
typedef struct leap {
    const vxs_world *world;
    double x, z, run_x, run_z;
    int32_t sign_x, sign_z;
} leap;

static const double MARGIN = 1.0 / 1024, NEVER = 2;

static int32_t mirror(int32_t place, int32_t sign) {
    return sign < 0 ? -1 - place : place;
}

/// Moves `row` on to the first that has a region. False if none has.
static bool find_row(const leap *ray, int32_t *row) {
    uint32_t index = vxsi_world_seek(ray->world, INT32_MIN, ray->sign_z < 0 ? -*row : *row) - (ray->sign_z < 0);
    if (index >= ray->world->place_count)
        return false;
    *row = mirror(ray->world->places[index].z, ray->sign_z);
    return true;
}

/// Moves `place` on to the first region in `row`. False if there is none.
static bool find_in_row(const leap *ray, int32_t row, int32_t *place) {
    int32_t z = mirror(row, ray->sign_z);
    uint32_t index = vxsi_world_seek(ray->world, ray->sign_x < 0 ? -*place : *place, z) - (ray->sign_x < 0);
    if (index >= ray->world->place_count || ray->world->places[index].z != z)
        return false;
    *place = mirror(ray->world->places[index].x, ray->sign_x);
    return true;
}

/// The share at which a coordinate has come `distance`, but no less than `least`.
static double share_at(double distance, double run, double least) {
    if (distance <= least * run)
        return least;
    return distance > run ? NEVER : distance / run;
}

double vxsi_ray_leap(const vxs_world *world, const vxsi_ray *ray, double share) {
    int64_t move_x = ray->to[VXSI_X] - ray->from[VXSI_X], move_z = ray->to[VXSI_Z] - ray->from[VXSI_Z];
    int32_t sign_x = move_x < 0 ? -1 : 1, sign_z = move_z < 0 ? -1 : 1;
    double scale = 1.0 / (VXSI_CELL_UNITS << world->view.grid.region_shift);
    const leap plan = {world,
                       (double)(ray->from[VXSI_X] * sign_x) * scale,
                       (double)(ray->from[VXSI_Z] * sign_z) * scale,
                       (double)vxsi_abs64(move_x) * scale,
                       (double)vxsi_abs64(move_z) * scale,
                       sign_x,
                       sign_z};
    // Rows overlap by their margins, so the one after a find may hold an earlier one.
    double nearest = NEVER;
    for (int32_t row = (int32_t)vxsi_round_down(plan.z + share * plan.run_z - MARGIN); find_row(&plan, &row); row++) {
        double enter = share_at(row - MARGIN - plan.z, plan.run_z, share);
        if (enter >= nearest)
            break;
        int32_t place = (int32_t)vxsi_round_down(plan.x + enter * plan.run_x - MARGIN);
        if (!find_in_row(&plan, row, &place))
            continue;
        double reached = share_at(place - MARGIN - plan.x, plan.run_x, enter);
        if (reached < nearest && reached <= share_at(row + 1 + MARGIN - plan.z, plan.run_z, share))
            nearest = reached;
    }
    return nearest;
}
