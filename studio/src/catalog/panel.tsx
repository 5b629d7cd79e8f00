import {Check, Copy, FileText, Trash2} from "lucide-preact";
import type {ComponentChildren, JSX} from "preact";
import {PieceFlag} from "voxspan";
import {describeEdit, EditFields, NumbersField, VoxelOptions} from "../document/voxel_options";
import {editColour} from "../document/voxel_tool";
import {documentWords} from "../document/words";
import {Panel, Section} from "../shell/layout";
import {useShortcuts} from "../shell/shortcuts";
import {Button, Item, Note, NumberField, Row, Segments, Slider, Switch, TextField} from "../shell/widgets";
import {formatNumber, formatPoint} from "../shell/words";
import {SliceControl} from "../stage/slice";
import type {Bench, Look} from "./bench";
import {SIDES, type PieceEntry, type SocketEntry} from "./entries";
import {nextType} from "./socket_markers";
import {Trial} from "./trial";
import {catalogWords as words} from "./words";

const LOOKS: Look[] = ["both", "mesh", "spans"];

interface Props {
    bench: Bench;
}

const wrapDegrees = (degrees: number): number => ((degrees % 360) + 360) % 360;

/** What a socket has besides its place, which is given as `children`. */
function KindFields(
    props: Props & {
        socket: Omit<SocketEntry, "at" | "facing">;
        onChange: (keys: Partial<SocketEntry>) => void;
        children?: ComponentChildren;
    },
): JSX.Element {
    const {bench, socket, onChange, children} = props;
    const known = new Set(bench.types.value.flatMap(({sockets}) => sockets.map(({type}) => type)));
    const step = socket.turn_step;
    return (
        <>
            <TextField
                label={words.type}
                value={socket.type}
                suggestions={[...known]}
                onChange={(type) => type.trim() && onChange({type: type.trim()})}
            />
            <Row label={words.side}>
                <Segments
                    label={words.side}
                    options={SIDES.map((value) => ({value, label: words[value]}))}
                    value={socket.side}
                    onChange={(side) => onChange({side})}
                />
            </Row>
            {children}
            <NumberField
                label={words.turnStep}
                unit="°"
                min={0}
                max={360}
                value={step}
                onChange={(typed) => onChange({turn_step: typed && Math.max(1, typed)})}
            />
            <Note>
                {step === 0 ? words.keepsYaw : step === 360 ? words.oneAngle : words.manyAngles(formatNumber(step))}
            </Note>
            <NumberField
                label={words.slack}
                unit={bench.stage.frame.unit}
                min={0}
                value={socket.slack}
                onChange={(slack) => onChange({slack})}
            />
        </>
    );
}

function SnapField({bench}: Props): JSX.Element {
    const {metre, unit} = bench.stage.frame;
    return (
        <NumberField
            label={words.snap}
            unit={unit}
            min={0.001 * metre}
            value={bench.snapLength}
            onChange={(length) => (bench.snap.value = length / metre)}
        />
    );
}

function Closing({bench, children}: Props & {children?: ComponentChildren}): JSX.Element {
    useShortcuts([{keys: "Backspace", run: () => bench.removeSelected()}]);
    return (
        <div class="buttons closing">
            {children}
            <Button
                bare
                icon={Trash2}
                tone="danger"
                label={words.remove}
                keys="Delete"
                onClick={() => bench.removeSelected()}
            />
            <Button icon={Check} label={words.done} keys="Escape" onClick={() => bench.select(undefined)} />
        </div>
    );
}

function SocketFields({bench, socket}: Props & {socket: SocketEntry}): JSX.Element {
    const {index} = bench.selection.value!;
    const onChange = (keys: Partial<SocketEntry>): void => bench.changeSocket(index, keys);
    const face = (degrees: number): void => onChange({facing: wrapDegrees(degrees)});
    useShortcuts([{keys: "T", label: words.quarterTurn, run: () => face(socket.facing + 90)}]);
    return (
        <>
            <KindFields {...{bench, socket, onChange}}>
                <NumbersField label={words.at} value={socket.at} onChange={(at) => onChange({at})} />
                <NumberField label={words.facing} unit="°" value={socket.facing} onChange={face} />
            </KindFields>
            <SnapField bench={bench} />
            <Trial bench={bench} />
            <Closing bench={bench}>
                <Button bare icon={Copy} label={words.duplicate} keys="Mod+D" onClick={() => bench.addSocket(socket)} />
            </Closing>
        </>
    );
}

