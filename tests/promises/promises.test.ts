// All that a release promised still holds, and all that is new has been listed.
import assert from "node:assert/strict";
import {execFileSync} from "node:child_process";
import {join} from "node:path";
import {test} from "node:test";
import {declare, listExports} from "./library";
import {compareLists, readList} from "./list";
import {LIBRARIES, LISTS} from "./today";

const indent = (lines: string[]) => lines.map((line) => `\n  ${line}`).join("");

for (const [path, make] of Object.entries(LISTS))
    test(`${path} holds`, async () => {
        const {breaks, additions} = compareLists(readList(path), await make());
        assert.ok(!breaks.length, `This breaks what users rely on. Keep the old beside the new:${indent(breaks)}`);
        assert.ok(
            !additions.length,
            "Nothing is broken. If these are meant to last for ever, run `node --import tsx tests/promises/renew.ts`:" +
                indent(additions),
        );
    });

test("each request has a reply on the list", () => {
    const replies = [...readList("tests/promises/replies.txt").keys()];
    for (const name of readList("tests/promises/program.txt").keys()) {
        const [, server, op] = /^(server )?request (\w+) op$/.exec(name) ?? [];
        const start = `${server ? "/ws " : ""}reply ${op}.`;
        assert.ok(!op || replies.some((reply) => reply.startsWith(start)), `Give ${op} a sample in replies.ts`);
    }
});

test("each library exports what its headers declare, and nothing else", () => {
    const core = declare(8, "include/voxspan/voxspan.h").functions.map(({name}) => name);
    const host = declare(8).functions.flatMap(({name}) => (core.includes(name) ? [] : [name]));
    assert.deepEqual(listExports(join(LIBRARIES, "libvoxspan.so")), core.sort());
    assert.deepEqual(listExports(join(LIBRARIES, "libvoxspan-host.so")), host.sort());
});

// The list's layouts are worked out from the fields' types, which misses a pragma or an attribute.
const TARGETS = {"x86_64-linux-gnu": 0, "aarch64-linux-gnu": 0, "x86_64-w64-mingw32": 0, "wasm32-wasi": 1};
for (const [target, column] of Object.entries(TARGETS))
    test(`structs are laid out as listed on ${target}`, () => {
        const lines = ["#include <voxspan/host.h>"];
        for (const [name, value] of readList("tests/promises/library.txt")) {
            const [kind, struct, field] = name.split(/[ .]/);
            const bytes = value.split(/[ /]/)[column];
            const size = `sizeof(${struct}) ${value.endsWith("may grow") ? ">=" : "=="} ${bytes}`;
            if (kind === "struct") lines.push(`_Static_assert(${size}, "");`);
            if (kind === "field") lines.push(`_Static_assert(offsetof(${struct}, ${field}) == ${bytes}, "");`);
        }
        assert.ok(lines.length > 1);
        const words = [
            `--target=${target}`,
            "-ffreestanding",
            "-nostdlibinc",
            "-Iinclude",
            "-fsyntax-only",
            "-xc",
            "-",
        ];
        execFileSync("clang", words, {input: lines.join("\n"), stdio: "pipe"});
    });
