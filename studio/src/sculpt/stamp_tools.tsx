// The tools that put down a whole volume: the clipboard, text and trees.
import {useSignal} from "@preact/signals";
import {RotateCw} from "lucide-preact";
import type {JSX} from "preact";
import {useLayoutEffect, useMemo} from "preact/hooks";
import {Vector3} from "three";
import {PastePalette, TreeKind, Volume, type Coord, type Extent} from "voxspan";
import {documentWords} from "../document/words";
import {Hint, isPanelOpen} from "../shell/layout";
import {toast} from "../shell/messages";
import {Button, Note, NumberField, Segments, Slider, TextField} from "../shell/widgets";
import {useTool} from "../stage/hooks";
import {pickSupport, restOn, sizeOf, toBox, toExtent, type Spot} from "./aim";
import {unpackVolume} from "./packing";
import type {Sculptor, ViewProps} from "./sculptor";
import {Outline} from "./select_tool";
import {sculptWords as words} from "./words";

/** For each quarter turn. */
const AXES: Coord[] = [
    [1, 2, 3],
    [3, 2, -1],
    [-1, 2, -3],
    [-3, 2, 1],
];
const SEEDS = 2 ** 32;

interface StampProps extends ViewProps {
    /** Where it would go. */
    place: (spot: Spot) => Extent | undefined;
    onTap: (spot: Spot) => void;
    hint: string;
}

function Stamp({sculptor, place, onTap, hint}: StampProps): JSX.Element {
    const aimed = useSignal<Spot | undefined>(undefined);
    useTool(sculptor.stage, {
        cursor: "crosshair",
        hover: (pointer) => (aimed.value = pointer ? pickSupport(sculptor, pointer) : undefined),
        tap(pointer) {
            const spot = pickSupport(sculptor, pointer);
            aimed.value = undefined;
            if (spot) onTap(spot);
        },
    });
    return (
        <>
            <Outline sculptor={sculptor} extent={aimed.value && place(aimed.value)} />
            <Hint>{hint}</Hint>
        </>
    );
}

function placeTurned(volume: Volume, turns: number, spot: Spot): Extent {
    const size = sizeOf(volume.info.bounds);
    return toExtent(restOn(spot, turns % 2 ? (size.reverse() as Coord) : size));
}

function pasteTurned({model}: Sculptor, source: Volume, turns: number, spot: Spot, palette: PastePalette): void {
    const to = placeTurned(source, turns, spot).min;
    model.change((volume) => volume.paste(source, {to, axes: AXES[turns], palette}));
}

export function PasteTool({sculptor}: ViewProps): JSX.Element {
    const [copied, turns] = [sculptor.clipboard.value, sculptor.turns.value];
    return (
        <Stamp
            sculptor={sculptor}
            hint={copied ? words.placeHint : words.copyFirst}
            place={(spot) => copied && placeTurned(copied, turns, spot)}
            onTap={(spot) => copied && pasteTurned(sculptor, copied, turns, spot, PastePalette.add)}
        />
    );
}

export function PasteOptions({sculptor: {clipboard, turns}}: ViewProps): JSX.Element {
    if (!clipboard.value) return <Note>{words.copyFirst}</Note>;
    const {bounds, voxels} = clipboard.value.info;
    const turn = (): void => void (turns.value = (turns.peek() + 1) % AXES.length);
    return (
        <>
            <Note>{words.measures(sizeOf(bounds).join(" × "), voxels)}</Note>
            <Button icon={RotateCw} label={`${words.turn} (${90 * turns.value}°)`} keys="R" onClick={turn} />
        </>
    );
}

/** On a wall it reads from outside, and on a floor it faces the camera. */
function turnsToRead({stage}: Sculptor, {normal}: Spot): number {
    const yaw = normal.y ? stage.orbit.yaw : Math.atan2(normal.x, normal.z);
    return Math.round(yaw / (Math.PI / 2)) & 3;
}

