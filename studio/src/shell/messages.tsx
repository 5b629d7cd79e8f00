// What is said over the top of the stage: toasts, which pass, and banners, which stay while they are true.
import {signal} from "@preact/signals";
import type {ComponentChildren, JSX} from "preact";
import {useLayoutEffect} from "preact/hooks";

type Tone = "plain" | "good" | "warning" | "bad";

interface Message {
    tone: Tone;
    content: ComponentChildren;
}

const TOASTS_MAX = 3;
const toasts = signal<Message[]>([]);
const banners = signal<Message[]>([]);

export function toast(text: string, tone: Tone = "plain"): void {
    const message = {tone, content: text};
    toasts.value = [...toasts.peek().filter((each) => each.content !== text), message].slice(-TOASTS_MAX);
    setTimeout(() => (toasts.value = toasts.peek().filter((each) => each !== message)), 3000 + 40 * text.length);
}

/** Shown among the messages, wherever it stands. It may hold buttons. */
export function Banner({tone, children}: {tone: Tone; children: ComponentChildren}): null {
    useLayoutEffect(() => {
        const message = {tone, content: children};
        banners.value = [...banners.peek(), message];
        return () => void (banners.value = banners.peek().filter((each) => each !== message));
    });
    return null;
}

export function Messages(): JSX.Element {
    return (
        <div class="messages" aria-live="polite">
            {banners.value.map(({tone, content}) => (
                <div class={`message banner card ${tone}`} role="alert">
                    {content}
                </div>
            ))}
            {toasts.value.map(({tone, content}) => (
                <div class={`message card ${tone}`}>{content}</div>
            ))}
        </div>
    );
}
