// Brushes. Only the blocks that the surface crosses are looked into.
#include "base/mix.h"
#include "base/options.h"
#include "volume/brush_form.h"
#include "volume/leaf.h"

enum { MEMO_SLOTS = 1024 };

static const double MOST_SURFACE = 1 << 28; // Square voxels, of a brush whose blocks all differ.
static const double MEMO_SURFACE = 1 << 18; // Under this, a box is done before a memo is cleared.

/// All that decides what a block becomes under a box along the axes. Its faces repeat, and so does this.
typedef struct situation {
    uint64_t old_hash, old, height; // With its hash, as a freed node's address may come again.
    double low[3], high[3];
} situation;

enum { KEY_WORDS = sizeof(situation) / sizeof(uint64_t) };

typedef struct memo {
    uint64_t key[KEY_WORDS]; // A situation.
    vxsi_child made;
    bool is_set;
} memo;

typedef struct stroke {
    vxsi_tree_edit edit;
    vxsi_form form;
    vxs_brush_op op;
    uint32_t material; // 0, to carve.
    memo *memos;       // May be NULL.
    vxsi_leaf_draft draft;
} stroke;

/// Whether a slot or a child is uniform in a way that the stroke cannot change.
VXSI_INLINE bool is_settled(const stroke *work, vxsi_child slot) {
    return slot == work->material || (slot == 0 && work->op == VXS_BRUSH_PAINT);
}

static void blend_clump(stroke *work, uint32_t index, const int32_t *corner) {
    int8_t own[VXSI_CLUMP_VOXELS], densities[VXSI_CLUMP_VOXELS];
    const uint64_t mask = vxsi_form_densities(&work->form, corner, own);
    vxsi_clump clump;
    vxsi_leaf_draft_get_clump(&work->draft, index, &clump);
    vxsi_clump_get_densities(&clump, densities);
    if (work->op == VXS_BRUSH_ADD)
        for (uint32_t voxel = 0; voxel < VXSI_CLUMP_VOXELS; voxel++)
            densities[voxel] = (int8_t)vxsi_max(densities[voxel], own[voxel]);
    else
        for (uint32_t voxel = 0; voxel < VXSI_CLUMP_VOXELS; voxel++)
            densities[voxel] = (int8_t)vxsi_min(densities[voxel], (int8_t)-own[voxel]);
    if (mask)
        vxsi_clump_fill(&clump, mask, work->material);
    vxsi_clump_set_densities(&clump, densities);
    vxsi_leaf_draft_set_clump(&work->draft, index, &clump);
}

VXSI_INLINE void stamp_clump(stroke *work, uint32_t index, uint64_t mask) {
    const bool paints = work->op == VXS_BRUSH_PAINT;
    if (paints)
        mask &= vxsi_slot_solid(work->draft.leaf.bytes, work->draft.clumps[index]);
    if (mask == UINT64_MAX && !paints) {
        vxsi_leaf_draft_fill_clump(&work->draft, index, work->material);
    } else if (mask) {
        vxsi_clump clump;
        vxsi_leaf_draft_get_clump(&work->draft, index, &clump);
        vxsi_clump_fill(&clump, mask, work->material);
        clump.soft &= paints ? UINT64_MAX : ~mask;
        vxsi_leaf_draft_set_clump(&work->draft, index, &clump);
    }
}

static void brush_clumps(stroke *work, const int32_t *brick, bool is_inside) {
    const vxsi_form *form = &work->form;
    const bool mask_is_cheap = form->band == 0 && (form->shape == VXS_BRUSH_BALL || form->is_square);
    for (uint32_t index = 0; index < 8; index++) {
        if (is_settled(work, work->draft.clumps[index]))
            continue;
        int32_t corner[3];
        vxsi_clump_corner(brick, index, corner);
        const vxsi_form_side side = is_inside       ? VXSI_FORM_INSIDE
                                    : mask_is_cheap ? VXSI_FORM_ACROSS
                                                    : vxsi_form_judge(form, corner, VXSI_CLUMP_SIDE);
        if (side == VXSI_FORM_ACROSS && form->band > 0)
            blend_clump(work, index, corner);
        else if (side != VXSI_FORM_OUTSIDE)
            stamp_clump(work, index, side == VXSI_FORM_INSIDE ? UINT64_MAX : vxsi_form_mask(form, corner));
    }
}

static vxs_status brush_region(stroke *work, const int32_t *region, vxsi_child old, vxsi_child *made) {
    vxsi_leaf_draft *draft = &work->draft;
    const vxs_status status = vxsi_leaf_draft_open(draft, old);
    if (status != VXS_OK)
        return status;
    uint64_t bricks = vxsi_bricks_in(region, &work->edit.range);
    if (work->op != VXS_BRUSH_ADD && !draft->leaf.node.has_density)
        bricks &= draft->leaf.occupied;
    for (; bricks; bricks &= bricks - 1) {
        const uint32_t brick = (uint32_t)__builtin_ctzll(bricks);
        int32_t corner[3];
        vxsi_brick_corner(region, brick, corner);
        const vxsi_form_side side = vxsi_form_judge(&work->form, corner, VXSI_BRICK_SIDE);
        if (side == VXSI_FORM_OUTSIDE || is_settled(work, vxsi_slot_at(draft->leaf.bytes, brick)))
            continue;
        if (side == VXSI_FORM_INSIDE && work->op != VXS_BRUSH_PAINT) {
            vxsi_leaf_draft_fill_brick(draft, brick, work->material);
            continue;
        }
        if (!vxsi_leaf_draft_open_brick(draft, brick))
            return VXS_NO_MEMORY;
        brush_clumps(work, corner, side == VXSI_FORM_INSIDE);
        vxsi_leaf_draft_close_brick(draft);
    }
    return vxsi_leaf_draft_close(draft, made);
}

