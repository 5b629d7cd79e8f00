// The rules, in the order in which they refuse.
#include "base/status.h"
#include "building/contact.h"
#include "building/support.h"
#include "collide/zone.h"

/// How the columns of a piece lie among the plots.
typedef struct holding {
    bool in_own, in_others, in_none;
} holding;

/// The builder's own plot wins where it lies within another's.
static holding find_plots(vxs_builder *builder, const vxsi_figure *piece) {
    const vxsi_state *state = &builder->instance->state;
    const vxsi_view view = {.annex = state->world->view.annex, .overlay = &state->overlay};
    const vxs_zone own = {VXS_PLOT, builder->options.owner, NULL};
    const int32_t waterline = piece->type ? vxsi_piece_waterline(builder->grid, piece) : 0;
    holding found = {0};
    if (!vxsi_land_is_loaded(builder, piece->cells))
        return found;
    for (int32_t z = piece->cells.min_z; z <= piece->cells.max_z; z++) {
        const vxsi_row row = vxsi_figure_row(piece, z);
        for (int32_t x = row.first; x <= row.last; x++) {
            const vxsi_stack stack = vxsi_figure_stack(piece, x, z);
            if (!stack.count)
                continue;
            const int32_t head = vxsi_stack_span(stack, stack.count - 1).top - 1;
            const int32_t foot = vxsi_min(vxsi_max(vxsi_stack_span(stack, 0).bottom, waterline), head);
            if (vxsi_zone_meets(&view, (vxsi_stance){x, z, foot}, foot, &own, true) &&
                vxsi_zone_meets(&view, (vxsi_stance){x, z, head}, head, &own, true))
                found.in_own = true;
            else if (vxsi_zone_meets(&view, (vxsi_stance){x, z, foot}, head, &own, false))
                found.in_others = true;
            else
                found.in_none = true;
        }
    }
    return found;
}

static vxs_refusal judge_rights(vxs_builder *builder, const vxsi_deed *deed) {
    const vxs_builder_options *options = &builder->options;
    if (options->rules & VXS_RULE_OWNERS && deed->before && deed->before->record.zone.data != options->owner &&
        !find_plots(builder, deed->before).in_own) {
        vxsi_builder_has(builder, vxsi_array_push(&builder->allocator, &builder->hindrances, deed->id.slot));
        return VXS_REFUSAL_OWNER;
    }
    if (!(options->rules & (VXS_RULE_OWNERS | VXS_RULE_OWN_PLOT)) || !deed->after || deed->is_wreck ||
        deed->reverses == VXS_CHANGE_FELL)
        return VXS_REFUSAL_NONE;
    const holding plots = find_plots(builder, deed->after);
    return plots.in_others || (plots.in_none && options->rules & VXS_RULE_OWN_PLOT) ? VXS_REFUSAL_PLOT
                                                                                    : VXS_REFUSAL_NONE;
}

/// Whether an object overlapped another when it came, or was never judged.
static bool is_intruder(const vxsi_figure *object) {
    return !(object->record.marks & VXSI_CLEAR_OF_OBJECTS);
}

/// Whether an intruder lies over a piece that leaves.
static bool is_covered(vxs_builder *builder, const vxsi_figure *piece) {
    if (!piece || !piece->type || is_intruder(piece) || piece->is_passable)
        return false;
    vxsi_near_list(builder, piece->cells, &builder->near);
    for (size_t index = 0; index < builder->near.count; index++) {
        const vxsi_figure *other = vxsi_builder_figure(builder, builder->near.items[index]);
        if (is_intruder(other) && vxsi_overlaps_object(builder, piece, other))
            return true;
    }
    return false;
}

/// Gives a deed its marks, and lists what it overlaps without pardon. Returns whether there is any such thing.
static bool find_overlaps(vxs_builder *builder, vxsi_deed *deed, bool is_forced) {
    const vxsi_figure *piece = deed->after;
    deed->marks = vxsi_touches_land(builder, piece) ? VXSI_GROUNDED : 0;
    if (piece->is_passable)
        return false;
    const uint32_t pardons = is_forced || deed->is_wreck ? VXSI_EVERY_MARK : deed->pardons;
    deed->marks |= VXSI_CLEAR_OF_OBJECTS | (vxsi_overlaps_land(builder, piece) ? 0 : VXSI_CLEAR_OF_LAND);
    deed->marks &= ~deed->pardons;
    bool is_hindered = !((deed->marks | pardons) & VXSI_CLEAR_OF_LAND);
    vxsi_near_list(builder, piece->cells, &builder->near);
    for (size_t index = 0; index < builder->near.count; index++) {
        const uint32_t slot = builder->near.items[index];
        const vxsi_figure *other = vxsi_builder_figure(builder, slot);
        if (vxsi_builder_takes_away(builder, slot) || (deed->may_be_covered && is_intruder(other)) ||
            !vxsi_overlaps_object(builder, piece, other))
            continue;
        deed->marks &= ~VXSI_CLEAR_OF_OBJECTS;
        if (pardons & VXSI_CLEAR_OF_OBJECTS)
            continue;
        is_hindered = true;
        vxsi_builder_has(builder, vxsi_array_push(&builder->allocator, &builder->hindrances, slot));
    }
    for (const vxsi_deed *earlier = builder->deeds.items; earlier < deed; earlier++) {
        if (!earlier->after || earlier->pardons & VXSI_CLEAR_OF_OBJECTS ||
            !vxsi_overlaps_object(builder, piece, earlier->after))
            continue;
        deed->marks &= ~VXSI_CLEAR_OF_OBJECTS;
        is_hindered |= !(pardons & VXSI_CLEAR_OF_OBJECTS);
    }
    return is_hindered;
}

