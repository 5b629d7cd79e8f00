-- No mistake of a script's may crash the process.
local vxs = require "voxspan"
local support = require "support"
local trials = require "trials"
local equal, raises = support.equal, support.raises
local WALL = support.box(-2, 0, 0, 4, 3, 0.25)
local yard = support.bake_yard():save()

-- Handles, and calls on them with sound arguments.
local function make_all()
    local world = vxs.load_world(yard)
    local instance, graph, profile = vxs.instance(world), vxs.graph(world), vxs.profile(world)
    local catalog, prefab = support.make_catalog(world), vxs.prefab {meshes = {WALL}}
    instance:set_catalog(catalog)
    instance:listen(function() end)
    local query, search, flier = vxs.query(instance), vxs.search(graph, instance), vxs.flier(instance)
    local bodies, volume = vxs.neighbours(world), vxs.volume()
    local builder = vxs.builder(instance, {bodies = bodies})
    local character, tracker = vxs.character(query, profile, 5, 0, 5), vxs.tracker(query, profile, 5, 0, 5)
    local kinds = {kinds = {{profile = profile, graph = graph}}, neighbours = bodies}
    local crowd, body = vxs.crowd(instance, kinds), bodies:add {at = {9, 0, 9}}
    local actor = crowd:add(8, 0, 8)
    local planner = vxs.planner(graph, instance)
    local plan = planner:add(-5, 0, -5, 5, 0, -5)
    local zone = {role = "zone", min = {1, 0, 1}, max = {2, 1, 2}, zone = {name = "a", text = "b"}}
    local calls = {
        {vxs.prefab, {meshes = {{positions = {0, 0, 0, 0, 0, 1, 1, 0, 0}}}, materials = {{name = "a"}}}},
        {vxs.catalog, world, {{name = "a", meshes = {WALL}, sockets = {{type = "a"}}}}},
        {vxs.crowd, instance, kinds},
        {vxs.search, graph, instance, {costs = {{name = "a", factor = 2}}}},
        {vxs.query, instance, {radius = 1}},
        {vxs.character, query, profile, 0, 0, 5},
        {instance.add, instance, {prefab = prefab, at = {-5, 0, 8}}},
        {instance.add, instance, zone},
        {query.zones, query, 1.5, 0, 1.5},
        {instance.save, instance, {prefab}},
        {query.use, query, instance, 1},
        {query.sweep, query, -5, 1, -5, 5, 1, -5, 1, 1, 1},
        {search.set, search, {costs = {{name = "a", factor = 2}}}},
        {search.find, search, -5, 0, -5, 5, 0, -5},
        {search.leg, search, 1},
        {vxs.planner, graph, instance, 2},
        {planner.add, planner, -5, 0, 5, 5, 0, 5, {costs = {{name = "a", factor = 2}}}},
        {planner.update, planner, 1000},
        {planner.leg, planner, plan, 1},
        {flier.find, flier, -5, 0, 5, -4, 1, 5},
        {flier.point, flier, 1},
        {character.use, character, query, profile},
        {character.step, character, 1, 0, 0, 0, bodies, body, 0},
        {character.copy, character},
        {tracker.claim, tracker, 5, 0, 5, 1, 0},
        {bodies.find, bodies, 9, 0, 9, 50, 2, 0},
        {bodies.found, bodies, 1},
        {crowd.set, crowd, actor, {kind = 1, body = body, options = {factions = 1}}},
        {crowd.send, crowd, actor, 5, 0, -5},
        {crowd.tick, crowd},
        {builder.place, builder, "wall", {at = {5, 0, -8}}},
        {builder.undo, builder, 0},
        {volume.brush, volume, {to = {2, 2, 2}, op = "add"}},
        {volume.mesh, volume, {style = "cubes"}},
    }
    local handles = {
        world, instance, graph, profile, catalog, prefab, query, search, flier, bodies, volume, builder, character,
        tracker, crowd, planner,
    }
    return handles, calls
end

do -- Errors name the mistake.
    local world = vxs.load_world(yard)
    local instance = vxs.instance(world)
    local query = vxs.query(instance)
    raises("there is no option 'raduis'", vxs.graph, world, {raduis = 1})
    raises("there is no option 'nmae'", instance.add, instance, {zone = {nmae = "a"}})
    raises("'role' cannot be 'door', but 'solid', ", instance.add, instance, {role = "door"})
    raises("'min' must be a list of 3 numbers", instance.add, instance, {min = {1, 2}})
    raises("bad argument #1 to 'graph' (world expected, got instance)", vxs.graph, instance)
    raises("misuse.lua:", function() vxs.graph(instance) end)
    instance:close()
    raises("the instance is closed", query.floor_below, query, 0, 0, 0)
    query:use(world)
    world:close()
    equal(query:floor_below(5, 1, 5), 5)
end

do -- A listener may raise, yield, and close its instance.
    local instance = vxs.instance(vxs.load_world(yard))
    instance:listen(function() error("no line") end)
    raises("no line", instance.add, instance, {max = {1, 1, 1}})
    equal(#instance:ids(), 1)
    instance:listen(coroutine.yield)
    local edit = coroutine.wrap(function() return instance:add {max = {2, 2, 2}} end)
    equal(type(edit()), "string")
    equal(edit("ignored"), instance:ids()[2])
    assert(not coroutine.resume(coroutine.create(instance.add), instance, {wrong = 1}))
    instance:listen(function() instance:close() end)
    assert(instance:remove(instance:ids()[1]))
    raises("is closed", instance.info, instance)
end

trials.run(make_all)
