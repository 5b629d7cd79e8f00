/** Unsaved work, and the file's text that it began from. */
export interface Shelved {
    base: string;
    text: string;
}

type Store = Pick<Storage, "getItem" | "setItem" | "removeItem">;

const VERSION = 1;

/** Keeps a draft in the browser's stores, so that it outlives the page. A store that is shut or full is passed over. */
export class Shelf {
    private readonly key: string;
    private written: string | undefined;

    /** The first of `stores` that has a draft is believed. They are functions, as even naming a store may throw. */
    constructor(
        name: string,
        private readonly stores: (() => Store)[] = [() => sessionStorage, () => localStorage],
    ) {
        this.key = `voxspan.draft.${name}`;
    }

    take(): Shelved | undefined {
        return this.each((store) => {
            const stored = store.getItem(this.key);
            const {version, base, text} = JSON.parse(stored!);
            if (version !== VERSION || typeof base !== "string" || typeof text !== "string") return undefined;
            this.written ??= stored!;
            return {base, text};
        }).find(Boolean);
    }

    /** False if no store would have it. */
    put(draft: Shelved): boolean {
        this.clear();
        const stored = (this.written = JSON.stringify({version: VERSION, ...draft}));
        return this.each((store) => (store.setItem(this.key, stored), true)).includes(true);
    }

    /** Leaves alone what another tab has put there. */
    clear(): void {
        this.each((store) => store.getItem(this.key) === this.written && store.removeItem(this.key));
    }

    private each<Result>(visit: (store: Store) => Result): (Result | undefined)[] {
        return this.stores.map((open) => {
            try {
                return visit(open());
            } catch {
                return undefined;
            }
        });
    }
}
