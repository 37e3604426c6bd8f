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

    public static readonly Regex ScriptName =
        new Regex(@"\.lua(\.txt|\.bytes)?$", RegexOptions.IgnoreCase);

    /// <summary>Of Assets, the folders beside it and the embedded packages, those with a script at
    /// any depth. The paths are relative to the project's root.</summary>
    public static string[] FindFolders() {
      var besideAssets = FolderNamesIn(".").Where(
          name => name != Packages && !Generated.Contains(name, StringComparer.OrdinalIgnoreCase));
      var embedded = FolderNamesIn(Packages).Select(name => $"{Packages}/{name}");
      return besideAssets.Concat(embedded)
          .Where(folder => !IsBuiltPlayer(folder) && HoldsScript(folder))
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

    /// <summary>The script at a path, or those at any depth below it.</summary>
    public static IEnumerable<FileInfo> ScriptsAt(string path) =>
        File.Exists(path) ? new[] { new FileInfo(path) }
                          : ScriptsIn(new DirectoryInfo(path), MaxNestedLinks);

    static IEnumerable<FileInfo> ScriptsIn(DirectoryInfo folder, int linksLeft) {
      FileSystemInfo[] entries = null;
      Attempt(() => {
        if ((folder.Attributes & FileAttributes.ReparsePoint) == 0 || --linksLeft >= 0)
          entries = folder.GetFileSystemInfos();
        return true;
      });
      foreach (FileSystemInfo entry in entries ?? new FileSystemInfo[0]) {
        if (IsHidden(entry.Name))
          continue;
        if (entry is DirectoryInfo inner) {
          foreach (FileInfo script in ScriptsIn(inner, linksLeft)) yield return script;
        } else if (ScriptName.IsMatch(entry.Name)) {
          yield return (FileInfo)entry;
        }
      }
    }

    static bool HoldsScript(string folder) =>
        ScriptsAt(folder).Any(script => Attempt(() => !IsStub(script.FullName)));

    /// <summary>False if reading fails. The game could not load a script from a broken link or a
    /// locked folder either.</summary>
    public static bool Attempt(Func<bool> read) {
      try {
        return read();
      } catch (Exception error)
          when (error is IOException || error is UnauthorizedAccessException) {
        return false;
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
