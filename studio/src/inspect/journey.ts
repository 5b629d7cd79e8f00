// A path between the pins, as lines to draw, or why there is none.
import {
    Cause,
    Layer,
    LegKind,
    Medium,
    PathFlag,
    Status,
    VoxspanError,
    type Agent,
    type Flier,
    type Path,
    type Point,
    type Search,
} from "voxspan";
import {between, bow} from "../stage/bows";
import type {Level} from "../stage/level";
import type {Traveller} from "./agent";
import {formatLength, sayWhy} from "./phrases";
import {LETTERS} from "./pins";
import {atHeight, distance} from "./places";
import {inspectWords as words} from "./words";

/** Metres, besides its radius, that an end moves to where the agent can stand. */
const SNAP = 0.75;
const SAMPLES_MAX = 2000;
const REPEAT_MILLISECONDS = {min: 0.5, max: 30};

export interface Stretch {
    kind: LegKind;
    lines: Point[][];
    length: number;
}

export interface Journey {
    /** One for each kind of leg that it has. Without a way, they lead as near as it gets. */
    stretches: Stretch[];
    length: number;
    /** Where they end. */
    last?: Point;
    milliseconds: number;
    /** Sentences that say why there is no way. None if there is. */
    faults: string[];
}

/** A quick search is run again, as the first also pays for compiling its code. */
function timed<Found>(search: () => Found): [Found, number] {
    const run = (start = performance.now()): [Found, number] => [search(), performance.now() - start];
    const first = run();
    return first[1] > REPEAT_MILLISECONDS.min && first[1] < REPEAT_MILLISECONDS.max ? run() : first;
}

function waterAt({frame, query, info}: Level, at: Point) {
    const height = at[frame.up];
    return query
        .column(at)
        .find(
            ({layer, bottom, top}) =>
                layer === Layer.water && bottom - info.heightStep <= height && height <= top + info.heightStep,
        );
}

export function groundEnd(level: Level, {agent, pathAbilities}: Traveller, pin: Point): Point {
    const {frame, query} = level;
    const water = waterAt(level, pin);
    if (water && pathAbilities?.swimSpeed) return atHeight(frame, pin, water.top);
    const bed = water ? atHeight(frame, pin, water.bottom) : pin;
    return query.nearestFloor(bed, SNAP * frame.metre + agent.radius, agent)?.point ?? bed;
}

/** Halfway down. */
export function waterEnd(level: Level, body: Pick<Agent, "height">, pin: Point): Point {
    const water = waterAt(level, pin);
    return water ? atHeight(level.frame, pin, (water.bottom + water.top - body.height) / 2) : pin;
}

/** A walk has only its ends, so the floors between them are found by walking it. */
function drape({query}: Level, agent: Agent, from: Point, to: Point, spacing: number): Point[] {
    const count = Math.ceil(distance(from, to) / spacing);
    const points = [from];
    for (let step = 1; step < count; step++) {
        const move = query.move(points.at(-1)!, between(from, to, step / count), {...agent, radius: 0});
        if (move?.arrived) points.push(move.point);
    }
    return [...points, to];
}

function listStretches(level: Level, agent: Agent, {points, legs, length}: Path): Stretch[] {
    const spacing = Math.max(2 * level.info.cell, length / SAMPLES_MAX);
    const stretches = Object.values(LegKind).map((kind): Stretch => ({kind, lines: [], length: 0}));
    for (const [index, {kind}] of legs.entries()) {
        const [from, to] = [points[index], points[index + 1]];
        const stretch = stretches.find((each) => each.kind === kind)!;
        const isAloft = kind === LegKind.jump || kind === LegKind.link;
        stretch.lines.push(
            isAloft
                ? bow(level.frame, from, to)
                : kind === LegKind.swim
                  ? [from, to]
                  : drape(level, agent, from, to, spacing),
        );
        stretch.length += distance(from, to);
    }
    return stretches.filter(({lines}) => lines.length);
}

function explainGround({frame, query}: Level, search: Search, agent: Agent, ends: Point[], path: Path): string[] {
    if (path.status === Status.notLoaded) return [words.notLoaded];
    for (const [index, end] of ends.entries()) {
        const why = query.explainSpot(end, agent);
        if (why.cause === Cause.nearWall || search.reach(end, end).status === Status.noFloor)
            return [words.cannotStand(LETTERS[index]), sayWhy(frame, why)];
    }
    const last = path.points.at(-1);
    // Without a radius it comes right up to what is in the way, and so says what that is.
    const stop = last && query.explainMove(last, ends[1], {...agent, radius: 0});
    return [
        words.noWay,
        ...(search.reach(ends[1], ends[0]).status === Status.ok ? [words.onlyBack] : []),
        ...(last ? [words.getsWithin(formatLength(frame, distance(last, ends[1])))] : []),
        ...(stop?.cause && stop.cause !== Cause.noGround ? [sayWhy(frame, stop)] : []),
    ];
}

export function findOnGround(level: Level, {agent, pathAbilities}: Traveller, ends: Point[]): Journey {
    const search = level.search(agent, pathAbilities);
    const [path, milliseconds] = timed(() => search.path(ends[0], ends[1], {flags: PathFlag.partial}));
    const faults = path.status === Status.ok ? [] : explainGround(level, search, agent, ends, path);
    return {
        stretches: listStretches(level, agent, path),
        length: path.length,
        last: path.points.at(-1),
        milliseconds,
        faults,
    };
}

export const noJourney = (fault: string): Journey => ({stretches: [], length: 0, milliseconds: 0, faults: [fault]});

export function findAloft(flier: Flier, medium: "air" | "water", agent: Partial<Agent>, ends: Point[]): Journey {
    const options = {medium: Medium[medium], agent};
    try {
        const [{status, points, length}, milliseconds] = timed(() => flier.path(ends[0], ends[1], options));
        const kind = medium === "air" ? LegKind.walk : LegKind.swim;
        if (status === Status.ok)
            return {stretches: [{kind, lines: [points], length}], length, milliseconds, faults: []};
        if (status === Status.notLoaded) return noJourney(words.notLoaded);
        const stuck = ends.findIndex((end) => flier.path(end, end, options).status !== Status.ok);
        return noJourney(
            stuck < 0 ? words.tooNarrow : (medium === "air" ? words.notInAir : words.notInWater)(LETTERS[stuck]),
        );
    } catch (error) {
        if (error instanceof VoxspanError && error.status === Status.tooLarge) return noJourney(words.tooFar);
        throw error;
    }
}
