using System;
using System.ComponentModel;
using System.IO;
using System.Net;

namespace ZMeta.Unity.Editor {

  /// <summary>
  /// Compiles native modules for a platform for which Unity has no compiler. Zig, which is Clang
  /// with the C and C++ libraries of many systems, compiles for every desktop on every desktop. The
  /// oldest systems are those of libzmeta.
  /// </summary>
  sealed class ModuleCompiler {
    readonly ModuleSources sources;
    readonly string zmeta, file;

    /// <param name="zmeta">The package's libzmeta for the sources' platform.</param>
    /// <param name="file">The name of the result.</param>
    public ModuleCompiler(ModuleSources sources, string zmeta, string file) {
      this.sources = sources;
      this.zmeta = zmeta;
      this.file = file;
    }

    /// <returns>The library's bytes.</returns>
    public byte[] Compile() {
      switch (sources.Platform) {
        case ModulePlatform.Windows:
          return WithZig("x86_64-windows-gnu");
        case ModulePlatform.Linux:
          // A module's own functions must not be displaced by another library's of the same name.
          return WithZig("x86_64-linux-gnu.2.28", "-Wl,--no-undefined", "-Wl,-Bsymbolic",
                         "-Wl,--version-script=exports.map", "-Wl,-rpath,$ORIGIN");
        case ModulePlatform.macOS:
          // Signing adds to the header, and without room for that it overwrites the code.
          string[] flags = { "-Wl,-install_name,@rpath/" + file, "-Wl,-rpath,@loader_path",
                             "-Wl,-headerpad,0x1000" };
          return Universal(WithZig("x86_64-macos.11.0", flags),
                           WithZig("aarch64-macos.11.0", flags));
        default:
          return WithXcode();
      }
    }

    byte[] WithZig(string target, params string[] linkFlags) {
      // As "c++", Zig first compiles its C++ library, which takes minutes.
      Command zig =
          new Command(Project.LoadSettings().Zig ?? "zig").With(sources.HasCpp ? "c++" : "cc");
      var toolchain = new Toolchain {
        Target = sources.Platform.ToString(),
        LibraryFile = file,
        Compiler = zig,
        Flags = new[] { "-target", target, "-g0" },
        Linker = zig.With("-target", target, "-O2", "-shared", "-s").With(linkFlags).With("-o"),
      };
      return Make(toolchain, sources.ToRecipe(zmeta),
                  "Install Zig from ziglang.org, and put it on the PATH or name it with <Zig> in " +
                      Project.SettingsFile);
    }

    byte[] WithXcode() {
      Command xcrun = new Command("xcrun").With("--sdk", "iphoneos");
      var toolchain = new Toolchain {
        Target = "iOS",
        LibraryFile = file,
        Compiler = xcrun.With("clang"),
        Flags = new[] { $"--target=arm64-apple-ios{PlayerTarget.OldestIos}.0" },
        Linker = xcrun.With("libtool", "-static", "-o"),
      };
      return Make(toolchain, sources.ToRecipe(), "Use a Mac with Xcode");
    }

    static byte[] Make(Toolchain toolchain, Recipe recipe, string remedy) {
      try {
        return File.ReadAllBytes(CompiledLibrary.From(toolchain, recipe));
      } catch (PlanningException error) when (error.InnerException is Win32Exception) {
        throw new PlanningException(
            $"the native modules must be compiled for {toolchain.Target}, but " +
            $"{toolchain.Compiler.Program} cannot be run. {remedy}. Or have a colleague choose " +
            $"Tools > zmeta > Compile Native Modules, and commit {ModulePlugins.Folder}");
      }
    }

    // What Apple's lipo does, which only a Mac has. Each library starts on a page.
    static byte[] Universal(params byte[][] libraries) {
      const int Magic = unchecked((int)0xCAFEBABE), PageBits = 14, PageSize = 1 << PageBits;
      const int ProcessorOffset = 4, SubtypeOffset = 8;
      var bytes = new MemoryStream();
      var writer = new BinaryWriter(bytes);
      WriteBigEndian(writer, Magic, libraries.Length);
      int start = PageSize;
      foreach (byte[] library in libraries) {
        WriteBigEndian(writer, BitConverter.ToInt32(library, ProcessorOffset),
                       BitConverter.ToInt32(library, SubtypeOffset), start, library.Length,
                       PageBits);
        long endOfHeader = bytes.Position;
        bytes.Position = start;
        writer.Write(library);
        bytes.Position = endOfHeader;
        start += (library.Length / PageSize + 1) * PageSize;
      }
      return bytes.ToArray();
    }

    static void WriteBigEndian(BinaryWriter writer, params int[] words) {
      foreach (int word in words) writer.Write(IPAddress.HostToNetworkOrder(word));
    }
  }

}
