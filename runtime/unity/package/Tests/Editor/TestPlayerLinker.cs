using System.IO;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;
using UnityEditor.UnityLinker;

namespace ZMeta.Unity.Editor.Tests {

  /// <summary>Keeps the Play Mode tests from being stripped. Other Players get nothing.</summary>
  sealed class TestPlayerLinker : IUnityLinkerProcessor {
    public int callbackOrder => 0;

    public string GenerateAdditionalLinkXmlFile(BuildReport report,
                                                UnityLinkerBuildPipelineData data) {
      if ((report.summary.options & BuildOptions.IncludeTestAssemblies) == 0)
        return null;
      return Path.Combine(Project.Package, "Tests", "Runtime", "UsedByLua.xml");
    }
  }

}
