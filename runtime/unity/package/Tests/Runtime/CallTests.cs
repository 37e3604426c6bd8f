using System;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.Events;
using ZLua;

namespace ZMeta.Unity.Tests {

  /// <summary>Calls, callbacks and errors between Lua and the engine.</summary>
  public sealed class CallTests : LuaFixture {
    [Test]
    public void LuaSetsPropertiesOfEngineObjects() {
      TestLua.Function<Action<GameObject>>(
          @"function(cube)
              cube.name = cube.name .. ' \u{e9}\u{1f3b2}'
              cube.hideFlags = Engine.HideFlags.HideInHierarchy
              cube.transform.position = Engine.Vector3(1, 2.5, -3)
            end")(Cube);
      Assert.AreEqual("cube \u00e9\U0001f3b2", Cube.name);
      Assert.AreEqual(HideFlags.HideInHierarchy, Cube.hideFlags);
      Assert.AreEqual(new Vector3(1, 2.5f, -3), Cube.transform.position);
    }

    // Structs of floats travel in registers, by rules that differ between processors.
    [Test]
    public void StructsCrossByValueInBothDirections() {
      var combine = TestLua.Function<Func<Vector3, float, Vector3, Vector3>>(
          @"function(a, scale, b)
              a.x = a.x + 1
              return Engine.Vector3.Cross(a, b) * scale
            end");
      Assert.AreEqual(new Vector3(-1.5f, 3, -1.5f),
                      combine(new Vector3(0, 2, 3), 0.5f, new Vector3(4, 5, 6)));
    }

    [Test]
    public void AFunctionListensToAUnityEventUntilItIsRemoved() {
      var clicked = new UnityEvent();
      int calls = TestLua.Function<Func<UnityEvent, int>>(
          @"function(clicked)
              local calls = 0
              local function listener() calls = calls + 1 end
              clicked:AddListener(listener)
              clicked:Invoke()
              clicked:RemoveListener(listener)
              clicked:Invoke()
              return calls
            end")(clicked);
      Assert.AreEqual(1, calls);
    }

    [Test]
    public void ReflectionCanCallALuaDelegate() {
      var repeat = TestLua.Function<Func<string, int, string>>("string.rep");
      Assert.AreEqual("haha", repeat.DynamicInvoke("ha", 2));
    }

    [Test]
    public void LuaCatchesAnExceptionOfTheEngine() {
      string message = TestLua.Function<Func<Transform, string>>(
          @"function(childless)
              return select(2, pcall(childless.GetChild, childless, 5))
            end")(Cube.transform);
      StringAssert.Contains("UnityException", message);
    }

    [Test]
    public void ALuaErrorUnwindsThroughCSharpAndLua() {
      bool ranFinally = false;
      var fail = TestLua.Function<Action>("function() error('out of mana') end");
      var call = TestLua.Function<Action<Action>>("function(action) action() end");
      Action between = () => {
        try {
          fail();
        } finally {
          ranFinally = true;
        }
      };
      var error = Assert.Throws<LuaScriptException>(() => call(between));
      StringAssert.Contains("out of mana", error.Message);
      Assert.IsTrue(ranFinally);
    }
  }

}
