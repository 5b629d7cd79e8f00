// Baking drafts of each kind of file, against what the command line makes of them.
#include "studio/tab.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

TEST(draft_after_draft_is_the_world_of_a_fresh_bake) {
    save_level();
    guest *tab = open_studio("level.json");
    assert_string_equal(text_of(tab->hello, "kind"), "scene");
    assert_bakes_like(bake(tab, NULL), "level.json");
    char *first = strdup(text_of(tab->reply, "world")), *edits = compose("%s", "");
    guest *idle = enter(served.token);
    char *idles = strdup(text_of(bake(idle, "{}"), "world"));
    for (int step = 0; step < STUDIO_RESULTS_KEPT; step++) {
        char *more = compose("%s%s{`op`: `%s`, `min`: [%d, 0, 3], `max`: [%d, 2, 5]}", edits, step ? "," : "",
                             step % 2 ? "add" : "carve", 2 + 3 * step, 4 + 3 * step);
        char *text = compose("{" FLOOR ", `edits`: [%s]}", more);
        const json_t *reply = bake(tab, text);
        assert_bakes_like(reply, save_text("oracle.json", text));
        assert_int_equal(whole_of(reply, "regions"), 8);
        assert_int_equal(whole_of(reply, "rasterised"), step ? 1 : 8);
        free(text);
        free(edits);
        edits = more;
    }
    assert_int_equal(fetch("/world", first).status, 404);
    assert_denied(tab, "gone", "{`op`: `origins`, `world`: `%s`}", first);
    assert_int_equal(fetch("/world", idles).status, 200);
    assert_file_is("level.json", "{" FLOOR "}");
    free(edits);
    free(idles);
    free(first);
    served_stop();
}

TEST(an_empty_scene_and_a_failed_draft_do_no_harm) {
    guest *tab = open_studio(save_text("empty.json", "{}"));
    assert_bakes_like(bake(tab, NULL), "empty.json");
    assert_int_equal(fetch("/mesh", text_of(tab->reply, "world")).size, 40);
    assert_contains(text_of(try_bake(tab, "{`cel`: 1}"), "error"), "empty.json: ");
    assert_contains(text_of(try_bake(tab, "{`meshes`: [{`file`: `crate.obj`, `scale`: 1e9}]}"), "error"),
                    "empty.json: ");
    assert_bakes_like(bake(tab, "{}"), "empty.json");
    served_stop();
}

static const json_t *item_of(const json_t *object, const char *key, size_t index) {
    const json_t *item = json_array_get(json_object_get(object, key), index);
    assert_non_null(item);
    return item;
}

TEST(notes_and_side_files_say_where_each_item_is_written) {
    save_level();
    save_json("fixes.jsonl", "\xEF\xBB\xBF{'op': 'add', 'min': [1, 1, 1], 'max': [2, 2, 2]}\r\n\r\n"
                             "{'op': 'carve', 'min': [1, 9, 1], 'max': [2, 10, 2], 'name': 'old door'}");
    save_json("zones.jsonl", "{'name': 'pit', 'cells': [[1, 1]]}\n");
    save_text("none.jsonl", "");
    guest *tab = open_studio("level.json");
    const json_t *reply =
        bake(tab, "{" FLOOR ", `zones`: [{`name`: `own`, `cells`: [[5, 5]]}, `zones.jsonl`],"
                  "`edits`: [`none.jsonl`, `fixes.jsonl`, {`op`: `carve`, `min`: [5, 9, 5], `max`: [6, 10, 6]}],"
                  "`links`: [{`from`: [3, 1, 3], `to`: [3, 30, 3]}]}");
    const json_t *included = json_object_get(reply, "included");
    assert_int_equal(json_array_size(json_object_get(included, "zones")), 1);
    assert_int_equal(json_array_size(json_object_get(included, "edits")), 2);
    assert_int_equal(json_array_size(json_object_get(included, "links")), 0);
    assert_string_equal(text_of(item_of(included, "zones", 0), "name"), "pit");
    assert_string_equal(text_of(item_of(included, "edits", 1), "op"), "carve");
    assert_string_equal(text_of(item_of(included, "edits", 1), "source"), "fixes.jsonl, line 3");
    assert_string_equal(text_of(item_of(reply, "notes", 0), "kind"), "stale_edit");
    assert_string_equal(text_of(item_of(reply, "notes", 0), "name"), "old door in fixes.jsonl, line 3");
    assert_string_equal(text_of(item_of(reply, "notes", 0), "source"), "fixes.jsonl, line 3");
    assert_int_equal(whole_of(item_of(reply, "notes", 1), "entry"), 2);
    assert_string_equal(text_of(item_of(reply, "notes", 2), "name"), "links[0]");

    reply = ask(tab, "{`op`: `origins`, `world`: `%s`, `at`: [1.5, 0, 1.5], `bottom`: 0.99, `top`: 2}",
                text_of(reply, "world"));
    assert_string_equal(text_of(item_of(reply, "origins", 0), "name"), "floor.obj, meshes[0]");
    assert_string_equal(text_of(item_of(reply, "origins", 1), "name"), "fixes.jsonl, line 1");
    served_stop();
}

