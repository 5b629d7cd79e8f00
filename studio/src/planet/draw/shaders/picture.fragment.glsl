// Puts the sea, the air and the sky round all that is solid.
uniform sampler2D solids, depths; // The first has each pixel's light, and its height over the sea.
uniform mat3 screenToRay;
uniform vec2 clips;
uniform bool hasGround;

in vec2 spot;
out vec4 result;

const float ABYSS = 1e4, NOWHERE = 1e9;

vec3 underWater(vec3 light, vec3 ray, float range) {
    float surface = crossShell(ray, seaLevel).y;
    if (surface < range) light = 2. * skylightAt(eyeUp) * (1. + billow((eyeInPattern + ray * surface) / 16.));
    return throughWater(light, eyeUp, .8 * min(range, surface) + 1.);
}

vec3 lightAlong(vec3 ray, float range, vec4 solid) {
    if (!hasGround) return spaceAlong(ray, 1.);
    if (eyeHeight < seaLevel) return underWater(solid.rgb, ray, range);
    float sea = crossShell(ray, seaLevel).x;
    bool isBed = range < NOWHERE && solid.a < 0., isWet = isBed || (sea > 0. && sea < .9 * range - 2.);
    if (isWet) {
        range = sea > 0. ? min(sea, range) : range;
        solid.rgb = seaAlong(ray, range, solid.rgb, isBed ? -solid.a : ABYSS);
    }
    return throughClouds(range < NOWHERE ? throughHaze(solid.rgb, ray, range) : skyAlong(ray), ray, range);
}

void main() {
    vec3 ahead = screenToRay * vec3(2. * spot - 1., 1.);
    float depth = textureLod(depths, spot, 0.).r;
    float range = depth < 1. ? length(ahead) * clips.x / (1. - depth + depth * clips.x / clips.y) : NOWHERE;
    vec3 light = lightAlong(normalize(ahead), range, textureLod(solids, spot, 0.));
    vec3 fourth = light * light * light * light;
    result = vec4(pow(max(light, 0.) / sqrt(sqrt(.8 + fourth)), vec3(1. / 2.2)) + (dither() - .5) / 255., 1.);
}
