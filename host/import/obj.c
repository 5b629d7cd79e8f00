// Wavefront OBJ. Faces may come before their vertices, so the text is read first and cut into triangles afterwards.
#include "import/decimal.h"
#include "import/dye.h"
#include "import/polygon.h"
#include "import/readers.h"

#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\v\f"

typedef struct face {
    uint32_t corner_count, material, node;
} face;

typedef struct obj {
    vxsi_import *import;
    vxsi_list positions; ///< Three doubles each.
    vxsi_list corners;   ///< uint32_t
    vxsi_list faces;     ///< face
    uint32_t line;
    bool unterminated; ///< The file ends in this line.
    uint32_t object, node;
    const char *material_name; ///< It becomes a material at its first face, and is then NULL.
    uint32_t material;
    uint64_t highest_vertex; ///< Counted from 1.
    uint32_t highest_vertex_line;
    vxsi_list indices, materials; ///< uint32_t and uint16_t, for the mesh that is being cut.
    // Only for dyes:
    vxsi_list colours;    ///< Three doubles for each vertex; the first is negative if it has no colour.
    vxsi_list uvs;        ///< Two doubles each.
    vxsi_list corner_uvs; ///< int64_t, counted from 1. 0: none.
    vxsi_list libraries;  ///< const char *
} obj;

#define fail_line(file, status, format, ...)                                                                           \
    vxsi_import_fail((file)->import, status, "line %u: " format, (file)->line, __VA_ARGS__)

static bool is_blank(char character) {
    return character == ' ' || character == '\t' || character == '\v' || character == '\f';
}

static const char *skip_blanks(const char *text) {
    while (is_blank(*text))
        text++;
    return text;
}

static bool at_end(const char *text) {
    return !*text || *text == '#';
}

/// How much of a word a message shows.
static int shown(const char *word) {
    size_t length = strcspn(word, BLANKS);
    return length < 40 ? (int)length : 40;
}

static bool append(obj *file, vxsi_list *list, const void *item, size_t size) {
    void *added = vxsi_import_extend(file->import, list, 1, size);
    return added && memcpy(added, item, size);
}

/// A vertex has been checked by now, and a texture's coordinates that are no numbers stay as they are.
static int read_numbers(const char *text, double *values, int most) {
    int count = 0;
    while (count < most && (text = vxsi_decimal_read(skip_blanks(text), &values[count])))
        count++;
    return count;
}

static bool read_colour(obj *file, const char *text) {
    double values[6] = {0}, *colour = values + 3;
    if (read_numbers(text, values, 6) < 6)
        colour[0] = -1;
    const bool is_in_bytes = colour[0] > 1 || colour[1] > 1 || colour[2] > 1;
    for (int part = 0; is_in_bytes && part < 3; part++)
        colour[part] /= 255;
    return append(file, &file->colours, colour, 3 * sizeof *colour);
}

/// `corner` has been checked.
static bool read_corner_uv(obj *file, const char *corner) {
    corner += strspn(corner, "+-0123456789");
    int64_t number =
        *corner == '/' && (corner[1] == '-' || vxsi_is_digit(corner[1])) ? strtoll(corner + 1, NULL, 10) : 0;
    if (number < 0)
        number += (int64_t)file->uvs.count + 1;
    return append(file, &file->corner_uvs, &number, sizeof number);
}

static bool read_vertex(obj *file, const char *text) {
    double *position = vxsi_import_extend(file->import, &file->positions, 1, 3 * sizeof *position);
    if (!position)
        return false;
    uint32_t count = 0;
    for (; !at_end(text); count++) {
        double value;
        const char *end = vxsi_decimal_read(text, &value);
        if (end && *end == ',')
            return fail_line(file, VXS_CORRUPT,
                             "\"%.*s\" has a comma; write decimal points, and spaces between numbers", shown(text),
                             text);
        // Older C libraries on Windows print NaN as 1.#QNAN or -1.#IND, which is no comment.
        if (!end || !(is_blank(*end) || at_end(end)) || (*end == '#' && end[-1] == '.'))
            return fail_line(file, VXS_CORRUPT, "\"%.*s\" is not a finite number; correct or delete the vertex",
                             shown(text), text);
        if (count < 3)
            position[count] = value;
        text = skip_blanks(end);
    }
    // A fourth number weighs only curves; three or four more are a colour.
    if (count < 3 || count == 5 || count > 7)
        return fail_line(file, VXS_CORRUPT, "a vertex needs x, y and z, but this has %u numbers%s", count,
                         file->unterminated ? "; the file seems cut short" : "");
    return true;
}

