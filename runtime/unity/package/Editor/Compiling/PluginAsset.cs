using System.Collections.Generic;
using UnityEditor;

namespace ZMeta.Unity.Editor {

  /// <summary>Makes a native library in Assets a plug-in of one platform, and of its
  /// Editor.</summary>
  static class PluginAsset {
    static readonly Dictionary<BuildTarget, string> EditorSystems =
        new Dictionary<BuildTarget, string> {
          { BuildTarget.StandaloneLinux64, "Linux" },
          { BuildTarget.StandaloneWindows64, "Windows" },
          { BuildTarget.StandaloneOSX, "OSX" },
        };

    public static void Import(string asset, BuildTarget platform) {
      AssetDatabase.ImportAsset(asset, ImportAssetOptions.ForceSynchronousImport);
      var importer = AssetImporter.GetAtPath(asset) as PluginImporter ??
                     throw new PlanningException($"Unity did not import {asset} as a plug-in");
      bool hasEditor = EditorSystems.TryGetValue(platform, out string editorSystem);
      importer.SetCompatibleWithAnyPlatform(false);
      importer.SetCompatibleWithEditor(hasEditor);
      importer.SetCompatibleWithPlatform(platform, true);
      if (hasEditor) {
        string processor = platform == BuildTarget.StandaloneOSX ? "AnyCPU" : "x86_64";
        importer.SetEditorData("OS", editorSystem);
        importer.SetEditorData("CPU", processor);
        importer.SetPlatformData(platform, "CPU", processor);
      }
      importer.SaveAndReimport();
    }
  }

}
