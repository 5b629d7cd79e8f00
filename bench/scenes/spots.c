#include "scenes/spots.h"

#include "harness/support.h"

enum { MOST_SPANS = 256 };

static bool can_stand(vxs_query *query, vxs_point at) {
    vxs_floor floor;
    return vxs_floor_find_nearest(query, &bench_agent, at, 0.005, &floor) == VXS_OK;
}

static void shuffle(spot *spots, size_t count, rng *random) {
    for (size_t left = count; left > 1; left--) {
        size_t other = random_index(random, left);
        spot held = spots[left - 1];
        spots[left - 1] = spots[other];
        spots[other] = held;
    }
}

spot *draw_spots(bench_scene *scene, const detour *peer, size_t count) {
    vxs_query *query = scene_query(scene);
    vxs_world_info world = vxs_world_get_info(scene_world(scene));
    spot *spots = allocate(count, sizeof *spots);
    rng random = {2};
    size_t found = 0, ours_alone = 0, peers_alone = 0;
    for (size_t tries = 0; found < count; tries++) {
        if (tries > 1000 * (found + 1000))
            die("%s has no floor that both sides call walkable", scene->name);
        vxs_point at = {0};
        at.x = random_real(&random, world.min.x, world.max.x);
        at.z = random_real(&random, world.min.z, world.max.z);
        vxs_span spans[MOST_SPANS];
        uint32_t span_count = 0;
        vxs_column_get(query, at, spans, MOST_SPANS, &span_count);
        for (uint32_t i = 0; i < span_count && i < MOST_SPANS && found < count; i++) {
            at.y = spans[i].top;
            uint32_t polygon = detour_locate(peer, at);
            bool ours = can_stand(query, at), theirs = polygon != 0;
            ours_alone += ours && !theirs;
            peers_alone += theirs && !ours;
            if (ours && theirs)
                spots[found++] = (spot){at, polygon};
        }
    }
    note("%s: %zu spots; dropped %zu that only we can stand on, %zu that only Detour can", scene->name, count,
         ours_alone, peers_alone);
    shuffle(spots, count, &random); // The storeys of one column were drawn together.
    return spots;
}
