// What all shaders know. A "place" counts metres from the eye, along the planet's axes. See ../setting.ts.
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler2DArray;
precision highp sampler3D;
precision highp sampler2DShadow;

uniform ivec3 eyeWhole;
uniform vec3 eyeRest, eyeUp, sun, sunColour, zenith, horizon;
uniform float eyeHeight, radius, seaLevel, seconds, airHeight, airDensity, cloudCover, cloudHeight;
uniform mat4 placeToScreen;
uniform sampler3D billows;

const vec3 DUSK = vec3(1., .36, .13);

// The difference is exact, so tracts that share a vertex draw it alike, however far the planet's centre is.
vec3 placeOf(ivec3 whole) {
    return vec3(whole - eyeWhole) / METRE - eyeRest;
}

vec3 fromCentre(vec3 place) {
    return eyeUp * (radius + eyeHeight) + place;
}

// Over the sea. It never subtracts two numbers of the planet's size.
float heightOf(vec3 place) {
    float eyeRadius = radius + eyeHeight;
    float rise = (2. * eyeRadius * dot(eyeUp, place) + dot(place, place)) / (length(fromCentre(place)) + eyeRadius);
    return eyeHeight - seaLevel + rise;
}

// Where a ray from the eye enters and leaves the sphere at a height. Both are below 0 if it misses.
vec2 crossShell(vec3 ray, float height) {
    float along = (radius + eyeHeight) * dot(eyeUp, ray);
    float outside = (eyeHeight - height) * (2. * radius + eyeHeight + height);
    float square = along * along - outside;
    if (square <= 0.) return vec2(-1.);
    float one = -along + (along > 0. ? -1. : 1.) * sqrt(square), other = outside / one;
    return vec2(min(one, other), max(one, other));
}

vec3 toLinear(vec3 colour) {
    return pow(colour, vec3(2.2));
}

float daylightAt(vec3 up) {
    return smoothstep(-.28, .3, dot(up, sun));
}

vec3 sunlightAt(vec3 up) {
    float elevation = dot(up, sun);
    float reddening = min(airDensity, 1.) * (1. - smoothstep(-.05, .42, elevation));
    return sunColour * mix(vec3(1.), DUSK, reddening) * smoothstep(-.14, .05, elevation);
}

vec3 skylightAt(vec3 up) {
    vec3 sky = mix(vec3(.3), mix(zenith, horizon, .55), min(airDensity, 1.));
    return (.42 * sky + .08) * daylightAt(up) + vec3(.03, .04, .075);
}

float billow(vec3 at) {
    return textureLod(billows, at, 0.).r - .5;
}

// How far a direction from the centre is inside a cloud. Below 0 the sky is clear.
float cloudAt(vec3 up) {
    vec3 at = up * sqrt(radius) / 190. + seconds * 4e-5;
    float broad = billow(at);
    return .8 * broad + .65 * billow(at.yzx * 4.3 + .5 * broad) + .6 * (cloudCover - .48);
}
