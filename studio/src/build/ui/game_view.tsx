import {Footprints, Orbit, Redo2, Undo2} from "lucide-preact";
import type {JSX} from "preact";
import {useLayoutEffect} from "preact/hooks";
import {Actions, Dock} from "../../shell/layout";
import {isTouch} from "../../shell/preferences";
import {useShortcuts} from "../../shell/shortcuts";
import {Button} from "../../shell/widgets";
import {useOverride, useTool} from "../../stage/hooks";
import {Handle, Label} from "../../stage/markers";
import {WalkControls} from "../../stage/walking";
import {colourOfUser} from "../draw/people";
import type {Game} from "../game";
import type {Site} from "../site";
import {nameOfPlayer, words} from "../words";
import {Connection} from "./connection";
import {Guidance} from "./guidance";
import {HandBar} from "./hand_bar";
import {Palette} from "./palette";
import {PlayersPanel} from "./players";
import {Plots} from "./plots";
import "./build.css";

export interface Scene {
    game: Game;
    site: Site;
}

const TAG_METRES = 1.9;

function Walking({game: {stage, aiming}}: {game: Game}): JSX.Element {
    useOverride(stage.rig, stage.follow);
    useOverride(stage.terrain.slice, Infinity);
    useLayoutEffect(() => {
        const watch = (): void => void (aiming.isLocked.value = document.pointerLockElement === stage.canvas);
        document.addEventListener("pointerlockchange", watch);
        return () => (document.removeEventListener("pointerlockchange", watch), void (aiming.isLocked.value = false));
    }, [aiming]);
    return (
        <>
            <div class="crosshair" />
            <WalkControls />
        </>
    );
}

function NameTags({game}: {game: Game}): JSX.Element {
    const {stage, session} = game;
    const over = (feet: ReturnType<Game["placeOf"]>) => feet && stage.frame.raised(feet, TAG_METRES);
    return (
        <>
            {[...session.players.value.values()].map((player) => (
                <Label
                    key={player.player}
                    stage={stage}
                    colour={colourOfUser(player.user)}
                    at={() => over(game.placeOf(player.player))}
                >
                    {nameOfPlayer(player)}
                </Label>
            ))}
            {game.view.value === "god" && (
                <Label stage={stage} at={() => over(session.own?.drawn)}>
                    {words.you}
                </Label>
            )}
        </>
    );
}

/** While a ghost follows the mouse any drag turns it, and its knob must not take the click that places it. */
function Knob({game: {stage, aiming, view}, site}: Scene): JSX.Element {
    const isPassive = site.hand.held.value && view.value === "god" && !isTouch.value;
    return (
        <div class={`knob ${isPassive ? "passive" : ""}`}>
            <Handle
                stage={stage}
                label={words.ring}
                colour={0xffffff}
                at={() => (aiming.isLocked.peek() ? undefined : site.ring.knob)}
                onDrag={() => aiming.turn() ?? {move() {}}}
            />
        </div>
    );
}

function History({site: {hand}}: {site: Site}): JSX.Element {
    const {undo, redo} = hand.history.value;
    useShortcuts([{keys: "Mod+Y", run: () => redo && hand.retrace("redo")}]);
    return (
        <>
            <Button
                bare
                icon={Undo2}
                label={words.undo}
                keys="Mod+Z"
                disabled={!undo}
                onClick={() => hand.retrace("undo")}
            />
            <Button
                bare
                icon={Redo2}
                label={words.redo}
                keys="Mod+Shift+Z"
                disabled={!redo}
                onClick={() => hand.retrace("redo")}
            />
        </>
    );
}

function SiteView({game, site, isPractice}: Scene & {isPractice: boolean}): JSX.Element {
    const {stage, aiming, canBuild} = game;
    const isWalking = game.view.value === "walk";
    useTool(stage, aiming);
    return (
        <>
            <Actions>
                {canBuild && <History site={site} />}
                <Button
                    icon={isWalking ? Orbit : Footprints}
                    label={isWalking ? words.god : words.walk}
                    keys="V"
                    onClick={() => game.setView(isWalking ? "god" : "walk")}
                />
            </Actions>
            {isWalking && <Walking game={game} />}
            <NameTags game={game} />
            {site.hand.held.value && <Plots game={game} site={site} />}
            <Knob game={game} site={site} />
            <PlayersPanel game={game} isPractice={isPractice} />
            <Dock>
                <HandBar game={game} site={site} />
                {canBuild && <Palette game={game} site={site} />}
            </Dock>
            <Guidance game={game} site={site} />
        </>
    );
}

export function GameView({game, isPractice}: {game: Game; isPractice: boolean}): JSX.Element {
    const site = game.site.value;
    const isShown = site && game.stage.level.value === site.level && game.session.link.status.value.state !== "ended";
    return (
        <>
            <Connection link={game.session.link} />
            {isShown && <SiteView key={site.uuid} {...{game, site, isPractice}} />}
        </>
    );
}
