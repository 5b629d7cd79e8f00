// From JSON values to the fields of a record.
#include "message.h"
#include "solar_file/reader.h"

#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct listing {
    char text[600];
} listing;

static void list_word(listing *list, const char *word) {
    const size_t used = strlen(list->text);
    (void)snprintf(list->text + used, sizeof list->text - used, "%s%s", used ? ", " : "", word);
}

bool vxsi_solar_fail(vxsi_solar_reader *reader, vxs_status status, const char *format, ...) {
    char cause[sizeof reader->file.error.message], line[24] = "";
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    const uint32_t number = vxsi_json_find_line(reader->text, reader->file.place);
    if (number)
        (void)snprintf(line, sizeof line, "line %u: ", number);
    vxsi_report(&reader->file.error, status, reader->file.path, "%s%s%s%s", line, reader->file.place,
                *reader->file.place ? " " : "", cause);
    return false;
}

/// These lengthen the reader's place, and return where it ended.
static char *enter_key(vxsi_solar_reader *reader, const char *key) {
    char *place = reader->file.place, *end = strchr(place, 0);
    (void)snprintf(end, sizeof reader->file.place - (size_t)(end - place), "%s%.100s", *place ? "." : "", key);
    return end;
}

static char *enter_item(vxsi_solar_reader *reader, size_t index) {
    char *place = reader->file.place, *end = strchr(place, 0);
    (void)snprintf(end, sizeof reader->file.place - (size_t)(end - place), "[%zu]", index);
    return end;
}

static bool is_whole(const json_t *value, double least, double most) {
    const double number = json_number_value(value);
    return json_is_number(value) && number == floor(number) && number >= least && number <= most;
}

static bool read_seed(vxsi_solar_reader *reader, const json_t *value, uint64_t *seed) {
    const char *text = json_string_value(value);
    errno = 0;
    if (text && *text && !text[strspn(text, "0123456789")])
        *seed = strtoull(text, NULL, 10);
    else if (is_whole(value, 0, 0x1p53 - 1))
        *seed = (uint64_t)json_number_value(value);
    else if (json_is_integer(value) && json_integer_value(value) > 0)
        *seed = (uint64_t)json_integer_value(value);
    else
        errno = ERANGE;
    return !errno ||
           vxsi_solar_fail(reader, VXS_INVALID, "must be a whole number from \"0\" to \"18446744073709551615\"");
}

static bool read_colour(vxsi_solar_reader *reader, const json_t *value, uint8_t colour[3]) {
    const char *text = json_is_string(value) ? json_string_value(value) : "";
    text += *text == '#';
    if (strlen(text) != 6 || strspn(text, "0123456789abcdefABCDEF") != 6)
        return vxsi_solar_fail(reader, VXS_INVALID, "must be a colour of six hexadecimal digits, such as \"#4080c0\"");
    const unsigned long number = strtoul(text, NULL, 16);
    for (int part = 0; part < 3; part++)
        colour[part] = (uint8_t)(number >> (16 - 8 * part));
    return true;
}

static bool read_text(vxsi_solar_reader *reader, const json_t *value, char *text, size_t size) {
    if (!json_is_string(value) || json_string_length(value) >= size)
        return vxsi_solar_fail(reader, VXS_INVALID, "must be text of at most %zu bytes", size - 1);
    memcpy(memset(text, 0, size), json_string_value(value), json_string_length(value));
    return true;
}

/// Quotes a wrong name, since it may be one that the file has changed elsewhere, or differ only by a space.
static bool refuse_name(vxsi_solar_reader *reader, const json_t *value, const char *rule, const listing *names) {
    return json_is_string(value)
               ? vxsi_solar_fail(reader, VXS_INVALID, "is \"%s\", but must %s %s",
                                 json_string_length(value) < 64 ? json_string_value(value) : "...", rule, names->text)
               : vxsi_solar_fail(reader, VXS_INVALID, "must %s %s", rule, names->text);
}

static bool read_choice(vxsi_solar_reader *reader, const vxsi_field *field, const json_t *value, uint32_t *choice) {
    listing names = {""};
    for (*choice = 0; field->name_of(*choice); ++*choice) {
        if (json_is_string(value) && strcmp(json_string_value(value), field->name_of(*choice)) == 0)
            return true;
        list_word(&names, field->name_of(*choice));
    }
    return refuse_name(reader, value, "be one of", &names);
}

