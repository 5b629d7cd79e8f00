import type {JSX} from "preact";
import {useEffect, useMemo} from "preact/hooks";
import {Flier, LegKind, type Point} from "voxspan";
import {language} from "../shell/preferences";
import {Item, Note, Row, Segments, Slider} from "../shell/widgets";
import {formatNumber} from "../shell/words";
import {Line} from "../stage/markers";
import {RADIUS_CELLS_MAX} from "./agent";
import {AbilitySwitches} from "./agent_section";
import {ifLoaded, type PathMedium, type ViewProps} from "./inspection";
import {findAloft, findOnGround, groundEnd, noJourney, waterEnd, type Journey} from "./journey";
import {formatLength} from "./phrases";
import {liftedPins, LiftSliders, PinButtons, Pins} from "./pins";
import {COLOURS, Lines} from "./strokes";
import {ToolPanel} from "./tool_panel";
import {inspectWords as words} from "./words";

const MEDIA: PathMedium[] = ["ground", "air", "water"];
const LEGS = {
    [LegKind.walk]: {word: "walkLeg", colour: 0xff3d81},
    [LegKind.drop]: {word: "dropLeg", colour: 0xff9124},
    [LegKind.jump]: {word: "jumpLeg", colour: 0x9d6bff},
    [LegKind.link]: {word: "linkLeg", colour: 0xffe03d},
    [LegKind.swim]: {word: "swimLeg", colour: 0x2ee6ff},
} as const;

function useJourney(props: ViewProps): {ends: Point[]; journey?: Journey} {
    const {inspection, level} = props;
    const {metre} = level.frame;
    const [medium, world] = [inspection.medium.value, level.world.value];
    const traveller = inspection.agent.traveller(level);
    const body = {radius: inspection.body.value.radius * metre, height: inspection.body.value.height * metre};
    const flier = useMemo(() => new Flier(world), [world]);
    useEffect(() => () => flier.dispose(), [flier]);

    const endOf = (pin: Point) => (medium === "water" ? waterEnd(level, body, pin) : groundEnd(level, traveller, pin));
    const ends =
        medium === "air" ? liftedPins(props) : inspection.pins.value.map((pin) => ifLoaded(() => endOf(pin)) ?? pin);
    const find = () =>
        medium === "ground" ? findOnGround(level, traveller, ends) : findAloft(flier, medium, body, ends);
    const task = JSON.stringify([medium, ends, medium === "ground" ? traveller : body, language.value]);
    return {
        ends,
        journey: useMemo(
            () => (ends.length === 2 ? (ifLoaded(find) ?? noJourney(words.notLoaded)) : undefined),
            [world, task],
        ),
    };
}

function Findings({inspection, level, journey}: ViewProps & {journey: Journey}): JSX.Element {
    const {frame} = level;
    const {stretches, length, milliseconds, faults} = journey;
    const {speed} = inspection.agent.traveller(level).abilities;
    const isOnGround = inspection.medium.value === "ground";
    if (faults.length) return <Note tone="bad">{faults.join(language.value === "zh" ? "" : " ")}</Note>;
    return (
        <div class="facts">
            <Row label={words.length}>{formatLength(frame, length)}</Row>
            {isOnGround && (
                <Row label={words.takes}>
                    {words.takesAbout(formatNumber(length / speed, 1), formatLength(frame, speed))}
                </Row>
            )}
            <Row label={words.foundIn}>{milliseconds < 0.1 ? "< 0.1" : formatNumber(milliseconds, 1)} ms</Row>
            {isOnGround &&
                stretches.some(({kind}) => kind !== LegKind.walk) &&
                stretches.map(({kind, length}) => (
                    <Item
                        label={words[LEGS[kind].word]}
                        colour={LEGS[kind].colour}
                        detail={formatLength(frame, length)}
                    />
                ))}
        </div>
    );
}

function BodySliders({inspection: {body}, level: {frame, info}}: ViewProps): JSX.Element {
    const slider = (key: "radius" | "height", min: number, max: number) => (
        <Slider
            label={key === "radius" ? words.bodyRadius : words.bodyHeight}
            unit={frame.unit}
            min={min * frame.metre}
            max={max}
            step={0.05 * frame.metre}
            value={body.value[key] * frame.metre}
            onChange={(value) => (body.value = {...body.peek(), [key]: value / frame.metre})}
        />
    );
    return (
        <>
            {slider("radius", 0, Math.min(3 * frame.metre, RADIUS_CELLS_MAX * info.cell))}
            {slider("height", 0.1, 4 * frame.metre)}
        </>
    );
}

export function PathTool(props: ViewProps): JSX.Element {
    const {stage, medium} = props.inspection;
    const {ends, journey} = useJourney(props);
    const isOnGround = medium.value === "ground";
    const isLost = journey && journey.faults.length > 0;
    return (
        <>
            <ToolPanel
                {...props}
                summary={journey && (journey.faults[0] ?? formatLength(props.level.frame, journey.length))}
            >
                <Segments
                    label={words.through}
                    options={MEDIA.map((value) => ({value, label: words[value]}))}
                    value={medium.value}
                    onChange={(value) => (medium.value = value)}
                />
                {journey && <Findings {...props} journey={journey} />}
                <div class="facts">
                    {isOnGround ? <AbilitySwitches {...props} /> : <BodySliders {...props} />}
                    {medium.value === "air" && <LiftSliders {...props} />}
                </div>
                <PinButtons {...props} />
            </ToolPanel>
            <Pins {...props} ends={ends} hasStalks={!isOnGround} />
            {journey?.stretches.map(({kind, lines}) => (
                <Lines
                    key={kind}
                    {...{stage, lines}}
                    lift={isOnGround ? 0.2 : 0}
                    colour={LEGS[kind].colour}
                    width={isLost ? 2.5 : 4}
                />
            ))}
            {isLost && (
                <Line
                    stage={stage}
                    points={[journey.last ?? ends[0], ends[1]]}
                    lift={0.2}
                    colour={COLOURS.bad}
                    width={2}
                    dashes={0.5}
                />
            )}
        </>
    );
}
