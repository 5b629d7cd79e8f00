#include "terrain/def_bytes.h"

/// One list of fields serves both ways. One of the two is NULL.
typedef struct passage {
    vxsi_sink *sink;
    vxsi_source *source;
} passage;

static void pass_bytes(passage way, void *field, size_t size) {
    if (way.sink)
        vxsi_put_bytes(way.sink, field, size);
    if (!way.source)
        return;
    const vxsi_source part = vxsi_take_part(way.source, size);
    if (!part.failed)
        memcpy(field, part.next, size);
}

#define PASS(field) pass_bytes(way, &(field), sizeof(field))

static void pass_count(passage way, uint32_t *count, uint32_t most) {
    PASS(*count);
    if (way.source && *count > most)
        way.source->failed = true, *count = 0;
}

static void pass_name(passage way, char *name, size_t room) {
    uint32_t length = (uint32_t)strlen(name);
    pass_count(way, &length, (uint32_t)room - 1);
    pass_bytes(way, name, length);
}

static void pass_life(passage way, vxs_planet_def *def) {
    pass_count(way, &def->growth_count, VXS_GROWTHS_MAX);
    for (vxs_growth *growth = def->growths; growth < def->growths + def->growth_count; growth++) {
        PASS(growth->form), PASS(growth->grounds), PASS(growth->height), PASS(growth->spacing), PASS(growth->range);
        PASS(growth->patch), PASS(growth->least), PASS(growth->most), PASS(growth->density), PASS(growth->slope);
        PASS(growth->emission), PASS(growth->colour), PASS(growth->accent), PASS(growth->stem);
    }
    PASS(def->sites.spacing), PASS(def->sites.colour), PASS(def->sites.accent), PASS(def->sites.light);
    pass_count(way, &def->species_count, VXS_SPECIES_MAX);
    for (vxs_species *kind = def->species; kind < def->species + def->species_count; kind++) {
        PASS(kind->form), PASS(kind->herd), PASS(kind->density), PASS(kind->colour), PASS(kind->accent);
        PASS(kind->height), PASS(kind->speed);
    }
}

static void pass_def(passage way, vxs_planet_def *def) {
    PASS(def->generator), PASS(def->seed), PASS(def->style), PASS(def->radius), PASS(def->gravity), PASS(def->relief);
    PASS(def->has_sea), PASS(def->sea_level), PASS(def->sea_glow), PASS(def->sea_colour);
    PASS(def->sky.height), PASS(def->sky.density), PASS(def->sky.clouds), PASS(def->sky.zenith), PASS(def->sky.horizon);
    // These have no padding.
    PASS(def->landforms), PASS(def->features), PASS(def->climate), PASS(def->roles);
    pass_count(way, &def->ground_count, VXS_GROUNDS_MAX);
    for (vxs_ground *ground = def->grounds; ground < def->grounds + def->ground_count; ground++) {
        pass_name(way, ground->name, sizeof ground->name);
        PASS(ground->colour), PASS(ground->accent), PASS(ground->grain), PASS(ground->emission);
    }
    pass_life(way, def);
}

void vxsi_put_planet_def(vxsi_sink *sink, const vxs_planet_def *def) {
    vxs_planet_def copy = *def;
    pass_def((passage){sink, NULL}, &copy);
}

void vxsi_take_planet_def(vxsi_source *source, vxs_planet_def *def) {
    *def = (vxs_planet_def){.size = sizeof *def};
    pass_def((passage){NULL, source}, def);
}