/// Reads v, v/vt, v//vn or v/vt/vn, and returns the place after it, or NULL.
static const char *read_corner(const char *text, int64_t *vertex, int *slashes) {
    bool negative = *text == '-';
    text += negative || *text == '+';
    if (!vxsi_is_digit(*text))
        return NULL;
    int64_t number = 0;
    for (; vxsi_is_digit(*text); text++)
        if (number <= UINT32_MAX)
            number = 10 * number + (*text - '0');
    *vertex = negative ? -number : number;
    for (*slashes = 0; *text == '/' && *slashes < 2; ++*slashes)
        for (text += 1 + (text[1] == '-'); vxsi_is_digit(*text);)
            text++;
    return is_blank(*text) || at_end(text) ? text : NULL;
}

static bool add_face(obj *file, uint32_t corner_count) {
    const char *name = file->material_name;
    if (name && !vxsi_import_material(file->import, name, strlen(name), &file->material))
        return false;
    file->material_name = NULL;
    face *added = vxsi_import_extend(file->import, &file->faces, 1, sizeof *added);
    if (added)
        *added = (face){corner_count, file->material, file->node};
    return added != NULL;
}

static bool read_face(obj *file, const char *text) {
    uint32_t count = 0;
    int slashes = 0, earlier_slashes = 0;
    for (; !at_end(text); count++) {
        int64_t vertex;
        earlier_slashes = slashes;
        const char *end = read_corner(text, &vertex, &slashes);
        if (!end)
            return fail_line(file, VXS_CORRUPT, "\"%.*s\" is not a corner such as 7, 7/2, 7//3 or 7/2/3", shown(text),
                             text);
        if (vertex < 0)
            vertex += (int64_t)file->positions.count + 1;
        if (vertex < 1 || vertex > UINT32_MAX)
            return fail_line(file, VXS_CORRUPT, "there is no vertex %.*s; they count up from 1, or back from -1",
                             shown(text), text);
        if ((uint64_t)vertex > file->highest_vertex) {
            file->highest_vertex = (uint64_t)vertex;
            file->highest_vertex_line = file->line;
        }
        uint32_t *corner = vxsi_import_extend(file->import, &file->corners, 1, sizeof *corner);
        if (!corner || (file->import->wants_dyes && !read_corner_uv(file, text)))
            return false;
        *corner = (uint32_t)(vertex - 1);
        text = skip_blanks(end);
    }
    if (file->unterminated && (count < 3 || slashes < earlier_slashes))
        return fail_line(file, VXS_CORRUPT, "%s", "the file ends in the middle of a face; copy or export it again");
    // Some exporters write a loose edge as a face with two corners.
    if (count < 2)
        return fail_line(file, VXS_CORRUPT, "a face needs three corners, but this has %u", count);
    return add_face(file, count);
}

static bool is_one_of(const char *word, size_t length, const char *words) {
    while (*words) {
        size_t other = strcspn(words, " ");
        if (other == length && !memcmp(word, words, length))
            return true;
        words += other + (words[other] == ' ');
    }
    return false;
}

