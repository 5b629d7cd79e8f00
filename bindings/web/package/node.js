// The package as Node sees it, whose `fetch` reads no files.
import {readFile} from "node:fs/promises";
import {setModuleFinder} from "../src/load";

setModuleFinder(() => readFile(new URL("./voxspan.wasm", import.meta.url)));

export * from "../src/index";
