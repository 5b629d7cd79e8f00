import {signal} from "@preact/signals";
import {Boxes, Download, Mountain, Orbit, Pickaxe, PlaneLanding, PlaneTakeoff, Rocket, Save} from "lucide-preact";
import type {JSX} from "preact";
import {Ray, Sphere, Vector3} from "three";
import {Status, VoxspanError} from "voxspan";
import {documentWords} from "../document/words";
import {Actions, Dock, Hint, Tools} from "../shell/layout";
import {toast} from "../shell/messages";
import {isTouch} from "../shell/preferences";
import {Button, Slider} from "../shell/widgets";
import {shellWords} from "../shell/words";
import type {Drag, Pointer} from "../stage/gestures";
import {useTool} from "../stage/hooks";
import {WalkControls} from "../stage/walking";
import {Markers} from "./markers";
import {PlanetPanel} from "./panel";
import type {ViewProps} from "./parts";
import {planetWords as words} from "./words";
import "./planet.css";

const SPADES = [
    {value: "dig", icon: Pickaxe, keys: "1"},
    {value: "fill", icon: Mountain, keys: "2"},
    {value: "blocks", icon: Boxes, keys: "3"},
] as const;
type Spade = (typeof SPADES)[number]["value"];

const spade = signal<Spade>("dig");
const spadeRadius = signal(2);

function Flying({stage, voyage: {pilot, picture}, helm}: ViewProps): JSX.Element {
    /** From high up, a drag that begins on the planet turns it. */
    function drag(start: Pointer): Drag | undefined {
        const isOnPlanet = new Ray(pilot.at, picture.rayAt(pilot, start)).intersectsSphere(
            new Sphere(new Vector3(), pilot.radius),
        );
        if (!isOnPlanet || pilot.height < pilot.radius / 4) return undefined;
        let latest = start;
        return {move: (pointer) => (helm.slide(pointer.x - latest.x, pointer.y - latest.y), void (latest = pointer))};
    }
    useTool(stage, {drag, doubleTap: (pointer) => void helm.land(picture.rayAt(pilot, pointer))});
    const keys: [string, string][] = [
        ["W A S D", words.fly],
        ["Q E", words.downUp],
        ["Shift", words.faster],
    ];
    return <Hint keys={keys}>{isTouch.value ? words.flyTouch : words.flyMouse}</Hint>;
}

function Walking({stage, voyage}: ViewProps): JSX.Element {
    const {pilot, picture, crew} = voyage;
    async function strike(pointer: Pointer, tool: Spade): Promise<void> {
        const target = await crew.ask(crew.scout.aim(pilot.at.toArray(), picture.rayAt(pilot, pointer).toArray()));
        if (target === null) toast(words.tooFar);
        if (!target) return;
        const material = tool === "dig" ? 0 : target.material;
        try {
            voyage.edit({from: target.at, radius: spadeRadius.peek(), material, blocky: tool === "blocks"});
        } catch (error) {
            if (!(error instanceof VoxspanError) || error.status !== Status.invalid) throw error;
            toast(words.outOfShell, "warning");
        }
    }
    useTool(stage, {
        cursor: "crosshair",
        tap: (pointer) => void strike(pointer, spade.peek()),
        otherTap: (pointer) => void strike(pointer, spade.peek() === "dig" ? "fill" : "dig"),
    });
    const keys: [string, string][] = [
        ["W A S D", shellWords.walk],
        ["Space", shellWords.jump],
        ["Shift", words.faster],
    ];
    return (
        <>
            <Tools<Spade>
                tools={SPADES.map((tool) => ({...tool, label: words[tool.value]}))}
                value={spade.value}
                onChange={(value) => (spade.value = value)}
            />
            <Hint keys={keys}>{words[`${spade.value}${isTouch.value ? "Touch" : "Hint"}`]}</Hint>
        </>
    );
}

function Orders({voyage, helm}: ViewProps): JSX.Element {
    const {chart, index} = voyage.visit.value;
    const gait = helm.gait.value;
    return (
        <Dock>
            <div class="orders card">
                {gait === "walking" ? (
                    <Button icon={PlaneTakeoff} label={words.takeOff} keys="F" onClick={() => helm.takeOff()} />
                ) : (
                    <Button
                        {...{icon: PlaneLanding, label: words.land, keys: "F", tone: "primary"}}
                        disabled={gait !== "flying"}
                        onClick={() => void helm.land()}
                    />
                )}
                <Button icon={Orbit} label={words.toOrbit} keys="O" onClick={() => helm.flyTo(index)} />
                <Button
                    {...{icon: Rocket, label: words.nextPlanet, keys: "N"}}
                    disabled={gait === "crossing" || chart.defs.length < 2}
                    onClick={() => helm.flyTo((index + 1) % chart.defs.length)}
                />
            </div>
        </Dock>
    );
}

function SaveAction({voyage: {logbook, visit}}: ViewProps): JSX.Element {
    const {entry} = visit.value;
    const goesToFile = logbook.goesToFile(entry);
    return (
        <Actions>
            <Button
                icon={goesToFile ? Save : Download}
                label={goesToFile ? documentWords.save : documentWords.download}
                keys="Mod+S"
                tone={entry.isUnsaved.value ? "primary" : undefined}
                onClick={() => void logbook.save(entry)}
            />
        </Actions>
    );
}

export function PlanetView(props: ViewProps): JSX.Element {
    const isWalking = props.helm.gait.value === "walking";
    return (
        <>
            <SaveAction {...props} />
            <Markers {...props} />
            <PlanetPanel {...props}>
                {isWalking && (
                    <Slider
                        {...{label: words.toolSize, unit: "m", min: 1, max: 8, step: 0.5}}
                        value={spadeRadius.value}
                        onChange={(radius) => (spadeRadius.value = radius)}
                    />
                )}
            </PlanetPanel>
            {isWalking ? <Walking {...props} /> : <Flying {...props} />}
            <WalkControls />
            <Orders {...props} />
        </>
    );
}
