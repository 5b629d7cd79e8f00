// From a chain of labels to the faces that a route passes.
#include "flight/flier.h"

int vxsi_box_approach(const vxsi_space *space, const vxsi_feet *end, const vxsi_lattice_box *box, vxsi_feet *way) {
    for (int axis = 0; axis < VXSI_AXES; axis++)
        way[0].at[axis] = vxsi_clamp64(end->at[axis], vxsi_lattice_position(axis, box->low[axis]),
                                       vxsi_lattice_position(axis, box->high[axis] - 1));
    if (vxsi_feet_are_equal(end, way) || vxsi_way_is_clear(space, end, way))
        return 1;
    const vxsi_feet inside = way[1] = way[0];
    const vxsi_feet corners[] = {{{inside.at[VXSI_X], end->at[VXSI_Y], inside.at[VXSI_Z]}},
                                 {{end->at[VXSI_X], inside.at[VXSI_Y], end->at[VXSI_Z]}}};
    for (int index = 0; index < 2; index++) {
        way[0] = corners[index];
        if (vxsi_way_is_clear(space, end, way) && vxsi_way_is_clear(space, way, &inside))
            return 2;
    }
    return 0;
}

static bool add_point(vxs_flier *flier, const vxsi_feet *feet) {
    vxsi_face face = {.axis = VXSI_X};
    for (int axis = 0; axis < VXSI_AXES; axis++)
        face.low[axis] = face.high[axis] = (double)feet->at[axis];
    return vxsi_array_push(&flier->allocator, &flier->faces, face);
}

/// Adds the lattice points of `from` that lie next to `to`.
static bool add_face(vxs_flier *flier, const vxsi_lattice_box *from, const vxsi_lattice_box *to) {
    vxsi_face face = {.axis = VXSI_X};
    for (int axis = 0; axis < VXSI_AXES; axis++) {
        int32_t first = vxsi_max(from->low[axis], to->low[axis]), last = vxsi_min(from->high[axis], to->high[axis]) - 1;
        if (last < first) {
            face.axis = axis;
            first = last = from->low[axis] < to->low[axis] ? last : first;
        }
        face.low[axis] = (double)vxsi_lattice_position(axis, first);
        face.high[axis] = (double)vxsi_lattice_position(axis, last);
    }
    return vxsi_array_push(&flier->allocator, &flier->faces, face);
}

/// Adds those from the meeting back to one end.
static bool add_half(vxs_flier *flier, int end) {
    const vxsi_label *label = &flier->labels.items[flier->meeting[end]];
    const vxsi_lattice_box *box = &flier->atlas.boxes.items[label->box].shape;
    while (label->parent != VXSI_NO_LABEL) {
        label = &flier->labels.items[label->parent];
        const vxsi_lattice_box *next = &flier->atlas.boxes.items[label->box].shape;
        if (!add_face(flier, box, next) || !add_face(flier, next, box))
            return false;
        box = next;
    }
    vxsi_feet way[2];
    for (int count = vxsi_box_approach(&flier->space, &flier->ends[end], box, way); count--;)
        if (!vxsi_feet_are_equal(&way[count], &flier->ends[end]) && !add_point(flier, &way[count]))
            return false;
    return add_point(flier, &flier->ends[end]);
}

bool vxsi_corridor_trace(vxs_flier *flier) {
    flier->faces.count = 0;
    if (!add_half(flier, VXSI_FROM))
        return false;
    for (vxsi_face *a = flier->faces.items, *b = a + flier->faces.count - 1; a < b; a++, b--) {
        const vxsi_face kept = *a;
        *a = *b;
        *b = kept;
    }
    return add_half(flier, VXSI_TO);
}
