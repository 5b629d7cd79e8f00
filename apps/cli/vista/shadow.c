// The sun's shadows: maps of what it sees, each several times as wide as the last.
#include "cli/vista/scene.h"

#include <stddef.h>
#include <stdlib.h>

enum { MARGIN = 4 }; // Samples at a map's edge that are left to the next.

bool shadow_cast(scene *self) {
    const lens *eye = &self->frame.lens;
    const float whole = (float)(self->def->radius + self->def->relief) + 200;
    const uint32_t side = self->options->height > 500 ? 3072 : 1024;
    const vec right = unit(cross(self->sun, fabsf(self->sun[1]) < 0.9f ? (vec){0, 1, 0} : (vec){1, 0, 0}));
    float reach = 30 + 1.5f * (float)self->options->view.height;
    for (bool is_last = false; !is_last;) {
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
        reach *= 4;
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

/// On a plane, nearness is linear across the picture. So where two opposite samples are nearer than that, it is hollow.
float shadow_find_openness(const scene *self, uint32_t x, uint32_t y) {
    enum { PAIRS = 8 };
    const lens *view = &self->frame.lens;
    const float *own = &self->frame.nearness[(size_t)y * view->width + x];
    static const float starts[4][2] = {{1, 0}, {0, 1.12f}, {0.88f, 0.88f}, {-0.98f, 0.98f}};
    const float *start = starts[x % 2 + y % 2 * 2], first = 0.0028f * view->height;
    float across = start[0] * first, down = start[1] * first, reach = 1.2f * first, hollow = 0;
    for (int pair = 0; pair < PAIRS; pair++) {
        const int right = (int)across, below = (int)down;
        const int sideways = abs(right), upright = abs(below);
        if ((int)x >= sideways && x + sideways < view->width && (int)y >= upright && y + upright < view->height) {
            const ptrdiff_t offset = (ptrdiff_t)below * view->width + right;
            const float rise = (0.5f * (own[offset] + own[-offset]) / *own - 1) * view->scale / reach;
            // What stands far in front hides nothing.
            if (rise > 0.04f)
                hollow += lesser(rise, 1) * clamp(1.5f - rise / 5, 0, 1);
        }
        // A golden angle on, and half as far again.
        const float turned = -1.106f * across - 1.013f * down;
        down = 1.013f * across - 1.106f * down;
        across = turned;
        reach *= 1.5f;
    }
    return greater(1 - 1.25f * hollow / PAIRS, 0.15f);
}