function Facts({bench}: Props): JSX.Element {
    const {info, frame} = bench.stage.level.value!;
    const {broken, flags} = bench.type.value!;
    const size = info.max.map((at, axis) => formatNumber(at - info.min[axis]));
    return (
        <>
            <Slider
                label={words.turn}
                unit="°"
                min={0}
                max={360}
                step={1}
                value={bench.turn.value}
                onChange={(degrees) => bench.turnTo(degrees)}
            />
            <Row label={words.size}>{`${size.join(" × ")} ${frame.unit}`}</Row>
            <Row label={words.spans}>{words.spanCount(info.spans, `${formatNumber(info.cell, 4)} ${frame.unit}`)}</Row>
            {broken && <Row label={words.breaksInto}>{broken}</Row>}
            {!!(flags & PieceFlag.passable) && <Note>{words.passable}</Note>}
        </>
    );
}

/** What is chosen, or else the tool's settings. */
function Subject({bench}: Props): JSX.Element {
    const {stage, pattern} = bench;
    const [tool, socket, touchUp] = [bench.tool.value, bench.socket.value, bench.touchUp.value];
    if (socket) return <SocketFields key={bench.selection.value!.index} {...{bench, socket}} />;
    if (touchUp)
        return (
            <>
                <EditFields
                    key={touchUp.start}
                    stage={stage}
                    edits={touchUp.edits}
                    onChange={(keys) => bench.changeTouchUp(() => keys)}
                />
                <Closing bench={bench} />
            </>
        );
    if (tool === "select") return <Facts bench={bench} />;
    if (tool !== "socket") return <VoxelOptions stage={stage} op={tool} settings={bench.voxels} />;
    return (
        <>
            <KindFields
                bench={bench}
                socket={{...pattern.value, type: nextType(bench)}}
                onChange={(keys) => (pattern.value = {...pattern.value, ...keys})}
            />
            <SnapField bench={bench} />
        </>
    );
}

function Lists({bench, entry: {sockets, touchUps, files}}: Props & {entry: PieceEntry}): JSX.Element {
    return (
        <>
            <Section title={words.sockets} count={sockets.size}>
                {!sockets.size && <Note>{words.noSockets}</Note>}
                {[...sockets].map(([index, socket]) => (
                    <Item
                        colour={bench.colourOf(socket.type)}
                        label={socket.side === "either" ? socket.type : `${socket.type} · ${words[socket.side]}`}
                        detail={formatPoint(socket.at)}
                        selected={socket === bench.socket.value}
                        onClick={() => bench.select({list: "sockets", index})}
                    />
                ))}
            </Section>
            <Section title={words.touchUps} count={touchUps.length + files.length}>
                {!touchUps.length && !files.length && <Note>{words.noTouchUps}</Note>}
                {touchUps.map(({start, edits}) => (
                    <Item
                        colour={editColour(edits[0])}
                        label={String(edits[0].name ?? describeEdit(edits[0], bench.stage.frame.unit))}
                        detail={edits.length > 1 ? words.boxes(edits.length) : undefined}
                        selected={start === bench.touchUp.value?.start}
                        onClick={() => bench.select({list: "edits", index: start})}
                    />
                ))}
                {files.map((file) => (
                    <Item icon={FileText} label={file} detail={words.inFile} />
                ))}
            </Section>
        </>
    );
}

function titleOf(bench: Bench): string {
    const [tool, touchUp] = [bench.tool.value, bench.touchUp.value];
    if (bench.socket.value) return words.socket;
    if (touchUp) return `${words.touchUp} · ${documentWords[touchUp.edits[0].op]}`;
    return tool === "select" ? bench.type.value!.name : tool === "socket" ? words.newSocket : documentWords[tool];
}

export function BenchPanel({bench}: Props): JSX.Element {
    const {look, hasFigure} = bench;
    const entry = bench.entry.value;
    useShortcuts([
        {
            keys: "L",
            label: words.nextLook,
            run: () => (look.value = LOOKS[(LOOKS.indexOf(look.value) + 1) % LOOKS.length]),
        },
    ]);
    return (
        <Panel title={titleOf(bench)} summary={bench.socket.value?.type}>
            <Subject bench={bench} />
            <Section title={words.view}>
                <Segments
                    label={words.show}
                    options={LOOKS.map((value) => ({value, label: words[value]}))}
                    value={look.value}
                    onChange={(value) => (look.value = value)}
                />
                <SliceControl stage={bench.stage} />
                <Switch label={words.figure} value={hasFigure.value} onChange={(value) => (hasFigure.value = value)} />
            </Section>
            {entry && <Lists {...{bench, entry}} />}
        </Panel>
    );
}
