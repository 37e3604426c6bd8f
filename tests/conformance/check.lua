-- Cases and assertions for the conformance scripts. A failed case does not stop its script:
-- finish() reports all of them together.
local check = {}

check.on_il2cpp = os.getenv("ZMETA_TEST_HOST") == "il2cpp"
check.on_web = os.getenv("ZMETA_TEST_ON_WEB") ~= nil
check.pointer_size = string.packsize("T")
-- The driver reports these two.
check.passed = 0
check.skipped = {}

local failures = {}

-- The errors that say what a Player lacks through no fault of zmeta's. The fixtures are kept whole,
-- so only the class library may be stripped.
local LACKS = { "%s(System%.%S+) was stripped from the Player" }
if os.getenv("ZMETA_TEST_HOST_SHARES_NO_GENERICS") then
  LACKS[2] = ": ([^:]+) has no code in this Player"
end

-- Why an error makes its case a skipped one, or nil if it makes it fail.
function check.reason_to_skip(message)
  local reason = tostring(message):match("skipped because ([^\r\n]*)")
  for _, pattern in ipairs(check.on_il2cpp and LACKS or {}) do
    local lacking = tostring(message):match(pattern)
    reason = reason or lacking and "the Player lacks " .. lacking
  end
  return reason
end

-- Skips the rest of the case unless the condition holds.
function check.needs(condition, reason)
  if not condition then
    error("skipped because " .. reason, 0)
  end
end

function check.needs_threads()
  check.needs(not check.on_web, "the web has no threads")
end

-- On the web C# collects only between frames, and tests/ported/web_player_double.cc ends one here.
-- No C# may be running.
function check.end_frame()
  if check.on_web then
    rawget(os, "end_frame")()
  end
end

local function show(value)
  if type(value) == "string" then
    return ("%q"):format(value)
  end
  local printable, text = pcall(tostring, value)
  return ("%s (%s)"):format(printable and text or "?", math.type(value) or type(value))
end

local function fail(format, ...)
  error(format:format(...), 0)
end

-- Prefixes an error with the lines of the script that led to it, innermost first.
local function locate(message)
  local own_source = debug.getinfo(1, "S").source
  local places = {}
  for level = 2, 40 do
    local frame = debug.getinfo(level, "Slf")
    if not frame or frame.func == check.case then
      break
    end
    if frame.currentline > 0 and frame.source ~= own_source and #places < 3 then
      places[#places + 1] = ("%s:%d: "):format(frame.short_src:match("[^/]*$"), frame.currentline)
    end
  end
  return table.concat(places) .. tostring(message)
end

-- Runs `body` at once. It may yield.
function check.case(name, body)
  local passed, message = xpcall(body, locate)
  if passed then
    check.passed = check.passed + 1
  elseif check.reason_to_skip(message) then
    check.skipped[#check.skipped + 1] = ("%s: %s"):format(name, check.reason_to_skip(message))
  else
    failures[#failures + 1] = ("%s\n    %s"):format(name, tostring(message):gsub("\n", "\n    "))
  end
end

-- Compares with ==, except that an integer never equals a float.
function check.equal(got, want)
  if got ~= want or math.type(got) ~= math.type(want) then
    fail("got %s, want %s", show(got), show(want))
  end
end

-- Compares without metamethods.
function check.same(got, want)
  if not rawequal(got, want) then
    fail("got %s, want the very same value as %s", show(got), show(want))
  end
end

function check.near(got, want)
  local close = type(got) == "number" and math.abs(got - want) <= 1e-5
  if not close then
    fail("got %s, want about %s", show(got), show(want))
  end
end

function check.at_most(got, limit)
  local within = got <= limit
  if not within then
    fail("got %s, want at most %s", show(got), show(limit))
  end
end

-- Compares two sequences. Make them with table.pack where they hold nil.
function check.list(got, want)
  check.equal(type(got), "table")
  local got_count, want_count = got.n or #got, want.n or #want
  if got_count ~= want_count then
    fail("got %d values, want %d", got_count, want_count)
  end
  for i = 1, want_count do
    check.equal(got[i], want[i])
  end
end

-- Compares all the results of a call: check.results({ true, 7 }, f()).
function check.results(want, ...)
  check.list(table.pack(...), want)
end

-- Each fragment is plain text, not a pattern.
function check.contains(text, ...)
  for _, fragment in ipairs({ ... }) do
    if type(text) ~= "string" or not text:find(fragment, 1, true) then
      fail("%s lacks %s", show(text), show(fragment))
    end
  end
end

-- `body` must raise a string that contains each fragment. Returns that string.
function check.fails(body, ...)
  local passed, message = pcall(body)
  if passed then
    fail("got %s, want an error", show(message))
  end
  check.equal(type(message), "string")
  -- An error about what the Player lacks is not the one that the case is about, unless it says so.
  if check.reason_to_skip(message) and select(-1, "", ...) ~= "link.xml" then
    error(message, 0)
  end
  check.contains(message, ...)
  return message
end

-- As fails(), for an error that the binding itself raises.
function check.refused(body, ...)
  local message = check.fails(body, ...)
  if not message:find("^zlua:") then
    fail("%s does not start with zlua:", show(message))
  end
  return message
end

function check.finish()
  local cases_run = check.passed + #check.skipped + #failures
  if cases_run == 0 then
    fail("no case ran")
  end
  if #failures > 0 then
    fail("%d of %d cases failed:\n  %s", #failures, cases_run, table.concat(failures, "\n  "))
  end
end

return check
