// Which regions a scene reaches, what lies in each, and the hash of that.
#include "base/mix.h"
#include "base/status.h"
#include "scene/plan.h"
#include "world/places.h"

enum { MOST_ITEMS = 1 << 26 };

static bool adds(const vxsi_touchup *edit) {
    return edit->op == VXS_HAND_ADD;
}

static size_t most_places(const vxsi_plan *plan) {
    return (size_t)(VXSI_BAKE_CELL_LIMIT >> 2 * plan->soup.grid.region_shift);
}

static vxs_status refuse_cells(vxs_error *error) {
    return vxsi_fail(error, VXS_TOO_LARGE,
                     "with its heightmaps, volumes and edits the scene covers more than 4.29 billion cells; "
                     "check their spacing and sizes, or use a larger cell");
}

static vxs_status refuse_items(vxs_error *error) {
    return vxsi_fail(error, VXS_TOO_LARGE, "the edits reach over %d regions in all; use fewer or smaller ones",
                     MOST_ITEMS);
}

/// An edit that adds is an item in each region of its box. Their sum shows an excess long before their list would.
static vxs_status check_additions(const vxsi_plan *plan, vxs_error *error) {
    uint64_t items = 0;
    for (uint32_t index = 0; index < plan->scene.edit_count; index++) {
        const vxsi_touchup *edit = &plan->edits[index];
        const uint64_t own =
            adds(edit) ? vxsi_extent_area(vxsi_extent_squares(edit->cells, plan->soup.grid.region_shift)) : 0;
        if (own > most_places(plan))
            return refuse_cells(error);
        items += own;
    }
    return items > MOST_ITEMS ? refuse_items(error) : VXS_OK;
}

static vxs_status list_places(const vxs_allocator *allocator, const vxsi_plan *plan, vxsi_places *places) {
    const uint32_t shift = plan->soup.grid.region_shift;
    const size_t most = most_places(plan);
    vxs_status status = VXS_OK;
    for (size_t index = 0; index < plan->bins.bins.count && status == VXS_OK; index++) {
        const vxsi_bin *bin = &plan->bins.bins.items[index];
        status = vxsi_places_add(allocator, places, (vxsi_extent){bin->x, bin->z, bin->x, bin->z}, most);
    }
    for (size_t index = 0; index < plan->quarry.parcels.count && status == VXS_OK; index++) {
        const vxs_region place = plan->quarry.parcels.items[index].place;
        status = vxsi_places_add(allocator, places, (vxsi_extent){place.x, place.z, place.x, place.z}, most);
    }
    for (uint32_t index = 0; index < plan->scene.heightmap_count && status == VXS_OK; index++)
        status = vxsi_places_add(allocator, places, vxsi_extent_squares(plan->terrains[index].cells, shift), most);
    for (uint32_t index = 0; index < plan->scene.edit_count && status == VXS_OK; index++)
        if (adds(&plan->edits[index]))
            status = vxsi_places_add(allocator, places, vxsi_extent_squares(plan->edits[index].cells, shift), most);
    vxsi_places_settle(places);
    return status == VXS_OK && places->count > most ? VXS_TOO_LARGE : status;
}

/// The first lot that is not before (x, z).
static vxsi_lot *seek(const vxsi_plan *plan, int32_t x, int32_t z) {
    return plan->lots + vxsi_places_seek(plan->lots, plan->lot_count, sizeof *plan->lots, (vxs_region){x, z});
}

const vxsi_lot *vxsi_plan_find(const vxsi_plan *plan, int32_t x, int32_t z) {
    const vxsi_lot *lot = seek(plan, x, z);
    return lot < plan->lots + plan->lot_count && lot->place.x == x && lot->place.z == z ? lot : NULL;
}

/// Counts an item in the lots that its cells reach, and once there is room, lists it too. Returns how many they are.
static uint32_t hand_out(vxsi_plan *plan, vxsi_extent cells, uint32_t number, bool is_edit) {
    const vxsi_extent box = vxsi_extent_squares(cells, plan->soup.grid.region_shift);
    const vxsi_lot *end = plan->lots + plan->lot_count;
    uint32_t count = 0;
    for (vxsi_lot *lot = seek(plan, box.min_x, box.min_z); lot < end && lot->place.z <= box.max_z;) {
        if (lot->place.x < box.min_x || lot->place.x > box.max_x) {
            lot = seek(plan, box.min_x, lot->place.z + (lot->place.x > box.max_x));
            continue;
        }
        if (plan->items)
            plan->items[lot->items - plan->items + lot->edit_count + lot->anchor_count] = number;
        ++*(is_edit ? &lot->edit_count : &lot->anchor_count);
        lot++;
        count++;
    }
    return count;
}

