// Walking the level, with the camera behind the character.
import {useSignal, type Signal} from "@preact/signals";
import {ArrowDownToLine, Droplets, PersonStanding, Square, TriangleAlert} from "lucide-preact";
import type {JSX} from "preact";
import {useLayoutEffect, useMemo, useRef} from "preact/hooks";
import {materialColour, type Agent, type Point} from "voxspan";
import {Dock, Hint, isPanelOpen, Section} from "../shell/layout";
import {isCompact, isTouch} from "../shell/preferences";
import {Button, Item, Note, Swatch, type ItemProps} from "../shell/widgets";
import {shellWords} from "../shell/words";
import {zoneColour} from "../stage/colouring";
import {makeFigure} from "../stage/figure";
import type {Frame} from "../stage/frame";
import {useFrames, useObject, useOverride, useTool} from "../stage/hooks";
import {ACCENT} from "../stage/markers";
import type {Stage} from "../stage/stage";
import {readWalking, WalkControls} from "../stage/walking";
import {ifLoaded, type ViewProps} from "./inspection";
import {formatLength} from "./phrases";
import {surfaceAt} from "./places";
import {ToolPanel} from "./tool_panel";
import {Walker, type Happening, type Underfoot} from "./walker";
import {inspectWords as words} from "./words";

const LOGGED_MAX = 8;

function describe(frame: Frame, happening: Happening): ItemProps {
    switch (happening.kind) {
        case "onto":
            return {label: words.onto(happening.name), colour: materialColour(happening.name)};
        case "entered":
        case "left":
            return {label: words[happening.kind](happening.name), colour: zoneColour(happening.name)};
        case "landed":
            return {label: words.landed(formatLength(frame, happening.speed)), icon: ArrowDownToLine};
        default:
            return {label: words[happening.kind], icon: happening.kind === "fellOut" ? TriangleAlert : Droplets};
    }
}

/** Runs and draws a character, with the camera behind it. `feet` follows it. */
export function useFigure(stage: Stage, walker: Walker, agent: Agent, feet: {current: Point}): void {
    const {frame} = stage;
    const [radius, height] = [agent.radius / frame.metre, agent.height / frame.metre];
    const figure = useObject(stage, () => Object.assign(makeFigure(ACCENT, radius, height), {name: "walker"}), [
        radius,
        height,
    ]);
    useLayoutEffect(() => {
        figure.rotation.y = stage.follow.yaw = stage.orbit.yaw;
        return () =>
            stage.orbit.set({
                target: frame.toStage(feet.current),
                yaw: stage.follow.yaw,
                distance: Math.min(stage.orbit.distance, 30),
            });
    }, []);
    useFrames(stage, (seconds) => {
        walker.advance(seconds, () => readWalking(stage));
        const moved = frame.toStage(walker.feet).sub(frame.toStage(feet.current)).setY(0);
        if (moved.length() > 0.2 * seconds) figure.rotation.y = Math.atan2(-moved.x, -moved.z);
        feet.current = walker.feet;
        figure.position.copy(frame.toStage(feet.current));
        figure.visible = stage.follow.gap > 0.6 + radius;
        stage.follow.target.copy(frame.toStage(frame.raised(feet.current, 0.9 * height)));
    });
}

/** A new world or agent takes it over where it is. */
function useWalker({inspection, level}: ViewProps, start: Point, log: Signal<Happening[]>): Underfoot | undefined {
    const {stage} = inspection;
    const {frame} = level;
    const traveller = inspection.agent.traveller(level);
    const feet = useRef(start);
    const underfoot = useSignal<Underfoot | undefined>(undefined);
    const hear = (happening: Happening): void => void (log.value = [happening, ...log.peek()].slice(0, LOGGED_MAX));
    const walker = useMemo(() => {
        const made = new Walker(level.world.value, frame, traveller, start, feet.current, hear);
        made.underfoot = underfoot.peek() ?? made.underfoot;
        return made;
    }, [level.world.value, JSON.stringify(traveller)]);
    useLayoutEffect(() => () => walker.dispose(), [walker]);
    useFigure(stage, walker, traveller.agent, feet);
    useFrames(stage, () => {
        if (JSON.stringify(walker.underfoot) !== JSON.stringify(underfoot.peek())) underfoot.value = walker.underfoot;
    });
    return underfoot.value;
}

function Walking({start, onStop, ...props}: ViewProps & {start: Point; onStop: () => void}): JSX.Element {
    const {stage} = props.inspection;
    const log = useSignal<Happening[]>([]);
    const underfoot = useWalker(props, start, log);
    useOverride(stage.rig, stage.follow);
    useOverride(stage.terrain.slice, Infinity);
    useLayoutEffect(() => void (isPanelOpen.value &&= !isCompact.peek()), []);
    const items = log.value.map((happening) => describe(props.level.frame, happening));
    return (
        <>
            <ToolPanel {...props} summary={items[0]?.label}>
                <Section title={words.events}>
                    {items.length ? items.map((item) => <Item {...item} />) : <Note>{words.noEvents}</Note>}
                </Section>
            </ToolPanel>
            <WalkControls />
            <Dock>
                <div class="underfoot card">
                    <ul class="legend" aria-label={words.underfoot}>
                        <li class="remark">{words[underfoot?.gait ?? "walking"]}</li>
                        {underfoot?.material !== undefined && (
                            <li>
                                <Swatch colour={materialColour(underfoot.material)} />
                                <span>{underfoot.material}</span>
                            </li>
                        )}
                        {underfoot?.zones.map((name) => (
                            <li class="zone">
                                <Swatch colour={zoneColour(name)} />
                                <span>{name}</span>
                            </li>
                        ))}
                    </ul>
                    <Button icon={Square} label={words.stop} keys="Escape" onClick={onStop} />
                </div>
            </Dock>
            {!isTouch.value && (
                <Hint
                    keys={[
                        ["W A S D", words.move],
                        ["Space", shellWords.jump],
                    ]}
                >
                    {words.walkingHint}
                </Hint>
            )}
        </>
    );
}

function Starting({onStart, ...props}: ViewProps & {onStart: (at: Point) => void}): JSX.Element {
    const {inspection, level} = props;
    const {stage} = inspection;
    const spawn = useMemo(
        () =>
            level.world
                .peek()
                .landmarks()
                .find(({isSpawn}) => isSpawn),
        [level],
    );
    useTool(stage, {
        cursor: "crosshair",
        tap(pointer) {
            const at = ifLoaded(() => surfaceAt(level, stage.pick(pointer)));
            if (at) onStart(at);
        },
    });
    return (
        <>
            <ToolPanel {...props}>
                {spawn && (
                    <Button
                        tone="primary"
                        icon={PersonStanding}
                        label={words.fromSpawn}
                        keys="Enter"
                        onClick={() => onStart(spawn.at)}
                    />
                )}
            </ToolPanel>
            <Hint>{words.walkHint}</Hint>
        </>
    );
}

export function WalkTool(props: ViewProps): JSX.Element {
    const start = useSignal<Point | undefined>(undefined);
    return start.value ? (
        <Walking {...props} start={start.value} onStop={() => (start.value = undefined)} />
    ) : (
        <Starting {...props} onStart={(at) => (start.value = at)} />
    );
}
