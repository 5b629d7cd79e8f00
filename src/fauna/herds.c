// Where herds are at home, and their coming and going.
#include "fauna/fauna.h"

#include <math.h>

/// Seconds by which a creature's ground may come later than a player's.
static const double patience = 2;

static const double spread = 5; ///< Metres from its home within which a member appears.

/// No point of a square of the lattice is further than so many metres from its anchor.
static const double square_reach = 56;

vxs_point vxsi_fauna_draw_offset(uint64_t *random, double radius) {
    for (;;) {
        const double x = 2 * vxsi_fauna_draw(random) - 1, z = 2 * vxsi_fauna_draw(random) - 1;
        if (x * x + z * z <= 1)
            return (vxs_point){x * radius, 0, z * radius};
    }
}

bool vxsi_fauna_is_wet(const vxs_fauna *fauna, vxs_point floor) {
    const vxs_planet_def *def = &fauna->land->planet->terrain->def;
    return def->has_sea && floor.y < def->sea_level;
}

static vxsi_herd *find_herd(const vxs_fauna *fauna, uint64_t id) {
    return (vxsi_herd *)vxsi_table_find(&fauna->by_id.table, (int32_t)(id >> 32), (int32_t)id);
}

static void set_herd(vxs_fauna *fauna, uint64_t id, const vxsi_herd *herd) {
    vxsi_map_set(&fauna->by_id, (int32_t)(id >> 32), (int32_t)id, herd);
}

static uint64_t seed_of(const vxs_fauna *fauna, uint64_t id) {
    return vxsi_hash_mix(vxsi_hash_mix(fauna->land->planet->terrain->def.seed, 0xFA07A), id);
}

static bool add_herd(vxs_fauna *fauna, vxsi_herd herd) {
    const vxs_allocator *allocator = &fauna->land->allocator;
    const size_t total = fauna->herds.count + 1;
    vxsi_herd *added =
        vxsi_array_reserve(allocator, &fauna->herds, total) && vxsi_map_reserve(allocator, &fauna->by_id, total)
            ? vxsi_allocate(allocator, 1, sizeof *added)
            : NULL;
    if (!added)
        return false;
    *added = herd;
    added->anchor = vxsi_anchor_nearest(&fauna->land->lattice, herd.home, NULL);
    fauna->herds.items[fauna->herds.count++] = added;
    set_herd(fauna, herd.id, added);
    return true;
}

/// A player, as far as creatures care.
typedef struct watcher {
    vxs_point up;
    double radius; ///< That on which distances from it are measured.
    double height; ///< Metres over where it would need ground, if it is.
} watcher;

static watcher watcher_at(const vxs_fauna *fauna, vxs_point at) {
    const double clearance = vxsi_land_clearance(fauna->land, at);
    return (watcher){vxsi_point_unit(at), vxsi_point_length(at) - clearance - VXSI_SKY_HEIGHT, fmax(clearance, 0)};
}

static double distance_from(const watcher *player, vxs_point direction) {
    return fmax(player->radius * vxsi_point_distance(player->up, direction), player->height);
}

static bool survey_square(vxs_fauna *fauna, const watcher *player, uint32_t anchor, uint32_t species) {
    const vxs_planet_def *def = &fauna->land->planet->terrain->def;
    const vxsi_lattice *lattice = &fauna->land->lattice;
    const double width = def->radius / 1000 / lattice->side, square_kilometres = 2.0943951023931953 * width * width;
    const uint64_t first = (uint64_t)anchor << 32 | species << 24;
    uint64_t random = seed_of(fauna, first);
    const uint32_t herds = (uint32_t)(def->species[species].density * square_kilometres + vxsi_fauna_draw(&random));
    for (uint32_t number = 1; number <= herds; number++) {
        const double u = vxsi_fauna_draw(&random), v = vxsi_fauna_draw(&random);
        const vxsi_herd herd = {first | number << VXSI_MEMBER_BITS, vxsi_anchor_square_point(lattice, anchor, u, v),
                                species, .kept = fauna->surveys};
        const double distance = distance_from(player, herd.home);
        vxsi_herd *known = find_herd(fauna, herd.id);
        if (known && distance <= fauna->options.leave)
            known->kept = fauna->surveys;
        if (!known && distance <= fauna->options.appear && !add_herd(fauna, herd))
            return false;
    }
    return true;
}

static bool survey_round(vxs_fauna *fauna, vxs_point at) {
    const watcher player = watcher_at(fauna, at);
    const vxsi_lattice *lattice = &fauna->land->lattice;
    if (player.height > fauna->options.leave)
        return true;
    const double within = fauna->options.leave * lattice->radius / player.radius + square_reach;
    for (vxsi_anchor_walk walk = vxsi_anchors_round(lattice, at, within); vxsi_anchor_walk_next(&walk);)
        for (uint32_t species = 0; species < fauna->land->planet->terrain->def.species_count; species++)
            if (!survey_square(fauna, &player, walk.anchor, species))
                return false;
    return true;
}

static vxsi_herd *herd_of(const vxs_fauna *fauna, size_t index) {
    return find_herd(fauna, fauna->creatures.items[index].id >> VXSI_MEMBER_BITS << VXSI_MEMBER_BITS);
}

/// A herd whose home has been left stays for as long as a player is near one of its members.
static void keep_followed(vxs_fauna *fauna, const vxs_point *players, uint32_t count) {
    for (size_t index = 0; index < fauna->creatures.count; index++) {
        vxsi_herd *herd = herd_of(fauna, index);
        for (uint32_t player = 0; player < count && herd->kept != fauna->surveys; player++)
            if (vxsi_point_distance(players[player], fauna->creatures.items[index].at) <= fauna->options.leave)
                herd->kept = fauna->surveys;
    }
}

