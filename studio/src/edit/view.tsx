import {Brush, MousePointer2, PenTool} from "lucide-preact";
import type {JSX} from "preact";
import {EditorActions} from "../document/editor_views";
import {OPS, type HandEdit} from "../document/hand_edits";
import {VoxelOptions} from "../document/voxel_options";
import {chosenMaterial, VoxelTool} from "../document/voxel_tool";
import {documentWords} from "../document/words";
import {Hint, Panel, Section, Tools} from "../shell/layout";
import {isTouch} from "../shell/preferences";
import {Note, Switch, type Option} from "../shell/widgets";
import {useOverride} from "../stage/hooks";
import {SliceControl} from "../stage/slice";
import type {Desk, ToolName} from "./desk";
import {Details} from "./details";
import {LinkTool, SpawnTool} from "./landmarks";
import {ICONS, Lists, titleOf} from "./lists";
import {Pen, PenOptions} from "./pen";
import type {ListName} from "./scene";
import {hasOutline, Markers, SelectTool} from "./select";
import {editWords as words} from "./words";
import {ZoneBrush, ZoneBrushOptions} from "./zone_brush";
import "./edit.css";

const LISTS: ListName[] = ["zones", "edits", "spawns", "links"];

const listTools = (): Option<ToolName>[] => [
    {value: "select", label: words.select, icon: MousePointer2, keys: "V"},
    {value: "zone", label: words.zone, icon: Brush, keys: "B"},
    {value: "pen", label: words.pen, icon: PenTool, keys: "P"},
    {value: "repaint", label: documentWords.repaint, icon: ICONS.repaint, keys: "M"},
    {value: "add", label: documentWords.add, icon: ICONS.add, keys: "F"},
    {value: "carve", label: documentWords.carve, icon: ICONS.carve, keys: "C"},
    {value: "raise", label: documentWords.raise, icon: ICONS.raise, keys: "R"},
    {value: "spawn", label: words.spawn, icon: ICONS.spawns, keys: "N"},
    {value: "link", label: words.link, icon: ICONS.links, keys: "L"},
];

const isVoxelTool = (tool: ToolName): tool is HandEdit["op"] => OPS.some((op) => op === tool);

/** What has the stage's gestures, with its hint. */
function ToolOnStage({desk}: {desk: Desk}): JSX.Element {
    const {stage, editor} = desk;
    const tool = desk.tool.value;
    const turning: [string, string] = [words.rightDrag, words.turn];
    const fingers = isTouch.value && words.twoFingers;
    if (isVoxelTool(tool)) {
        return (
            <>
                <VoxelTool
                    {...{stage, editor}}
                    op={tool}
                    settings={desk.voxels}
                    onEdits={(edits) => desk.addEdits(edits)}
                />
                <Hint keys={[turning]}>
                    {documentWords[`${tool}Hint`]} {fingers}
                </Hint>
            </>
        );
    }
    if (tool === "zone")
        return (
            <>
                <ZoneBrush desk={desk} />
                <Hint
                    keys={[
                        ["E", desk.erases.value ? words.paint : words.erase],
                        ["Alt", words.opposite],
                        ["[ ]", documentWords.size],
                        turning,
                    ]}
                >
                    {desk.erases.value ? words.eraseHint : words.paintHint} {fingers}
                </Hint>
            </>
        );
    if (tool === "pen")
        return (
            <>
                <Pen desk={desk} />
                <Hint>
                    {desk.outline.value.length
                        ? words.closeHint
                        : hasOutline(desk.selected.value)
                          ? words.pointsHint
                          : words.penHint}
                </Hint>
            </>
        );
    const Tool = {select: SelectTool, spawn: SpawnTool, link: LinkTool}[tool];
    return <Tool desk={desk} />;
}

function ToolOptions({desk}: {desk: Desk}): JSX.Element | null {
    const tool = desk.tool.value;
    const {bothWays} = desk;
    if (isVoxelTool(tool)) return <VoxelOptions stage={desk.stage} op={tool} settings={desk.voxels} />;
    if (tool === "zone") return <ZoneBrushOptions desk={desk} />;
    if (tool === "pen") return <PenOptions desk={desk} />;
    if (tool === "select" || desk.selected.value) return null;
    if (tool === "spawn") return <Note>{words.spawnNote}</Note>;
    return (
        <>
            <Note>{words.linkNote}</Note>
            <Switch label={words.bothWays} value={bothWays.value} onChange={(value) => (bothWays.value = value)} />
        </>
    );
}

/** Where the edits go, if not into the file. */
function FileNote({desk: {editor}}: {desk: Desk}): JSX.Element | null {
    const {kind, name} = editor.file;
    if (!editor.canChange.value) return <Note tone="bad">{words.brokenNote}</Note>;
    return editor.savesByDownload.value ? (
        <Note>{kind === "mesh" ? words.meshNote(name) : words.lockedNote(name)}</Note>
    ) : null;
}

/** What stays in sight of a folded panel. */
function summarise(desk: Desk): string | undefined {
    const [tool, selected] = [desk.tool.value, desk.selected.value];
    const layer = desk.voxels.layers.add.value ?? "ground";
    if (selected) return titleOf(desk, selected);
    if (tool === "zone" || tool === "pen") return desk.newZone.name;
    if (tool === "add" && layer !== "ground") return documentWords[layer];
    return tool === "add" || tool === "repaint" ? chosenMaterial(desk.stage, desk.voxels) : undefined;
}

export function EditView({desk}: {desk: Desk}): JSX.Element {
    const {stage, editor} = desk;
    const [tool, selected] = [desk.tool.value, desk.selected.value];
    const title = tool === "select" || tool === "spawn" || tool === "link" ? words[tool] : words[`${tool}Title`];
    const showsZones = tool === "zone" || tool === "pen" || selected?.list === "zones";
    useOverride(stage.terrain.colouring, showsZones ? "zone" : "material");
    return (
        <>
            <EditorActions editor={editor} />
            <Tools tools={listTools()} value={tool} onChange={(value) => (desk.tool.value = value)} />
            <Panel title={title} summary={summarise(desk)}>
                {(tool === "select" || !editor.canChange.value) && <FileNote desk={desk} />}
                <ToolOptions desk={desk} />
                {selected && stage.level.value && <Details desk={desk} entry={selected} />}
                <Lists desk={desk} lists={isVoxelTool(tool) ? ["edits"] : LISTS.filter((list) => desk.shows(list))} />
                <Section title={words.view}>
                    <SliceControl stage={stage} />
                </Section>
            </Panel>
            {stage.level.value && <Markers desk={desk} />}
            {stage.level.value && <ToolOnStage key={tool} desk={desk} />}
        </>
    );
}
