// Profiles, characters, and trackers of claims.
#include "binding.h"

#include <string.h>

enum { QUERY, PROFILE }; ///< What characters and trackers need.

typedef struct mover {
    vxl_handle handle; ///< It points at `state`.
    union {
        vxs_character character;
        vxs_tracker tracker;
    } state;
} mover;

VXL_DESTROYER(profile)

static int create_profile(lua_State *L) {
    const vxl_handle *world = vxl_pin(L, 1, &vxl_world);
    const vxs_agent agent = vxl_read_agent(L, 2, world->frame);
    vxs_abilities abilities = {.size = sizeof abilities};
    vxs_abilities_get_default(world->frame, &abilities);
    vxl_read(L, 3, vxl_abilities_layout, &abilities, "");
    vxl_new(L, &vxl_profile, world->frame);
    vxs_profile *made = NULL;
    vxs_error error;
    const vxs_status status = vxs_profile_create(world->pointer, &agent, &abilities, &made, &error);
    return vxl_open(L, made, status, &error);
}

static vxs_query *query_of(const vxl_handle *self) {
    return self->needs[QUERY]->pointer;
}

static const vxs_profile *profile_of(const vxl_handle *self) {
    return self->needs[PROFILE]->pointer;
}

static const vxl_kind *mover_kind(lua_State *L) {
    if (vxl_test(L, 1, &vxl_tracker))
        return &vxl_tracker;
    return &vxl_character;
}

static vxs_status put(const vxl_handle *self, vxs_point at) {
    return self->kind == &vxl_tracker ? vxs_tracker_place(query_of(self), profile_of(self), at, self->pointer)
                                      : vxs_character_place(query_of(self), profile_of(self), at, self->pointer);
}

static mover *new_mover(lua_State *L, const vxl_kind *kind, int query, int profile) {
    mover *self = vxl_new(L, kind, 0);
    vxl_need(L, -1, QUERY, query);
    vxl_need(L, -1, PROFILE, profile);
    self->handle.pointer = &self->state;
    return self;
}

static int create_mover(lua_State *L, const vxl_kind *kind) {
    const vxl_handle *query = vxl_pin(L, 1, &vxl_query);
    vxl_pin(L, 2, &vxl_profile);
    const vxs_point at = vxl_check_point(L, 3);
    const vxs_status status = put(&new_mover(L, kind, 1, 2)->handle, at);
    return status == VXS_OK ? 1 : vxl_query_fail(L, query, status);
}

static int create_character(lua_State *L) {
    return create_mover(L, &vxl_character);
}

static int create_tracker(lua_State *L) {
    return create_mover(L, &vxl_tracker);
}

static bool is_speed(int32_t speed) {
    enum { MOST_SPEED = 1000 * VXS_SPEED_ONE };
    return speed >= -MOST_SPEED && speed <= MOST_SPEED;
}

/// The controller is safe with any bytes, but these are none that it makes.
static bool is_sound(const vxs_profile *profile, const vxs_character *character) {
    uint32_t next = 0;
    vxs_input input;
    const bool is_in_range = vxs_character_steer(profile, character, NULL, NULL, 0, &next, &input) == VXS_OK;
    const int32_t *velocity = character->velocity, *push = character->push;
    return is_in_range && character->mode <= VXS_MODE_FLYING &&
           !(character->contacts & ~(VXS_CONTACT_WALL | VXS_CONTACT_BODY | VXS_CONTACT_WATER)) &&
           is_speed(velocity[0]) && is_speed(velocity[1]) && is_speed(velocity[2]) && is_speed(push[0]) &&
           is_speed(push[1]);
}

static int load_character(lua_State *L) {
    const vxl_handle *query = vxl_pin(L, 1, &vxl_query), *profile = vxl_pin(L, 2, &vxl_profile);
    size_t size;
    const char *bytes = luaL_checklstring(L, 3, &size);
    vxs_character loaded;
    if (size != sizeof loaded)
        return vxl_fail(L, VXS_CORRUPT, "a character's state is 48 bytes");
    memcpy(&loaded, bytes, size);
    if (!is_sound(profile->pointer, &loaded))
        return vxl_fail(L, VXS_CORRUPT, "the character's place, speed, mode or contacts are out of range");
    vxs_footing footing;
    if (vxs_character_get_footing(query->pointer, profile->pointer, &loaded, &footing, NULL, 0) == VXS_INVALID)
        return vxl_query_fail(L, query, VXS_INVALID); // The two are of different grids.
    new_mover(L, &vxl_character, 1, 2)->state.character = loaded;
    return 1;
}

static int copy(lua_State *L) {
    const mover *self = vxl_pin(L, 1, mover_kind(L));
    lua_getiuservalue(L, 1, QUERY + 1);
    lua_getiuservalue(L, 1, PROFILE + 1);
    const int top = lua_gettop(L);
    new_mover(L, self->handle.kind, top - 1, top)->state = self->state;
    return 1;
}

static int use(lua_State *L) {
    vxl_use_alone(L, 1, mover_kind(L));
    vxl_use(L, 2, &vxl_query);
    vxl_use(L, 3, &vxl_profile);
    vxl_need(L, 1, QUERY, 2);
    vxl_need(L, 1, PROFILE, 3);
    return 0;
}

static int place(lua_State *L) {
    const vxl_handle *self = vxl_use(L, 1, mover_kind(L));
    const vxs_status status = put(self, vxl_check_point(L, 2));
    if (status != VXS_OK)
        return vxl_query_fail(L, self->needs[QUERY], status);
    lua_pushboolean(L, true);
    return 1;
}

