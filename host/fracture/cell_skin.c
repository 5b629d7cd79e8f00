// The walls between a cell's solid rooms and its empty ones become the triangles of its shards.
#include "fracture/shard.h"

/// Lattice steps. A part that is thinner all over is what rounding left between two faces that were meant as one.
#define DUST_THICKNESS 8.0

static bool is_skin(const vxsi_rooms *rooms, const vxsi_wall *wall) {
    return !wall->halves && rooms->rooms.items[wall->rooms[0]].is_solid != rooms->rooms.items[wall->rooms[1]].is_solid;
}

static uint32_t material_of(const vxsi_cell *cell, uint32_t coat) {
    return cell->solid->facets.items[cell->coats.items[coat].facet].material;
}

/// Gives a wall the material of its coat's first facet, where that covers it. What is left goes to the end of `walls`
/// if it was cut off, with the rest of the coat.
static bool paint_with_first(vxsi_cell *cell, uint32_t wall) {
    vxsi_rooms *rooms = &cell->rooms;
    const vxsi_run coat = rooms->walls.items[wall].coat;
    rooms->walls.items[wall].coat = (vxsi_run){coat.first + 1, coat.count - 1};
    for (uint32_t rim = 1; rim <= 3; rim++) {
        int lay;
        if (!vxsi_rooms_cut_wall(rooms, wall, cell->coats.items[coat.first].plane + rim, &lay))
            return false;
        if (lay == VXSI_IN_FRONT)
            return true;
        wall = lay == VXSI_ACROSS ? rooms->walls.items[wall].halves : wall;
    }
    rooms->walls.items[wall].material = material_of(cell, coat.first);
    rooms->walls.items[wall].coat.count = 0;
    return true;
}

static bool paint_walls(vxsi_cell *cell) {
    vxsi_rooms *rooms = &cell->rooms;
    for (size_t index = 0; index < rooms->walls.count; index++)
        rooms->walls.items[index].material = VXSI_INNER;
    for (uint32_t index = 0; index < rooms->walls.count;) {
        vxsi_wall *wall = &rooms->walls.items[index];
        if (!wall->coat.count || !is_skin(rooms, wall)) {
            index++;
            continue;
        }
        uint32_t alike = 1;
        while (alike < wall->coat.count &&
               material_of(cell, wall->coat.first + alike) == material_of(cell, wall->coat.first))
            alike++;
        if (alike == wall->coat.count) {
            wall->material = material_of(cell, wall->coat.first);
            index++;
            continue;
        }
        rooms->effort += alike;
        if (!vxsi_cell_can_go_on(cell) || !paint_with_first(cell, index))
            return false;
    }
    return true;
}

/// A point's number in the shard that used it last.
typedef struct numbering {
    uint32_t part, vertex;
} numbering;

static bool number_point(const vxsi_rooms *rooms, uint32_t point, uint32_t part, numbering *numbers,
                         vxsi_shard *shard) {
    if (numbers[point].part == part)
        return true;
    numbers[point] = (numbering){part, (uint32_t)shard->vertices.count};
    return vxsi_push(shard->vertices, rooms->points.items[point].at);
}

/// A fan from the wall's middle, as several of its edges may lie in one line.
static bool add_wall(vxsi_rooms *rooms, uint32_t index, uint32_t part, numbering *numbers, vxsi_shard *shard) {
    if (!vxsi_rooms_refresh_wall(rooms, index))
        return false;
    const vxsi_wall *wall = &rooms->walls.items[index];
    const uint32_t *uses = rooms->uses.items + wall->edges.first;
    const bool faces_back = rooms->rooms.items[wall->rooms[1]].is_solid;
    vec middle = vec_of(0, 0, 0);
    for (uint32_t at = 0; at < wall->edges.count; at++) {
        const uint32_t point = vxsi_rooms_start(rooms, uses[at]);
        middle = vec_step(middle, rooms->points.items[point].at, 1.0 / wall->edges.count);
        if (!number_point(rooms, point, part, numbers, shard))
            return false;
    }
    const vec normal = vec_scale(vec_unit(rooms->planes.items[wall->plane].normal), faces_back ? -1 : 1);
    const uint32_t hub = (uint32_t)shard->vertices.count;
    for (uint32_t at = 0; at < wall->edges.count; at++) {
        const uint32_t from = numbers[vxsi_rooms_start(rooms, uses[at] ^ faces_back)].vertex;
        const uint32_t to = numbers[vxsi_rooms_start(rooms, uses[at] ^ !faces_back)].vertex;
        if (!vxsi_push(shard->triangles,
                       (vxsi_shard_triangle){{from, to, hub}, wall->material, normal, -vec_dot(normal, middle)}))
            return false;
    }
    return vxsi_push(shard->vertices, middle);
}

