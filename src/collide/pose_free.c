// The nearest free spot for a body that is inside a solid. It is over some top, clear of walls, and on the body's own
// side of the static world's walls. Failing that, the body goes straight up.
#include "collide/pose.h"
#include "collide/ray.h"

enum { MOST_RINGS = 64 };

typedef struct escape {
    const vxs_query *query;
    const vxsi_walker *walker;
    vxsi_position from;
    bool keeps_side; // The static world does not hold it.
    double distance; // Squared metres, to `at`.
    vxsi_position at;
    vxsi_pose pose;
} escape;

static bool crosses_static_solid(const escape *self, vxsi_position from, vxsi_position to) {
    const int64_t middle = vxsi_units_of_steps(self->walker->height) / 2;
    const vxsi_ray ray = {{from.x, from.y + middle, from.z},
                          {to.x, to.y + middle, to.z},
                          .layers = VXS_LAYER_GROUND | VXS_LAYER_AIR_WALL};
    vxsi_contact contact;
    return vxsi_ray_walk(self->query, &ray, &contact);
}

static void try_gap(escape *self, vxsi_floor place) {
    const vxsi_view *view = &self->query->view;
    const vxsi_position from = self->from;
    const vxsi_position at = {
        vxsi_cell_of(from.x) == place.x ? from.x : vxsi_keep_inside(from.x, place.x, 1, VXSI_INSET),
        vxsi_clamp64(from.y, vxsi_lowest_feet(place.gap), vxsi_highest_feet(self->walker, place.gap)),
        vxsi_cell_of(from.z) == place.z ? from.z : vxsi_keep_inside(from.z, place.z, 1, VXSI_INSET)};
    const double x = (double)(at.x - from.x) * view->grid.plan_unit, y = (double)(at.y - from.y) * view->grid.rise_unit;
    const double z = (double)(at.z - from.z) * view->grid.plan_unit, distance = x * x + y * y + z * z;
    const vxsi_pose pose = {place, at.y, false};
    if (distance >= self->distance || !vxsi_pose_is_clear(view, self->walker, &pose) ||
        (self->keeps_side && crosses_static_solid(self, from, at)))
        return;
    self->distance = distance;
    self->at = at;
    self->pose = pose;
}

static void try_column(escape *self, int32_t x, int32_t z) {
    vxsi_column column = vxsi_view_column(&self->query->view, x, z);
    while (vxsi_column_bottom(&column) != VXSI_SKY) {
        const vxsi_span span = vxsi_column_take(&column);
        const vxsi_gap gap = {span.top, vxsi_column_bottom(&column), span.traits};
        if (gap.ceiling - self->walker->height >= gap.top && vxsi_traits_layer(gap.traits) != VXSI_LAYER_UNLOADED)
            try_gap(self, (vxsi_floor){x, z, gap});
    }
}

vxs_status vxsi_pose_free(vxs_query *query, const vxsi_walker *walker, vxsi_position *at, vxsi_pose *pose) {
    const vxsi_view *view = &query->view;
    const int32_t x = pose->place.x, z = pose->place.z;
    if (vxsi_view_is_unloaded(view, x, z))
        return vxsi_query_miss(query, x, z);
    escape self = {query, walker, *at, .distance = __builtin_inf(), .at = *at, .pose = *pose};
    self.keeps_side = !crosses_static_solid(&self, *at, *at);
    while (self.pose.place.gap.ceiling - walker->height < self.pose.place.gap.top)
        self.pose.place.gap = vxsi_view_gap(view, x, z, self.pose.place.gap.ceiling + 1);
    self.at.y = self.pose.y = vxsi_units_of_steps(self.pose.place.gap.top);
    try_column(&self, x, z);
    int32_t ring = 1;
    for (; ring <= MOST_RINGS && (ring - 1) * view->grid.cell * (ring - 1) * view->grid.cell < self.distance; ring++) {
        for (int32_t along = -ring; along < ring; along++) {
            try_column(&self, x + along, z - ring);
            try_column(&self, x + ring, z + along);
            try_column(&self, x - along, z + ring);
            try_column(&self, x - ring, z - along);
        }
    }
    int32_t missing_x, missing_z;
    if (vxsi_view_find_unloaded(view, vxsi_extent_grow(vxsi_square_cells(x, z, 0), ring + walker->reach), &missing_x,
                                &missing_z))
        return vxsi_query_miss(query, missing_x, missing_z);
    *at = self.at;
    *pose = self.pose;
    return VXS_OK;
}
