// Keeping the pieces alike in the estate and in each patch that they touch. What is built in one instance is found by
// comparing that with what it had, and goes into a list of changes. Other patches are then furnished anew by a worker.
// Only one in which someone is building too takes the changes in place, so that the builder there keeps its history.
#include "land/land.h"

#include <math.h>

/// No more changes wait to be made in place.
enum { FOLLOWED_MOST = 24 };

static void record(vxs_land *land, const vxsi_edition *edition, const vxsi_land_piece *piece, bool is_added) {
    land->changes.items[land->changes.count++] = (vxsi_piece_change){*piece, edition->number, is_added};
    land->estate_revision++;
}

static bool reserve_change(vxs_land *land) {
    return vxsi_array_reserve(&land->allocator, &land->changes, land->changes.count + 1);
}

static bool adopt_removals(vxs_land *land, vxsi_edition *edition) {
    for (uint32_t slot = 0; slot < edition->placed.count; slot++) {
        vxsi_placed_piece *placed = &edition->placed.items[slot];
        vxs_piece now;
        if (!placed->piece.id || (vxs_piece_get(edition->instance, (vxs_object){slot, placed->generation}, &now) &&
                                  now.smooth.x == placed->at.x && now.smooth.y == placed->at.y &&
                                  now.smooth.z == placed->at.z && now.yaw == placed->yaw))
            continue;
        if (!reserve_change(land))
            return false;
        vxsi_estate_remove(&land->estate, &placed->piece);
        record(land, edition, &placed->piece, false);
        placed->piece.id = 0;
    }
    return true;
}

static bool adopt_additions(vxs_land *land, vxsi_edition *edition) {
    for (vxs_object object = {0}; vxs_object_next(edition->instance, &object);) {
        vxs_piece own;
        if ((object.slot < edition->placed.count && edition->placed.items[object.slot].piece.id) ||
            !vxs_piece_get(edition->instance, object, &own))
            continue;
        vxsi_land_piece piece = {.owner = own.owner, .at = vxs_chart_to_planet(&edition->chart, own.smooth)};
        piece.yaw = own.yaw - vxs_chart_get_twist(&edition->chart, piece.at);
        piece.yaw -= 360 * floor(piece.yaw / 360);
        if (!reserve_change(land) || !vxsi_edition_reach(edition, object.slot) ||
            !vxsi_estate_name(&land->estate, own.type, &piece.name) || !vxsi_estate_add(&land->estate, &piece))
            return false;
        vxsi_edition_note(edition, object, &piece);
        record(land, edition, &piece, true);
    }
    return true;
}

static bool concerns(const vxs_land *land, const vxsi_piece_change *change, const vxsi_edition *edition) {
    return change->edition != edition->number && vxsi_piece_touches(&change->piece, land->piece_reach, &edition->chart);
}

static void measure(vxs_land *land, vxsi_edition *edition) {
    land->bytes -= edition->bytes;
    land->bytes += edition->bytes = vxsi_edition_measure(edition);
}

bool vxsi_land_adopt(vxs_land *land) {
    for (size_t index = 0; index < land->patches.count; index++) {
        vxsi_edition *edition = land->patches.items[index]->edition;
        const uint64_t revision = edition ? vxs_instance_get_info(edition->instance).revision : 0;
        if (!edition || revision == edition->revision)
            continue;
        if (!adopt_removals(land, edition) || !adopt_additions(land, edition))
            return false;
        edition->revision = revision, edition->is_built_in = true;
        measure(land, edition);
    }
    return true;
}

/// How many of the changes an edition lacks, up to one more than are followed.
static uint32_t count_lacking(const vxs_land *land, const vxsi_edition *edition) {
    uint32_t count = 0;
    for (size_t index = (size_t)(edition->seen - land->first_change);
         index < land->changes.count && count <= FOLLOWED_MOST; index++)
        count += concerns(land, &land->changes.items[index], edition);
    return count;
}