TEST(a_mesh_is_a_scene_of_itself_and_a_world_is_as_it_lies) {
    mkdir("art", 0700);
    save_box("art/\"\xE5\xA1\x94\".obj", 3, 2, 1);
    guest *tab = open_studio("art/\"\xE5\xA1\x94\".obj");
    assert_string_equal(text_of(tab->hello, "kind"), "mesh");
    assert_string_equal(text_of(tab->hello, "name"), "\"\xE5\xA1\x94\".obj");
    assert_true(json_is_false(json_object_get(tab->hello, "writable")));
    assert_bakes_like(bake(tab, NULL), "art/\"\xE5\xA1\x94\".obj");
    assert_bakes_like(bake(tab, text_of(tab->hello, "text")), save_text("art/tower.json", text_of(tab->hello, "text")));
    assert_contains(text_of(try_save(tab, text_of(tab->hello, "stamp"), "{}"), "error"), "never written");
    served_stop();

    run(0, "voxspan bake field.obj -o field.world");
    tab = open_studio("field.world");
    assert_string_equal(text_of(tab->hello, "kind"), "world");
    assert_true(json_is_null(json_object_get(tab->hello, "text")));
    assert_bakes_like(bake(tab, NULL), "field.obj");
    assert_int_equal(strtoull(text_of(tab->reply, "world"), NULL, 16), vxs_world_get_info(served.world).hash);
    assert_contains(text_of(try_save(tab, text_of(tab->hello, "stamp"), "{}"), "error"), "cannot be edited");
    run(0, "voxspan bake crate.obj -o field.world");
    next_file(tab);
    assert_bakes_like(bake(tab, NULL), "crate.obj");
    save_text("field.world", "no world");
    assert_denied(tab, "field.world: ", "{`op`: `bake`}");
    served_stop();
}

TEST(a_catalog_is_baked_in_its_own_frame_on_the_grid_of_a_world) {
    run(0, "voxspan bake crate.obj -o coarse.vxs --cell 0.5 --height-step 0.02");
    guest *tab = open_studio("kit.json --catalog kit.json --world coarse.vxs");
    assert_string_equal(text_of(tab->hello, "kind"), "catalog");
    assert_true(json_is_false(json_object_get(tab->hello, "playable")));
    assert_int_equal(strtoull(text_of(bake(tab, NULL), "catalog"), NULL, 16),
                     vxs_catalog_get_info(served.catalog).hash);
    const json_t *reply = bake(tab, "{`frame`: `unreal`, `pieces`: [{`name`: `box`, `mesh`: `crate.obj`,"
                                    "`sockets`: [{`type`: `lid`, `at`: [50, 20, 100]}]}]}");
    vxs_world *grid;
    vxs_catalog *catalog;
    page got = fetch("/world", text_of(reply, "world"));
    assert_ok(vxs_world_load(got.body, got.size, NULL, &grid, NULL));
    assert_int_equal(vxs_world_get_info(grid).frame, VXS_FRAME_UNREAL);
    assert_near(vxs_world_get_info(grid).cell, 50, 0);
    assert_near(vxs_world_get_info(grid).height_step, 2, 0);
    got = fetch("/catalog", text_of(reply, "catalog"));
    assert_ok(vxs_catalog_load(grid, got.body, got.size, NULL, &catalog, NULL));
    assert_near(vxs_catalog_find(catalog, "box").def->sockets[0].at.z, 100, 0);
    vxs_catalog_destroy(catalog);
    vxs_world_destroy(grid);
    assert_contains(text_of(try_save(tab, text_of(tab->hello, "stamp"), "{`pieces`: [{`name`: `a`}]}"), "error"),
                    "mesh");
    served_stop();
}

/// Six times the volume that the triangles enclose, and the greatest x.
static void measure_mesh(page got, uint32_t triangles, double *volume, double *greatest) {
    struct {
        uint32_t version, zero, vertices, indices;
        double origin[3];
    } head;
    memcpy(&head, got.body, sizeof head);
    assert_int_equal(head.version, 1);
    assert_int_equal(head.indices, 3 * triangles);
    assert_int_equal(got.size, sizeof head + 12 * head.vertices + 4 * head.indices);
    *volume = *greatest = 0;
    for (uint32_t first = 0; first < head.indices; first += 3) {
        float p[3][3];
        for (uint32_t corner = 0, vertex; corner < 3; corner++) {
            memcpy(&vertex, got.body + sizeof head + 12 * head.vertices + 4 * (first + corner), 4);
            assert_true(vertex < head.vertices);
            memcpy(p[corner], got.body + sizeof head + 12 * vertex, 12);
            *greatest = fmax(*greatest, head.origin[0] + p[corner][0]);
        }
        for (int axis = 0; axis < 3; axis++)
            *volume += p[0][axis] *
                       (p[1][(axis + 1) % 3] * p[2][(axis + 2) % 3] - p[1][(axis + 2) % 3] * p[2][(axis + 1) % 3]);
    }
}

TEST(the_source_triangles_are_placed_and_face_outward) {
    guest *tab = open_studio(save_text("empty.json", "{}"));
    const json_t *reply = bake(tab, "{`meshes`: [{`file`: `wall.obj`, `translate`: [100000.001, 0, 0]},"
                                    "{`file`: `wall.obj`, `scale`: [-2, 1, 1], `translate`: [99999, 0, 0]}]}");
    double volume, greatest;
    measure_mesh(fetch("/mesh", text_of(reply, "world")), 24, &volume, &greatest);
    assert_near(volume, 6 * (3 + 6), 1e-3);
    assert_near(greatest, 100004.001, 1e-5);
    served_stop();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVER_TEST(draft_after_draft_is_the_world_of_a_fresh_bake),
        SERVER_TEST(an_empty_scene_and_a_failed_draft_do_no_harm),
        SERVER_TEST(notes_and_side_files_say_where_each_item_is_written),
        SERVER_TEST(a_mesh_is_a_scene_of_itself_and_a_world_is_as_it_lies),
        SERVER_TEST(a_catalog_is_baked_in_its_own_frame_on_the_grid_of_a_world),
        SERVER_TEST(the_source_triangles_are_placed_and_face_outward),
    };
    return cmocka_run_group_tests(tests, served_enter, served_leave);
}
