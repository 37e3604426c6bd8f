using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.Build.Reporting;
using UnityEngine;

namespace ZMeta.Unity.Editor {

  /// <summary>
  /// One build of a Player. Each build plans and stamps afresh, so nothing depends on which files
  /// an incremental or scripts-only build kept from the last one.
  /// </summary>
  sealed class PlayerBuild {
    const string Purpose = "Player";
    const string ZLuaFile = "ZLua.dll";
    static readonly string[] AssemblyRoles = { "ManagedLibrary", "DependentManagedLibrary",
                                               "ManagedEngineAPI" };
    static readonly string[] AssetPacks = { "UnityDataAssetPack", "UnityStreamingAssetsPack" };

    readonly BuildTarget platform;
    readonly PlayerTarget target;
    readonly HotUpdateAssemblies hotUpdate;
    readonly Planner planner = Project.PlannerFor(Purpose);

    PlayerBuild(BuildReport report) {
      platform = report.summary.platform;
      target = new PlayerTarget(report);
      hotUpdate = new HotUpdateAssemblies(platform);
    }

    static string Pack => Path.Combine(Project.FolderFor(Purpose), ShippedPlans.FileName);
    static string CompiledIn => Path.Combine(Project.FolderFor(Purpose), "CompiledIn");

    public bool IsDevelopment => target.IsDevelopment;

    string[] References => Planner.WithFacades(target.ClassLibrary);

    // Null if the linker's output is not known.
    string[] StrippedFiles => Directory.Exists(target.StrippedAssemblies)
                                  ? AssemblyMirror.DllsIn(target.StrippedAssemblies)
                                  : null;

    /// <summary>Deletes the last build's plans.</summary>
    /// <returns>The file that will hold the new ones.</returns>
    public static string StartWithEmptyPack() {
      Project.PlannerFor(Purpose).Clear();
      File.WriteAllText(Pack, "");
      return Pack;
    }

    public static PlayerBuild PlanAndStamp(BuildReport report) {
      string[] files = report.GetFiles()
                           .Where(file => AssemblyRoles.Contains(file.role))
                           .Select(file => file.path)
                           .ToArray();
      var build = new PlayerBuild(report);
      ProjectLists.Evaluate().WeaveAPlayer(files, build.References);
      build.Plan(files);
      if (build.target.Strips)
        build.Stamp(files);
      return build;
    }

    void Plan(string[] reported) {
      planner.SetAssemblies(hotUpdate.AddTo(reported));
      planner.Plan(References, Pack);
      // The linker may take parts of the class library that the report does not list.
      var classLibrary = planner.PlannedAmong(References).Where(file => !hotUpdate.Contains(file));
      AssemblyMirror.Update(CompiledIn, reported.Concat(classLibrary));
    }

    // The reported files are the very ones that Unity gives to the linker, which changes their
    // MVIDs.
    void Stamp(string[] reported) {
      string[] copies = reported.Where(file => Path.GetFileName(file) == ZLuaFile).ToArray();
      if (copies.Length == 0) {
        throw new PlanningException(
            $"{ZLuaFile} is not among the Player's assemblies, so it cannot be stamped. It must " +
            "be compiled in: do not make it a hot-update assembly, or filter it out of the build");
      }
      foreach (string zlua in copies) planner.Stamp(zlua, CompiledIn);
    }

    /// <returns>The file's path.</returns>
    public string WriteLinkXml() {
      string path = Path.Combine(Project.FolderFor(Purpose), "link.xml");
      if (target.Strips) {
        // The package's own tests bring a link.xml for their scripts, and suit an empty project.
        new LinkXml(planner, Project.LoadSettings(), path, needsScripts: !target.HasTests)
            .Write(target.RequiredMembers, hotUpdate);
      } else {
        File.WriteAllText(path, "<linker/>");
      }
      return path;
    }

    /// <summary>A split build puts streaming assets in an OBB, or in an asset pack that may come
    /// after the game has started. The plans can be mapped from neither.</summary>
    /// <returns>The folder that now holds the plans.</returns>
    public string MoveIntoApk(string unityLibrary) {
      foreach (string pack in AssetPacks) {
        string copy =
            Path.Combine(AssetsOf(Path.Combine(unityLibrary, "..", pack)), ShippedPlans.FileName);
        if (File.Exists(copy))
          File.Delete(copy);
      }
      string folder = Directory.CreateDirectory(AssetsOf(unityLibrary)).FullName;
      File.Copy(Pack, Path.Combine(folder, ShippedPlans.FileName), overwrite: true);
      return folder;
    }

    static string AssetsOf(string module) => Path.Combine(module, "src", "main", "assets");

    // No callback lies between the linker and the copying of assets, so the copy is replaced.
    public void MarkStripped(string assetFolder) {
      if (target.StrippedAssemblies == null)
        return;
      string shipped = Path.Combine(assetFolder, ShippedPlans.FileName);
      if (!File.Exists(shipped) || StrippedFiles == null) {
        Debug.LogWarning(
            $"zmeta: {(File.Exists(shipped) ? target.StrippedAssemblies : shipped)} was not found, " +
            "so the plans do not record what was stripped. The Player will search for members " +
            "instead");
        return;
      }
      planner.Plan(References, shipped, hotUpdate.AddToStripped(StrippedFiles));
    }

    public void KeepForHotUpdates() {
      if (!hotUpdate.IsEmpty)
        KeptPlayer.LastBuild(platform).Save(AssemblyMirror.FilesIn(CompiledIn), StrippedFiles);
    }
  }

}
