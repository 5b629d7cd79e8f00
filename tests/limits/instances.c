// The limits of instances, characters and crowds.
#include "limits/limit.h"

/// A refused object must leave the instance as it was.
static vxs_status add(trial *test, vxs_object_def def) {
    def.size = sizeof def;
    const vxs_instance_info before = vxs_instance_get_info(test->instance);
    const vxs_status status = vxs_object_add(test->instance, &def, NULL, test->error);
    const vxs_instance_info after = vxs_instance_get_info(test->instance);
    assert_true(status == VXS_OK || (after.objects_hash == before.objects_hash && after.hash == before.hash));
    return status;
}

/// Adds all but the last in batches.
static vxs_status add_many(trial *test, vxs_object_def def, double count) {
    enum { BATCH = 1024 };
    def.size = sizeof def;
    vxs_edit *edits = trial_array(test, BATCH, sizeof *edits);
    for (int index = 0; index < BATCH; index++)
        edits[index].def = &def;
    for (int left = (int)count - 1; left > 0; left -= BATCH)
        assert_ok(vxs_instance_edit(test->instance, edits, (uint32_t)fmin(left, BATCH), NULL));
    return add(test, def);
}

static vxs_status objects(trial *test, double count) {
    vxs_instance_set_budget(test->instance, 1 << 30);
    return add_many(test, (vxs_object_def){.max = {1, 1, 1}, .off = 1}, count);
}

static vxs_status objects_of_a_tile(trial *test, double count) {
    return add_many(test, (vxs_object_def){.min = {1, 0, 1}, .max = {1.25, 1, 1.25}}, count);
}

static vxs_status box_width(trial *test, double cells) {
    return add(test, (vxs_object_def){.max = {cells / 4, 1, 1}});
}

static vxs_status cylinder_depth(trial *test, double cells) {
    return add(test, (vxs_object_def){.shape = VXS_SHAPE_CYLINDER, .max = {1, 1, cells / 4}});
}

static vxs_status add_prefab(trial *test, vxs_geometry geometry) {
    vxs_prefab *prefab;
    geometry.mesh_count = 1;
    vxs_status status = vxs_prefab_create(&geometry, NULL, test->runtime, &prefab, test->error);
    if (status == VXS_OK)
        status = add(test, (vxs_object_def){.shape = VXS_SHAPE_PREFAB, .prefab = prefab});
    vxs_prefab_destroy(prefab);
    return status;
}

static vxs_status prefab_width(trial *test, double cells) {
    return add_prefab(test, (vxs_geometry){.meshes = trial_triangles(test, 1, cells / 4, 1)});
}

static vxs_status prefab_triangles(trial *test, double count) {
    return add_prefab(test, (vxs_geometry){.meshes = trial_triangles(test, count, 0.1, 0.1)});
}

static vxs_status prefab_crossings(trial *test, double cells) {
    return add_prefab(test, (vxs_geometry){.meshes = trial_triangles(test, ceil(cells / (512 * 1024)), 256, 256)});
}

static vxs_status own_materials(trial *test, double count) {
    const vxs_material *materials = trial_materials(test, count);
    vxs_status status = VXS_OK;
    for (int index = 0; index < count; index++) {
        assert_ok(status);
        const double x = index / 2.0;
        status =
            add(test, (vxs_object_def){.min = {x, 0, 0}, .max = {x + 0.25, 1, 0.25}, .material = materials[index]});
    }
    return status;
}

static vxs_status material_name(trial *test, double length) {
    return add(test, (vxs_object_def){.max = {1, 1, 1}, .material.name = trial_text(test, length)});
}

static vxs_status zone_name(trial *test, double length) {
    return add(test, (vxs_object_def){.role = VXS_ROLE_ZONE, .max = {1, 1, 1}, .zone.name = trial_text(test, length)});
}

static vxs_status link_name(trial *test, double length) {
    return add(test, (vxs_object_def){.role = VXS_ROLE_LINK, .link = {trial_text(test, length), .to = {1, 0, 1}}});
}

static vxs_status make_profile(trial *test, double metres_a_second, double ticks) {
    vxs_abilities can = VXS_ABILITIES_DEFAULT;
    can.speed = metres_a_second, can.tick_rate = (uint32_t)ticks;
    vxs_profile *profile;
    const vxs_status status = vxs_profile_create(test->ground, NULL, &can, &profile, test->error);
    vxs_profile_destroy(profile);
    return status;
}

