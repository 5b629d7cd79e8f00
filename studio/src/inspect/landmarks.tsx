// The world's spawns, named points, zones and links: on the stage, and as a list to go to.
import {MapPin, PersonStanding, Spline, type LucideIcon} from "lucide-preact";
import type {JSX} from "preact";
import {useMemo} from "preact/hooks";
import type {Point} from "voxspan";
import {Section} from "../shell/layout";
import {Item, Note} from "../shell/widgets";
import {between, linkLines, onBow} from "../stage/bows";
import {zoneColour} from "../stage/colouring";
import type {Level} from "../stage/level";
import {Label} from "../stage/markers";
import {ifLoaded, type ViewProps} from "./inspection";
import {distance} from "./places";
import {COLOURS, Lines} from "./strokes";
import {inspectWords as words} from "./words";

const LABELS_MAX = 60;
const LISTED_MAX = 200;
const LINKS_MAX = 2000;

interface Place {
    kind: "spawn" | "point" | "link" | "zone";
    name: string;
    at: Point;
    /** Metres. */
    radius?: number;
}

const ICONS: Partial<Record<Place["kind"], LucideIcon>> = {spawn: PersonStanding, point: MapPin, link: Spline};
const LABEL_COLOURS = {spawn: 0x6fdc9a, point: COLOURS.plain, link: COLOURS.warning, zone: COLOURS.plain};

/** A zone is shown at the ground under the middle of its top. */
function listPlaces({world, frame, info, query}: Level): Place[] {
    const own = world.peek();
    const zones = own
        .zones()
        .slice(0, LISTED_MAX)
        .map(({name, min, max}): Place => {
            const [x, z] = frame.plan(between(min, max, 0.5));
            const top = frame.point(x, Math.min(max[frame.up], info.max[frame.up]), z);
            const radius = Math.hypot(max[0] - x, max[frame.across] - z) / frame.metre;
            return {kind: "zone", name, at: ifLoaded(() => query.floorBelow(top))?.point ?? top, radius};
        });
    return [
        ...own.landmarks().map(({name, at, isSpawn}): Place => ({kind: isSpawn ? "spawn" : "point", name, at})),
        ...own
            .links()
            .map(({name, from, to}): Place => ({
                kind: "link",
                name,
                at: between(from, to, 0.5),
                radius: distance(from, to) / frame.metre,
            })),
        ...zones,
    ];
}

export function Markers({inspection: {stage, tool, pins}, level}: ViewProps): JSX.Element {
    const {frame} = level;
    const shownPins = tool.value === "path" || tool.value === "ray" ? pins.value : [];
    const isUnderPin = (at: Point): boolean => shownPins.some((pin) => distance(pin, at) < frame.metre);
    const [landmarks, links] = useMemo(
        () => [level.world.peek().landmarks(), level.world.peek().links().slice(0, LINKS_MAX)],
        [level],
    );
    const bows = useMemo(() => links.flatMap(({from, to, bothWays}) => linkLines(frame, from, to, bothWays)), [links]);
    const labels: Place[] = [
        ...landmarks
            .slice(0, LABELS_MAX)
            .map(({name, at, isSpawn}): Place => ({kind: isSpawn ? "spawn" : "point", name, at})),
        ...links
            .slice(0, LABELS_MAX)
            .map(({name, from, to}): Place => ({kind: "link", name, at: onBow(frame, from, to, 0.5)})),
    ];
    return (
        <>
            <Lines stage={stage} lines={bows} colour={COLOURS.warning} width={2} />
            {labels
                .filter(({at}) => at[frame.up] <= stage.terrain.slice.value && !isUnderPin(at))
                .map(({kind, name, at}) => (
                    <Label stage={stage} at={at} colour={LABEL_COLOURS[kind]}>
                        {name || words[kind]}
                    </Label>
                ))}
        </>
    );
}

export function PlacesSection({inspection, level}: ViewProps): JSX.Element | null {
    const places = useMemo(() => listPlaces(level), [level]);
    const count = level.info.landmarks + level.info.links + level.info.zones;
    if (!count) return null;
    const visit = ({kind, at, radius = 0}: Place): void => {
        if (kind === "zone") inspection.colouring.value = "zone";
        inspection.visit(level, at, Math.max(6, 1.5 * radius));
    };
    return (
        <Section title={words.places} count={count} folded>
            {places.slice(0, LISTED_MAX).map((place) => (
                <Item
                    label={place.name || words[place.kind]}
                    detail={words[place.kind]}
                    icon={ICONS[place.kind]}
                    colour={place.kind === "zone" ? zoneColour(place.name) : undefined}
                    onClick={() => visit(place)}
                />
            ))}
            {count > LISTED_MAX && <Note>{words.more(`${count - LISTED_MAX}`)}</Note>}
        </Section>
    );
}
