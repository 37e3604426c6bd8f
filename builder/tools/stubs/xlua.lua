---@meta _
-- luacheck: no unused, globals typeof cast base xlua uint64 setfenv getfenv

---Leads to types: `CS.Namespace.Type`.
---@class CS
CS = {}

---A type table.
---@class xlua.Type
---@field UnderlyingSystemType System.Type

---@alias xlua.Handle any

---@class xlua.Array<T>: System.Array, System.Collections.Generic.IEnumerable_1<T>, { [integer]: T }
---@field [integer] T

---@param type xlua.Type|System.Type
---@return System.Type
function typeof(type) end

---Changes the object's view in place.
---@param object any
---@param type System.Type
function cast(object, type) end

---Gives one function other globals.
---@param f function|integer A function, or a level, at which 1 is the caller.
---@param globals table
---@return function f
function setfenv(f, globals) end

---@param f? function|integer A function, or a level, at which 1 is the caller.
---@return table? globals Nil for a Lua function that uses none.
function getfenv(f) end

---@class xlua
xlua = {}

---Reports each call and return, also in the coroutines that are made from now on.
---@param hook? fun(event: "call"|"return"|"tail return", place: string) Nil removes the hook.
function xlua.sethook(hook) end

---The metatable of the type's instances.
---@param type xlua.Type|System.Type
---@return table
function xlua.getmetatable(type) end

---Gives the instances that reach Lua from now on another metatable.
---@param type xlua.Type|System.Type
---@param metatable table
function xlua.setmetatable(type, metatable) end

---Puts a table in the place of the type `parent[name]`.
---@param parent table
---@param name string
---@param class table
function xlua.setclass(parent, name, class) end

---@param full_name string
---@return any
function xlua.import_type(full_name) end

---@param name string
function xlua.load_assembly(name) end

---Call the result with type arguments to get a function.
---@param type xlua.Type
---@param name string
---@return fun(...: xlua.Type): function
function xlua.get_generic_method(type, name) end

---@param method System.Reflection.MethodBase
---@return function
function xlua.tofunction(method) end

---Shows this Lua state the members of a type that are not public. The type must be marked
---`[Hotfix]`, or be named by a `<PrivateAccessible/>` rule.
---@param type xlua.Type|System.Type|string
function xlua.private_accessible(type) end

---Lets go of the C# object before the userdata is collected.
---@param object any
function xlua.release(object) end

---Replaces the methods of one name, or those that a table names. Nil or false removes a fix.
---@param type xlua.Type|System.Type|string
---@param name string|table<string, function|false>
---@param fix? function|false
function xlua.hotfix(type, name, fix) end

---In a hot fix, `base(self):Method()` calls the method that the fixed class overrides.
---@param object any
---@return any
function base(object) end

---Treats integers as unsigned.
uint64 = {}

---@param n integer
---@return string
function uint64.tostring(n) end

---@param text string
---@return integer
function uint64.parse(text) end

---@param a integer
---@param b integer
---@return integer
function uint64.compare(a, b) end

---@param a integer
---@param b integer
---@return integer
function uint64.divide(a, b) end

---@param a integer
---@param b integer
---@return integer
function uint64.remainder(a, b) end
