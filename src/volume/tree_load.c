// Nothing in a file is trusted: each node is made anew, as an edit would make it.
#include "volume/tree_file.h"

enum { LONGEST_SEARCH = 64 }; // Only hashes that were chosen to collide crowd a bucket so.

typedef struct loading {
    vxs_volume *volume;
    vxs_error *error;
    vxsi_source file, records;
    vxsi_bytes plain;
    vxsi_zstd zstd;
    uint64_t checksum;
    VXSI_ARRAY(vxsi_child) nodes; // Held.
    vxsi_leaf_draft draft;
} loading;

static vxs_status refuse(const loading *work, const char *why) {
    return vxsi_fail(work->error, VXS_CORRUPT, "the volume's file is damaged: %s", why);
}

static vxs_status open_chunk(loading *work) {
    vxsi_source *file = &work->file;
    const uint8_t *start = file->next;
    const uint32_t plain_size = (uint32_t)vxsi_take_field(file, 4), stored_size = (uint32_t)vxsi_take_field(file, 4);
    work->records = vxsi_take_part(file, stored_size);
    vxsi_take_part(file, vxsi_volume_chunk_padding(plain_size, stored_size));
    const size_t size = (size_t)(file->next - start);
    const uint64_t claimed = vxsi_take_field(file, sizeof claimed);
    if (file->failed)
        return refuse(work, "it is cut short");
    work->checksum = XXH3_64bits_withSeed(start, size, work->checksum);
    if (work->checksum != claimed)
        return refuse(work, "a checksum is wrong");
    if (plain_size > VXSI_VOLUME_CHUNK_MOST || stored_size > plain_size)
        return refuse(work, "a chunk is too large");
    if (stored_size == plain_size)
        return VXS_OK;
    if (!vxsi_zstd_can_unpack())
        return vxsi_fail(work->error, VXS_UNSUPPORTED, "the volume's file is compressed, and this build has no zstd");
    work->plain.count = 0;
    if (!vxsi_array_reserve(&work->volume->family->allocator, &work->plain, plain_size))
        return vxsi_fail_plainly(work->error, VXS_NO_MEMORY);
    work->plain.count = plain_size;
    const vxs_status status = vxsi_zstd_unpack(&work->zstd, work->records, &work->plain);
    work->records = (vxsi_source){work->plain.items, plain_size, false};
    return status == VXS_CORRUPT ? refuse(work, "a chunk does not unpack") : vxsi_tree_report(work->error, status);
}

static bool take_swatch(vxsi_source *source, vxs_swatch *swatch) {
    const char *name = vxsi_take_name(source);
    float looks[3];
    const vxsi_source rest = vxsi_take_part(source, sizeof swatch->rgba + sizeof looks);
    if (source->failed || !name || strlen(name) >= sizeof swatch->name)
        return false;
    memcpy(looks, rest.next + sizeof swatch->rgba, sizeof looks);
    *swatch = (vxs_swatch){.roughness = looks[0], .metalness = looks[1], .emission = looks[2]};
    memcpy(swatch->name, name, strlen(name) + 1);
    memcpy(swatch->rgba, rest.next, sizeof swatch->rgba);
    return true;
}

static vxs_status load_palette(loading *work) {
    const vxs_allocator *allocator = &work->volume->family->allocator;
    vxs_palette *palette = vxsi_allocate_zeroed(allocator, 1, sizeof *palette);
    if (!palette)
        return vxsi_fail_plainly(work->error, VXS_NO_MEMORY);
    bool is_whole = true;
    for (uint32_t material = 1; material < VXSI_MATERIALS && is_whole; material++)
        is_whole = take_swatch(&work->records, &palette->swatches[material]);
    const vxs_status status = is_whole ? vxs_volume_set_palette(work->volume, palette, NULL) : VXS_INVALID;
    vxsi_release(allocator, palette);
    return status == VXS_INVALID ? refuse(work, "its palette is not valid") : vxsi_tree_report(work->error, status);
}

// A record that is not valid is VXS_INVALID here, as VXS_CORRUPT is the pager's.

static vxs_status take_brick(loading *work, uint32_t brick) {
    vxsi_source *records = &work->records;
    const uint64_t is_mixed = vxsi_take_field(records, 1);
    if (!is_mixed) {
        vxsi_leaf_draft_fill_brick(&work->draft, brick, (uint32_t)vxsi_take_field(records, 1));
        return records->failed ? VXS_INVALID : VXS_OK;
    }
    if (!vxsi_leaf_draft_open_brick(&work->draft, brick))
        return VXS_NO_MEMORY;
    for (uint32_t clump = 0; clump < 8; clump++) {
        const bool is_uniform = records->left >= 2 && records->next[0] == 0;
        const uint32_t size = is_uniform ? 2 : vxsi_record_check(records->next, records->left);
        if (!size || is_mixed != 1)
            return VXS_INVALID;
        vxsi_leaf_draft_set_record(&work->draft, clump, vxsi_take_part(records, size).next);
    }
    vxsi_leaf_draft_close_brick(&work->draft);
    return VXS_OK;
}

