// Rows for a panel: the settings of the voxel tools, and the keys of an edit that is there.
import type {Signal} from "@preact/signals";
import {Brush, Square} from "lucide-preact";
import type {JSX} from "preact";
import {materialColour, type Point} from "voxspan";
import {useShortcuts} from "../shell/shortcuts";
import {NumberField, Row, Segments, Select, Slider, Swatch, TextField} from "../shell/widgets";
import type {Stage} from "../stage/stage";
import {LAYERS, type HandEdit, type LayerName} from "./hand_edits";
import {tidy} from "./values";
import {chosenMaterial, type VoxelSettings} from "./voxel_tool";
import {documentWords as words} from "./words";
import "./document.css";

const SIZE_MAX = 64;
const CHIPS_MAX = 60;
/** In metres. */
const DEPTH_MAX = 1000;

const materialsOf = (stage: Stage): string[] => stage.level.value?.world.value.materials().map(({name}) => name) ?? [];

/** `size` is in cells. */
export function BrushSize({stage, size}: {stage: Stage; size: Signal<number>}): JSX.Element {
    const cell = stage.level.value?.info.cell ?? 1;
    const set = (cells: number): void => void (size.value = Math.max(1, Math.min(SIZE_MAX, Math.round(cells))));
    useShortcuts([
        {keys: "[", label: words.smaller, run: () => set(Math.floor(size.value / 1.25))},
        {keys: "]", label: words.larger, run: () => set(Math.ceil(size.value * 1.25))},
    ]);
    return (
        <Slider
            label={words.size}
            min={cell}
            max={tidy(SIZE_MAX * cell)}
            step={cell}
            unit={stage.frame.unit}
            value={tidy(size.value * cell)}
            onChange={(width) => set(width / cell)}
        />
    );
}

function LayerField(props: {
    op: HandEdit["op"];
    value?: LayerName;
    disabled?: boolean;
    onChange: (layer?: LayerName) => void;
}): JSX.Element {
    const {op, value = op === "carve" ? undefined : "ground"} = props;
    const layers = LAYERS.map((layer) => ({value: layer, label: words[layer]}));
    const options = op === "carve" ? [{value: undefined, label: words.allLayers}, ...layers] : layers;
    return <Select<LayerName | undefined> {...props} label={words.layer} {...{value, options}} />;
}

/** One of the level's, or any other name. */
function MaterialPicker({stage, settings}: {stage: Stage; settings: VoxelSettings}): JSX.Element {
    const [names, chosen] = [materialsOf(stage), chosenMaterial(stage, settings)];
    const choose = (name: string): void => void (settings.material.value = name.trim());
    return (
        <>
            <TextField label={words.material} value={chosen} suggestions={names} onChange={choose} />
            <div class="chips">
                {names.slice(0, CHIPS_MAX).map((name) => (
                    <button type="button" aria-pressed={name === chosen} onClick={() => choose(name)}>
                        <Swatch colour={materialColour(name)} />
                        <span>{name}</span>
                    </button>
                ))}
            </div>
        </>
    );
}

export function VoxelOptions({
    stage,
    op,
    settings,
}: {
    stage: Stage;
    op: HandEdit["op"];
    settings: VoxelSettings;
}): JSX.Element {
    const {shape, size} = settings;
    const {metre, unit} = stage.frame;
    const shapes = [
        {value: "box" as const, label: words.box, icon: Square},
        {value: "brush" as const, label: words.brush, icon: Brush},
    ];
    const layer = op === "add" || op === "carve" ? settings.layers[op] : undefined;
    return (
        <>
            {op !== "repaint" && (
                <Segments
                    label={words.shape}
                    options={shapes}
                    value={shape.value}
                    onChange={(value) => (shape.value = value)}
                />
            )}
            {(op === "repaint" || shape.value === "brush") && <BrushSize {...{stage, size}} />}
            {op !== "repaint" && (
                <NumberField
                    label={{add: words.thickness, carve: words.depth, raise: words.amount}[op]}
                    min={op === "raise" ? -DEPTH_MAX * metre : stage.level.value?.info.heightStep}
                    max={DEPTH_MAX * metre}
                    unit={unit}
                    value={settings.depths[op].value * metre}
                    onChange={(depth) => (settings.depths[op].value = depth / metre)}
                />
            )}
            {layer && <LayerField op={op} value={layer.value} onChange={(value) => (layer.value = value)} />}
            {(op === "repaint" || (op === "add" && layer?.value === "ground")) && (
                <MaterialPicker {...{stage, settings}} />
            )}
        </>
    );
}

interface NumbersProps<Numbers> {
    label: string;
    value: Numbers;
    /** Of each number, for screen readers. */
    names?: string[];
    disabled?: boolean;
    onChange: (value: Numbers) => void;
}

/** A point, or any few numbers, side by side. */
export function NumbersField<Numbers extends number[]>({
    label,
    value,
    names = ["x", "y", "z"],
    disabled,
    onChange,
}: NumbersProps<Numbers>): JSX.Element {
    return (
        <div class="numbers">
            <Row label={label}>
                {value.map((number, index) => (
                    <NumberField
                        label={`${label} ${names[index]}`}
                        value={number}
                        disabled={disabled}
                        onChange={(typed) => onChange(value.map((old, at) => (at === index ? typed : old)) as Numbers)}
                    />
                ))}
            </Row>
        </div>
    );
}

/** What a list calls an edit that has no name. */
export function describeEdit({op, layer, material, amount}: HandEdit, unit: string): string {
    const detail = op === "raise" ? `${amount} ${unit}` : layer && layer !== "ground" ? words[layer] : material;
    return detail ? `${words[op]} · ${detail}` : words[op];
}

interface EditFieldsProps {
    stage: Stage;
    /** One edit, or those of a stroke. */
    edits: HandEdit[];
    disabled?: boolean;
    /** The keys to set on each. Undefined takes one out. */
    onChange: (keys: Partial<HandEdit>) => void;
}

export function EditFields({stage, edits, disabled, onChange}: EditFieldsProps): JSX.Element {
    const [{op, layer, material = "", amount = 0, min, max}] = edits;
    const setBox = (one: Point, other: Point): void =>
        onChange({
            min: one.map((at, axis) => Math.min(at, other[axis])) as Point,
            max: one.map((at, axis) => Math.max(at, other[axis])) as Point,
        });
    return (
        <>
            {(op === "add" || op === "carve") && (
                <LayerField {...{op, disabled}} value={layer} onChange={(layer) => onChange({layer})} />
            )}
            {(op === "add" || op === "repaint") && (
                <TextField
                    label={words.material}
                    value={material}
                    placeholder="default"
                    suggestions={materialsOf(stage)}
                    disabled={disabled}
                    onChange={(name) => onChange({material: name.trim() || (op === "add" ? undefined : "default")})}
                />
            )}
            {op === "raise" && (
                <NumberField
                    label={words.amount}
                    value={amount}
                    unit={stage.frame.unit}
                    disabled={disabled}
                    onChange={(amount) => onChange({amount})}
                />
            )}
            {edits.length === 1 && (
                <NumbersField label={words.from} value={min} disabled={disabled} onChange={(min) => setBox(min, max)} />
            )}
            {edits.length === 1 && (
                <NumbersField label={words.to} value={max} disabled={disabled} onChange={(max) => setBox(min, max)} />
            )}
        </>
    );
}
