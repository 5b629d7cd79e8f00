// One instance of a model: a vxs_prop, with the time at which it was shown in place of its id.
in ivec3 foot;
in ivec2 clock; // The bits of that time, and of how far a creature is through its stride.
in int yawBits, scaleBits, rangeBits, liftBits, fadeBits, modelBits;

uniform vec4 shapes[MODELS]; // Height, radius, the range up to which it is a mesh, and the height of its beacon.

struct Prop {
    vec3 place;
    mat3 axes;
    float scale, fade;
    float own;       // From 0 to 1: what sets it apart from its like. It stays as the prop moves or changes level.
    float meshShare; // The rest is its impostor's.
    int model;
    vec4 shape;
};

// Each prop fades within its own quarter of the way, so that a wood is never all specks.
float inTurn(Prop prop, float share) {
    return clamp(4. * share - 3. * prop.own, 0., 1.);
}

// As `vxs_prop_get_look` prescribes for a shader, but in turns.
Prop readProp() {
    vec3 up = normalize(vec3(foot)), east = normalize(vec3(up.z, 0., -up.x) + vec3(1e-12, 0., 0.));
    float yaw = radians(intBitsToFloat(yawBits)), done = smoothstep(0., 1., seconds - intBitsToFloat(clock.x));
    vec3 right = cos(yaw) * east - sin(yaw) * cross(east, up);
    Prop prop;
    prop.model = modelBits & 0xffff;
    prop.shape = shapes[prop.model];
    prop.own = prop.model < MODEL_SPECIES ? fract(intBitsToFloat(yawBits)) : .5;
    prop.scale = intBitsToFloat(scaleBits);
    prop.axes = mat3(right, up, cross(right, up));
    prop.place = placeOf(foot) + up * intBitsToFloat(liftBits) * (1. - done);
    float range = length(prop.place), aim = (modelBits & 0xff0000) == 0 ? 1. : 0.;
    prop.fade = mix(intBitsToFloat(fadeBits), aim, done) * inTurn(prop, 4. - 4. * range / intBitsToFloat(rangeBits));
    prop.meshShare = inTurn(prop, 8. - 8. * range / prop.shape.z);
    return prop;
}

float brightnessOf(Prop prop) {
    return .88 + .24 * prop.own;
}

const vec4 UNSEEN = vec4(2., 2., 2., 1.);