static vxs_status take_leaf(loading *work, vxsi_child *made) {
    vxs_status status = vxsi_leaf_draft_open(&work->draft, 0);
    for (uint32_t brick = 0; brick < VXSI_BRICKS && status == VXS_OK; brick++)
        status = take_brick(work, brick);
    return status == VXS_OK ? vxsi_leaf_draft_close(&work->draft, made) : status;
}

/// Eight blocks of one height, which are held if it returns true.
static bool take_parts(loading *work, uint32_t height, vxsi_child *parts) {
    for (uint32_t octant = 0; octant < 8; octant++) {
        const uint32_t name = vxsi_take_count(&work->records);
        if (name >= VXSI_MATERIALS + work->nodes.count || work->records.failed)
            return false;
        parts[octant] =
            name < VXSI_MATERIALS ? name : work->nodes.items[work->nodes.count - 1 - (name - VXSI_MATERIALS)];
        if (!vxsi_child_is_uniform(parts[octant]) && vxsi_child_node(parts[octant])->height != height)
            return false;
    }
    for (uint32_t octant = 0; octant < 8; octant++)
        vxsi_child_hold(parts[octant]);
    return true;
}

static vxs_status load_node(loading *work, uint32_t height) {
    vxsi_family *family = work->volume->family;
    if (!vxsi_array_reserve(&family->allocator, &work->nodes, work->nodes.count + 1))
        return vxsi_fail_plainly(work->error, VXS_NO_MEMORY);
    vxsi_child parts[8], *made = &work->nodes.items[work->nodes.count];
    vxs_status status = VXS_INVALID;
    if (height == 0)
        status = take_leaf(work, made);
    else if (height <= VXSI_TREE_HEIGHT && take_parts(work, height - 1, parts))
        status = vxsi_branch_make(family, parts, height, made);
    work->nodes.count += status == VXS_OK;
    if (status == VXS_INVALID || family->longest_search > LONGEST_SEARCH)
        return refuse(work, "a block is not valid");
    return vxsi_tree_report(work->error, status);
}

static vxs_status load_root(loading *work) {
    vxsi_root root = {.height = (uint32_t)vxsi_take_field(&work->records, 1)};
    if (root.height > VXSI_TREE_HEIGHT || !take_parts(work, root.height, root.octants))
        return refuse(work, "its root is not valid");
    vxsi_root_install(work->volume, root);
    return work->records.left || work->file.left ? refuse(work, "more bytes follow its end") : VXS_OK;
}

static vxs_status load_all(loading *work) {
    const vxsi_source magic = vxsi_take_part(&work->file, VXSI_VOLUME_MAGIC_BYTES);
    if (magic.failed || memcmp(magic.next, VXSI_VOLUME_MAGIC, VXSI_VOLUME_MAGIC_BYTES) != 0)
        return vxsi_fail(work->error, VXS_CORRUPT, "it is not a voxspan volume");
    const uint32_t version = (uint32_t)vxsi_take_field(&work->file, 4);
    if (!work->file.failed && version != VXSI_VOLUME_VERSION)
        return vxsi_fail(work->error, VXS_UNSUPPORTED, "the volume's file is of version %u, and this build reads %d",
                         version, VXSI_VOLUME_VERSION);
    work->checksum = version;
    vxs_status status = open_chunk(work);
    if (status == VXS_OK)
        status = load_palette(work);
    while (status == VXS_OK) {
        if (work->records.left == 0) {
            status = open_chunk(work);
            continue;
        }
        const uint32_t tag = (uint32_t)vxsi_take_field(&work->records, 1);
        if (tag == VXSI_VOLUME_ROOT_TAG)
            return load_root(work);
        status = load_node(work, tag);
    }
    return status;
}

vxs_status vxs_volume_load(const void *bytes, size_t size, const vxs_volume_options *options, vxs_volume **volume,
                           vxs_error *error) {
    vxs_status status = vxs_volume_create(options, volume, error);
    if (status != VXS_OK)
        return status;
    vxsi_family *family = (*volume)->family;
    loading work = {
        .volume = *volume, .error = error, .file = {bytes, size, false}, .draft = {.family = family, .may_fold = true}};
    status = load_all(&work);
    while (work.nodes.count)
        vxsi_child_drop(family, work.nodes.items[--work.nodes.count]);
    vxsi_release(&family->allocator, work.nodes.items);
    vxsi_release(&family->allocator, work.plain.items);
    vxsi_leaf_draft_release(&work.draft);
    vxsi_zstd_release(&work.zstd);
    if (status != VXS_OK) {
        vxs_volume_destroy(*volume);
        *volume = NULL;
    }
    return status;
}
