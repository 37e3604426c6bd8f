using System;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.Android;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;
using UnityEditor.UnityLinker;

namespace ZMeta.Unity.Editor {

  /// <summary>Takes a PlayerBuild through its steps. The callbacks are in Unity's order.</summary>
  sealed class PlayerBuildHooks : BuildPlayerProcessor,
                                  IPreprocessBuildWithReport,
                                  IPostBuildPlayerScriptDLLs,
                                  IUnityLinkerProcessor,
                                  IPostGenerateGradleAndroidProject,
                                  IPostprocessBuildWithReport {
    // These are static, since Unity may make an instance for each interface.
    static PlayerBuild planned;
    static BuildFailedException failure;

    static PlayerBuild Planned =>
        planned ?? throw new PlanningException(
                       "Unity did not report this Player's assemblies, so it has no plans. " +
                       "Make a clean build");

    // After any callback that changes the Player settings or rewrites assemblies.
    public override int callbackOrder => int.MaxValue;

    // A streaming asset must exist to be declared, but is copied only after the scripts are
    // compiled.
    public override void PrepareForBuild(BuildPlayerContext context) {
      planned = null;
      failure = null;
      FailBuildOnError(() => {
        context.AddAdditionalPathToStreamingAssets(PlayerBuild.StartWithEmptyPack(),
                                                   ShippedPlans.FileName);
        PluginChoice.Make(context.BuildPlayerOptions.target, context.BuildPlayerOptions.options);
      });
    }

    public void OnPreprocessBuild(BuildReport report) => FailBuildOnError(() => {
      new PlayerTarget(report).Validate();
      ModulePlugins.PrepareFor(report.summary.platform);
      if (report.summary.platform == BuildTarget.WebGL)
        WebPlugin.Add();
    });

    public void OnPostBuildPlayerScriptDLLs(BuildReport report) =>
        FailBuildOnError(() => planned = PlayerBuild.PlanAndStamp(report));

    // Unity reads no link.xml that lies in a package.
    public string GenerateAdditionalLinkXmlFile(BuildReport report,
                                                UnityLinkerBuildPipelineData data) {
      string path = null;
      FailBuildOnError(() => path = Planned.WriteLinkXml());
      return path;
    }

    // `path` is the unityLibrary module.
    public void OnPostGenerateGradleAndroidProject(string path) => FailBuildOnError(() => {
      Planned.MarkStripped(Planned.MoveIntoApk(path));
      AndroidPlugin.AddTo(path, Planned.IsDevelopment);
    });

    public void OnPostprocessBuild(BuildReport report) => FailBuildOnError(() => {
      WebPlugin.Remove();
      if (report.summary.platform != BuildTarget.Android)
        Planned.MarkStripped(new PlayerTarget(report).StreamingAssets);
      Planned.KeepForHotUpdates();
    });

    // Unity logs any other type of exception, and goes on building. It catches even this one in
    // OnPostBuildPlayerScriptDLLs, but not in the linker's callback, so every later step repeats
    // the first failure.
    static void FailBuildOnError(Action step) {
      try {
        if (failure == null)
          step();
      } catch (PlanningException error) {
        failure = new BuildFailedException(error.Message);
      } catch (Exception error) {
        failure = new BuildFailedException(error);
      }
      if (failure != null)
        throw failure;
    }
  }

}
