using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Security.Cryptography;
using System.Text;
using System.Threading;
using UnityEditor;

namespace ZMeta.Unity.Editor {

  /// <summary>
  /// Compiles libzmeta, and keeps it in a folder that is named for all that went into it. It gets
  /// there by one rename, so a failed or cancelled attempt leaves nothing to be reused.
  /// </summary>
  sealed class CompiledLibrary {
    const int MillisecondsBetweenLooks = 50;

    readonly Toolchain toolchain;
    readonly string sources = Project.Sources;

    CompiledLibrary(Toolchain toolchain) {
      this.toolchain = toolchain;
    }

    static string Cache => Project.FolderFor("Compiled");
    static string Attempts => Path.Combine(Cache, "Attempts");

    /// <returns>The library's path.</returns>
    public static string From(Toolchain toolchain) => new CompiledLibrary(toolchain).FindOrMake();

    /// <summary>Its time is kept, so that an incremental build sees no change.</summary>
    public static void Copy(string library, string destination) {
      File.Copy(library, destination, overwrite: true);
      File.SetLastWriteTimeUtc(destination, File.GetLastWriteTimeUtc(library));
    }

    string FindOrMake() {
      Project.RequireInPackage(Path.Combine(sources, "flags.rsp"));
      string folder = Path.Combine(Cache, Key());
      string library = Path.Combine(folder, toolchain.LibraryFile);
      if (File.Exists(library))
        return library;
      // Each attempt has its own folder, since a child of a cancelled compiler may still be
      // writing.
      string attempt = Path.Combine(Attempts, Path.GetRandomFileName());
      try {
        Directory.CreateDirectory(attempt);
        string made = Make(attempt);
        Directory.CreateDirectory(folder);
        File.Move(made, library);
        return library;
      } finally {
        EditorUtility.ClearProgressBar();
        DeleteAttempts();
      }
    }

    string Key() {
      using (var hash = SHA256.Create()) {
        var text = new StringBuilder().AppendLine(toolchain.Version());
        text.AppendLine($"{toolchain.Compiler.With(toolchain.Flags)}\n{toolchain.Linker}");
        string[] files = Directory.GetFiles(sources, "*", SearchOption.AllDirectories);
        foreach (string file in files.OrderBy(file => file, StringComparer.Ordinal)) {
          text.AppendLine(file.Substring(sources.Length));
          text.AppendLine(BitConverter.ToString(hash.ComputeHash(File.ReadAllBytes(file))));
        }
        byte[] key = hash.ComputeHash(Encoding.UTF8.GetBytes(text.ToString()));
        return BitConverter.ToString(key, 0, length: 10).Replace("-", "");
      }
    }

    string Make(string folder) {
      // The longest starts first, so that it is not left to compile alone.
      FileInfo[] files = new DirectoryInfo(Path.Combine(sources, "libzmeta"))
                             .GetFiles("*.cpp")
                             .Where(file => !file.Name.StartsWith("."))
                             .OrderByDescending(file => file.Length)
                             .ToArray();
      string[] objects = files.Select(file => Path.Combine(folder, file.Name + ".o")).ToArray();
      Command compiler = toolchain.Compiler.With("@flags.rsp").With(toolchain.Flags);
      RunInParallel("compiler",
                    files.Zip(objects, (file, output) => compiler.With(
                                           "-c", "libzmeta/" + file.Name, "-o", output)));
      string library = Path.Combine(folder, toolchain.LibraryFile);
      RunInParallel("linker", new[] { toolchain.Linker.With(library).With(objects) });
      return library;
    }

    // The first failure, or the user's Cancel, ends the other commands.
    void RunInParallel(string tool, IEnumerable<Command> commands) {
      var waiting = new Queue<Command>(commands);
      var running = new List<Command.Running>();
      int total = waiting.Count, done = 0;
      try {
        while (done < total) {
          while (waiting.Count > 0 && running.Count < Environment.ProcessorCount)
            running.Add(waiting.Dequeue().Start($"the {tool} for {toolchain.Target}", sources));
          if (EditorUtility.DisplayCancelableProgressBar(
                  $"Compiling zmeta for {toolchain.Target}",
                  $"Running the {tool}: {done} of {total} done. Later builds reuse the result.",
                  (float)done / total)) {
            throw new PlanningException($"compiling for {toolchain.Target} was cancelled");
          }
          Thread.Sleep(MillisecondsBetweenLooks);
          foreach (Command.Running ended in running.FindAll(each => each.HasEnded)) {
            running.Remove(ended);
            using (ended) ended.Finish();
            ++done;
          }
        }
      } finally {
        running.ForEach(each => each.Dispose());
      }
    }

    static void DeleteAttempts() {
      try {
        Directory.Delete(Attempts, recursive: true);
      } catch (Exception error)
          when (error is IOException || error is UnauthorizedAccessException) {
        // Windows cannot delete a file that a compiler still has open. The next attempt will.
      }
    }
  }

}
