using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace ZMeta.Unity.Editor {

  /// <summary>One set of plans, such as the Editor's, in a folder that it owns.</summary>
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
    string Stripped => Path.Combine(folder, "Stripped");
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

    /// <summary>Copies the assemblies to plan, so that the originals may go.</summary>
    public void SetAssemblies(IEnumerable<string> files) {
      // The builder deletes no plan, so the types of a deleted assembly would linger.
      if (AssemblyMirror.Update(Assemblies, files))
        Delete(Plans);
    }

    /// <summary>Rewrites the plans that are out of date.</summary>
    /// <param name="references">Folders in which to find what the assemblies refer to.</param>
    /// <param name="pack">If given, a file that gets all the plans.</param>
    /// <param name="stripped">If given, the assemblies as the Player has them. Any other counts as
    /// stripped whole.</param>
    public void Plan(IEnumerable<string> references, string pack = null,
                     IEnumerable<string> stripped = null) {
      var arguments =
          new List<string> { "build", Assemblies, "-o", Plans, "--no-system-references" };
      foreach (string reference in references.Distinct().Where(Directory.Exists)) {
        arguments.AddRange(new[] { "-r", reference });
      }
      if (pack != null)
        arguments.Add("--pack=" + pack);
      if (stripped != null) {
        AssemblyMirror.Update(Stripped, stripped);
        arguments.Add("--stripped=" + Stripped);
      }
      if (File.Exists(Weaver.ListFiles.Rules))
        arguments.Add("--rules=" + Weaver.ListFiles.Rules);
      builder.Run(arguments.Concat(settings.BuildArguments));
    }

    /// <summary>The files in these folders that have the name of a planned assembly.</summary>
    public IEnumerable<string> PlannedAmong(IEnumerable<string> references) {
      var names = Directory.GetFiles(Plans, "*.zmeta").Select(Path.GetFileNameWithoutExtension);
      return references
          .SelectMany(reference => names.Select(name => Path.Combine(reference, name + ".dll")))
          .Where(File.Exists);
    }

    /// <summary>Records in a ZLua.dll which builds of a folder's assemblies the Player has.
    /// </summary>
    public void Stamp(string zlua, string assemblies) => builder.Run(new[] { "stamp", "--into",
                                                                             zlua, assemblies });

    /// <param name="inputs">The arguments of `zmeta link-xml` that say what to keep.</param>
    public void WriteLinkXml(string output, IEnumerable<string> inputs) =>
        builder.Run(new[] { "link-xml", "--plans", Plans, "-o", output }.Concat(inputs));

    static void Delete(string directory) {
      if (Directory.Exists(directory))
        Directory.Delete(directory, recursive: true);
    }
  }

}
