// The Edit mode: zones, materials, voxels, spawns and links, written into the scene's text.
import {Pencil} from "lucide-preact";
import type {JSX} from "preact";
import {EditorNotices} from "../document/editor_views";
import {Notice} from "../shell/layout";
import {Banner} from "../shell/messages";
import type {Mode} from "../shell/shell";
import {Button} from "../shell/widgets";
import type {Source} from "../source/source";
import type {Stage} from "../stage/stage";
import {Desk} from "./desk";
import {EditView} from "./view";
import {editWords as words} from "./words";

const FLOOR_METRES = 32;

function ReadOnlyWorld(): JSX.Element {
    return (
        <Notice title={words.worldTitle}>
            <p>{words.worldNote}</p>
            <p>
                <code>voxspan studio scene.json</code>
            </p>
        </Notice>
    );
}

/** Every tool works on what is there, so an empty scene needs a start. */
function EmptyScene({desk}: {desk: Desk}): JSX.Element | null {
    const {stage, editor} = desk;
    const level = editor.source.level.value;
    if (level?.info.spans !== 0 || editor.source.isBaking.value || editor.source.fault.value) return null;
    const addFloor = (): void => {
        const {frame} = level;
        const half = (FLOOR_METRES / 2) * frame.metre;
        desk.addEdits([{op: "add", min: frame.point(-half, -frame.metre, -half), max: frame.point(half, 0, half)}]);
        stage.lookAt([0, 0, 0], 0.7 * FLOOR_METRES);
    };
    return (
        <Banner tone="plain">
            {words.emptyScene}
            <Button tone="primary" label={words.addFloor} onClick={addFloor} />
        </Banner>
    );
}

export function createEdit(stage: Stage, source: Source): Mode & {desk?: Desk} {
    if (source.file.peek()?.kind === "world") return {name: "edit", icon: Pencil, View: ReadOnlyWorld};
    const desk = new Desk(stage, source);
    return {
        name: "edit",
        icon: Pencil,
        desk,
        View: () => <EditView desk={desk} />,
        Always: () => (
            <>
                <EditorNotices editor={desk.editor} />
                <EmptyScene desk={desk} />
            </>
        ),
        isUnsaved: () => desk.editor.isUnsaved.value,
    };
}
