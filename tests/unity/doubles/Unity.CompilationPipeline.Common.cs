// Test doubles for the API of Unity's IL post-processors.
using System.Collections.Generic;
using Unity.CompilationPipeline.Common.Diagnostics;

namespace Unity.CompilationPipeline.Common.Diagnostics {
  public enum DiagnosticType { Error = 1, Warning = 2 }

  public class DiagnosticMessage {
    public DiagnosticType DiagnosticType { get; set; }
    public string MessageData { get; set; }
  }
}

namespace Unity.CompilationPipeline.Common.ILPostProcessing {
  public class InMemoryAssembly {
    public InMemoryAssembly(byte[] peData, byte[] pdbData) {
      PeData = peData;
      PdbData = pdbData;
    }

    public byte[] PeData { get; set; }
    public byte[] PdbData { get; set; }
  }

  public interface ICompiledAssembly {
    InMemoryAssembly InMemoryAssembly { get; }
    string Name { get; }
    string[] References { get; }
  }

  public class ILPostProcessResult {
    public ILPostProcessResult(InMemoryAssembly inMemoryAssembly)
        : this(inMemoryAssembly, new List<DiagnosticMessage>()) {}

    public ILPostProcessResult(InMemoryAssembly inMemoryAssembly,
                               List<DiagnosticMessage> diagnostics) {
      InMemoryAssembly = inMemoryAssembly;
      Diagnostics = diagnostics;
    }

    public InMemoryAssembly InMemoryAssembly { get; set; }
    public List<DiagnosticMessage> Diagnostics { get; set; }
  }

  public abstract class ILPostProcessor {
    public abstract ILPostProcessor GetInstance();
    public abstract bool WillProcess(ICompiledAssembly compiledAssembly);
    public abstract ILPostProcessResult Process(ICompiledAssembly compiledAssembly);
  }
}
