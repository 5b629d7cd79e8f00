// The queue of actors that want a path, and the round of checks that follows an edit.
#include "actor/crowd.h"

enum {
    SEARCH_COST = 16, // Nodes that take as long as beginning and ending a search.
    POINT_COST = 2,   // And as checking a path's point.
};

void vxsi_plan_ask(vxs_crowd *crowd, vxsi_actor *actor) {
    const uint32_t slot = (uint32_t)(actor - crowd->actors);
    vxsi_errand *errand = &crowd->errands[slot];
    actor->wants_plan = true;
    if (errand->is_queued)
        return;
    errand->is_queued = true;
    errand->next_queued = VXSI_NO_ACTOR;
    *(crowd->first_queued == VXSI_NO_ACTOR ? &crowd->first_queued : &crowd->errands[crowd->last_queued].next_queued) =
        slot;
    crowd->last_queued = slot;
}

void vxsi_plan_drop(vxs_crowd *crowd, vxsi_actor *actor) {
    actor->wants_plan = false;
    if (crowd->searcher == (uint32_t)(actor - crowd->actors))
        crowd->searcher = VXSI_NO_ACTOR;
}

/// The names of links are copied too, as an edit may end them, and a walk follows the last leg. False if there is no
/// memory.
static bool keep_path(vxs_crowd *crowd, vxsi_errand *errand, const vxs_path *found) {
    size_t bytes = found->count * (sizeof *found->points + sizeof *found->legs);
    for (uint32_t index = 0; index + 1 < found->count; index++)
        bytes += found->legs[index].link ? strlen(found->legs[index].link) + 1 : 0;
    vxs_point *points = (vxs_point *)errand->path.points;
    if (bytes > errand->path_bytes) {
        if (!(points = vxsi_allocate(&crowd->allocator, bytes + bytes / 2, 1)))
            return false;
        vxsi_release(&crowd->allocator, (void *)errand->path.points);
        errand->path_bytes = bytes + bytes / 2;
    }
    errand->path = *found;
    errand->path.points = points;
    if (!found->count)
        return true;
    vxs_leg *legs = (vxs_leg *)(points + found->count);
    char *names = (char *)(legs + found->count);
    memcpy(points, found->points, found->count * sizeof *points);
    for (uint32_t index = 0; index < found->count; index++) {
        legs[index] = index + 1 < found->count ? found->legs[index] : (vxs_leg){0};
        if (legs[index].link) {
            const size_t length = strlen(legs[index].link) + 1;
            legs[index].link = memcpy(names, legs[index].link, length);
            names += length;
        }
    }
    errand->path.legs = legs;
    return true;
}

/// False if there is no memory.
static bool take_answer(vxs_crowd *crowd, vxsi_actor *actor, vxs_status status, const vxs_path *found) {
    vxsi_errand *errand = vxsi_errand_of(crowd, actor);
    const bool had_given_up = actor->phase == VXSI_GIVEN_UP;
    const float before = vxsi_norm(vxsi_vector_between(vxsi_actor_feet(actor), actor->aim)) + actor->beyond;
    if (status == VXS_NO_MEMORY || !keep_path(crowd, errand, found)) {
        vxsi_plan_ask(crowd, actor);
        return false;
    }
    errand->status = status;
    errand->planned = crowd->now;
    errand->checked = crowd->edits;
    const vxsi_kind *kind = &crowd->kinds[actor->kind];
    const bool gains_nothing = status != VXS_OK && found->length * kind->profile.grid.plan_units <= kind->gait.radius;
    if (!found->count || (had_given_up && gains_nothing)) {
        actor->news |= had_given_up ? 0 : VXS_NEWS_NO_ROUTE;
        actor->phase = VXSI_GIVEN_UP;
        actor->aim = vxsi_actor_feet(actor);
        return true;
    }
    actor->news |= VXS_NEWS_PLANNED;
    const bool was_walking = actor->phase == VXSI_WALKING;
    vxsi_follow_begin(crowd, actor);
    // Headway is measured on across paths, so that planning again is none.
    const float after = vxsi_norm(vxsi_vector_between(vxsi_actor_feet(actor), actor->aim)) + actor->beyond;
    actor->best = was_walking ? actor->best + (after - before) : after;
    return true;
}

/// Goes on with the search that is under way. False if there is no memory.
static bool search_on(vxs_crowd *crowd) {
    vxsi_actor *actor = &crowd->actors[crowd->searcher];
    vxs_path found;
    const vxs_status status =
        vxs_path_resume(crowd->kinds[actor->kind].search, crowd->budget - crowd->searched, &found);
    const uint32_t spent = found.visited > crowd->visited ? found.visited - crowd->visited : 0;
    crowd->searched = (uint32_t)vxsi_min64((int64_t)crowd->searched + spent, UINT32_MAX);
    crowd->visited = found.visited;
    if (status == VXS_IN_PROGRESS)
        return true;
    crowd->searcher = VXSI_NO_ACTOR;
    return take_answer(crowd, actor, status, &found);
}

