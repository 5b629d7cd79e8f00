#include "support/screen.h"

#include "support/check.h"
#include "support/facet.h"

#include <stdlib.h>
#include <string.h>

static uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t at = 0; at < size; at += 4) {
        uint32_t word;
        memcpy(&word, (const char *)bytes + at, sizeof word);
        hash = facet_mix(hash, word);
    }
    return hash;
}

/// Changes sign with the direction. Along an axis it is the sum of its parts, as a long edge may meet short ones.
static uint64_t edge_mark(const double a[3], const double b[3]) {
    const uint64_t from = hash_bytes(0, a, 3 * sizeof *a), to = hash_bytes(0, b, 3 * sizeof *b);
    const uint64_t axes = (a[0] != b[0]) | (a[1] != b[1]) << 1 | (a[2] != b[2]) << 2;
    return axes & (axes - 1) ? facet_edge(from, to) : facet_mix(to, axes) - facet_mix(from, axes);
}

static screen_sums sum_up(const vxs_chunk *chunk) {
    const vxs_surface *surface = &chunk->surface;
    screen_sums sums = {.hash = hash_bytes(chunk->level, &chunk->origin, sizeof chunk->origin)};
    sums.hash = facet_mix(facet_mix(sums.hash, surface->opaque_index_count), chunk->quads.opaque_count);
    sums.hash = hash_bytes(sums.hash, surface->vertices, surface->vertex_count * sizeof(vxs_vertex));
    sums.hash = hash_bytes(sums.hash, surface->indices, surface->index_count * sizeof(uint32_t));
    sums.hash = hash_bytes(sums.hash, chunk->quads.quads, chunk->quads.count * sizeof(vxs_quad));
    const double origin[3] = {chunk->origin.x, chunk->origin.y, chunk->origin.z}, scale = 1 << chunk->level;
    for (uint32_t first = 0; first < surface->index_count; first += 3) {
        double at[3][3];
        for (uint32_t corner = 0; corner < 3; corner++)
            for (int axis = 0; axis < 3; axis++)
                at[corner][axis] =
                    origin[axis] + scale * surface->vertices[surface->indices[first + corner]].position[axis];
        sums.openness += edge_mark(at[0], at[1]) + edge_mark(at[1], at[2]) + edge_mark(at[2], at[0]);
        sums.volume += facet_volume(at[0], at[1], at[2]);
    }
    return sums;
}

static uint32_t find(const screen *shown, const vxs_chunk *chunk) {
    uint32_t at = 0;
    while (at < shown->count && (shown->chunks[at].level != chunk->level ||
                                 memcmp(&shown->chunks[at].origin, &chunk->origin, sizeof chunk->origin) != 0))
        at++;
    return at;
}

bool screen_add(void *user, const vxs_chunk *chunk) {
    screen *shown = user;
    assert_that(find(shown, chunk) == shown->count, "a chunk is added twice");
    assert_that(chunk->surface.index_count || chunk->quads.count, "an empty chunk is added");
    assert_that(shown->count < SCREEN_CHUNKS, "too many chunks");
    shown->chunks[shown->count++] = (struct screen_chunk){chunk->origin, chunk->level, sum_up(chunk)};
    return true;
}

vxs_chunk_changes screen_collect(screen *shown, vxs_remesher *remesher) {
    const vxs_chunk_changes changes = vxs_remesher_collect(remesher);
    for (uint32_t index = 0; index < changes.count; index++) {
        const vxs_chunk_change *change = &changes.changes[index];
        if (change->action != VXS_CHUNK_ADD) {
            const uint32_t at = find(shown, &change->chunk);
            assert_that(at < shown->count, "a chunk that is not shown is replaced or dropped");
            shown->chunks[at] = shown->chunks[--shown->count];
        }
        if (change->action != VXS_CHUNK_DROP)
            screen_add(shown, &change->chunk);
    }
    return changes;
}

screen_sums screen_total(const screen *shown) {
    screen_sums total = {0};
    for (uint32_t at = 0; at < shown->count; at++) {
        total.hash += shown->chunks[at].sums.hash;
        total.openness += shown->chunks[at].sums.openness;
        total.volume += shown->chunks[at].sums.volume;
    }
    return total;
}

uint32_t screen_levels(const screen *shown) {
    uint32_t levels = 0;
    for (uint32_t at = 0; at < shown->count; at++)
        levels |= 1u << shown->chunks[at].level;
    return levels;
}

void screen_check_fresh(const screen *shown, const vxs_volume *volume, vxs_remesh_options options, vxs_point viewer) {
    screen *fresh = calloc(1, sizeof *fresh);
    assert_that(fresh, "no memory");
    options.allocator = (vxs_allocator){0};
    if (options.detail) {
        vxs_remesher *remesher;
        assert_ok(vxs_remesher_create(&options, &remesher, NULL));
        assert_ok(vxs_remesher_update(remesher, volume, viewer, NULL));
        assert_ok(vxs_remesher_work(remesher, 0, NULL, NULL, NULL));
        screen_collect(fresh, remesher);
        vxs_remesher_destroy(remesher);
    } else {
        assert_ok(vxs_volume_mesh(volume, &options, screen_add, fresh, NULL));
    }
    assert_int_equal(shown->count, fresh->count);
    assert_int_equal(screen_total(shown).hash, screen_total(fresh).hash);
    free(fresh);
}

void brush_at_random(rng *random, vxs_volume *volume, double reach) {
    vxs_brush brush = {.size = sizeof brush};
    brush.shape = (uint32_t)random_int(random, VXS_BRUSH_BOX, VXS_BRUSH_LINE);
    brush.op = (uint32_t)random_int(random, VXS_BRUSH_ADD, VXS_BRUSH_PAINT);
    brush.material = (uint32_t)random_int(random, 1, 3);
    brush.smooth = random_chance(random, 0.5);
    brush.radius = random_real(random, 0.5, 9);
    brush.from.x = random_real(random, -reach, reach);
    brush.from.y = random_real(random, -12, 12);
    brush.from.z = random_real(random, -12, 12);
    const double size = random_real(random, 1, 20);
    brush.to = (vxs_point){brush.from.x + size, brush.from.y + size / 2, brush.from.z + size / 3};
    assert_ok(vxs_volume_brush(volume, &brush, NULL));
}
