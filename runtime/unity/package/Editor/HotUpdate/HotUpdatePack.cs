using System.IO;
using UnityEditor;
using UnityEngine;

namespace ZMeta.Unity.Editor {

  /// <summary>Makes the plans that a shipped Player needs for new hot-update assemblies.</summary>
  public static class HotUpdatePack {
    /// <summary>Makes ZMetaData/Packs/TARGET.zpak for the Player that is kept in
    /// ZMetaData/Shipped/TARGET. It suits -executeMethod, and throws if it fails.</summary>
    [MenuItem("Tools/zmeta/Make Hot-Update Pack")]
    public static void MakeForActiveTarget() {
      BuildTarget target = EditorUserBuildSettings.activeBuildTarget;
      Make(target, Path.Combine(KeptPlayer.Root, "Shipped", target.ToString()),
           Path.Combine(KeptPlayer.Root, "Packs", $"{target}.zpak"));
    }

    /// <summary>Plans the target's hot-update DLLs, as they were last compiled, together with a
    /// Player's assemblies. It throws if it fails.</summary>
    /// <param name="shippedPlayer">A copy of the ZMetaData/LastBuild/TARGET that the Player's
    /// build wrote.</param>
    /// <param name="pack">The file to write.</param>
    public static void Make(BuildTarget target, string shippedPlayer, string pack) {
      var hotUpdate = new HotUpdateAssemblies(target);
      if (hotUpdate.IsEmpty) {
        throw new PlanningException(
            $"neither HybridCLR's settings nor a <HotUpdate> in {Project.SettingsFile} name a " +
            "hot-update assembly, so there is no pack to make");
      }
      var player = new KeptPlayer(shippedPlayer);
      string[] stripped = player.StrippedFiles();
      ProjectLists.Evaluate();
      Planner planner = Project.PlannerFor("HotUpdate");
      planner.Clear();
      planner.SetAssemblies(hotUpdate.AddTo(player.AssemblyFiles()));
      pack = Path.GetFullPath(pack);
      Directory.CreateDirectory(Path.GetDirectoryName(pack));
      // This Editor's class library is left out, since the Player may have had another.
      planner.Plan(references: new string[0], pack: pack,
                   stripped: stripped == null ? null : hotUpdate.AddToStripped(stripped));
      Debug.Log($"zmeta: wrote {pack}");
    }
  }

}
