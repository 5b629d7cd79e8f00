// Raising and flattening. A cell's new height and slope come from its own column alone, so that no tile depends on
// another. The slope is therefore the steepest that the old one and the fading edge could add up to.
#include "instance/column.h"

/// A ground span while figures work on it. Heights are in steps.
typedef struct surface {
    double top;
    double top_rise, flattest_rise; // Its slopes, as what they gain over a cell.
    double lowest;                  // The lowest that those figures could bring it to.
    uint32_t material;
    bool is_tilted;
} surface;

/// How much of its effect a figure has at a cell's centre: 0 to 1.
static double find_weight(const vxsi_grid *grid, const vxsi_figure *figure, int32_t x, int32_t z) {
    const vxsi_record *record = &figure->record;
    const vxsi_row row = vxsi_figure_row(figure, z);
    if (x < row.first || x > row.last)
        return 0;
    if (record->edge == 0)
        return 1;
    const double east = (x + 0.5) * grid->cell - record->at.x, south = (z + 0.5) * grid->cell - record->at.z;
    const double u = (east * figure->cosine - south * figure->sine) / VXSI_TRIG_ONE, half_u = record->size.x / 2;
    const double v = (east * figure->sine + south * figure->cosine) / VXSI_TRIG_ONE, half_v = record->size.z / 2;
    double inside = __builtin_fmin(half_u - __builtin_fabs(u), half_v - __builtin_fabs(v));
    if (record->shape == VXS_SHAPE_CYLINDER && inside > 0)
        inside = (1 - __builtin_sqrt(u / half_u * (u / half_u) + v / half_v * (v / half_v))) *
                 __builtin_fmin(half_u, half_v);
    return inside <= 0 ? 0 : inside >= record->edge ? 1 : inside / record->edge;
}

static void apply(const vxsi_grid *grid, const vxsi_figure *figure, double weight, surface *ground) {
    const vxsi_record *record = &figure->record;
    const bool flattens = record->role == VXS_ROLE_FLATTEN;
    const double level = (record->at.y + record->amount) * grid->steps;
    const double lift = flattens ? level - ground->top : record->amount * grid->steps;
    ground->lowest = __builtin_fmin(ground->lowest, flattens ? level : ground->lowest + lift);
    if (weight == 0)
        return;
    const double kept = flattens ? 1 - weight : 1;
    const double added = weight < 1 ? __builtin_fabs(lift) * grid->cell / record->edge : 0;
    ground->top += weight * lift;
    ground->top_rise = kept * ground->top_rise + added;
    ground->flattest_rise = kept * ground->flattest_rise + added;
    ground->is_tilted |= flattens || weight < 1;
    ground->material = figure->material_count ? figure->materials[0] : ground->material;
}

static double rise_of_slope(const vxs_world *world, uint32_t degrees) {
    return degrees < VXSI_SLOPE_MAX ? world->slope_rises[degrees] : 4.0 * VXSI_HEIGHT_LIMIT;
}

static uint32_t slope_of_rise(const vxs_world *world, double rise) {
    uint32_t degrees = 0;
    while (degrees < VXSI_SLOPE_MAX && world->slope_rises[degrees] < rise)
        degrees++;
    return degrees;
}

static int32_t whole_steps(double height) {
    return (int32_t)vxsi_round_down(__builtin_fmax(__builtin_fmin(height, VXSI_HEIGHT_LIMIT), 2.0 - VXSI_HEIGHT_LIMIT) +
                                    0.5);
}

/// `below` is the highest ground top under the span's: a figure that holds that one leaves this one alone.
static vxsi_span shape_span(const vxs_world *world, int32_t x, int32_t z, const vxsi_figure *const *figures,
                            size_t count, vxsi_span span, int32_t below) {
    const uint32_t top_slope = vxsi_traits_top_slope(span.traits);
    surface ground = {
        span.top, rise_of_slope(world, top_slope),   rise_of_slope(world, vxsi_traits_flattest_slope(span.traits)),
        span.top, vxsi_traits_material(span.traits), false};
    for (size_t index = 0; index < count; index++) {
        const vxsi_span heights = figures[index]->span;
        if (below < heights.bottom && heights.bottom <= span.top && span.top <= heights.top)
            apply(&world->view.grid, figures[index], find_weight(&world->view.grid, figures[index], x, z), &ground);
    }
    // Thin ground reaches down as far as any cell beside it may sink, so that a pit has walls.
    const int32_t thickness = vxsi_min(span.top - span.bottom, 1 + world->slope_rises[top_slope]);
    const int32_t bottom =
        vxsi_max(whole_steps(__builtin_fmin(ground.lowest, ground.top)) - thickness, -VXSI_HEIGHT_LIMIT);
    const uint32_t traits = ground.is_tilted ? vxsi_traits_make(0, slope_of_rise(world, ground.top_rise),
                                                                slope_of_rise(world, ground.flattest_rise))
                                             : span.traits;
    return (vxsi_span){vxsi_min(span.bottom, bottom), whole_steps(ground.top),
                       vxsi_traits_with_material(traits, ground.material)};
}

void vxsi_terrain_shape(const vxs_world *world, int32_t x, int32_t z, const vxsi_figure *const *figures, size_t count,
                        vxsi_spans *spans) {
    int32_t below = VXSI_ABYSS;
    for (size_t index = 0; index < spans->count; index++) {
        vxsi_span *span = &spans->items[index];
        if (!vxsi_traits_is_ground(span->traits))
            continue;
        const int32_t top = span->top;
        *span = shape_span(world, x, z, figures, count, *span, below);
        below = top;
        // Water or an air wall that rested on it still does.
        if (index + 1 < spans->count && span[1].bottom == top)
            span[1].bottom = vxsi_min(top, span->top);
    }
}
