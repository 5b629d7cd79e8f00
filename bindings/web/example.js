// Bakes a floor and a wall from arrays, shoots at the wall and finds the way round it.
import {Graph, Query, Search, World, loadVoxspan} from "voxspan";

await loadVoxspan();

const indices = [0, 1, 2, 0, 2, 3];
const world = World.bake({
    meshes: [
        {positions: [0, 0, 0, 0, 0, 10, 10, 0, 10, 10, 0, 0], indices, material: 0},
        {positions: [6, 0, 0, 6, 0, 7, 6, 3, 7, 6, 3, 0], indices, material: 1},
    ],
    materials: [{name: "grass"}, {name: "brick"}],
});

const query = new Query(world);
const hit = query.ray([1, 1.5, 2], [9, 1.5, 2]);
if (hit) console.log(`The shot hits ${world.materials()[hit.material].name} after ${hit.distance.toFixed(1)} m.`);

const graph = new Graph(world, {radius: 0.4});
const search = new Search(graph);
const {reason, length} = search.path([1, 0, 2], [9, 0, 2]);
console.log(reason ?? `The way round it is ${length.toFixed(0)} m long.`);

for (const owner of [search, graph, query, world]) owner.dispose();
