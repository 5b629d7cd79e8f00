// What a baker remembers, and the stages of a run:
//
// 1. Each lot whose inputs have changed is painted, and its hollows are labelled.
// 2. The hollows that cross borders are judged, all at once.
// 3. Each lot whose verdict has changed is filled anew from its raw columns, without a triangle being drawn.
#ifndef VXSI_BAKER_H
#define VXSI_BAKER_H

#include "scene/hollows.h"
#include "scene/inspector.h"
#include "scene/roam.h"
#include "scene/unwalked.h"
#include "world/file.h"

/// What became of a lot. Each hash stands for all that a part depends on, and is 0 while that part is not sound.
typedef struct vxsi_plot {
    vxs_region place;
    uint64_t input;        // For `raw`, `hollows` and `touches`.
    uint64_t numbering;    // The list of materials that both stored forms count in.
    uint64_t surroundings; // For `warnings`.
    uint64_t verdict;      // For `filled`. 0 also where there is nothing more to fill.
    vxsi_stored raw, filled;
    vxsi_hollows hollows;
    vxsi_findings warnings;
    /// For each of the lot's items. An edit's or a link's is 1 if it touches anything, else 0. A spawn's is the top of
    /// the solid that it is in, or VXSI_ABYSS.
    VXSI_ARRAY(int32_t) touches;
} vxsi_plot;

void vxsi_plot_release(const vxs_allocator *allocator, vxsi_plot *plot);

VXSI_INLINE const vxsi_stored *vxsi_plot_result(const vxsi_plot *plot) {
    return plot->verdict ? &plot->filled : &plot->raw;
}

struct vxs_baker {
    vxs_allocator allocator;
    vxs_save_options saving;
    VXSI_ARRAY(vxsi_plot) plots;   // By z, then x.
    vxs_world *frame;              // All but the regions, of the latest run that succeeded or of the cache. Or NULL.
    VXSI_ARRAY(vxsi_stored) parts; // The results that are not empty. The plots own their bytes.
    VXSI_ARRAY(vxs_note) notes;
    vxs_bake_report report;
    bool has_result;
};

void vxsi_baker_forget(vxs_baker *baker);

/// One worker's memory, reused from lot to lot.
typedef struct vxsi_bench {
    vxsi_painter painter;
    vxsi_labeller labeller;
    vxsi_inspector inspector;
    vxsi_keeper keeper;
    vxsi_loader loader; // Its columns and its encoder serve all stages.
    vxsi_saver saver;
    uint32_t rasterised;
    char apart[128]; // Keeps the next worker's fields off these cache lines.
} vxsi_bench;

/// One call of vxs_baker_run. The plan's lots and the baker's plots have the same numbers.
typedef struct vxsi_shift {
    vxs_baker *baker;
    const vxs_allocator *allocator;
    vxs_runtime runtime;
    vxsi_plan plan;
    vxs_world *frame;
    vxsi_rover rover;
    double radius;                     // The agent's, in cells.
    uint64_t *names, *inputs;          // Hashes by material, and by lot.
    uint64_t numbering, old_numbering; // The latter is that of the baker's frame,
    uint16_t *renumbering;             // whose materials this turns into ours. UINT16_MAX: it has gone.
    uint64_t grid_hash, agent_hash;
    vxsi_bench *benches;
    uint32_t *firsts; // By plot: the place of its first crossing hollow in `is_sealed`.
    uint8_t *is_sealed;
    vxs_world *unfilled; // To fill by walking reach: the raw world, and what is reached in it.
    vxsi_marks reached;
    vxsi_findings filled;
} vxsi_shift;

// plots.c. These are tasks, whose data is the shift.

vxsi_task vxsi_plot_hash, vxsi_plot_make, vxsi_plot_fill_sealed, vxsi_plot_fill_unwalked;

/// Sets the hashes, and the renumbering. False if there is no memory.
bool vxsi_shift_hash(vxsi_shift *shift);

/// Judges the hollows from the plots' seams, and lists those that are filled. Fails as vxsi_seams_join does.
vxs_status vxsi_hollows_judge(vxsi_shift *shift);

/// Fails with VXS_INVALID if a spawn is inside a solid.
vxs_status vxsi_spawns_check(const vxsi_shift *shift, vxs_error *error);

/// Replaces the baker's notes. False if there is no memory.
bool vxsi_notes_make(vxsi_shift *shift);

/// A world of `parts`, and all else that `frame` has. Fails with VXS_NO_MEMORY, VXS_CANCELLED or VXS_CORRUPT.
vxs_status vxsi_world_assemble(const vxs_runtime *runtime, const vxs_world *frame, const vxsi_stored *parts,
                               uint32_t count, vxsi_stage stage, vxs_world **world);

/// Reports the statuses that a baker's tasks fail with.
vxs_status vxsi_baker_fail(vxs_error *error, vxs_status status);

#endif