static bool read_statement(obj *file, const char *word) {
    static const char without_surface[] =
        "vt vn s l p mtllib vp vc vw usemap maplib lod bevel c_interp d_interp shadow_obj trace_obj mg "
        "cstype deg bmat step curv curv2 parm trim hole scrv sp end con ctech stech";
    size_t length = 0;
    while (word[length] && !is_blank(word[length]))
        length++;
    const char *rest = skip_blanks(word + length);
    if (length == 1 && *word == 'v')
        return read_vertex(file, rest) && (!file->import->wants_dyes || read_colour(file, rest));
    if (length == 1 && *word == 'f')
        return read_face(file, rest);
    if (file->import->wants_dyes && is_one_of(word, length, "vt")) {
        double uv[2] = {0};
        (void)read_numbers(rest, uv, 2);
        return append(file, &file->uvs, uv, sizeof uv);
    }
    if (file->import->wants_dyes && is_one_of(word, length, "mtllib"))
        return append(file, &file->libraries, &rest, sizeof rest);
    if (at_end(word) || is_one_of(word, length, without_surface))
        return true;
    // A name runs to the end of its line, as "Material #25" must.
    if (is_one_of(word, length, "usemtl")) {
        file->material_name = rest;
        return true;
    }
    if (is_one_of(word, length, "g"))
        return vxsi_import_node(file->import, rest, strlen(rest), file->object, &file->node);
    if (is_one_of(word, length, "o")) {
        bool added = vxsi_import_node(file->import, rest, strlen(rest), VXSI_NO_NODE, &file->object);
        file->node = file->object;
        return added;
    }
    if (is_one_of(word, length, "surf"))
        return fail_line(file, VXS_UNSUPPORTED, "%s", "free-form surfaces are not supported; export them as polygons");
    return fail_line(file, VXS_CORRUPT, "\"%.*s\" is not an OBJ statement such as v or f; a comment starts with #",
                     shown(word), word);
}

/// A backslash that ends a comment or a name is more likely the end of a Windows path.
static bool continues(const char *statement, const char *line, const char *end) {
    if (end == line || end[-1] != '\\' || memchr(line, '#', (size_t)(end - line)))
        return false;
    return strchr("vflp", *statement) || end - 1 == line || is_blank(end[-2]);
}

/// Ends the statement at `text` with a zero, joining continued lines in place. Returns the start of the next,
/// or NULL if the file ends where it should continue.
static char *isolate_statement(char *text, uint32_t *lines, bool *unterminated) {
    const char *statement = skip_blanks(text);
    for (;;) {
        char *end = text + strcspn(text, "\r\n");
        char *next = end + (end[0] == '\r' && end[1] == '\n' ? 2 : end[0] != 0);
        *unterminated = next == end;
        ++*lines;
        while (end > text && is_blank(end[-1]))
            end--;
        if (!continues(statement, text, end)) {
            *end = 0;
            return next;
        }
        if (!*next)
            return NULL;
        memset(end - 1, ' ', (size_t)(next - end) + 1);
        text = next;
    }
}

static bool read_text(obj *file, char *text, size_t size) {
    if (memchr(text, 0, size))
        return vxsi_import_fail(file->import, VXS_CORRUPT,
                                "there are zero bytes, so this is UTF-16 or not OBJ text at all; save it as UTF-8");
    for (uint32_t lines = 0; *text;) {
        file->line = lines + 1;
        char *next = isolate_statement(text, &lines, &file->unterminated);
        if (!next)
            return fail_line(file, VXS_CORRUPT, "%s", "the file ends in the middle of a line; copy or export it again");
        if (!read_statement(file, skip_blanks(text)))
            return false;
        // OBJ has no end mark, but no exporter stops in the midst of vertices that no face uses.
        if (file->unterminated && *skip_blanks(text) == 'v' && file->highest_vertex < file->positions.count)
            return fail_line(file, VXS_CORRUPT, "%s", "the file seems cut short; if it is whole, end its last line");
        text = next;
    }
    file->line = file->highest_vertex_line;
    if (file->highest_vertex > file->positions.count)
        return fail_line(file, VXS_CORRUPT, "a face uses vertex %llu, but there are only %zu; export the file again",
                         (unsigned long long)file->highest_vertex, file->positions.count);
    return true;
}

