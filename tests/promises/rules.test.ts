// Which changes to a header count as breaks, and which as additions.
import assert from "node:assert/strict";
import {mkdtempSync, rmSync, writeFileSync} from "node:fs";
import {tmpdir} from "node:os";
import {join} from "node:path";
import {after, test} from "node:test";
import {declare, listDeclarations} from "./library";
import {compareLists, formatList, parseList} from "./list";

const HEADER = `#include <stdint.h>
typedef enum vxs_side { VXS_LEFT, VXS_RIGHT } vxs_side;
typedef struct vxs_plain { double a; uint32_t b; } vxs_plain;
typedef struct vxs_sized { uint32_t size; double c; uint32_t d; } vxs_sized;
typedef struct vxs_copied { uint32_t size, e; } vxs_copied;
typedef struct vxs_mixed { uint32_t size; double f; void *g; } vxs_mixed;
typedef void vxs_hook(void *user);
vxs_copied vxs_call(const vxs_sized *options, int32_t count);`;

const folder = mkdtempSync(join(tmpdir(), "voxspan-"));
after(() => rmSync(folder, {recursive: true}));

function listOf(text: string) {
    const path = join(folder, "header.h");
    writeFileSync(path, text);
    return listDeclarations(declare(8, path), declare(4, path));
}

const promised = parseList(formatList(listOf(HEADER)));
const change = (from: string, to: string) => compareLists(promised, listOf(HEADER.replace(from, to)));

test("a parameter's name is no promise", () => {
    assert.deepEqual(change("count", "total"), {breaks: [], additions: []});
});

test("new functions, values, structs and fields past the old size are additions", () => {
    const cases: [string, string, RegExp][] = [
        ["count);", "count); void vxs_more(void);", /function vxs_more/],
        ["VXS_RIGHT", "VXS_RIGHT, VXS_UP", /VXS_UP: 2/],
        ["count);", "count); typedef struct vxs_more { double h; } vxs_more;", /field vxs_more.h/],
        ["uint32_t d;", "uint32_t d; double h;", /field vxs_sized.h: 24\/24/],
    ];
    for (const [from, to, words] of cases) {
        const {breaks, additions} = change(from, to);
        assert.deepEqual(breaks, []);
        assert.match(additions.join("\n"), words);
    }
});

test("all else is a break, which names what changed", () => {
    const cases: [string, string, RegExp][] = [
        ["vxs_call", "vxs_ring", /function vxs_call is gone/],
        ["int32_t count", "int64_t count", /function vxs_call was/],
        ["void *user", "void *user, double more", /callback vxs_hook was/],
        ["VXS_LEFT", "VXS_UP, VXS_LEFT", /VXS_LEFT was "0", and is now "1"/],
        ["double c", "int64_t c", /field vxs_sized.c was/],
        ["uint32_t b;", "uint32_t b, h;", /field vxs_plain.h .* not even in its padding/],
        ["uint32_t d;", "uint32_t d, h;", /field vxs_sized.h .* begins at the old size/],
        ["uint32_t size; double c;", "uint32_t size, h; double c;", /field vxs_sized.h .* begins at the old size/],
        ["void *g;", "void *g, *h;", /field vxs_mixed.h .*"24\/20 /],
        ["size, e;", "size, e, h;", /struct vxs_copied .* by value/],
        ["count);", "count); vxs_sized vxs_more(void);", /struct vxs_sized .* no longer grow/],
    ];
    for (const [from, to, words] of cases) assert.match(change(from, to).breaks.join("\n"), words);
});

test("a binding may gain names anywhere and parameters at the end, and may lose neither", () => {
    const before = "names Query: move, ray\ncall Query.ray: from_, to\ncall Query.close";
    const judge = (from: string, to: string) => compareLists(parseList(before), parseList(before.replace(from, to)));
    const {breaks, additions} = judge(
        "move, ray\ncall Query.ray: from_, to",
        "column, move, ray\ncall Query.ray: from_, to, by",
    );
    assert.deepEqual([breaks, additions.length, judge("close", "close: now").breaks], [[], 2, []]);
    assert.match(judge("move", "walk").breaks[0], /has lost move/);
    assert.match(judge("from_, to", "from_, by, to").breaks[0], /go last/);
    assert.match(judge(", to", "").breaks[0], /go last/);
});
