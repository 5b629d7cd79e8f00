// A page that visits planets.
import assert from "node:assert/strict";
import {readFileSync} from "node:fs";
import type {TestContext} from "node:test";
import type {Page} from "playwright-core";
import {loadVoxspan, Planet} from "voxspan";
import {button, openPage, until, type PageOptions} from "../support/browser";
import {atEnd} from "../support/cleanup";
import {start} from "../support/program";

await loadVoxspan(readFileSync(new URL("../../../build-web/voxspan.wasm", import.meta.url)));

/** Software draws each pixel slowly. This is the least at which the layout is not a phone's. */
const VIEWPORT = {width: 780, height: 490};

export const opened = (page: Page): Promise<void> => until(page, () => !!window.studio?.modes?.[0].parts);

/** Each frame calls `onFrame` in place of drawing, which the test does with `paint`. All else goes on as ever. */
function drawOnRequest(): void {
    let exposed;
    const painter = {get: () => () => window.onFrame?.(), set: (paint) => (window.paint = paint)};
    const set = (studio) =>
        Object.defineProperty((exposed = studio).stage, "painter", {...painter, configurable: true});
    Object.defineProperty(window, "studio", {get: () => exposed, set});
}

/** The test also fails if a shader or anything else complains on the console. */
export async function openVoyage(test: TestContext, args: string[], options: PageOptions = {}): Promise<Page> {
    const {address} = await start(test, ["studio", ...args, "--port", "0"]);
    const page = await openPage(test, address, {...options, scripts: [drawOnRequest, ...(options.scripts ?? [])]});
    const complaints: string[] = [];
    page.on("console", (message) => {
        const text = `${message.type()}: ${message.text()}`;
        if (/error|GL_INVALID/i.test(text)) complaints.push(text);
    });
    page.on("dialog", (dialog) => void dialog.accept());
    atEnd(test, () => assert.deepEqual(complaints, []));
    if (!options.screen) await page.setViewportSize(VIEWPORT);
    await opened(page);
    return page;
}

/** Makes flights brief. */
export const hurry = (page: Page) => page.emulateMedia({reducedMotion: "reduce"});

export const generated = (page: Page): Promise<void> =>
    until(page, () => window.studio.modes[0].parts.voyage.crew.isCurrent.value);

export const reach = (page: Page, gait: string): Promise<void> =>
    until(page, (gait) => window.studio.modes[0].parts.helm.gait.value === gait, gait);

export async function standing(page: Page): Promise<void> {
    await reach(page, "walking");
    await until(page, () => window.studio.modes[0].parts.helm.report.value.body?.isWaiting === false);
}

export async function land(page: Page): Promise<void> {
    await button(page, "Land here").click();
    await standing(page);
}

export const visitOf = (page: Page) =>
    page.evaluate(() => {
        const {voyage} = window.studio.modes[0].parts;
        const {index, def, entry} = voyage.visit.value;
        const {at, height, clearance} = voyage.pilot;
        return {index, def, ...entry.planet.info, at: at.toArray(), height, clearance};
    });

export const editsAre = (page: Page, count: number): Promise<void> =>
    until(page, (count) => window.studio.modes[0].parts.voyage.visit.value.entry.planet.info.revision === count, count);

/** As a click would, but from orbit. */
export const digAt = (page: Page, latitude: number) =>
    page.evaluate((latitude) => {
        const {voyage} = window.studio.modes[0].parts;
        const {planet} = voyage.visit.value.entry;
        voyage.edit({from: planet.findGround(planet.locate(latitude, 0)), radius: 3});
    }, latitude);

export async function chooseSeed(page: Page, text: string): Promise<void> {
    const field = page.getByRole("textbox", {name: "Seed", exact: true});
    await field.fill(text);
    await field.press("Enter");
}

export const isUnsaved = (page: Page): Promise<boolean> => page.evaluate(() => window.studio.modes[0].isUnsaved());
export const planetIn = (path: string): Planet => Planet.load(readFileSync(path));
