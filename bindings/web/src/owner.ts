/** Owns memory in the module, which no garbage collector frees: call `dispose()`. Any use after that throws. */
export abstract class Owner {
    #address: number;
    readonly #destroy: (address: number) => void;

    /** @internal What the C object points at without holding it. It is of no use once one of them is disposed. */
    borrowed: Owner[] = [];

    protected constructor(
        private readonly noun: string,
        address: number,
        destroy: (address: number) => void,
    ) {
        this.#address = address;
        this.#destroy = destroy;
    }

    get isDisposed(): boolean {
        return this.#address === 0;
    }

    /** A second call does nothing. */
    dispose(): void {
        const address = this.#address;
        this.#address = 0;
        if (address) this.#destroy(address);
    }

    /** @internal For a call that does not touch what is borrowed. */
    get ownAddress(): number {
        if (this.#address === 0) throw new Error(`the ${this.noun} has been disposed`);
        return this.#address;
    }

    /** @internal */
    get address(): number {
        for (const other of this.borrowed) void other.ownAddress;
        return this.ownAddress;
    }
}
