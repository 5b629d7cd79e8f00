import {Pipette} from "lucide-preact";
import type {JSX} from "preact";
import {useLayoutEffect, useRef} from "preact/hooks";
import type {Swatch} from "voxspan";
import {Hint, isPanelOpen, Section} from "../shell/layout";
import {Button, cssColour} from "../shell/widgets";
import {useTool} from "../stage/hooks";
import {pickVoxel} from "./aim";
import type {ViewProps} from "./sculptor";
import {sculptWords as words} from "./words";

/** As 0xRRGGBB. */
export const colourOf = ({rgba: [red, green, blue]}: Swatch): number => (red << 16) | (green << 8) | blue;

const channelsOf = (colour: number): number[] => [colour >> 16, (colour >> 8) & 255, colour & 255];
const css = (swatch: Swatch): string => cssColour(colourOf(swatch));

/** The opaque material that looks most like a colour. */
export function nearestMaterial(palette: Swatch[], colour: number): number {
    const wanted = [...channelsOf(colour), 255];
    const gaps = palette.map(({rgba}) => Math.hypot(...rgba.map((channel, index) => channel - wanted[index])));
    return gaps.indexOf(Math.min(...gaps.slice(1)), 1);
}

/** On a touch screen the grid scrolls. The panel round it stays where it is. */
function reveal(grid: HTMLElement, material: number): void {
    const {offsetTop: top, offsetHeight: height} = grid.children[material - 1] as HTMLElement;
    if (top < grid.scrollTop || top + height > grid.scrollTop + grid.clientHeight)
        grid.scrollTop = top - (grid.clientHeight - height) / 2;
}

export function PaletteSection({sculptor}: ViewProps): JSX.Element {
    const {model, isPicking} = sculptor;
    const [palette, chosen] = [model.palette.value, sculptor.material.value];
    const grid = useRef<HTMLDivElement>(null);
    useLayoutEffect(() => reveal(grid.current!, chosen), [chosen, isPanelOpen.value]);
    const recolour = (text: string): void => {
        const rgba = [...channelsOf(parseInt(text.slice(1), 16)), palette[chosen].rgba[3]];
        const swatches = palette.map((swatch, material) => (material === chosen ? {...swatch, rgba} : swatch));
        model.attempt((volume) => volume.setPalette(swatches));
    };
    return (
        <Section title={words.palette}>
            <div class="chosen-colour">
                <input
                    type="color"
                    aria-label={words.changeColour}
                    title={words.changeColour}
                    value={css(palette[chosen])}
                    onInput={(event) => recolour(event.currentTarget.value)}
                    onChange={() => model.keep()}
                    onBlur={() => model.keep()}
                />
                <span>
                    {palette[chosen].name || css(palette[chosen])} <small>{chosen}</small>
                </span>
                <Button
                    bare
                    icon={Pipette}
                    label={words.pick}
                    keys="I"
                    pressed={isPicking.value}
                    onClick={() => (isPicking.value = !isPicking.peek())}
                />
            </div>
            <div ref={grid} class="colour-grid" role="group" aria-label={words.palette}>
                {palette.slice(1).map((swatch, index) => (
                    <button
                        type="button"
                        aria-label={words.colour(index + 1)}
                        aria-pressed={index + 1 === chosen}
                        tabIndex={index + 1 === chosen ? 0 : -1}
                        style={{background: css(swatch)}}
                        onClick={() => sculptor.choose(index + 1)}
                    />
                ))}
            </div>
        </Section>
    );
}

/** It has the stage for one tap. */
export function Eyedropper({sculptor}: ViewProps): JSX.Element {
    useTool(sculptor.stage, {
        cursor: "copy",
        tap: (pointer) => sculptor.choose(pickVoxel(sculptor, pointer)?.material ?? 0),
    });
    return <Hint>{words.pickHint}</Hint>;
}
