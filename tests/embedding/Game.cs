// A game whose C# hosts Lua through ZLua.dll. cases.lua runs its cases.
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
  public static Exception Thrown;
  public static TaskCompletionSource<int> Pending;

  public static int Twice(int number) => 2 * number;
  public static void RunHook() => Hook();
  public static void Throw() => throw(Thrown = new FormatException("no gold"));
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
  public static string Plans;
  public static string Pack => Path.Combine(Check.Folder, "all.zpak");
  public static string SetId => File.ReadAllText(Path.Combine(Check.Folder, "id")).Trim();

  public static object Load(string module) => module == "shop" ? Shop : null;

  public static void Start() {
    LuaAppDomain.Initialize(Load);
    LuaAppDomain.DoString(Prelude);
  }

  public static Func<int, int, int> Add() {
    return LuaAppDomain.GetFunction<Func<int, int, int>>("shop", "add");
  }

  public static bool IsMapped(string path) {
    Check.Needs(!Check.OnWeb, "the web maps no files");
    return File.ReadAllText("/proc/self/maps").Contains(path);
  }
}

// Each public method of these classes is a case.
public static class Cases {
  static readonly Type[] Suites = { typeof(CallTests),     typeof(TableTests),  typeof(PlanTests),
                                    typeof(LifetimeTests), typeof(ThreadTests), typeof(ErrorTests),
                                    typeof(ProfilerTests), typeof(SandboxTests) };

  static IEnumerable<MethodInfo> All =>
      Suites.SelectMany(suite => suite.GetMethods(BindingFlags.Static | BindingFlags.Public));

  public static string Names => string.Join(" ", All.Select(test => test.Name).ToArray());

  public static void Run(string name, string plans) {
    LuaAppDomain.PlanDirectory = Program.Plans = Path.Combine(Check.Folder, plans);
    LuaAppDomain.PlanPack = null;
    LuaAppDomain.PlanSetId = null;
    LuaAppDomain.CopyPlans = false;
    LuaAppDomain.Print = null;
    try {
      All.First(test => test.Name == name).Invoke(null, null);
    } finally {
      LuaAppDomain.Shutdown();
    }
  }

  // It holds only before the first case.
  public static void RefusesBeforeInitialize() {
    Check.Throws<InvalidOperationException>("Initialize", () => LuaAppDomain.DoString(""));
  }
}
