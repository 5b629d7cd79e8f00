-- Zone crossings, steering, characters from bytes, and the pushes and paths of actors.
local vxs = require "voxspan"
local support = require "support"
local trials = require "trials"
local equal, near, raises = support.equal, support.near, support.raises

local world, unreal = support.bake_yard(), support.bake_unreal_yard()
local graph, profile = vxs.graph(world), vxs.profile(world)
local STATE = "i8i8i8i4i4i4i4i4I2BB" -- vxs_character

local function add_zone(instance, name, x, width)
    local zone = {name = name, data = 7, text = "of " .. name}
    return instance:add {role = "zone", min = {x, 0, 4}, max = {x + width, 2, 6}, zone = zone}
end

local function list_crossings(query, into)
    for index = 1, query:crossings() do
        local crossing = query:crossing(index)
        into[#into + 1] = (crossing.entered and "+" or "-") .. crossing.zone.name
    end
    return table.concat(into, " ")
end

do -- Moves and steps log the zones on their way, which an edit does not take from the log.
    local instance = vxs.instance(world)
    local query, zones = vxs.query(instance), {add_zone(instance, "lawn", -4, 2), add_zone(instance, "pond", 2, 6)}
    raises("call 'log_crossings' first", query.crossings, query)
    query:log_crossings(true)
    local character, stepped = vxs.character(query, profile, -6, 0, 5), {}
    while character:step(5, 0, 0) < 5 do list_crossings(query, stepped) end
    equal(table.concat(stepped, " "), "+lawn -lawn +pond")
    support.makes_no_garbage(function() assert(query:move(-6, 0, 5, 5, 0, 5) and query:crossings() == 3) end)
    for _, zone in ipairs(zones) do instance:remove(zone) end
    equal(list_crossings(query, {}), "+lawn -lawn +pond")
    local last = query:crossing(3)
    assert(last.zone.text == "of pond" and last.zone.data == 7)
    near(last.point[1], 2, 0.5)
    equal(query:move(50, 0, 50, 5, 0, 5), nil)
    equal(query:crossings(), 0)
    raises("not so many", query.crossing, query, 1)
    query:log_crossings(false)
    raises("call 'log_crossings' first", query.crossings, query)
end

do -- However many there are, a step is made once.
    local instance, bodies = vxs.instance(world), vxs.neighbours(world)
    for index = 1, 40 do add_zone(instance, "z" .. index, 0, 1) end
    local query, body = vxs.query(instance), bodies:add {at = {-2, 0, 5}}
    local logged = vxs.character(query, profile, -2, 0, 5)
    local plain = vxs.character(vxs.query(instance), profile, -2, 0, 5)
    query:log_crossings(true)
    logged:push(80, 0, 0, 1)
    plain:push(80, 0, 0, 1)
    local x = logged:step(0, 0, 0, 0, bodies, body)
    plain:step(0, 0, 0)
    equal(query:crossings(), 80)
    equal(logged:state(), plain:state())
    equal(select(4, bodies:found(bodies:find(0, 0, 5, 20))), x)
end

-- Returns the number of links.
local function walk(character, path)
    local links = 0
    for _ = 1, 200 do
        local x, y, z, buttons = character:steer(path)
        if not path:next() then return links end
        if x then
            character:step(x, y, z, buttons)
        else
            equal(z, "at a link")
            character:place(path:point(path:next()))
            links = links + 1
        end
    end
    error("it has not arrived")
end

do -- Steering ends on the goal, in any frame, and leaves links to the game.
    local instance = vxs.instance(world)
    local search, character = vxs.search(graph, instance), vxs.character(vxs.query(instance), profile, -5, 0, -5)
    search:find(-5, 0, -5, 5, 0, -6)
    local path = search:path()
    equal(path:next(), 1)
    equal(walk(character, path), 0)
    equal(table.concat({character:get()}, " "), "5.0 0.0 -6.0 walking")
    equal(character:steer(path), 0)
    assert(search:check(path))
    instance:add {role = "link", link = {name = "ladder", from = {3, 0, -5}, to = {-2, 0, -5}}}
    search:find(5, 0, -6, -5, 0, -5)
    equal(walk(character, search:path()), 1)
    equal(character:get(), -5)

    local other = vxs.character(vxs.query(unreal), vxs.profile(unreal), -500, -500, 0)
    raises("another frame", other.steer, other, path)
    search = vxs.search(vxs.graph(unreal))
    search:find(-500, -500, 0, 500, -600, 0)
    path = search:path()
    walk(other, path)
    equal(table.concat({other:get()}, " "), "500.0 -600.0 0.0 walking")
    support.makes_no_garbage(function() other:step(other:steer(path)) end)
end

do -- A character goes on from its bytes as it would have, and bytes that no character has are refused.
    local query = vxs.query(world)
    local character = vxs.character(query, profile, 5, 0, 5)
    character:push(-3, 6, 1)
    character:step(1, 0, 0)
    local bytes = character:state()
    local loaded = vxs.load_character(query, profile, bytes)
    for _ = 1, 20 do
        equal(loaded:step(1, 0, 0), character:step(1, 0, 0))
        equal(loaded:state(), character:state())
    end
    local function load(spoilt) return select(3, vxs.load_character(query, profile, spoilt)) end
    equal(load(bytes:sub(2)), "corrupt")
    equal(load(bytes .. "\0"), "corrupt")
    local wrong = {math.maxinteger, math.mininteger, 1 << 50, -1 << 31, 1 << 26, 1 << 30, 1 << 26, -1 << 26, nil, 5, 8}
    for field, value in pairs(wrong) do
        local fields = {STATE:unpack(bytes)}
        fields[field] = value
        equal(load(STATE:pack(table.unpack(fields))), "corrupt")
    end
    local taken = 0
    for bit = 0, 8 * #bytes - 1 do
        local place = bit // 8 + 1
        local byte = string.char(bytes:byte(place) ~ 1 << bit % 8)
        local made = vxs.load_character(query, profile, bytes:sub(1, place - 1) .. byte .. bytes:sub(place + 1))
        taken = taken + (made and made:step(1, 0, 0) and 1 or 0)
    end
    assert(taken > 100 and taken < 8 * #bytes)
    raises("another cell size", vxs.load_character, query, vxs.profile(unreal), bytes)
end

for _, ground in ipairs {world, unreal} do -- A pushed actor flies as a pushed character does.
    local kind, metre = vxs.profile(ground), ground == unreal and 100 or 1
    local at = metre == 1 and {5, 0, 5} or {500, 500, 0}
    for _, push in ipairs {{-3.3, 4.1, 1.7}, {2.5, 0, -1, 4}, {0 / 0, 1, 1e300, 1}} do
        local own = vxs.profile(ground)
        local crowd = vxs.crowd(ground, {kinds = {{profile = own}}})
        own:close() -- A crowd outlasts its profiles.
        local actor = crowd:add(table.unpack(at))
        local character = vxs.character(vxs.query(ground), kind, table.unpack(at))
        assert(crowd:push(actor, push[1] * metre, push[2] * metre, push[3] * metre, push[4]))
        character:push(push[1] * metre, push[2] * metre, push[3] * metre, push[4])
        crowd:tick()
        character:step(0, 0, 0, vxs.button.careful)
        equal(table.concat({crowd:get(actor)}, " ", 1, 3), table.concat({character:get()}, " ", 1, 3))
        local x, y, z = crowd:get(actor)
        assert(x ~= at[1] or y ~= at[2] or z ~= at[3])
    end
end

do -- An actor's path is what is left of a search's.
    local crowd, search = vxs.crowd(world, {kinds = {{profile = profile, graph = graph}}}), vxs.search(graph)
    local actor = crowd:add(-5, 0, -5)
    equal(crowd:path(actor), nil)
    crowd:send(actor, 5, 0, -5)
    crowd:tick()
    local path, count, length = crowd:path(actor), search:find(-5, 0, -5, 5, 0, -5)
    equal(path:get(), count)
    near(select(2, path:get()), length, 0.3)
    repeat crowd:tick() until crowd:get(actor) > 2
    local rest = crowd:path(actor)
    equal(rest:get(), 2)
    equal(rest:point(2), 5)
    crowd:remove(actor)
    raises("was removed", crowd.path, crowd, actor)
    raises("was removed", crowd.push, crowd, actor, 1, 0, 0)
    crowd:close()
    for index = 1, count do equal(path:point(index), search:point(index)) end
end

trials.run(function()
    local instance, own = vxs.instance(world), vxs.profile(world)
    add_zone(instance, "lawn", -4, 2)
    local query, crowd = vxs.query(instance), vxs.crowd(instance, {kinds = {{profile = own, graph = graph}}})
    local character, actor = vxs.character(query, own, -5, 0, -5), crowd:add(-5, 0, -5)
    crowd:send(actor, 5, 0, -5)
    crowd:tick()
    local path = crowd:path(actor)
    query:log_crossings(true)
    query:move(-6, 0, 5, 5, 0, 5)
    return {instance, own, query, crowd, character, path}, {
        {query.log_crossings, query, true},
        {query.move, query, -6, 0, 5, 5, 0, 5},
        {query.crossings, query},
        {query.crossing, query, 2},
        {character.steer, character, path},
        {character.step, character, 1, 0, 0},
        {vxs.load_character, query, own, character:state()},
        {crowd.path, crowd, actor},
        {crowd.push, crowd, actor, 1, 0, 0, 2},
    }
end)
