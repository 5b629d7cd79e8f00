// What is drawn agrees with the replica.
import assert from "node:assert/strict";
import {copyFileSync, writeFileSync} from "node:fs";
import {dirname, join} from "node:path";
import {test} from "node:test";
import type {Page} from "playwright-core";
import type {Mesh} from "three";
import type {Point} from "voxspan";
import {button, settle, tapAt, until} from "../support/browser";
import {kit, makeFolder} from "../support/program";
import {awaitPieces, countDrawn, openFromAbove} from "./pages";
import {Player} from "./player";
import {Yard} from "./yard";

/** The corners of all that is drawn of the pieces, in the world's frame. */
function drawnCorners(page: Page): Promise<Point[]> {
    return page.evaluate(() =>
        site.pieces.children.flatMap((batch) =>
            batch.children.flatMap((mesh) => {
                const {geometry, instanceMatrix} = mesh as import("three").InstancedMesh;
                const matrix = mesh.matrix.clone().fromArray(instanceMatrix.array);
                const {position} = geometry.attributes;
                return Array.from({length: position.count}, (_, index) => {
                    const corner = batch.position.clone().fromBufferAttribute(position, index).applyMatrix4(matrix);
                    return game.stage.frame.fromStage(corner.add(batch.position));
                });
            }),
        ),
    );
}

for (const frame of ["gltf", "unity", "unreal"] as const)
    test(`pieces lie on their spans, from a model or without one, in the frame of ${frame}`, async (t) => {
        // A wedge that no mirror or turn leaves the same.
        const wedge = "v 0 0 0\nv 3 0 0\nv 0 0 1.5\nv 0 2 0\nf 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3\n";
        const pieces = [
            {name: "stairs", mesh: "stairs.glb", model: "stairs.glb"},
            {name: "wedge", mesh: "wedge.obj"},
            {name: "lost", mesh: "wedge.obj", model: "nowhere.glb"},
        ];
        const folder = makeFolder(t, {"wedge.obj": wedge});
        copyFileSync(join(dirname(kit), "stairs.glb"), join(folder, "stairs.glb"));
        writeFileSync(join(folder, "kit.json"), JSON.stringify({pieces}));
        const yard = await Yard.open(t, {frame, catalog: join(folder, "kit.json")});
        const page = await openFromAbove(t, yard.address);
        const inWorld = (x: number, z: number): Point =>
            frame === "unreal" ? [100 * x, 100 * z, 0] : [frame === "unity" ? -x : x, 0, z];
        for (const [index, {name}] of pieces.entries()) {
            await button(page, name).click();
            await page.keyboard.press("e");
            await page.keyboard.press("r");
            await tapAt(page, inWorld(7 * index - 11, -6));
            await until(page, (count) => site.replica.pieces.size === count, index + 1);
        }
        await page.keyboard.press("Escape");
        await until(page, () => game.stage.isIdle);
        assert.equal((await countDrawn(page)).copies, 3);
        const strays = await page.evaluate(
            (corners) => {
                const {metre, up} = game.stage.frame;
                const high = corners.filter((corner) => corner[up] > 0.3 * metre);
                const isOnSpans = (at: Point) => site.replica.query.sweep({radius: 0.1 * metre}, at, at).inside;
                return high.length > 100 && high.filter((corner) => !isOnSpans(corner));
            },
            await drawnCorners(page),
        );
        assert.deepEqual(strays, []);
    });

test("breaking plays the animation before the broken form shows, and what the piece held up falls", async (t) => {
    const yard = await Yard.open(t, {flags: ["--rules", "support"]});
    const owner = await Player.join(t, yard.address);
    await owner.ask({op: "place", piece: "wall", at: [-4, 0, -4]});
    await owner.ask({op: "place", piece: "wall", at: [-4, 2.75, -4]});
    const page = await openFromAbove(t, yard.address);
    await until(page, () => ["wall", "wall_shards"].every((type) => site.models.get(type)));
    await tapAt(page, [-4, 1, -3.9]);
    await page.getByText("It holds up another piece").waitFor();

    // For each frame: the highest shard of each wreck, and whether a placed piece is drawn.
    const film = page.evaluate(
        () =>
            new Promise<{tops: number[]; isDrawn: boolean}[]>((resolve) => {
                const frames: {tops: number[]; isDrawn: boolean}[] = [];
                game.stage.onView(() => {
                    const tops = site.wrecks.children.map((wreck) => {
                        const heights: number[] = [];
                        wreck.traverse(({name, position}) => /^shard_\d+$/.test(name) && heights.push(position.y));
                        return wreck.position.y + Math.max(...heights);
                    });
                    if (tops.length) frames.push({tops, isDrawn: site.pieces.children.length > 0});
                    else if (frames.length) resolve(frames);
                });
            }),
    );
    await page.keyboard.press("b");
    const frames = await film;
    const tops = frames.filter(({tops}) => tops.length === 2).map(({tops}) => tops[0]);
    assert.ok(tops[0] > 1.2 && tops.at(-1)! < 0.9 && new Set(tops).size > 3, String(tops));
    assert.ok(frames.every(({tops, isDrawn}) => tops.length < 2 || !isDrawn));
    assert.ok(frames.at(-1)!.tops[0] < 0.9);
    await awaitPieces(page, "wall_shards -4,0,-4 0");
    assert.ok((await countDrawn(page)).copies > 0);
});

test("the land is drawn again where an owner shapes it, without the pieces, and many pieces take few meshes", async (t) => {
    const yard = await Yard.open(t);
    const owner = await Player.join(t, yard.address);
    const page = await openFromAbove(t, yard.address);
    const heightsOfLand = async () => {
        await owner.assertInStep();
        await until(page, (revision) => site.replica.revision === revision, owner.replica.revision);
        await settle(page);
        return page.evaluate(() => {
            const heights = (game.stage.terrain.children as Mesh[]).flatMap(({geometry}) =>
                [...geometry.attributes.position.array].filter((_, index) => index % 3 === 1),
            );
            return [...new Set(heights)].filter((height) => height > -10).sort();
        });
    };
    const {id} = await owner.ask<{id: number}>({op: "add", min: [-8, 0, 2], max: [-4, 5, 4], yaw: 40});
    await owner.ask({op: "carve", min: [4, -2, 2], max: [8, 1, 4]});
    await owner.ask({op: "place", piece: "wall", at: [0, 0, 4]});
    assert.deepEqual(await heightsOfLand(), [-2, 0, 5]);
    await owner.ask({op: "remove", id});
    assert.deepEqual(await heightsOfLand(), [-2, 0]);

    // Out of sight, as drawing in software would take long.
    await page.evaluate(() => game.stage.orbit.set({pitch: -1.2, distance: 1, target: site.position.clone().setY(90)}));
    for (let row = 0; row < 10; row++) {
        const parts = Array.from({length: 200}, (_, index) => ({
            piece: "chair",
            at: [index % 20, 0, Math.floor(index / 20)],
        }));
        await owner.ask({op: "place_blueprint", parts, at: [1, 2 * row, 8]});
    }
    await until(page, () => site.replica.pieces.size === 2001 && site.models.get("chair") && game.stage.isIdle);
    assert.deepEqual(await countDrawn(page), {meshes: 2, copies: 2001});
});
