---@meta _
-- luacheck: no unused, globals typeof cast xlua uint64

---Leads to types: `CS.Namespace.Type`.
---@class CS
CS = {}

---A type table.
---@class xlua.Type
---@field UnderlyingSystemType System.Type

---@alias xlua.Handle any

---@class xlua.Array<T>: System.Array, System.Collections.Generic.IEnumerable_1<T>, { [integer]: T }
---@field [integer] T

---@param type xlua.Type
---@return System.Type
function typeof(type) end

---Changes the object's view in place.
---@param object any
---@param type System.Type
function cast(object, type) end

---@class xlua
xlua = {}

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
