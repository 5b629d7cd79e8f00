import assert from "node:assert/strict";
import {test} from "node:test";
import {JsonText} from "../../src/document/json_text";
import {isObject, Verbatim, type Json, type Path} from "../../src/document/values";
import {pathsOf, Random} from "./random";

/** The one stretch in which two texts differ. */
function difference(before: string, after: string) {
    const most = Math.min(before.length, after.length);
    let [head, tail] = [0, 0];
    while (head < most && before[head] === after[head]) head++;
    while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
    return {gone: before.slice(head, before.length - tail), come: after.slice(head, after.length - tail)};
}

/** The plain way: a copy of the value, with one part of it changed. */
function changed(value: Json, path: Path, change: (part: Json) => Json): Json {
    if (!path.length) return change(value);
    const visit = (part: Json, key: string | number) => (key === path[0] ? changed(part, path.slice(1), change) : part);
    if (Array.isArray(value)) return value.map(visit);
    return Object.fromEntries(Object.entries(value!).map(([key, part]) => [key, visit(part, key)]));
}

function forFiles(check: (json: JsonText, random: Random, paths: Path[]) => void) {
    for (let seed = 1; seed <= 600; seed++) {
        const random = new Random(seed);
        const value = {...random.object(3), list: random.some(4, () => random.value(2))};
        check(new JsonText(random.write(value)), random, pathsOf(value));
    }
}

function assertLineEndsKept(before: string, after: string) {
    assert.doesNotMatch(after, before.includes("\r\n") ? /(?<!\r)\n/ : /\r/);
}

test("a value that is set reads back, and the text round it is untouched", () => {
    forFiles((json, random, paths) => {
        const [path, value] = [random.pick(paths), random.value(2)];
        const next = json.set(path, value);
        assert.deepEqual(
            next.value,
            changed(json.value!, path, () => value),
        );
        const marker = new Verbatim('"here"');
        assert.equal(next.set(path, marker).text, json.set(path, marker).text);
        assertLineEndsKept(json.text, next.text);
    });
});

test("setting a whole file rewrites only the number that differs", () => {
    forFiles((json, random, paths) => {
        assert.equal(json.set([], json.value!), json);
        const path = random.pick(paths.filter((each) => typeof json.get(each) === "number"));
        if (!path) return;
        const next = json.set(
            [],
            changed(json.value!, path, () => 12345),
        );
        assert.deepEqual(next.get(path), 12345);
        assert.match(difference(json.text, next.text).gone, /^[-\d.e]*$/);
    });
});

test("a new item or key is one insertion, and removing it gives the text back", () => {
    forFiles((json, random, paths) => {
        const path = random.pick(
            paths.filter((each) => Object.keys(json.get(each) ?? 0).length && typeof json.get(each) === "object"),
        );
        const [holder, value] = [json.get(path)!, random.value(2)];
        const step = Array.isArray(holder) ? holder.length : "new";
        const next = Array.isArray(holder) ? json.append(path, [value]) : json.set([...path, step], value);
        const expected = Array.isArray(holder) ? [...holder, value] : {...(holder as object), new: value};
        assert.deepEqual(
            next.value,
            changed(json.value!, path, () => expected),
        );
        assert.equal(difference(json.text, next.text).gone, "");
        assert.equal(next.remove([...path, step]).text, json.text);
        assertLineEndsKept(json.text, next.text);
    });
});

test("a removal is one deletion", () => {
    forFiles((json, random, paths) => {
        const path = random.pick(paths.slice(1));
        const next = json.remove(path);
        const without = (holder: Json) =>
            isObject(holder)
                ? Object.fromEntries(Object.entries(holder).filter(([key]) => key !== path.at(-1)))
                : (holder as Json[]).filter((_, index) => index !== path.at(-1));
        assert.deepEqual(next.value, changed(json.value!, path.slice(0, -1), without));
        assert.equal(difference(json.text, next.text).come, "");
    });
});

