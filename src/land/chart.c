#include "planet/planet.h"
#include "voxspan/land.h"

#include <math.h>

vxs_chart vxs_planet_get_chart(const vxs_planet *planet, vxs_point spot) {
    const vxs_tangents tangents = vxs_planet_find_tangents(spot, NULL);
    const double radius = planet->terrain->globe.radius;
    return (vxs_chart){tangents, radius, radius + vxsi_terrain_elevation(planet->terrain, tangents.up)};
}

static vxs_point onto(const vxs_tangents *axes, vxs_point vector) {
    return (vxs_point){vxsi_point_dot(vector, axes->right), vxsi_point_dot(vector, axes->up),
                       vxsi_point_dot(vector, axes->back)};
}

static vxs_point along(const vxs_tangents *axes, vxs_point parts) {
    return vxsi_point_add(vxsi_point_add(vxsi_point_times(axes->right, parts.x), vxsi_point_times(axes->back, parts.z)),
                          vxsi_point_times(axes->up, parts.y));
}

vxs_point vxs_chart_from_planet(const vxs_chart *chart, vxs_point point) {
    const vxs_point parts = onto(&chart->tangents, point);
    if (!(parts.y > 0))
        return (vxs_point){NAN, NAN, NAN};
    const double scale = chart->plane / parts.y;
    return (vxs_point){parts.x * scale, vxsi_point_length(point) - chart->radius, parts.z * scale};
}

vxs_point vxs_chart_to_planet(const vxs_chart *chart, vxs_point point) {
    const vxs_point on_plane = along(&chart->tangents, (vxs_point){point.x, chart->plane, point.z});
    return vxsi_point_times(on_plane, (chart->radius + point.y) / vxsi_point_length(on_plane));
}

vxs_point vxs_chart_turn_from_planet(const vxs_chart *chart, vxs_point at, vxs_point direction) {
    const vxs_tangents there = vxs_planet_find_tangents(at, &chart->tangents);
    return onto(&there, direction);
}

vxs_point vxs_chart_turn_to_planet(const vxs_chart *chart, vxs_point at, vxs_point direction) {
    const vxs_tangents there = vxs_planet_find_tangents(at, &chart->tangents);
    return along(&there, direction);
}

/// The angle from +x to (x, y), from -180 to 180. It is halved until a short series is exact.
static double degrees_of(double x, double y) {
    const double length = sqrt(x * x + y * y);
    double tangent = y / (length + fabs(x));
    for (int halving = 0; halving < 4; halving++)
        tangent /= 1 + sqrt(1 + tangent * tangent);
    double series = 0;
    for (int power = 11; power > 0; power -= 2)
        series = 1.0 / power - tangent * tangent * series;
    const double degrees = 32 * tangent * series * 57.29577951308232;
    return x >= 0 ? degrees : (y < 0 ? -180 : 180) - degrees;
}

double vxs_chart_get_twist(const vxs_chart *chart, vxs_point at) {
    const vxs_point east = vxs_chart_turn_from_planet(chart, at, vxs_planet_find_tangents(at, NULL).right);
    return degrees_of(east.x, -east.z);
}
