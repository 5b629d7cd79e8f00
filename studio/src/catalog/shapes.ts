// What a piece is drawn with. Its mesh and spans are in the world's frame, and the rest is in the stage's.
import {
    BufferAttribute,
    BufferGeometry,
    CircleGeometry,
    Color,
    DoubleSide,
    EdgesGeometry,
    Float32BufferAttribute,
    GridHelper,
    Group,
    LineBasicMaterial,
    LineSegments,
    Mesh,
    MeshBasicMaterial,
    MeshLambertMaterial,
    Plane,
    Vector3,
    type Box3,
} from "three";
import {BoxKey, Layer, materialColour, type Box, type Catalog, type Point} from "voxspan";
import {layerColour} from "../stage/colouring";
import type {Level} from "../stage/level";

const GLASS = 0x2f9bff;
const WIRE = 0x0a63d6;
const CREASE_DEGREES = 35;
const CREASED_TRIANGLES_MAX = 20_000;

/** A little behind the lines that lie on them. */
const FACES = {
    vertexColors: true,
    side: DoubleSide,
    polygonOffset: true,
    polygonOffsetFactor: 1,
    polygonOffsetUnits: 1,
};

/** Its triangles, each in the colour of its material. Nothing is drawn above `slice`, in metres. */
export function makeMesh(catalog: Catalog, name: string, slice = Infinity): Mesh<BufferGeometry, MeshLambertMaterial> {
    const {positions, indices, materials} = catalog.geometry(name)!;
    const colours = catalog.type(name)!.materials.map((material) => new Color(materialColour(material.name)));
    const [corners, paint] = [new Float32Array(3 * indices.length), new Float32Array(3 * indices.length)];
    indices.forEach((vertex, corner) => {
        corners.set(positions.subarray(3 * vertex, 3 * vertex + 3), 3 * corner);
        (colours[materials[Math.floor(corner / 3)]] ?? new Color()).toArray(paint, 3 * corner);
    });
    const geometry = new BufferGeometry()
        .setAttribute("position", new BufferAttribute(corners, 3))
        .setAttribute("color", new BufferAttribute(paint, 3));
    geometry.computeVertexNormals();
    const clippingPlanes = slice < Infinity ? [new Plane(new Vector3(0, -1, 0), slice)] : null;
    const behindSpans = {polygonOffsetFactor: 2, polygonOffsetUnits: 8};
    const mesh = new Mesh(
        geometry,
        new MeshLambertMaterial({...FACES, ...behindSpans, flatShading: true, clippingPlanes, clipShadows: true}),
    );
    mesh.castShadow = true;
    if (indices.length <= 3 * CREASED_TRIANGLES_MAX) {
        const look = {color: 0x2a2118, opacity: 0.45, transparent: true, clippingPlanes};
        mesh.add(new LineSegments(new EdgesGeometry(geometry, CREASE_DEGREES), new LineBasicMaterial(look)));
    }
    return mesh;
}

/** Collects the bare faces of boxes, with a line at each cell. */
class Cage {
    readonly corners: number[] = [];
    readonly colours: number[] = [];
    readonly ends: number[] = [];

    constructor(private readonly level: Level) {}

    addBox(box: Box, top: Color, side: Color): void {
        const {up, across} = this.level.frame;
        const [min, max]: Point[] = [
            [box.minX, box.minY, box.minZ],
            [box.maxX, box.maxY, box.maxZ],
        ];
        this.addFace(up, max[up], min, max, top);
        this.addFace(up, min[up], min, max, side);
        for (const [index, axis] of [0, 0, across, across].entries()) {
            const [low, high] = [[...min], [...max]] as Point[];
            [low[up], high[up]] = box.bare.subarray(2 * index);
            if (low[up] < high[up]) this.addFace(axis, (index % 2 ? max : min)[axis], low, high, side);
        }
    }