static uint32_t hand_out_all(vxsi_plan *plan) {
    const uint32_t ends = 2 * plan->scene.link_count;
    uint32_t count = 0;
    // What is added may rest against something in the next cell.
    for (uint32_t index = 0; index < plan->scene.edit_count && count <= MOST_ITEMS; index++)
        count += hand_out(plan, vxsi_extent_grow(plan->edits[index].cells, adds(&plan->edits[index])), index, true);
    for (uint32_t index = 0; index < ends + plan->scene.landmark_count; index++) {
        const vxsi_anchor *anchor = &plan->anchors[index];
        if (index < ends || anchor->is_spawn)
            count += hand_out(plan, vxsi_square_cells(anchor->x, anchor->z, 0), index, false);
    }
    return count;
}

static vxs_status list_items(const vxs_allocator *allocator, vxsi_plan *plan, vxs_error *error) {
    const uint32_t count = hand_out_all(plan);
    if (count > MOST_ITEMS)
        return refuse_items(error);
    const uint32_t *next = plan->items = vxsi_allocate(allocator, count, sizeof *plan->items);
    if (!next)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    for (vxsi_lot *lot = plan->lots; lot < plan->lots + plan->lot_count; lot++) {
        lot->items = next;
        next += lot->edit_count + lot->anchor_count;
        lot->edit_count = lot->anchor_count = 0;
    }
    hand_out_all(plan);
    return VXS_OK;
}

vxs_status vxsi_plan_allot(const vxs_allocator *allocator, vxsi_plan *plan, vxs_error *error) {
    if (check_additions(plan, error) != VXS_OK)
        return VXS_TOO_LARGE;
    vxsi_places places = {0};
    const vxs_status status = list_places(allocator, plan, &places);
    plan->lots = status == VXS_OK ? vxsi_allocate(allocator, places.count, sizeof *plan->lots) : NULL;
    for (; plan->lots && plan->lot_count < places.count; plan->lot_count++)
        plan->lots[plan->lot_count] = (vxsi_lot){.place = places.items[plan->lot_count]};
    vxsi_release(allocator, places.items);
    if (status == VXS_TOO_LARGE)
        return refuse_cells(error);
    if (!plan->lots)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    for (size_t index = 0; index < plan->bins.bins.count; index++) {
        const vxsi_bin *bin = &plan->bins.bins.items[index];
        vxsi_lot *lot = seek(plan, bin->x, bin->z);
        lot->runs = plan->bins.runs + bin->first;
        lot->run_count = bin->count;
    }
    return list_items(allocator, plan, error);
}

/// A sum, so that the order of triangles does not count.
static uint64_t hash_run(const vxsi_plan *plan, vxsi_run run, const uint64_t *names) {
    const vxsi_placed_mesh *mesh = &plan->soup.meshes[run.mesh];
    const vxs_usage usage = vxsi_plan_usage(plan, run.mesh);
    const uint64_t use = vxsi_hash_mix(usage.layer, usage.solid_below ? (uint32_t)plan->base : UINT64_MAX);
    uint64_t sum = 0;
    for (uint32_t number = run.first; number < run.first + run.count; number++) {
        const vxsi_triangle triangle = vxsi_mesh_triangle(mesh, number);
        uint64_t hash = use ^ names[plan->soup.material_ranks[vxsi_mesh_material(&mesh->source, number)]];
        for (uint64_t corner = 0; corner < 3; corner++) {
            const vxsi_reals at = triangle.corners[corner];
            const uint64_t x = (uint64_t)(int64_t)at[0], y = (uint64_t)(int64_t)at[1], z = (uint64_t)(int64_t)at[2];
            hash += vxsi_hash_mix(vxsi_hash_mix(vxsi_hash_mix(x * 4 + corner, 0), y), z);
        }
        sum += vxsi_hash_mix(hash, 0);
    }
    return sum;
}

uint64_t vxsi_lot_hash(const vxsi_plan *plan, const vxsi_lot *lot, const uint64_t *names) {
    uint64_t hash =
        plan->scene.fill + vxsi_quarry_hash(&plan->quarry, lot->place, plan->soup.material_ranks, names, plan->base);
    for (size_t index = 0; index < lot->run_count; index++)
        hash += hash_run(plan, lot->runs[index], names);
    const vxsi_extent cells = vxsi_lot_cells(plan, lot);
    for (const vxsi_terrain *terrain = plan->terrains; terrain < plan->terrains + plan->scene.heightmap_count;
         terrain++)
        if (vxsi_extents_overlap(terrain->cells, cells))
            hash += vxsi_terrain_hash(terrain, cells, vxsi_hash_mix(names[terrain->material], (uint32_t)plan->base));
    for (uint32_t index = 0; index < lot->edit_count; index++) {
        const vxsi_touchup *edit = &plan->edits[lot->items[index]];
        hash = vxsi_touchup_hash(edit, names, hash);
    }
    for (uint32_t index = 0; index < lot->anchor_count; index++) {
        const vxsi_anchor *anchor = &plan->anchors[lot->items[lot->edit_count + index]];
        hash = vxsi_hash_mix(vxsi_hash_mix(hash, vxsi_place(anchor->x, anchor->z)),
                             vxsi_place(anchor->feet, (int32_t)anchor->is_spawn));
    }
    return hash;
}
