#include "cli/source.h"

#include "cli/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MATERIALS_LISTED = 20 };

static const char *read_region(const option_row *row, const char *text) {
    const uint32_t *side = row->target;
    return read_count(row, text) || (*side & (*side - 1)) ? "a power of two" : NULL;
}

static const char *read_flag_rule(const option_row *row, const char *text) {
    source_options *self = row->target;
    if (self->rule_count == FLAG_RULES_MAX)
        return "at most 1024 rules, each with BITS";
    const char *equals = strrchr(text, '=');
    flag_rule *rule = &self->rules[self->rule_count++];
    if (!equals || read_count(&(option_row){.target = &rule->flags, .range = row->range}, equals + 1))
        return "MATERIAL=BITS, with BITS";
    rule->name = text;
    rule->length = (size_t)(equals - text);
    return NULL;
}

static const char *read_frame(const option_row *row, const char *text) {
    source_options *self = row->target;
    self->has_frame = true;
    for (self->bake.frame = VXS_FRAME_UNREAL; self->bake.frame > VXS_FRAME_GLTF; self->bake.frame--)
        if (strcasecmp(text, frame_name(self->bake.frame)) == 0)
            return NULL;
    return strcasecmp(text, "gltf") == 0 || strcasecmp(text, "godot") == 0 ? NULL : "gltf, godot, unity or unreal";
}

void source_add_options(source_options *self, syntax *options) {
    vxs_bake_options *bake = &self->bake;
    bake->size = sizeof *bake;
    const option_row rows[] = {
        {"cell", "LENGTH", "The side of a cell (default 0.25 m)", read_number, &bake->cell, .range = {0.01, 10000}},
        {"height-step", "LENGTH", "Heights are whole steps of this (default 0.01 m)", read_number, &bake->height_step,
         .range = {0.0001, 10000}},
        {"scale", "FACTOR", "Metres in a unit of the meshes (default 1)", read_number, &bake->scale,
         .range = {1e-9, 1e9}},
        {"frame", "ENGINE", "gltf (default), godot, unity, or unreal, whose lengths are centimetres", read_frame,
         .target = self},
        {"flags", "MATERIAL=BITS", "Give a material flag bits, which agents can avoid; repeatable", read_flag_rule,
         self, .range = {0, UINT16_MAX}},
        {"region", "CELLS", "The side of a region: 32, 64, 128 (default) or 256", read_region, &bake->region,
         .range = {32, 256}},
    };
    syntax_add(options, rows, COUNT_OF(rows));
}

static bool refuse_material(session *run, const char *path, const flag_rule *rule, const vxs_geometry *geometry) {
    session_fail(run, "%s has no material '%.*s' for --flags. It has:", path, (int)rule->length, rule->name);
    for (uint32_t index = 0; index < geometry->material_count && index < MATERIALS_LISTED; index++)
        fprintf(stderr, "  %s\n", geometry->materials[index].name);
    if (geometry->material_count > MATERIALS_LISTED)
        fputs("  and more: bake without --flags, and 'voxspan info' lists them all\n", stderr);
    return false;
}

static bool apply_flags(session *run, const source_options *options, const char *path, const vxs_geometry *geometry,
                        vxs_material *materials) {
    for (uint32_t index = 0; index < geometry->material_count; index++)
        materials[index] = geometry->materials[index];
    for (const flag_rule *rule = options->rules; rule < options->rules + options->rule_count; rule++) {
        bool found = false;
        for (uint32_t index = 0; index < geometry->material_count; index++) {
            const char *name = geometry->materials[index].name;
            if (strncmp(name, rule->name, rule->length) == 0 && name[rule->length] == '\0') {
                materials[index].flags |= (uint16_t)rule->flags;
                found = true;
            }
        }
        if (!found)
            return refuse_material(run, path, rule, geometry);
    }
    return true;
}

bool source_open(session *run, const source_options *options, const char *path, source *opened) {
    vxs_error error;
    *opened = (source){0};
    session_show_stage(run, "Reading");
    if (vxs_scene_file_open(path, &options->bake, &opened->file, &error) != VXS_OK)
        return session_fail_to_open(run, path, &error);
    opened->scene = *vxs_scene_file_get_scene(opened->file);
    vxs_geometry *geometry = &opened->scene.geometry;
    if (options->has_frame && opened->scene.options->frame != options->bake.frame)
        return session_fail(run, "%s is in the %s frame; change its \"frame\" instead", path,
                            frame_name(opened->scene.options->frame));
    opened->materials = calloc((size_t)geometry->material_count + 1, sizeof *opened->materials);
    if (!opened->materials)
        return session_fail(run, "out of memory");
    if (!apply_flags(run, options, path, geometry, opened->materials))
        return false;
    geometry->materials = opened->materials;
    return true;
}

void source_close(source *self) {
    free(self->materials);
    vxs_scene_file_destroy(self->file);
}

bool source_fail(session *run, const char *path, const vxs_error *error) {
    return session_fail(
        run, "%s: %s%s", path, error->message,
        error->status == VXS_TOO_LARGE ? "\nFor example --scale 0.01, which reads centimetres, or --cell 1." : "");
}
