// Finds a place worth looking from: spots all over the planet look round, and rate how much land and water they see.
#include "cli/vista/scene.h"

#include <stdlib.h>

enum { SPOTS = 512, LOOKOUTS = 192, HEADINGS = 12, RANGES = 8, MIDDLE_LAYER = 128 };

#define EYE_HEIGHT 28.0 // Over the trees.

typedef struct spot {
    double latitude, longitude;
    vxs_point ground; ///< Or the sea over it.
    bool is_land, looks_round;
    float score, heading, skyline;
    bool is_open_to_right; ///< More than to the left, so the sun reaches it from there.
} spot;

/// What shows along one heading.
typedef struct prospect {
    float skyline;     ///< Its elevation, in degrees.
    float land, water; ///< Degrees of each, counting for more the further off they are.
    float wall;        ///< Degrees by which ground close by rises over the eye.
    float shapes;      ///< Metres that the ground in sight leaps up on cliffs, spires and arches.
} prospect;

typedef struct survey {
    const vxs_planet *planet;
    double height, heading;     ///< The last is NAN if any will do.
    vxs_generator **generators; ///< By worker.
    spot spots[SPOTS];
} survey;

/// Moves a point up or down to the ground or the sea, and returns whether that is land.
static bool settle_point(const survey *self, uint32_t worker, vxs_point *point) {
    const vxs_planet_def *def = vxs_planet_get_def(self->planet);
    (void)vxs_planet_find_ground(self->planet, self->generators[worker], *point, point, NULL);
    const double lift = (def->radius + def->sea_level) / point_length(*point);
    if (!def->has_sea || lift < 1)
        return true;
    *point = (vxs_point){point->x * lift, point->y * lift, point->z * lift};
    return false;
}

static void place_spot(void *data, uint32_t index, uint32_t worker) {
    survey *self = data;
    spot *own = &self->spots[index];
    own->ground = vxs_planet_locate(self->planet, own->latitude, own->longitude, 0);
    own->is_land = settle_point(self, worker, &own->ground);
}

static prospect look_along(const survey *self, uint32_t worker, const spot *from, float heading) {
    static const float ranges[RANGES] = {30, 70, 140, 260, 480, 850, 1500, 2600};
    static const float worth[RANGES] = {0.2f, 0.5f, 0.8f, 1, 1.1f, 1.3f, 1.4f, 1.4f};
    const vxs_tangents frame = vxs_planet_find_tangents(from->ground, NULL);
    const vec up = vec_from(frame.up), way = camera_find_direction(&frame, heading, 0);
    const vxs_point eye = point_moved(from->ground, up * (float)self->height);
    prospect seen = {.skyline = -35};
    float last_layer = 0;
    for (int range = 0; range < RANGES; range++) {
        vxs_point point = point_moved(from->ground, way * ranges[range]);
        const bool is_land = settle_point(self, worker, &point);
        const float elevation = asinf(clamp(dot(unit(vec_between(eye, point)), up), -1, 1)) / DEGREE;
        *(is_land ? &seen.land : &seen.water) += worth[range] * sqrtf(greater(elevation - seen.skyline, 0));
        seen.wall += range < 3 ? greater(elevation + 3, 0) : 0;
        // A layer leaves out the broad elevation, and so the mountains.
        const float layer = (float)vxs_planet_to_cube(self->planet, point).layer;
        if (is_land && range >= 1 && range <= 4 && elevation > seen.skyline && elevation < 8)
            seen.shapes += clamp(layer - greater(last_layer, MIDDLE_LAYER) - 10, 0, 25);
        last_layer = layer;
        seen.skyline = greater(seen.skyline, elevation);
    }
    return seen;
}

static void rate_lookout(void *data, uint32_t index, uint32_t worker) {
    survey *self = data;
    spot *own = &self->spots[index];
    if (!own->looks_round)
        return;
    const bool is_given = !isnan(self->heading);
    const float first = is_given ? (float)self->heading : 0;
    prospect round[HEADINGS];
    for (int heading = 0; heading < HEADINGS; heading++)
        round[heading] = look_along(self, worker, own, first + 360.0f * heading / HEADINGS);
    for (int heading = 0; heading < (is_given ? 1 : HEADINGS); heading++) {
        const prospect *left = &round[(heading + HEADINGS - 1) % HEADINGS], *ahead = &round[heading];
        const prospect *right = &round[(heading + 1) % HEADINGS];
        const float water = left->water + ahead->water + right->water;
        const float jagged = fabsf(2 * ahead->skyline - left->skyline - right->skyline);
        const float score = left->land + 1.5f * ahead->land + right->land + 3 * lesser(water, 7) +
                            0.3f * (left->shapes + 2 * ahead->shapes + right->shapes) -
                            0.4f * fabsf(left->skyline - right->skyline) + 0.4f * lesser(jagged, 12) -
                            0.5f * (left->wall + 2 * ahead->wall + right->wall);
        if (score > own->score) {
            own->score = score;
            own->is_open_to_right = round[(heading + 3) % HEADINGS].skyline < round[(heading + 9) % HEADINGS].skyline;
            own->heading = 360.0f * heading / HEADINGS;
            own->skyline = (left->skyline + 2 * ahead->skyline + right->skyline) / 4;
        }
    }
}

