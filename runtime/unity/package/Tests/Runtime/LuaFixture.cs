using NUnit.Framework;
using UnityEngine;
using ZLua;

namespace ZMeta.Unity.Tests {

  /// <summary>Gives each test a new Lua and an object in the scene.</summary>
  public abstract class LuaFixture {
    protected GameObject Cube { get; private set; }

    [SetUp]
    public void StartLua() {
      Cube = new GameObject("cube");
      TestLua.Start();
    }

    [TearDown]
    public void EndLua() {
      LuaAppDomain.Shutdown();
      if (Cube != null)
        Object.Destroy(Cube);
    }
  }

}
