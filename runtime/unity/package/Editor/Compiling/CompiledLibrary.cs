using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading;
using UnityEditor;

namespace ZMeta.Unity.Editor {

  /// <summary>
  /// Compiles a library, and keeps it in a folder that is named for all that went into it. It gets
  /// there by one rename, so a failed or cancelled attempt leaves nothing to be reused.
  /// </summary>
  sealed class CompiledLibrary {
    const int MillisecondsBetweenLooks = 50;

    readonly Toolchain toolchain;
    readonly Recipe recipe;

    CompiledLibrary(Toolchain toolchain, Recipe recipe) {
      this.toolchain = toolchain;
      this.recipe = recipe;
    }

    static string Cache => Project.FolderFor("Compiled");
    static string Attempts => Path.Combine(Cache, "Attempts");

    /// <returns>The library's path.</returns>
    public static string From(Toolchain toolchain,
                              Recipe recipe) => new CompiledLibrary(toolchain, recipe).FindOrMake();

    /// <summary>Its time is kept, so that an incremental build sees no change.</summary>
    public static void Copy(string library, string destination) {
      File.Copy(library, destination, overwrite: true);
      File.SetLastWriteTimeUtc(destination, File.GetLastWriteTimeUtc(library));
    }

    string FindOrMake() {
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

    string Key() => Recipe.Hash(string.Join("\n", toolchain.Version(),
                                            toolchain.Compiler.With(toolchain.Flags),
                                            toolchain.Linker, recipe.Key,
                                            string.Join("\n", recipe.LinkInputs)));

    // An object's name has a number, since sources in two folders may have the same name.
    string Make(string folder) {
      string[] objects =
          recipe.Sources
              .Select((source, i) => Path.Combine(folder, $"{i}_{Path.GetFileName(source.File)}.o"))
              .ToArray();
      RunInParallel("compiler",
                    recipe.Sources.Zip(
                        objects, (source, output) => toolchain.Compiler.With(source.Flags)
                                                         .With(toolchain.Flags)
                                                         .With("-c", source.File, "-o", output)));
      string library = Path.Combine(folder, toolchain.LibraryFile);
      RunInParallel("linker",
                    new[] { toolchain.Linker.With(library).With(objects).With(recipe.LinkInputs) });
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
            running.Add(
                waiting.Dequeue().Start($"the {tool} for {toolchain.Target}", Project.Sources));
          if (EditorUtility.DisplayCancelableProgressBar(
                  $"Compiling {recipe.Title} for {toolchain.Target}",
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
