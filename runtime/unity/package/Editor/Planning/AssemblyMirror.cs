using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace ZMeta.Unity.Editor {

  /// <summary>
  /// Keeps copies of assemblies in one folder. A project's paths would overflow a Windows command
  /// line, and Unity deletes a Player's unstripped assemblies before we have done with them.
  /// </summary>
  static class AssemblyMirror {
    /// <summary>The name of the file's copy, whose extension is in lower case. A text asset has
    /// ".bytes" after ".dll".</summary>
    public static string NameOf(string file) {
      string stem = Path.GetFileNameWithoutExtension(file);
      string extension = Path.GetExtension(file).ToLowerInvariant();
      return extension == ".bytes" ? NameOf(stem) : stem + extension;
    }

    public static bool IsNamedAsDll(string file) => Path.GetExtension(NameOf(file)) == ".dll";

    /// <summary>On a shared or FAT drive and in archives, macOS keeps the attributes of "Name" in
    /// "._Name". Those files are left out.</summary>
    public static string[] FilesIn(string folder) =>
        Directory.GetFiles(folder)
            .Where(file => !Path.GetFileName(file).StartsWith("._", StringComparison.Ordinal))
            .ToArray();

    public static string[] DllsIn(string folder) => FilesIn(folder).Where(IsNamedAsDll).ToArray();

    /// <summary>Of files with one name, the first wins, as it does in Unity's own build.</summary>
    /// <returns>Whether an assembly has gone since the last time.</returns>
    public static bool Update(string folder, IEnumerable<string> files) {
      Directory.CreateDirectory(folder);
      var wanted = files.ToLookup(NameOf, StringComparer.OrdinalIgnoreCase);

      bool removed = false;
      foreach (string copy in FilesIn(folder)) {
        if (wanted.Contains(Path.GetFileName(copy)))
          continue;
        File.Delete(copy);
        removed = true;
      }
      foreach (var named in wanted) {
        CopyIfChanged(new FileInfo(named.First()), new FileInfo(Path.Combine(folder, named.Key)));
      }
      return removed;
    }

    static void CopyIfChanged(FileInfo source, FileInfo copy) {
      // A copy's time is set to the microsecond at best.
      if (copy.Exists && copy.Length == source.Length &&
          (copy.LastWriteTimeUtc - source.LastWriteTimeUtc).Duration().TotalMilliseconds < 1) {
        return;
      }
      source.CopyTo(copy.FullName, overwrite: true);
      File.SetAttributes(copy.FullName, FileAttributes.Normal);  // The source may be read-only.
      File.SetLastWriteTimeUtc(copy.FullName, source.LastWriteTimeUtc);
    }
  }

}
