using System;

namespace XLua {
  /// <summary>A Lua value that C# holds.</summary>
  // It must have no field, since the runtime expects a LuaReference at the start of the object.
  public abstract class LuaBase : IDisposable {
    internal LuaBase() {}

    public abstract void Dispose();
  }
}
