// Carrying out a plan: asking for regions, taking them in, and publishing worlds.
#include "base/status.h"
#include "world/stream.h"

#include <inttypes.h>
#include <stdlib.h>

/// Whether the pending regions, and `more_count` others of `more_bytes`, could all be published beside what is alive.
static bool has_room(const vxs_stream *stream, uint32_t more_count, uint64_t more_bytes) {
    const uint32_t count = stream->latest->world.region_count + stream->pending_count + more_count;
    uint64_t bytes = vxsi_stream_used_bytes(stream) - stream->latest->bytes + more_bytes;
    for (const vxsi_pending *each = stream->pending; each < stream->pending + stream->pending_count; each++)
        bytes += each->resident ? 0 : vxsi_stream_region_bytes(stream, each->index);
    return bytes + 2 * vxsi_partial_most_bytes(count) <= stream->options.budget_bytes;
}

/// The last takes its place.
static void drop_pending(vxs_stream *stream, vxsi_pending *pending) {
    vxsi_resident_release(stream->store, pending->resident);
    *pending = stream->pending[--stream->pending_count];
}

static vxs_status give_up(vxs_stream *stream, vxsi_pending *pending, vxs_status status) {
    stream->notes[pending->index].failures += status != VXS_NO_MEMORY;
    drop_pending(stream, pending);
    return status;
}

/// Unpacks a pending region. It is dropped if it fails, or proves larger than there is room for.
static vxs_status take_in(vxs_stream *stream, vxsi_pending *pending, vxsi_source stored, vxsi_loader *loader,
                          vxs_error *error) {
    const vxsi_entry entry = vxsi_head_entry(&stream->head, pending->index);
    const char *fault = "has come with the wrong size";
    vxsi_region region;
    vxs_status status = VXS_CORRUPT;
    if (stored.left == entry.stored_bytes)
        status = vxsi_region_load(&stream->allocator, &stream->head, &entry, stored.next, loader, &region, &fault);
    if (status != VXS_OK)
        return give_up(stream, pending,
                       status == VXS_CORRUPT ? vxsi_fail_region(error, &entry.region, fault)
                                             : vxsi_fail_plainly(error, status));
    stream->notes[pending->index].image_bytes = (uint32_t)region.image_bytes;
    stream->notes[pending->index].failures = 0;
    const bool fits = has_room(stream, 0, 0);
    pending->resident = fits ? vxsi_resident_create(stream->store, pending->index, &region) : NULL;
    if (pending->resident)
        return VXS_OK;
    vxsi_release(&stream->allocator, region.image);
    drop_pending(stream, pending);
    return fits ? vxsi_fail_plainly(error, VXS_NO_MEMORY) : VXS_OK;
}

vxs_status vxs_stream_supply(vxs_stream *stream, vxs_region region, const void *bytes, size_t size, vxs_error *error) {
    vxs_status status = VXS_OK;
    for (vxsi_pending *each = stream->pending; each < stream->pending + stream->pending_count; each++) {
        const vxs_region place = stream->store->frame->places[each->index];
        if (place.x != region.x || place.z != region.z || each->resident)
            continue;
        vxsi_loader loader = {0};
        if (bytes)
            status = take_in(stream, each, (vxsi_source){bytes, size, false}, &loader, error);
        else
            give_up(stream, each, VXS_IO);
        vxsi_loader_release(&stream->allocator, &loader);
        break;
    }
    return vxsi_stream_report(&stream->source, status, error);
}

static void drop_unchosen(vxs_stream *stream, const vxsi_plan *plan) {
    for (uint32_t index = stream->pending_count; index-- > 0;) {
        const vxsi_wish *wish = vxsi_stream_plan_find(stream, plan, stream->pending[index].index);
        if (!wish || !wish->is_chosen)
            drop_pending(stream, &stream->pending[index]);
    }
}

