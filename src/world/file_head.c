#include "base/hash.h"
#include "base/status.h"
#include "world/file.h"
#include "world/file_zstd.h"

enum { LEAST_HEAD_BYTES = VXSI_FILE_MAGIC_BYTES + 8 + 4 + VXSI_FILE_CHECKSUM_BYTES, LEAST_MATERIAL_BYTES = 3 };

static vxs_status damaged(vxs_error *error, const char *cause) {
    return vxsi_fail(error, VXS_CORRUPT, "the world file is damaged: %s; copy or bake it again", cause);
}

/// Checks the frame that every version shares, and leaves in `fields` what follows the version.
static vxs_status open_head(vxsi_source file, vxsi_source *fields, uint64_t *size, vxs_error *error) {
    vxsi_source rest = file, magic = vxsi_take_part(&rest, VXSI_FILE_MAGIC_BYTES);
    if (magic.failed || memcmp(magic.next, VXSI_FILE_MAGIC, VXSI_FILE_MAGIC_BYTES) != 0)
        return vxsi_fail(error, VXS_CORRUPT, "this is not a voxspan world file");
    *size = vxsi_take_field(&rest, 8);
    if (*size < LEAST_HEAD_BYTES || *size > file.left)
        return damaged(error, "it ends within its head");
    vxsi_source head = vxsi_take_part(&file, *size - VXSI_FILE_CHECKSUM_BYTES);
    if (XXH3_64bits(head.next, head.left) != vxsi_take_field(&file, VXSI_FILE_CHECKSUM_BYTES))
        return damaged(error, "its head fails its checksum");
    vxsi_take_part(&head, VXSI_FILE_MAGIC_BYTES + 8);
    uint32_t version = (uint32_t)vxsi_take_field(&head, 4);
    if (version != VXSI_FILE_VERSION)
        return vxsi_fail(error, VXS_UNSUPPORTED,
                         "the world file is of version %u, and this voxspan reads version %d; update it, or bake again",
                         version, VXSI_FILE_VERSION);
    *fields = head;
    return VXS_OK;
}

static double take_double(vxsi_source *fields) {
    uint64_t bits = vxsi_take_field(fields, 8);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static bool take_materials(vxsi_source *fields, vxs_material *materials, uint32_t count) {
    for (uint32_t index = 0; index < count; index++) {
        uint16_t flags = (uint16_t)vxsi_take_field(fields, 2);
        const uint8_t *end = memchr(fields->next, 0, fields->left);
        if (!end || end - fields->next > VXSI_MATERIAL_NAME_LIMIT)
            return false;
        materials[index] = (vxs_material){(const char *)fields->next, flags};
        vxsi_take_part(fields, (size_t)(end - fields->next) + 1);
        if (index && strcmp(materials[index - 1].name, materials[index].name) >= 0)
            return false;
    }
    return !fields->failed;
}

vxsi_entry vxsi_head_entry(const vxsi_head *head, uint32_t index) {
    vxsi_source fields = {head->directory + (size_t)index * VXSI_FILE_ENTRY_BYTES, VXSI_FILE_ENTRY_BYTES, false};
    vxsi_entry entry;
    entry.x = (int32_t)vxsi_take_field(&fields, 4);
    entry.z = (int32_t)vxsi_take_field(&fields, 4);
    entry.codec = (uint16_t)vxsi_take_field(&fields, 2);
    entry.compression = (uint16_t)vxsi_take_field(&fields, 2);
    entry.spans = (uint32_t)vxsi_take_field(&fields, 4);
    entry.offset = vxsi_take_field(&fields, 8);
    entry.stored_bytes = (uint32_t)vxsi_take_field(&fields, 4);
    entry.plain_bytes = (uint32_t)vxsi_take_field(&fields, 4);
    entry.checksum = vxsi_take_field(&fields, 8);
    return entry;
}

static vxs_status check_entry(const vxsi_entry *entry, const vxsi_grid *grid, vxs_error *error) {
    const int32_t reach = VXSI_CELL_LIMIT >> grid->region_shift;
    if (entry->codec != VXSI_CODEC_COLUMNS || entry->compression > VXSI_COMPRESSION_ZSTD)
        return vxsi_fail(error, VXS_UNSUPPORTED,
                         "the world file uses codec %u and compression %u, which need a newer voxspan", entry->codec,
                         entry->compression);
    if (entry->compression == VXSI_COMPRESSION_ZSTD && !vxsi_zstd_is_present())
        return vxsi_fail(error, VXS_UNSUPPORTED,
                         "the world file is compressed, and this build has no zstd; save the world uncompressed");
    if (entry->x < -reach || entry->x >= reach || entry->z < -reach || entry->z >= reach)
        return damaged(error, "a region lies beyond the world's reach");
    bool size_fits = entry->compression == VXSI_COMPRESSION_NONE
                         ? entry->plain_bytes == entry->stored_bytes
                         : entry->plain_bytes <= vxsi_file_unpacked_limit(entry->stored_bytes);
    if (!size_fits || entry->plain_bytes < VXSI_FILE_TRAILER_BYTES || entry->spans - 1 >= VXSI_REGION_SPAN_LIMIT)
        return damaged(error, "a region claims a size that it cannot have");
    return VXS_OK;
}

/// The regions must fill the rest of the file, so that a checksum covers every byte.
static vxs_status check_directory(const vxsi_head *head, uint64_t offset, uint64_t file_size, vxs_error *error) {
    vxsi_entry before = {.z = INT32_MIN};
    for (uint32_t index = 0; index < head->region_count; index++) {
        vxsi_entry entry = vxsi_head_entry(head, index);
        vxs_status status = check_entry(&entry, &head->grid, error);
        if (status != VXS_OK)
            return status;
        if (entry.z < before.z || (entry.z == before.z && entry.x <= before.x) || entry.offset != offset)
            return damaged(error, "its regions are out of order");
        offset += entry.stored_bytes;
        before = entry;
    }
    if (offset != file_size)
        return damaged(error, offset > file_size ? "it is cut short" : "it goes on past its last region");
    return VXS_OK;
}

vxs_status vxsi_head_read(const vxs_allocator *allocator, vxsi_source file, vxsi_head *head, vxs_error *error) {
    *head = (vxsi_head){0};
    vxsi_source fields = {0};
    uint64_t size = 0;
    vxs_status status = open_head(file, &fields, &size, error);
    if (status != VXS_OK)
        return status;
    uint32_t region = (uint32_t)vxsi_take_field(&fields, 4);
    double cell = take_double(&fields), height_step = take_double(&fields);
    if (vxsi_grid_make(cell, height_step, region, &head->grid, NULL) != VXS_OK)
        return damaged(error, "its grid is out of range");
    head->material_count = (uint32_t)vxsi_take_field(&fields, 4);
    head->region_count = (uint32_t)vxsi_take_field(&fields, 4);
    if (head->material_count - 1 >= VXSI_MATERIAL_LIMIT || head->material_count > fields.left / LEAST_MATERIAL_BYTES)
        return damaged(error, "its count of materials is out of range");
    head->materials = vxsi_allocate(allocator, head->material_count, sizeof *head->materials);
    if (!head->materials)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    if (!take_materials(&fields, head->materials, head->material_count))
        return damaged(error, "its materials' names are too long or out of order");
    if (fields.left != (uint64_t)head->region_count * VXSI_FILE_ENTRY_BYTES)
        return damaged(error, "its directory does not match its count of regions");
    head->directory = fields.next;
    return check_directory(head, size, file.left, error);
}
