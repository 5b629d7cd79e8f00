import {PawPrint, UserPlus} from "lucide-preact";
import type {JSX} from "preact";
import {useState} from "preact/hooks";
import {Panel, Section} from "../../shell/layout";
import {toast} from "../../shell/messages";
import {isTouch} from "../../shell/preferences";
import {Button, Item, Note} from "../../shell/widgets";
import {SliceControl} from "../../stage/slice";
import {colourOfUser} from "../draw/people";
import type {Game} from "../game";
import type {Request} from "../net/protocol";
import {explain, nameOfPlayer, words} from "../words";
import {Invite} from "./invite";

const PLAYERS_LISTED_MAX = 50;
const CALL = {count: 5, metres: 24, cells: 256};

function Creatures({game}: {game: Game}): JSX.Element {
    const {link} = game.session;
    const {replica, level} = game.site.value!;
    const ask = (request: Request): void =>
        link.send(request, (reply) => reply.error && toast(explain(reply, replica), "warning"));
    const call = (): void => {
        const at = game.session.own?.character.footing(replica.query, replica.profile).floor;
        const within = Math.min(CALL.metres * level.frame.metre, CALL.cells * level.info.cell);
        ask({op: "spawn", at, within, count: CALL.count});
    };
    return (
        <Section title={words.creatures} count={game.creatures.value || undefined}>
            <Note>{words.creaturesDo}</Note>
            <div class="buttons">
                <Button icon={PawPrint} label={words.call} keys="K" onClick={call} />
                <Button label={words.dismiss} onClick={() => ask({op: "despawn"})} />
            </div>
        </Section>
    );
}

export function PlayersPanel({game, isPractice}: {game: Game; isPractice: boolean}): JSX.Element | null {
    const [isInviting, setInviting] = useState(false);
    const {session, stage} = game;
    const hello = session.hello.value;
    const others = [...session.players.value.values()];
    const isGod = game.view.value === "god";
    if (!hello) return null;
    const role = {owner: words.asOwner, builder: words.asBuilder, visitor: words.asVisitor}[hello.role];
    const find = (place: () => ReturnType<Game["placeOf"]>) => (): void => {
        const at = place();
        if (!at) return toast(words.outOfSight);
        game.setView("god");
        stage.lookAt(at, 8);
    };
    return (
        <>
            <Panel title={words.players} summary={words.here(others.length + 1)}>
                {isPractice && <Note>{words.practice}</Note>}
                <Item
                    label={words.you}
                    detail={role}
                    colour={colourOfUser(hello.user)}
                    onClick={find(() => session.own?.drawn)}
                />
                {others.slice(0, PLAYERS_LISTED_MAX).map((player) => (
                    <Item
                        key={player.player}
                        label={nameOfPlayer(player)}
                        colour={colourOfUser(player.user)}
                        onClick={find(() => game.placeOf(player.player))}
                    />
                ))}
                {hello.role === "owner" && (
                    <Button icon={UserPlus} label={words.invite} onClick={() => setInviting(true)} />
                )}
                {hello.role === "owner" && <Creatures game={game} />}
                {isGod && (
                    <Section title={words.view}>
                        <SliceControl stage={stage} />
                        {hello.role === "owner" && isTouch.value && <Note>{words.goThereTouch}</Note>}
                    </Section>
                )}
            </Panel>
            {isInviting && <Invite link={session.link} onClose={() => setInviting(false)} />}
        </>
    );
}
