// Between the model and its file: opening, following the disk, saving, and keeping unsaved work in the browser.
import {batch, computed, effect, signal} from "@preact/signals";
import type {Volume} from "voxspan";
import {download, renamed} from "../document/download";
import {Shelf} from "../document/shelf";
import {documentWords} from "../document/words";
import {toast} from "../shell/messages";
import {RequestError} from "../source/line";
import type {Source} from "../source/source";
import {packVolume, unpackVolume} from "./packing";
import {fingerprint, Model} from "./model";
import {sculptWords as words} from "./words";

/** A stamp of the file, and the fingerprint of the volume that it holds. */
interface Version {
    stamp: string;
    print: string;
}

/** Another version on disk: its volume, or why it has none. */
interface Rival {
    stamp: string;
    volume?: Volume;
    error?: string;
}

const MISSING = "missing";
const SHELVE_AFTER_MILLISECONDS = 500;
/** No browser stores the file of a volume that takes much more memory. */
const SHELVED_BYTES_MAX = 64 << 20;
/** The program takes no longer message. */
const MESSAGE_LETTERS_MAX = 63 << 20;

const describe = (error: unknown): string =>
    error instanceof RequestError && error.code === "offline" ? documentWords.noConnection : (error as Error).message;

export class Keeper {
    readonly model = signal<Model | undefined>(undefined);
    /** Why the file cannot be read. */
    readonly fault = signal<string | undefined>(undefined);
    /** Why the latest save failed. */
    readonly failure = signal<string | undefined>(undefined);
    readonly rival = signal<Rival | undefined>(undefined);
    /** What a save would lose, as a sum of `Loss`, while the user is asked about that. */
    readonly losses = signal(0);
    readonly isShelved = signal(true);
    readonly isBusy = signal(false);
    private readonly base = signal<Version>({stamp: "", print: ""});
    readonly isUnsaved = computed(() => !!this.model.value && this.model.value.print.value !== this.base.value.print);
    private readonly shelf: Shelf;
    private accepted = 0;
    private queue = Promise.resolve();

    /** `source.file` must be set. */
    constructor(readonly source: Source) {
        this.shelf = new Shelf(this.name);
        source.file.subscribe(() => void this.inTurn(() => this.follow()));
        effect(() => {
            if (!this.model.value) return;
            void [this.model.value.print.value, this.base.value];
            const timer = setTimeout(() => this.shelve(), SHELVE_AFTER_MILLISECONDS);
            return () => clearTimeout(timer);
        });
        addEventListener("pagehide", () => this.model.peek() && this.shelve());
        addEventListener("beforeunload", (event) => void (this.isUnsaved.peek() && event.preventDefault()));
    }

    get name(): string {
        return this.source.file.peek()!.name;
    }

    /** `accepted` are the losses that the user has just agreed to. */
    save(accepted = 0): Promise<void> {
        this.accepted |= accepted;
        this.losses.value = 0;
        return this.inTurn(() => this.write());
    }

    download(): void {
        const name = renamed(this.name, ".vxv");
        download(name, new Blob([this.model.peek()!.kept.peek().save()]));
        toast(words.downloaded(name), "good");
    }

    choose(choice: "mine" | "theirs"): void {
        const {stamp, volume} = this.rival.peek()!;
        const model = this.model.peek()!;
        batch(() => {
            if (choice === "theirs" && !model.adopt(volume!)) return;
            this.base.value = {stamp, print: choice === "theirs" ? model.print.peek() : ""};
            this.setRival(undefined);
            this.fault.value = this.failure.value = undefined;
            toast(choice === "mine" ? documentWords.keptMine : documentWords.tookTheirs);
        });
    }

    /** A read never overtakes a save. */
    private inTurn(work: () => Promise<void>): Promise<void> {
        return (this.queue = this.queue.then(async () => {
            this.isBusy.value = true;
            await work().catch(reportError);
            this.isBusy.value = false;
        }));
    }

    private setRival(rival: Rival | undefined): void {
        this.rival.peek()?.volume?.dispose();
        this.rival.value = rival;
    }

    private async follow(): Promise<void> {
        let read: Rival;
        try {
            const {stamp, volume} = await this.source.line.request<{stamp: string; volume: string}>({op: "read"});
            read = {stamp, volume: unpackVolume(volume)};
        } catch (error) {
            // The file's event comes again after connecting.
            if (error instanceof RequestError && error.code === "offline") return;
            read = {stamp: this.source.file.peek()!.stamp, error: describe(error)};
        }
        batch(() => (this.model.peek() ? this.receive(read) : this.open(read)));
    }

    private open(read: Rival): void {
        const shelved = this.takeShelved();
        this.fault.value = read.error;
        if (shelved) {
            this.model.value = new Model(shelved.volume);
            const print = read.volume && read.stamp === shelved.stamp ? fingerprint(read.volume) : "";
            this.base.value = {stamp: shelved.stamp, print};
            toast(documentWords.restored);
            return this.receive(read);
        }
        if (!read.volume) return;
        this.base.value = {stamp: read.stamp, print: fingerprint(read.volume)};
        this.model.value = new Model(read.volume);
    }

    private receive(read: Rival): void {
        const {stamp, volume} = read;
        const model = this.model.peek()!;
        this.setRival(undefined);
        this.fault.value = undefined;
        if (stamp === this.base.peek().stamp) return volume?.dispose();
        this.accepted = this.losses.value = 0;
        if (stamp === MISSING) {
            // What is seen is now the only copy.
            this.base.value = {stamp, print: ""};
            toast(words.gone(this.name), "warning");
        } else if (volume && fingerprint(volume) === model.print.peek()) {
            this.base.value = {stamp, print: model.print.peek()};
        } else if (volume && !this.isUnsaved.peek() && model.adopt(volume)) {
            this.base.value = {stamp, print: model.print.peek()};
            toast(documentWords.reloaded(this.name));
        } else return this.setRival(read);
        volume?.dispose();
    }

    private async write(): Promise<void> {
        const model = this.model.peek()!;
        const {stamp} = this.base.peek();
        if (this.rival.peek()) return toast(documentWords.chooseFirst, "warning");
        if (!this.isUnsaved.peek() && stamp !== MISSING) return toast(documentWords.nothingToSave);
        this.failure.value = undefined;
        try {
            const [print, volume] = [model.print.peek(), packVolume(model.kept.peek())];
            if (volume.length > MESSAGE_LETTERS_MAX) throw new Error(words.tooLarge);
            const request = {op: "save", volume, stamp, accepted: this.accepted};
            const reply = await this.source.line.request<{stamp?: string; losses?: number}>(request);
            this.losses.value = reply.losses ?? 0;
            if (!reply.stamp) return;
            this.base.value = {stamp: reply.stamp, print};
            this.shelve();
            toast(documentWords.saved(this.name), "good");
        } catch (error) {
            if (error instanceof RequestError && error.code === "changed") await this.follow();
            this.failure.value = describe(error);
        }
    }

    private takeShelved(): {stamp: string; volume: Volume} | undefined {
        const shelved = this.shelf.take();
        try {
            return shelved && {stamp: shelved.base, volume: unpackVolume(shelved.text)};
        } catch (error) {
            toast(`${words.draftLost} (${describe(error)})`, "bad");
            return undefined;
        }
    }

    private shelve(): void {
        const kept = this.model.peek()!.kept.peek();
        this.shelf.clear();
        this.isShelved.value =
            !this.isUnsaved.peek() ||
            (kept.info.memoryBytes <= SHELVED_BYTES_MAX &&
                this.shelf.put({base: this.base.peek().stamp, text: packVolume(kept)}));
    }
}
