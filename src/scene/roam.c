#include "scene/roam.h"

#include "base/options.h"
#include "collide/pose.h"
#include "world/places.h"
#include "world/water.h"

enum { VISITS_BETWEEN_REPORTS = 1 << 20 };

typedef VXSI_ARRAY(vxsi_floor) floors;

typedef struct passage {
    vxs_region cell; // That of `from`.
    vxsi_floor from, to;
} passage;

typedef struct roamer {
    const vxs_allocator *allocator;
    const vxsi_outing *outing;
    const vxsi_view *view;
    vxsi_marks *reached;
    floors front, next;
    VXSI_ARRAY(passage) passages; // By cell.
} roamer;

vxs_status vxsi_rover_make(const vxs_world *world, const vxs_agent *agent, const vxs_abilities *abilities,
                           vxsi_rover *rover, vxs_error *error) {
    vxs_profile *profile;
    const vxs_status status = vxs_profile_create(world, agent, abilities, &profile, error);
    if (status != VXS_OK)
        return status;
    vxs_abilities can = vxsi_abilities_default(profile->grid.frame);
    vxsi_options_read(&can, sizeof can, abilities);
    const double jump = __builtin_fmin(can.jump_height * profile->grid.steps + 1.0 / 32, VXSI_HEIGHT_LIMIT);
    *rover = (vxsi_rover){profile->walker, (int32_t)jump, can.swim_speed > 0};
    vxs_profile_destroy(profile);
    return VXS_OK;
}

static bool reach(roamer *self, const vxsi_floor *floor) {
    uint32_t rank = 0;
    for (vxsi_column column = vxsi_view_column(self->view, floor->x, floor->z);
         vxsi_column_take(&column).top < floor->gap.top;)
        rank++;
    bool is_new;
    return vxsi_marks_add(self->allocator, self->reached, floor->x, floor->z, rank, &is_new) &&
           (!is_new || vxsi_array_push(self->allocator, &self->next, *floor));
}

/// The floor by a point, or else whatever a body there would fall onto. False if there is nothing.
static bool land(const roamer *self, vxs_point point, vxsi_floor *floor) {
    vxsi_position at = {0};
    vxsi_position_from_point(&self->view->grid, point, &at);
    if (!vxsi_floor_near(self->view, &self->outing->rover.walker, at, floor))
        floor->gap = vxsi_view_gap(self->view, floor->x, floor->z, vxsi_step_of_feet(at.y) + 1);
    return floor->gap.top != VXSI_ABYSS;
}

static bool leak(const roamer *self, const vxsi_floor *floor) {
    return !self->outing->listen || self->outing->listen(self->outing->user, floor);
}

/// How high the feet can get over a top.
static int32_t highest_feet(const roamer *self, const vxsi_floor *floor) {
    const vxsi_rover *rover = &self->outing->rover;
    int32_t feet =
        floor->gap.top + (vxsi_traits_flattest_slope(floor->gap.traits) <= rover->walker.slope ? rover->jump : 0);
    vxsi_layers layers = vxsi_view_water(self->view, floor->x, floor->z);
    for (vxsi_span water; rover->swims && vxsi_water_take(&layers, &water) && water.bottom <= feet;)
        feet = vxsi_max(feet, water.top);
    return vxsi_max(floor->gap.top, vxsi_min(feet, floor->gap.ceiling - rover->walker.height));
}

static bool hovers(const roamer *self, const vxsi_floor *floor, uint32_t way, int32_t feet, vxsi_pose *to) {
    const vxsi_pose from = {*floor, vxsi_units_of_steps(feet), false};
    return vxsi_pose_hover(self->view, &self->outing->rover.walker, &from, way, to);
}

