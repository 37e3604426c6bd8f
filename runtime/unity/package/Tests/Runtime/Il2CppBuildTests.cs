using System;
using System.Reflection;
using NUnit.Framework;
using UnityEngine;
using ZLua;

namespace ZMeta.Unity.Tests {

  /// <summary>Whether the package's build steps reached this Player.</summary>
  public sealed class Il2CppBuildTests : LuaFixture {
    static void RequireIl2CppPlayer() {
#if UNITY_EDITOR || !ENABLE_IL2CPP
      Assert.Ignore("Only an IL2CPP Player is stamped and stripped");
#endif
    }

    [Test]
    public void ThePlayerIsStamped() {
      RequireIl2CppPlayer();
      FieldInfo stamp = typeof(LuaAppDomain)
                            .Assembly.GetType("ZLua.BuildStamp", throwOnError: true)
                            .GetField("Assemblies", BindingFlags.Static | BindingFlags.NonPublic);
      // A blank stamp has dashes after the colon, where each assembly has 16 digits.
      StringAssert.IsMatch("^zmeta build stamp 1:[0-9a-f]{16}", (string)stamp.GetValue(null));
    }

    [Test]
    public void ThePlansRecordWhatTheLinkerStripped() {
      RequireIl2CppPlayer();
      if (Application.platform == RuntimePlatform.OSXPlayer)
        Assert.Ignore("A macOS Player is signed before its plans could be replaced");
      // Hardly any game calls this method, and UsedByLua.xml must not keep it.
      string message = TestLua.Function<Func<string>>(
          @"function()
              local is_kept, message = pcall(function() Engine.Mathf.Gamma(1, 1, 1) end)
              return not is_kept and message or nil
            end")();
      if (message == null)
        Assert.Ignore("The linker kept Mathf.Gamma, which this test needs to be stripped");
      // Plans without the record give "is in the plans but not in this Player".
      StringAssert.Contains("was stripped from the Player", message);
    }
  }

}
