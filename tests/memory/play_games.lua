-- Plays the named scripts of games/ in both dialects and in both modes of Lua's collector.
local check = require("check")

local Game = CSharp.Heaps["Heaps.Game"]

for script in os.getenv("ZMETA_TEST_GAMES"):gmatch("%S+") do
  for _, dialect in ipairs({ "zlua", "xlua" }) do
    for _, collector in ipairs({ "incremental", "generational" }) do
      check.case(("%s, %s, %s"):format(script, dialect, collector), function()
        local _ <close> = setmetatable({}, { __close = function() Game.Stop() end })
        Game.Start(script, dialect, collector)
        local passed
        repeat
          passed = Game.PlayFrame()
          check.end_frame()
        until passed ~= 0
        check.passed = check.passed + passed - 1
        for line in io.lines(os.getenv("TEST_TMPDIR") .. "/skipped_cases") do
          table.insert(check.skipped, line)
        end
      end)
    end
  end
end

check.finish()
