// The catalog's pieces, as pictures to choose from.
import {useSignal} from "@preact/signals";
import {Search} from "lucide-preact";
import type {JSX} from "preact";
import {useEffect, useRef} from "preact/hooks";
import {
    Box3,
    DirectionalLight,
    HemisphereLight,
    OrthographicCamera,
    Scene,
    Sphere,
    SRGBColorSpace,
    Vector3,
    WebGLRenderTarget,
} from "three";
import type {PieceType} from "voxspan";
import {Dock} from "../shell/layout";
import {useShortcuts} from "../shell/shortcuts";
import {release} from "../stage/hooks";
import type {Bench} from "./bench";
import {turned} from "./piece_view";
import {makeMesh} from "./shapes";
import {catalogWords as words} from "./words";

const PIXELS = 112;
const TILES_MAX = 200;
const TOWARD_EYE = new Vector3(0.48, 0.45, 0.88).normalize();

const scene = new Scene();
const sun = new DirectionalLight(0xffffff, 2.2);
sun.position.set(-0.2, 1, 0.7);
scene.add(sun, new HemisphereLight(0xffffff, 0x808890, 1.6));

/** Its rows run upward. */
function photograph({stage, catalog}: Bench, name: string): ImageData {
    const {renderer} = stage;
    const piece = turned(stage, makeMesh(catalog!, name), 0);
    const {center, radius} = new Box3().setFromObject(piece).getBoundingSphere(new Sphere());
    const camera = new OrthographicCamera(-radius, radius, radius, -radius, 0, 4 * radius);
    camera.position.copy(center).addScaledVector(TOWARD_EYE, 2 * radius);
    camera.lookAt(center);
    const target = new WebGLRenderTarget(PIXELS, PIXELS, {colorSpace: SRGBColorSpace});
    const picture = new ImageData(PIXELS, PIXELS);
    const alpha = renderer.getClearAlpha();
    renderer.setRenderTarget(target);
    renderer.setClearAlpha(0);
    renderer.render(scene.add(piece), camera);
    renderer.readRenderTargetPixels(target, 0, 0, PIXELS, PIXELS, picture.data);
    renderer.setRenderTarget(null);
    renderer.setClearAlpha(alpha);
    target.dispose();
    release(piece);
    return picture;
}

function Tile({bench, type}: {bench: Bench; type: PieceType}): JSX.Element {
    const canvas = useRef<HTMLCanvasElement>(null);
    const isChosen = bench.type.value === type;
    useEffect(() => {
        const observer = new IntersectionObserver((entries) => {
            if (!entries.some((entry) => entry.isIntersecting) || !bench.catalog?.type(type.name)) return;
            observer.disconnect();
            canvas.current?.getContext("2d")!.putImageData(photograph(bench, type.name), 0, 0);
        });
        observer.observe(canvas.current!);
        return () => observer.disconnect();
    }, [type.hash]);
    useEffect(
        () => void (isChosen && canvas.current?.parentElement?.scrollIntoView({block: "nearest", inline: "nearest"})),
        [isChosen],
    );
    return (
        <button
            type="button"
            class="piece-tile"
            title={type.name}
            aria-pressed={isChosen}
            onClick={() => bench.choose(type.name)}
        >
            <canvas ref={canvas} width={PIXELS} height={PIXELS} />
            <span>{type.name}</span>
        </button>
    );
}

const fold = (text: string): string =>
    text
        .normalize("NFKC")
        .toLowerCase()
        .replace(/[\s_-]+/g, " ")
        .trim();

export function Picker({bench}: {bench: Bench}): JSX.Element {
    const sought = useSignal("");
    const field = useRef<HTMLInputElement>(null);
    const found = bench.types.value.filter(({name}) => fold(name).includes(fold(sought.value)));
    const step = (by: number) => () => {
        const next = found.at((found.indexOf(bench.type.peek()!) + by) % found.length);
        if (next) bench.choose(next.name);
    };
    useShortcuts([
        {keys: "/", label: words.find, run: () => field.current?.select()},
        {keys: ",", label: words.previous, run: step(-1)},
        {keys: ".", label: words.next, run: step(1)},
    ]);
    return (
        <Dock>
            <nav class="piece-picker card" aria-label={words.pieces}>
                <label class="piece-search">
                    <Search size={16} />
                    <input
                        ref={field}
                        type="search"
                        aria-label={words.find}
                        placeholder={words.find}
                        spellcheck={false}
                        value={sought.value}
                        onInput={(event) => (sought.value = event.currentTarget.value)}
                        onKeyDown={({key, isComposing, currentTarget}) => {
                            if (isComposing) return;
                            if (key === "Enter" && found.length) bench.choose(found[0].name);
                            if (key === "Enter" || key === "Escape") currentTarget.blur();
                        }}
                    />
                </label>
                <div class="piece-tiles" onWheel={({currentTarget, deltaY}) => (currentTarget.scrollLeft += deltaY)}>
                    {found.slice(0, TILES_MAX).map((type) => (
                        <Tile key={type.name} {...{bench, type}} />
                    ))}
                    {found.length > TILES_MAX && <p>{words.more(found.length - TILES_MAX)}</p>}
                    {!found.length && <p>{words.noneFound}</p>}
                </div>
            </nav>
        </Dock>
    );
}
