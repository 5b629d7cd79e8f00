// Selecting a box of voxels, and what is done with one.
import {useSignal} from "@preact/signals";
import {Copy, Crop, Scaling, Scissors, Trash2} from "lucide-preact";
import type {JSX} from "preact";
import {Box3, Vector3} from "three";
import {BrushOp, BrushShape, PastePalette, Status, VoxspanError, type Coord, type Extent, type Volume} from "voxspan";
import {NumbersField} from "../document/voxel_options";
import {documentWords} from "../document/words";
import {Hint, isPanelOpen, Section} from "../shell/layout";
import {toast} from "../shell/messages";
import {isCompact} from "../shell/preferences";
import {useShortcuts} from "../shell/shortcuts";
import {Button, Note} from "../shell/widgets";
import {useObject, useTool} from "../stage/hooks";
import {ACCENT, makeBox} from "../stage/markers";
import {axisOf, pickSupport, sizeOf, slideFrom, toBox, toExtent} from "./aim";
import type {Sculptor, ViewProps} from "./sculptor";
import {sculptWords as words} from "./words";

const REACH = 2 ** 24;
/** The page would stand still for minutes over a size that was mistyped. */
const GROWN_VOXELS_MAX = 2 ** 28;

const product = ([x, y, z]: Coord): number => x * y * z;

const toWhole = (numbers: Coord, least: number): Coord =>
    numbers.map((number) => Math.min(REACH, Math.max(least, Math.round(number)))) as Coord;

const erase = (volume: Volume, {min, max}: Extent): void =>
    volume.brush({shape: BrushShape.box, op: BrushOp.carve, from: min, to: max});

/** Puts it into the clipboard. False if there is nothing in it. */
function copy({model, clipboard, turns}: Sculptor, extent: Extent): boolean {
    const part = model.kept.peek().copy();
    part.crop(extent);
    const isEmpty = !part.info.voxels;
    toast(isEmpty ? words.nothingSelected : words.copied(part.info.voxels));
    (isEmpty ? part : clipboard.peek())?.dispose();
    if (!isEmpty) [clipboard.value, turns.value] = [part, 0];
    return !isEmpty;
}

/** Its least corner stays. */
function resize({model, selection}: Sculptor, extent: Extent, size: Coord): void {
    const target = {min: extent.min, max: extent.min.map((start, axis) => start + size[axis]) as Coord};
    const growth = product(size) / product(sizeOf(extent));
    const isMade = model.replace((volume) => {
        const part = volume.copy();
        try {
            if (selection.peek()) part.crop(extent);
            if (growth > 1 && growth * part.info.voxels > GROWN_VOXELS_MAX)
                throw new VoxspanError(Status.tooLarge, words.tooMany(GROWN_VOXELS_MAX));
            part.resize(extent, target);
            if (!selection.peek()) return volume.restore(part);
            erase(volume, extent);
            volume.paste(part, {palette: PastePalette.numbers});
        } finally {
            part.dispose();
        }
    });
    if (isMade && selection.peek()) selection.value = target;
}

export function Outline({sculptor, extent}: ViewProps & {extent?: Extent}): null {
    const make = () =>
        extent && makeBox(new Vector3(...extent.min), new Vector3(...extent.max), {colour: ACCENT}, 0.15);
    useObject(sculptor.stage, make, [JSON.stringify(extent)], sculptor.space);
    return null;
}

export function SelectTool({sculptor}: ViewProps): JSX.Element {
    const {stage, model, selection} = sculptor;
    useTool(stage, {
        cursor: "crosshair",
        tap: () => (selection.value = undefined),
        drag(pointer) {
            const [start, before] = [pointer.shift ? undefined : pickSupport(sculptor, pointer), selection.peek()];
            if (!start) return undefined;
            const [axis, all] = [axisOf(start.normal), model.info.peek().bounds];
            return {
                move(pointer) {
                    const end = slideFrom(sculptor, start, pointer);
                    if (!end) return;
                    const box = new Box3().setFromPoints([start.at, end.at]);
                    box.min.setComponent(axis, all.min[axis]);
                    box.max.addScalar(1).setComponent(axis, all.max[axis]);
                    selection.value = toExtent(box);
                },
                end: () => void (isPanelOpen.value ||= isCompact.peek()),
                cancel: () => (selection.value = before),
            };
        },
    });
    useShortcuts([{keys: "Escape", run: () => (selection.value = undefined)}]);
    return (
        <>
            <Outline sculptor={sculptor} extent={selection.value} />
            <Hint>{words.selectHint}</Hint>
        </>
    );
}

function ResizeSection({sculptor, extent}: ViewProps & {extent: Extent}): JSX.Element {
    const size = useSignal(sizeOf(extent));
    const scale = (by: number): void =>
        resize(sculptor, extent, toWhole(sizeOf(extent).map((side) => side * by) as Coord, 1));
    return (
        <Section title={words.resize}>
            <NumbersField
                label={documentWords.size}

                value={size.value}
                onChange={(typed) => (size.value = toWhole(typed, 1))}
            />
            <div class="buttons even">
                <Button label={words.halve} onClick={() => scale(0.5)} />
                <Button label={words.double} onClick={() => scale(2)} />
                <Button icon={Scaling} label={words.resize} onClick={() => resize(sculptor, extent, size.peek())} />
            </div>
        </Section>
    );
}

/** Without a selection, they are for the whole model. */
export function SelectOptions({sculptor}: ViewProps): JSX.Element {
    const {model, selection} = sculptor;
    const {bounds, voxels} = model.info.value;
    const extent = selection.value ?? bounds;
    if (!voxels) return <Note>{words.empty}</Note>;
    const move = (corner: Partial<Extent>): void => {
        const {min, max} = toBox({...extent, ...corner});
        selection.value = toExtent(new Box3().setFromPoints([min, max]));
    };
    const remove = (): void => void model.change((volume) => erase(volume, extent));
    const crop = (): void => void model.change((volume) => volume.crop(extent));
    const disabled = !selection.value;
    return (
        <>
            {disabled && <Note>{words.wholeModel}</Note>}
            <NumbersField
                label={documentWords.from}
                value={extent.min}
                onChange={(min) => move({min: toWhole(min, -REACH)})}
            />
            <NumbersField
                label={documentWords.to}
                value={extent.max}
                onChange={(max) => move({max: toWhole(max, -REACH)})}
            />
            <div class="buttons pairs">
                <Button icon={Copy} label={words.copy} keys="Mod+C" onClick={() => copy(sculptor, extent)} />
                <Button
                    icon={Scissors}
                    label={words.cut}
                    keys="Mod+X"
                    onClick={() => copy(sculptor, extent) && remove()}
                />
                <Button icon={Crop} label={words.crop} disabled={disabled} onClick={crop} />
                <Button icon={Trash2} label={words.remove} keys="Delete" disabled={disabled} onClick={remove} />
            </div>
            <ResizeSection key={JSON.stringify(extent)} {...{sculptor, extent}} />
        </>
    );
}
