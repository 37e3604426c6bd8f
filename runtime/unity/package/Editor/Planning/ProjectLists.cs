using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.Compilation;
using UnityEngine;
using ZMeta.Weaver;

namespace ZMeta.Unity.Editor {

  /// <summary>
  /// xLua's lists in the open project. They can be run only once the code is compiled and loaded,
  /// so the post-processor knows them as they were before. What it has missed is woven here.
  /// </summary>
  sealed class ProjectLists {
    const string IsReloading = "zmeta: reloading what was woven";

    readonly Orders orders;

    ProjectLists(Orders orders) => this.orders = orders;

    /// <summary>Runs the lists, and leaves the result for the builder and the post-processor.
    /// </summary>
    public static ProjectLists Evaluate() => Planning(() => {
      var lists = new XLuaLists(AppDomain.CurrentDomain.GetAssemblies(), PlayerAssemblies,
                                message => Debug.LogWarning("zmeta: " + message));
      Directory.CreateDirectory(ListFiles.Folder);
      Files.WriteText(ListFiles.Rules, lists.Rules());
      Files.WriteText(ListFiles.Orders, lists.Orders.ToString());
      return new ProjectLists(lists.Orders);
    });

    /// <summary>The same, but a failure is only logged, and the last result stays. A list may fail
    /// for want of plans, as when its class also makes a LuaEnv, so planning must go on.</summary>
    public static ProjectLists EvaluateForTheEditor() {
      try {
        return Evaluate();
      } catch (PlanningException error) {
        Debug.LogError(error.Message);
        return new ProjectLists(new Orders());
      }
    }

    /// <summary>If a loaded assembly lacks anything, it weaves the file and has it loaded again.
    /// </summary>
    /// <param name="files">Those of the loaded assemblies.</param>
    public void WeaveTheEditor(string[] files) {
      bool hasJustReloaded = SessionState.GetBool(IsReloading, false);
      SessionState.SetBool(IsReloading, false);
      var lacking = AppDomain.CurrentDomain.GetAssemblies()
                        .Where(assembly => !assembly.IsDynamic && !orders.AreMetBy(assembly))
                        .Select(assembly => assembly.Location);
      string[] woven = Weave(lacking.Where(File.Exists), files);
      if (woven.Length == 0)
        return;
      // A list that names other types at each run would otherwise reload the domain for ever.
      if (hasJustReloaded) {
        throw new PlanningException(
            $"xLua's lists changed again as {string.Join(", ", woven)} was woven. Choose Tools > " +
            "zmeta > Update Plans after the next compilation");
      }
      SessionState.SetBool(IsReloading, true);
      EditorUtility.RequestScriptReload();
    }

    public void WeaveAPlayer(string[] files, IEnumerable<string> referenceFolders) {
      Weave(files.Where(file => orders.Concern(Path.GetFileNameWithoutExtension(file))),
            files.Concat(Files.AssembliesIn(referenceFolders)));
    }

    /// <returns>The files that have changed.</returns>
    string[] Weave(IEnumerable<string> files, IEnumerable<string> references) => Planning(() => {
      Image[] woven = files.Select(file => Files.Read(file).Weave(orders, references))
                          .Where(image => image != null)
                          .ToArray();
      Array.ForEach(woven, Files.Replace);
      return woven.Select(image => image.Name).ToArray();
    });

    // Assembly-CSharp can name the types of all the others, so it comes first.
    static IEnumerable<string> PlayerAssemblies() =>
        CompilationPipeline.GetAssemblies(AssembliesType.PlayerWithoutTestAssemblies)
            .Where(assembly => assembly.name != "ZMeta.Unity")
            .OrderBy(assembly => assembly.name != "Assembly-CSharp")
            .ThenBy(assembly => assembly.assemblyReferences.All(other => other.name != "ZLua"))
            .Select(assembly => assembly.name);

    static T Planning<T>(Func<T> step) {
      try {
        return step();
      } catch (WeavingException error) {
        throw new PlanningException(error.Message);
      }
    }
  }

}
