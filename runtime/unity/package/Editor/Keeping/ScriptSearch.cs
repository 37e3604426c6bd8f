using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

namespace ZMeta.Unity.Editor {

  /// <summary>
  /// Finds the folders that hold the project's scripts. The builder is given those folders, and
  /// lists the scripts itself, since their paths would overflow a command line.
  /// </summary>
  static class ScriptSearch {
    /// <summary>For the builder's --skip: what IsHidden leaves out, below a folder that was found.
    /// </summary>
    public static readonly string[] HiddenPatterns = { "*/.*", "*~/*" };

    const string Packages = "Packages";

    // What Unity, its tools and builds write beside Assets. Any script in these is a copy.
    static readonly string[] Generated = { "Library",       "Temp",  "Logs",   "obj",
                                           "HybridCLRData", "Build", "Builds", KeptPlayer.Root };

    // .NET cannot tell where a link leads, so a loop is ended by counting.
    const int MaxNestedLinks = 3;

    static readonly Regex ScriptName =
        new Regex(@"\.lua(\.txt|\.bytes)?$", RegexOptions.IgnoreCase);

    /// <summary>Of Assets, the folders beside it and the embedded packages, those with a script at
    /// any depth. The paths are relative to the project's root.</summary>
    public static string[] FindFolders() {
      var besideAssets = FolderNamesIn(".").Where(
          name => name != Packages && !Generated.Contains(name, StringComparer.OrdinalIgnoreCase));
      var embedded = FolderNamesIn(Packages).Select(name => $"{Packages}/{name}");
      return besideAssets.Concat(embedded)
          .Where(folder => !IsBuiltPlayer(folder) &&
                           HoldsScript(new DirectoryInfo(folder), MaxNestedLinks))
          .ToArray();
    }

    static IEnumerable<string> FolderNamesIn(string folder) => Directory.GetDirectories(folder)
                                                                   .Select(Path.GetFileName)
                                                                   .Where(name => !IsHidden(name))
                                                                   .OrderBy(name => name,
                                                                            StringComparer.Ordinal);

    // Unity imports nothing that has such a name.
    static bool IsHidden(string name) => name[0] == '.' || name[name.Length - 1] == '~';

    // A Player for Linux or Windows has copies of the scripts among its streaming assets.
    static bool IsBuiltPlayer(string folder) =>
        File.Exists(Path.Combine(folder, "UnityPlayer.so")) || File.Exists(Path.Combine(
                                                                   folder, "UnityPlayer.dll"));

    static bool HoldsScript(FileSystemInfo entry, int linksLeft) {
      try {
        if (IsHidden(entry.Name))
          return false;
        if (!(entry is DirectoryInfo folder))
          return ScriptName.IsMatch(entry.Name) && !IsStub(entry.FullName);
        if ((folder.Attributes & FileAttributes.ReparsePoint) != 0 && --linksLeft < 0)
          return false;
        return folder.EnumerateFileSystemInfos().Any(inner => HoldsScript(inner, linksLeft));
      } catch (Exception error)
          when (error is IOException || error is UnauthorizedAccessException) {
        return false;  // The game could not load a script from a broken link or a locked folder.
      }
    }

    // Such a file only describes globals for an editor, and the builder leaves it out.
    static bool IsStub(string file) =>
        File.ReadLines(file)
            .Select(line => line.Trim())
            .TakeWhile(line => line == "" || line.StartsWith("--", StringComparison.Ordinal))
            .Any(line => line.Split(' ', '\t')[0] == "---@meta");
  }

}
