#include "support/stage.h"

#include "support/check.h"

#include <stdio.h>
#include <string.h>

stage stage_create(void) {
    return (stage){.scene.size = sizeof(vxs_scene),
                   .options = {.size = sizeof(vxs_bake_options), .region = 32, .cell = 0.5},
                   .materials = {{"earth", 1}, {"lava", 2}, {"stone", 4}}};
}

void stage_release(stage *self) {
    for (int part = 0; part < STAGE_PARTS; part++)
        shapes_release(&self->parts[part]);
}

void stage_spawn(stage *self, double x, double y, double z) {
    stage_point(self, "start", x, y, z);
    self->landmarks[self->scene.landmark_count - 1].is_spawn = true;
}

void stage_point(stage *self, const char *name, double x, double y, double z) {
    assert_that(self->scene.landmark_count < STAGE_ITEMS, "too many landmarks");
    self->landmarks[self->scene.landmark_count++] = (vxs_landmark){name, {x, y, z}, false};
}

vxs_hand_edit *stage_edit(stage *self, vxs_hand_op op, vxs_point min, vxs_point max) {
    assert_that(self->scene.edit_count < STAGE_ITEMS, "too many edits");
    vxs_hand_edit *edit = &self->edits[self->scene.edit_count++];
    *edit = (vxs_hand_edit){.op = op, .min = min, .max = max};
    return edit;
}

const vxs_scene *stage_scene(stage *self) {
    static const vxs_usage usages[STAGE_PARTS] = {{0, 0}, {VXS_LAYER_AIR_WALL, 0}, {VXS_LAYER_WATER, 0}, {0, 1}};
    vxs_scene *scene = &self->scene;
    for (int part = 0; part < STAGE_PARTS; part++)
        self->meshes[part] = shapes_mesh(&self->parts[part]);
    scene->options = &self->options;
    scene->geometry = (vxs_geometry){self->meshes, self->materials, STAGE_PARTS, SHAPES_MATERIALS};
    scene->usages = usages;
    scene->heightmaps = self->heightmaps;
    scene->zones = self->zones;
    scene->edits = self->edits;
    scene->links = self->links;
    scene->landmarks = self->landmarks;
    return scene;
}

vxs_world *stage_bake(stage *self) {
    vxs_world *world;
    vxs_error error;
    assert_that(vxs_scene_bake(stage_scene(self), NULL, &world, &error) == VXS_OK, "%s\n", error.message);
    return world;
}

vxs_bake_report stage_run(stage *self, vxs_baker *baker) {
    vxs_error error;
    assert_that(vxs_baker_run(baker, stage_scene(self), NULL, &error) == VXS_OK, "%s\n", error.message);
    return vxs_baker_get_report(baker);
}

uint32_t count_notes(const vxs_bake_report *report, vxs_note_kind kind, vxs_note *first) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < report->note_count; index++)
        if (report->notes[index].kind == kind && !count++ && first)
            *first = report->notes[index];
    return count;
}

column column_at(vxs_query *query, double x, double z) {
    column found;
    assert_ok(vxs_column_get(query, (vxs_point){x, 0, z}, found.spans, STAGE_SPANS, &found.count));
    assert_that(found.count <= STAGE_SPANS, "%u spans", found.count);
    return found;
}

uint32_t layer_in(const column *spans, double y) {
    for (uint32_t index = 0; index < spans->count; index++)
        if (spans->spans[index].bottom <= y && y < spans->spans[index].top)
            return spans->spans[index].layer;
    return 0;
}

void check_column(const vxs_world *world, double x, double z, const char *want, const char *file, int line) {
    vxs_query *query;
    assert_ok(vxs_query_create(world, &query, NULL));
    const column found = column_at(query, x, z);
    vxs_query_destroy(query);
    char text[1024] = "";
    for (const vxs_span *span = found.spans; span < found.spans + found.count; span++) {
        const char *layer = span->layer == VXS_LAYER_WATER      ? "water "
                            : span->layer == VXS_LAYER_AIR_WALL ? "air_wall "
                                                                : "";
        snprintf(text + strlen(text), sizeof text - strlen(text), "%s%g..%g %s%s", *text ? ", " : "", span->bottom,
                 span->top, layer, vxs_world_get_material(world, span->material).name);
    }
    if (strcmp(text, want) != 0) {
        print_error("the column at %g, %g is \"%s\", not \"%s\"\n", x, z, text, want);
        fail_here(file, line);
    }
}
