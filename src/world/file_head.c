#include "base/hash.h"
#include "base/status.h"
#include "base/text.h"
#include "voxspan/stream.h"
#include "world/file.h"

enum { LEAST_HEAD_BYTES = VXSI_FILE_MAGIC_BYTES + 8 + 4 + VXSI_FILE_CHECKSUM_BYTES, LEAST_MATERIAL_BYTES = 3 };

vxs_status vxsi_fail_damaged(vxs_error *error, const char *cause) {
    return vxsi_fail(error, VXS_CORRUPT, "the world file is damaged: %s; copy or bake it again", cause);
}

vxs_status vxs_file_get_head_size(const void *start, size_t size, uint64_t *head_size, vxs_error *error) {
    vxsi_source rest = {start, start ? size : 0, false}, magic = vxsi_take_part(&rest, VXSI_FILE_MAGIC_BYTES);
    *head_size = 0;
    if (magic.failed || memcmp(magic.next, VXSI_FILE_MAGIC, VXSI_FILE_MAGIC_BYTES) != 0)
        return vxsi_fail(error, VXS_CORRUPT, "this is not a voxspan world file");
    const uint64_t claimed = vxsi_take_field(&rest, 8);
    if (claimed < LEAST_HEAD_BYTES)
        return vxsi_fail_damaged(error, "it ends within its head");
    *head_size = claimed;
    return VXS_OK;
}

/// Checks the frame that every version shares, and leaves in `fields` what follows the head's size.
static vxs_status open_head(vxsi_source start, vxsi_source *fields, uint64_t *size, vxs_error *error) {
    vxs_status status = vxs_file_get_head_size(start.next, start.left, size, error);
    if (status != VXS_OK)
        return status;
    if (*size > start.left)
        return vxsi_fail_damaged(error, "it ends within its head");
    *fields = vxsi_take_part(&start, *size - VXSI_FILE_CHECKSUM_BYTES);
    if (XXH3_64bits(fields->next, fields->left) != vxsi_take_field(&start, VXSI_FILE_CHECKSUM_BYTES))
        return vxsi_fail_damaged(error, "its head fails its checksum");
    vxsi_take_part(fields, VXS_FILE_START_BYTES);
    return VXS_OK;
}

static bool take_materials(vxsi_source *fields, vxs_material *materials, uint32_t count) {
    for (uint32_t index = 0; index < count; index++) {
        uint16_t flags = (uint16_t)vxsi_take_field(fields, 2);
        const uint8_t *end = memchr(fields->next, 0, fields->left);
        if (!end || !vxsi_text_is_sound((const char *)fields->next, VXSI_NAME_LIMIT))
            return false;
        materials[index] = (vxs_material){(const char *)fields->next, flags};
        vxsi_take_part(fields, (size_t)(end - fields->next) + 1);
        if (index && strcmp(materials[index - 1].name, materials[index].name) >= 0)
            return false;
    }
    return !fields->failed;
}

/// The sum wraps, as the region's place has not been checked yet.
static int32_t take_cell(vxsi_source *fields, int32_t region, uint32_t region_shift) {
    return (int32_t)(((uint32_t)region << region_shift) + (uint32_t)vxsi_take_field(fields, 1));
}

