/// From a seed to a solar system, and from that to what each planet is like. See docs/planets.md.
/// These are plain values, which a game or an artist may change before the next stage. Colours are in sRGB.
#ifndef VOXSPAN_SOLAR_H
#define VOXSPAN_SOLAR_H

#include "voxspan/volume.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    VXS_GENERATOR = 1, ///< The newest generator. A description names its own, and keeps its ground in every release.
    VXS_ORBITS_MAX = 8,
    VXS_GROUNDS_MAX = 16,
    VXS_GROWTHS_MAX = 12,
    VXS_SPECIES_MAX = 4,
};

typedef enum vxs_planet_style {
    VXS_STYLE_TEMPERATE = 0,
    VXS_STYLE_DESERT = 1,
    VXS_STYLE_FROZEN = 2,
    VXS_STYLE_VOLCANIC = 3,
    VXS_STYLE_FUNGAL = 4,
    VXS_STYLE_CRYSTAL = 5,
} vxs_planet_style;

/// The last word of its constant in lower case. NULL past the last.
VXS_API const char *vxs_planet_style_name(uint32_t style);

typedef struct vxs_sky {
    double height;  ///< Metres from the planet's radius to the top of its air: up to 1,000,000.
    double density; ///< 0 is no air, and 1 is like the Earth's. At most 10.
    double clouds;  ///< The share of the sky that they cover.
    uint8_t zenith[3], horizon[3];
} vxs_sky;

/// A planet as its system knows it. Lengths are metres and angles degrees.
typedef struct vxs_orbit {
    uint64_t seed;
    double distance;    ///< From the star. Orbits are circles.
    double inclination; ///< Of the orbit, about the x axis.
    double phase;       ///< Where it is on its orbit at time 0.
    double period;      ///< Seconds.
    double radius;      ///< 1,000 to 1,000,000.
    vxs_sky sky;
    uint32_t style; ///< A `vxs_planet_style`.
} vxs_orbit;

typedef struct vxs_system {
    uint32_t size;      ///< sizeof(vxs_system)
    uint32_t generator; ///< 1 to VXS_GENERATOR.
    double star_radius;
    uint8_t star_colour[3];
    uint32_t orbit_count;
    vxs_orbit orbits[VXS_ORBITS_MAX];
} vxs_system;

/// The system at one `position` among a seed's stars. The first planet of that at (0, 0, 0) is temperate.
/// Set the `size` and `generator` of `system` first; a generator of 0 is the newest.
VXS_API vxs_status vxs_system_generate(uint64_t seed, vxs_coord position, vxs_system *system, vxs_error *error);

/// The planet's centre, from its star.
VXS_API vxs_point vxs_orbit_locate(const vxs_orbit *orbit, double seconds);

/// How much of a planet's land each landform takes: 0 to 1,000, and not all 0. Only their ratios count.
typedef struct vxs_landforms {
    double mountain, plain, river, rock;
} vxs_landforms;

/// The shapes of the ground. Sizes and heights are metres. The rest run from 0, for none, to 1, for the most.
typedef struct vxs_features {
    double land;         ///< About this share of the planet lies above its radius.
    double continents;   ///< From a few large ones to many islands.
    double range_size;   ///< From one mountain ridge to the next: 1,000 to 20,000. Less on a small planet.
    double erosion;      ///< Gullies down the slopes.
    double volcanoes;    ///< Cones with a caldera.
    double craters;      ///< Round basins with a rim.
    double hill_height;  ///< 0 to 30.
    double hill_size;    ///< 100 to 1,000.
    double dune_height;  ///< On dry plains: 0 to 20.
    double dune_size;    ///< From crest to crest: 40 to 400.
    double river_width;  ///< 8 to 200. Their beds sink a little below the radius near the coast.
    double mesa_height;  ///< In rock country: 0 to 48.
    double mesa_size;    ///< 100 to 1,000.
    double overhangs;    ///< Ledges and hollows in the mesas' cliffs.
    double roughness;    ///< Of bare rock.
    double spires;       ///< Most are in rock country.
    double spire_height; ///< 8 to 56.
    double spire_caps;   ///< From needles to mushrooms.
    double arches;
    double caves;
    double cave_width;   ///< 4 to 16.
    double floating;     ///< Islands in the air. Nothing else floats.
    double blocks;       ///< Outcrops of cubes.
    double block_height; ///< 2 to 32.
} vxs_features;

/// Where each ground lies.
typedef struct vxs_climate {
    double moisture;     ///< From 0, where all is dry, to 1, where all is lush.
    double snow_line;    ///< Its height at the equator: within ±10,000. It falls toward the ice caps.
    double ice_caps;     ///< The share of the planet that they cover.
    double shore_height; ///< Metres over the sea level: 0 to 100.
    double strata;       ///< Metres from one band in the rock to the next: 2 to 200.
} vxs_climate;

/// The material that plays each part, from 1 to `ground_count`. One may play several.
typedef struct vxs_roles {
    uint32_t seabed, shore, riverbed;
    uint32_t dry, plain, lush; ///< Gentle ground, by moisture.
    uint32_t highland, snow;
    uint32_t cliff, strata; ///< Steep ground, and the bands in it.
    uint32_t cave;          ///< All that lies deep.
    uint32_t blocks;
} vxs_roles;

