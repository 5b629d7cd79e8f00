uniform vec3 beaconColour;

in vec2 spot;
in float strength;
out vec4 result;

void main() {
    result = vec4(2.6 * beaconColour * strength * exp(-7. * dot(spot, spot)) * step(length(spot), 1.), 0.);
}
