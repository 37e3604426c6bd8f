using System;
using System.IO;
using UnityEditor;
using UnityEngine;

namespace ZMeta.Unity.Editor {

  /// <summary>Where things lie in the open project, whose root is the working directory.</summary>
  static class Project {
    public const string PackageAsset = "Packages/com.zmeta.unity";

    // Unity resolves this to wherever the package really is.
    public static string Package => Path.GetFullPath(PackageAsset);

    public static string Plugins => Path.Combine(Package, "Plugins");

    public static string Sources => Path.Combine(Package, "Sources~");

    public static void RequireInPackage(string file) {
      if (!File.Exists(file)) {
        throw new PlanningException(
            $"{file} does not exist, so the package is incomplete. Install the tarball that " +
            "tools/package makes, or all of its files");
      }
    }

    /// <summary>The folder of the Editor's support for a platform.</summary>
    public static string ModuleOf(BuildTarget platform) =>
        Path.GetFullPath(BuildPipeline.GetPlaybackEngineDirectory(platform, BuildOptions.None));

    public static string RequiredMembers => Path.Combine(Package, "Editor", "RequiredMembers.xml");

    public static string RequiredMonoMembers =>
        Path.Combine(Package, "Editor", "RequiredMonoMembers.xml");

    /// <summary>Its name may be in any letter case, as it may on Windows and macOS.</summary>
    public static string SettingsFile {
      get {
        const string folder = "ProjectSettings";
        string usual = Path.Combine(folder, "ZMeta.xml");
        if (File.Exists(usual) || !Directory.Exists(folder))
          return usual;
        return Array.Find(Directory.GetFiles(folder),
                          file => file.Equals(usual, StringComparison.OrdinalIgnoreCase)) ??
               usual;
      }
    }

    /// <summary>Reads the settings afresh, so that an edit needs no restart.</summary>
    public static Settings LoadSettings() => Settings.Load(SettingsFile);

    public static Planner PlannerFor(string purpose) {
      Settings settings = LoadSettings();
      string program = settings.Builder ?? Path.Combine(Package, "Tools~", BundledBuilder());
      var builder = new Builder(program, FolderFor("Tools"), Debug.LogWarning);
      return new Planner(builder, settings, FolderFor(purpose));
    }

    public static string FolderFor(string purpose) => Path.GetFullPath(Path.Combine("Library",
                                                                                    "ZMeta",
                                                                                    purpose));

    static string BundledBuilder() {
      if (Application.platform == RuntimePlatform.WindowsEditor)
        return "Windows/zmeta.exe";
      return Application.platform == RuntimePlatform.OSXEditor ? "macOS/zmeta" : "Linux/zmeta";
    }

    /// <summary>The parent of all of Unity's class libraries, such as unityaot-linux.</summary>
    public static string ClassLibraries =>
        Path.GetDirectoryName(Path.GetDirectoryName(typeof(object).Assembly.Location));
  }

}
