using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace ZMeta.Unity.Editor {

  /// <summary>
  /// Finds the scripts that have been saved, by comparing their times and sizes from poll to poll.
  /// It does not matter how an editor saves, since a script counts only once it has stayed the same
  /// for two polls and is not empty. It calls nothing of Unity, so any one thread at a time may
  /// poll.
  /// </summary>
  sealed class ScriptWatcher {
    // Listing the folders of a large project costs far more than looking at its scripts.
    const int PollsPerListing = 20;

    sealed class Script {
      public DateTime Time;
      public long Size;
      public bool IsUnreported;
    }

    readonly Dictionary<string, Script> scripts = new Dictionary<string, Script>();
    readonly DateTime start = DateTime.UtcNow;
    readonly string[] namedPaths;
    int pollCount;

    /// <param name="namedPaths">Files and folders. If there are none, the project is searched.
    /// </param>
    public ScriptWatcher(IEnumerable<string> namedPaths) {
      this.namedPaths = namedPaths.ToArray();
    }

    /// <returns>The full paths of those that were saved since they were last returned.</returns>
    public string[] Poll() {
      if (pollCount++ % PollsPerListing == 0)
        ScriptSearch.Attempt(AddNewScripts);
      return scripts.Where(each => ScriptSearch.Attempt(() => HasSettled(each.Key, each.Value)))
          .Select(each => each.Key)
          .OrderBy(path => path, StringComparer.Ordinal)
          .ToArray();
    }

    bool AddNewScripts() {
      string[] paths = namedPaths.Length > 0 ? namedPaths : ScriptSearch.FindFolders();
      foreach (FileInfo file in paths.SelectMany(ScriptSearch.ScriptsAt)) {
        if (!scripts.ContainsKey(file.FullName))
          scripts[file.FullName] = new Script { Size = -1 };
      }
      return true;
    }

    bool HasSettled(string path, Script script) {
      var file = new FileInfo(path);
      if (!file.Exists)
        return false;
      if (file.LastWriteTimeUtc != script.Time || file.Length != script.Size) {
        // The first look may come after a save. A time in the future is a wrong clock's.
        script.IsUnreported = script.Size >= 0 || (file.LastWriteTimeUtc > start &&
                                                   file.LastWriteTimeUtc <= DateTime.UtcNow);
        script.Time = file.LastWriteTimeUtc;
        script.Size = file.Length;
        return false;
      }
      if (!script.IsUnreported || script.Size == 0)
        return false;
      file.OpenRead().Dispose();  // This throws while an editor on Windows still has it open.
      script.IsUnreported = false;
      return true;
    }
  }

}
