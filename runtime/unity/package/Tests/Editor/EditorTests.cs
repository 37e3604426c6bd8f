using System;
using System.Collections;
using System.IO;
using System.Linq;
using NUnit.Framework;
using UnityEditor;
using UnityEngine.TestTools;
using ZLua;
using ZMeta.Unity.Tests;

namespace ZMeta.Unity.Editor.Tests {

  /// <summary>The Editor's plans, and Lua's life among domain reloads and play mode. There is no
  /// SetUp, since Unity would run it again after each reload.</summary>
  public sealed class EditorTests {
    [TearDown]
    public void EndLua() => LuaAppDomain.Shutdown();

    [Test]
    public void ThePlansMatchTheLoadedAssemblies() {
      TestLua.Start();
      // This throws if the assembly has no plan, or a plan with another MVID.
      var opens =
          TestLua.Function<Func<string, bool>>("function(name) return CSharp[name] ~= nil end");
      Type[] samples = { typeof(object), typeof(UnityEngine.Object), typeof(EditorApplication),
                         typeof(LuaAppDomain), typeof(EditorTests) };
      foreach (string name in samples.Select(type => type.Assembly.GetName().Name)) {
        Assert.IsTrue(opens(name), name);
      }
    }

    [UnityTest]
    public IEnumerator ADomainReloadMakesMissingPlans() {
      TestLua.Start();
      File.Delete(Path.Combine(LuaAppDomain.PlanDirectory, "ZMeta.Unity.Editor.Tests.zmeta"));
      EditorUtility.RequestScriptReload();
      yield return new WaitForDomainReload();
      ThePlansMatchTheLoadedAssemblies();
    }

    [UnityTest]
    public IEnumerator LuaEndsWithPlayMode() {
      yield return new EnterPlayMode();
      TestLua.Start();
      yield return new ExitPlayMode();
      yield return null;  // Unity may raise EnteredEditMode after it has resumed this test.
      Assert.IsFalse(LuaAppDomain.IsInitialized);
    }

    [UnityTest]
    public IEnumerator AwaitResumesInEditMode() {
      TestLua.Start();
      return TestLua.AssertAwaitResumes();
    }
  }

}
