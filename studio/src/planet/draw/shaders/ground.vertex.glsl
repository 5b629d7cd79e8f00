in ivec3 whole;
in ivec2 paint; // The rest of a vxs_ground_vertex.

uniform vec4 colours[GROUNDS], accents[GROUNDS]; // With the emission, and with the grain.

out vec3 place, smoothNormal;
out vec4 meanColour;
out float open, tint, height;
// Materials cannot be interpolated, but their shares can.
out vec4 shares0, shares1, shares2, shares3;

vec4 sharesFrom(int first, ivec2 materials, float blend) {
    ivec4 these = first + ivec4(0, 1, 2, 3);
    return mix(vec4(equal(these, materials.xxxx)), vec4(equal(these, materials.yyyy)), blend);
}

vec4 colourOf(int material) {
    return vec4(mix(colours[material].rgb, accents[material].rgb, tint), colours[material].a);
}

void main() {
    place = placeOf(whole);
    gl_Position = placeToScreen * vec4(place, 1.);
#ifndef CASTS
    ivec4 bytes = (paint.yyyy >> ivec4(0, 8, 16, 24)) & 255;
    ivec2 materials = max(ivec2(bytes.x, bytes.y == 0 ? bytes.x : bytes.y) - 1, 0);
    float blend = float(bytes.z) / 255.;
    smoothNormal = vec3((paint.xxx << ivec3(24, 16, 8)) >> 24) / 127.;
    open = float((paint.x >> 24) & 255) / 255.;
    tint = float(bytes.w) / 255.;
    height = heightOf(place);
    meanColour = mix(colourOf(materials.x), colourOf(materials.y), blend);
    shares0 = sharesFrom(0, materials, blend);
    shares1 = sharesFrom(4, materials, blend);
    shares2 = sharesFrom(8, materials, blend);
    shares3 = sharesFrom(12, materials, blend);
#endif
}
