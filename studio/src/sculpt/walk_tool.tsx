// Walking on the model: it becomes spans, and each later edit is dug into those.
import {useSignal} from "@preact/signals";
import {Square} from "lucide-preact";
import type {JSX} from "preact";
import {useLayoutEffect, useRef} from "preact/hooks";
import {defaultAbilities, defaultAgent, Instance, type Point, type Volume, type World} from "voxspan";
import {useFigure} from "../inspect/walk_tool";
import {Walker} from "../inspect/walker";
import {inspectWords} from "../inspect/words";
import {Dock, Hint, isPanelOpen} from "../shell/layout";
import {isCompact, isTouch} from "../shell/preferences";
import {Button, Note, Select} from "../shell/widgets";
import {shellWords} from "../shell/words";
import {useOverride, useTool} from "../stage/hooks";
import {WalkControls} from "../stage/walking";
import {pickVoxel} from "./aim";
import {dab} from "./brush_tool";
import {succeeds} from "./model";
import type {Sculptor, ViewProps} from "./sculptor";
import {sculptWords as words} from "./words";

const VOXEL_METRES = [0.05, 0.1, 0.25, 0.5, 1];
/** How much wider than the character is tall a tap digs. */
const HEADROOM = 1.5;

/** A character on the spans of a model. */
class Outing {
    readonly agent = defaultAgent(0);
    readonly walker: Walker;
    private readonly world: World;
    private readonly instance: Instance;
    private readonly placement;
    private dug: Volume;

    constructor(
        {stage, model, voxel}: Sculptor,
        readonly start: Point,
    ) {
        this.placement = {voxel: voxel.peek()};
        // It takes any step of one voxel.
        this.agent.climb = Math.max(this.agent.climb, 1.1 * voxel.peek());
        this.world = model.kept.peek().bake(this.placement, {cell: voxel.peek()});
        this.instance = new Instance(this.world);
        this.dug = model.kept.peek().copy();
        const traveller = {agent: this.agent, abilities: defaultAbilities(0)};
        this.walker = new Walker(this.world, stage.frame, traveller, start, start, () => {});
        this.walker.query.use(this.instance);
    }

    follow(volume: Volume): void {
        this.instance.dig(volume, this.dug, this.placement);
        this.dug.restore(volume);
    }

    dispose(): void {
        for (const owner of [this.walker, this.instance, this.world, this.dug]) owner.dispose();
    }
}

function Walking({sculptor, outing, onStop}: ViewProps & {outing: Outing; onStop: () => void}): JSX.Element {
    const {stage, model} = sculptor;
    const kept = model.kept.value;
    useFigure(stage, outing.walker, outing.agent, useRef(outing.start));
    useOverride(stage.rig, stage.follow);
    useLayoutEffect(() => void (succeeds(() => outing.follow(kept)) || onStop()), [kept]);
    useLayoutEffect(() => () => outing.dispose(), []);
    useLayoutEffect(() => void (isPanelOpen.value &&= !isCompact.peek()), []);
    useTool(stage, {
        cursor: "crosshair",
        tap(pointer) {
            const size = Math.ceil((HEADROOM * outing.agent.height) / sculptor.voxel.peek());
            const {smooth} = sculptor.brush.peek();
            dab(sculptor, {op: "carve", shape: "ball", size, depth: size, smooth, material: 0}, pointer);
        },
    });
    const keys: [string, string][] = [
        ["W A S D", inspectWords.move],
        ["Space", shellWords.jump],
    ];
    return (
        <>
            <WalkControls />
            <Dock>
                <div class="underfoot card">
                    <Button icon={Square} label={inspectWords.stop} keys="Escape" onClick={onStop} />
                </div>
            </Dock>
            {!isTouch.value && <Hint keys={keys}>{words.digHint}</Hint>}
        </>
    );
}

function Starting({sculptor, onStart}: ViewProps & {onStart: (outing: Outing) => void}): JSX.Element {
    useTool(sculptor.stage, {
        cursor: "crosshair",
        tap(pointer) {
            const spot = pickVoxel(sculptor, pointer);
            if (!spot) return;
            const feet = spot.point.addScaledVector(spot.normal, 0.5).multiplyScalar(sculptor.voxel.peek());
            succeeds(() => onStart(new Outing(sculptor, feet.toArray())));
        },
    });
    return <Hint>{inspectWords.walkHint}</Hint>;
}

function Walk({sculptor}: ViewProps): JSX.Element {
    const outing = useSignal<Outing | undefined>(undefined);
    return outing.value ? (
        <Walking sculptor={sculptor} outing={outing.value} onStop={() => (outing.value = undefined)} />
    ) : (
        <Starting sculptor={sculptor} onStart={(made) => (outing.value = made)} />
    );
}

/** Another size of voxel ends the walk. */
export const WalkTool = ({sculptor}: ViewProps): JSX.Element => <Walk key={sculptor.voxel.value} sculptor={sculptor} />;

export function WalkOptions({sculptor}: ViewProps): JSX.Element {
    return (
        <>
            <Select
                label={words.voxelSize}
                options={VOXEL_METRES.map((value) => ({value, label: `${value} m`}))}
                value={sculptor.voxel.value}
                onChange={(metres) => sculptor.setVoxel(metres)}
            />
            <Note>{words.walkNote(Math.ceil(defaultAgent(0).height / sculptor.voxel.value))}</Note>
        </>
    );
}