export function TextTool({sculptor}: ViewProps): JSX.Element {
    const shown = useSignal<Volume | undefined>(undefined);
    const request = {op: "text", ...sculptor.text.value, material: sculptor.material.value};
    const isBlank = !request.text.trim();
    useLayoutEffect(() => void (isPanelOpen.value ||= isBlank), []);
    const set = async (asked: typeof request): Promise<Volume> =>
        unpackVolume((await sculptor.line.request<{volume: string}>(asked)).volume);
    useLayoutEffect(() => {
        let isWanted = true;
        // A tap asks again, and says why it fails.
        const show = (volume: Volume): void => void (isWanted ? (shown.value = volume) : volume.dispose());
        const timer = setTimeout(() => isBlank || set(request).then(show, () => {}), 100);
        return () => {
            isWanted = false;
            clearTimeout(timer);
            shown.peek()?.dispose();
            shown.value = undefined;
        };
    }, [sculptor.text.value]);
    async function write(spot: Spot): Promise<void> {
        // The tap has only just made the field hand over its text.
        const asked = {...request, ...sculptor.text.peek()};
        if (!asked.text.trim()) return toast(words.typeFirst);
        const letters = await set(asked);
        pasteTurned(sculptor, letters, turnsToRead(sculptor, spot), spot, PastePalette.numbers);
        letters.dispose();
    }
    return (
        <Stamp
            sculptor={sculptor}
            hint={isBlank ? words.typeFirst : words.placeHint}
            place={(spot) => shown.value && placeTurned(shown.value, turnsToRead(sculptor, spot), spot)}
            onTap={(spot) => void write(spot).catch((error: Error) => toast(error.message, "bad"))}
        />
    );
}

export function TextOptions({sculptor: {text: settings}}: ViewProps): JSX.Element {
    const {text, height, depth} = settings.value;
    const change = (changes: object): void => void (settings.value = {...settings.peek(), ...changes});
    return (
        <>
            <TextField
                label={words.wording}
                placeholder={words.anyScript}
                value={text}
                onChange={(text) => change({text})}
            />
            <Slider
                label={words.height}
                min={6}
                max={96}
                step={1}
                value={height}
                onChange={(height) => change({height})}
            />
            <Slider
                label={documentWords.depth}
                min={1}
                max={32}
                step={1}
                value={depth}
                onChange={(depth) => change({depth})}
            />
        </>
    );
}

/** The names of its colours are left out where each save would only warn of losing them. */
function growTree({tree: options, holdsNames}: Sculptor): Volume {
    const tree = Volume.tree(options.peek());
    if (!holdsNames) tree.setPalette(tree.palette().map((swatch) => ({...swatch, name: ""})));
    return tree;
}

export function TreeTool({sculptor}: ViewProps): JSX.Element {
    const options = sculptor.tree.value;
    const tree = useMemo(() => growTree(sculptor), [options]);
    useLayoutEffect(() => () => tree.dispose(), [tree]);
    const place = ({at}: Spot): Extent => toExtent(toBox(tree.info.bounds).translate(new Vector3(0, 1, 0).add(at)));
    function plant(spot: Spot): void {
        if (sculptor.model.change((volume) => volume.paste(tree, {to: place(spot).min})))
            sculptor.tree.value = {...options, seed: (options.seed + 1) % SEEDS};
    }
    return <Stamp {...{sculptor, place}} hint={words.treeHint} onTap={plant} />;
}

export function TreeOptions({sculptor: {tree}}: ViewProps): JSX.Element {
    const {kind, height, seed} = tree.value;
    const change = (changes: object): void => void (tree.value = {...tree.peek(), ...changes});
    const names = Object.keys(TreeKind) as (keyof typeof TreeKind)[];
    return (
        <>
            <Segments<number>
                label={words.kind}
                options={names.map((name) => ({value: TreeKind[name], label: words[name]}))}
                value={kind}
                onChange={(kind) => change({kind})}
            />
            <Slider
                label={words.height}
                min={8}
                max={128}
                step={1}
                value={height}
                onChange={(height) => change({height})}
            />
            <NumberField
                label={words.seed}
                min={0}
                max={SEEDS - 1}
                value={seed}
                onChange={(seed) => change({seed: Math.round(seed)})}
            />
        </>
    );
}
