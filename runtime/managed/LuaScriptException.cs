using System;

namespace ZLua {
  /// <summary>A Lua error that reached a C# caller. The message includes Lua's traceback.</summary>
  public class LuaScriptException : Exception {
    public LuaScriptException(string message) : base(message) {}
  }
}
