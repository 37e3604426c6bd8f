using System;

namespace ZLua {
  /// <summary>What the scripts of a state may do, if the game does not trust them. The manual's
  /// page on sandboxes says what is promised.</summary>
  public sealed class Sandbox {
    /// <summary>Patterns of the assemblies, types and members that scripts may use, such as
    /// <c>Game.Mods.*</c> or <c>Game.Shop.Buy</c>. By default there are none.</summary>
    public string[] Allow { get; set; }

    /// <summary>Patterns that win over those of <see cref="Allow"/>.</summary>
    public string[] Deny { get; set; }

    /// <summary>The most bytes that Lua may hold. Zero means 32 MiB.</summary>
    public long MemoryLimit { get; set; }

    /// <summary>The most instructions in one call from the game. Zero means 10 million.</summary>
    public long InstructionLimit { get; set; }

    /// <summary>The most milliseconds in one call from the game. Zero means 5,000.</summary>
    public long TimeLimit { get; set; }

    internal void Check() {
      if (MemoryLimit < 0 || InstructionLimit < 0 || TimeLimit < 0)
        throw new InvalidOperationException("zlua: a sandbox's limit cannot be negative");
    }

    internal static byte[] Lines(string[] patterns) {
      return patterns == null ? null : Native.Terminated(string.Join("\n", patterns));
    }
  }
}
