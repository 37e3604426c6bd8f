-- Uses the modules of modules.xml, and returns what they say of their build.
local tally, parse = require "tally.core", require "words"
assert(tally.add(2, 3) == 5 and require("tally").add(1, 1) == 2)
assert(select(2, pcall(tally.add, 1, {})):find("number expected, got table"))
assert(parse("12") == 12 and parse("twelve") == "caught")
assert(select(2, pcall(parse, {})):find("string expected, got table"))
return tally.system .. ": " .. tally.motto
