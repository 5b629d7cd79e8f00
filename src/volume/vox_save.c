// Writing a .vox. The box round all frames is cut into tiles of 256³, and each tile is a shape with a model a frame.
#include "base/allocator.h"
#include "base/status.h"
#include "volume/vox_dictionary.h"
#include "volume/vox_file.h"

enum { SIDE = VXS_VOLUME_REGION, CHUNK_HEAD = 12, MODEL_HEAD = 2 * CHUNK_HEAD + 16, VERSION = 150 };

/// Some voxels of one frame, in one tile and one region.
typedef struct patch {
    uint64_t tile;
    uint32_t frame, order, count;
    vxs_extent box;
} patch;

typedef struct tile {
    size_t first, end; ///< Its patches.
    vxs_extent box;
} tile;

typedef struct saver {
    const vxs_volume *const *frames;
    uint32_t frame_count, frame;
    const vxs_allocator *allocator;
    vxs_writer *write;
    void *user;
    vxs_error *error;
    vxs_status status; ///< The first failure. Nothing is read or written after it.
    vxs_coord anchor;
    uint64_t voxels;
    VXSI_ARRAY(patch) patches;
    VXSI_ARRAY(tile) tiles;
    vxsi_sink tail; ///< All that follows the models.
    uint8_t dense[SIDE * SIDE * SIDE], packed[4 * SIDE * SIDE * SIDE];
} saver;

static const vxs_extent nowhere = {{INT32_MAX, INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN, INT32_MIN}};

static vxs_extent unite(vxs_extent a, vxs_extent b) {
    return (vxs_extent){{vxsi_min(a.min.x, b.min.x), vxsi_min(a.min.y, b.min.y), vxsi_min(a.min.z, b.min.z)},
                        {vxsi_max(a.max.x, b.max.x), vxsi_max(a.max.y, b.max.y), vxsi_max(a.max.z, b.max.z)}};
}

static void check_memory(saver *self, bool had_enough) {
    if (!had_enough && !self->status)
        self->status = vxsi_fail_plainly(self->error, VXS_NO_MEMORY);
}

static void check_size(saver *self, bool fits) {
    if (!fits && !self->status)
        self->status = vxsi_fail(self->error, VXS_TOO_LARGE, "this is more than a .vox can hold; save it as .vxv");
}

static void add_patch(saver *self, vxs_extent box) {
    self->status = vxs_voxels_read(self->frames[self->frame], box, self->dense, NULL, self->error);
    patch own = {.frame = self->frame, .order = (uint32_t)self->patches.count, .box = nowhere};
    const uint8_t *material = self->dense;
    for (int32_t z = box.min.z; !self->status && z < box.max.z; z++)
        for (int32_t y = box.min.y; y < box.max.y; y++)
            for (int32_t x = box.min.x; x < box.max.x; x++)
                if (*material++) {
                    own.count++;
                    own.box = unite(own.box, (vxs_extent){{x, y, z}, {x + 1, y + 1, z + 1}});
                }
    if (!own.count)
        return;
    own.tile = (uint64_t)((own.box.min.y - self->anchor.y) / VXSI_VOX_SIDE) << 40 |
               (uint64_t)((own.box.min.z - self->anchor.z) / VXSI_VOX_SIDE) << 20 |
               (uint64_t)((own.box.min.x - self->anchor.x) / VXSI_VOX_SIDE);
    check_memory(self, vxsi_array_push(self->allocator, &self->patches, own));
}

/// The next border of a region or a tile.
static int32_t next_border(int32_t at, int32_t anchor) {
    return at + vxsi_min(SIDE - (at & (SIDE - 1)), VXSI_VOX_SIDE - ((at - anchor) & (VXSI_VOX_SIDE - 1)));
}

static bool add_block(void *user, const vxs_block *block) {
    saver *self = user;
    const vxs_extent all = block->extent;
    if (block->is_uniform && !block->voxel.material)
        return true;
    vxs_extent box;
    for (box.min.z = all.min.z; box.min.z < all.max.z; box.min.z = box.max.z) {
        box.max.z = next_border(box.min.z, self->anchor.z);
        for (box.min.y = all.min.y; box.min.y < all.max.y; box.min.y = box.max.y) {
            box.max.y = next_border(box.min.y, self->anchor.y);
            for (box.min.x = all.min.x; box.min.x < all.max.x; box.min.x = box.max.x) {
                box.max.x = next_border(box.min.x, self->anchor.x);
                add_patch(self, box);
                if (self->status)
                    return false;
            }
        }
    }
    return true;
}

static int compare_patches(const void *left, const void *right) {
    const patch *a = left, *b = right;
    return a->tile != b->tile ? (a->tile > b->tile) - (a->tile < b->tile)
                              : (a->order > b->order) - (a->order < b->order);
}

