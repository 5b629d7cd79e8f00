#include "requests/request.h"

#include "requests/reply.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool request_refuse(request *asked, const char *format, ...) {
    if (asked->fault)
        return false;
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    asked->fault = json_vsprintf(format, arguments);
    if (!asked->fault) { // It quotes what is not UTF-8: a path, or the byte at which the JSON parser stopped.
        char text[1024];
        vsnprintf(text, sizeof text, format, again);
        for (char *at = text; *at; at++)
            *at = (char)(*at & 0x80 ? '?' : *at);
        asked->fault = json_string(text);
    }
    va_end(again);
    va_end(arguments);
    return false;
}

bool request_parse(request *asked, const char *text, size_t size) {
    if (size > REQUEST_BYTES_MAX)
        return request_refuse(asked, "a request may be at most %d bytes long", REQUEST_BYTES_MAX);
    json_error_t error;
    asked->json = json_loadb(text, size, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, &error);
    if (asked->json)
        return true;
    if (json_error_code(&error) == json_error_invalid_utf8)
        return request_refuse(asked, "a request must be UTF-8: %s", error.text);
    return request_refuse(asked, "not JSON at column %d: %s", error.column, error.text);
}

char *request_conclude(request *asked, json_t *reply) {
    if (!reply) {
        request_refuse(asked, "out of memory");
        reply = json_pack("{sO}", "error", asked->fault);
    }
    char *line = reply_format(reply, json_object_get(asked->json, "tag"));
    json_decref(reply);
    return line;
}

void request_release(request *asked) {
    json_decref(asked->fault);
    json_decref(asked->json);
}

static json_t *find(const request *asked, const char *key) {
    json_t *value = json_object_get(asked->json, key);
    return json_is_null(value) ? NULL : value;
}

bool request_has(const request *asked, const char *key) {
    return find(asked, key) != NULL;
}

bool request_require(request *asked, const char *key) {
    return request_has(asked, key) || request_refuse(asked, "'%s' is missing", key);
}

static bool is_listed(const char *key, const char *list) {
    for (size_t length; *list; list += length + strspn(list + length, ", ")) {
        length = strcspn(list, ",");
        if (strncmp(key, list, length) == 0 && key[length] == '\0')
            return true;
    }
    return false;
}

bool request_check_keys(request *asked, const char *owner, const char *known) {
    for (void *at = json_object_iter(asked->json); at; at = json_object_iter_next(asked->json, at))
        if (!is_listed(json_object_iter_key(at), known))
            return request_refuse(asked, "%s does not take '%s': its keys are %s", owner, json_object_iter_key(at),
                                  known);
    return true;
}

bool request_get_point(request *asked, const char *key, vxs_point *point) {
    json_t *value = find(asked, key);
    if (!value)
        return request_refuse(asked, "'%s' is missing: give it as [x, y, z]", key);
    if (json_unpack(value, "[FFF!]", &point->x, &point->y, &point->z) != 0)
        return request_refuse(asked, "'%s' must be three numbers, [x, y, z]", key);
    return true;
}

bool request_get_number(request *asked, const char *key, double *number) {
    json_t *value = find(asked, key);
    if (value && json_unpack(value, "F", number) != 0)
        return request_refuse(asked, "'%s' must be a number", key);
    return true;
}

bool request_get_switch(request *asked, const char *key, bool *on) {
    json_t *value = find(asked, key);
    if (!value)
        return true;
    *on = json_is_true(value);
    return json_is_boolean(value) || request_refuse(asked, "'%s' must be true or false", key);
}

bool request_get_whole(request *asked, const char *key, uint64_t most, uint64_t *whole) {
    double number = (double)*whole;
    if (!request_get_number(asked, key, &number))
        return false;
    if (!(number >= 0 && number <= (double)most && number == floor(number)))
        return request_refuse(asked, "'%s' must be a whole number from 0 to %" PRIu64, key, most);
    *whole = (uint64_t)number;
    return true;
}

bool request_get_page(request *asked, uint64_t *after, uint64_t *count) {
    enum { PAGE_MAX = 1000 };
    *after = 0;
    *count = PAGE_MAX;
    return request_get_whole(asked, "after", REQUEST_WHOLE_MAX, after) &&
           request_get_whole(asked, "count", PAGE_MAX, count) &&
           (*count || request_refuse(asked, "'count' must be 1 or more"));
}

