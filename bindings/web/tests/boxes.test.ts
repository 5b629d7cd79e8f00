import assert from "node:assert/strict";
import {test} from "node:test";
import {type Box, BoxFlag, BoxKey, Graph, Layer, Query, Search, Status, materialColour} from "voxspan";
import {LAYER_NAMES, assertLike, bakeLevel} from "./support";

const {world, anywhere, ask} = bakeLevel();
const query = new Query(world);
const whole = {min: [-30, -Infinity, -30], max: [30, Infinity, 30]} as const;
const holds = (box: Box, [x, , z]: number[]) => box.minX <= x && x < box.maxX && box.minZ <= z && z < box.maxZ;

test("the boxes over a point are the spans of its column, with the causes and zones that a query gives", () => {
    const points = Array.from({length: 200}, () => anywhere());
    const found = points.map((): Box[] => []);
    const seen = new Set<Box>();
    const agent = {height: 1};
    const keys = Object.values(BoxKey).reduce((sum: number, key) => sum | key, 0);
    query.boxes({...whole, keys, agent, search: new Search(new Graph(world, agent))}, (box) => {
        seen.add(box);
        points.forEach((point, index) => holds(box, point) && found[index].push({...box}));
    });
    assert.equal(seen.size, 1);
    ask(points.map((at) => ({op: "column", at}))).forEach(({spans}, index) => {
        const boxes = found[index].sort((one, other) => one.minY - other.minY);
        const asSpan = ({minY, maxY, layer, material, slope}: Box) => ({
            bottom: minY,
            top: maxY,
            slope,
            layer: LAYER_NAMES[layer],
            material: query.material(material)!.name,
        });
        assertLike(boxes.map(asSpan), spans);
        for (const box of boxes.filter(({layer}) => layer === Layer.ground)) {
            const top = [points[index][0], box.maxY, points[index][2]] as const;
            assert.equal(box.cause, query.explainSpot(top, agent).cause);
            assert.equal(box.zones !== 0, query.zones(top).length > 0);
        }
    });
    assert.ok(found.flat().some(({area}) => area));
});

test("a box tells where it was cut, and which sides are bare", () => {
    const boxes: object[] = [];
    query.boxes({min: [19, -9, 19], max: [20, -1, 20]}, (box) =>
        boxes.push({...box, bare: [1, 3, 5, 7].map((side) => box.bare[side] - box.bare[side - 1])}),
    );
    assertLike(boxes, [{minY: -2, maxY: -1, flags: BoxFlag.cutTop, bare: {1: 1, 3: 1}}]);
});

test("a visitor may throw, and bad options are refused", () => {
    assert.throws(() => query.boxes(whole, () => assert.fail("enough")), /enough/);
    assert.throws(() => query.boxes({...whole, stride: 3}, () => {}), {status: Status.invalid});
});

test("grass is green", () => {
    const [red, green, blue] = [16, 8, 0].map((shift) => (materialColour("Grass_02") >> shift) & 255);
    assert.ok(green > red && green > blue);
});
