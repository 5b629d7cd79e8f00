local vxs = require "voxspan"
local support = require "support"
local trials = require "trials"
local equal, raises = support.equal, support.raises

local meshes = {support.box(-100, -1, -4, 200, 1, 8), support.box(-90, 0, -4, 4, 2, 8)}
local whole = vxs.bake {meshes = meshes, region = 64}
local file = whole:save()
local head = file:sub(1, vxs.head_size(file:sub(1, 16)))
local WEST, EAST = {{at = {-88, 0, 0}, radius = 10}}, {{at = {88, 0, 0}, radius = 10}}

local function fetch(request)
    return file:sub(request.offset + 1, request.offset + request.size)
end

local function load(stream, foci)
    for _ = 1, 50 do
        local is_loaded, message = stream:update(foci)
        if is_loaded ~= false then return assert(is_loaded, message) and stream:world() end
        for _, request in ipairs(stream:requests()) do assert(stream:supply(request.region, fetch(request))) end
    end
    error("it never ends")
end

do -- It has what is near the foci, and its worlds outlive it.
    local stream = vxs.stream(head, {batch = 2})
    equal(stream:world():info().loaded_regions, 0)
    local west = load(stream, WEST)
    local info = stream:info()
    assert(info.missing == 0 and info.wanted == west:info().loaded_regions and info.wanted < whole:info().regions)
    local east = load(stream, EAST)
    assert(stream:info().held_bytes > 0)
    local query = vxs.query(west)
    equal(select(2, query:floor_below(-88, 5, 0)), 2)
    equal(select(3, query:floor_below(88, 5, 0)), "not loaded")
    equal(load(stream, {{radius = math.huge}}):save(), file)
    stream:close()
    query:use(east)
    equal(select(2, query:floor_below(88, 5, 0)), 0)
    equal(select(3, query:floor_below(-88, 5, 0)), "not loaded")
    assert(vxs.search(vxs.graph(east)):find(84, 0, 0, 92, 0, 0))
end

do -- An instance moves onto the next world with its objects.
    local stream = vxs.stream(head)
    local instance = vxs.instance(load(stream, EAST))
    local crate = instance:add {min = {87, 0, -1}, max = {89, 1, 1}}
    instance = vxs.instance(instance, load(stream, WEST))
    local query = vxs.query(instance)
    equal(select(2, query:floor_below(-88, 5, 0)), 2)
    query:use(vxs.instance(instance, load(stream, EAST)))
    equal(select(2, query:floor_below(88, 5, 0)), 1)
    equal(instance:ids()[1], crate)
    raises("another frame", vxs.instance, instance, support.bake_unreal_yard())
    raises("only an instance", vxs.instance, whole, whole)
end

do -- What is damaged or could not be fetched is asked for again.
    equal(select(3, vxs.head_size("no world, but long enough")), "corrupt")
    equal(select(3, vxs.stream(head:sub(1, -2))), "corrupt")
    equal(select(3, vxs.stream(head, {budget_bytes = 1})), "too large")
    local stream = vxs.stream(head)
    equal(stream:update(WEST), false)
    local requests = stream:requests()
    assert(#requests > 1 and requests[1].region.x < 0)
    equal(select(3, stream:supply(requests[1].region, fetch(requests[1]):reverse())), "corrupt")
    for index = 2, #requests do assert(stream:supply(requests[index].region, nil)) end
    equal(select(2, vxs.query(load(stream, WEST)):floor_below(-88, 5, 0)), 2)
    raises("'foci' must be a list", stream.update, stream, WEST[1])
    raises("there is no option", stream.supply, stream, requests[1], "")
    raises("'x' is out of range", stream.supply, stream, {x = 1 << 31}, "")
end

trials.run(function()
    local stream = vxs.stream(head)
    local world = load(stream, EAST)
    local instance = vxs.instance(world)
    stream:update(WEST)
    local request = stream:requests()[1]
    return {stream, world, instance}, {
        {vxs.stream, head, {batch = 1, margin = 1}},
        {stream.requests, stream},
        {stream.supply, stream, request.region, fetch(request)},
        {stream.update, stream, {{at = {-88, 0, 0}, radius = 10}}},
        {stream.world, stream},
        {stream.info, stream},
        {vxs.instance, instance, world},
    }
end)
