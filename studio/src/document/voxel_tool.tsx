// The gestures that add, carve, raise and paint. They give hand edits, and leave it to the caller where those go.
import {signal} from "@preact/signals";
import type {JSX} from "preact";
import {Layer, materialColour} from "voxspan";
import {layerColour} from "../stage/colouring";
import type {Pointer} from "../stage/gestures";
import {useOverride, useTool} from "../stage/hooks";
import {ACCENT} from "../stage/markers";
import type {Stage} from "../stage/stage";
import {readColumns} from "./columns";
import type {Editor} from "./editor";
import {Face} from "./face";
import {FloorBrush} from "./floor_brush";
import {Ground} from "./ground";
import {editFloors, type HandEdit, type LayerName} from "./hand_edits";
import {usePreviews, type Bounds} from "./previews";
import {areaOf, boundsOf, cellRect, cover, disc, growFrom, holds, type Rect} from "./rects";
import {strokeTool, type Stroke} from "./stroke";
import {tidy} from "./values";

const LAYER_BITS: Record<LayerName, number> = {ground: Layer.ground, air_wall: Layer.airWall, water: Layer.water};
const ALL_LAYERS = Layer.ground | Layer.airWall | Layer.water;
const CARVE_COLOUR = 0xff8578;
/** In cells: the most that a box looks at to find the heights of the floor in it. */
const SURVEY_MAX = 1 << 17;

export class VoxelSettings {
    readonly shape = signal<"box" | "brush">("box");
    /** The brush's width, in cells. */
    readonly size = signal(8);
    /** In metres. */
    readonly depths = {add: signal(1), carve: signal(1), raise: signal(0.25)};
    /** A carve without one cuts them all. */
    readonly layers = {add: signal<LayerName | undefined>("ground"), carve: signal<LayerName | undefined>(undefined)};
    readonly material = signal("");
}

export interface VoxelToolProps {
    stage: Stage;
    editor: Editor;
    op: HandEdit["op"];
    settings: VoxelSettings;
    onEdits: (edits: HandEdit[]) => void;
}

export function editColour({op, layer}: Pick<HandEdit, "op" | "layer">): number {
    if (op === "carve") return CARVE_COLOUR;
    return op === "add" && layer && layer !== "ground" ? layerColour(LAYER_BITS[layer]) : ACCENT;
}

/** The material that is chosen, or else the level's first. */
export function chosenMaterial(stage: Stage, settings: VoxelSettings): string {
    return settings.material.value || (stage.level.value?.query.material(0)?.name ?? "default");
}

/** The keys of the next edit, without those that say what is the default. */
function describe({stage, op, settings}: VoxelToolProps): Omit<HandEdit, "min" | "max"> {
    const material = chosenMaterial(stage, settings);
    if (op === "repaint") return {op, material};
    if (op === "raise") return {op, amount: tidy(settings.depths.raise.value * stage.frame.metre)};
    const layer = settings.layers[op].value;
    return op === "add" && layer === "ground" ? {op, material} : {op, layer};
}

const squareAt = ([x, z]: [number, number]): Rect => cellRect({x: Math.floor(x), z: Math.floor(z)});

/** One box that holds the tops of the floor that runs through some cells. */
function raiseBox(ground: Ground, start: Pointer, rect: Rect): Bounds[] {
    const floor = ground.pick(start)?.floor;
    if (!floor) return [];
    const radius = areaOf(rect) > SURVEY_MAX ? Math.sqrt(SURVEY_MAX) : Infinity;
    const floors = ground.spread([floor], (x, z) => holds(rect, x, z) && Math.hypot(x - floor.x, z - floor.z) < radius);
    const tops = floors.map(({top}) => top).sort((a, b) => a - b);
    return [ground.grid.box(rect, [tops[0] - 1, tops.at(-1)! + 1])];
}

