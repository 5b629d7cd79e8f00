// Several players, and the line between them and the server.
import assert from "node:assert/strict";
import {join} from "node:path";
import {test} from "node:test";
import {button, openPage, settle, tapAt, until} from "../support/browser";
import {kit, makeFolder, query, start} from "../support/program";
import {awaitGame, awaitPieces, hashOf, listPieces, openFromAbove, openWalking, pointAt} from "./pages";
import {Player} from "./player";
import {Proxy} from "./proxy";
import {withToken, writeYard, Yard} from "./yard";

const MARKUP = '<img src=x onerror="alert(1)"><b>Guest</b>';

test("two pages build together and end on the server's hash, and a name with markup stays text", async (t) => {
    const yard = await Yard.open(t);
    const host = await openFromAbove(t, yard.address);
    await button(host, "Invite a player").click();
    await host.getByRole("textbox", {name: "Name"}).fill(MARKUP);
    await button(host, "Make a link").click();
    const guest = await openFromAbove(t, await host.getByRole("textbox", {name: "Link"}).inputValue());
    await button(host, "Close").click();
    await host.locator(".tag", {hasText: MARKUP}).waitFor();
    await host.locator(".item", {hasText: MARKUP}).waitFor();

    await button(host, "foundation").click();
    await tapAt(host, [-4, 0, -4]);
    await awaitPieces(guest, "foundation -4,0,-4 0");
    await host.keyboard.press("Escape");

    await guest.keyboard.press("5");
    await pointAt(guest, [-3.7, 0.5, -5.6]);
    await until(host, () => [...game.session.ghosts.values()].some(({piece, at}) => piece === "wall" && at[2] === -6));
    await tapAt(guest, [-3.7, 0.5, -5.6]);
    await awaitPieces(host, "foundation -4,0,-4 0", "wall -4,0.5,-6 180");
    await guest.keyboard.press("Escape");
    await until(host, () => game.session.ghosts.size === 0);

    await tapAt(guest, [-4, 0.5, -3]);
    await guest.getByText("Built by owner").waitFor();
    assert.equal(await button(guest, "Remove").count(), 0);
    await tapAt(host, [-4, 2, -6]);
    await host.getByText(`Built by ${MARKUP}`).waitFor();
    assert.equal(await host.locator("#shell b, #shell img[src=x]").count(), 0);

    const {hash} = await (await Player.join(t, yard.address)).ask<{hash: string}>({op: "hash"});
    assert.deepEqual([await hashOf(host), await hashOf(guest)], [hash, hash]);
    const again = (await listPieces(host)).map(({type, at, yaw}) => ({op: "place", piece: type, at, yaw}));
    assert.equal(
        query(join(yard.folder, "yard.json.vxs"), [...again, {op: "hash"}], "--catalog", kit).at(-1).hash,
        hash,
    );
});

test("a dropped connection says so and resumes, with what each side built meanwhile", async (t) => {
    const yard = await Yard.open(t);
    const owner = await Player.join(t, yard.address);
    const proxy = await Proxy.start(t, await owner.invite("builder", "Guest"));
    const page = await openFromAbove(t, proxy.address);
    await button(page, "barrel").click();
    await pointAt(page, [-5, 0, -5]);
    await until(page, () => site.hand.preview?.placing.at[0] === -5);
    proxy.cut.toServer = proxy.refusing = true;
    await tapAt(page, [-5, 0, -5]);
    await until(page, () => site.pieces.get(-1));
    proxy.drop();
    await page.getByText("The connection was lost").waitFor();
    await owner.ask({op: "place", piece: "chair", at: [5, 0, -5]});

    proxy.refusing = false;
    await awaitPieces(page, "barrel -5,0,-5 0", "chair 5,0,-5 0");
    await page.getByText("The connection was lost").waitFor({state: "hidden"});
    assert.equal(await hashOf(page), (await owner.ask<{hash: string}>({op: "hash"})).hash);
    await until(page, () => !site.pieces.get(-1));

    await owner.ask({op: "revoke", user: await page.evaluate(() => game.session.hello.value?.user)});
    await page.getByText("This link does not work").waitFor();
});

test("a visitor is told why there is nothing to build with, in Chinese too, and a stranger why not to enter", async (t) => {
    const yard = await Yard.open(t);
    const owner = await Player.join(t, yard.address);
    const page = await openWalking(t, await owner.invite("visitor", ""), {language: "zh"});
    await page.getByText("你是访客").waitFor();
    assert.equal(await page.locator(".palette").count(), 0);
    await page.goto(withToken(yard.address, "wrong"));
    await page.getByText("此链接无效").waitFor();
});

test("the studio practises on its own bake, and gives the stage back", async (t) => {
    const {address} = await start(t, ["studio", writeYard(makeFolder(t)), "--catalog", kit, "--host", "127.0.0.2"]);
    assert.match(address, /^http:..127.0.0.2:/);
    const page = await openPage(t, address);
    await button(page, "Build").click();
    await awaitGame(page);
    await button(page, "Dismiss all").click();
    await button(page, "barrel").click();
    await until(page, () => !game.session.bodies?.shown.size && game.stage.isIdle);
    await tapAt(page, [-8, 0, -8]);
    await awaitPieces(page, "barrel -8,0,-8 0");

    await button(page, "Inspect").click();
    await until(
        page,
        () => site.replica.world.isDisposed && game.stage.level.value === window.studio.source?.level.value,
    );
    await button(page, "Build").click();
    await awaitGame(page);
    await awaitPieces(page, "barrel -8,0,-8 0");
});

test("a practice that cannot start says why, and the level behind it follows the file", async (t) => {
    const folder = makeFolder(t, {"kit.json": '{"pieces": ['});
    const page = await openPage(
        t,
        (await start(t, ["studio", writeYard(folder), "--catalog", `${folder}/kit.json`])).address,
    );
    await settle(page);
    await button(page, "Build").click();
    await page.getByRole("status").filter({hasText: "kit.json"}).waitFor();
    writeYard(folder, {reach: 8});
    await until(page, () => window.studio.source!.level.value!.info.max[0] < 10);
    assert(await page.evaluate(() => window.studio.stage.level.value === window.studio.source!.level.value));
});
