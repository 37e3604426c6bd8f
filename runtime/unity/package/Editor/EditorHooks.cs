using System;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;
using ZLua;

namespace ZMeta.Unity.Editor {

  /// <summary>Keeps the Editor's plans current, and ends Lua whenever its world ends.</summary>
  static class EditorHooks {
    const string Purpose = "Editor";

    // Every successful compilation ends in a domain reload, and so here. Planning any earlier would
    // describe assemblies other than the loaded ones.
    [InitializeOnLoadMethod]
    static void OnDomainLoaded() {
      if (AssetDatabase.IsAssetImportWorkerProcess())
        return;
      LuaAppDomain.Print = Debug.Log;
      LuaAppDomain.PlanDirectory = Planner.PlansIn(Project.FolderFor(Purpose));
      LuaAppDomain.CopyPlans = true;  // Windows cannot replace a file that is mapped.
      AssemblyReloadEvents.beforeAssemblyReload += LuaAppDomain.Shutdown;
      EditorApplication.playModeStateChanged += OnPlayModeChanged;
      EditorApplication.update += TickInEditMode;
      EditorApplication.update += ReloadOnSave.Update;
      UpdatePlans();
    }

    [MenuItem("Tools/zmeta/Update Plans")]
    static void UpdatePlans() {
      // An assembly that was emitted or loaded from bytes has no file to plan.
      string[] files = AppDomain.CurrentDomain.GetAssemblies()
                           .Where(assembly => !assembly.IsDynamic)
                           .Select(assembly => assembly.Location)
                           .Where(File.Exists)
                           .ToArray();
      var folders = files.Select(Path.GetDirectoryName);
      string classLibrary = Path.GetDirectoryName(typeof(object).Assembly.Location);
      try {
        LuaAppDomain.UsageFile = Project.LoadSettings().RecordedUsage;
        ProjectLists lists = ProjectLists.EvaluateForTheEditor();
        Planner planner = Project.PlannerFor(Purpose);
        planner.SetAssemblies(files.Concat(HotUpdateAssemblies.ForEditor()));
        planner.Plan(Planner.WithFacades(classLibrary).Concat(folders));
        lists.WeaveTheEditor(files);
      } catch (PlanningException error) {
        Debug.LogError(error.Message);
      }
    }

    // Play mode may reload no domain. Lua ends after the last OnDestroy, and before the first
    // Awake.
    static void OnPlayModeChanged(PlayModeStateChange change) {
      if (change == PlayModeStateChange.ExitingEditMode ||
          change == PlayModeStateChange.EnteredEditMode) {
        LuaAppDomain.Shutdown();
      }
    }

    static void TickInEditMode() {
      if (!EditorApplication.isPlaying)
        LuaAppDomain.Tick();
    }
  }

}
