import type {JSX} from "preact";
import {Dialog} from "./layout";
import {graphics, isTouch, language} from "./preferences";
import {listShortcuts} from "./shortcuts";
import {Keys, Row, Segments} from "./widgets";
import {shellWords as words} from "./words";

function Shortcuts(): JSX.Element {
    const listed = new Map(listShortcuts().flatMap(({keys, label}) => (label ? [[keys, label] as const] : [])));
    return (
        <>
            <h2>{words.shortcuts}</h2>
            <div class="shortcuts">
                {[...listed].map(([keys, label]) => (
                    <div>
                        {label}
                        <Keys keys={keys} />
                    </div>
                ))}
            </div>
        </>
    );
}

export function Help({onClose}: {onClose: () => void}): JSX.Element {
    const touch = isTouch.value;
    return (
        <Dialog title={words.help} onClose={onClose}>
            <Row label={words.language}>
                <Segments<"en" | "zh">
                    label={words.language}
                    value={language.value}
                    onChange={(value) => (language.value = value)}
                    options={[
                        {value: "en", label: "English"},
                        {value: "zh", label: "中文"},
                    ]}
                />
            </Row>
            <Row label={words.graphics}>
                <Segments<"fine" | "fast">
                    label={words.graphics}
                    value={graphics.value}
                    onChange={(value) => (graphics.value = value)}
                    options={[
                        {value: "fine", label: words.fine},
                        {value: "fast", label: words.fast},
                    ]}
                />
            </Row>
            <h2>{words.camera}</h2>
            <Row label={words.orbit}>{touch ? words.orbitTouch : words.orbitMouse}</Row>
            <Row label={words.pan}>{touch ? words.panTouch : words.panMouse}</Row>
            <Row label={words.zoom}>{touch ? words.zoomTouch : words.zoomMouse}</Row>
            {!touch && <Shortcuts />}
            <a class="licences" href="licences.txt" target="_blank">
                {words.licences}
            </a>
        </Dialog>
    );
}
