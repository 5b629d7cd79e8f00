// Slides each vertex onto a neighbour, wherever that leaves the shape, the materials and the topology as they were.
#include "fracture/shard.h"

#include <string.h>

enum { MOST_SPOKES = 96, MOST_PASSES = 12 };

/// Lattice steps by which a surface may move.
#define SLACK 4.0

/// Corner 3t + n is the nth of triangle t. Those at one vertex are chained.
typedef struct mesh {
    vxsi_shard *shard;
    uint32_t *first_corners, *next_corners;
    uint32_t *marks, mark; ///< For each vertex.
    bool *is_gone;         ///< For each triangle.
} mesh;

/// The triangles round a vertex, in order. Each reaches from its own spoke's end to the next one's.
typedef struct wheel {
    uint32_t hub, count;
    uint32_t corners[MOST_SPOKES], ends[MOST_SPOKES];
} wheel;

static vxsi_shard_triangle *triangle_of(const mesh *self, uint32_t corner) {
    return &self->shard->triangles.items[corner / 3];
}

static uint32_t vertex_after(const mesh *self, uint32_t corner, uint32_t steps) {
    return triangle_of(self, corner)->corners[(corner + steps) % 3];
}

/// The corner that a link leads to, once those of removed triangles are unchained.
static uint32_t follow(const mesh *self, uint32_t *link) {
    while (*link != VXSI_NONE && self->is_gone[*link / 3])
        *link = self->next_corners[*link];
    return *link;
}

/// False unless they make one simple ring.
static bool find_wheel(mesh *self, uint32_t hub, wheel *round) {
    round->hub = hub;
    round->count = 0;
    self->mark++;
    for (uint32_t at = follow(self, &self->first_corners[hub]); at != VXSI_NONE;
         at = follow(self, &self->next_corners[at])) {
        const uint32_t end = vertex_after(self, at, 1);
        if (round->count == MOST_SPOKES || self->marks[end] == self->mark)
            return false;
        self->marks[end] = self->mark;
        round->corners[round->count++] = at;
    }
    for (uint32_t spoke = 0; spoke < round->count; spoke++) {
        uint32_t found = spoke;
        while (spoke && found < round->count &&
               vertex_after(self, round->corners[found], 1) != vertex_after(self, round->corners[spoke - 1], 2))
            found++;
        if (found == round->count)
            return false;
        const uint32_t corner = round->corners[found];
        round->corners[found] = round->corners[spoke];
        round->corners[spoke] = corner;
        round->ends[spoke] = vertex_after(self, corner, 1);
    }
    return round->count >= 3;
}

/// A border between materials may only be slid along, and only if it is straight.
static bool keeps_borders(const mesh *self, const wheel *round, uint32_t spoke) {
    const vec *vertices = self->shard->vertices.items, hub = vertices[round->hub];
    const vec way = vec_sub(vertices[round->ends[spoke]], hub);
    uint32_t borders = 0;
    bool follows_one = false;
    for (uint32_t at = 0; at < round->count; at++) {
        if (triangle_of(self, round->corners[at])->material ==
            triangle_of(self, round->corners[(at + round->count - 1) % round->count])->material)
            continue;
        borders++;
        follows_one |= at == spoke;
        const vec other = vec_sub(vertices[round->ends[at]], hub);
        if (at != spoke && vec_length(vec_cross(way, other)) > SLACK * vec_distance(way, other))
            return false;
    }
    return !borders || (borders == 2 && follows_one);
}

static bool keeps_shape(const mesh *self, const wheel *round, uint32_t spoke) {
    const vec *vertices = self->shard->vertices.items, target = vertices[round->ends[spoke]];
    if (vec_distance(target, vertices[round->hub]) < SLACK)
        return true;
    for (uint32_t step = 1; step + 1 < round->count; step++) {
        const uint32_t at = (spoke + step) % round->count;
        const vxsi_shard_triangle *triangle = triangle_of(self, round->corners[at]);
        if (fabs(vec_dot(triangle->normal, target) + triangle->offset) > SLACK)
            return false;
        const vec from = vertices[round->ends[at]], to = vertices[round->ends[(at + 1) % round->count]];
        const double width = vec_distance(from, to);
        const double before = vec_dot(triangle->normal, vec_normal(vertices[round->hub], from, to));
        const double after = vec_dot(triangle->normal, vec_normal(target, from, to));
        if (after < lesser(SLACK * greater(width, vec_distance(target, from)), before))
            return false;
    }
    return keeps_borders(self, round, spoke);
}

