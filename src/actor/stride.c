// From the move that an actor has chosen to a step of the controller.
#include "actor/crowd.h"
#include "world/bounds.h"

static bool trespasses(const vxs_crowd *crowd, const vxsi_actor *actor) {
    enum { MOST_ZONES = 32 };
    const vxs_path_options *options = &vxsi_errand_of(crowd, actor)->options;
    const vxs_profile *profile = &crowd->kinds[actor->kind].profile;
    vxs_zone zones[MOST_ZONES];
    vxs_footing footing;
    if (vxs_character_get_footing(crowd->query, profile, &actor->body, &footing, zones, MOST_ZONES) != VXS_OK ||
        !footing.layer)
        return false;
    const char *material = vxs_query_get_material(crowd->query, footing.material).name;
    for (const vxs_cost *cost = options->costs; cost < options->costs + options->cost_count; cost++) {
        if (!cost->name || !__builtin_isinf(cost->factor))
            continue;
        if (cost->kind == VXS_COST_MATERIAL && material && strcmp(cost->name, material) == 0)
            return true;
        for (uint32_t index = 0; cost->kind == VXS_COST_ZONE && index < footing.zone_count && index < MOST_ZONES;
             index++)
            if (strcmp(cost->name, zones[index].name) == 0)
                return true;
    }
    return false;
}

/// A floor that the actor's costs exclude is an edge to slide along.
static uint32_t step_lawfully(vxs_crowd *crowd, vxsi_actor *actor, const vxs_profile *profile, vxs_input input) {
    const vxs_character before = actor->body;
    const bool was_trespassing = trespasses(crowd, actor), is_along_x = abs(input.wish[0]) > abs(input.wish[2]);
    const vxs_input along_x = {{input.wish[0]}, input.buttons}, along_z = {{0, 0, input.wish[2]}, input.buttons};
    const vxs_input tries[] = {
        input, is_along_x ? along_x : along_z, is_along_x ? along_z : along_x, {{0}, input.buttons}};
    for (size_t index = 0;; index++, actor->body = before) {
        vxs_tick tick;
        if (vxs_character_step(crowd->query, profile, &actor->body, tries[index], NULL, 0, &tick) != VXS_OK)
            return 0;
        if (was_trespassing || index + 1 == sizeof tries / sizeof *tries || !trespasses(crowd, actor)) {
            actor->body.contacts |= index ? VXS_CONTACT_WALL : 0;
            return tick.events;
        }
    }
}

/// Where a wall has been in its way, an actor takes the controller's own steering, which keeps to the path's very
/// cells.
/// False if the others have turned it by 20 degrees or more.
static bool steer_exactly(const vxs_crowd *crowd, const vxsi_actor *actor, vxsi_vector move, vxs_input *input) {
    if (vxsi_dot(move, actor->wish) <= 3 * __builtin_fabsf(vxsi_cross(move, actor->wish)))
        return false;
    const vxsi_errand *errand = vxsi_errand_of(crowd, actor);
    vxs_profile paced = crowd->kinds[actor->kind].profile;
    const int32_t speed = vxsi_speed_for(&paced, (int64_t)vxsi_norm(move) + VXSI_LEAST_PACE);
    paced.speed = vxsi_min(paced.speed, speed);
    paced.wade_speed = vxsi_min(paced.wade_speed, speed);
    paced.swim_speed = vxsi_min(paced.swim_speed, speed);
    const vxs_leg leg = {.kind = actor->body.mode == VXS_MODE_SWIMMING ? VXS_LEG_SWIM : actor->leg};
    vxs_character_steer(&paced, &actor->body, errand->path.points + errand->next - 1, &leg, 2, &(uint32_t){1}, input);
    return true;
}

/// Whether a body on a floor glides into a neighbouring cell, as a checked move would, and is dry there. `y` is moved
/// to that top.
VXSI_INLINE bool glides(const vxs_query *query, const vxsi_walker *walker, vxsi_spot from, vxsi_spot to, int64_t *y) {
    const vxsi_view *view = &query->view;
    const int32_t x = vxsi_cell_of(to.x), z = vxsi_cell_of(to.z), top = (int32_t)(*y >> VXSI_STEP_BITS);
    const int32_t across = x - vxsi_cell_of(from.x), down = z - vxsi_cell_of(from.z);
    if ((uint32_t)(across + 1) > 2 || (uint32_t)(down + 1) > 2 || !walker->glide || view->unloaded)
        return false;
    if (vxsi_view_has_gates(view) &&
        vxsi_gates_may_bar(view, vxsi_extent_grow(vxsi_square_cells(x, z, 0), walker->reach + 2)))
        return false;
    const vxsi_site site = vxsi_view_site(view, x, z);
    if (!site.image || vxsi_image_bounds(site.image, site.shift)->water)
        return false;
    const vxsi_gap gap = vxsi_block_gap(site.image, site.block, vxsi_block_cell(x, z), top + walker->glide);
    const vxsi_glide_shape *shape =
        &query->glider.shapes[across + VXSI_GLIDE_CELLS + VXSI_BLOCK_SIDE * (down + VXSI_GLIDE_CELLS)];
    if (vxsi_traits_calm(gap.traits) < shape->calm[walker->reach] ||
        vxsi_abs64((int64_t)gap.top - top) + shape->drift >= walker->glide)
        return false;
    *y = (int64_t)gap.top * VXSI_STEP_UNITS;
    return true;
}

