-- What every call must survive. `make_all` gives a list of handles, and one of calls on them with sound arguments.
local vxs = require "voxspan"
local trials = {}

local function try_all(calls)
    for _, call in ipairs(calls) do
        local ok, message = pcall(table.unpack(call))
        assert(ok or message:find("is closed") or message:find("not so many"), message)
    end
end

local function close_in_any_order(make_all)
    for seed = 1, 4 do
        math.randomseed(seed)
        local handles, calls = make_all()
        for _ = 1, seed * #handles // 4 do
            local handle = table.remove(handles, math.random(#handles))
            handle:close()
            handle:close()
            try_all(calls)
        end
        collectgarbage()
    end
end

-- In place of each argument, and of each part of one.
local function pass_junk(make_all)
    local _, calls = make_all()
    local junk = {false, -1, 0 / 0, 1e300, math.maxinteger, "a\0", "abc", {}, {{}}, print, io.stdout, vxs.volume()}
    local refused
    local function spoil(call, owner, first)
        for key, sound in pairs(owner) do
            if math.type(key) == nil or key >= first and (owner == call or key == 1) then
                for index = 1, #junk + 1 do
                    owner[key] = junk[index]
                    refused = refused + (pcall(table.unpack(call, 1, 12)) and 0 or 1)
                    owner[key] = sound
                end
                if type(sound) == "table" then spoil(call, sound, 1) end
            end
        end
    end
    for _, call in ipairs(calls) do
        refused = 0
        spoil(call, call, 2)
        assert(refused >= 7, refused)
        call[1](table.unpack(call, 2))
    end
end

-- They close all they can, in the middle of calls.
local function run_finalisers(make_all)
    local refused, victims = 0, {}
    local function arm()
        setmetatable({}, {__gc = function()
            if not victims then return end
            for _, handle in ipairs(victims) do refused = refused + (pcall(handle.close, handle) and 0 or 1) end
            arm()
        end})
    end
    arm()
    for index = 1, #select(2, make_all()) do
        victims = {}
        local handles, calls = make_all()
        collectgarbage("incremental", 50, 400, 24) -- Each allocation now runs a whole cycle.
        collectgarbage()
        victims = handles
        pcall(table.unpack(calls[index]))
        collectgarbage("incremental", 200, 100, 13)
        try_all(calls)
    end
    victims = nil
    assert(refused > 0)
end

-- Lua runs out of memory at each point of each call, and a hook breaks in.
local function interrupt(make_all)
    local _, calls = make_all()
    local failures = 0
    for _, call in ipairs(calls) do
        local count = 0
        while not limit_allocations(count, table.unpack(call)) do
            count, failures = count + 1, failures + 1
            assert(count < 500)
        end
        for event = 1, 4 do
            local left = event
            pcall(function()
                debug.sethook(function()
                    left = left - 1
                    if left == -1 then error("interrupted") end
                end, "cr")
                call[1](table.unpack(call, 2))
                left = -1
            end)
            debug.sethook()
        end
        call[1](table.unpack(call, 2))
    end
    assert(failures >= #calls // 2, failures)
end

function trials.run(make_all)
    close_in_any_order(make_all)
    pass_junk(make_all)
    run_finalisers(make_all)
    interrupt(make_all)
end

return trials
