// The Build mode: the client of `voxspan serve`, and of the studio's practice server.
import {type Signal, signal} from "@preact/signals";
import {Hammer} from "lucide-preact";
import type {JSX} from "preact";
import {useLayoutEffect, useState} from "preact/hooks";
import {Notice} from "../shell/layout";
import type {Mode} from "../shell/shell";
import type {Source} from "../source/source";
import type {Stage} from "../stage/stage";
import {Game, type ViewName} from "./game";
import {GameView} from "./ui/game_view";
import {words} from "./words";

export interface BuildMode extends Mode {
    /** There is one while the mode is shown. */
    game: Signal<Game | undefined>;
}

interface PlayProps {
    stage: Stage;
    game: BuildMode["game"];
    address: string;
    isPractice?: boolean;
}

function Play({stage, game, address, isPractice = false}: PlayProps): JSX.Element | null {
    useLayoutEffect(() => {
        // A designer goes on from the view that the other modes left.
        const view: ViewName = isPractice ? "god" : "walk";
        const made = (game.value = new Game(stage, address, view));
        return () => ((game.value = undefined), made.dispose());
    }, [address]);
    return game.value ? <GameView key={address} game={game.value} isPractice={isPractice} /> : null;
}

function Practice({source, ...play}: Omit<PlayProps, "address"> & {source: Source}): JSX.Element | null {
    const [{address, fault}, setServer] = useState<{address?: string; fault?: string}>({});
    const world = source.baked.value?.world;
    const isConnected = source.line.isConnected.value;
    useLayoutEffect(() => {
        if (!world || !isConnected) return;
        let isWanted = true;
        source.line.request<{address: string}>({op: "play", world}).then(
            (reply) => isWanted && setServer({address: reply.address}),
            (error: Error) => isWanted && setServer({fault: error.message}),
        );
        return () => void (isWanted = false);
    }, [world, isConnected]);
    if (address) return <Play {...play} address={address} isPractice />;
    return fault ? (
        <Notice title={words.cannotPractise}>
            <p>{fault}</p>
        </Notice>
    ) : null;
}

function NeedsCatalog(): JSX.Element {
    return (
        <Notice title={words.needsCatalog}>
            <p>
                {words.needsCatalogHelp} <code>--catalog FILE</code>
            </p>
        </Notice>
    );
}

/** On the server that the page came from; or, with `source`, on a practice server for that file. */
export function createBuild(stage: Stage, source?: Source): BuildMode {
    const game = signal<Game | undefined>(undefined);
    const isPlayable = source?.file.peek()?.playable ?? true;
    const View = (): JSX.Element =>
        source ? <Practice {...{stage, game, source}} /> : <Play {...{stage, game}} address={location.href} />;
    return {name: "build", icon: Hammer, hasOwnLevel: isPlayable, View: isPlayable ? View : NeedsCatalog, game};
}
