using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using UnityEditor;

namespace ZMeta.Unity.Editor {

  /// <summary>The assemblies that a Player loads at run time, and which its build therefore lacks.
  /// HybridCLR's settings and our own name them.</summary>
  sealed class HotUpdateAssemblies {
    // Keyed by file name. Where both settings give one name, ours comes first and is used.
    readonly ILookup<string, string> byName;

    public HotUpdateAssemblies(BuildTarget target) {
      byName = ConfiguredPaths(target)
                   .SelectMany(RequireFilesAt)
                   .Concat(HybridClrSettings.HotUpdateFiles(target))
                   .ToLookup(AssemblyMirror.NameOf, StringComparer.OrdinalIgnoreCase);
      foreach (string file in Files) RequireAssemblyOfItsName(file);
    }

    public bool IsEmpty => byName.Count == 0;

    IEnumerable<string> Files => byName.Select(Enumerable.First);

    /// <summary>Those of our own settings that exist so far. The Editor compiles and loads the
    /// project's own hot-update assemblies like any other.</summary>
    public static IEnumerable<string> ForEditor() =>
        ConfiguredPaths(EditorUserBuildSettings.activeBuildTarget).SelectMany(FilesAt);

    public bool Contains(string file) => byName.Contains(AssemblyMirror.NameOf(file));

    /// <summary>All the assemblies that the running Player has.</summary>
    public IEnumerable<string> AddTo(string[] compiledIn) {
      string both = compiledIn.FirstOrDefault(Contains);
      if (both != null) {
        throw new PlanningException(
            $"{byName[AssemblyMirror.NameOf(both)].First()} is a hot-update assembly, but the " +
            $"Player has {both} compiled in. An assembly cannot be both");
      }
      return compiledIn.Concat(Files);
    }

    /// <summary>Nothing strips these, so they count as they are. They come first, since the
    /// linker's folder may still hold a copy from a build that had them compiled in.</summary>
    public IEnumerable<string> AddToStripped(string[] stripped) => Files.Concat(stripped);

    static IEnumerable<string> ConfiguredPaths(BuildTarget target) =>
        Project.LoadSettings().HotUpdate.Select(path => path.Replace("{target}", $"{target}"));

    static string[] FilesAt(string path) {
      if (!Directory.Exists(path))
        return File.Exists(path) ? new[] { path } : new string[0];
      return AssemblyMirror.DllsIn(path);
    }

    static string[] RequireFilesAt(string path) {
      string[] files = FilesAt(path);
      if (files.Length == 0 || !files.All(AssemblyMirror.IsNamedAsDll)) {
        throw new PlanningException(
            $"{Project.SettingsFile}: <HotUpdate> names {path}, which is neither a .dll or " +
            ".dll.bytes file nor a folder that holds one");
      }
      return files;
    }

    // The builder would skip a file that is no assembly, and would count one under another name as
    // stripped whole.
    static void RequireAssemblyOfItsName(string file) {
      string name;
      try {
        name = AssemblyName.GetAssemblyName(Path.GetFullPath(file)).Name;
      } catch (BadImageFormatException) {
        throw new PlanningException(
            $"{file} is not a .NET assembly. If you encrypt hot-update DLLs, plan the originals");
      }
      if (AssemblyMirror.NameOf(file) != name + ".dll")
        throw new PlanningException($"{file} holds the assembly {name}, so name it {name}.dll");
    }
  }

}
