in vec3 place, normal;
in vec4 colour;
flat in float fade;
out vec4 result;

void main() {
    if (dither() >= fade) discard;
#ifndef CASTS
    vec3 unit = normalize(normal);
    float sunShare = sunShareAt(place, unit) * cloudShadeAt(place, normalize(fromCentre(place)));
    result = vec4(colour.rgb * (lightAt(place, unit, sunShare, 1.) + 2.2 * colour.a), heightOf(place));
#endif
}