static vxs_status speed(trial *test, double metres_a_second) {
    return make_profile(test, metres_a_second, 2);
}

static vxs_status tick_rate(trial *test, double ticks) {
    return make_profile(test, 5, ticks);
}

static vxs_status body_radius(trial *test, double cells) {
    vxs_neighbours *set;
    assert_ok(vxs_neighbours_create(test->ground, &set, NULL));
    const vxs_body_def def = {.size = sizeof def, .radius = cells / 4};
    const vxs_status status = vxs_body_add(set, &def, &(vxs_body_id){0}, test->error);
    vxs_neighbours_destroy(set);
    return status;
}

static vxs_status bodies(trial *test, double count) {
    vxs_neighbours *set;
    assert_ok(vxs_neighbours_create(test->ground, &set, NULL));
    const vxs_body_def def = {.size = sizeof def};
    vxs_status status = VXS_OK;
    for (int added = 0; added < count; added++) {
        assert_ok(status);
        status = vxs_body_add(set, &def, &(vxs_body_id){0}, test->error);
    }
    vxs_neighbours_destroy(set);
    return status;
}

static vxs_status fill_crowd(trial *test, double kind_count, double actor_count) {
    vxs_profile *profile;
    assert_ok(vxs_profile_create(test->ground, NULL, NULL, &profile, NULL));
    vxs_actor_kind *list = trial_array(test, kind_count, sizeof *list);
    for (int index = 0; index < kind_count; index++)
        list[index].profile = profile;
    const vxs_crowd_def def = {sizeof def, (uint32_t)kind_count, list, .world = test->ground};
    vxs_crowd *crowd;
    vxs_status status = vxs_crowd_create(&def, &crowd, test->error);
    for (int added = 0; added < actor_count; added++) {
        assert_ok(status);
        status = vxs_actor_add(crowd, NULL, (vxs_point){0}, &(vxs_actor){0}, test->error);
    }
    vxs_crowd_destroy(crowd);
    vxs_profile_destroy(profile);
    return status;
}

static vxs_status kinds(trial *test, double count) {
    return fill_crowd(test, count, 0);
}

static vxs_status actors(trial *test, double count) {
    return fill_crowd(test, 1, count);
}

const limit instance_limits[] = {
    {"objects", objects, UNTRIED, 0x1p20 + 1, "at most 1048576 objects", 512},
    {"objects that reach a tile", objects_of_a_tile, 1024, 1025, .words = "at most 1024 objects"},
    {"a box's width", box_width, 2048, 2048.01, .words = "2048 cells"},
    {"a cylinder's depth", cylinder_depth, 2048, 2048.01, .words = "2048 cells"},
    {"a prefab's width", prefab_width, 1024, 1024.1, .words = "1024 cells"},
    {"a prefab's triangles", prefab_triangles, UNTRIED, 0x1p20 + 1, .words = "at most 1048576 triangles"},
    {"cells that a prefab crosses", prefab_crossings, UNTRIED, 0x1p24 + 1, .words = "at most 16777216 cells"},
    {"an instance's materials", own_materials, 1024, 1025, .words = "at most 1024 materials"},
    {"the name of an object's material", material_name, 255, 256, .words = "255 bytes"},
    {"a zone's name", zone_name, 255, 256, .words = "255 bytes"},
    {"a link's name", link_name, 255, 256, .words = "255 bytes"},
    {"a character's speed", speed, 1000, 1000.01, .words = "0 to 1,000 m/s"},
    {"the least tick rate", tick_rate, 2, 1, .words = "2 to 1,000"},
    {"the greatest tick rate", tick_rate, 1000, 1001, .words = "2 to 1,000"},
    {"a body's radius", body_radius, 1024, 1024.01, .words = "1,024 cells"},
    {"bodies", bodies, UNTRIED, 0x1p24 + 1, "at most 16777216 bodies", 2048},
    {"kinds of actor", kinds, 256, 257, .words = "1 to 256 kinds"},
    {"actors", actors, UNTRIED, 0x1p20 + 1, "at most 1048576 actors", 1024},
    {0},
};
