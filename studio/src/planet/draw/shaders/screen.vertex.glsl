in vec3 position;
out vec2 spot;

void main() {
    spot = .5 + .5 * position.xy;
    gl_Position = vec4(position.xy, 0., 1.);
}
