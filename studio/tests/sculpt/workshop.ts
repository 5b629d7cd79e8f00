// A page that sculpts a file in a folder of the test's own.
import {join} from "node:path";
import type {TestContext} from "node:test";
import type {Page} from "playwright-core";
import {button, drag, openPage, tapAt, until, type PageOptions} from "../support/browser";
import {makeFolder, run, start} from "../support/program";

type Point = [number, number, number];

/** The stage counts metres. */
export const VOXEL = 0.25;
const inMetres = (point: Point) => point.map((value) => value * VOXEL) as Point;

export function drawn(page: Page): Promise<void> {
    return until(page, () => {
        const {stage, modes} = window.studio ?? {};
        const {sculptor, keeper} = modes?.[0] ?? {};
        return (
            sculptor && !keeper.isBusy.value && !sculptor.drawing.isBusy.value && (stage.isIdle || stage.isAnimating)
        );
    });
}

export async function openWorkshop(test: TestContext, name: string, options: PageOptions & {folder?: string} = {}) {
    const folder = options.folder ?? makeFolder(test);
    const path = join(folder, name);
    const {address} = await start(test, ["studio", path]);
    const page = await openPage(test, address, options);
    await drawn(page);
    return {page, path, folder};
}

export const infoOf = (page: Page) => page.evaluate(() => window.studio.modes[0].sculptor.model.volume.info);
export const countOf = async (page: Page): Promise<number> => (await infoOf(page)).voxels;
export const countOnDisk = (path: string): number => JSON.parse(run(["info", path, "--json"])).voxels;
export const isUnsaved = (page: Page) => page.evaluate(() => window.studio.modes[0].isUnsaved());

export const materialAt = (page: Page, at: Point): Promise<number> =>
    page.evaluate((at) => window.studio.modes[0].sculptor.model.volume.get(at).material, at);

export const useTool = (page: Page, name: string) =>
    page.getByRole("navigation").getByRole("button", {name, exact: true}).click();

export const slide = (page: Page, name: string, value: number) =>
    page.getByRole("slider", {name, exact: true}).fill(String(value));

export async function type(page: Page, name: string, text: string): Promise<void> {
    const field = page.getByRole("textbox", {name, exact: true});
    await field.fill(text);
    await field.press("Enter");
}

export async function tap(page: Page, voxel: Point): Promise<void> {
    await tapAt(page, inMetres(voxel));
    await drawn(page);
}

export async function stroke(page: Page, ...voxels: Point[]): Promise<void> {
    await drag(page, voxels.map(inMetres));
    await drawn(page);
}

export async function save(page: Page): Promise<void> {
    await button(page, "Save").click();
    await until(page, () => !window.studio.modes[0].isUnsaved());
}

/** 24 by 3 by 24 voxels, round the origin, with the first brush. */
export const laySlab = (page: Page) => stroke(page, [-11.5, 0, -11.5], [0.5, 0, 0.5], [11.5, 0, 11.5]);
export const SLAB = 24 * 3 * 24;
