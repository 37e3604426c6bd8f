// The static libraries of iOS and the web hold the guard themselves, and Mono needs none.
#if ENABLE_IL2CPP && !UNITY_EDITOR && (UNITY_STANDALONE || UNITY_ANDROID)
using System;
using System.Runtime.InteropServices;
using NUnit.Framework;

namespace ZMeta.Unity.Tests {

  /// <summary>Whether Unity compiled zmeta_guard.cpp into this Player. Lua works without it, but
  /// calls C# more slowly.</summary>
  public sealed class GuardTests {
    [Test]
    public void TheGamesLibraryExportsTheGuard() {
      IntPtr game = Open(GameLibrary);
      Assert.AreNotEqual(IntPtr.Zero, game, $"{GameLibrary} was not found");
      Assert.AreNotEqual(IntPtr.Zero, Find(game, "zmeta_guard_1"), $"{GameLibrary} has no guard");
    }

#if UNITY_STANDALONE_WIN
    const string GameLibrary = "GameAssembly.dll";

    [DllImport("kernel32", EntryPoint = "GetModuleHandleA")]
    static extern IntPtr Open(string library);
    [DllImport("kernel32", EntryPoint = "GetProcAddress")]
    static extern IntPtr Find(IntPtr library, string name);
#else
#if UNITY_ANDROID
    const string Loader = "libdl.so";
    const string GameLibrary = "libil2cpp.so";
#elif UNITY_STANDALONE_OSX
    const string Loader = "/usr/lib/libSystem.dylib";
    static string GameLibrary =>
        UnityEngine.Application.dataPath + "/Frameworks/GameAssembly.dylib";
#else
    const string Loader = "libdl.so.2";
    static string GameLibrary => UnityEngine.Application.dataPath + "/../GameAssembly.so";
#endif
    const int RtldLazy = 1;

    [DllImport(Loader, EntryPoint = "dlopen")]
    static extern IntPtr Open(string library, int flags = RtldLazy);
    [DllImport(Loader, EntryPoint = "dlsym")]
    static extern IntPtr Find(IntPtr library, string name);
#endif
  }

}
#endif
