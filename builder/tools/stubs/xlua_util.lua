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

---A function of `cs_generator` may yield this to end its enumerator.
util.move_end = {}

---Makes a function that calls `f` with `first`, and then its own arguments.
---@param f function
---@param first any
---@return function
function util.bind(f, first) end

---Finds a module as `require` would, and does not run it.
---@param name string
---@return function?
function util.loadpackage(name) end

---Makes a delegate that calls a C# method with no Lua in between.
---@param delegate_type xlua.Type
---@param target any Nil for a static method.
---@param owner xlua.Type The method's type.
---@param name string
---@param parameter_types? System.Type[] They choose an overload.
---@return any
function util.createdelegate(delegate_type, target, owner, name, parameter_types) end

---Gives a C# object the fields of a table, for as long as the object lives.
---@generic T: table
---@param object any
---@param fields T
---@return T
function util.state(object, fields) end

---Prints where each function that C# holds is defined.
function util.print_func_ref_by_csharp() end

---As `xlua.hotfix`, but while `fix` runs, the method's name leads to its own code.
---@param type xlua.Type|System.Type|string
---@param name string
---@param fix function
function util.hotfix_ex(type, name, fix) end

---Does nothing, since `xlua.hotfix` always takes names.
function util.auto_id_map() end

return util
