using System;
using System.IO;
using System.Linq;
using System.Reflection;
using Unity.CompilationPipeline.Common.ILPostProcessing;

// A test double for the process in which Unity runs post-processors. It rewrites a file in place:
//   PostProcessorDouble.exe PROCESSOR.dll COMPILED.dll REFERENCE...
sealed class PostProcessorDouble : ICompiledAssembly {
  public InMemoryAssembly InMemoryAssembly { get; private set; }
  public string Name { get; private set; }
  public string[] References { get; private set; }

  static int Main(string[] arguments) {
    string file = arguments[1];
    var compiled = new PostProcessorDouble {
      InMemoryAssembly = new InMemoryAssembly(File.ReadAllBytes(file), new byte[0]),
      Name = Path.GetFileNameWithoutExtension(file), References = arguments.Skip(2).ToArray()
    };
    Type type = Assembly.LoadFrom(arguments[0])
                    .GetTypes()
                    .Single(candidate => candidate.IsSubclassOf(typeof(ILPostProcessor)));
    ILPostProcessor processor = ((ILPostProcessor)Activator.CreateInstance(type)).GetInstance();
    if (!processor.WillProcess(compiled)) {
      Console.WriteLine("passed over");
      return 0;
    }
    ILPostProcessResult result = processor.Process(compiled);
    result.Diagnostics.ForEach(message => Console.WriteLine(message.MessageData));
    if (result.InMemoryAssembly != null)
      File.WriteAllBytes(file, result.InMemoryAssembly.PeData);
    return result.Diagnostics.Count;
  }
}