/// 0 if no ground has that name.
static uint32_t find_material(const vxs_planet_def *def, const char *name) {
    for (uint32_t index = 0; index < def->ground_count; index++)
        if (strcmp(def->grounds[index].name, name) == 0)
            return index + 1;
    return 0;
}

static bool read_material(vxsi_solar_reader *reader, const json_t *value, uint32_t *material) {
    const vxs_planet_def *def = reader->def;
    *material = json_is_string(value)                   ? find_material(def, json_string_value(value))
                : is_whole(value, 1, def->ground_count) ? (uint32_t)json_number_value(value)
                                                        : 0;
    listing names = {""};
    for (uint32_t index = 0; !*material && index < def->ground_count; index++)
        list_word(&names, def->grounds[index].name);
    return *material || refuse_name(reader, value, "name one of the grounds:", &names);
}

static bool read_materials(vxsi_solar_reader *reader, const json_t *array, uint32_t *bits) {
    if (!json_is_array(array))
        return vxsi_solar_fail(reader, VXS_INVALID, "must be a list of the names of grounds, in [ ]");
    *bits = 0;
    for (size_t index = 0; index < json_array_size(array); index++) {
        char *end = enter_item(reader, index);
        uint32_t material;
        if (!read_material(reader, json_array_get(array, index), &material))
            return false;
        *bits |= 1U << material >> 1;
        *end = 0;
    }
    return true;
}

/// What one of the generator's materials is among the file's: that of the same name, or else the one in its place.
/// 0 if there is neither.
static uint32_t follow_material(const vxsi_solar_reader *reader, uint32_t material) {
    const vxs_planet_def *def = reader->def, *usual = reader->usual;
    const uint32_t same =
        material - 1 < usual->ground_count ? find_material(def, usual->grounds[material - 1].name) : 0;
    return same ? same : material <= def->ground_count ? material : 0;
}

static uint32_t follow_materials(const vxsi_solar_reader *reader, uint32_t bits) {
    uint32_t followed = 0;
    for (uint32_t material = 1; material <= VXS_GROUNDS_MAX; material++)
        if (bits >> (material - 1) & 1)
            followed |= 1U << follow_material(reader, material);
    return bits == UINT32_MAX ? (1U << reader->def->ground_count) - 1 : followed >> 1;
}

/// Fills an item with what its missing keys are to be: those of the generator's first item that is the same thing.
static bool start_item(vxsi_solar_reader *reader, const vxsi_field *list, json_t *object, char *item) {
    const vxsi_field *first = list->fields;
    memcpy(item, list->plain_item, list->item_size);
    if (!vxsi_solar_read_key(reader, list->fields, first->key, object, item))
        return false;
    const char *usual = (const char *)reader->usual;
    for (uint32_t index = 0; index < *(const uint32_t *)(usual + list->count_offset); index++) {
        const char *other = usual + list->offset + index * list->item_size;
        if (memcmp(other + first->offset, item + first->offset, first->size) == 0)
            return memcpy(item, other, list->item_size);
    }
    return true;
}

/// Each lies further out than the last, and has a seed of its own.
static bool start_orbit(vxsi_solar_reader *reader, const vxs_system *system, size_t index, json_t *object,
                        vxs_orbit *orbit) {
    *orbit = (vxs_orbit){.seed = index};
    if (!vxsi_solar_read_key(reader, vxsi_orbit_fields, "seed", object, orbit) ||
        !vxsi_solar_read_key(reader, vxsi_orbit_fields, "style", object, orbit))
        return false;
    *orbit = vxsi_orbit_imagine(system->generator, orbit->seed, orbit->style);
    if (index)
        orbit->distance = 1.25 * orbit[-1].distance;
    return true;
}