static void find_patches(saver *self) {
    vxs_extent bounds = nowhere;
    for (uint32_t frame = 0; frame < self->frame_count; frame++) {
        const vxs_volume_info info = vxs_volume_get_info(self->frames[frame]);
        check_size(self, info.voxels <= INT32_MAX / 4 - self->voxels);
        self->voxels += self->status ? 0 : info.voxels;
        bounds = info.voxels ? unite(bounds, info.bounds) : bounds;
    }
    self->anchor = bounds.min;
    for (; !self->status && self->voxels && self->frame < self->frame_count; self->frame++) {
        vxs_error cause;
        const vxs_status status = vxs_volume_visit(self->frames[self->frame], NULL, add_block, self, &cause);
        if (status && !self->status)
            self->status = vxsi_fail(self->error, status, "%s", cause.message);
    }
    vxsi_array_sort(&self->patches, compare_patches);
}

/// In the file's axes.
static vxsi_vox_model model_of(vxs_extent box, uint32_t count) {
    return (vxsi_vox_model){{box.max.x - box.min.x, box.max.z - box.min.z, box.max.y - box.min.y}, count, NULL};
}

/// Also refuses what would be too much to load again.
static void find_tiles(saver *self) {
    const patch *patches = self->patches.items;
    uint64_t regions = 0;
    for (tile own = {0}; own.first < self->patches.count; own.first = own.end) {
        uint32_t count = 0;
        for (own.box = nowhere; own.end < self->patches.count && patches[own.end].tile == patches[own.first].tile;) {
            own.box = unite(own.box, patches[own.end].box);
            count += patches[own.end++].count;
        }
        const vxsi_vox_model model = model_of(own.box, count);
        regions += vxsi_vox_count_regions(&model);
        check_memory(self, vxsi_array_push(self->allocator, &self->tiles, own));
    }
    if (!self->tiles.count)
        check_memory(self, vxsi_array_push(self->allocator, &self->tiles, (tile){.box.max = {1, 1, 1}}));
    check_size(self, regions <= VXSI_VOX_MOST_REGIONS &&
                         (uint64_t)self->tiles.count * self->frame_count < VXSI_VOX_MOST_VISITS / 2);
}

static void put_numbers(vxsi_sink *sink, const int32_t *numbers, size_t count) {
    vxsi_put_bytes(sink, numbers, count * sizeof *numbers);
}

/// Returns where its content starts.
static size_t begin_chunk(vxsi_sink *sink, const char *name) {
    vxsi_put_bytes(sink, name, 4);
    vxsi_put_field(sink, 0, 8);
    return sink->bytes.count;
}

/// One without content is taken back.
static void end_chunk(vxsi_sink *sink, size_t start) {
    const uint32_t size = (uint32_t)(sink->bytes.count - start);
    if (sink->failed)
        return;
    memcpy(sink->bytes.items + start - 8, &size, sizeof size);
    sink->bytes.count -= size ? 0 : CHUNK_HEAD;
}

static void put_transform(vxsi_sink *sink, int32_t id, int32_t layer, vxs_coord shift) {
    const size_t start = begin_chunk(sink, "nTRN");
    put_numbers(sink, (const int32_t[]){id, 0, id + 1, -1, layer, 1, 1}, 7);
    vxsi_dictionary_put_pair(sink, "_t", "%d %d %d", shift.x, shift.y, shift.z);
    end_chunk(sink, start);
}

static void put_shape(saver *self, int32_t index) {
    vxsi_sink *sink = &self->tail;
    const vxs_extent box = self->tiles.items[index].box;
    const int32_t frames = (int32_t)self->frame_count;
    const vxsi_vox_model model = model_of(box, 0);
    put_transform(
        sink, 2 + 2 * index, 0,
        (vxs_coord){box.min.x + model.size[0] / 2, model.size[1] / 2 - box.max.z, box.min.y + model.size[2] / 2});
    const size_t start = begin_chunk(sink, "nSHP");
    put_numbers(sink, (const int32_t[]){3 + 2 * index, 0, frames}, 3);
    for (int32_t frame = 0; frame < frames; frame++) {
        put_numbers(sink, (const int32_t[]){index * frames + frame, frames > 1}, 2);
        if (frames > 1)
            vxsi_dictionary_put_pair(sink, "_f", "%d", frame);
    }
    end_chunk(sink, start);
}

static void put_graph(saver *self) {
    vxsi_sink *sink = &self->tail;
    const int32_t count = (int32_t)self->tiles.count;
    put_transform(sink, 0, -1, (vxs_coord){0, 0, 0});
    size_t start = begin_chunk(sink, "nGRP");
    put_numbers(sink, (const int32_t[]){1, 0, count}, 3);
    for (int32_t index = 0; index < count; index++)
        vxsi_put_field(sink, 2 + 2 * (uint64_t)index, 4);
    end_chunk(sink, start);
    for (int32_t index = 0; index < count; index++)
        put_shape(self, index);
    start = begin_chunk(sink, "LAYR");
    put_numbers(sink, (const int32_t[]){0, 0, -1}, 3);
    end_chunk(sink, start);
}

