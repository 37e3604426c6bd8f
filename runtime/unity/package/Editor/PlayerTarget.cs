using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;
using UnityEngine;

namespace ZMeta.Unity.Editor {

  /// <summary>What differs between the platforms that a Player is built for.</summary>
  sealed class PlayerTarget {
    /// <summary>Where each platform's library lies in the package's Plugins folder.</summary>
    public static readonly IReadOnlyDictionary<BuildTarget, string> Plugins =
        new Dictionary<BuildTarget, string> {
          { BuildTarget.StandaloneLinux64, "Linux/libzmeta.so" },
          { BuildTarget.StandaloneWindows64, "Windows/zmeta.dll" },
          { BuildTarget.StandaloneOSX, "macOS/libzmeta.dylib" },
          { BuildTarget.iOS, "iOS/libzmeta.a" },
          { BuildTarget.Android, "Android/libzmeta.so" },
        };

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

    /// <summary>Refuses a Player that Unity would build, but in which Lua could not run.</summary>
    public void Validate() {
      if (!IsIl2Cpp && Backend != ScriptingImplementation.Mono2x) {
        throw new PlanningException(
            $"the scripting backend {Backend} is not supported, since zmeta calls C# through the " +
            "native API of Mono or IL2CPP. In the Player settings, set Scripting Backend to one " +
            "of those");
      }
      if (summary.platform == BuildTarget.Android &&
          (!IsIl2Cpp || PlayerSettings.Android.targetArchitectures != AndroidArchitecture.ARM64)) {
        throw new PlanningException(
            "Android is supported only with IL2CPP on ARM64. In the Player settings, set " +
            "Scripting Backend to IL2CPP and Target Architectures to ARM64 alone");
      }
      RequirePlugin();
      if (summary.platform == BuildTarget.StandaloneWindows64 && IsIl2Cpp) {
        Debug.LogWarning(
            "zmeta: IL2CPP on Windows is compiled with MSVC, and zmeta.dll with MinGW. Their C++ " +
            "exceptions differ, so an exception in C# that Lua called, or an error in a Lua " +
            "callback, may crash the Player. Use Mono on Windows, or test both cases");
      }
      if ((summary.options & BuildOptions.PatchPackage) != 0) {
        Debug.LogWarning(
            "zmeta: a patch replaces the Player's code, but not the plans in the installed APK. " +
            "If any C# has changed, Lua will refuse to start. Use Build And Run instead");
      }
    }

    // Unity ignores a library without a .meta file in an installed package.
    void RequirePlugin() {
      string plugin = Plugins[summary.platform];
      string library = Path.Combine(Project.Plugins, plugin);
      string missing = new[] { library, library + ".meta" }.FirstOrDefault(f => !File.Exists(f));
      if (missing != null) {
        throw new PlanningException(
            $"{missing} does not exist, so the Player could not start Lua. Copy the source kit's " +
            $"build to the package's Plugins/{plugin}, and run its Tools~/write_metas.py. See " +
            "\"Other platforms\" in unity.md");
      }
    }

    ScriptingImplementation Backend => PlayerSettings.GetScriptingBackend(named);

    public bool IsIl2Cpp => Backend == ScriptingImplementation.IL2CPP;

    /// <summary>IL2CPP strips whatever the setting says.</summary>
    public bool Strips => IsIl2Cpp || PlayerSettings.GetManagedStrippingLevel(named) !=
                                          ManagedStrippingLevel.Disabled;

    public bool HasTests => (summary.options & BuildOptions.IncludeTestAssemblies) != 0;

    /// <summary>The link.xml files that list what zmeta itself needs.</summary>
    public string[] RequiredMembers =>
        IsIl2Cpp ? new[] { Project.RequiredMembers }
                 : new[] { Project.RequiredMembers, Project.RequiredMonoMembers };

    public string ClassLibrary => Path.Combine(
        Project.ClassLibraries, (IsIl2Cpp ? "unityaot-" : "unityjit-") + classLibrarySuffix);

    /// <summary>
    /// Where the linker's output is. A Mono Player holds it, and for IL2CPP it is in a folder that
    /// Unity does not document. Null if nothing is stripped, and for macOS, whose bundle is signed
    /// before we could change it.
    /// </summary>
    public string StrippedAssemblies {
      get {
        if (!Strips || artifacts == null)
          return null;
        return IsIl2Cpp ? Path.Combine("Library", "Bee", "artifacts", artifacts, "ManagedStripped")
                        : Path.Combine(DataFolder, "Managed");
      }
    }

    /// <summary>The streaming assets of a finished Linux or Windows Player or Xcode
    /// project.</summary>
    public string StreamingAssets => summary.platform == BuildTarget.iOS
                                         ? Path.Combine(summary.outputPath, "Data", "Raw")
                                         : Path.Combine(DataFolder, "StreamingAssets");

    string DataFolder => Path.ChangeExtension(summary.outputPath, null) + "_Data";
  }

}
