// Requests about the stage, one a line. Each must get a JSON object, and one that is refused must change nothing.
#include "requests/requests.h"
#include "fuzz/fuzz.h"

enum { MOST_REQUESTS = 8 };

static uint64_t get_state(const responder *asked) {
    const vxs_instance *instance = responder_find_instance(asked, 0);
    return instance ? vxs_instance_get_info(instance).revision : 0;
}

static bool answer(responder *asked, vxsi_source line) {
    vxsi_sink text = new_sink();
    vxsi_put_bytes(&text, line.next, line.left);
    const uint64_t before = get_state(asked);
    char *reply = responder_answer(asked, (const char *)fit(&text), line.left);
    drop(&text);
    CHECK(reply);
    snprintf(failure.message, sizeof failure.message, "%s", reply);
    json_t *parsed = json_loads(reply, JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, NULL);
    CHECK(json_is_object(parsed) && !strchr(reply, '\n'));
    const char *cause = json_string_value(json_object_get(parsed, "error"));
    CHECK(!cause || (*cause && get_state(asked) == before));
    json_decref(parsed);
    free(reply);
    return !cause;
}

static bool run(vxsi_source input) {
    responder *asked;
    REQUIRE(responder_create(stage_world, &rationed, &asked, &failure));
    responder_set_catalog(asked, stage_catalog);
    bool answers_all = true;
    for (int count = 0; input.left && count < MOST_REQUESTS && answers_all; count++) {
        const uint8_t *end = memchr(input.next, '\n', input.left);
        answers_all = answer(asked, vxsi_take_part(&input, end ? (size_t)(end + 1 - input.next) : input.left));
    }
    responder_destroy(asked);
    return answers_all;
}

#define WAY "'from': [-4, 0, 3], 'to': [4, 0, 9]"
#define BOX "'min': [1, 0, 4], 'max': [3, 2, 6]"
#define WALL "{'op': 'place', 'piece': 'wall', 'at': [-3, 0, 5], 'yaw': 0}\n"
#define FIRST "1048576"

static const char *const scripts[] = {
    "{'op': 'column', 'at': [1, 0, 8], 'tag': [1, 'a']}\n{'op': 'floor', 'at': [-1, 5, 3], 'factions': 3}",
    "{'op': 'nearest', 'at': [1, 1, 8], 'within': 4, 'agent': {'radius': 0.5, 'height': 2, 'climb': 0.5, 'slope': 45, "
    "'drop': 1, 'avoid': 2}}",
    "{'op': 'ray', 'from': [-4, 1, 3], 'to': [4, 1, 12], 'blocked_by': ['ground', 'water']}\n{'op': 'sight', " WAY "}",
    "{'op': 'move', " WAY "}",
    "{'op': 'path', " WAY ", 'exact': true, 'partial': true}",
    "{'op': 'path', 'from': [-4, 0, 3], 'goals': [[1, 3, 8], [9, 1, 4]], 'range': 1, 'sight': true, 'eye_height': 1}",
    "{'op': 'path', " WAY ", 'costs': {'moss': 2}, 'zone_costs': {'yard': 3}, 'link_costs': {'ladder': 0.5}}",
    "{'op': 'reach', " WAY ", 'jump_cost': 2, 'swim_cost': 2, 'abilities': {'jump_height': 1, 'swim_speed': 2, "
    "'speed': 4, 'air_acceleration': 5, 'gravity': 20, 'tick_rate': 20, 'swim_depth': 1}}",
    "{'op': 'random', 'at': [-4, 0, 3], 'within': 5, 'count': 3, 'seed': 1}",
    "{'op': 'fly', 'from': [-4, 1, 8], 'to': [4, 1, 9], 'medium': 'both', 'band': [0, 9]}",
    "{'op': 'add', " BOX ", 'yaw': 30, 'layer': 'ground', 'material': 'a'}\n{'op': 'path', " WAY "}\n"
    "{'op': 'change', 'id': " FIRST ", 'at': [1, 0, 2], 'yaw': 5, 'on': true}\n{'op': 'remove', 'id': " FIRST "}",
    "{'op': 'carve', " BOX ", 'shape': 'cylinder', 'instance': 1}\n{'op': 'hash', 'instance': 1}\n{'op': 'reset'}",
    "{'op': 'raise', " BOX ", 'amount': 1, 'edge': 0.5}\n{'op': 'flatten', " BOX ", 'height': 0.5, 'edge': 1}",
    "{'op': 'gate', " BOX ", 'open_to': 2}\n{'op': 'zone', " BOX ", 'name': 'a'}\n{'op': 'move', " WAY "}",
    "{'op': 'link', 'name': 'a', " WAY ", 'both_ways': true}\n{'op': 'link_gate', 'name': 'a', 'open_to': 1}\n"
    "{'op': 'path', " WAY ", 'link_costs': 0.5}",
    WALL "{'op': 'place', 'piece': 'wall', 'at': [-1, 0, 5], 'snap': 1, 'force': true, 'dry_run': false}\n"
         "{'op': 'undo'}\n{'op': 'redo'}\n{'op': 'break', 'id': " FIRST "}",
    WALL "{'op': 'move_piece', 'id': " FIRST ", 'at': [-3, 0, 2], 'yaw': 20}\n{'op': 'piece', 'id': " FIRST "}\n"
         "{'op': 'capture', 'ids': [" FIRST "], 'at': [1, 0, 1]}\n{'op': 'pieces', 'count': 1}",
    WALL "{'op': 'aim', 'piece': 'wall', 'from': [-3, 1, 1], 'to': [-3, 1, 9], 'yaw': 10, 'snap': 2}\n"
         "{'op': 'pick', 'from': [-3, 1, 1], 'to': [-3, 1, 9]}\n{'op': 'catalog', 'count': 1}",
    "{'op': 'plot', " BOX ", 'owner': 2}\n{'op': 'plots'}\n{'op': 'builder', 'owner': 2, 'rules': ['support', "
    "'owners'], 'keep_open': [[[-4, 0, 3], [4, 0, 9]]]}\n"
    "{'op': 'place_blueprint', 'parts': [{'piece': 'heap', 'at': [0, 0, 0], 'yaw': 90}], 'at': [1, 0, 5]}"};

static void sow_all(void) {
    for (size_t index = 0; index < COUNT(scripts); index++)
        sow_text(scripts[index]);
}

const target requests_target = {"requests", sow_all, run};
