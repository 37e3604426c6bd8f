-- xlua.hotfix, util.hotfix_ex and base.
local check = require("check")
local util = require("xlua.util")
local Clinic = CS.Clinic
local Patient, Visits = Clinic.Patient, Clinic.Visits

-- The fixes last until the variable that holds the result is closed.
local function fix(class, fixes)
  xlua.hotfix(class, fixes)
  return setmetatable({}, { __close = function()
    for name in pairs(fixes) do xlua.hotfix(class, name, nil) end
  end })
end

check.case("woven code with no fix does what it did", function()
  local patient = Visits.Admit(30)
  check.results({ "3 a", 30, "admitted ", -1 }, Visits.Add(patient), patient.Age, patient.notes, patient:Retry(3))
  check.results({ "7", "rest;", "5 5 scale" }, Visits.Listen(patient), Visits.Recover(patient), Visits.Weigh())
end)

check.case("looking for a fix starts no static constructor", function()
  local _ <close> = fix(Clinic.Lab, { Free = function() return 2 end })
  check.equal(Visits.LabStarted, false)
end)

check.case("one function replaces every overload, until it is removed", function()
  local patient = Patient()
  xlua.hotfix(Patient, "Add", function(self, a, b)
    check.equal(self, patient)
    return type(a) == "string" and a .. b or a + b
  end)
  check.results({ "7 ab", 3 }, Visits.Add(patient), patient:Add(1, 2))
  xlua.hotfix(Patient, "Add", nil)
  check.equal(Visits.Add(patient), "3 a")
end)

check.case("a type may be given by its name, or as a Type", function()
  for _, class in ipairs({ "Clinic.Patient", typeof(Patient) }) do
    local _ <close> = fix(class, { Twice = function(value) return value * 2 end })
    check.equal(Visits.Twice(1 << 40), 1 << 41)
  end
  check.equal(Visits.Twice(1), 1)
end)

