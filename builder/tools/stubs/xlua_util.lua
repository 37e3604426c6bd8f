---@meta xlua.util
-- luacheck: no unused

---@class xlua.util
local util = {}

---Makes a function that suspends its coroutine until `f` calls its callback.
---@param f function
---@param callback_position? integer
---@return function
function util.async_to_sync(f, callback_position) end

---Makes a function that runs `f` in a new coroutine.
---@param f function
---@return function
function util.coroutine_call(f) end

---An enumerator of what `f` yields.
---@param f function
---@param ... any
---@return System.Collections.IEnumerator
function util.cs_generator(f, ...) end

---As `xlua.hotfix`, but while `fix` runs, the method's name leads to its own code.
---@param type xlua.Type|System.Type|string
---@param name string
---@param fix function
function util.hotfix_ex(type, name, fix) end

---Does nothing, since `xlua.hotfix` always takes names.
function util.auto_id_map() end

return util
