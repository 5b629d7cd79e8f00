// From 0 to 1, and even over any few pixels: what fades shows where its share is above this.
float dither() {
    return fract(dot(floor(gl_FragCoord.xy), vec2(.7548777, .5698403)));
}