test("splicing agrees with an array's, and keeps the spelling of the other items", () => {
    forFiles((json, random) => {
        const spellings = (text: JsonText) =>
            (text.get(["list"]) as Json[]).map((_, index) => text.quote(["list", index])!.text);
        const expected = spellings(json);
        const [start, count, items] = [
            random.below(expected.length + 1),
            random.below(3),
            random.some(3, () => random.word()),
        ];
        expected.splice(start, count, ...items.map((item) => JSON.stringify(item)));
        assert.deepEqual(spellings(json.splice(["list"], start, count, items)), expected);
    });
});

test("new items get a line each, indented as the file is, with clean numbers", () => {
    const edit = {op: "add", min: [0.1 * 3, -0, 1e-12], max: [1100000.1 + 0.2, 2, 3], name: undefined};
    const line = '{"op": "add", "min": [0.3, 0, 0], "max": [1100000.3, 2, 3]}';
    const add = (text: string) => new JsonText(text).append(["edits"], [edit, edit]).text;
    assert.equal(add("{}"), `{\n  "edits": [\n    ${line},\n    ${line}\n  ]\n}`);
    assert.equal(
        add('{\r\n\t"cell": 0.50\r\n}\r\n'),
        `{\r\n\t"cell": 0.50,\r\n\t"edits": [\r\n\t\t${line},\r\n\t\t${line}\r\n\t]\r\n}\r\n`,
    );
    assert.equal(add('{\n    "edits": []\n}'), `{\n    "edits": [\n        ${line},\n        ${line}\n    ]\n}`);
    assert.equal(
        add('{\n  "edits": [\n     "a"\n  ]\n}'),
        `{\n  "edits": [\n     "a",\n     ${line},\n     ${line}\n  ]\n}`,
    );
    assert.equal(add('{\n  "edits": ["a"]\n}'), `{\n  "edits": ["a",\n    ${line},\n    ${line}]\n}`);
    assert.equal(add('{"cell": 1}'), `{"cell": 1,\n  "edits": [\n    ${line},\n    ${line}\n  ]}`);
});

test("rows of numbers fill lines, and one more changes one line", () => {
    const cells = Array.from({length: 60}, (_, index) => [index, 0.25, index + 1, 8]);
    const json = new JsonText("{}").append(["zones"], [{name: "a", cells}]);
    const next = json.set(["zones", 0, "cells"], [...cells.slice(0, 30), [7, 7], ...cells.slice(30)]);
    const lines = json.text.split("\n");
    assert.ok(lines.length < 20 && lines.every((line) => line.length <= 120));
    assert.ok(next.text.split("\n").filter((line) => !lines.includes(line)).length <= 2);
});

test("keys are set on many items at once, and their other keys stay as they are spelt", () => {
    const json = new JsonText('[{"a":1.0, "b": 9007199254740993}, {"a": 1}, {"c": "\\u0041", "a": 1}]');
    const next = json.setKeys(
        [],
        [
            {index: 0, keys: {a: 2}},
            {index: 2, keys: {a: undefined, d: true}},
        ],
    );
    assert.equal(next.text, '[{"a":2, "b": 9007199254740993}, {"a": 1}, {"c": "\\u0041", "d": true}]');
});

test("a quoted value keeps digits that a double would lose", () => {
    const json = new JsonText('{"a": {"id": 9007199254740993, "share": 1.0}}');
    assert.match(json.set(["b"], json.quote(["a"])).text, /"b": {"id": 9007199254740993, "share": 1.0}/);
});

test("a change that cannot be made throws", () => {
    assert.equal(new JsonText('{"a": 1,}').value, undefined);
    assert.throws(() => new JsonText('{"a": 1,}').set(["a"], 2), /no JSON/);
    assert.throws(() => new JsonText('{"a": 1}').append(["a"], [2]), /a is no array/);
    assert.throws(() => new JsonText('{"a": []}').set(["a", 3, "b"], 2), /no a.3/);
    assert.throws(() => new JsonText("{}").set(["a"], NaN), /NaN/);
});