vxsi_entry vxsi_take_entry(vxsi_source *source, uint32_t region_shift) {
    vxsi_entry entry = {0};
    vxsi_region *region = &entry.region;
    region->x = (int32_t)vxsi_take_field(source, 4);
    region->z = (int32_t)vxsi_take_field(source, 4);
    entry.codec = (uint16_t)vxsi_take_field(source, 2);
    entry.compression = (uint16_t)vxsi_take_field(source, 2);
    region->spans = (uint32_t)vxsi_take_field(source, 4);
    entry.offset = vxsi_take_field(source, 8);
    entry.stored_bytes = (uint32_t)vxsi_take_field(source, 4);
    entry.plain_bytes = (uint32_t)vxsi_take_field(source, 4);
    entry.checksum = vxsi_take_field(source, 8);
    region->hash = vxsi_take_field(source, 8);
    region->columns = (uint32_t)vxsi_take_field(source, 4);
    region->cells.min_x = take_cell(source, region->x, region_shift);
    region->cells.min_z = take_cell(source, region->z, region_shift);
    region->cells.max_x = take_cell(source, region->x, region_shift);
    region->cells.max_z = take_cell(source, region->z, region_shift);
    region->bottom = (int32_t)vxsi_take_field(source, 4);
    region->top = (int32_t)vxsi_take_field(source, 4);
    region->image_bytes = (uint32_t)vxsi_take_field(source, 4);
    return entry;
}

vxsi_entry vxsi_head_entry(const vxsi_head *head, uint32_t index) {
    vxsi_source fields = {head->directory + (size_t)index * VXSI_FILE_ENTRY_BYTES, VXSI_FILE_ENTRY_BYTES, false};
    return vxsi_take_entry(&fields, head->grid.region_shift);
}

/// A stream's queries rely on these bounds before the region has come.
static bool has_sound_bounds(const vxsi_region *region, uint32_t shift) {
    const vxsi_extent *cells = &region->cells;
    return cells->min_x <= cells->max_x && cells->max_x >> shift == region->x && cells->min_z <= cells->max_z &&
           cells->max_z >> shift == region->z && region->bottom >= -VXSI_HEIGHT_LIMIT && region->bottom < region->top &&
           region->top <= VXSI_HEIGHT_LIMIT;
}

vxs_status vxsi_entry_check(const vxsi_entry *entry, uint32_t region_shift, vxs_error *error) {
    const int32_t reach = VXSI_CELL_LIMIT >> region_shift;
    const vxsi_region *region = &entry->region;
    if (entry->codec != VXSI_CODEC_COLUMNS || entry->compression > VXSI_COMPRESSION_ZSTD)
        return vxsi_fail(error, VXS_UNSUPPORTED,
                         "the world file uses codec %u and compression %u, which need a newer voxspan", entry->codec,
                         entry->compression);
    if (region->x < -reach || region->x >= reach || region->z < -reach || region->z >= reach)
        return vxsi_fail_damaged(error, "a region lies beyond the world's reach");
    bool size_fits = entry->compression == VXSI_COMPRESSION_NONE
                         ? entry->plain_bytes == entry->stored_bytes
                         : vxsi_file_may_unpack(entry->stored_bytes, entry->plain_bytes, region->spans);
    if (!size_fits || entry->plain_bytes < VXSI_FILE_TRAILER_BYTES || region->spans - 1 >= VXSI_REGION_SPAN_LIMIT)
        return vxsi_fail_damaged(error, "a region claims a size that it cannot have");
    if (!has_sound_bounds(region, region_shift))
        return vxsi_fail_damaged(error, "a region claims bounds that it cannot have");
    return VXS_OK;
}

/// The regions must follow each other without a gap, so that a checksum covers every byte.
static vxs_status read_directory(vxsi_head *head, uint64_t offset, vxs_error *error) {
    vxs_region before = {0, INT32_MIN};
    uint64_t images = 0;
    for (uint32_t index = 0; index < head->region_count; index++) {
        const vxsi_entry entry = vxsi_head_entry(head, index);
        const vxs_region place = {entry.region.x, entry.region.z};
        vxs_status status = vxsi_entry_check(&entry, head->grid.region_shift, error);
        if (status != VXS_OK)
            return status;
        if (place.z < before.z || (place.z == before.z && place.x <= before.x) || entry.offset != offset)
            return vxsi_fail_damaged(error, "its regions are out of order");
        head->is_compressed |= entry.compression != VXSI_COMPRESSION_NONE;
        offset += entry.stored_bytes;
        images += vxsi_file_slot_bytes(entry.region.image_bytes);
        before = place;
    }
    head->regions_end = offset;
    head->file_size = head->layout ? vxsi_file_align(offset) + images : offset;
    return VXS_OK;
}

