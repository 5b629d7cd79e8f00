import type {JSX} from "preact";
import {materialColour, type Hit, type Point} from "voxspan";
import {Note, Row, Swatch} from "../shell/widgets";
import {formatPoint} from "../shell/words";
import {BoxOutline, Label, Line} from "../stage/markers";
import {ifLoaded, type ViewProps} from "./inspection";
import {formatLength, nameLayer} from "./phrases";
import {liftedPins, LiftSliders, PinButtons, Pins} from "./pins";
import {distance, nearestSpan, offFace, spanBox} from "./places";
import {LayerChoice} from "./show_section";
import {COLOURS} from "./strokes";
import {ToolPanel} from "./tool_panel";
import {inspectWords as words} from "./words";

function sayOutcome({level: {frame}}: ViewProps, ends: Point[], hit: Hit | null | undefined): string {
    const whole = formatLength(frame, distance(ends[0], ends[1]));
    if (hit === undefined) return words.notLoaded;
    if (!hit) return words.isClear(whole);
    return hit.inside ? words.startsInside : words.stopped(formatLength(frame, hit.distance), whole);
}

function HitFacts({level, hit}: ViewProps & {hit: Hit}): JSX.Element {
    const {name} = level.query.material(hit.material)!;
    return (
        <div class="facts">
            <Row label={words.layer}>{nameLayer(hit.layer)}</Row>
            <Row label={words.material}>
                <Swatch colour={materialColour(name)} />
                {name}
            </Row>
            <Row label={words.point}>{formatPoint(hit.point)}</Row>
            {!hit.inside && <Row label={words.normal}>{formatPoint(hit.normal)}</Row>}
        </div>
    );
}

function Beyond({inspection: {stage}, level, hit, to}: ViewProps & {hit: Hit; to: Point}): JSX.Element {
    const inside = offFace(level, hit, -1);
    const span = nearestSpan(ifLoaded(() => level.query.column(inside)) ?? [], inside[level.frame.up]);
    return (
        <>
            <Line stage={stage} points={[hit.point, to]} lift={0} colour={COLOURS.bad} dashes={0.5} />
            {span && <BoxOutline stage={stage} {...spanBox(level, inside, span)} colour={COLOURS.bad} opacity={0.4} />}
            <Label stage={stage} at={hit.point} colour={0xff8578}>
                {formatLength(level.frame, hit.distance)}
            </Label>
        </>
    );
}

export function RayTool(props: ViewProps): JSX.Element {
    const {inspection, level} = props;
    const {stage, rayLayers} = inspection;
    const ends = liftedPins(props);
    const isCast = ends.length === 2;
    const hit = isCast && rayLayers.value ? ifLoaded(() => level.query.ray(ends[0], ends[1], rayLayers.value)) : null;
    const outcome = isCast ? sayOutcome(props, ends, hit) : undefined;
    return (
        <>
            <ToolPanel {...props} summary={outcome}>
                {outcome && <Note tone={hit === null ? "good" : "bad"}>{outcome}</Note>}
                {hit && <HitFacts {...props} hit={hit} />}
                <Note>{words.blockedBy}</Note>
                <LayerChoice label={words.blockedBy} layers={rayLayers} />
                <div class="facts">
                    <LiftSliders {...props} />
                </div>
                <PinButtons {...props} />
            </ToolPanel>
            <Pins {...props} ends={ends} hasStalks />
            {isCast && (
                <Line
                    stage={stage}
                    points={[ends[0], hit?.point ?? ends[1]]}
                    lift={0}
                    colour={COLOURS.chosen}
                    width={4}
                />
            )}
            {hit && <Beyond {...props} hit={hit} to={ends[1]} />}
        </>
    );
}
