using System.Text.RegularExpressions;

namespace ZMeta.Weaver {

  /// <summary>The names by which the runtime finds what was woven. No C# can spell them.</summary>
  public static class WovenNames {
    /// <summary>It is nested in each fixable type, and has a static field for each method's name.
    /// XLua.Woven.Slot has the same three names.</summary>
    public const string SlotsClass = "<>Fixes";

    public static string Slot(string method) => "<>" + method;

    public static string BaseCall(string type, string method) => $"<>base {type} {method}";

    const string BridgeSuffix = "$Lua";

    /// <summary>As FindBridge in schema/model/xlua_rules.cc.</summary>
    /// <param name="contract">An interface, as Type.ToString spells it.</param>
    public static string Bridge(string contract) {
      return Regex.Replace(contract, @"[+`,\[\]]", "_") + BridgeSuffix;
    }

    /// <summary>Whether a compiler or the weaver made the type of that full name.</summary>
    public static bool IsGenerated(string type) =>
        type.Contains("<") || type.EndsWith(BridgeSuffix);
  }

}
