// The places round the stage. A mode's view is a list of these, and shell.css puts each where the screen has room.
import {signal} from "@preact/signals";
import {ChevronDown, X} from "lucide-preact";
import type {ComponentChildren, JSX} from "preact";
import {useLayoutEffect, useRef} from "preact/hooks";
import {isCompact, isUpright} from "./preferences";
import {Button, Keys, type Option} from "./widgets";
import {shellWords as words} from "./words";

interface Parent {
    children: ComponentChildren;
}

/** In the top bar, at its end. */
export function Actions({children}: Parent): JSX.Element {
    return <div class="actions">{children}</div>;
}

/** A rail at the side, or a bar at the bottom of a phone. */
export function Tools<Value>(props: {
    tools: Option<Value>[];
    value: Value;
    onChange: (value: Value) => void;
}): JSX.Element {
    return (
        <nav class="tools card" aria-label={words.tools}>
            {props.tools.map((tool) => (
                <Button
                    {...tool}
                    bare
                    pressed={tool.value === props.value}
                    onClick={() => props.onChange(tool.value)}
                />
            ))}
        </nav>
    );
}

export const isPanelOpen = signal(!isCompact.peek());

const panels = signal(0);

/** Half of what an open panel hides of the stage, from the right and from below. */
export function coveredByPanel(): {x: number; y: number} {
    if (!isPanelOpen.value || !panels.value) return {x: 0, y: 0};
    return isUpright.value ? {x: 0, y: 0.2 * innerHeight} : {x: 130, y: 0};
}

/** At the other side, or a sheet at the bottom of a phone. `summary` stays in sight while it is folded. */
export function Panel({title, summary, children}: Parent & {title: string; summary?: ComponentChildren}): JSX.Element {
    const open = isPanelOpen.value;
    useLayoutEffect(() => (panels.value++, () => void panels.value--), []);
    const body = useRef<HTMLDivElement>(null);
    useLayoutEffect(() => void (body.current!.scrollTop = 0), [title]);
    return (
        <aside class="panel card">
            <button
                type="button"
                class="panel-head"
                aria-label={title}
                aria-expanded={open}
                onClick={() => (isPanelOpen.value = !open)}
            >
                <strong>{title}</strong>
                <span>{!open && summary}</span>
                <ChevronDown size={18} />
            </button>
            <div ref={body} class="panel-body" hidden={!open}>
                {children}
            </div>
        </aside>
    );
}

/** A part of a panel, which can be folded. */
export function Section({
    title,
    count,
    folded,
    children,
}: Parent & {title: string; count?: number; folded?: boolean}): JSX.Element {
    return (
        <details class="section" open={!folded}>
            <summary>
                {title}
                {count !== undefined && <span class="count">{count}</span>}
                <ChevronDown size={14} />
            </summary>
            <div class="section-body">{children}</div>
        </details>
    );
}

/** Says what the pointer does now. `keys` are pairs of a key and what it does, which a touch screen leaves out. */
export function Hint({children, keys = []}: Parent & {keys?: [string, string][]}): JSX.Element {
    return (
        <div class="hint">
            <span>{children}</span>
            {keys.map(([key, label]) => (
                <span class="hint-key">
                    <Keys keys={key} /> {label}
                </span>
            ))}
        </div>
    );
}

/** The free room at the bottom of the stage, such as for a palette. */
export function Dock({children}: Parent): JSX.Element {
    return <div class="dock">{children}</div>;
}

/** A card in the middle of a stage that has nothing to show. */
export function Notice({title, children}: Partial<Parent> & {title: string}): JSX.Element {
    return (
        <div class="notice card" role="status">
            <h1>{title}</h1>
            {children}
        </div>
    );
}

/** Modal. Without `onClose`, only its own buttons end it. Put them in a `div` of the class "buttons". */
export function Dialog({title, onClose, children}: Parent & {title: string; onClose?: () => void}): JSX.Element {
    const dialog = useRef<HTMLDialogElement>(null);
    useLayoutEffect(() => dialog.current?.showModal(), []);
    return (
        <dialog
            ref={dialog}
            class="card"
            aria-label={title}
            onClose={() => (onClose ? onClose() : dialog.current?.showModal())}
            onClick={(event) => event.target === dialog.current && onClose?.()}
        >
            <div class="dialog-body" tabIndex={-1} autofocus>
                <header>
                    <h1>{title}</h1>
                    {onClose && <Button bare icon={X} label={words.close} onClick={onClose} />}
                </header>
                {children}
            </div>
        </dialog>
    );
}
