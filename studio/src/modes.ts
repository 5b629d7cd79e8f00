// Which modes a page has.
import {createBuild} from "./build";
import {createCatalog} from "./catalog";
import {createEdit} from "./edit";
import {createInspect} from "./inspect";
import {createPlanet} from "./planet";
import {createSculpt} from "./sculpt";
import type {Mode} from "./shell/shell";
import type {Source} from "./source/source";
import type {Stage} from "./stage/stage";

/** `source.file` is set by now. */
export function modesForFile(stage: Stage, source: Source): Mode[] {
    if (source.file.peek()?.kind === "catalog") return [createCatalog(stage, source)];
    if (source.file.peek()?.kind === "volume") return [createSculpt(stage, source)];
    if (source.file.peek()?.kind === "planet") return [createPlanet(stage, source)];
    return [createInspect(stage, source), createEdit(stage, source), createBuild(stage, source)];
}

export function modesForServer(stage: Stage): Mode[] {
    return [createBuild(stage)];
}
