using System;
using System.Collections;
using System.Linq;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;
using ZLua;

namespace ZMeta.Unity.Tests {

  /// <summary>What happens to Lua's objects and coroutines as frames pass.</summary>
  public sealed class LifetimeTests : LuaFixture {
    [UnityTest]
    public IEnumerator AwaitResumesInALaterFrame() => TestLua.AssertAwaitResumes();

    [UnityTest]
    public IEnumerator AnAsyncOperationIsAwaited() =>
        TestLua.AssertIsAwaited(Resources.LoadAsync("No such asset"));

#if UNITY_2023_1_OR_NEWER
    [UnityTest]
    public IEnumerator AnAwaitableIsAwaited() =>
        TestLua.AssertIsAwaited(Awaitable.NextFrameAsync());
#endif

    [UnityTest]
    public IEnumerator ADestroyedObjectIsNullAndThrows() {
      TestLua.Function<Action<GameObject>>("function(cube) held = cube end")(Cube);
      var isNull = TestLua.Function<Func<bool>>("function() return zlua.is_null(held) end");
      var name = TestLua.Function<Func<string>>("function() return held.name end");
      Assert.IsFalse(isNull());
      LuaAppDomain.DoString("Engine.Object.Destroy(held)");
      yield return null;
      Assert.IsTrue(isNull());
      // The Editor throws MissingReferenceException, and a Player NullReferenceException.
      StringAssert.Contains("ReferenceException",
                            Assert.Throws<LuaScriptException>(() => name()).Message);
    }

    // No variable here may hold the texture, since Unity would count that as a use.
    [UnityTest]
    public IEnumerator ATextureThatOnlyLuaHoldsStaysLoadedUntilShutdown() {
      string name = Guid.NewGuid().ToString();
      TestLua.Function<Action<string>>(
          @"function(name)
              held = Engine.Texture2D(4, 4)
              held.name = name
            end")(name);
      yield return Resources.UnloadUnusedAssets();
      Assert.IsTrue(IsLoaded(name), "Unity unloaded a texture that Lua holds");
      LuaAppDomain.Shutdown();
      yield return Resources.UnloadUnusedAssets();
      Assert.IsFalse(IsLoaded(name), "The texture outlived Lua");
    }

    static bool IsLoaded(string name) =>
        Resources.FindObjectsOfTypeAll<Texture2D>().Any(texture => texture.name == name);
  }

}
