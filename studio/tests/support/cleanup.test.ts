import assert from "node:assert/strict";
import {existsSync} from "node:fs";
import {join} from "node:path";
import {test} from "node:test";
import {openPage} from "./browser";
import {atEnd} from "./cleanup";
import {makeFolder, start} from "./program";

test("steps run one at a time from the last, and go on past one that fails", async () => {
    const [hooks, done] = [[], []];
    const owner = {after: (hook) => hooks.push(hook)};
    atEnd(owner, () => done.push("first"));
    atEnd(owner, () => assert.fail("second"));
    atEnd(owner, () => new Promise(setImmediate).then(() => done.push("third")));
    assert.equal(hooks.length, 1);
    await assert.rejects(hooks[0], /second/);
    assert.deepEqual(done, ["third", "first"]);
});

test("a page goes before its server, and the server before its folder", async (context) => {
    const seen = [];
    const answers = (address: string) => fetch(address, {method: "HEAD"}).then(Boolean, () => false);
    await context.test("a test with all three", async (inner) => {
        const folder = makeFolder(inner);
        atEnd(inner, async () => seen.push({server: await answers(address), folder: existsSync(folder)}));
        const {address} = await start(inner, ["studio", join(folder, "new.vxv")]);
        atEnd(inner, async () => seen.push({page: !page.isClosed(), server: await answers(address)}));
        const page = await openPage(inner, address);
    });
    assert.deepEqual(seen, [
        {page: false, server: true},
        {server: false, folder: true},
    ]);
});
