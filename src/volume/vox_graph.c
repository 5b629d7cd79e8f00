// Walking a .vox's scene graph. A node may have many parents, so each is first weighed, once.
#include "base/status.h"
#include "volume/vox_file.h"

/// From the file's axes to the volume's.
static const vxsi_vox_pose upright = {{0, 2, 1}, {1, 1, -1}, {0, 0, 0}};

typedef struct walk {
    vxsi_vox_file *file;
    vxsi_vox_placer *place;
    void *user;
} walk;

/// A node starts with its id.
static int compare_ids(const void *a, const void *b) {
    return (*(const int32_t *)a > *(const int32_t *)b) - (*(const int32_t *)a < *(const int32_t *)b);
}

static vxsi_vox_node *find_node(const vxsi_vox_file *file, int32_t id) {
    return bsearch(&id, file->nodes.items, file->nodes.count, sizeof *file->nodes.items, compare_ids);
}

uint64_t vxsi_vox_count_regions(const vxsi_vox_model *model) {
    uint64_t regions = 1;
    for (int axis = 0; axis < 3; axis++)
        regions *=
            (uint64_t)(vxsi_min(model->size[axis], VXSI_VOX_SIDE) + 2 * VXS_VOLUME_REGION - 2) / VXS_VOLUME_REGION;
    return regions < model->count ? regions : model->count;
}

static vxs_status add_load(const vxsi_vox_file *file, vxsi_vox_load *sum, vxsi_vox_load more) {
    *sum = (vxsi_vox_load){sum->visits + more.visits, sum->regions + more.regions, sum->voxels + more.voxels,
                           sum->models + more.models};
    if (sum->visits <= VXSI_VOX_MOST_VISITS && sum->regions <= VXSI_VOX_MOST_REGIONS &&
        sum->voxels <= VXSI_VOX_MOST_VOXELS)
        return VXS_OK;
    return vxsi_fail(file->error, VXS_TOO_LARGE,
                     "with every copy counted, its scene has over %d nodes, %d regions or %d voxels; split it",
                     VXSI_VOX_MOST_VISITS, VXSI_VOX_MOST_REGIONS, VXSI_VOX_MOST_VOXELS);
}

static vxs_status weigh_shape(const vxsi_vox_file *file, vxsi_vox_node *node) {
    if (node->model >= file->models.count)
        return vxsi_fail(file->error, VXS_CORRUPT, "the file is damaged: node %d shows a model that is not there",
                         node->id);
    const vxsi_vox_model *model = &file->models.items[node->model];
    return add_load(file, &node->load, (vxsi_vox_load){0, vxsi_vox_count_regions(model), model->count, 1});
}

// NOLINTNEXTLINE(misc-no-recursion): the depth is limited.
static vxs_status weigh(vxsi_vox_file *file, vxsi_vox_node *node, uint32_t depth) {
    if (node->state == VXSI_VOX_ENTERED)
        return vxsi_fail(file->error, VXS_CORRUPT, "the file is damaged: node %d contains itself", node->id);
    if (depth + node->depth > VXSI_VOX_MOST_DEPTH)
        return vxsi_fail(file->error, VXS_TOO_LARGE, "its scene is over %d nodes deep", VXSI_VOX_MOST_DEPTH);
    if (node->state == VXSI_VOX_WEIGHED)
        return VXS_OK;
    node->state = VXSI_VOX_ENTERED;
    node->load.visits = 1;
    node->is_hidden |= file->hidden_layers.count && bsearch(&node->layer, file->hidden_layers.items,
                                                            file->hidden_layers.count, sizeof node->layer, compare_ids);
    if (node->is_hidden)
        file->info.losses |= VXS_LOSS_HIDDEN;
    vxs_status status = node->is_shape && !node->is_hidden ? weigh_shape(file, node) : VXS_OK;
    for (vxsi_source ids = node->children; !status && ids.left && !node->is_hidden;) {
        vxsi_vox_node *child = find_node(file, (int32_t)vxsi_take_field(&ids, 4));
        if (!child)
            return vxsi_fail(file->error, VXS_CORRUPT, "the file is damaged: a child of node %d is not there",
                             node->id);
        status = weigh(file, child, depth + 1);
        status = status ? status : add_load(file, &node->load, child->load);
        node->depth = node->depth > child->depth ? node->depth : child->depth + 1;
    }
    node->state = VXSI_VOX_WEIGHED;
    return status;
}