/// Fills the batch with the first chosen regions that are neither there nor on their way, and returns their number.
static uint32_t ask(vxs_stream *stream, const vxsi_plan *plan) {
    uint32_t count = 0;
    for (size_t index = 0; index < plan->wishes.count && stream->pending_count < stream->options.batch; index++) {
        const vxsi_wish *wish = &plan->wishes.items[index];
        if (!wish->is_chosen || wish->is_published || wish->is_pending)
            continue;
        if (!has_room(stream, 1, vxsi_stream_region_bytes(stream, wish->index)))
            break;
        const vxsi_entry entry = vxsi_head_entry(&stream->head, wish->index);
        stream->pending[stream->pending_count++] = (vxsi_pending){wish->index, NULL};
        stream->requests[count++] =
            (vxs_stream_request){{entry.region.x, entry.region.z}, entry.offset, entry.stored_bytes};
    }
    return count;
}

/// Unless the file's size was checked, the directory may claim gigabytes that are not there.
static bool may_be_there(const vxs_stream_source *source, const vxsi_entry *entry) {
    enum { TAKEN_ON_TRUST = 1 << 20 };
    return source->file_size || entry->stored_bytes <= TAKEN_ON_TRUST ||
           source->read(source->user, entry->offset + entry->stored_bytes - 1, &(uint8_t){0}, 1);
}

static vxs_status read_region(vxs_stream *stream, vxsi_pending *pending, vxsi_loader *loader, vxs_error *error) {
    const vxsi_entry entry = vxsi_head_entry(&stream->head, pending->index);
    const bool is_there = may_be_there(&stream->source, &entry);
    uint8_t *stored = is_there ? vxsi_allocate(&stream->allocator, entry.stored_bytes, 1) : NULL;
    vxs_status status;
    if (is_there && !stored)
        status = give_up(stream, pending, vxsi_fail_plainly(error, VXS_NO_MEMORY));
    else if (!stored || !stream->source.read(stream->source.user, entry.offset, stored, entry.stored_bytes))
        status = give_up(stream, pending,
                         vxsi_fail(error, VXS_IO, "region (%d, %d) could not be read", entry.region.x, entry.region.z));
    else
        status = take_in(stream, pending, (vxsi_source){stored, entry.stored_bytes, false}, loader, error);
    vxsi_release(&stream->allocator, stored);
    return status;
}

/// Settles every request. Returns VXS_NO_MEMORY if any met that, else the failure of one of them.
static vxs_status read_regions(vxs_stream *stream, vxs_error *error) {
    vxsi_loader loader = {0};
    vxs_status status = VXS_OK;
    for (uint32_t index = stream->pending_count; index-- > 0;) {
        vxsi_pending *pending = &stream->pending[index];
        if (pending->resident)
            continue;
        if (status == VXS_NO_MEMORY) {
            drop_pending(stream, pending);
            continue;
        }
        const vxs_status result = read_region(stream, pending, &loader, error);
        status = result == VXS_OK ? status : result;
    }
    vxsi_loader_release(&stream->allocator, &loader);
    return status;
}

static int compare_residents(const void *first, const void *second) {
    const vxsi_resident *a = *(vxsi_resident *const *)first, *b = *(vxsi_resident *const *)second;
    return (a->index > b->index) - (a->index < b->index);
}

/// Returns how many regions the next world has, and lists them unless `residents` is NULL.
static uint32_t list_next(const vxs_stream *stream, const vxsi_plan *plan, vxsi_resident **residents, bool *differs) {
    uint32_t count = 0;
    for (size_t index = 0; index < plan->wishes.count; index++) {
        const vxsi_wish *wish = &plan->wishes.items[index];
        if (wish->is_chosen && wish->is_published && residents)
            residents[count] = wish->resident;
        count += wish->is_chosen && wish->is_published;
    }
    *differs = count < stream->latest->world.region_count;
    for (const vxsi_pending *each = stream->pending; each < stream->pending + stream->pending_count; each++) {
        if (each->resident && residents)
            residents[count] = each->resident;
        count += each->resident != NULL;
        *differs |= each->resident != NULL;
    }
    return count;
}

