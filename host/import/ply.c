// PLY, text or binary. assimp hangs on a file that is cut short, or takes it for a whole one.
#include "import/dye.h"
#include "import/polygon.h"
#include "import/readers.h"
#include "import/words.h"

#include <stdlib.h>
#include <string.h>

typedef enum encoding { TEXT, LITTLE_END_FIRST, BIG_END_FIRST } encoding;
typedef enum role { ROLE_X, ROLE_Y, ROLE_Z, ROLE_RED, ROLE_GREEN, ROLE_BLUE, ROLE_CORNERS, ROLE_NONE } role;

typedef struct number_type {
    const char *name, *sized_name;
    uint32_t bytes;
    bool is_signed, is_real;
} number_type;

static const number_type types[] = {{"char", "int8", 1, true, false},     {"uchar", "uint8", 1, false, false},
                                    {"short", "int16", 2, true, false},   {"ushort", "uint16", 2, false, false},
                                    {"int", "int32", 4, true, false},     {"uint", "uint32", 4, false, false},
                                    {"float", "float32", 4, false, true}, {"double", "float64", 8, false, true}};

typedef struct property {
    const number_type *type;
    const number_type *length_type; ///< NULL unless it is a list.
    role use;
} property;

typedef struct element {
    uint32_t count;
    size_t first_property, property_count;
    bool is_vertex, is_face;
    unsigned roles; ///< A bit for each that its properties have.
} element;

typedef struct ply {
    vxsi_words words;
    encoding form;
    const uint8_t *at, *end; ///< The binary data that is left.
    vxsi_list elements, properties;
    vxsi_list positions; ///< Three doubles each.
    vxsi_list faces;     ///< uint32_t: a count of corners, then the corners.
    vxsi_list indices;   ///< uint32_t
} ply;

/// Reads the next value of the body, or passes over it if `value` is NULL.
static bool read_value(ply *file, const number_type *type, double *value) {
    if (file->form == TEXT && value)
        return vxsi_words_number(&file->words, value);
    if (file->form == TEXT)
        return vxsi_words_next(&file->words) || vxsi_words_fail(&file->words, "a number");
    if ((size_t)(file->end - file->at) < type->bytes)
        return vxsi_import_fail(file->words.import, VXS_CORRUPT, "the file is cut short; copy or export it again");
    union {
        uint64_t bits;
        float narrow;
        double wide;
    } number = {0};
    for (uint32_t byte = 0; byte < type->bytes; byte++)
        number.bits = number.bits << 8 | file->at[file->form == BIG_END_FIRST ? byte : type->bytes - 1 - byte];
    file->at += type->bytes;
    uint64_t sign = type->is_signed ? (uint64_t)1 << (8 * type->bytes) >> 1 : 0;
    if (value && type->is_real)
        *value = type->bytes == 4 ? number.narrow : number.wide;
    else if (value)
        *value = (double)(number.bits ^ sign) - (double)sign;
    return true;
}

static bool read_whole(ply *file, const number_type *type, uint32_t *whole) {
    double value;
    if (!read_value(file, type, &value))
        return false;
    *whole = value >= 0 && value <= UINT32_MAX ? (uint32_t)value : 0;
    if (*whole == value)
        return true;
    if (file->form == TEXT)
        return vxsi_words_fail(&file->words, "a whole number from 0 up");
    return vxsi_import_fail(file->words.import, VXS_CORRUPT, "a count or an index is out of range; export it again");
}

static bool find_type(const vxsi_words *words, const number_type **type) {
    for (*type = types; *type < types + sizeof types / sizeof *types; ++*type)
        if (vxsi_words_is(words, (*type)->name) || vxsi_words_is(words, (*type)->sized_name))
            return true;
    return vxsi_words_fail(words, "a type such as int or float");
}

static role find_role(const vxsi_words *name, const element *owner, bool is_list) {
    if (owner->is_face && is_list && (vxsi_words_is(name, "vertex_indices") || vxsi_words_is(name, "vertex_index")))
        return ROLE_CORNERS;
    const role last = name->import->wants_dyes ? ROLE_BLUE : ROLE_Z;
    for (role use = ROLE_X; owner->is_vertex && !is_list && use <= last; use++)
        if (vxsi_words_is(name, (const char *[]){"x", "y", "z", "red", "green", "blue"}[use]))
            return use;
    return ROLE_NONE;
}

static bool declare_property(ply *file) {
    vxsi_words *words = &file->words;
    if (!file->elements.count)
        return vxsi_words_fail(words, "element");
    element *owner = (element *)file->elements.items + file->elements.count - 1;
    property *added = vxsi_import_extend(words->import, &file->properties, 1, sizeof *added);
    if (!added)
        return false;
    *added = (property){0};
    if (vxsi_words_next(words) && vxsi_words_is(words, "list")) {
        (void)vxsi_words_next(words);
        if (!find_type(words, &added->length_type))
            return false;
        (void)vxsi_words_next(words);
    }
    if (!find_type(words, &added->type))
        return false;
    (void)vxsi_words_next(words);
    added->use = find_role(words, owner, added->length_type != NULL);
    owner->roles |= 1U << added->use;
    owner->property_count++;
    return true;
}

static bool declare_element(ply *file) {
    vxsi_words *words = &file->words;
    if (vxsi_words_next(words) && vxsi_words_is(words, "tristrips"))
        return vxsi_import_fail(words->import, VXS_UNSUPPORTED, "triangle strips are not supported; export faces");
    element *added = vxsi_import_extend(words->import, &file->elements, 1, sizeof *added);
    if (!added)
        return false;
    *added = (element){.first_property = file->properties.count,
                       .is_vertex = vxsi_words_is(words, "vertex"),
                       .is_face = vxsi_words_is(words, "face")};
    return read_whole(file, &types[0], &added->count); // The header is text, in which the type plays no part.
}

