// What a run has to say, gathered from its plots.
#include "base/label.h"
#include "base/status.h"
#include "scene/baker.h"

vxs_status vxsi_spawns_check(const vxsi_shift *shift, vxs_error *error) {
    const vxsi_plan *plan = &shift->plan;
    uint32_t first = UINT32_MAX;
    int32_t top = 0;
    for (uint32_t index = 0; index < plan->lot_count; index++) {
        const vxsi_lot *lot = &plan->lots[index];
        const int32_t *touches = shift->baker->plots.items[index].touches.items;
        for (uint32_t item = lot->edit_count; item < lot->edit_count + lot->anchor_count; item++) {
            if (plan->anchors[lot->items[item]].is_spawn && touches[item] != VXSI_ABYSS && lot->items[item] < first) {
                first = lot->items[item];
                top = touches[item];
            }
        }
    }
    if (first == UINT32_MAX)
        return VXS_OK;
    first -= 2 * plan->scene.link_count;
    const vxs_landmark *spawn = &plan->scene.landmarks[first];
    return vxsi_fail(error, VXS_INVALID,
                     "%s at %.10g,%.10g,%.10g is inside a solid, whose top is at %.10g; move it out, or up there",
                     vxsi_label_of("spawn", spawn->name, first).text, spawn->at.x, spawn->at.y, spawn->at.z,
                     vxsi_metres_from_steps(&plan->soup.grid, top));
}

static bool add_findings(const vxsi_shift *shift, const vxsi_findings *findings, uint32_t kind) {
    for (size_t index = 0; index < findings->count; index++)
        if (findings->items[index].kind == kind &&
            !vxsi_array_push(shift->allocator, &shift->baker->notes,
                             vxsi_finding_note(&shift->plan.soup.grid, &findings->items[index])))
            return false;
    return true;
}

static bool add_warnings(const vxsi_shift *shift) {
    vxsi_findings all = {0};
    bool has_room = true;
    for (uint32_t index = 0; index < shift->plan.lot_count && has_room; index++) {
        const vxsi_findings *own = &shift->baker->plots.items[index].warnings;
        has_room = vxsi_array_append(shift->allocator, &all, own->items, own->count);
    }
    vxsi_findings_merge(&all);
    has_room = has_room && add_findings(shift, &all, VXS_NOTE_CLOSED_OPENING) &&
               add_findings(shift, &all, VXS_NOTE_STEEP_STAIRS);
    vxsi_release(shift->allocator, all.items);
    return has_room;
}

static vxs_note note_untouched(const vxs_scene *scene, uint32_t item) {
    if (item < scene->edit_count) {
        const vxs_point min = scene->edits[item].min, max = scene->edits[item].max;
        return (vxs_note){
            VXS_NOTE_STALE_EDIT, item, {(min.x + max.x) / 2, (min.y + max.y) / 2, (min.z + max.z) / 2}, min, max, 0};
    }
    const uint32_t end = item - scene->edit_count;
    const vxs_point at = end % 2 ? scene->links[end / 2].to : scene->links[end / 2].from;
    return (vxs_note){VXS_NOTE_LOOSE_LINK, end / 2, at, at, at, 0};
}

static bool add_untouched(const vxsi_shift *shift) {
    const vxs_scene *scene = &shift->plan.scene;
    const uint32_t count = scene->edit_count + 2 * scene->link_count;
    bool *has_touched = vxsi_allocate_zeroed(shift->allocator, count, sizeof *has_touched), has_room = has_touched;
    for (uint32_t index = 0; index < shift->plan.lot_count && has_room; index++) {
        const vxsi_lot *lot = &shift->plan.lots[index];
        for (uint32_t place = 0; place < lot->edit_count + lot->anchor_count; place++) {
            const uint32_t item = lot->items[place] + (place < lot->edit_count ? 0 : scene->edit_count);
            if (item < count && shift->baker->plots.items[index].touches.items[place])
                has_touched[item] = true;
        }
    }
    for (uint32_t item = 0; item < count && has_room; item++)
        has_room =
            has_touched[item] || vxsi_array_push(shift->allocator, &shift->baker->notes, note_untouched(scene, item));
    vxsi_release(shift->allocator, has_touched);
    return has_room;
}

static int compare_volumes(const void *first, const void *second) {
    const vxsi_finding *a = first, *b = second;
    if (a->amount != b->amount)
        return a->amount > b->amount ? -1 : 1;
    return a->z != b->z ? a->z - b->z : a->x != b->x ? a->x - b->x : a->y - b->y;
}

bool vxsi_notes_make(vxsi_shift *shift) {
    shift->baker->notes.count = 0;
    vxsi_array_sort(&shift->filled, compare_volumes);
    return add_warnings(shift) && add_untouched(shift) && add_findings(shift, &shift->filled, VXS_NOTE_FILLED);
}
