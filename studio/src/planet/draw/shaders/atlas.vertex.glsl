uniform vec4 shapes[MODELS];
uniform int model;

out vec3 normal;
out vec4 colour;
out float rise;

void main() {
    vec4 shape = shapes[model];
    float angle = float(gl_InstanceID) * VIEW_RADIANS;
    mat3 tilt = mat3(1., 0., 0., 0., cos(angle), sin(angle), 0., -sin(angle), cos(angle));
    vec3 corner = intBitsToFloat(cornerBits), seen = tilt * (corner - vec3(0., .5 * shape.x, 0.));
    vec2 spot = spotInAtlas(model, gl_InstanceID, seen.xy / extentOf(shape, gl_InstanceID));
    gl_Position = vec4(2. * spot - 1., -.5 * seen.z / (shape.x + shape.y), 1.);
    normal = tilt * normalAndSway().xyz;
    colour = colourAndEmission();
    rise = corner.y;
}
