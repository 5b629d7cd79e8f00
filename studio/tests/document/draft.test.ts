import assert from "node:assert/strict";
import {test} from "node:test";
import {Draft} from "../../src/document/draft";
import {History} from "../../src/document/history";
import {JsonText} from "../../src/document/json_text";
import {merge} from "../../src/document/merge";
import {Shelf} from "../../src/document/shelf";
import {Random} from "./random";

const START = '{"zones": [{"name": "a"}]}';

/** A file and a browser's store, which outlive the drafts that are opened on them. */
class Bench {
    file = {text: START, stamp: "0"};
    failure?: Error;
    room = Infinity;
    readonly stored = new Map<string, string>();

    write(text: string) {
        return (this.file = {text, stamp: `${+this.file.stamp + 1}`});
    }

    open(): Draft {
        const store = {
            getItem: (key: string) => this.stored.get(key) ?? null,
            setItem: (key: string, text: string) => {
                if (text.length > this.room) throw new Error("the store is full");
                this.stored.set(key, text);
            },
            removeItem: (key: string) => void this.stored.delete(key),
        };
        const save = async (text: string, stamp: string) => {
            if (this.failure || stamp !== this.file.stamp) throw this.failure ?? new Error("changed");
            return this.write(text).stamp;
        };
        return new Draft(this.file, save, new Shelf("scene.json", [() => store]));
    }
}

const addZone = (draft: Draft, name: string) => draft.change((json) => json.append(["zones"], [{name}]));
const zonesOf = (text: string) => JSON.parse(text).zones.map((zone: {name: string}) => zone.name);

test("undo, redo and saving agree with a list of texts", async () => {
    for (let seed = 1; seed <= 50; seed++) {
        const [random, bench] = [new Random(seed), new Bench()];
        const [draft, texts] = [bench.open(), [START]];
        for (let step = 0, at = 0; step < 60; step++) {
            const action = random.below(6);
            if (action < 2) {
                addZone(draft, `${step}`);
                texts.splice(++at, Infinity, draft.text);
            } else if (action < 4) {
                draft.undo();
                at = Math.max(at - 1, 0);
            } else if (action < 5) {
                draft.redo();
                at = Math.min(at + 1, texts.length - 1);
            } else assert.ok(await draft.save());
            assert.equal(draft.text, texts[at]);
            assert.deepEqual([draft.canUndo.value, draft.canRedo.value], [at > 0, at < texts.length - 1]);
            assert.equal(draft.isDirty.value, texts[at] !== bench.file.text);
            assert.equal(bench.stored.size, +draft.isDirty.value);
        }
    }
});

test("through saves, failures, reloads and others' changes, merging loses nobody's work", async () => {
    for (let seed = 1; seed <= 100; seed++) {
        const [random, bench, names] = [new Random(seed), new Bench(), ["a"]];
        let draft = bench.open();
        for (let step = 0; step < 30; step++) {
            const action = random.below(6);
            bench.failure = random.below(4) ? undefined : new Error("the disk is full");
            if (action < 2) names.push(`${step}`);
            if (action === 0) addZone(draft, `${step}`);
            if (action === 1) bench.write(new JsonText(bench.file.text).append(["zones"], [{name: `${step}`}]).text);
            if (action === 2) draft.receive(bench.file);
            if (action === 3) await draft.save().catch(() => {});
            if (action === 4) draft = bench.open();
            if (action === 5) draft.choose("merged");
        }
        bench.failure = undefined;
        draft.receive(bench.file);
        draft.choose("merged");
        assert.ok(await draft.save());
        assert.deepEqual(zonesOf(bench.file.text).sort(), names.sort());
    }
});

test("a change on disk reloads a clean draft, and waits for a choice otherwise", async () => {
    const bench = new Bench();
    const draft = bench.open();
    assert.ok(draft.receive(bench.write('{"zones": []}')));
    assert.deepEqual([draft.text, draft.isDirty.value, draft.canUndo.value], ['{"zones": []}', false, false]);

    addZone(draft, "mine");
    const mine = draft.text;
    assert.ok(!draft.receive(bench.write(START)));
    assert.deepEqual([draft.text, await draft.save(), bench.file.text], [mine, false, START]);
    draft.choose("theirs");
    assert.deepEqual([draft.text, draft.isDirty.value], [START, false]);
    draft.undo();
    assert.deepEqual([draft.text, draft.isDirty.value], [mine, true]);

    draft.receive(bench.write("{broken"));
    assert.equal(draft.merged.value, undefined);
    draft.choose("mine");
    assert.deepEqual([await draft.save(), bench.file.text], [true, mine]);
});

test("work that goes on during a save stays unsaved, and the save's own echo is no rival", async () => {
    const bench = new Bench();
    const draft = bench.open();
    addZone(draft, "b");
    const saved = draft.save();
    addZone(draft, "c");
    draft.receive(bench.file);
    await saved;
    assert.deepEqual([draft.rival.value, draft.isDirty.value, zonesOf(bench.file.text)], [undefined, true, ["a", "b"]]);
});

test("a full or damaged store is told of or passed over", () => {
    const bench = new Bench();
    bench.stored.set("voxspan.draft.scene.json", "{");
    const draft = bench.open();
    assert.deepEqual([draft.text, draft.wasRestored], [START, false]);
    bench.room = 10;
    addZone(draft, "b");
    assert.equal(draft.isShelved.value, false);
});

test("a history forgets its oldest steps when it is over its budget", () => {
    const history = new History(100);
    for (let step = 1000; step < 1100; step++) history.push(new JsonText(`${step}`));
    while (history.canUndo.value) history.undo();
    assert.equal(history.json.value.text, "1074");
});

test("changes to different items merge, and changes to one value do not", () => {
    for (let seed = 1; seed <= 400; seed++) {
        const random = new Random(seed);
        const items = Array.from({length: 9}, (_, index) => ({name: `${index}`, at: [index, 0, 0]}));
        const base = new JsonText(random.write({spawns: items, cell: 1}));
        const change = (json: JsonText, index: number, how: number) =>
            [
                () => json.remove(["spawns", index]),
                () => json.set(["spawns", index, "at", 1], 5),
                () => json.splice(["spawns"], index, 0, [{name: `before ${index}`}, "side.jsonl"]),
            ][how]();
        const [low, high, first, second] = [random.below(4), 5 + random.below(4), random.below(3), random.below(3)];
        const sides = [change(base, low, first), change(base, high, second)];
        const expected = change(sides[1], low, first).value;
        assert.deepEqual(merge(base, sides[0], sides[1])?.value, expected);
        assert.deepEqual(merge(base, sides[1], sides[0])?.value, expected);

        const moved = change(base, low, 1);
        assert.equal(merge(base, moved, base.set(["spawns", low, "at", 0], 77)), undefined);
        assert.equal(merge(base, moved, base.remove(["spawns", low])), undefined);
        assert.equal(merge(base, base.remove(["spawns", low]), moved), undefined);
        assert.equal(merge(base, base.set(["cell"], 2), base.remove(["cell"])), undefined);
        assert.deepEqual(merge(base, moved, base.set(["spawns", low, "name"], "x"))?.get(["spawns", low]), {
            name: "x",
            at: [low, 5, 0],
        });
    }
});
