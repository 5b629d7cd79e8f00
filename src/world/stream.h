// A stream's state, and the plan that each update makes.
//
// The budget always has room for two partial worlds, so the next can be made while the latest is alive. Without that, a
// full stream could not even unload.
#ifndef VXSI_STREAM_H
#define VXSI_STREAM_H

#include "voxspan/stream.h"
#include "world/stream_store.h"

/// What the stream has learnt of a region.
typedef struct vxsi_note {
    uint32_t image_bytes; // The directory's word, until the region has been unpacked.
    uint32_t failures;    // Since it last loaded.
    uint32_t wish;        // Its place in the plan that is being made, if the wish there agrees.
} vxsi_note;

/// A region that has been asked for, and is in no world yet.
typedef struct vxsi_pending {
    uint32_t index;
    vxsi_resident *resident; // Held. NULL until it has come.
} vxsi_pending;

struct vxs_stream {
    vxs_allocator allocator;
    vxs_stream_source source;
    vxs_stream_options options; // With the defaults filled in.
    uint8_t *head_bytes;
    vxsi_head head;
    vxsi_store *store;     // Held.
    vxsi_partial *latest;  // Held.
    vxsi_note *notes;      // By region.
    vxsi_pending *pending; // This and `requests` have room for a batch.
    vxs_stream_request *requests;
    uint32_t pending_count, request_count;
    uint64_t own_bytes;   // Without the store's.
    vxs_stream_info info; // Those fields that only an update changes.
};

static inline uint64_t vxsi_stream_used_bytes(const vxs_stream *stream) {
    return stream->own_bytes + vxsi_store_bytes(stream->store);
}

/// The budget that it takes to keep `count` regions whose residents come to `bytes`.
static inline uint64_t vxsi_stream_cost(const vxs_stream *stream, uint32_t count, uint64_t bytes) {
    return stream->own_bytes + stream->store->own_bytes + bytes + 2 * vxsi_partial_most_bytes(count);
}

static inline uint64_t vxsi_stream_region_bytes(const vxs_stream *stream, uint32_t index) {
    return vxsi_resident_bytes(stream->notes[index].image_bytes);
}

/// Puts the source's name before the message, if `status` is a failure. Returns `status`.
vxs_status vxsi_stream_report(const vxs_stream_source *source, vxs_status status, vxs_error *error);

/// A region that is near a focus.
typedef struct vxsi_wish {
    double rank;             // The lowest is kept first.
    vxsi_resident *resident; // NULL if it is not in memory.
    uint32_t index, failures;
    bool is_wanted; // Within a radius, and not only within the margin.
    bool is_published, is_pending;
    bool is_chosen; // It has a place in the budget.
} vxsi_wish;

typedef struct vxsi_plan {
    VXSI_ARRAY(vxsi_wish) wishes;
    uint64_t needed_bytes;
    uint32_t wanted;
} vxsi_plan;

/// Finds the regions near `foci`, and chooses the nearest that fit the budget. The wishes are left in the order in
/// which to load them; release them even if this fails, with VXS_INVALID or VXS_NO_MEMORY.
vxs_status vxsi_stream_plan_make(vxs_stream *stream, const vxs_focus *foci, uint32_t count, vxsi_plan *plan,
                                 vxs_error *error);

/// The wish for the `index`th region, or NULL.
vxsi_wish *vxsi_stream_plan_find(const vxs_stream *stream, const vxsi_plan *plan, uint32_t index);

#endif
