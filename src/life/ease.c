#include "life/ease.h"

#include "life/sow.h"

#include <math.h>
#include <string.h>

/// What a prop keeps in its `reserved` bytes until it is shown. Its `lift` and `fade` are then still its forebear's.
enum { STEP_AT = 1, FOREBEAR_MASK = 3, WAS_LEAVING = 4, IS_PENDING = 8 };

/// A clock that has gone back, or is no number, leaves nothing hanging.
static float ease(double age) {
    return age >= 0 && age < 1 ? (float)(age * age * (3 - 2 * age)) : 1;
}

static vxs_prop_look look_of(const vxs_prop *prop, bool is_leaving, float done) {
    return (vxs_prop_look){prop->lift * (1 - done), prop->fade * (1 - done) + (is_leaving ? 0 : done)};
}

vxs_prop_look vxs_prop_get_look(const vxs_prop *prop, double age, double distance) {
    vxs_prop_look look = look_of(prop, prop->is_leaving, ease(age < 0 ? 0 : age));
    look.fade *= (float)fmin(fmax(4 - 4 * distance / prop->range, 0), 1);
    return look;
}

/// Makes `heir` carry on from `old`, which is one of forebear `number`.
static void hand_on(vxs_prop *heir, const vxs_prop *old, uint32_t number, bool is_settled) {
    const float step = (float)(vxsi_point_length(vxsi_point_from_whole(old->position)) -
                               vxsi_point_length(vxsi_point_from_whole(heir->position)));
    if (is_settled) {
        heir->lift = step, heir->fade = old->is_leaving ? 0 : 1;
        return;
    }
    heir->lift = old->lift, heir->fade = old->fade;
    heir->reserved[0] = (uint8_t)(number | (old->is_leaving ? WAS_LEAVING : 0) | IS_PENDING);
    memcpy(heir->reserved + STEP_AT, &step, sizeof step);
}

/// Of the tracts that replace a larger one, just one takes each prop that is gone. A building never is.
static bool is_left_to(const vxsi_terrain *terrain, vxs_tract_key key, const vxs_prop *prop) {
    return prop->model < VXS_MODEL_BUILDINGS && vxsi_seed_is_in(terrain, prop->id, key);
}

static int compare_ids(const void *first, const void *second) {
    const uint64_t a = ((const vxs_prop *)first)->id, b = ((const vxs_prop *)second)->id;
    return (a > b) - (a < b);
}

/// The viewer may come a little nearer before the tract is shown.
static bool may_be_seen(const vxs_prop *prop, vxs_point viewer) {
    return vxsi_point_distance(vxsi_point_from_whole(prop->position), viewer) < 1.2 * prop->range;
}

/// Both lists are in order of id.
static bool inherit_from(const vxsi_terrain *terrain, vxs_generator *generator, const vxsi_forebears *before,
                         uint32_t number, const vxs_tract *tract) {
    const vxs_tract *forebear = before->tracts[number];
    const bool is_settled = ease(before->seconds - forebear->seconds) == 1;
    uint32_t next = 0;
    for (const vxs_prop *old = forebear->props; old != forebear->props + forebear->prop_count; old++) {
        while (next < tract->prop_count && generator->props.items[next].id < old->id)
            next++;
        if (next < tract->prop_count && generator->props.items[next].id == old->id) {
            hand_on(&generator->props.items[next], old, number, is_settled);
        } else if (!(old->is_leaving && is_settled) && is_left_to(terrain, tract->key, old) &&
                   may_be_seen(old, before->viewer)) {
            vxs_prop leaver = *old;
            leaver.is_leaving = true;
            hand_on(&leaver, old, number, is_settled);
            if (!vxsi_array_push(&generator->allocator, &generator->props, leaver))
                return false;
        }
    }
    return true;
}

bool vxsi_props_inherit(const vxsi_terrain *terrain, vxs_generator *generator, const vxsi_forebears *before,
                        vxs_tract *tract, vxsi_heritage *heritage) {
    *heritage = (vxsi_heritage){0};
    for (uint32_t index = 0; index < tract->prop_count; index++)
        generator->props.items[index].fade = 0;
    for (uint32_t number = 0; number < VXSI_FOREBEARS && before->tracts[number]; number++) {
        heritage->seconds[number] = before->tracts[number]->seconds;
        heritage->is_pending |= ease(before->seconds - heritage->seconds[number]) < 1;
        if (before->tracts[number]->prop_count && !inherit_from(terrain, generator, before, number, tract))
            return false;
    }
    if (generator->props.count > tract->prop_count)
        vxsi_array_sort(&generator->props, compare_ids);
    tract->props = generator->props.items, tract->prop_count = (uint32_t)generator->props.count;
    return true;
}

void vxsi_props_show(vxs_tract *tract, const vxsi_heritage *heritage, double seconds) {
    tract->seconds = seconds;
    float done[VXSI_FOREBEARS];
    for (int number = 0; number < VXSI_FOREBEARS; number++)
        done[number] = ease(seconds - heritage->seconds[number]);
    for (uint32_t index = 0; heritage->is_pending && index < tract->prop_count; index++) {
        vxs_prop *prop = (vxs_prop *)&tract->props[index];
        const uint8_t state = prop->reserved[0];
        if (!(state & IS_PENDING))
            continue;
        float step;
        memcpy(&step, prop->reserved + STEP_AT, sizeof step);
        const vxs_prop_look look = look_of(prop, state & WAS_LEAVING, done[state & FOREBEAR_MASK]);
        prop->lift = look.lift + step, prop->fade = look.fade;
        memset(prop->reserved, 0, sizeof prop->reserved);
    }
}
