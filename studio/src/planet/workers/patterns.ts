// The textures, which are generated: the grains of the ground, and the billows of clouds and waves. They all tile.
import {Grain} from "voxspan";

export const GRAIN_SIDE = 256;
export const BILLOW_SIDE = 64;

function chance(x: number, y: number, salt: number): number {
    let bits = Math.imul(x, 0x9e3779b1) ^ Math.imul(y, 0x85ebca77) ^ Math.imul(salt, 0xc2b2ae3d);
    bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
    bits = Math.imul(bits ^ (bits >>> 12), 0x297a2d39);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32 - 0.5;
}

const wrap = (index: number, count: number): number => ((index % count) + count) % count;
const ease = (share: number): number => share * share * (3 - 2 * share);
const mix = (from: number, to: number, share: number): number => from + (to - from) * share;
const toByte = (value: number): number => 127.5 + 255 * value;

/** From −0.5 to 0.5, with `count` bumps along a side. */
function bumps(u: number, v: number, count: number, salt = count): number {
    const [x, y] = [Math.floor(u * count), Math.floor(v * count)];
    const [left, right, across] = [wrap(x, count), wrap(x + 1, count), ease(u * count - x)];
    const row = (line: number): number => mix(chance(left, line, salt), chance(right, line, salt), across);
    return mix(row(wrap(y, count)), row(wrap(y + 1, count)), ease(v * count - y));
}

function rough(u: number, v: number, count: number, keep = 0.55): number {
    let sum = 0;
    for (let weight = 0.6; count <= GRAIN_SIDE / 2; count *= 2, weight *= keep)
        sum += weight * bumps(u + 0.37 / count, v + 0.61 / count, count);
    return sum;
}

/** The cell that a spot is in: a number of its own, the distances to its middle and its edge, and a tilt. */
function cell(u: number, v: number, count: number): {own: number; middle: number; edge: number; tilt: number} {
    const found = {own: 0, middle: 9, edge: 9, tilt: 0};
    for (let index = 0; index < 9; index++) {
        const [x, y] = [Math.floor(u * count) + (index % 3) - 1, Math.floor(v * count) + Math.floor(index / 3) - 1];
        const trait = (salt: number): number => chance(wrap(x, count), wrap(y, count), salt);
        const [right, down] = [x + 0.5 + 0.9 * trait(1) - u * count, y + 0.5 + 0.9 * trait(2) - v * count];
        const distance = Math.sqrt(right * right + down * down);
        found.edge = Math.min(found.edge, Math.max(found.middle, distance));
        if (distance >= found.middle) continue;
        [found.middle, found.own, found.tilt] = [distance, trait(3), right * trait(4) + down * trait(5)];
    }
    found.edge -= found.middle;
    return found;
}

type Painter = (u: number, v: number) => [accent: number, height: number];

/** Each gives values from about −0.5 to 0.5. `relief` is how steep its slopes are. */
const GRAINS: Record<Grain, {relief: number; paint: Painter}> = {
    [Grain.soil]: {
        relief: 2.2,
        paint(u, v) {
            const {own, middle} = cell(u, v, 22);
            const pebble = own > 0.22 ? Math.max(0, 1 - (middle / own) ** 2) : 0;
            return [0.6 * rough(u, v, 4) + 0.3 * pebble, 0.5 * rough(v, u, 8, 0.7) + 0.25 * pebble];
        },
    },
    [Grain.grass]: {
        relief: 1,
        paint(u, v) {
            const tufts = 0.4 - cell(u, v, 44).middle;
            return [0.8 * rough(u, v, 4, 0.7), 0.45 * rough(v, u, 8, 0.95) + 0.2 * tufts];
        },
    },
    [Grain.sand]: {
        relief: 2,
        paint(u, v) {
            const ripple = Math.sin(2 * Math.PI * (11 * u + 5 * v + 1.9 * bumps(u, v, 4) + 0.5 * bumps(u, v, 9)));
            const grit = 0.06 * bumps(u, v, GRAIN_SIDE / 2);
            return [0.4 * rough(u, v, 4) + grit, 0.09 * ripple * (0.7 + bumps(v, u, 3)) + grit];
        },
    },
    [Grain.rock]: {
        relief: 5,
        paint(u, v) {
            const [x, y] = [u + 0.09 * rough(u, v, 4), v + 0.09 * rough(v, u, 4)];
            const [slab, chip] = [cell(x, y, 5), cell(y, x, 14)];
            const crack = Math.max(0, 1 - 14 * slab.edge) * Math.max(0, 0.45 + 1.4 * bumps(u, v, 6));
            const height = 0.36 * slab.tilt + 0.13 * chip.tilt + 0.36 * rough(u, v, 8, 0.62) - 0.26 * crack;
            return [0.3 * slab.own + 0.12 * chip.own + 0.6 * rough(v, u, 4, 0.7), height];
        },
    },
    [Grain.snow]: {relief: 7, paint: (u, v) => [0.5 * rough(v, u, 4), 0.24 * rough(u, v, 4, 0.55)]},
    [Grain.crystal]: {
        relief: 7,
        paint(u, v) {
            const {own, edge, tilt} = cell(u, v, 7);
            return [0.7 * own + 0.4 * tilt, 0.55 * tilt + Math.min(edge, 0.07) * 2 - 0.12];
        },
    },
};

