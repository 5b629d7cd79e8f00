// A solar system as the studio shows it. The planets keep to where they are at time 0.
import {Quaternion, Vector3} from "three";
import {describePlanet, generateSystem, locateOrbit, type PlanetDef, type System} from "voxspan";

export interface Chart {
    system: System;
    /** By orbit. */
    defs: PlanetDef[];
    /** None for a system from a file. */
    seed?: bigint;
    /** The orbit on which a visit begins. */
    first: number;
}

export function chartSystem(system: System, seed?: bigint): Chart {
    const defs = Array.from({length: system.orbitCount}, (_, index) => describePlanet(system, index));
    return {system, defs, seed, first: 0};
}

/** A planet from a file takes its own orbit, if the seed's system has it, and else the first. */
export function chartSeed(seed: bigint, guest?: PlanetDef): Chart {
    const chart = chartSystem(generateSystem(seed), seed);
    if (!guest) return chart;
    chart.first = Math.max(
        0,
        chart.defs.findIndex((def) => def.seed === guest.seed),
    );
    // The system grows round a larger one, which would otherwise swallow its neighbours or the star.
    const growth = Math.max(guest.radius / chart.defs[chart.first].radius, 1);
    chart.system.starRadius *= growth;
    for (const orbit of chart.system.orbits) orbit.distance *= growth;
    chart.defs[chart.first] = guest;
    return chart;
}

/** Undefined unless it is a whole number of 64 bits. */
export function readSeed(text: string): bigint | undefined {
    const digits = text.normalize("NFKC").trim();
    const seed = /^\d{1,20}$/.test(digits) ? BigInt(digits) : -1n;
    return seed === BigInt.asUintN(64, seed) ? seed : undefined;
}

/** The star and the planets, as they are seen from one of them. */
export interface Heavens {
    star: Vector3;
    planets: Vector3[];
    /** From the system's axes to the planet's. */
    turn: Quaternion;
}

/** `spin` is the radians by which the sky has turned about the planet's axis. */
export function heavensFrom({system}: Chart, index: number, spin: number): Heavens {
    const turn = new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), spin);
    const centres = system.orbits.slice(0, system.orbitCount).map((orbit) => new Vector3(...locateOrbit(orbit)));
    const see = (point: Vector3): Vector3 => point.clone().sub(centres[index]).applyQuaternion(turn);
    return {star: see(new Vector3()), planets: centres.map(see), turn};
}