/// Sets its volume and centre, and returns whether it is more than dust.
static bool measure(vxsi_shard *shard) {
    const vec *vertices = shard->vertices.items, base = vertices[0];
    vec moment = vec_of(0, 0, 0);
    double volume = 0, area = 0;
    for (size_t index = 0; index < shard->triangles.count; index++) {
        const uint32_t *corners = shard->triangles.items[index].corners;
        const vec a = vec_sub(vertices[corners[0]], base), b = vec_sub(vertices[corners[1]], base);
        const vec c = vec_sub(vertices[corners[2]], base), normal = vec_normal(a, b, c);
        const double cone = vec_dot(a, normal) / 6;
        volume += cone;
        area += vec_length(normal) / 2;
        moment = vec_step(moment, vec_add(vec_add(a, b), c), cone / 4);
    }
    if (!(2 * volume > DUST_THICKNESS * area))
        return false;
    shard->volume = volume;
    shard->centre = vec_step(base, moment, 1 / volume);
    return true;
}

/// Lists the walls of the skin, each under the first room of its part.
static size_t sort_skin(const vxsi_rooms *rooms, uint32_t *parts, vxsi_ranked *skin) {
    const vxsi_room *all = rooms->rooms.items;
    const vxsi_wall *walls = rooms->walls.items;
    for (uint32_t room = 0; room < rooms->rooms.count; room++)
        parts[room] = room;
    for (const vxsi_wall *wall = walls; wall < walls + rooms->walls.count; wall++)
        if (!wall->halves && all[wall->rooms[0]].is_solid && all[wall->rooms[1]].is_solid)
            vxsi_set_join(parts, wall->rooms[0], wall->rooms[1]);
    size_t count = 0;
    for (uint32_t index = 0; index < rooms->walls.count; index++) {
        const uint32_t *sides = walls[index].rooms;
        if (is_skin(rooms, &walls[index]))
            skin[count++] = (vxsi_ranked){vxsi_set_find(parts, sides[all[sides[1]].is_solid]), index};
    }
    vxsi_ranked_sort(skin, count);
    return count;
}

bool vxsi_cell_skin(vxsi_cell *cell, vxsi_shards *shards) {
    if (!paint_walls(cell))
        return false;
    vxsi_rooms *rooms = &cell->rooms;
    vxsi_blocks scratch = {0};
    uint32_t *parts = vxsi_blocks_add(&scratch, rooms->rooms.count, sizeof *parts);
    vxsi_ranked *skin = vxsi_blocks_add(&scratch, rooms->walls.count, sizeof *skin);
    numbering *numbers = vxsi_blocks_add(&scratch, rooms->points.count, sizeof *numbers);
    bool done = parts && skin && numbers;
    const size_t count = done ? sort_skin(rooms, parts, skin) : 0;
    for (size_t next = 0; done && next < count;) {
        vxsi_shard shard = {0};
        const uint32_t part = (uint32_t)skin[next].key;
        do
            done = add_wall(rooms, skin[next++].item, part, numbers, &shard);
        while (done && next < count && skin[next].key == part);
        const bool is_kept = done && measure(&shard);
        if (is_kept)
            done = vxsi_push(*shards, shard);
        if (!is_kept || !done)
            vxsi_shard_free(&shard);
    }
    vxsi_blocks_free(&scratch);
    return done;
}
