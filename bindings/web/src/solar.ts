// From a seed to a solar system and its planets' descriptions; see solar.h.
import {check} from "./errors";
import * as c from "./generated/calls";
import type {Status} from "./generated/enums";
import * as structs from "./generated/structs";
import * as heap from "./heap";
import type {Coord, Point} from "./plain";

/** @internal For a call that fills a struct whose size is set first. */
export const filled = <T>(codec: heap.Codec<T>, call: (out: number, error: number) => Status): T =>
    heap.take(codec, (out) => (heap.setU32(out, codec.size), check((error) => call(out, error))));

/** Of its `orbits`, the first `orbitCount` are in use. */
export function generateSystem(seed: bigint, position: Readonly<Coord> = [0, 0, 0]): structs.System {
    if (seed !== BigInt.asUintN(64, seed)) throw new RangeError(`${seed} is no seed`);
    return filled(structs.system, (out, error) => c.systemGenerate(seed, position, out, error));
}

/** From a `vxs_system` as it lies in the memory of a 64-bit, little-endian program. */
export function readSystem(bytes: heap.Bytes): structs.System {
    if (bytes.byteLength !== structs.system.size) throw new RangeError(`a system has ${structs.system.size} bytes`);
    return heap.scoped(() => structs.system.read(heap.putBytes(bytes)));
}

export const describePlanet = (system: structs.System, index: number): structs.PlanetDef =>
    filled(structs.planetDef, (out, error) => c.planetDescribe(heap.put(structs.system, system), index, out, error));

export const locateOrbit = (orbit: structs.Orbit, seconds = 0): Point =>
    heap.scoped(() => c.orbitLocate(heap.put(structs.orbit, orbit), seconds));
