// The sun's shadows: maps of what it sees, each several times as wide as the last.
#include "cli/vista/scene.h"

enum { MARGIN = 4 }; // Samples at a map's edge that are left to the next.

bool shadow_cast(scene *self) {
    const lens *eye = &self->frame.lens;
    const float whole = (float)(self->def->radius + self->def->relief) + 200;
    const uint32_t side = self->options->height > 500 ? 3072 : 1024;
    const vec right = unit(cross(self->sun, fabsf(self->sun[1]) < 0.9f ? (vec){0, 1, 0} : (vec){1, 0, 0}));
    float reach = 30 + 1.5f * (float)self->options->view.height;
    for (bool is_last = false; !is_last; reach *= 4) {
        is_last = reach >= whole || self->shadow_count + 1 == SHADOW_MAPS_MAX;
        raster *map = &self->shadows[self->shadow_count++];
        map->lens = (lens){right,
                           cross(self->sun, right),
                           -self->sun,
                           reach < whole ? eye->forward * (0.8f * reach) : self->centre,
                           0.5f * side / lesser(reach, whole),
                           side,
                           side,
                           true};
        if (!raster_fill(map, self->batches, self->batch_count, &self->runtime->jobs))
            return false;
    }
    return true;
}

/// The share of a square three samples wide, round `at`, that nothing covers.
static float filter(const raster *map, vec at) {
    const int left = (int)(at[0] - 1.5f), top = (int)(at[1] - 1.5f);
    const float across = at[0] - 1.5f - left, down = at[1] - 1.5f - top;
    const float columns[4] = {1 - across, 1, 1, across}, rows[4] = {1 - down, 1, 1, down};
    float light = 0;
    for (int y = 0; y < 4; y++) {
        const float *row = map->nearness + (size_t)(top + y) * map->lens.width + left;
        for (int x = 0; x < 4; x++)
            light += row[x] < at[2] ? columns[x] * rows[y] : 0;
    }
    return light / 9;
}

float shadow_find_light(const scene *self, vec at, vec normal) {
    for (const raster *map = self->shadows; map < self->shadows + self->shadow_count; map++) {
        // Lifted off the surface, lest that shade itself.
        const vec seen = lens_project(&map->lens, at + (normal * 2.2f + self->sun) / map->lens.scale);
        if (lesser(seen[0], seen[1]) > MARGIN && greater(seen[0], seen[1]) < map->lens.width - MARGIN)
            return filter(map, seen);
    }
    return 1;
}
