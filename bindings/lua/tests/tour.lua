-- tests/digest/tour_test.c, call for call.
local vxs = require "voxspan"
local support = require "support"

local BLOCKS, ROUNDS = 40, 200
local STATUSES = {unreachable = 2, ["no floor"] = 3}
local REFUSALS = {none = 0, overlap = 1}
local state, hash, world = 1, 0, nil
local stops = {}

local function draw(low, width)
    state = state * 48271 % 2147483647
    return low + state % (64 * width) / 64
end

local function draw_point(y)
    local x = draw(-19, 38)
    return x, y, draw(-19, 38)
end

local function mix(value)
    hash = (hash ~ value) * 0x9E3779B97F4A7C15
    hash = hash ~ hash >> 32
end

local function mix_point(x, y, z)
    for _, value in ipairs {x, y, z} do mix((string.unpack("i8", string.pack("d", value)))) end
end

function stops.bake()
    local meshes = {support.box(-20, -1, -20, 40, 1, 40)}
    for _ = 1, BLOCKS do
        local x, _, z = draw_point(0)
        local shear = draw(-2, 4)
        meshes[#meshes + 1] = support.cube {3, 0, shear, x, 0, draw(0.25, 3), 0, 0, 0, 0, 2, z}
    end
    world = assert(vxs.bake {meshes = meshes})
    mix(world:info().hash)
end

function stops.queries()
    local query <close> = vxs.query(world)
    for _ = 1, ROUNDS do
        local ax, ay, az = draw_point(5)
        local bx, by, bz = draw_point(0.5)
        local x, y, z = assert(query:floor_below(ax, ay, az))
        mix_point(x, y, z)
        local distance, hx, hy, hz = query:ray(ax, ay, az, bx, by, bz)
        mix(distance and 1 or 0)
        mix_point(hx or 0, hy or 0, hz or 0)
        local arrived, mx, my, mz = query:move(x, y, z, bx, by, bz)
        mix(arrived and 1 or 0)
        mix_point(mx, my, mz)
    end
end

function stops.controller()
    local character = vxs.character(vxs.query(world), vxs.profile(world), 0, 5, 0)
    local wx, wy, wz
    for round = 0, ROUNDS - 1 do
        if round % 10 == 0 then wx, wy, wz = draw_point(0) end
        local x, y, z, events = character:step(wx, wy, wz, round % 25 == 0 and vxs.button.jump or 0)
        mix_point(x, y, z)
        mix(events)
    end
end

function stops.paths()
    local search <close> = vxs.search(vxs.graph(world))
    for _ = 1, ROUNDS do
        local x, y, z = draw_point(0)
        local count, _, status = search:find(x, y, z, draw_point(0))
        mix(count and 0 or STATUSES[status])
        for index = 1, count or 0 do mix_point(search:point(index)) end
    end
end

function stops.building()
    local instance <close> = vxs.instance(world)
    instance:set_catalog(vxs.catalog(world, {{name = "wall", meshes = {support.box(-2, 0, 0, 4, 3, 0.25)}}}))
    local builder <close> = vxs.builder(instance)
    for round = 0, BLOCKS - 1 do
        local outcome, refusal = builder:place("wall", {at = {draw_point(0)}, yaw = 15 * round})
        mix(REFUSALS[refusal or outcome.refusal])
        mix(instance:info().hash)
    end
end

function stops.meshes()
    local volume <close> = vxs.volume()
    for round = 0, 5 do
        local op = round % 3 == 2 and "carve" or "add"
        assert(volume:brush {shape = "ball", op = op, from = {draw_point(3)}, radius = 9, smooth = true})
    end
    mix(volume:info().hash)
    for _, style in ipairs {"cubes", "dual"} do
        for _, chunk in ipairs(volume:mesh {style = style}) do
            for _, index in ipairs(chunk.indices) do
                mix_point(table.unpack(chunk.positions, 3 * index + 1, 3 * index + 3))
            end
        end
    end
end

function stops.planets()
    local planet <close> = vxs.planet(7, 0)
    for round = 0, 9 do
        local x, y, z = planet:locate(7 * round, 30 * round)
        assert(planet:edit_ground {from = {planet:find_ground(x, y, z)}, radius = 3})
        mix_point(planet:find_ground(x, y, z))
    end
    mix(planet:info().hash)
end

local folder = package.searchpath("support", package.path):match("^(.*)/")
local pins <close> = assert(io.open(folder .. "/../../../tests/digest/tour.inc"))
for stop, pinned in pins:read("a"):gmatch('"(%w+) (%x+)"') do
    hash = 0
    stops[stop]()
    stops[stop] = nil
    support.equal(("%s %016x"):format(stop, hash), stop .. " " .. pinned)
end
support.equal(next(stops), nil)
