// What a ray has hit. A slope is baked into tiny stairs, and so is a wall that runs at an angle to the grid. Each is
// shaded as the smooth surface that it stands for.
#include "cli/render_scene.h"

enum { WALL_REACH = 4 };                       // Cells.
enum { MOST_SPANS = 64, STEEPEST_SLOPE = 76 }; // A span over so many others, or steeper, is shaded as the box it is.

double surface_nearest_top(const viewer *view, vxs_point at, double reach) {
    vxs_span spans[MOST_SPANS];
    double nearest = NAN;
    for (uint32_t index = view_column(view, at, spans, MOST_SPANS); index-- > 0;) {
        if (fabs(spans[index].top - at.y) <= reach) {
            nearest = spans[index].top;
            reach = fabs(nearest - at.y);
        }
    }
    return nearest;
}

/// Averages the steps between the 3 x 3 tops round `centre` that carry its slope on.
static void fit_plane(const surveyor *eye, vxs_point centre, double degrees, patch *fit) {
    const double cell = eye->scene->world.cell;
    fit->rise = 1.3 * cell * tan(degrees * RENDER_TURN / 360) + 1.5 * eye->scene->world.height_step;
    double tops[3][3];
    for (int z = 0; z < 3; z++) {
        for (int x = 0; x < 3; x++) {
            vxs_point at = {centre.x + (x - 1) * cell, centre.y, centre.z + (z - 1) * cell};
            tops[z][x] = surface_nearest_top(&eye->view, at, fit->rise * (x != 1 && z != 1 ? 1.4 : 1));
        }
    }
    double sums[2] = {0}, counts[2] = {0};
    for (int line = 0; line < 3; line++) {
        for (int step = 0; step < 2; step++) {
            const double rises[] = {tops[line][step + 1] - tops[line][step], tops[step + 1][line] - tops[step][line]};
            for (int axis = 0; axis < 2; axis++) {
                sums[axis] += isnan(rises[axis]) ? 0 : rises[axis];
                counts[axis] += !isnan(rises[axis]);
            }
        }
    }
    fit->slope_x = sums[0] / fmax(counts[0], 1) / cell;
    fit->slope_z = sums[1] / fmax(counts[1], 1) / cell;
}

static vxs_point centre_of(const surveyor *eye, const patch *top) {
    return (vxs_point){(top->x + 0.5) * eye->scene->world.cell, top->top, (top->z + 0.5) * eye->scene->world.cell};
}

/// The patch of the span that was hit. NULL on an edge where rounding names the cell beside it.
static const patch *find_patch(surveyor *eye, const vxs_hit *hit) {
    const vxs_world_info *world = &eye->scene->world;
    int32_t x = (int32_t)floor(hit->point.x / world->cell - hit->normal.x / 2);
    int32_t z = (int32_t)floor(hit->point.z / world->cell - hit->normal.z / 2);
    double y = hit->point.y - hit->normal.y * world->height_step / 2;
    patch *known = &eye->patches[((uint32_t)x + (uint32_t)z * 67) % PATCHES];
    if (known->x == x && known->z == z && known->bottom <= y && y < known->top)
        return known;
    *known = (patch){.x = x, .z = z};
    vxs_span spans[MOST_SPANS];
    uint32_t count = view_column(&eye->view, centre_of(eye, known), spans, MOST_SPANS);
    for (const vxs_span *span = spans; span < spans + count; span++) {
        if (y < span->bottom || y >= span->top)
            continue;
        known->bottom = span->bottom;
        known->top = span->top;
        vxs_point centre = centre_of(eye, known);
        if (span->top_slope > 0 && span->top_slope <= STEEPEST_SLOPE)
            fit_plane(eye, centre, span->top_slope, known);
        known->walkable =
            eye->scene->options->colouring == RENDER_WALKABLE &&
            view_is_walkable(&eye->view, eye->scene->options->agent, centre, fmin(world->height_step, world->cell) / 4);
        return known;
    }
    return NULL;
}

/// Whether the hit is on the top, or on a side that is only the step down to the next top of a slope.
static bool is_on_top(const surveyor *eye, const patch *top, const vxs_hit *hit) {
    if (hit->normal.y != 0 || top->top - hit->point.y >= top->rise)
        return hit->normal.y > 0;
    vxs_point beside = point_along(centre_of(eye, top), hit->normal, eye->scene->world.cell);
    return !isnan(surface_nearest_top(&eye->view, beside, top->rise));
}

static const int side_x[] = {1, 0, -1, 0}, side_z[] = {0, 1, 0, -1};

/// Narrows the facet's heights to those at which the answer is the same.
static bool is_solid(const surveyor *eye, int32_t x, int32_t z, double y, facet *wall) {
    vxs_span spans[MOST_SPANS];
    const double cell = eye->scene->world.cell;
    uint32_t count = view_column(&eye->view, (vxs_point){(x + 0.5) * cell, 0, (z + 0.5) * cell}, spans, MOST_SPANS),
             passed = 0;
    for (; passed < 2 * count; passed++) {
        double end = passed % 2 ? spans[passed / 2].top : spans[passed / 2].bottom;
        if (end > y) {
            wall->top = fmin(wall->top, end);
            break;
        }
        wall->bottom = fmax(wall->bottom, end);
    }
    return passed % 2;
}

