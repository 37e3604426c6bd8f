using System;
using System.Diagnostics;
using System.IO;
using System.Threading.Tasks;
using UnityEditor;
using ZLua;
using Debug = UnityEngine.Debug;

namespace ZMeta.Unity.Editor {

  /// <summary>In Play mode, reloads each script that is saved, in each state that has loaded it.
  /// </summary>
  static class ReloadOnSave {
    const int PollMilliseconds = 200;

    static readonly Stopwatch sinceLastPoll = Stopwatch.StartNew();
    static bool wasPlaying;
    static ScriptWatcher watcher;  // Null while nothing is watched.
    static Task<string[]> poll;

    public static void Update() {
      if (EditorApplication.isPlaying != wasPlaying) {
        wasPlaying = EditorApplication.isPlaying;
        poll = null;
        watcher = wasPlaying ? StartWatching() : null;
      }
      if (watcher == null)
        return;
      if (poll == null) {
        if (sinceLastPoll.ElapsedMilliseconds >= PollMilliseconds)
          poll = Task.Run((Func<string[]>)watcher.Poll);
      } else if (poll.IsCompleted) {
        Task<string[]> done = poll;
        poll = null;
        sinceLastPoll.Restart();
        foreach (string file in done.Result) Reload(file);
      }
    }

    static ScriptWatcher StartWatching() {
      try {
        Settings settings = Project.LoadSettings();
        return settings.ReloadsOnSave ? new ScriptWatcher(settings.Scripts) : null;
      } catch (PlanningException error) {
        Debug.LogError(error.Message);
        return null;
      }
    }

    static void Reload(string file) {
      string root = Path.GetFullPath(".") + Path.DirectorySeparatorChar;
      string path =
          (file.StartsWith(root, StringComparison.Ordinal) ? file.Substring(root.Length) : file)
              .Replace(Path.DirectorySeparatorChar, '/');
      try {
        // A loader that reads a TextAsset sees the new text only after an import, and Unity would
        // wait with that until it has the focus.
        if (path.StartsWith("Assets/", StringComparison.Ordinal) ||
            path.StartsWith("Packages/", StringComparison.Ordinal)) {
          AssetDatabase.ImportAsset(path, ImportAssetOptions.ForceSynchronousImport);
        }
        var script = new SavedScript(file, path);
        LuaState.ForEachOfThisThread(script.ReloadIn);
      } catch (Exception error)
          when (error is IOException || error is UnauthorizedAccessException) {
        Debug.LogError($"zmeta: {path} was not reloaded: {error.Message}");
      }
    }
  }

}
