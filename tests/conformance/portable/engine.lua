-- UnityEngine's managed mathematics, which needs no running engine.
local check = require("check")

local mscorlib, Unity = CSharp.mscorlib, CSharp["UnityEngine.CoreModule"]
check.needs(Unity, "the runtime has no UnityEngine.CoreModule")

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
