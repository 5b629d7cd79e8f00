// The colours of a model's surface. Readers look for them only if the import `wants_dyes`, so bakes do not wait.
#ifndef VXSI_IMPORT_DYE_H
#define VXSI_IMPORT_DYE_H

#include "import/model.h"

typedef enum vxsi_wrap { VXSI_WRAP_REPEAT, VXSI_WRAP_CLAMP, VXSI_WRAP_MIRROR } vxsi_wrap;

/// Of a vertex, or of a triangle's corner.
typedef struct vxsi_dye {
    float colour[3];  ///< In sRGB, from 0 to 1. It multiplies the texture's.
    float uv[2];      ///< From the texture's top left corner.
    uint16_t texture; ///< Counted from 1. 0: none.
    uint8_t wraps[2]; ///< Each a `vxsi_wrap`.
} vxsi_dye;

/// `vxs_mesh_file_open`, with dyes.
vxs_status vxsi_model_read_dyed(const char *path, vxs_mesh_file **model, vxs_error *error);

/// Starts the dyes of the `count` vertices of the shape that is kept next, each as `first`. NULL if there is no memory.
vxsi_dye *vxsi_dyes_begin(vxsi_import *import, size_t count, vxsi_dye first);

/// For `vxsi_import_keep`: gives the corners of `shape` their vertices' dyes, under its kept `indices`.
bool vxsi_dyes_keep(vxsi_import *import, const vxs_mesh *shape, const uint32_t *indices);

/// Whether the texture called `key` has been tried. If so, it gives its number.
bool vxsi_texture_recall(const vxsi_import *import, const char *key, uint16_t *texture);

/// Notes that the colours of `what`, a file or a part of the model, are left out.
void vxsi_colours_lose(vxsi_import *import, const char *what, const char *why);

/// These give 0, and note the loss, for a texture that is missing, damaged or of an unknown format. A relative `name`
/// starts from the folder of the file `beside`, where a file that has been moved is sought too.
bool vxsi_texture_decode(vxsi_import *import, const char *key, const void *bytes, size_t size, uint16_t *texture);
bool vxsi_texture_read(vxsi_import *import, const char *beside, const char *name, uint16_t *texture);

/// The path of such a file, until the import ends.
char *vxsi_path_beside(vxsi_import *import, const char *beside, const char *name);

/// A `vxs_colourer` whose `user` is a model with dyes.
uint32_t vxsi_model_colour_at(void *user, uint32_t mesh, uint32_t triangle, double u, double v);

float vxsi_srgb_from_linear(double linear);

/// Reads the MTL file that an OBJ names, if it is there, and sets the dye of each of the model's materials that it has.
bool vxsi_read_mtl(vxsi_import *import, const char *name, vxsi_dye *dyes);

#endif
