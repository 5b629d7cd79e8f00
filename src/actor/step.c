// Stepping a character among the bodies round it.
#include "actor/visit.h"
#include "collide/profile.h"

enum { MOST_BLOCKERS = 16 };

/// The nearest first. Ties go by place, so that a client needs no slot in common with its server.
typedef struct blockers {
    const vxsi_member *self;
    vxsi_position at;
    int64_t reach, height; // Of the character, with its move.
    uint32_t count;
    const vxsi_member *members[MOST_BLOCKERS + 1];
    int64_t gaps[MOST_BLOCKERS + 1];
} blockers;

static bool is_before(int64_t gap, const vxsi_member *member, int64_t other_gap, const vxsi_member *other) {
    if (gap != other_gap)
        return gap < other_gap;
    return member->at.x != other->at.x ? member->at.x < other->at.x : member->at.z < other->at.z;
}

VXSI_INLINE void note_if_in_reach(void *data, const vxsi_member *member) {
    blockers *found = data;
    const int64_t x = member->at.x - found->at.x, z = member->at.z - found->at.z, reach = found->reach + member->radius;
    if (vxsi_abs64(x) > reach || vxsi_abs64(z) > reach || member == found->self ||
        member->at.y >= found->at.y + found->height || found->at.y >= member->at.y + member->height)
        return;
    const int64_t gap = vxsi_whole_length(x, z) - member->radius;
    uint32_t place = found->count;
    for (; place > 0 && is_before(gap, member, found->gaps[place - 1], found->members[place - 1]); place--) {
        found->members[place] = found->members[place - 1];
        found->gaps[place] = found->gaps[place - 1];
    }
    found->members[place] = member;
    found->gaps[place] = gap;
    found->count += found->count < MOST_BLOCKERS;
}

vxs_status vxs_body_step(vxs_neighbours *neighbours, vxs_body_id body, uint32_t groups, vxs_query *query,
                         const vxs_profile *profile, vxs_character *character, vxs_input input, vxs_tick *tick) {
    vxsi_member *member = vxsi_member_find(neighbours, body, NULL);
    const vxsi_grid *grid = &neighbours->grid;
    if (!member || !vxsi_grids_agree(grid, &profile->grid))
        return vxsi_query_refuse(query, VXS_INVALID, "the body is not live, or its set is of another grid");
    blockers found;
    found.self = member;
    found.at = (vxsi_position){character->x, character->y, character->z};
    if (vxsi_profile_check(query, profile, found.at) != VXS_OK)
        return VXS_INVALID;
    found.reach = profile->radius + vxsi_character_pace(profile, character);
    found.height = (int64_t)profile->walker.height * VXSI_STEP_UNITS;
    found.count = 0;
    const vxsi_area area = vxsi_area_round(found.at, found.reach, groups ? groups : UINT32_MAX);
    vxsi_visit_area(neighbours, &area, true, note_if_in_reach, &found);
    vxs_body others[MOST_BLOCKERS];
    for (uint32_t index = 0; index < found.count; index++) {
        const vxsi_member *other = found.members[index];
        others[index] = (vxs_body){vxsi_point_from_position(grid, other->at), other->radius * grid->plan_unit,
                                   other->height * grid->rise_unit};
    }
    const vxs_status status = vxs_character_step(query, profile, character, input, others, found.count, tick);
    if (status == VXS_OK)
        vxsi_member_move(neighbours, member, (vxsi_position){character->x, character->y, character->z});
    return status;
}
