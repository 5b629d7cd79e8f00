// The nodes of a .vox's scene graph, each as its keys have it at the chosen frame.
#include "base/status.h"
#include "volume/vox_dictionary.h"
#include "volume/vox_file.h"

typedef struct key {
    int64_t frame;
    uint32_t model;
    vxsi_vox_pose pose;
} key;

/// Two bits each give the axes of the first two rows, and three more their signs.
static bool unpack_rotation(int64_t bits, vxsi_vox_pose *pose) {
    const int first = (int)(bits & 3), second = (int)(bits >> 2 & 3);
    if (bits < 0 || bits > 127 || first == 3 || second == 3 || first == second)
        return false;
    for (int row = 0; row < 3; row++) {
        pose->axis[row] = (uint8_t)(row == 0 ? first : row == 1 ? second : 3 - first - second);
        pose->sign[row] = bits >> (4 + row) & 1 ? -1 : 1;
    }
    return true;
}

static key take_key(vxsi_source *content, bool has_model) {
    key own = {.model = has_model ? (uint32_t)vxsi_take_field(content, 4) : 0};
    const vxsi_source settings = vxsi_dictionary_take(content);
    int64_t rotation = 4;
    content->failed |= !vxsi_dictionary_get_integers(settings, "_f", &own.frame, 1) || own.frame < 0 ||
                       !vxsi_dictionary_get_integers(settings, "_t", own.pose.shift, 3) ||
                       !vxsi_dictionary_get_integers(settings, "_r", &rotation, 1) ||
                       !unpack_rotation(rotation, &own.pose);
    return own;
}

/// A model and a rotation hold until the next key, and a translation glides to it. The keys may come in any order.
static key take_keys(vxsi_vox_file *file, vxsi_source *content, bool has_model, bool loops) {
    const uint64_t count = vxsi_take_field(content, 4);
    vxsi_source again = *content;
    key before = take_key(content, has_model), after = before;
    for (uint64_t index = 1; index < count && !content->failed; index++) {
        const key own = take_key(content, has_model);
        before = own.frame < before.frame ? own : before;
        after = own.frame > after.frame ? own : after;
    }
    content->failed |= count == 0;
    if (content->failed)
        return before;
    file->info.frames = (uint32_t)vxsi_max64(file->info.frames, after.frame + 1);
    int64_t frame = file->frame;
    if (loops && frame > after.frame)
        frame = before.frame + (frame - before.frame) % (after.frame + 1 - before.frame);
    frame = vxsi_clamp64(frame, before.frame, after.frame);
    for (uint64_t index = 0; index < count; index++) {
        const key own = take_key(&again, has_model);
        before = own.frame <= frame && own.frame > before.frame ? own : before;
        after = own.frame > frame && own.frame < after.frame ? own : after;
    }
    for (int axis = 0; frame > before.frame && axis < 3; axis++)
        before.pose.shift[axis] +=
            (after.pose.shift[axis] - before.pose.shift[axis]) * (frame - before.frame) / (after.frame - before.frame);
    return before;
}

/// Returns whether its keys loop.
static bool begin_node(vxsi_source *content, vxsi_vox_node *node) {
    *node = (vxsi_vox_node){.id = (int32_t)vxsi_take_field(content, 4), .layer = -1, .pose = VXSI_VOX_UNMOVED};
    const vxsi_source settings = vxsi_dictionary_take(content);
    node->is_hidden = vxsi_dictionary_says(settings, "_hidden", "1");
    return vxsi_dictionary_says(settings, "_loop", "1");
}

static vxs_status add_node(vxsi_vox_file *file, const vxsi_vox_node *node) {
    if (file->nodes.count == VXSI_VOX_MOST_VISITS)
        return vxsi_fail(file->error, VXS_TOO_LARGE, "its scene has over %d nodes", VXSI_VOX_MOST_VISITS);
    return vxsi_array_push(file->allocator, &file->nodes, *node) ? VXS_OK
                                                                 : vxsi_fail_plainly(file->error, VXS_NO_MEMORY);
}

vxs_status vxsi_vox_take_transform(vxsi_vox_file *file, vxsi_source *content) {
    vxsi_vox_node node;
    const bool loops = begin_node(content, &node);
    node.children = vxsi_take_part(content, 4);
    (void)vxsi_take_part(content, 4);
    node.layer = (int32_t)vxsi_take_field(content, 4);
    node.pose = take_keys(file, content, false, loops).pose;
    return add_node(file, &node);
}

vxs_status vxsi_vox_take_group(vxsi_vox_file *file, vxsi_source *content) {
    vxsi_vox_node node;
    (void)begin_node(content, &node);
    node.children = vxsi_take_part(content, 4 * vxsi_take_field(content, 4));
    return add_node(file, &node);
}

vxs_status vxsi_vox_take_shape(vxsi_vox_file *file, vxsi_source *content) {
    vxsi_vox_node node;
    const bool loops = begin_node(content, &node);
    node.is_shape = true;
    node.model = take_keys(file, content, true, loops).model;
    return add_node(file, &node);
}

vxs_status vxsi_vox_take_layer(vxsi_vox_file *file, vxsi_source *content) {
    const int32_t id = (int32_t)vxsi_take_field(content, 4);
    if (!vxsi_dictionary_says(vxsi_dictionary_take(content), "_hidden", "1") || id < 0)
        return VXS_OK;
    return vxsi_array_push(file->allocator, &file->hidden_layers, id) ? VXS_OK
                                                                      : vxsi_fail_plainly(file->error, VXS_NO_MEMORY);
}