/** After the grains comes one layer of hummocks, for any ground that is far away. */
export const VAST_LAYER = Object.keys(GRAINS).length;
const VAST: {relief: number; paint: Painter} = {relief: 2.6, paint: (u, v) => [rough(v, u, 4, 0.7), rough(u, v, 8)]};

function paintLayer({relief, paint}: typeof VAST, texels: Uint8ClampedArray): void {
    const heights = new Float32Array(GRAIN_SIDE ** 2);
    for (const index of heights.keys()) {
        const [accent, height] = paint((index % GRAIN_SIDE) / GRAIN_SIDE, Math.floor(index / GRAIN_SIDE) / GRAIN_SIDE);
        texels[4 * index] = toByte(accent);
        texels[4 * index + 1] = toByte((heights[index] = height));
    }
    const heightAt = (x: number, y: number): number => heights[wrap(x, GRAIN_SIDE) + GRAIN_SIDE * wrap(y, GRAIN_SIDE)];
    for (const index of heights.keys()) {
        const [x, y] = [index % GRAIN_SIDE, Math.floor(index / GRAIN_SIDE)];
        texels[4 * index + 2] = toByte((relief * (heightAt(x + 1, y) - heightAt(x - 1, y))) / 2);
        texels[4 * index + 3] = toByte((relief * (heightAt(x, y + 1) - heightAt(x, y - 1))) / 2);
    }
}

/** A layer for each grain. A texel has the share of the accent, the height, and its slopes along u and v. */
export function makeGrains(): Uint8Array<ArrayBuffer> {
    const layerBytes = 4 * GRAIN_SIDE ** 2;
    const texels = new Uint8ClampedArray((VAST_LAYER + 1) * layerBytes);
    for (const [layer, grain] of [...Object.values(GRAINS), VAST].entries())
        paintLayer(grain, texels.subarray(layer * layerBytes));
    return new Uint8Array(texels.buffer);
}

export function makeBillows(): Uint8Array<ArrayBuffer> {
    const sums = new Float32Array(BILLOW_SIDE ** 3);
    const area = BILLOW_SIDE ** 2;
    for (let count = 4, weight = 0.75; count < BILLOW_SIDE; count *= 2, weight *= 0.55) {
        const shift = (index: number): number => index / BILLOW_SIDE + 0.37 / count;
        const sheets = Array.from({length: count}, (_, sheet) =>
            Float32Array.from({length: area}, (_, at) =>
                bumps(shift(at % BILLOW_SIDE), shift(Math.floor(at / BILLOW_SIDE)), count, 100 * count + sheet),
            ),
        );
        for (let z = 0; z < BILLOW_SIDE; z++) {
            const sheet = Math.floor(shift(z) * count);
            const [below, above] = [sheets[sheet % count], sheets[(sheet + 1) % count]];
            const share = ease(shift(z) * count - sheet);
            for (let at = 0; at < area; at++) sums[z * area + at] += weight * mix(below[at], above[at], share);
        }
    }
    return new Uint8Array(Uint8ClampedArray.from(sums, toByte).buffer);
}
