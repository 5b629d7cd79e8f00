// The choice of colouring, and its legend.
import type {JSX} from "preact";
import {useMemo} from "preact/hooks";
import {Cause, materialColour} from "voxspan";
import {Segments, Swatch} from "../shell/widgets";
import {areaColour, causeColour, layerColour, PLAIN, slopeColour, zoneColour, type Colouring} from "../stage/colouring";
import type {ViewProps} from "./inspection";
import {LAYERS, nameLayer} from "./phrases";
import {inspectWords as words} from "./words";

const COLOURINGS: Colouring[] = ["material", "layer", "zone", "slope", "walkable", "area"];
const KEYS_MAX = 100;

interface Key {
    label: string;
    colours: number[];
}

function listKeys(colouring: Colouring, names: {materials: string[]; zones: string[]}, avoids: boolean): Key[] {
    const key = (label: string, ...colours: number[]): Key => ({label, colours});
    const named = (all: string[], colour: (name: string) => number): Key[] => [
        ...all.slice(0, KEYS_MAX).map((name) => key(name, colour(name))),
        ...(all.length > KEYS_MAX ? [key(words.more(`${all.length - KEYS_MAX}`))] : []),
    ];
    switch (colouring) {
        case "material":
            return named(names.materials, materialColour);
        case "zone":
            return names.zones.length ? named(names.zones, zoneColour) : [key(words.noZones)];
        case "layer":
            return LAYERS.map((layer) => key(nameLayer(layer), layerColour(layer)));
        case "slope":
            return [0, 15, 30, 45, 60, 75, 90].map((degrees) => key(`${degrees}°`, slopeColour(degrees)));
        case "walkable":
            return [
                key(words.canStand, causeColour(Cause.none)),
                key(words.nearWall, causeColour(Cause.nearWall)),
                key(words.tooSteep, causeColour(Cause.tooSteep)),
                key(words.lowCeiling, causeColour(Cause.lowCeiling)),
                ...(avoids ? [key(words.avoided, causeColour(Cause.avoided))] : []),
            ];
        case "area":
            return [
                key(words.largestArea, areaColour(1)),
                key(words.otherAreas, ...[2, 3, 4].map(areaColour)),
                key(words.noFloor, PLAIN),
                key(words.areaNote),
            ];
    }
}

export function Colours({inspection, level}: ViewProps): JSX.Element {
    const {colouring, agent} = inspection;
    const names = useMemo(() => {
        const namesOf = (items: {name: string}[]): string[] => [...new Set(items.map(({name}) => name))];
        return {materials: namesOf(level.world.peek().materials()), zones: namesOf(level.world.peek().zones())};
    }, [level]);
    return (
        <div class="colours card">
            <Segments
                label={words.colourBy}
                options={COLOURINGS.map((value, index) => ({value, label: words[value], keys: `${index + 1}`}))}
                value={colouring.value}
                onChange={(value) => (colouring.value = value)}
            />
            <ul key={colouring.value} class="legend" aria-label={words.legend}>
                {listKeys(colouring.value, names, agent.settings(level).avoid !== 0).map(({label, colours}) => (
                    <li class={colours.length ? "" : "remark"}>
                        {colours.map((colour) => (
                            <Swatch colour={colour} />
                        ))}
                        <span>{label}</span>
                    </li>
                ))}
            </ul>
        </div>
    );
}