bool vxsi_patch_lacks_pieces(const vxs_land *land, const vxsi_patch *patch) {
    return patch->lacks_pieces || (patch->making && patch->making->brings_pieces) || patch->next ||
           count_lacking(land, patch->edition) > 0;
}

/// Makes up to `*edits` of them. False if there is no memory.
static bool follow(const vxs_land *land, vxsi_edition *edition, uint32_t *edits) {
    for (; edition->seen < vxsi_changes_end(land); edition->seen++) {
        const vxsi_piece_change *change = &land->changes.items[edition->seen - land->first_change];
        if (!concerns(land, change, edition))
            continue;
        if (!*edits)
            break;
        --*edits;
        if (!(change->is_added ? vxsi_edition_add(edition, &change->piece, land->estate.names.items)
                               : vxsi_edition_remove(edition, change->piece.id)))
            return false;
    }
    return true;
}

/// Ends the wait of the next edition: it takes over, or is given up.
static void settle_next(vxs_land *land, vxsi_patch *patch, bool takes_over) {
    vxsi_spent_add_edition(&land->spent, takes_over ? patch->edition : patch->next);
    if (takes_over) {
        land->bytes -= patch->edition ? patch->edition->bytes : 0;
        patch->edition = patch->next;
        measure(land, patch->edition);
        land->made++;
    } else {
        patch->changed = vxsi_extent_join(patch->changed, patch->missing);
        patch->lacks_pieces = true;
        land->cancelled++;
    }
    patch->next = NULL, patch->missing = VXSI_NO_EXTENT;
}

/// What has been built in a patch is never missing there, even for a frame.
static bool mirror_next(vxs_land *land, vxsi_patch *patch, uint32_t *edits) {
    const bool is_built_in = patch->edition && patch->edition->is_built_in;
    if (is_built_in && count_lacking(land, patch->next) > FOLLOWED_MOST) {
        settle_next(land, patch, false);
        return true;
    }
    if (is_built_in && !follow(land, patch->next, edits))
        return false;
    if (!is_built_in || patch->next->seen == vxsi_changes_end(land))
        settle_next(land, patch, true);
    return true;
}

static bool mirror_edition(vxs_land *land, vxsi_patch *patch, uint32_t *edits) {
    vxsi_edition *edition = patch->edition;
    const uint32_t lacking = count_lacking(land, edition);
    const bool is_in_use = edition->is_built_in && patch->seconds == 0 && vxsi_patch_is_wanted(land, patch);
    if (lacking && is_in_use && lacking <= FOLLOWED_MOST && !patch->lacks_pieces) {
        const bool has_memory = follow(land, edition, edits);
        measure(land, edition);
        return has_memory;
    }
    patch->lacks_pieces |= lacking > 0;
    edition->seen = vxsi_changes_end(land);
    return true;
}

static void forget_seen(vxs_land *land) {
    uint64_t first = vxsi_changes_end(land);
    for (size_t index = 0; index < land->patches.count; index++) {
        const vxsi_patch *patch = land->patches.items[index];
        const uint64_t needs[] = {patch->edition ? patch->edition->seen : first,
                                  patch->next ? patch->next->seen : first, patch->making ? patch->making->seen : first};
        for (int which = 0; which < 3; which++)
            first = needs[which] < first ? needs[which] : first;
    }
    const size_t seen = (size_t)(first - land->first_change);
    if (!seen)
        return;
    land->changes.count -= seen, land->first_change = first;
    memmove(land->changes.items, land->changes.items + seen, land->changes.count * sizeof *land->changes.items);
}

bool vxsi_land_mirror(vxs_land *land, uint32_t edits) {
    for (size_t index = 0; index < land->patches.count; index++) {
        vxsi_patch *patch = land->patches.items[index];
        if (patch->next && !mirror_next(land, patch, &edits))
            return false;
        if (patch->edition && land->changes.count && !mirror_edition(land, patch, &edits))
            return false;
    }
    forget_seen(land);
    return true;
}
