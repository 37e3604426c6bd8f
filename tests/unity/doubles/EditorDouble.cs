using System;
using System.IO;
using System.Linq;
using System.Reflection;
using UnityEditor;
using UnityEditor.Android;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;
using ZLua;

// A test double for the Editor. It loads the assemblies beside it, and then takes each argument as
// a step, calling the package in the order that Unity's documentation and reference source give.
static class EditorDouble {
  static Type[] types;
  static BuildOptions options;
  static XLua.LuaEnv env;
  static string[] abis = { "arm64-v8a" };

  static void Main(string[] steps) {
    types = Directory.GetFiles(AppDomain.CurrentDomain.BaseDirectory, "*.dll")
                .SelectMany(file => Assembly.LoadFrom(file).GetTypes())
                .ToArray();
    // Making a Player or a pack has no use for the Editor's plans, which take time to make.
    Func<string, bool> has = verb => steps.Any(step => step.StartsWith(verb));
    if (!has("build ") && (!has("menu ") || has("lua ")))
      Initialize();
    foreach (string step in steps) {
      try {
        Take(step.Split(' '), step);
      } catch (BuildFailedException error) {
        Console.WriteLine($"build failed: {error.Message}");
      }
      BuildPipeline.isBuildingPlayer = false;
    }
  }

  static void Initialize() {
    foreach (MethodInfo method in types.SelectMany(type => type.GetTypeInfo().DeclaredMethods)) {
      if (method.IsDefined(typeof(InitializeOnLoadMethodAttribute)))
        method.Invoke(null, null);
    }
  }

  static void Take(string[] words, string step) {
    if (words[0] == "lua") {
      if (!LuaAppDomain.IsInitialized)
        LuaAppDomain.Initialize(name => null);
      LuaAppDomain.DoString(step.Substring("lua".Length));
    } else if (words[0] == "xlua") {
      env = env ?? new XLua.LuaEnv();
      env.DoString(step.Substring("xlua".Length));
    } else if (words[0] == "frame") {
      SceneDouble.Play(frames: 1);
    } else if (words[0] == "play") {
      SceneDouble.Load();
      SceneDouble.Play(int.Parse(words[1]));
    } else if (words[0] == "update") {
      EditorApplication.update();
    } else if (words[0] == "playing") {
      EditorApplication.isPlaying = bool.Parse(words[1]);
    } else if (words[0] == "listen") {
      Listen();
    } else if (words[0] == "idle") {
      EditorApplication.delayCall();
    } else if (words[0] == "reload") {
      AssemblyReloadEvents.Raise();
    } else if (words[0] == "abis") {
      abis = words.Skip(1).ToArray();
    } else if (words[0] == "web") {
      PlayerSettings.WebGL.threadsSupport = words.Contains("threads");
      PlayerSettings.WebGL.wasm2023 = words.Contains("wasm2023");
      if (words.Contains("no-exceptions"))
        PlayerSettings.WebGL.exceptionSupport = WebGLExceptionSupport.None;
    } else if (words[0] == "ios") {
      PlayerSettings.iOS.sdkVersion = Parse<iOSSdkVersion>(words[1]);
      PlayerSettings.iOS.targetOSVersionString = words[2];
    } else if (words[0] == "test") {
      TestRunnerDouble.Run(words[1], words.Skip(2).ToArray(), () => EditorApplication.update());
    } else if (words[0] == "options") {
      options = Parse<BuildOptions>(words[1]);
    } else if (words[0] == "menu") {
      ChooseMenuItem(step.Substring("menu ".Length));
    } else if (words[0] == "build") {
      PlayerSettings.Backend = Parse<ScriptingImplementation>(words[2]);
      PlayerSettings.Stripping = Parse<ManagedStrippingLevel>(words[3]);
      Build(Parse<BuildTarget>(words[1]), words[4], words[5]);
    } else {
      EditorApplication.Raise(Parse<PlayModeStateChange>(step));
    }
  }

