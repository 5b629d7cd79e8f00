-- Lua states on several threads share one world and its graph, which outlive the handles that published them.
local vxs = require "voxspan"
local support = require "support"
local thread = ...

local function play(world, graph, profile, prefab, catalog)
    local instance <close> = vxs.instance(world)
    local search <close> = vxs.search(graph, instance)
    instance:set_catalog(catalog)
    instance:add {prefab = prefab, at = {0, 0, 0}}
    assert(vxs.builder(instance):place("wall", {at = {5, 0, 8}}))
    local _, length = assert(search:find(-5, 0, -5, 5, 0, -5))
    assert(length > 20 and select(2, vxs.search(graph):find(-5, 0, -5, 5, 0, -5)) < 17)
    assert(vxs.character(vxs.query(instance), profile, 5, 0, 5):step(1, 0, 0) > 5)
end

local NAMES = {"world", "graph", "profile", "prefab", "catalog"}

if thread > 0 then
    for _ = 1, 20 do
        local shared = {}
        for index, name in ipairs(NAMES) do shared[index] = assert(vxs.acquire(name)) end
        play(table.unpack(shared))
        vxs.publish("graph", vxs.graph(shared[1])) -- While the others read the one before.
        collectgarbage()
    end
    return
end

local world = support.bake_yard()
local prefab = vxs.prefab {meshes = {support.box(0, 0, 0, 1, 3, 5)}}
for index, handle in ipairs {world, vxs.graph(world), vxs.profile(world), prefab, support.make_catalog(world)} do
    vxs.publish(NAMES[index], handle)
    handle:close()
end
assert(run_threads())
support.raises("world, graph, profile, prefab, catalog or blueprint expected", vxs.publish, "a", vxs.volume())
local last = vxs.acquire("world")
for _, name in ipairs(NAMES) do vxs.publish(name, nil) end
support.equal(vxs.acquire("world"), nil)
assert(last:info().spans > 0)