static bool is_open(vxs_builder *builder, const vxs_instance *instance, vxs_segment way) {
    vxs_path path = {0};
    vxs_search_use_instance(builder->options.search, instance);
    const vxs_status status = vxs_reach_check(builder->options.search, way.from, way.to, NULL, &path);
    vxs_search_use_instance(builder->options.search, builder->instance);
    if (status != VXS_OK && status != VXS_UNREACHABLE && status != VXS_NO_FLOOR && builder->status == VXS_OK)
        builder->status = vxsi_fail(builder->error, status, "a way to keep open cannot be checked: %s",
                                    path.reason ? path.reason : vxs_status_name(status));
    return status == VXS_OK;
}

/// Tries the draft on a copy of the instance.
static bool seals_a_way(vxs_builder *builder) {
    const vxs_builder_options *options = &builder->options;
    vxs_instance *copy = NULL;
    bool seals = false;
    for (uint32_t index = 0; index < options->keep_open_count && !seals && builder->status == VXS_OK; index++) {
        if (!is_open(builder, builder->instance, options->keep_open[index]))
            continue;
        if (!copy && !(vxsi_builder_note(builder, vxs_instance_copy(builder->instance, NULL, &copy, builder->error)) &&
                       vxsi_draft_make(builder, copy)))
            break;
        seals = !is_open(builder, copy, options->keep_open[index]);
    }
    vxs_instance_destroy(copy);
    return seals;
}

vxs_refusal vxsi_draft_judge(vxs_builder *builder, uint32_t flags) {
    vxsi_deed *deeds = builder->deeds.items, *end = deeds + builder->deeds.count;
    bool is_hindered = false, breaks = false;
    for (const vxsi_deed *deed = deeds; deed < end; deed++) {
        const vxs_refusal refusal = judge_rights(builder, deed);
        if (refusal)
            return refusal;
        breaks |= deed->kind == VXS_CHANGE_BROKE;
    }
    for (vxsi_deed *deed = deeds; deed < end && builder->status == VXS_OK; deed++)
        is_hindered |= deed->after && find_overlaps(builder, deed, flags & VXS_BUILD_FORCE);
    vxsi_slots_settle(&builder->hindrances);
    if (is_hindered)
        return VXS_REFUSAL_OVERLAP;
    for (const vxsi_deed *deed = deeds; deed < end; deed++)
        if (deed->after && !deed->after->is_passable && !deed->is_wreck && vxsi_overlaps_body(builder, deed->after))
            return VXS_REFUSAL_BODY;
    if (builder->options.rules & VXS_RULE_SUPPORT && !vxsi_support_settle(builder))
        return VXS_REFUSAL_UNSUPPORTED;
    for (size_t index = 0; index < builder->deeds.count; index++)
        builder->deeds.items[index].was_covered = is_covered(builder, builder->deeds.items[index].before);
    return !breaks && seals_a_way(builder) ? VXS_REFUSAL_SEALS : VXS_REFUSAL_NONE;
}

vxs_status vxs_piece_inspect(vxs_builder *builder, vxs_object id, uint32_t *faults, vxs_error *error) {
    *faults = 0;
    vxsi_builder_begin(builder, NULL, error);
    const vxsi_figure *piece = vxsi_builder_find(builder, id);
    if (!piece || !piece->type) {
        *faults = piece ? VXS_PIECE_FAULT_MISSING : 0;
        return builder->status;
    }
    const uint32_t marks = piece->record.marks & (piece->is_passable ? VXSI_GROUNDED : VXSI_EVERY_MARK);
    uint32_t found = marks & VXSI_CLEAR_OF_LAND && vxsi_overlaps_land(builder, piece) ? VXS_PIECE_FAULT_BURIED : 0;
    found |= marks & VXSI_GROUNDED && !vxsi_touches_land(builder, piece) ? VXS_PIECE_FAULT_FLOATS : 0;
    vxsi_near_list(builder, piece->cells, &builder->near);
    for (size_t index = 0; marks & VXSI_CLEAR_OF_OBJECTS && index < builder->near.count; index++) {
        const vxsi_figure *other = vxsi_builder_figure(builder, builder->near.items[index]);
        if (other != piece && other->record.marks & VXSI_CLEAR_OF_OBJECTS &&
            vxsi_overlaps_object(builder, piece, other))
            found |= VXS_PIECE_FAULT_OVERLAPS;
    }
    *faults = builder->status == VXS_OK ? found : 0;
    return builder->status;
}
