// One span: its heights and attributes, what made it, and why it blocks.
import type {JSX} from "preact";
import {useEffect, useState} from "preact/hooks";
import {Cause, Layer, materialColour, type Agent, type Explanation, type Point, type Span} from "voxspan";
import {Hint, Section} from "../shell/layout";
import {useShortcuts} from "../shell/shortcuts";
import {Item, Note, Row, Swatch} from "../shell/widgets";
import {formatNumber, formatPoint, shellWords} from "../shell/words";
import type {Source} from "../source/source";
import {zoneColour} from "../stage/colouring";
import type {Pointer} from "../stage/gestures";
import {useTool} from "../stage/hooks";
import type {Level} from "../stage/level";
import {BoxOutline, Label} from "../stage/markers";
import {ifLoaded, type Inspection, type ViewProps} from "./inspection";
import {formatLength, nameLayer, sayWhy} from "./phrases";
import {atHeight, cellMiddle, nearestSpan, offFace, spanBox} from "./places";
import {COLOURS} from "./strokes";
import {ToolPanel} from "./tool_panel";
import {inspectWords as words} from "./words";

const LISTED_MAX = 40;
const LAYER_KEYS: Record<number, string> = {
    [Layer.ground]: "ground",
    [Layer.water]: "water",
    [Layer.airWall]: "air_wall",
};

interface Reading {
    span: Span;
    column: Span[];
    /** The middle of its top. */
    top: Point;
    zones: string[];
    /** Water has none. */
    standing?: Explanation;
    /** Why the agent cannot walk into its cell from the side that was picked. */
    stepping?: Explanation;
}

function read({frame, query}: Level, agent: Agent, inside: Point, before?: Point): Reading | undefined {
    const column = query.column(inside);
    const span = nearestSpan(column, inside[frame.up]);
    if (!span) return undefined;
    const top = atHeight(frame, inside, span.top);
    const reading = {span, column, top, zones: query.zones(top).map(({name}) => name)};
    if (span.layer === Layer.water) return reading;
    const front = before && query.floorBelow(before)?.point;
    const stepping = front && query.move(front, front, agent) ? query.explainMove(front, top, agent) : undefined;
    return {...reading, standing: query.explainSpot(top, agent), stepping: stepping?.cause ? stepping : undefined};
}

function pick(inspection: Inspection, level: Level, pointer: Pointer) {
    const layers = inspection.shownLayers.peek();
    const hit = layers ? inspection.stage.pick(pointer, layers) : null;
    if (!hit) return undefined;
    const isSide = !hit.inside && hit.normal[level.frame.up] === 0;
    const [inside, before] = [offFace(level, hit, -1), offFace(level, hit, 1)].map((at) => cellMiddle(level, at));
    return {inside, before: isSide ? before : undefined};
}

interface Origin {
    kind: "mesh" | "heightmap" | "volume" | "edit";
    name: string;
}

function Origins({source, top, span}: {source: Source; top: Point; span: Span}): JSX.Element | null {
    const [answer, setAnswer] = useState<{question: string; origins: Origin[]}>();
    const request = {
        op: "origins",
        world: source.baked.value?.world,
        at: top,
        bottom: span.bottom,
        top: span.top,
        layer: LAYER_KEYS[span.layer],
    };
    const question = JSON.stringify(request);
    useEffect(() => {
        let isWanted = true;
        source.line.request<{origins: Origin[]}>(request).then(
            ({origins}) => isWanted && setAnswer({question, origins}),
            () => {}, // A lost connection has its own banner, and a newer bake asks again.
        );
        return () => void (isWanted = false);
    }, [question, source.line.isConnected.value]);
    if (answer?.question !== question || !answer.origins.length) return null;
    const names = answer.origins.map(({kind, name}) => (kind === "mesh" ? name : `${name} (${words[kind]})`));
    return <Row label={words.madeBy}>{[...new Set(names)].join(", ")}</Row>;
}

function Verdicts({
    level: {frame},
    reading: {span, standing, stepping},
}: {
    level: Level;
    reading: Reading;
}): JSX.Element {
    if (!standing) return <Note>{words.waterNote(formatLength(frame, span.top - span.bottom))}</Note>;
    return (
        <>
            {stepping && (
                <Note tone="bad">
                    <strong class="verdict">{words.fromFront}</strong>
                    {sayWhy(frame, stepping)}
                </Note>
            )}
            <Note tone={standing.cause === Cause.none ? "good" : standing.cause === Cause.nearWall ? "warning" : "bad"}>
                {stepping && <strong class="verdict">{words.onTop}</strong>}
                {sayWhy(frame, standing)}
            </Note>
        </>
    );
}

