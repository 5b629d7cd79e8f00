// Making a stream from a file's head, and what it tells of itself.
#include "world/stream.h"

#include "base/jobs.h"
#include "base/options.h"
#include "base/status.h"

#include <inttypes.h>

enum { USUAL_BATCH = 4, BATCH_LIMIT = 4096, USUAL_BUDGET = 64 << 20 };

vxs_status vxsi_stream_report(const vxs_stream_source *source, vxs_status status, vxs_error *error) {
    if (status == VXS_OK || status == VXS_PARTIAL || !error || !source->name)
        return status;
    const vxs_error cause = *error;
    return vxsi_fail(error, status, "%.500s: %.500s", source->name, cause.message);
}

static vxs_status read_options(const vxs_stream_options *given, vxs_stream_options *options, vxs_error *error) {
    const double widest_margin = 1e9;
    if (!vxsi_options_read(options, sizeof *options, given))
        return vxsi_fail(error, VXS_INVALID, "options.size must be sizeof(vxs_stream_options)");
    if (options->batch > BATCH_LIMIT)
        return vxsi_fail(error, VXS_INVALID, "a batch is at most %d regions, not %u", BATCH_LIMIT, options->batch);
    if (!(options->margin >= 0 && options->margin <= widest_margin))
        return vxsi_fail(error, VXS_INVALID, "the margin must be 0 to %g m, not %g", widest_margin, options->margin);
    options->batch = options->batch ? options->batch : USUAL_BATCH;
    options->budget_bytes = options->budget_bytes ? options->budget_bytes : USUAL_BUDGET;
    return VXS_OK;
}

static vxs_status fail_for_budget(const vxs_stream *stream, uint64_t least, vxs_error *error) {
    return vxsi_fail(error, VXS_TOO_LARGE,
                     "the budget is %" PRIu64 " bytes, and this world takes at least %" PRIu64
                     " before any region is loaded; raise it",
                     stream->options.budget_bytes, least);
}

/// Fills `bytes` from the start of the file.
static vxs_status read_start(const vxs_stream_source *source, uint8_t *bytes, size_t size, vxs_error *error) {
    if (source->read)
        return source->read(source->user, 0, bytes, size)
                   ? VXS_OK
                   : vxsi_fail(error, VXS_IO, "the head of the world file could not be read");
    memcpy(bytes, source->head, size);
    return VXS_OK;
}

static vxs_status read_head(vxs_stream *stream, vxs_error *error) {
    const vxs_stream_source *source = &stream->source;
    const uint64_t at_hand = !source->read ? source->head_size : source->file_size ? source->file_size : SIZE_MAX;
    uint8_t start[VXS_FILE_START_BYTES];
    const size_t start_size = at_hand < sizeof start ? (size_t)at_hand : sizeof start;
    uint64_t size = 0;
    vxs_status status = read_start(source, start, start_size, error);
    if (status == VXS_OK)
        status = vxs_file_get_head_size(start, start_size, &size, error);
    if (status != VXS_OK)
        return status;
    if (size > at_hand || (size_t)size != size)
        return vxsi_fail_damaged(error, "it ends within its head");
    if (size > stream->options.budget_bytes)
        return fail_for_budget(stream, size, error);
    stream->head_bytes = vxsi_allocate(&stream->allocator, (size_t)size, 1);
    if (!stream->head_bytes)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    stream->own_bytes += size;
    status = read_start(source, stream->head_bytes, (size_t)size, error);
    if (status != VXS_OK)
        return status;
    const vxsi_source head = {stream->head_bytes, (size_t)size, false};
    return vxsi_head_read(&stream->allocator, head, &stream->head, error);
}

static vxs_status check_head(const vxs_stream *stream, vxs_error *error) {
    const uint64_t file_size = stream->source.file_size;
    vxs_status status = vxsi_head_check_compression(&stream->head, error);
    return status == VXS_OK && file_size ? vxsi_head_check_file_size(&stream->head, file_size, error) : status;
}