/** Tells whether a box holds any part of a span of those layers. */
function solidTester({grid, stage}: Ground, layers: number): (box: Bounds) => boolean {
    const columns = readColumns(grid, () => stage.level.peek()!.query, layers);
    return ({min, max}) => {
        const [[x, z], [endX, endZ]] = [min, max].map((corner) => grid.place(corner).map(Math.round));
        const [low, high] = [min, max].map((corner) => grid.stepAt(corner[grid.axes.up]));
        for (let along = x; along < endX; along++)
            for (let across = z; across < endZ; across++)
                if (columns(along, across).some(({bottom, top}) => bottom < high && top > low)) return true;
        return false;
    };
}

/** Draws on the plane of the face that is pressed. */
function FaceTool(props: VoxelToolProps & {op: "add" | "carve" | "raise"}): JSX.Element {
    const {stage, editor, op, settings, onEdits} = props;
    const previews = usePreviews(stage, editor);
    const edit = describe(props);
    const isBrush = settings.shape.value === "brush";
    const bit = LAYER_BITS[edit.layer ?? "ground"];
    useOverride(stage.terrain.shownLayers, Layer.ground | Layer.water | bit);

    const begin = (start: Pointer): Stroke | undefined => {
        const ground = new Ground(stage);
        const floor = op === "raise" ? ground.pick(start)?.floor : undefined;
        const hit = stage.pick(start, op === "carve" ? Layer.ground | bit : Layer.ground);
        if (!hit || (op === "raise" && !floor)) return undefined;
        const face = new Face(
            ground,
            floor ? {...hit, point: ground.middleOf(floor), normal: stage.frame.point(0, 1, 0)} : hit,
        );
        const depth = settings.depths[op].peek() * stage.frame.metre * (op === "carve" ? -1 : 1);
        const radius = settings.size.peek() / 2;
        let last = face.start;
        let rects = isBrush ? cover(disc(...last, radius)) : [squareAt(last)];
        return {
            reach(pointer) {
                const place = face.placeAt(pointer) ?? last;
                rects = isBrush
                    ? cover([...rects, ...sweptDisc(last, place, radius)])
                    : [boundsOf([face.start, place].map(squareAt))];
                last = place;
            },
            show(isHover) {
                const boxes = rects.map((rect) => face.box(rect, depth));
                previews.show({
                    boxes,
                    colour: editColour(edit),
                    opacity: (isHover ? 0.2 : 0.35) / (isBrush ? 2 : 1),
                    isOutlined: true,
                });
            },
            finish() {
                // The bake warns of an edit that touches nothing, so a stroke leaves none.
                const [x, z] = squareAt(face.start);
                const drawn = growFrom(rects, x, z).map((rect) => face.box(rect, depth));
                const cuts =
                    op === "carve" && isBrush ? solidTester(ground, edit.layer ? bit : ALL_LAYERS) : () => true;
                const boxes = op === "raise" ? raiseBox(ground, start, rects[0]) : drawn.filter(cuts);
                if (depth) onEdits(boxes.map((box) => ({...edit, ...box})));
                previews.leave();
            },
        };
    };
    useTool(stage, strokeTool(begin, previews.show, false));
    return <>{previews.view}</>;
}

/** Discs along a line, close enough to leave a smooth edge. */
function sweptDisc(from: [number, number], to: [number, number], radius: number): Rect[] {
    const steps = Math.ceil((2 * Math.hypot(to[0] - from[0], to[1] - from[1])) / Math.max(1, Math.sqrt(radius))) || 1;
    const at = (step: number, side: number) => from[side] + ((to[side] - from[side]) * (step + 1)) / steps;
    return Array.from({length: steps}, (_, step) => disc(at(step, 0), at(step, 1), radius)).flat();
}

/** It has the stage's gestures while it is shown, which must be only while a level is. */
export function VoxelTool(props: VoxelToolProps): JSX.Element {
    const {stage, editor, op, settings, onEdits} = props;
    if (op !== "repaint" && (op !== "raise" || settings.shape.value === "box")) return <FaceTool {...props} op={op} />;
    const edit = describe(props);
    return (
        <FloorBrush
            {...{stage, editor}}
            size={settings.size.value}
            colour={() => (edit.material ? materialColour(edit.material) : ACCENT)}
            lift={edit.amount}
            onStroke={(floors, {grid}) => edit.amount !== 0 && onEdits(editFloors(grid, floors, edit))}
        />
    );
}
