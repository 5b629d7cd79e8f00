// The Edit mode: zones, materials, voxels, spawns and links, written into the scene's text.
import {Pencil} from "lucide-preact";
import type {JSX} from "preact";
import {EditorNotices} from "../document/editor_views";
import {Notice} from "../shell/layout";
import type {Mode} from "../shell/shell";
import type {Source} from "../source/source";
import type {Stage} from "../stage/stage";
import {Desk} from "./desk";
import {EditView} from "./view";
import {editWords as words} from "./words";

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

export function createEdit(stage: Stage, source: Source): Mode & {desk?: Desk} {
    if (source.file.peek()?.kind === "world") return {name: "edit", icon: Pencil, View: ReadOnlyWorld};
    const desk = new Desk(stage, source);
    return {
        name: "edit",
        icon: Pencil,
        desk,
        View: () => <EditView desk={desk} />,
        Always: () => <EditorNotices editor={desk.editor} />,
        isUnsaved: () => desk.editor.isUnsaved.value,
    };
}
