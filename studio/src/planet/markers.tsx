// Names in the sky and on the ground, each of which flies there.
import type {JSX} from "preact";
import {Ray, Sphere, Vector3} from "three";
import {formatDistance, nameStyle, type ViewProps} from "./parts";
import {planetWords as words} from "./words";

/** A building is named from this near, but not once it is plain to see. */
const BUILDING_METRES = {least: 70, most: 6000, tall: 25};
/** Pixels that one name keeps from the next. */
const ROOM = {x: 130, y: 32};

interface Destination {
    at: Vector3;
    /** The name stands so many metres over it. */
    radius: number;
    name: string;
    go: () => void;
}

function listPlanets({voyage, helm}: ViewProps): Destination[] {
    const {pilot, heavens} = voyage;
    const {chart, index} = voyage.visit.value;
    if (helm.gait.value !== "flying") return [];
    const ground = new Sphere(new Vector3(), pilot.radius + Math.min(pilot.floor, pilot.height - 1));
    return chart.defs.flatMap((def, other) => {
        const at = heavens.planets[other];
        const isHidden = new Ray(pilot.at, at.clone().sub(pilot.at).normalize()).intersectsSphere(ground);
        return other === index || isHidden
            ? []
            : {at, radius: def.radius, name: nameStyle(def), go: () => helm.flyTo(other)};
    });
}

function listBuildings({voyage, helm}: ViewProps): Destination[] {
    const foot = helm.report.value?.building;
    if (!foot) return [];
    const at = new Vector3(...foot);
    const range = at.distanceTo(voyage.pilot.at);
    if (range < BUILDING_METRES.least || range > BUILDING_METRES.most) return [];
    return [{at, radius: BUILDING_METRES.tall, name: words.building, go: () => void helm.landAtBuilding()}];
}

export function Markers(props: ViewProps): JSX.Element {
    const {pilot, picture} = props.voyage;
    void props.helm.frames.value;
    const rangeOf = ({at}: Destination): number => at.distanceTo(pilot.at);
    const shown: (Destination & {x: number; y: number})[] = [];
    for (const each of [...listBuildings(props), ...listPlanets(props)].sort((a, b) => rangeOf(a) - rangeOf(b))) {
        const pixel = picture.pixelOf(pilot, new Vector3(0, each.radius, 0).applyQuaternion(pilot.facing).add(each.at));
        if (pixel && shown.every(({x, y}) => Math.abs(x - pixel.x) > ROOM.x || Math.abs(y - pixel.y) > ROOM.y))
            shown.push({...each, ...pixel});
    }
    return (
        <>
            {shown.map((each) => (
                <div class="anchor" style={{translate: `${each.x}px ${each.y}px`}}>
                    <button type="button" class="tag destination" onClick={each.go}>
                        {each.name} <span>{formatDistance(rangeOf(each))}</span>
                    </button>
                </div>
            ))}
        </>
    );
}
