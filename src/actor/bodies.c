// Adding, moving and removing bodies.
#include "actor/neighbours.h"
#include "base/options.h"
#include "base/status.h"

enum {
    FEWEST_SLOTS = 16,
    BODY_LIMIT = 1 << 24,
    HEADS_PER_SLOT = 2 * VXSI_CHAINS,
    COARSE_SHIFT = 3, // A coarse cell is 8 fine ones along a side.
};

static const double FINE_METRES = 2;

vxs_status vxs_neighbours_create(const vxs_world *world, vxs_neighbours **neighbours, vxs_error *error) {
    *neighbours = vxsi_allocate(&world->allocator, 1, sizeof **neighbours);
    if (!*neighbours)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    // The power of two from 0.7 to 1.4 times the aim.
    const uint32_t fine =
        vxsi_bit_width((uint32_t)(0.7 * FINE_METRES * world->view.grid.metre * world->view.grid.plan_units));
    **neighbours = (vxs_neighbours){
        .first_free = VXSI_NO_BODY,
        .levels = {{.shift = fine}, {.shift = fine + COARSE_SHIFT}, {.shift = fine + COARSE_SHIFT}},
        .grid = world->view.grid,
        .allocator = world->allocator,
    };
    return VXS_OK;
}

void vxs_neighbours_destroy(vxs_neighbours *neighbours) {
    if (!neighbours)
        return;
    const vxs_allocator allocator = neighbours->allocator;
    vxsi_release(&allocator, neighbours->members);
    vxsi_release(&allocator, neighbours->watches.items);
    vxsi_release(&allocator, neighbours->seen.items);
    vxsi_release(&allocator, neighbours->seeing.items);
    vxsi_release(&allocator, neighbours->order.items);
    vxsi_release(&allocator, neighbours->events.items);
    vxsi_release(&allocator, neighbours);
}

#define SLOT_BYTES (sizeof(vxsi_member) + HEADS_PER_SLOT * sizeof(uint32_t))
#define ARRAY_BYTES(array) ((array).capacity * sizeof *(array).items)

vxs_neighbours_info vxs_neighbours_get_info(const vxs_neighbours *neighbours) {
    return (vxs_neighbours_info){sizeof *neighbours + neighbours->capacity * SLOT_BYTES +
                                     ARRAY_BYTES(neighbours->watches) + ARRAY_BYTES(neighbours->seen) +
                                     ARRAY_BYTES(neighbours->seeing) + ARRAY_BYTES(neighbours->order) +
                                     ARRAY_BYTES(neighbours->events),
                                 neighbours->levels[VXSI_COARSE].count, neighbours->watchers};
}

static uint32_t *head_of(const vxs_neighbours *neighbours, const vxsi_member *member, vxsi_level_name level) {
    const uint32_t shift = neighbours->levels[level].shift;
    return vxsi_chain_head(neighbours, level, member->at.x >> shift, member->at.z >> shift);
}

static void chain(vxs_neighbours *neighbours, vxsi_member *member, vxsi_level_name level) {
    const uint32_t slot = vxsi_member_id(neighbours, member).slot;
    uint32_t *head = head_of(neighbours, member, level);
    member->links[level == VXSI_COARSE] = (vxsi_chain_link){*head, VXSI_NO_BODY};
    if (*head != VXSI_NO_BODY)
        neighbours->members[*head].links[level == VXSI_COARSE].previous = slot;
    *head = slot;
}

static void unchain(vxs_neighbours *neighbours, const vxsi_member *member, vxsi_level_name level) {
    const vxsi_chain_link link = member->links[level == VXSI_COARSE];
    if (link.next != VXSI_NO_BODY)
        neighbours->members[link.next].links[level == VXSI_COARSE].previous = link.previous;
    if (link.previous != VXSI_NO_BODY)
        neighbours->members[link.previous].links[level == VXSI_COARSE].next = link.next;
    else
        *head_of(neighbours, member, level) = link.next;
}

