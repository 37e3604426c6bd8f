using System.Collections.Generic;
using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;
using Mono.CompilerServices.SymbolWriter;

namespace ZMeta.Weaver {

  /// <summary>
  /// Reads the lines and locals of the .mdb file that mcs writes, so that they can go into a PDB.
  /// The Cecil that comes with Mono cannot.
  /// </summary>
  sealed class MdbReader : ISymbolReader {
    readonly MonoSymbolFile file;
    readonly Dictionary<int, Document> documents = new Dictionary<int, Document>();

    public MdbReader(MonoSymbolFile file) => this.file = file;

    public MethodDebugInformation Read(MethodDefinition method) {
      MethodEntry entry = file.GetMethodByToken(method.MetadataToken.ToInt32());
      if (entry == null)
        return null;
      MethodBody body = method.Body;
      MethodDebugInformation symbols = method.DebugInformation;
      var instructions = body.Instructions.ToDictionary(instruction => instruction.Offset);
      var lines = entry.GetLineNumberTable()?.LineNumbers ?? new LineNumberEntry[0];
      foreach (var line in lines.GroupBy(line => line.Offset, (offset, all) => all.Last())) {
        if (instructions.TryGetValue(line.Offset, out Instruction instruction))
          symbols.SequencePoints.Add(PointOf(line, instruction));
      }
      symbols.Scope = new ScopeDebugInformation(body.Instructions[0], null);
      foreach (LocalVariableEntry local in entry.GetLocals())
        symbols.Scope.Variables.Add(
            new VariableDebugInformation(body.Variables[local.Index], local.Name));
      return symbols;
    }

    SequencePoint PointOf(LineNumberEntry line, Instruction instruction) {
      const int Hidden = 0xFEEFEE;
      if (!documents.TryGetValue(line.File, out Document document))
        documents[line.File] = document = new Document(file.GetSourceFile(line.File).FileName);
      int row = line.IsHidden ? Hidden : line.Row;
      int column = line.IsHidden ? 0 : line.Column;
      return new SequencePoint(instruction,
                               document) { StartLine = row, EndLine = row, StartColumn = column,
                                           EndColumn = column + (line.IsHidden ? 0 : 1) };
    }

    public bool ProcessDebugHeader(ImageDebugHeader header) => true;

    public ISymbolWriterProvider GetWriterProvider() => new PortablePdbWriterProvider();

    public void Dispose() => file.Dispose();
  }

}
