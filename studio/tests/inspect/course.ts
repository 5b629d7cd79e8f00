// A small level with one of everything, and ways to read the Inspect mode's page.
import assert from "node:assert/strict";
import {join} from "node:path";
import type {TestContext} from "node:test";
import type {Page} from "playwright-core";
import {look, openPage, settle, until, type PageOptions} from "../support/browser";
import {bake, makeFolder, start} from "../support/program";

export type Point = [number, number, number];

export const MARKUP = "<i>camp</i>";

const box = (op: string, min: Point, max: Point, more: object = {}) => ({op, min, max, ...more});

/** 24 by 16 m. A stream with stepped banks crosses it from x = 14 to 22. */
export const course = {
    meshes: [{file: "land.obj", material: "grass", solid_below: true}],
    base: -4,
    flags: {sand: 2},
    spawns: [{name: "gate", at: [8, 0, 15]}],
    points: {far: [23, 0, 8]},
    zones: [{name: MARKUP, cells: [[6, 9, 10, 12]]}],
    links: [
        {name: "ladder", from: [12, 0, 1], to: [12, 3, 3]},
        {name: "rope", from: [1, 0, 7], to: [1, 9, 7]},
    ],
    edits: [
        box("repaint", [6, -1, 6], [10, 1, 9], {material: "sand"}),
        box("add", [2, 0, 2], [5, 0.8, 5], {name: "plinth", material: "stone"}),
        box("add", [11, 0, 2], [13, 3, 5], {name: "tower", material: "brick"}),
        box("add", [1, 1.5, 11], [4, 1.75, 14], {name: "roof", material: "wood"}),
        box("add", [6, 0, 3], [9, 3, 3.5], {layer: "air_wall"}),
        ...[1, 2, 3, 4, 5, 6].map((step) => box("carve", [13.5 + step / 2, -0.4 * step, 0], [22.5 - step / 2, 1, 16])),
        box("add", [14, -2.4, 0], [22, 0, 16], {layer: "water", material: "water"}),
        box("carve", [2, 0.5, 12], [3, 1, 13], {name: "old hole"}),
    ],
};

export async function openCourse(test: TestContext, options: PageOptions & {scene?: object; baked?: boolean} = {}) {
    const land = "o land\nv 0 0 0\nv 0 0 16\nv 23.99 0 16\nv 23.99 0 0\nf 1 2 3 4\n";
    const scene = join(makeFolder(test, {"land.obj": land, "course.json": options.scene ?? course}), "course.json");
    const world = bake(scene);
    const page = await openPage(test, (await start(test, ["studio", options.baked ? world : scene])).address, options);
    await settle(page);
    return {page, scene, world};
}

export const lookDown = (page: Page, at: Point = [12, 0, 9], distance = 46) =>
    look(page, at, {distance, yaw: 0, pitch: 1.1});

/** As the page writes a number. */
export const written = (value: number) => String(Number(value.toFixed(2))).replace("-", "−");

export async function texts(page: Page, selector: string): Promise<string[]> {
    return (await page.locator(selector).allTextContents()).map((text) => text.replace(/\s/g, " "));
}

/** The panel's labels, with their values. */
export async function rows(page: Page): Promise<Record<string, string>> {
    const [labels, values] = [await texts(page, ".facts div.row .row-label"), await texts(page, ".facts .row-value")];
    return Object.fromEntries(labels.map((label, index) => [label, values[index]]));
}

export function untilSaid(page: Page, text: string, selector = ".panel"): Promise<void> {
    return until(
        page,
        ({text, selector}) => document.querySelector(selector)?.textContent?.replace(/\s/g, " ").includes(text),
        {text, selector},
    ).catch(async () => assert.fail(`"${text}" is not in "${await texts(page, selector)}"`));
}

export const toggle = (page: Page, name: string) => page.getByRole("switch", {name, exact: true}).click();

export async function slide(page: Page, name: string, value: number): Promise<void> {
    const slider = page.locator(`input[type=range][aria-label="${name}"]`);
    if (!(await slider.isVisible())) await page.locator("details", {has: slider}).locator("summary").click();
    await slider.fill(String(value));
}

/** Where the pins were put. */
export function pins(page: Page): Promise<Point[]> {
    return page.evaluate(
        () => (window.studio.modes![0] as never as {inspection: {pins: {value: Point[]}}}).inspection.pins.value,
    );
}

export function assertNear(got: readonly number[], want: readonly number[], within: number): void {
    assert(Math.hypot(...got.map((value, axis) => value - want[axis])) <= within, `${got} is not near ${want}`);
}

/** The colour that is drawn at a point of the world. */
export function colourAt(page: Page, at: Point): Promise<number[]> {
    return page.evaluate(async (at) => {
        const {stage} = window.studio;
        stage.invalidate();
        // The canvas keeps its picture until the end of the frame in which it was drawn.
        await new Promise(requestAnimationFrame);
        const {x, y} = stage.project(at)!;
        const copy = new OffscreenCanvas(1, 1).getContext("2d")!;
        copy.drawImage(stage.canvas, -Math.floor(x), -Math.floor(y));
        return [...copy.getImageData(0, 0, 1, 1).data.subarray(0, 3)];
    }, at);
}
