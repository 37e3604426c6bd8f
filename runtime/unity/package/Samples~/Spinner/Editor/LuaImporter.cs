using System.IO;
using UnityEditor.AssetImporters;
using UnityEngine;

/// <summary>Makes .lua files text assets. Delete it if another importer claims them.</summary>
[ScriptedImporter(1, "lua")]
sealed class LuaImporter : ScriptedImporter {
  public override void OnImportAsset(AssetImportContext context) {
    var script = new TextAsset(File.ReadAllText(context.assetPath));
    context.AddObjectToAsset("script", script);
    context.SetMainObject(script);
  }
}