static void let_go(vxs_fauna *fauna) {
    size_t kept = 0;
    for (size_t index = 0; index < fauna->creatures.count; index++) {
        if (herd_of(fauna, index)->kept != fauna->surveys)
            continue;
        if (kept < index)
            fauna->creatures.items[kept] = fauna->creatures.items[index],
            fauna->beasts.items[kept] = fauna->beasts.items[index];
        kept++;
    }
    fauna->creatures.count = fauna->beasts.count = kept;
    kept = 0;
    for (size_t index = 0; index < fauna->herds.count; index++) {
        vxsi_herd *herd = fauna->herds.items[index];
        if (herd->kept == fauna->surveys) {
            fauna->herds.items[kept++] = herd;
            continue;
        }
        set_herd(fauna, herd->id, NULL);
        vxsi_release(&fauna->land->allocator, herd);
    }
    fauna->herds.count = kept;
}

static uint32_t count_members(const vxs_fauna *fauna, const vxsi_herd *herd) {
    const uint32_t most = fauna->land->planet->terrain->def.species[herd->species].herd;
    return most - (uint32_t)(seed_of(fauna, herd->id) % (most / 2 + 1));
}

static bool may_appear(const vxs_fauna *fauna, const vxsi_herd *herd) {
    return !herd->has_appeared && fauna->creatures.count + count_members(fauna, herd) <= fauna->options.most;
}

bool vxsi_herds_survey(vxs_fauna *fauna, const vxs_point *players, uint32_t count) {
    fauna->surveys++;
    for (uint32_t player = 0; player < count; player++)
        if (!survey_round(fauna, players[player]))
            return false;
    keep_followed(fauna, players, count);
    let_go(fauna);
    bool has_memory = true;
    for (size_t index = 0; index < fauna->herds.count; index++)
        if (may_appear(fauna, fauna->herds.items[index]))
            has_memory &= vxsi_land_want_anchor(fauna->land, fauna->herds.items[index]->anchor, patience, true);
    for (size_t index = 0; index < fauna->beasts.count; index++)
        has_memory &= vxsi_land_want_anchor(fauna->land, fauna->beasts.items[index].body.anchor, patience, true);
    return has_memory;
}

/// A herd appears on the open ground: not in the sea, nor on top of a rock, a roof or a piece.
static bool find_home(const vxs_fauna *fauna, const vxsi_herd *herd, const vxs_patch *patch, vxs_floor *home) {
    const vxs_planet_def *def = &fauna->land->planet->terrain->def;
    vxs_point sky = vxs_chart_from_planet(&patch->chart, herd->home);
    sky.y = vxs_world_get_info(patch->world).max.y;
    if (vxs_floor_find_below(patch->query, sky, home) != VXS_OK ||
        vxs_floor_find_nearest(patch->query, &fauna->land->gait.agent, home->point, 2, home) != VXS_OK ||
        vxsi_fauna_is_wet(fauna, home->point))
        return false;
    for (uint32_t ground = 0; ground < def->ground_count; ground++)
        if (strcmp(def->grounds[ground].name, vxs_query_get_material(patch->query, home->material).name) == 0)
            return true;
    return false;
}

/// Each member walks out from the home, so all can reach each other. There is room for it.
static void add_member(vxs_fauna *fauna, const vxsi_herd *herd, const vxs_patch *patch, vxs_point home, uint64_t id) {
    vxsi_beast beast = {.home = vxs_chart_to_planet(&patch->chart, home), .random = seed_of(fauna, id)};
    const vxs_point offset = vxsi_fauna_draw_offset(&beast.random, spread);
    vxs_move move;
    if (vxs_move_check(patch->query, &fauna->land->gait.agent, home, vxsi_point_add(home, offset), &move) != VXS_OK ||
        vxsi_fauna_is_wet(fauna, move.point) ||
        !vxsi_traveller_put(fauna->land, fauna->profiles[herd->species], patch->anchor, move.point, &beast.body))
        return;
    beast.body.patience = patience;
    beast.rest = (uint32_t)(vxsi_fauna_draw(&beast.random) * 4 * fauna->options.tick_rate);
    const vxs_point facing = vxsi_point_unit(vxsi_point_add(offset, (vxs_point){1e-6, 0, 0}));
    fauna->beasts.items[fauna->beasts.count++] = beast;
    fauna->creatures.items[fauna->creatures.count++] =
        (vxs_creature){id, beast.body.drawn, vxs_chart_turn_to_planet(&patch->chart, beast.body.at, facing),
                       .species = herd->species, .anchor = patch->anchor};
}

bool vxsi_herds_bring_one(vxs_fauna *fauna) {
    for (size_t index = 0; index < fauna->herds.count; index++) {
        vxsi_herd *herd = fauna->herds.items[index];
        vxs_patch patch;
        if (!may_appear(fauna, herd) || vxs_land_get(fauna->land, herd->anchor, &patch) != VXS_OK || patch.is_stale)
            continue;
        const uint32_t members = count_members(fauna, herd);
        if (!vxsi_array_reserve(&fauna->land->allocator, &fauna->creatures, fauna->creatures.count + members) ||
            !vxsi_array_reserve(&fauna->land->allocator, &fauna->beasts, fauna->beasts.count + members))
            return false;
        herd->has_appeared = true;
        vxs_query_use_instance(patch.query, patch.instance);
        vxs_floor home;
        const bool has_home = find_home(fauna, herd, &patch, &home);
        for (uint32_t member = 1; has_home && member <= members; member++)
            add_member(fauna, herd, &patch, home.point, herd->id + member);
        break;
    }
    return true;
}
