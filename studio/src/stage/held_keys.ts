import {isTyping} from "../shell/shortcuts";

/** By their places on the keyboard, so that W A S D are where the hand lies in any layout. */
const MOVES = {
    right: ["KeyD", "ArrowRight"],
    left: ["KeyA", "ArrowLeft"],
    ahead: ["KeyW", "ArrowUp"],
    back: ["KeyS", "ArrowDown"],
};
const held = new Set<string>();

addEventListener("keydown", (event) => {
    if (!event.defaultPrevented && !event.ctrlKey && !event.metaKey && !isTyping(event)) held.add(event.code);
});
// A Mac does not report the keys that go up while ⌘ is down.
addEventListener("keyup", (event) => (event.key === "Meta" ? held.clear() : held.delete(event.code)));
addEventListener("blur", () => held.clear());

export const isHeld = (code: string): boolean => held.has(code);

/** Each is −1, 0 or 1. */
export function heldDirection(): {right: number; ahead: number} {
    const is = (move: keyof typeof MOVES): number => Number(MOVES[move].some(isHeld));
    return {right: is("right") - is("left"), ahead: is("ahead") - is("back")};
}
