---@meta zmeta
-- luacheck: no unused

---What zmeta adds to both dialects.
---@class zmeta
local zmeta = {}

---@class zmeta.Held
---@field file string The script, or "C#" for a value that C# took by itself.
---@field line integer
---@field kind "function"|"table"|"thread"
---@field count integer

---Frees the cycles that pass through both heaps, with a full collection of each.
function zmeta.collect_cycles() end

---What C# holds, by where it came from, the most numerous first.
---@return zmeta.Held[]
function zmeta.held() end

---Lets a debugger attach to every state of the process, at 127.0.0.1. A release build has none.
---@param port integer 0 takes any free port.
---@param wait_seconds? number How long to wait for a client to attach. `math.huge` has no end.
---@return integer port
function zmeta.start_debugger(port, wait_seconds) end

---Ends the debugger's session, and closes its port.
function zmeta.stop_debugger() end

---@class zmeta.ProfileRow
---@field name string
---@field kind "Lua"|"C"|"C#"|"other"
---@field self_ms number Sampled.
---@field total_ms number Sampled, with all that it has called.
---@field crossings integer Lua's uses of a C# member, or C#'s calls of a Lua function. Exact.
---@field lua_bytes integer Sampled.
---@field csharp_bytes integer Sampled.

---@class zmeta.Profile
---@field elapsed_ms number From the start to the stop.
---@field busy_ms number The part of that in Lua, and in the C# that Lua called. Sampled.
---@field to_csharp integer Crossings from Lua to C#. Exact.
---@field to_lua integer Crossings from C# to Lua. Exact.
---@field lua_bytes integer Exact.
---@field csharp_bytes integer Sampled.
---@field rows zmeta.ProfileRow[] The most costly first.

---Starts to profile this state. A release build has no profiler.
---@param file? string Where to write the profile, for speedscope.
---@param interval_ms? number The time between samples, from 0.1 to 1000. The default is 1.
function zmeta.start_profiler(file, interval_ms) end

---Stops the profiler, and writes its file.
---@return string report The top rows.
---@return zmeta.Profile profile
function zmeta.stop_profiler() end

---The result of a Task, or of anything else that C# can await. Suspends the coroutine until it is done.
---@param task any
---@return any
function zmeta.await(task) end

---True for nil, and for an object that its own `==` calls null.
---@param value any
---@return boolean
function zmeta.is_null(value) end

---Brings a static class's extension methods into scope.
---@param class any
function zmeta.use_extensions(class) end

---Runs a loaded module's source again, and gives its functions the new code while its state stays.
---If the module fails, this raises its error and changes nothing.
---@param module string The name that was given to `require`.
---@return any value What `require` gives for it.
---@return string[] notes What did not follow the file, in words.
function zmeta.reload(module) end

return zmeta
