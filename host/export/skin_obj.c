// OBJ, with its colours in an MTL file or on its vertices.
#include "export/skin.h"
#include "message.h"
#include "system/file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { NAME_SIZE = sizeof(vxs_swatch){0}.name + 8, SHARE_DECIMALS = 4 };

typedef struct writer {
    const vxsi_skin *skin;
    vxsi_output obj;
    char names[256][NAME_SIZE]; ///< Empty for the swatches that no triangle has.
    char library[];             ///< The MTL's path.
} writer;

static void put_text(vxsi_output *output, const char *text) {
    (void)vxsi_output_write(output, text, strlen(text));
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

static void put_numbers(vxsi_output *output, const char *before, const double *numbers, int count, int decimals) {
    char line[96], *end = line;
    double unit = 1;
    for (int power = 0; power < decimals; power++)
        unit *= 10;
    for (int index = 0; index < count; index++) {
        *end++ = ' ';
        end = print_number(end, llround(numbers[index] * unit), decimals);
    }
    put_text(output, before);
    (void)vxsi_output_write(output, line, (size_t)(end - line));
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

static void put_material(vxsi_output *output, const char *name, const vxs_swatch *swatch) {
    double colour[4], glow[3];
    for (int part = 0; part < 4; part++)
        colour[part] = swatch->rgba[part] / 255.0;
    for (int part = 0; part < 3; part++)
        glow[part] = colour[part] * swatch->emission;
    put_text(output, "newmtl ");
    put_text(output, name);
    put_numbers(output, "\nKd", colour, 3, SHARE_DECIMALS);
    put_numbers(output, "\nKe", glow, 3, SHARE_DECIMALS);
    put_numbers(output, "\nd", colour + 3, 1, SHARE_DECIMALS);
    put_numbers(output, "\nPr", &(double){swatch->roughness}, 1, SHARE_DECIMALS);
    put_numbers(output, "\nPm", &(double){swatch->metalness}, 1, SHARE_DECIMALS);
    put_text(output, "\n\n");
}

static vxs_status write_library(const writer *self, vxs_error *error) {
    vxsi_output output;
    const vxs_status status = vxsi_output_open(&output, self->library, error);
    if (status)
        return status;
    for (int material = 0; material < 256; material++)
        if (self->names[material][0])
            put_material(&output, self->names[material], &self->skin->palette->swatches[material]);
    return vxsi_output_commit(&output, error);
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
    char line[96] = "\nf", *end = line + 2;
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
        const char *slash = strrchr(self->library, '/');
        put_text(&self->obj, "\nmtllib ");
        put_text(&self->obj, slash ? slash + 1 : self->library);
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

vxs_status vxsi_skin_write_obj(const vxsi_skin *skin, const char *path, vxs_error *error) {
    const size_t size = strlen(path) + 1;
    writer *self = calloc(1, sizeof *self + size);
    if (!self)
        return vxsi_fail_file(error, VXS_NO_MEMORY, path, "out of memory");
    self->skin = skin;
    (void)snprintf(self->library, size, "%.*smtl", (int)(size - sizeof "obj"), path);
    // Its name stands in the OBJ, where readers would end it at these.
    char *slash = strrchr(self->library, '/');
    for (char *sign = slash ? slash : self->library; (sign = strpbrk(sign, " \t\r\n#\\"));)
        *sign = '_';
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
