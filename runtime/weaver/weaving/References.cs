using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Mono.Cecil;

namespace ZMeta.Weaver {

  /// <summary>Finds assemblies among given files alone, and keeps none of them open.</summary>
  sealed class References : IAssemblyResolver {
    readonly ILookup<string, string> files;
    readonly Dictionary<string, AssemblyDefinition> read =
        new Dictionary<string, AssemblyDefinition>();

    /// <param name="files">Of those with one name, in any letter case, the first counts.</param>
    public References(IEnumerable<string> files) {
      this.files =
          files.ToLookup(Path.GetFileNameWithoutExtension, StringComparer.OrdinalIgnoreCase);
    }

    /// <summary>Null if there is none.</summary>
    public string FileOf(string assembly) => files[assembly].FirstOrDefault();

    /// <summary>Reads the assembly that is to be woven, which others may refer to in
    /// turn.</summary>
    public ModuleDefinition ReadForWeaving(byte[] code) {
      ModuleDefinition module = ModuleDefinition.ReadModule(
          new MemoryStream(code), new ReaderParameters { AssemblyResolver = this });
      read[module.Assembly.Name.Name] = module.Assembly;
      return module;
    }

    public AssemblyDefinition Resolve(AssemblyNameReference name) {
      if (read.TryGetValue(name.Name, out AssemblyDefinition assembly))
        return assembly;
      string file = FileOf(name.Name) ?? throw new AssemblyResolutionException(name);
      return read[name.Name] = AssemblyDefinition.ReadAssembly(
                 file, new ReaderParameters { AssemblyResolver = this, InMemory = true });
    }

    public AssemblyDefinition Resolve(AssemblyNameReference name, ReaderParameters parameters) {
      return Resolve(name);
    }

    public void Dispose() => read.Clear();
  }

}
