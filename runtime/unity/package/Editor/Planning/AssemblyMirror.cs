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
    /// <summary>The name of the file's copy. A text asset has ".bytes" after ".dll".</summary>
    public static string NameOf(string file) => Path.GetExtension(file) == ".bytes"
                                                    ? Path.GetFileNameWithoutExtension(file)
                                                    : Path.GetFileName(file);

    /// <summary>Of files with one name, the first wins, as it does in Unity's own build.</summary>
    /// <returns>Whether an assembly has gone since the last time.</returns>
    public static bool Update(string folder, IEnumerable<string> files) {
      Directory.CreateDirectory(folder);
      var wanted = files.ToLookup(NameOf, StringComparer.OrdinalIgnoreCase);

      bool removed = false;
      foreach (string copy in Directory.GetFiles(folder)) {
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
