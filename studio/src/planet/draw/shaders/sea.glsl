// The sea is a sphere, so each pixel finds it exactly, and knows from the ground's height how deep it is there.
uniform vec3 seaColour, eyeInPattern;
uniform float seaGlow;

vec3 ripplesAt(vec3 at) {
    return vec3(billow(at), billow(at + .33), billow(at + .67));
}

vec3 deepColourAt(vec3 up) {
    return seaColour * (.75 * sunlightAt(up) * max(dot(up, sun), .15) + skylightAt(up));
}

// What is left of `light` after so many metres of water. The colours that the sea lacks go first.
vec3 throughWater(vec3 light, vec3 up, float metres) {
    vec3 hue = seaColour / max(max(seaColour.r, seaColour.g), max(seaColour.b, .001));
    vec3 left = exp(-metres * mix(vec3(.3), vec3(.045), sqrt(hue)));
    return mix(deepColourAt(up), light, left);
}

// Plates of dark crust, with the heat between them.
vec3 lavaAt(vec3 at, float reach, float fine, float broad) {
    float near = 1. / (1. + reach / 2500.), vast = billow(at / 4096.) + .5 * billow(at / 1024.);
    float seam = abs(broad + .3 * fine / (1. + reach / 300.));
    float heat = mix(.55, exp(-9. * seam), near) * (.9 + 1.9 * vast);
    return seaColour * (.04 + 1.5 * pow(max(heat, 0.), 2.)) + vec3(.3, .25, .03) * smoothstep(.75, 1.3, heat);
}

vec3 seaAlong(vec3 ray, float reach, vec3 bed, float depth) {
    vec3 place = ray * reach, up = normalize(fromCentre(place)), at = eyeInPattern + place, drift = up * seconds;
    vec3 fine = ripplesAt((at + .5 * drift) / 16.), broad = ripplesAt((at + 2. * drift) / 256.);
    vec3 slope = .3 * fine / (1. + reach / 90.) + .17 * broad / (1. + reach / 2500.);
    vec3 normal = normalize(up + slope - up * dot(slope, up)), mirrored = reflect(ray, normal);
    float facing = clamp(-dot(ray, normal), 0., 1.), day = daylightAt(up);
    vec3 sky = mix(horizon, zenith, smoothstep(0., .55, dot(mirrored, up))) * day * day * min(airDensity, 1.);
    vec3 colour = throughWater(bed, up, depth * (1. + 1. / max(facing, .35)) / (1. + min(reach / 5000., 7.)));
    colour = mix(colour, sky, .02 + .75 * pow(1. - facing, 5.));
    float sharpness = mix(700., 90., smoothstep(100., 9000., reach));
    colour += sunlightAt(up) * pow(max(dot(mirrored, sun), 0.), sharpness) * sharpness / 220.;
    float surf = 1. - smoothstep(0., .12, depth + .9 * fine.x - .2 - .08 * sin(1.3 * seconds + 9. * broad.x));
    colour = mix(colour, .8 * sunlightAt(up) + skylightAt(up), .5 * surf / (1. + reach / 300.));
    if (seaGlow > 0.) colour = mix(colour, lavaAt(at, reach, fine.x, broad.x), seaGlow);
    return mix(bed, colour, smoothstep(0., .06, depth));
}