static vxs_status brush_within(stroke *work, vxsi_berth berth, vxsi_child old, vxsi_child *made) {
    return berth.height ? vxsi_tree_edit_parts(&work->edit, berth, old, made) : brush_region(work, berth.at, old, made);
}

/// Faces that are too far to matter are moved to one distance. So are all, for a block inside any brush.
static situation find_situation(const vxsi_form *form, vxsi_berth berth, vxsi_child old, bool is_inside) {
    const double before = -form->band, beyond = vxsi_block_side(berth.height) + form->band;
    situation key = {vxsi_child_is_uniform(old) ? 0 : vxsi_child_node(old)->tally.hash, old, berth.height, {0}, {0}};
    for (uint32_t axis = 0; axis < 3; axis++) {
        const double low = form->from[axis] - berth.at[axis], high = form->to[axis] - berth.at[axis];
        key.low[axis] = is_inside || low < before ? before : low;
        key.high[axis] = is_inside || high > beyond ? beyond : high;
    }
    return key;
}

static vxs_status brush_remembering(stroke *work, vxsi_berth berth, vxsi_child old, bool is_inside, vxsi_child *made) {
    const situation key = find_situation(&work->form, berth, old, is_inside);
    uint64_t words[KEY_WORDS], hash = 0;
    memcpy(words, &key, sizeof words);
    for (size_t i = 0; i < KEY_WORDS; i++)
        hash = vxsi_hash_mix(hash, words[i]);
    memo *slot = &work->memos[hash % MEMO_SLOTS];
    if (slot->is_set && memcmp(slot->key, words, sizeof words) == 0) {
        *made = vxsi_child_hold(slot->made);
        return VXS_OK;
    }
    const vxs_status status = brush_within(work, berth, old, made);
    if (status == VXS_OK) {
        vxsi_child_drop(work->edit.family, slot->made);
        *slot = (memo){.made = vxsi_child_hold(*made), .is_set = true};
        memcpy(slot->key, words, sizeof words);
    }
    return status;
}

static vxs_status brush_block(vxsi_tree_edit *edit, vxsi_berth berth, vxsi_child old, vxsi_child *made) {
    stroke *work = (stroke *)edit;
    const vxsi_form_side side = vxsi_form_judge(&work->form, berth.at, vxsi_block_side(berth.height));
    const bool is_inside = side == VXSI_FORM_INSIDE;
    if (side == VXSI_FORM_OUTSIDE || is_settled(work, old)) {
        *made = vxsi_child_hold(old);
        return VXS_OK;
    }
    if (is_inside && (work->op != VXS_BRUSH_PAINT || vxsi_child_is_uniform(old))) {
        *made = work->material;
        return VXS_OK;
    }
    if (work->memos && (is_inside || work->form.is_square))
        return brush_remembering(work, berth, old, is_inside, made);
    return brush_within(work, berth, old, made);
}

static vxs_status run_stroke(stroke *work, vxs_volume *volume) {
    vxsi_family *family = volume->family;
    if (work->form.surface > MEMO_SURFACE) {
        work->memos = vxsi_allocate_zeroed(&family->allocator, MEMO_SLOTS, sizeof *work->memos);
        if (!work->memos)
            return VXS_NO_MEMORY;
    }
    const vxs_status status = vxsi_tree_edit_run(&work->edit, volume);
    for (size_t i = 0; work->memos && i < MEMO_SLOTS; i++)
        vxsi_child_drop(family, work->memos[i].made);
    vxsi_release(&family->allocator, work->memos);
    vxsi_leaf_draft_release(&work->draft);
    return status;
}

vxs_status vxs_volume_brush(vxs_volume *volume, const vxs_brush *brush, vxs_error *error) {
    vxs_brush known = {0};
    if (!brush || !vxsi_options_read(&known, sizeof known, brush))
        return vxsi_fail(error, VXS_INVALID, "the brush is missing, or has the wrong size");
    if (known.op > VXS_BRUSH_PAINT)
        return vxsi_fail(error, VXS_INVALID, "a brush has no op %u", known.op);
    const bool carves = known.op == VXS_BRUSH_CARVE;
    if (!carves && (known.material == 0 || known.material >= VXSI_MATERIALS))
        return vxsi_fail(error, VXS_INVALID, "a brush adds or paints a material from 1 to 255, not %u", known.material);
    stroke work = {.op = known.op, .material = carves ? 0 : known.material, .draft.family = volume->family};
    const vxs_status status = vxsi_form_make(&known, &work.form, error);
    if (status != VXS_OK || vxsi_range_is_empty(work.form.range))
        return status;
    if (!work.form.is_square && work.form.surface > MOST_SURFACE)
        return vxsi_fail(error, VXS_TOO_LARGE, "the brush's surface is %.0f square voxels, and the most is %.0f",
                         work.form.surface, MOST_SURFACE);
    work.edit = (vxsi_tree_edit){volume->family, work.form.range, brush_block};
    return vxsi_tree_report(error, run_stroke(&work, volume));
}
