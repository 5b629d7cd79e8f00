// Contacts. Seen along the normal, two hulls are nearest at a vertex of one over the other, or where their edges cross.
#include "fracture/body.h"

enum { MOST_CANDIDATES = 64 };

typedef struct candidates {
    vec at[MOST_CANDIDATES];
    double gaps[MOST_CANDIDATES];
    uint32_t count;
    double reach; ///< Wider gaps are of no interest.
} candidates;

/// When there are too many, the widest gaps give way.
static void offer(candidates *found, vec at, double gap) {
    if (!(gap < found->reach))
        return;
    uint32_t slot = found->count;
    if (slot == MOST_CANDIDATES) {
        for (uint32_t index = slot = 0; index < MOST_CANDIDATES; index++)
            slot = found->gaps[index] > found->gaps[slot] ? index : slot;
        found->reach = found->gaps[slot];
    }
    found->count += found->count < MOST_CANDIDATES;
    found->at[slot] = at;
    found->gaps[slot] = gap;
}

/// The deepest, and then those that are far from the chosen ones and not much shallower. `radius` is the smaller
/// body's.
static void choose(const candidates *found, double radius, vxsi_touch *touch) {
    double spacings[MOST_CANDIDATES];
    for (uint32_t index = 0; index < found->count; index++)
        spacings[index] = radius;
    for (touch->count = 0; touch->count < VXSI_TOUCH_POINTS; touch->count++) {
        uint32_t best = VXSI_NONE;
        double most = 0;
        for (uint32_t index = 0; index < found->count; index++) {
            const double gap = found->gaps[index];
            const double worth = touch->count ? spacings[index] / (gap - touch->contacts[0].gap + 0.05) : -gap;
            if (spacings[index] > 0.02 * radius && (best == VXSI_NONE || worth > most)) {
                best = index;
                most = worth;
            }
        }
        if (best == VXSI_NONE)
            break;
        touch->contacts[touch->count].at = found->at[best];
        touch->contacts[touch->count].gap = found->gaps[best];
        for (uint32_t index = 0; index < found->count; index++) {
            const double spacing = vec_distance(found->at[index], found->at[best]);
            spacings[index] = touch->count ? lesser(spacings[index], spacing) : spacing;
        }
    }
}

static void set_axes(vxsi_touch *touch, vec normal) {
    touch->axes[0] = normal;
    touch->axes[1] = vec_across(normal);
    touch->axes[2] = vec_cross(normal, touch->axes[1]);
}

/// How far along a line it enters a hull: negative from inside, and infinite if it misses.
static double entry(const vxsi_body *body, vec from, vec way) {
    double enters = -INFINITY, leaves = INFINITY;
    for (uint32_t side = 0; side < body->hull.face_count; side++) {
        const double height = vec_dot(body->placed.normals[side], from) - body->placed.offsets[side];
        const double descent = -vec_dot(body->placed.normals[side], way);
        if (descent > 1e-9)
            enters = greater(enters, height / descent);
        else if (descent < -1e-9)
            leaves = lesser(leaves, height / descent);
        else if (height > 0)
            return INFINITY;
        if (enters > leaves)
            return INFINITY;
    }
    return enters;
}

/// A hull's vertices along a touch's axes, and the edges that come near the other hull.
typedef struct outline {
    vec seen[VXSI_HULL_VERTICES];
    const uint8_t *edges[3 * VXSI_HULL_VERTICES];
    uint32_t edge_count;
    double nearest, farthest;
} outline;

static void look_at(const vxsi_body *body, const vec axes[3], outline *shape) {
    shape->nearest = INFINITY;
    shape->farthest = -INFINITY;
    shape->edge_count = 0;
    for (uint32_t index = 0; index < body->hull.vertex_count; index++) {
        const vec vertex = body->placed.vertices[index];
        shape->seen[index] = vec_of(vec_dot(vertex, axes[0]), vec_dot(vertex, axes[1]), vec_dot(vertex, axes[2]));
        shape->nearest = lesser(shape->nearest, shape->seen[index].x);
        shape->farthest = greater(shape->farthest, shape->seen[index].x);
    }
}

