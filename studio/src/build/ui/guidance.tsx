import type {JSX} from "preact";
import {Hint} from "../../shell/layout";
import {isTouch} from "../../shell/preferences";
import {explain, words} from "../words";
import type {Scene} from "./game_view";

function sentence({game, site: {hand}}: Scene): string {
    const [isWalking, touch] = [game.view.value === "walk", isTouch.value];
    if (!game.canBuild) return game.session.hello.value?.catalog ? words.visiting : words.noPieces;
    if (isWalking && !touch && !game.aiming.isLocked.value) return words.hintLock;
    if (hand.held.value && isWalking) return touch ? words.hintAimTouch : words.hintAim;
    if (hand.held.value) return touch ? words.hintPlaceTouch : words.hintPlace;
    if (hand.selected.value && !isWalking) return words.hintSelected;
    return touch ? words.hintChooseTouch : words.hintChoose;
}

function keys({game, site: {hand}}: Scene): [string, string][] {
    const isWalking = game.view.value === "walk";
    const pairs: [unknown, string, string][] = [
        [isWalking && !hand.held.value, "W A S D", words.walkKeys],
        [isWalking && !hand.held.value, "Space", words.jump],
        [hand.held.value, "Q E", words.anyAngle],
        [hand.held.value && isWalking, words.rightClick, words.putAway],
        [hand.held.value && !isWalking, words.rightDrag, words.camera],
        [game.aiming.isLocked.value, "Escape", words.freeMouse],
        [
            !isWalking && !hand.held.value && !hand.selected.value && game.session.hello.value?.role === "owner",
            words.doubleClick,
            words.goThere,
        ],
    ];
    return pairs.flatMap(([isShown, key, label]) => (isShown ? [[key, label]] : []));
}

/** Says what to do next; or why the ghost is red. */
export function Guidance(scene: Scene): JSX.Element {
    const {hand, replica} = scene.site;
    const objection = hand.objection.value;
    return (
        <Hint keys={keys(scene)}>
            {objection ? (
                <strong class="objection" role="status">
                    {explain(objection, replica)}
                </strong>
            ) : (
                sentence(scene)
            )}
        </Hint>
    );
}
