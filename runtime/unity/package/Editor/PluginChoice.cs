using System.IO;
using UnityEditor;

namespace ZMeta.Unity.Editor {

  /// <summary>
  /// Each platform has two libraries of one name. That of the Editor and of development builds has
  /// the debugger and the profiler, and the one in the folder Release has neither.
  /// </summary>
  static class PluginChoice {
    public static string ReleaseOf(string plugin) => plugin.Replace("/", "/Release/");

    /// <summary>Unity applies no define constraints to a native plug-in, and forgets this choice
    /// at each domain reload.</summary>
    public static void Make(BuildTarget target, BuildOptions options) {
      if (!PlayerTarget.Plugins.TryGetValue(target, out string plugin))
        return;
      bool isDevelopment = (options & BuildOptions.Development) != 0;
      Include(plugin, isDevelopment);
      Include(ReleaseOf(plugin), !isDevelopment);
    }

    static void Include(string plugin, bool isIncluded) {
      Project.RequireInPackage(Path.Combine(Project.Plugins, plugin));
      // Unity ignores a library without one in an installed package.
      Project.RequireInPackage(Path.Combine(Project.Plugins, plugin + ".meta"));
      var importer =
          (PluginImporter)AssetImporter.GetAtPath($"{Project.PackageAsset}/Plugins/{plugin}");
      importer.SetIncludeInBuildDelegate(path => isIncluded);
    }
  }

}
