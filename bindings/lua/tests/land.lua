-- A planet's land, travellers and fauna.
local vxs = require "voxspan"
local support = require "support"
local trials = require "trials"
local equal, near, raises = support.equal, support.near, support.raises

local function length(x, y, z)
    return math.sqrt(x * x + y * y + z * z)
end

local function scaled(point, metres)
    local share = 1 + metres / length(table.unpack(point))
    return point[1] * share, point[2] * share, point[3] * share
end

local function distance(point, x, y, z)
    return length(point[1] - x, point[2] - y, point[3] - z)
end

local planet = vxs.planet(7)
local land = vxs.land(planet, {cell = 1})
local profile = vxs.profile(land:grid())
local spot = {planet:find_ground(planet:locate(20, 0))}

local function cast_down()
    local x, y, z = scaled(spot, 3)
    return land:ray(x, y, z, scaled(spot, -20))
end

do -- A traveller waits for its ground, and then stands and walks on the planet's.
    equal(land:grid():info().cell, 1)
    local traveller = vxs.traveller(land, profile, scaled(spot, 2))
    equal(select(3, traveller:step(0, 0, 0)), "not loaded")
    equal(select(3, cast_down()), "not loaded")
    equal(land:update(1), false)
    equal(land:info().patches, 0)
    equal(land:update(100000), true)
    assert(land:info().patches > 0)
    near(cast_down(), 3, 1)
    local events = 0
    for _ = 1, 20 do events = events | select(4, traveller:step(0, 0, 0)) end
    equal(events, vxs.event.landed)
    equal(select(4, traveller:get()), "walking")
    near(distance(spot, traveller:get()), 0, 1)
    local start = {traveller:get()}
    traveller:use(vxs.profile(land:grid(), nil, {speed = 1}))
    for _ = 1, 20 do traveller:step(9, 0, 0) end
    near(traveller:get() - start[1], 1, 0.05)
    assert(traveller:place(table.unpack(start, 1, 3)))
    near(distance(start, traveller:get()), 0, 0.01)
    support.makes_no_garbage(function() assert(traveller:step(0, 0, 0) and cast_down()) end)
    raises("grid", vxs.traveller, land, vxs.profile(support.bake_yard()), table.unpack(spot))
    raises("at least one task", land.update, land, 0)
end

do -- Wanted ground follows the planet's edits.
    local before = cast_down()
    planet:edit_ground {from = spot, radius = 4}
    assert(land:want {at = spot})
    land:update(100000)
    near(cast_down(), before + 4, 1)
end

do -- Creatures appear on the ground near a player, and do as they are told.
    local fauna, count = vxs.fauna(land, {appear = 40}), 0
    equal(fauna:tick {}, 0)
    for _ = 1, 100 do
        count = fauna:tick {spot}
        land:update(100000)
        if count > 0 then break end
    end
    local id, _, x, y, z, fx, fy, fz = fauna:creature(count)
    assert(distance(spot, x, y, z) < 60)
    near(distance({x, y, z}, planet:find_ground(x, y, z)), 0, 1.5)
    near(length(fx, fy, fz), 1, 0.001)
    local function locate()
        for index = 1, fauna:tick {spot} do
            if fauna:creature(index) == id then return select(3, fauna:creature(index)) end
        end
    end
    local goal = {planet:find_ground(x + 8, y, z)}
    assert(fauna:send(id, table.unpack(goal)))
    local least = math.huge
    for _ = 1, 300 do
        least = math.min(least, distance(goal, locate()))
        land:update(100000)
        if least < 2 then break end
    end
    assert(least < 2, least)
    assert(fauna:remove(id))
    equal(locate(), nil)
    raises("creature", fauna.remove, fauna, id)
    raises("not so many", fauna.creature, fauna, 1000)
    raises("number expected", fauna.send, fauna, "wolf", 0, 0, 0)
    raises("fauna expected, got land", fauna.remove, land, id)
    for _, name in ipairs {"planet", "land", "fauna"} do -- Each is closed before what C needs it to outlive.
        ({planet = planet, land = land, fauna = fauna})[name]:close()
        for _, call in ipairs {"tick", "creature", "send", "remove"} do
            raises("the " .. name .. " is closed", fauna[call], fauna, id)
        end
    end
end

-- In the sky, where no patch is needed.
trials.run(function()
    local own = vxs.planet(7)
    local ground = vxs.land(own, {cell = 1})
    local grid = ground:grid()
    local kind, fauna, x, y, z = vxs.profile(grid), vxs.fauna(ground), scaled(spot, 1000)
    local traveller = vxs.traveller(ground, kind, x, y, z)
    return {own, ground, grid, kind, fauna, traveller}, {
        {ground.update, ground, 1},
        {vxs.land, own, {cell = 1, agent = {radius = 1}, abilities = {speed = 1}}},
        {vxs.fauna, ground, {most = 1}},
        {vxs.traveller, ground, kind, x, y, z},
        {ground.grid, ground},
        {ground.want, ground, {at = {x, y, z}, radius = 1}},
        {ground.ray, ground, x, y, z, x + 1, y, z, 0},
        {ground.info, ground},
        {traveller.use, traveller, kind},
        {traveller.place, traveller, x, y, z},
        {traveller.step, traveller, 1, 0, 0, 0},
        {traveller.get, traveller},
        {fauna.tick, fauna, {{x, y, z}}},
    }
end)
