// The colours of materials and heights.
#include "cli/render_scene.h"
#include "voxspan/boxes.h"

// How uneven the paint is of each material that has the colour of these.
static const struct {
    const char *like;
    float mottle;
} mottles[] = {
    {"water", 0.08F}, {"lava", 0.25F},    {"slate", 0.06F},   {"thatch", 0.1F},   {"roof", 0.06F}, {"trunk", 0.05F},
    {"pine", 0.2F},   {"leaf", 0.25F},    {"grass", 0.2F},    {"asphalt", 0.05F}, {"road", 0.07F}, {"snow", 0.03F},
    {"sand", 0.07F},  {"dirt", 0.12F},    {"brick", 0.08F},   {"wood", 0.07F},    {"rock", 0.16F}, {"stone", 0.07F},
    {"metal", 0.03F}, {"plaster", 0.03F}, {"terrain", 0.15F},
};

static float light_from_byte(uint32_t byte) {
    float level = (float)(byte & 255) / 255;
    return level <= 0.04045F ? level / 12.92F : powf((level + 0.055F) / 1.055F, 2.4F);
}

static uint8_t byte_from_light(float light) {
    float level = light <= 0.0031308F ? light * 12.92F : 1.055F * powf(light, 1 / 2.4F) - 0.055F;
    return (uint8_t)lrint(255 * clamp_real(level, 0, 1));
}

colour colour_from_hex(uint32_t hex) {
    return (colour){light_from_byte(hex >> 16), light_from_byte(hex >> 8), light_from_byte(hex)};
}

void colour_to_bytes(colour shade, uint8_t bytes[3]) {
    bytes[0] = byte_from_light(shade.red);
    bytes[1] = byte_from_light(shade.green);
    bytes[2] = byte_from_light(shade.blue);
}

static uint32_t scramble(uint32_t bits) {
    for (int round = 0; round < 2; round++)
        bits = (bits ^ bits >> 15) * 0x9E3779B1;
    return bits ^ bits >> 16;
}

paint paint_for_material(const char *name) {
    const uint32_t hex = vxs_material_get_colour(name);
    paint coat = {colour_from_hex(hex), 0};
    for (size_t index = 0; index < sizeof mottles / sizeof *mottles; index++)
        if (vxs_material_get_colour(mottles[index].like) == hex)
            coat.mottle = mottles[index].mottle;
    return coat;
}

/// Smooth noise from -1 to 1, with a bump at every whole x and z.
static double noise(double x, double z) {
    const double lift = 0x1p40; // Makes truncation round down.
    int64_t column = (int64_t)(x + lift), row = (int64_t)(z + lift);
    double u = x + lift - (double)column, v = z + lift - (double)row, sum = 0;
    u *= u * (3 - 2 * u);
    v *= v * (3 - 2 * v);
    for (uint32_t corner = 0; corner < 4; corner++) {
        uint32_t bits = scramble((uint32_t)column + (corner & 1) + ((uint32_t)row + corner / 2) * 0x10DCD);
        sum += (corner & 1 ? u : 1 - u) * (corner & 2 ? v : 1 - v) * bits;
    }
    return sum * 0x1p-31 - 1;
}

colour paint_at(paint coat, vxs_point at) {
    if (coat.mottle == 0)
        return coat.base;
    // The layers are turned against each other to hide their grids.
    double broad = noise((0.8 * at.x + 0.6 * at.z) / 11, (0.8 * at.z - 0.6 * at.x) / 11);
    double fine = noise((at.x + 0.7 * at.y) / 2.3, (at.z - 0.6 * at.y) / 2.3);
    float change = coat.mottle * (float)(broad + 0.45 * fine);
    return (colour){coat.base.red * (1 + 1.3F * change), coat.base.green * (1 + 0.8F * change),
                    coat.base.blue * (1 + 0.5F * change)};
}

colour colour_for_height(double share) {
    static const colour stops[] = {{0.04F, 0.13F, 0.30F}, {0.06F, 0.33F, 0.38F}, {0.25F, 0.50F, 0.22F},
                                   {0.75F, 0.62F, 0.20F}, {0.78F, 0.33F, 0.14F}, {0.90F, 0.80F, 0.74F}};
    enum { LAST = sizeof stops / sizeof *stops - 1 };
    double place = clamp_real(share, 0, 1) * LAST;
    int below = place < LAST ? (int)place : LAST - 1;
    return colour_mix(stops[below], stops[below + 1], place - below);
}
