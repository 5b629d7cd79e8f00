import type {JSX} from "preact";
import {useEffect, useLayoutEffect, useMemo, useRef, useState} from "preact/hooks";
import type {PieceType} from "voxspan";
import {useShortcuts} from "../../shell/shortcuts";
import {drawThumbnail, THUMBNAIL_PIXELS} from "../draw/thumbnail";
import {nameOfType, words} from "../words";
import type {Scene} from "./game_view";

const DIGITS = "1234567890";
/** A catalog with more than the first gets a field to search it, and no more than the second are listed. */
const LISTED = {withoutSearch: 24, most: 100};

/** All but the broken forms. One that breaks in its turn is a piece in its own right. */
function listPlaceable(types: ReadonlyMap<string, PieceType>): string[] {
    const broken = new Set([...types.values()].map((type) => type.broken));
    return [...types.values()].filter((type) => !broken.has(type.name) || type.broken).map(({name}) => name);
}

/** It is loaded and drawn once it is scrolled into sight. */
function Thumbnail({game, site, type}: Scene & {type: string}): JSX.Element {
    const canvas = useRef<HTMLCanvasElement>(null);
    useEffect(() => {
        const observer = new IntersectionObserver(async (entries) => {
            if (!entries.some((entry) => entry.isIntersecting) || game.site.peek() !== site) return;
            observer.disconnect();
            const model = await site.models.load(type);
            const image = model && game.site.peek() === site && (await drawThumbnail(game.stage.renderer, model));
            if (image) canvas.current?.getContext("2d")?.putImageData(image, 0, 0);
        });
        if (canvas.current) observer.observe(canvas.current);
        return () => observer.disconnect();
    }, [site, type]);
    return <canvas ref={canvas} width={THUMBNAIL_PIXELS} height={THUMBNAIL_PIXELS} />;
}

export function Palette({game, site}: Scene): JSX.Element {
    const {hand, replica} = site;
    const [search, setSearch] = useState("");
    const row = useRef<HTMLDivElement>(null);
    const all = useMemo(() => listPlaceable(replica.types), [replica]);
    const sought = nameOfType(search).trim().toLowerCase();
    const listed = all.filter((type) => nameOfType(type).toLowerCase().includes(sought)).slice(0, LISTED.most);
    const chosen = hand.held.value?.moving ? undefined : hand.held.value?.type;
    const choose = (type: string): void => (type === chosen ? hand.letGo() : game.aiming.take(type));
    const step = (by: number) => (): void => {
        const next = listed.at((chosen ? listed.indexOf(chosen) + by : Math.min(by, 0)) % listed.length);
        if (next) game.aiming.take(next);
    };
    useShortcuts([
        ...listed.slice(0, DIGITS.length).map((type, index) => ({keys: DIGITS[index], run: () => choose(type)})),
        {keys: "[", label: words.previousPiece, run: step(-1)},
        {keys: "]", label: words.nextPiece, run: step(1)},
    ]);
    useLayoutEffect(() => {
        row.current?.querySelector("[aria-pressed=true]")?.scrollIntoView({block: "nearest", inline: "nearest"});
    }, [chosen]);
    return (
        <div class="palette card" role="group" aria-label={words.pieces}>
            {all.length > LISTED.withoutSearch && (
                <input
                    type="search"
                    aria-label={words.findPiece}
                    placeholder={words.findPiece}
                    value={search}
                    onInput={(event) => setSearch(event.currentTarget.value)}
                />
            )}
            <div ref={row} class="palette-row" onWheel={(event) => (event.currentTarget.scrollLeft += event.deltaY)}>
                {listed.map((type, index) => (
                    <button
                        key={type}
                        type="button"
                        title={nameOfType(type)}
                        aria-label={nameOfType(type)}
                        aria-pressed={type === chosen}
                        onClick={(event) => (event.detail && event.currentTarget.blur(), choose(type))}
                    >
                        <Thumbnail {...{game, site, type}} />
                        <span>{nameOfType(type)}</span>
                        {index < DIGITS.length && <kbd>{DIGITS[index]}</kbd>}
                    </button>
                ))}
            </div>
        </div>
    );
}
