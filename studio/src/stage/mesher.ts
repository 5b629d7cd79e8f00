// Turns the core's boxes into the faces that can be seen.
import type {BufferGeometry} from "three";
import {BoxFlag, BoxKey, Layer, materialColour, type Abilities, type Agent, type Box} from "voxspan";
import {areaColour, causeColour, CUT, layerColour, PLAIN, slopeColour, zonesColour, type Colouring} from "./colouring";
import {Face, Faces} from "./faces";
import type {Level} from "./level";
import type {Tile} from "./tiles";

export interface Style {
    colouring: Colouring;
    /** A sum of `Layer`. */
    layers: number;
    /** The height above which nothing is drawn, in the world's units. */
    slice: number;
    agent: Partial<Agent>;
    /** For the connected areas. Without them it neither jumps nor swims. */
    abilities?: Partial<Abilities>;
}

export type Surface = "solid" | "water" | "veil";

const KEYS: Record<Colouring, number> = {
    material: BoxKey.material,
    layer: 0,
    zone: BoxKey.zones | BoxKey.material,
    slope: 0,
    walkable: BoxKey.cause,
    area: BoxKey.area,
};
const OUTWARD = [
    [-1, 0, 0],
    [1, 0, 0],
    [0, 0, -1],
    [0, 0, 1],
    [0, -1, 0],
];
/** Degrees up to which the little steps of a slope are lit as the slope that they came from. */
const SMOOTH_SLOPE_MAX = 62;

/** Cells by which faces overlap. Else pinholes open where the corner of one lies on the edge of another. */
const LAP = 1 / 400;

/** Halfway to the plain colour, so that the level can be read behind its zones. */
const pale = (colour: number): number => ((colour & 0xfefefe) + (PLAIN & 0xfefefe)) >> 1;

function remembered(find: (key: number, box: Box) => number): (key: number, box: Box) => number {
    const known = new Map<number, number>();
    return (key, box) => known.get(key) ?? known.set(key, find(key, box)).get(key)!;
}

const faces: Record<Surface, Faces> = {solid: new Faces(), water: new Faces(), veil: new Faces()};

/** Its geometry has y up, but is in the world's units, from the tile's corner at the height 0. */
export class Mesher {
    private readonly topColour: (box: Box) => number;
    private readonly sideColour: (box: Box) => number;
    private readonly material = remembered((index) => materialColour(this.level.drawn.material(index)?.name ?? ""));
    private readonly lean = new Float32Array(3);

    constructor(
        private readonly level: Level,
        private readonly style: Style,
    ) {
        const zones = remembered((_, box) => zonesColour(this.findZones(box)));
        const [slope, area] = [remembered(slopeColour), remembered(areaColour)];
        const material = (box: Box): number => this.material(box.material, box);
        const faded = (box: Box): number => pale(pale(material(box)));
        const tops: Record<Colouring, (box: Box) => number> = {
            material,
            layer: (box) => layerColour(box.layer),
            zone: (box) => (box.zones ? zones(box.zones, box) : faded(box)),
            slope: (box) => slope(box.slope, box),
            walkable: (box) => causeColour(box.cause),
            area: (box) => area(box.area, box),
        };
        this.topColour = tops[style.colouring];
        this.sideColour = {material, layer: tops.layer, zone: faded}[style.colouring as string] ?? (() => PLAIN);
    }

    mesh(tile: Tile): [Surface, BufferGeometry][] {
        const {level, style} = this;
        const {cell} = level.info;
        const [x, z, side] = [tile.x * cell, tile.z * cell, tile.side * cell];
        const options = {
            min: level.frame.point(x, -Infinity, z),
            max: level.frame.point(x + side, style.slice, z + side),
            keys: KEYS[style.colouring] | BoxKey.slope,
            layers: style.layers,
            stride: tile.stride,
            agent: style.agent,
            search: style.colouring === "area" ? level.search(style.agent, style.abilities) : undefined,
        };
        if (style.layers) level.drawn.boxes(options, (box) => this.addBox(box, x, z, tile.stride * cell));
        return (["solid", "water", "veil"] as const).flatMap((surface) => {
            const geometry = faces[surface].take();
            return geometry ? [[surface, geometry] as [Surface, BufferGeometry]] : [];
        });
    }

    private findZones({minX, minY, minZ, maxX, maxY, maxZ}: Box): string[] {
        const top: [number, number, number] = [(minX + maxX) / 2, (minY + maxY) / 2, (minZ + maxZ) / 2];
        top[this.level.frame.up] = this.level.frame.up === 1 ? maxY : maxZ;
        return this.level.drawn.zones(top).map((zone) => zone.name);
    }

    /** Tilts `lean` by the box's slope, toward the sides at which the ground steps down a little. */
    private findLean({bare, slope}: Box, top: number, stepMax: number): void {
        const fall = (side: number): number =>
            bare[2 * side + 1] === top ? Math.min(top - bare[2 * side], stepMax) : 0;
        const [x, z] = [fall(1) - fall(0), fall(3) - fall(2)];
        const tilt = (x || z) && slope <= SMOOTH_SLOPE_MAX ? (slope * Math.PI) / 180 : 0;
        const scale = tilt && Math.sin(tilt) / Math.hypot(x, z);
        this.lean[0] = x * scale;
        this.lean[1] = Math.cos(tilt);
        this.lean[2] = z * scale;
    }

    private addBox(box: Box, x: number, z: number, cell: number): void {
        const {frame, info} = this.level;
        const isYUp = frame.up === 1;
        const [bottom, top] = isYUp ? [box.minY, box.maxY] : [box.minZ, box.maxZ];
        const isSolid = box.layer === Layer.ground && !(box.flags & BoxFlag.gate);
        const out = isSolid ? faces.solid : box.layer === Layer.water ? faces.water : faces.veil;
        const isCut = isSolid && box.flags & BoxFlag.cutTop;
        const sideColour = isSolid ? this.sideColour(box) : layerColour(box.layer);
        const topColour = isCut ? CUT : isSolid ? this.topColour(box) : sideColour;
        // A rise that the slope accounts for belongs to the top, and is no wall.
        const stepMax = isCut
            ? 0
            : cell * (0.1 + 1.5 * Math.tan((Math.min(box.slope, SMOOTH_SLOPE_MAX) * Math.PI) / 180));
        const lap = isSolid ? LAP * cell : 0;
        out.box[0] = box.minX - x - lap;
        out.box[1] = bottom;
        out.box[2] = (isYUp ? box.minZ : box.minY) - z - lap;
        out.box[3] = box.maxX - x + lap;
        out.box[4] = top;
        out.box[5] = (isYUp ? box.maxZ : box.maxY) - z + lap;
        this.findLean(box, top, stepMax);
        out.colour = topColour;
        out.normal.set(this.lean);
        out.add(Face.top);
        out.colour = sideColour;
        out.normal.set(OUTWARD[Face.bottom]);
        if (isSolid && bottom > info.min[frame.up]) out.add(Face.bottom);
        for (let side = 0; side < Face.sides; side++) {
            const height = (out.box[4] = box.bare[2 * side + 1]) - (out.box[1] = box.bare[2 * side]);
            if (height <= 0) continue;
            const isStep = box.bare[2 * side + 1] === top && height <= stepMax;
            out.colour = isStep ? topColour : sideColour;
            out.normal.set(isStep ? this.lean : OUTWARD[side]);
            out.add(side, isStep ? 0.12 : box.bare[2 * side] > bottom ? 0.25 : 0);
        }
    }
}
