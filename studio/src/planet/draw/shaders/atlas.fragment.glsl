in vec3 normal;
in vec4 colour;
in float rise;
layout(location = 0) out vec4 colourAndCover;
layout(location = 1) out vec4 normalAndEmission;

void main() {
    if (rise < 0.) discard;
    colourAndCover = vec4(colour.rgb, 1.);
    normalAndEmission = vec4(.5 + .5 * normalize(normal), colour.a);
}
