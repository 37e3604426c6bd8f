-- Errors cross between zmeta.dll and game_double.cc. The game counts its own destructors, and
-- run_game.cc counts zmeta's.
package.path = "tests/conformance/?.lua"
local check = require "check"

-- A game without the guard is called through il2cpp_runtime_invoke, whose frame counts.
local IDLE = os.getenv("ZMETA_TEST_GAME") == "with_guard" and 0 or 1

local function case(name, body)
  check.case(name, function()
    body()
    check.equal(CSharp.Game.Game.Alive(), IDLE)
  end)
end

local function raise()
  error("Lua raised")
end

-- It comes first, so that it also meets the calls that find and wire members.
case("any call of IL2CPP's API may throw", function()
  local break_call = CSharp.Game.Game.BreakCall
  break_call(0)
  local steps = {
    function() return CSharp.Game.Game.Echo("text") == "text" end,
    function() return CSharp.Game.Game.CallTyped(function() return 7 end) == 7 end,
    function() return select(2, pcall(CSharp.Game.Game.Throw)):find("C# threw") end,
    function() return select(2, pcall(CSharp.Game.Game.CallCompiled, raise)):find("Lua raised") end,
  }
  local seen = 0
  for _, step in ipairs(steps) do
    local count = 0
    repeat
      count = count + 1
      break_call(count)
      local passed, result = pcall(step)
      local is_unbroken = break_call(0) > 0
      if is_unbroken then
        assert(passed and result, result)
      elseif not passed then
        check.contains(result, "the API threw")
        seen = seen + 1
      end
    until is_unbroken
  end
  check.at_most(5, seen)
end)

local Game = CSharp.Game.Game

local THROWERS = {
  ["a thunk"] = Game.Throw,
  ["an invoker"] = function() return Game.ThrowMixed(1, 0.5) end,
}
local CALLERS = {
  ["a compiled entry"] = Game.CallCompiled,
  ["the typed entry"] = Game.CallTyped,
  ["a delegate's invoker"] = Game.CallInvoker,
  ["a method's invoker"] = function(callback) return Game.CallMixed(callback, 1, 0.5) end,
}

for name, throw in pairs(THROWERS) do
  case("C# throws under " .. name, function()
    check.fails(throw, "C# threw")
    check.fails(coroutine.wrap(throw), "C# threw")
  end)
end

for name, call in pairs(CALLERS) do
  case("Lua raises under " .. name, function()
    check.equal(call(function(number) return number + 1 end), 2)
    check.fails(function() return call(raise) end, "Lua raised")
  end)
  for inner_name, throw in pairs(THROWERS) do
    case(("C# throws under %s, under %s"):format(inner_name, name), function()
      check.fails(function() return call(function() return throw() end) end, "C# threw")
    end)
  end
end

case("C# catches a Lua error", function()
  check.contains(Game.Catch(raise), "Lua raised")
  check.contains(Game.Catch(function() return Game.Throw() end), "C# threw")
end)

case("an inner failure that Lua catches leaves the outer frames alive", function()
  check.equal(Game.CallTyped(function()
    local before = Game.Alive()
    check.at_most(IDLE + 1, before)
    check.fails(Game.Throw, "C# threw")
    check.fails(function() return Game.CallInvoker(raise) end, "Lua raised")
    return Game.Alive() - before
  end), 0)
end)

case("an error passes through every kind of frame in turn", function()
  for message, innermost in pairs({ ["Lua raised"] = raise, ["C# threw"] = Game.Throw }) do
    local closed, depth = 0, 0
    local nested = function() return innermost() end
    for _ = 1, 3 do
      for _, call in pairs(CALLERS) do
        local inner = nested
        depth = depth + 1
        nested = function()
          local _ <close> = setmetatable({}, { __close = function() closed = closed + 1 end })
          return (call(inner))
        end
      end
    end
    check.fails(nested, message)
    check.equal(closed, depth)
  end
end)

case("a static constructor throws", function()
  check.fails(function() return CSharp.Game.Unready.Get() end, "the static constructor threw")
end)

-- Both happen under the lock of zmeta's table of delegate classes, so a second try needs it freed.
case("zmeta fails while it calls IL2CPP", function()
  for _ = 1, 2 do
    check.fails(function() Game.TakeStripped(raise) end, "Stripped..ctor was stripped")
  end
end)

case("IL2CPP throws while zmeta holds memory and a lock", function()
  for _ = 1, 2 do
    check.fails(function() Game.TakeUnloadable(raise) end, "the fields did not load")
  end
end)

check.finish()
print(check.passed .. " cases pass")
