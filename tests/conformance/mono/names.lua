-- Finding assemblies and types, and what a type table says about itself.
local check = require("check")

local mscorlib, Fixtures = CSharp.mscorlib, CSharp.Fixtures
local Account = Fixtures["Members.Account"]
local ListOf = mscorlib["System.Collections.Generic.List`1"]

check.case("assemblies and types are stored in their parent table on first use", function()
  check.equal(rawget(mscorlib, "System.Random"), nil)
  local Random = mscorlib["System.Random"]
  check.equal(type(Random), "table")
  check.same(rawget(mscorlib, "System.Random"), Random)
  check.same(rawget(CSharp, "mscorlib"), mscorlib)
end)

check.case("a script can give an assembly a second name", function()
  CSharp.Base = CSharp["Fixtures.Core"]
  check.equal(CSharp.Base["Core.Entity"].Family(), "entity")
end)

check.case("a type outside any namespace is reached with a dot", function()
  check.equal(CSharp.Fixtures.Global.Where(), "global")
end)

check.case("a namespace is part of the key and not a table", function()
  check.equal(Fixtures["Names.Deep.Outer"].Where(), "outer")
  check.equal(Fixtures.Names, nil)
  check.equal(Fixtures["Names.Deep"], nil)
  check.equal(Fixtures.Outer, nil)
end)

check.case("nested types are joined with a plus sign", function()
  check.equal(Fixtures["Global+Nested"].Where(), "nested in global")
  check.equal(Fixtures["Names.Deep.Outer+Middle+Inner"].Where(), "inner")
  check.equal(Fixtures["Global.Nested"], nil)
end)

check.case("names are UTF-8 and case-sensitive", function()
  check.equal(Fixtures["Names.Deep.Größe"]["Höhe"], 3)
  check.equal(Fixtures["members.account"], nil)
end)

check.case("an unknown assembly or type reads as nil", function()
  check.equal(CSharp.NoSuchAssembly, nil)
  check.equal(CSharp["Fixtures.dll"], nil)
  check.equal(Fixtures.NoSuchType, nil)
  check.equal(Fixtures["Core.Entity"], nil)
end)

check.case("types that are not public read as nil", function()
  check.equal(Fixtures["Names.Deep.Internal"], nil)
  check.equal(Fixtures["Names.Deep.Internal+Nested"], nil)
  check.equal(Fixtures["Names.Deep.Outer+Guarded"], nil)
  check.equal(Fixtures["Inheritance.Factory+Hatch"], nil)
end)

check.case("a loaded assembly without a plan is an error that says how to make one", function()
  local name = Fixtures["Lifetime.Assemblies"].LoadUnplanned()
  check.refused(function() return CSharp[name]["System.Json.JsonValue"] end, name, "zmeta build")
end)

check.case("an assembly table resolves neither arrays nor closed generics", function()
  check.equal(mscorlib["System.Int32[]"], nil)
  check.equal(mscorlib["System.Collections.Generic.List`1[System.Int32]"], nil)
end)

check.case("a type table gives its assembly and names", function()
  local Inner = Fixtures["Names.Deep.Outer+Middle+Inner"]
  check.equal(Inner.__assembly, "Fixtures")
  check.equal(Inner.__fullname, "Names.Deep.Outer+Middle+Inner")
  check.equal(Inner.__name, "Inner")
  check.equal(ListOf.__fullname, "System.Collections.Generic.List`1")
end)

check.case("each type has its own id and class", function()
  local ids, classes = {}, {}
  local ints = zlua.make_generic_type(ListOf, zlua.types.int32)
  local strings = zlua.make_generic_type(ListOf, zlua.types.string)
  for _, T in ipairs({ Account, Fixtures.Global, ints, strings, zlua.make_szarray_type(Account) }) do
    check.equal(ids[T.__typeid], nil)
    check.equal(classes[T.__klass], nil)
    ids[T.__typeid], classes[T.__klass] = true, true
  end
end)

check.case("flags tell structs, enums and nullables apart", function()
  local function flags(T) return T.__struct or false, T.__enum or false, T.__nullable or false end
  check.results({ false, false, false }, flags(Account))
  check.results({ true, false, false }, flags(Fixtures["Structs.Point"]))
  check.results({ false, true, false }, flags(Fixtures["Enums.Suit"]))
  check.results({ false, false, true }, flags(zlua.make_generic_type(mscorlib["System.Nullable`1"], "System.Int32")))
end)

