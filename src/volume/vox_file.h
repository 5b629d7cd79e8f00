// A .vox file as one of its frames has it. Coordinates are the file's own, with z up, unless said otherwise.
#ifndef VXSI_VOX_FILE_H
#define VXSI_VOX_FILE_H

#include "voxspan/vox.h"
#include "world/bytes.h"

enum {
    VXSI_VOX_SIDE = 256, ///< The most voxels along a model's side that a byte can tell apart.
    VXSI_VOX_MOST_FRAMES = 1 << 16,
    VXSI_VOX_MOST_DEPTH = 256,
    // These three bound the work of placing a frame, with every instance counted.
    VXSI_VOX_MOST_VISITS = 1 << 21,
    VXSI_VOX_MOST_REGIONS = 1 << 21,
    VXSI_VOX_MOST_VOXELS = 1 << 30,
};

typedef struct vxsi_vox_model {
    int32_t size[3];
    uint32_t count;
    const uint8_t *voxels; ///< x, y, z and colour of each, in the file.
} vxsi_vox_model;

/// Takes p to sign[row] * p[axis[row]] + shift[row].
typedef struct vxsi_vox_pose {
    uint8_t axis[3];
    int8_t sign[3];
    int64_t shift[3];
} vxsi_vox_pose;

#define VXSI_VOX_UNMOVED ((vxsi_vox_pose){{0, 1, 2}, {1, 1, 1}, {0, 0, 0}})

typedef struct vxsi_vox_load {
    uint64_t visits, regions, voxels, models;
} vxsi_vox_load;

/// A transform is a group of one, and a shape has a model instead.
typedef struct vxsi_vox_node {
    int32_t id, layer;
    bool is_hidden, is_shape;
    uint32_t model;
    vxsi_source children; ///< Their ids.
    vxsi_vox_pose pose;
    enum { VXSI_VOX_UNSEEN, VXSI_VOX_ENTERED, VXSI_VOX_WEIGHED } state;
    uint32_t depth; ///< Of all that lies under it.
    vxsi_vox_load load;
} vxsi_vox_node;

typedef struct vxsi_vox_file {
    const vxs_allocator *allocator;
    vxs_error *error;
    uint32_t frame;
    vxs_vox_info info;
    VXSI_ARRAY(vxsi_vox_model) models;
    VXSI_ARRAY(vxsi_vox_node) nodes;
    VXSI_ARRAY(int32_t) hidden_layers;
    bool has_size; ///< The last model still waits for its voxels.
    vxs_palette palette;
    uint8_t clearness[256]; ///< Of 255, for glass.
    uint8_t numbers[256];   ///< For each stored colour, the number under which the editor shows it.
} vxsi_vox_file;

/// Fills a file whose first three fields and palette are set. The file points into `bytes`.
vxs_status vxsi_vox_parse(vxsi_vox_file *file, vxsi_source bytes);

/// Each reads one chunk's content. Where that is damaged, they fail the source and leave the message to the caller.
vxs_status vxsi_vox_take_transform(vxsi_vox_file *file, vxsi_source *content);
vxs_status vxsi_vox_take_group(vxsi_vox_file *file, vxsi_source *content);
vxs_status vxsi_vox_take_shape(vxsi_vox_file *file, vxsi_source *content);
vxs_status vxsi_vox_take_layer(vxsi_vox_file *file, vxsi_source *content);
vxs_status vxsi_vox_take_material(vxsi_vox_file *file, vxsi_source *content);
vxs_status vxsi_vox_take_old_material(vxsi_vox_file *file, vxsi_source *content);

/// Appends the content of the material's chunk. A plain colour needs none.
void vxsi_vox_put_material(vxsi_sink *sink, uint32_t number, const vxs_swatch *swatch);

/// At least as many as a model's voxels lie in, wherever it is placed.
uint64_t vxsi_vox_count_regions(const vxsi_vox_model *model);

/// `pose` takes the model's least corner, as the origin, to the volume's axes.
typedef vxs_status vxsi_vox_placer(void *user, const vxsi_vox_model *model, const vxsi_vox_pose *pose);

/// Checks the whole graph against the limits, and only then calls `place` for each model that shows.
vxs_status vxsi_vox_walk(vxsi_vox_file *file, vxsi_vox_placer *place, void *user);

#endif
