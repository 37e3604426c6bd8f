using System.IO;
using System.Linq;
using NUnit.Framework;
using UnityEditor;

namespace ZMeta.Unity.Editor.Tests {

  /// <summary>What the package assumes about this version of Unity.</summary>
  public sealed class InstallationTests {
    [Test]
    public void ThePlayersClassLibrariesLieBesideTheEditors() {
      foreach (string pattern in new[] { "unityaot-*", "unityjit-*" }) {
        string[] folders = Directory.GetDirectories(Project.ClassLibraries, pattern);
        Assert.IsTrue(folders.Any(folder => File.Exists(Path.Combine(folder, "mscorlib.dll"))),
                      $"{Project.ClassLibraries} has no {pattern} with an mscorlib.dll");
      }
    }

    [Test]
    public void UnityEnablesEachLibraryForItsPlatformAlone() {
      var platforms = PlayerTarget.Plugins
                          .Where(plugin => File.Exists(Path.Combine(Project.Plugins, plugin.Value)))
                          .ToArray();
      Assert.IsNotEmpty(platforms, $"{Project.Plugins} has no library");
      foreach (var plugin in platforms) {
        var importer = AssetImporter.GetAtPath($"{Project.PackageAsset}/Plugins/{plugin.Value}")
                           as PluginImporter;
        Assert.IsNotNull(importer, $"Unity did not import {plugin.Value} as a plug-in");
        Assert.IsFalse(importer.GetCompatibleWithAnyPlatform(), plugin.Value);
        CollectionAssert.AreEqual(
            new[] { plugin.Key },
            PlayerTarget.Plugins.Keys.Where(importer.GetCompatibleWithPlatform).ToArray(),
            plugin.Value);
      }
    }
  }

}