check.case("a class and its instance metatable refer to each other", function()
  local metatable = getmetatable(Account())
  check.same(Account.__instance_mt, metatable)
  check.same(Account.__byobj_instance_mt, metatable)
  check.equal(Account.__byval_instance_mt, nil)
  check.same(metatable.__type, Account)
  check.equal(metatable.__zlua_ud_kind, "byobj")
end)

check.case("static and instance metatables are separate", function()
  check.equal(rawequal(getmetatable(Account), Account.__instance_mt), false)
  check.equal(type(getmetatable(Account).__call), "function")
  check.equal(Account.__instance_mt.__call, nil)
end)

check.case("typeof gives the System.Type of any type table", function()
  check.equal(zlua.typeof(Account).FullName, "Members.Account")
  check.equal(zlua.typeof(Account) == Account():GetType(), true)
  check.equal(zlua.typeof(ListOf).IsGenericTypeDefinition, true)
  check.equal(tostring(zlua.typeof(zlua.make_szarray_type(Account))), "Members.Account[]")
  check.equal(tostring(zlua.typeof(zlua.make_generic_type(ListOf, Account))),
    "System.Collections.Generic.List`1[Members.Account]")
end)

check.case("the result of typeof can be passed to C#", function()
  check.equal(mscorlib["System.Enum"].GetName(zlua.typeof(Fixtures["Enums.Suit"]), 10), "Spades")
end)

check.case("zlua.types holds the full names of the built-in types", function()
  local names = {
    void = "Void", bool = "Boolean", char = "Char", byte = "Byte", sbyte = "SByte", short = "Int16",
    ushort = "UInt16", int = "Int32", int32 = "Int32", uint = "UInt32", long = "Int64", ulong = "UInt64",
    float = "Single", double = "Double", intptr = "IntPtr", uintptr = "UIntPtr", decimal = "Decimal",
    object = "Object", string = "String",
  }
  for key, name in pairs(names) do
    check.equal(zlua.types[key], "System." .. name)
  end
end)

check.case("a type argument is a type table or a name", function()
  local by_table = zlua.make_generic_type(ListOf, mscorlib["System.Int32"])
  check.same(zlua.make_generic_type(ListOf, "System.Int32"), by_table)
  check.same(zlua.make_generic_type(ListOf, zlua.types.int), by_table)
end)

check.case("nothing else is a type argument", function()
  for _, wrong in ipairs({ {}, zlua.typeof(Account), Account(), io.stdout, 5, "System.NoSuchType" }) do
    check.refused(function() return zlua.make_generic_type(ListOf, wrong) end)
    check.refused(function() return zlua.make_szarray_type(wrong) end)
  end
end)

check.case("get_type_from_name finds plain, nested and assembly-qualified names", function()
  check.same(zlua.get_type_from_name("System.String"), mscorlib["System.String"])
  check.same(zlua.get_type_from_name("Members.Account, Fixtures"), Account)
  check.same(zlua.get_type_from_name("Global+Nested, Fixtures"), Fixtures["Global+Nested"])
  check.same(zlua.get_type_from_name(zlua.typeof(Account).AssemblyQualifiedName), Account)
end)

check.case("get_type_from_name finds arrays", function()
  local Ints = zlua.make_szarray_type(zlua.types.int32)
  check.same(zlua.get_type_from_name("System.Int32[]"), Ints)
  check.same(zlua.get_type_from_name("System.Int32[][]"), zlua.make_szarray_type(Ints))
  check.same(zlua.get_type_from_name("System.Int32[,]"), zlua.make_mdarray_type(zlua.types.int32, 2))
  check.same(zlua.get_type_from_name("Members.Account[], Fixtures"), zlua.make_szarray_type(Account))
end)

check.case("get_type_from_name finds closed generics", function()
  check.same(zlua.get_type_from_name("System.Collections.Generic.List`1[System.Int32]"),
    zlua.make_generic_type(ListOf, zlua.types.int32))
  local Accounts = zlua.make_generic_type(ListOf, Account)
  check.same(zlua.get_type_from_name("System.Collections.Generic.List`1[[Members.Account, Fixtures]]"), Accounts)
  local Nested = zlua.make_generic_type(Fixtures["Generics.Pair`2"], zlua.types.string, Accounts)
  check.same(zlua.get_type_from_name(zlua.typeof(Nested).AssemblyQualifiedName), Nested)
end)

check.case("get_type_from_name gives nil for an unknown type", function()
  check.equal(zlua.get_type_from_name("System.NoSuchType"), nil)
  check.equal(zlua.get_type_from_name("Members.Account, NoSuchAssembly"), nil)
end)

check.finish()