/// What a ground looks like close by.
typedef enum vxs_grain {
    VXS_GRAIN_SOIL = 0,
    VXS_GRAIN_GRASS = 1,
    VXS_GRAIN_SAND = 2,
    VXS_GRAIN_ROCK = 3,
    VXS_GRAIN_SNOW = 4,
    VXS_GRAIN_CRYSTAL = 5,
} vxs_grain;

/// One of a planet's materials.
typedef struct vxs_ground {
    char name[32];                ///< UTF-8. Spans bear it.
    uint8_t colour[3], accent[3]; ///< Its texture runs from one to the other.
    uint32_t grain;               ///< A `vxs_grain`.
    double emission;              ///< 0 to 1.
} vxs_ground;

typedef enum vxs_growth_form {
    VXS_GROWTH_CONIFER = 0,
    VXS_GROWTH_BROADLEAF = 1,
    VXS_GROWTH_PALM = 2,
    VXS_GROWTH_CACTUS = 3,
    VXS_GROWTH_MUSHROOM = 4,
    VXS_GROWTH_SNAG = 5, ///< A dead tree.
    VXS_GROWTH_TENDRIL = 6,
    VXS_GROWTH_BUSH = 7,
    VXS_GROWTH_FERN = 8,
    VXS_GROWTH_GRASS = 9,
    VXS_GROWTH_FLOWER = 10,
    VXS_GROWTH_BOULDER = 11,
    VXS_GROWTH_CRYSTAL = 12,
    VXS_GROWTH_COLUMN = 13, ///< Of basalt.
} vxs_growth_form;

/// The last word of its constant in lower case. NULL past the last.
VXS_API const char *vxs_growth_form_name(uint32_t form);

/// One layer of plants or rocks. See docs/life.md. Lengths are metres.
typedef struct vxs_growth {
    uint32_t form;    ///< A `vxs_growth_form`.
    uint32_t grounds; ///< Those that it stands on: bit 0 is material 1.
    double height;    ///< Of a middling one: 0.1 to 100.
    double spacing;   ///< Of its grid, which has at most one to a cell: 1 to 1,000.
    /// All show so far, and if it is over 2 m high the largest four times as far. It is rounded up to 64 times a power
    /// of two, and is at most 64 times the spacing.
    double range;
    double patch;       ///< The width of its woods and clearings: 4 to 100,000. Equal widths share one noise,
    double least, most; ///< which is spread evenly from 0 to 1. It grows where that is between these,
    double density;     ///< in this share of the cells.
    double slope;       ///< The steepest ground that it stands on: 0 to 90 degrees.
    double emission;    ///< Of its accent: 0 to 1.
    uint8_t colour[3], accent[3], stem[3];
} vxs_growth;

typedef enum vxs_species_form {
    VXS_SPECIES_GRAZER = 0,
    VXS_SPECIES_HOPPER = 1,
    VXS_SPECIES_STRIDER = 2,
    VXS_SPECIES_CRAWLER = 3,
} vxs_species_form;

/// The last word of its constant in lower case. NULL past the last.
VXS_API const char *vxs_species_form_name(uint32_t form);

/// One kind of creature.
typedef struct vxs_species {
    uint32_t form;  ///< A `vxs_species_form`.
    uint32_t herd;  ///< The most that appear together: 1 to 16.
    double density; ///< Herds to a square kilometre: 0 to 1,000.
    uint8_t colour[3], accent[3];
    double height; ///< 0.2 to 4 m.
    double speed;  ///< 0.1 to 10 m a second.
} vxs_species;

/// A planet's buildings.
typedef struct vxs_sites {
    double spacing; ///< Of their grid: 600 to 1,000,000 m, or 0 for none. At most 64 lie along an edge of the cube.
    uint8_t colour[3], accent[3], light[3];
} vxs_sites;

/// All that decides a planet. Lengths are metres.
typedef struct vxs_planet_def {
    uint32_t size;      ///< sizeof(vxs_planet_def)
    uint32_t generator; ///< 1 to VXS_GENERATOR.
    uint64_t seed;
    uint32_t style; ///< A `vxs_planet_style`.
    uint32_t has_sea;
    double radius;    ///< 1,000 to 1,000,000. Heights count from there.
    double gravity;   ///< At that radius, in metres a second squared: 0.1 to 100.
    double relief;    ///< The broad elevation keeps within so much of the radius: at most 1,000, and a tenth of that.
    double sea_level; ///< All air below this height is water. Within ±2,000, and half the radius.
    double sea_glow;  ///< The light that it gives, from 0 for water to 1 for lava.
    uint8_t sea_colour[3];
    vxs_sky sky;
    vxs_landforms landforms;
    vxs_features features;
    vxs_climate climate;
    vxs_roles roles;
    uint32_t ground_count, growth_count;
    vxs_ground grounds[VXS_GROUNDS_MAX]; ///< Material 1 is the first, since 0 is air.
    vxs_growth growths[VXS_GROWTHS_MAX];
    vxs_sites sites;
    uint32_t species_count;
    vxs_species species[VXS_SPECIES_MAX];
} vxs_planet_def;

/// Describes the planet on orbit `index`. Set the `size` of `def` first.
VXS_API vxs_status vxs_planet_describe(const vxs_system *system, uint32_t index, vxs_planet_def *def, vxs_error *error);

#ifdef __cplusplus
}
#endif
#endif
