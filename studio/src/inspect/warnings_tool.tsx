// What the bake noted, each with a way to go there.
import {useSignal} from "@preact/signals";
import {Box, ChevronLeft, ChevronRight, TriangleAlert} from "lucide-preact";
import type {JSX} from "preact";
import {Hint, Section} from "../shell/layout";
import {Button, Item, Note} from "../shell/widgets";
import {formatNumber} from "../shell/words";
import type {BakeNote, Source} from "../source/source";
import type {Frame} from "../stage/frame";
import {BoxOutline, Handle} from "../stage/markers";
import type {ViewProps} from "./inspection";
import {formatLength} from "./phrases";
import {distance} from "./places";
import {COLOURS} from "./strokes";
import {ToolPanel} from "./tool_panel";
import {inspectWords as words} from "./words";

/** So many round the chosen one are listed and marked. Next and Previous reach the rest. */
const SHOWN_MAX = 50;
const HOLLOWS_MAX = 20;

export function listWarnings(source: Source): BakeNote[] {
    return source.baked.value?.notes.filter(({kind}) => kind !== "filled") ?? [];
}

function describe(frame: Frame, {kind, amount, name = ""}: BakeNote): {title: string; detail: string; why: string} {
    const length = formatLength(frame, amount);
    const volume = `${formatNumber(amount / frame.metre ** 3, 1)}\u00a0m³`;
    switch (kind) {
        case "closed_opening":
            return {title: words.closedOpening, detail: length, why: words.closedOpeningWhy(length)};
        case "steep_stairs":
            return {title: words.steepStairs, detail: length, why: words.steepStairsWhy(length)};
        case "stale_edit":
            return {title: `${words.staleEdit}: ${name}`, detail: "", why: words.staleEditWhy(name)};
        case "loose_link":
            return {title: `${words.looseLink}: ${name}`, detail: "", why: words.looseLinkWhy(name)};
        default:
            return {title: words.hollow, detail: volume, why: words.hollowWhy(volume)};
    }
}

/** It stands for a note from one bake to the next. */
const keyOf = ({kind, at, name}: BakeNote): string => `${kind} ${at} ${name}`;

export function WarningsTool(props: ViewProps): JSX.Element {
    const {inspection, level} = props;
    const {stage, source} = inspection;
    const {frame} = level;
    const chosenKey = useSignal("");
    const warnings = listWarnings(source);
    const hollows = source.baked.value?.notes.filter(({kind}) => kind === "filled") ?? [];
    const chosen = [...warnings, ...hollows.slice(0, HOLLOWS_MAX)].find((note) => keyOf(note) === chosenKey.value);
    const place = chosen ? warnings.indexOf(chosen) : -1;
    const first = Math.max(0, Math.min(place - SHOWN_MAX / 2, warnings.length - SHOWN_MAX));
    const shown = warnings.slice(first, first + SHOWN_MAX);
    const visit = (note: BakeNote): void => {
        chosenKey.value = keyOf(note);
        inspection.visit(level, note.at, 3 + distance(note.min, note.max) / 2 / frame.metre);
    };
    const item = (note: BakeNote): JSX.Element => {
        const {title, detail} = describe(frame, note);
        const icon = note.kind === "filled" ? Box : TriangleAlert;
        return <Item {...{detail, icon}} label={title} selected={note === chosen} onClick={() => visit(note)} />;
    };
    const isWorld = source.file.value?.kind === "world";
    return (
        <>
            <ToolPanel
                {...props}
                summary={chosen ? describe(frame, chosen).title : isWorld ? "" : words.warningCount(warnings.length)}
            >
                {!warnings.length && (
                    <Note tone={isWorld ? undefined : "good"}>{isWorld ? words.notBaked : words.noWarnings}</Note>
                )}
                {warnings.length > 0 && (
                    <div class="buttons even">
                        <Button
                            icon={ChevronLeft}
                            label={words.previous}
                            keys="["
                            onClick={() => visit(warnings.at(Math.max(place, 0) - 1)!)}
                        />
                        <Button
                            icon={ChevronRight}
                            label={words.next}
                            keys="]"
                            onClick={() => visit(warnings[(place + 1) % warnings.length])}
                        />
                    </div>
                )}
                {chosen && <Note tone={place < 0 ? undefined : "warning"}>{describe(frame, chosen).why}</Note>}
                {warnings.length > 0 && (
                    <Section title={words.fromBake} count={warnings.length}>
                        {shown.map(item)}
                        {warnings.length > SHOWN_MAX && <Note>{words.more(`${warnings.length - SHOWN_MAX}`)}</Note>}
                    </Section>
                )}
                {hollows.length > 0 && (
                    <Section title={words.hollows} count={hollows.length} folded>
                        {hollows.slice(0, HOLLOWS_MAX).map(item)}
                        {hollows.length > HOLLOWS_MAX && <Note>{words.more(`${hollows.length - HOLLOWS_MAX}`)}</Note>}
                    </Section>
                )}
            </ToolPanel>
            {shown
                .filter((note) => note === chosen || note.at[frame.up] <= stage.terrain.slice.value)
                .map((note) => (
                    <Handle
                        key={keyOf(note)}
                        stage={stage}
                        at={note.at}
                        shape="pin"
                        colour={COLOURS.warning}
                        label={describe(frame, note).title}
                        selected={note === chosen}
                        onTap={() => visit(note)}
                    >
                        !
                    </Handle>
                ))}
            {chosen && (
                <BoxOutline
                    stage={stage}
                    min={chosen.min}
                    max={chosen.max}
                    colour={COLOURS.warning}
                    width={3}
                    opacity={0.3}
                />
            )}
            {warnings.length > 0 && !chosen && <Hint>{words.warningHint}</Hint>}
        </>
    );
}
