// A small level, opened in the Edit mode: a floor of 16 m, a balcony 3 m over one corner, and a wall.
import {readFileSync} from "node:fs";
import {join} from "node:path";
import type {TestContext} from "node:test";
import type {Page} from "playwright-core";
import {button, look, openPage, settle, until, type PageOptions} from "../support/browser";
import {bake, makeFolder, query, start} from "../support/program";

export type Point = [number, number, number];

export const floorMesh = (height = 0) =>
    [
        [-8, -8],
        [-8, 8],
        [8, 8],
        [8, -8],
    ]
        .map(([x, z]) => `v ${x} ${height} ${z}\n`)
        .join("") + "f 1 2 3 4\n";

/** As someone wrote it by hand, on Windows. */
export const YARD = `{
\t"note": "Mind the gap.",
\t"cell": 0.250, "region": 32,
\t"meshes": [{"file": "floor.obj", "material": "grass", "solid_below": true}],
\t"base": -2.0,
\t"edits": [
\t\t{"name": "balcony", "op": "add", "material": "wood", "min": [-7, 2.8, -7], "max": [-2, 3.0, -3]},
\t\t{"name": "wall",    "op": "add", "material": "stone", "min": [1, 0, -7], "max": [7, 3e0, -6.5]}
\t]
}
`.replaceAll("\n", "\r\n");

export const field = (page: Page, name: string) => page.getByLabel(name, {exact: true});

export async function type(page: Page, name: string, text: string): Promise<void> {
    await field(page, name).fill(text);
    await field(page, name).press("Enter");
}

export async function enterEdit(page: Page): Promise<void> {
    await settle(page);
    await page.evaluate(() => {
        const messages = document.querySelector(".messages")!;
        const note = () => (window.said = `${window.said ?? ""}\n${messages.textContent}`);
        new MutationObserver(note).observe(messages, {subtree: true, childList: true, characterData: true});
    });
    await button(page, "Edit").click();
}

/** Waits until the page has said so. A toast may be gone by the time that a slow machine looks for it. */
export const hear = (page: Page, pattern: RegExp) =>
    until(page, (source) => new RegExp(source).test(window.said ?? ""), pattern.source);

export const useTool = (page: Page, name: string) =>
    page.getByRole("navigation", {name: "Tools"}).getByRole("button", {name, exact: true}).click();

export const isUnsaved = (page: Page) => page.evaluate(() => window.studio.modes!.some((mode) => mode.isUnsaved?.()));

export async function save(page: Page): Promise<void> {
    await button(page, "Save").click();
    await until(page, () => !window.studio.modes!.some((mode) => mode.isUnsaved?.()));
}

/** It opens the first of `files`, beside which lies floor.obj. */
export async function openYard(
    test: TestContext,
    files: Record<string, string | object> = {"yard.json": YARD},
    options?: PageOptions,
) {
    const folder = makeFolder(test, {"floor.obj": floorMesh(), ...files});
    const path = join(folder, Object.keys(files)[0]);
    const studio = await start(test, ["studio", path]);
    const page = await openPage(test, studio.address, options);
    await enterEdit(page);
    await look(page, [0, 0, 0], {distance: options?.screen === "phone" ? 52 : 30, yaw: 0, pitch: 0.75});
    const read = () => readFileSync(path, "utf8");
    /** What `voxspan query` says of the file as it is on disk. */
    const ask = (op: string, points: Point[]) =>
        query(
            bake(path),
            points.map((at) => ({op, at})),
        );
    return {
        folder,
        path,
        studio,
        page,
        read,
        ask,
        scene: () => JSON.parse(read()),
        zonesAt: (...points: Point[]): string[] => ask("floor", points).map((floor) => floor.zones.join()),
        /** The bottoms and tops of the spans of each column. */
        spansAt: (...points: Point[]): number[][] =>
            ask("column", points).map(({spans}) =>
                spans.flatMap(({bottom, top}: Record<string, number>) => [bottom, top]),
            ),
    };
}
