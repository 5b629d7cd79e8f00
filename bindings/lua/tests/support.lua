local vxs = require "voxspan"
local support = {}

local CUBE = {0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0, 0, 1, 0, 0, 1, 1, 1, 1, 1, 1, 1, 0}
local FACES = {
    0, 2, 1, 0, 3, 2, 4, 5, 6, 4, 6, 7, 0, 1, 5, 0, 5, 4, 1, 2, 6, 1, 6, 5, 2, 3, 7, 2, 7, 6, 3, 0, 4, 3, 4, 7,
}

function support.cube(transform)
    return {positions = CUBE, indices = FACES, transform = transform}
end

function support.box(x, y, z, width, height, depth)
    return support.cube {width, 0, 0, x, 0, height, 0, y, 0, 0, depth, z}
end

-- A floor at 0, with a wall across half of it at x = 0.
function support.bake_yard()
    return assert(vxs.bake {meshes = {support.box(-10, -1, -10, 20, 1, 20), support.box(0, 0, -10, 1, 3, 10)}})
end

function support.make_catalog(world)
    return assert(vxs.catalog(world, {
        {name = "wall", meshes = {support.box(-2, 0, 0, 4, 3, 0.25)}, broken = "rubble"},
        {name = "rubble", meshes = {support.box(-1, 0, 0, 2, 0.2, 0.25)}},
    }))
end

function support.equal(got, expected)
    if got ~= expected then error(("got %s, and not %s"):format(got, expected), 2) end
end

function support.near(got, expected, within)
    if math.abs(got - expected) > within then error(("got %s, and not about %s"):format(got, expected), 2) end
end

-- The same yard in Unreal's frame: in centimetres, with z up.
function support.bake_unreal_yard()
    local meshes = {support.box(-1000, -1000, -100, 2000, 2000, 100), support.box(0, -1000, 0, 100, 1000, 300)}
    return assert(vxs.bake {meshes = meshes, frame = "unreal"})
end

-- Once it is warm, `tick` makes no garbage.
function support.makes_no_garbage(tick)
    collectgarbage("stop")
    tick()
    local before = collectgarbage("count")
    for _ = 1, 50 do tick() end
    local after = collectgarbage("count")
    collectgarbage("restart")
    support.equal(after, before)
end

function support.raises(words, ...)
    local ok, message = pcall(...)
    if ok or not message:find(words, 1, true) then error(("got %s, and not '%s'"):format(message, words), 2) end
end

return support
