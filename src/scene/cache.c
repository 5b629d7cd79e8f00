// A baker's plots as a file, whose frame is in docs/format.md. Each plot's result is left to the world's own file.
#include "base/hash.h"
#include "base/status.h"
#include "scene/baker.h"
#include "world/places.h"

#define MAGIC "\x89VXSB\r\n\x1A"

/// METHOD must rise whenever a scene bakes to other bytes or notes than before.
enum { MAGIC_BYTES = 8, VERSION = 1, METHOD = 1, CHECKSUM_BYTES = 8, LEAST_PLOT_BYTES = 48 };

static uint64_t release_hash(void) {
    const uint32_t numbers[] = {METHOD, VXSI_FILE_VERSION, VXSI_IMAGE_LAYOUT, vxsi_zstd_version()};
    return XXH3_64bits_withSeed(VXS_VERSION, sizeof VXS_VERSION, XXH3_64bits(numbers, sizeof numbers));
}

static void put_list(vxsi_sink *sink, const void *items, size_t count, size_t item_size) {
    vxsi_put_count(sink, (uint32_t)count);
    vxsi_put_bytes(sink, items, count * item_size);
}

#define PUT_ARRAY(sink, array) put_list(sink, (array)->items, (array)->count, sizeof *(array)->items)

static void put_plot(vxsi_sink *sink, const vxsi_plot *plot, uint32_t shift) {
    const vxsi_stored *result = vxsi_plot_result(plot);
    const uint64_t words[] = {
        vxsi_place(plot->place.x, plot->place.z),      plot->input, plot->numbering, plot->surroundings, plot->verdict,
        result->bytes ? result->entry.checksum | 1 : 0};
    vxsi_put_bytes(sink, words, sizeof words);
    if (plot->verdict) {
        vxsi_put_entry(sink, &plot->raw.entry, shift);
        vxsi_put_bytes(sink, plot->raw.bytes, plot->raw.entry.stored_bytes);
    }
    vxsi_put_count(sink, plot->hollows.crossing);
    vxsi_put_count(sink, plot->hollows.sides);
    PUT_ARRAY(sink, &plot->hollows.list);
    for (uint32_t way = 0; way < VXSI_WAYS; way++)
        PUT_ARRAY(sink, &plot->hollows.seams[way]);
    PUT_ARRAY(sink, &plot->warnings);
    PUT_ARRAY(sink, &plot->touches);
}

vxs_status vxs_baker_save_cache(const vxs_baker *baker, vxs_writer *write, void *user, vxs_error *error) {
    if (!write)
        return vxsi_fail(error, VXS_INVALID, "saving needs a writer");
    if (!baker->has_result)
        return vxsi_baker_fail(error, VXS_INVALID);
    vxsi_sink sink = {.allocator = &baker->allocator};
    XXH3_state_t checksum;
    XXH3_64bits_reset(&checksum);
    vxsi_put_bytes(&sink, MAGIC, MAGIC_BYTES);
    vxsi_put_field(&sink, VERSION, 4);
    vxsi_put_field(&sink, release_hash(), 8);
    vxsi_put_field(&sink, baker->frame->view.grid.region_shift, 4);
    vxsi_put_field(&sink, baker->plots.count, 4);
    bool is_written = true;
    for (size_t index = 0; index <= baker->plots.count && is_written && !sink.failed; index++) {
        if (index < baker->plots.count)
            put_plot(&sink, &baker->plots.items[index], baker->frame->view.grid.region_shift);
        XXH3_64bits_update(&checksum, sink.bytes.items, sink.bytes.count);
        if (index == baker->plots.count)
            vxsi_put_field(&sink, XXH3_64bits_digest(&checksum), CHECKSUM_BYTES);
        is_written = sink.failed || write(user, sink.bytes.items, sink.bytes.count);
        sink.bytes.count = 0;
    }
    vxsi_release(&baker->allocator, sink.bytes.items);
    return is_written && !sink.failed ? VXS_OK : vxsi_fail_plainly(error, sink.failed ? VXS_NO_MEMORY : VXS_IO);
}

typedef struct reader {
    const vxs_allocator *allocator;
    vxsi_source source;
    bool lacks_memory;
    const uint8_t *world;
    vxsi_head head;
    uint32_t next_entry;
} reader;

static void *keep_copy(reader *self, const void *bytes, size_t size) {
    void *copy = size ? vxsi_allocate(self->allocator, size, 1) : NULL;
    self->lacks_memory |= size && !copy;
    return copy ? memcpy(copy, bytes, size) : NULL;
}

static void *take_list(reader *self, size_t item_size, size_t *count, size_t *capacity) {
    const vxsi_source part = vxsi_take_part(&self->source, (uint64_t)vxsi_take_count(&self->source) * item_size);
    void *items = keep_copy(self, part.next, part.left);
    *count = *capacity = items ? part.left / item_size : 0;
    return items;
}

#define TAKE_ARRAY(self, array)                                                                                        \
    ((array)->items = take_list(self, sizeof *(array)->items, &(array)->count, &(array)->capacity))

static void take_findings(reader *self, vxsi_findings *findings) {
    TAKE_ARRAY(self, findings);
    for (size_t index = 0; index < findings->count; index++)
        self->source.failed |= !vxsi_finding_is_sound(&findings->items[index]);
}

static void take_raw(reader *self, vxsi_plot *plot) {
    const vxsi_entry entry = plot->raw.entry = vxsi_take_entry(&self->source, self->head.grid.region_shift);
    const vxsi_source bytes = vxsi_take_part(&self->source, entry.stored_bytes);
    self->source.failed |= vxsi_entry_check(&entry, self->head.grid.region_shift, NULL) != VXS_OK ||
                           !entry.stored_bytes || entry.region.x != plot->place.x || entry.region.z != plot->place.z;
    plot->raw.bytes = keep_copy(self, bytes.next, bytes.left);
}

