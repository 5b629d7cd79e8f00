// A hull grows from a speck at the shard's centre, by the vertex that is farthest outside it. Vertices are rounded to
// 16 bits, so that doubles hold every test exactly.
#include "fracture/body.h"

#define REACH 32768.0
#define CLOSE_ENOUGH 64.0
#define SAME_WAY 0.99999

typedef struct face {
    uint8_t corners[3];
    vec normal;
} face;

typedef struct growth {
    vec vertices[VXSI_HULL_VERTICES];
    face faces[VXSI_HULL_FACES];
    uint32_t vertex_count, face_count;
} growth;

static void add_face(growth *self, uint8_t a, uint8_t b, uint8_t c) {
    self->faces[self->face_count++] =
        (face){{a, b, c}, vec_normal(self->vertices[a], self->vertices[b], self->vertices[c])};
}

static bool find_farthest(const growth *self, const vxsi_shard *shard, double scale, vec *farthest) {
    double most = CLOSE_ENOUGH;
    for (const face *side = self->faces; side < self->faces + self->face_count; side++) {
        const vec normal = vec_unit(side->normal);
        const double offset = vec_dot(normal, self->vertices[side->corners[0]]);
        for (size_t index = 0; index < shard->vertices.count; index++) {
            const double height = vec_dot(normal, shard->vertices.items[index]) * scale - offset;
            if (height > most) {
                most = height;
                *farthest = vec_round(vec_scale(shard->vertices.items[index], scale));
            }
        }
    }
    return most > CLOSE_ENOUGH;
}

static void add_vertex(growth *self, vec point) {
    bool is_seen[VXSI_HULL_VERTICES][VXSI_HULL_VERTICES] = {{false}};
    const uint8_t added = (uint8_t)self->vertex_count++;
    self->vertices[added] = point;
    uint32_t kept = 0;
    for (uint32_t index = 0; index < self->face_count; index++) {
        const face side = self->faces[index];
        if (vec_dot(side.normal, vec_sub(point, self->vertices[side.corners[0]])) <= 0)
            self->faces[kept++] = side;
        else
            for (int corner = 0; corner < 3; corner++)
                is_seen[side.corners[corner]][side.corners[(corner + 1) % 3]] = true;
    }
    self->face_count = kept;
    for (uint8_t from = 0; from < added; from++)
        for (uint8_t to = 0; to < added; to++)
            if (is_seen[from][to] && !is_seen[to][from])
                add_face(self, from, to, added);
}

/// Leaves out the vertices that were swallowed, and the edges and planes that a flat side repeats.
static void finish(const growth *self, double scale, vxsi_hull *hull) {
    uint8_t numbers[VXSI_HULL_VERTICES] = {0}, face_left_of[VXSI_HULL_VERTICES][VXSI_HULL_VERTICES] = {{0}};
    for (uint32_t index = 0; index < self->face_count; index++) {
        const face *side = &self->faces[index];
        for (int corner = 0; corner < 3; corner++) {
            const uint8_t from = side->corners[corner], to = side->corners[(corner + 1) % 3];
            face_left_of[from][to] = (uint8_t)(index + 1);
            if (!numbers[from]) {
                hull->vertices[hull->vertex_count++] = vec_scale(self->vertices[from], scale);
                numbers[from] = (uint8_t)hull->vertex_count;
            }
            const uint8_t other = face_left_of[to][from];
            if (other && vec_dot(vec_unit(side->normal), vec_unit(self->faces[other - 1].normal)) < SAME_WAY) {
                hull->edges[hull->edge_count][0] = numbers[from] - 1;
                hull->edges[hull->edge_count++][1] = numbers[to] - 1;
            }
        }
        const vec normal = vec_unit(side->normal);
        bool is_new = true;
        for (uint32_t earlier = 0; earlier < hull->face_count; earlier++)
            is_new = is_new && vec_dot(normal, hull->normals[earlier]) < SAME_WAY;
        hull->normals[hull->face_count] = normal;
        hull->face_count += is_new;
    }
    for (uint32_t side = 0; side < hull->face_count; side++)
        for (uint32_t vertex = 0; vertex < hull->vertex_count; vertex++)
            hull->offsets[side] = greater(hull->offsets[side], vec_dot(hull->normals[side], hull->vertices[vertex]));
}

void vxsi_hull_wrap(const vxsi_shard *shard, double unit, vxsi_hull *hull) {
    double radius = 0;
    for (size_t index = 0; index < shard->vertices.count; index++)
        radius = greater(radius, vec_length(shard->vertices.items[index]));
    growth self = {{vec_of(16, 16, 16), vec_of(16, -16, -16), vec_of(-16, 16, -16), vec_of(-16, -16, 16)},
                   .vertex_count = 4};
    add_face(&self, 0, 1, 2);
    add_face(&self, 0, 3, 1);
    add_face(&self, 0, 2, 3);
    add_face(&self, 1, 3, 2);
    vec farthest = vec_of(0, 0, 0);
    while (self.vertex_count < VXSI_HULL_VERTICES && find_farthest(&self, shard, REACH / radius, &farthest))
        add_vertex(&self, farthest);
    *hull = (vxsi_hull){0};
    finish(&self, radius / REACH / unit, hull);
}

void vxsi_body_place(vxsi_body *body) {
    const vxsi_hull *own = &body->hull;
    vxsi_hull *placed = &body->placed;
    body->box = NO_BOUNDS;
    for (uint32_t index = 0; index < own->vertex_count; index++) {
        placed->vertices[index] = vec_add(body->pose.position, quat_apply(body->pose.rotation, own->vertices[index]));
        bounds_add(&body->box, placed->vertices[index]);
    }
    for (uint32_t index = 0; index < own->face_count; index++) {
        placed->normals[index] = quat_apply(body->pose.rotation, own->normals[index]);
        placed->offsets[index] = own->offsets[index] + vec_dot(placed->normals[index], body->pose.position);
    }
}
