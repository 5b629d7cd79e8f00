// What lies beyond the air: the stars, the system's own, and the planets that are too far to have tracts.
uniform float sunSize, pixelAngle;
uniform int globeCount;
uniform vec4 globes[ORBITS];    // The direction of each, and the sine of its radius. The farthest is first.
uniform vec4 globeAirs[ORBITS]; // Its air's colour, and its layer of `portraits`.
uniform vec3 globeSuns[ORBITS];
uniform sampler2DArray portraits;
uniform mat3 planetToSystem;

const float PI = 3.14159265;

vec3 scatter(vec3 cell) {
    uvec3 bits = uvec3(ivec3(cell) + 4096) * uvec3(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);
    uint mixed = bits.x ^ (bits.y >> 3) ^ bits.y ^ bits.z;
    mixed = (mixed ^ (mixed >> 15)) * 0x2c1b3c6du;
    return vec3((uvec3(mixed ^ (mixed >> 13)) >> uvec3(0, 10, 20)) & 1023u) / 1023.;
}

vec3 starsAlong(vec3 ray) {
    const float CELLS = 55.;
    vec3 cell = floor(ray * CELLS), chance = scatter(cell), star = cell + .25 + .5 * scatter(cell + 500.);
    float off = length(normalize(star) - ray) / max(.5 * pixelAngle, 4e-4);
    vec3 light = mix(vec3(1., .78, .6), vec3(.65, .8, 1.), chance.y) * (.015 + .1 * pow(chance.x, 4.) + 1.6 * pow(chance.x, 40.));
    float across = dot(ray, vec3(.48, .8, .36)), broad = billow(ray * .3), fine = billow(ray.zxy * 1.1 + .2 * broad);
    float band = exp(-9. * across * across) * pow(smoothstep(-.5, .6, .7 * broad + .7 * fine + .4 * billow(ray * 3.7 + .1 * fine)), 2.);
    vec3 glow = mix(vec3(.008, .016, .042), vec3(.032, .018, .036), smoothstep(-.4, .4, fine));
    return light * exp(-off * off) * step(chance.z, .3 + .6 * band) + glow * band + vec3(.0006, .0008, .002);
}

vec3 sunAlong(vec3 ray) {
    float off = length(ray - sun) / sunSize;
    return sunColour * (12. * (1. - smoothstep(.85, 1., off)) + .9 / (1. + pow(off, 2.6)));
}

// Its light, and how much of the pixel it covers.
vec4 globeAlong(vec3 ray, int index) {
    vec3 toward = globes[index].xyz, aside = (ray - toward * dot(ray, toward)) / globes[index].w;
    float off = length(aside), edge = pixelAngle / globes[index].w;
    if (dot(ray, toward) < 0. || off > 1.3 + edge) return vec4(0.);
    vec3 normal = normalize(aside - toward * sqrt(max(1. - off * off, 0.)));
    vec2 spot = vec2(.5 + atan(normal.x, normal.z) / (2. * PI), .5 + asin(normal.y) / PI);
    vec3 ground = toLinear(textureLod(portraits, vec3(spot, globeAirs[index].a), 0.).rgb);
    float day = dot(normal, globeSuns[index]), cover = 1. - smoothstep(1. - edge, 1. + edge, off);
    float haze = off < 1. ? .08 + .6 * pow(off, 8.) : .68 * exp(-24. * (off - 1.));
    vec3 air = globeAirs[index].rgb * haze * smoothstep(-.3, .4, day);
    return vec4(ground * (1.7 * max(day, 0.) * sunColour + .04) * cover + air, cover);
}

// The day's sky outshines the stars, but not the planets.
vec3 spaceAlong(vec3 ray, float starShare) {
    vec3 light = sunAlong(ray);
    if (starShare > .01) light += starShare * starsAlong(planetToSystem * ray);
    for (int index = 0; index < globeCount; index++) {
        vec4 globe = globeAlong(ray, index);
        light = light * (1. - globe.a) + globe.rgb;
    }
    return light;
}
