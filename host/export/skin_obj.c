// OBJ, with its colours in an MTL file or on its vertices.
#include "export/skin.h"
#include "message.h"
#include "system/file.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { NAME_SIZE = sizeof(vxs_swatch){0}.name + 8, SHARE_DECIMALS = 4 };
enum { LINE_SIZE = 96, SEAL_LENGTH = sizeof "# voxspan 0123456789abcdef\n" - 1 };
enum { LIBRARY_SIZE = SEAL_LENGTH + 256 * (NAME_SIZE + 6 * LINE_SIZE) };

typedef struct writer {
    const vxsi_skin *skin;
    vxsi_output obj;
    char names[256][NAME_SIZE]; ///< Empty for the swatches that no triangle has.
    char text[LIBRARY_SIZE];    ///< The MTL's.
    char library[];             ///< Its path.
} writer;

static void put_text(vxsi_output *output, const char *text) {
    (void)vxsi_output_write(output, text, strlen(text));
}

/// Returns its end.
static char *print_text(char *out, const char *text) {
    const size_t length = strlen(text);
    memcpy(out, text, length + 1);
    return out + length;
}

/// Writes `units` / 10^`decimals` without needless zeros, and returns its end. printf is slow, and follows the locale.
static char *print_number(char *out, int64_t units, int decimals) {
    char digits[24];
    int count = 0, first = 0;
    for (uint64_t rest = (uint64_t)llabs(units); rest || count <= decimals; rest /= 10)
        digits[count++] = (char)('0' + rest % 10);
    while (first < decimals && digits[first] == '0')
        first++;
    if (units < 0)
        *out++ = '-';
    while (count > first) {
        if (count == decimals)
            *out++ = '.';
        *out++ = digits[--count];
    }
    return out;
}

/// Writes less than LINE_SIZE, and returns its end.
static char *print_numbers(char *out, const char *before, const double *numbers, int count, int decimals) {
    double unit = 1;
    for (int power = 0; power < decimals; power++)
        unit *= 10;
    out = print_text(out, before);
    for (int index = 0; index < count; index++) {
        *out++ = ' ';
        out = print_number(out, llround(numbers[index] * unit), decimals);
    }
    return out;
}

static void put_numbers(vxsi_output *output, const char *before, const double *numbers, int count, int decimals) {
    char line[LINE_SIZE];
    (void)vxsi_output_write(output, line, (size_t)(print_numbers(line, before, numbers, count, decimals) - line));
}

static const char *name_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool is_name_taken(const writer *self, int material) {
    for (int other = 0; other < material; other++)
        if (!strcmp(self->names[material], self->names[other]))
            return true;
    return false;
}

/// A name is one word, without the signs that start a comment or join lines, and differs from those before it.
static void name_material(writer *self, int material) {
    const vxs_swatch *swatch = &self->skin->palette->swatches[material];
    char *name = self->names[material];
    memcpy(name, swatch->name, sizeof swatch->name);
    if (!*name)
        (void)snprintf(name, NAME_SIZE, "colour_%02x%02x%02x", swatch->rgba[0], swatch->rgba[1], swatch->rgba[2]);
    for (char *sign = name; (sign = strpbrk(sign, " #\\"));)
        *sign = '_';
    char *end = name + strlen(name);
    for (uint16_t number = (uint16_t)material; is_name_taken(self, material); number++)
        (void)snprintf(end, 8, ".%03d", number);
}

static char *print_material(char *out, const char *name, const vxs_swatch *swatch) {
    double colour[4], glow[3];
    for (int part = 0; part < 4; part++)
        colour[part] = swatch->rgba[part] / 255.0;
    for (int part = 0; part < 3; part++)
        glow[part] = colour[part] * swatch->emission;
    out = print_text(print_text(out, "newmtl "), name);
    out = print_numbers(out, "\nKd", colour, 3, SHARE_DECIMALS);
    out = print_numbers(out, "\nKe", glow, 3, SHARE_DECIMALS);
    out = print_numbers(out, "\nd", colour + 3, 1, SHARE_DECIMALS);
    out = print_numbers(out, "\nPr", &(double){swatch->roughness}, 1, SHARE_DECIMALS);
    out = print_numbers(out, "\nPm", &(double){swatch->metalness}, 1, SHARE_DECIMALS);
    return print_text(out, "\n\n");
}

/// The first line of an MTL of `size` bytes: a hash of the rest, and of its OBJ's name.
static void print_seal(char seal[SEAL_LENGTH + 1], const char *text, size_t size, const char *obj_path) {
    const char *name = name_of(obj_path);
    const uint64_t hash = XXH3_64bits(text + SEAL_LENGTH, size - SEAL_LENGTH) + XXH3_64bits(name, strlen(name));
    (void)snprintf(seal, SEAL_LENGTH + 1, "# voxspan %016" PRIx64 "\n", hash);
}

