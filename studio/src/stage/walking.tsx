// What the player wishes, from the keys or from a stick and a button under the thumbs.
import {signal} from "@preact/signals";
import {ChevronsUp} from "lucide-preact";
import type {JSX} from "preact";
import {useLayoutEffect} from "preact/hooks";
import {Vector3} from "three";
import type {Point} from "voxspan";
import {isTouch} from "../shell/preferences";
import {isTyping} from "../shell/shortcuts";
import {shellWords as words} from "../shell/words";
import {heldDirection, isHeld} from "./held_keys";
import {facing} from "./rig";
import type {Stage} from "./stage";

const STICK_PIXELS = 40;
const CENTRED = {right: 0, ahead: 0};
const stick = signal(CENTRED);
let isJumpHeld = false;
/** A tap between two ticks still counts. */
let wasJumpPressed = false;

/** From the keys and the stick. Together they may be longer than 1. */
export function readSteering(): {right: number; ahead: number} {
    const keys = heldDirection();
    return {right: keys.right + stick.peek().right, ahead: keys.ahead + stick.peek().ahead};
}

/** Call it once a tick. */
export function readJump(): boolean {
    const jump = wasJumpPressed || isJumpHeld || isHeld("Space");
    wasJumpPressed = false;
    return jump;
}

/**
 * Call it once a tick. `wish` is in the world's frame, and at most 1 long in plan: multiply it by the top speed.
 * Its height follows the camera's pitch, which counts in water.
 */
export function readWalking(stage: Stage): {wish: Point; jump: boolean} {
    const [{right, ahead}, jump] = [readSteering(), readJump()];
    const wish = new Vector3(right, 0, -ahead).clampLength(0, 1);
    wish.y = jump ? 1 : wish.z * Math.sin(stage.follow.pitch - 0.3);
    wish.applyEuler(facing(stage.follow.yaw, 0)).divideScalar(stage.frame.metre);
    return {wish: stage.frame.fromStage(wish), jump};
}

function steer(event: PointerEvent & {currentTarget: HTMLElement}): void {
    if (event.type === "pointerdown") event.currentTarget.setPointerCapture(event.pointerId);
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const {x, y, width, height} = event.currentTarget.getBoundingClientRect();
    const [right, ahead] = [event.clientX - x - width / 2, y + height / 2 - event.clientY];
    const length = Math.max(STICK_PIXELS, Math.hypot(right, ahead));
    stick.value = {right: right / length, ahead: ahead / length};
}

/** Show it while a character is walked. */
export function WalkControls(): JSX.Element | null {
    useLayoutEffect(() => {
        const press = (event: KeyboardEvent): void =>
            void (wasJumpPressed ||= event.code === "Space" && !isTyping(event));
        // A button that has been clicked would keep the focus, and be pressed again by each jump.
        const click = ({detail, target}: MouseEvent): void =>
            void (detail && target instanceof Element && target.closest<HTMLElement>("button, summary")?.blur());
        addEventListener("keydown", press);
        addEventListener("click", click);
        return () => {
            removeEventListener("click", click);
            removeEventListener("keydown", press);
            stick.value = CENTRED;
            isJumpHeld = wasJumpPressed = false;
        };
    }, []);
    if (!isTouch.value) return null;
    const {right, ahead} = stick.value;
    return (
        <div class="thumbs">
            <div
                class="stick"
                role="application"
                aria-label={words.walk}
                onPointerDown={steer}
                onPointerMove={steer}
                onLostPointerCapture={() => (stick.value = CENTRED)}
            >
                <span style={{translate: `${right * STICK_PIXELS}px ${-ahead * STICK_PIXELS}px`}} />
            </div>
            <button
                type="button"
                class="jump"
                aria-label={words.jump}
                onPointerDown={() => (isJumpHeld = wasJumpPressed = true)}
                onPointerLeave={() => (isJumpHeld = false)}
                onPointerUp={() => (isJumpHeld = false)}
            >
                <ChevronsUp size={26} />
            </button>
        </div>
    );
}
