// Between a .vox's materials and swatches.
#include "volume/vox_dictionary.h"
#include "volume/vox_file.h"

#include <math.h>

/// The first four are numbered as in old files.
typedef enum material_kind { DIFFUSE, METAL, GLASS, EMITTING, BLEND, KINDS } material_kind;
static const char *const kind_names[KINDS] = {"_diffuse", "_metal", "_glass", "_emit", "_blend"};

typedef struct material {
    uint64_t number, kind;
    float roughness, metalness, clearness, emission;
} material;

/// The editor keeps the settings of every kind, and only those of the chosen one count.
static void apply(vxsi_vox_file *file, material own) {
    if (own.number < 1 || own.number > 255)
        return;
    const bool blends = own.kind == BLEND;
    vxs_swatch *swatch = &file->palette.swatches[own.number];
    swatch->roughness = blends || own.kind == METAL || own.kind == GLASS ? own.roughness : 1;
    swatch->metalness = blends || own.kind == METAL ? own.metalness : 0;
    swatch->emission = blends || own.kind == EMITTING ? own.emission : 0;
    file->clearness[own.number] = blends || own.kind == GLASS ? (uint8_t)floor(own.clearness * 255.0 + 0.5) : 0;
}

vxs_status vxsi_vox_take_material(vxsi_vox_file *file, vxsi_source *content) {
    material own = {.number = vxsi_take_field(content, 4)};
    const vxsi_source settings = vxsi_dictionary_take(content);
    while (own.kind < KINDS && !vxsi_dictionary_says(settings, "_type", kind_names[own.kind]))
        own.kind++;
    const float weight = vxsi_dictionary_get_share(settings, "_weight", 0); // Older files have this for all three.
    own.roughness = vxsi_dictionary_get_share(settings, "_rough", 0.1F);
    own.metalness = vxsi_dictionary_get_share(settings, "_metal", weight);
    own.emission = vxsi_dictionary_get_share(settings, "_emit", weight);
    own.clearness =
        vxsi_dictionary_get_share(settings, "_trans", vxsi_dictionary_get_share(settings, "_alpha", weight));
    if (!vxsi_dictionary_find(settings, "_ior").failed)
        file->info.losses |= VXS_LOSS_SETTINGS;
    apply(file, own);
    return VXS_OK;
}

static float take_share(vxsi_source *content) {
    const uint32_t bits = (uint32_t)vxsi_take_field(content, 4);
    float number;
    memcpy(&number, &bits, sizeof number);
    return number >= 1 ? 1 : number > 0 ? number : 0;
}

vxs_status vxsi_vox_take_old_material(vxsi_vox_file *file, vxsi_source *content) {
    enum { HAS_PLASTIC = 1, HAS_ROUGHNESS = 2 };
    material own = {.number = vxsi_take_field(content, 4)};
    own.kind = vxsi_take_field(content, 4);
    own.metalness = own.clearness = own.emission = take_share(content);
    const uint64_t present = vxsi_take_field(content, 4);
    if (present & HAS_PLASTIC)
        (void)take_share(content);
    own.roughness = present & HAS_ROUGHNESS ? take_share(content) : 0.1F;
    if (present & ~(uint64_t)HAS_ROUGHNESS)
        file->info.losses |= VXS_LOSS_SETTINGS;
    apply(file, own);
    return VXS_OK;
}

static void put_share(vxsi_sink *sink, const char *key, double share) {
    const int millionths = (int)floor(share * 1e6 + 0.5);
    vxsi_dictionary_put_pair(sink, key, "%d.%06d", millionths / 1000000, millionths % 1000000);
}

static material_kind kind_of(const vxs_swatch *swatch) {
    const bool is_clear = swatch->rgba[3]<255, shines = swatch->metalness> 0 || swatch->roughness < 1;
    if (swatch->emission > 0)
        return is_clear || shines ? BLEND : EMITTING;
    if (is_clear)
        return swatch->metalness > 0 ? BLEND : GLASS;
    return shines ? METAL : DIFFUSE;
}

void vxsi_vox_put_material(vxsi_sink *sink, uint32_t number, const vxs_swatch *swatch) {
    const material_kind kind = kind_of(swatch);
    if (kind == DIFFUSE)
        return;
    vxsi_put_field(sink, number, 4);
    vxsi_put_field(sink, 6, 4);
    vxsi_dictionary_put_pair(sink, "_type", "%s", kind_names[kind]);
    put_share(sink, "_rough", swatch->roughness);
    put_share(sink, "_metal", swatch->metalness);
    put_share(sink, "_emit", swatch->emission);
    put_share(sink, "_alpha", 1 - swatch->rgba[3] / 255.0); // Despite its name, 0 is opaque.
    put_share(sink, "_trans", 1 - swatch->rgba[3] / 255.0);
}
