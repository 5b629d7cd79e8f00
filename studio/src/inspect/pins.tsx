// The two pins that the path and the ray share.
import {ArrowLeftRight, X} from "lucide-preact";
import type {JSX} from "preact";
import {Layer, type Point} from "voxspan";
import {Hint} from "../shell/layout";
import {Button, Slider} from "../shell/widgets";
import type {Drag, Pointer} from "../stage/gestures";
import {useTool} from "../stage/hooks";
import {Handle, Line} from "../stage/markers";
import {ifLoaded, type ViewProps} from "./inspection";
import {surfaceAt} from "./places";
import {COLOURS} from "./strokes";
import {inspectWords as words} from "./words";

export const LETTERS = ["A", "B"];
const PIN_COLOURS = [0x5fd3b3, 0xffb454];
const LIFT_MAX = 30;

/** The pins, each raised by its lift. */
export function liftedPins({inspection: {pins, lifts}, level}: ViewProps): Point[] {
    return pins.value.map((at, index) => level.frame.raised(at, lifts.value[index]));
}

/** `ends` are the points that are in use. A stalk leads to each from its pin, unless the pins stand on them. */
export function Pins({
    inspection,
    level,
    ends,
    hasStalks,
}: ViewProps & {ends: Point[]; hasStalks: boolean}): JSX.Element {
    const {stage, pins} = inspection;
    const set = (index: number, at: Point): void => void (pins.value = Object.assign([...pins.peek()], {[index]: at}));
    const put = (index: number, pointer: Pointer): void => {
        const layers = Layer.ground | (inspection.shownLayers.peek() & Layer.water);
        const at = ifLoaded(() => surfaceAt(level, stage.pick(pointer, layers)));
        if (at) set(index, at);
    };
    const drag = (index: number): Drag => {
        const before = pins.peek();
        return {move: (pointer) => pins.peek()[index] && put(index, pointer), cancel: () => void (pins.value = before)};
    };
    useTool(stage, {
        cursor: "crosshair",
        tap: (pointer) => put(pointer.shift ? 0 : Math.min(pins.peek().length, 1), pointer),
    });
    return (
        <>
            {pins.value.map((at, index) => (
                <>
                    {hasStalks && (
                        <Line stage={stage} points={[at, ends[index]]} lift={0} colour={COLOURS.plain} width={1.5} />
                    )}
                    <Handle
                        stage={stage}
                        at={hasStalks ? at : ends[index]}
                        shape="pin"
                        colour={PIN_COLOURS[index]}
                        label={words.pin(LETTERS[index])}
                        onDrag={() => drag(index)}
                    >
                        {LETTERS[index]}
                    </Handle>
                </>
            ))}
            <Hint keys={ends.length === 2 ? [["Shift", words.newStart]] : []}>
                {[words.startHint, words.goalHint, words.dragHint][ends.length]}
            </Hint>
        </>
    );
}

export function LiftSliders({inspection: {lifts}, level: {frame}}: ViewProps): JSX.Element {
    return (
        <>
            {LETTERS.map((letter, index) => (
                <Slider
                    label={words.lift(letter)}
                    unit={frame.unit}
                    min={0}
                    max={LIFT_MAX * frame.metre}
                    step={0.1 * frame.metre}
                    value={lifts.value[index] * frame.metre}
                    onChange={(value) =>
                        (lifts.value = Object.assign([...lifts.peek()], {[index]: value / frame.metre}))
                    }
                />
            ))}
        </>
    );
}

export function PinButtons({inspection: {pins, lifts}}: ViewProps): JSX.Element | null {
    const swap = (): void => {
        pins.value = [...pins.peek()].reverse();
        lifts.value = [...lifts.peek()].reverse();
    };
    if (!pins.value.length) return null;
    return (
        <div class="buttons even">
            <Button icon={ArrowLeftRight} label={words.swap} keys="F" disabled={pins.value.length < 2} onClick={swap} />
            <Button icon={X} label={words.clear} keys="Escape" onClick={() => (pins.value = [])} />
        </div>
    );
}
