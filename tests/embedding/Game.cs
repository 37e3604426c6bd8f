// A game as Mono runs it: C# starts, loads libzmeta and calls Lua.
//   mono Game.exe PLANS PACK SET_ID [CASE]
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Threading.Tasks;
using ZLua;

// What scripts see.
public static class Game {
  public static LuaTable Table;
  public static LuaFunction Function;
  public static Action Hook;
  public static TaskCompletionSource<int> Pending;

  public static int Twice(int number) => 2 * number;
  public static void RunHook() => Hook();
  public static Task<int> Later() => (Pending = new TaskCompletionSource<int>()).Task;
  public static LuaTable Echo(LuaTable table) => table;
  public static string Pick(LuaTable table) => "table";
  public static string Pick(int[] numbers) => "array";
  public static string Pick(LuaFunction function) => "function";
  public static string Pick(object anything) => "object";
  public static string Prefer(LuaFunction function) => "function";
  public static string Prefer(Action action) => "delegate";
}

public struct Item {
  public string Name;
  public int Price;
}

static class Program {
  public const string Prelude = "Game = CSharp.Game.Game\n";

  const string Shop = Prelude +
                      @"
    local shop = {version = 3}
    function shop.add(a, b) return Game.Twice(a) + b end
    function shop.same(value) return value end
    function shop.fail() error('sold out') end
    function shop.hook() Game.RunHook() return 7 end
    function shop.bump(handle) zlua.set_opaquevalue(handle, zlua.get_opaquevalue(handle) + 1) end
    return shop";

  // Each test starts with PlanDirectory set, and nothing else.
  public static string Plans, Pack, SetId;

  public static object Load(string module) => module == "shop" ? Shop : null;

  public static void Start() {
    LuaAppDomain.Initialize(Load);
    LuaAppDomain.DoString(Prelude);
  }

  public static Func<int, int, int> Add() {
    return LuaAppDomain.GetFunction<Func<int, int, int>>("shop", "add");
  }

  public static bool IsMapped(string path) => File.ReadAllText("/proc/self/maps").Contains(path);

  static IEnumerable<MethodInfo> Tests(params Type[] suites) {
    return suites.SelectMany(suite => suite.GetMethods(BindingFlags.Static | BindingFlags.Public));
  }

  static int Main(string[] arguments) {
    Plans = arguments[0];
    Pack = arguments[1];
    SetId = arguments[2];
    Check.Throws<InvalidOperationException>("Initialize", () => LuaAppDomain.DoString(""));
    int ran = 0, failed = 0;
    foreach (MethodInfo test in Tests(typeof(CallTests), typeof(TableTests), typeof(PlanTests),
                                      typeof(LifetimeTests))) {
      if (arguments.Length > 3 && !arguments.Skip(3).Contains(test.Name))
        continue;
      LuaAppDomain.PlanDirectory = Plans;
      LuaAppDomain.PlanPack = null;
      LuaAppDomain.PlanSetId = null;
      LuaAppDomain.CopyPlans = false;
      LuaAppDomain.Print = null;
      ran++;
      try {
        test.Invoke(null, null);
      } catch (TargetInvocationException failure) {
        Console.WriteLine($"FAILED {test.Name}: {failure.InnerException}");
        failed++;
      }
      LuaAppDomain.Shutdown();
    }
    Console.WriteLine($"{ran - failed} of {ran} passed");
    return ran > 0 && failed == 0 ? 0 : 1;
  }
}
