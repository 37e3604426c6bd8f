// Runs a workload as a game would, in a Lua state that C# creates. Mono runs it as MonoHost.exe,
// and il2cpp_main calls it in a Player. The arguments are:  PLANS zlua|xlua [--play] SCRIPT
// With --play it then calls the script's global `frame` and Tick, until that function returns
// false.
using System;
using System.Diagnostics;
using System.Globalization;

namespace Bench {
  public static class Host {
    public static void Main(string[] arguments) {
      string plans = arguments[0], dialect = arguments[1], script = arguments[arguments.Length - 1];
      string code = "dofile [==[" + script + "]==]";
      if (arguments[2] == "--play") {
        Play(new ZLua.LuaOptions { PlanDirectory = plans }, dialect, code);
        return;
      }

      // The time includes loading libzmeta, since a game pays for that too.
      var watch = Stopwatch.StartNew();
      Action<string> run = dialect == "xlua" ? CreateLuaEnv(plans) : CreateLuaState(plans);
      watch.Stop();

      run(code);
      // Lua prints it, so that it cannot overtake output that the script left in C's buffer.
      string time = watch.Elapsed.TotalMilliseconds.ToString("F3", CultureInfo.InvariantCulture);
      run("print 'environment_ms " + time + "'");
    }

    static void Play(ZLua.LuaOptions options, string dialect, string code) {
      if (dialect == "xlua") {
        var environment = new XLua.LuaEnv(options);
        environment.DoString(code);
        for (var frame = environment.Global.Get<Func<bool>>("frame"); frame();) environment.Tick();
      } else {
        var state = new ZLua.LuaState(options);
        state.DoString(code);
        for (var frame = state.Globals.Get<Func<bool>>("frame"); frame();) state.Tick();
      }
    }

    static Action<string> CreateLuaState(string plans) {
      var state = new ZLua.LuaState(new ZLua.LuaOptions { PlanDirectory = plans });
      return code => state.DoString(code);
    }

    static Action<string> CreateLuaEnv(string plans) {
      var environment = new XLua.LuaEnv(new ZLua.LuaOptions { PlanDirectory = plans });
      return code => environment.DoString(code);
    }
  }
}
