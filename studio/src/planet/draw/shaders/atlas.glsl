// The impostors' atlas has a cell for each model and view, from the side to nearly from above.
const float VIEW_RADIANS = .45, MARGIN = 1.08;

vec2 spotInAtlas(int model, int view, vec2 offset) {
    int cell = model * VIEWS + view;
    return (vec2(cell % ATLAS_CELLS, cell / ATLAS_CELLS) + .5 + .5 * offset) / float(ATLAS_CELLS);
}

// Half of the width and height that a cell stands for, round the model's middle.
vec2 extentOf(vec4 shape, int view) {
    float angle = float(view) * VIEW_RADIANS;
    return MARGIN * vec2(shape.y, .5 * shape.x * cos(angle) + shape.y * sin(angle));
}