static void join(vxs_neighbours *neighbours, vxsi_member *member) {
    const vxsi_level_name names[] = {vxsi_member_level(neighbours, member), VXSI_COARSE};
    for (int index = 0; index < VXSI_CHAINS; index++) {
        vxsi_level *level = &neighbours->levels[names[index]];
        chain(neighbours, member, names[index]);
        level->count++;
        level->widest = vxsi_max(level->widest, member->radius);
    }
}

static void leave(vxs_neighbours *neighbours, const vxsi_member *member) {
    const vxsi_level_name names[] = {vxsi_member_level(neighbours, member), VXSI_COARSE};
    for (int index = 0; index < VXSI_CHAINS; index++) {
        vxsi_level *level = &neighbours->levels[names[index]];
        unchain(neighbours, member, names[index]);
        if (--level->count == 0)
            level->widest = 0;
    }
}

/// Every slot is taken. False if there is no memory.
static bool grow(vxs_neighbours *neighbours) {
    const uint32_t capacity = neighbours->capacity ? 2 * neighbours->capacity : FEWEST_SLOTS;
    vxsi_member *members = vxsi_allocate(&neighbours->allocator, capacity, SLOT_BYTES);
    if (!members)
        return false;
    if (neighbours->used)
        memcpy(members, neighbours->members, neighbours->used * sizeof *members);
    vxsi_release(&neighbours->allocator, neighbours->members);
    neighbours->members = members;
    neighbours->heads = (uint32_t *)(members + capacity);
    neighbours->capacity = capacity;
    neighbours->hash_shift = 64 - vxsi_bit_width(capacity * HEADS_PER_SLOT / VXSI_CHAINS - 1);
    for (uint32_t index = 0; index < capacity * HEADS_PER_SLOT; index++)
        neighbours->heads[index] = VXSI_NO_BODY;
    for (vxsi_member *member = members; member < members + neighbours->used; member++) {
        if (member->groups) { // Else it is retired.
            chain(neighbours, member, vxsi_member_level(neighbours, member));
            chain(neighbours, member, VXSI_COARSE);
        }
    }
    return true;
}

static vxs_status read_def(const vxsi_grid *grid, const vxs_body_def *given, vxsi_member *member, vxs_error *error) {
    const vxs_agent usual = vxsi_agent_default(grid->frame);
    vxs_body_def def = {0};
    if (!vxsi_options_read(&def, sizeof def, given))
        return vxsi_fail(error, VXS_INVALID, "a body's size field is not sizeof(vxs_body_def)");
    double radius, height;
    if (!vxsi_size_read((def.radius == 0 ? usual.radius : def.radius) * grid->plan_units, VXSI_WIDENESS_LIMIT, &radius))
        return vxsi_fail(error, VXS_INVALID, "a body's radius must be from 0 to 1,024 cells");
    if (!vxsi_size_read((def.height == 0 ? usual.height : def.height) * grid->rise_units, VXSI_TALLNESS_LIMIT, &height))
        return vxsi_fail(error, VXS_INVALID, "a body's height must be from 0 to 2^22 height steps");
    *member = (vxsi_member){
        .radius = (int32_t)radius, .height = (int32_t)height, .groups = def.groups ? def.groups : 1, .data = def.data};
    return vxsi_position_from_point(grid, def.at, &member->at) ? VXS_OK : vxsi_fail(error, VXS_INVALID, VXSI_BAD_POINT);
}

vxs_status vxs_body_add(vxs_neighbours *neighbours, const vxs_body_def *def, vxs_body_id *body, vxs_error *error) {
    vxsi_member added = {0};
    *body = (vxs_body_id){0};
    if (read_def(&neighbours->grid, def, &added, error) != VXS_OK)
        return VXS_INVALID;
    uint32_t slot = neighbours->first_free;
    if (slot != VXSI_NO_BODY) {
        neighbours->first_free = neighbours->members[slot].links[0].next;
        added.generation = neighbours->members[slot].generation;
    } else if (neighbours->used == BODY_LIMIT) {
        return vxsi_fail(error, VXS_TOO_LARGE, "a set of neighbours holds at most %d bodies", BODY_LIMIT);
    } else if (neighbours->used < neighbours->capacity || grow(neighbours)) {
        slot = neighbours->used++;
    } else {
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    }
    added.generation++;
    neighbours->members[slot] = added;
    join(neighbours, &neighbours->members[slot]);
    *body = (vxs_body_id){slot, added.generation};
    return VXS_OK;
}

