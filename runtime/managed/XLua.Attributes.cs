// What a game written for xLua configures its generator with. The builder and the weaver heed some
// of these. The others do nothing, and are declared so that the game still compiles.

using System;

namespace XLua {
  /// <summary>
  /// Keeps a type, or those of a static list, from being stripped. On a class, it also makes its
  /// extension methods callable with a colon.
  /// </summary>
  public sealed class LuaCallCSharpAttribute : Attribute {
    public LuaCallCSharpAttribute(GenFlag flag = GenFlag.No) {}
  }

  /// <inheritdoc cref="LuaCallCSharpAttribute"/>
  public sealed class ReflectionUseAttribute : Attribute {}

  public sealed class CSharpCallLuaAttribute : Attribute {}

  /// <summary>Hides a member from scripts, or those that a static list or filter names.</summary>
  public sealed class BlackListAttribute : Attribute {}

  public sealed class DoNotGenAttribute : Attribute {}

  public sealed class AdditionalPropertiesAttribute : Attribute {}

  public sealed class GCOptimizeAttribute : Attribute {
    public GCOptimizeAttribute(OptimizeFlag flag = OptimizeFlag.Default) {}
  }

  public sealed class HotfixAttribute : Attribute {
    public HotfixAttribute(HotfixFlag flag = HotfixFlag.Stateless) {}
  }

  public enum GenFlag { No, GCOptimize }

  [Flags]
  public enum OptimizeFlag { Default, PackAsTable }

  [Flags]
  public enum HotfixFlag {
    Stateless = 0,
    ValueTypeBoxing = 1 << 1,
    IgnoreProperty = 1 << 2,
    IgnoreNotPublic = 1 << 3,
    Inline = 1 << 4,
    IntKey = 1 << 5,
    AdaptByDelegate = 1 << 6,
    IgnoreCompilerGenerated = 1 << 7,
    NoBaseProxy = 1 << 8,
  }
}