/// From orbit, the best side has a little more land than sea.
static void rate_sides(survey *self) {
    for (spot *own = self->spots; own < self->spots + SPOTS; own++) {
        float land = 0, all = 0;
        for (const spot *other = self->spots; other < self->spots + SPOTS; other++) {
            const float weight = greater(dot(unit(vec_from(own->ground)), unit(vec_from(other->ground))) - 0.5f, 0);
            land += other->is_land ? weight : 0;
            all += weight;
        }
        own->score = -fabsf(land / all - 0.6f) - fabsf((float)own->latitude - 22) / 200;
    }
}

static int compare_spots(const void *a, const void *b) {
    const spot *first = a, *second = b;
    if (first->score != second->score)
        return first->score > second->score ? -1 : 1;
    return (first->latitude > second->latitude) - (first->latitude < second->latitude);
}

static spot find_spot(survey *self, const vista_view *view, const vxs_jobs *jobs) {
    const bool is_given = !isnan(view->latitude);
    const uint32_t count = is_given ? 1 : SPOTS;
    for (uint32_t index = 0; index < count; index++) {
        // A spiral that covers the planet evenly, short of the poles.
        const double latitude = round(100 * asin(1.8 * (index + 0.5) / SPOTS - 0.9) / DEGREE) / 100;
        self->spots[index] = (spot){is_given ? view->latitude : latitude,
                                    is_given ? view->longitude : index * 1375 % 3600 / 10.0 - 180, .score = -INFINITY};
    }
    jobs->run(jobs->user, place_spot, self, count);
    if (view->from_orbit && !is_given) {
        rate_sides(self);
    } else if (!view->from_orbit) {
        for (uint32_t index = 0, taken = 0; index < count && taken < LOOKOUTS; index++) {
            spot *own = &self->spots[index * 149 % count];
            own->looks_round = own->is_land || is_given;
            taken += own->looks_round;
        }
        jobs->run(jobs->user, rate_lookout, self, count);
    }
    qsort(self->spots, count, sizeof *self->spots, compare_spots);
    return self->spots[view->choice % count];
}

static void settle(double *value, double choice) {
    if (isnan(*value))
        *value = round(100 * choice) / 100 + 0.0; // Never -0.
}

static void settle_view(const vxs_planet_def *def, const spot *best, vista_view *view) {
    view->latitude = best->latitude;
    view->longitude = best->longitude;
    settle(&view->height, view->from_orbit ? 3 * def->radius : EYE_HEIGHT);
    settle(&view->heading, best->heading);
    settle(&view->field, view->from_orbit ? 36 : 48);
    settle(&view->pitch, view->from_orbit ? 90 : round(0.14 * view->field - best->skyline));
    settle(&view->sun_bearing, fmod(view->heading + (view->from_orbit ? 295 : best->is_open_to_right ? 85 : 275), 360));
    settle(&view->sun_elevation, view->from_orbit ? 40 : 24);
}

bool vista_choose(const vxs_planet *planet, const vxs_jobs *jobs, vista_view *view) {
    survey *self = calloc(1, sizeof *self);
    vxs_generator **generators = calloc(jobs->workers, sizeof(vxs_generator *));
    bool has_memory = self && generators;
    for (uint32_t worker = 0; has_memory && worker < jobs->workers; worker++)
        has_memory = vxs_generator_create(NULL, &generators[worker], NULL) == VXS_OK;
    if (has_memory) {
        self->planet = planet;
        self->height = isnan(view->height) ? EYE_HEIGHT : view->height;
        self->heading = view->heading;
        self->generators = generators;
        const spot best = find_spot(self, view, jobs);
        settle_view(vxs_planet_get_def(planet), &best, view);
    }
    for (uint32_t worker = 0; generators && worker < jobs->workers; worker++)
        vxs_generator_destroy(generators[worker]);
    free(generators);
    free(self);
    return has_memory;
}
