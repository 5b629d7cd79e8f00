import {useSignal} from "@preact/signals";
import {Box, Circle, Cylinder, Slash} from "lucide-preact";
import type {JSX} from "preact";
import {BoxGeometry, CylinderGeometry, Mesh, MeshBasicMaterial, SphereGeometry, Vector3} from "three";
import {BrushShape, type Brush} from "voxspan";
import {documentWords} from "../document/words";
import {Hint} from "../shell/layout";
import {isTouch} from "../shell/preferences";
import {useShortcuts} from "../shell/shortcuts";
import {Segments, Slider, Switch} from "../shell/widgets";
import type {Drag, Pointer} from "../stage/gestures";
import {useObject, useTool} from "../stage/hooks";
import {pickSupport, pickVoxel, slideFrom, type Spot} from "./aim";
import {makeBrush, type BrushSettings} from "./brushes";
import {colourOf} from "./palette";
import type {Sculptor, ViewProps} from "./sculptor";
import {sculptWords as words} from "./words";

const SIZE_MAX = 64;
const CARVING = 0xff5a4a;
const SHAPES = [
    {value: "box", icon: Box, keys: "1"},
    {value: "ball", icon: Circle, keys: "2"},
    {value: "cylinder", icon: Cylinder, keys: "3"},
    {value: "line", icon: Slash, keys: "4"},
] as const;

function makeCursor({shape, radius, ...ends}: Brush, colour: number): Mesh {
    const [from, to] = [new Vector3(...ends.from), new Vector3(...ends.to)];
    const span = to.clone().sub(from);
    const geometry =
        shape === BrushShape.box
            ? new BoxGeometry(...span.toArray().map((side) => Math.abs(side) + 0.05))
            : shape === BrushShape.cylinder
              ? new CylinderGeometry(radius, radius, span.length() + 0.05, 32)
              : new SphereGeometry(Math.max(radius, 0.7), 24, 16);
    const cursor = new Mesh(geometry, new MeshBasicMaterial({color: colour, opacity: 0.5, transparent: true}));
    if (shape === BrushShape.cylinder) cursor.quaternion.setFromUnitVectors(new Vector3(0, 1, 0), span.normalize());
    cursor.position.lerpVectors(from, to, 0.5);
    return cursor;
}

const pick = (sculptor: Sculptor, {op}: BrushSettings, pointer: Pointer): Spot | undefined =>
    (op === "add" ? pickSupport : pickVoxel)(sculptor, pointer);

/** A ball is drawn along. The others are stretched from where they began. */
function beginStroke(sculptor: Sculptor, settings: BrushSettings, start: Spot): Drag {
    const {model} = sculptor;
    let latest: Spot | undefined = start;
    return {
        move(pointer) {
            const isFlat = settings.shape === "box" || settings.shape === "cylinder";
            const onSurface = isFlat ? undefined : pick(sculptor, settings, pointer);
            const end = onSurface ?? (settings.shape === "ball" ? undefined : slideFrom(sculptor, start, pointer));
            const from = settings.shape === "ball" ? (latest ?? end) : start;
            latest = end;
            if (!from || !end) return;
            model[settings.shape === "ball" ? "extend" : "attempt"]((volume) =>
                volume.brush(makeBrush(settings, from, end)),
            );
        },
        end: () => model.keep(),
        cancel: () => model.cancel(),
    };
}

/** What a tap does with the brush. With Alt it takes the colour there. */
export function dab(sculptor: Sculptor, settings: BrushSettings, pointer: Pointer): void {
    const spot = pick(sculptor, settings, pointer);
    if (spot && pointer.alt) sculptor.choose(spot.material);
    else if (spot) sculptor.model.change((volume) => volume.brush(makeBrush(settings, spot)));
}

export function BrushTool({sculptor, op}: ViewProps & {op: BrushSettings["op"]}): JSX.Element {
    const {stage, model} = sculptor;
    const settings = {...sculptor.brush.value, op, material: sculptor.material.value};
    const aimed = useSignal<Spot | undefined>(undefined);
    const brush = aimed.value && makeBrush(settings, aimed.value);
    const colour = op === "carve" ? CARVING : colourOf(model.palette.value[settings.material]);
    useObject(stage, () => brush && makeCursor(brush, colour), [JSON.stringify(brush), colour], sculptor.space);
    useTool(stage, {
        cursor: "crosshair",
        hover: (pointer) => (aimed.value = pointer ? pick(sculptor, settings, pointer) : undefined),
        tap(pointer) {
            aimed.value = undefined;
            dab(sculptor, settings, pointer);
        },
        drag(pointer) {
            const start = pointer.shift ? undefined : pick(sculptor, settings, pointer);
            aimed.value = undefined;
            return start && beginStroke(sculptor, settings, start);
        },
    });
    const keys: [string, string][] = [
        ["[ ]", documentWords.size],
        ["Alt", words.pick],
        [words.rightDrag, words.turnView],
    ];
    const whileEmpty = op === "add" ? words.startHint : words.empty;
    return (
        <Hint keys={keys}>
            {model.kept.value.info.voxels ? words[`${settings.shape}Hint`] : whileEmpty}
            {isTouch.value && <div>{words.twoFingers}</div>}
        </Hint>
    );
}

export function BrushOptions({sculptor}: ViewProps): JSX.Element {
    const {shape, size, depth, smooth} = sculptor.brush.value;
    const change = (changes: Partial<BrushSettings>): void =>
        void (sculptor.brush.value = {...sculptor.brush.peek(), ...changes});
    const range = {min: 1, max: SIZE_MAX, step: 1};
    useShortcuts([
        {keys: "[", label: documentWords.smaller, run: () => change({size: Math.max(1, size - 1)})},
        {keys: "]", label: documentWords.larger, run: () => change({size: Math.min(SIZE_MAX, size + 1)})},
    ]);
    return (
        <>
            <div class="shapes">
                <Segments
                    label={documentWords.shape}
                    options={SHAPES.map((each) => ({...each, label: words[each.value]}))}
                    value={shape}
                    onChange={(shape) => change({shape})}
                />
            </div>
            <Slider label={documentWords.size} {...range} value={size} onChange={(size) => change({size})} />
            {(shape === "box" || shape === "cylinder") && (
                <Slider label={documentWords.depth} {...range} value={depth} onChange={(depth) => change({depth})} />
            )}
            <Switch label={words.smoothBrush} keys="H" value={smooth} onChange={(smooth) => change({smooth})} />
        </>
    );
}
