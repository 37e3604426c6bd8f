// A test double, on the same terms as UnityEngine.cs.
using System;
using System.Collections.Generic;
using System.IO;
using System.Runtime.CompilerServices;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;

[assembly:InternalsVisibleTo("EditorDouble")]

namespace UnityEditor {

  public enum BuildTarget {
    StandaloneLinux64,
    StandaloneWindows64,
    StandaloneOSX,
    iOS,
    Android,
    WebGL,
    PS5
  }
  [Flags]
  public enum BuildOptions {
    None = 0,
    Development = 1,
    PatchPackage = 1 << 16,
    IncludeTestAssemblies = 1 << 22
  }
  public enum WebGLExceptionSupport { None, ExplicitlyThrownExceptionsOnly }
  public enum iOSSdkVersion { DeviceSDK, SimulatorSDK }
  public enum ImportAssetOptions { ForceSynchronousImport }
  public enum BuildTargetGroup { Standalone, Android, WebGL }
  public enum StandaloneBuildSubtarget { Player, Server }
  public enum ScriptingImplementation {
    Mono2x,
    IL2CPP,
    WinRTDotNET,
    [Obsolete("Not every Unity lets a script name this member.", true)] CoreCLR
  }
  public enum ManagedStrippingLevel { Disabled, Low }
  public enum PlayModeStateChange {
    EnteredEditMode,
    ExitingEditMode,
    EnteredPlayMode,
    ExitingPlayMode
  }

  public struct BuildPlayerOptions {
    public BuildTarget target { get; set; }
    public BuildOptions options { get; set; }
  }

  public class InitializeOnLoadMethodAttribute : Attribute {}

  public sealed class MenuItem : Attribute {
    public readonly string menuItem;
    public readonly bool validate;
    public MenuItem(string itemName, bool isValidateFunction = false) {
      menuItem = itemName;
      validate = isValidateFunction;
    }
  }

  public sealed class Menu {
    public static void SetChecked(string menuPath,
                                  bool isChecked) => Console.WriteLine($"checked: {isChecked}");
  }

  public sealed class EditorUserSettings {
    public static string GetConfigValue(string name) => File.Exists("Temp/" + name)
                                                            ? File.ReadAllText("Temp/" + name)
                                                            : null;

    public static void SetConfigValue(string name,
                                      string value) => File.WriteAllText("Temp/" + name, value);
  }

  // It knows only the plug-ins that a script has imported.
  public sealed class AssetDatabase {
    internal static readonly Dictionary<string, PluginImporter> Plugins =
        new Dictionary<string, PluginImporter>();

    public static bool IsAssetImportWorkerProcess() => false;

    public static void ImportAsset(string path, ImportAssetOptions options) {
      File.WriteAllText(path + ".meta", "");
      UnityEngine.Resources.Imported.Remove(path);
      Plugins[path] = new PluginImporter { Meta = path + ".meta" };
    }

    public static bool DeleteAsset(string path) {
      File.Delete(path);
      File.Delete(path + ".meta");
      return Plugins.Remove(path);
    }
  }

  // It outlasts a domain reload, which for this double is the end of its process.
  public static class SessionState {
    public static bool GetBool(string key, bool defaultValue) {
      return File.Exists("Temp/" + key) ? bool.Parse(File.ReadAllText("Temp/" + key))
                                        : defaultValue;
    }

    public static void SetBool(string key, bool value) => File.WriteAllText("Temp/" + key,
                                                                            $"{value}");
  }

  public class EditorUtility {
    public static void RequestScriptReload() => Console.WriteLine("reload requested");

    // The user presses Cancel once the file that DOUBLE_CANCELS_AT names exists.
    public static bool DisplayCancelableProgressBar(string title, string info, float progress) {
      File.AppendAllText("Temp/progress.txt", $"{title}: {info}\n");
      return File.Exists(Environment.GetEnvironmentVariable("DOUBLE_CANCELS_AT"));
    }

