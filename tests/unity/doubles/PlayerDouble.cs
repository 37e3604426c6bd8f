using System;
using System.IO;
using System.Linq;
using System.Reflection;
using UnityEngine;
using ZLua;

// A test double for a Player. It loads the scene, runs CODE, and then plays one frame:
//   PlayerDouble.exe CODE (STREAMING_ASSETS | APK_DESCRIPTOR OFFSET LENGTH)
// With neither, Java refuses to open the asset, as it does a compressed one.
// A CODE of "test ASSEMBLY LEFT_OUT..." runs that assembly's tests instead, in an empty scene, and
// records what their scripts use in usage.txt.
static class PlayerDouble {
  static void Main(string[] args) {
    if (args.Length == 2) {
      Application.streamingAssetsPath = args[1];
    } else if (args.Length == 4) {
      AndroidJavaObject.Answers["detachFd"] = int.Parse(args[1]);
      AndroidJavaObject.Answers["getStartOffset"] = long.Parse(args[2]);
      AndroidJavaObject.Answers["getLength"] = long.Parse(args[3]);
    } else {
      AndroidJavaObject.Answers["openFd"] = new AndroidJavaException("FileNotFoundException");
    }
    var types = Assembly.Load("ZMeta.Unity").DefinedTypes;
    if (File.Exists(Path.Combine(AppContext.BaseDirectory, "Assembly-CSharp-firstpass.dll")))
      types = types.Concat(Assembly.Load("Assembly-CSharp-firstpass").DefinedTypes);
    var starters = from type in types from method in type.DeclaredMethods let mark =
        method.GetCustomAttribute<RuntimeInitializeOnLoadMethodAttribute>()
            where mark != null orderby mark.loadType select method;
    foreach (MethodInfo method in starters) method.Invoke(null, null);
    UseDownloads();
    SceneDouble.Play(frames: 1);  // Before Lua has started.
    string[] words = args[0].Split(' ');
    if (words[0] == "test") {
      LuaAppDomain.UsageFile = "usage.txt";
      TestRunnerDouble.Run(words[1], words.Skip(2).ToArray(), () => SceneDouble.Play(frames: 1));
      return;
    }
    SceneDouble.Load();
    LuaAppDomain.DoString(args[0]);
    SceneDouble.Play(frames: 1);
    if (Environment.GetEnvironmentVariable("DOUBLE_UNLOADS_SCENE") != null)
      UnityEngine.SceneManagement.SceneManager.Unload();
  }

  // What unity.md tells a game to do with a hot update.
  static void UseDownloads() {
    if (File.Exists("Downloads/Quests.dll"))
      Assembly.Load(File.ReadAllBytes("Downloads/Quests.dll"));
    if (File.Exists("Downloads/plans.zpak"))
      LuaAppDomain.PlanPack = PlanPack.FromFile("Downloads/plans.zpak");
  }
}
