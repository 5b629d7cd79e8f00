// The ground's textures. All grains weigh one ladder of octaves, each in its own way, and some add a pattern.
#include "cli/vista/pattern.h"
#include "cli/vista/scene.h"

enum { OCTAVES = 10 };

#define LARGEST 400.0f // Metres. The sizes are about 400, 150, 55, 20, 7.5, 2.8, 1, 0.4, 0.14 and 0.05.
#define RATIO 2.7f

typedef struct ladder {
    vec octaves[OCTAVES]; ///< Each has its slope and its value, faded by distance.
    int count;
    vec at;
    float height; ///< Over the planet's radius.
} ladder;

typedef struct grain_look {
    float mottling[OCTAVES], bumps[OCTAVES];
    float gloss;
    float softness; ///< Of its borders.
} grain_look;

static const grain_look looks[] = {
    [VXS_GRAIN_SOIL] = {{.1f, .12f, .14f, .16f, .18f, .2f, .22f, .28f, .36f, .4f},
                        {.06f, .07f, .07f, .06f, .06f, .07f, .1f, .14f, .2f, .22f},
                        0,
                        0.2f},
    [VXS_GRAIN_GRASS] = {{.12f, .16f, .2f, .2f, .18f, .18f, .2f, .3f, .5f, .6f},
                         {.06f, .07f, .06f, .05f, .04f, .04f, .07f, .13f, .22f, .3f},
                         0,
                         0.3f},
    [VXS_GRAIN_SAND] = {{.06f, .07f, .07f, .06f, .05f, .05f, .05f, .05f, .08f, .14f},
                        {.04f, .04f, .03f, .02f, .02f, .02f, .02f, .02f, .03f, .06f},
                        0.05f,
                        0.25f},
    [VXS_GRAIN_ROCK] = {{.1f, .12f, .16f, .18f, .2f, .2f, .22f, .24f, .26f, .26f},
                        {.1f, .12f, .11f, .1f, .1f, .11f, .12f, .13f, .14f, .14f},
                        0.08f,
                        0.05f},
    [VXS_GRAIN_SNOW] = {{.02f, .02f, .02f, .02f, .02f, .02f, .02f, .02f, .03f, .05f},
                        {.08f, .09f, .08f, .06f, .05f, .05f, .04f, .04f, .04f, .06f},
                        0.2f,
                        0.05f},
    [VXS_GRAIN_CRYSTAL] = {{.1f, .12f, .14f, .14f, .12f, .1f, .08f, .06f, .04f, .04f},
                           {.1f, .1f, .08f, .05f, .03f, .02f, .01f, .01f, .01f, .01f},
                           0.8f,
                           0.04f},
};

/// One material at one point.
typedef struct coat {
    vec colour, slope;
    float shine; ///< Multiplies its emission.
} coat;

static ladder climb_ladder(const scene *self, const surface *point) {
    ladder noise = {.at = point->at + self->anchor,
                    .height = length(point->at - self->centre) - (float)self->def->radius};
    vec axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (float size = LARGEST; noise.count < OCTAVES && pattern_fade(size, point->footprint) > 0; noise.count++) {
        for (int axis = 0; axis < 3; axis++)
            axes[axis] = pattern_turn(axes[axis]);
        const vec own =
            pattern_noise((vec){dot(noise.at, axes[0]), dot(noise.at, axes[1]), dot(noise.at, axes[2])} / size);
        const vec turned_back = axes[0] * own[0] + axes[1] * own[1] + axes[2] * own[2] + (vec){0, 0, 0, own[3]};
        noise.octaves[noise.count] = turned_back * pattern_fade(size, point->footprint);
        size /= RATIO;
    }
    return noise;
}

/// Breaks a surface into flat faces, which are wider than high by `flatness`. Returns how deep in a crack it lies.
static float add_facets(const ladder *noise, const surface *point, float size, float flatness, float tilt,
                        coat *paint) {
    const float strength = pattern_fade(size / 3, point->footprint);
    if (strength == 0)
        return 0;
    const int octave = (int)clamp(logf(LARGEST / size) / logf(RATIO) + 1, 0, OCTAVES - 1);
    const vec at = noise->at + point->up * (noise->height * (flatness - 1));
    const pattern_cell cell = pattern_find_cell(pattern_turn(at / size + noise->octaves[octave] * 0.09f));
    paint->slope += cell.own * (tilt * strength);
    paint->colour *= 1 + 0.4f * tilt * strength * cell.own[1];
    return ease(0.03f + point->footprint / size, 0, cell.margin) * pattern_fade(size / 16, point->footprint);
}

static void weather_rock(const ladder *noise, const surface *point, coat *paint) {
    const float steep = ease(0.9f, 0.55f, dot(point->normal, point->up));
    const float level = noise->height + 5 * noise->octaves[2][3] + 0.8f * noise->octaves[4][3];
    float thickness = 9;
    for (int octave = 0; octave < 3; octave++) {
        const vec bed = pattern_noise((vec){level / thickness, 0.37f, 0.61f + octave}) *
                        (steep * pattern_fade(thickness, point->footprint));
        paint->colour *= 1 + 0.3f * bed[3];
        paint->slope += point->up * (0.16f * bed[0]);
        thickness /= 3.4f;
    }
    add_facets(noise, point, 62, 0.55f, 0.2f, paint);
    add_facets(noise, point, 19, 0.7f, 0.24f, paint);
    const float crack =
        add_facets(noise, point, 5, 1.7f, 0.26f, paint) + 0.6f * add_facets(noise, point, 1.3f, 1.5f, 0.2f, paint);
    paint->colour *= 1 - 0.38f * lesser(crack, 1) * ease(-0.25f, 0.25f, noise->octaves[5][3]);
    paint->shine = 0.6f + 2.5f * crack;
}

