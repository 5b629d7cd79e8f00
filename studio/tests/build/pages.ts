// Pages in the Build mode.
import assert from "node:assert/strict";
import type {TestContext} from "node:test";
import type {Page} from "playwright-core";
import type {Point} from "voxspan";
import type {BuildMode} from "../../src/build";
import type {Game} from "../../src/build/game";
import type {Site} from "../../src/build/site";
import {button, look, openPage, type PageOptions, pixelOf, until} from "../support/browser";

declare global {
    /** In the page, once it has joined. */
    const game: Game;
    const site: Site;
}

export async function awaitGame(page: Page): Promise<void> {
    await until(page, () => {
        const mode = window.studio?.modes?.find(({name}) => name === "build") as BuildMode | undefined;
        const game = mode?.game.value;
        Object.assign(window, {game, site: game?.site.value});
        return game?.session.link.isOnline && game.session.own !== undefined;
    });
}

export async function openWalking(t: TestContext, address: string, options?: PageOptions): Promise<Page> {
    const page = await openPage(t, address, options);
    await awaitGame(page);
    return page;
}

/** In the god view, looking at the yard's middle from its +z. */
export async function openFromAbove(t: TestContext, address: string, options?: PageOptions): Promise<Page> {
    const page = await openWalking(t, address, options);
    await button(page, "God view").click();
    await until(page, () => !game.stage.orbit.isGliding);
    await look(page, [0, 0, 0], {distance: 34, yaw: 0, pitch: 1});
    await until(page, () => game.stage.isIdle);
    return page;
}

export async function pointAt(page: Page, point: Point): Promise<void> {
    const {x, y} = await pixelOf(page, point);
    await page.mouse.move(x, y);
}

export function listPieces(page: Page): Promise<{type: string; at: Point; yaw: number}[]> {
    return page.evaluate(() => [...site.replica.pieces.values()].map(({type, at, yaw}) => ({type, at, yaw})));
}

/** Waits until its pieces are these, in any order, each as "type x,y,z yaw". */
export async function awaitPieces(page: Page, ...wanted: string[]): Promise<void> {
    const spell = async () => (await listPieces(page)).map(({type, at, yaw}) => `${type} ${at} ${yaw}`).sort();
    wanted.sort();
    for (const end = Date.now() + 60_000; Date.now() < end && String(await spell()) !== String(wanted);)
        await new Promise((resolve) => setTimeout(resolve, 50));
    assert.deepEqual(await spell(), wanted);
}

export const hashOf = (page: Page): Promise<string> => page.evaluate(() => site.replica.instance.hash);

/** How many meshes there are for placed pieces, and how many copies they draw. */
export function countDrawn(page: Page): Promise<{meshes: number; copies: number}> {
    return page.evaluate(() => {
        const meshes = site.pieces.children.flatMap((batch) => batch.children) as unknown as {count: number}[];
        return {meshes: meshes.length, copies: meshes.reduce((sum, {count}) => sum + count, 0)};
    });
}
