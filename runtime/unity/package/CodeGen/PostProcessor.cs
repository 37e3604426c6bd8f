using System.Collections.Generic;
using System.IO;
using System.Linq;
using Unity.CompilationPipeline.Common.Diagnostics;
using Unity.CompilationPipeline.Common.ILPostProcessing;

namespace ZMeta.Weaver {

  /// <summary>Where the Editor leaves what xLua's lists hold, from the project's root.</summary>
  public static class ListFiles {
    public static readonly string Folder = Path.Combine("Library", "ZMeta", "Lists");
    public static readonly string Rules = Path.Combine(Folder, "rules.xml");
    public static readonly string Orders = Path.Combine(Folder, "orders.xml");
  }

  /// <summary>
  /// Weaves each assembly that Unity compiles. Unity runs it in a process of its own, and only if
  /// this assembly's name starts with "Unity." and ends with ".CodeGen".
  /// </summary>
  sealed class PostProcessor : ILPostProcessor {
    public override ILPostProcessor GetInstance() => this;

    public override bool WillProcess(ICompiledAssembly assembly) {
      return assembly.References.Any(file => Path.GetFileName(file) == "ZLua.dll") ||
             Orders.Load(ListFiles.Orders).Concern(assembly.Name);
    }

    public override ILPostProcessResult Process(ICompiledAssembly assembly) {
      if (!WillProcess(assembly))
        return new ILPostProcessResult(null);
      // Unity lists only the direct references. What those refer to lies beside them.
      var folders = assembly.References.Select(Path.GetDirectoryName).Distinct();
      var references = assembly.References.Concat(Files.AssembliesIn(folders));
      InMemoryAssembly compiled = assembly.InMemoryAssembly;
      try {
        Image woven = new Image(assembly.Name, compiled.PeData, compiled.PdbData)
                          .Weave(Orders.Load(ListFiles.Orders), references);
        return new ILPostProcessResult(
            woven == null ? null : new InMemoryAssembly(woven.Code, woven.Symbols));
      } catch (WeavingException error) {
        return new ILPostProcessResult(
            null, new List<DiagnosticMessage> { new DiagnosticMessage {
              DiagnosticType = DiagnosticType.Error, MessageData = "zmeta: " + error.Message
            } });
      }
    }
  }

}
