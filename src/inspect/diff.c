// The public calls of a diff, and the named things that differ.
#include "inspect/diff.h"

#include "base/hash.h"
#include "base/jobs.h"
#include "base/status.h"

typedef struct thing {
    const char *name;
    uint64_t hash;
    vxs_point min, max;
} thing;

typedef VXSI_ARRAY(thing) things;

static thing thing_between(const char *name, vxs_point a, vxs_point b, bool trait) {
    const vxs_point ends[] = {a, b};
    return (thing){name,
                   XXH3_64bits_withSeed(ends, sizeof ends, trait),
                   {__builtin_fmin(a.x, b.x), __builtin_fmin(a.y, b.y), __builtin_fmin(a.z, b.z)},
                   {__builtin_fmax(a.x, b.x), __builtin_fmax(a.y, b.y), __builtin_fmax(a.z, b.z)}};
}

/// Past the last, the name is NULL.
static thing get_thing(const vxs_world *world, uint32_t subject, uint32_t index) {
    if (subject == VXS_SUBJECT_MATERIAL) {
        const vxs_material material = vxs_world_get_material(world, index);
        return (thing){material.name, .hash = material.flags};
    }
    if (subject == VXS_SUBJECT_ZONE) {
        const vxs_zone_info zone = vxs_world_get_zone(world, index);
        return (thing){zone.zone.name, zone.hash, zone.min, zone.max};
    }
    if (subject == VXS_SUBJECT_LINK) {
        const vxs_link link = vxs_world_get_link(world, index);
        return thing_between(link.name, link.from, link.to, link.both_ways);
    }
    const vxs_landmark mark = vxs_world_get_landmark(world, index);
    return thing_between(mark.name, mark.at, mark.at, mark.is_spawn);
}

static int compare_things(const void *first, const void *second) {
    const thing *a = first, *b = second;
    const int names = strcmp(a->name, b->name);
    return names ? names : (a->hash > b->hash) - (a->hash < b->hash);
}

/// Takes what both lists have out of them.
static void drop_common(things *old, things *now) {
    size_t kept_old = 0, kept_now = 0;
    for (size_t a = 0, b = 0; a < old->count || b < now->count;) {
        const int order = a == old->count ? 1 : b == now->count ? -1 : compare_things(&old->items[a], &now->items[b]);
        if (order < 0)
            old->items[kept_old++] = old->items[a];
        if (order > 0)
            now->items[kept_now++] = now->items[b];
        a += order <= 0;
        b += order >= 0;
    }
    old->count = kept_old;
    now->count = kept_now;
}

static bool diff_things(vxs_diff *diff, uint32_t subject, things lists[2]) {
    for (int side = 0; side < 2; side++) {
        lists[side].count = 0;
        for (thing one; (one = get_thing(diff->worlds[side], subject, (uint32_t)lists[side].count)).name;)
            if (!vxsi_array_push(&diff->allocator, &lists[side], one))
                return false;
        vxsi_array_sort(&lists[side], compare_things);
    }
    things *old = &lists[0], *now = &lists[1];
    drop_common(old, now);
    for (size_t a = 0, b = 0; a < old->count || b < now->count;) {
        const int order = a == old->count ? 1 : b == now->count ? -1 : strcmp(old->items[a].name, now->items[b].name);
        const thing *shown = order >= 0 ? &now->items[b] : &old->items[a];
        if (!vxsi_array_push(
                &diff->allocator, &diff->list,
                (vxs_difference){subject, order <= 0, order >= 0, shown->name, shown->min, .max = shown->max}))
            return false;
        a += order <= 0;
        b += order >= 0;
    }
    return true;
}

static vxs_status find_differences(vxs_diff *diff, const vxs_runtime *runtime) {
    things lists[2] = {{0}, {0}};
    vxs_status status = vxsi_diff_spans(diff, runtime);
    for (uint32_t subject = VXS_SUBJECT_MATERIAL; subject <= VXS_SUBJECT_LANDMARK && status == VXS_OK; subject++)
        status = diff_things(diff, subject, lists) ? VXS_OK : VXS_NO_MEMORY;
    vxsi_release(&diff->allocator, lists[0].items);
    vxsi_release(&diff->allocator, lists[1].items);
    return status;
}

vxs_status vxs_world_diff(const vxs_world *before, const vxs_world *after, const vxs_runtime *runtime, vxs_diff **diff,
                          vxs_error *error) {
    const vxsi_grid *old = &before->view.grid, *now = &after->view.grid;
    vxs_runtime lent;
    *diff = NULL;
    if (old->frame != now->frame)
        return vxsi_fail(error, VXS_INVALID, "the worlds are in different frames; bake both for one");
    if (!vxsi_grids_agree(old, now))
        return vxsi_fail(
            error, VXS_INVALID,
            "one world has cells of %g and height steps of %g, and the other of %g and %g; bake both alike", old->cell,
            old->height_step, now->cell, now->height_step);
    if (before->region_count < before->place_count || after->region_count < after->place_count)
        return vxsi_fail(error, VXS_NOT_LOADED, "only worlds that are loaded whole can be compared");
    vxs_status status = vxsi_runtime_read(runtime, &lent, error);
    if (status != VXS_OK)
        return status;
    vxs_diff *made = vxsi_allocate(&lent.allocator, 1, sizeof *made);
    if (!made)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    *made = (vxs_diff){lent.allocator, .worlds = {vxsi_world_hold(before), vxsi_world_hold(after)}};
    status = find_differences(made, &lent);
    if (status != VXS_OK) {
        vxs_diff_destroy(made);
        return vxsi_fail_plainly(error, status);
    }
    *diff = made;
    return VXS_OK;
}

void vxs_diff_destroy(vxs_diff *diff) {
    if (!diff)
        return;
    const vxs_allocator allocator = diff->allocator;
    vxsi_world_release(diff->worlds[0]);
    vxsi_world_release(diff->worlds[1]);
    vxsi_release(&allocator, diff->list.items);
    vxsi_release(&allocator, diff);
}

const vxs_difference *vxs_diff_get(const vxs_diff *diff, uint32_t *count) {
    *count = (uint32_t)diff->list.count;
    return diff->list.items;
}
