#include "base/hash.h"
#include "fuzz/fuzz.h"

#include <math.h>

enum { SPOTS = 6, SPANS = 4 };

static uint64_t mix(uint64_t hash, double value) {
    return XXH3_64bits_withSeed(&value, sizeof value, hash);
}

static uint64_t mix_name(uint64_t hash, const char *name) {
    CHECK(is_text(name));
    return XXH3_64bits_withSeed(name, strlen(name), hash);
}

static uint64_t probe_column(vxs_query *query, vxs_point at, uint64_t hash) {
    vxs_span spans[SPANS];
    vxs_zone zones[SPANS];
    uint32_t count;
    if (vxs_column_get(query, at, spans, SPANS, &count) != VXS_OK)
        return hash;
    for (uint32_t index = 0; index < count && index < SPANS; index++) {
        CHECK(spans[index].bottom < spans[index].top && (!index || spans[index - 1].top <= spans[index].bottom));
        hash = mix_name(mix(hash, spans[index].top), vxs_query_get_material(query, spans[index].material).name);
    }
    vxs_floor floor;
    if (vxs_floor_find_below(query, at, &floor) != VXS_OK ||
        vxs_zones_find(query, floor.point, zones, SPANS, &count) != VXS_OK)
        return hash;
    for (uint32_t index = 0; index < count && index < SPANS; index++)
        hash = mix_name(hash, zones[index].name);
    return hash;
}

static vxs_point between(vxs_point min, vxs_point max, double x, double y, double z) {
    return (vxs_point){min.x + x * (max.x - min.x), min.y + y * (max.y - min.y), min.z + z * (max.z - min.z)};
}

uint64_t probe(vxs_query *query, vxs_point min, vxs_point max) {
    uint64_t hash = 0;
    for (int spot = 0; spot < SPOTS; spot++) {
        const double x = (spot + 0.1) / SPOTS, z = fmod(spot * 0.618 + 0.1, 1);
        const vxs_point from = between(min, max, x, 1, z), to = between(min, max, z, x / 2, 1 - x);
        hash = probe_column(query, from, hash);
        vxs_hit hit, back;
        if (vxs_ray_cast(query, from, to, 7, &hit) == VXS_OK && vxs_ray_cast(query, to, from, 7, &back) == VXS_OK) {
            CHECK(hit.hit == back.hit);
            hash = mix(hash, hit.distance);
        }
        vxs_floor floor;
        vxs_move move;
        if (vxs_floor_find_below(query, from, &floor) == VXS_OK &&
            vxs_move_check(query, NULL, floor.point, to, &move) == VXS_OK)
            hash = mix(mix(hash, move.point.x), move.point.y);
    }
    return hash;
}

uint64_t probe_world(const vxs_world *world) {
    const vxs_world_info info = vxs_world_get_info(world);
    vxs_query *query;
    REQUIRE(vxs_query_create(world, &query, &failure));
    uint64_t hash = probe(query, info.min, info.max) ^ info.hash;
    vxs_query_destroy(query);
    for (uint32_t index = 0; index < info.zones; index++)
        hash = mix_name(hash ^ vxs_world_get_zone(world, index).hash, vxs_world_get_zone(world, index).zone.name);
    for (uint32_t index = 0; index < info.links; index++)
        hash = mix(hash, vxs_world_get_link(world, index).to.x);
    for (uint32_t index = 0; index < info.landmarks; index++)
        hash = mix(hash, vxs_world_get_landmark(world, index).at.x);
    return hash;
}

void use_world(const vxs_world *world) {
    lift_ration();
    vxsi_sink file = new_sink();
    vxs_world *again;
    REQUIRE(vxs_world_save(world, &(vxs_save_options){sizeof(vxs_save_options), .uncompressed = 1}, NULL, append, &file,
                           &failure));
    REQUIRE(vxs_world_load(file.bytes.items, file.bytes.count, NULL, &again, &failure));
    CHECK(probe_world(world) == probe_world(again));
    vxs_world_destroy(again);
    drop(&file);
}
