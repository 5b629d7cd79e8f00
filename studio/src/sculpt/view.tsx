import {
    Blend,
    Boxes,
    ClipboardPaste,
    Footprints,
    Paintbrush,
    Pickaxe,
    Plus,
    Rotate3d,
    SquareDashed,
    TreeDeciduous,
    Type,
} from "lucide-preact";
import type {JSX} from "preact";
import {BufferGeometry, LineBasicMaterial, LineSegments, Vector3, type Box3} from "three";
import {FileActions} from "../document/editor_views";
import {Hint, Panel, Tools} from "../shell/layout";
import {isCompact} from "../shell/preferences";
import {useShortcuts} from "../shell/shortcuts";
import {Row, Segments, Swatch} from "../shell/widgets";
import {useObject} from "../stage/hooks";
import {sizeOf} from "./aim";
import {BrushOptions, BrushTool} from "./brush_tool";
import type {Keeper} from "./keeper";
import {colourOf, Eyedropper, PaletteSection} from "./palette";
import {FLOOR, type ToolName, type ViewProps} from "./sculptor";
import {SelectOptions, SelectTool} from "./select_tool";
import {PasteOptions, PasteTool, TextOptions, TextTool, TreeOptions, TreeTool} from "./stamp_tools";
import {WalkOptions, WalkTool} from "./walk_tool";
import {sculptWords as words} from "./words";
import "./sculpt.css";

const brushing = (op: "add" | "carve" | "paint") => ({
    value: op,
    Tool: (props: ViewProps): JSX.Element => <BrushTool {...props} op={op} />,
    Options: BrushOptions,
    isColoured: op !== "carve",
});

/** It leaves all gestures to the camera, which one finger could not tilt while the model fills the screen. */
const LookTool = (): JSX.Element => <Hint>{words.lookHint}</Hint>;

const TOOLS = [
    {...brushing("add"), icon: Plus, keys: "F"},
    {...brushing("carve"), icon: Pickaxe, keys: "C"},
    {...brushing("paint"), icon: Paintbrush, keys: "M"},
    {value: "select", icon: SquareDashed, keys: "V", Tool: SelectTool, Options: SelectOptions, isColoured: false},
    {value: "paste", icon: ClipboardPaste, keys: "Mod+V", Tool: PasteTool, Options: PasteOptions, isColoured: false},
    {value: "text", icon: Type, keys: "T", Tool: TextTool, Options: TextOptions, isColoured: true},
    {value: "tree", icon: TreeDeciduous, keys: "N", Tool: TreeTool, Options: TreeOptions, isColoured: false},
    {value: "walk", icon: Footprints, keys: "G", Tool: WalkTool, Options: WalkOptions, isColoured: false},
    {value: "look", icon: Rotate3d, keys: "L", Tool: LookTool, Options: () => null, isColoured: false},
] as const;

const GRID_LINES_MAX = 64;

function makeGrid({min, max}: Box3): LineSegments {
    const step = FLOOR.square * Math.ceil(Math.max(max.x - min.x, max.z - min.z) / FLOOR.square / GRID_LINES_MAX);
    const ends = [];
    for (let x = min.x; x < max.x + step; x += step)
        ends.push(...[min.z, max.z].map((z) => new Vector3(Math.min(x, max.x), min.y, z)));
    for (let z = min.z; z < max.z + step; z += step)
        ends.push(...[min.x, max.x].map((x) => new Vector3(x, min.y, Math.min(z, max.z))));
    const look = new LineBasicMaterial({color: 0x51657d, opacity: 0.45, transparent: true, depthWrite: false});
    return new LineSegments(new BufferGeometry().setFromPoints(ends), look);
}

function Floor({sculptor}: ViewProps): null {
    const floor = sculptor.floor.value;
    useObject(sculptor.stage, () => makeGrid(floor), [JSON.stringify(floor)], sculptor.space);
    return null;
}

function Measures({sculptor}: ViewProps): JSX.Element {
    const {bounds, voxels} = sculptor.model.kept.value.info;
    return <Row label={words.model}>{words.measures(sizeOf(bounds).join(" × "), voxels)}</Row>;
}

function LookSwitch({sculptor: {isSmooth}}: ViewProps): JSX.Element {
    useShortcuts([{keys: "X", label: words.switchLook, run: () => (isSmooth.value = !isSmooth.peek())}]);
    return (
        <Segments
            label={words.switchLook}
            value={isSmooth.value}
            onChange={(value) => (isSmooth.value = value)}
            options={[
                {value: false, label: words.cubes, icon: Boxes},
                {value: true, label: words.smooth, icon: Blend},
            ]}
        />
    );
}

export function SculptView({sculptor, keeper}: ViewProps & {keeper: Keeper}): JSX.Element {
    const {model, tool, isPicking} = sculptor;
    const {Tool, Options, isColoured} = TOOLS.find(({value}) => value === tool.value)!;
    const {shape, size} = sculptor.brush.value;
    // A phone's sheet shows only the first of its parts.
    const leadsWithColour = tool.value === "paint" && isCompact.value;
    return (
        <>
            <FileActions history={model} isUnsaved={keeper.isUnsaved.value} onSave={() => void keeper.save()} />
            <Tools<ToolName>
                tools={TOOLS.map(({value, icon, keys}) => ({value, icon, keys, label: words[value]}))}
                value={tool.value}
                onChange={(value) => ([tool.value, isPicking.value] = [value, false])}
            />
            <Panel
                title={words[tool.value]}
                summary={
                    <>
                        {isColoured && <Swatch colour={colourOf(model.palette.value[sculptor.material.value])} />}
                        {Options === BrushOptions && `${words[shape]} · ${size}`}
                    </>
                }
            >
                {leadsWithColour && <PaletteSection sculptor={sculptor} />}
                <Options sculptor={sculptor} />
                {isColoured && !leadsWithColour && <PaletteSection sculptor={sculptor} />}
                <div class="section model-facts">
                    <LookSwitch sculptor={sculptor} />
                    <Measures sculptor={sculptor} />
                </div>
            </Panel>
            <Floor sculptor={sculptor} />
            {isPicking.value ? <Eyedropper sculptor={sculptor} /> : <Tool sculptor={sculptor} />}
        </>
    );
}
