using System;
using System.Collections.Generic;
using System.IO;
using System.Runtime.InteropServices;
using System.Text;
using ZLua;
using static ZLua.LuaAppDomain;

static class CallTests {
  delegate int Sum(int a, int b);
  delegate void Bump(ref int number);
  delegate Secret Keep(Secret secret);
  class Secret {}
  struct Unplanned {}

  [DllImport("native_module")]
  static extern IntPtr address_of_luaopen_answer();

  public static void CallsLuaAndIsCalledBack() {
    Program.Start();
    Check.Equal(43, Program.Add()(20, 3));
    Check.Throws<LuaScriptException>("shop:6: sold out\nstack traceback",
                                     () => GetFunction<Action>("shop", "fail")());
    Check.Throws<LuaScriptException>("DoString:1:", () => DoString("x = = 1"));
  }

  public static void PlaysTheDemo() {
    var lines = new List<string>();
    Print = lines.Add;
    Initialize(name => File.ReadAllBytes($"examples/arena/{name}.lua"));
    DoString("require 'main'");
    Check.Equal(File.ReadAllText("tests/examples/arena.txt"), string.Join("\n", lines) + "\n");
  }

  public static void TakesTypesThatScriptsCannotName() {
    Program.Start();
    Check.Equal(5, GetFunction<Sum>("shop", "add")(2, 1));
    int number = 1;
    GetFunction<Bump>("shop", "bump")(ref number);
    Check.Equal(2, number);
    Game.Hook = () => {};
    var secret = new Secret();
    Check.Equal(secret, GetFunction<Keep>("shop", "same")(secret));
    Check.Throws<LuaScriptException>("expected CallTests+Secret, got integer 7",
                                     () => GetFunction<Func<Secret>>("shop", "hook")());
    Check.Throws<LuaScriptException>("CallTests+Unplanned is in no plan",
                                     () => GetFunction<Action<Unplanned>>("shop", "same"));
  }

  public static void ExplainsAMissingFunction() {
    Program.Start();
    Check.Throws<LuaScriptException>("the loader has no module 'bank'",
                                     () => GetFunction<Action>("bank", "open"));
    Check.Throws<LuaScriptException>("shop.steal: the module has no such function",
                                     () => GetFunction<Action>("shop", "steal"));
    Check.Throws<LuaScriptException>("shop.version: expected System.Action, got integer 3",
                                     () => GetFunction<Action>("shop", "version"));
    Check.Throws<ArgumentException>("not a delegate", () => GetFunction<int>("shop", "add"));
  }

  public static void LoadsWhateverTheLoaderGives() {
    var modules = new Dictionary<string, object> {
      ["bytes"] = Encoding.UTF8.GetBytes("\uFEFFreturn ... .. ' é'\r\n"),
      ["empty"] = new byte[0],
      ["broken"] = "return +",
      ["number"] = 1,
    };
    Initialize(name => modules[name]);
    DoString("assert(require 'bytes' == 'bytes é' and require 'empty' == true)");
    Check.Throws<LuaScriptException>("module 'broken' does not compile: broken:1:",
                                     () => DoString("require 'broken'"));
    Check.Throws<LuaScriptException>("gave a System.Int32", () => DoString("require 'number'"));
    Check.Throws<LuaScriptException>("module 'absent': System.Collections.Generic.KeyNotFound",
                                     () => DoString("require 'absent'"));
    Check.Throws<LuaScriptException>("bytes.f: the module returns no table",
                                     () => GetFunction<Action>("bytes", "f"));
  }

  public static void RoutesPrint() {
    var lines = new List<string>();
    Print = line => lines.Add(line != "boom" ? line : throw new FormatException("no ink"));
    Program.Start();
    DoString(
        @"print('é\0', 1, nil) print()
               local ok, message = pcall(print, 'boom')
               assert(not ok and message:find('FormatException: no ink'))
               kept = setmetatable({}, {__gc = function() print('closing') end})");
    Shutdown();
    Check.Equal("é\0\t1\tnil||closing", string.Join("|", lines));
  }

  public static void OpensANativeModuleInEveryState() {
    AddNativeModule("answer", address_of_luaopen_answer());
    for (int i = 0; i < 2; i++) {
      Reset(null);
      DoString("assert(require('answer').value == 42)");
    }
  }

  public static void ATaskOfObjectEndsAsTheTaskThatIsReturned() {
    Program.Start();
    DoString("function ask() return Game.Later() end");
    var task = Globals.Get<Func<System.Threading.Tasks.Task<object>>>("ask")();
    Check.That(!task.IsCompleted, "it waits");
    Game.Pending.SetResult(9);
    Tick();
    Check.That(task.IsCompleted, "it has ended");
    Check.Equal("9", task.Result.ToString());
  }

  public static void TickResumesCoroutines() {
    Tick();
    Program.Start();
    DoString("coroutine.wrap(function() got = zlua.await(Game.Later()) error('late') end)()");
    Tick();
    Check.Equal(null, Globals.Get<int?>("got"));
    Game.Pending.SetResult(9);
    Check.Throws<LuaScriptException>("late", Tick);
    Check.Equal(9, Globals.Get<int?>("got"));
  }

  public static void WhatWaitsInAClosedStateEndsQuietly() {
    Program.Start();
    DoString(
        @"function errand() zlua.await(Game.Later():ConfigureAwait(false)) end
               routine = coroutine.create(function() while true do coroutine.yield(1) end end)");
    System.Threading.Tasks.Task errand = Globals.Get<Func<System.Threading.Tasks.Task>>("errand")();
    var routine = Globals.Get<System.Collections.IEnumerator>("routine");
    Check.Equal(true, routine.MoveNext());
    Shutdown();
    Game.Pending.SetResult(9);
    Check.Equal(false, routine.MoveNext());
    Check.Equal(false, errand.IsCompleted);
  }
}