    public static void ClearProgressBar() => File.AppendAllText("Temp/progress.txt", "cleared\n");
  }

  public class AssetImporter {
    public static AssetImporter GetAtPath(string path) =>
        path.StartsWith("Packages/") ? new PluginImporter { Meta = path + ".meta" }
                                     : AssetDatabase.Plugins[path];
    public void SaveAndReimport() => File.WriteAllLines(Meta, Settings);

    // The .meta file gets one line for each setting.
    internal string Meta;
    internal readonly List<string> Settings = new List<string>();
  }

  public sealed class PluginImporter : AssetImporter {
    readonly Dictionary<BuildTarget, bool> platforms = new Dictionary<BuildTarget, bool>();

    public delegate bool IncludeInBuildDelegate(string path);

    public void SetIncludeInBuildDelegate(IncludeInBuildDelegate isIncluded) {
      if (isIncluded(Meta))
        File.WriteAllText("Temp/included.txt", Path.ChangeExtension(Meta, null));
    }

    public bool GetCompatibleWithAnyPlatform() => throw new NotSupportedException();
    public void SetCompatibleWithAnyPlatform(bool enable) {}
    public void SetCompatibleWithEditor(bool enable) => Settings.Add($"Editor {enable}");
    public void SetEditorData(string key, string value) => Settings.Add($"Editor {key} {value}");
    public void SetPlatformData(BuildTarget platform, string key,
                                string value) => Settings.Add($"{platform} {key} {value}");
    public bool GetCompatibleWithPlatform(BuildTarget platform) =>
        platforms.TryGetValue(platform, out bool isEnabled) && isEnabled;
    public void SetCompatibleWithPlatform(BuildTarget platform,
                                          bool enable) => platforms[platform] = enable;
  }

  public class BuildPipeline {
    public static bool isBuildingPlayer { get; internal set; }
    public static string GetPlaybackEngineDirectory(BuildTarget target, BuildOptions options) =>
        Path.Combine("..", "Unity é", target.ToString());
    public static bool IsBuildTargetSupported(BuildTargetGroup group, BuildTarget target) =>
        Directory.Exists(GetPlaybackEngineDirectory(target, BuildOptions.None));
  }

  public static class AssemblyReloadEvents {
    public delegate void AssemblyReloadCallback();
    public static event AssemblyReloadCallback beforeAssemblyReload;
    internal static void Raise() => beforeAssemblyReload();
  }

  public sealed class EditorApplication {
    public delegate void CallbackFunction();
    public static CallbackFunction update;
    public static CallbackFunction delayCall;
    public static event Action<PlayModeStateChange> playModeStateChanged;
    public static bool isPlaying { get; set; }
    internal static void Raise(PlayModeStateChange change) => playModeStateChanged(change);
  }

  public class EditorUserBuildSettings {
    public static StandaloneBuildSubtarget standaloneBuildSubtarget { get; set; }
    public static BuildTarget activeBuildTarget => BuildTarget.StandaloneLinux64;
  }

  public sealed class PlayerSettings {
    internal static ScriptingImplementation Backend { get; set; }
    internal static ManagedStrippingLevel Stripping { get; set; }
    public static ScriptingImplementation GetScriptingBackend(NamedBuildTarget target) => Backend;
    public static ManagedStrippingLevel GetManagedStrippingLevel(NamedBuildTarget target) =>
        Stripping;

    public class iOS {
      public static iOSSdkVersion sdkVersion { get; set; }
      public static string targetOSVersionString { get; set; } = "13.0";
    }

    public class WebGL {
      public static WebGLExceptionSupport exceptionSupport { get; set; } =
          WebGLExceptionSupport.ExplicitlyThrownExceptionsOnly;
      public static bool threadsSupport { get; set; }
      public static bool wasm2023 { get; set; }
    }
  }

}

namespace UnityEditor.Build {

