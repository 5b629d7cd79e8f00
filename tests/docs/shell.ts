import assert from "node:assert/strict";
import {spawnSync} from "node:child_process";
import {program} from "./pages";

/** Gives the standard output. Any command that fails is a failure. */
export function shell(script: string, folder: string): string {
    const env = {
        ...process.env,
        VOXSPAN: program,
        SOURCE: process.cwd(),
        PATH: `${folder}/bin:${process.env.PATH}`,
        PARALLEL_HOME: folder,
    };
    const {status, stdout, stderr} = spawnSync("bash", ["-e", "-o", "pipefail", "-c", script], {
        cwd: folder,
        env,
        encoding: "utf8",
        stdio: ["ignore", "pipe", "pipe"],
        timeout: 600_000,
    });
    assert.equal(status, 0, `${script}\n${stdout}${stderr}`);
    return stdout;
}
