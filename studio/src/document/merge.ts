import {findHunks, type Hunk} from "./align";
import type {JsonText} from "./json_text";
import {fingerprint, isObject, type Json, type Path} from "./values";

/** Where one value lies in each of the three texts. */
type Places = Record<"base" | "mine" | "theirs", Path>;

const within = (places: Places, base: string | number, mine = base, theirs = base): Places => ({
    base: [...places.base, base],
    mine: [...places.mine, mine],
    theirs: [...places.theirs, theirs],
});

/** Where as many items come as go, each stands alone. */
function itemHunks(before: Json[], after: Json[]): Hunk[] {
    return findHunks(before.map(fingerprint), after.map(fingerprint)).flatMap((hunk) => {
        if (hunk.to - hunk.from !== hunk.end - hunk.start) return [hunk];
        return Array.from({length: hunk.to - hunk.from}, (_, step) => {
            const [from, start] = [hunk.from + step, hunk.start + step];
            return {from, to: from + 1, start, end: start + 1};
        });
    });
}

const isSingle = (hunk: Hunk) => hunk.to - hunk.from === 1 && hunk.end - hunk.start === 1;

/** The numbers of a point, or the corners of a shape, mean nothing alone. */
const holdsItems = (list: Json | undefined, path: Path): list is Json[] =>
    Array.isArray(list) && (path.length === 1 || list.every((item) => isObject(item) || typeof item === "string"));

class Merger {
    constructor(
        private readonly base: JsonText,
        private readonly mine: JsonText,
        public result: JsonText,
    ) {}

    /** False if both sides changed it. */
    value(at: Places): boolean {
        const [base, mine, theirs] = [this.base.get(at.base), this.mine.get(at.mine), this.result.get(at.theirs)];
        const [basePrint, minePrint, theirPrint] = [base, mine, theirs].map(fingerprint);
        if (minePrint === basePrint || minePrint === theirPrint) return true;
        if (isObject(base) && isObject(mine) && isObject(theirs))
            return Object.keys({...base, ...mine}).every((key) => this.value(within(at, key)));
        const old = base === undefined ? [] : base;
        if (holdsItems(old, at.base) && holdsItems(mine, at.base) && holdsItems(theirs, at.base))
            return this.list(at, old, mine, theirs);
        if (theirPrint === basePrint) this.result = this.result.set(at.theirs, this.mine.quote(at.mine));
        return theirPrint === basePrint;
    }

    /** From the end, so that the places still to come stay true. Where both add, theirs come first. */
    private list(at: Places, base: Json[], mine: Json[], theirs: Json[]): boolean {
        const others = itemHunks(base, theirs);
        return itemHunks(base, mine)
            .reverse()
            .every((hunk) => {
                const added = mine.slice(hunk.start, hunk.end);
                const twin = others.find((other) => other.from === hunk.from && other.to === hunk.to);
                if (twin && fingerprint(theirs.slice(twin.start, twin.end)) === fingerprint(added)) return true;
                if (others.some((other) => other.from < hunk.to && hunk.from < other.to && !isSingle(other)))
                    return false;
                const before = others.filter((other) => other.to <= hunk.from).at(-1);
                const place = hunk.from + (before ? before.end - before.to : 0);
                if (isSingle(hunk)) return this.value(within(at, hunk.from, hunk.start, place));
                if (others.some((other) => other.from < hunk.to && hunk.from < other.to)) return false;
                const items = added.map((_, step) => this.mine.quote([...at.mine, hunk.start + step])!);
                this.result = this.result.splice(at.theirs, place, hunk.to - hunk.from, items);
                return true;
            });
    }
}

/** `theirs`, with what `mine` changed since `base`. Undefined if both changed one thing, or any is no JSON. */
export function merge(base: JsonText, mine: JsonText, theirs: JsonText): JsonText | undefined {
    if (![base, mine, theirs].every((text) => isObject(text.value))) return undefined;
    const merger = new Merger(base, mine, theirs);
    return merger.value({base: [], mine: [], theirs: []}) ? merger.result : undefined;
}
