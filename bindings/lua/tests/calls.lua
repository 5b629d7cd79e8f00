local vxs = require "voxspan"
local support = require "support"
local equal = support.equal

local world = support.bake_yard()
local graph, profile = vxs.graph(world), vxs.profile(world)
local BLOCK = {min = {0, 0, 0}, max = {1, 3, 10}} -- The other half of the wall.

do -- Worlds and queries.
    equal(vxs.load_world(world:save {mappable = true}):info().hash, world:info().hash)
    equal(select(3, vxs.load_world(world:save():sub(1, -2))), "corrupt")
    equal(#world:landmarks(), 0)
    local query = vxs.query(world)
    equal(select(3, query:floor_below(50, 0, 50)), "no floor")
    equal(select(5, query:ray(-5, 1, -5, 5, 1, -5)), -1)
    equal(query:ray(-5, 1, -5, 5, 1, -5, vxs.layer.water), nil)
    equal(query:sight(-5, 4, -5, 5, 4, -5), true)
    assert(query:sweep(-5, 2, -5, 5, 2, -5, 1) < query:sweep(-5, 2, -5, 5, 2, -5, 0.5, 1))
    assert(query:nearest_floor(0.1, 0, -5, 2) < 0)
    equal(query:move(-5, 0, 0.6, 5, 0, 0.6), true)
    equal(vxs.query(world, {radius = 1}):move(-5, 0, 0.6, 5, 0, 0.6), false)
    equal(query:material(0), "default")
end

do -- Deltas and saves keep copies in step.
    local server, client, late, deltas = vxs.instance(world), vxs.instance(world), vxs.instance(world), {}
    local crate = vxs.prefab {meshes = {support.box(0, 0, 0, 1, 1, 1)}}
    server:listen(function(delta) deltas[#deltas + 1] = delta end)
    local block, gate = server:add(BLOCK), server:add {role = "gate", min = {3, 0, 3}, max = {4, 2, 4}}
    server:add {role = "zone", min = {3, 0, 3}, max = {5, 2, 5}, zone = {name = "lawn", data = -1}}
    server:move(server:add {prefab = crate}, 7, 0, 7, 30)
    server:set_gate(gate, vxs.gate_open)
    server:remove(block)
    equal(select(3, client:apply(deltas[2], {crate})), "out of step")
    for _, delta in ipairs(deltas) do assert(client:apply(delta, {crate})) end
    assert(late:load(server:save()))
    for _, other in ipairs {client, late, vxs.instance(server)} do equal(other:info().hash, server:info().hash) end
    equal(client:get(block), nil)
    equal(client:get(gate).role, "gate")
    equal(#client:ids(), 3)
    equal(vxs.query(late):zones(4, 0, 4)[1].data, -1)
end

do -- Paths and flights see edits.
    local instance = vxs.instance(world)
    local search, flier = vxs.search(graph, instance), vxs.flier(instance)
    local block = instance:add(BLOCK)
    equal(select(3, search:find(-5, 0, -5, 5, 0, -5)), "unreachable")
    equal(select(3, vxs.search(graph, instance, {flags = "partial"}):find(-5, 0, -5, 5, 0, -5)), false)
    support.raises("options go to 'set'", search.find, search, -5, 0, -5, 5, 0, -5, {flags = "partial"})
    search:set {flags = "partial"}
    equal(select(3, search:find(-5, 0, -5, 5, 0, -5)), false)
    assert(flier:find(-5, 0, -5, 5, 0, -5) > 2 and select(2, flier:point(2)) > 0)
    flier:set {bottom = 0, top = 3, agent = {height = 1}}
    equal(select(3, flier:find(-5, 0, -5, 5, 0, -5)), "unreachable")
    local link = instance:add {role = "link", link = {name = "ladder", from = {-2, 0, -5}, to = {3, 0, -5}}}
    search:set {costs = {{kind = "link", name = ("ladde" .. "r"):rep(1), factor = math.huge}}}
    collectgarbage()
    equal(search:reaches(-5, 0, -5, 5, 0, -5), nil)
    search:set {}
    equal(search:find(-5, 0, -5, 5, 0, -5), 4)
    instance:set_link("ladder", vxs.gate_shut)
    instance:remove(link)
    equal(search:leg(1), "walk")
    equal(select(2, search:leg(2)), "ladder")
    instance:switch(block, false)
    search:begin(-5, 0, -5, 5, 0, -5)
    equal(select(3, search:resume(1)), "in progress")
    equal(search:resume(1000), search:find(-5, 0, -5, 5, 0, -5))
end

do -- A planner answers as a search does, a little in each update, and sees edits between them.
    local instance = vxs.instance(world)
    local planner, search, plans = vxs.planner(graph, instance, 2), vxs.search(graph, instance), {}
    for z = -9, -1 do plans[z] = planner:add(-5, 0, z, 5, 0, z) end
    local cancelled = planner:add(-5, 0, -5, 5, 0, -5)
    equal(planner:update(2), 10)
    equal(select(3, planner:get(cancelled)), "in progress")
    support.raises("not so many", planner.point, planner, cancelled, 1)
    planner:remove(cancelled)
    planner:remove(cancelled)
    support.raises("not live", planner.get, planner, cancelled)
    equal(planner:update(100000), 0)
    for z, plan in pairs(plans) do
        local count, length = search:find(-5, 0, z, 5, 0, z)
        equal(planner:get(plan), count)
        equal(select(2, planner:get(plan)), length)
        for index = 1, count do equal(select(3, planner:point(plan, index)), select(3, search:point(index))) end
    end
    local shut, partial = planner:add(-5, 0, -5, 5, 0, -5), planner:add(-5, 0, -5, 5, 0, -5, {flags = "partial"})
    planner:update(2)
    instance:add(BLOCK)
    planner:update(100000)
    equal(select(3, planner:get(shut)), "unreachable")
    equal(select(3, planner:get(partial)), false)
    local link = instance:add {role = "link", link = {name = "ladder", from = {-2, 0, -5}, to = {3, 0, -5}}}
    local over = planner:add(-5, 0, -5, 5, 0, -5)
    planner:update(100000)
    instance:remove(link)
    equal(planner:leg(over, 1), "walk")
    equal(select(2, planner:leg(over, 2)), "ladder")
    planner:add(-5, 0, -5, 5, 0, -5)
    planner:update(2)
    instance:close()
    support.raises("the instance is closed", planner.update, planner, 100)
    local static = vxs.planner(graph)
    local plan = static:add(-5, 0, -5, 5, 0, -5)
    static:update(100000)
    equal(select(3, static:get(plan)), true)
    support.raises("1 to 256 lanes", vxs.planner, graph, nil, 0)
end

do -- A character's steps pass as claims, and a leap through the wall does not.
    local query = vxs.query(world)
    local character, tracker = vxs.character(query, profile, -5, 0, -5), vxs.tracker(query, profile, -5, 0, -5)
    local before = character:copy()
    for _ = 1, 30 do
        local x, y, z = character:step(5, 0, 0, vxs.button.jump)
        assert(tracker:claim(x, y, z, 1))
        before:step(5, 0, 0, vxs.button.jump)
    end
    equal(before:state(), character:state())
    equal(select(5, tracker:claim(9, 0, -5, 1)), "too_fast")
    character:place(5, 0, 5)
    character:push(0, 5, 0)
    character:step(0, 0, 0)
    equal(select(4, character:get()), "falling")
end

do -- Neighbours and crowds.
    local bodies = vxs.neighbours(world)
    for index = 1, 40 do bodies:add {at = {index / 10, 0, 8}, data = index} end
    equal(bodies:find(0, 0, 8, 9), 40)
    equal(select(2, bodies:found(40)), 40)
    equal(bodies:sweep(0.1, 1, 0, 0.1, 1, 9, 0.01), 3)
    local guard, body = bodies:add {at = {5, 0, -5}}, bodies:add {at = {-5, 0, -5}, data = 7}
    bodies:watch(guard, {radius = 3})
    equal(bodies:update(), 0)
    local crowd = vxs.crowd(vxs.instance(world), {kinds = {{profile = profile, graph = graph}}, neighbours = bodies})
    local actor, news = crowd:add(-5, 0, -5, {body = body, options = {factions = 2}}), 0
    crowd:send(actor, 5, 0, -6)
    for _ = 1, 150 do
        for index = 1, crowd:tick() do
            for _ = 1, news == 0 and 40 or 0 do crowd:add(-8, 0, 8, {flags = "ghost"}) end
            news = news | select(2, crowd:event(index))
        end
    end
    equal(news, vxs.news.planned | vxs.news.arrived)
    equal(select(4, crowd:get(actor)), "arrived")
    equal(bodies:update(), 1)
    equal(select(5, bodies:event(1)), 7)
    local character = vxs.character(vxs.query(world), profile, 8, 0, -6)
    bodies:move(guard, 8, 0, -6)
    for _ = 1, 20 do character:step(-5, 0, 0, 0, bodies, guard) end
    local x, _, z = character:get()
    assert(x > 5.4 or math.abs(z + 6) > 0.1)
end

do -- Building.
    local instance, bodies, heard = vxs.instance(world), vxs.neighbours(world), 0
    instance:set_catalog(vxs.load_catalog(world, support.make_catalog(world):save()))
    instance:listen(function() heard = heard + 1 end)
    bodies:add {at = {-5, 0, 5}}
    local builder = vxs.builder(instance, {owner = 9, bodies = bodies, rules = vxs.building_rule.support})
    local wall = builder:place("wall", {at = {5, 0, 5}}).piece
    equal(select(4, builder:place("wall", {at = {5, 0, 5}, yaw = 90})).with[1], wall.id)
    equal(select(2, builder:place("wall", {at = {-5, 0, 5}})), "body")
    equal(select(2, builder:place("wall", {at = {-5, 9, 5}})), "unsupported")
    builder:move(wall.id, {at = {5, 0, 7}})
    equal(builder:pick(5, 1, 0, 5, 1, 9).piece.owner, 9)
    equal(builder:break_(wall.id).changes[2].piece.type, "rubble")
    builder:undo()
    builder:redo()
    builder:remove(instance:ids()[1])
    equal(heard, 6)
end

do -- Volumes and planets.
    local volume, planet = vxs.volume(), vxs.planet(7)
    equal(#volume:mesh(), 0)
    volume:brush {from = {0, 0, 0}, to = {4, 4, 4}}
    equal(vxs.load_volume(volume:save()):bake({voxel = 0.5}):info().max[2], 2)
    local other = vxs.load_planet(planet:save())
    planet:edit_ground {from = {planet:locate(0, 0)}, radius = 3}
    assert(other:apply(planet:save_edits()))
    equal(other:info().hash, planet:info().hash)
end

do -- Hot calls make no garbage.
    local query, search, bodies = vxs.query(world), vxs.search(graph), vxs.neighbours(world)
    local character, body = vxs.character(query, profile, 5, 0, 5), bodies:add()
    support.makes_no_garbage(function()
        query:ray(-5, 1, -5, 5, 1, -5)
        query:move(-5, 0, -5, 5, 0, -5)
        search:point((search:find(-5, 0, -5, 5, 0, -5)))
        bodies:move(body, character:step(1, 0, 0))
        bodies:found(bodies:find(0, 0, 0, 50))
    end)
end
