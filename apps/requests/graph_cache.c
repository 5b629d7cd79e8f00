#include "requests/graph_cache.h"

#include <stdio.h>
#include <string.h>

static bool same_agent(const vxs_agent *a, const vxs_agent *b) {
    return a->radius == b->radius && a->height == b->height && a->climb == b->climb && a->slope == b->slope &&
           a->drop == b->drop && a->avoid == b->avoid;
}

/// Of those that a request can set.
static bool same_abilities(const vxs_abilities *a, const vxs_abilities *b) {
    return a->jump_height == b->jump_height && a->speed == b->speed && a->air_acceleration == b->air_acceleration &&
           a->gravity == b->gravity && a->tick_rate == b->tick_rate && a->swim_speed == b->swim_speed &&
           a->swim_depth == b->swim_depth;
}

static void drop_oldest(graph_cache *cache) {
    const cached_graph *oldest = &cache->entries[--cache->count];
    for (size_t index = 0; cache->instances && index < cache->instances->count; index++)
        vxs_instance_remove_graph(cache->instances->entries[index].instance, oldest->graph);
    vxs_search_destroy(oldest->search);
    vxs_graph_destroy(oldest->graph);
}

static bool is_default(const graph_cache *cache, const vxs_agent *agent, const vxs_abilities *can) {
    const uint32_t frame = vxs_world_get_info(cache->world).frame;
    vxs_agent usual = {.size = sizeof usual};
    vxs_agent_get_default(frame, &usual);
    vxs_abilities walks = {.size = sizeof walks};
    vxs_abilities_get_default(frame, &walks);
    usual.drop = usual.climb;
    walks.jump_height = walks.swim_speed = 0;
    return same_agent(agent, &usual) && same_abilities(can, &walks);
}

static vxs_status append(graph_cache *cache, const vxs_agent *agent, const vxs_abilities *can, vxs_error *error) {
    const bool is_full = cache->count == (cache->limit ? cache->limit : GRAPH_CACHE_SIZE);
    if (is_full && cache->keeps_all && !is_default(cache, agent, can)) {
        snprintf(error->message, sizeof error->message,
                 "the limit of %zu agent profiles is reached; use the default agent, or one that is in use",
                 cache->count);
        return error->status = VXS_TOO_LARGE;
    }
    cached_graph entry = {.agent = *agent, .can = *can};
    vxs_profile *profile;
    vxs_status status = vxs_profile_create(cache->world, agent, can, &profile, error);
    if (status == VXS_OK)
        status = vxs_graph_build_for_profile(cache->world, profile, cache->runtime, &entry.graph, error);
    vxs_profile_destroy(profile);
    if (status != VXS_OK)
        return status;
    status = vxs_search_create(entry.graph, &entry.search, error);
    if (status != VXS_OK) {
        vxs_graph_destroy(entry.graph);
        return status;
    }
    if (is_full)
        drop_oldest(cache);
    cache->entries[cache->count++] = entry;
    return VXS_OK;
}

vxs_status graph_cache_get(graph_cache *cache, const vxs_agent *agent, const vxs_abilities *can, vxs_instance *instance,
                           vxs_search **search, vxs_error *error) {
    size_t index = 0;
    while (index < cache->count &&
           !(same_agent(&cache->entries[index].agent, agent) && same_abilities(&cache->entries[index].can, can)))
        index++;
    if (index == cache->count) {
        vxs_status status = append(cache, agent, can, error);
        if (status != VXS_OK)
            return status;
        index = cache->count - 1;
    }
    cached_graph used = cache->entries[index];
    memmove(cache->entries + 1, cache->entries, index * sizeof used);
    cache->entries[0] = used;
    *search = used.search;
    if (!instance) {
        vxs_search_use_world(used.search);
        return VXS_OK;
    }
    vxs_search_use_instance(used.search, instance);
    return vxs_instance_add_graph(instance, used.graph, error);
}

void graph_cache_clear(graph_cache *cache) {
    while (cache->count)
        drop_oldest(cache);
}
