uniform sampler2D atlasColours, atlasNormals;

in vec2 spot;
in vec3 place;
flat in mat3 axes;
flat in vec4 traits;
out vec4 result;

void main() {
    vec4 colour = texture(atlasColours, spot), surface = texture(atlasNormals, spot);
    // It takes just the pixels that its mesh leaves.
    float threshold = dither();
    if (colour.a < .4 || threshold >= traits.x || threshold < traits.x * traits.y) discard;
#ifndef CASTS
    // Smaller copies of the atlas are darkened by the emptiness round each model.
    surface /= colour.a;
    vec3 normal = axes * normalize(2. * surface.xyz - 1.), albedo = toLinear(colour.rgb / colour.a) * traits.z;
    float sunShare = sunShareAt(place + sun * traits.w, normal) * cloudShadeAt(place, normalize(fromCentre(place)));
    result = vec4(albedo * (lightAt(place, normal, .85 * sunShare, 1.) + 2.2 * surface.a), heightOf(place));
#endif
}