static bool make_parts(vxs_stream *stream) {
    const vxs_allocator *allocator = &stream->allocator;
    const vxsi_head *head = &stream->head;
    const size_t batch = stream->options.batch, notes = (size_t)head->region_count + 1;
    stream->notes = vxsi_allocate_zeroed(allocator, notes, sizeof *stream->notes);
    stream->pending = vxsi_allocate(allocator, batch, sizeof *stream->pending);
    stream->requests = vxsi_allocate(allocator, batch, sizeof *stream->requests);
    stream->latest = vxsi_partial_create(stream->store, NULL, 0);
    if (!stream->notes || !stream->pending || !stream->requests || !stream->latest)
        return false;
    for (uint32_t index = 0; index < head->region_count; index++)
        stream->notes[index].image_bytes = (uint32_t)vxsi_head_entry(head, index).region.image_bytes;
    stream->own_bytes += sizeof *stream + notes * sizeof *stream->notes + head->material_count * sizeof(vxs_material) +
                         batch * (sizeof *stream->pending + sizeof *stream->requests);
    return true;
}

static vxs_status start(vxs_stream *stream, const vxs_stream_options *options, vxs_error *error) {
    if (!stream->source.read == !stream->source.head)
        return vxsi_fail(error, VXS_INVALID, "a source needs either `read` or `head`");
    vxs_status status = read_options(options, &stream->options, error);
    if (status == VXS_OK)
        status = read_head(stream, error);
    if (status == VXS_OK)
        status = check_head(stream, error);
    if (status == VXS_OK)
        status = vxsi_store_create(&stream->allocator, &stream->head, &stream->store, error);
    if (status != VXS_OK)
        return status;
    if (!make_parts(stream))
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    if (stream->options.margin == 0)
        stream->options.margin = stream->head.grid.cell * (1 << stream->head.grid.region_shift) / 2;
    const uint64_t least = vxsi_stream_cost(stream, 0, 0);
    stream->info = (vxs_stream_info){.budget_bytes = stream->options.budget_bytes, .needed_bytes = least, .worlds = 1};
    return least <= stream->options.budget_bytes ? VXS_OK : fail_for_budget(stream, least, error);
}

static void release_parts(vxs_stream *stream) {
    const vxs_allocator *allocator = &stream->allocator;
    for (uint32_t index = 0; index < stream->pending_count; index++)
        vxsi_resident_release(stream->store, stream->pending[index].resident);
    if (stream->latest)
        vxsi_world_release(&stream->latest->world);
    vxsi_store_release(stream->store);
    vxsi_release(allocator, stream->requests);
    vxsi_release(allocator, stream->pending);
    vxsi_release(allocator, stream->notes);
    vxsi_release(allocator, stream->head.materials);
    vxsi_release(allocator, stream->head_bytes);
    if (stream->source.close)
        stream->source.close(stream->source.user);
}

vxs_status vxs_stream_create(const vxs_stream_source *source, const vxs_stream_options *options,
                             const vxs_runtime *runtime, vxs_stream **stream, vxs_error *error) {
    vxs_stream made = {0};
    vxs_runtime lent;
    *stream = NULL;
    if (!source || !vxsi_options_read(&made.source, sizeof made.source, source))
        return vxsi_fail(error, VXS_INVALID, "a stream needs a source, whose size must be sizeof(vxs_stream_source)");
    vxs_status status = vxsi_runtime_read(runtime, &lent, error);
    if (status == VXS_OK) {
        made.allocator = lent.allocator;
        status = start(&made, options, error);
    }
    *stream = status == VXS_OK ? vxsi_allocate(&made.allocator, 1, sizeof made) : NULL;
    if (*stream) {
        **stream = made;
        return VXS_OK;
    }
    status = vxsi_stream_report(&made.source, status ? status : vxsi_fail_plainly(error, VXS_NO_MEMORY), error);
    release_parts(&made);
    return status;
}

void vxs_stream_destroy(vxs_stream *stream) {
    if (!stream)
        return;
    const vxs_allocator allocator = stream->allocator;
    release_parts(stream);
    vxsi_release(&allocator, stream);
}

const vxs_world *vxs_stream_get_world(const vxs_stream *stream) {
    return &stream->latest->world;
}

const vxs_stream_request *vxs_stream_get_requests(const vxs_stream *stream, uint32_t *count) {
    *count = stream->request_count;
    return stream->requests;
}

vxs_stream_info vxs_stream_get_info(const vxs_stream *stream) {
    vxs_stream_info info = stream->info;
    info.used_bytes = vxsi_stream_used_bytes(stream);
    info.held_bytes = info.used_bytes - stream->own_bytes - stream->latest->world.info.memory_bytes;
    for (const vxsi_pending *each = stream->pending; each < stream->pending + stream->pending_count; each++)
        info.held_bytes -= each->resident ? vxsi_stream_region_bytes(stream, each->index) : 0;
    return info;
}
