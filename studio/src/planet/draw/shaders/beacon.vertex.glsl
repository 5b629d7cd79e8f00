// A building's light, which keeps its size on the screen however far it is.
in vec2 offset;

uniform float pixelAngle;
uniform mat3 screenToRay;

out vec2 spot;
out float strength;

void main() {
    Prop prop = readProp();
    vec3 place = prop.place + prop.axes[1] * prop.shape.w * prop.scale;
    float range = length(place);
    place *= .99; // In front of the coarse ground, which may bury it.
    place += mat2x3(normalize(screenToRay[0]), normalize(screenToRay[1])) * offset * 3. * pixelAngle * range;
    spot = offset;
    strength = prop.fade * smoothstep(100., 500., range);
    // From orbit they would freckle the planet, so most are faint there, and more so by day.
    float rank = pow(prop.own, 5.), night = 1. - daylightAt(prop.axes[1]);
    strength /= 1. + (1. - .9 * rank) * (1. - .75 * night) * range / 2500.;
    gl_Position = strength > 0. ? placeToScreen * vec4(place, 1.) : UNSEEN;
}