check.case("ref and out values follow the result", function()
  local _ <close> = fix(Patient, { Divide = function(_, whole, log) return whole // 2, whole % 2, log .. "+out" end })
  check.equal(Visits.Divide(Patient()), "3 1 in+out")
end)

check.case("structs, enums, nullables and many arguments cross", function()
  local _ <close> = fix(Patient, {
    Prescribe = function(_, last, day, limit)
      check.results({ CS.System.DayOfWeek.Friday, true }, day, limit == nil)
      return { pills = last.pills + 1, name = last.name .. "+" }
    end,
    Many = function(_, ...) return table.concat({ ... }) end,
  })
  check.results({ "3 iron+", "123456789101112131415161718192021" }, Visits.Prescribe(Patient()), Visits.Many(Patient()))
end)

check.case("a generic method is fixed for every type, and params is spread", function()
  local _ <close> = fix(Patient, {
    Echo = function(_, value) return value end,
    Count = function(_, ...) return select("#", ...) end,
  })
  check.results({ "1 a 4", "3 2 0" }, Visits.Echo(Patient()), Visits.Count())
end)

check.case("a constructor's fix runs after it, wherever it returns", function()
  local _ <close> = fix(Patient, { [".ctor"] = function(self, age) self.notes = self.notes .. "fixed " .. age end })
  check.results({ "admitted fixed 30", "fixed -1" }, Visits.Admit(30).notes, Visits.Admit(-1).notes)
end)

check.case("fixes share the fields of util.state", function()
  local _ <close> = fix(Patient, {
    [".ctor"] = function(self) util.state(self, { visits = 0 }) end,
    get_Age = function(self)
      self.visits = self.visits + 1
      return self.visits
    end,
  })
  local patient = Visits.Admit(30)
  check.results({ 1, 2, 1 }, patient.Age, patient.Age, Visits.Admit(30).Age)
end)

check.case("properties, indexers and operators", function()
  local stored
  local _ <close> = fix(Patient, {
    get_Age = function() return 40 end,
    set_Age = function(_, age) stored = age end,
    get_Item = function(_, bed) return "cot " .. bed end,
    op_Addition = function(_, b) return b end,
  })
  local a, b = Patient(), Patient()
  check.results({ 41, "cot 3", b }, Visits.Birthday(a), Visits.Bed(a), Visits.Join(a, b))
  check.equal(stored, 41)
end)

check.case("events", function()
  local listeners = {}
  local _ <close> = fix(Patient, {
    add_Rang = function(_, listener) listeners[listener] = true end,
    remove_Rang = function(_, listener) listeners[listener] = nil end,
    Ring = function()
      for listener in pairs(listeners) do listener(9) end
    end,
  })
  check.equal(Visits.Listen(Patient()), "9")
end)

check.case("a coroutine", function()
  local _ <close> = fix(Patient, { Recover = function()
    return util.cs_generator(function()
      coroutine.yield("tea")
      coroutine.yield("sleep")
    end)
  end })
  check.equal(Visits.Recover(Patient()), "tea;sleep;")
  xlua.hotfix(Patient, "Recover", function() return coroutine.create(function() coroutine.yield("soup") end) end)
  check.equal(Visits.Recover(Patient()), "soup;")
end)

check.case("the fix of an async method may await", function()
  local await = require("zmeta").await
  local turn, threads = CS.System.Threading.Tasks.TaskCompletionSource(CS.System.Int32)(), {}
  local _ <close> = fix(Patient, { Wait = print })
  util.hotfix_ex(Patient, "Wait", function(self, task)
    threads[#threads + 1] = coroutine.running()
    return await(self:Wait(task)) + #threads
  end)
  local first, second = Patient():Wait(turn.Task), Patient():Wait(turn.Task)
  check.equal(first.IsCompleted, false)
  turn:SetResult(5)
  for _, thread in ipairs(threads) do assert(coroutine.resume(thread)) end
  check.list({ await(first), await(second) }, { 7, 7 })
end)

check.case("a fix sees what is private, and may replace it", function()
  local _ <close> = fix(Patient, {
    Ring = function(self)
      if self["&Rang"] then self["&Rang"](self.secret + 1) end
    end,
    Measure = function() return { low = 10, high = 20 } end,
  })
  check.results({ "8", "10 to 20" }, Visits.Listen(Patient()), Patient():Chart())
end)

check.case("what a fix does to a struct stays", function()
  local _ <close> = fix(Clinic.Scale, {
    [".ctor"] = function(self, grams) self.grams = self.grams + grams end,
    Tare = function(self) self.grams = 0 end,
    ToString = function(self) return "a " .. base(self):ToString() end,
  })
  check.equal(Visits.Weigh(), "10 0 a Clinic.Scale")
end)

check.case("a fix that only reads its struct leaves what C# does to that meanwhile", function()
  local _ <close> = fix(Clinic.Scale, { Read = function() Visits.Load() end })
  check.equal(Visits.ReadShared(), 100)
end)

check.case("each closed type of a listed generic has its own fixes", function()
  local _ <close> = fix(Clinic.Ward(CS.System.String), { Kind = function() return "words" end })
  local _ <close> = fix(Clinic.Ward(CS.System.Int32), { Bed = function(_, value) return value + 1 end })
  check.equal(Visits.Wards(), "plain words plain 3")
  check.refused(function() xlua.hotfix(CS.Clinic["Ward`1"], "Kind", print) end, "generic definition")
end)

check.case("a listed class that is not public", function()
  local _ <close> = fix("Clinic.Cellar", { Open = function() return 2 end })
  check.equal(Visits.OpenCellar(), 2)
end)

check.case("base means the base of the class whose fix is running", function()
  local _ <close> = fix(Clinic.Nurse, {
    Greet = function(self, whom) return "N(" .. base(self):Greet(whom + 1) .. ")" end,
    get_Badge = function(self) return "senior " .. base(self).Badge end,
  })
  local _ <close> = fix(Clinic.Matron, {
    Greet = function(self, whom) return "M(" .. base(self):Greet(whom + 1, "?") .. ")" end,
  })
  check.results({ "N(staff 2!)", "M(N(staff 3!))" }, Visits.Greet(Clinic.Nurse()), Visits.Greet(Clinic.Matron()))
  check.equal(Clinic.Matron():ShowBadge(), "senior staff")
end)

check.case("outside a fix, base goes by the object's class", function()
  check.results({ "nurse", "staff 1!" }, base(Clinic.Matron()):Greet(1), base(Clinic.Nurse()):Greet(1))
  check.refused(function() return base(Clinic.Nurse()).ShowBadge end, "Clinic.Nurse does not override 'ShowBadge'")
  check.refused(function() base(Clinic.Visitor()) end, "[Hotfix]")
end)

check.case("under hotfix_ex, the method's own name leads to its own code", function()
  local _ <close> = fix(Patient, { Depth = false })
  local patient = Patient()
  util.hotfix_ex(Patient, "Depth", function(self, count)
    if count < 0 then error("negative") end
    return 100 + self:Depth(count)
  end)
  check.equal(patient:Depth(3), 103)
  check.equal(pcall(patient.Depth, patient, -1), false)
  check.equal(patient:Depth(1), 101)
end)

check.case("a fix may remove and restore itself", function()
  local function depth(self, count)
    xlua.hotfix(Patient, "Depth", nil)
    local own = self:Depth(count)
    xlua.hotfix(Patient, "Depth", depth)
    return -own
  end
  local _ <close> = fix(Patient, { Depth = depth })
  check.results({ -2, -3 }, Patient():Depth(2), Patient():Depth(3))
end)

check.case("an error in a fix, or a wrong result, is an exception in C#", function()
  local _ <close> = fix(Patient, {
    Twice = function() error("no dose") end,
    Divide = function() return 1, "many" end,
    Depth = function(self, count) return (self:Depth(count)) end,
  })
  assert(Visits.Failure(function() Visits.Twice(1) end):find("no dose"))
  check.refused(function() Visits.Divide(Patient()) end, "result 2 of Clinic.Patient.Divide")
  assert(Visits.Failure(function() Patient():Depth(1) end):find("stack overflow"))
end)

check.case("what cannot be fixed is refused, with the cause", function()
  local function refused(class, name, cause)
    check.refused(function() xlua.hotfix(class, name, print) end, cause)
  end
  refused(Clinic.Visitor, "Add", "Clinic.Visitor was not woven")
  refused(Clinic.Vistor, "Add", "expected a type") -- Wrong.
  refused("Clinic.Vistor", "Add", "Clinic.Vistor")
  refused(Patient, 1, "a method's name")
  for _, name in ipairs({ "Ad", "ToString", "Secret", "Peek" }) do
    refused(Patient, name, ("Clinic.Patient declares no method '%s'"):format(name))
  end
  refused(Patient, "Age", "Did you mean 'get_Age'?")
  refused(Clinic.Lab, ".cctor", "declares no method")
  refused(Clinic.Pharmacy, "get_Stock", "HotfixFlag")
  refused(Clinic.Pharmacy, "Count", "HotfixFlag")
  check.refused(function() xlua.hotfix(Patient, "Add", "a + b") end, "expected a function")
end)

check.case("a table of fixes is applied whole or not at all", function()
  for _, wrong in ipairs({ "A", "B", "C", "D", "E", "F" }) do
    check.refused(function() xlua.hotfix(Patient, { Twice = print, [wrong] = print }) end, "declares no method")
    check.equal(Visits.Twice(1), 1)
  end
end)

check.finish()
