-- The types that random calls may touch, in whichever dialect and on whichever host this is.
-- None of them leads to files, threads, pointers or reflection.
-- luacheck: read globals harness
local subjects = {}

local FIXTURE_NAMESPACES = {
  "Aliases", "Arrays", "Conversions", "Delegates", "Enums", "Errors", "Generics", "Inheritance", "Marshalling",
  "Members", "Operators", "Overloads", "Parameters", "Sequences", "Structs", "Values",
}

-- String and StringBuilder are absent because they take pointers.
local CLASS_LIBRARY = {
  "Action", "Action`1", "Array", "Boolean", "Byte", "Char", "Collections.ArrayList", "Collections.DictionaryEntry",
  "Collections.Generic.Dictionary`2", "Collections.Generic.IEnumerable`1", "Collections.Generic.KeyValuePair`2",
  "Collections.Generic.List`1", "Collections.Hashtable", "Collections.IEnumerator", "Collections.IList",
  "Comparison`1", "DateTime", "DayOfWeek", "Decimal", "Double", "Enum", "Exception", "Func`2", "IComparable",
  "IDisposable", "Int32", "Int64", "Math", "Nullable`1", "Object", "Predicate`1", "Single",
  "TimeSpan", "UInt64", "ValueType", "Version", "Void",
}

local BARRED_TYPES = { "Values.Pointers", "Delegates.OtherThreads", "Members.PerThread" }

subjects.BARRED_MEMBERS = {
  CreateDelegate = true, -- Reflection.
  BeginInvoke = true, -- A thread, which would leave its exception uncaught.
  -- The class library's own code crashes IL2CPP here: on zero, on a type that is no enum, and on null.
  DivRem = true, GetName = true, GetNames = true, GetValues = true, IsDefined = true, GetObjectData = true,
  EndInvoke = true,
  Divide = os.getenv("ZMETA_TEST_HOST") == "il2cpp", -- The fixtures' code does too, on zero.
  -- IL2CPP's Debug configuration fails an assertion of its own on a value of another primitive type.
  SetValue = os.getenv("ZMETA_TEST_HOST_ASSERTS") ~= nil,
}

local find = zlua and zlua.get_type_from_name or xlua.import_type
local allowed = {}

subjects.types, subjects.names = {}, {}

local function add(name, assembly)
  for _, barred in ipairs(BARRED_TYPES) do
    if name == barred then
      return
    end
  end
  allowed[name:match("^[^`]*")] = true
  local spelled = name .. ", " .. assembly
  local found, T = pcall(find, spelled)
  if found and T then
    table.insert(subjects.types, T)
    table.insert(subjects.names, spelled)
  end
end

for _, name in ipairs(CLASS_LIBRARY) do
  add("System." .. name, "mscorlib")
end
for _, name in ipairs(harness.fixture_types) do
  for _, namespace in ipairs(FIXTURE_NAMESPACES) do
    if name:match("^[^.]*") == namespace then
      add(name, "Fixtures")
    end
  end
end

-- Whether this is the name of a subject, or of a closed form or an array of one.
function subjects.includes(name)
  return allowed[name:match("^[^`[<]*")] == true
end

return subjects
