out vec3 place, normal;
out vec4 colour;
flat out float fade;

void main() {
    Prop prop = readProp();
    vec3 corner = intBitsToFloat(cornerBits);
    vec4 bent = normalAndSway();
    float gust = 1.4 * seconds + 40. * prop.own + .3 * corner.y;
    if (prop.model >= MODEL_SPECIES) corner.z += bent.w * .22 * prop.shape.x * intBitsToFloat(clock.y);
    else corner.xz += bent.w * (.03 + .012 * prop.shape.x) * vec2(sin(gust), cos(.8 * gust));
    place = prop.place + prop.axes * corner * prop.scale;
    normal = prop.axes * bent.xyz;
    colour = colourAndEmission();
    colour.rgb = toLinear(colour.rgb) * brightnessOf(prop);
    fade = prop.fade * prop.meshShare;
    gl_Position = fade > 0. ? placeToScreen * vec4(place, 1.) : UNSEEN;
}
