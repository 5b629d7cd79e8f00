import {effect, type Signal} from "@preact/signals";
import {CircleHelp, Map as MapIcon, Maximize, type LucideIcon} from "lucide-preact";
import type {ComponentChildren, FunctionComponent, JSX} from "preact";
import {useEffect, useState} from "preact/hooks";
import type {Stage} from "../stage/stage";
import {Help} from "./help";
import {coveredByPanel} from "./layout";
import {Messages} from "./messages";
import {isTouch, language} from "./preferences";
import {Button} from "./widgets";
import {shellWords as words} from "./words";
import "./shell.css";

/** A way of working on the stage. It is made once, and keeps its state while another is shown. */
export interface Mode {
    name: "inspect" | "edit" | "catalog" | "build" | "sculpt" | "planet";
    icon: LucideIcon;
    /** Shown while it is the chosen mode: a list of the parts in layout.tsx. */
    View: FunctionComponent;
    /** Shown in every mode, such as a question about unsaved work. */
    Always?: FunctionComponent;
    /** It calls `stage.show` itself. The others show the world that is baked from the file. */
    hasOwnLevel?: boolean;
    /** Puts a dot beside the file's name. */
    isUnsaved?: () => boolean;
    /** What it is waiting for, if anything. */
    activity?: () => string | undefined;
}

interface ShellProps {
    stage: Stage;
    title: string;
    modes: Mode[];
    chosen: Signal<Mode>;
    /** What is being waited for, if anything. */
    activity?: string;
    children?: ComponentChildren;
}

function Activity({stage, activity, mode}: Pick<ShellProps, "stage" | "activity"> & {mode: Mode}): JSX.Element | null {
    const text = activity ?? mode.activity?.() ?? (stage.terrain.isBusy.value ? words.drawing : undefined);
    return text ? <div class="activity">{text}</div> : null;
}

function Views({stage}: {stage: Stage}): JSX.Element | null {
    if (stage.rig.value !== stage.orbit) return null;
    return (
        <div class="views card">
            <Button bare icon={Maximize} label={words.seeAll} keys="Home" onClick={() => stage.seeAll()} />
            <Button
                bare
                icon={MapIcon}
                label={words.fromAbove}
                keys="End"
                onClick={() => stage.orbit.toggleFromAbove()}
            />
        </div>
    );
}

export function Shell({stage, title, modes, chosen, activity, children}: ShellProps): JSX.Element {
    const [isHelping, setHelping] = useState(false);
    const isUnsaved = modes.some((mode) => mode.isUnsaved?.());
    const {View} = chosen.value;
    useEffect(() => {
        document.title = `${isUnsaved ? "• " : ""}${title} – voxspan`;
        document.documentElement.lang = language.value === "zh" ? "zh-Hans" : "en";
    }, [title, isUnsaved, language.value]);
    useEffect(() => effect(() => void (stage.offset.value = coveredByPanel())), [stage]);
    return (
        <div class={`shell ${isTouch.value ? "touch" : ""}`}>
            <div class="bar" />
            <header class="heading">
                <img src="icon.svg" alt="voxspan" width={22} height={22} />
                <span class={`title ${isUnsaved ? "unsaved" : ""}`}>{title}</span>
                {modes.length > 1 && (
                    <nav class="modes" aria-label={words.modes}>
                        {modes.map((mode, index) => (
                            <Button
                                icon={mode.icon}
                                label={words[mode.name]}
                                keys={`F${index + 2}`}
                                pressed={mode === chosen.value}
                                onClick={() => (chosen.value = mode)}
                            />
                        ))}
                    </nav>
                )}
            </header>
            <div class="help">
                <Button bare icon={CircleHelp} label={words.help} keys="?" onClick={() => setHelping(true)} />
            </div>
            <Views stage={stage} />
            <Activity stage={stage} activity={activity} mode={chosen.value} />
            <View key={chosen.value.name} />
            {modes.map(({name, Always}) => Always && <Always key={name} />)}
            {children}
            <Messages />
            {isHelping && <Help onClose={() => setHelping(false)} />}
        </div>
    );
}
