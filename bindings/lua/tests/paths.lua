-- Random points, nearest goals, kept paths and flow fields.
local vxs = require "voxspan"
local support = require "support"
local trials = require "trials"
local equal, near, raises = support.equal, support.near, support.raises

local world = support.bake_yard()
local graph = vxs.graph(world)
local BLOCK = {min = {0, 0, 0}, max = {1, 3, 10}} -- The other half of the wall.
local GOALS = {{2, 0, -8}, {50, 0, 50}, {-5, 0, 3}} -- Close by but behind the wall, off the floor, and the cheapest.

local function add_link(instance, name, from, to)
    return instance:add {role = "link", link = {name = name, from = from, to = to}}
end

do -- Random points lie in the circle, on floor that can be reached, and follow from the seed.
    local instance = vxs.instance(world)
    local search, judge = vxs.search(graph, instance), vxs.search(graph, instance)
    local function draw(seed)
        local texts, beyond = {}, 0
        equal(search:draw_points(-2, 0, 2, 6, 100, seed), 100)
        for index = 1, 100 do
            local x, y, z = search:point(index)
            assert(y == 0 and (x + 2) ^ 2 + (z - 2) ^ 2 <= 36 and judge:reaches(-2, 0, 2, x, y, z))
            texts[index], beyond = x .. " " .. z, beyond + (x > 0 and 1 or 0)
        end
        return table.concat(texts, " "), beyond
    end
    assert(select(2, draw(1)) > 10)
    equal(draw(1), draw(1))
    assert(draw(1) ~= draw(2))
    raises("not so many", search.point, search, 101)
    raises("not so many", search.leg, search, 1)
    equal(search:path(), nil)
    instance:add {role = "gate", min = BLOCK.min, max = BLOCK.max, open_to = 2}
    equal(select(2, draw(1)), 0)
    search:set {factions = 2}
    judge:set {factions = 2}
    assert(select(2, draw(1)) > 10)
    equal(search:draw_points(-2, 0, 2, 6, 0), 0)
    equal(select(3, search:draw_points(50, 0, 50, 6, 1)), "no floor")
    raises("not so many", search.point, search, 1)
    raises("at most 65,536", search.draw_points, search, -2, 0, 2, 6, 65537)
end

do -- The nearest goal is that with the shortest path.
    local search, planner = vxs.search(graph), vxs.planner(graph)
    local _, length = search:find(-2, 0, -8, -5, 0, 3)
    assert(length < select(2, search:find(-2, 0, -8, 2, 0, -8)))
    local count, found, is_complete, goal = search:find_nearest(-2, 0, -8, GOALS)
    assert(is_complete and goal == 3 and found == length and search:point(count) == -5)
    equal(select(3, search:find_nearest(-2, 0, -8, {GOALS[2]})), "no floor")
    local plan = planner:add_nearest(-2, 0, -8, GOALS)
    local ranged = planner:add_nearest(-2, 0, -8, GOALS, {range = 3.9})
    equal(select(3, planner:goal(plan)), "in progress")
    equal(planner:path(plan), nil)
    planner:update(100000)
    equal(planner:goal(plan), 3)
    equal(select(2, planner:get(plan)), length)
    equal(planner:goal(ranged), 1)
    planner:remove(plan)
    raises("not live", planner.goal, planner, plan)
    raises("not live", planner.path, planner, plan)
    raises("goals", search.find_nearest, search, -2, 0, -8, {})
    raises("'goals' must be a table", search.find_nearest, search, -2, 0, -8, {1, 0, 1})
    raises("options go to 'set'", search.find_nearest, search, -2, 0, -8, GOALS, {})
end

