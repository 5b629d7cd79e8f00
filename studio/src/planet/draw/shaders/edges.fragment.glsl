// Smooths the steps of an edge, by blurring along it.
uniform sampler2D picture;

in vec2 spot;
out vec4 result;

vec3 colourAt(vec2 offset) {
    return textureLod(picture, spot + offset / vec2(textureSize(picture, 0)), 0.).rgb;
}

void main() {
    vec3 middle = colourAt(vec2(0.));
    mat4x3 corners = mat4x3(colourAt(vec2(-.5)), colourAt(vec2(.5, -.5)), colourAt(vec2(-.5, .5)), colourAt(vec2(.5)));
    vec4 brightness = vec3(.3, .55, .15) * corners;
    vec2 across = vec2(dot(brightness, vec4(-1., 1., -1., 1.)), dot(brightness, vec4(-1., -1., 1., 1.)));
    vec2 along = clamp(vec2(-across.y, across.x) / (min(abs(across.x), abs(across.y)) + .04), -2.5, 2.5);
    vec3 blurred = (colourAt(.2 * along) + colourAt(-.2 * along) + colourAt(.55 * along) + colourAt(-.55 * along)) / 4.;
    result = vec4(mix(middle, blurred, smoothstep(.04, .14, length(across))), 1.);
}