bool request_split_id(uint64_t id, vxs_object *object) {
    *object = (vxs_object){(uint32_t)(id % (1U << REPLY_SLOT_BITS)), (uint32_t)(id >> REPLY_SLOT_BITS)};
    return id >> REPLY_SLOT_BITS <= UINT32_MAX;
}

bool request_get_text(request *asked, const char *key, const char **text) {
    json_t *value = find(asked, key);
    *text = value ? json_string_value(value) : *text;
    return !value || *text || request_refuse(asked, "'%s' must be a string", key);
}

static uint32_t layer_named(const char *name) {
    for (uint32_t layer = VXS_LAYER_GROUND; name && layer <= VXS_LAYER_WATER; layer <<= 1)
        if (strcmp(name, reply_layer_name(layer)) == 0)
            return layer;
    return 0;
}

bool request_get_layer(request *asked, const char *key, uint32_t *layer) {
    json_t *name = find(asked, key);
    *layer = name ? layer_named(json_string_value(name)) : *layer;
    return !name || *layer || request_refuse(asked, "'%s' must be \"ground\", \"air_wall\" or \"water\"", key);
}

bool request_get_layers(request *asked, const char *key, uint32_t *layers) {
    json_t *names = find(asked, key);
    if (!names)
        return true;
    bool valid = json_array_size(names) > 0;
    *layers = 0;
    for (size_t index = 0; index < json_array_size(names); index++) {
        uint32_t layer = layer_named(json_string_value(json_array_get(names, index)));
        valid = valid && layer;
        *layers |= layer;
    }
    return valid || request_refuse(asked, "'%s' must list one or more of \"ground\", \"air_wall\", \"water\"", key);
}

static bool read_agent_keys(request *keys, vxs_agent *agent) {
    double avoid = 0;
    if (!json_is_object(keys->json))
        return request_refuse(keys, "'agent' must be an object, such as {\"radius\": 0.5}");
    if (!request_check_keys(keys, "agent", "radius, height, climb, slope, drop, avoid") ||
        !request_get_number(keys, "radius", &agent->radius) || !request_get_number(keys, "height", &agent->height) ||
        !request_get_number(keys, "climb", &agent->climb) || !request_get_number(keys, "slope", &agent->slope) ||
        !request_get_number(keys, "avoid", &avoid))
        return false;
    agent->drop = agent->climb;
    if (!request_get_number(keys, "drop", &agent->drop))
        return false;
    // The library checks the ranges, but would take a drop of -1 for VXS_DROP_AS_CLIMB.
    if (agent->drop < 0)
        return request_refuse(keys, "the agent's climb and drop must be 0 or more");
    if (!(avoid >= 0 && avoid <= UINT16_MAX && avoid == floor(avoid)))
        return request_refuse(keys, "'avoid' must be a whole number from 0 to 65535: a sum of material flags");
    agent->avoid = (uint32_t)avoid;
    return true;
}

bool request_read_agent(request *asked, uint32_t frame) {
    asked->agent.size = sizeof asked->agent;
    vxs_agent_get_default(frame, &asked->agent);
    asked->agent.drop = asked->agent.climb;
    request keys = {.json = find(asked, "agent")};
    bool valid = !keys.json || read_agent_keys(&keys, &asked->agent);
    asked->fault = keys.fault;
    return valid;
}

bool request_get_abilities(request *asked, uint32_t frame, vxs_abilities *can) {
    can->size = sizeof *can;
    vxs_abilities_get_default(frame, can);
    can->jump_height = can->swim_speed = 0;
    request keys = {.json = find(asked, "abilities")};
    if (!keys.json)
        return true;
    if (!json_is_object(keys.json))
        return request_refuse(asked, "'abilities' must be an object, such as {\"jump_height\": 1}");
    uint64_t tick_rate = can->tick_rate;
    const bool valid =
        request_check_keys(&keys, "abilities",
                           "jump_height, speed, air_acceleration, gravity, tick_rate, swim_speed, swim_depth") &&
        request_get_number(&keys, "jump_height", &can->jump_height) &&
        request_get_number(&keys, "speed", &can->speed) &&
        request_get_number(&keys, "air_acceleration", &can->air_acceleration) &&
        request_get_number(&keys, "gravity", &can->gravity) &&
        request_get_whole(&keys, "tick_rate", 1000, &tick_rate) &&
        request_get_number(&keys, "swim_speed", &can->swim_speed) &&
        request_get_number(&keys, "swim_depth", &can->swim_depth);
    can->tick_rate = (uint32_t)tick_rate;
    asked->fault = keys.fault;
    return valid;
}