/// Follows the wall's outline at height `y` a few sides to the left (`hand` 1) or right (3), and adds up their normals.
/// Returns how often it turned; far less than 0 if it turned back, as it does round a pillar.
static int follow_wall(const surveyor *eye, double y, int hand, facet *wall) {
    int32_t x = wall->x, z = wall->z;
    int side = wall->side, turns = 0;
    for (int step = 0; step < WALL_REACH; step++) {
        int ahead = (side + hand) % 4, next = side;
        if (is_solid(eye, x + side_x[ahead] + side_x[side], z + side_z[ahead] + side_z[side], y, wall)) {
            next = (ahead + 2) % 4;
            x += side_x[ahead] + side_x[side];
            z += side_z[ahead] + side_z[side];
        } else if (is_solid(eye, x + side_x[ahead], z + side_z[ahead], y, wall)) {
            x += side_x[ahead];
            z += side_z[ahead];
        } else {
            next = ahead;
        }
        if (side_x[next] * wall->normal.x < 0 || side_z[next] * wall->normal.z < 0)
            return -2 * WALL_REACH;
        turns += next != side;
        side = next;
        wall->normal.x += side_x[side];
        wall->normal.z += side_z[side];
    }
    return turns;
}

/// A true corner turns once, and an outline that zigzags is a slanting wall.
static const facet *find_facet(surveyor *eye, const vxs_hit *hit) {
    const double cell = eye->scene->world.cell, y = hit->point.y;
    int32_t x = (int32_t)floor(hit->point.x / cell - hit->normal.x / 2);
    int32_t z = (int32_t)floor(hit->point.z / cell - hit->normal.z / 2);
    int side = hit->normal.x != 0 ? 1 - (int)hit->normal.x : 2 - (int)hit->normal.z;
    facet *known = &eye->facets[(((uint32_t)x + (uint32_t)z * 67) * 2 + (uint32_t)side % 2) % PATCHES];
    if (known->x == x && known->z == z && known->side == side && known->bottom <= y && y < known->top)
        return known;
    *known = (facet){x, z, side, -INFINITY, INFINITY, hit->normal, false};
    int turns = follow_wall(eye, y, 1, known);
    known->is_stepped = turns + follow_wall(eye, y, 3, known) >= 2;
    known->normal = point_unit(known->normal);
    return known;
}

static colour choose_albedo(const render_scene *scene, const vxs_hit *hit, const patch *top) {
    static const colour walkable = {0.13F, 0.48F, 0.21F}, barred = {0.62F, 0.40F, 0.33F}, wall = {0.62F, 0.61F, 0.59F};
    double height = (hit->point.y - scene->lowest) / (scene->highest - scene->lowest + scene->world.height_step);
    // From straight above, only their shades tell a roof from the floor beside it.
    double shade = scene->options->view == RENDER_TOP ? 0.85 + 0.3 * clamp_real(height, 0, 1) : 1;
    switch (scene->options->colouring) {
    case RENDER_HEIGHT:
        return colour_for_height(height);
    case RENDER_WALKABLE:
        return colour_scale(!top ? wall : top->walkable ? walkable : barred, shade);
    case RENDER_CHANGES:
        return colour_scale(wall, shade);
    default:
        return colour_scale(paint_at(scene->paints[hit->material], hit->point), shade);
    }
}

/// A face that the box cuts open is dark, as on a builder's drawing.
static surface cut_surface(const render_scene *scene, const vxs_hit *hit) {
    static const colour ink = {0.035F, 0.04F, 0.06F};
    bool is_lid = scene->max.y - hit->point.y < scene->world.height_step / 2;
    vxs_point normal = is_lid ? (vxs_point){0, 1, 0} : scene->toward_camera;
    return (surface){normal, point_along(hit->point, normal, scene->world.cell), ink};
}

surface surface_at_hit(surveyor *eye, const vxs_hit *hit) {
    const render_scene *scene = eye->scene;
    if (hit->inside)
        return cut_surface(scene, hit);
    const patch *top = find_patch(eye, hit);
    top = top && is_on_top(eye, top, hit) ? top : NULL;
    const double cell = scene->world.cell;
    surface seen = {hit->normal, point_along(hit->point, hit->normal, cell / 64), choose_albedo(scene, hit, top)};
    if (top && top->rise > 0) {
        vxs_point offset = point_along(hit->point, centre_of(eye, top), -1);
        double clearance = 0.6 * cell * (fabs(top->slope_x) + fabs(top->slope_z)) + scene->world.height_step;
        seen.normal = point_unit((vxs_point){-top->slope_x, 1, -top->slope_z});
        seen.lit_at.y = top->top + offset.x * top->slope_x + offset.z * top->slope_z + clearance;
    }
    const facet *wall = !top && hit->normal.y == 0 ? find_facet(eye, hit) : NULL;
    if (wall && wall->is_stepped) {
        seen.normal = wall->normal;
        seen.lit_at = point_along(hit->point, wall->normal, 0.8 * cell);
    }
    return seen;
}
