using System;
using System.Collections.Generic;
using System.IO;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace ZMeta.Weaver {

  /// <summary>An assembly in memory, with its debug symbols.</summary>
  public sealed class Image {
    /// <param name="symbols">A portable PDB. It is null or empty if there is none.</param>
    public Image(string name, byte[] code, byte[] symbols) {
      Name = name;
      Code = code;
      Symbols = symbols ?? new byte[0];
    }

    /// <summary>For messages.</summary>
    public string Name { get; }

    public byte[] Code { get; }
    public byte[] Symbols { get; }

    /// <summary>Of an image that Weave has made: how many types it changed or added, and the new
    /// MVID.</summary>
    public int WovenTypes { get; private set; }
    public Guid Mvid { get; private set; }

    /// <summary>Null if there is nothing left to weave. It throws only WeavingException.</summary>
    /// <param name="references">The files of the assemblies that it may refer to.</param>
    public Image Weave(Orders orders, IEnumerable<string> references) {
      return WeaveWith(orders, new References(references), addSymbols: null);
    }

    /// <param name="addSymbols">Gives the methods their symbols, if those are in no PDB.</param>
    internal Image WeaveWith(Orders orders, References references,
                             Action<ModuleDefinition> addSymbols) {
      try {
        ModuleDefinition module = references.ReadForWeaving(Code);
        (addSymbols ?? AddPdb)(module);
        return Write(module, orders, hasSymbols: addSymbols != null || module.HasSymbols);
      } catch (AssemblyResolutionException error) {
        throw Failure($"the assembly {error.AssemblyReference.Name} was not found");
      } catch (Exception error) {
        throw Failure(
            CanBeWovenWithoutSymbols(orders, references)
                ? $"its debug symbols cannot be read ({error.Message}). Compile it with " +
                      "-debug:portable, or else weave it without them"
                : error.Message);
      }
    }

    // Cecil reads symbols piece by piece, so only this tells whether a failure came from them.
    bool CanBeWovenWithoutSymbols(Orders orders, References references) {
      try {
        Write(references.ReadForWeaving(Code), orders, hasSymbols: false);
        return true;
      } catch (Exception) {
        return false;
      }
    }

    // Symbols of another build are of no use, and no reason to fail.
    void AddPdb(ModuleDefinition module) {
      ISymbolReader symbols = ReaderOfSymbols(module);
      if (symbols != null && symbols.ProcessDebugHeader(module.GetDebugHeader()))
        module.ReadSymbols(symbols);
    }

    WeavingException Failure(string cause) => new WeavingException($"cannot weave {Name}: {cause}");

    ISymbolReader ReaderOfSymbols(ModuleDefinition module) {
      if (Array.Exists(module.GetDebugHeader().Entries,
                       entry => entry.Directory.Type == ImageDebugType.EmbeddedPortablePdb)) {
        return new EmbeddedPortablePdbReaderProvider().GetSymbolReader(module, module.Name);
      }
      if (Symbols.Length == 0)
        return null;
      if (Symbols[0] != 'B')  // A portable PDB starts with "BSJB", and an older one with words.
        throw new BadImageFormatException("the PDB is not portable");
      return new PortablePdbReaderProvider().GetSymbolReader(module, new MemoryStream(Symbols));
    }

    Image Write(ModuleDefinition module, Orders orders, bool hasSymbols) {
      int count = ModuleWeaver.Weave(module, orders);
      if (count == 0)
        return null;
      var code = new MemoryStream();
      var symbols = new MemoryStream();
      var parameters = new WriterParameters();
      if (hasSymbols) {
        parameters.SymbolWriterProvider = new PortablePdbWriterProvider();
        parameters.SymbolStream = symbols;
      }
      module.Write(code, parameters);
      return new Image(Name, code.ToArray(), symbols.ToArray()) { WovenTypes = count,
                                                                  Mvid = module.Mvid };
    }
  }

}