/// Does nothing if no region has come or gone, or if old worlds leave no room. False if there is no memory.
static bool publish(vxs_stream *stream, const vxsi_plan *plan) {
    bool differs;
    const uint32_t count = list_next(stream, plan, NULL, &differs);
    if (!differs || vxsi_stream_used_bytes(stream) + vxsi_partial_most_bytes(count) > stream->options.budget_bytes)
        return true;
    vxsi_resident **residents = vxsi_allocate(&stream->allocator, count, sizeof(vxsi_resident *));
    if (!residents)
        return false;
    list_next(stream, plan, residents, &differs);
    qsort(residents, count, sizeof(vxsi_resident *), compare_residents);
    vxsi_partial *next = vxsi_partial_create(stream->store, residents, count);
    vxsi_release(&stream->allocator, residents);
    if (!next)
        return false;
    vxsi_world_release(&stream->latest->world);
    stream->latest = next;
    stream->info.worlds++;
    for (uint32_t index = stream->pending_count; index-- > 0;)
        if (stream->pending[index].resident)
            drop_pending(stream, &stream->pending[index]);
    return true;
}

/// Fills the info, and returns how many of the missing regions have a place in the budget.
static uint32_t count_missing(vxs_stream *stream, const vxsi_plan *plan) {
    uint32_t coming = 0;
    stream->info.needed_bytes = plan->needed_bytes;
    stream->info.wanted = plan->wanted;
    stream->info.missing = 0;
    for (size_t index = 0; index < plan->wishes.count; index++) {
        const vxsi_wish *wish = &plan->wishes.items[index];
        if (wish->is_wanted &&
            !vxs_world_is_loaded(&stream->latest->world, stream->store->frame->places[wish->index])) {
            stream->info.missing++;
            coming += wish->is_chosen;
        }
    }
    return coming;
}

static vxs_status fail_for_room(const vxs_stream *stream, bool is_held_up, vxs_error *error) {
    const vxs_stream_info info = vxs_stream_get_info(stream);
    if (is_held_up)
        return vxsi_fail(error, VXS_TOO_LARGE,
                         "%u regions wait for room, as old worlds hold %" PRIu64 " of the budget's %" PRIu64
                         " bytes; release them, with the queries, graphs and instances that use them",
                         info.missing, info.held_bytes, info.budget_bytes);
    return vxsi_fail(error, VXS_TOO_LARGE,
                     "%u of the %u regions in range do not fit the budget of %" PRIu64 " bytes; raise it to %" PRIu64
                     ", or use a smaller radius",
                     info.missing, info.wanted, info.budget_bytes, info.needed_bytes);
}

static vxs_status carry_out(vxs_stream *stream, const vxsi_plan *plan, vxs_error *error) {
    const uint64_t worlds = stream->info.worlds;
    drop_unchosen(stream, plan);
    const bool has_read = stream->source.read && ask(stream, plan);
    const vxs_status status = has_read ? read_regions(stream, error) : VXS_OK;
    if (status == VXS_NO_MEMORY || !publish(stream, plan))
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    if (!stream->source.read)
        stream->request_count = ask(stream, plan);
    const bool is_coming = count_missing(stream, plan) > 0;
    if (status != VXS_OK || !stream->info.missing)
        return status;
    if (is_coming && (has_read || stream->pending_count || stream->info.worlds != worlds))
        return VXS_PARTIAL;
    return fail_for_room(stream, is_coming, error);
}

vxs_status vxs_stream_update(vxs_stream *stream, const vxs_focus *foci, uint32_t count, vxs_error *error) {
    vxsi_plan plan = {0};
    stream->request_count = 0;
    vxs_status status = count && !foci ? vxsi_fail(error, VXS_INVALID, "there are %u foci, but no list of them", count)
                                       : vxsi_stream_plan_make(stream, foci, count, &plan, error);
    if (status == VXS_OK)
        status = carry_out(stream, &plan, error);
    vxsi_release(&stream->allocator, plan.wishes.items);
    return vxsi_stream_report(&stream->source, status, error);
}
