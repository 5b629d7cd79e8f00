import {Download, Redo2, Save, Undo2} from "lucide-preact";
import type {JSX} from "preact";
import {Actions} from "../shell/layout";
import {Banner} from "../shell/messages";
import {useShortcuts} from "../shell/shortcuts";
import {Button} from "../shell/widgets";
import type {Draft} from "./draft";
import type {Editor} from "./editor";
import {documentWords as words} from "./words";

interface FileActionsProps {
    history: Pick<Draft, "canUndo" | "canRedo" | "undo" | "redo">;
    isUnsaved: boolean;
    downloads?: boolean;
    onSave: () => void;
}

/** Undo, redo and save, in the top bar. */
export function FileActions({history, isUnsaved, downloads, onSave}: FileActionsProps): JSX.Element {
    useShortcuts([{keys: "Mod+Y", run: () => history.redo()}]);
    return (
        <Actions>
            <Button
                bare
                icon={Undo2}
                label={words.undo}
                keys="Mod+Z"
                disabled={!history.canUndo.value}
                onClick={() => history.undo()}
            />
            <Button
                bare
                icon={Redo2}
                label={words.redo}
                keys="Mod+Shift+Z"
                disabled={!history.canRedo.value}
                onClick={() => history.redo()}
            />
            <Button
                icon={downloads ? Download : Save}
                label={downloads ? words.download : words.save}
                keys="Mod+S"
                tone={isUnsaved ? "primary" : undefined}
                onClick={onSave}
            />
        </Actions>
    );
}

export function EditorActions({editor}: {editor: Editor}): JSX.Element {
    const [isUnsaved, downloads] = [editor.isUnsaved.value, editor.savesByDownload.value];
    return <FileActions {...{isUnsaved, downloads}} history={editor.draft} onSave={() => void editor.save()} />;
}

/** All that puts unsaved work at risk. It belongs in a mode's `Always`. */
export function EditorNotices({editor}: {editor: Editor}): JSX.Element | null {
    const {draft, source, file} = editor;
    const download = <Button label={words.downloadMine} onClick={() => editor.download()} />;
    useShortcuts([{keys: "Mod+S", run: () => void editor.save()}]);
    if (draft.rival.value)
        return (
            <Banner tone="warning">
                <strong>{words.rival(file.name)}</strong>
                {file.error}
                <div class="buttons">
                    {draft.merged.value && (
                        <Button tone="primary" label={words.merge} onClick={() => editor.choose("merged")} />
                    )}
                    <Button label={words.keepMine} onClick={() => editor.choose("mine")} />
                    {!file.error && <Button label={words.takeTheirs} onClick={() => editor.choose("theirs")} />}
                    {download}
                </div>
            </Banner>
        );
    if (!editor.isUnsaved.value) return null;
    const safety = draft.isShelved.value ? words.keptHere : words.notShelved;
    if (editor.failure.value)
        return (
            <Banner tone="bad">
                <strong>{words.notSaved}</strong>
                <span>{editor.failure.value}</span>
                <span>{safety}</span>
                <div class="buttons">
                    <Button label={words.tryAgain} onClick={() => void editor.save()} />
                    {download}
                </div>
            </Banner>
        );
    if (source.line.isConnected.value === false || !draft.isShelved.value)
        return (
            <Banner tone="warning">
                {safety}
                {download}
            </Banner>
        );
    if (!source.fault.value || !draft.canUndo.value) return null;
    return (
        <Banner tone="plain">
            {source.level.value && words.showsOlder}
            <Button label={words.undo} onClick={() => draft.undo()} />
        </Banner>
    );
}
