// The diffuse colours and textures of an OBJ's material library. Its other statements are passed over.
#include "import/decimal.h"
#include "import/dye.h"
#include "import/words.h"
#include "system/file.h"

#include <stdlib.h>
#include <string.h>

/// Reads up to `most` words that are numbers, and returns how many there were.
static int read_numbers(const char **text, double *values, int most) {
    int count = 0;
    for (double value; count < most; count++) {
        const char *end = vxsi_decimal_read(*text, &value);
        if (!end || (*end && !strchr(" \t", *end)))
            break;
        values[count] = value;
        *text = end + strspn(end, " \t");
    }
    return count;
}

static const char *skip_word(const char *text) {
    text += strcspn(text, " \t");
    return text + strspn(text, " \t");
}

/// Each option has up to three numbers, or else one word. The name is the rest, and may have spaces.
static bool read_map(vxsi_import *import, const char *path, const char *text, vxsi_dye *dye) {
    while (*text == '-') {
        double unused[3];
        text = skip_word(text);
        if (!read_numbers(&text, unused, 3))
            text = skip_word(text);
    }
    if (!vxsi_texture_read(import, path, text, &dye->texture))
        return false;
    for (int part = 0; dye->texture && part < 3; part++) // Exporters leave any Kd, even black, beside a texture.
        dye->colour[part] = 1;
    return true;
}

static bool read_statements(vxsi_import *import, const char *path, char *text, vxsi_dye *dyes) {
    vxsi_dye *dye = NULL;
    for (char *line = text, *next; *line; line = next) {
        char *end = line + strcspn(line, "\r\n");
        next = end + (*end != 0);
        while (end > line && strchr(" \t", end[-1]))
            end--;
        *end = 0;
        line += strspn(line, " \t");
        const size_t length = strcspn(line, " \t");
        const char *rest = skip_word(line);
        double colour[3];
        uint32_t material;
        if (vxsi_spells(line, length, "newmtl")) {
            dye = vxsi_import_find_material(import, rest, strlen(rest), &material) ? &dyes[material] : NULL;
        } else if (dye && !dye->texture && vxsi_spells(line, length, "kd")) {
            const int count = read_numbers(&rest, colour, 3);
            for (int part = 0; count && part < 3; part++)
                dye->colour[part] = (float)colour[part < count ? part : 0];
        } else if (dye && vxsi_spells(line, length, "map_kd") && !read_map(import, path, rest, dye)) {
            return false;
        }
    }
    return true;
}

bool vxsi_read_mtl(vxsi_import *import, const char *name, vxsi_dye *dyes) {
    enum { MOST_BYTES = 1 << 26 };
    const char *path = vxsi_path_beside(import, import->path, name);
    vxsi_contents file = {0};
    if (!path)
        return false;
    if (vxsi_contents_read(path, MOST_BYTES, &file, NULL)) {
        vxsi_colours_lose(import, path, "it is missing or cannot be read");
        return true;
    }
    vxsi_contents text = file;
    const bool done = !vxsi_text_begin(path, &text, &import->error) && read_statements(import, path, text.bytes, dyes);
    free(file.bytes);
    return done;
}
