// The Catalog mode: each piece's spans over its mesh, to touch up and to give sockets.
import {ArrowUpFromLine, Blocks, Pickaxe, MousePointer2, PaintBucket, Plug, SquarePlus} from "lucide-preact";
import type {JSX} from "preact";
import {Box3, Ray, Vector3} from "three";
import {EditHandles} from "../document/edit_handles";
import {EditorActions, EditorNotices} from "../document/editor_views";
import {VoxelTool} from "../document/voxel_tool";
import {documentWords} from "../document/words";
import {Hint, Tools} from "../shell/layout";
import type {Mode} from "../shell/shell";
import type {Option} from "../shell/widgets";
import type {Source} from "../source/source";
import type {Pointer} from "../stage/gestures";
import {useTool} from "../stage/hooks";
import type {Stage} from "../stage/stage";
import {Bench, type Selection, type ToolName} from "./bench";
import {BenchPanel} from "./panel";
import {Picker} from "./picker";
import {PieceView} from "./piece_view";
import {SocketMarkers, SocketTool} from "./socket_markers";
import {catalogWords as words} from "./words";
import "./catalog.css";

const listTools = (): Option<ToolName>[] => [
    {value: "select", label: words.select, icon: MousePointer2, keys: "V"},
    {value: "add", label: documentWords.add, icon: SquarePlus, keys: "F"},
    {value: "carve", label: documentWords.carve, icon: Pickaxe, keys: "C"},
    {value: "raise", label: documentWords.raise, icon: ArrowUpFromLine, keys: "R"},
    {value: "repaint", label: documentWords.repaint, icon: PaintBucket, keys: "M"},
    {value: "socket", label: words.socket, icon: Plug, keys: "N"},
];

/** The first touch-up that the line of sight enters. */
function touchUpAt(bench: Bench, pointer: Pointer): Selection | undefined {
    const {from, to} = bench.stage.rayAt(pointer);
    const eye = new Vector3(...from);
    const sight = new Ray(eye, new Vector3(...to).sub(eye).normalize());
    const hits = (bench.entry.peek()?.touchUps ?? []).flatMap(({start, edits}) =>
        edits.flatMap(({min, max}) => {
            const entry = sight.intersectBox(new Box3(new Vector3(...min), new Vector3(...max)), new Vector3());
            return entry ? [{index: start, distance: entry.distanceTo(eye)}] : [];
        }),
    );
    const [nearest] = hits.sort((one, other) => one.distance - other.distance);
    return nearest && {list: "edits", index: nearest.index};
}

function SelectTool({bench}: {bench: Bench}): JSX.Element | null {
    const edits = bench.touchUp.value?.edits;
    useTool(bench.stage, {tap: (pointer) => bench.turn.peek() || bench.select(touchUpAt(bench, pointer))});
    return edits ? (
        <EditHandles stage={bench.stage} edits={edits} onChange={(boxes) => bench.changeTouchUp((box) => boxes[box])} />
    ) : null;
}

function hintOf(bench: Bench): string {
    const tool = bench.tool.value;
    if (bench.socket.value) return words.dragSocketHint;
    if (bench.touchUp.value) return words.dragEditHint;
    if (tool === "select") return bench.turn.value ? words.turnedHint : words.selectHint;
    return tool === "socket" ? words.socketHint : documentWords[`${tool}Hint`];
}

function Workshop({bench}: {bench: Bench}): JSX.Element {
    const {stage, editor} = bench;
    const tool = bench.tool.value;
    const isVoxels = tool !== "select" && tool !== "socket";
    return (
        <>
            <PieceView bench={bench} />
            {tool === "select" && <SelectTool bench={bench} />}
            {tool === "socket" && <SocketTool bench={bench} />}
            {isVoxels && (
                <VoxelTool
                    key={tool}
                    {...{stage, editor}}
                    op={tool}
                    settings={bench.voxels}
                    onEdits={(edits) => bench.addTouchUp(edits)}
                />
            )}
            {!isVoxels && !bench.touchUp.value && <SocketMarkers bench={bench} />}
            <Tools tools={listTools()} value={tool} onChange={(name) => bench.useTool(name)} />
            <BenchPanel bench={bench} />
            <Picker bench={bench} />
            <Hint keys={bench.socket.value ? [["T", words.quarterTurn]] : []}>{hintOf(bench)}</Hint>
        </>
    );
}

export function createCatalog(stage: Stage, source: Source): Mode & {bench: Bench} {
    const bench = new Bench(stage, source);
    const {editor} = bench;
    return {
        name: "catalog",
        icon: Blocks,
        hasOwnLevel: true,
        bench,
        isUnsaved: () => editor.isUnsaved.value,
        Always: () => <EditorNotices editor={editor} />,
        View: () => (
            <>
                <EditorActions editor={editor} />
                {bench.type.value && stage.level.value && <Workshop key={stage.level.value.info.frame} bench={bench} />}
            </>
        ),
    };
}
