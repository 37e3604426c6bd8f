using System;
using System.IO;
using ZLua;
using static ZLua.LuaAppDomain;

static class LifetimeTests {
  public static void LateCallsThrow() {
    Program.Start();
    var add = Program.Add();
    LuaTable globals = Globals;
    Check.Throws<InvalidOperationException>("already", Program.Start);
    Shutdown();
    Shutdown();
    Check.Throws<ObjectDisposedException>("shut down", () => DoString(""));
    Check.Throws<ObjectDisposedException>("shut down", () => Program.Add());
    Program.Start();
    Check.Throws<ObjectDisposedException>("shut down", () => add(1, 1));
    Check.Throws<ObjectDisposedException>("shut down", () => globals.Set(1, 1));
    globals.Dispose();
  }

  public static void OtherThreadsThrow() {
    Program.Start();
    var add = Program.Add();
    LuaTable globals = Globals;
    Check.OnAnotherThread(() => {
      foreach (Action call in new Action[] { () => add(1, 1), () => DoString(""), Tick, Shutdown,
                                             () => Program.Add(), () => globals.Set(1, 1) }) {
        Check.Throws<InvalidOperationException>("thread", call);
      }
      globals.Dispose();
    });
    Check.Equal(3, add(1, 1));
  }

  public static void ShutsDownUnderAScript() {
    Program.Start();
    var add = Program.Add();
    Game.Hook = () => {
      Shutdown();
      Check.That(!IsInitialized, "Lua is shut down");
      Check.Throws<ObjectDisposedException>("shut down", () => add(1, 1));
    };
    Check.Equal(7, GetFunction<Func<int>>("shop", "hook")());
    Tick();
    Check.That(!Program.IsMapped(Program.Plans), "the next Tick frees it");
  }

  public static void ATickEndsAtShutdown() {
    Program.Start();
    int calls = 0;
    Game.Hook = () => {
      calls++;
      Shutdown();
    };
    DoString(
        @"local task = Game.Later()
               for _ = 1, 3 do coroutine.wrap(function() zlua.await(task) Game.RunHook() end)() end");
    Game.Pending.SetResult(9);
    Tick();
    Check.Equal(1, calls);
  }

  public static void RestartsUnderACoroutine() {
    Program.Start();
    Game.Hook = () => Reset(Program.Load);
    DoString("old = true coroutine.wrap(Game.RunHook)() assert(Game.Twice(2) == 4)");
    DoString("assert(not old)");
    Game.Hook = Shutdown;
    DoString(Program.Prelude + "kept = setmetatable({}, {__gc = function() Game.RunHook() end})");
    Shutdown();
    Check.That(!Program.IsMapped(Program.Plans), "both states are freed");
  }

  public static void RestartsWithFlatMemory() {
    string leaks = Environment.GetEnvironmentVariable("ZMETA_TEST_HOST_LEAKS");
    Check.Needs(leaks == null, leaks);
    Restart(30);
    long resident = ResidentBytes(), managed = GC.GetTotalMemory(true);
    Restart(100);
    long residentGrowth = ResidentBytes() - resident;
    long managedGrowth = GC.GetTotalMemory(true) - managed;
    // AddressSanitizer holds freed memory back.
    if (Environment.GetEnvironmentVariable("ASAN_OPTIONS") == null)
      Check.That(residentGrowth < 1 << 20, $"{residentGrowth} more resident bytes are few");
    Check.That(managedGrowth < 64 << 10, $"{managedGrowth} more managed bytes are few");
  }

  public static void SurvivesDomainReloads() {
    Check.Needs(!Check.OnIl2Cpp, "IL2CPP has only one domain");
    ReloadDomains();
  }

  static void ReloadDomains() {
    for (int i = 0; i < 3; i++) {
      AppDomain domain = AppDomain.CreateDomain("scripts");
      domain.SetData("plans", Program.Plans);
      domain.DoCallBack(PlayAndLeaveRunning);
      Check.That(Program.IsMapped(Program.Plans), "the domain's state is live");
      AppDomain.Unload(domain);
      Check.That(!Program.IsMapped(Program.Plans), "unloading closed it");
    }
    Restart(1);
  }

  static void PlayAndLeaveRunning() {
    PlanDirectory = (string)AppDomain.CurrentDomain.GetData("plans");
    Play();
  }

  static void Play() {
    Print = line => {};
    Program.Start();
    Check.Equal(43, Program.Add()(20, 3));
    DoString(
        @"Game.Table = {item = CSharp.Game.Item._default(), text = ('x'):rep(100000)}
               Game.Hook = function() print(Game.Pick(1)) end
               Game.RunHook()");
    Game.Table.Set("ballast", new byte[10000]);
  }

  static void Restart(int count) {
    for (int i = 0; i < count; i++) {
      Play();
      Check.That(Program.IsMapped(Program.Plans), "plans are mapped");
      Shutdown();
      Check.That(!Program.IsMapped(Program.Plans), "plans are unmapped");
      GC.Collect();
    }
  }

  static long ResidentBytes() {
    return long.Parse(File.ReadAllText("/proc/self/statm").Split(' ')[1]) *
           Environment.SystemPageSize;
  }
}
