-- Single voxels, and digging an instance.
local vxs = require "voxspan"
local support = require "support"
local trials = require "trials"
local equal, raises = support.equal, support.raises

local PLACEMENT = {voxel = 0.5, origin = {-4, -2, -4}}

local function make_slab()
    local volume = vxs.volume()
    volume:brush {to = {16, 4, 16}, material = 3}
    return volume
end

do -- A voxel is set as a brush sets it, and a copy keeps the old one.
    local volume, brushed = make_slab(), make_slab()
    local before = volume:copy()
    equal(table.concat({volume:get(15, 3, 0)}, " "), "3 127")
    equal(table.concat({volume:get(16, 3, 0)}, " "), "0 -127")
    assert(volume:set(-1, 2, -3, 255) and volume:set(1, 3, 2, 0))
    brushed:brush {from = {-1, 2, -3}, to = {0, 3, -2}, material = 255}
    brushed:brush {from = {1, 3, 2}, to = {2, 4, 3}, op = "carve"}
    equal(volume:info().hash, brushed:info().hash)
    equal(volume:get(-1, 2, -3), 255)
    volume:set(0, 0, 0, 9, 20)
    equal(select(2, volume:get(0, 0, 0)), 20)
    support.makes_no_garbage(function() volume:set(1, 1, 1, volume:get(0, 0, 0)) end)
    equal(volume:get(1 << 30, 0, 0), 0)
    equal(select(3, volume:set(1 << 30, 0, 0, 1)), "too large")
    raises("out of range", volume.set, volume, (1 << 31) - 1, 0, 0, 1)
    raises("no integer representation", volume.get, volume, 0.5, 0, 0)
    raises("0 to 255", volume.set, volume, 0, 0, 0, 256)
    raises("-127 to 127", volume.set, volume, 0, 0, 0, 1, 128)
    volume:close()
    equal(before:info().hash, make_slab():info().hash)
end

do -- A dug instance has the floors and paths of a new bake, and a client must dig too.
    local volume = make_slab()
    local world, before, deltas = volume:bake(PLACEMENT), volume:copy(), {}
    local server, client = vxs.instance(world), vxs.instance(world)
    local query, search = vxs.query(server), vxs.search(vxs.graph(world), server)
    server:listen(function(delta) deltas[#deltas + 1] = delta end)
    assert(search:find(-3, 0, 0, 3, 0, 0))
    local path = search:path()
    volume:brush {from = {7, 1, 0}, to = {9, 4, 16}, op = "carve"}
    volume:set(2, 3, 2, 0)
    equal(server:dig(volume, before, PLACEMENT), true)
    equal(#deltas, 0)
    equal(select(2, query:floor_below(0, 1, 0)), -1.5)
    local baked = vxs.query(volume:bake(PLACEMENT))
    for x = -3.9, 4, 0.5 do
        for z = -3.9, 4, 0.5 do equal(select(2, query:floor_below(x, 1, z)), select(2, baked:floor_below(x, 1, z))) end
    end
    equal(select(3, search:check(path)), "unreachable")
    server:add {max = {1, 1, 1}}
    equal(select(3, client:apply(deltas[1])), "out of step")
    client:dig(vxs.load_volume(volume:save()), before, PLACEMENT)
    assert(client:apply(deltas[1]))
    equal(client:info().hash, server:info().hash)
    raises("volume expected, got world", server.dig, server, volume, world)
    raises("there is no option 'cell'", server.dig, server, volume, before, {cell = 1})
end

trials.run(function()
    local volume = make_slab()
    local before = volume:copy()
    local instance = vxs.instance(volume:bake(PLACEMENT))
    volume:set(2, 3, 2, 0)
    return {volume, before, instance}, {
        {instance.dig, instance, volume, before, {voxel = 0.5, origin = {-4, -2, -4}}},
        {volume.copy, volume},
        {volume.get, volume, 1, 2, 3},
        {volume.set, volume, 1, 2, 3, 4, 5},
    }
end)
