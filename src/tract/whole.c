// Meshing a whole planet at once, some tracts at a time.
#include "base/jobs.h"
#include "base/options.h"
#include "base/status.h"
#include "tract/copy.h"
#include "tract/tree.h"

#include <math.h>

enum { BATCH = 64 };

typedef struct slot {
    const vxsi_tract_node *leaf;
    vxs_tract tract;
    VXSI_ARRAY(uint64_t) room;
} slot;

typedef struct meshing {
    const vxs_planet *planet;
    vxs_planet_mesh_options options;
    vxs_runtime runtime;
    vxsi_tract_tree tree;
    vxs_generator **generators; ///< By worker. Each is made when it is first needed.
    slot slots[BATCH];
} meshing;

/// `leaves` gets their number.
static bool grow_tree(meshing *work, vxsi_eye eye, uint32_t *leaves) {
    vxsi_tree_walk walk = vxsi_tract_tree_walk(&work->tree);
    for (vxsi_tract_node *node; (node = vxsi_tree_walk_next(&walk));)
        if (node->key.level > 0 && vxsi_tract_node_remoteness(node, eye) < work->options.detail &&
            !vxsi_tract_tree_split(&work->tree, node))
            return false;
    *leaves = work->tree.root_count + 3 * (uint32_t)work->tree.changes.count;
    return true;
}

static vxs_status make_one(void *data, uint32_t index, uint32_t worker) {
    meshing *work = data;
    slot *own = &work->slots[index];
    vxs_generator **generator = &work->generators[worker];
    if (!*generator && vxs_generator_create(&work->runtime.allocator, generator, NULL) != VXS_OK)
        return VXS_NO_MEMORY;
    const vxsi_tract_steps steps = vxsi_tract_tree_steps(&work->tree, own->leaf);
    vxs_tract made;
    if (!vxsi_tract_make(work->planet, *generator, own->leaf->key, &steps, work->options.parts, &made) ||
        !vxsi_array_reserve(&work->runtime.allocator, &own->room, vxsi_tract_bytes(&made) / sizeof(uint64_t) + 1))
        return VXS_NO_MEMORY;
    own->tract = vxsi_tract_copy(&made, own->room.items);
    return VXS_OK;
}

static vxs_status mesh_leaves(meshing *work, uint32_t leaves, vxs_tract_visitor *visit, void *user) {
    vxsi_tree_walk walk = vxsi_tract_tree_walk(&work->tree);
    for (uint32_t done = 0, count; done < leaves; done += count) {
        count = 0;
        for (const vxsi_tract_node *node; count < BATCH && (node = vxsi_tree_walk_next(&walk));)
            if (!node->children)
                work->slots[count++].leaf = node;
        const vxsi_stage stage = {(double)done / leaves, (double)(done + count) / leaves};
        const vxs_status status = vxsi_run_tasks(&work->runtime, make_one, work, count, stage);
        if (status != VXS_OK)
            return status;
        for (uint32_t index = 0; index < count; index++)
            if (!visit(user, &work->slots[index].tract))
                return VXS_CANCELLED;
    }
    return VXS_OK;
}

static vxs_status read_request(meshing *work, vxs_point viewer, const vxs_planet_mesh_options *options,
                               const vxs_runtime *runtime, vxs_error *error) {
    if (!vxsi_options_read(&work->options, sizeof work->options, options))
        return vxsi_fail(error, VXS_INVALID, "options.size must be sizeof(vxs_planet_mesh_options)");
    if (work->options.parts > (VXS_TRACT_WATER | VXS_TRACT_PROPS))
        return vxsi_fail(error, VXS_INVALID, "options.parts is no sum of vxs_tract_part");
    if (!isfinite(vxsi_point_length(viewer)))
        return vxsi_fail(error, VXS_INVALID, "the viewer is not finite");
    const vxs_status status = vxsi_detail_read(&work->options.detail, error);
    return status == VXS_OK ? vxsi_runtime_read(runtime, &work->runtime, error) : status;
}

vxs_status vxs_planet_mesh(const vxs_planet *planet, vxs_point viewer, const vxs_planet_mesh_options *options,
                           const vxs_runtime *runtime, vxs_tract_visitor *visit, void *user, vxs_error *error) {
    meshing work = {.planet = planet};
    vxs_status status = read_request(&work, viewer, options, runtime, error);
    if (status != VXS_OK)
        return status;
    const vxs_allocator *allocator = &work.runtime.allocator;
    vxsi_tract_tree_begin(&work.tree, planet->terrain, allocator);
    work.generators = vxsi_allocate_zeroed(allocator, work.runtime.jobs.workers, sizeof(vxs_generator *));
    uint32_t leaves = 0;
    if (!work.generators || !grow_tree(&work, vxsi_eye_at(&planet->terrain->globe, viewer), &leaves))
        status = VXS_NO_MEMORY;
    else if (work.options.tracts_max && leaves > work.options.tracts_max)
        status = VXS_TOO_LARGE;
    else
        status = mesh_leaves(&work, leaves, visit, user);
    for (uint32_t worker = 0; work.generators && worker < work.runtime.jobs.workers; worker++)
        vxs_generator_destroy(work.generators[worker]);
    for (int index = 0; index < BATCH; index++)
        vxsi_release(allocator, work.slots[index].room.items);
    vxsi_release(allocator, work.generators);
    vxsi_tract_tree_end(&work.tree);
    if (status == VXS_TOO_LARGE)
        return vxsi_fail(error, status, "the planet takes %u tracts, and the most is %u; choose less detail", leaves,
                         (uint32_t)work.options.tracts_max);
    return status == VXS_OK ? VXS_OK : vxsi_fail_plainly(error, status);
}