/// False if the world's file lacks those very bytes.
static bool fetch_result(reader *self, vxsi_plot *plot, uint64_t checksum) {
    for (; self->next_entry < self->head.region_count; self->next_entry++) {
        const vxsi_entry entry = vxsi_head_entry(&self->head, self->next_entry);
        const int order = vxsi_places_compare(&(vxs_region){entry.region.x, entry.region.z}, &plot->place);
        if (order < 0)
            continue;
        const uint8_t *bytes = self->world + entry.offset;
        if (order > 0 || (entry.checksum | 1) != checksum || XXH3_64bits(bytes, entry.stored_bytes) != entry.checksum)
            return false;
        *(plot->verdict ? &plot->filled : &plot->raw) =
            (vxsi_stored){entry, keep_copy(self, bytes, entry.stored_bytes)};
        return true;
    }
    return false;
}

static void take_plot(reader *self, vxsi_plot *plot) {
    vxsi_source *source = &self->source;
    *plot = (vxsi_plot){.place.x = (int32_t)vxsi_take_field(source, 4)};
    plot->place.z = (int32_t)vxsi_take_field(source, 4);
    uint64_t checksum, *const words[] = {&plot->input, &plot->numbering, &plot->surroundings, &plot->verdict,
                                         &checksum};
    for (size_t index = 0; index < sizeof words / sizeof *words; index++)
        *words[index] = vxsi_take_field(source, 8);
    if (plot->verdict)
        take_raw(self, plot);
    plot->hollows.crossing = vxsi_take_count(source);
    plot->hollows.sides = vxsi_take_count(source);
    take_findings(self, &plot->hollows.list);
    for (uint32_t way = 0; way < VXSI_WAYS; way++)
        TAKE_ARRAY(self, &plot->hollows.seams[way]);
    take_findings(self, &plot->warnings);
    TAKE_ARRAY(self, &plot->touches);
    source->failed |= plot->hollows.crossing > plot->hollows.list.count ||
                      (!checksum && (plot->verdict || plot->hollows.list.count)) ||
                      vxsi_abs64(plot->place.x) > VXSI_CELL_LIMIT || vxsi_abs64(plot->place.z) > VXSI_CELL_LIMIT;
    if (!source->failed && checksum && !fetch_result(self, plot, checksum))
        vxsi_plot_release(self->allocator, plot);
}

static vxs_status take_plots(reader *self, vxs_baker *baker) {
    const bool is_of_world = vxsi_take_field(&self->source, 4) == self->head.grid.region_shift;
    const uint32_t count = (uint32_t)vxsi_take_field(&self->source, 4);
    if (!is_of_world || count > self->source.left / LEAST_PLOT_BYTES)
        return VXS_CORRUPT;
    if (!vxsi_array_reserve(self->allocator, &baker->plots, count))
        return VXS_NO_MEMORY;
    while (baker->plots.count < count) {
        vxsi_plot *plot = &baker->plots.items[baker->plots.count++];
        take_plot(self, plot);
        if (self->lacks_memory)
            return VXS_NO_MEMORY;
        if (self->source.failed || (baker->plots.count > 1 && vxsi_places_compare(plot - 1, plot) >= 0))
            return VXS_CORRUPT;
    }
    baker->frame =
        vxsi_world_create(self->allocator, &self->head.grid, self->head.materials, self->head.material_count, 0);
    return !baker->frame ? VXS_NO_MEMORY : vxsi_source_is_spent(&self->source) ? VXS_OK : VXS_CORRUPT;
}

static vxs_status open_cache(vxsi_source whole, vxsi_source *fields, vxs_error *error) {
    if (whole.left < MAGIC_BYTES + CHECKSUM_BYTES || memcmp(whole.next, MAGIC, MAGIC_BYTES) != 0)
        return vxsi_fail(error, VXS_CORRUPT, "this is not the cache of a bake");
    *fields = vxsi_take_part(&whole, whole.left - CHECKSUM_BYTES);
    if (XXH3_64bits(fields->next, fields->left) != vxsi_take_field(&whole, CHECKSUM_BYTES))
        return vxsi_baker_fail(error, VXS_CORRUPT);
    vxsi_take_part(fields, MAGIC_BYTES);
    if (vxsi_take_field(fields, 4) != VERSION || vxsi_take_field(fields, 8) != release_hash())
        return vxsi_fail(error, VXS_UNSUPPORTED, "the bake's cache is from another release of voxspan or zstd");
    return VXS_OK;
}

vxs_status vxs_baker_load_cache(vxs_baker *baker, const void *cache, size_t cache_size, const void *world,
                                size_t world_size, vxs_error *error) {
    reader self = {.allocator = &baker->allocator, .world = world};
    vxsi_baker_forget(baker);
    vxs_status status = open_cache((vxsi_source){cache, cache ? cache_size : 0, false}, &self.source, error);
    if (status == VXS_OK)
        status = vxsi_head_read(self.allocator, (vxsi_source){world, world_size, false}, &self.head, error);
    if (status == VXS_OK)
        status = vxsi_head_check_file_size(&self.head, world_size, error);
    if (status == VXS_OK) {
        status = take_plots(&self, baker);
        if (status != VXS_OK) {
            vxsi_baker_forget(baker);
            vxsi_baker_fail(error, status);
        }
    }
    vxsi_release(self.allocator, self.head.materials);
    return status;
}
