using System;
using ZLua;
using static ZLua.LuaAppDomain;

// What C# catches when a script fails.
static class ErrorTests {
  static Exception Catch(Action action) => Check.Caught<LuaScriptException>(action);

  static void CheckCause(Action action) {
    Game.Thrown = null;
    Exception cause = Catch(action).InnerException;
    Check.That(cause != null && cause == Game.Thrown, $"the cause is what was thrown: {cause}");
  }

  // Each body runs in a coroutine of its own at the next tick.
  static void MakeDue(params string[] bodies) {
    DoString("task = Game.Later()");
    foreach (string body in bodies)
      DoString($"coroutine.wrap(function() zlua.await(task) {body} end)()");
    Game.Pending.SetResult(0);
  }

  public static void EveryEntryGivesTheCause() {
    Program.Start();
    DoString(
        @"function throw() Game.Throw() end
               cursed = setmetatable({}, {__index = throw, __newindex = throw, __len = throw})
               package.preload.cursed = throw");
    var function = Globals.Get<LuaFunction>("throw");
    var table = Globals.Get<LuaTable>("cursed");
    CheckCause(() => DoString("throw()"));
    CheckCause(function.ToDelegate<Action>());
    CheckCause(() => function.Call());
    CheckCause(() => function.Action());
    CheckCause(() => table.Get<int>("key"));
    CheckCause(() => table.Set("key", 1));
    CheckCause(() => Check.Equal(0, table.Length));
    CheckCause(() => GetFunction<Action>("cursed", "f"));
    Check.Equal(null, Catch(() => DoString("error('plain')")).InnerException);
  }

  public static void TheLoaderAndPrintGiveTheCause() {
    Print = line => Game.Throw();
    Initialize(name => {
      Game.Throw();
      return null;
    });
    CheckCause(() => DoString("print()"));
    CheckCause(() => DoString("require 'any'"));
  }

  public static void AValueReturnsThroughEveryEntry() {
    Print = line => Game.RunHook();
    Program.Start();
    DoString("problem = {} function raise() error(problem) end");
    var raise = Globals.Get<LuaFunction>("raise");
    MakeDue("raise()");
    foreach (Action entry in new Action[] { Tick, () => DoString("raise()"), () => raise.Call() }) {
      Game.Hook = entry;
      DoString("assert(select(2, pcall(Game.RunHook)) == problem)");
    }
    DoString("assert(select(2, pcall(print)) == problem)");
  }

  public static void AValueIsTextToAnotherState() {
    const string Raise = "error(setmetatable({}, {__tostring = function() return 'old' end}))";
    Program.Start();
    Exception stale = Catch(() => DoString(Raise));
    Shutdown();
    Program.Start();
    Catch(() => DoString("error({})"));
    Game.Hook = () => throw stale;
    DoString("assert(select(2, pcall(Game.RunHook)):find('LuaScriptException: old'))");
  }

  public static void TheCauseOutlivesAStateThatClosesMeanwhile() {
    Program.Start();
    Game.Hook = Shutdown;
    CheckCause(() => DoString("Game.RunHook() Game.Throw()"));
  }

  public static void DoStringRunsOnTheCallingCoroutine() {
    Program.Start();
    Game.Hook = () => DoString("assert(coroutine.running() == caller)");
    DoString("caller = coroutine.create(Game.RunHook) assert(coroutine.resume(caller))");
  }

  public static void TickGivesTheCause() {
    Program.Start();
    MakeDue("Game.Throw()");
    CheckCause(Tick);
  }

  public static void TickLosesNoCoroutineAndNoError() {
    Program.Start();
    MakeDue("error(setmetatable({}, {__tostring = function(e) return 'why: ' .. e.reason end}))",
            "Game.Throw()", "error((coroutine.running()))",
            "local _ <close> = setmetatable({}, {__close = function() error('second') end}) " +
                "error('first')",
            "last_ran = true");
    Exception all = Catch(Tick);
    Check.Equal(true, Globals.Get<bool>("last_ran"));
    var each = ((AggregateException)all.InnerException).InnerExceptions;
    string[] parts = { "__tostring failed", "no gold", "thread: ", "first", "second" };
    Check.Equal(parts.Length, each.Count);
    for (int i = 0; i < parts.Length; i++) {
      Check.That(each[i].Message.Contains(parts[i]), $"'{parts[i]}' is in: {each[i].Message}");
      Check.That(all.Message.Contains(each[i].Message), "the whole message has each");
    }
    Check.Equal(Game.Thrown, each[1].InnerException);
    Tick();
  }
}
