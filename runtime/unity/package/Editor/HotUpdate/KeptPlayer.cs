using System.IO;
using UnityEditor;

namespace ZMeta.Unity.Editor {

  /// <summary>A folder with all that later packs need of one Player: its compiled-in assemblies,
  /// before and after stripping. It holds no path, so it can be copied anywhere.</summary>
  sealed class KeptPlayer {
    public const string Root = "ZMetaData";

    readonly string folder;

    public KeptPlayer(string folder) {
      this.folder = folder;
    }

    /// <summary>Every build replaces this one, so a team copies it when it ships.</summary>
    public static KeptPlayer LastBuild(BuildTarget target) =>
        new KeptPlayer(Path.Combine(Root, "LastBuild", target.ToString()));

    string Assemblies => Path.Combine(folder, "Assemblies");
    string Stripped => Path.Combine(folder, "Stripped");

    /// <summary>`stripped` is null if the linker's output is not known.</summary>
    public void Save(string[] assemblies, string[] stripped) {
      if (Directory.Exists(folder))
        Directory.Delete(folder, recursive: true);
      AssemblyMirror.Update(Assemblies, assemblies);
      if (stripped != null)
        AssemblyMirror.Update(Stripped, stripped);
    }

    public string[] AssemblyFiles() {
      if (!Directory.Exists(Assemblies)) {
        throw new PlanningException(
            $"{Assemblies} does not exist, so the shipped Player's assemblies are not known. " +
            $"Building that Player wrote its platform's folder in {Root}/LastBuild. Copy that " +
            $"folder to {folder}");
      }
      return AssemblyMirror.FilesIn(Assemblies);
    }

    /// <summary>Null if the linker's output was not known.</summary>
    public string[] StrippedFiles() => Directory.Exists(Stripped) ? AssemblyMirror.FilesIn(Stripped)
                                                                  : null;
  }

}
