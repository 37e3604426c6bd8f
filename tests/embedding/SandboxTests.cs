using System;
using System.Text;
using ZLua;

// The C# side of a sandbox. tests/robustness has what scripts can do in one.
static class SandboxTests {
  const string Stopped = "the sandbox's instruction limit of 50000";

  static LuaOptions Options() {
    var sandbox =
        new Sandbox { Allow = new[] { "Game.Twice", "Game.Echo" }, Deny = new[] { "Game.Echo" },
                      InstructionLimit = 50000, TimeLimit = 600000 };
    return new LuaOptions { PlanDirectory = Program.Plans, Sandbox = sandbox };
  }

  public static void SandboxStopsEachKindOfCall() {
    using (var mod = new LuaState(Options())) {
      mod.DoString(
          @"function spin() while true do pcall(function() while true do end end) end end
                     function twice(n) return CSharp.Game.Game.Twice(n) end
                     trap = setmetatable({}, {__index = spin})");
      LuaTable globals = mod.Globals;
      Check.Throws<LuaScriptException>(Stopped, globals.Get<Action>("spin"));
      Check.Throws<LuaScriptException>(Stopped, () => globals.Get<LuaFunction>("spin").Call());
      Check.Throws<LuaScriptException>(Stopped, () => globals.Get<LuaTable>("trap").Get<int>("x"));
      Check.Throws<LuaScriptException>(Stopped, () => mod.DoString("spin()"));
      Check.Throws<LuaScriptException>("does not allow Game.Echo",
                                       () => mod.DoString("CSharp.Game.Game.Echo({})"));
      Func<int, int> twice = globals.Get<Func<int, int>>("twice");
      for (int i = 0; i < 20000; i++) Check.Equal(2 * i, twice(i));
    }
  }

  public static void SandboxIsNeverReloaded() {
    LuaOptions options = Options();
    options.Loader = name => "runs = (runs or 0) + 1";
    using (var mod = new LuaState(options)) {
      mod.DoString("require('mod') assert(require('zmeta').reload == nil)");
      Check.Throws<LuaScriptException>("a sandbox cannot reload", () => mod.Reload("mod"));
      Check.Equal(1, mod.Globals.Get<int>("runs"));
    }
  }

  public static void SandboxGetsNoNativeModules() {
    NativeModules.List = () => { throw new Exception("the list was read"); };
    try {
      using (var mod = new LuaState(Options())) {
        Check.Throws<LuaScriptException>("a sandbox has no native modules",
                                         () => mod.AddNativeModule("native", (IntPtr)1));
      }
    } finally {
      NativeModules.List = null;
    }
  }

  public static void SandboxOfTheAppDomainHasItsSettings() {
    LuaAppDomain.Sandbox = new Sandbox { MemoryLimit = -1 };
    try {
      Check.Throws<InvalidOperationException>("negative", () => LuaAppDomain.Initialize(null));
      LuaAppDomain.Sandbox = new Sandbox();
      LuaAppDomain.Initialize(null);
      LuaAppDomain.DoString("assert(io == nil)");
    } finally {
      LuaAppDomain.Sandbox = null;
    }
  }

  public static void SandboxedEnvTakesOnlySource() {
    using (var mod = new XLua.LuaEnv(Options())) {
      mod.AddLoader((ref string path) => {
        path = "mods/" + path + ".lua";
        return Encoding.UTF8.GetBytes("return CS.Game.Twice(4)");
      });
      Check.Equal(8L, mod.DoString("return (require('main'))")[0]);
      Refuses("attempt to load a binary chunk", () => mod.DoString("\u001bLua"));
      Refuses(Stopped, () => mod.DoString("while true do end"));
      var finalizing = (XLua.LuaTable)mod.DoString("return {__gc = print}")[0];
      Refuses("a sandbox has no __gc", () => mod.NewTable().SetMetaTable(finalizing));
    }
  }

  static void Refuses(string part, Action action) {
    string message = Check.Caught<Exception>(action).Message;
    Check.That(message.Contains(part), $"'{part}' is in: {message}");
  }
}