/// Takes what lies beyond `limit`, forward or back along the normal as `sign` says.
static void offer_vertices(const vxsi_body *body, const vxsi_body *other, outline *shape, vec normal, double sign,
                           double limit, candidates *found) {
    bool is_near[VXSI_HULL_VERTICES];
    for (uint32_t index = 0; index < body->hull.vertex_count; index++) {
        is_near[index] = sign * (shape->seen[index].x - limit) > 0;
        const vec vertex = body->placed.vertices[index];
        const double gap = is_near[index] ? entry(other, vertex, vec_scale(normal, sign)) : INFINITY;
        if (gap < found->reach)
            offer(found, sign > 0 ? vertex : vec_step(vertex, normal, -gap), gap);
    }
    for (uint32_t index = 0; index < body->hull.edge_count; index++)
        if (is_near[body->hull.edges[index][0]] || is_near[body->hull.edges[index][1]])
            shape->edges[shape->edge_count++] = body->hull.edges[index];
}

static void offer_crossings(const vxsi_body *a, const outline shapes[2], candidates *found) {
    for (uint32_t first = 0; first < shapes[0].edge_count; first++) {
        const uint8_t *ends = shapes[0].edges[first];
        const vec from = shapes[0].seen[ends[0]], way = vec_sub(shapes[0].seen[ends[1]], from);
        for (uint32_t second = 0; second < shapes[1].edge_count; second++) {
            const vec start = vec_sub(shapes[1].seen[shapes[1].edges[second][0]], from);
            const vec end = vec_sub(shapes[1].seen[shapes[1].edges[second][1]], from);
            const double before = way.y * start.z - way.z * start.y, after = way.y * end.z - way.z * end.y;
            if (before * after >= 0)
                continue;
            const vec crossing = vec_mix(start, end, before / (before - after));
            const double share = (crossing.y * way.y + crossing.z * way.z) / (way.y * way.y + way.z * way.z);
            if (share > 0 && share < 1)
                offer(found, vec_mix(a->placed.vertices[ends[0]], a->placed.vertices[ends[1]], share),
                      crossing.x - share * way.x);
        }
    }
}

void vxsi_touch_bodies(const vxsi_body *a, const vxsi_body *b, vxsi_touch *touch) {
    // Hulls that touch have no shortest way between them, but smaller copies of them do.
    static const double scales[] = {0.97, 0.85, 0.6, 0.2};
    const double closing =
        vec_distance(a->velocity, b->velocity) / (vec_length(a->velocity) + vec_length(b->velocity) + 1e-9);
    candidates found;
    found.count = touch->count = 0;
    found.reach = (a->lookout + b->lookout) * (0.5 + 0.5 * closing);
    vec normal = touch->axes[0];
    for (size_t tried = 0; tried < sizeof scales / sizeof *scales; tried++) {
        const double enough = found.reach + (1 - scales[tried]) * (a->radius + b->radius);
        const double distance = vxsi_bodies_apart(a, b, scales[tried], enough, &normal);
        if (distance > enough)
            return;
        if (distance > 0)
            break;
    }
    set_axes(touch, normal);
    outline shapes[2];
    look_at(a, touch->axes, &shapes[0]);
    look_at(b, touch->axes, &shapes[1]);
    offer_vertices(a, b, &shapes[0], normal, 1, shapes[1].nearest - found.reach, &found);
    offer_vertices(b, a, &shapes[1], normal, -1, shapes[0].farthest + found.reach, &found);
    offer_crossings(a, shapes, &found);
    choose(&found, lesser(a->radius, b->radius), touch);
}

// The ground meets the shard's own vertices, as its hull may lack some.
void vxsi_touch_ground(const vxsi_body *body, double unit, vxsi_touch *touch) {
    candidates found;
    found.count = 0;
    found.reach = body->lookout;
    const vec up = vec_scale(quat_undo(body->pose.rotation, vec_of(0, 1, 0)), 1 / unit);
    for (size_t index = 0; index < body->shard->vertices.count; index++) {
        const vec vertex = body->shard->vertices.items[index];
        const double gap = body->pose.position.y + vec_dot(up, vertex);
        if (gap < found.reach)
            offer(&found, vec_step(body->pose.position, quat_apply(body->pose.rotation, vertex), 1 / unit), gap);
    }
    set_axes(touch, vec_of(0, -1, 0));
    choose(&found, body->radius, touch);
}
