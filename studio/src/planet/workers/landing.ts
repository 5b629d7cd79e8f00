// Where to set a traveller down.
import {Constant, findTangents, readProps, TractPart} from "voxspan";
import type {Planet, PlanetDef, Point, ReadonlyPoint} from "voxspan";

export interface Landing {
    feet: Point;
    /** Where the view is most open. */
    ahead: Point;
}

const TRIES = 500;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** The ground may rise by so many metres, at so many metres from the spot. */
const GENTLE = {rise: 1.3, run: 4};
const DRY_METRES = 1.5;
/** It keeps so far from the middle of a building. */
const BUILDING_METRES = 40;
const TRACT_VOXELS = 32;
/** Spots within so many metres are tried for one that is clear of all that is so tall. */
const CLEARING = {tries: 40, metres: 12, tall: 1.2};
const OUTLOOK = {directions: 16, metres: [8, 25, 70, 200], glare: 0.4, brink: -0.2};

export const lengthOf = (point: ReadonlyPoint): number => Math.hypot(...point);

export const along = (from: ReadonlyPoint, direction: ReadonlyPoint, metres: number): Point =>
    from.map((value, axis) => value + metres * direction[axis]) as Point;

/** Metres from the centre. */
export const seaRadiusOf = (def: PlanetDef): number => (def.hasSea ? def.radius + def.seaLevel : 0);

function beside(at: ReadonlyPoint, angle: number, metres: number): Point {
    const {right, back} = findTangents(at);
    return along(along(at, right, metres * Math.cos(angle)), back, metres * Math.sin(angle));
}

function isGentle(planet: Planet, ground: Point): boolean {
    const riseToward = (third: number): number =>
        lengthOf(planet.findGround(beside(ground, (2 * Math.PI * third) / 3, GENTLE.run))) - lengthOf(ground);
    return [0, 1, 2].every((third) => Math.abs(riseToward(third)) < GENTLE.rise);
}

const distance = (one: ReadonlyPoint, other: ReadonlyPoint): number => lengthOf(along(one, other, -1));

export const fromWhole = (position: number[]): Point => along([0, 0, 0], position as Point, 1 / Constant.planetMetre);

function isFit(planet: Planet, sea: number, ground: Point): boolean {
    if (lengthOf(ground) <= sea + DRY_METRES) return false;
    const building = planet.findBuilding(ground);
    return (!building || distance(fromWhole(building.position), ground) > BUILDING_METRES) && isGentle(planet, ground);
}

/** The first fit ground on a spiral that widens to `metres`. */
function findShore(planet: Planet, middle: Point, metres: number): Point | undefined {
    const {def} = planet;
    for (let index = 0; index < TRIES; index++) {
        const ground = planet.findGround(beside(middle, index * GOLDEN_ANGLE, metres ** (index / TRIES) - 1));
        if (isFit(planet, seaRadiusOf(def), ground)) return ground;
    }
    return undefined;
}

/** The feet of the trees and boulders in the tracts round a point. */
function findObstacles(planet: Planet, middle: Point): Point[] {
    const keys = [1, 3, 5, 7].map((eighth) => {
        const {face, u, v} = planet.toCube(beside(middle, (eighth * Math.PI) / 4, TRACT_VOXELS * Math.SQRT1_2));
        return {face, level: 0, u: Math.floor(u / TRACT_VOXELS), v: Math.floor(v / TRACT_VOXELS)};
    });
    const heights: number[] = [];
    return keys
        .flatMap((key) => readProps(planet.makeTract(key, TractPart.props).props))
        .filter(({model, scale}) => scale * (heights[model] ??= planet.makeModel(model).height) > CLEARING.tall)
        .map(({position}) => fromWhole(position));
}

function findClearing(planet: Planet, middle: Point, obstacles: Point[]): Point {
    const sea = seaRadiusOf(planet.def);
    const roomAt = (spot: Point): number => Math.min(CLEARING.metres, ...obstacles.map((foot) => distance(foot, spot)));
    const spots = Array.from({length: CLEARING.tries}, (_, index) =>
        planet.findGround(beside(middle, index * GOLDEN_ANGLE, CLEARING.metres * Math.sqrt(index / CLEARING.tries))),
    );
    return spots.sort((one, other) => roomAt(other) - roomAt(one)).find((spot) => isFit(planet, sea, spot)) ?? middle;
}

/** Light from the side shows the ground best. Over a brink, none would be seen that is near enough to dig. */
function findOutlook(planet: Planet, feet: Point, obstacles: Point[], sun: Point): Point {
    const outlooks = Array.from({length: OUTLOOK.directions}, (_, index) => {
        const at = (metres: number): Point => beside(feet, (2 * Math.PI * index) / OUTLOOK.directions, metres);
        const slopes = OUTLOOK.metres.map(
            (metres) => (lengthOf(planet.findGround(at(metres))) - lengthOf(feet)) / metres,
        );
        const close = at(OUTLOOK.metres[0]);
        const clutter = obstacles.reduce((sum, foot) => sum + 1 / (1 + (distance(foot, close) / 4) ** 4), 0);
        const ahead = along(at(1), feet, -1);
        const glare = ahead.reduce((sum, value, axis) => sum + value * sun[axis], 0) ** 2;
        const drop = Math.max(OUTLOOK.brink - slopes[0], 0);
        return {ahead, blocked: Math.max(...slopes, OUTLOOK.brink) + 3 * drop + clutter + OUTLOOK.glare * glare};
    });
    return outlooks.reduce((best, each) => (each.blocked < best.blocked ? each : best)).ahead;
}

/** On dry, gentle and open ground within `metres` of a point. If there is none, on the ground or sea at that point. */
export function findLanding(planet: Planet, near: ReadonlyPoint, sun: Point, metres = planet.def.radius): Landing {
    const middle = planet.findGround(near);
    const shore = findShore(planet, middle, metres);
    const obstacles = shore ? findObstacles(planet, shore) : [];
    const afloat = along([0, 0, 0], middle, Math.max(1, seaRadiusOf(planet.def) / lengthOf(middle)));
    const feet = shore ? findClearing(planet, shore, obstacles) : afloat;
    return {feet, ahead: findOutlook(planet, feet, obstacles, sun)};
}
