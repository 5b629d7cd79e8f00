// Hollows: the gaps between two spans of ground, joined where they share a side.
//
// Each region labels its own. It keeps the ground along its four borders, with the labels there, as its seams. So the
// hollows that cross borders are judged from the seams alone, without any region's columns.
#ifndef VXSI_HOLLOWS_H
#define VXSI_HOLLOWS_H

#include "collide/rule.h"
#include "scene/finding.h"
#include "scene/plan.h"
#include "world/bytes.h"

/// A span of ground, and the gap over it.
typedef struct vxsi_rung {
    int32_t bottom, top;
    uint32_t label; // 0 if the gap is open, or else its hollow's number plus one.
} vxsi_rung;

typedef struct vxsi_ladder {
    const vxsi_rung *rungs;
    uint32_t count;
} vxsi_ladder;

/// Unites the labels of the gaps that two neighbouring columns share. If `vents` is set, those that meet the outside
/// are united with 0; if not, nothing is.
void vxsi_ladders_join(uint32_t *parents, vxsi_ladder a, vxsi_ladder b, bool vents);

/// What a region keeps of its hollows. All zero has none.
typedef struct vxsi_hollows {
    vxsi_findings list; // The first `crossing` of them reach a border.
    uint32_t crossing;
    uint32_t sides;              // A bit for each way in which one does.
    vxsi_bytes seams[VXSI_WAYS]; // By way.
} vxsi_hollows;

void vxsi_hollows_release(const vxs_allocator *allocator, vxsi_hollows *hollows);

/// One worker's memory, reused from region to region. All zero is ready.
typedef struct vxsi_labeller {
    VXSI_ARRAY(vxsi_rung) rungs;
    VXSI_ARRAY(uint32_t) starts, parents, numbers;
    vxsi_sink seam;
    uint32_t count, crossing; // Of the hollows.
} vxsi_labeller;

void vxsi_labeller_release(const vxs_allocator *allocator, vxsi_labeller *labeller);

/// Labels a lot's columns. If `kept` is NULL, the gaps that join the outside or an anchor are open. Else it has a byte
/// for each span of ground, and just those gaps are. False if there is no memory.
bool vxsi_hollows_label(const vxs_allocator *allocator, const vxsi_plan *plan, const vxsi_lot *lot,
                        const vxsi_columns *columns, const uint8_t *kept, vxsi_labeller *labeller);

/// Replaces `hollows` with those that were labelled. False if there is no memory.
bool vxsi_hollows_describe(const vxs_allocator *allocator, vxsi_labeller *labeller, vxsi_extent cells,
                           vxsi_hollows *hollows);

/// Fills the labelled hollows of `columns`: those that reach no border, and those others for which `is_sealed` is set.
/// If it is NULL, none of those are. What is filled keeps the top of the span over it.
void vxsi_hollows_fill(const vxsi_labeller *labeller, const uint8_t *is_sealed, vxsi_columns *columns);

// seams.c

/// Puts the ground along one side. It sets the sink's failure if there is no memory.
void vxsi_seam_write(const vxsi_labeller *labeller, uint32_t side, uint32_t way, vxsi_sink *sink);

/// One side of a border.
typedef struct vxsi_seam {
    const vxsi_hollows *hollows; // NULL if the scene has no region there.
    uint32_t first;              // The member of `parents` that its first hollow is.
} vxsi_seam;

/// Joins the hollows on the border that lies toward `way` from `near`. Fails with VXS_NO_MEMORY, or VXS_CORRUPT for
/// a seam that no region wrote.
vxs_status vxsi_seams_join(const vxs_allocator *allocator, vxsi_labeller *scratch, uint32_t *parents, vxsi_seam near,
                           vxsi_seam far, uint32_t way, bool vents);

#endif
