// The air and its clouds. Their colours are the planet's own, so the air is gathered along a ray but not scattered.
struct Air {
    vec3 light;
    float depth; // About 1 straight up from the sea, through air like the Earth's.
};

Air gatherAir(vec3 ray, float range) {
    const int STEPS = 8;
    vec2 span = crossShell(ray, airHeight);
    float start = max(span.x, 0.), stride = (min(span.y, range) - start) / float(STEPS), depth = 0., day = 0.;
    if (stride <= 0. || airDensity == 0.) return Air(vec3(0.), 0.);
    for (int index = 0; index < STEPS; index++) {
        vec3 at = fromCentre(ray * (start + stride * (float(index) + .5)));
        float share = clamp((length(at) - radius) / airHeight, 0., 1.);
        float part = 4. * airDensity * pow(1. - share, 3.) * stride / airHeight + 1e-9;
        day += part * dot(normalize(at), sun);
        depth += part;
    }
    day /= depth;
    float toSun = max(dot(ray, sun), 0.), thickness = 1. - exp(-.085 * depth * depth / (1. + .12 * depth));
    vec3 colour = mix(zenith, horizon, thickness);
    float dusk = (1. - smoothstep(0., .4, day)) * thickness * (.35 + .65 * toSun * toSun);
    colour = mix(colour, 1.25 * mix(DUSK, horizon, .18), dusk);
    colour += sunColour * mix(vec3(1.), DUSK, dusk) * (.14 * pow(toSun, 6.) + .4 * pow(toSun, 70.));
    return Air(colour * pow(smoothstep(-.36, .3, day), 1.5) + .012 * zenith, depth);
}

vec3 skyAlong(vec3 ray) {
    Air air = gatherAir(ray, 1e9);
    // Seen from outside, the air thins out into a narrow halo.
    vec3 light = air.light * (1. - exp(-mix(2.6, .3, smoothstep(.3, 1.5, eyeHeight / airHeight)) * air.depth));
    return light + spaceAlong(ray, exp(-45. * light.g)) * exp(-.35 * air.depth);
}

// It is far thinner than the sky's own colour would make it, or no ground would show from orbit.
vec3 throughHaze(vec3 light, vec3 ray, float range) {
    Air air = gatherAir(ray, range);
    float low = 1. - smoothstep(0., airHeight, eyeHeight);
    vec3 colour = mix(air.light, horizon * daylightAt(eyeUp), .45 * low * exp(-.3 * air.depth));
    return mix(light, colour, 1. - exp(-mix(.085, .2, low) * air.depth));
}

vec3 throughClouds(vec3 light, vec3 ray, float range) {
    vec2 span = crossShell(ray, cloudHeight);
    float reach = span.x > 0. ? span.x : span.y;
    if (cloudCover == 0. || reach <= 0. || reach > range) return light;
    vec3 up = normalize(fromCentre(ray * reach)), at = up * sqrt(radius) / 16. + seconds * 4e-4;
    float broad = cloudAt(up), near = 1. - smoothstep(4e3, 3e4, reach);
    float depth = broad + mix(.22, .42, near) * billow(at) + .13 * near * billow(at.zxy * 4.1);
    float cover = smoothstep(0., .17, depth) * smoothstep(20., 500., reach) * smoothstep(0., 300., range - reach);
    if (cover <= 0.) return light;
    float lit = clamp(.75 + 4. * (broad - cloudAt(normalize(up + sun * 1.2 / sqrt(radius)))), .3, 1.1);
    if (span.x <= 0.) lit *= 1. - .6 * smoothstep(.06, .4, depth);
    vec3 colour = sunlightAt(up) * lit * .95 + .85 * skylightAt(up);
    return mix(light, throughHaze(colour, ray, reach), .94 * cover * smoothstep(0., span.x > 0. ? .5 : .16, abs(dot(up, ray))));
}
