import assert from "node:assert/strict";
import {test} from "node:test";
import {
    Cause,
    Character,
    CostKind,
    Flier,
    Graph,
    Layer,
    LegKind,
    Medium,
    Mode,
    PathFlag,
    Profile,
    Query,
    Search,
    Status,
} from "voxspan";
import {FRAMES, LAYER_NAMES, assertLike, bakeLevel, run} from "./support";

const times = <T>(length: number, make: () => T) => Array.from({length}, make);
const STATUS_NAMES: Record<number, string> = {[Status.ok]: "complete", [Status.partial]: "partial"};

for (const frame of FRAMES) {
    const level = bakeLevel(frame);
    const {world, metre, at, anywhere, ask} = level;
    const query = new Query(world);
    const nameOf = (material: number) => query.material(material)!.name;
    const segments = (count: number, top?: number) => times(count, () => ({from: anywhere(top), to: anywhere(top)}));
    const agent = {radius: 0.4 * metre, climb: 0.8 * metre};

    test(`${frame}: a world tells what its scene gave it`, () => {
        const {hash, cell, columns, spans, bounds} = JSON.parse(run(["info", level.path, "--json"]));
        assertLike(world.info, {hash, cell, columns, spans, ...bounds});
        assert.deepEqual(
            world.materials().filter(({flags}) => flags),
            [{name: "stone", flags: 1}],
        );
        assertLike(world.zones()[0], {name: "市场", text: '{"safe":true}', data: 0n});
        assertLike(world.links(), [{name: "lift", from: at(17, 0, -19), to: at(19, 22.5, -19), bothWays: true}]);
        assertLike(world.landmarks(), [{name: "start", at: at(0, 0, 19), isSpawn: true}]);
        assert.equal(query.material(world.info.materials), null);
    });

    test(`${frame}: columns, floors and zones are the program's`, () => {
        const points = [at(19, 9, -19), ...times(300, () => anywhere())];
        ask(points.map((at) => ({op: "column", at}))).forEach(({spans}, index) => {
            const mine = query.column(points[index]);
            assertLike(
                mine.map((span) => ({
                    ...span,
                    layer: LAYER_NAMES[span.layer],
                    material: nameOf(span.material),
                    slope: span.flattestSlope,
                })),
                spans,
            );
        });
        assert.equal(query.column(points[0]).length, 21);
        ask(points.map((at) => ({op: "floor", at}))).forEach((reply, index) => {
            const floor = query.floorBelow(points[index]);
            const zones = floor ? query.zones(floor.point).map(({name}) => name) : [];
            assertLike(
                {y: floor && floor.point[frame === "unreal" ? 2 : 1], material: floor && nameOf(floor.material), zones},
                reply,
            );
        });
        ask(points.map((at) => ({op: "nearest", at, within: metre, agent}))).forEach(({point}, index) =>
            assertLike(query.nearestFloor(points[index], metre, agent)?.point ?? null, point),
        );
    });

    test(`${frame}: rays are the program's`, () => {
        const rays = segments(300);
        const replies = ask(rays.map((ray) => ({op: "ray", ...ray, blocked_by: ["ground", "water"]})));
        rays.forEach(({from, to}, index) => {
            const hit = query.ray(from, to, Layer.ground | Layer.water);
            assertLike(
                hit ? {...hit, layer: LAYER_NAMES[hit.layer], material: nameOf(hit.material)} : {hit: false},
                replies[index],
            );
        });
        assertLike(query.sweep({radius: metre / 2}, at(0, 3, 19), at(0, -1, 19)).hit, true);
    });

    test(`${frame}: moves and their crossings are the program's, and explanations agree with them`, () => {
        const moves = [{from: at(-19.75, 0, 19), to: at(19.75, 0, 19)}, ...segments(200, 1)];
        const replies = ask(moves.map((move) => ({op: "move", ...move, agent})));
        assert.ok(replies[0].crossed.length > 70);
        query.logCrossings();
        moves.forEach(({from, to}, index) => {
            const {arrived, point} = query.move(from, to, agent) ?? {arrived: false, point: from};
            const crossed = query.takeCrossings().map(({zone, entered}) => ({zone: zone.name, entered}));
            assertLike(replies[index], {arrived, point, crossed});
            assert.equal(query.explainMove(from, to, agent).cause === Cause.none, arrived);
        });
        assertLike(query.explainSpot(at(19, 3.5, -19)), {
            cause: Cause.lowCeiling,
            measured: 0.5 * metre,
            allowed: 1.8 * metre,
        });
    });

    test(`${frame}: paths are the program's`, () => {
        const trips = [{from: at(0, 0, 19), to: at(19, 22.5, -19)}, ...segments(40, 1)];
        const search = new Search(new Graph(world, new Profile(world, agent, {jumpHeight: metre, swimSpeed: 0})));
        const common = {agent, abilities: {jump_height: metre}};
        const replies = ask(
            trips.map((trip) => ({op: "path", ...trip, ...common, partial: true, zone_costs: {市场: 5}})),
        );
        const costs = [{kind: CostKind.zone, name: "市场", factor: 5}];
        const legName = (kind: number) => Object.entries(LegKind).find(([, value]) => value === kind)![0];
        trips.forEach(({from, to}, index) => {
            const path = search.path(from, to, {flags: PathFlag.partial, costs});
            const links = path.legs.flatMap(({link}, segment) => (link ? [{segment, name: link}] : []));
            const legs = path.legs.map(({kind}) => legName(kind));
            assertLike({...path, status: STATUS_NAMES[path.status] ?? "unreachable", legs, links}, replies[index]);
            assert.equal(search.reach(from, to).status === Status.ok, path.status === Status.ok);
        });
        assert.equal(replies[0].links[0].name, "lift");
    });

    test(`${frame}: flights are the program's`, () => {
        const flights = segments(20, 2);
        const flier = new Flier(world);
        ask(flights.map((flight) => ({op: "fly", ...flight, agent, medium: "both"}))).forEach((reply, index) => {
            const flight = flier.path(flights[index].from, flights[index].to, {agent, medium: Medium.both});
            assertLike({...flight, status: STATUS_NAMES[flight.status] ?? "unreachable"}, reply);
        });
    });

    test(`${frame}: a character walks at its speed, crosses the zones that a move does, and replays from its bytes`, () => {
        const profile = new Profile(world, {}, {speed: 2 * metre});
        const start = at(-10.375, 0, 19.125);
        const walker = Character.place(query, profile, start);
        const saved = walker.bytes.slice();
        const input = profile.input(at(100, 0, 0));
        query.logCrossings();
        for (let tick = 0; tick < 45; tick++) walker.step(query, profile, input);
        const end = walker.point(profile);
        assert.ok(Math.abs(end[0] - start[0] - 4.5 * metre) < 0.01 * metre);
        const crossed = query.takeCrossings().map(({zone, entered}) => ({zone: zone.name, entered}));
        assertLike(ask([{op: "move", from: start, to: end}])[0], {crossed});
        assertLike(walker.footing(query, profile), {floor: end, layer: Layer.ground, zones: [{name: "strip -6"}]});

        const replay = new Character(saved);
        assert.ok(!replay.equals(walker));
        for (let tick = 0; tick < 45; tick++) replay.step(query, profile, input);
        assert.deepEqual(Character.fromState(replay.state).bytes, walker.bytes);

        const blocked = new Character(saved);
        for (let tick = 0; tick < 45; tick++)
            blocked.step(query, profile, input, [{at: at(-8, 0, 19.125), radius: metre, height: metre}]);
        assert.ok(blocked.point(profile)[0] < -9 * metre);
        walker.push(profile, at(0, 5, 0));
        walker.step(query, profile, input);
        assert.equal(walker.state.mode, Mode.falling);
    });
}
