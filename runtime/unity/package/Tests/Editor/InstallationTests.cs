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
    public void UnityEnablesEachPluginForItsPlatformsAlone() {
      foreach (var library in PlayerTarget.Plugins) {
        AssertEnabledFor(library.Value, library.Key);
        AssertEnabledFor(PluginChoice.ReleaseOf(library.Value), library.Key);
      }
      AssertEnabledFor("WebGL/zmeta_plans.jslib", BuildTarget.WebGL);
      AssertEnabledFor("WebGL/zmeta_plans.jspre", BuildTarget.WebGL);
      AssertEnabledFor("IL2CPP/zmeta_guard.cpp", BuildTarget.StandaloneLinux64,
                       BuildTarget.StandaloneWindows64, BuildTarget.StandaloneOSX,
                       BuildTarget.Android);
    }

    static void AssertEnabledFor(string plugin, params BuildTarget[] expected) {
      var importer =
          AssetImporter.GetAtPath($"{Project.PackageAsset}/Plugins/{plugin}") as PluginImporter;
      Assert.IsNotNull(importer, $"Unity did not import {plugin} as a plug-in");
      Assert.IsFalse(importer.GetCompatibleWithAnyPlatform(), plugin);
      var all = PlayerTarget.Plugins.Keys.Concat(new[] { BuildTarget.Android, BuildTarget.WebGL });
      CollectionAssert.AreEquivalent(
          expected, all.Where(importer.GetCompatibleWithPlatform).ToArray(), plugin);
    }

    [Test]
    public void TheNdksCompilerRuns() {
      RequireModule(BuildTargetGroup.Android, BuildTarget.Android);
      StringAssert.Contains("clang version", AndroidPlugin.For("arm64-v8a").Version());
    }

    [Test]
    public void EmscriptensCompilerRuns() {
      RequireModule(BuildTargetGroup.WebGL, BuildTarget.WebGL);
      StringAssert.Contains("Emscripten", WebPlugin.ForThisPlayer().Version());
    }

    static void RequireModule(BuildTargetGroup group, BuildTarget platform) {
      if (!BuildPipeline.IsBuildTargetSupported(group, platform))
        Assert.Ignore($"This Editor has no module for {platform}");
    }
  }

}
