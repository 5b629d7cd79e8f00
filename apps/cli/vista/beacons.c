#include "cli/vista/scene.h"

static void draw_beacon(scene *self, vec at, vec colour) {
    const lens *view = &self->frame.lens;
    const vec seen = lens_project(view, at);
    const float width = 0.6f * self->options->samples, distance = length(at);
    const int reach = (int)(2.5f * width);
    if (!(seen[2] > 0 && seen[0] > reach && seen[1] > reach && seen[0] < view->width - reach &&
          seen[1] < view->height - reach))
        return;
    const int column = (int)seen[0], row = (int)seen[1];
    if (self->frame.nearness[(size_t)row * view->width + column] > 1.01f * seen[2] ||
        sea_find_distance(self, column, row) < 0.99f * distance)
        return;
    const float unclouded = brightness(clouds_cover(self, grey(1), column, row, distance) -
                                       clouds_cover(self, grey(0), column, row, distance));
    const float night = ease(0.35f, -0.1f, dot(unit(at - self->centre), self->sun));
    // Those that crowd together in the picture would hide the ground. At most 64 lie along a quarter of the way round.
    const float apart = greater((float)self->def->sites.spacing, (float)self->def->radius * (PI / 2 / 64));
    const float room = ease(0, 30 * width, apart * view->scale / distance);
    const vec light = colour * (lerp(0.12f, 1.8f, night) * unclouded * room * ease(300, 1500, distance));
    for (int y = row - reach; y <= row + reach; y++) {
        for (int x = column - reach; x <= column + reach; x++) {
            const vec off = (vec){x + 0.5f - seen[0], y + 0.5f - seen[1]} / width;
            self->lit[(size_t)y * view->width + x] += light * expf(-dot(off, off));
        }
    }
}

void beacons_draw(scene *self) {
    const vec colour = colour_from_srgb(self->def->sites.light);
    for (const batch *mesh = self->batches; mesh < self->batches + self->batch_count; mesh++)
        if (mesh->beacon > 0)
            draw_beacon(self, mesh->origin + mesh->axes[1] * mesh->beacon, colour);
}
