// The cases of a LuaEnv that more than one thread uses.
using System;
using System.Threading;
using XLua;

static partial class LuaEnvTests {
  public static void MovesFromTheThreadThatMadeIt(LuaEnv unused) {
    MovesBy((lua, scope) => lua.DoString("return 1"));
    MovesBy((lua, scope) => lua.Tick());
    MovesBy((lua, scope) => lua.FullGc());
    MovesBy((lua, scope) => lua.NewTable());
    MovesBy((lua, scope) => lua.AddLoader((ref string name) => null));
    MovesBy((lua, scope) => Check.Equal(4, lua.Global.GetInPath<Farm.Cow>("cow").Legs));
    MovesBy((lua, scope) => scope.Set("x", 1));
    MovesBy((lua, scope) => Check.Equal(0, scope.Length));
  }

  // The first thread is as Unity's loading thread, which runs field initializers and then stays.
  static void MovesBy(Action<LuaEnv, LuaTable> firstUse) {
    LuaEnv lua = null;
    LuaTable scope = null;
    Func<string> speak = null;
    Action play = () => {
      Check.Throws<InvalidOperationException>("thread", () => speak());
      firstUse(lua, scope);
      Check.Equal("moo", speak());
    };
    Check.OnAnotherThread(() => {
      lua = new LuaEnv();
      scope = lua.NewTable();
      lua.DoString("cow = CS.Farm.Cow()");
      speak = lua.LoadString<Func<string>>("return cow:Speak()");
      speak();
      Check.OnAnotherThread(play);
      Check.Throws<InvalidOperationException>("thread", () => speak());
    });
    lua.Dispose();
  }

  public static void AWorkersCallbackThrows(LuaEnv lua) {
    lua.DoString("t = {} function f() return 1 end");
    var callback = lua.Global.Get<Func<int>>("f");
    var function = lua.Global.Get<LuaFunction>("f");
    var table = lua.Global.Get<LuaTable>("t");
    LuaTable scope = lua.NewTable();
    Check.Equal(lua.Global, lua.Global["_G"]);
    Check.Equal(lua.Global.GetHashCode(), lua.Global["_G"].GetHashCode());
    Check.OnAnotherThread(() => {
      foreach (Action call in new Action[] { () => callback(), () => function.Call(),
                                             () => table.Set(1, 1) })
        Check.Throws<InvalidOperationException>("thread", call);
      scope.Dispose();
    });
    Check.Equal(1, callback());
  }

  public static void AnOverlapThrows(LuaEnv lua) {
    int overlaps = 0;
    Farm.Weigh overlap = sacks => {
      Action[] calls = { () => lua.DoString(""), lua.Tick, lua.Dispose,
                         () => lua.Global.Set(1, 1) };
      Check.OnAnotherThread(() => {
        foreach (Action call in calls)
          Check.Throws<InvalidOperationException>("running on another thread", call);
      });
      return ++overlaps;
    };
    lua.Global.Set("overlap", overlap);
    lua.DoString("overlap()");
    lua.LoadString<Action>("coroutine.wrap(function() overlap() end)()")();
    lua.DoString("setmetatable({}, {__gc = function() overlap() end})");
    lua.FullGc();
    Check.Equal(3, overlaps);
  }

  public static void ChecksTheStackOfItsNewThread(LuaEnv lua) {
    Check.Needs(!Check.OnWeb, "the web has no threads");
    lua.DoString("function deep() CS.Farm.Barn.Use(deep) end");
    Exception caught = null;
    var small = new Thread(() => caught = Check.Caught<LuaException>(() => lua.DoString("deep()")),
                           512 << 10);
    small.Start();
    small.Join();
    Check.That(caught.Message.Contains("overflow"), caught.Message);
    Check.Equal(1L, lua.DoString("return 1")[0]);
  }

  // Each step must count exactly once if it returns, and not at all if it throws.
  public static void ThreadsFightOverIt(LuaEnv lua) {
    const int Threads = 3, Moves = 150;
    lua.DoString(
        @"
      count, inside = 0, false
      function step()
        assert(not inside)
        inside = true
        local before, litter = count, { CS.Farm.Cow(), tostring(count) }
        count, inside = before + litter[1].Legs // 4, false
      end");
    var step = lua.Global.Get<Action>("step");
    int steps = 0;
    Check.OnThreads(Threads, index => {
      for (int moves = 0; moves < Moves;) {
        try {
          lua.DoString("step()");
          Interlocked.Increment(ref steps);
          moves++;
          lua.Tick();
          for (int i = 0; i < 50; i++) {
            step();
            Interlocked.Increment(ref steps);
          }
        } catch (InvalidOperationException error) when (error.Message.Contains("thread")) {
          Thread.Yield();
        }
      }
    });
    Check.Equal(steps, lua.Global.Get<int>("count"));
  }

  public static void IsDisposedOfWhileItsOwnerKeepsCalling(LuaEnv unused) {
    for (int round = 0; round < 10; round++) {
      LuaEnv lua = null;
      Check.OnThreads(2, index => {
        if (index == 0)
          CallUntilRefused(ref lua);
        else
          DisposeOfOnceIdle(ref lua);
      });
      Check.Throws<ObjectDisposedException>("shut down", lua.Tick);
    }
  }

  public static void AStateIsDisposedOfAfterItsThreadWasAborted(LuaEnv unused) {
    Check.Needs(!Check.OnIl2Cpp, "IL2CPP cannot abort a thread");
    var options = new ZLua.LuaOptions { PlanDirectory = ZLua.LuaAppDomain.PlanDirectory };
    ZLua.LuaState state = null;
    using (var running = new ManualResetEventSlim()) {
      options.Print = line => running.Set();
      var thread = new Thread(
          () => (state = new ZLua.LuaState(options)).DoString("print() for _ = 1, 5000000 do end"));
      thread.Start();
      running.Wait();
      thread.Abort();
      thread.Join();
    }
    state.Dispose();
    Check.That(state.IsDisposed, "it is disposed of");
  }

  static void CallUntilRefused(ref LuaEnv shared) {
    var lua = new LuaEnv();
    var make = lua.LoadString<Action>("local litter = {}");
    make();
    Volatile.Write(ref shared, lua);
    Check.Caught<InvalidOperationException>(() => {
      for (int calls = 1;; calls++) {
        make();
        if (calls % 1000 == 0)
          Thread.Yield();
      }
    });
  }

  static void DisposeOfOnceIdle(ref LuaEnv shared) {
    while (Volatile.Read(ref shared) == null) Thread.Yield();
    while (true) {
      try {
        shared.Dispose();
        return;
      } catch (InvalidOperationException) {
        Thread.Yield();
      }
    }
  }
}
