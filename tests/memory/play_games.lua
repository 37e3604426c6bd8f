-- Plays the named scripts of games/ in both dialects and in both modes of Lua's collector.
local check = require("check")

local Game = CSharp.Heaps["Heaps.Game"]

for script in os.getenv("ZMETA_TEST_GAMES"):gmatch("%S+") do
  for _, dialect in ipairs({ "zlua", "xlua" }) do
    for _, collector in ipairs({ "incremental", "generational" }) do
      check.case(("%s, %s, %s"):format(script, dialect, collector), function()
        local passed = Game.Play(script, dialect, collector)
        check.passed = check.passed + passed - 1
      end)
    end
  end
end

check.finish()
