// Writes binary glTF. The caller builds the JSON round the accessors that this gives it.
#ifndef VXSI_EXPORT_GLB_H
#define VXSI_EXPORT_GLB_H

#include "list.h"
#include "voxspan/host.h"

#include <jansson.h>

/// What an accessor is for, which settles how it is stored.
typedef enum vxsi_glb_use {
    VXSI_GLB_POSITIONS,    ///< Three floats.
    VXSI_GLB_INDICES,      ///< 16 bits each, or 32 if any needs more.
    VXSI_GLB_TIMES,        ///< One float.
    VXSI_GLB_TRANSLATIONS, ///< Three floats.
    VXSI_GLB_ROTATIONS,    ///< x, y, z and w of a unit quaternion, in 16 bits each.
    VXSI_GLB_NORMALS,      ///< Three floats.
    VXSI_GLB_COLOURS,      ///< Linear red, green, blue and alpha, each a whole number up to 65535.
    VXSI_GLB_USES,
} vxsi_glb_use;

/// Once memory has run out, calls do nothing, and `vxsi_glb_write` reports it.
typedef struct vxsi_glb {
    json_t *root;
    struct vxsi_glb_view {
        vxsi_list bytes;
        uint32_t index;
    } views[VXSI_GLB_USES];
    bool lacks_memory;
} vxsi_glb;

void vxsi_glb_begin(vxsi_glb *file);
void vxsi_glb_free(vxsi_glb *file);

/// Takes over `item`, which may be NULL for want of memory, appends it to `list` and returns its index.
int vxsi_glb_append(vxsi_glb *file, json_t *list, json_t *item);

/// The same for a list of the root, such as "nodes", which is made when first needed.
int vxsi_glb_add(vxsi_glb *file, const char *list, json_t *item);

/// Stores at least one element, and returns the accessor's index.
int vxsi_glb_accessor(vxsi_glb *file, vxsi_glb_use use, const double *numbers, size_t elements);

/// What a reader gets back for a number that was stored so.
double vxsi_glb_stored(vxsi_glb_use use, double number);

/// The bytes of JSON and data so far.
uint64_t vxsi_glb_size(const vxsi_glb *file);

/// Writes the file atomically, with the first of its "scenes" as the default. Call it once.
vxs_status vxsi_glb_write(vxsi_glb *file, const char *path, vxs_error *error);

#endif