  // Takes each line of standard input as a step, and says when that is done. A test can so change
  // files between steps.
  static void Listen() {
    for (string step; (step = Console.ReadLine()) != null; Console.WriteLine("done"))
      Take(step.Split(' '), step);
  }

  static void ChooseMenuItem(string item) {
    try {
      var methods = types.SelectMany(type => type.GetTypeInfo().DeclaredMethods)
                        .Where(method => method.GetCustomAttribute<MenuItem>()?.menuItem == item)
                        .ToLookup(method => method.GetCustomAttribute<MenuItem>().validate);
      if (methods[true].All(validator => (bool)validator.Invoke(null, null)))
        methods[false].Single().Invoke(null, null);
    } catch (TargetInvocationException error) {
      Console.WriteLine($"exception: {error.InnerException.Message}");
    }
  }

  static T Parse<T>(string name) => (T)Enum.Parse(typeof(T), name);

  static T[] Callbacks<T>() => types
                                   .Where(type => !type.IsAbstract &&
                                                  typeof(T).IsAssignableFrom(type))
                                   .Select(type => (T)Activator.CreateInstance(type))
                                   .ToArray();

  static T Callback<T>() => Callbacks<T>().Single();

  static void Build(BuildTarget target, string output, string streamingAssets) {
    var report = new BuildReport();
    report.summary = new BuildSummary { platform = target, outputPath = output, options = options };
    report.Files = Directory.GetFiles("Temp/Managed")
                       .Select(path => new BuildFile { path = path, role = "ManagedLibrary" })
                       .Append(new BuildFile { path = "Temp/level0", role = "Scene" })
                       .ToArray();
    var context = new BuildPlayerContext {
      BuildPlayerOptions = new BuildPlayerOptions { target = target, options = options }
    };
    Callback<BuildPlayerProcessor>().PrepareForBuild(context);
    BuildPipeline.isBuildingPlayer = true;
    Callback<IPreprocessBuildWithReport>().OnPreprocessBuild(report);
    EditorApplication.update?.Invoke();  // The package must not rely on Unity to hold this back.
    try {
      Callback<IPostBuildPlayerScriptDLLs>().OnPostBuildPlayerScriptDLLs(report);
    } catch (Exception) {
      // Unity's C# only logs what this callback throws, so the build may well go on.
    }
    // The package must not rely on Unity to skip this when the linker only copies.
    foreach (var processor in Callbacks<IUnityLinkerProcessor>()) {
      string linkXml = processor.GenerateAdditionalLinkXmlFile(report, null);
      if (linkXml != null)
        File.Copy(linkXml, Path.Combine("Temp", Path.GetFileName(linkXml)), overwrite: true);
    }
    Directory.CreateDirectory(streamingAssets);
    foreach (var asset in context.StreamingAssets) {
      File.Copy(asset.Value, Path.Combine(streamingAssets, asset.Key), overwrite: true);
    }
    // In place of linking the plug-ins that scripts have imported.
    foreach (var plugin in AssetDatabase.Plugins) {
      if (plugin.Value.GetCompatibleWithPlatform(target)) {
        string linked = plugin.Key.Contains("modules") ? "Temp/linked-modules.a" : "Temp/linked.a";
        File.Copy(plugin.Key, linked, overwrite: true);
        File.SetLastWriteTimeUtc(linked, File.GetLastWriteTimeUtc(plugin.Key));
      }
    }
    if (target == BuildTarget.Android) {
      WriteEngineLibraries(Directory.CreateDirectory(Path.Combine(output, "src/main/jniLibs")));
      Callback<IPostGenerateGradleAndroidProject>().OnPostGenerateGradleAndroidProject(output);
    }
    Callback<IPostprocessBuildWithReport>().OnPostprocessBuild(report);
  }

  static void WriteEngineLibraries(DirectoryInfo jniLibs) {
    foreach (FileInfo old in jniLibs.GetFiles("libunity.so", SearchOption.AllDirectories))
      old.Delete();
    foreach (string abi in abis)
      File.WriteAllText(Path.Combine(jniLibs.CreateSubdirectory(abi).FullName, "libunity.so"), "");
  }
}
