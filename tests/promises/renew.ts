// Adds what is new to the lists. It leaves a list as it is if a promise in it was broken.
import {writeFileSync} from "node:fs";
import {compareLists, formatList, readList} from "./list";
import {LISTS} from "./today";

for (const [path, make] of Object.entries(LISTS)) {
    const today = await make();
    const {breaks, additions} = compareLists(readList(path), today);
    if (breaks.length) {
        console.error(`${path} stays as it is, since these promises are broken:\n  ${breaks.join("\n  ")}`);
        process.exitCode = 1;
    } else {
        writeFileSync(path, formatList(today));
        console.log(`${path}: ${additions.length} new`);
    }
}
