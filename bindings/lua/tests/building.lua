-- Blueprints, aims, and ways to keep open.
local vxs = require "voxspan"
local support = require "support"
local trials = require "trials"
local equal, near, raises = support.equal, support.near, support.raises

local world = support.bake_yard()
local graph, catalog = vxs.graph(world), support.make_catalog(world)
local PARTS = {{type = "wall"}, {type = "wall", at = {3, 0, 2}, yaw = 90}}

local function make_site()
    local instance = vxs.instance(world)
    instance:set_catalog(catalog)
    return instance
end

do -- A blueprint builds what its parts do one by one, in one step or not at all.
    local whole, single, heard = make_site(), make_site(), 0
    local builder, other = vxs.builder(whole), vxs.builder(single)
    whole:listen(function() heard = heard + 1 end)
    vxs.publish("corner", vxs.load_blueprint(vxs.blueprint(PARTS):save()))
    local blueprint = vxs.acquire("corner")
    vxs.publish("corner", nil)
    equal(#builder:place_blueprint(blueprint, {at = {5, 0, 5}}).changes, 2)
    other:place("wall", {at = {5, 0, 5}})
    other:place("wall", {at = {8, 0, 7}, yaw = 90})
    equal(whole:info().hash, single:info().hash)
    equal(select(2, builder:place_blueprint(blueprint, {at = {5, 0, 6}})), "overlap")
    assert(heard == 1 and #whole:ids() == 2)
    local captured = vxs.capture_blueprint(single, single:ids(), 5, 0, 5)
    equal(captured:save(), blueprint:save())
    local parts = captured:parts()
    assert(#parts == 2 and parts[2].type == "wall" and parts[2].at[1] == 3 and parts[2].yaw == 90)
    builder:undo()
    equal(#whole:ids(), 0)
    equal(select(3, vxs.load_blueprint(blueprint:save():sub(1, -2))), "corrupt")
    raises("not that of a live piece", vxs.capture_blueprint, whole, single:ids(), 0, 0, 0)
    raises("'parts' must be a list", vxs.blueprint, PARTS[1])
    raises("needs a type", vxs.blueprint, {{yaw = 1}})
    raises("roof", builder.place_blueprint, builder, vxs.blueprint {{type = "roof"}})
end

do -- An aim changes nothing, and its placing decides as it did.
    local instance = make_site()
    local builder = vxs.builder(instance)
    local aim = {type = "wall", from = {5, 4, 1}, to = {5, -4, 9}}
    local outcome, placing = builder:aim(aim)
    equal(#instance:ids(), 0)
    near(outcome.piece.at[3], 5, 0.5)
    local piece = builder:place("wall", placing).piece
    equal(table.concat(piece.at, " "), table.concat(outcome.piece.at, " "))
    outcome, placing = builder:aim {moving = piece.id, from = {5, 2, 4}, to = {5, -2, 10}, flags = "force"}
    equal(outcome.piece.id, piece.id)
    equal(placing.flags, vxs.build_flag.force)
    near(builder:move(piece.id, placing).piece.at[3], 7, 0.5)
    local none, refusal, status, refused, tried = builder:aim {type = "wall", from = {5, 4, 1}, to = {5, 9, 1}}
    assert(none == nil and refusal == "no_surface" and status == "refused" and refused.piece.type == "wall")
    equal(tried.at[2], 9)
    builder:remove(piece.id)
    raises("not live", builder.aim, builder, {moving = piece.id, from = aim.from, to = aim.to})
end

do -- The last gap stays open, and the search goes on reading what it did.
    local instance, shut = make_site(), make_site()
    instance:add {min = {0, 0, 3}, max = {1, 3, 10}}
    shut:add {min = {0, 0, 0}, max = {1, 3, 10}}
    local search = vxs.search(graph, shut)
    local builder = vxs.builder(instance, {search = search, keep_open = {{from = {-5, 0, -5}, to = {5, 0, -5}}}})
    collectgarbage()
    local across = {at = {-0.25, 0, 1.5}, yaw = 90}
    assert(search:find(-5, 0, -5, -5, 0, 5))
    equal(select(2, builder:place("wall", across)), "seals")
    raises("not so many", search.point, search, 1)
    assert(builder:place("wall", {at = {5, 0, 8}}))
    equal(select(3, search:reaches(-5, 0, -5, 5, 0, -5)), "unreachable")
    assert(vxs.builder(instance):place("wall", across))
    equal(select(3, vxs.search(graph, instance):reaches(-5, 0, -5, 5, 0, -5)), "unreachable")
    search:close()
    raises("the search is closed", builder.undo, builder)
    local way = {from = {0, 0, 0}, to = {1, 0, 1}}
    raises("takes their ends and a search", vxs.builder, instance, {keep_open = {way}})
    raises("'keep_open' must be a list", vxs.builder, instance, {keep_open = way})
    raises("world", vxs.builder, instance, {search = vxs.search(vxs.graph(support.bake_unreal_yard()))})
end

trials.run(function()
    local instance, read, blueprint = make_site(), make_site(), vxs.blueprint(PARTS)
    local search = vxs.search(graph, read)
    local options = {search = search, keep_open = {{from = {-5, 0, -5}, to = {5, 0, -5}}}}
    local builder = vxs.builder(instance, options)
    local id = builder:place("wall", {at = {-5, 0, 8}}).piece.id
    instance:listen(function() end)
    return {instance, read, blueprint, search, builder}, {
        {vxs.blueprint, {{type = "wall", at = {1, 0, 1}, yaw = 90}}},
        {vxs.capture_blueprint, instance, {id}, 0, 0, 0},
        {vxs.load_blueprint, blueprint:save()},
        {blueprint.save, blueprint},
        {blueprint.parts, blueprint},
        {vxs.builder, instance, options},
        {builder.place_blueprint, builder, blueprint, {at = {5, 0, 5}}},
        {builder.aim, builder, {type = "wall", moving = id, from = {-5, 4, 1}, to = {-5, -4, 9}, snap = 1}},
        {search.find, search, -5, 0, -5, 5, 0, -5},
    }
end)
