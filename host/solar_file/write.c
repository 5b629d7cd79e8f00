// Prints a system or a description for people: a key on each line, and each number with no more digits than it needs.
#include "list.h"
#include "message.h"
#include "options.h"
#include "solar_file/fields.h"

#include <errno.h>
#include <inttypes.h>
#include <jansson.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct printer {
    const void *whole; ///< The system or the description. Only the second has materials.
    vxsi_list text;
    bool has_failed;
} printer;

__attribute__((format(printf, 2, 3))) static void print(printer *self, const char *format, ...) {
    char part[256];
    va_list arguments;
    va_start(arguments, format);
    const size_t length = (size_t)vsnprintf(part, sizeof part, format, arguments);
    va_end(arguments);
    char *room = length < sizeof part ? vxsi_list_extend(&self->text, length, 1) : NULL;
    self->has_failed |= !room;
    if (room)
        memcpy(room, part, length);
}

static void print_text(printer *self, const char *text) {
    json_t *value = json_string(text);
    char quoted[240] = "";
    self->has_failed |= !json_dumpb(value, quoted, sizeof quoted - 1, JSON_ENCODE_ANY);
    json_decref(value);
    print(self, "%s", quoted);
}

/// Unlike printf, Jansson writes a point whatever the locale.
static void print_number(printer *self, double number) {
    json_t *value = json_real(number);
    char text[40] = "";
    bool is_exact = false;
    for (int digits = 15; digits <= 17 && !is_exact; digits++) {
        text[json_dumpb(value, text, sizeof text - 1, JSON_ENCODE_ANY | JSON_REAL_PRECISION(digits))] = 0;
        json_t *back = json_loads(text, JSON_DECODE_ANY, NULL);
        is_exact = json_equal(back, value);
        json_decref(back);
    }
    json_decref(value);
    self->has_failed |= !is_exact;
    const char *point = strchr(text, '.');
    const bool is_whole = point && strcmp(point, ".0") == 0 && strcmp(text, "-0.0") != 0;
    print(self, "%.*s", (int)(is_whole ? (size_t)(point - text) : strlen(text)), text);
}

static void print_material(printer *self, uint32_t material) {
    const vxs_planet_def *def = self->whole;
    print_text(self, def->grounds[material - 1].name);
}

static void print_materials(printer *self, uint32_t bits) {
    print(self, "[");
    for (uint32_t material = 1; bits; material++, bits >>= 1) {
        if (bits & 1)
            print_material(self, material);
        if (bits & 1 && bits > 1)
            print(self, ", ");
    }
    print(self, "]");
}

static void print_members(printer *self, const vxsi_field *fields, const char *owner, int indent);

static void print_record(printer *self, const vxsi_field *fields, const char *record, int indent) {
    print(self, "{");
    print_members(self, fields, record, indent);
}

static void print_list(printer *self, const vxsi_field *field, const char *owner, int indent) {
    const uint32_t count = *(const uint32_t *)(owner + field->count_offset);
    print(self, "[");
    for (uint32_t index = 0; index < count; index++) {
        print(self, "%s\n%*s", index ? "," : "", indent + 2, "");
        print_record(self, field->fields, owner + field->offset + index * field->item_size, indent + 2);
    }
    print(self, "%s%*s]", count ? "\n" : "", count ? indent : 0, "");
}

static void print_value(printer *self, const vxsi_field *field, const char *owner, int indent) {
    const void *value = owner + field->offset;
    const uint32_t *whole = value;
    const uint8_t *bytes = value;
    switch (field->kind) {
    case VXSI_FIELD_NUMBER:
        print_number(self, *(const double *)value);
        break;
    case VXSI_FIELD_WHOLE:
        print(self, "%u", *whole);
        break;
    case VXSI_FIELD_SWITCH:
        print(self, "%s", *whole ? "true" : "false");
        break;
    case VXSI_FIELD_CHOICE:
        print_text(self, field->name_of(*whole));
        break;
    case VXSI_FIELD_MATERIAL:
        print_material(self, *whole);
        break;
    case VXSI_FIELD_MATERIALS:
        print_materials(self, *whole);
        break;
    case VXSI_FIELD_SEED:
        print(self, "\"%" PRIu64 "\"", *(const uint64_t *)value);
        break;
    case VXSI_FIELD_COLOUR:
        print(self, "\"#%02x%02x%02x\"", bytes[0], bytes[1], bytes[2]);
        break;
    case VXSI_FIELD_TEXT:
        print_text(self, value);
        break;
    case VXSI_FIELD_RECORD:
        print_record(self, field->fields, value, indent);
        break;
    case VXSI_FIELD_LIST:
        print_list(self, field, owner, indent);
        break;
    }
}

/// And the closing brace.
static void print_members(printer *self, const vxsi_field *fields, const char *owner, int indent) {
    for (const vxsi_field *field = fields; field->key; field++) {
        print(self, "%s\n%*s\"%s\": ", field == fields ? "" : ",", indent + 2, "", field->key);
        print_value(self, field, owner, indent + 2);
    }
    print(self, "\n%*s}", indent, "");
}

static vxs_status write_file(const char *kind, const vxsi_field *fields, const void *value, const char *path,
                             vxs_error *error) {
    printer own = {.whole = value}, *self = &own;
    print(self, "{\n  \"kind\": \"%s\",\n  \"version\": %d,", kind, VXSI_SOLAR_VERSION);
    print_members(self, fields, value, 0);
    print(self, "\n");
    vxs_status status = VXS_OK;
    if (self->has_failed)
        status = vxsi_fail_file(error, VXS_NO_MEMORY, path, "out of memory");
    else if (path)
        status = vxs_file_write(path, self->text.items, self->text.count, error);
    else if (fwrite(self->text.items, 1, self->text.count, stdout) != self->text.count)
        status = vxsi_fail_file(error, VXS_IO, "standard output", "%s", strerror(errno));
    free(self->text.items);
    return status;
}

vxs_status vxs_system_write(const vxs_system *system, const char *path, vxs_error *error) {
    vxs_system known = {0};
    if (vxsi_options_take(vxs_system, &known, system, path, error))
        return VXS_INVALID;
    vxs_error cause;
    const vxs_status status = vxsi_system_check(&known, &cause);
    return status ? vxsi_fail_file(error, status, path, "%s", cause.message)
                  : write_file("system", vxsi_system_fields, &known, path, error);
}

vxs_status vxs_planet_def_write(const vxs_planet_def *def, const char *path, vxs_error *error) {
    vxs_planet_def known = {0};
    if (vxsi_options_take(vxs_planet_def, &known, def, path, error))
        return VXS_INVALID;
    vxs_error cause;
    const vxs_status status = vxsi_planet_def_check(&known, &cause);
    return status ? vxsi_fail_file(error, status, path, "%s", cause.message)
                  : write_file("planet", vxsi_planet_fields, &known, path, error);
}
