// Joins another piece to the chosen socket, by the core's own rules, to show what its numbers come to.
import type {JSX} from "preact";
import {useLayoutEffect, useMemo} from "preact/hooks";
import {Box3} from "three";
import {
    Builder,
    BuildFlag,
    Instance,
    Refusal,
    VoxspanError,
    type Catalog,
    type Outcome,
    type PieceType,
    type Point,
    type Socket,
} from "voxspan";
import {Note, Select} from "../shell/widgets";
import {useObject} from "../stage/hooks";
import type {Level} from "../stage/level";
import type {Bench} from "./bench";
import {turned} from "./piece_view";
import {makeMesh} from "./shapes";
import {turnPoint} from "./spots";
import {catalogWords as words} from "./words";

const QUARTERS = [0, 90, 180, 270];

/** The first way of joining that fits, or else the first that joins at all. `grid` is an empty level. */
function tryJoining(
    grid: Level,
    catalog: Catalog,
    piece: PieceType,
    socket: Socket,
    partner: PieceType,
): Outcome | undefined {
    const {frame, info} = grid;
    const instance = new Instance(grid.world.peek());
    const builder = new Builder(instance);
    try {
        instance.setCatalog(catalog);
        builder.place(piece.name, {at: [0, 0, 0]});
        let first;
        for (const own of partner.sockets.filter(({type}) => type === socket.type))
            for (const quarter of QUARTERS) {
                const yaw = socket.facing + 180 - own.facing + quarter;
                const at = turnPoint(frame, own.at, yaw).map((part, axis) => socket.at[axis] - part) as Point;
                const outcome = builder.place(partner.name, {at, yaw, snap: info.cell, flags: BuildFlag.dryRun});
                const end = frame
                    .toStage(turnPoint(frame, own.at, outcome.piece.yaw))
                    .add(frame.toStage(outcome.piece.smooth));
                const isHere = outcome.joined && end.distanceTo(frame.toStage(socket.at)) * frame.metre < info.cell;
                if (isHere && outcome.refusal === Refusal.none) return outcome;
                if (isHere) first ??= outcome;
            }
        return first;
    } catch (error) {
        // Such as a socket that lies outside the grid's range.
        if (error instanceof VoxspanError) return undefined;
        throw error;
    } finally {
        builder.dispose();
        instance.dispose();
    }
}

/** Rows for the chosen socket's panel, and the other piece on the stage. */
export function Trial({bench}: {bench: Bench}): JSX.Element | null {
    const {stage, catalog, source} = bench;
    const piece = bench.type.value!;
    const socket = piece.sockets.at(bench.selection.value?.index ?? 0);
    const others = bench.types.value.filter(({sockets}) =>
        sockets.some((each) => each !== socket && each.type === socket?.type),
    );
    const partner = others.find(({name}) => name === bench.partner.value);
    const outcome = useMemo(
        () => socket && partner && tryJoining(source.level.peek()!, catalog!, piece, socket, partner),
        [socket, partner],
    );
    const fits = outcome?.refusal === Refusal.none;
    const makeGhost = () => {
        if (!outcome) return undefined;
        const mesh = makeMesh(catalog!, partner!.name);
        mesh.material.setValues({vertexColors: false, color: fits ? 0x8fe6b8 : 0xff9488});

        const ghost = turned(stage, mesh, outcome.piece.yaw);
        ghost.position.copy(stage.frame.toStage(outcome.piece.smooth));
        return ghost;
    };
    const ghost = useObject(stage, makeGhost, [outcome]);
    // Measured before it is on the stage, whose origin moves.
    const bounds = useMemo(() => ghost && new Box3().setFromObject(ghost).union(bench.bounds.peek()), [ghost]);
    useLayoutEffect(() => bounds && bench.bringIntoView(bounds), [partner?.name, !bounds]);
    if (!socket) return null;
    if (!others.length) return <Note>{words.alone}</Note>;
    const options = [{value: undefined, label: words.nothing}, ...others.map(({name}) => ({value: name, label: name}))];
    return (
        <>
            <Select
                label={words.tryWith}
                options={options}
                value={partner?.name}
                onChange={(name) => (bench.partner.value = name)}
            />
            {partner && (
                <Note tone={fits ? "good" : "warning"}>
                    {fits ? words.fits : outcome ? words.overlaps : words.cannotJoin}
                </Note>
            )}
        </>
    );
}
