// Runs a workload as a game would, in a Lua state that C# creates. Mono runs it as MonoHost.exe,
// and il2cpp_main calls it in a Player. The arguments are:  PLANS zlua|xlua SCRIPT
using System;
using System.Diagnostics;
using System.Globalization;

namespace Bench {
  public static class Host {
    public static void Main(string[] arguments) {
      string plans = arguments[0], dialect = arguments[1], script = arguments[2];

      // The time includes loading libzmeta, since a game pays for that too.
      var watch = Stopwatch.StartNew();
      Action<string> run = dialect == "xlua" ? CreateLuaEnv(plans) : CreateLuaState(plans);
      watch.Stop();

      run("dofile [==[" + script + "]==]");
      // Lua prints it, so that it cannot overtake output that the script left in C's buffer.
      string time = watch.Elapsed.TotalMilliseconds.ToString("F3", CultureInfo.InvariantCulture);
      run("print 'environment_ms " + time + "'");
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