static int push(lua_State *L) {
    const vxl_handle *self = vxl_use(L, 1, mover_kind(L));
    const vxs_impulse impulse = vxs_impulse_make(profile_of(self), vxl_check_point(L, 2), vxl_opt_u32(L, 5));
    if (self->kind == &vxl_tracker)
        vxs_tracker_push(profile_of(self), self->pointer, impulse);
    else
        vxs_character_push(self->pointer, impulse);
    return 0;
}

typedef struct stepping {
    const mover *self;
    vxs_input input;
    vxs_neighbours *neighbours;
    vxs_body_id body;
    uint32_t groups;
    vxs_character after;
    vxs_tick tick;
} stepping;

static vxs_status make_step(void *user) {
    stepping *work = user;
    vxs_query *query = query_of(&work->self->handle);
    const vxs_profile *profile = profile_of(&work->self->handle);
    work->after = work->self->state.character;
    return work->neighbours ? vxs_body_step(work->neighbours, work->body, work->groups, query, profile, &work->after,
                                            work->input, &work->tick)
                            : vxs_character_step(query, profile, &work->after, work->input, NULL, 0, &work->tick);
}

static int step(lua_State *L) {
    mover *self = vxl_use(L, 1, &vxl_character);
    stepping work = {self,
                     .input = vxs_input_make(profile_of(&self->handle), vxl_check_point(L, 2), vxl_opt_u32(L, 5))};
    if (!lua_isnoneornil(L, 6)) {
        work.neighbours = ((vxl_handle *)vxl_use(L, 6, &vxl_neighbours))->pointer;
        work.body = vxl_check_body(L, 7);
        work.groups = vxl_opt_u32(L, 8);
    }
    const vxs_status status = vxl_make_walk(self->handle.needs[QUERY], make_step, &work);
    if (status != VXS_OK)
        return vxl_query_fail(L, self->handle.needs[QUERY], status);
    self->state.character = work.after;
    return vxl_push_tick(L, &work.tick);
}

/// What `vxs_input_make` turns into exactly that input's wish.
static vxs_point get_wish(uint32_t frame, vxs_input input) {
    const double unit = vxs_frame_get_metre(frame) / VXS_SPEED_ONE;
    const int up = frame == VXS_FRAME_UNREAL ? 2 : 1;
    return (vxs_point){input.wish[0] * unit, input.wish[up] * unit, input.wish[3 - up] * unit};
}

static int steer(lua_State *L) {
    const vxl_handle *self = vxl_use(L, 1, &vxl_character);
    const uint32_t frame = self->needs[PROFILE]->frame;
    vxl_kept_path *kept = vxl_use_path(L, 2, frame);
    vxs_input input;
    const vxs_status status = vxs_character_steer(profile_of(self), self->pointer, kept->path.points, kept->path.legs,
                                                  kept->path.count, &kept->next, &input);
    if (status != VXS_OK)
        return vxl_fail(L, status,
                        status == VXS_INVALID ? "the path is outside the range of the profile's grid" : NULL);
    vxl_push_point(L, get_wish(frame, input));
    lua_pushinteger(L, input.buttons);
    return 4;
}

static int get(lua_State *L) {
    const mover *self = vxl_use(L, 1, &vxl_character);
    vxl_push_point(L, vxs_character_get_point(profile_of(&self->handle), &self->state.character));
    vxl_push_choice(L, &vxl_mode_choices, self->state.character.mode);
    return 4;
}

static int state(lua_State *L) {
    const vxl_handle *self = vxl_use(L, 1, &vxl_character);
    lua_pushlstring(L, self->pointer, sizeof(vxs_character));
    return 1;
}

static int claim(lua_State *L) {
    const vxl_handle *self = vxl_use(L, 1, &vxl_tracker);
    const vxs_point at = vxl_check_point(L, 2);
    const uint32_t ticks = vxl_check_u32(L, 5);
    vxs_ruling ruling;
    const vxs_status status =
        vxs_claim_check(query_of(self), profile_of(self), self->pointer, at, ticks, luaL_optnumber(L, 6, 0), &ruling);
    if (status != VXS_OK)
        return vxl_query_fail(L, self->needs[QUERY], status);
    lua_pushboolean(L, ruling.verdict == VXS_VERDICT_ACCEPTED);
    vxl_push_point(L, ruling.point);
    vxl_push_choice(L, &vxl_verdict_choices, ruling.verdict);
    return 5;
}

static const vxl_call character_methods[] = {{"copy", copy, false},  {"use", use, true},     {"place", place, true},
                                             {"push", push, true},   {"step", step, true},   {"get", get, true},
                                             {"state", state, true}, {"steer", steer, true}, {0}};
static const vxl_call tracker_methods[] = {{"copy", copy, false}, {"use", use, true},     {"place", place, true},
                                           {"push", push, true},  {"claim", claim, true}, {0}};
static const vxl_call makers[] = {{"profile", create_profile, false},
                                  {"character", create_character, false},
                                  {"tracker", create_tracker, false},
                                  {"load_character", load_character, false},
                                  {0}};
const vxl_kind vxl_profile = {"profile", sizeof(vxl_handle), destroy_profile, NULL, makers, true};
const vxl_kind vxl_character = {"character", sizeof(mover), NULL, character_methods, NULL, false};
const vxl_kind vxl_tracker = {"tracker", sizeof(mover), NULL, tracker_methods, NULL, false};
