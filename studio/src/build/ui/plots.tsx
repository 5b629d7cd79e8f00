import type {JSX} from "preact";
import {useMemo} from "preact/hooks";
import {MathUtils, Vector3} from "three";
import {type Point, Role, Shape} from "voxspan";
import {Line} from "../../stage/markers";
import {colourOfUser} from "../draw/people";
import type {Site} from "../site";
import type {Scene} from "./game_view";

const PLOT = "plot";
const SHOWN_MAX = 64;
const CORNERS = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
    [-1, -1],
];
const CIRCLE = Array.from({length: 33}, (_, index) => [
    Math.cos((index * Math.PI) / 16),
    Math.sin((index * Math.PI) / 16),
]);

interface Plot {
    owner: bigint;
    min: Point;
    max: Point;
    yaw?: number;
    shape?: number;
}

/** On the land. For a plot of the scene it is the box round it. */
function outline({level}: Site, {min, max, yaw = 0, shape}: Plot): Point[] {
    const {frame, info, drawn} = level;
    const top = Math.min(max[frame.up], info.max[frame.up]);
    const atTop = (point: Point): Vector3 => frame.toStage(frame.point(point[0], top, point[frame.across]));
    const [middle, half] = [atTop(min).lerp(atTop(max), 0.5), atTop(max).sub(atTop(min)).divideScalar(2)];
    return (shape === Shape.cylinder ? CIRCLE : CORNERS).map(([x, z]) => {
        const offset = new Vector3(x * half.x, 0, z * half.z).applyAxisAngle(new Vector3(0, 1, 0), frame.turn(yaw));
        const over = frame.fromStage(offset.add(middle));
        const floor = drawn.floorBelow(over)?.point[frame.up] ?? top;
        return frame.point(over[0], MathUtils.clamp(floor, min[frame.up], top), over[frame.across]);
    });
}

/** The bounds of the plots, each in its owner's colour. */
export function Plots({game: {stage}, site}: Scene): JSX.Element {
    const plots = useMemo(() => {
        const {world, shapes} = site.replica;
        const baked = world.zones().flatMap((zone) => (zone.name === PLOT ? {...zone, owner: zone.data} : []));
        const added = [...shapes.values()].flatMap((shape) =>
            shape.role === Role.zone && shape.zone.name === PLOT ? {...shape, owner: shape.zone.data} : [],
        );
        return [...baked, ...added]
            .slice(0, SHOWN_MAX)
            .map((plot) => ({owner: plot.owner, points: outline(site, plot)}));
    }, [site, site.revision.value]);
    return (
        <>
            {plots.map(({owner, points}) => (
                <Line stage={stage} points={points} colour={colourOfUser(Number(owner))} dashes={0.6} />
            ))}
        </>
    );
}
