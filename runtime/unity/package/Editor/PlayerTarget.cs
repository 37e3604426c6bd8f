using System;
using System.Collections.Generic;
using System.IO;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;
using UnityEngine;

namespace ZMeta.Unity.Editor {

  /// <summary>What differs between the platforms that a Player is built for.</summary>
  sealed class PlayerTarget {
    /// <summary>The libraries in the package's Plugins folder. Those of the other platforms are
    /// compiled during a build.</summary>
    public static readonly IReadOnlyDictionary<BuildTarget, string> Plugins =
        new Dictionary<BuildTarget, string> {
          { BuildTarget.StandaloneLinux64, "Linux/libzmeta.so" },
          { BuildTarget.StandaloneWindows64, "Windows/zmeta.dll" },
          { BuildTarget.StandaloneOSX, "macOS/libzmeta.dylib" },
          { BuildTarget.iOS, "iOS/libzmeta.a" },
        };

    public const int OldestIos = 13;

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
        case BuildTarget.WebGL:
          classLibrarySuffix = "linux";
          artifacts = "WebGL";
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
      if (summary.platform == BuildTarget.WebGL &&
          PlayerSettings.WebGL.exceptionSupport == WebGLExceptionSupport.None) {
        throw new PlanningException(
            "this Player cannot catch exceptions, so any error in a script would end it. In the " +
            "Player settings, set Publishing Settings > Enable Exceptions to Explicitly Thrown " +
            "Exceptions Only, or to Full");
      }
      if (summary.platform == BuildTarget.iOS)
        ValidateIos();
      if (summary.platform == BuildTarget.StandaloneWindows64 && WindowsArchitecture == "ARM64") {
        throw new PlanningException(
            "the package has no library for Windows on ARM. In the build settings, set " +
            "Architecture to Intel 64-bit, which those computers run too");
      }
      if ((summary.options & BuildOptions.PatchPackage) != 0) {
        Debug.LogWarning(
            "zmeta: a patch replaces the Player's code, but not the plans in the installed APK. " +
            "If any C# has changed, Lua will refuse to start. Use Build And Run instead");
      }
    }

    static void ValidateIos() {
      if (PlayerSettings.iOS.sdkVersion == iOSSdkVersion.SimulatorSDK) {
        throw new PlanningException(
            "the package has no library for the iOS simulator. In the Player settings, set " +
            "Target SDK to Device SDK");
      }
      // Xcode only warns of this, and an older system lacks parts of libc++ that we use.
      string minimum = PlayerSettings.iOS.targetOSVersionString;
      if (int.TryParse(minimum.Split('.')[0], out int major) && major < OldestIos) {
        Debug.LogWarning(
            $"zmeta: this Player will not start on iOS {minimum}. In the Player settings, set " +
            $"Target minimum iOS Version to {OldestIos}.0 or later");
      }
    }

    // Null unless the Editor has the Windows module, and is new enough to offer a choice.
    static string WindowsArchitecture =>
        Type.GetType("UnityEditor.WindowsStandalone.UserBuildSettings, " +
                     "UnityEditor.WindowsStandalone.Extensions")
            ?.GetProperty("architecture")
            ?.GetValue(null)
            .ToString();

    ScriptingImplementation Backend => PlayerSettings.GetScriptingBackend(named);

    public bool IsIl2Cpp => Backend == ScriptingImplementation.IL2CPP;

    /// <summary>IL2CPP strips whatever the setting says.</summary>
    public bool Strips => IsIl2Cpp || PlayerSettings.GetManagedStrippingLevel(named) !=
                                          ManagedStrippingLevel.Disabled;

    public bool IsDevelopment => (summary.options & BuildOptions.Development) != 0;

    public bool HasTests => (summary.options & BuildOptions.IncludeTestAssemblies) != 0;

    /// <summary>The link.xml files that list what zmeta itself needs.</summary>
    public string[] RequiredMembers =>
        IsIl2Cpp ? new[] { Project.RequiredMembers }
                 : new[] { Project.RequiredMembers, Project.RequiredMonoMembers };

    public string ClassLibrary => Path.Combine(
        Project.ClassLibraries, (IsIl2Cpp ? "unityaot-" : "unityjit-") + classLibrarySuffix);

    /// <summary>
    /// Where the linker's output is. A desktop Mono Player holds it, and otherwise it is in a
    /// folder that Unity does not document. Null if nothing is stripped, and for macOS, whose
    /// bundle is signed before we could change it.
    /// </summary>
    public string StrippedAssemblies {
      get {
        if (!Strips || artifacts == null)
          return null;
        return IsIl2Cpp || summary.platform == BuildTarget.Android
                   ? Path.Combine("Library", "Bee", "artifacts", artifacts, "ManagedStripped")
                   : Path.Combine(DataFolder, "Managed");
      }
    }

    /// <summary>The streaming assets of a finished Linux, Windows or web Player, or Xcode project.
    /// </summary>
    public string StreamingAssets {
      get {
        if (summary.platform == BuildTarget.iOS)
          return Path.Combine(summary.outputPath, "Data", "Raw");
        bool isWeb = summary.platform == BuildTarget.WebGL;
        return Path.Combine(isWeb ? summary.outputPath : DataFolder, "StreamingAssets");
      }
    }

    string DataFolder => Path.ChangeExtension(summary.outputPath, null) + "_Data";
  }

}
