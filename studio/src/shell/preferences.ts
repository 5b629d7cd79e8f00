import {effect, signal, type Signal} from "@preact/signals";

/** A choice that outlives the page. It is a cookie, as each file has another port and so other storage. */
export function preference<Choice extends string>(name: string, choices: readonly Choice[]): Signal<Choice> {
    const stored = document.cookie.split("; ");
    const choice = signal(choices.find((each) => stored.includes(`voxspan_${name}=${each}`)) ?? choices[0]);
    let first = true;
    effect(() => {
        const cookie = `voxspan_${name}=${choice.value}; max-age=31536000; samesite=strict`;
        if (!first) document.cookie = cookie;
        first = false;
    });
    return choice;
}

export const language = preference("language", navigator.language.startsWith("zh") ? ["zh", "en"] : ["en", "zh"]);

/** "fast" leaves out shadows and smooth edges, and draws fewer pixels. */
export const graphics = preference("graphics", ["fine", "fast"]);

function matching(query: string): Signal<boolean> {
    const list = matchMedia(query);
    const matches = signal(list.matches);
    list.addEventListener("change", () => (matches.value = list.matches));
    return matches;
}

/** The layout is a phone's. shell.css has the same bounds. */
export const isCompact = matching("(max-width: 760px), (max-height: 480px)");
export const isUpright = matching("(max-width: 760px) and (orientation: portrait)");

export const shunsMotion = matching("(prefers-reduced-motion: reduce)");

/** The latest pointer was a finger. */
export const isTouch = signal(matchMedia("(pointer: coarse)").matches);
addEventListener("pointerdown", (event) => (isTouch.value = event.pointerType === "touch"), true);
