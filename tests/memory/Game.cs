using System;
using System.IO;
using ZLua;

namespace Heaps {
  // Plays a script of games/ in a state of its own, with a Tick after each frame.
  public static class Game {
    static IDisposable state;
    static Func<int> frame;
    static Action tick, collectCycles;

    public static void Start(string script, string dialect, string collector) {
      var options = new LuaOptions { PlanDirectory = Path.Combine(
                                         Environment.GetEnvironmentVariable("ZMETA_TEST_FOLDER"),
                                         "all.plans") };
      string start = "package.path = 'tests/memory/?.lua;tests/conformance/?.lua' " +
                     $"collectgarbage('{collector}') frame = require('game').start('{script}')";
      if (dialect == "xlua") {
        var lua = new XLua.LuaEnv(options);
        state = lua;
        lua.DoString(start);
        frame = lua.Global.Get<Func<int>>("frame");
        tick = lua.Tick;
        collectCycles = lua.CollectCycles;
      } else {
        var lua = new LuaState(options);
        state = lua;
        lua.DoString(start);
        frame = lua.Globals.Get<Func<int>>("frame");
        tick = lua.Tick;
        collectCycles = LuaAppDomain.CollectCycles;
      }
    }

    // Returns 0 until the script has ended, and then the count of cases that passed.
    public static int PlayFrame() {
      int passed = frame();
      if (passed == 0)
        tick();
      return passed;
    }

    public static void Stop() => state.Dispose();

    public static void CollectCycles() => collectCycles();

    public static void Collect() {
      GC.Collect();
      GC.WaitForPendingFinalizers();
    }

    public static int Collections => GC.CollectionCount(GC.MaxGeneration);
    public static double Megabytes => GC.GetTotalMemory(false) / 1048576.0;
  }
}