/// The target may share only the two neighbours beside the spoke with the hub, or the surface would be pinched.
static bool keeps_topology(mesh *self, const wheel *round, uint32_t spoke) {
    uint32_t shared = 0, spokes = 0;
    for (uint32_t at = follow(self, &self->first_corners[round->ends[spoke]]); at != VXSI_NONE;
         at = follow(self, &self->next_corners[at])) {
        shared += self->marks[vertex_after(self, at, 1)] == self->mark;
        if (++spokes > 4 * MOST_SPOKES)
            return false;
    }
    return shared == 2 && spokes + round->count > 6;
}

static void slide(mesh *self, const wheel *round, uint32_t spoke) {
    const uint32_t target = round->ends[spoke];
    self->is_gone[round->corners[spoke] / 3] = true;
    self->is_gone[round->corners[(spoke + round->count - 1) % round->count] / 3] = true;
    self->first_corners[round->hub] = VXSI_NONE;
    for (uint32_t at = 0; at < round->count; at++) {
        const uint32_t corner = round->corners[at];
        triangle_of(self, corner)->corners[corner % 3] = target;
        self->next_corners[corner] = self->first_corners[target];
        self->first_corners[target] = corner;
    }
}

static bool remove_vertex(mesh *self, uint32_t vertex) {
    wheel round;
    if (!find_wheel(self, vertex, &round))
        return false;
    const vec *vertices = self->shard->vertices.items;
    uint32_t best = VXSI_NONE;
    double shortest = INFINITY;
    for (uint32_t spoke = 0; spoke < round.count; spoke++) {
        const double length = vec_distance(vertices[vertex], vertices[round.ends[spoke]]);
        if (length < shortest && keeps_shape(self, &round, spoke) && keeps_topology(self, &round, spoke)) {
            shortest = length;
            best = spoke;
        }
    }
    if (best != VXSI_NONE)
        slide(self, &round, best);
    return best != VXSI_NONE;
}

static void compact(mesh *self) {
    vxsi_shard *shard = self->shard;
    uint32_t *numbers = self->marks, vertex_count = 0, triangle_count = 0;
    for (uint32_t vertex = 0; vertex < shard->vertices.count; vertex++) {
        numbers[vertex] = vertex_count;
        if (follow(self, &self->first_corners[vertex]) != VXSI_NONE)
            shard->vertices.items[vertex_count++] = shard->vertices.items[vertex];
    }
    for (uint32_t index = 0; index < shard->triangles.count; index++) {
        vxsi_shard_triangle triangle = shard->triangles.items[index];
        for (int corner = 0; corner < 3; corner++)
            triangle.corners[corner] = numbers[triangle.corners[corner]];
        if (!self->is_gone[index])
            shard->triangles.items[triangle_count++] = triangle;
    }
    shard->vertices.count = vertex_count;
    shard->triangles.count = triangle_count;
}

bool vxsi_shard_simplify(vxsi_shard *shard) {
    vxsi_blocks scratch = {0};
    const uint32_t vertex_count = (uint32_t)shard->vertices.count, corner_count = 3 * (uint32_t)shard->triangles.count;
    mesh self = {.shard = shard};
    self.first_corners = vxsi_blocks_add(&scratch, vertex_count, sizeof *self.first_corners);
    self.next_corners = vxsi_blocks_add(&scratch, corner_count, sizeof *self.next_corners);
    self.marks = vxsi_blocks_add(&scratch, vertex_count, sizeof *self.marks);
    self.is_gone = vxsi_blocks_add(&scratch, shard->triangles.count, sizeof *self.is_gone);
    const bool has_room = self.first_corners && self.next_corners && self.marks && self.is_gone;
    if (has_room) {
        memset(self.first_corners, 0xFF, vertex_count * sizeof *self.first_corners);
        for (uint32_t corner = 0; corner < corner_count; corner++) {
            self.next_corners[corner] = self.first_corners[vertex_after(&self, corner, 0)];
            self.first_corners[vertex_after(&self, corner, 0)] = corner;
        }
        bool has_changed = true;
        for (int pass = 0; has_changed && pass < MOST_PASSES; pass++) {
            has_changed = false;
            for (uint32_t vertex = vertex_count; vertex--;)
                has_changed |= remove_vertex(&self, vertex);
        }
        compact(&self);
    }
    vxsi_blocks_free(&scratch);
    return has_room;
}
