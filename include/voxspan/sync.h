/// Keeping copies of an instance in step, and storing one. Deltas and saves hold objects in metres, and no tiles, so
/// they serve any bake of the level. Their bytes may come from anyone: a call that refuses them changes nothing.
#ifndef VOXSPAN_SYNC_H
#define VOXSPAN_SYNC_H

#include "voxspan/instance.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The prefabs that both sides have. Equal triangles, materials and options make the same prefab on any machine.
/// A NULL `known` argument means none.
typedef struct vxs_prefab_list {
    const vxs_prefab *const *prefabs;
    uint32_t count;
} vxs_prefab_list;

/// The bytes last until it returns. It may query the instance, but not edit it.
typedef void vxs_delta_listener(void *user, const void *delta, size_t size);

/// From now on each edit or batch that succeeds ends by giving `listener` its delta, as does each delta that is
/// applied. NULL: nobody listens.
VXS_API void vxs_instance_listen(vxs_instance *instance, vxs_delta_listener *listener, void *user);

/// Makes the edits of a delta, which gives the same ids and hashes as at its maker's. One whose revision the instance
/// has passed is ignored. A delta names its prefabs, so they must be `known`.
/// Fails as an edit does; with VXS_CORRUPT or VXS_UNSUPPORTED; and with VXS_OUT_OF_STEP if an earlier delta is missing
/// or the two instances have drifted apart, as when only one has had a `vxs_instance_dig`.
VXS_API vxs_status vxs_instance_apply(vxs_instance *instance, const void *delta, size_t size,
                                      const vxs_prefab_list *known, vxs_error *error);

/// Passes all objects, their ids and the revision to `write`: for a file, or for a client that joins late and goes on
/// with the deltas that follow. The prefabs that they use are included, but for those that are `known`.
VXS_API vxs_status vxs_instance_save(const vxs_instance *instance, const vxs_prefab_list *known, vxs_writer *write,
                                     void *user, vxs_error *error);

/// Replaces the instance's objects, ids and revision with those of a save. Its world, digs, budget, graphs and
/// listener stay, and the listener hears nothing. Returns VXS_PARTIAL, with all objects loaded, if the saved instance
/// was dug otherwise. Fails as an edit does, and with VXS_CORRUPT or VXS_UNSUPPORTED.
VXS_API vxs_status vxs_instance_load(vxs_instance *instance, const void *bytes, size_t size,
                                     const vxs_prefab_list *known, vxs_error *error);

#ifdef __cplusplus
}
#endif
#endif
