using System;
using System.Collections;
using System.Threading.Tasks;
using NUnit.Framework;
using ZLua;

namespace ZMeta.Unity.Tests {

  /// <summary>Runs the tests' scripts in LuaAppDomain, as the package has set it up.</summary>
  public static class TestLua {
    const int MostFramesForATick = 10;
    const int MostFramesForALoad = 1000;

    /// <summary>Ends any running Lua. In the new one, `Engine.Vector3` is UnityEngine.Vector3.
    /// </summary>
    public static void Start() {
      string usageFile = LuaAppDomain.UsageFile;
#if UNITY_EDITOR
      // The project's usage file would keep what these tests use in every later build.
      LuaAppDomain.UsageFile = null;
#endif
      try {
        LuaAppDomain.Reset(name => null);
      } finally {
        LuaAppDomain.UsageFile = usageFile;
      }
      LuaAppDomain.DoString(
          @"Engine = setmetatable({}, { __index = function(_, name)
              return CSharp['UnityEngine.CoreModule']['UnityEngine.' .. name]
            end })");
    }

    /// <summary>Makes a delegate of Lua source such as "function() return 1 end".</summary>
    public static T Function<T>(string source) {
      LuaAppDomain.DoString("under_test = " + source);
      return LuaAppDomain.GetFunction<T>("_G", "under_test");
    }

    /// <summary>Lets frames pass, and fails unless the package calls Tick in one of them.</summary>
    public static IEnumerator AssertAwaitResumes() {
      var delivery = new TaskCompletionSource<int>();
      Function<Action<Task<int>>>(
          @"function(task)
              coroutine.wrap(function() delivered = zlua.await(task) end)()
            end")(delivery.Task);
      var delivered = Function<Func<int>>("function() return delivered or 0 end");
      delivery.SetResult(3);
      Assert.AreEqual(0, delivered(), "The coroutine resumed outside Tick");
      for (int frame = 0; frame < MostFramesForATick && delivered() == 0; ++frame)
        yield return null;
      Assert.AreEqual(3, delivered());
    }

    /// <summary>The same for a function that gives a task, and awaits something of Unity's.
    /// </summary>
    public static IEnumerator AssertIsAwaited<T>(T awaitable) {
      Task<int> task =
          Function<Func<T, Task<int>>>("function(x) zlua.await(x) return 3 end")(awaitable);
      for (int frame = 0; frame < MostFramesForALoad && !task.IsCompleted; ++frame)
        yield return null;
      Assert.IsTrue(task.IsCompleted, "The coroutine still waits");
      Assert.AreEqual(3, task.Result);
    }
  }

}