static void add_ripples(const ladder *noise, const surface *point, float size, float steepness, coat *paint) {
    const vec wind = {0.74f, 0.3f, 0.6f};
    const float drift = 5 * noise->octaves[3][3] + 1.6f * noise->octaves[4][3] + 0.45f * noise->octaves[5][3];
    const float phase = 2 * PI * (dot(noise->at, wind) + drift) / size;
    const float strength = pattern_fade(size / 2, point->footprint) * ease(-0.4f, 0.3f, noise->octaves[4][3]);
    paint->slope += wind * (steepness * strength * (cosf(phase) + 0.35f * cosf(2 * phase)));
}

static const vxs_ground *ground_of(const scene *self, int material) {
    return &self->def->grounds[material ? material - 1 : 0];
}

static coat mix_coat(const scene *self, int material, float tint, const ladder *noise, const surface *point) {
    const uint32_t grain = ground_of(self, material)->grain;
    coat paint = {.shine = 1};
    float mottle = 0;
    for (int octave = 0; octave < noise->count; octave++) {
        mottle += looks[grain].mottling[octave] * noise->octaves[octave][3];
        paint.slope += looks[grain].bumps[octave] * noise->octaves[octave];
    }
    const float patches =
        noise->octaves[2][3] - noise->octaves[3][3] + noise->octaves[5][3] - 0.7f * noise->octaves[7][3];
    paint.colour = mix(self->colours[material][0], self->colours[material][1], clamp(tint + 0.4f * patches, 0, 1)) *
                   greater(1 + 0.9f * mottle, 0.3f);
    if (grain == VXS_GRAIN_ROCK) {
        weather_rock(noise, point, &paint);
    } else if (grain == VXS_GRAIN_SAND) {
        add_ripples(noise, point, 0.9f, 0.13f, &paint);
    } else if (grain == VXS_GRAIN_SNOW) {
        add_ripples(noise, point, 3.1f, 0.035f, &paint);
    } else if (grain == VXS_GRAIN_CRYSTAL) {
        add_facets(noise, point, 16, 1, 0.25f, &paint);
        const float seam = add_facets(noise, point, 3.2f, 0.6f, 0.36f, &paint);
        paint.colour *= 1 + 0.35f * seam;
        paint.shine = 0.8f + seam;
    } else {
        paint.shine = 2 * ease(-0.25f, 0.35f, mottle);
    }
    return paint;
}

/// How high a material's texture stands. Where two meet, the higher shows, so borders are ragged at any distance.
static float find_relief(const ladder *noise, int material) {
    float relief = 0;
    for (int octave = noise->count > 6 ? noise->count - 6 : 0; octave < noise->count; octave++)
        relief += noise->octaves[octave][3] * ((material * 11 >> octave % 4 & 1) ? 1 : -1);
    return 0.24f * relief;
}

void texture_ground(const scene *self, const float shares[VXS_GROUNDS_MAX + 1], float tint, surface *point) {
    const ladder noise = climb_ladder(self, point);
    float heights[VXS_GROUNDS_MAX + 1], highest = -1, softness = 1, total = 0;
    for (int material = 0; material <= VXS_GROUNDS_MAX; material++) {
        const float share = shares[material];
        heights[material] = share > 0 ? share + find_relief(&noise, material) * lesser(5 * share, 1) : -9;
        highest = greater(highest, heights[material]);
        if (share > 0)
            softness =
                lesser(softness, lerp(1, 2 * looks[ground_of(self, material)->grain].softness, lesser(5 * share, 1)));
    }
    softness = lerp(softness, 0.7f, ease(2, 40, point->footprint));
    vec slope = {0};
    for (int material = 0; material <= VXS_GROUNDS_MAX; material++) {
        const float weight = (heights[material] - highest + softness) * lesser(5 * shares[material], 1);
        if (weight <= 0)
            continue;
        const vxs_ground *ground = ground_of(self, material);
        const coat paint = mix_coat(self, material, tint, &noise, point);
        point->colour += paint.colour * weight;
        point->glow += paint.colour * ((float)ground->emission * paint.shine * weight);
        point->gloss += looks[ground->grain].gloss * weight;
        slope += paint.slope * weight;
        total += weight;
    }
    const float per_total = 1 / (total + 1e-12f);
    point->colour *= per_total;
    point->glow *= per_total;
    point->gloss *= per_total;
    slope[3] = 0;
    point->bumped = unit(point->normal - (slope - point->normal * dot(slope, point->normal)) * per_total);
}

void texture_prop(const scene *self, const batch *mesh, surface *point) {
    const vec own = pattern_scatter(floor_int(mesh->origin[0]), floor_int(mesh->origin[1]), floor_int(mesh->origin[2]));
    const float leafy = point->translucence / 0.3f;
    vec sum = {0}, at = point->at + self->anchor;
    float size = 1.3f;
    for (int octave = 0; octave < 3 && pattern_fade(size, point->footprint) > 0; octave++) {
        sum += pattern_noise(at / size + 7.3f * octave) * pattern_fade(size, point->footprint);
        size /= RATIO;
    }
    point->colour *= (1 + own * (vec){0.2f, 0.1f, 0.1f} * leafy) *
                     greater(1 + 0.1f * own[1] + lerp(0.14f, 0.4f, leafy) * sum[3], 0.3f);
    sum[3] = 0;
    point->bumped = unit(point->normal - sum * lerp(0.05f, 0.2f, leafy));
}
