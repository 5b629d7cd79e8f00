// The chunks of a .vox, its models and its colours.
#include "base/status.h"
#include "volume/vox_file.h"

static vxs_status take_size(vxsi_vox_file *file, vxsi_source *content) {
    vxsi_vox_model model = {0};
    for (int axis = 0; axis < 3; axis++) {
        model.size[axis] = (int32_t)vxsi_take_field(content, 4);
        content->failed |= model.size[axis] < 0;
    }
    content->failed |= file->has_size;
    file->has_size = true;
    return vxsi_array_push(file->allocator, &file->models, model) ? VXS_OK
                                                                  : vxsi_fail_plainly(file->error, VXS_NO_MEMORY);
}

static vxs_status take_voxels(vxsi_vox_file *file, vxsi_source *content) {
    const uint64_t count = vxsi_take_field(content, 4);
    const uint8_t *voxels = vxsi_take_part(content, 4 * count).next;
    content->failed |= !file->has_size;
    if (content->failed)
        return VXS_OK;
    vxsi_vox_model *model = &file->models.items[file->models.count - 1];
    for (const uint8_t *voxel = voxels; voxel < content->next; voxel += 4)
        if (voxel[0] >= model->size[0] || voxel[1] >= model->size[1] || voxel[2] >= model->size[2])
            return vxsi_fail(file->error, VXS_CORRUPT, "the file is damaged: a voxel lies outside model %zu",
                             file->models.count - 1);
    model->count = (uint32_t)count;
    model->voxels = voxels;
    file->has_size = false;
    return VXS_OK;
}

static vxs_status take_colours(vxsi_vox_file *file, vxsi_source *content) {
    const vxsi_source colours = vxsi_take_part(content, (uint64_t)4 * 255);
    for (size_t index = 0; !colours.failed && index < 255; index++)
        memcpy(file->palette.swatches[index + 1].rgba, colours.next + 4 * index, 4);
    return VXS_OK;
}

/// It lists the stored colours in the editor's order. No voxel's look depends on it, so a senseless one is passed over.
static vxs_status take_order(vxsi_vox_file *file, vxsi_source *content) {
    uint8_t numbers[256] = {0};
    const size_t width = content->left >= 1024 ? 4 : 1; // As specified, and as the editor writes it.
    for (uint32_t number = 1; number <= 255; number++) {
        const uint64_t stored = vxsi_take_field(content, width);
        if (stored < 1 || stored > 255 || numbers[stored])
            return VXS_OK;
        numbers[stored] = (uint8_t)number;
    }
    memcpy(file->numbers, numbers, sizeof numbers);
    return VXS_OK;
}

static vxs_status take_frame_count(vxsi_vox_file *file, vxsi_source *content) {
    (void)file; // The models themselves tell.
    (void)vxsi_take_field(content, 4);
    return VXS_OK;
}

static vxs_status refuse_teardown(vxsi_vox_file *file, vxsi_source *content) {
    (void)content;
    return vxsi_fail(file->error, VXS_UNSUPPORTED,
                     "its models are compressed in Teardown's own way; use the .vox that it was made from");
}

static const struct {
    char name[5];
    vxs_status (*take)(vxsi_vox_file *file, vxsi_source *content);
} readers[] = {
    {"SIZE", take_size},
    {"XYZI", take_voxels},
    {"RGBA", take_colours},
    {"IMAP", take_order},
    {"PACK", take_frame_count},
    {"TDCZ", refuse_teardown},
    {"nTRN", vxsi_vox_take_transform},
    {"nGRP", vxsi_vox_take_group},
    {"nSHP", vxsi_vox_take_shape},
    {"LAYR", vxsi_vox_take_layer},
    {"MATL", vxsi_vox_take_material},
    {"MATT", vxsi_vox_take_old_material},
};

typedef struct chunk {
    const uint8_t *name;
    vxsi_source content, children;
} chunk;

static chunk take_chunk(vxsi_source *source) {
    chunk own = {.name = vxsi_take_part(source, 4).next};
    const uint64_t content_size = vxsi_take_field(source, 4), children_size = vxsi_take_field(source, 4);
    own.content = vxsi_take_part(source, content_size);
    own.children = vxsi_take_part(source, children_size);
    return own;
}

static vxs_status read_chunk(vxsi_vox_file *file, chunk own, size_t offset) {
    for (size_t index = 0; index < sizeof readers / sizeof *readers; index++) {
        if (memcmp(own.name, readers[index].name, 4) != 0)
            continue;
        const vxs_status status = readers[index].take(file, &own.content);
        if (status || !own.content.failed)
            return status;
        return vxsi_fail(file->error, VXS_CORRUPT, "the file is damaged: the %s chunk at byte %zu makes no sense",
                         readers[index].name, offset);
    }
    file->info.losses |= VXS_LOSS_SETTINGS;
    return VXS_OK;
}

/// SLAB6 and Voxlap write three sides, a byte for each voxel, and 256 colours.
static bool is_slab(vxsi_source bytes) {
    double voxels = 1;
    for (int axis = 0; axis < 3; axis++)
        voxels *= (double)vxsi_take_field(&bytes, 4);
    return !bytes.failed && voxels + 768 == (double)bytes.left;
}

vxs_status vxsi_vox_parse(vxsi_vox_file *file, vxsi_source bytes) {
    const uint8_t *start = bytes.next;
    if (bytes.left < 4 || memcmp(start, "VOX ", 4) != 0)
        return vxsi_fail(file->error, VXS_UNSUPPORTED, "this is not a MagicaVoxel file, but %s",
                         is_slab(bytes) ? "one of SLAB6 or Voxlap, which share the suffix; convert it first"
                                        : "another format, or one whose start is damaged");
    (void)vxsi_take_part(&bytes, 8); // Every version so far has only added chunks.
    chunk root = take_chunk(&bytes);
    if (bytes.failed)
        return vxsi_fail(file->error, VXS_CORRUPT, "the file is cut short; copy or save it again");
    if (memcmp(root.name, "MAIN", 4) != 0)
        return vxsi_fail(file->error, VXS_CORRUPT, "the file is damaged: it has no MAIN chunk");
    for (uint32_t number = 0; number < 256; number++)
        file->numbers[number] = (uint8_t)number;
    file->info.frames = 1;
    while (root.children.left) {
        const size_t offset = (size_t)(root.children.next - start);
        const chunk own = take_chunk(&root.children);
        if (root.children.failed)
            return vxsi_fail(file->error, VXS_CORRUPT, "the file is damaged: the chunk at byte %zu runs past the end",
                             offset);
        const vxs_status status = read_chunk(file, own, offset);
        if (status)
            return status;
    }
    if (file->has_size || !file->models.count)
        return vxsi_fail(file->error, VXS_CORRUPT, "the file is damaged: %s",
                         file->has_size ? "its last model has no voxels' chunk" : "it has no model");
    return VXS_OK;
}