static vxs_status read_frame(vxsi_source *fields, vxsi_head *head, vxs_error *error) {
    const uint32_t version = (uint32_t)vxsi_take_field(fields, 4);
    if (version != VXSI_FILE_VERSION)
        return vxsi_fail(error, VXS_UNSUPPORTED,
                         "the world file is of version %u, and this voxspan reads %d; update it, or bake again",
                         version, VXSI_FILE_VERSION);
    uint32_t region = (uint32_t)vxsi_take_field(fields, 4);
    double cell = vxsi_take_real(fields), height_step = vxsi_take_real(fields);
    if (vxsi_grid_make(cell, height_step, region, (uint32_t)vxsi_take_field(fields, 4), &head->grid, NULL) != VXS_OK)
        return vxsi_fail_damaged(error, "its grid is out of range");
    head->material_count = (uint32_t)vxsi_take_field(fields, 4);
    head->region_count = (uint32_t)vxsi_take_field(fields, 4);
    head->layout = (uint32_t)vxsi_take_field(fields, 4);
    if (head->material_count - 1 >= VXSI_MATERIAL_LIMIT || head->material_count > fields->left / LEAST_MATERIAL_BYTES)
        return vxsi_fail_damaged(error, "its count of materials is out of range");
    if (head->region_count > VXSI_TABLE_LIMIT)
        return vxsi_fail_damaged(error, "its count of regions is out of range");
    return VXS_OK;
}

vxs_status vxsi_head_read(const vxs_allocator *allocator, vxsi_source start, vxsi_head *head, vxs_error *error) {
    *head = (vxsi_head){0};
    vxsi_source fields = {0};
    uint64_t size = 0;
    vxs_status status = open_head(start, &fields, &size, error);
    if (status == VXS_OK)
        status = read_frame(&fields, head, error);
    if (status != VXS_OK)
        return status;
    head->materials = vxsi_allocate(allocator, head->material_count, sizeof *head->materials);
    if (!head->materials)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    if (!take_materials(&fields, head->materials, head->material_count))
        return vxsi_fail_damaged(error, "its materials' names are too long, not UTF-8 or out of order");
    head->annex = vxsi_take_part(&fields, vxsi_take_field(&fields, 4));
    if (fields.failed || fields.left != (uint64_t)head->region_count * VXSI_FILE_ENTRY_BYTES)
        return vxsi_fail_damaged(error, "its directory does not match its count of regions");
    head->directory = fields.next;
    return read_directory(head, size, error);
}

vxs_status vxsi_head_make_world(const vxs_allocator *allocator, const vxsi_head *head, uint32_t region_count,
                                vxs_world **world, vxs_error *error) {
    *world = vxsi_world_create(allocator, &head->grid, head->materials, head->material_count, region_count);
    const vxs_status status = *world ? vxsi_world_attach(*world, head->annex) : VXS_NO_MEMORY;
    if (status == VXS_OK)
        return VXS_OK;
    vxs_world_destroy(*world);
    *world = NULL;
    return status == VXS_CORRUPT ? vxsi_fail_damaged(error, "its zones, links or landmarks are not valid")
                                 : vxsi_fail_plainly(error, status);
}

vxs_status vxsi_head_check_file_size(const vxsi_head *head, uint64_t size, vxs_error *error) {
    if (size == head->file_size)
        return VXS_OK;
    return vxsi_fail_damaged(error, size < head->file_size ? "it is cut short" : "it goes on past its last region");
}

vxs_status vxsi_head_check_compression(const vxsi_head *head, vxs_error *error) {
    if (!head->is_compressed || vxsi_zstd_can_unpack())
        return VXS_OK;
    return vxsi_fail(error, VXS_UNSUPPORTED,
                     "the world file is compressed, and this build has no zstd; save the world uncompressed");
}
