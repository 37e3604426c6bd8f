using System;
using System.IO;
using System.Linq;
using System.Security.Cryptography;
using System.Text;

namespace ZMeta.Unity.Editor {

  /// <summary>What one library is made of.</summary>
  sealed class Recipe {
    public sealed class Source {
      public readonly string File;
      public readonly string[] Flags;

      public Source(string file, params string[] flags) {
        File = file;
        Flags = flags;
      }
    }

    /// <summary>What the progress bar calls it.</summary>
    public string Title { get; set; }
    /// <summary>It changes whenever a source, a header or one of the sources' options does.
    /// </summary>
    public string Key { get; set; }
    public Source[] Sources { get; set; }
    /// <summary>What the linker gets after the objects.</summary>
    public string[] LinkInputs { get; set; } = new string[0];

    /// <param name="withTools">Whether it has the debugger and the profiler.</param>
    public static Recipe OfZmeta(bool withTools) {
      string[] folders = withTools ? new[] { "libzmeta", "development" } : new[] { "libzmeta" };
      string root = Project.Sources;
      Project.RequireInPackage(Path.Combine(root, "flags.rsp"));
      var contents = Directory.GetFiles(root, "*", SearchOption.AllDirectories)
                         .OrderBy(file => file, StringComparer.Ordinal)
                         .Select(file => file.Substring(root.Length) + HashOfText(file));
      return new Recipe {
        Title = "zmeta",
        Key = Hash(string.Join("\n", contents.Concat(folders))),
        // The longest starts first, so that it is not left to compile alone.
        Sources =
            folders
                .SelectMany(folder =>
                                new DirectoryInfo(Path.Combine(root, folder)).GetFiles("*.cpp"))
                .Where(file => !file.Name.StartsWith("."))
                .OrderByDescending(file => file.Length)
                .Select(file => new Source($"{file.Directory.Name}/{file.Name}", "@flags.rsp"))
                .ToArray(),
      };
    }

    public static string Hash(string text) => Hash(Encoding.UTF8.GetBytes(text));

    /// <summary>Line endings do not count, since Git changes them between systems.</summary>
    public static string HashOfText(string file) => Hash(Array.FindAll(File.ReadAllBytes(file),
                                                                       each => each != '\r'));

    static string Hash(byte[] bytes) {
      using (var hash = SHA256.Create()) {
        return BitConverter.ToString(hash.ComputeHash(bytes), 0, length: 10).Replace("-", "");
      }
    }
  }

}
