using System;
using System.IO;
using System.Threading;
using XLua;
using ZLua;

static class ProfilerTests {
  static string ProfileFile => Path.Combine(Check.Folder, "a profilé.json");

  static void Begin(Action<string> start) {
    try {
      start(ProfileFile);
    } catch (InvalidOperationException error) when (error.Message.Contains("release build")) {
      Check.Needs(false, "this library has no profiler");
    }
  }

  static void CheckHas(string text, string part) {
    Check.That(text.Contains(part), $"'{part}' is in: {text}");
  }

  public static void TheProfilerCountsEachWayIn() {
    Program.Start();
    Func<int, int, int> add = Program.Add();
    ZLua.LuaTable table = LuaAppDomain.NewTable();
    add(1, 2);
    Begin(LuaAppDomain.StartProfiler);
    Check.Throws<InvalidOperationException>("already", () => LuaAppDomain.StartProfiler());
    for (int i = 0; i < 1200; i++) add(i, i);
    for (int i = 0; i < 34; i++) table.Set("key", i);
    LuaAppDomain.Tick();
    string report = LuaAppDomain.StopProfiler();
    CheckHas(report, "1,200 from Lua to C#, and 1,234 from C# to Lua");
    CheckHas(File.ReadAllText(ProfileFile), "Game.Twice");
    Check.Throws<InvalidOperationException>("not running", () => LuaAppDomain.StopProfiler());
  }

  public static void TheProfilerLeavesOutWhatHappensOutsideLua() {
    Program.Start();
    Func<int, int, int> add = Program.Add();
    add(1, 2);
    Begin(LuaAppDomain.StartProfiler);
    for (int i = 0; i < 3; i++) {
      add(1, 2);
      GC.KeepAlive(new byte[1 << 20]);
      Thread.Sleep(100);
    }
    add(1, 2);
    LuaAppDomain.DoString(
        @"
      local _, profile = require('zmeta').stop_profiler()
      assert(profile.elapsed_ms >= 300 and profile.busy_ms < profile.elapsed_ms / 3, profile.busy_ms)
      assert(profile.csharp_bytes < 1 << 19, profile.csharp_bytes)");
  }

  public static void ClosingAStateWritesItsProfile() {
    Program.Start();
    Begin(LuaAppDomain.StartProfiler);
    LuaAppDomain.DoString(
        "kept = setmetatable({}, { __gc = function() for i = 1, 77 do Game.Twice(i) end end })");
    LuaAppDomain.Shutdown();
    CheckHas(File.ReadAllText(ProfileFile), "\"weights\":[77]");
  }

  public static void AProfileFollowsItsStateToAnotherThread() {
    using (var lua = new LuaEnv()) {
      Action work = () => lua.DoString("for i = 1, 5000 do CS.Game.Twice(i) end");
      Begin(lua.StartProfiler);
      work();
      Check.OnAnotherThread(work);
      work();
      string report = null;
      Check.OnAnotherThread(() => report = lua.StopProfiler());
      CheckHas(report, "15,000 from Lua to C#, and 6 from C# to Lua");
    }
  }
}