  public struct NamedBuildTarget {
    public static readonly NamedBuildTarget Server = new NamedBuildTarget();
    public static NamedBuildTarget FromBuildTargetGroup(BuildTargetGroup group) => Server;
  }

  public class BuildFailedException : Exception {
    public BuildFailedException(string message) : base(message) {}
    public BuildFailedException(Exception innerException) : base(innerException.ToString()) {}
  }

  public sealed class BuildPlayerContext {
    public BuildPlayerOptions BuildPlayerOptions { get; internal set; }
    internal readonly Dictionary<string, string> StreamingAssets = new Dictionary<string, string>();

    public void AddAdditionalPathToStreamingAssets(string directoryOrFile,
                                                   string pathInStreamingAssets) {
      if (!File.Exists(directoryOrFile))
        throw new FileNotFoundException(directoryOrFile);
      StreamingAssets.Add(pathInStreamingAssets, directoryOrFile);
    }
  }

  public interface IOrderedCallback {
    int callbackOrder { get; }
  }

  public abstract class BuildPlayerProcessor : IOrderedCallback {
    public virtual int callbackOrder => 0;
    public abstract void PrepareForBuild(BuildPlayerContext buildPlayerContext);
  }

  public interface IPreprocessBuildWithReport : IOrderedCallback {
    void OnPreprocessBuild(BuildReport report);
  }

  public interface IPostBuildPlayerScriptDLLs : IOrderedCallback {
    void OnPostBuildPlayerScriptDLLs(BuildReport report);
  }

  public interface IUnityLinkerProcessor : IOrderedCallback {
    string GenerateAdditionalLinkXmlFile(BuildReport report,
                                         UnityLinker.UnityLinkerBuildPipelineData data);
  }

  public interface IPostprocessBuildWithReport : IOrderedCallback {
    void OnPostprocessBuild(BuildReport report);
  }

}

namespace UnityEditor.Build.Reporting {

  public struct BuildFile {
    public string path { get; internal set; }
    public string role { get; internal set; }
  }

  public struct BuildSummary {
    public BuildTarget platform { get; internal set; }
    public BuildTargetGroup platformGroup { get; internal set; }
    public BuildOptions options { get; internal set; }
    public string outputPath { get; internal set; }
  }

  public sealed class BuildReport {
    internal BuildFile[] Files { get; set; }
    public BuildSummary summary { get; internal set; }
    public BuildFile[] GetFiles() => Files;
  }

}

namespace UnityEditor.Compilation {
  public enum AssembliesType { PlayerWithoutTestAssemblies = 2 }

  public class Assembly {
    public string name { get; internal set; }
    public Assembly[] assemblyReferences => new Assembly[0];
  }

  public static class CompilationPipeline {
    // Each assembly of the Player but Unity's own counts as compiled from the project's sources.
    public static Assembly[] GetAssemblies(AssembliesType type) {
      var names = new List<string>(Array.ConvertAll(Directory.GetFiles("Temp/Managed", "*.dll"),
                                                    Path.GetFileNameWithoutExtension));
      names.RemoveAll(name => name == "mscorlib" || name == "System" || name.StartsWith("Unity"));
      return names.ConvertAll(name => new Assembly { name = name }).ToArray();
    }
  }
}

namespace UnityEditor.UnityLinker {

  public sealed class UnityLinkerBuildPipelineData {}

}

namespace UnityEditor.Android {

  public interface IPostGenerateGradleAndroidProject : IOrderedCallback {
    void OnPostGenerateGradleAndroidProject(string path);
  }

}

namespace UnityEditor.AssetImporters {

  public class ScriptedImporterAttribute : Attribute {
    public ScriptedImporterAttribute(int version, string ext) {}
  }

  public abstract class ScriptedImporter {
    public abstract void OnImportAsset(AssetImportContext ctx);
  }

  public class AssetImportContext {
    public string assetPath { get; }
    public void AddObjectToAsset(string identifier, UnityEngine.Object obj) {}
    public void SetMainObject(UnityEngine.Object obj) {}
  }

}
