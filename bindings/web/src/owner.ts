/** What each owner's address leads to, by its name in C. Several may hold one world. */
const owned = new Map<number, {kind: string; owners: number}>();

/** @internal Plain JavaScript may give one kind of owner for another, which C would take on trust. */
export function expectOwner(address: number, kind: string): number {
    const given = typeof address === "number" ? (owned.get(address)?.kind ?? kind) : undefined;
    if (given === kind) return address;
    const className = (name: string) => name.replace(/^./, (letter) => letter.toUpperCase());
    throw new TypeError(`expected ${className(kind)}${given ? `, not ${className(given)}` : ""}`);
}

/** Owns memory in the module, which no garbage collector frees: call `dispose()`. Any use after that throws. */
export abstract class Owner {
    #address: number;
    readonly #destroy: (address: number) => void;

    /** @internal What the C object points at without holding it. It is of no use once one of them is disposed. */
    borrowed: Owner[] = [];

    /** @internal Each is called before it is destroyed, for what must let go of it first. */
    readonly farewells = new Set<() => void>();

    protected constructor(
        private readonly kind: string,
        address: number,
        destroy: (address: number) => void,
    ) {
        this.#address = address;
        this.#destroy = destroy;
        owned.set(address, {kind, owners: (owned.get(address)?.owners ?? 0) + 1});
    }

    get isDisposed(): boolean {
        return this.#address === 0;
    }

    /** A second call does nothing. */
    dispose(): void {
        for (const farewell of this.farewells) farewell();
        this.farewells.clear();
        const address = this.#address;
        this.#address = 0;
        if (!address) return;
        if (--owned.get(address)!.owners === 0) owned.delete(address);
        this.#destroy(address);
    }

    /** @internal It is disposed with `other`, and before that. */
    protected dependOn(other: Owner): void {
        const farewell = (): void => this.dispose();
        other.farewells.add(farewell);
        this.farewells.add(() => other.farewells.delete(farewell));
    }

    /** @internal For a call that does not touch what is borrowed. */
    get ownAddress(): number {
        if (this.#address === 0)
            throw new Error(`the ${this.kind} ${this.kind.endsWith("s") ? "have" : "has"} been disposed`);
        return this.#address;
    }

    /** @internal */
    get address(): number {
        for (const other of this.borrowed) void other.ownAddress;
        return this.ownAddress;
    }
}
