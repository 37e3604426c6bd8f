using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;

namespace ZMeta.Unity.Editor {

  /// <summary>Compiles libzmeta.so and the native modules with Unity's NDK, and adds them to a
  /// Gradle project.</summary>
  static class AndroidPlugin {
    const string LibraryFile = "libzmeta.so";
    const string ModulesFile = "lib" + ZLua.NativeModules.Library + ".so";
    // The lowest API level of any supported Unity, so one library serves every project.
    const int ApiLevel = 22;
    static readonly Dictionary<string, string> Triples = new Dictionary<string, string> {
      { "arm64-v8a", "aarch64-linux-android" },
      { "armeabi-v7a", "armv7a-linux-androideabi" },
      { "x86_64", "x86_64-linux-android" },
    };

    /// <summary>
    /// The library goes beside each libunity.so. The Player settings can name architectures that
    /// the backend does not have, and a device might choose a folder that held our library alone.
    /// </summary>
    /// <param name="module">The project's unityLibrary folder.</param>
    public static void AddTo(string module, bool isDevelopment) {
      string jniLibs = Path.Combine(module, "src", "main", "jniLibs");
      string[] folders =
          Directory.Exists(jniLibs) ? Directory.GetDirectories(jniLibs) : new string[0];
      string[] used =
          Array.FindAll(folders, folder => File.Exists(Path.Combine(folder, "libunity.so")));
      if (used.Length == 0) {
        throw new PlanningException(
            $"no folder of {jniLibs} has a libunity.so, so the Player's architectures are not " +
            "known. Make a clean build");
      }
      // Unity reuses the project, and removes only its own files.
      foreach (string folder in folders.Except(used))
        File.Delete(Path.Combine(folder, LibraryFile));
      foreach (string folder in folders) File.Delete(Path.Combine(folder, ModulesFile));
      Toolchain[] toolchains = Array.ConvertAll(used, folder => For(Path.GetFileName(folder)));
      ModuleSources modules = ModuleSources.For(ModulePlatform.Android);
      for (int i = 0; i < used.Length; ++i) {
        string zmeta =
            CompiledLibrary.From(toolchains[i], Recipe.OfZmeta(withTools: isDevelopment));
        CompiledLibrary.Copy(zmeta, Path.Combine(used[i], LibraryFile));
        if (modules != null) {
          string library = CompiledLibrary.From(For(Path.GetFileName(used[i]), ModulesFile),
                                                modules.ToRecipe(zmeta));
          CompiledLibrary.Copy(library, Path.Combine(used[i], ModulesFile));
        }
      }
    }

    public static Toolchain For(string abi, string libraryFile = LibraryFile) {
      if (!Triples.TryGetValue(abi, out string triple)) {
        throw new PlanningException(
            $"Android's {abi} is not supported. In the Player settings, leave only ARM64, ARMv7 " +
            "and x86-64 in Target Architectures");
      }
      var clang = new Command(FindClang());
      string target = $"--target={triple}{ApiLevel}";
      return new Toolchain {
        Target = "Android " + abi,
        LibraryFile = libraryFile,
        Compiler = clang,
        Flags = new[] { target },
        // Google Play requires a library to load on devices whose pages have 16 KB.
        Linker = clang.With(target, "-shared", "-static-libstdc++", "-s", "-Wl,--gc-sections",
                            "-Wl,--no-undefined", "-Wl,-Bsymbolic", "-Wl,--build-id",
                            "-Wl,--version-script=exports.map", "-Wl,-soname," + libraryFile,
                            "-Wl,-z,max-page-size=16384", "-Wl,-z,common-page-size=16384", "-o"),
      };
    }

    // An NDK has one folder in prebuilt, which is named for the system that it runs on.
    static string FindClang() {
      string ndk = NdkRoot();
      string prebuilt = Path.Combine(ndk, "toolchains", "llvm", "prebuilt");
      string name = Command.IsWindows ? "clang++.exe" : "clang++";
      string[] systems =
          Directory.Exists(prebuilt) ? Directory.GetDirectories(prebuilt) : new string[0];
      return systems.Select(system => Path.Combine(system, "bin", name))
                 .FirstOrDefault(File.Exists) ??
             throw new PlanningException(
                 $"the Android NDK at {ndk} has no {name}. zmeta needs the NDK for Mono too. In " +
                 "Unity Hub, add the module Android SDK & NDK Tools, or name an NDK in " +
                 "Preferences > External Tools");
    }

    // Only an Editor with the Android module has this class, so the package cannot refer to it.
    static string NdkRoot() {
      var root = (string)Type
                     .GetType("UnityEditor.Android.AndroidExternalToolsSettings, " +
                              "UnityEditor.Android.Extensions")
                     ?.GetProperty("ndkRootPath")
                     ?.GetValue(null);
      return Path.GetFullPath(string.IsNullOrEmpty(root)
                                  ? Path.Combine(Project.ModuleOf(BuildTarget.Android), "NDK")
                                  : root);
    }
  }

}
