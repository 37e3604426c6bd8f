// A test double for HybridCLR's Editor assembly: just the members that the package finds by name.
// Each line of hybridclr-double.txt is one setting: "off", "assembly NAME" or "external FOLDER".
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;

namespace HybridCLR.Editor {

  public class HybridCLRSettings {
    public string[] externalHotUpdateAssembliyDirs;
  }

  public static class SettingsUtil {
    public static bool Enable => !Values("off").Any();

    public static List<string> HotUpdateAssemblyNamesExcludePreserved =>
        Values("assembly ").ToList();

    public static HybridCLRSettings HybridCLRSettings =>
        new HybridCLRSettings { externalHotUpdateAssembliyDirs = Values("external ").Any()
                                                                     ? Values("external ").ToArray()
                                                                     : null };

    public static string GetHotUpdateDllsOutputDirByTarget(BuildTarget target) =>
        $"HybridCLRData/HotUpdateDlls/{target}";

    static IEnumerable<string> Values(string key) =>
        File.ReadAllLines("hybridclr-double.txt")
            .Where(line => line.StartsWith(key))
            .Select(line => line.Substring(key.Length));
  }

}
