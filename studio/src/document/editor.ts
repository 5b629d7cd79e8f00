import {computed, effect, signal} from "@preact/signals";
import {toast} from "../shell/messages";
import {RequestError} from "../source/line";
import type {Source, SourceFile} from "../source/source";
import {download, renamed} from "./download";
import {Draft} from "./draft";
import type {JsonText} from "./json_text";
import {Shelf} from "./shelf";
import {isObject} from "./values";
import {when} from "./when";
import {documentWords as words} from "./words";

const NO_BAKES = {bakes: 0, regions: 0, milliseconds: 0};

/** A draft of the studio's file: it shows each change baked, follows the disk, and saves. */
export class Editor {
    readonly draft: Draft;
    /** Why the latest save failed. */
    readonly failure = signal<string | undefined>(undefined);
    /** A mesh, or a file that may not be written, is saved as a download. */
    readonly savesByDownload = computed(() => this.file.kind === "mesh" || !this.file.writable);
    /** There is work that neither the file nor a download has. */
    readonly isUnsaved = computed(() => this.draft.isDirty.value && this.draft.text !== this.exported.value);
    readonly canChange = computed(
        () => isObject(this.draft.json.value.value) && (!this.file.error || this.draft.isDirty.value),
    );
    private readonly exported = signal<string | undefined>(undefined);
    /** What the drafts since the last save have had rebaked. */
    private rebaked = NO_BAKES;

    /** `source.file` must be set. */
    constructor(readonly source: Source) {
        const {name, text, stamp} = this.file;
        this.draft = new Draft({text: text ?? "", stamp}, (...version) => source.save(...version), new Shelf(name));
        if (this.draft.wasRestored) toast(words.restored);
        source.file.subscribe((file) => this.receive(file!));
        const shown = computed(() =>
            this.draft.isDirty.value || this.draft.rival.value ? this.draft.text : undefined,
        );
        shown.subscribe((text) => void source.bake(text));
        source.baked.subscribe((bake) => {
            const {bakes, regions, milliseconds} = this.rebaked;
            if (bake?.rasterised && this.draft.isDirty.peek())
                this.rebaked = {
                    bakes: bakes + 1,
                    regions: regions + bake.rasterised,
                    milliseconds: milliseconds + bake.milliseconds,
                };
        });
        effect(() => {
            if (this.isUnsaved.value) return;
            this.failure.value = undefined;
            this.rebaked = NO_BAKES;
        });
        addEventListener("beforeunload", (event) => {
            // A field hands over what was typed when it loses the focus.
            if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
            if (this.isUnsaved.peek()) event.preventDefault();
        });
    }

    get file(): SourceFile {
        return this.source.file.value!;
    }

    /** One step to undo. It says so, and gives false, if the text is too broken to take it. */
    change(edit: (json: JsonText) => JsonText): boolean {
        try {
            if (this.canChange.peek()) this.draft.change(edit);
            else toast(words.cannotChange, "bad");
            return this.canChange.peek();
        } catch (error) {
            toast(`${words.cannotChange} (${error instanceof Error ? error.message : error})`, "bad");
            return false;
        }
    }

    async save(): Promise<void> {
        if (!this.isUnsaved.peek() && this.file.kind !== "mesh") return toast(words.nothingToSave);
        if (this.savesByDownload.peek()) {
            this.exported.value = this.draft.text;
            return this.download();
        }
        await when(() => !this.source.isBaking.value);
        if (this.draft.rival.peek()) return toast(words.chooseFirst, "warning");
        const [fault, report] = [this.source.fault.peek(), this.describeRebakes()];
        this.failure.value = undefined;
        try {
            if (!this.isUnsaved.peek() || !(await this.draft.save())) return;
            toast(`${words.saved(this.file.name)} ${fault ? words.savedUnbaked : report}`, fault ? "warning" : "good");
        } catch (error) {
            const isOffline = error instanceof RequestError && error.code === "offline";
            this.failure.value = isOffline ? words.noConnection : (error as Error).message;
        }
    }

    download(): void {
        const {kind, name} = this.file;
        const own = kind === "mesh" ? renamed(name, ".json") : name;
        download(own, new Blob([this.draft.text], {type: "application/json"}));
        toast(words.downloaded(own, name), "good");
    }

    choose(choice: "mine" | "theirs" | "merged"): void {
        this.draft.choose(choice);
        this.failure.value = undefined;
        toast({mine: words.keptMine, theirs: words.tookTheirs, merged: words.merged}[choice]);
    }

    /** A file that cannot be read is a rival to unsaved work, and otherwise is waited for. */
    private receive({name, text, stamp}: SourceFile): void {
        if (text === null && !this.draft.isDirty.peek()) return;
        if (this.draft.receive({text: text ?? "", stamp})) toast(words.reloaded(name));
    }

    private describeRebakes(): string {
        const {bakes, regions, milliseconds} = this.rebaked;
        const all = this.source.baked.peek()?.regions;
        if (!all) return "";
        if (!bakes) return words.rebakedNone;
        return (bakes > 1 ? words.rebakedUpTo : words.rebaked)(Math.min(regions, all), all, Math.ceil(milliseconds));
    }
}
