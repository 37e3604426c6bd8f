using System;

namespace ZLua {
  /// <summary>What a <see cref="LuaState"/> starts with. Later changes do not reach it.</summary>
  public sealed class LuaOptions {
    /// <summary>The folder that <c>zmeta build</c> wrote.</summary>
    public string PlanDirectory { get; set; }

    /// <summary>The plans as one pack. If it is set, PlanDirectory is not used.</summary>
    public PlanPack PlanPack { get; set; }

    /// <summary>If set, plans with any other set id are refused.</summary>
    public string PlanSetId { get; set; }

    /// <summary>Reads plans into memory and keeps no file mapped, so that they can be rebuilt
    /// while Lua runs.</summary>
    public bool CopyPlans { get; set; }

    /// <summary>Gets each line of Lua's <c>print</c>, in place of standard output.</summary>
    public Action<string> Print { get; set; }

    /// <summary>Serves <c>require</c>. From a module's name it gives the source as a string, source
    /// or bytecode as a byte array, or null if it has no such module.</summary>
    public Func<string, object> Loader { get; set; }

    /// <summary>If set, each type and member that scripts use is added to this file, for
    /// <c>zmeta link-xml</c>.</summary>
    public string UsageFile { get; set; }

    /// <summary>If set, scripts can do only what this allows.</summary>
    public Sandbox Sandbox { get; set; }

    internal Native.Dialect Dialect { get; set; }

    internal LuaOptions Copy() {
      return (LuaOptions)MemberwiseClone();
    }
  }
}