/// The caller named only the OBJ, so nothing beside it is replaced but what an export to that name left.
static vxs_status check_library(const char *library, const char *obj_path, vxs_error *error) {
    if (!vxsi_file_exists(library) || vxsi_file_is_empty(library))
        return VXS_OK;
    vxsi_contents old = {0};
    char seal[SEAL_LENGTH + 1];
    bool is_sealed = !vxsi_contents_read(library, LIBRARY_SIZE, &old, NULL) && old.size >= SEAL_LENGTH;
    if (is_sealed) {
        print_seal(seal, old.bytes, old.size, obj_path);
        is_sealed = !memcmp(seal, old.bytes, SEAL_LENGTH);
    }
    free(old.bytes);
    return is_sealed ? VXS_OK
                     : vxsi_fail_file(error, VXS_IO, library,
                                      "it would be overwritten, and is not what an export to that OBJ left; "
                                      "move it, or choose another name or vertex colours");
}

static vxs_status write_library(writer *self, vxs_error *error) {
    char seal[SEAL_LENGTH + 1], *end = self->text + SEAL_LENGTH;
    for (int material = 0; material < 256; material++)
        if (self->names[material][0])
            end = print_material(end, self->names[material], &self->skin->palette->swatches[material]);
    const size_t size = (size_t)(end - self->text);
    print_seal(seal, self->text, size, self->obj.path);
    memcpy(self->text, seal, SEAL_LENGTH);
    const vxs_status status = check_library(self->library, self->obj.path, error);
    return status ? status : vxs_file_write(self->library, self->text, size, error);
}

static void put_vertices(writer *self) {
    const vxsi_skin *skin = self->skin;
    int decimals = 0;
    for (int64_t unit = 1; skin->scale * (double)unit < 1e5; unit *= 10)
        decimals++;
    const vxsi_skin_vertex *vertices = skin->vertices.vertices.items, *normals = skin->normals.vertices.items;
    double numbers[3];
    for (size_t index = 0; index < skin->vertices.vertices.count; index++) {
        const double *at = vertices[index].position;
        put_numbers(&self->obj, "\nv",
                    (const double[]){skin->origin.x + at[0] * skin->scale, skin->origin.y + at[1] * skin->scale,
                                     skin->origin.z + at[2] * skin->scale},
                    3, decimals);
        if (skin->has_colours) {
            vxsi_skin_get_colour(skin, &vertices[index], numbers);
            put_numbers(&self->obj, "", numbers, 3, SHARE_DECIMALS);
        }
    }
    for (size_t index = 0; index < skin->normals.vertices.count; index++) {
        vxsi_skin_get_normal(&normals[index], numbers);
        put_numbers(&self->obj, "\nvn", numbers, 3, SHARE_DECIMALS);
    }
}

static void put_triangle(vxsi_output *output, const vxsi_skin_triangle *triangle) {
    char line[LINE_SIZE] = "\nf", *end = line + 2;
    for (int corner = 0; corner < 3; corner++) {
        *end++ = ' ';
        end = print_number(end, triangle->vertices[corner] + 1, 0);
        *end++ = '/';
        *end++ = '/';
        end = print_number(end, triangle->normals[corner] + 1, 0);
    }
    (void)vxsi_output_write(output, line, (size_t)(end - line));
}

static void put_mesh(writer *self) {
    const vxsi_skin *skin = self->skin;
    put_text(&self->obj, "# voxspan");
    if (!skin->has_colours) {
        put_text(&self->obj, "\nmtllib ");
        put_text(&self->obj, name_of(self->library));
    }
    put_vertices(self);
    for (int material = 0; material < 256; material++) {
        if (skin->triangles[material].count && !skin->has_colours) {
            name_material(self, material);
            put_text(&self->obj, "\nusemtl ");
            put_text(&self->obj, self->names[material]);
        }
        for (size_t index = 0; index < skin->triangles[material].count; index++)
            put_triangle(&self->obj, (const vxsi_skin_triangle *)skin->triangles[material].items + index);
    }
    put_text(&self->obj, "\n");
}

/// `library` has room for `path`.
static void name_library(char *library, const char *path) {
    print_text(print_text(library, path) - strlen("obj"), "mtl");
    // Its name stands in the OBJ, where readers would end it at these.
    for (char *sign = library + (name_of(path) - path); (sign = strpbrk(sign, " \t\r\n#\\"));)
        *sign = '_';
}

vxs_status vxsi_skin_check_library(const vxsi_skin *skin, const char *path, vxs_error *error) {
    if (skin->has_colours)
        return VXS_OK;
    char *library = malloc(strlen(path) + 1);
    if (!library)
        return vxsi_fail_file(error, VXS_NO_MEMORY, path, "out of memory");
    name_library(library, path);
    const vxs_status status = check_library(library, path, error);
    free(library);
    return status;
}

vxs_status vxsi_skin_write_obj(const vxsi_skin *skin, const char *path, vxs_error *error) {
    writer *self = calloc(1, sizeof *self + strlen(path) + 1);
    if (!self)
        return vxsi_fail_file(error, VXS_NO_MEMORY, path, "out of memory");
    self->skin = skin;
    name_library(self->library, path);
    vxs_status status = vxsi_output_open(&self->obj, path, error);
    if (!status) {
        put_mesh(self);
        status = skin->has_colours || self->obj.failure ? VXS_OK : write_library(self, error);
        if (status)
            vxsi_output_discard(&self->obj);
        else
            status = vxsi_output_commit(&self->obj, error);
    }
    free(self);
    return status;
}
