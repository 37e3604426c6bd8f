using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;
using Mono.CompilerServices.SymbolWriter;

namespace ZMeta.Weaver {

  /// <summary>
  /// Reads the lines and locals of the .mdb file that mcs writes, so that they can go into a PDB.
  /// The Cecil that comes with Mono cannot.
  /// </summary>
  sealed class MdbFile {
    readonly MonoSymbolFile file;
    readonly Dictionary<int, Document> documents = new Dictionary<int, Document>();

    MdbFile(MonoSymbolFile file) => this.file = file;

    public static string Of(string assembly) => assembly + ".mdb";

    /// <summary>Null unless the assembly has such a file, and of its own build.</summary>
    public static Action<ModuleDefinition> ReaderFor(string assembly, Guid mvid) {
      if (!File.Exists(Of(assembly)))
        return null;
      var file = MonoSymbolFile.ReadSymbolFile(new MemoryStream(File.ReadAllBytes(Of(assembly))));
      return file.Guid == mvid ? new MdbFile(file).AddTo : (Action<ModuleDefinition>)null;
    }

    void AddTo(ModuleDefinition module) {
      foreach (MethodEntry entry in file.Methods) {
        var method = (MethodDefinition)module.LookupToken(entry.Token);
        if (method.HasBody)
          Add(entry, method.Body, method.DebugInformation);
      }
    }

    void Add(MethodEntry entry, MethodBody body, MethodDebugInformation symbols) {
      var lines = (entry.GetLineNumberTable()?.LineNumbers ?? new LineNumberEntry[0])
                      .ToLookup(line => line.Offset);
      foreach (Instruction instruction in body.Instructions.Where(i => lines.Contains(i.Offset)))
        symbols.SequencePoints.Add(PointOf(lines[instruction.Offset].Last(), instruction));
      symbols.Scope = new ScopeDebugInformation(body.Instructions[0], null);
      foreach (LocalVariableEntry local in entry.GetLocals()) {
        symbols.Scope.Variables.Add(
            new VariableDebugInformation(body.Variables[local.Index], local.Name));
      }
    }

    // A PDB needs each statement to have a width, and marks a hidden one by its line.
    SequencePoint PointOf(LineNumberEntry line, Instruction instruction) {
      const int Hidden = 0xFEEFEE;
      if (!documents.TryGetValue(line.File, out Document document))
        documents[line.File] = document = new Document(file.GetSourceFile(line.File).FileName);
      var point = new SequencePoint(instruction, document);
      point.StartLine = point.EndLine = line.IsHidden ? Hidden : line.Row;
      if (!line.IsHidden)
        point.EndColumn = (point.StartColumn = line.Column) + 1;
      return point;
    }
  }

}
