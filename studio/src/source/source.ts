// The file that the studio was opened on, and the world that is baked from it.
import {batch, signal} from "@preact/signals";
import {Catalog, type Point} from "voxspan";
import {Level} from "../stage/level";
import {Line, RequestError} from "./line";

export interface SourceFile {
    kind: "scene" | "mesh" | "world" | "catalog" | "volume" | "planet";
    /** Empty if the studio was started on a seed alone. */
    name: string;
    /** Null for a world, a volume and a planet. For a mesh, a scene of it alone. */
    text: string | null;
    /** Stands for the file's own bytes. */
    stamp: string;
    writable: boolean;
    /** The studio was given a catalog to build with. */
    playable: boolean;
    /** Why it cannot be read. */
    error?: string;
}

export interface BakeNote {
    kind: string;
    at: Point;
    min: Point;
    max: Point;
    amount: number;
    index: number;
    name?: string;
    /** Of an edit or link: its place in the text's own list, or else its side file and line. */
    entry?: number;
    source?: string;
}

export interface Bake {
    /** The hashes by which the results are fetched. */
    world: string;
    catalog?: string;
    notes: BakeNote[];
    regions: number;
    rasterised: number;
    milliseconds: number;
    /** The items of the side files that the text names. */
    included?: Record<string, unknown[]>;
}

export class Source {
    /** As it is on disk. It is set anew also when only a file that it names has changed. */
    readonly file = signal<SourceFile | undefined>(undefined);
    /** The latest bake that succeeded, and its world. */
    readonly baked = signal<Bake | undefined>(undefined);
    readonly level = signal<Level | undefined>(undefined);
    /** Its pieces, if the file is a catalog. */
    readonly catalog = signal<Catalog | undefined>(undefined);
    /** Why the latest bake failed. */
    readonly fault = signal<string | undefined>(undefined);
    readonly isBaking = signal(false);
    readonly line: Line;
    private draft?: string;
    private isStale = false;
    private baking = Promise.resolve();

    constructor(token: string) {
        this.line = new Line(token, (event) => {
            if (event.event !== "file") return;
            this.file.value = event as unknown as SourceFile;
            if (!this.isRead) void this.bake(this.draft);
        });
    }

    /** The file is not baked: its mode reads it. */
    get isRead(): boolean {
        return this.file.value?.kind === "volume" || this.file.value?.kind === "planet";
    }

    /**
     * Shows a draft from now on, or without one the file as it is on disk. It is baked again whenever a file changes.
     * Only the latest of the drafts that come during a bake is baked next. It settles when none is left, and never
     * fails: see `fault`.
     */
    bake(draft?: string): Promise<void> {
        this.draft = draft;
        this.isStale = true;
        if (!this.isBaking.peek()) {
            this.isBaking.value = true;
            this.baking = this.baking.then(() => this.catchUp());
        }
        return this.baking;
    }

    /** Gives the new stamp, and leaves `file` as it is. Fails with the code "changed" if the file's is another by now. */
    async save(text: string, stamp: string): Promise<string> {
        return (await this.line.request<{stamp: string}>({op: "save", text, stamp})).stamp;
    }

    private async catchUp(): Promise<void> {
        while (this.isStale) {
            this.isStale = false;
            try {
                await this.load(await this.line.request<Bake>({op: "bake", text: this.draft}));
            } catch (error) {
                // The file's event after connecting again makes up for a bake that was lost.
                const isOffline = error instanceof RequestError && error.code === "offline";
                if (!isOffline) this.fault.value = error instanceof Error ? error.message : String(error);
            }
        }
        this.isBaking.value = false;
    }

    private async load(bake: Bake): Promise<void> {
        const old = this.level.peek();
        const isSame = old && bake.world === this.baked.peek()?.world;
        const level = isSame ? old : Level.open(await this.line.download("world", bake.world));
        const oldCatalog = this.catalog.peek();
        const catalog = await this.loadCatalog(bake, level).catch((error: unknown) => {
            if (!isSame) level.dispose();
            throw error;
        });
        batch(() => {
            this.catalog.value = catalog;
            this.level.value = level;
            this.baked.value = bake;
            this.fault.value = undefined;
        });
        if (!isSame) old?.dispose();
        if (catalog !== oldCatalog) oldCatalog?.dispose();
    }

    private async loadCatalog(bake: Bake, grid: Level): Promise<Catalog | undefined> {
        if (!bake.catalog) return undefined;
        if (grid === this.level.peek() && bake.catalog === this.baked.peek()?.catalog) return this.catalog.peek();
        return Catalog.load(grid.world.peek(), await this.line.download("catalog", bake.catalog));
    }
}
