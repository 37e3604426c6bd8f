// What only a C# host can show of hot fixes. Each public method is a case; lifetime.lua runs them.
using System;
using System.IO;
using System.Linq;
using System.Reflection;
using Clinic;
using XLua;

static class LifetimeTests {
  const string FixAdd = "xlua.hotfix(CS.Clinic.Patient, 'Add', function(_, a, b) return {0} end)";

  static LuaEnv Open() {
    return new LuaEnv(
        new ZLua.LuaOptions { PlanDirectory = Path.Combine(Check.Folder, "all.plans") });
  }

  public static void DisposingRemovesTheFixes() {
    using (LuaEnv lua = Open()) {
      lua.DoString(string.Format(FixAdd, "a + b"));
      Check.Equal(7, new Patient().Add(5, 2));
    }
    Check.Equal(3, new Patient().Add(5, 2));
  }

  public static void DisposingUnderAFixRemovesItAtOnce() {
    LuaEnv lua = Open();
    lua.Global.Set<string, Action>("restart", lua.Dispose);
    lua.DoString(string.Format(FixAdd, "restart() or 0"));
    Check.Equal(0, new Patient().Add(5, 2));
    Check.Equal(3, new Patient().Add(5, 2));
  }

  public static void TheLatestStatesFixIsUsed() {
    using (LuaEnv first = Open()) {
      first.DoString(string.Format(FixAdd, 1));
      using (LuaEnv second = Open()) {
        second.DoString("xlua.hotfix(CS.Clinic.Patient, 'Add', nil)");
        Check.Equal(1, new Patient().Add(5, 2));
        second.DoString(string.Format(FixAdd, 2));
        Check.Equal(2, new Patient().Add(5, 2));
      }
      Check.Equal(1, new Patient().Add(5, 2));
    }
  }

  public static void AWorkerGetsAnException() {
    using (LuaEnv lua = Open()) {
      Check.OnAnotherThread(() => Check.Equal(3, new Patient().Add(5, 2)));
      lua.DoString(string.Format(FixAdd, "a + b"));
      Check.OnAnotherThread(() => Check.Throws<InvalidOperationException>(
                                "Clinic.Patient.Add has a hot fix", () => new Patient().Add(5, 2)));
    }
  }

  public static void AFinalizersFixRunsAtTheNextTick() {
    Check.Needs(!Check.OnWeb, "the web collects only between frames");
    using (LuaEnv lua = Open()) {
      lua.DoString(
          @"sizes = 0
        xlua.hotfix(CS.Clinic.Bandage, 'Finalize', function(self) sizes = sizes + self.size end)");
      Check.OnAnotherThread(Visits.DropBandages);
      GC.Collect();
      GC.WaitForPendingFinalizers();
      int finalized = Bandage.Finalized;
      Check.That(finalized > 0, "C#'s own finalizer has run");
      Check.Equal(0, lua.Global.Get<int>("sizes"));
      lua.Tick();
      Check.That(lua.Global.Get<int>("sizes") >= 3 * finalized, "each fix has had its object");
    }
  }

  public static void AFixedCallAllocatesNothing() {
    Check.Needs(!Check.OnIl2Cpp, "IL2CPP does not count a thread's allocations");
    using (LuaEnv lua = Open()) {
      lua.DoString("require('xlua.util').hotfix_ex(CS.Clinic.Patient, 'Add', " +
                   "function(self, a, b) return self:Add(a, b) + 1 end)");
      var patient = new Patient();
      Func<long> allocated = () => GC.GetAllocatedBytesForCurrentThread();
      var memory = lua.LoadString<Func<double>>("return collectgarbage('count')");
      lua.StopGc();
      Check.Equal(4, patient.Add(5, 2));
      double inLua = memory();
      long inCSharp = allocated();
      for (int i = 0; i < 1000; i++) patient.Add(i, 2);
      inCSharp = allocated() - inCSharp;
      Check.Equal(0L, inCSharp);
      Check.Equal(inLua, memory());
    }
  }

  public static void ABridgeOutlivesItsStateSafely() {
    IDoctor doctor;
    using (LuaEnv lua = Open()) {
      lua.DoString("doctor = { Fee = 4 }");
      doctor = lua.Global.Get<IDoctor>("doctor");
      var dismissed = lua.Global.Get<IDoctor>("doctor");
      ((IDisposable)dismissed).Dispose();
      Check.Caught<ObjectDisposedException>(() => dismissed.Examine(1));
      Check.Equal(4, doctor.Fee);
    }
    Check.Caught<ObjectDisposedException>(() => doctor.Examine(1));
  }
}

public static class LifetimeCases {
  const BindingFlags Own = BindingFlags.Public | BindingFlags.Static | BindingFlags.DeclaredOnly;

  public static string Names =>
      string.Join(" ", typeof(LifetimeTests).GetMethods(Own).Select(method => method.Name));

  public static void Run(string name) {
    ((Action)Delegate.CreateDelegate(typeof(Action), typeof(LifetimeTests).GetMethod(name)))();
  }
}
