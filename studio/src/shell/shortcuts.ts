import {signal} from "@preact/signals";
import {useLayoutEffect, useRef} from "preact/hooks";

export interface Shortcut {
    /** Such as "B", "1", "Delete", "Escape", "[", "Shift+R" or "Mod+Z", where Mod is Ctrl or ⌘. */
    keys: string;
    /** For the list of shortcuts. One without a label is not listed. */
    label?: string;
    run: () => void;
}

const PRESSED = "button, summary";
const isApple = /Mac|iP/.test(navigator.platform);
const registered = signal<{current: Shortcut[]}[]>([]);

/** They work while the component is shown. Of two with the same keys, the one that was shown later wins. */
export function useShortcuts(shortcuts: Shortcut[]): void {
    const latest = useRef(shortcuts);
    latest.current = shortcuts;
    useLayoutEffect(() => {
        registered.value = [...registered.peek(), latest];
        return () => void (registered.value = registered.peek().filter((each) => each !== latest));
    }, []);
}

export function listShortcuts(): Shortcut[] {
    return registered.value.flatMap((each) => each.current);
}

export function nameKeys(keys: string): string {
    return keys.replace("Mod+", isApple ? "⌘" : "Ctrl+").replace("Escape", "Esc");
}

/** Whether a key belongs to a control or a dialog, and not to the stage. */
export function isTyping({target, key}: KeyboardEvent): boolean {
    if (!(target instanceof Element)) return false;
    if (target.matches("input[type=range]")) return key.startsWith("Arrow");
    if (target.matches("input[type=checkbox]")) return key === " ";
    if (target.matches(PRESSED) && (key === " " || key === "Enter")) return true;
    return target.closest("input, textarea, select, dialog") !== null;
}

function spell(event: KeyboardEvent): string {
    const isSign = event.key.length === 1 && !/[a-z]/i.test(event.key);
    const key = event.key === " " ? "Space" : event.key.length === 1 ? event.key.toUpperCase() : event.key;
    const modifiers = [
        (event.ctrlKey || event.metaKey) && "Mod",
        event.altKey && "Alt",
        event.shiftKey && !isSign && "Shift",
    ];
    return [...modifiers.filter(Boolean), key].join("+");
}

addEventListener("keydown", (event) => {
    const keys = spell(event);
    if (event.isComposing || (isTyping(event) && keys !== "Mod+S")) return;
    const shortcut = listShortcuts()
        .reverse()
        .find((each) => each.keys === keys);
    if (!shortcut) return;
    event.preventDefault();
    // A field hands over what was typed when it loses the focus, and a button gives Enter back to the stage.
    if (event.target instanceof HTMLElement) event.target.blur();
    shortcut.run();
});

// A click leaves the focus nowhere: Space and Enter stay the stage's, and a field hands over what was typed, which on
// an iPhone it would keep.
addEventListener(
    "click",
    ({detail, target}) => {
        const isPress = detail > 0 && target instanceof Element && target.closest(`${PRESSED}, input[type=checkbox]`);
        if (isPress && !target.closest("dialog") && document.activeElement instanceof HTMLElement)
            document.activeElement.blur();
    },
    true,
);