function Facts({inspection, level, reading}: ViewProps & {reading: Reading}): JSX.Element {
    const {frame, query} = level;
    const {span, column, top, zones} = reading;
    const {name, flags} = query.material(span.material)!;
    const ceiling = column.find(({bottom, layer}) => bottom >= span.top && layer !== Layer.water);
    return (
        <div class="facts">
            <Row label={words.top}>{formatLength(frame, span.top)}</Row>
            <Row label={words.bottom}>{formatLength(frame, span.bottom)}</Row>
            <Row label={words.headroom}>{ceiling ? formatLength(frame, ceiling.bottom - span.top) : words.openSky}</Row>
            <Row label={words.layer}>{nameLayer(span.layer)}</Row>
            <Row label={words.material}>
                <Swatch colour={materialColour(name)} />
                {flags ? `${name} (${words.flags(`${flags}`)})` : name}
            </Row>
            {span.layer === Layer.ground && <Row label={words.slope}>{span.flattestSlope}°</Row>}
            <Row label={words.zones}>
                {zones.length
                    ? zones.map((zone) => [<Swatch colour={zoneColour(zone)} />, <span>{zone}</span>])
                    : words.none}
            </Row>
            <Row label={words.point}>{formatPoint(top)}</Row>
            {inspection.source.file.value?.kind !== "world" && <Origins source={inspection.source} {...{top, span}} />}
        </div>
    );
}

function Column({
    inspection,
    level,
    reading: {span: chosen, column, top},
}: ViewProps & {reading: Reading}): JSX.Element {
    const {frame, query} = level;
    const first = Math.max(0, column.indexOf(chosen) - LISTED_MAX / 2);
    return (
        <Section title={words.column} count={column.length}>
            {column
                .slice(first, first + LISTED_MAX)
                .reverse()
                .map((span) => (
                    <Item
                        label={
                            span.layer === Layer.ground ? query.material(span.material)!.name : nameLayer(span.layer)
                        }
                        detail={words.between(formatNumber(span.bottom), formatLength(frame, span.top))}
                        selected={span === chosen}
                        onClick={() =>
                            (inspection.picked.value = {inside: atHeight(frame, top, (span.bottom + span.top) / 2)})
                        }
                    />
                ))}
        </Section>
    );
}

/** The span, and the one that is to blame if that is another. */
function Outlines({inspection: {stage}, level, reading}: ViewProps & {reading: Reading}): JSX.Element {
    const {frame} = level;
    const slice = stage.terrain.slice.value;
    const boxOf = (at: Point, {bottom, top}: Span) =>
        spanBox(level, at, {bottom, top: Math.max(bottom, Math.min(top, slice))});
    const own = boxOf(reading.top, reading.span);
    const {cause, column, span} = reading.standing ?? {};
    const blamed = cause && column && span?.layer ? boxOf(column, span) : own;
    return (
        <>
            <BoxOutline stage={stage} {...own} colour={COLOURS.chosen} width={2.5} opacity={0.55} />
            {`${blamed.min}` !== `${own.min}` && (
                <BoxOutline stage={stage} {...blamed} colour={COLOURS.bad} opacity={0.4} />
            )}
            <Label stage={stage} at={atHeight(frame, reading.top, own.max[frame.up])}>
                {formatLength(frame, reading.span.top)}
            </Label>
        </>
    );
}

export function SpanTool(props: ViewProps): JSX.Element {
    const {inspection, level} = props;
    const {stage, picked} = inspection;
    const {agent} = inspection.agent.traveller(level);
    const at = picked.value;
    const reading = at && ifLoaded(() => read(level, agent, at.inside, at.before));
    useTool(stage, {
        tap: (pointer) => (picked.value = pick(inspection, level, pointer)),
        doubleTap: () => picked.peek() && stage.lookAt(picked.peek()!.inside, 3),
    });
    useShortcuts([{keys: "Escape", label: words.clear, run: () => (picked.value = undefined)}]);
    const why = reading?.stepping ?? reading?.standing;
    return (
        <>
            <ToolPanel {...props} summary={why ? sayWhy(level.frame, why) : reading && nameLayer(reading.span.layer)}>
                {reading && <Verdicts {...{level, reading}} />}
                {reading && <Facts {...props} reading={reading} />}
                {reading && reading.column.length > 1 && <Column {...props} reading={reading} />}
            </ToolPanel>
            {reading && <Outlines {...props} reading={reading} />}
            {!reading && <Hint keys={[["?", shellWords.shortcuts]]}>{words.spanHint}</Hint>}
        </>
    );
}
