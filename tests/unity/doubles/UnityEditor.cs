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
    WebGL
  }
  [Flags]
  public enum BuildOptions { None = 0, PatchPackage = 1 << 16, IncludeTestAssemblies = 1 << 22 }
  [Flags]
  public enum AndroidArchitecture : uint { ARMv7 = 1, ARM64 = 2, X86_64 = 8 }
  public enum BuildTargetGroup { Standalone }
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

  public class InitializeOnLoadMethodAttribute : Attribute {}

  public sealed class MenuItem : Attribute {
    public readonly string menuItem;
    public MenuItem(string itemName) {
      menuItem = itemName;
    }
  }

  public sealed class AssetDatabase { public static bool IsAssetImportWorkerProcess() => false; }

  public class EditorUtility {
    public static void RequestScriptReload() => throw new NotSupportedException();
  }

  public class AssetImporter {
    public static AssetImporter GetAtPath(string path) => throw new NotSupportedException();
  }

  public sealed class PluginImporter : AssetImporter {
    public bool GetCompatibleWithAnyPlatform() => throw new NotSupportedException();
    public bool GetCompatibleWithPlatform(BuildTarget platform) =>
        throw new NotSupportedException();
  }

  public static class AssemblyReloadEvents {
    public delegate void AssemblyReloadCallback();
    public static event AssemblyReloadCallback beforeAssemblyReload;
    internal static void Raise() => beforeAssemblyReload();
  }

  public sealed class EditorApplication {
    public delegate void CallbackFunction();
    public static CallbackFunction update;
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

    public class Android {
      public static AndroidArchitecture targetArchitectures { get; set; } =
          AndroidArchitecture.ARM64;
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