do -- A kept path outlasts what found it, and the names of its links.
    local instance = vxs.instance(world)
    instance:add(BLOCK)
    instance:add {min = {5, 0, -10}, max = {6, 3, 10}}
    local links = {add_link(instance, "ladder", {-2, 0, -5}, {2, 0, -5})}
    links[2] = add_link(instance, "rope", {4, 0, 0}, {7, 0, 0})
    local search, planner = vxs.search(graph, instance), vxs.planner(graph, instance)
    local plan = planner:add(-5, 0, -5, 9, 0, 0)
    planner:update(100000)
    local count, length = search:find(-5, 0, -5, 9, 0, 0)
    local expected = {}
    for index = 1, count do expected[index] = table.concat({search:point(index)}, " ") end
    for _, link in ipairs(links) do instance:remove(link) end
    local paths = {search:path(), planner:path(plan)}
    search:close()
    planner:close()
    instance:close()
    equal(#paths, 2)
    for _, path in ipairs(paths) do
        equal(path:get(), count)
        equal(select(2, path:get()), length)
        for index = 1, count do equal(table.concat({path:point(index)}, " "), expected[index]) end
        equal(path:leg(1), "walk")
        equal(select(2, path:leg(2)), "ladder")
        equal(select(2, path:leg(4)), "rope")
        raises("not so many", path.leg, path, count)
        raises("not so many", path.point, path, count + 1)
    end
end

do -- A check sees what blocks the part that is left.
    local instance = vxs.instance(world)
    local search = vxs.search(graph, instance)
    search:find(-5, 0, -5, 5, 0, -5)
    local path = search:path()
    instance:add {min = {8, 0, 8}, max = {9, 3, 9}}
    equal(search:check(path), true)
    equal(search:path(), nil)
    local block = instance:add {min = {-10, 0, -4}, max = {0, 3, -3}}
    equal(select(3, search:check(path)), "unreachable")
    instance:switch(block, false)
    local character = vxs.character(vxs.query(instance), vxs.profile(world), -5, 0, -5)
    repeat until character:step(character:steer(path)) > 2
    instance:switch(block, true)
    equal(search:check(path), true)
    instance:add {min = {1, 0, -4}, max = {10, 3, -3}}
    equal(select(3, search:check(path)), "unreachable")
    local elsewhere = vxs.graph(vxs.bake {meshes = {support.box(20, -1, 20, 5, 1, 5)}})
    equal(select(3, vxs.search(elsewhere):check(path)), "unreachable")
    local unreal = vxs.search(vxs.graph(support.bake_unreal_yard()))
    raises("another frame", unreal.check, unreal, path)
end

do -- A flow gives paths about as short as a search's, until an edit.
    local instance = vxs.instance(world)
    local search, flow = vxs.search(graph, instance), vxs.flow(graph)
    equal(select(3, flow:follow(search, -5, 0, -5)), "unreachable")
    assert(flow:spread(search, 5, 0, -5, 30))
    for z = -9, 9, 3 do
        local _, shortest = search:find(-5, 0, z, 5, 0, -5)
        local count, length, is_complete = flow:follow(search, -5, 0, z)
        assert(is_complete and search:point(1) == -5 and search:point(count) == 5)
        near(length, shortest, shortest / 20)
        assert(search:check(search:path()))
    end
    equal(select(3, flow:follow(search, -5, 0, -5, 1)), false)
    equal(select(3, flow:spread(search, 50, 0, 50, 30)), "no floor")
    raises("not so many", search.point, search, 1)
    flow:spread(search, 5, 0, -5, 30)
    instance:add {role = "gate", min = BLOCK.min, max = BLOCK.max, open_to = 2}
    equal(select(3, flow:follow(search, -5, 0, -5)), "out of step")
    flow:spread(search, 5, 0, -5, 30)
    equal(select(3, flow:follow(search, -5, 0, -5)), "unreachable")
    search:set {factions = 2}
    flow:spread(search, 5, 0, -5, 30)
    equal(select(3, flow:follow(search, -5, 0, -5)), true)
    local other = vxs.search(vxs.graph(world))
    raises("the flow's graph", flow.follow, flow, other, -5, 0, -5)
    raises("another graph", flow.spread, flow, other, 5, 0, -5, 30)
    raises("options go to", flow.spread, flow, search, 5, 0, -5, 30, {})
    local path = search:path()
    support.makes_no_garbage(function()
        flow:spread(search, 5, 0, -5, 30)
        search:point((flow:follow(search, -5, 0, -5, 2)))
        search:point(search:draw_points(-2, 0, 2, 6, 3))
        search:check(path)
        path:point(path:next())
    end)
end

trials.run(function()
    local own = vxs.graph(world)
    local instance = vxs.instance(world)
    instance:add(BLOCK)
    add_link(instance, "ladder", {-2, 0, -5}, {3, 0, -5})
    local search, planner, flow = vxs.search(own, instance), vxs.planner(own, instance), vxs.flow(own)
    local plan = planner:add(-5, 0, -5, 5, 0, -5)
    planner:update(100000)
    local path = planner:path(plan)
    search:find(-5, 0, -5, 5, 0, -5)
    return {own, instance, search, planner, flow, path}, {
        {search.path, search},
        {search.draw_points, search, -2, 0, 2, 3, 5, 1},
        {search.point, search, 1},
        {search.find_nearest, search, -5, 0, -5, {{5, 0, -5}, {6, 0, -5}}},
        {search.check, search, path},
        {planner.add_nearest, planner, -5, 0, -5, {{5, 0, -5}}, {factions = 1}},
        {planner.goal, planner, plan},
        {planner.path, planner, plan},
        {path.get, path},
        {path.point, path, 1},
        {path.leg, path, 2},
        {path.next, path},
        {vxs.flow, own},
        {flow.spread, flow, search, 5, 0, -5, 12},
        {flow.follow, flow, search, -5, 0, -5, 0},
    }
end)
