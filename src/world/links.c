#include "world/links.h"

#include "base/hash.h"
#include "base/mix.h"
#include "base/text.h"
#include "world/image.h"

static int32_t tile_of(int64_t units) {
    return vxsi_cell_of(units) >> VXSI_TILE_SHIFT;
}

static uint64_t place_of(const vxsi_link_end *end) {
    return vxsi_place(tile_of(end->at.x), tile_of(end->at.z));
}

static int compare_ends(const void *first, const void *second) {
    const vxsi_link_end *a = first, *b = second;
    if (place_of(a) != place_of(b))
        return place_of(a) < place_of(b) ? -1 : 1;
    if (a->link != b->link)
        return a->link < b->link ? -1 : 1;
    // The two ends of one link differ in this, or are alike.
    return a->is_entry != b->is_entry ? b->is_entry - a->is_entry : memcmp(&a->at, &b->at, sizeof a->at);
}

static int compare_gates(const void *a, const void *b) {
    return strcmp(((const vxsi_link_gate *)a)->name, ((const vxsi_link_gate *)b)->name);
}

static void add_link(const vxsi_grid *grid, const vxs_link *link, vxsi_link_set *set, char **text) {
    const uint32_t number = set->end_count / 2;
    vxsi_position ends[2] = {{0}};
    vxsi_position_from_point(grid, link->from, &ends[0]);
    vxsi_position_from_point(grid, link->to, &ends[1]);
    set->names[number] = vxsi_text_copy(link->name ? link->name : "", text);
    set->ends[set->end_count++] = (vxsi_link_end){ends[0], ends[1], number, true, link->both_ways, false};
    set->ends[set->end_count++] = (vxsi_link_end){ends[1], ends[0], number, link->both_ways, true, false};
    const uint64_t seed = vxsi_hash_mix(set->hash + link->both_ways, XXH3_64bits(ends, sizeof ends));
    set->hash = XXH3_64bits_withSeed(set->names[number], strlen(set->names[number]), seed);
}

/// Gates of one name become one, which is open to those that all of them are.
static void add_gates(const vxsi_link_gate *gates, uint32_t count, vxsi_link_set *set, char **text) {
    for (const vxsi_link_gate *gate = gates; count > 0; count--, gate++) {
        if (!set->gate_count || compare_gates(&set->gates[set->gate_count - 1], gate) != 0)
            set->gates[set->gate_count++] = (vxsi_link_gate){vxsi_text_copy(gate->name, text), UINT32_MAX};
        set->gates[set->gate_count - 1].open_to &= gate->open_to;
    }
    for (const vxsi_link_gate *gate = set->gates; gate < set->gates + set->gate_count; gate++)
        set->hash = XXH3_64bits_withSeed(gate->name, vxsi_text_bytes(gate->name), set->hash + gate->open_to);
}

static bool index_ends(const vxs_allocator *allocator, vxsi_link_set *set) {
    vxsi_link_end *last = set->ends + set->end_count;
    vxsi_extent tiles = VXSI_NO_EXTENT;
    qsort(set->ends, set->end_count, sizeof *set->ends, compare_ends);
    for (vxsi_link_end *end = set->ends; end < last; end++) {
        vxsi_extent_include(&tiles, tile_of(end->at.x), tile_of(end->at.z));
        end->is_last = end + 1 == last || place_of(end) != place_of(end + 1);
    }
    if (!vxsi_table_make(allocator, tiles, set->end_count, &set->tiles))
        return false;
    for (const vxsi_link_end *end = set->ends; end < last; end++)
        if (end == set->ends || end[-1].is_last)
            vxsi_table_add(&set->tiles, tile_of(end->at.x), tile_of(end->at.z), end);
    set->bytes += vxsi_table_bytes(&set->tiles);
    return true;
}

const vxsi_link_set *vxsi_link_set_make(const vxs_allocator *allocator, const vxsi_grid *grid, const vxs_link *links,
                                        uint32_t link_count, vxsi_link_gate *gates, uint32_t gate_count) {
    size_t bytes = sizeof(vxsi_link_set) + link_count * (2 * sizeof(vxsi_link_end) + sizeof(char *) + 1) +
                   gate_count * sizeof *gates;
    for (uint32_t index = 0; index < link_count; index++)
        bytes += vxsi_text_bytes(links[index].name);
    for (uint32_t index = 0; index < gate_count; index++)
        bytes += vxsi_text_bytes(gates[index].name);
    vxsi_link_set *set = vxsi_allocate(allocator, bytes, 1);
    if (!set)
        return NULL;
    *set = (vxsi_link_set){.count = {1}, .ends = (vxsi_link_end *)(set + 1), .bytes = bytes};
    set->names = (const char **)(set->ends + 2 * (size_t)link_count);
    set->gates = (vxsi_link_gate *)(set->names + link_count);
    char *text = (char *)(set->gates + gate_count);
    for (uint32_t index = 0; index < link_count; index++)
        add_link(grid, &links[index], set, &text);
    if (gate_count)
        qsort(gates, gate_count, sizeof *gates, compare_gates);
    add_gates(gates, gate_count, set, &text);
    if (index_ends(allocator, set))
        return set;
    vxsi_release(allocator, set);
    return NULL;
}

void vxsi_link_set_release(const vxs_allocator *allocator, const vxsi_link_set *set) {
    if (!set || !vxsi_count_drop(&set->count))
        return;
    vxsi_release(allocator, set->tiles.slots);
    vxsi_release(allocator, (void *)set);
}

bool vxsi_link_is_open(const vxsi_link_set *set, const char *name, uint32_t factions) {
    const vxsi_link_gate *gate =
        set ? bsearch(&(vxsi_link_gate){name, 0}, set->gates, set->gate_count, sizeof *gate, compare_gates) : NULL;
    return !gate || (gate->open_to & factions);
}
