// glTF's base colours: the material's factor, its texture and the vertices' own.
#include "import/dye.h"
#include "import/gltf.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static bool read_attribute(vxsi_gltf *file, vxsi_gltf_item attributes, const char *key, uint32_t count,
                           vxsi_gltf_values *values) {
    vxsi_gltf_item accessor;
    if (!vxsi_gltf_has(attributes, key))
        return true;
    if (!vxsi_gltf_follow(file, attributes, key, "accessors", &accessor))
        return false;
    const uint32_t width = *key == 'T' ? 2 : strcmp(vxsi_gltf_text(accessor, "type"), "VEC4") ? 3 : 4;
    return vxsi_gltf_accessor(file, attributes, key, width, values) &&
           (values->count == count ||
            vxsi_gltf_fail(file, attributes, "%s has %u elements for %u vertices", key, values->count, count));
}

static bool read_texture(vxsi_gltf *file, vxsi_gltf_item use, vxsi_dye *dye) {
    enum { CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648 };
    vxsi_gltf_item texture, image, sampler = {0};
    if (!vxsi_gltf_follow(file, use, "index", "textures", &texture) ||
        (vxsi_gltf_has(texture, "sampler") && !vxsi_gltf_follow(file, texture, "sampler", "samplers", &sampler)))
        return false;
    for (int axis = 0; axis < 2; axis++) {
        const json_int_t wrap = json_integer_value(json_object_get(sampler.json, axis ? "wrapT" : "wrapS"));
        dye->wraps[axis] = wrap == CLAMP_TO_EDGE     ? VXSI_WRAP_CLAMP
                           : wrap == MIRRORED_REPEAT ? VXSI_WRAP_MIRROR
                                                     : VXSI_WRAP_REPEAT;
    }
    if (vxsi_gltf_has(texture, "source"))
        return vxsi_gltf_follow(file, texture, "source", "images", &image) &&
               vxsi_gltf_image(file, image, &dye->texture);
    vxsi_colours_lose(file->import, "a texture", "it has no PNG or JPEG image");
    return true;
}

static bool read_uvs(vxsi_gltf *file, vxsi_gltf_item attributes, vxsi_gltf_item use, uint32_t count, vxsi_dye *dyes) {
    const vxsi_gltf_item transform = vxsi_gltf_extension(use, "KHR_texture_transform");
    double offset[2] = {0, 0}, scale[2] = {1, 1};
    uint32_t set = 0;
    if (!vxsi_gltf_optional_whole(file, use, "texCoord", &set) ||
        !vxsi_gltf_optional_whole(file, transform, "texCoord", &set) ||
        !vxsi_gltf_reals(file, transform, "offset", 2, offset) || !vxsi_gltf_reals(file, transform, "scale", 2, scale))
        return false;
    char key[24];
    (void)snprintf(key, sizeof key, "TEXCOORD_%u", set);
    vxsi_gltf_values uvs = {0};
    if (!read_attribute(file, attributes, key, count, &uvs))
        return false;
    const double angle = json_number_value(json_object_get(transform.json, "rotation"));
    const double sine = sin(angle), cosine = cos(angle);
    for (size_t vertex = 0; vertex < uvs.count; vertex++) {
        const double u = uvs.numbers[2 * vertex] * scale[0], v = uvs.numbers[2 * vertex + 1] * scale[1];
        dyes[vertex].uv[0] = (float)(offset[0] + cosine * u + sine * v);
        dyes[vertex].uv[1] = (float)(offset[1] - sine * u + cosine * v);
    }
    return true;
}

void vxsi_gltf_forgo_dye(vxsi_gltf *file, vxsi_gltf_item primitive) {
    vxsi_gltf_item material = {0};
    if (vxsi_gltf_has(primitive, "material")) // It has been followed before.
        (void)vxsi_gltf_follow(file, primitive, "material", "materials", &material);
    if (vxsi_gltf_has(vxsi_gltf_member(primitive, "attributes"), "COLOR_0") ||
        vxsi_gltf_has(vxsi_gltf_member(material, "pbrMetallicRoughness"), "baseColorTexture"))
        vxsi_colours_lose(file->import, "a mesh's texture or vertices", "it is compressed with Draco");
}

bool vxsi_gltf_dye(vxsi_gltf *file, vxsi_gltf_item primitive, uint32_t count) {
    const vxsi_gltf_item attributes = vxsi_gltf_member(primitive, "attributes");
    vxsi_gltf_item material = {0};
    if (vxsi_gltf_has(primitive, "material") && !vxsi_gltf_follow(file, primitive, "material", "materials", &material))
        return false;
    const vxsi_gltf_item surface = vxsi_gltf_member(material, "pbrMetallicRoughness");
    const vxsi_gltf_item use = vxsi_gltf_member(surface, "baseColorTexture");
    double factor[4] = {1, 1, 1, 1};
    vxsi_gltf_values colours = {0};
    vxsi_dye first = {0};
    if (!vxsi_gltf_spend(file, count) || !vxsi_gltf_reals(file, surface, "baseColorFactor", 4, factor) ||
        !read_attribute(file, attributes, "COLOR_0", count, &colours) || (use.json && !read_texture(file, use, &first)))
        return false;
    for (size_t part = 0; part < 3; part++)
        first.colour[part] = vxsi_srgb_from_linear(factor[part]);
    vxsi_dye *dyes = vxsi_dyes_begin(file->import, count, first);
    for (size_t vertex = 0; dyes && vertex < colours.count; vertex++)
        for (size_t part = 0; part < 3; part++)
            dyes[vertex].colour[part] =
                vxsi_srgb_from_linear(factor[part] * colours.numbers[vertex * colours.width + part]);
    return dyes && (!first.texture || read_uvs(file, attributes, use, count, dyes));
}