static vxsi_vox_pose compose(const vxsi_vox_pose *outer, const vxsi_vox_pose *inner) {
    vxsi_vox_pose both;
    for (int row = 0; row < 3; row++) {
        const int from = outer->axis[row];
        both.axis[row] = inner->axis[from];
        both.sign[row] = (int8_t)(outer->sign[row] * inner->sign[from]);
        both.shift[row] = outer->sign[row] * inner->shift[from] + outer->shift[row];
    }
    return both;
}

static vxs_status place_model(const walk *self, uint32_t index, const vxsi_vox_pose *pose) {
    const vxsi_vox_model *model = &self->file->models.items[index];
    vxsi_vox_pose pivot = VXSI_VOX_UNMOVED;
    for (int axis = 0; axis < 3; axis++)
        pivot.shift[axis] = -(model->size[axis] / 2);
    const vxsi_vox_pose whole = compose(pose, &pivot);
    return self->place(self->user, model, &whole);
}

// NOLINTNEXTLINE(misc-no-recursion): the depth is limited.
static vxs_status place_node(const walk *self, const vxsi_vox_node *node, const vxsi_vox_pose *outer) {
    if (!node->load.voxels)
        return VXS_OK;
    const vxsi_vox_pose pose = compose(outer, &node->pose);
    vxs_status status = node->is_shape ? place_model(self, node->model, &pose) : VXS_OK;
    for (vxsi_source ids = node->children; !status && ids.left;)
        status = place_node(self, find_node(self->file, (int32_t)vxsi_take_field(&ids, 4)), &pose);
    return status;
}

static vxs_status walk_graph(const walk *self) {
    vxsi_vox_file *file = self->file;
    vxsi_array_sort(&file->nodes, compare_ids);
    vxsi_array_sort(&file->hidden_layers, compare_ids);
    for (size_t index = 1; index < file->nodes.count; index++)
        if (file->nodes.items[index].id == file->nodes.items[index - 1].id)
            return vxsi_fail(file->error, VXS_CORRUPT, "the file is damaged: two nodes have the number %d",
                             file->nodes.items[index].id);
    vxsi_vox_node *root = find_node(file, 0);
    if (!root)
        return vxsi_fail(file->error, VXS_CORRUPT, "the file is damaged: its scene has no root");
    const vxs_status status = weigh(file, root, 0);
    file->info.models = (uint32_t)root->load.models;
    if (root->load.models > 1)
        file->info.losses |= VXS_LOSS_GRAPH;
    return status ? status : place_node(self, root, &upright);
}

vxs_status vxsi_vox_walk(vxsi_vox_file *file, vxsi_vox_placer *place, void *user) {
    const walk self = {file, place, user};
    if (!file->nodes.count) // In old files, the models are the frames.
        file->info.frames = (uint32_t)file->models.count;
    if (file->frame >= file->info.frames)
        return vxsi_fail(file->error, VXS_INVALID, "there is no frame %u: the last is %u", file->frame,
                         file->info.frames - 1);
    if (file->info.frames > 1)
        file->info.losses |= VXS_LOSS_FRAMES;
    if (file->nodes.count)
        return walk_graph(&self);
    vxsi_vox_pose standing = upright;
    standing.shift[1] = file->models.items[file->frame].size[2] / 2;
    file->info.models = 1;
    return place_model(&self, file->frame, &standing);
}
