using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Xml.Linq;

namespace ZMeta.Unity.Editor {

  /// <summary>One set of plans, the Editor's or a Player's, in a folder that it owns.</summary>
  sealed class Planner {
    readonly Builder builder;
    readonly Settings settings;
    readonly string folder;

    public Planner(Builder builder, Settings settings, string folder) {
      this.builder = builder;
      this.settings = settings;
      this.folder = folder;
    }

    string Assemblies => Path.Combine(folder, "Assemblies");
    string Plans => PlansIn(folder);

    public static string PlansIn(string folder) => Path.Combine(folder, "Plans");

    public static string[] WithFacades(string classLibrary) => new[] {
      classLibrary, Path.Combine(classLibrary, "Facades")
    };

    /// <summary>Leaves the folder empty.</summary>
    public void Clear() {
      Delete(folder);
      Directory.CreateDirectory(folder);
    }

    /// <summary>Rewrites the plans that are out of date, and puts all in `pack` if given.</summary>
    public void Plan(IEnumerable<string> assemblies, IEnumerable<string> references,
                     string pack = null) {
      // The builder deletes no plan, so the types of a deleted assembly would linger.
      if (AssemblyMirror.Update(Assemblies, assemblies))
        Delete(Plans);
      builder.Run(BuildArguments(references, pack));
    }

    /// <summary>Plans the same assemblies again, given what the linker left of them.</summary>
    public void MarkStripped(string stripped, IEnumerable<string> references, string pack) =>
        builder.Run(BuildArguments(references, pack).Append("--stripped=" + stripped));

    /// <summary>Writes the link.xml `required`, plus what the project's scripts use.</summary>
    public void WriteLinkXml(string required, string output) {
      XElement linker = ReadXml(required);
      if (settings.LinkXmlArguments.Count > 0) {
        builder.Run(
            new[] { "link-xml", "--plans", Plans, "-o", output }.Concat(settings.LinkXmlArguments));
        linker.Add(ReadXml(output).Elements());
      }
      File.WriteAllText(output, linker.ToString());
    }

    IEnumerable<string> BuildArguments(IEnumerable<string> references, string pack) {
      var arguments =
          new List<string> { "build", Assemblies, "-o", Plans, "--no-system-references" };
      foreach (string reference in references.Distinct().Where(Directory.Exists)) {
        arguments.AddRange(new[] { "-r", reference });
      }
      if (pack != null)
        arguments.Add("--pack=" + pack);
      return arguments.Concat(settings.BuildArguments);
    }

    // XElement.Load(string) would take the path for a URI.
    static XElement ReadXml(string path) => XElement.Parse(File.ReadAllText(path));

    static void Delete(string directory) {
      if (Directory.Exists(directory))
        Directory.Delete(directory, recursive: true);
    }
  }

}
