// Each grain is laid on along three axes, in a near set and a far one. Where two materials meet, the higher shows.
uniform vec4 colours[GROUNDS], accents[GROUNDS];
uniform sampler2DArray grains; // The share of the accent, the height, and its two slopes.
uniform vec3 eyeInPattern;

in vec3 place, smoothNormal;
in vec4 meanColour;
in float open, tint, height;
in vec4 shares0, shares1, shares2, shares3;
out vec4 result;

const float NEAR_METRES = 4., FAR_METRES = 32., VAST_METRES = 512., HUGE_METRES = 4096.;
const float NEAR_END = 70., FAR_END = 900., VAST_END = 6000., HUGE_END = 60000.;

struct Pattern {
    vec3 at, perX, perY, weights;
};

struct Grain {
    float accent, height;
    vec3 slope;
};

void addPlane(inout Grain sum, Pattern pattern, mat2x3 axes, float layer, float metres, float weight) {
    if (weight <= 0.) return;
    mat2x3 scaled = axes / metres;
    vec4 texel = textureGrad(grains, vec3(pattern.at * scaled, layer), pattern.perX * scaled, pattern.perY * scaled);
    texel = weight * (texel - .5);
    sum.accent += texel.r;
    sum.height += texel.g;
    sum.slope += axes * texel.ba;
}

void addSet(inout Grain sum, Pattern pattern, float layer, float metres, float strength) {
    vec3 weights = strength * pattern.weights;
    addPlane(sum, pattern, mat2x3(0., 0., 1., 0., 1., 0.), layer, metres, weights.x);
    addPlane(sum, pattern, mat2x3(1., 0., 0., 0., 0., 1.), layer, metres, weights.y);
    addPlane(sum, pattern, mat2x3(1., 0., 0., 0., 1., 0.), layer, metres, weights.z);
}

// Of a set that is seen up to `end`.
float strengthAt(float range, float end) {
    return 1. - smoothstep(.25 * end, end, range);
}

Grain grainOf(int material, Pattern pattern, float range) {
    Grain sum = Grain(0., 0., vec3(0.));
    float nearness = strengthAt(range, NEAR_END);
    addSet(sum, pattern, accents[material].a, NEAR_METRES, nearness);
    addSet(sum, pattern, accents[material].a, FAR_METRES, (1. - .55 * nearness) * strengthAt(range, FAR_END));
    return sum;
}

// Far tracts have few vertices, so these stand in for the hummocks that they lack.
Grain hummocksOf(Pattern pattern, float range) {
    Grain sum = Grain(0., 0., vec3(0.));
    addSet(sum, pattern, float(VAST_LAYER), VAST_METRES, smoothstep(0., 300., range) * strengthAt(range, VAST_END));
    addSet(sum, pattern, float(VAST_LAYER), HUGE_METRES, smoothstep(800., 4000., range) * strengthAt(range, HUGE_END));
    return sum;
}

vec4 colourOf(int material, Grain grain) {
    vec3 colour = mix(colours[material].rgb, accents[material].rgb, clamp(tint + 1.3 * grain.accent, -.1, 1.1));
    float emission = colours[material].a * clamp(1. - 2.5 * grain.height, .2, 2.);
    return vec4(max(colour, 0.) * (1. + .8 * grain.height), emission);
}

void rank(vec4 shares, int first, inout ivec2 best, inout vec2 most) {
    for (int index = 0; index < 4; index++) {
        float share = shares[index];
        bool isFirst = share > most.x, isSecond = share > most.y;
        best = isFirst ? ivec2(first + index, best.x) : isSecond ? ivec2(best.x, first + index) : best;
        most = isFirst ? vec2(share, most.x) : isSecond ? vec2(most.x, share) : most;
    }
}

vec4 blendByHeight(Pattern pattern, float range, float hummock, out vec3 slope) {
    ivec2 best = ivec2(0);
    vec2 most = vec2(0.);
    rank(shares0, 0, best, most);
    rank(shares1, 4, best, most);
    rank(shares2, 8, best, most);
    rank(shares3, 12, best, most);
    Grain first = grainOf(best.x, pattern, range);
    slope = first.slope;
    if (most.y < .02) return colourOf(best.x, first);
    Grain second = grainOf(best.y, pattern, range);
    float rise = 1.5 * (second.height - first.height) + (best.x < best.y ? 2.2 : -2.2) * hummock;
    float lead = most.y - most.x + rise * smoothstep(0., .25, most.y);
    float width = mix(.08, .28, min(range / 200., 1.)), share = smoothstep(-width, width, lead);
    slope = mix(slope, second.slope, share);
    return mix(colourOf(best.x, first), colourOf(best.y, second), share);
}

void main() {
    vec3 normal = normalize(smoothNormal), weights = max(abs(normal) - .42, 0.);
    weights *= weights;
    Pattern pattern = Pattern(eyeInPattern + place, dFdx(place), dFdy(place), weights / dot(weights, vec3(1.)));
    float range = length(place);
    Grain hummocks = hummocksOf(pattern, range);
    vec3 slope;
    vec4 colour = blendByHeight(pattern, range, hummocks.height, slope);
    // Where many materials meet in one triangle, the two that lead do not tell the whole.
    colour = mix(colour, meanColour, .4 * smoothstep(100., 2000., range));
    slope += 1.3 * hummocks.slope;
    vec3 bumped = normalize(normal - 1.5 * (slope - normal * dot(slope, normal)));
    float sunShare = sunShareAt(place, normal) * cloudShadeAt(place, normalize(fromCentre(place)));
    sunShare *= smoothstep(-.1, .1, dot(normal, sun));
    vec3 albedo = colour.rgb * (1. + .4 * hummocks.accent) * mix(.7, 1., smoothstep(.1, .6, abs(height)));
    result = vec4(albedo * (lightAt(place, bumped, sunShare, open) + 2.2 * colour.a), height);
}
