#include "import/dye.h"

#include "system/file.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// stb declares calls for formats that are left out here.
#pragma GCC diagnostic ignored "-Wunused-function"
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_MAX_DIMENSIONS 16384
#define STBI_ASSERT(condition) ((void)0)
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored                                                                                         \
    "-Wmaybe-uninitialized" // gcc follows stb's path for callbacks, which memory never takes.
#endif
#include <stb_image.h>
#pragma GCC diagnostic pop

enum { MOST_TEXTURE_BYTES = 1 << 30, MOST_TEXELS = 1 << 29 };

typedef struct texture {
    const uint8_t *texels; ///< Red, green and blue.
    int sides[2];
} texture;

typedef struct dyed_shape {
    const uint32_t *indices; ///< All instances of a shape share them.
    const vxsi_dye *corners;
} dyed_shape;

vxsi_dye *vxsi_dyes_begin(vxsi_import *import, size_t count, vxsi_dye first) {
    import->dyes.count = 0;
    vxsi_dye *dyes = vxsi_import_extend(import, &import->dyes, count, sizeof *dyes);
    for (size_t index = 0; dyes && index < count; index++)
        dyes[index] = first;
    return dyes;
}

bool vxsi_dyes_keep(vxsi_import *import, const vxs_mesh *shape, const uint32_t *indices) {
    const size_t count = 3 * (size_t)shape->triangle_count;
    vxsi_dye *corners = vxsi_blocks_add(&import->model->blocks, count, sizeof *corners);
    dyed_shape *added = corners ? vxsi_list_extend(&import->model->dyed_shapes, 1, sizeof *added) : NULL;
    if (!added)
        return vxsi_import_no_memory(import);
    for (size_t corner = 0; corner < count; corner++)
        corners[corner] = ((const vxsi_dye *)import->dyes.items)[shape->indices[corner]];
    *added = (dyed_shape){indices, corners};
    return true;
}

static int compare_shapes(const void *first, const void *second) {
    const uintptr_t a = (uintptr_t)((const dyed_shape *)first)->indices;
    const uintptr_t b = (uintptr_t)((const dyed_shape *)second)->indices;
    return (a > b) - (a < b);
}

vxs_status vxsi_model_read_dyed(const char *path, vxs_mesh_file **model, vxs_error *error) {
    const vxs_status status = vxsi_import_run((vxsi_import){.path = path, .wants_dyes = true}, model, error);
    if (!status && (*model)->dyed_shapes.count)
        qsort((*model)->dyed_shapes.items, (*model)->dyed_shapes.count, sizeof(dyed_shape), compare_shapes);
    return status;
}

bool vxsi_texture_recall(const vxsi_import *import, const char *key, uint16_t *number) {
    const json_t *known = json_object_get(import->texture_ids, key);
    *number = (uint16_t)json_integer_value(known);
    return known != NULL;
}

void vxsi_colours_lose(vxsi_import *import, const char *what, const char *why) {
    vxs_lost_colours *lost = &import->model->lost_colours;
    const char *slash = strrchr(what, '/'); // The folder is often one on the artist's machine.
    if (!lost->count++)
        vxsi_report(&lost->first, VXS_PARTIAL, import->path, "the colours of %s are left out: %s",
                    slash ? slash + 1 : what, why);
}

static bool keep_texture(vxsi_import *import, texture picture, uint16_t *number) {
    vxs_mesh_file *model = import->model;
    const size_t count = (size_t)picture.sides[0] * (size_t)picture.sides[1];
    if ((import->texels += count) > MOST_TEXELS || model->textures.count == UINT16_MAX)
        return vxsi_import_fail(import, VXS_TOO_LARGE, "its textures are too many, or have over %d pixels; shrink them",
                                MOST_TEXELS);
    uint8_t *texels = vxsi_blocks_add(&model->blocks, count, 3);
    texture *added = texels ? vxsi_list_extend(&model->textures, 1, sizeof *added) : NULL;
    if (!added)
        return vxsi_import_no_memory(import);
    picture.texels = memcpy(texels, picture.texels, 3 * count);
    *added = picture;
    *number = (uint16_t)model->textures.count;
    return true;
}

