import type {Json, JsonObject, Path} from "../../src/document/values";

/** Seeded numbers, and JSON as many different authors would write it. */
export class Random {
    constructor(private state: number) {}

    below(count: number): number {
        this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
        return Math.floor(((Math.imul(this.state ^ (this.state >>> 15), 0x2c1b3c6d) >>> 0) / 2 ** 32) * count);
    }

    pick<Item>(items: readonly Item[]): Item {
        return items[this.below(items.length)];
    }

    some<Item>(most: number, make: () => Item): Item[] {
        return Array.from({length: this.below(most + 1)}, make);
    }

    word(): string {
        return this.pick([
            "a",
            "name",
            "市场",
            'say "hi"',
            "a\\b",
            "]",
            "{,",
            "x\ny",
            "😀",
            "7",
            "toString",
            "__proto__",
        ]);
    }

    object(depth: number): JsonObject {
        return Object.fromEntries(this.some(4, () => [this.word(), this.value(depth - 1)]));
    }

    value(depth: number): Json {
        const kind = this.below(depth > 0 ? 8 : 4);
        if (kind < 2) return (this.below(41) - 20) / 4;
        if (kind < 4) return this.pick([this.word(), this.word(), true, false, null]);
        if (kind === 4) return this.some(14, () => [this.below(900), this.below(9) / 8]);
        return kind === 5 ? this.some(5, () => this.value(depth - 1)) : this.object(depth);
    }

    /** With odd spaces, line ends and spellings. */
    write(value: Json): string {
        const [end, step] = [this.pick(["\n", "\r\n"]), this.pick(["  ", "\t", "    "])];
        const spell = (part: Json, indent: string): string => {
            if (typeof part === "number") return this.pick([`${part}`, part.toFixed(3), `${part * 100}e-2`]);
            if (typeof part === "string") return JSON.stringify(part).replace("市", this.pick(["市", "\\u5e02"]));
            if (typeof part !== "object" || !part) return `${part}`;
            const members = Array.isArray(part)
                ? part.map((item) => spell(item, indent + step))
                : Object.keys(part).map(
                      (key) => spell(key, "") + this.pick([":", ": ", " : "]) + spell(part[key], indent + step),
                  );
            const gap = this.pick(["", " ", end + indent + step]);
            const body = members.map((member) => (this.below(9) ? gap : end + gap) + member).join(",");
            const last = gap.length > 1 ? end + indent : gap;
            return Array.isArray(part) ? `[${body}${last}]` : `{${body}${last}}`;
        };
        return this.pick(["", "", "\uFEFF"]) + spell(value, "") + this.pick(["", end]);
    }
}

/** Every path in a value, its own first. */
export function pathsOf(value: Json, path: Path = []): Path[] {
    if (typeof value !== "object" || !value) return [path];
    const inner = Object.entries(value).flatMap(([key, part]) =>
        pathsOf(part, [...path, Array.isArray(value) ? +key : key]),
    );
    return [path, ...inner];
}
