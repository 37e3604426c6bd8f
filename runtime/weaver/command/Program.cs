using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using Mono.Options;

namespace ZMeta.Weaver {

  /// <summary>zmeta-weave, which does outside Unity what the package does inside.</summary>
  sealed class Program {
    const int Failed = 1, WrongUsage = 2;

    readonly List<string> folders = new List<string>();
    readonly List<string> listFiles = new List<string>();
    readonly Dictionary<string, Assembly> loaded = new Dictionary<string, Assembly>();
    List<string> inputs;
    string output;
    References references;

    // A list's code may have started threads, which must not keep the program alive.
    static void Main(string[] arguments) => Environment.Exit(new Program().Run(arguments));

    int Run(string[] arguments) {
      bool wantsHelp = false;
      var options = new OptionSet {
        "Usage: zmeta-weave ASSEMBLY... -o LISTS.xml [-r DIR]... [--lists ASSEMBLY]...",
        "Runs xLua's lists, and weaves hot fixes and interfaces into the assemblies.",
        { "o=", "the rule {FILE} to write, for `zmeta build --rules`", file => output = file },
        { "r=", "another {DIR} in which to look for references", folders.Add },
        { "lists=", "an {ASSEMBLY} that is only read for its lists", listFiles.Add },
        { "h|help", "show this",
          _ => wantsHelp = true },
      };
      try {
        inputs = options.Parse(arguments);
        if (inputs.Exists(IsOption))
          return Report($"{inputs.Find(IsOption)} is no option. See --help", WrongUsage);
        if (wantsHelp || inputs.Count == 0 || output == null) {
          options.WriteOptionDescriptions(wantsHelp ? Console.Out : Console.Error);
          return wantsHelp ? 0 : WrongUsage;
        }
        Weave();
        return 0;
      } catch (OptionException error) {
        return Report(error.Message, WrongUsage);
      } catch (Exception error) {
        return Report(error.Message, Failed);
      }
    }

    static bool IsOption(string argument) => argument.StartsWith("-") && !File.Exists(argument);

    static void Warn(string message) => Console.Error.WriteLine("zmeta: warning: " + message);

    static int Report(string message, int code) {
      Console.Error.WriteLine("zmeta: " + message);
      return code;
    }

    // No assembly is replaced until all are woven.
    void Weave() {
      if (!output.EndsWith(".xml", StringComparison.OrdinalIgnoreCase))
        throw new WeavingException($"-o names the rule file, so {output} must end in .xml");
      if (!Directory.Exists(Path.GetDirectoryName(Path.GetFullPath(output))))
        throw new WeavingException($"the folder of {output} does not exist");
      string[] given = inputs.Concat(listFiles).ToArray();
      string classLibrary = Path.GetDirectoryName(typeof(object).Assembly.Location);
      var searched = given.Select(file => Path.GetDirectoryName(Path.GetFullPath(file)))
                         .Concat(folders)
                         .Concat(new[] { classLibrary, Path.Combine(classLibrary, "Facades") });
      references = new References(given.Concat(Files.AssembliesIn(searched)));
      AppDomain.CurrentDomain.AssemblyResolve += (sender, request) => Find(request.Name);

      string[] names = given.Select(file => Load(file).GetName().Name).ToArray();
      if (names.Distinct().Count() < names.Length)
        throw new WeavingException($"two of {string.Join(", ", given)} have the same name");
      var lists =
          new XLuaLists(WithReferences(given.Select(Load)), () => names.Take(inputs.Count), Warn);
      Image[] woven =
          inputs
              .Select(file => Files.Read(file).WeaveWith(
                          lists.Orders, references,
                          MdbFile.ReaderFor(file, Load(file).ManifestModule.ModuleVersionId)))
              .Where(image => image != null)
              .ToArray();
      Files.WriteText(
          output,
          lists.Rules(assembly => Array.Find(woven, image => Load(image.Name) == assembly)?.Mvid ??
                                  assembly.ManifestModule.ModuleVersionId));
      foreach (Image image in woven) {
        Files.Replace(image);
        File.Delete(MdbFile.Of(image.Name));  // Its content is in the PDB now.
        Console.WriteLine($"{image.Name}: wove {image.WovenTypes} type" +
                          (image.WovenTypes == 1 ? "" : "s"));
      }
    }

    // A black list names types by text, which may lie in any assembly that the game can reach.
    static Assembly[] WithReferences(IEnumerable<Assembly> roots) {
      var found = roots.ToList();
      for (int i = 0; i < found.Count; i++) {
        foreach (AssemblyName name in found[i].GetReferencedAssemblies()) {
          try {
            Assembly reference = Assembly.Load(name);
            if (!found.Contains(reference))
              found.Add(reference);
          } catch (FileNotFoundException) {
            string absence = $"{found[i].GetName().Name} refers to {name.Name}, which was not " +
                             "found. Give its folder with -r";
            // Without that one, no mark can be read. Any other may be one that nothing needs.
            if (name.Name == "ZLua")
              throw new WeavingException(absence);
            Warn(absence);
          }
        }
      }
      return found.ToArray();
    }

    Assembly Find(string name) {
      string file = references.FileOf(new AssemblyName(name).Name);
      return file == null ? null : Load(file);
    }

    // An assembly is loaded from its bytes, so that its file can be replaced.
    Assembly Load(string file) {
      if (loaded.TryGetValue(file, out Assembly assembly))
        return assembly;
      if (!File.Exists(file))
        throw new WeavingException($"{file} is no file. Name each assembly");
      try {
        return loaded[file] = Assembly.Load(File.ReadAllBytes(file));
      } catch (BadImageFormatException) {
        throw new WeavingException($"{file} is not a .NET assembly");
      }
    }
  }

}
