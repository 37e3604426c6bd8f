using System;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.Android;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;
using UnityEditor.UnityLinker;
using UnityEngine;

namespace ZMeta.Unity.Editor {

  /// <summary>Plans a Player and ships the plans. The callbacks are in Unity's order.</summary>
  sealed class PlayerBuildHooks : BuildPlayerProcessor,
                                  IPostBuildPlayerScriptDLLs,
                                  IUnityLinkerProcessor,
                                  IPostGenerateGradleAndroidProject,
                                  IPostprocessBuildWithReport {
    const string Purpose = "Player";
    static readonly string[] AssemblyRoles = { "ManagedLibrary", "DependentManagedLibrary",
                                               "ManagedEngineAPI" };

    // Static, since Unity may make an instance for each interface. Null until the Player is
    // planned.
    static PlayerTarget planned;

    static string Pack => Path.Combine(Project.FolderFor(Purpose), ShippedPlans.FileName);

    // After any callback that rewrites assemblies.
    public override int callbackOrder => int.MaxValue;

    // A streaming asset must exist to be declared, but is copied only after the scripts are
    // compiled.
    public override void PrepareForBuild(BuildPlayerContext context) => FailBuildOnError(() => {
      planned = null;
      Project.PlannerFor(Purpose).Clear();
      File.WriteAllText(Pack, "");
      context.AddAdditionalPathToStreamingAssets(Pack, ShippedPlans.FileName);
    });

    public void OnPostBuildPlayerScriptDLLs(BuildReport report) => FailBuildOnError(() => {
      var target = new PlayerTarget(report);
      target.Validate();
      var files =
          report.GetFiles().Where(file => AssemblyRoles.Contains(file.role)).Select(f => f.path);
      Project.PlannerFor(Purpose).Plan(files, Planner.WithFacades(target.ClassLibrary), Pack);
      planned = target;
    });

    // Unity reads no link.xml that lies in a package.
    public string GenerateAdditionalLinkXmlFile(BuildReport report,
                                                UnityLinkerBuildPipelineData data) {
      string path = Path.Combine(Project.FolderFor(Purpose), "link.xml");
      FailBuildOnError(() =>
                           Project.PlannerFor(Purpose).WriteLinkXml(Project.RequiredMembers, path));
      return path;
    }

    // `path` is the unityLibrary module. With asset packs, the streaming assets are in a sibling.
    public void OnPostGenerateGradleAndroidProject(string path) =>
        MarkStripped(new[] { path, Path.Combine(path, "..", "UnityDataAssetPack") }
                         .Select(module => Path.Combine(module, "src", "main", "assets"))
                         .ToArray());

    public void OnPostprocessBuild(BuildReport report) {
      if (report.summary.platform == BuildTarget.Android)
        return;
      MarkStripped(new PlayerTarget(report).StreamingAssets);
    }

    // No callback lies between the linker and the copying of assets, so the copy is replaced.
    static void MarkStripped(params string[] assetFolders) => FailBuildOnError(() => {
      if (planned == null) {
        throw new PlanningException("Unity did not report this Player's assemblies, so it has no " +
                                    "plans. Make a clean build");
      }
      string stripped = planned.StrippedAssemblies;
      if (stripped == null)
        return;
      string[] places =
          assetFolders.Select(folder => Path.Combine(folder, ShippedPlans.FileName)).ToArray();
      string shipped = places.FirstOrDefault(File.Exists);
      if (shipped == null || !Directory.Exists(stripped)) {
        Debug.LogWarning(
            $"zmeta: {(shipped == null ? places[0] : stripped)} was not found, so the plans do not " +
            "record what was stripped. The Player will search for members instead");
        return;
      }
      Project.PlannerFor(Purpose).MarkStripped(stripped, Planner.WithFacades(planned.ClassLibrary),
                                               shipped);
    });

    // Unity logs any other exception, and goes on building.
    static void FailBuildOnError(Action step) {
      try {
        step();
      } catch (PlanningException error) {
        throw new BuildFailedException(error.Message);
      } catch (Exception error) {
        throw new BuildFailedException(error);
      }
    }
  }

}
