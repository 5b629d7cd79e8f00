// Pages of headless Chromium. Each has `window.studio`; see main.tsx.
import assert from "node:assert/strict";
import {existsSync} from "node:fs";
import {delimiter, join} from "node:path";
import {after} from "node:test";
import {chromium, type Browser, type Page} from "playwright-core";
import {atEnd, type Owner} from "./cleanup";

type Point = [number, number, number];
export type Pixel = {x: number; y: number};

const PATIENCE_MILLISECONDS = 120_000;
const SCREENS = {
    small: {viewport: {width: 900, height: 600}},
    desktop: {viewport: {width: 1280, height: 720}},
    phone: {viewport: {width: 390, height: 780}, hasTouch: true, isMobile: true},
};

let launched: Promise<Browser> | undefined;
after(async () => (await launched)?.close());

function launch(): Promise<Browser> {
    const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
    const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
    assert(executablePath, "Install chromium, or set CHROMIUM to the path of a browser like it");
    return (launched ??= chromium.launch({
        executablePath,
        args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
    }));
}

export interface PageOptions {
    screen?: keyof typeof SCREENS;
    language?: "en" | "zh";
    /** With shadows and smooth edges, for pictures. */
    fine?: boolean;
    /** They run in the page before its own script. */
    scripts?: (() => void)[];
}

/** The test fails if the page throws, or asks for anything but this machine's loopback. */
export async function openPage(test: Owner, address: string, options: PageOptions = {}): Promise<Page> {
    const {screen = "small", language = "en", fine, scripts = []} = options;
    const context = await (
        await launch()
    ).newContext({...SCREENS[screen], locale: language, deviceScaleFactor: fine && screen === "phone" ? 2 : 1});
    const faults: string[] = [];
    context.setDefaultTimeout(PATIENCE_MILLISECONDS);
    await context.addCookies([
        {name: "voxspan_graphics", value: fine ? "fine" : "fast", url: address},
        {name: "voxspan_detail", value: fine ? "medium" : "low", url: address},
    ]);
    // The test runner's compiler puts calls of this into the functions that are sent to the page.
    await context.addInitScript("window.__name = (named) => named");
    for (const script of scripts) await context.addInitScript(script);
    const page = await context.newPage();
    page.on("pageerror", (error) => (faults.push(error.message), console.error(error)));
    page.on(
        "request",
        (request) => /^(http:\/\/127\.0\.0\.\d+:|blob:|data:)/.test(request.url()) || faults.push(request.url()),
    );
    atEnd(test, async () => {
        await context.close();
        assert.deepEqual(faults, []);
    });
    await page.goto(address);
    return page;
}

/** Waits for a condition in the page. It is a function: the page's policy lets no text be run. */
export async function until<Argument>(
    page: Page,
    condition: (argument: Argument) => unknown,
    argument?: Argument,
): Promise<void> {
    const deadline = Date.now() + PATIENCE_MILLISECONDS;
    while (!(await page.evaluate(condition as never, argument))) {
        assert(Date.now() < deadline, `it never held that ${condition}`);
        await new Promise((resolve) => setTimeout(resolve, 50));
    }
}

/** Waits until all is baked and drawn, and the camera is at rest. */
export function settle(page: Page): Promise<void> {
    return until(page, () => {
        const {stage, source} = window.studio ?? {};
        return (
            stage?.level.value &&
            !source?.isBaking.value &&
            !stage.terrain.isBusy.value &&
            (stage.isIdle || stage.isAnimating)
        );
    });
}

/** Points the orbit at a point of the world. Angles are radians. */
export async function look(
    page: Page,
    at: Point,
    view: {distance?: number; yaw?: number; pitch?: number} = {},
): Promise<void> {
    await page.evaluate(
        ({at, view}) => window.studio.stage.orbit.set({...view, target: window.studio.stage.frame.toStage(at)}),
        {at, view},
    );
    await settle(page);
}

export async function pixelOf(page: Page, point: Point): Promise<Pixel> {
    const pixel = await page.evaluate((point) => window.studio.stage.project(point), point);
    assert(pixel, `${point} is behind the camera`);
    return pixel;
}

const hasTouch = (page: Page) => page.viewportSize()!.width === SCREENS.phone.viewport.width;

/** Clicks where a point of the world is seen; on a phone, with a finger. */
export async function tapAt(page: Page, point: Point): Promise<void> {
    const {x, y} = await pixelOf(page, point);
    await (hasTouch(page) ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
}

/** Puts down a finger for each list of pixels, moves them all along, and lifts them. */
export async function touch(page: Page, ...fingers: Pixel[][]): Promise<void> {
    const session = await page.context().newCDPSession(page);
    for (const step of fingers[0].keys()) {
        const touchPoints = fingers.map((pixels, id) => ({...pixels[step], id}));
        await session.send("Input.dispatchTouchEvent", {type: step ? "touchMove" : "touchStart", touchPoints});
    }
    await session.send("Input.dispatchTouchEvent", {type: "touchEnd", touchPoints: []});
    await session.detach();
}

/** Drags through pixels, or through points of the world; on a phone, with a finger. */
export async function drag(page: Page, places: (Pixel | Point)[]): Promise<void> {
    const pixels = await Promise.all(places.map((place) => (Array.isArray(place) ? pixelOf(page, place) : place)));
    if (hasTouch(page)) return touch(page, pixels);
    for (const [index, {x, y}] of pixels.entries()) {
        await page.mouse.move(x, y);
        if (index === 0) await page.mouse.down();
    }
    await page.mouse.up();
}

export const button = (page: Page, name: string) => page.getByRole("button", {name, exact: true});
