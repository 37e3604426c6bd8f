using System;
using System.Threading;
using ZLua;

static class ThreadTests {
  const int Threads = 4, Rounds = 5;

  // It makes objects enough for several of the runtime's arrays, and calls in both directions.
  const string Work =
      @"
    local Builder = CSharp.mscorlib['System.Text.StringBuilder']
    local held = {}
    return {
      fill = function(mark)
        for i = 1, 2500 do held[i] = Builder(mark):Append(CSharp.Game.Game.Twice(i)) end
      end,
      check = function(mark)
        for i, builder in ipairs(held) do assert(builder:ToString() == mark .. 2 * i) end
        assert(not pcall(CSharp.mscorlib['System.Int32'].Parse, mark))
        return #held
      end,
    }";

  static int arrivals;

  public static void StatesRunOnManyThreadsAtOnce() {
    arrivals = 0;
    Check.OnThreads(Threads, index => {
      for (int round = 1; round <= Rounds; round++) Play($"thread {index}, ", round);
    });
  }

  public static void AStateIsDisposedOfAfterItsThread() {
    LuaState lua = null;
    bool wasClosed = false;
    Check.OnAnotherThread(() => {
      lua = new LuaState(
          new LuaOptions { PlanDirectory = Program.Plans, Print = line => wasClosed = true });
      lua.DoString("kept = setmetatable({}, {__gc = function() print() end})");
    });
    // The system may give the next thread the same id.
    Check.OnAnotherThread(() => Check.Throws<InvalidOperationException>("thread", lua.Tick));
    Check.Throws<InvalidOperationException>("thread", () => lua.DoString(""));
    lua.Dispose();
    Check.That(wasClosed, "Lua has run its finalizers");
  }

  static void Play(string mark, int round) {
    var options = new LuaOptions { PlanDirectory = Program.Plans, Loader = name => Work };
    using (var lua = new LuaState(options)) {
      try {
        lua.GetFunction<Action<string>>("work", "fill")(mark);
      } finally {
        WaitForTheOthers(round);
      }
      GC.Collect();
      Check.Equal(2500, lua.GetFunction<Func<string, int>>("work", "check")(mark));
    }
  }

  // So that all states are certain to be open at once. A thread that failed earlier never comes.
  static void WaitForTheOthers(int round) {
    Interlocked.Increment(ref arrivals);
    for (int waits = 0; Interlocked.Add(ref arrivals, 0) < round * Threads; waits++) {
      Check.That(waits < 60000, "the other threads keep up");
      Thread.Sleep(1);
    }
  }
}
