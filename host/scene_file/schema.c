// Checks JSON against those keywords of JSON Schema that the schemas of scenes and catalogs use.
#include "scene_file/reader.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct listing {
    char text[400];
} listing;

const char *vxs_scene_get_schema(void) {
    static const char schema[] = {
#include "scene_schema.inc"
    };
    return schema;
}

const char *vxs_catalog_get_schema(void) {
    static const char schema[] = {
#include "catalog_schema.inc"
    };
    return schema;
}

static void list_word(listing *list, const char *between, const char *word) {
    const size_t used = strlen(list->text);
    (void)snprintf(list->text + used, sizeof list->text - used, "%s%s", used ? between : "", word);
}

static const char *description_of(const json_t *schema) {
    const char *text = vxsi_json_text(schema, "description");
    return text ? text : "";
}

static bool is_of_type(const json_t *value, const char *type) {
    switch (*type) {
    case 'a':
        return json_is_array(value);
    case 'b':
        return json_is_boolean(value);
    case 'i':
        return json_is_number(value) && json_number_value(value) == floor(json_number_value(value));
    case 'n':
        return json_is_number(value);
    case 'o':
        return json_is_object(value);
    default:
        return json_is_string(value);
    }
}

static const char *type_at(const json_t *types, size_t index) {
    return json_string_value(json_is_array(types) ? json_array_get(types, index) : index ? NULL : types);
}

static bool check_type(vxsi_scene_reader *reader, const json_t *value, const json_t *schema) {
    const json_t *types = json_object_get(schema, "type");
    const char *type;
    for (size_t index = 0; (type = type_at(types, index)); index++)
        if (is_of_type(value, type))
            return true;
    listing wanted = {""};
    for (size_t index = 0; (type = type_at(types, index)); index++) {
        list_word(&wanted, " or ", strchr("aio", *type) ? "an" : "a");
        list_word(&wanted, " ", type);
    }
    return !types || vxsi_scene_fail(reader, VXS_INVALID, "this must be %s. %s", wanted.text, description_of(schema));
}

static bool check_choice(vxsi_scene_reader *reader, const json_t *value, const json_t *choices) {
    listing wanted = {""};
    for (size_t index = 0; index < json_array_size(choices); index++) {
        const json_t *choice = json_array_get(choices, index);
        if (json_equal(choice, value) ||
            (json_is_number(choice) && json_number_value(choice) == json_number_value(value)))
            return true;
        char word[32] = "";
        json_dumpb(choice, word, sizeof word - 1, JSON_ENCODE_ANY);
        list_word(&wanted, index + 1 < json_array_size(choices) ? ", " : " or ", word);
    }
    return !choices || vxsi_scene_fail(reader, VXS_INVALID, "this must be %s", wanted.text);
}

static bool check_number(vxsi_scene_reader *reader, double number, const json_t *schema) {
    const double least = vxsi_json_number(schema, "minimum", -INFINITY),
                 most = vxsi_json_number(schema, "maximum", INFINITY);
    const double floor = vxsi_json_number(schema, "exclusiveMinimum", -INFINITY);
    if (number >= least && number <= most && number > floor)
        return true;
    return vxsi_scene_fail(reader, VXS_INVALID, "this must be %s %g, not %g. %s",
                           number > most    ? "at most"
                           : number < least ? "at least"
                                            : "over",
                           number > most ? most : fmax(least, floor), number, description_of(schema));
}

static bool check_array(vxsi_scene_reader *reader, const json_t *array, json_t *schema) {
    const double count = (double)json_array_size(array);
    const double least = vxsi_json_number(schema, "minItems", 0), most = vxsi_json_number(schema, "maxItems", INFINITY);
    if (count < least || count > most)
        return vxsi_scene_fail(reader, VXS_INVALID, "this must have %s%g items, not %g. %s",
                               least == most   ? ""
                               : count < least ? "at least "
                                               : "at most ",
                               count < least ? least : most, count, description_of(schema));
    const size_t used = strlen(reader->place);
    for (size_t index = 0; index < json_array_size(array); index++) {
        (void)snprintf(reader->place + used, sizeof reader->place - used, "[%zu]", index);
        if (!vxsi_scene_validate(reader, json_array_get(array, index), json_object_get(schema, "items")))
            return false;
    }
    reader->place[used] = 0;
    return true;
}

static bool refuse_key(vxsi_scene_reader *reader, const char *key, json_t *properties) {
    listing known = {""};
    for (void *at = json_object_iter(properties); at; at = json_object_iter_next(properties, at))
        list_word(&known, ", ", json_object_iter_key(at));
    return vxsi_scene_fail(reader, VXS_INVALID, "there is no key \"%.100s\"; the keys here are %s", key, known.text);
}

static bool check_object(vxsi_scene_reader *reader, json_t *object, json_t *schema) {
    json_t *properties = json_object_get(schema, "properties"), *required = json_object_get(schema, "required");
    const size_t used = strlen(reader->place);
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *key = json_object_iter_key(at);
        json_t *own = json_object_get(properties, key),
               *rule = own ? own : json_object_get(schema, "additionalProperties");
        if (json_is_false(rule))
            return refuse_key(reader, key, properties);
        (void)snprintf(reader->place + used, sizeof reader->place - used, "%s%.100s", used ? "." : "", key);
        if (!vxsi_scene_validate(reader, json_object_iter_value(at), rule))
            return false;
        reader->place[used] = 0;
    }
    for (size_t index = 0; index < json_array_size(required); index++) {
        const char *key = json_string_value(json_array_get(required, index));
        if (!json_object_get(object, key))
            return vxsi_scene_fail(reader, VXS_INVALID, "add the key \"%s\". %s", key,
                                   description_of(json_object_get(properties, key)));
    }
    return true;
}

bool vxsi_scene_validate(vxsi_scene_reader *reader, json_t *value, json_t *schema) {
    const char *reference = vxsi_json_text(schema, "$ref");
    if (reference)
        schema = json_object_get(json_object_get(reader->schema, "definitions"), strrchr(reference, '/') + 1);
    if (!schema)
        return true;
    if (!check_type(reader, value, schema) || !check_choice(reader, value, json_object_get(schema, "enum")))
        return false;
    if (json_is_number(value))
        return check_number(reader, json_number_value(value), schema);
    return json_is_array(value) ? check_array(reader, value, schema)
                                : !json_is_object(value) || check_object(reader, value, schema);
}
