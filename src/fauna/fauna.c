#include "fauna/fauna.h"

#include "base/options.h"
#include "base/status.h"

#include <inttypes.h>
#include <math.h>

enum { APPEAR_MOST = 256, LEAVE_MOST = 512, TICK_RATE_MOST = 120, SURVEY_TICKS = 4 };

static vxs_status read_options(vxs_fauna_options *options, const vxs_fauna_options *given, vxs_error *error) {
    if (!vxsi_options_read(options, sizeof *options, given))
        return vxsi_fail(error, VXS_INVALID, "options.size must be sizeof(vxs_fauna_options)");
    options->tick_rate = options->tick_rate ? options->tick_rate : 20;
    options->appear = options->appear != 0 ? options->appear : 80;
    options->leave = options->leave != 0 ? options->leave : 1.5 * options->appear;
    options->most = options->most ? options->most : 256;
    options->budget = options->budget ? options->budget : 256;
    if (options->tick_rate < 2 || options->tick_rate > TICK_RATE_MOST)
        return vxsi_fail(error, VXS_INVALID, "options.tick_rate must be from 2 to %d", TICK_RATE_MOST);
    if (!(options->appear > 0 && options->appear <= APPEAR_MOST))
        return vxsi_fail(error, VXS_INVALID, "options.appear must be above 0, and at most %d m", APPEAR_MOST);
    if (!(options->leave > options->appear && options->leave <= LEAVE_MOST))
        return vxsi_fail(error, VXS_INVALID, "options.leave must be beyond appear, and at most %d m", LEAVE_MOST);
    return VXS_OK;
}

static vxs_status make_profiles(vxs_fauna *fauna, vxs_error *error) {
    const vxs_land *land = fauna->land;
    const vxs_planet_def *def = &land->planet->terrain->def;
    // A slower one could not be steered.
    const double slowest = (VXSI_LEAST_PACE + 1.0) * land->grid->view.grid.plan_unit * fauna->options.tick_rate;
    vxs_status status = VXS_OK;
    for (uint32_t species = 0; species < def->species_count && status == VXS_OK; species++) {
        vxs_abilities abilities = VXS_ABILITIES_DEFAULT;
        abilities.tick_rate = fauna->options.tick_rate, abilities.gravity = def->gravity;
        abilities.speed = abilities.wade_speed = abilities.swim_speed = fmax(def->species[species].speed, slowest);
        status = vxs_profile_create(land->grid, &land->gait.agent, &abilities, &fauna->profiles[species], error);
    }
    return status;
}

vxs_status vxs_fauna_create(vxs_land *land, const vxs_fauna_options *options, vxs_fauna **fauna, vxs_error *error) {
    *fauna = NULL;
    vxs_fauna_options known = {0};
    vxs_status status = read_options(&known, options, error);
    if (status != VXS_OK)
        return status;
    vxs_fauna *made = vxsi_allocate(&land->allocator, 1, sizeof *made);
    if (!made)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    *made = (vxs_fauna){land, known, .by_id = vxsi_map_empty()};
    status = make_profiles(made, error);
    if (status == VXS_OK)
        *fauna = made;
    else
        vxs_fauna_destroy(made);
    return status;
}

void vxs_fauna_destroy(vxs_fauna *fauna) {
    if (!fauna)
        return;
    const vxs_allocator *allocator = &fauna->land->allocator;
    vxsi_errand_drop(fauna);
    for (int species = 0; species < VXS_SPECIES_MAX; species++)
        vxs_profile_destroy(fauna->profiles[species]);
    for (size_t index = 0; index < fauna->herds.count; index++)
        vxsi_release(allocator, fauna->herds.items[index]);
    vxsi_release(allocator, fauna->herds.items);
    vxsi_map_release(allocator, &fauna->by_id);
    vxsi_release(allocator, fauna->creatures.items);
    vxsi_release(allocator, fauna->beasts.items);
    vxsi_release(allocator, fauna);
}

vxs_status vxs_fauna_tick(vxs_fauna *fauna, const vxs_point *players, uint32_t player_count, vxs_error *error) {
    for (uint32_t player = 0; player < player_count; player++)
        if (!isfinite(vxsi_point_length(players[player])))
            return vxsi_fail(error, VXS_INVALID, "player %u is at no finite point", player);
    fauna->ticks++;
    for (size_t index = 0; index < fauna->beasts.count; index++)
        vxsi_beast_step(fauna, index);
    if (fauna->ticks - fauna->surveyed_tick >= SURVEY_TICKS ||
        !vxsi_is_recent(fauna->land, fauna->surveyed_update, VXSI_ASK_PERIOD)) {
        if (!vxsi_herds_survey(fauna, players, player_count))
            return vxsi_fail_plainly(error, VXS_NO_MEMORY);
        fauna->surveyed_tick = fauna->ticks, fauna->surveyed_update = fauna->land->updates;
    }
    return vxsi_herds_bring_one(fauna) && vxsi_errand_work(fauna) ? VXS_OK : vxsi_fail_plainly(error, VXS_NO_MEMORY);
}

const vxs_creature *vxs_fauna_get_creatures(const vxs_fauna *fauna, uint32_t *count) {
    *count = (uint32_t)fauna->creatures.count;
    return fauna->creatures.items;
}

size_t vxsi_fauna_find(const vxs_fauna *fauna, uint64_t id) {
    size_t index = 0;
    while (index < fauna->creatures.count && fauna->creatures.items[index].id != id)
        index++;
    return index;
}

static vxs_status fail_absent(uint64_t id, vxs_error *error) {
    return vxsi_fail(error, VXS_INVALID, "creature %" PRIu64 " is not there", id);
}

vxs_status vxs_creature_send(vxs_fauna *fauna, uint64_t id, vxs_point to, vxs_error *error) {
    const size_t index = vxsi_fauna_find(fauna, id);
    if (index == fauna->creatures.count)
        return fail_absent(id, error);
    if (!isfinite(vxsi_point_length(to)))
        return vxsi_fail(error, VXS_INVALID, "the point is not finite");
    if (fauna->errand.id == id)
        vxsi_errand_drop(fauna);
    vxsi_beast *beast = &fauna->beasts.items[index];
    beast->home = to, beast->is_sent = true, beast->nearest = INFINITY;
    beast->route_count = beast->rest = beast->setbacks = 0;
    return VXS_OK;
}

vxs_status vxs_creature_remove(vxs_fauna *fauna, uint64_t id, vxs_error *error) {
    const size_t index = vxsi_fauna_find(fauna, id);
    if (index == fauna->creatures.count)
        return fail_absent(id, error);
    const size_t after = --fauna->creatures.count - index;
    fauna->beasts.count--;
    memmove(&fauna->creatures.items[index], &fauna->creatures.items[index + 1], after * sizeof(vxs_creature));
    memmove(&fauna->beasts.items[index], &fauna->beasts.items[index + 1], after * sizeof(vxsi_beast));
    return VXS_OK;
}
