// The page that both `voxspan studio` and `voxspan serve` hand out.
import {effect, signal} from "@preact/signals";
import {render, type JSX} from "preact";
import {loadVoxspan} from "voxspan";
import {when} from "./document/when";
import {Notice} from "./shell/layout";
import {toast} from "./shell/messages";
import {Shell, type Mode} from "./shell/shell";
import {shellWords as words} from "./shell/words";
import {modesForFile, modesForServer} from "./modes";
import {Source} from "./source/source";
import {SourceStatus} from "./source/status";
import type {Level} from "./stage/level";
import {Stage} from "./stage/stage";

const home = document.getElementById("shell")!;

/** For tests, and for the browser's console. */
function expose(studio: {stage: Stage; source?: Source; modes?: Mode[]}): void {
    Object.assign(window, {studio});
}

function startOnServer(stage: Stage): void {
    const modes = modesForServer(stage);
    expose({stage, modes});
    render(<Shell stage={stage} title={location.host} modes={modes} chosen={signal(modes[0])} />, home);
}

async function startOnFile(stage: Stage, source: Source): Promise<void> {
    expose({stage, source});
    render(<SourceStatus source={source} />, home);
    await when(() => source.file.value !== undefined);
    const modes = modesForFile(stage, source);
    const chosen = signal(modes[0]);
    expose({stage, source, modes});
    let replaced: Level | undefined;
    effect(() => {
        const level = source.level.value;
        // The file's level stays on the stage until a mode shows its own, and each bake disposes of the one before.
        if (!chosen.value.hasOwnLevel || (replaced && stage.level.peek() === replaced)) stage.show(level);
        replaced = level;
    });
    const Page = (): JSX.Element => (
        <Shell
            {...{stage, modes, chosen}}
            title={source.file.value?.name || words[chosen.value.name]}
            activity={source.isBaking.value && source.level.value ? words.baking : undefined}
        >
            <SourceStatus source={source} />
        </Shell>
    );
    render(<Page />, home);
}

async function start(): Promise<void> {
    const [mode] = await Promise.all([
        fetch("/mode").then((reply) => reply.text()),
        loadVoxspan(fetch("voxspan.wasm")),
    ]);
    const stage = new Stage(document.getElementById("stage") as HTMLCanvasElement);
    const complain = (cause: unknown): void =>
        toast(`${words.failed}: ${cause instanceof Error ? cause.message : cause}`, "bad");
    addEventListener("error", (event) => event.error && complain(event.error));
    addEventListener("unhandledrejection", (event) => complain(event.reason));
    if (mode.trim() === "serve") startOnServer(stage);
    else await startOnFile(stage, new Source(new URLSearchParams(location.search).get("token") ?? ""));
}

start().catch((error: unknown) =>
    render(
        <Notice title={words.cannotStart}>
            <p>{words.needsWebGl}</p>
            <p>{String(error)}</p>
        </Notice>,
        home,
    ),
);
