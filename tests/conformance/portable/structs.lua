-- Structs and their operators, with UnityEngine's where the host has them.
local check = require("check")

local mscorlib = CSharp.mscorlib
local TimeSpan, DateTime = mscorlib["System.TimeSpan"], mscorlib["System.DateTime"]

check.case("a struct is a receiver, an argument and a result", function()
  local span = TimeSpan(1, 30, 0):Add(TimeSpan.FromMinutes(45))
  check.results({ 2, 15, 8100000.0 }, span.Hours, span.Minutes, span.TotalMilliseconds)
  check.equal(tostring(span), "02:15:00")
  check.equal(TimeSpan._default().Ticks, 0)
end)

check.case("a struct of sixteen bytes has a constructor with eleven arguments", function()
  local Guid = mscorlib["System.Guid"]
  local id = Guid(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11)
  check.equal(id:ToString(), "00000001-0002-0003-0405-060708090a0b")
  check.equal(Guid.Parse(id:ToString()) == id, true)
end)

check.case("operators of structs", function()
  local hour, minute = TimeSpan.FromHours(1), TimeSpan.FromMinutes(1)
  check.results({ 1, 59, -1 }, (hour + minute).Minutes, (hour - minute).Minutes, (-hour).Hours)
  check.results({ true, false, true }, minute < hour, hour == minute, hour == TimeSpan(1, 0, 0))
  local day = DateTime(2024, 2, 28)
  check.equal((day + TimeSpan.FromDays(2)).Month, 3)
  check.equal((DateTime(2024, 3, 1) - day).TotalDays, 2.0)
  check.equal(day <= day, true)
end)

-- The rest is managed mathematics, which needs no running engine.
local Unity = CSharp["UnityEngine.CoreModule"]
if not Unity then
  return check.finish()
end

local Vector2, Vector3 = Unity["UnityEngine.Vector2"], Unity["UnityEngine.Vector3"]
local Mathf, Quaternion = Unity["UnityEngine.Mathf"], Unity["UnityEngine.Quaternion"]

local function components(vector) return vector.x, vector.y, vector.z end

check.case("Mathf takes and returns floats", function()
  check.results({ 1.5, 2.5 }, Mathf.Abs(-1.5), Mathf.Max(2.5, 1.5))
  check.near(Mathf.Atan(1), math.pi / 4)
  check.results({ true, false }, Mathf.Approximately(1.5, 1.5), Mathf.Approximately(1.5, 1.6))
end)

check.case("a vector has fields, properties and static members", function()
  local vector = Vector3(3, 0, 0)
  vector.z = 4
  check.results({ 5.0, 5.0 }, vector.magnitude, Vector3.Magnitude(vector))
  check.near(vector.normalized.z, 0.8)
  check.results({ 0.0, 0.0, 0.0 }, components(Vector3.zero))
  check.equal(tostring(vector), "(3.00, 0.00, 4.00)")
end)

check.case("vector operators", function()
  local vector = Vector3(1, 2, 3)
  check.results({ 2.0, 4.0, 6.0 }, components(vector + vector))
  check.results({ 1.5, 3.0, 4.5 }, components(vector * 3 / 2))
  check.results({ true, false }, vector == Vector3(1, 2, 3), vector == Vector3.zero)
end)

check.case("a Vector2 converts to a Vector3", function()
  check.equal(Vector3.Magnitude(Vector2(3, 4)), 5.0)
end)

check.case("a fully shared list of quaternions is sorted by a Lua comparison", function()
  local list = zlua.make_generic_type(mscorlib["System.Collections.Generic.List`1"], Quaternion)()
  for _, w in ipairs({ 2, 3, 1 }) do
    list:Add(Quaternion(-w, 0, 0, w))
  end
  list:Sort(function(a, b) return a.w - b.w end)
  check.results({ 1.0, 2.0, -3.0 }, list:get_Item(0).w, list:get_Item(1).w, list:get_Item(2).x)
end)

check.case("vectors cross a callback by value", function()
  local Function = zlua.make_generic_type(mscorlib["System.Func`3"], Vector3, zlua.types.float, Vector3)
  local scale = Function(function(vector, factor) return vector * factor end)
  check.results({ 0.5, 1.0, 1.5 }, components(scale(Vector3(1, 2, 3), 0.5)))
end)

check.finish()