/// Tries each gap of the next column as low as it can, and as high: a body's radius keeps it from a ledge until it
/// is over that. The gap over `walked` is done.
static bool leave_the_ground(roamer *self, const vxsi_floor *floor, uint32_t way, int32_t highest, int32_t walked) {
    const vxsi_walker *walker = &self->outing->rover.walker;
    vxsi_column column = vxsi_view_column(self->view, floor->x + vxsi_way_x(way), floor->z + vxsi_way_z(way));
    for (int32_t top = VXSI_ABYSS; top <= highest + walker->rise; top = vxsi_column_take(&column).top) {
        const int32_t ceiling = vxsi_column_bottom(&column), feet = vxsi_min(vxsi_max(top, floor->gap.top), highest);
        const int32_t raised = vxsi_min(highest, ceiling - walker->height);
        vxsi_pose to;
        if (top != walked && raised >= feet &&
            (hovers(self, floor, way, feet, &to) || (raised > feet && hovers(self, floor, way, raised, &to))) &&
            !(to.place.gap.top == VXSI_ABYSS ? leak(self, floor) : reach(self, &to.place)))
            return false;
        if (ceiling == VXSI_SKY)
            break;
    }
    return true;
}

static bool visit(roamer *self, const vxsi_floor *floor) {
    const int32_t highest = highest_feet(self, floor);
    for (uint32_t way = 0; way < VXSI_WAYS; way++) {
        vxsi_floor to;
        const bool walks = vxsi_step(self->view, &self->outing->rover.walker, *floor, way, &to);
        if (walks && !reach(self, &to))
            return false;
        if (!(walks && to.gap.ceiling == VXSI_SKY) &&
            !leave_the_ground(self, floor, way, highest, walks ? to.gap.top : VXSI_SKY))
            return false;
    }
    const vxs_region cell = {floor->x, floor->z};
    for (size_t index = vxsi_places_seek(self->passages.items, self->passages.count, sizeof(passage), cell);
         index < self->passages.count && !vxsi_places_compare(&self->passages.items[index], &cell); index++)
        if (self->passages.items[index].from.gap.top == floor->gap.top && !reach(self, &self->passages.items[index].to))
            return false;
    return true;
}

/// Passages of one cell keep an order, so that leaks are met alike everywhere.
static int compare_passages(const void *first, const void *second) {
    const passage *a = first, *b = second;
    const int cells = vxsi_places_compare(a, b);
    return cells ? cells : memcmp(&a->to, &b->to, sizeof a->to);
}

static bool set_out(roamer *self) {
    const vxs_world *world = self->outing->world;
    for (uint32_t index = 0; index < world->info.links; index++) {
        const vxs_link link = vxs_world_get_link(world, index);
        vxsi_floor from, to;
        if (land(self, link.from, &from) && land(self, link.to, &to) &&
            (!vxsi_array_push(self->allocator, &self->passages, (passage){{from.x, from.z}, from, to}) ||
             (link.both_ways && !vxsi_array_push(self->allocator, &self->passages, (passage){{to.x, to.z}, to, from}))))
            return false;
    }
    vxsi_array_sort(&self->passages, compare_passages);
    for (uint32_t index = 0; index < world->info.landmarks; index++) {
        const vxs_landmark mark = vxs_world_get_landmark(world, index);
        vxsi_floor floor;
        if (mark.is_spawn == self->outing->from_spawns && land(self, mark.at, &floor) && !reach(self, &floor))
            return false;
    }
    return true;
}

static vxs_status spread(roamer *self, const vxs_progress *progress) {
    for (uint32_t visits = 0; self->next.count;) {
        const floors spent = self->front;
        self->front = self->next;
        self->next = (floors){spent.items, 0, spent.capacity};
        for (size_t index = 0; index < self->front.count; index++) {
            if (!visit(self, &self->front.items[index]))
                return VXS_NO_MEMORY;
            if (++visits % VISITS_BETWEEN_REPORTS == 0 && progress->report &&
                !progress->report(progress->user, self->outing->progress))
                return VXS_CANCELLED;
        }
    }
    return VXS_OK;
}

vxs_status vxsi_roam(const vxs_runtime *runtime, const vxsi_outing *outing, vxsi_marks *reached) {
    roamer self = {
        .allocator = &runtime->allocator, .outing = outing, .view = &outing->world->view, .reached = reached};
    const vxs_status status = set_out(&self) ? spread(&self, &runtime->progress) : VXS_NO_MEMORY;
    vxsi_release(self.allocator, self.front.items);
    vxsi_release(self.allocator, self.next.items);
    vxsi_release(self.allocator, self.passages.items);
    return status;
}
