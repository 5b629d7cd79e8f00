export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = {[key: string]: Json};

/** The way from the top of a file to one value: `["zones", 2, "name"]`. */
export type Path = readonly (string | number)[];

/** JSON that is written letter for letter, so that `1.0` or a 64-bit number survives a copy. */
export class Verbatim {
    readonly value: Json;

    /** Throws a SyntaxError unless `text` is JSON. */
    constructor(readonly text: string) {
        this.value = JSON.parse(text);
    }
}

/** What can be written. A key whose value is undefined is left out. */
export type Writable =
    null | boolean | number | string | Verbatim | readonly Writable[] | {readonly [key: string]: Writable | undefined};

export function isList(value: unknown): value is readonly Writable[] {
    return Array.isArray(value);
}

export function isObject(value: unknown): value is JsonObject {
    return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Verbatim);
}

export function entriesOf(object: object): [string, Writable][] {
    return Object.entries(object).filter(([, value]) => value !== undefined);
}

/** Equal for equal values, however they are spelt and their keys ordered. */
export function fingerprint(value: Writable | undefined): string {
    if (value instanceof Verbatim) return fingerprint(value.value);
    if (isList(value)) return `[${value.map(fingerprint)}]`;
    if (!isObject(value)) return JSON.stringify(value) ?? "";
    return `{${entriesOf(value)
        .map(([key, member]) => JSON.stringify(key) + fingerprint(member))
        .sort()}}`;
}

/** Drops the noise of arithmetic: 3 × 0.1 is 0.3. */
export function tidy(number: number): number {
    return Number(Number(number.toFixed(9)).toPrecision(13)) + 0;
}

/** One line, with a space after each comma and colon. */
export function spell(value: Writable): string {
    if (value instanceof Verbatim) return value.text;
    if (isList(value)) return `[${value.map(spell).join(", ")}]`;
    if (isObject(value)) return `{${entriesOf(value).map(spellEntry).join(", ")}}`;
    if (typeof value !== "number") return JSON.stringify(value);
    if (!Number.isFinite(value)) throw new RangeError(`JSON has no ${value}`);
    return String(Number.isInteger(value) ? value : tidy(value));
}

function spellEntry([key, value]: [string, Writable]): string {
    return `${JSON.stringify(key)}: ${spell(value)}`;
}
