#include "solar_file/fields.h"

#include "message.h"

#include <stddef.h>

// These describe a member of the struct that OWNER names.
#define MEMBER(name, type)                                                                                             \
    .key = #name, .kind = VXSI_FIELD_##type, .offset = offsetof(OWNER, name), .size = sizeof(((OWNER *)0)->name)
#define FIELD(name, type)                                                                                              \
    { MEMBER(name, type) }
#define NUMBER(name) FIELD(name, NUMBER)
#define COLOUR(name) FIELD(name, COLOUR)
#define MATERIAL(name) FIELD(name, MATERIAL)
#define CHOICE(name, namer)                                                                                            \
    { MEMBER(name, CHOICE), .name_of = (namer) }
#define RECORD(name)                                                                                                   \
    { MEMBER(name, RECORD), .fields = name##_fields }
#define LIST(name, count, record, plain)                                                                               \
    {                                                                                                                  \
        MEMBER(name, LIST), .fields = (record), .count_offset = offsetof(OWNER, count),                                \
                            .item_size = sizeof(((OWNER *)0)->name[0]), .plain_item = (plain)                          \
    }

static const char *grain_name(uint32_t grain) {
    static const char *const names[] = {"soil", "grass", "sand", "rock", "snow", "crystal"};
    return grain < sizeof names / sizeof *names ? names[grain] : NULL;
}

#define OWNER vxs_sky
static const vxsi_field sky_fields[] = {NUMBER(height), NUMBER(density), NUMBER(clouds),
                                        COLOUR(zenith), COLOUR(horizon), {0}};
#undef OWNER

#define OWNER vxs_orbit
const vxsi_field vxsi_orbit_fields[] = {CHOICE(style, vxs_planet_style_name),
                                        FIELD(seed, SEED),
                                        NUMBER(radius),
                                        NUMBER(distance),
                                        NUMBER(inclination),
                                        NUMBER(phase),
                                        NUMBER(period),
                                        RECORD(sky),
                                        {0}};
#undef OWNER

#define OWNER vxs_system
const vxsi_field vxsi_system_fields[] = {FIELD(generator, WHOLE),
                                         NUMBER(star_radius),
                                         COLOUR(star_colour),
                                         LIST(orbits, orbit_count, vxsi_orbit_fields, NULL),
                                         {0}};
#undef OWNER

#define OWNER vxs_landforms
static const vxsi_field landforms_fields[] = {NUMBER(mountain), NUMBER(plain), NUMBER(river), NUMBER(rock), {0}};
#undef OWNER

#define OWNER vxs_features
static const vxsi_field features_fields[] = {
    NUMBER(land),        NUMBER(continents),   NUMBER(range_size), NUMBER(erosion),      NUMBER(volcanoes),
    NUMBER(craters),     NUMBER(hill_height),  NUMBER(hill_size),  NUMBER(dune_height),  NUMBER(dune_size),
    NUMBER(river_width), NUMBER(mesa_height),  NUMBER(mesa_size),  NUMBER(overhangs),    NUMBER(roughness),
    NUMBER(spires),      NUMBER(spire_height), NUMBER(spire_caps), NUMBER(arches),       NUMBER(caves),
    NUMBER(cave_width),  NUMBER(floating),     NUMBER(blocks),     NUMBER(block_height), {0}};
#undef OWNER

#define OWNER vxs_climate
static const vxsi_field climate_fields[] = {NUMBER(moisture),     NUMBER(snow_line), NUMBER(ice_caps),
                                            NUMBER(shore_height), NUMBER(strata),    {0}};
#undef OWNER

#define OWNER vxs_roles
static const vxsi_field roles_fields[] = {MATERIAL(seabed),
                                          MATERIAL(shore),
                                          MATERIAL(riverbed),
                                          MATERIAL(dry),
                                          MATERIAL(plain),
                                          MATERIAL(lush),
                                          MATERIAL(highland),
                                          MATERIAL(snow),
                                          MATERIAL(cliff),
                                          MATERIAL(strata),
                                          MATERIAL(cave),
                                          MATERIAL(blocks),
                                          {0}};
#undef OWNER

#define OWNER vxs_ground
static const vxsi_field ground_fields[] = {FIELD(name, TEXT), CHOICE(grain, grain_name), COLOUR(colour),
                                           COLOUR(accent),    NUMBER(emission),          {0}};
static const OWNER plain_ground = {"ground", {128, 116, 100}, {150, 138, 120}, VXS_GRAIN_SOIL, 0};
#undef OWNER

#define OWNER vxs_growth
static const vxsi_field growth_fields[] = {CHOICE(form, vxs_growth_form_name),
                                           FIELD(grounds, MATERIALS),
                                           NUMBER(height),
                                           NUMBER(spacing),
                                           NUMBER(range),
                                           NUMBER(patch),
                                           NUMBER(least),
                                           NUMBER(most),
                                           NUMBER(density),
                                           NUMBER(slope),
                                           NUMBER(emission),
                                           COLOUR(colour),
                                           COLOUR(accent),
                                           COLOUR(stem),
                                           {0}};
static const OWNER plain_growth = {.grounds = UINT32_MAX,
                                   .height = 4,
                                   .spacing = 12,
                                   .range = 64,
                                   .patch = 300,
                                   .least = 0.5,
                                   .most = 1,
                                   .density = 0.5,
                                   .slope = 30,
                                   .colour = {70, 110, 50},
                                   .accent = {120, 150, 70},
                                   .stem = {90, 70, 50}};
#undef OWNER

#define OWNER vxs_sites
static const vxsi_field sites_fields[] = {NUMBER(spacing), COLOUR(colour), COLOUR(accent), COLOUR(light), {0}};
#undef OWNER

#define OWNER vxs_species
static const vxsi_field species_fields[] = {CHOICE(form, vxs_species_form_name),
                                            FIELD(herd, WHOLE),
                                            NUMBER(density),
                                            NUMBER(height),
                                            NUMBER(speed),
                                            COLOUR(colour),
                                            COLOUR(accent),
                                            {0}};
static const OWNER plain_species = {
    .herd = 4, .density = 10, .colour = {150, 110, 70}, .accent = {230, 220, 200}, .height = 1.2, .speed = 1.5};
#undef OWNER

// The grounds come before all that names them.
#define OWNER vxs_planet_def
const vxsi_field vxsi_planet_fields[] = {FIELD(generator, WHOLE),
                                         FIELD(seed, SEED),
                                         CHOICE(style, vxs_planet_style_name),
                                         NUMBER(radius),
                                         NUMBER(gravity),
                                         NUMBER(relief),
                                         FIELD(has_sea, SWITCH),
                                         NUMBER(sea_level),
                                         NUMBER(sea_glow),
                                         COLOUR(sea_colour),
                                         RECORD(sky),
                                         RECORD(landforms),
                                         RECORD(features),
                                         RECORD(climate),
                                         LIST(grounds, ground_count, ground_fields, &plain_ground),
                                         RECORD(roles),
                                         LIST(growths, growth_count, growth_fields, &plain_growth),
                                         RECORD(sites),
                                         LIST(species, species_count, species_fields, &plain_species),
                                         {0}};
#undef OWNER

vxs_status vxsi_planet_def_check(const vxs_planet_def *def, vxs_error *error) {
    if (!def->ground_count)
        return vxsi_fail_file(error, VXS_INVALID, NULL, "grounds must number from 1 to %d", VXS_GROUNDS_MAX);
    vxs_planet *planet = NULL;
    const vxs_status status = vxs_planet_create(def, NULL, &planet, error);
    vxs_planet_destroy(planet);
    return status;
}

vxs_status vxsi_system_check(const vxs_system *system, vxs_error *error) {
    if (system->orbit_count < 1 || system->orbit_count > VXS_ORBITS_MAX)
        return vxsi_fail_file(error, VXS_INVALID, NULL, "orbits must number from 1 to %d", VXS_ORBITS_MAX);
    vxs_status status = VXS_OK;
    for (uint32_t index = 0; !status && index < system->orbit_count; index++)
        status = vxs_planet_describe(system, index, &(vxs_planet_def){.size = sizeof(vxs_planet_def)}, error);
    return status;
}