static bool read_list(vxsi_solar_reader *reader, const vxsi_field *list, const json_t *array, char *owner) {
    uint32_t *count = (uint32_t *)(owner + list->count_offset);
    if (array && (!json_is_array(array) || json_array_size(array) > list->size / list->item_size))
        return vxsi_solar_fail(reader, VXS_INVALID, "must be a list, in [ ], of at most %zu",
                               list->size / list->item_size);
    if (array) {
        *count = (uint32_t)json_array_size(array);
        memset(owner + list->offset, 0, list->size);
    }
    for (size_t index = 0; index < *count; index++) {
        char *end = enter_item(reader, index), *item = owner + list->offset + index * list->item_size;
        json_t *object = json_array_get(array, index);
        if (object && !(list->plain_item ? start_item(reader, list, object, item)
                                         : start_orbit(reader, (vxs_system *)owner, index, object, (vxs_orbit *)item)))
            return false;
        if (!vxsi_solar_read_record(reader, list->fields, object, item))
            return false;
        *end = 0;
    }
    return true;
}

static bool read_value(vxsi_solar_reader *reader, const vxsi_field *field, json_t *value, char *owner) {
    void *target = owner + field->offset;
    uint32_t *whole = target;
    switch (field->kind) {
    case VXSI_FIELD_NUMBER:
        *(double *)target = json_number_value(value);
        return json_is_number(value) || vxsi_solar_fail(reader, VXS_INVALID, "must be a number, without quotes");
    case VXSI_FIELD_WHOLE:
        if (!is_whole(value, 0, UINT32_MAX))
            return vxsi_solar_fail(reader, VXS_INVALID, "must be a whole number, without quotes");
        *whole = (uint32_t)json_number_value(value);
        return true;
    case VXSI_FIELD_SWITCH:
        *whole = json_is_true(value);
        return json_is_boolean(value) || vxsi_solar_fail(reader, VXS_INVALID, "must be true or false");
    case VXSI_FIELD_CHOICE:
        return read_choice(reader, field, value, whole);
    case VXSI_FIELD_MATERIAL:
        return read_material(reader, value, whole);
    case VXSI_FIELD_MATERIALS:
        return read_materials(reader, value, whole);
    case VXSI_FIELD_SEED:
        return read_seed(reader, value, target);
    case VXSI_FIELD_COLOUR:
        return read_colour(reader, value, target);
    case VXSI_FIELD_TEXT:
        return read_text(reader, value, target, field->size);
    case VXSI_FIELD_RECORD:
        return vxsi_solar_read_record(reader, field->fields, value, target);
    case VXSI_FIELD_LIST:
        return read_list(reader, field, value, owner);
    }
    return false;
}

static bool read_field(vxsi_solar_reader *reader, const vxsi_field *field, json_t *object, char *owner) {
    json_t *value = json_object_get(object, field->key);
    void *target = owner + field->offset;
    uint32_t *whole = target;
    char *end = enter_key(reader, field->key);
    if (value || field->fields) {
        if (!read_value(reader, field, value, owner))
            return false;
    } else if (field->kind == VXSI_FIELD_MATERIAL) {
        const uint32_t material = follow_material(reader, *whole);
        *whole = material ? material : 1;
    } else if (field->kind == VXSI_FIELD_MATERIALS) {
        *whole = follow_materials(reader, *whole);
    }
    *end = 0;
    return true;
}

static const vxsi_field *find_field(const vxsi_field *fields, const char *key) {
    for (; fields->key; fields++)
        if (strcmp(fields->key, key) == 0)
            return fields;
    return NULL;
}

bool vxsi_solar_read_key(vxsi_solar_reader *reader, const vxsi_field *fields, const char *key, json_t *object,
                         void *record) {
    return read_field(reader, find_field(fields, key), object, record);
}

bool vxsi_solar_read_record(vxsi_solar_reader *reader, const vxsi_field *fields, json_t *object, void *record) {
    if (object && !json_is_object(object))
        return vxsi_solar_fail(reader, VXS_INVALID, "must be an object, in { }");
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *key = json_object_iter_key(at);
        if (find_field(fields, key) || strcmp(key, "note") == 0)
            continue;
        listing keys = {""};
        for (const vxsi_field *field = fields; field->key; field++)
            list_word(&keys, field->key);
        enter_key(reader, key);
        return vxsi_solar_fail(reader, VXS_INVALID, "is no key; the keys here are %s", keys.text);
    }
    for (const vxsi_field *field = fields; field->key; field++)
        if (!read_field(reader, field, object, record))
            return false;
    return true;
}
