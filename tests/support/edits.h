// Random edits of an instance, and what it comes to as a model.
#ifndef TEST_EDITS_H
#define TEST_EDITS_H

#include "support/model.h"
#include "voxspan/sync.h"

/// A hut with a doorway and a ramp to its roof, of two materials.
vxs_prefab *edits_make_prefab(bool is_hollow, const vxs_runtime *runtime);

typedef struct editor {
    const model *ground;      // Objects stay within 16 cells of it, and use its materials.
    const vxs_prefab *prefab; // NULL: there are only boxes and cylinders, and carves cut every layer.
    rng random;
    bool shapes_terrain;
} editor;

/// Gates are boxes that are not turned, so that a model can hold them.
vxs_object_def edits_random_def(editor *self);

/// One to three edits of any kind, as a batch. The same editor makes the same of equal instances.
vxs_status edits_make(editor *self, vxs_instance *instance);

/// The columns and gates of an instance, over `ground` and 16 cells round it.
model edits_read_model(const vxs_instance *instance, const vxs_world *world, const model *ground);

#endif
