-- A server's room: monsters cross the town, and a client's copy follows the room's edits.
-- Usage: lua5.4 room.lua town.vxs
local vxs = require "voxspan"

-- Once, in any one Lua state of the process.
do
    local file <close> = assert(io.open(assert(arg[1], "usage: room.lua town.vxs"), "rb"))
    local world <close> = assert(vxs.load_world(file:read("a")))
    local profile <close> = vxs.profile(world, {radius = 0.3}, {speed = 4})
    local graph <close> = vxs.graph(world, profile)
    vxs.publish("town", world)
    vxs.publish("town/monster", profile)
    vxs.publish("town/monster/graph", graph)
end

-- In each room's state, on any thread.
local world <close> = assert(vxs.acquire("town"))
local room <close> = vxs.instance(world)
local client <close> = vxs.instance(world)
room:listen(function(delta) assert(client:apply(delta)) end)
room:add {min = {30, 0, 3}, max = {31, 2, 5}, material = {name = "crate"}}

local marks = {}
for _, mark in ipairs(world:landmarks()) do marks[mark.name] = mark.at end
local monster = {profile = vxs.acquire("town/monster"), graph = vxs.acquire("town/monster/graph")}
local crowd <close> = vxs.crowd(room, {kinds = {monster}})
local x, y, z = table.unpack(marks["east gate"])
for row = -1, 1 do crowd:send(crowd:add(x, y, z + row), table.unpack(marks.market)) end

local arrived = 0
for tick = 1, 1200 do
    for index = 1, crowd:tick() do
        local _, news = crowd:event(index)
        if news & vxs.news.arrived ~= 0 then arrived = arrived + 1 end
    end
    if arrived >= 3 then
        print(("3 monsters are at the market after %d s"):format(tick // 20))
        break
    end
end
print(client:info().hash == room:info().hash and "the client is in step" or "the client has drifted")
