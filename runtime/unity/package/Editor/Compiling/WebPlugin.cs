using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;

namespace ZMeta.Unity.Editor {

  /// <summary>
  /// Compiles libzmeta.a and the native modules with Unity's Emscripten, and has Unity link them.
  /// Unity links only what is an asset, and the package may be read-only, so the archives lie in
  /// Assets during a build.
  /// </summary>
  static class WebPlugin {
    const string Asset = "Assets/zmeta-temporary.a";
    const string ModulesAsset = "Assets/zmeta-temporary-modules.a";

    public static void Add() {
      Remove();  // A batch build that failed may have left modules that the settings no longer
                 // name.
      Toolchain emscripten = ForThisPlayer();
      Add(Asset, emscripten, Recipe.OfZmeta(withTools: false));
      ModuleSources modules = ModuleSources.For(ModulePlatform.WebGL);
      if (modules != null)
        Add(ModulesAsset, emscripten, modules.ToRecipe());
    }

    static void Add(string asset, Toolchain emscripten, Recipe recipe) {
      CompiledLibrary.Copy(CompiledLibrary.From(emscripten, recipe), asset);
      EditorApplication.update -= RemoveAfterFailedBuild;
      EditorApplication.update += RemoveAfterFailedBuild;
      PluginAsset.Import(asset, BuildTarget.WebGL);
    }

    /// <summary>Does nothing if they are not there.</summary>
    public static void Remove() {
      EditorApplication.update -= RemoveAfterFailedBuild;
      foreach (string asset in new[] { Asset, ModulesAsset }.Where(File.Exists))
        AssetDatabase.DeleteAsset(asset);
    }

    // Unity has no callback for a build that fails.
    static void RemoveAfterFailedBuild() {
      if (!BuildPipeline.isBuildingPlayer)
        Remove();
    }

    /// <summary>Runs Emscripten as Unity's own build does, but with no batch file, whose shell
    /// would read the paths again.</summary>
    public static Toolchain ForThisPlayer() {
      string root = Path.Combine(Project.ModuleOf(BuildTarget.WebGL), "BuildTools", "Emscripten");
      string emcc = Path.Combine(root, "emscripten", "emcc.py");
      if (!File.Exists(emcc)) {
        throw new PlanningException(
            $"{emcc} does not exist. In Unity Hub, add this Editor's module for WebGL or Web");
      }
      var variables = new Dictionary<string, string> {
        { "EM_CONFIG", Path.Combine(root, ".emscripten") },
        { "EM_FROZEN_CACHE", "1" },
        { "EMCC_SKIP_SANITY_CHECK", "1" },
      };
      Command python = new Command(FindPython(root), variables).With("-E", "-X", "utf8");
      return new Toolchain {
        Target = "WebGL",
        LibraryFile = "libzmeta.a",
        Compiler = python.With(emcc),
        Flags = Flags().ToArray(),
        Linker = python.With(Path.Combine(root, "emscripten", "emar.py"), "rcs"),
      };
    }

    // These are its places on Windows, macOS and Linux. An Editor without one uses the system's.
    static string FindPython(string root) => new[] { "python.exe", "bin/python3", "python3" }
                                                 .Select(name => Path.Combine(root, "python", name))
                                                 .FirstOrDefault(File.Exists) ??
                                             "python3";

    // Objects link only with those that throw, jump and share memory in the same way.
    static IEnumerable<string> Flags() {
      yield return "-fno-PIC";
      if (HasWasmExceptions) {
        yield return "-fwasm-exceptions";
        yield return "-sSUPPORT_LONGJMP=wasm";
      } else {
        yield return "-fexceptions";
      }
      if (PlayerSettings.WebGL.threadsSupport)
        yield return "-pthread";
    }

#if UNITY_2023_3_OR_NEWER
    // Threads imply WebAssembly 2023, though they leave its setting as it was.
    static bool HasWasmExceptions =>
        PlayerSettings.WebGL.wasm2023 || PlayerSettings.WebGL.threadsSupport;
#else
    static bool HasWasmExceptions => false;
#endif
  }

}
