// The pages name only what exists, leave out no command, option, request or header, and agree with each other.
import assert from "node:assert/strict";
import {execFileSync} from "node:child_process";
import {existsSync} from "node:fs";
import {dirname, join} from "node:path";
import {test} from "node:test";
import {helps} from "./helps";
import {type Page, list, makeFolder, manual, matches, pages, program, read, readPage} from "./pages";

const headers = [...list("include/voxspan", ".h"), ...list("include/voxspan/host", ".h")];
const [english, chinese] = [readPage("README.md"), readPage("README.zh-CN.md")];

const targetsOf = (page: Page): string[] => matches(page.prose.replace(/`[^`]*`/g, ""), /\]\(([^)]*)\)/g);

function linksOf(page: Page): {path: string; anchor?: string}[] {
    return targetsOf(page)
        .filter((target) => !/^https?:/.test(target))
        .map((target) => target.split("#"))
        .map(([path, anchor]) => ({path: path ? join(dirname(page.path), path) : page.path, anchor}));
}

/** As GitHub makes them. */
function anchorsOf(path: string): string[] {
    return matches(readPage(path).prose, /^#+ (.*)/gm).map((heading) =>
        heading
            .toLowerCase()
            .replace(/[^\p{L}\p{N} _-]/gu, "")
            .replaceAll(" ", "-"),
    );
}

/** Lists every fault at once. */
function assertNone(among: Page[], faultsOf: (page: Page) => string[]): void {
    assert.deepEqual(
        among.flatMap((page) => faultsOf(page).map((fault) => `${page.path}: ${fault}`)),
        [],
    );
}

test("each link leads to a file, and to a heading in it", () => {
    assertNone(pages, (page) =>
        linksOf(page)
            .filter(({path, anchor}) => !existsSync(path) || (anchor && !anchorsOf(path).includes(anchor)))
            .map(({path, anchor}) => (anchor ? `${path}#${anchor}` : path)),
    );
});

test("the contents list every page, the map every header, and some page each picture", () => {
    const unlisted = (wanted: string[], among: Page[]): string[] => {
        const linked = among.flatMap(linksOf).map(({path}) => path);
        return wanted.filter((path) => !linked.includes(path));
    };
    assert.deepEqual(unlisted(list("docs", ".md"), [readPage("docs/README.md")]), ["docs/README.md"]);
    assert.deepEqual(unlisted(list("docs", ".png"), pages), []);
    assert.deepEqual(unlisted(headers, [readPage("docs/api.md")]).sort(), [
        "include/voxspan/host.h",
        "include/voxspan/voxspan.h",
    ]);
});

test("each page that a header names exists", () => {
    const named = headers.flatMap((path) => matches(read(path), /\b(docs\/[\w-]+\.md)/g));
    assert.ok(named.length > 0);
    assert.deepEqual(
        named.filter((path) => !existsSync(path)),
        [],
    );
});

test("each C name is in a header", () => {
    const names = (text: string): string[] => matches(text, /\b(vxsi?_\w+\*?)/gi);
    const code = headers.map((path) => read(path).replace(/\/\/.*/g, "")).join("");
    const known = [...names(code), "vxs_noun_verb"];
    const exists = (name: string): boolean =>
        known.some((each) => (name.endsWith("_*") ? each.startsWith(name.slice(0, -1)) : each === name));
    assertNone(manual, (page) => names(page.text).filter((name) => !exists(name)));
});

test("the manual and the help have the same commands and options", () => {
    const options = (text: string): string[] => matches(text, /(?<![\w-])(--[a-z][a-z-]*)/g);
    const known = helps.flatMap(({text}) => options(text));
    const told = manual.flatMap(({prose}) => options(prose));
    assert.deepEqual([...new Set(known.filter((option) => !told.includes(option)))], []);
    const reference = ["cli", "server", "fracture", "first-bake", "scenes", "importing", "streaming", "studio"];
    const ofTheLoadRun = /^## The load run[^]*/m;
    assertNone(
        manual.filter(({name}) => reference.includes(name)),
        ({prose}) => options(prose.replace(ofTheLoadRun, "")).filter((option) => !known.includes(option)),
    );
    const commands = matches(read("docs/cli.md"), /^\| \[?`([a-z]+)[ `]/gm);
    assert.deepEqual(
        helps.flatMap(({command}) => command.slice(0, 1)).filter((name) => !commands.includes(name)),
        [],
    );
});

test("the manual and the help have every request, and the manual every key", () => {
    const world = join(makeFolder(), "spot.vxs");
    execFileSync(program, ["planet", "bake", "--size", "8", "-o", world]);
    const refusals = (requests: object[]): string[][] =>
        execFileSync(program, ["query", world], {input: requests.map((each) => JSON.stringify(each)).join("\n")})
            .toString()
            .trim()
            .split("\n")
            .map((line) => /(?:one of|keys are) ([a-z_, ]+)/.exec(line)?.[1].split(", ") ?? assert.fail(line));
    const [ops] = refusals([{}]);
    const keys = refusals(ops.map((op) => ({op, nonsense: 1}))).flat();
    const page = read("docs/cli.md").split("\n## query")[1];
    const help = helps.find(({command}) => command[0] === "query")?.text ?? "";
    assert.deepEqual(
        [...ops, ...keys].filter((word) => !page.includes(`\`${word}\``) && !page.includes(`\`${word}:`)),
        [],
    );
    assert.deepEqual(
        ops.filter((op) => !new RegExp(`^  (\\w+, )?${op}\\b`, "m").test(help)),
        [],
    );
});

/** Of a README's table of speeds: ours, the unit, the peer's figure, its name and the ratio. */
function speedsOf(page: Page): string[][] {
    const row = /^\| [^|]+ \| ([\d.]+) (\S+) \| ([\d.]+) \2 \| (\S+) \| ([\d.]+)× \|$/gm;
    const rows = [...page.prose.matchAll(row)].map((match) => match.slice(1));
    assert.equal(rows.length, page.prose.split("× |").length - 1);
    return rows;
}

test("the README's figures are those of the page on performance", () => {
    const results = read("docs/performance.md");
    assert.ok(speedsOf(english).length > 0);
    for (const [ours, unit, peer, , ratio] of speedsOf(english)) {
        const after = results.split(`\` | ${ours} | ${peer} | ${unit.replace("µ", "u")} | `)[1];
        assert.ok(Math.abs(parseFloat(after) - Number(ratio)) < 0.051, `${ours} ${unit} against ${peer}`);
    }
    const comparison = read("docs/detour.md").split("\n## ")[1];
    const rows = matches(comparison, /`([a-z.]+)`/g);
    assert.deepEqual(
        rows.filter((row) => !results.includes(`| \`${row}\` |`)),
        [],
    );
});

test("the Chinese README has the same code, figures, links and outline", () => {
    const essence = (page: Page): object => ({
        code: page.blocks.map(({language, text}) => language + text.replace(/ +(#|\/\/) .*/g, "")),
        speeds: speedsOf(page),
        numbers: matches(page.prose, /(\d+(?:\.\d+)?)/g).sort(),
        links: targetsOf(page).filter((target) => !target.startsWith("README")),
        outline: matches(page.prose, /^(#+|[-|])/gm),
    });
    assert.deepEqual(essence(chinese), essence(english));
});

test("the README's C is a part of the example that it names", () => {
    const [{text}] = english.blocks.filter(({language}) => language === "c");
    assert.ok(read("examples/path.c").includes(text.replace(/^(?=.)/gm, "    ")));
});