static bool place_mesh(obj *file, vxs_mesh shape, uint32_t node) {
    shape.indices = file->indices.items;
    shape.materials = file->materials.items;
    shape.triangle_count = (uint32_t)file->materials.count;
    file->indices.count = file->materials.count = 0;
    return vxsi_import_keep(file->import, &shape) && vxsi_import_place(file->import, &shape, NULL, node);
}

/// Each run of faces in one object or group becomes a mesh.
static bool cut_faces(obj *file) {
    const face *faces = file->faces.items;
    const uint32_t *corners = file->corners.items;
    vxs_mesh vertices = {.positions64 = file->positions.items, .vertex_count = (uint32_t)file->positions.count};
    for (size_t index = 0; index < file->faces.count; index++) {
        face next = faces[index];
        if (!vxsi_polygon_cut(file->import, &vertices, corners, next.corner_count, &file->indices))
            return false;
        corners += next.corner_count;
        size_t added = file->indices.count / 3 - file->materials.count;
        uint16_t *materials = vxsi_import_extend(file->import, &file->materials, added, sizeof *materials);
        if (!materials)
            return false;
        while (added--)
            *materials++ = (uint16_t)next.material;
        if ((index + 1 == file->faces.count || faces[index + 1].node != next.node) &&
            !place_mesh(file, vertices, next.node))
            return false;
    }
    return true;
}

/// One for each material.
static vxsi_dye *read_libraries(obj *file) {
    const size_t count = file->import->model->materials.count;
    vxsi_dye *dyes = vxsi_import_borrow(file->import, count, sizeof *dyes);
    for (size_t material = 0; dyes && material < count; material++)
        dyes[material] = (vxsi_dye){.colour = {1, 1, 1}};
    for (size_t index = 0; dyes && index < file->libraries.count; index++)
        if (!vxsi_read_mtl(file->import, ((const char **)file->libraries.items)[index], dyes))
            return NULL;
    return dyes;
}

/// Gives each corner of a face a vertex of its own, with its dye.
static bool dye_corners(obj *file) {
    const vxsi_dye *materials = read_libraries(file);
    vxsi_dye *dyes = materials ? vxsi_dyes_begin(file->import, file->corners.count, (vxsi_dye){0}) : NULL;
    vxsi_list positions = {0};
    double(*own)[3] = dyes ? vxsi_import_extend(file->import, &positions, file->corners.count, sizeof *own) : NULL;
    if (!own)
        return false;
    const face *faces = file->faces.items;
    uint32_t *corners = file->corners.items, corner = 0;
    for (size_t index = 0; index < file->faces.count; index++) {
        for (uint32_t left = faces[index].corner_count; left--; corner++) {
            const double *colour = (const double *)file->colours.items + 3 * (size_t)corners[corner];
            const int64_t uv = ((const int64_t *)file->corner_uvs.items)[corner];
            vxsi_dye *dye = &dyes[corner];
            *dye = materials[faces[index].material];
            for (int part = 0; !dye->texture && colour[0] >= 0 && part < 3; part++)
                dye->colour[part] = (float)colour[part];
            if (uv > 0 && (uint64_t)uv <= file->uvs.count) {
                dye->uv[0] = (float)((const double *)file->uvs.items)[2 * uv - 2];
                dye->uv[1] = (float)(1 - ((const double *)file->uvs.items)[2 * uv - 1]);
            }
            memcpy(own[corner], (const double *)file->positions.items + 3 * (size_t)corners[corner], sizeof *own);
            corners[corner] = corner;
        }
    }
    free(file->positions.items);
    file->positions = positions;
    return true;
}

bool vxsi_read_obj(vxsi_import *import, char *bytes, size_t size) {
    obj file = {.import = import, .object = VXSI_NO_NODE, .node = VXSI_NO_NODE, .material_name = ""};
    bool done = read_text(&file, bytes, size) && (!import->wants_dyes || dye_corners(&file)) && cut_faces(&file);
    free(file.colours.items);
    free(file.uvs.items);
    free(file.corner_uvs.items);
    free(file.libraries.items);
    free(file.positions.items);
    free(file.corners.items);
    free(file.faces.items);
    free(file.indices.items);
    free(file.materials.items);
    return done;
}
