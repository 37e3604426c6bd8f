using System.IO;
using UnityEditor;
using UnityEngine;
using ZLua;

namespace ZMeta.Unity.Editor {

  /// <summary>Profiles the state of LuaAppDomain.</summary>
  static class ProfilerMenu {
    // The Editor's current folder is the project's.
    static string ProfileFile => Path.GetFullPath("Logs/zmeta.speedscope.json");

    [MenuItem("Tools/zmeta/Start Profiler")]
    static void Start() {
      Directory.CreateDirectory(Path.GetDirectoryName(ProfileFile));
      LuaAppDomain.StartProfiler(ProfileFile);
    }

    [MenuItem("Tools/zmeta/Stop Profiler")]
    static void Stop() {
      Debug.Log($"zmeta: open {ProfileFile} in speedscope\n{LuaAppDomain.StopProfiler()}");
    }
  }

}