bool vxsi_texture_decode(vxsi_import *import, const char *key, const void *bytes, size_t size, uint16_t *number) {
    texture picture = {0};
    int channels = 0;
    *number = 0;
    if (size && size <= MOST_TEXTURE_BYTES)
        picture.texels = stbi_load_from_memory(bytes, (int)size, &picture.sides[0], &picture.sides[1], &channels, 3);
    const bool is_sound = picture.texels && picture.sides[0] && picture.sides[1];
    if (!is_sound)
        vxsi_colours_lose(import, *key == '*' ? "an embedded texture" : key,
                          bytes ? "it is no sound PNG, JPEG, TGA or BMP of up to 16,384 pixels a side"
                                : "it is missing or cannot be read");
    const bool done = !is_sound || keep_texture(import, picture, number);
    stbi_image_free((void *)picture.texels);
    if (!import->texture_ids)
        import->texture_ids = json_object();
    return done && (!json_object_set_new_nocheck(import->texture_ids, key, json_integer(*number)) ||
                    vxsi_import_no_memory(import));
}

char *vxsi_path_beside(vxsi_import *import, const char *beside, const char *name) {
    const char *slash = strrchr(beside, '/');
    size_t used = slash && *name != '/' ? (size_t)(slash + 1 - beside) : 0;
    char *path = vxsi_import_borrow(import, used + strlen(name) + 1, 1);
    if (path)
        memcpy(path, beside, used);
    for (; path && *name; name++)
        path[used++] = (char)(*name == '\\' ? '/' : *name);
    return path;
}

bool vxsi_texture_read(vxsi_import *import, const char *beside, const char *name, uint16_t *number) {
    const char *path = vxsi_path_beside(import, beside, name);
    if (!path || vxsi_texture_recall(import, path, number))
        return path != NULL;
    vxsi_contents file = {0};
    if (vxsi_contents_read(path, MOST_TEXTURE_BYTES, &file, NULL) && strrchr(path, '/')) {
        const char *moved = vxsi_path_beside(import, beside, strrchr(path, '/') + 1);
        if (!moved)
            return false;
        (void)vxsi_contents_read(moved, MOST_TEXTURE_BYTES, &file, NULL);
    }
    const bool done = vxsi_texture_decode(import, path, file.bytes, file.bytes ? file.size : 0, number);
    free(file.bytes);
    return done;
}

float vxsi_srgb_from_linear(double linear) {
    linear = fmin(fmax(linear, 0), 1);
    return (float)(linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055);
}

static size_t find_texel(double at, vxsi_wrap wrap, int side) {
    if (wrap == VXSI_WRAP_REPEAT)
        at -= floor(at);
    else if (wrap == VXSI_WRAP_MIRROR)
        at = 1 - fabs(at - 2 * floor(at / 2) - 1);
    return (size_t)fmin(fmax(at * side, 0), side - 1);
}

uint32_t vxsi_model_colour_at(void *user, uint32_t mesh, uint32_t triangle, double u, double v) {
    const vxs_mesh_file *model = user;
    const vxs_mesh *own = &model->geometry.meshes[mesh];
    const dyed_shape key = {.indices = own->indices}, *shape = NULL;
    if (model->dyed_shapes.count)
        shape = bsearch(&key, model->dyed_shapes.items, model->dyed_shapes.count, sizeof key, compare_shapes);
    uint32_t colour = 0;
    if (!shape) {
        const double *tint = vxsi_model_colour(model, own->materials ? own->materials[triangle] : own->material);
        for (int part = 0; part < 3; part++)
            colour = colour << 8 | (uint32_t)lroundf(255 * vxsi_srgb_from_linear(tint[part]));
        return colour;
    }
    const double inset = 1e-4; // A point on an edge must not take the texel across it.
    const double b = u + inset * (1 - 3 * u), c = v + inset * (1 - 3 * v), a = 1 - b - c;
    const vxsi_dye *dyes = shape->corners + 3 * (size_t)triangle;
    const uint8_t *texel = (const uint8_t[]){255, 255, 255};
    if (dyes->texture) {
        const texture *picture = (const texture *)model->textures.items + dyes->texture - 1;
        size_t at[2];
        for (int axis = 0; axis < 2; axis++)
            at[axis] = find_texel(a * dyes[0].uv[axis] + b * dyes[1].uv[axis] + c * dyes[2].uv[axis], dyes->wraps[axis],
                                  picture->sides[axis]);
        texel = picture->texels + 3 * (at[1] * (size_t)picture->sides[0] + at[0]);
    }
    for (int part = 0; part < 3; part++) {
        const double share = a * dyes[0].colour[part] + b * dyes[1].colour[part] + c * dyes[2].colour[part];
        colour = colour << 8 | (uint32_t)lround(texel[part] * fmin(fmax(share, 0), 1));
    }
    return colour;
}
