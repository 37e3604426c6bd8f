---@meta _
-- luacheck: no unused

---Leads to types: `CSharp[assembly][full name]`.
---@class CSharp
CSharp = {}

---A type table.
---@class zlua.Type
---@field __assembly string
---@field __fullname string
---@field __name string
---@field __struct? boolean
---@field __enum? boolean
---@field __nullable? boolean
---@field __typeid any
---@field __klass any
---@field __instance_mt table
---@field __byobj_instance_mt table
---@field __byval_instance_mt? table

---A type table, or a name such as "System.Int32".
---@alias zlua.TypeArgument zlua.Type|string

---Stands for a callback's by-ref parameter, until the callback returns.
---@alias zlua.Handle any

---@class zlua.Array<T>: System.Array, System.Collections.Generic.IEnumerable_1<T>, { [integer]: T }
---@operator len: integer
local Array = {}

---Takes one C# index for each dimension.
---@param index integer
---@param ... integer
---@return T
function Array:get(index, ...) end

---Takes one C# index for each dimension, then the value.
---@param index integer
---@param ... any
function Array:set(index, ...) end

---@class zlua
zlua = {}

---The names of the built-in types.
zlua.types = {
  void = "System.Void",
  bool = "System.Boolean",
  char = "System.Char",
  byte = "System.Byte",
  sbyte = "System.SByte",
  short = "System.Int16",
  ushort = "System.UInt16",
  int = "System.Int32",
  int32 = "System.Int32",
  uint = "System.UInt32",
  long = "System.Int64",
  ulong = "System.UInt64",
  float = "System.Single",
  double = "System.Double",
  intptr = "System.IntPtr",
  uintptr = "System.UIntPtr",
  decimal = "System.Decimal",
  object = "System.Object",
  string = "System.String",
}

---@param type zlua.TypeArgument
---@return System.Type
function zlua.typeof(type) end

---The type table for a name as `Type.GetType` reads it, or nil.
---@param name string
---@return any
function zlua.get_type_from_name(name) end

---Closes a generic type.
---@generic Definition
---@param definition Definition
---@param ... zlua.TypeArgument
---@return Definition
function zlua.make_generic_type(definition, ...) end

---Closes a generic method. An instance method takes its receiver first.
---@param method function
---@param ... zlua.TypeArgument
---@return function
function zlua.make_generic_method(method, ...) end

---The type `T[]`.
---@param element zlua.TypeArgument
---@return zlua.Type
function zlua.make_szarray_type(element) end

---A type such as `T[,]`.
---@param element zlua.TypeArgument
---@param rank integer
---@return zlua.Type
function zlua.make_mdarray_type(element, rank) end

---@param element zlua.TypeArgument
---@param length integer
---@return zlua.Array<any>
function zlua.new_szarray_by_element_type(element, length) end

---@param array_type zlua.TypeArgument
---@param length integer
---@return zlua.Array<any>
function zlua.new_szarray_by_szarray_type(array_type, length) end

---@param element zlua.TypeArgument
---@param lower_bounds integer[]
---@param sizes integer[]
---@return zlua.Array<any>
function zlua.new_mdarray_by_spec(element, lower_bounds, sizes) end

---@param array_type zlua.TypeArgument
---@param lower_bounds integer[]
---@param sizes integer[]
---@return zlua.Array<any>
function zlua.new_mdarray_by_mdarray_type(array_type, lower_bounds, sizes) end

---A copy that counts from 1.
---@param array zlua.Array<any>
---@return any[]
function zlua.to_table(array) end

---The memory of an array whose elements hold no references.
---@param array zlua.Array<any>
---@return string
function zlua.to_bytes(array) end

---@param type zlua.TypeArgument
---@param value any
---@return any boxed
function zlua.box(type, value) end

---@param boxed any
---@return any
function zlua.unbox(boxed) end

---The object viewed as the type; an error if it is not one.
---@generic T
---@param object any
---@param type T[]|zlua.TypeArgument
---@return T
function zlua.cast(object, type) end

---@generic T
---@param f function
---@param delegate_type T[]|zlua.TypeArgument
---@return T|function
function zlua.to_delegate(f, delegate_type) end

---@param handle zlua.Handle
---@return any
function zlua.get_opaquevalue(handle) end

---@param handle zlua.Handle
---@param value any
function zlua.set_opaquevalue(handle, value) end

---The parameter list of an overload's key, such as "(System.Int32)".
---@param ... zlua.TypeArgument|System.Type
---@return string
function zlua.signature(...) end

__zlua_create_signature = zlua.signature

---Gives one overload another name in its type.
---@param name string
---@param method function
function zlua.register_method(name, method) end

---Brings a static class's extension methods into scope.
---@param class zlua.TypeArgument
function zlua.use_extensions(class) end

---Like `pairs`, but disposes the enumerator after a `break` or an error.
---@generic K, V
---@param enumerable table<K, V>|System.Collections.IEnumerable
---@return fun(): K, V
function zlua.each(enumerable) end

---True for nil, and for an object that its own `==` calls null.
---@param value any
---@return boolean
function zlua.is_null(value) end

---The result of a Task, or of anything else that C# can await. Suspends the coroutine until it is done.
---@param task any
---@return any
function zlua.await(task) end