/// What the controller does for a body that walks on dry ground, where that takes one cell to be read, or none.
VXSI_INLINE bool step_plainly(const vxs_crowd *crowd, vxsi_actor *actor, vxs_input input) {
    const vxs_profile *profile = &crowd->kinds[actor->kind].wary;
    vxs_character *body = &actor->body;
    const int64_t speed_x = input.wish[0], speed_z = input.wish[2];
    const vxsi_spot from = {body->x, body->z};
    const vxsi_spot to = {from.x + vxsi_scaled(speed_x, profile->plan_scale),
                          from.z + vxsi_scaled(speed_z, profile->plan_scale)};
    if (speed_x * speed_x + speed_z * speed_z > (int64_t)profile->speed * profile->speed)
        return false;
    if (((to.x ^ from.x) | (to.z ^ from.z)) >> VXSI_CELL_BITS &&
        (actor->has_exclusions || !glides(crowd->query, &profile->walker, from, to, &body->y)))
        return false;
    body->x = to.x;
    body->z = to.z;
    body->velocity[0] = input.wish[0];
    body->velocity[2] = input.wish[2];
    body->contacts = 0;
    return true;
}

VXSI_INLINE uint32_t step(vxs_crowd *crowd, vxsi_actor *actor, vxsi_vector move) {
    const vxsi_kind *kind = &crowd->kinds[actor->kind];
    const vxs_character *body = &actor->body;
    const bool walks_path = actor->phase == VXSI_WALKING;
    const bool swims =
        (walks_path && actor->leg == VXS_LEG_SWIM) || (body->contacts & VXS_CONTACT_WATER && kind->floats);
    vxs_input input = vxsi_input_for(&kind->gait, move, swims ? 0 : VXS_BUTTON_CAREFUL);
    const bool is_steered = VXSI_UNLIKELY(actor->is_exact) && walks_path && steer_exactly(crowd, actor, move, &input);
    if (actor->is_settled && !crowd->was_edited && step_plainly(crowd, actor, input))
        return 0;
    // Off its line, a drop may lead to another place. It then stops at the ledge, and plans again from there.
    const bool may_drop = is_steered && actor->leg == VXS_LEG_DROP && vxsi_follow_is_on_line(crowd, actor);
    const vxs_profile *profile = may_drop ? &kind->profile : &kind->wary;
    vxs_tick tick = {0};
    vxs_status status = VXS_OK;
    if (VXSI_UNLIKELY(actor->has_exclusions))
        tick.events = step_lawfully(crowd, actor, profile, input);
    else
        status = vxs_character_step(crowd->query, profile, &actor->body, input, NULL, 0, &tick);
    actor->is_settled = status == VXS_OK && body->mode == VXS_MODE_WALKING &&
                        !(body->push[0] | body->push[1] | body->dash_ticks | (body->contacts & VXS_CONTACT_WATER));
    return tick.events;
}

/// A wall may turn a move into another body. It is then made again, so much shorter.
static uint32_t step_among(vxs_crowd *crowd, vxsi_actor *actor, vxsi_outcome outcome) {
    const vxs_character before = actor->body;
    const bool was_settled = actor->is_settled;
    const uint32_t events = step(crowd, actor, outcome.move);
    if (!(actor->body.contacts & VXS_CONTACT_WALL) && !actor->is_exact)
        return events;
    const vxsi_vector made = {(float)(actor->body.x - before.x), (float)(actor->body.z - before.z)};
    const float forgiven = vxsi_fminf(crowd->kinds[actor->kind].gait.margin / 4, actor->pace / 16) + VXSI_SLACK;
    float share = 1;
    for (const vxsi_touch *each = crowd->touches; each < crowd->touches + outcome.touch_count; each++)
        if (vxsi_dot(made, each->way) > each->room + forgiven)
            share = vxsi_fminf(share, (each->room + forgiven) / vxsi_dot(made, each->way));
    if (share == 1)
        return events;
    actor->body = before;
    actor->is_settled = was_settled;
    return step(crowd, actor, vxsi_times(outcome.move, share));
}

uint32_t vxsi_actor_step(vxs_crowd *crowd, vxsi_actor *actor, vxsi_outcome outcome) {
    return outcome.touch_count ? step_among(crowd, actor, outcome) : step(crowd, actor, outcome.move);
}
