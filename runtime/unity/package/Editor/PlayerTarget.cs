using System.IO;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;

namespace ZMeta.Unity.Editor {

  /// <summary>What differs between the platforms that a Player is built for.</summary>
  sealed class PlayerTarget {
    readonly BuildSummary summary;
    readonly NamedBuildTarget named;
    readonly string classLibrarySuffix;
    readonly string artifacts;

    public PlayerTarget(BuildReport report) {
      summary = report.summary;
      bool isServer =
          summary.platformGroup == BuildTargetGroup.Standalone &&
          EditorUserBuildSettings.standaloneBuildSubtarget == StandaloneBuildSubtarget.Server;
      named = isServer ? NamedBuildTarget.Server
                       : NamedBuildTarget.FromBuildTargetGroup(summary.platformGroup);
      switch (summary.platform) {
        case BuildTarget.StandaloneLinux64:
          classLibrarySuffix = "linux";
          artifacts = "LinuxPlayerBuildProgram";
          break;
        case BuildTarget.StandaloneWindows64:
          classLibrarySuffix = "win32";
          artifacts = "WinPlayerBuildProgram";
          break;
        case BuildTarget.StandaloneOSX:
          classLibrarySuffix = "macos";
          break;
        case BuildTarget.iOS:
          classLibrarySuffix = "macos";
          artifacts = "iOS";
          break;
        case BuildTarget.Android:
          classLibrarySuffix = "linux";
          artifacts = "Android";
          break;
        default:
          throw new PlanningException($"the package does not support {summary.platform}");
      }
    }

    public bool IsIl2Cpp =>
        PlayerSettings.GetScriptingBackend(named) == ScriptingImplementation.IL2CPP;

    public bool IsStrippedMono => !IsIl2Cpp && PlayerSettings.GetManagedStrippingLevel(named) !=
                                                   ManagedStrippingLevel.Disabled;

    public string ClassLibrary => Path.Combine(
        Project.ClassLibraries, (IsIl2Cpp ? "unityaot-" : "unityjit-") + classLibrarySuffix);

    /// <summary>
    /// Where the linker leaves its output, which Unity does not document. Null for Mono, where it
    /// would be an earlier build's, and for macOS, whose bundle is signed before we could change
    /// it.
    /// </summary>
    public string StrippedAssemblies =>
        IsIl2Cpp && artifacts != null
            ? Path.Combine("Library", "Bee", "artifacts", artifacts, "ManagedStripped")
            : null;

    /// <summary>The streaming assets of a finished Linux or Windows Player or Xcode
    /// project.</summary>
    public string StreamingAssets =>
        summary.platform == BuildTarget.iOS
            ? Path.Combine(summary.outputPath, "Data", "Raw")
            : Path.Combine(Path.ChangeExtension(summary.outputPath, null) + "_Data",
                           "StreamingAssets");
  }

}
