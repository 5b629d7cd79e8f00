// One mesh with coloured vertices. Swatches that differ only in colour share a material, and so one draw call.
#include "export/glb.h"
#include "export/skin.h"
#include "message.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct writer {
    const vxsi_skin *skin;
    vxsi_glb file;
    double *numbers; ///< Room for any one accessor.
    double anchor[3];
} writer;

/// The power of 2.4 is the square times its own fifth root, which Newton's method finds alike on every platform.
static double linear_from(double level) {
    if (level <= 0.04045)
        return level / 12.92;
    const double base = (level + 0.055) / 1.055, square = base * base;
    double root = sqrt(base);
    for (int round = 0; round < 5; round++)
        root = (4 * root + square / (root * root * root * root)) / 5;
    return fmin(square * root, 1);
}

static json_t *add_attributes(writer *self) {
    const vxsi_skin_vertex *vertices = self->skin->vertices.vertices.items;
    const size_t count = self->skin->vertices.vertices.count;
    double *numbers = self->numbers;
    for (size_t index = 0; index < 3 * count; index++)
        numbers[index] = (vertices[index / 3].position[index % 3] - self->anchor[index % 3]) * self->skin->scale;
    const int positions = vxsi_glb_accessor(&self->file, VXSI_GLB_POSITIONS, numbers, count);
    for (size_t index = 0; index < count; index++)
        vxsi_skin_get_normal(&vertices[index], numbers + 3 * index);
    const int normals = vxsi_glb_accessor(&self->file, VXSI_GLB_NORMALS, numbers, count);
    for (size_t index = 0; index < count; index++) {
        double *colour = numbers + 4 * index;
        vxsi_skin_get_colour(self->skin, &vertices[index], colour);
        for (int part = 0; part < 4; part++)
            colour[part] = part < 3 ? round(UINT16_MAX * linear_from(colour[part])) : UINT16_MAX;
    }
    const int colours = vxsi_glb_accessor(&self->file, VXSI_GLB_COLOURS, numbers, count);
    return json_pack("{sisisi}", "POSITION", positions, "NORMAL", normals, "COLOR_0", colours);
}

static bool share_material(const vxs_swatch *a, const vxs_swatch *b) {
    return !strcmp(a->name, b->name) && a->rgba[3] == b->rgba[3] && a->roughness == b->roughness &&
           a->metalness == b->metalness && a->emission == b->emission &&
           (a->emission == 0 || !memcmp(a->rgba, b->rgba, 3));
}

static int add_material(writer *self, const vxs_swatch *swatch) {
    const char *name = swatch->name;
    const bool is_clear = swatch->rgba[3] < 255;
    const char *kind = is_clear ? "glass" : swatch->emission > 0 ? "light" : swatch->metalness > 0 ? "metal" : "voxels";
    double glow[3];
    for (int part = 0; part < 3; part++)
        glow[part] = swatch->emission * linear_from(swatch->rgba[part] / 255.0);
    return vxsi_glb_add(&self->file, "materials",
                        json_pack("{ss ss s[fff] s{s[iiif] sf sf}}", "name", *name ? name : kind, "alphaMode",
                                  is_clear ? "BLEND" : "OPAQUE", "emissiveFactor", glow[0], glow[1], glow[2],
                                  "pbrMetallicRoughness", "baseColorFactor", 1, 1, 1, swatch->rgba[3] / 255.0,
                                  "metallicFactor", (double)swatch->metalness, "roughnessFactor",
                                  (double)swatch->roughness));
}

/// Of swatch `first`, and of the later ones that share its material.
static int add_indices(writer *self, int first, bool is_done[256]) {
    const vxs_swatch *swatches = self->skin->palette->swatches;
    size_t count = 0;
    for (int material = first; material < 256; material++) {
        if (!share_material(&swatches[first], &swatches[material]))
            continue;
        is_done[material] = true;
        const vxsi_skin_triangle *triangles = self->skin->triangles[material].items;
        for (size_t index = 0; index < self->skin->triangles[material].count; index++)
            for (int corner = 0; corner < 3; corner++)
                self->numbers[count++] = triangles[index].vertices[corner];
    }
    return vxsi_glb_accessor(&self->file, VXSI_GLB_INDICES, self->numbers, count);
}

static int add_mesh(writer *self) {
    json_t *attributes = add_attributes(self), *primitives = json_array();
    bool is_done[256] = {0};
    for (int material = 0; material < 256; material++) {
        if (is_done[material] || !self->skin->triangles[material].count)
            continue;
        const int indices = add_indices(self, material, is_done);
        (void)vxsi_glb_append(&self->file, primitives,
                              json_pack("{sOsisi}", "attributes", attributes, "indices", indices, "material",
                                        add_material(self, &self->skin->palette->swatches[material])));
    }
    json_decref(attributes);
    return vxsi_glb_add(&self->file, "meshes", json_pack("{so}", "primitives", primitives));
}

vxs_status vxsi_skin_write_glb(const vxsi_skin *skin, const char *path, vxs_error *error) {
    enum { ANCHOR_STEP = 4096 }; // Far from the origin, floats are kept fine by moving the node instead.
    const size_t by_vertices = 4 * skin->vertices.vertices.count, by_triangles = 3 * (size_t)skin->triangle_count;
    writer self = {skin, .numbers = malloc((by_vertices > by_triangles ? by_vertices : by_triangles) * sizeof(double))};
    if (!self.numbers)
        return vxsi_fail_file(error, VXS_NO_MEMORY, path, "out of memory");
    const vxsi_skin_vertex *first = skin->vertices.vertices.items;
    for (int axis = 0; axis < 3; axis++)
        self.anchor[axis] = ANCHOR_STEP * trunc((skin->focus ? skin->focus : first->position)[axis] / ANCHOR_STEP);
    vxsi_glb_begin(&self.file);
    const int mesh = add_mesh(&self);
    free(self.numbers);
    const int node = vxsi_glb_add(&self.file, "nodes",
                                  json_pack("{sssis[fff]}", "name", skin->name, "mesh", mesh, "translation",
                                            skin->origin.x + self.anchor[0] * skin->scale,
                                            skin->origin.y + self.anchor[1] * skin->scale,
                                            skin->origin.z + self.anchor[2] * skin->scale));
    (void)vxsi_glb_add(&self.file, "scenes", json_pack("{s[i]}", "nodes", node));
    const vxs_status status = vxsi_glb_write(&self.file, path, error);
    vxsi_glb_free(&self.file);
    return status;
}
