in vec2 spot;
in float strength;
out vec4 result;

void main() {
    result = vec4(vec3(2.4, 1.3, .45) * strength * exp(-7. * dot(spot, spot)) * step(length(spot), 1.), 0.);
}
