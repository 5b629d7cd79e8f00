// A vxs_model_vertex.
in ivec3 cornerBits;
in ivec2 paint;

vec4 normalAndSway() {
    return vec4((paint.xxxx << ivec4(24, 16, 8, 0)) >> 24) / 127.;
}

vec4 colourAndEmission() {
    return vec4((paint.yyyy >> ivec4(0, 8, 16, 24)) & 255) / 255.;
}
