/** A stretch of one list, `from` up to `to`, that gives way to the stretch `start` up to `end` of another. */
export interface Hunk {
    from: number;
    to: number;
    start: number;
    end: number;
}

/** The longest run of the pairs, in their order, whose first halves rise. */
function longestRising(pairs: [number, number][]): [number, number][] {
    const tails: number[] = [];
    const previous = pairs.map(([place], index) => {
        let [low, high] = [0, tails.length];
        while (low < high) {
            const middle = (low + high) >> 1;
            if (pairs[tails[middle]][0] < place) low = middle + 1;
            else high = middle;
        }
        tails[low] = index;
        return low ? tails[low - 1] : -1;
    });
    const run = [];
    for (let index = tails.at(-1) ?? -1; index >= 0; index = previous[index]) run.push(pairs[index]);
    return run.reverse();
}

/** Where two lists differ, in order. Between their common ends, the nth copy of an item is taken for the nth. */
export function findHunks(before: string[], after: string[]): Hunk[] {
    let [head, to, end] = [0, before.length, after.length];
    while (head < to && head < end && before[head] === after[head]) head++;
    while (to > head && end > head && before[to - 1] === after[end - 1]) [to, end] = [to - 1, end - 1];

    const places = new Map<string, number[]>();
    for (let index = to - 1; index >= head; index--) {
        if (!places.has(before[index])) places.set(before[index], []);
        places.get(before[index])!.push(index);
    }
    const pairs: [number, number][] = [];
    for (let index = head; index < end; index++) {
        const place = places.get(after[index])?.pop();
        if (place !== undefined) pairs.push([place, index]);
    }

    const hunks: Hunk[] = [];
    let [from, start] = [head, head];
    for (const [place, index] of [...longestRising(pairs), [to, end]]) {
        if (place > from || index > start) hunks.push({from, to: place, start, end: index});
        [from, start] = [place + 1, index + 1];
    }
    return hunks;
}
