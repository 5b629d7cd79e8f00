// The light on the ground and on what stands there.
uniform sampler2DShadow shadows;
uniform mat4 placeToShadow;
uniform float exposure;
uniform float shadowTexel; // Metres. 0: there are no shadows.

float sunShareAt(vec3 place, vec3 normal) {
    if (shadowTexel == 0.) return 1.;
    vec3 at = .5 + .5 * (placeToShadow * vec4(place + (2. * normal + 1.5 * sun) * shadowTexel, 1.)).xyz;
    float rim = 2. * max(abs(at.x - .5), abs(at.y - .5)), share = 0.;
    if (rim >= 1. || at.z >= 1.) return 1.;
    vec2 reach = .7 / vec2(textureSize(shadows, 0));
    for (int tap = 0; tap < 4; tap++)
        share += .25 * textureLod(shadows, at + vec3(reach * (2. * vec2(tap & 1, tap >> 1) - 1.), 0.), 0.);
    return mix(share, 1., smoothstep(.8, 1., rim));
}

float cloudShadeAt(vec3 place, vec3 up) {
    if (cloudCover == 0.) return 1.;
    float below = max(cloudHeight - seaLevel - heightOf(place), 0.);
    return 1. - .55 * smoothstep(0., .16, cloudAt(normalize(fromCentre(place) + sun * below / max(dot(up, sun), .3))));
}

// `sunShare` leaves out what shadows and clouds take. `open` is 1 under the sky, and less in caves.
vec3 lightAt(vec3 place, vec3 normal, float sunShare, float open) {
    vec3 up = normalize(fromCentre(place)), sunlight = sunlightAt(up);
    vec3 direct = 1.55 * sunlight * max(dot(normal, sun), 0.) * sunShare * smoothstep(.25, .8, open);
    vec3 sky = skylightAt(up), bounce = .3 * sky + sunlight * vec3(.17, .15, .11);
    vec3 around = mix(bounce, sky, .5 + .5 * dot(normal, up)) * mix(.12, 1., open);
    // The traveller's lamp comes on in the dark.
    float dark = 1. - smoothstep(.1, .7, open * daylightAt(up));
    float lamp = dark * (.35 + .65 * max(-dot(normal, normalize(place)), 0.)) / (1. + dot(place, place) / 110.);
    return exposure * (direct + around + lamp * vec3(.95, .85, .68));
}
