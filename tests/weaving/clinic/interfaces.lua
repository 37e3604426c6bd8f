-- Tables that stand for interfaces.
local check = require("check")
local Clinic = CS.Clinic
local Rounds = Clinic.Rounds

check.case("a method calls the table's function, which may be inherited", function()
  local Doctor = {}
  function Doctor:Examine(what) return type(what) == "string" and what .. "!" or what + self.bias end
  check.equal(Rounds.Examine(setmetatable({ bias = 1 }, { __index = Doctor })), "61 flu!")
end)

check.case("by-ref values, params and generic methods", function()
  local doctor = {
    Operate = function(_, dose, log) return true, dose.pills * 1.5, log .. "+out" end,
    Dictate = function(_, ...) return select("#", ...) .. (...) end,
    Copy = function(_, dose) return dose end,
    Carry = function(_, dose) return dose.pills end,
  }
  check.results({ "True 3 in+out", "3rest" }, Rounds.Operate(doctor), Rounds.Dictate(doctor))
  check.results({ 3, 6 }, Rounds.Copy(doctor), Rounds.Carry(doctor))
end)

check.case("a property is a field", function()
  local doctor = { Name = "Who", Fee = 5, Deputy = { Name = "No" } }
  check.results({ 5, "No", "nobody", "Who Jr" }, Rounds.Fee(doctor), Rounds.Deputy(doctor), Rounds.Deputy({}),
                Rounds.Rename(doctor))
  check.equal(doctor.Name, "Who Jr")
end)

check.case("indexers and events call their accessors", function()
  local doctor = {
    get_Item = function(_, room) return "room " .. room end,
    set_Item = function(self, room, name) self[room] = name end,
    add_Paged = function(self, pager) self.added = pager end,
    remove_Paged = function(self, pager) self.removed = pager end,
  }
  Rounds.Rooms(doctor)
  Rounds.Page(doctor)
  check.equal(doctor[1], "room 2")
  assert(doctor.added and doctor.added == doctor.removed)
end)

check.case("listed interfaces of other assemblies, closed generic ones too", function()
  local steps = { Current = 0 }
  function steps:MoveNext()
    self.Current = self.Current + 1
    return self.Current < 3
  end
  check.equal(Clinic.Visits.Run(steps), "1;2;")
  check.equal(Rounds.Compare({ Compare = function(_, a, b) return a.Length - b.Length end }), -2)
end)

check.case("every way into C# makes the bridge", function()
  local doctor = { Fee = 8 }
  check.results({ 8, 8, 8 }, Rounds.Hire(function() return doctor end), Rounds.Cast(doctor),
                Rounds.Get({ doctor = doctor }))
end)

check.case("it returns as the table, and a list finds it again", function()
  local doctor, other = {}, {}
  check.equal(Rounds.Same(doctor), doctor)
  Rounds.OnCall:Add(other)
  Rounds.OnCall:Add(doctor)
  check.equal(Rounds.OnCall[1], doctor)
  check.results({ true, false, 1 }, Rounds.OnCall:Remove(doctor), Rounds.OnCall:Remove(doctor), Rounds.OnCall.Count)
  Rounds.OnCall:Clear()
end)

check.case("mistakes name the member", function()
  check.refused(function() Rounds.Examine({}) end, "no function 'Examine'")
  check.refused(function() Rounds.Examine({ Examine = 1 }) end, "no function 'Examine'")
  check.refused(function() Rounds.Examine({ Examine = function() return {} end }) end, "result 1 of Examine")
  check.refused(function() Rounds.Fee({ Fee = "high" }) end, "'Fee'")
  check.refused(function() Rounds.Poke({}) end, "cannot implement Clinic.IDoctor.Poke")
  check.refused(function() Rounds.Visit({}) end, "[CSharpCallLua]")
  Rounds.Fee({ Fee = 1 })
  check.refused(function() Rounds.Fee(Clinic.Misspelt) end, "Clinic.IDoctor")
  check.refused(function() Rounds.Fee(Clinic.Patient) end, "Clinic.IDoctor")
end)

check.case("a bridge and a hot fix follow a reload", function()
  local source = [[
    local doctor = {}
    function doctor:Examine(what) return type(what) == "string" and "old" or 1 end
    return { doctor = doctor, twice = function() return 1 end }]]
  table.insert(package.searchers, 1, function(name) return name == "ward" and load(source, "@ward") or nil end)
  Rounds.OnCall:Add(require("ward").doctor)
  xlua.hotfix(Clinic.Patient, "Twice", require("ward").twice)
  source = source:gsub("old", "new"):gsub("1", "2")
  require("zmeta").reload("ward")
  check.results({ "2 new", 2 }, Rounds.Examine(Rounds.OnCall[Rounds.OnCall.Count - 1]), Clinic.Visits.Twice(5))
  xlua.hotfix(Clinic.Patient, "Twice", nil)
  Rounds.OnCall:Clear()
end)

check.finish()