static void put_palette(vxsi_sink *sink, const vxs_palette *palette) {
    size_t start = begin_chunk(sink, "RGBA");
    for (uint32_t number = 1; number < 256; number++) {
        vxsi_put_bytes(sink, palette->swatches[number].rgba, 3);
        vxsi_put_field(sink, 255, 1);
    }
    vxsi_put_field(sink, 0, 4);
    end_chunk(sink, start);
    for (uint32_t number = 1; number < 256; number++) {
        start = begin_chunk(sink, "MATL");
        vxsi_vox_put_material(sink, number, &palette->swatches[number]);
        end_chunk(sink, start);
    }
}

static void emit(saver *self, const void *bytes, size_t size) {
    if (!self->status && !self->write(self->user, bytes, size))
        self->status = vxsi_fail(self->error, VXS_IO, "the file could not be written");
}

static void emit_head(saver *self, const char *name, const uint32_t *numbers, size_t count) {
    emit(self, name, 4);
    emit(self, numbers, count * sizeof *numbers);
}

static void emit_patch(saver *self, const patch *own, vxs_extent whole) {
    const vxs_extent box = own->box;
    self->status = vxs_voxels_read(self->frames[own->frame], box, self->dense, NULL, self->error);
    const uint8_t *material = self->dense;
    uint8_t *next = self->packed;
    for (int32_t z = box.min.z; !self->status && z < box.max.z; z++)
        for (int32_t y = box.min.y; y < box.max.y; y++)
            for (int32_t x = box.min.x; x < box.max.x; x++, material++)
                if (*material) {
                    *next++ = (uint8_t)(x - whole.min.x);
                    *next++ = (uint8_t)(whole.max.z - 1 - z);
                    *next++ = (uint8_t)(y - whole.min.y);
                    *next++ = *material;
                }
    emit(self, self->packed, (size_t)(next - self->packed));
}

static void emit_models(saver *self, const tile *own) {
    const vxsi_vox_model model = model_of(own->box, 0);
    size_t next = own->first;
    for (uint32_t frame = 0; !self->status && frame < self->frame_count; frame++) {
        uint32_t count = 0;
        size_t end = next;
        for (; end < own->end && self->patches.items[end].frame == frame; end++)
            count += self->patches.items[end].count;
        emit_head(self, "SIZE", (const uint32_t[]){sizeof model.size, 0}, 2);
        emit(self, model.size, sizeof model.size);
        emit_head(self, "XYZI", (const uint32_t[]){4 + 4 * count, 0, count}, 3);
        for (; !self->status && next < end; next++)
            emit_patch(self, &self->patches.items[next], own->box);
    }
}

static void emit_file(saver *self) {
    put_graph(self);
    put_palette(&self->tail, vxs_volume_get_palette(self->frames[0]));
    check_memory(self, !self->tail.failed);
    const uint64_t size =
        4 * self->voxels + (uint64_t)MODEL_HEAD * self->tiles.count * self->frame_count + self->tail.bytes.count;
    check_size(self, size <= INT32_MAX);
    emit_head(self, "VOX ", (const uint32_t[]){VERSION}, 1);
    emit_head(self, "MAIN", (const uint32_t[]){0, (uint32_t)size}, 2);
    for (size_t index = 0; index < self->tiles.count; index++)
        emit_models(self, &self->tiles.items[index]);
    emit(self, self->tail.bytes.items, self->tail.bytes.count);
}

vxs_status vxs_vox_save(const vxs_volume *const *frames, uint32_t frame_count, const vxs_allocator *allocator,
                        vxs_writer *write, void *user, vxs_error *error) {
    if (frame_count < 1 || frame_count > VXSI_VOX_MOST_FRAMES)
        return vxsi_fail(error, VXS_INVALID, "a .vox takes 1 to %d frames, not %u", VXSI_VOX_MOST_FRAMES, frame_count);
    vxs_allocator lent;
    if (vxsi_allocator_read(allocator, &lent, error) != VXS_OK)
        return VXS_INVALID;
    allocator = &lent;
    saver *self = vxsi_allocate_zeroed(allocator, 1, sizeof *self);
    if (!self)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    self->frames = frames;
    self->frame_count = frame_count;
    self->allocator = self->tail.allocator = allocator;
    self->write = write;
    self->user = user;
    self->error = error;
    find_patches(self);
    if (!self->status)
        find_tiles(self);
    if (!self->status)
        emit_file(self);
    const vxs_status status = self->status;
    vxsi_release(allocator, self->patches.items);
    vxsi_release(allocator, self->tiles.items);
    vxsi_release(allocator, self->tail.bytes.items);
    vxsi_release(allocator, self);
    return status;
}

uint32_t vxs_vox_get_losses(const vxs_volume *volume) {
    uint32_t losses = vxs_volume_get_info(volume).has_density ? VXS_LOSS_DENSITY : 0;
    for (uint32_t number = 1; number < 256; number++)
        if (vxs_volume_get_palette(volume)->swatches[number].name[0])
            losses |= VXS_LOSS_NAMES;
    return losses;
}
