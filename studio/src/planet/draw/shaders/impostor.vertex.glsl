in vec2 offset;

out vec2 spot;
out vec3 place;
flat out mat3 axes;
flat out vec4 traits; // Its fade, the share that its mesh has, its brightness, and its radius.

void main() {
    Prop prop = readProp();
    vec3 up = prop.axes[1], middle = prop.place + up * .5 * prop.shape.x * prop.scale;
#ifdef CASTS
    vec3 toward = sun;
#else
    vec3 toward = -normalize(middle);
#endif
    vec3 right = normalize(cross(up, toward) + 1e-4 * prop.axes[0]);
    int view = clamp(int(asin(clamp(dot(toward, up), 0., 1.)) / VIEW_RADIANS + .5), 0, VIEWS - 1);
    axes = mat3(right, cross(toward, right), toward);
    place = middle + axes * vec3(offset * extentOf(prop.shape, view) * prop.scale, 0.);
    spot = spotInAtlas(prop.model, view, offset);
    traits = vec4(prop.fade, prop.meshShare, brightnessOf(prop), prop.shape.y * prop.scale);
    gl_Position = prop.fade > 0. && prop.meshShare < 1. ? placeToScreen * vec4(place, 1.) : UNSEEN;
}
