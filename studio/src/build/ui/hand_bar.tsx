// What can be done with the piece that is held or selected.
import {Check, Copy, Layers2, Magnet, Move, Pickaxe, RotateCcw, Trash2, X} from "lucide-preact";
import type {JSX} from "preact";
import {useMemo} from "preact/hooks";
import type {Piece} from "voxspan";
import {useShortcuts} from "../../shell/shortcuts";
import {Button} from "../../shell/widgets";
import {formatNumber} from "../../shell/words";
import {explain, nameOfPlayer, nameOfType, words} from "../words";
import type {Scene} from "./game_view";

const NUDGE_DEGREES = 5;

function Turning({game, site: {hand}}: Scene): JSX.Element {
    // Leftward as it is seen from above, whichever way the world's yaw runs.
    const turnLeft = (degrees: number) => () => hand.turnBy(degrees * Math.sign(game.stage.frame.turn(1)));
    useShortcuts([
        {keys: "Shift+R", label: words.turnBack, run: turnLeft(-90)},
        {keys: "Q", label: words.nudgeLeft, run: turnLeft(NUDGE_DEGREES)},
        {keys: "E", label: words.nudgeRight, run: turnLeft(-NUDGE_DEGREES)},
    ]);
    return <Button icon={RotateCcw} label={words.turn} keys="R" onClick={turnLeft(90)} />;
}

function Title({type, yaw, detail}: {type: string; yaw: number; detail?: string}): JSX.Element {
    return (
        <div class="hand-title">
            <strong>{nameOfType(type)}</strong>
            <span class="hand-angle">{formatNumber(yaw, 1)}°</span>
            {detail && <span>{detail}</span>}
        </div>
    );
}

function Holding({game, site, type}: Scene & {type: string}): JSX.Element {
    const {hand} = site;
    const {snaps, forces} = hand;
    return (
        <div class="hand card">
            <Title type={type} yaw={hand.previewYaw.value ?? hand.yaw.value} />
            <Turning game={game} site={site} />
            <Button
                icon={Magnet}
                label={words.snap}
                keys="N"
                pressed={snaps.value}
                onClick={() => (snaps.value = !snaps.value)}
            />
            <Button
                icon={Layers2}
                label={words.force}
                keys="F"
                pressed={forces.value}
                onClick={() => (forces.value = !forces.value)}
            />
            <Button icon={Check} label={words.place} keys="Enter" tone="primary" onClick={() => game.aiming.put()} />
            <Button bare icon={X} label={words.putAway} keys="Escape" onClick={() => hand.letGo()} />
        </div>
    );
}

function Changing({game, site, piece}: Scene & {piece: Piece}): JSX.Element {
    const {hand, replica} = site;
    useShortcuts([{keys: "Backspace", run: () => hand.destroy("remove")}]);
    return (
        <>
            <Button icon={Move} label={words.move} keys="M" onClick={() => game.aiming.pickUp()} />
            <Turning game={game} site={site} />
            {replica.types.get(piece.type)?.broken && (
                <Button icon={Pickaxe} label={words.break} keys="B" onClick={() => hand.destroy("break")} />
            )}
            <Button
                icon={Trash2}
                label={words.remove}
                keys="Delete"
                tone="danger"
                onClick={() => hand.destroy("remove")}
            />
        </>
    );
}

function Selection({game, site, piece}: Scene & {piece: Piece}): JSX.Element {
    const {hand, replica} = site;
    const {objection, falling} = useMemo(() => hand.foresee(), [piece, site.revision.value]);
    const {players, hello} = game.session;
    const maker = [...players.value.values()].find(
        ({user}) => BigInt(user) === piece.owner && user !== hello.value?.user,
    );
    const isLocked = objection?.refused === "owner";
    const details = [
        maker ? words.builtBy(nameOfPlayer(maker)) : isLocked && game.canBuild && explain(objection, replica),
        falling > 0 && words.falling(falling),
    ];
    return (
        <div class="hand card">
            <Title type={piece.type} yaw={piece.yaw} detail={details.filter(Boolean).join(" · ")} />
            {game.canBuild && (
                <Button
                    icon={Copy}
                    label={words.copy}
                    keys="C"
                    onClick={() => game.aiming.take(piece.type, piece.yaw)}
                />
            )}
            {game.canBuild && !isLocked && <Changing {...{game, site, piece}} />}
            <Button bare icon={X} label={words.deselect} keys="Escape" onClick={() => hand.letGo()} />
        </div>
    );
}

export function HandBar(scene: Scene): JSX.Element | null {
    const [held, selected] = [scene.site.hand.held.value, scene.site.hand.selected.value];
    if (held) return <Holding {...scene} type={held.type} />;
    return selected ? <Selection {...scene} piece={selected} /> : null;
}
