using System;
using System.IO;
using ZLua;

namespace Heaps {
  // Plays a script of games/ in a state of its own, with a Tick after each frame.
  public static class Game {
    static Action collectCycles;

    // Returns the count of cases that passed.
    public static int Play(string script, string dialect, string collector) {
      var options = new LuaOptions { PlanDirectory = Path.Combine(
                                         Environment.GetEnvironmentVariable("ZMETA_TEST_FOLDER"),
                                         "all.plans") };
      string start = "package.path = 'tests/memory/?.lua;tests/conformance/?.lua' " +
                     $"collectgarbage('{collector}') frame = require('game').start('{script}')";
      if (dialect == "xlua") {
        using (var lua = new XLua.LuaEnv(options)) {
          lua.DoString(start);
          collectCycles = lua.CollectCycles;
          return Loop(lua.Global.Get<Func<int>>("frame"), lua.Tick);
        }
      }
      using (var lua = new LuaState(options)) {
        lua.DoString(start);
        collectCycles = LuaAppDomain.CollectCycles;
        return Loop(lua.Globals.Get<Func<int>>("frame"), lua.Tick);
      }
    }

    static int Loop(Func<int> frame, Action tick) {
      int passed;
      while ((passed = frame()) == 0) tick();
      return passed;
    }

    public static void CollectCycles() => collectCycles();

    public static void Collect() {
      GC.Collect();
      GC.WaitForPendingFinalizers();
    }

    public static int Collections => GC.CollectionCount(GC.MaxGeneration);
    public static double Megabytes => GC.GetTotalMemory(false) / 1048576.0;
  }
}