vxsi_member *vxsi_member_find(const vxs_neighbours *neighbours, vxs_body_id body, vxs_error *error) {
    vxsi_member *member = body.slot < neighbours->used ? &neighbours->members[body.slot] : NULL;
    if (VXSI_LIKELY(member && member->groups && member->generation == body.generation))
        return member;
    vxsi_fail(error, VXS_INVALID, "body %u of generation %u was removed, or never added", body.slot, body.generation);
    return NULL;
}

void vxsi_member_move(vxs_neighbours *neighbours, vxsi_member *member, vxsi_position at) {
    const int64_t changed = (at.x ^ member->at.x) | (at.z ^ member->at.z);
    const vxsi_level_name level = vxsi_member_level(neighbours, member);
    const bool leaves_own = changed >> neighbours->levels[level].shift;
    const bool leaves_coarse = changed >> neighbours->levels[VXSI_COARSE].shift;
    if (leaves_own)
        unchain(neighbours, member, level);
    if (leaves_coarse)
        unchain(neighbours, member, VXSI_COARSE);
    member->at = at;
    if (leaves_own)
        chain(neighbours, member, level);
    if (leaves_coarse)
        chain(neighbours, member, VXSI_COARSE);
}

vxs_status vxs_body_move(vxs_neighbours *neighbours, vxs_body_id body, vxs_point at, vxs_error *error) {
    vxsi_member *member = vxsi_member_find(neighbours, body, error);
    vxsi_position position;
    if (!member)
        return VXS_INVALID;
    if (!vxsi_position_from_point(&neighbours->grid, at, &position))
        return vxsi_fail(error, VXS_INVALID, VXSI_BAD_POINT);
    vxsi_member_move(neighbours, member, position);
    return VXS_OK;
}

vxs_status vxs_body_set(vxs_neighbours *neighbours, vxs_body_id body, const vxs_body_def *def, vxs_error *error) {
    vxsi_member *member = vxsi_member_find(neighbours, body, error), changed = {0};
    if (!member || read_def(&neighbours->grid, def, &changed, error) != VXS_OK)
        return VXS_INVALID;
    leave(neighbours, member);
    changed.generation = member->generation;
    *member = changed;
    join(neighbours, member);
    return VXS_OK;
}

vxs_status vxs_body_get(const vxs_neighbours *neighbours, vxs_body_id body, vxs_body_def *def, vxs_error *error) {
    const vxsi_member *member = vxsi_member_find(neighbours, body, error);
    const vxsi_grid *grid = &neighbours->grid;
    if (!member)
        return VXS_INVALID;
    if (!vxsi_options_are_sized(def))
        return vxsi_fail(error, VXS_INVALID, "a body's size field is not sizeof(vxs_body_def)");
    const vxs_body_def whole = {sizeof whole,
                                member->groups,
                                vxsi_point_from_position(grid, member->at),
                                member->radius / grid->plan_units,
                                member->height / grid->rise_units,
                                member->data};
    vxsi_options_write(def, &whole, sizeof whole);
    return VXS_OK;
}

vxs_status vxs_body_remove(vxs_neighbours *neighbours, vxs_body_id body, vxs_error *error) {
    if (vxs_body_watch(neighbours, body, NULL, error) != VXS_OK)
        return VXS_INVALID;
    vxsi_member *member = &neighbours->members[body.slot];
    leave(neighbours, member);
    member->groups = 0;
    if (member->generation < UINT32_MAX) { // Else the slot is retired.
        member->links[0].next = neighbours->first_free;
        neighbours->first_free = body.slot;
    }
    return VXS_OK;
}