/// Some of the budget must be left. False if there is no memory.
static bool search_for(vxs_crowd *crowd, vxsi_actor *actor) {
    const vxsi_errand *errand = vxsi_errand_of(crowd, actor);
    const vxsi_kind *kind = &crowd->kinds[actor->kind];
    const vxs_point from = vxs_character_get_point(&kind->profile, &actor->body);
    const vxs_status status = vxs_path_begin(kind->search, from, &errand->target, 1, &errand->options, NULL);
    actor->wants_plan = false;
    if (status != VXS_OK)
        return take_answer(crowd, actor, status, &(vxs_path){.reason = vxs_status_name(status)});
    crowd->searcher = (uint32_t)(actor - crowd->actors);
    crowd->visited = 0;
    const bool has_memory = search_on(crowd);
    crowd->searched = (uint32_t)vxsi_min64((int64_t)crowd->searched + SEARCH_COST, UINT32_MAX);
    return has_memory;
}

/// Whether it has come to rest, or never will, and is in the middle of nothing.
static bool can_set_out(const vxs_crowd *crowd, const vxsi_actor *actor) {
    const vxs_character *body = &actor->body;
    if (actor->phase > VXSI_WALKING || (body->mode == VXS_MODE_SLIPPING && !vxsi_is_zero(actor->move)))
        return false;
    if (body->mode != VXS_MODE_FALLING)
        return true;
    const vxsi_view *view = &crowd->query->view;
    return body->velocity[1] <= -crowd->kinds[actor->kind].profile.fall_speed &&
           vxsi_view_gap(view, vxsi_cell_of(body->x), vxsi_cell_of(body->z), vxsi_step_of_feet(body->y)).top ==
               VXSI_ABYSS;
}

/// Serves those that were queued when it was called.
static bool serve_queue(vxs_crowd *crowd) {
    const uint32_t last = crowd->last_queued;
    for (uint32_t slot = VXSI_NO_ACTOR; slot != last && crowd->first_queued != VXSI_NO_ACTOR;) {
        if (crowd->searched >= crowd->budget || crowd->searcher != VXSI_NO_ACTOR)
            break;
        slot = crowd->first_queued;
        vxsi_actor *actor = &crowd->actors[slot];
        crowd->first_queued = crowd->errands[slot].next_queued;
        crowd->errands[slot].is_queued = false;
        if (actor->wants_plan && !can_set_out(crowd, actor))
            vxsi_plan_ask(crowd, actor);
        else if (actor->wants_plan && !search_for(crowd, actor))
            return false;
    }
    return true;
}

/// Returns what it cost, or -1 if there is no memory.
static int64_t check_path(vxs_crowd *crowd, vxsi_actor *actor) {
    vxsi_errand *errand = vxsi_errand_of(crowd, actor);
    if (actor->order != VXSI_SEEK || actor->phase < VXSI_WALKING || errand->checked == crowd->edits)
        return 0;
    const uint32_t passed = errand->next - 1;
    vxs_path rest = errand->path;
    rest.points += passed;
    rest.legs += passed;
    rest.count -= passed;
    const vxs_status status = vxs_path_check(crowd->kinds[actor->kind].search, &errand->options, &rest);
    if (status == VXS_NO_MEMORY)
        return -1;
    errand->path.stamp = rest.stamp;
    errand->checked = crowd->edits;
    if (status != VXS_OK || errand->status != VXS_OK) // A partial path may have been opened.
        vxsi_plan_ask(crowd, actor);
    if (status != VXS_OK && actor->phase == VXSI_WAITING)
        actor->phase = VXSI_UNPLANNED;
    return (int64_t)rest.count * POINT_COST;
}

static bool check_paths(vxs_crowd *crowd) {
    for (int64_t spent = 0; crowd->checks && spent < crowd->budget; crowd->checks--, crowd->next_check++) {
        crowd->next_check %= crowd->used;
        const int64_t cost = check_path(crowd, &crowd->actors[crowd->next_check]);
        if (cost < 0)
            return false;
        spent += cost;
    }
    return true;
}

bool vxsi_crowd_plan(vxs_crowd *crowd) {
    const vxs_instance_info info = crowd->instance ? vxs_instance_get_info(crowd->instance) : (vxs_instance_info){0};
    const uint64_t revision = info.revision + info.hash; // A dig changes only the second.
    if (revision != crowd->revision) {
        crowd->revision = revision;
        crowd->edits++;
        crowd->checks = crowd->used;
        crowd->was_edited = true;
    }
    crowd->searched = 0;
    if (crowd->searcher != VXSI_NO_ACTOR && !search_on(crowd))
        return false;
    // A check would cancel a search, so it waits for the end of one.
    return crowd->searcher != VXSI_NO_ACTOR || (check_paths(crowd) && serve_queue(crowd));
}
