// What has been dug, on every planet of this visit: in the browser's stores, in downloads, and in the studio's file.
import {computed, signal} from "@preact/signals";
import {Planet, readSystem, type PlanetDef} from "voxspan";
import {download} from "../document/download";
import {Shelf} from "../document/shelf";
import {documentWords} from "../document/words";
import {toast} from "../shell/messages";
import {fromBase64, toBase64} from "../source/base64";
import {RequestError} from "../source/line";
import type {Source} from "../source/source";
import {chartSeed, chartSystem, type Chart} from "./chart";
import {planetWords as words} from "./words";

/** The reply to "read"; see apps/studio/studio.h. */
interface Read {
    seed: string;
    stamp: string;
    savable: boolean;
    planet?: string;
    system?: string;
}

const describe = (error: unknown): string =>
    error instanceof RequestError && error.code === "offline" ? documentWords.noConnection : (error as Error).message;

/** One planet with its edits. */
export class Entry {
    readonly hash = signal("");
    /** The hash of what was last saved or downloaded. */
    readonly savedHash = signal("");
    readonly isShelved = signal(true);
    readonly isUnsaved = computed(() => this.hash.value !== this.savedHash.value);
    /** For its download. */
    name = "";
    private readonly shelf: Shelf;

    /** It takes the planet, which has no edits yet. */
    constructor(public planet: Planet) {
        this.hash.value = this.savedHash.value = planet.info.hash;
        this.shelf = new Shelf(`planet.${planet.info.hash}`);
        const shelved = this.shelf.take();
        try {
            if (shelved) planet.apply(fromBase64(shelved.text));
        } catch (error) {
            toast(`${words.draftLost} (${describe(error)})`, "bad");
        }
        if (planet.info.revision > 0) [this.hash.value, this.savedHash.value] = [planet.info.hash, shelved!.base];
    }

    /** After its planet was edited. */
    keep(savedHash = this.savedHash.peek()): void {
        [this.hash.value, this.savedHash.value] = [this.planet.info.hash, savedHash];
        if (this.planet.info.revision === 0) return this.shelf.clear();
        this.isShelved.value = this.shelf.put({base: savedHash, text: toBase64(this.planet.saveEdits())});
    }

    /** It takes the planet, as one that is saved. */
    replace(planet: Planet): void {
        this.planet.dispose();
        this.planet = planet;
        this.keep(planet.info.hash);
    }
}

export class Logbook {
    /** The system of the file, or of the seed that the studio was started with. */
    readonly home = signal<Chart | undefined>(undefined);
    readonly entries = signal<Entry[]>([]);
    readonly unsaved = computed(() => this.entries.value.filter((entry) => entry.isUnsaved.value));
    /** Why the file cannot be read, and why the latest save failed. */
    readonly fault = signal<string | undefined>(undefined);
    readonly failure = signal<string | undefined>(undefined);
    /** The file's planet, where that has other edits than the unsaved ones here. */
    readonly rival = signal<Planet | undefined>(undefined);
    /** The one that is in the file. */
    readonly filed = signal<Entry | undefined>(undefined);
    private readonly byDescription = new Map<string, Entry>();
    private readonly isSavable = signal(false);
    private stamp?: string;
    private queue = Promise.resolve();

    constructor(readonly source: Source) {
        source.file.subscribe(() => void this.inTurn(() => this.read()));
        addEventListener("beforeunload", (event) => void (this.unsaved.peek().length > 0 && event.preventDefault()));
    }

    get fileName(): string {
        return this.source.file.peek()!.name;
    }

    /** The same description always gives the same entry. */
    open(def: PlanetDef): Entry {
        const planet = Planet.create(def);
        const {hash} = planet.info;
        const known = this.byDescription.get(hash);
        if (known) return (planet.dispose(), known);
        const entry = new Entry(planet);
        this.byDescription.set(hash, entry);
        this.entries.value = [...this.entries.peek(), entry];
        if (entry.isUnsaved.peek()) toast(documentWords.restored);
        return entry;
    }

    /** A file holds one planet: its own, or if it is new the first that is saved. The others are downloaded. */
    goesToFile(entry: Entry): boolean {
        return this.isSavable.value && (this.filed.value ?? entry) === entry;
    }

    save(entry: Entry): Promise<void> {
        return this.inTurn(async () => (this.goesToFile(entry) ? this.write(entry) : this.download(entry)));
    }

    download(entry: Entry): void {
        download(`${entry.name}.vxp`, new Blob([entry.planet.save()]));
        if (!this.goesToFile(entry)) entry.keep(entry.hash.peek());
        toast(words.downloaded(`${entry.name}.vxp`), "good");
    }

    choose(choice: "mine" | "theirs"): void {
        const [theirs, entry] = [this.rival.peek()!, this.filed.peek()!];
        this.rival.value = this.failure.value = undefined;
        if (choice === "theirs") return (entry.replace(theirs), void (this.home.value = {...this.home.peek()!}));
        entry.keep(theirs.info.hash);
        theirs.dispose();
        toast(documentWords.keptMine);
    }

    /** A read never overtakes a save. */
    private inTurn(work: () => Promise<void>): Promise<void> {
        return (this.queue = this.queue.then(work).catch(reportError));
    }

    private async read(): Promise<void> {
        try {
            const read = await this.source.line.request<Read>({op: "read"});
            this.isSavable.value = read.savable;
            if (read.stamp !== this.stamp) this.receive(read);
            [this.stamp, this.fault.value] = [read.stamp, undefined];
        } catch (error) {
            // The file's event comes again after connecting.
            if (!(error instanceof RequestError && error.code === "offline")) this.fault.value = describe(error);
        }
    }

    private receive({seed, planet, system, savable}: Read): void {
        const isFirst = !this.home.peek();
        this.rival.peek()?.dispose();
        this.rival.value = undefined;
        if (planet) {
            const loaded = Planet.load(fromBase64(planet));
            const chart = chartSeed(BigInt(seed), loaded.def);
            if (savable || loaded.info.revision > 0) this.adopt(loaded);
            else loaded.dispose();
            this.home.value = chart;
        } else if (system) this.home.value = chartSystem(readSystem(fromBase64(system)));
        else if (isFirst) this.home.value = chartSeed(BigInt(seed));
        // The file is gone, so what is here is the only copy.
        else return this.filed.peek()?.keep("");
        if (!isFirst && !this.rival.peek()) toast(documentWords.reloaded(this.fileName));
    }

    /** Takes the file's planet. */
    private adopt(planet: Planet): void {
        const entry = (this.filed.value = this.open(planet.def));
        const {hash} = planet.info;
        if (!entry.isUnsaved.peek() || entry.hash.peek() === hash) entry.replace(planet);
        else if (entry.savedHash.peek() === hash) planet.dispose();
        else this.rival.value = planet;
    }

    private async write(entry: Entry): Promise<void> {
        if (this.rival.peek()) return toast(documentWords.chooseFirst, "warning");
        this.failure.value = undefined;
        try {
            const hash = entry.hash.peek();
            const request = {op: "save", planet: toBase64(entry.planet.save()), stamp: this.stamp};
            this.stamp = (await this.source.line.request<{stamp: string}>(request)).stamp;
            this.filed.value = entry;
            entry.keep(hash);
            toast(documentWords.saved(this.fileName), "good");
        } catch (error) {
            if (error instanceof RequestError && error.code === "changed") await this.read();
            this.failure.value = describe(error);
        }
    }
}