    private addFace(axis: number, level: number, min: Point, max: Point, colour: Color): void {
        const [one, other] = [(axis + 1) % 3, (axis + 2) % 3];
        const point = (first: number, along: number, second: number, across: number): Point => {
            const at: Point = [level, level, level];
            [at[first], at[second]] = [along, across];
            return at;
        };
        for (const bits of [0, 1, 3, 0, 3, 2]) {
            this.corners.push(...point(one, (bits & 1 ? max : min)[one], other, (bits & 2 ? max : min)[other]));
            this.colours.push(colour.r, colour.g, colour.b);
        }
        for (const [first, second] of [
            [one, other],
            [other, one],
        ]) {
            const length = max[first] - min[first];
            const cells = first === this.level.frame.up ? 1 : Math.round(length / this.level.info.cell);
            for (let cell = 0; cell <= cells; cell++)
                for (const end of [min, max])
                    this.ends.push(...point(first, min[first] + (length * cell) / cells, second, end[second]));
        }
    }
}

const shapeOf = (numbers: number[]) =>
    new BufferGeometry().setAttribute("position", new Float32BufferAttribute(numbers, 3));
const facesOf = (cage: Cage) =>
    shapeOf(cage.corners).setAttribute("color", new Float32BufferAttribute(cage.colours, 3));

function makeSolid(cage: Cage): Mesh {
    const solid = new Mesh(facesOf(cage), new MeshLambertMaterial({...FACES, flatShading: true}));
    solid.castShadow = true;
    return solid;
}

/** Its depth is drawn first, so that only the nearest face tints. */
function makeGlass(cage: Cage, opacity: number, order: number): Mesh[] {
    const faces = facesOf(cage);
    return [false, true].map((colorWrite) => {
        const look = {...FACES, colorWrite, opacity, transparent: true, forceSinglePass: true, toneMapped: false};
        return Object.assign(new Mesh(faces, new MeshBasicMaterial(look)), {
            renderOrder: order + Number(colorWrite) / 100,
        });
    });
}

/** The spans: as glass, as glass whose tops show their materials, or solid. `slice` is in the world's units. */
export function makeCage(level: Level, slice: number, style: "glass" | "painted" | "solid"): Group {
    const {min, max} = level.info;
    const [ground, others] = [new Cage(level), new Cage(level)];
    const cut: Point = [...max];
    cut[level.frame.up] = slice;
    if (level.info.spans && slice > min[level.frame.up])
        level.query.boxes({min, max: cut, keys: BoxKey.material}, (box) => {
            const own = new Color(materialColour(level.query.material(box.material)!.name));
            const glass = new Color(box.layer === Layer.ground ? GLASS : layerColour(box.layer));
            if (box.layer !== Layer.ground) others.addBox(box, glass, glass);
            else ground.addBox(box, style === "glass" ? glass : own, style === "solid" ? own : glass);
        });
    const faces = style === "solid" ? [makeSolid(ground)] : makeGlass(ground, style === "glass" ? 0.2 : 0.55, 1.1);
    const wire = {color: style === "solid" ? 0x10151c : WIRE, opacity: style === "solid" ? 0.3 : 0.7};
    const lines = new LineSegments(
        shapeOf([...ground.ends, ...others.ends]),
        new LineBasicMaterial({...wire, transparent: true}),
    );
    lines.renderOrder = 1.2;
    return new Group().add(...faces, lines, ...makeGlass(others, 0.3, 1.3));
}

/** A table under the piece, ruled in metres from its origin. */
export function makeTable(bounds: Box3): Group {
    const reach = Math.ceil(
        Math.hypot(Math.max(-bounds.min.x, bounds.max.x), Math.max(-bounds.min.z, bounds.max.z)) + 1.5,
    );
    const table = new Mesh(
        new CircleGeometry(300 + 10 * reach, 48).rotateX(-Math.PI / 2),
        new MeshLambertMaterial({color: 0xdde3eb}),
    );
    const rules = new GridHelper(2 * reach, 2 * reach, 0x76818f, 0xbcc4ce);
    table.receiveShadow = true;
    table.position.y = bounds.min.y - reach / 200;
    rules.position.y = bounds.min.y - reach / 400;
    return new Group().add(table, rules);
}
