namespace ZMeta.Unity.Editor {

  /// <summary>The programs that make one library. They run in the package's Sources~.
  /// </summary>
  sealed class Toolchain {
    /// <summary>What messages call the result, such as "Android arm64-v8a".</summary>
    public string Target { get; set; }
    public string LibraryFile { get; set; }
    /// <summary>It takes Clang's options.</summary>
    public Command Compiler { get; set; }
    /// <summary>What the target needs beyond the sources' own options.</summary>
    public string[] Flags { get; set; }
    /// <summary>It takes the library's path, and then those of the objects.</summary>
    public Command Linker { get; set; }

    /// <summary>Asks the compiler, and so throws if that cannot run.</summary>
    public string Version() => Compiler.With("--version").Run($"the compiler for {Target}");
  }

}
