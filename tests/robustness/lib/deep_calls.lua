-- Lua calls C#, which calls Lua, and so on: without end, or until an error or a yield.
local check = require("check")

local find = zlua and zlua.get_type_from_name or xlua.import_type
local List = find("System.Collections.Generic.List`1[System.Int32]")

local function through_csharp(body)
  local list = List()
  list:Add(1)
  list:RemoveAll(function()
    body()
    return false
  end)
end

local function through_coroutine(body) coroutine.wrap(through_csharp)(body) end

local function through_metamethod(body)
  return setmetatable({}, { __index = function() through_csharp(body) end }).absent
end

local function descend(way, depth, at_bottom)
  if depth == 0 then
    return at_bottom()
  end
  way(function() descend(way, depth - 1, at_bottom) end)
end

for name, way in pairs({ calls = through_csharp, coroutines = through_coroutine, metamethods = through_metamethod }) do
  check.case("endless recursion through " .. name, function()
    local message = check.fails(function() descend(way, math.maxinteger) end, "stack overflow")
    check.at_most(#message, 1 << 20)
  end)

  check.case("an error and a yield at each depth of " .. name, function()
    for depth = 1, 12 do
      check.fails(function() descend(way, depth, function() error("at the bottom") end) end, "at the bottom")
      local problem = {}
      check.same(select(2, pcall(descend, way, depth, function() error(problem) end)), problem)
      check.fails(coroutine.wrap(function() descend(way, depth, coroutine.yield) end), "yield")
      descend(way, depth, require("workout"))
    end
  end)
end

check.case("a callback overflows Lua's own stack", function()
  local function recurse() return 1 + recurse() end
  check.fails(function() through_csharp(recurse) end, "stack overflow")
end)

require("workout")()
check.finish()
