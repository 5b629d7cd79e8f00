import {batch, computed, effect, signal} from "@preact/signals";
import {History} from "./history";
import {JsonText} from "./json_text";
import {merge} from "./merge";
import type {Shelf} from "./shelf";

/** The file at one moment. */
export interface Version {
    text: string;
    stamp: string;
}

/** Writes the file if it still has that stamp, and gives the new one. Throws if it does not write. */
export type WriteFile = (text: string, stamp: string) => Promise<string>;

/** A file that is being edited. Only a person's choice drops what is unsaved, and even that can be undone. */
export class Draft {
    private readonly history = new History();
    /** The version that the draft began from, or was last saved as. */
    private readonly base = signal<Version>({text: "", stamp: ""});
    private readonly saving = signal<string | undefined>(undefined);

    readonly json = this.history.json;
    readonly canUndo = this.history.canUndo;
    readonly canRedo = this.history.canRedo;
    readonly isDirty = computed(() => this.json.value.text !== this.base.value.text);
    readonly isSaving = computed(() => this.saving.value !== undefined);
    /** What came to the disk while there was unsaved work, until someone chooses. */
    readonly rival = signal<Version | undefined>(undefined);
    /** The rival with the draft's changes, if they do not clash. */
    readonly merged = computed(() => {
        const rival = this.rival.value;
        return rival && merge(new JsonText(this.base.value.text), this.json.value, new JsonText(rival.text));
    });
    /** False while unsaved work would not survive a reload of the page. */
    readonly isShelved = signal(true);
    /** Whether it began with the unsaved work of an earlier page. */
    readonly wasRestored: boolean;

    constructor(
        file: Version,
        private readonly writeFile: WriteFile,
        shelf: Shelf,
    ) {
        const shelved = shelf.take();
        this.wasRestored = !!shelved && shelved.text !== file.text;
        this.base.value = {text: this.wasRestored ? shelved!.base : file.text, stamp: file.stamp};
        this.history.reset(this.base.value.text);
        if (this.wasRestored) this.history.push(new JsonText(shelved!.text));
        this.receive(file);
        effect(() => {
            if (!this.isDirty.value) shelf.clear();
            this.isShelved.value = !this.isDirty.value || shelf.put({base: this.base.value.text, text: this.text});
        });
    }

    get text(): string {
        return this.json.value.text;
    }

    /** One step to undo, however much `edit` does. If it throws, nothing changes. */
    change(edit: (json: JsonText) => JsonText): void {
        this.history.push(edit(this.json.peek()));
    }

    undo(): void {
        this.history.undo();
    }

    redo(): void {
        this.history.redo();
    }

    /** Tells it what is on disk now. True if the draft became that. */
    receive(file: Version): boolean {
        const isKnown = [this.base.peek().text, this.json.peek().text, this.saving.peek()].includes(file.text);
        const reloads = !isKnown && !this.isDirty.peek();
        batch(() => {
            if (reloads && this.canUndo.peek()) this.history.push(new JsonText(file.text));
            else if (reloads) this.history.reset(file.text);
            if (isKnown || reloads) this.base.value = file;
            this.rival.value = isKnown || reloads ? undefined : file;
        });
        return reloads;
    }

    /** Answers the rival. With `mine`, the next save replaces it. The others are a step that can be undone. */
    choose(choice: "mine" | "theirs" | "merged"): void {
        const rival = this.rival.peek();
        const next =
            rival && {mine: this.json.peek(), theirs: new JsonText(rival.text), merged: this.merged.peek()}[choice];
        if (!next) return;
        batch(() => {
            this.history.push(next);
            this.base.value = rival;
            this.rival.value = undefined;
        });
    }

    /** False if a rival or another save is in the way. If it throws, the draft is as it was. */
    async save(): Promise<boolean> {
        if (this.rival.peek() || this.isSaving.peek()) return false;
        const before = this.base.peek();
        const text = (this.saving.value = this.json.peek().text);
        try {
            const stamp = await this.writeFile(text, before.stamp);
            // News from the disk may overtake the reply.
            if (this.base.peek().stamp === before.stamp) this.base.value = {text, stamp};
            return true;
        } finally {
            this.saving.value = undefined;
        }
    }
}