static bool read_header(ply *file) {
    static const char *const names[] = {"ascii", "binary_little_endian", "binary_big_endian"};
    vxsi_words *words = &file->words;
    if (!vxsi_words_next(words) || !vxsi_words_is(words, "ply"))
        return vxsi_words_fail(words, "ply");
    encoding form = TEXT;
    while (vxsi_words_next(words) && !vxsi_words_is(words, "end_header")) {
        if (vxsi_words_is(words, "format")) {
            (void)vxsi_words_next(words);
            for (form = TEXT; !vxsi_words_is(words, names[form]); form++)
                if (form == BIG_END_FIRST)
                    return vxsi_words_fail(words, "ascii, binary_little_endian or binary_big_endian");
        } else if (vxsi_words_is(words, "element") ? !declare_element(file)
                                                   : vxsi_words_is(words, "property") && !declare_property(file)) {
            return false;
        }
        vxsi_words_take_line(words); // Exporters leave notes here with and without "comment".
    }
    if (!words->length)
        return vxsi_words_fail(words, "end_header");
    const char *body = words->word + words->length;
    file->at = (const uint8_t *)body + (body[0] == '\r' && body[1] == '\n' ? 2 : body[0] != 0);
    file->form = form;
    return true;
}

static bool read_into_faces(ply *file, const number_type *type, uint32_t *value) {
    uint32_t *added = vxsi_import_extend(file->words.import, &file->faces, 1, sizeof *added);
    if (!added || !read_whole(file, type, value))
        return false;
    *added = *value;
    return true;
}

/// Into the dye of the vertex that is being read.
static bool read_colour(ply *file, const property *field) {
    const vxsi_list *dyes = &file->words.import->dyes;
    double value;
    if (!read_value(file, field->type, &value))
        return false;
    const double full = field->type->is_real ? 1 : field->type->bytes == 2 ? UINT16_MAX : UINT8_MAX;
    ((vxsi_dye *)dyes->items)[dyes->count - 1].colour[field->use - ROLE_RED] = (float)(value / full);
    return true;
}

static bool add_dye(vxsi_import *import) {
    vxsi_dye *added = vxsi_import_extend(import, &import->dyes, 1, sizeof *added);
    if (added)
        *added = (vxsi_dye){.colour = {1, 1, 1}};
    return added != NULL;
}

static bool read_property(ply *file, const property *field, double *position) {
    if (field->use >= ROLE_RED && field->use <= ROLE_BLUE)
        return read_colour(file, field);
    if (!field->length_type)
        return read_value(file, field->type, field->use <= ROLE_Z ? &position[field->use] : NULL);
    bool wanted = field->use == ROLE_CORNERS;
    uint32_t length, corner;
    if (!(wanted ? read_into_faces : read_whole)(file, field->length_type, &length))
        return false;
    while (length--)
        if (!(wanted ? read_into_faces(file, field->type, &corner) : read_value(file, field->type, NULL)))
            return false;
    return true;
}

static bool read_elements(ply *file, const element *kind) {
    vxsi_import *import = file->words.import;
    unsigned needed =
        kind->is_vertex ? 1U << ROLE_X | 1U << ROLE_Y | 1U << ROLE_Z : (unsigned)kind->is_face << ROLE_CORNERS;
    if (kind->count && (kind->roles & needed) != needed)
        return vxsi_import_fail(import, VXS_CORRUPT, "vertices need x, y and z, and faces a list of vertex_indices");
    for (uint32_t index = 0; kind->property_count && index < kind->count; index++) {
        double unused[3];
        double *position = kind->is_vertex ? vxsi_import_extend(import, &file->positions, 1, sizeof unused) : unused;
        if (!position || (kind->is_vertex && import->wants_dyes && !add_dye(import)))
            return false;
        const property *fields = (const property *)file->properties.items + kind->first_property;
        for (size_t field = 0; field < kind->property_count; field++)
            if (!read_property(file, &fields[field], position))
                return false;
    }
    return true;
}

static bool read_body(ply *file) {
    for (size_t index = 0; index < file->elements.count; index++)
        if (!read_elements(file, (const element *)file->elements.items + index))
            return false;
    bool left_over = file->form == TEXT ? vxsi_words_next(&file->words)
                                        : file->at + strspn((const char *)file->at, "\r\n") != file->end;
    return !left_over || vxsi_import_fail(file->words.import, VXS_CORRUPT,
                                          "there is more data than the header declares; export the file again");
}

static bool place_faces(ply *file) {
    vxsi_import *import = file->words.import;
    const uint32_t *faces = file->faces.items;
    vxs_mesh shape = {.positions64 = file->positions.items, .vertex_count = (uint32_t)file->positions.count};
    for (size_t at = 0; at < file->faces.count; at += 1 + (size_t)faces[at])
        if (!vxsi_polygon_cut(import, &shape, faces + at + 1, faces[at], &file->indices))
            return false;
    shape.indices = file->indices.items;
    shape.triangle_count = (uint32_t)(file->indices.count / 3);
    return vxsi_import_material(import, "", 0, &shape.material) && vxsi_import_keep(import, &shape) &&
           vxsi_import_place(import, &shape, NULL, VXSI_NO_NODE);
}

bool vxsi_read_ply(vxsi_import *import, char *bytes, size_t size) {
    ply file = {.words = vxsi_words_start(import, bytes), .end = (const uint8_t *)bytes + size};
    bool done = read_header(&file) && read_body(&file) && place_faces(&file);
    free(file.elements.items);
    free(file.properties.items);
    free(file.positions.items);
    free(file.faces.items);
    free(file.indices.items);
    return done;
}
